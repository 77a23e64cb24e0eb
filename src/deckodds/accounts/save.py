"""A saved calculation: a name for a page's link, which holds the question and its deck.

The browser's storage and an export hold the same JSON. `static/shelf.js` checks it alike.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from deckodds.accounts import clock
from deckodds.model.errors import InputError

VERSION = 1
LONGEST_NAME = 100
LONGEST_LINK = 600_000
"""The longest link, with room for the largest deck and query that the pages take."""

ID = re.compile("[0-9a-f]{32}")
LINK = re.compile(r"/(?:[a-z0-9][a-z0-9/-]{0,60})?(?:\?[!$-\[\]-~]*)?")
"""Matches a link that stays on this site, and needs no escapes in JSON or a header."""
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Save:
    id: str
    """The client chooses the id, so that a save that is sent twice is stored once."""
    name: str
    saved: int
    link: str

    def to_dict(self) -> dict[str, object]:
        return {"version": VERSION} | vars(self) | {"saved": clock.written(self.saved)}


def checked_name(typed: str) -> str:
    name = " ".join(_UNSTORABLE.sub("\ufffd", typed).split())
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InputError(f"Give the save a name of 1 to {LONGEST_NAME} characters.", "name")
    return name


def check_version(version: object, what: str) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"{what} has no version, so it is damaged or was not made by deckodds.")
    if version > VERSION:
        raise InputError(f"{what} was made by a newer deckodds. Update this one to open it.")


def read_save(given: Mapping[str, object]) -> Save:
    def text(key: str) -> str:
        return value if isinstance(value := given.get(key), str) else ""

    check_version(given.get("version"), "The save")
    saved, link = clock.read(text("saved")), text("link")
    if len(link) > LONGEST_LINK:
        raise InputError("The question is too long to save. Shorten its query or its list.")
    if saved is None:
        raise _damaged("date")
    if not ID.fullmatch(text("id")):
        raise _damaged("id")
    if not LINK.fullmatch(link):
        raise _damaged("link")
    return Save(text("id"), checked_name(text("name")), saved, link)


def _damaged(part: str) -> InputError:
    return InputError(f"The save's {part} is missing or damaged. Save the calculation again.")
