"""Finds cards by name for one question, in the store. A missing card may cause a download."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cached_property
from typing import TypeVar

from deckodds.cards.built_in import built_in
from deckodds.cards.data.freshness import is_due, is_offline
from deckodds.cards.data.record import store_key
from deckodds.cards.data.source import NAMESAKES, Found, Record
from deckodds.cards.data.store import Store
from deckodds.model.card_data import Reach
from deckodds.model.errors import CardDataError, ServiceError
from deckodds.model.games import Game
from deckodds.model.messages import Hint, Message
from deckodds.model.notes import Notes
from deckodds.model.supervision import SUPERVISOR, checkpoint
from deckodds.model.words import listed, quoted

Result = TypeVar("Result")

_WHOLE_CATALOGUE = 20_000
"""A bulk file with more names than this is taken to have every card."""
_MOST_SUGGESTED = 6


def _refresh_here(store: Store) -> None:
    from deckodds.cards.data.update import refresh  # httpx is slow to load

    refresh(store)


STORE = ContextVar[Callable[[str], Store]]("store", default=Store)
"""Makes a game's store. A server sets one whose errors give no path away."""
REFRESH = ContextVar[Callable[[Store], None]]("refresh", default=_refresh_here)
"""Updates the store. A server sets one that downloads apart from its questions."""


class Lookup:
    """One question's view of the store. `find` and `lands` are for Magic, `cards` for the rest."""

    def __init__(self, notes: Notes, game: str = "magic") -> None:
        self._notes = notes
        self._game = game
        self._others: dict[str, Lookup] = {}
        self._cards: dict[str, Found | None] = {}
        self._found: dict[str, Record] = {}
        self._missing: set[str] = set()
        self._may_refresh = not is_offline()
        self._failure: CardDataError | None = None

    @cached_property
    def _store(self) -> Store:
        return STORE.get()(self._game)

    def for_game(self, game: Game) -> "Lookup":
        if game.is_magic:
            return self
        return self._others.setdefault(game.name, Lookup(self._notes, game.name))

    def cards(self, names: Sequence[str], reach: Reach) -> list[Found | None]:
        """The card for each of a list's names, numbers or printings; None where it is unknown."""
        if reach >= Reach.STORED and (unread := list({*names} - self._cards.keys())):
            found = self._from_store(lambda: self._store.cards(unread)) or {}
            self._cards |= {name: found.get(name) for name in unread}
        cards = [self._cards.get(name) for name in names]
        is_short = any(not card or card.is_guess for card in cards)
        if reach is Reach.NETWORK and self._may_refresh and is_short:
            self._refresh()
            self._cards.clear()
            return self.cards(names, reach)
        return cards

    def find(self, names: Sequence[str], reach: Reach) -> list[Record | None]:
        """The stored record for each name, or None. A missing built-in card causes no download."""
        keys = list(map(store_key, names))
        if reach >= Reach.STORED:
            self._read(keys)
        if reach is Reach.NETWORK and self._may_refresh and self._lacks_any(keys):
            self._refresh()
            self._read(keys)
        return [self._found.get(key) for key in keys]

    def is_card(self, name: str, reach: Reach = Reach.STORED) -> bool | None:
        """Whether the name is a card's; None if the store has too few cards to tell."""
        if self._game != "magic":
            return bool(self.cards([name], reach)[0]) or None
        if built_in(store_key(name)) or self.find([name], reach)[0]:
            return True
        return False if self._has_every_card else None

    def lands(self) -> list[Record]:
        """Every stored land. It may download first, unless most of them have their legalities."""
        lands = self._from_store(self._store.lands) or []
        if self._may_refresh and 2 * sum("legal" in land for land in lands) <= len(lands):
            self._refresh()
            self._found.clear()
            lands = self._from_store(self._store.lands) or []
        return lands

    @cached_property
    def _has_every_card(self) -> bool:
        return (self._from_store(lambda: self._store.state("bulk_names")) or 0) > _WHOLE_CATALOGUE

    @property
    def has_catalogue(self) -> bool:
        """Whether a name that is not found is no card's, as far as the stored cards go."""
        return self._has_every_card if self._game == "magic" else bool(self._stored_names)

    def names_like(self, text: str, most: int) -> list[str]:
        """Stored cards' names for completion: those that start with the text, then the others."""
        part = self._store.source.name_key(text)
        keys = sorted(
            (key for key in self._stored_names if part and part in key),
            key=lambda key: (not key.startswith(part), len(key), key),
        )[:most]
        records = self._from_store(lambda: self._store.find(keys)) or {}
        names = [records.get(key, {}).get(NAMESAKES, [self._stored_names[key]]) for key in keys]
        return [*dict.fromkeys(name for each in names for name in each)][:most]

    def suggest(self, name: str) -> str:
        """ " Did you mean ...?" with the nearest stored name; empty if none is near."""
        near = self._nearest(name)
        return f" Did you mean {listed(list(map(quoted, near)), 'or', most=4)}?" if near else ""

    def explain(self, names: Sequence[str]) -> str:
        hints = "".join(
            f" For {quoted(name)}, did you mean {listed(list(map(quoted, near)), 'or', most=4)}?"
            for name in names[:_MOST_SUGGESTED]
            if (near := self._nearest(name))
        )
        if is_offline():
            return Message("{} {}, so nothing was downloaded.", hints, Hint("offline"))
        return Message("{} {}", hints, self._failure.message) if self._failure else hints

    @cached_property
    def _stored_names(self) -> dict[str, str]:
        return self._from_store(self._store.names) or {}

    def _nearest(self, name: str) -> list[str]:
        from rapidfuzz import fuzz, process

        source, keys = self._store.source, self._stored_names.keys()
        key = source.key(name)
        match = process.extractOne(key, keys, scorer=fuzz.ratio, score_cutoff=80)
        if not match or source.is_number(name):
            return []
        record = (self._from_store(lambda: self._store.find([match[0]])) or {}).get(match[0], {})
        return list(record.get(NAMESAKES, [self._stored_names[match[0]]]))

    def _read(self, keys: Sequence[str]) -> None:
        if unread := list({*keys} - self._found.keys() - self._missing):
            # A name's own quotes are easily taken for the list's, or left out.
            in_quotes = {f'" {key} "': key for key in unread}
            found = self._from_store(lambda: self._store.find([*in_quotes, *unread])) or {}
            self._found |= {in_quotes.get(key, key): card for key, card in found.items()}
            self._missing |= {*unread} - self._found.keys()

    def _lacks_any(self, keys: Sequence[str]) -> bool:
        return any(key in self._missing and not built_in(key) for key in keys)

    def _refresh(self) -> None:
        """Download the card data if that is due. A question tries this only once."""
        self._may_refresh = False
        checkpoint()
        try:
            if is_due(self._store):
                REFRESH.get()(self._store)
        except ServiceError as error:
            self._failure = error
            SUPERVISOR.get().service_failed()
        except CardDataError as error:
            self._notes.warn(error.message)
            self._failure = error
        # Another process may have stored more, even if this one did not.
        self._missing.clear()
        for cached in ("_stored_names", "_has_every_card"):
            vars(self).pop(cached, None)

    def _from_store(self, use: Callable[[], Result]) -> Result | None:
        """The result of `use`; None, with a warning, if the store cannot be used."""
        checkpoint()
        try:
            return use()
        except CardDataError as error:
            self._notes.warn(error.message)
            return None
