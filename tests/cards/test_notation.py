"""The effect notation: what it means, that it reads back, and what it refuses."""

import random
import re
import tomllib
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path

import pytest
import random_effects
from helpers import refusal
from hypothesis import given
from hypothesis import strategies as st

from deckodds.cards.card_effects import reading_of
from deckodds.cards.custom import read_custom
from deckodds.cards.notation.lexer import lines_of
from deckodds.cards.notation.parts import parts_of
from deckodds.cards.notation.reader import _parser, read
from deckodds.cards.notation.segmentation import phrased
from deckodds.cards.notation.vocabulary import FIRST_PHRASES, PHRASES, RESERVED, type_test
from deckodds.cards.notation.writer import write_all
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Draw, Scry, Trigger
from deckodds.model.errors import InputError
from deckodds.model.filters import Is, Measure
from deckodds.model.notes import Notes
from deckodds.model.tokens import TOKENS
from deckodds.query.spot import Source

STORED = Path(__file__).parents[1] / "stored"
SPELL, PERMANENT = frozenset({"sorcery"}), frozenset({"artifact"})


def spelt_out(value):
    """A repr without the defaults, so that the model may gain fields."""
    if value in TOKENS.values():
        return repr(value.name)
    if isinstance(value, frozenset):
        return repr(sorted(value))
    if is_dataclass(value):
        given = [(field, getattr(value, field.name)) for field in fields(value)]
        parts = [f"{f.name}={spelt_out(each)}" for f, each in given if each != f.default]
        return f"{type(value).__name__}({', '.join(parts)})"
    if isinstance(value, tuple):
        return f"[{', '.join(map(spelt_out, value))}]"
    return value.name if isinstance(value, Enum) else repr(value)


def meaning_of(custom, is_bare=False):
    """If bare, without what the rules add or change for the card's types and sides."""
    for name, facts in read_custom(custom, Notes()).items():
        (face,) = reading_of(facts).faces
        yield f"{name}: cost {face.cost}, once a turn {facts.once_a_turn!r}"
        effects = read(facts.printed[0].notation, face.types) if is_bare else face.effects
        yield from (f"  {spelt_out(effect)}" for effect in effects)


def stored(name):
    return (STORED / name).read_text("utf-8")


@pytest.mark.parametrize(("name", "is_bare"), [("custom-1", False), ("custom-1-more", True)])
def test_a_stored_file_keeps_its_meaning(name, is_bare):
    meaning = meaning_of(stored(f"{name}.toml"), is_bare)
    assert list(meaning) == stored(f"{name}.txt").splitlines()


def phrases_in(name):
    cards = tomllib.loads(stored(f"{name}.toml")).values()
    lines = [line for card in cards if card != 1 for line in lines_of(Source(card["effects"], ""))]
    return PHRASES & {lexeme.kind for line in lines for lexeme in phrased(line, _parser())}


def test_the_stored_files_use_every_phrase():
    assert phrases_in("custom-1") == FIRST_PHRASES
    assert PHRASES - FIRST_PHRASES - phrases_in("custom-1-more") == set()


PLACES_FOR_CARDS = [
    "search 1 @",
    "discard 1 @: look until 1 @; take 1 @ to top; untap 1 @",
    "exile 1 other @ from hand; draw (@ you control); scry (@ in graveyard + 1)",
    "draw (greatest power among @) if you control a @ and 2 @, else mill (@ in hand)",
    "upkeep, tap 1 @, if you have 2 @ in hand: add any colour of @ only for @",
    "you cast @: draw 1 | another @ enters: draw 1 | another @ dies: draw 1",
    "each @ has tap: add {G} if you control a @ | each @ costs 1 less | enchant @",
    "when you tap @ for mana: add {G} | cycling {1} for @ | enters tapped unless you control a @",
]


def test_the_words_of_later_phrases_are_still_types():
    """Alone, as the runs that they form in a phrase, and shuffled."""
    runs = {
        tuple(words[start:end])
        for words in (phrase.lower().split() for phrase in PHRASES)
        for start in range(len(words))
        for end in range(start + 1, len(words) + 1)
        if all(
            word[0].isalpha() and word not in {*RESERVED, "spell", "spells"}
            for word in words[start:end]
        )
    }
    chance, words = random.Random(1), sorted({word for run in runs for word in run})
    runs |= {tuple(chance.sample(words, 3)) for _ in range(50)}
    assert {("storm",), ("x",), ("become",), ("land", "types", "among")} <= runs
    for run in sorted(runs):
        exact = " ".join(f"type:{type_test(word).word}" for word in run)
        for text in chance.sample(PLACES_FOR_CARDS, 3):
            effects = read(text.replace("@", " ".join(run)), PERMANENT)
            assert effects == read(text.replace("@", exact), PERMANENT)
            assert Is(exact.rpartition(":")[2]) in parts_of(effects)


@pytest.mark.parametrize(("types", "when"), [(SPELL, Trigger.SPELL), (PERMANENT, Trigger.ENTERS)])
def test_steps_alone(types, when):
    assert read("scry 1; draw 1", types) == (Ability(when, (Scry(1), Draw(1))),)


SEEDS = range(600)


def test_a_permanent_reads_back():
    for seed in SEEDS:
        effects, separator = random_effects.permanent(seed), ["\n", "\r\n", " | "][seed % 3]
        assert read(separator.join(write_all(effects)), PERMANENT) == effects


def test_a_spell_reads_back():
    for effects in map(random_effects.spell, SEEDS[:150]):
        assert read("\n".join(write_all(effects)), SPELL) == effects


def test_the_random_cards_cover_the_model():
    cards = [*map(random_effects.permanent, SEEDS), *map(random_effects.spell, SEEDS[:150])]
    parts = list(parts_of(cards, closed=()))
    kinds = [kind for kind in vars(fx).values() if isinstance(kind, type) and kind is not Enum]
    members = {each for kind in [*kinds, Measure] if issubclass(kind, Enum) for each in kind}
    assert members - {part for part in parts if isinstance(part, Enum)} == set()
    varied = {
        (type(part).__name__, field.name)
        for part in filter(is_dataclass, parts)
        for field in fields(part)
        if field.default is MISSING or getattr(part, field.name) != field.default
    }
    wanted = {(k.__name__, field.name) for k in kinds if is_dataclass(k) for field in fields(k)}
    assert wanted - varied == {("Face", name) for name in ("back", "numbers", "known_as", "quotes")}


@pytest.mark.parametrize(
    "text",
    [
        "flashback {2}{R}, pay 3 life",
        "escape {1}, exile 3 other cards from graveyard",
        *(f"{word} {{1}}" for word in ["kicker", "evoke", "dash", "warp", "plot", "foretell"]),
        *(f"{word} {{1}}" for word in ["madness", "unearth", "equip"]),
        *("cascade", "enters: discover 3", "when cast: cascade below 4", "suspend 3 for {R}"),
        "enters: create 2 1/1 red Goblin creature token with (haste) tapped",
        "enters: search 1 Storm or Copy",
    ],
)
def test_a_short_form_is_written_as_it_is_read(text):
    assert write_all(read(text, PERMANENT)) == [text]


def test_a_line_that_can_be_read_in_many_ways_is_refused_quickly():
    text = "; ".join(["draw (basic land types among basic land types among X)"] * 200) + " ?"
    assert "not understood" in str(refusal(read, text, SPELL))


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
        ("move 1 from exile to hand", SPELL, "moved from `hand`"),
        ("move 1 from hand to hand", SPELL, "where they are"),
        ("search 1 mv=4-2", SPELL, "smaller one first"),
        ("draw (devotion to land)", SPELL, "to a colour"),
        ("create 1 Goblin", SPELL, "Treasure"),
        ("add {2}", SPELL, "{C}"),
        ("add {G}{G} or {U}{U}", SPELL, "own line"),
        ("add the same mana", SPELL, "when you tap"),
        ("add the chosen colour", SPELL, "choose a colour"),
        ("tap: add {G}", SPELL, "`type`"),
        ("upkeep: draw 1", SPELL, "`type`"),
        ("when cast: sacrifice this", SPELL, "`type`"),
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
        ("the host attacks: draw 1", PERMANENT, "equip {2}"),
        ("draw 1; pay {2}", SPELL, "may (pay {2}: draw 1)"),
        ("may (draw 1; pay {2})", SPELL, "may (pay {2}: draw 1)"),
        ("either ({1}: draw 1) or (discard 1: draw 2)", SPELL, "or (nothing)"),
        ("draw 1; repeat", SPELL, "never end"),
        ("either (repeat)", SPELL, "never end"),
        ("may (next upkeep (repeat))", SPELL, "never end"),
        ("tap: draw X", PERMANENT, "No X"),
        ("{X}: until end of turn (upkeep: draw X)", PERMANENT, "No X"),
        ("draw 1; that gains haste", SPELL, "`that` stands for nothing"),
        ("upkeep: untap that", PERMANENT, "`that` stands for nothing"),
        ("you may cast this for free, then (exile that)", SPELL, "`that` stands for nothing"),
        ("you may play land from graveyard, if this has 2 counters", PERMANENT, "card itself"),
        ("each land is also a Swamp if this is untapped", PERMANENT, "card itself"),
        ("each land is also a Swamp if you control 1 other Elf", PERMANENT, "permanent too"),
        ("another Elf dies: move that to hand", PERMANENT, "`that` stands for nothing"),
        ("tap: may (pay {X}: draw X)", PERMANENT, "No X"),
        ("flashback tap", SPELL, "not in play"),
        ("next upkeep: draw 1", PERMANENT, "`upkeep:`"),
        ("at your next dies (draw 1)", SPELL, "`end step`"),
        ("each Elf has (each land is also a Forest)", PERMANENT, "own line"),
        ("each Elf has (draw 1)", PERMANENT, "say when"),
        ("each Elf has (flashback {1})", PERMANENT, "its own card"),
        ("each land is also a nonbasic", PERMANENT, "Only types"),
        ("until end of turn (haste)", SPELL, "each creature has"),
        ("until end of turn (tap: draw 1)", SPELL, "no permanent"),
        ("create 1 Elf creature with (upkeep: take 1)", SPELL, "Start with `look`"),
        ("you may cast this from library", SPELL, "cast from `hand`"),
        ("make a copy of Elf from hand", SPELL, "from graveyard"),
        ("discard 1 land that is untapped", SPELL, "Only a permanent"),
        ("search 1 to top or else to hand", SPELL, "not cast"),
        ("search 1 to graveyard with flashback", SPELL, "give flashback"),
        ("move 1 from hand to pile: draw 1", PERMANENT, "no cost"),
        ("in graveyard, tap: draw 1", PERMANENT, "cannot be tapped"),
        ("attacks, in graveyard: draw 1", PERMANENT, "never happens"),
        ("storm", PERMANENT, "instant or a sorcery"),
        ("+(7 - cards in hand) counters", PERMANENT, "grows"),
        ("when you tap land for {G}{G}: add {G}", PERMANENT, "for {C}"),
        ("life can pay for {2}", PERMANENT, "one colour"),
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


def test_x_needs_an_x_in_the_cards_cost():
    custom = '[Idea]\ncost = "{2}{U}"\neffects = "draw X"'
    assert "No X is paid" in str(refusal(read_custom, custom, Notes()))
    assert read_custom(custom.replace("{2}", "{X}"), Notes())


MANUAL = (Path(__file__).parents[2] / "docs/effects.md").read_text("utf-8")


@pytest.mark.parametrize("custom", re.findall(r"```toml\n(.*?)```", MANUAL, re.S), ids=lambda _: "")
def test_the_manuals_cards_read_without_a_warning(custom):
    notes = Notes()
    assert read_custom(custom, notes)
    assert notes.warnings == []
