"""Spares the games that no play could win. The player learns nothing from this."""

from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.library import settle_one_more
from deckodds.sim.engine.state import Game, State

_FURTHEST = 60


@compiled
def is_out_of_reach(game: Game, state: State) -> bool:
    """Whether a card that the goal needs lies deeper than all the draws and digs could go."""
    rules = game.rules
    missing = rules.key_cards - state.tallies.cards[rules.key_tally]
    if missing <= 0:
        return False
    reach = rules.draws[rules.last_turn] - rules.draws[0] + rules.commanders_reach
    for at in range(state.hand.size):
        reach += game.kind[state.hand.cards[at]].reach
    while game.upcoming.size < reach:
        if reach > _FURTHEST or not game.unseen.size:
            return False
        kind = game.kind[settle_one_more(game)]
        reach += kind.reach
        missing -= kind.is_key
        if not missing:
            return False
    return True
