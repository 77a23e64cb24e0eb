"""The mana that the rest of the turn can make."""

from deckodds.sim.engine.codes import BOARD, HAND, MANY, NONE, PLAY_LAND, SIX_TYPES
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.move import ability_of, index_of, origin_of
from deckodds.sim.engine.moves import are_alike
from deckodds.sim.engine.quick.lands import mana_at_once
from deckodds.sim.engine.quick.synergy import mana_of_outlet
from deckodds.sim.engine.state import Game, State


@compiled
def copies_of(state: State, move: int) -> int:
    """A move is listed once for all the cards that are alike."""
    origin, at = origin_of(move), index_of(move)
    last = at + 1
    if origin == HAND:
        while last < state.hand.size and state.hand.cards[last] == state.hand.cards[at]:
            last += 1
    elif origin == BOARD:
        while last < state.permanents and are_alike(state.board[last], state.board[at]):
            last += 1
    return last - at


@compiled
def made_twice(game: Game, state: State) -> int:
    """The colours that two of this turn's sources make."""
    once, twice = game.means.land_colours, 0
    for at in range(state.permanents):
        each = state.board[at]
        colours = game.role[each.kind].makes * (not (each.tapped or each.sick))
        twice |= once & colours
        once |= colours
    return twice if game.means.is_plain and not state.pool.size else SIX_TYPES


@compiled
def count_means(game: Game, state: State) -> None:
    """The mana and the colours within reach, after `list_moves`."""
    purse, means = game.purse, game.means
    mana, colours = purse.lasting, purse.colours
    land = bursts = land_colours = 0
    cheapest = MANY
    means.has_land = means.has_tricks = means.has_shuffle = False
    means.ahead = NONE
    for at in range(game.moves.size):
        move = game.moves.cards[at]
        ability = ability_of(game, move)
        use = ability.use
        if ability.trigger == PLAY_LAND:
            means.has_land = True
            means.has_shuffle |= game.role[ability.kind].is_fetch
            at_once = mana_at_once(game, state, ability.kind)
            if at_once:
                land = max(land, at_once)
                land_colours |= game.kind[game.kind[ability.kind].card].land_colours
        elif use.mana_now >= max(1, ability.cost.total):
            colours |= use.gives
            gain = (use.mana_now - ability.cost.total) * copies_of(state, move)
            if game.role[ability.kind].outlet_mana and not use.stays:
                gain, means.has_tricks = mana_of_outlet(game, state, ability.kind), True
            mana += gain * use.is_fetch
            bursts += gain * (not use.is_fetch)
        elif use.stays and game.role[ability.kind].outlet_mana:
            bursts += max(0, mana_of_outlet(game, state, ability.kind) - ability.cost.total)
        is_cheaper = state.standing > 0 or ability.discount != NONE or ability.delve
        cheapest = min(cheapest, 0 if is_cheaper else ability.cost.total)
        means.has_shuffle |= use.is_fetch
        means.has_tricks |= use.is_tricky
    means.now, means.dear = purse.lasting, purse.dear
    means.colours_now = purse.colours
    means.mana = mana + land
    means.most = means.mana + purse.dear + bursts
    means.colours = colours | land_colours
    means.land, means.land_colours = land, land_colours
    means.is_idle = cheapest > purse.lasting + purse.dear
    means.is_plain = purse.combinations == 1 and not game.rules.has_odd_mana
    for at in range(purse.options):
        means.is_plain &= not purse.option[at].price
