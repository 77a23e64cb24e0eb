"""Which cards come and go when counts change for tempo: typical ones, spread over the curve.

A blank in a spell's place would make a land look free, and cutting a Sol Ring would make it dear.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from deckodds.model import effects as fx
from deckodds.model.effects import Add, EntersTapped, Keyword
from deckodds.optimize.counts.space import Movers
from deckodds.optimize.libraries import is_land
from deckodds.sim.setup import PlayedCard
from deckodds.sim.tables.build import Tables
from deckodds.sim.tables.inspection import parts_of

_BUSY, _ODD = 1, 3
"""What counts against a spell. Being one off the wanted mana value counts up to 1."""
_OF_MANA = (Add, fx.Discount, fx.Way, fx.Multiply, fx.ExtraLands, fx.EnterUntapped, fx.Untap)
_CHEAPER = (Keyword.DELVE, Keyword.CONVOKE, Keyword.IMPROVISE)
_ENOUGH_BASICS = 8


def _is_fast_mana(card: PlayedCard) -> bool:
    """Whether it makes more mana at once than it costs, or than a land does."""
    most = max((len(add.mana) for add in parts_of(card.faces, Add)), default=0)
    return most > (1 if is_land(card) else card.mana_value)


class Typical:
    """Picks typical cards of a deck, which are numbered as in its setup."""

    def __init__(self, tables: Tables, unplayed: Collection[int]) -> None:
        self._tables, self._unplayed = tables, unplayed
        self._cards, self._library = tables.setup.cards, tables.setup.library
        self._copies = Counter(self._library)

    def _sound(self, cards: Collection[int]) -> list[int]:
        """The cards that are played in full and are no fast mana; if there are none, all."""
        cards = sorted(cards, key=lambda card: self._cards[card].order)
        usual = [card for card in cards if not _is_fast_mana(self._cards[card])] or cards
        return [card for card in usual if card not in self._unplayed] or usual

    def _drawback(self, card: int) -> int:
        """How untypical a spell is. It is odd if its mana value is not what it takes or gives."""
        tables, faces = self._tables, self._cards[card].faces
        if (
            any(parts_of(faces, kind) for kind in _OF_MANA)
            or any(each in _CHEAPER for each in parts_of(faces, Keyword))
            or any(not face.cost or "X" in face.cost.symbols for face in faces)
            or faces[1:]
        ):
            return _ODD
        return 0 if tables.likeness.is_vanilla(tables.kinds.of_card[card]) else _BUSY

    def _spread(self, cards: Collection[int], *, repeats: bool) -> Iterator[int]:
        """The cards copy by copy, so that those so far always have the curve of them all."""
        values = {card: self._cards[card].mana_value for card in cards}
        weights = {card: max(1, self._copies[card]) for card in cards}
        total = sum(weights.values())
        shares = {
            value: sum(weights[card] for card in cards if values[card] <= value) / total
            for value in sorted(set(values.values()))
        }
        drawbacks = {card: self._drawback(card) for card in self._sound(cards)}
        taken, surplus = Counter[int](), dict.fromkeys(shares, 0.0)
        while left := [card for card in drawbacks if repeats or taken[card] < weights[card]]:
            misfit = {
                own: sum((surplus[v] + (own <= v) - shares[v]) ** 2 for v in shares)
                for own in shares
            }
            card = min(
                left, key=lambda c: (misfit[values[c]] + drawbacks[c], taken[c] / weights[c])
            )
            taken[card] += 1
            surplus = {v: surplus[v] + (values[card] <= v) - shares[v] for v in shares}
            yield card

    def movers(self, cards: frozenset[int]) -> Movers:
        """The cards of a varied set that come and go."""
        played = self._cards
        if not all(is_land(played[card]) for card in cards):
            order = list(dict.fromkeys(self._spread(cards, repeats=False)))
            return Movers(order, order)
        order = sorted(
            self._sound(cards),
            key=lambda card: (
                len(played[card].faces),
                EntersTapped() not in played[card].faces[0].effects,
            ),
        )
        basics = [card for card in order if "basic" in played[card].faces[0].types]
        are_enough = sum(self._copies[card] for card in basics) >= _ENOUGH_BASICS
        return Movers(order, basics if are_enough else order)

    def _spells(self, varied: Collection[int]) -> list[int]:
        return [
            card
            for card in self._copies
            if card not in varied
            and self._cards[card].scoring
            and not (is_land(self._cards[card]) or _is_fast_mana(self._cards[card]))
        ]

    def spares(self, varied: Collection[int]) -> list[int]:
        """The places in the library that give way, in order; of several copies, the last first."""
        places: dict[int, list[int]] = {}
        for at, card in enumerate(self._library):
            places.setdefault(card, []).append(at)
        return [places[card].pop() for card in self._spread(self._spells(varied), repeats=False)]

    def stand_ins(self, varied: Collection[int], number: int) -> Sequence[int]:
        """The cards that fill in, in order. There are none if every spell is varied."""
        return list(islice(self._spread(self._spells(varied), repeats=True), number))
