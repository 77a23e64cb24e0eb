"""How well some sources of each colour serve a deck's spells, by a rough count."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import prod

from deckodds.model.deck import COLOURS
from deckodds.model.effects import Add, Palette
from deckodds.model.goal import Verb, counts_of, is_tempo
from deckodds.optimize.lands.typical_board import TypicalBoard, at_least
from deckodds.sim.tables.inspection import is_permanent, parts_of

_SEEN = 14
"""The cards of a usual game. A commander weighs as much as a card that is always among them."""
_ASIDE = 0.1
"""The weight of a spell that the goal does not name."""
_NONLAND = 0.5
"""What a nonland permanent's mana counts for."""

_at_least = lru_cache(maxsize=65_536)(at_least)


class ColourNeeds:
    def __init__(self, board: TypicalBoard) -> None:
        setup = board.setup
        self._lands = max(1, sum(board.copies[card] for card in board.lands))
        self.weights: dict[int, float] = {}
        """Of each spell, by its card."""
        self._costs: dict[tuple[int, tuple[str, ...]], float] = defaultdict(float)
        self._others, self._other_count = dict.fromkeys(COLOURS, 0.0), 0.0
        for card, face in board.fronts.items():
            if face.cost is None:
                continue
            turn, self.weights[card] = self._turn_and_weight(board, card)
            seen = round((setup.hand + turn) * self._lands / len(setup.library))
            pips = tuple(sorted(each for each in face.cost.symbols if {*each} <= {*COLOURS, "/"}))
            # It has the pick of all the lands seen, or only of those that other spells leave.
            for lands in (max(seen, face.cost.value), face.cost.value):
                self._costs[lands, pips] += self.weights[card] / 2
            units = [unit for add in parts_of([face], Add) for unit in add.mana]
            if units and is_permanent(face):
                self._other_count += _NONLAND * board.copies[card]
                for colour in {c for unit in units for c in colours_of(unit, board)}:
                    self._others[colour] += _NONLAND * board.copies[card]
        self.total = sum(self.weights.values()) or 1

    def _turn_and_weight(self, board: TypicalBoard, card: int) -> tuple[int, float]:
        setup, played = board.setup, board.setup.cards[card]
        size = len(setup.library)
        copies = size / _SEEN if played.is_commander else board.copies[card]
        turn = max(1, played.mana_value)
        if is_tempo(setup.goal):
            return turn, copies * min(3, turn) * (turn <= setup.latest)
        for count in counts_of(setup.goal):
            if count.verb is not Verb.HAVE and card in count.cards.members:
                return (count.when if isinstance(count.when, int) else turn), size
        return turn, copies * (_ASIDE if played.scoring else 1) * (turn < setup.latest)

    def met(self, sources: Sequence[float]) -> float:
        """The chance of the average spell's colours, with so many lands for each of `COLOURS`."""
        whole = self._lands + self._other_count
        shares = {
            colour: round(max(0, min(1, (lands + self._others[colour]) / whole)), 6)
            for colour, lands in zip(COLOURS, sources, strict=True)
        }

        def chance(seen: int, symbol: str, number: int) -> float:
            share = 1 - prod(1 - shares[colour] for colour in symbol.split("/"))
            return _at_least(number, seen, share)

        return (
            sum(
                weight * prod(chance(seen, each, pips.count(each)) for each in dict.fromkeys(pips))
                for (seen, pips), weight in self._costs.items()
            )
            / self.total
        )


def colours_of(unit: str | Palette, board: TypicalBoard) -> frozenset[str]:
    """The colours that one mana might be."""
    if isinstance(unit, str):
        return frozenset(unit)
    return board.setup.identity if unit is Palette.IDENTITY else frozenset("WUBRG")
