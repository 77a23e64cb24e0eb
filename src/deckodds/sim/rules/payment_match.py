"""Gives each demand a supply of its own: mana to symbols, and cards to the parts of a sum.

Supplies are offered cheapest first, and one that is taken is never given back, so the set taken
is the cheapest that serves.
"""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.state import Matching
from deckodds.sim.tables.codes import NONE


@compiled
def offer(matching: Matching, demands: int, accepts: int) -> bool:
    """Whether a supply for these demands serves one more, if need be by moving others."""
    seen, reach, previous = 0, accepts, NONE
    waiting = visited = 0
    while True:
        for demand in range(demands):
            if (reach & ~seen) >> demand & 1:
                seen |= 1 << demand
                matching.came_from[demand] = previous
                if matching.open >> demand & 1:
                    matching.open &= ~(1 << demand)
                    _pass_along(matching, demand, accepts)
                    return True
                matching.queue[waiting] = demand
                waiting += 1
        if visited == waiting:
            return False
        previous = matching.queue[visited]
        reach = matching.accepts[previous]
        visited += 1


@compiled
def _pass_along(matching: Matching, demand: int, accepts: int) -> None:
    while matching.came_from[demand] != NONE:
        previous = matching.came_from[demand]
        matching.accepts[demand] = matching.accepts[previous]
        demand = previous
    matching.accepts[demand] = accepts
