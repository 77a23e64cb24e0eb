"""The moves that bring the quick player mana for what it has in mind."""

from deckodds.sim.engine.codes import NONE, PLAY_LAND, SIX_TYPES
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import Cost
from deckodds.sim.engine.move import ability_of
from deckodds.sim.engine.piles import find, remove
from deckodds.sim.engine.quick.lands import best_land
from deckodds.sim.engine.quick.lanes import filled
from deckodds.sim.engine.quick.trying import adds_mana, can_make, is_harmless
from deckodds.sim.engine.state import Game, State


@compiled
def rule_out(game: Game, move: int) -> None:
    remove(game.moves, find(game.moves, move))


@compiled
def land_to_play(game: Game, state: State, is_for_goal: bool) -> int:
    while game.means.has_land:
        move = best_land(game, state, is_for_goal)
        if move == NONE or not ability_of(game, move).use.is_risky:
            return move
        if is_harmless(game, state, move, is_for_goal):
            return move
        rule_out(game, move)
    return NONE


@compiled
def fetch_to_use(game: Game, state: State, tapped_only: bool) -> int:
    for at in range(game.moves.size):
        move = game.moves.cards[at]
        use = ability_of(game, move).use
        is_wanted = use.is_fetch and not (tapped_only and use.mana_now > 0)
        if is_wanted and can_make(game, state, move, False):
            return move
    return NONE


@compiled
def _fetch_for(game: Game, state: State, colours: int) -> int:
    """One that is out already leaves the land drop free."""
    for at in range(game.moves.size if colours else 0):
        move = game.moves.cards[at]
        use = ability_of(game, move).use
        is_fix = use.is_fetch and use.mana_now > 0 and use.gives & colours != 0
        if is_fix and can_make(game, state, move, False):
            return move
    return NONE


@compiled
def toward(game: Game, state: State, cost: Cost, is_for_goal: bool) -> int:
    """A move that brings mana for this cost: a land, a fetch, a fixer, or for the goal a ritual."""
    needs = game.needs
    lacking = cost.colours & ~game.means.colours_now
    needs.urgent, needs.liked = lacking or SIX_TYPES, cost.colours
    fetch = _fetch_for(game, state, lacking)
    if fetch != NONE:
        return fetch
    if game.means.land:
        land = land_to_play(game, state, is_for_goal)
        if land != NONE:
            return land
    best, most = NONE, 0
    for at in range(game.moves.size):
        move = game.moves.cards[at]
        ability = ability_of(game, move)
        use = ability.use
        gain = use.mana_now - ability.cost.total
        is_fix = use.gives & lacking != 0
        is_fix |= is_for_goal and not lacking and filled(needs.board_short, use.supply) > 0
        is_fix &= use.mana_now > 0 and gain >= 0
        worth = (20 + filled(needs.board_short, use.supply)) * is_fix + 40 * use.is_fetch * (
            gain > 0
        )
        is_tricky = use.is_tricky or (use.stays and game.needs.synergies > 0)
        if is_for_goal and (gain > 0 or is_tricky):
            worth += max(1, 10 - ability.cost.total) + 10 * (gain > 0)
        if ability.trigger == PLAY_LAND or worth <= most or (use.is_ritual and not is_for_goal):
            continue
        is_sure = is_fix or not (is_tricky or (use.is_risky and not use.is_ritual))
        if can_make(game, state, move, is_for_goal) and (is_sure or adds_mana(game, state, move)):
            best, most = move, worth
    return best
