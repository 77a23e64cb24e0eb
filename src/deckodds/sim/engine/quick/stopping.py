"""When the quick player has no need to play on."""

from deckodds.sim.engine.codes import NONE
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.state import Game, State


@compiled
def is_done(game: Game, state: State) -> bool:
    is_met = True
    for at in range(game.rules.wishes):
        is_met &= state.tallies.cards[game.wish[at].done] >= game.wish[at].done_at
    return is_met


@compiled
def is_hopeless(game: Game) -> bool:
    """With no ramp in the deck, the drops that are left cannot make the one goal's mana."""
    needs = game.needs
    if game.rules.has_ramp or needs.target == NONE:
        return False
    wish = game.wish[needs.target]
    has_set = wish.growth < wish.mana and needs.to_place <= needs.drops
    is_fixed = wish.spell == NONE or (
        game.ability[wish.spell].discount == NONE and not game.ability[wish.spell].delve
    )
    return is_fixed and not has_set and needs.steady + needs.drops < max(wish.mana, wish.growth)
