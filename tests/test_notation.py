"""The effect notation: what it means, that it reads back, and what it refuses."""

import re
import tomllib
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path

import pytest
import random_effects
from helpers import refusal
from hypothesis import given
from hypothesis import strategies as st

from deckodds.cards.custom import read_custom
from deckodds.cards.notation.lexer import lines_of
from deckodds.cards.notation.reader import read
from deckodds.cards.notation.vocabulary import PHRASES
from deckodds.cards.notation.writer import write_all
from deckodds.cards.reading import reading_of
from deckodds.model.effects import Ability, Draw, Scry, Trigger
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes
from deckodds.query.spot import Source

STORED = Path(__file__).parent / "stored"
VERSION_1 = (STORED / "custom-1.toml").read_text("utf-8")
SPELL, PERMANENT = frozenset({"sorcery"}), frozenset({"artifact"})


def spelt_out(value):
    """A repr without the defaults, so that the model may gain fields."""
    if is_dataclass(value):
        given = [(field, getattr(value, field.name)) for field in fields(value)]
        parts = [f"{f.name}={spelt_out(each)}" for f, each in given if each != f.default]
        return f"{type(value).__name__}({', '.join(parts)})"
    if isinstance(value, tuple):
        return f"[{', '.join(map(spelt_out, value))}]"
    return value.name if isinstance(value, Enum) else repr(value)


def meaning_of(custom):
    for name, facts in read_custom(custom, Notes()).items():
        (face,) = reading_of(facts).faces
        yield f"{name}: cost {face.cost}, once a turn {facts.once_a_turn!r}"
        yield from (f"  {spelt_out(effect)}" for effect in face.effects)


def test_a_stored_file_keeps_its_meaning():
    assert list(meaning_of(VERSION_1)) == (STORED / "custom-1.txt").read_text("utf-8").splitlines()


def test_the_stored_file_uses_every_phrase():
    texts = [card["effects"] for card in tomllib.loads(VERSION_1).values() if card != 1]
    lines = [line for text in texts for line in lines_of(Source(text, ""))]
    assert PHRASES - {lexeme.kind for line in lines for lexeme in line} == set()


@pytest.mark.parametrize(("types", "when"), [(SPELL, Trigger.SPELL), (PERMANENT, Trigger.ENTERS)])
def test_steps_alone(types, when):
    assert read("scry 1; draw 1", types) == (Ability(when, (Scry(1), Draw(1))),)


@given(random_effects.permanents, st.sampled_from(["\n", "\r\n", " | "]))
def test_a_permanent_reads_back(effects, separator):
    assert read(separator.join(write_all(effects)), PERMANENT) == effects


@given(random_effects.spells)
def test_a_spell_reads_back(effects):
    assert read("\n".join(write_all(effects)), SPELL) == effects


PIECES = [*sorted(PHRASES), *'\n|."{}#_²', "1", "2", "{G}", "land", "#a", '"A"', "mv<0", "non"]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join) | st.text(max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        effects = read(text, PERMANENT)
    except InputError:
        return
    assert read("\n".join(write_all(effects)), PERMANENT) == effects


@pytest.mark.parametrize(
    ("text", "types", "words"),
    [
        ("drwa 2", SPELL, "Did you mean `draw`?"),
        ("draw two", SPELL, "a number"),
        ("draw 1, discard 1", SPELL, "`;`"),
        ("discard 1, draw 1", SPELL, "`;`"),
        ("Whenever you attack, draw a card.", SPELL, "use `text`"),
        ("search 1 land to hnad", SPELL, "`hand`"),
        ("search 1 land tapped", SPELL, "`to`"),
        ("search 1 Counter Trap", SPELL, "type:Counter"),
        ('search 1 "Key', SPELL, "closing quote"),
        ("draw 2\ndiscard 1", SPELL, "second line of steps"),
        ("draw 2 | mode: scry 1", SPELL, "second line of steps"),
        ("draw 1001", SPELL, "up to 1000"),
        ("search 1 mv<=" + "9" * 4500, SPELL, "up to 1000"),
        ("next upkeep (" * 9, SPELL, "8 deep"),
        ("take 1", SPELL, "Start with `look`"),
        ("mill 3; take 1 land", SPELL, "Start with `look`"),
        ("look 3; next upkeep (take 1)", SPELL, "Start with `look`"),
        ("draw (that many)", SPELL, "No cards have been moved"),
        ("move 1 from graveyard to hand", SPELL, "None come back"),
        ("move 1 from hand to hand", SPELL, "where they are"),
        ("search 1 mv=4-2", SPELL, "smaller one first"),
        ("draw (devotion to land)", SPELL, "to a colour"),
        ("create 1 Food", SPELL, "Treasure"),
        ("add {2}", SPELL, "{C}"),
        ("add {G}{G} or {U}{U}", SPELL, "own line"),
        ("add the same mana", SPELL, "when you tap"),
        ("add the chosen colour", SPELL, "choose a colour"),
        ("tap: add {G}", SPELL, "`type`"),
        ("upkeep: draw 1", SPELL, "`type`"),
        ("sacrifice this", SPELL, "`type`"),
        ("enters tapped", SPELL, "`type`"),
        ("discard 1: draw 2", SPELL, "extra cost: discard 1"),
        ("once a turn: draw 2", SPELL, "once_a_turn = true"),
        ("extra cost: tap", SPELL, "not in play"),
        ("mode: draw 1", PERMANENT, "`enters:`"),
        ("draw until 40 in hand", SPELL, "1 to 12"),
        ("search 1 with mana value (total mana value of moved cards)", SPELL, "No cards have"),
        ("draw 1 if you moved 1 land and 1 Elf", SPELL, "what is counted"),
        ("discard 1 with mana value (counters): draw 1", PERMANENT, "plain mana value"),
        ("tap", PERMANENT, "no steps"),
        ("tap:", PERMANENT, "ends too early"),
        ("{Q}: draw 1", PERMANENT, "no mana cost"),
        ("search 1: draw 1", PERMANENT, "no costs"),
        ("discard (opponents): draw 1", PERMANENT, "plain number"),
        ("from hand, {1}: draw 1", PERMANENT, "leave the hand"),
        ("tap, discard this: draw 1", PERMANENT, "cannot be tapped"),
        ("upkeep, discard this: draw 1", PERMANENT, "`sacrifice`"),
        ("if you control 1 land: draw 1", PERMANENT, "Say when"),
        ("when you tap the enchanted land for mana: add {G}", PERMANENT, "enchant land"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_mistake(text, types, words):
    assert words in str(refusal(read, text, types))


def test_a_mistake_names_the_card_and_points_at_the_place():
    custom = '[Map]\ntype = "Artifact"\neffects = """\nenters tapped\ntap: serch 1 land\n"""'
    first, *pointer = str(refusal(read_custom, custom, Notes())).splitlines()
    assert '"Map"' in first
    assert pointer == ["  tap: serch 1 land", "       ^^^^^"]


MANUAL = (Path(__file__).parent.parent / "docs/effects.md").read_text("utf-8")


@pytest.mark.parametrize("custom", re.findall(r"```toml\n(.*?)```", MANUAL, re.S), ids=lambda _: "")
def test_the_manuals_cards_read_without_a_warning(custom):
    notes = Notes()
    assert read_custom(custom, notes)
    assert notes.warnings == []
