"""What the store and the downloader need to know of one game's card service."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from deckodds.model.deck import Facts
from deckodds.model.faces import Printed
from deckodds.model.games import GAMES
from deckodds.model.names import key_of, letters_of

if TYPE_CHECKING:  # httpx is slow to load
    from deckodds.cards.data.download import Client

Record = dict[str, Any]
"""A stored card. It keeps the service's own keys, so it outlasts changes to how it is read."""
Shapes = Mapping[str, type | tuple[type, ...]]
Get = Callable[[str], Record | None]
"""Reads the record under one key of the store."""

NAMESAKES = "namesakes"
"""The key of a record that is no card, but lists those that share a short name."""


class Part(NamedTuple):
    address: str
    query: str | None = None
    """GraphQL, to be posted."""


class Bulk(NamedTuple):
    """The requests that together give every card."""

    parts: Sequence[Part]
    date: str | None
    """A version mark that changes with the cards; None if the service gives none."""
    size: int | None = None


class Found(NamedTuple):
    facts: Facts
    name: str
    """What a deck calls the card, where its list has only a number."""
    aliases: tuple[str, ...] = ()
    """The card's numbers and short names."""
    is_guess: bool = False
    """Whether another printing stands in for the one that was asked for."""


class Source(ABC):
    game: str
    service: str
    variable: str
    default_address: str
    file: str
    """What to import, as it ends the sentence "Give ..."."""
    shapes: ClassVar[Shapes]
    """The keys that are stored, and their types."""
    left_out = ("entry that is no card of a deck", "entries that are no cards of a deck")
    bulky_keys: tuple[str, ...] = ()
    """Keys that are dropped as the file is read, since they would take much of the memory."""
    largest_value = 80_000_000
    """The most characters in one JSON value. Most services wrap all their cards in one."""

    @property
    def title(self) -> str:
        return GAMES[self.game].title

    @property
    def flag(self) -> str:
        return f" --game {self.game}" * (self.game != "magic")

    @property
    def address(self) -> str:
        return (os.environ.get(self.variable) or self.default_address).rstrip("/")

    @abstractmethod
    def latest(self, client: "Client") -> Bulk:
        """Ask the service where its newest cards are. Nothing that a user typed is sent."""

    def cards_in(self, value: Any) -> Iterable[Any]:
        """The cards in one JSON value of a file."""
        is_wrapped = isinstance(value, dict) and isinstance(value.get("data"), list)
        return value["data"] if is_wrapped else [value]

    @abstractmethod
    def is_card(self, value: dict[str, Any]) -> bool:
        """Whether the value is one of this service's cards, and not another game's."""

    def is_set(self, value: dict[str, Any]) -> bool:
        """Whether the value is a set, which some games store beside the cards for its code."""
        return False

    def record_of(self, card: dict[str, Any]) -> Record | None:
        """The record to store for a card; None if the card is left out."""
        return kept(card, self.shapes)

    def is_record(self, value: dict[str, Any]) -> bool:
        """Whether a stored card still has the shape that it was given."""
        return isinstance(value.get("name"), str) and (
            isinstance(value.get(NAMESAKES), list)
            or value.keys() - {"name"} == kept(value, self.shapes).keys() - {"name"}
        )

    @abstractmethod
    def keys_of(
        self, card: dict[str, Any], record: Record, place: int
    ) -> Iterator[tuple[str, int]]:
        """Each key that finds the file's card at `place`, with its rank. The lowest rank wins."""

    def short_name(self, record: Record) -> str | None:
        """A shorter name that several cards may share, if the card has one."""
        return None

    def name_key(self, name: str) -> str:
        """The store's key for a name. It drops punctuation, which lists seldom keep."""
        return letters_of(name) or " ".join(key_of(name))

    def is_number(self, name: str) -> bool:
        """Whether a list's card is only a number, which says nothing to a reader."""
        return False

    def key(self, name: str) -> str:
        """The store's key for a name or a number, as a list writes it."""
        return self.name_key(name)

    def find(self, name: str, get: Get) -> Found | None:
        record = get(self.key(name))
        if record and NAMESAKES in record:
            record = get(self.key(record[NAMESAKES][0])) if len(record[NAMESAKES]) == 1 else None
        return self.found(record, get) if record and NAMESAKES not in record else None

    @abstractmethod
    def found(self, record: Record, get: Get) -> Found: ...

    def facts(
        self,
        name: str,
        kinds: Iterable[object],
        text: str,
        *,
        cost: int | None = None,
        tags: Iterable[str] = (),
        numbers: Mapping[str, object],
    ) -> Facts:
        """A card's facts. `kinds` are its type words; `numbers` that are no int are dropped."""
        type_line = " ".join(dict.fromkeys(str(kind) for kind in kinds if kind))
        return Facts(
            frozenset(word for word in key_of(type_line) if word[0].isalnum()),
            cost or 0,
            name=name,
            printed=(Printed(name, "" if cost is None else f"{{{cost}}}", type_line, text),),
            game=self.game,
            tags=tuple(dict.fromkeys(filter(None, tags))),
            numbers=tuple((key, value) for key, value in numbers.items() if isinstance(value, int)),
        )


def kept(card: dict[str, Any], shapes: Shapes) -> Record:
    return {key: card[key] for key, shape in shapes.items() if isinstance(card.get(key), shape)}


@cache
def source_of(game: str) -> Source:
    """The game's source, imported when first needed. Magic's formats share one."""
    module = "magic" if GAMES[game].is_magic else game
    source: Source = import_module(f"deckodds.cards.data.{module}").SOURCE
    return source
