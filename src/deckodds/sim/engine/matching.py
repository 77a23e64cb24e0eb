"""Gives each demand a supply of its own: mana to symbols, and cards to the parts of a sum.

Supplies are offered cheapest first, and one that is taken is never given back, so the set taken
is the cheapest that serves.
"""

from deckodds.sim.engine.codes import NONE
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.records import Bits
from deckodds.sim.engine.scratch import Matching


@compiled
def bit(number: int) -> Bits:
    return Bits(1) << Bits(number)


@compiled
def offer(matching: Matching, demands: int, supply: int, accepts: Bits) -> bool:
    """Whether the supply serves one more demand, if need be by moving others."""
    seen = Bits(0)
    reach = accepts
    previous = NONE
    waiting = visited = 0
    while True:
        for demand in range(demands):
            if reach & ~seen & bit(demand):
                seen |= bit(demand)
                matching.came_from[demand] = previous
                if matching.open & bit(demand):
                    matching.open &= ~bit(demand)
                    _pass_along(matching, demand, supply, accepts)
                    return True
                matching.queue[waiting] = demand
                waiting += 1
        if visited == waiting:
            return False
        previous = matching.queue[visited]
        reach = matching.accepts[previous]
        visited += 1


@compiled
def _pass_along(matching: Matching, demand: int, supply: int, accepts: Bits) -> None:
    while matching.came_from[demand] != NONE:
        previous = matching.came_from[demand]
        matching.taker[demand] = matching.taker[previous]
        matching.accepts[demand] = matching.accepts[previous]
        demand = previous
    matching.taker[demand] = supply
    matching.accepts[demand] = accepts
