"""The careful player's aims for the colours of a cost."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from deckodds.model.effects import Grant
from deckodds.sim.engine import codes
from deckodds.sim.tables.cards import CardRows
from deckodds.sim.tables.inspection import effects_of
from deckodds.sim.tables.mana import Bill, Mode, union
from deckodds.sim.tables.rows import Row


def colour_aims(cards: CardRows, bill: Bill) -> list[Row]:
    """Enough sources of each colour, of all together, and of each two among three."""
    colours = sorted(set(bill.pips))
    pairs = combinations(colours, 2) if len(colours) == 3 else ()
    masks = dict.fromkeys([*colours, *map(union, pairs), union(colours)])
    return [row for mask in masks if mask and (row := _sources(cards, mask, bill))]


def _sources(cards: CardRows, mask: int, bill: Bill) -> Row | None:
    """None if any mana will do."""
    kinds, sides, rows = cards.kinds, cards.kinds.sides, cards.amounts.rows

    def most(ways: Iterable[Sequence[int]]) -> int:
        return max([sum(bool(unit & mask) for unit in units) for units in ways], default=0)

    if mask & codes.SNOW:
        return None
    own = [cards.promises.units(kind) for kind in range(len(sides))]
    if all(unit & mask for ways in own for units in ways for unit in units):
        return None
    least = sum(not pip & ~mask for pip in bill.pips)
    placed = {(kind, codes.BOARD): most(ways) for kind, ways in enumerate(own)}
    lands = {
        kind: most(units for land in cards.lands_of(kind) for units in cards.units(land))
        for kind in kinds.fronts
    }
    for kind, side in enumerate(sides):
        for grant in effects_of(side.face, Grant) if side.face else ():
            placed[kind, codes.BOARD] += len(bill.pips) * most([Mode(grant.add).units])
    slow = {(kind, codes.HAND): n for kind, n in lands.items() if cards.is_slow_for(kind, mask)}
    others = {
        (kind, codes.HAND): most(
            # What takes the colour itself cannot be its only source.
            use.units
            for use in cards.promises.held[kind]
            if least > 1 or not use.colours & mask
        )
        for kind in kinds.fronts
        if not lands[kind]
    }
    spell_rate = kinds.rate((kind, 0.5 * weight) for (kind, _), weight in others.items())
    for kind, uses in enumerate(cards.promises.placed):
        others[kind, codes.BOARD] = most(use.units for use in uses) * (
            not placed[kind, codes.BOARD]
        )
    return {
        "op": codes.IN_PLAY,
        "colours": mask,
        "least": least,
        "tally": rows.tally(placed),
        "lands_held": rows.tally({(kind, codes.HAND): n for kind, n in lands.items()}),
        "slow_held": rows.tally(slow) if any(slow.values()) else codes.NONE,
        "others_held": rows.tally(others),
        "rate": min(0.95, kinds.rate(lands.items()) + spell_rate),
        "spell_rate": spell_rate,
    }
