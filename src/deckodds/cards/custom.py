"""Reads `--custom`: the user's own cards, one TOML table a name."""

import tomllib
from dataclasses import replace
from typing import Any

from deckodds.cards.built_in import built_in
from deckodds.cards.printed import face_facts, identity_in, mana_value
from deckodds.cards.record import store_key
from deckodds.model.deck import CARD_TYPES, Facts
from deckodds.model.errors import InputError
from deckodds.model.names import did_you_mean, key_of, near_names
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted

VERSION = 1
"""Of the file's format. A file may state it as `version = 1`; one that does not is version 1."""
_KEYS = ("cost", "type", "text", "effects", "once_a_turn")
_EXAMPLE = 'Start each card with its name in brackets and quotes, as in ["Pot of Greed"].'


def read_custom(text: str, notes: Notes) -> dict[str, Facts]:
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The custom file is not TOML: {error}. {_EXAMPLE}", "custom") from None
    if not isinstance(tables.get("version"), dict) and tables.pop("version", VERSION) != VERSION:
        raise InputError(
            f"The custom file is not of format version {VERSION}, the only one that this release "
            "reads. Upgrade deckodds, or correct the file's `version`.",
            "custom",
        )
    cards: dict[str, Facts] = {}
    names = set()
    for name, table in tables.items():
        try:
            if key_of(name) in names:
                raise InputError("It is described twice. Keep one table.")
            names.add(key_of(name))
            cards[name] = _facts(table)
            _check_type(name, table, cards[name], notes)
        except InputError as error:
            message = f"In the custom file, at {quoted(name)}: {error.message}"
            raise InputError(message, "custom") from None
    return cards


def _check_type(name: str, table: dict[str, Any], facts: Facts, notes: Notes) -> None:
    real = built_in(store_key(name))
    if "type" not in table and real and "sorcery" not in real.types:
        notes.warn(f"The custom {name} has no `type`, so it is a Sorcery. Give it the real one.")
    for word in () if facts.types & CARD_TYPES else sorted(facts.types):
        for near in near_names(word, CARD_TYPES, parts_too=False):
            notes.warn(f"The custom {name} has the type {quoted(word)}. Did you mean {near}?")


def _facts(table: Any) -> Facts:
    if not isinstance(table, dict):
        raise InputError(f"This belongs to no card. {_EXAMPLE}")
    for key, value in table.items():
        if key not in _KEYS:
            hint = f" {_EXAMPLE}" if isinstance(value, dict) else did_you_mean(key, _KEYS)
            raise InputError(f"There is no key {quoted(key)}.{hint} The keys are {listed(_KEYS)}.")
        if not isinstance(value, str | bool if key == "once_a_turn" else str):
            raise InputError(f"`{key}` must be text in quotes.")
    if "text" in table and "effects" in table:
        raise InputError("Give either `text` or `effects`, not both.")
    cost, text = table.get("cost", "{0}"), table.get("text", "")
    facts = face_facts(table.get("type", "Sorcery"), text, mana_value(cost))
    facts = replace(facts, identity=identity_in(cost, text))
    if "effects" in table:
        is_permanent = not facts.types & {"instant", "sorcery"}
        return replace(facts, unread=(table["effects"],), may_produce_more=is_permanent)
    return facts
