"""Rough guesses at a deck's board on each turn, which rank lands before any game is played."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import comb, exp, factorial, prod

from deckodds.model.faces import Face
from deckodds.model.filters import Amount, Condition, Each, Filter, Measure
from deckodds.model.goal import Cards, tempo_of
from deckodds.sim.setup import Setup
from deckodds.sim.tables.filter_match import fits
from deckodds.sim.tables.inspection import is_permanent
from deckodds.sim.tables.kinds import Kinds

_HAND = 4
_CAST = 0.6
"""The share of the permanents seen that are in play once they can be paid for."""
_UNKNOWN = 0.3
"""The chance of a condition that is not modelled."""
_ON_BOARD = (Measure.CONTROLLED, Measure.OTHERS, Measure.DEVOTION)


def at_least(least: int, tries: int, share: float) -> float:
    return 1 - sum(
        comb(tries, hits) * share**hits * (1 - share) ** (tries - hits)
        for hits in range(min(least, tries + 1))
    )


class TypicalBoard:
    """The board of a player who has made every land drop."""

    def __init__(self, setup: Setup) -> None:
        """Cards with no copies are left aside."""
        self.setup = setup
        self.copies = Counter([*setup.library, *setup.commanders])
        own = sorted(self.copies)
        number = {card: at for at, card in enumerate(own)}
        self.kinds = Kinds(_bare(setup, own, [number[card] for card in setup.library]))
        self.fronts: dict[int, Face] = {
            card: faces[0] for card in own if (faces := setup.cards[card].faces)
        }
        self.lands = [card for card, face in self.fronts.items() if "land" in face.types]
        self._land_count = max(1, sum(self.copies[card] for card in self.lands))
        self._fitting: dict[Filter, frozenset[int]] = {}

    def fitting(self, cards: Filter) -> frozenset[int]:
        if cards not in self._fitting:
            self._fitting[cards] = frozenset(
                card
                for card, face in self.fronts.items()
                if fits(cards, self.setup.cards[card], face, self.kinds.chosen_type)
            )
        return self._fitting[cards]

    def _in_play(self, cards: Filter, turn: int) -> tuple[float, float]:
        """The share of the lands that fit, and the mean number of other permanents that do."""
        setup, lands, others = self.setup, 0, 0.0
        seen = (setup.hand + turn) / len(setup.library)
        for card in sorted(self.fitting(cards)):
            face, played = self.fronts[card], setup.cards[card]
            if "land" in face.types:
                lands += self.copies[card]
            elif is_permanent(face) and played.mana_value < turn:
                others += 1 if played.is_commander else _CAST * seen * self.copies[card]
        return lands / self._land_count, others

    def amount(self, amount: Amount, turn: int) -> float:
        if not isinstance(amount, Each):
            return amount
        if amount.measure not in _ON_BOARD:
            return 1
        share, others = self._in_play(amount.cards, turn)
        return max(0, amount.times * (share * (turn - 1) + others) + amount.plus)

    def chance(self, conditions: Sequence[Condition], turn: int) -> float:
        return prod(self._chance(each, turn) for each in conditions)

    def _chance(self, condition: Condition, turn: int) -> float:
        setup, most = self.setup, condition.most
        sure = {
            Measure.OPPONENTS: setup.opponents,
            Measure.OPPONENT_LANDS: turn - (not setup.on_the_draw),
            Measure.TURN: turn,
            Measure.ON_THE_DRAW: setup.on_the_draw,
        }.get(condition.measure)
        if sure is not None:
            return condition.least <= sure <= (sure if most is None else most)
        if condition.measure not in (*_ON_BOARD, Measure.IN_HAND):
            return _UNKNOWN
        past = 0 if most is None else self._reaches(most + 1, condition, turn)
        return self._reaches(condition.least, condition, turn) - past

    def _reaches(self, least: int, condition: Condition, turn: int) -> float:
        if condition.measure is Measure.IN_HAND:
            copies = sum(self.copies[card] for card in self.fitting(condition.cards))
            return at_least(least, _HAND, copies / self.copies.total())
        share, mean = self._in_play(condition.cards, turn)
        # So many other permanents, by Poisson's law, and too few lands to make up the rest.
        return 1 - sum(
            exp(-mean) * mean**k / factorial(k) * (1 - at_least(least - k, turn - 1, share))
            for k in range(min(least, 20))
        )


def _bare(setup: Setup, own: Sequence[int], library: Sequence[int]) -> Setup:
    """The setup with only these cards, and no goal that numbers the others."""
    goal = tempo_of(Cards(frozenset(range(len(own)))), 1)
    cards = [setup.cards[card] for card in own]
    return replace(setup, cards=cards, library=library, goal=goal, keep=None)
