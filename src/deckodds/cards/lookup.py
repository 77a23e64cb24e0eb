"""Finds cards by name for one question: in the store, else at Scryfall, keeping what it finds."""

import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from deckodds.cards.built_in import built_in
from deckodds.cards.pace import Pace
from deckodds.cards.record import Record, borrows_name, keys_of, record_of, store_key
from deckodds.cards.store import Row, Store
from deckodds.model.card_data import Reach
from deckodds.model.errors import CardDataError, ServiceError
from deckodds.model.notes import Notes
from deckodds.model.supervision import SUPERVISOR, checkpoint
from deckodds.model.words import quoted

if TYPE_CHECKING:
    from deckodds.cards.scryfall import Scryfall

Result = TypeVar("Result")

_WHOLE_CATALOGUE = 20_000
"""A bulk file with more names than this is taken to have every card."""
_MOST_SUGGESTED = 6
_MOST_ASKED_ABOUT = 3
_NO_NAME = re.compile(r"[@=\\]|://|[0-9]{5}|.{151}")
"""Marks of text that is no card's name, and so must not be sent."""
_AS_PRINTED = str.maketrans(
    dict.fromkeys("\u2019\u2018\u02bc\u00b4`", "'") | {"Æ": "Ae", "æ": "ae"}
)

STORE = ContextVar[Callable[[], Store]]("store", default=Store)
"""A server puts in one that writes down nothing that was asked for."""


def is_offline() -> bool:
    return os.environ.get("DECKODDS_OFFLINE", "").lower() not in ("", "0", "false", "no")


class Lookup:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._found: dict[str, Record] = {}
        self._reached: dict[str, Reach] = {}
        self._failure: ServiceError | None = None
        """Once the service has failed, it is left alone."""

    @cached_property
    def _store(self) -> Store:
        return STORE.get()()

    @cached_property
    def _scryfall(self) -> "Scryfall":
        from deckodds.cards.scryfall import Scryfall  # httpx is slow to load

        return Scryfall(Pace(self._store))

    def find(self, names: Sequence[str], reach: Reach) -> list[Record | None]:
        """Built-in cards are never fetched, but a stored copy of one wins."""
        keys = {name: store_key(name) for name in names}
        wanted = {
            key: name
            for name, key in keys.items()
            if key not in self._found and self._reached.get(key, Reach.BUILT_IN) < reach
        }
        if unread := [key for key in wanted if key not in self._reached]:
            self._found |= self._from_store(lambda: self._store.find(unread)) or {}
        self._reached |= dict.fromkeys(wanted, reach)
        missing = {
            k: name for k, name in wanted.items() if k not in self._found and not built_in(k)
        }
        if missing and reach is Reach.NETWORK and not is_offline():
            self._fetch(missing)
        return [self._found.get(keys[name]) for name in names]

    def is_card(self, name: str) -> bool | None:
        """By what is on this machine alone, since the text may be no card's name."""
        if built_in(store_key(name)) or self.find([name], Reach.STORED)[0]:
            return True
        stored = self._from_store(lambda: self._store.state("bulk_names")) or 0
        return False if stored > _WHOLE_CATALOGUE else None

    def explain(self, names: Sequence[str], reach: Reach) -> str:
        hints = "".join(
            f" For {quoted(name)}, did you mean {quoted(near)}?"
            for at, name in enumerate(names[:_MOST_SUGGESTED])
            if (near := self._nearest(name, reach is Reach.NETWORK and at < _MOST_ASKED_ABOUT))
        )
        if is_offline():
            return f"{hints} DECKODDS_OFFLINE is set, so nothing was looked up."
        return f"{hints} {self._failure.message}" if self._failure else hints

    @cached_property
    def _stored_names(self) -> dict[str, str]:
        return self._from_store(self._store.names) or {}

    def _nearest(self, name: str, may_ask: bool) -> str | None:
        from rapidfuzz import fuzz, process

        keys = self._stored_names.keys()
        match = process.extractOne(store_key(name), keys, scorer=fuzz.ratio, score_cutoff=80)
        if match:
            return self._stored_names[match[0]]
        if may_ask and not is_offline() and not _NO_NAME.search(name):
            return self._from_service(lambda: self._scryfall.nearest(name))
        return None

    def _fetch(self, missing: dict[str, str]) -> None:
        from deckodds.cards.scryfall import BATCH

        missed = self._from_store(self._store.lately_missed) or set()
        waiting = {
            key: _spellings(name)
            for key, name in missing.items()
            if key not in missed and not _NO_NAME.search(name)
        }
        while waiting:
            batch = list(waiting)[:BATCH]
            names = list(dict.fromkeys(waiting[key].pop(0) for key in batch))
            cards = self._from_service(partial(self._scryfall.cards, names))
            if cards is None:
                return
            rows = _matches(cards, batch)
            self._found |= {key: record for key, _, record in rows if key in batch}
            unknown = [key for key in batch if key not in self._found and not waiting[key]]
            self._from_store(partial(self._store.keep, rows, unknown))
            waiting = {
                key: left for key, left in waiting.items() if left and key not in self._found
            }

    def _from_store(self, use: Callable[[], Result]) -> Result | None:
        """A question can do without the store."""
        checkpoint()
        try:
            return use()
        except CardDataError as error:
            self._notes.warn(error.message)
            return None

    def _from_service(self, ask: Callable[[], Result]) -> Result | None:
        checkpoint()
        try:
            return None if self._failure else ask()
        except ServiceError as error:
            self._failure = error
            SUPERVISOR.get().service_failed()
            return None


def _spellings(name: str) -> list[str]:
    """What to ask for, in turn. The service knows a two-faced card by one face only."""
    name = unicodedata.normalize("NFC", name.translate(_AS_PRINTED))
    faces = [face.strip() for face in re.split("/+", name) if face.strip()]
    return list(dict.fromkeys([*faces[:2], name]))


def _matches(cards: Sequence[Record], asked: Sequence[str]) -> list[Row]:
    """Each card under its names, but for a face that may be the name of a card not yet fetched."""
    rows = [
        (key, rank, record)
        for card in cards
        if (record := record_of(card))
        for key, rank in keys_of(card, record)
        if key in asked or key == store_key(record["name"]) or not borrows_name(card, key)
    ]
    return list({row[0]: row for row in sorted(rows, key=lambda row: -row[1])}.values())
