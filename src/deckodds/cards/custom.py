"""Reads `--custom`: the user's own cards, one TOML table a name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from deckodds.cards.data.lookup import Lookup
from deckodds.cards.deck_data import real_facts
from deckodds.cards.printed import PERMANENT_TYPES, Typed, face_facts, identity_in, words_in
from deckodds.decklists.toml_files import check_version, read_toml
from deckodds.model.card_data import Reach
from deckodds.model.deck import CARD_TYPES, Facts
from deckodds.model.errors import InputError
from deckodds.model.faces import Printed
from deckodds.model.mana import ManaCost
from deckodds.model.messages import CommandOnly, Message
from deckodds.model.names import did_you_mean, key_of, near_names
from deckodds.model.notes import Notes
from deckodds.model.supervision import checkpoint
from deckodds.model.words import listed, quoted

VERSION = 1
"""The version of the file's format. A file that states none is version 1."""
_KEYS = ("cost", "type", "text", "effects", "once_a_turn")
_DEFAULTS = {"cost": "{0}", "type": "Sorcery"}
_EXAMPLE = 'Start each card with its name in brackets and quotes, as in ["Pot of Greed"].'
_LONGEST = 5_000
"""The most characters in a name or a value. Cards are cached, so their size must be bounded."""


def tables_of(text: str) -> dict[str, Any]:
    """The custom file's tables by card name, not yet checked."""
    tables = read_toml(text, "custom", "custom", _EXAMPLE)
    if not isinstance(tables.get("version"), dict):
        check_version(tables.pop("version", VERSION), VERSION, "custom", "custom")
    return tables


class OtherGame(NamedTuple):
    """What a custom card needs of a game that is not Magic."""

    name: str
    real_card: Callable[[str], Facts | None]
    types: frozenset[str]
    """The types of the deck's real cards."""


def read_custom(
    text: str, notes: Notes, magic: Lookup | None = None, other: OtherGame | None = None
) -> dict[str, Facts]:
    """The file's cards by name. A real card supplies the cost or type that a table leaves out."""
    cards: dict[str, Facts] = {}
    names = set()
    tables = tables_of(text)
    for name, table in tables.items():
        checkpoint()
        try:
            if key_of(name) in names:
                raise InputError("It is described twice. Keep one table.")
            names.add(key_of(name))
            _check_table(name, table)
            real = _real_card(name, table, magic, notes) if magic else None
            real = other.real_card(name) if other else real
            cards[name] = _facts(name, table, real, other.name if other else "magic")
            _describe_defaults(name, table, real, notes)
            _check_type(name, cards[name], notes)
        except InputError as error:
            message = Message("In the custom file, at {}: {}", quoted(name), error.message)
            raise InputError(message, "custom") from None
    if magic:
        free = [n for n in cards if "cost" not in tables[n] and "land" not in cards[n].types]
        _warn_of_no_data(free, magic, notes)
    _check_filters(cards, other.types if other else frozenset(), notes)
    return cards


def _real_card(name: str, table: dict[str, Any], magic: Lookup, notes: Notes) -> Facts | None:
    """The real card of this name; None if there is none, or the table needs nothing from it."""
    if "type" in table and ("cost" in table or "land" in words_in(table["type"])):
        return None
    return real_facts([name], magic, Reach.NETWORK, notes)[0]


def _warn_of_no_data(names: Sequence[str], magic: Lookup, notes: Notes) -> None:
    if unsure := [name for name in names if magic.is_card(name) is None]:
        notes.warn(
            Message(
                "There is no card data to tell whether these custom cards correct real ones, so "
                "they are free: {}. Give each a `cost`{}.",
                listed(unsure),
                CommandOnly(", or run `deckodds cards sync`"),
            )
        )


def _describe_defaults(name: str, table: dict[str, Any], real: Facts | None, notes: Notes) -> None:
    if real:
        face = face_named(name, real)
        printed = {"cost": face.cost, "type": face.type_line}
        if kept := [f"{key}, {said}" for key, said in printed.items() if said and key not in table]:
            notes.assume(f"The custom {name} keeps the real card's {', and its '.join(kept)}.")
        if not table.keys() & {"text", "effects"} and "basic" not in real.types:
            notes.warn(
                f"The custom {name} has no `text` or `effects`, and the real card's are not used."
            )
    if not table.get("cost", "{0}").strip() and "land" not in words_in(table.get("type", "")):
        notes.assume(
            f'The custom {name} has an empty `cost`, so it is never cast; "{{0}}" is free.'
        )


def _check_filters(cards: dict[str, Facts], known: frozenset[str], notes: Notes) -> None:
    types = known.union(*[facts.types for facts in cards.values()])
    for name, facts in cards.items():
        if any(isinstance(side, Typed) and side.notation for side in facts.printed):
            from deckodds.cards.custom_effects import doubts

            for doubt in doubts(facts, types):
                notes.warn(f"In the custom {name}: {doubt}")


def _check_type(name: str, facts: Facts, notes: Notes) -> None:
    for word in () if facts.types & CARD_TYPES else sorted(facts.types):
        for near in near_names(word, CARD_TYPES, parts_too=False):
            notes.warn(f"The custom {name} has the type {quoted(word)}. Did you mean {near}?")


def _check_table(name: str, table: Any) -> None:
    if not isinstance(table, dict):
        raise InputError(f"This belongs to no card. {_EXAMPLE}")
    for key, value in table.items():
        if key not in _KEYS:
            hint = f" {_EXAMPLE}" if isinstance(value, dict) else did_you_mean(key, _KEYS)
            raise InputError(f"There is no key {quoted(key)}.{hint} The keys are {listed(_KEYS)}.")
        if not isinstance(value, str | bool if key == "once_a_turn" else str):
            raise InputError(f"`{key}` must be text in quotes.")
    for key, value in {"name": name, **table}.items():
        if (length := len(str(value))) > _LONGEST:
            raise InputError(f"`{key}` has {length:,} characters; the limit is {_LONGEST:,}.")
    if "text" in table and "effects" in table:
        raise InputError("Give either `text` or `effects`, not both.")


def _facts(name: str, table: dict[str, Any], real: Facts | None, game: str) -> Facts:
    face = face_named(name, real) if real else None
    values = ({"cost": face.cost, "type": face.type_line} if face else _DEFAULTS) | table
    if game != "magic" and "cost" not in table:
        values["cost"] = values["cost"] or _DEFAULTS["cost"]
    cost, type_line, text = values["cost"], values["type"], table.get("text", "")
    limit = _limit(table.get("once_a_turn", False))
    if not PERMANENT_TYPES.intersection(words_in(type_line)):
        text, limit = _without_limit(text, name, limit)
    printed = Typed(name, cost, type_line, text, table.get("effects"))
    facts = replace(
        face_facts(printed.type_line, text, ManaCost.read(table.get("cost", "")).value),
        identity=identity_in(cost, printed.notation or text),
        printed=(printed,),
        once_a_turn=limit,
        game=game,
    )
    if printed.notation:
        from deckodds.cards.custom_effects import with_mana_abilities  # slow to load

        facts = with_mana_abilities(facts)
    if not real:
        return facts
    return corrected(facts, real, keeps_cost="cost" not in table, keeps_type="type" not in table)


def _without_limit(text: str, name: str, limit: str | None) -> tuple[str, str | None]:
    """The text less any once-a-turn sentence, and the limit, as `once_a_turn` would give it."""
    own = rf'"?{re.escape(name)}"?'
    sentence = re.search(
        r"(?:^|(?<=\. ))\(?(?:once (?:per|a) turn"
        rf"|you can only (?:activate (?:1|one) {own}|use this effect of {own} once) per turn"
        r"|you (?:may|can) play only (?:1|one) (supporter) card (?:during your|each) turn)"
        r"(?:\.\)?|\)|$)",
        text,
        re.I | re.M,
    )
    if not sentence:
        return text, limit
    said = (sentence[1] or "").lower()
    if said and limit not in (None, "", said):
        return text, limit
    return (text[: sentence.start()] + text[sentence.end() :]).strip(), limit or said


def _limit(once_a_turn: str | bool) -> str | None:
    if isinstance(once_a_turn, bool):
        return "" if once_a_turn else None
    word = " ".join(key_of(once_a_turn))
    if word in ("", "true", "false", "yes", "no"):
        raise InputError(
            "Write `once_a_turn = true` or `false` without quotes. In quotes it is a word that "
            'several cards share, such as "supporter".'
        )
    return word


def face_named(name: str, real: Facts) -> Printed:
    """The real card's face with this name, else its front."""
    named = [face for face in real.printed if key_of(face.name) == key_of(name)]
    return (named or real.printed)[0]


def corrected(own: Facts, real: Facts, *, keeps_cost: bool, keeps_type: bool) -> Facts:
    """The custom card `own`, with what follows from the real cost or type that it keeps."""
    (typed,) = own.printed
    face = face_named(typed.name, real)
    own = replace(own, tags=real.tags, numbers=real.numbers, evolves_from=real.evolves_from)
    if keeps_cost:
        typed = replace(typed, colours=face.colours)
        own = replace(own, mana_value=real.mana_value, identity=own.identity | real.identity)
    if not keeps_type:
        return replace(own, printed=(typed,))
    typed = replace(typed, power=face.power, toughness=face.toughness, loyalty=face.loyalty)
    if len(real.printed) > 1:
        typed = replace(typed, name=face.name)
    has_land_behind = real.is_spell_or_land and "land" not in own.types
    return replace(
        own,
        name=real.name,
        types=real.types,
        produces=own.produces | real.produces if has_land_behind else own.produces,
        is_spell_or_land=real.is_spell_or_land,
        can_be_commander=real.can_be_commander,
        printed=tuple(typed if side is face else side for side in real.printed),
        layout=real.layout,
    )
