"""Reads `--custom`: the user's own cards, one TOML table a name."""

import tomllib
from typing import Any

from deckodds.cards.printed import colours_produced, mana_value, types_of
from deckodds.model.deck import Facts
from deckodds.model.errors import InputError
from deckodds.model.names import did_you_mean, key_of
from deckodds.model.words import listed, quoted

VERSION = 1
"""Of the file's format. A file may state it as `version = 1`; one that does not is version 1."""
_KEYS = ("cost", "type", "text", "effects", "once_a_turn")
_EXAMPLE = 'Start each card with its name in brackets and quotes, as in ["Pot of Greed"].'


def read_custom(text: str) -> dict[str, Facts]:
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
        except InputError as error:
            message = f"In the custom file, at {quoted(name)}: {error.message}"
            raise InputError(message, "custom") from None
    return cards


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
    types = types_of(table.get("type", "Sorcery"))
    produces = colours_produced(types, table.get("text", ""))
    if "effects" in table and not types & {"instant", "sorcery"}:
        produces = None
    wording = table.get("text") or table.get("effects", "")
    unread = tuple(line.strip() for line in wording.splitlines() if line.strip())
    return Facts(types, mana_value(table.get("cost", "{0}")), produces, unread)
