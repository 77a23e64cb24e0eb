"""Finds a change of basic lands by counting sources. The games then say what it is worth."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from math import comb

from deckodds.exact.hypergeometric import ways_by_count
from deckodds.model.deck import COLOURS
from deckodds.model.effects import EntersTapped, Move, Zone
from deckodds.model.supervision import checkpoint
from deckodds.optimize.basics.sources import ColourSources
from deckodds.optimize.basics.spells import Castable, CostGroups
from deckodds.sim.tables.inspection import parts_of

BASICS = dict(
    zip(COLOURS, ("Plains", "Island", "Swamp", "Mountain", "Forest", "Wastes"), strict=True)
)
_SNOW = "S"
_LEAST_GAIN = 0.0003
_LEAST_KEPT = 0.5
"""The share of each spell's chance that must stay, so that no splash is given up."""


@dataclass(frozen=True)
class _Need:
    """So many lands that make any of some colours."""

    number: int
    basics: frozenset[int]
    others: tuple[tuple[int, frozenset[int] | None], ...]
    """The copies of each other land; for a fetch land, with the basics that would make it one."""

    def sources(self, copies: Counter[int]) -> int:
        return sum(copies[card] for card in self.basics) + sum(
            number
            for number, finds in self.others
            if finds is None or any(copies[card] for card in finds)
        )


def _pips(spell: Castable) -> list[frozenset[str]]:
    """What pays each symbol, but for those that life or any mana can pay."""
    halves = [frozenset(symbol.split("/")) for symbol in spell.cost.symbols]
    return [each for each in halves if each <= {*COLOURS, _SNOW}]


class _RoughChances:
    """A rough chance for each cost, taking its colours to come independently."""

    def __init__(self, costs: CostGroups, base: ColourSources) -> None:
        self._base, self._setup, self._kinds = base, costs.setup, costs.kinds
        self.colour_of = {
            at: colour
            for at, card in enumerate(costs.setup.cards)
            for colour, name in BASICS.items()
            if card.faces and "basic" in card.faces[0].types and card.name.endswith(name)
        }
        self._finds = {land: self._found_by(land) for land in base.lands}
        self._needs = [(group[0].turn, self._needs_of(group[0])) for group in costs.groups]
        self._asked = {colour for spell in costs.spells for pip in _pips(spell) for colour in pip}
        self._enough = cache(self._chance_of_enough)

    def _searches(self, land: int) -> list[Move]:
        moves = parts_of(self._setup.cards[land].faces, Move)
        return [move for move in moves if move.origin is Zone.LIBRARY]

    def _found_by(self, land: int) -> frozenset[int]:
        fitting = {kind for m in self._searches(land) for kind in self._kinds.fitting(m.cards)}
        return frozenset(card for card in self.colour_of if self._kinds.of_card[card] in fitting)

    def _is_late(self, land: int) -> bool:
        """Whether it makes no mana on the turn that it is played."""
        faces = [face for face in self._setup.cards[land].faces if "land" in face.types]
        return all(EntersTapped() in face.effects for face in faces) or any(
            move.to is Zone.TAPPED for move in self._searches(land)
        )

    def _snow(self, land: int) -> set[str]:
        return {_SNOW for face in self._setup.cards[land].faces if "snow" in face.types}

    def _needs_of(self, spell: Castable) -> list[_Need]:
        pips, needs = _pips(spell), []
        for wanted in sorted(set(pips), key=sorted):
            basics = frozenset(
                card
                for card, colour in self.colour_of.items()
                if wanted & {colour, *self._snow(card)}
            )
            others: list[tuple[int, frozenset[int] | None]] = []
            for land, copies in self._base.lands.items():
                if land in self.colour_of or (spell.turn == 1 and self._is_late(land)):
                    continue
                if wanted & (self._base.colours(land, spell) | self._snow(land)):
                    others.append((copies, None))
                elif finds := self._finds[land] & basics:
                    others.append((copies, finds))
            needs.append(_Need(sum(pip <= wanted for pip in pips), basics, tuple(others)))
        return needs

    def _chance_of_enough(self, turn: int, pips: int, sources: int) -> float:
        """The chance of a land for each turn, with `pips` sources among them."""
        size, in_deck = self._base.size, self._base.lands.total()
        seen = self._setup.hand + self._setup.draws[turn]
        ways = sum(
            hands * sum(ways_by_count(sources, in_deck, lands)[pips:]) / comb(in_deck, lands)
            for lands, hands in enumerate(ways_by_count(in_deck, size, seen))
            if hands and lands >= turn
        )
        return ways / comb(size, seen)

    def chances(self, copies: Counter[int]) -> list[float]:
        found = []
        for turn, needs in self._needs:
            chance = landed = self._enough(turn, 0, 0)
            for need in needs if landed else ():
                chance *= self._enough(turn, need.number, need.sources(copies)) / landed
            found.append(chance)
        return found

    def kept(self) -> set[str]:
        """The colours that keep a basic: for a spell, or for a fetch land that has no other."""
        held = {card for card in self.colour_of if self._base.lands[card]}
        used = {card for card in held if self.colour_of[card] in self._asked}
        lone = [card for finds in self._finds.values() if not finds & used for card in finds & held]
        return {self.colour_of[card] for card in (*used, *lone)}


def best_counts(costs: CostGroups, base: ColourSources) -> Counter[int]:
    """The copies of each basic land, after one swap and another while one helps."""
    rough = _RoughChances(costs, base)
    # Of two that do as well, the commoner comes in.
    basics = sorted(
        rough.colour_of, key=lambda card: (-base.lands[card], costs.kinds.of_card[card])
    )
    copies = Counter({card: base.lands[card] for card in basics})
    kept, before = rough.kept(), rough.chances(copies)

    def average(copies: Counter[int]) -> float:
        chances = rough.chances(copies)
        if kept - {rough.colour_of[card] for card in +copies} or any(
            now < _LEAST_KEPT * then for now, then in zip(chances, before, strict=True)
        ):
            return -1
        weighed = zip(chances, costs.copies, strict=True)
        return sum(chance * weight for chance, weight in weighed) / sum(costs.copies)

    while True:
        checkpoint()
        # A cost like {U}{U} gains nothing from the first of its lands.
        for step in (1, 2, 3):
            swaps = [
                Counter({**copies, out: copies[out] - step, into: copies[into] + step})
                for out in basics
                for into in basics
                if into != out and copies[out] >= step
            ]
            best = max(swaps, key=average, default=copies)
            if average(best) >= average(copies) + step * _LEAST_GAIN:
                copies = best
                break
        else:
            return copies


def swapped(costs: CostGroups, change: Counter[int]) -> list[int]:
    """The library with each new land in an old one's place, so the decks share their shuffles."""
    library, order = costs.setup.library, costs.kinds.of_card.__getitem__
    changed, coming = list(library), sorted(change.elements(), key=order)
    for card in sorted(-change, key=order):
        for at in [at for at, each in enumerate(library) if each == card][: -change[card]]:
            changed[at] = coming.pop()
    return changed
