"""The hand of `--holding`, and the ways to put cards of it back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

from deckodds.exact.opening_hand import Opening
from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.words import copies_of, quoted
from deckodds.query.finder import Finder
from deckodds.query.parser import parse_known


@dataclass(frozen=True, slots=True)
class _Entry:
    name: str
    """A tag stays a tag, since nobody said which of its cards it is."""
    members: frozenset[int]
    kind: int
    copies: int


class Ties(NamedTuple):
    """The other cards that could be put back, for just the same chance."""

    others: int
    """How many choices there are beside the advice."""
    example: list[str]
    any_of: list[str] | None
    """The cards, if the choices are simply any so many of them."""


class Hand:
    """The cards held. A choice to put some back is a count for each kind."""

    def __init__(self, text: str, finder: Finder, opening: Opening) -> None:
        self._finder = finder
        self._opening = opening
        entries: dict[frozenset[int], _Entry] = {}
        self.dealt = [0] * len(opening.copies)
        for count in parse_known(text, finder, "holding"):
            members = count.cards.members
            name = finder.deck.cards[min(members)].name if len(members) == 1 else count.cards.text
            kind = min(opening.kinds_among(members), default=len(opening.kinds))
            earlier = entries[members].copies if members in entries else 0
            entries[members] = _Entry(name, members, kind, earlier + count.least)
            self.dealt[kind] += count.least
        self._entries = list(entries.values())

    def choices(self) -> Iterator[tuple[int, ...]]:
        """Every choice of cards to put back, those that give up the least first."""
        self._opening.formulas.budget.spend(prod([count + 1 for count in self.dealt]))
        every = product(*[range(count + 1) for count in self.dealt])
        return iter(sorted(every, key=self._reluctance))

    def _reluctance(self, back: Sequence[int]) -> tuple[int, int, int]:
        """A sort key: the cards put back, those that the goal could use, and those it names."""
        tops = self._opening.tops
        needed = [
            max(0, min(self.dealt[kind], top) - self.dealt[kind] + back[kind])
            for kind, top in tops.items()
        ]
        return sum(back), sum(needed), sum([back[kind] for kind in tops])

    def kept(self, back: Sequence[int]) -> list[int]:
        return [there - gone for there, gone in zip(self.dealt, back, strict=True)]

    def names(self, back: Sequence[int], *, last_first: bool = False) -> list[str]:
        """The names of the cards put back. Of a kind, those typed first go, or the last."""
        left, names = list(back), []
        for entry in reversed(self._entries) if last_first else self._entries:
            number = min(entry.copies, left[entry.kind])
            left[entry.kind] -= number
            names += [entry.name] * number
        return names[::-1] if last_first else names

    def ties(self, backs: Sequence[Sequence[int]]) -> Ties | None:
        """The other cards that do as well. `backs` are the best choices, the advice first."""
        ways = sum(map(self._ways_to_name, backs))
        if ways == 1:
            return None
        advice = backs[0]
        most = [max(counts) for counts in zip(*backs, strict=True)]
        spare = [min(entry.copies, most[entry.kind]) for entry in self._entries]
        # Every choice is from the spare cards, so equal numbers mean that any of those will do.
        is_any = len(set(map(sum, backs))) == 1 and ways == _ways_to_pick(sum(advice), spare)
        pool = [
            entry.name
            for entry, number in zip(self._entries, spare, strict=True)
            for _ in range(number)
        ]
        example = self.names(backs[1]) if len(backs) > 1 else self.names(advice, last_first=True)
        return Ties(ways - 1, example, pool if is_any else None)

    def _ways_to_name(self, back: Sequence[int]) -> int:
        return prod(
            _ways_to_pick(number, [entry.copies for entry in self._entries if entry.kind == kind])
            for kind, number in enumerate(back)
        )

    def read(self, text: str) -> tuple[list[int], list[str]]:
        """The counts and the names of the cards that the player would put back."""
        left = [entry.copies for entry in self._entries]
        back, names = [0] * len(self.dealt), []
        counts = parse_known(text, self._finder, "put_back")
        # Names before tags, so that a tag does not use up a card that is named too.
        for count in sorted(counts, key=lambda count: len(count.cards.members)):
            members = count.cards.members
            places = [
                at
                for at, entry in enumerate(self._entries)
                if left[at] and entry.members <= members
            ]
            there = sum([left[at] for at in places])
            if count.least > there:
                raise InputError(
                    Message(
                        "{put_back} takes {} of {}, but the hand has {}. Name the cards as in "
                        "{holding}.",
                        copies_of(count.least),
                        quoted(count.cards.text),
                        there or "none",
                    ),
                    "put_back",
                )
            if count.least < there and len({self._entries[at].kind for at in places}) > 1:
                raise InputError(
                    f"{quoted(count.cards.text)} stands for several cards in the hand, and the "
                    "question tells them apart. Say which by name.",
                    "put_back",
                )
            wanted = count.least
            for at in places:
                number = min(wanted, left[at])
                left[at], wanted = left[at] - number, wanted - number
                back[self._entries[at].kind] += number
                names += [self._entries[at].name] * number
        return back, names


def _ways_to_pick(number: int, copies: Sequence[int]) -> int:
    """The ways to pick `number` from cards with so many copies each, which are all alike."""
    by_size = [1] + [0] * number
    for most in copies:
        by_size = [sum(by_size[max(0, size - most) : size + 1]) for size in range(number + 1)]
    return by_size[number]
