"""Plans the real game's next moves.

A plan depends only on the position's key, so it is remembered, and the memory changes no result.
"""

from deckodds.sim.engine.acting import check_mana
from deckodds.sim.engine.codes import AGAIN, NONE, PLAN
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.guessing import settle_aims
from deckodds.sim.engine.move import ability_of
from deckodds.sim.engine.moves import list_moves
from deckodds.sim.engine.phases import begin_turn, clean_up, draw_step, end_step, opponents_upkeep
from deckodds.sim.engine.piles import copy_state, key_of
from deckodds.sim.engine.records import Bits
from deckodds.sim.engine.state import LINE, MEMORY, Game, State
from deckodds.sim.engine.turn_search import search_turn

_LIKELY = 0.4
_MOST_SEARCHES = 10


@compiled
def _next_turn(game: Game, ending: State) -> State:
    """As it is if the cards drawn are of no use."""
    state = game.future
    copy_state(ending, state, PLAN)
    end_step(game, state)
    settle_aims(game, state, state.turn)
    clean_up(game, state)
    opponents_upkeep(game, state)
    draw_step(game, state, begin_turn(game, state))
    state.looks = state.glimpses = state.early_looks = state.thinned = 0
    check_mana(game, state)
    return state


@compiled
def _is_worth_trying(game: Game, ending: State, rank: int) -> bool:
    has_tricks = ending.tallies.cards[game.rules.tricks] > 0
    return ending.value > _LIKELY or (has_tricks and rank < 3)


@compiled
def _sure_ending(game: Game) -> int:
    """The best ending of this turn from which the known cards alone meet the goal, or NONE.

    The forecast is rough about colours and tapped lands, so the turns to come are played through.
    """
    ahead = searches = 0
    while ahead >= 0 and searches < _MOST_SEARCHES:
        endings = game.endings[ahead]
        rank = endings.tried
        if rank == endings.size:
            ahead -= 1
            continue
        endings.tried += 1
        ending = endings.state[endings.order[rank]]
        if _is_worth_trying(game, ending, rank):
            ahead += 1
            searches += 1
            if search_turn(game, _next_turn(game, ending), ahead):
                return game.endings[0].order[game.endings[0].tried - 1]
    return NONE


@compiled
def _think(game: Game) -> bool:
    """Gives whether the plan holds for any game, and so can be remembered."""
    is_met = search_turn(game, game.real, 0)
    is_resting = game.was_met and game.rules.may_rest
    for step in range(LINE):
        game.plan[step] = game.found[step]
    sure = NONE if is_met or game.endings[0].size < 2 else _sure_ending(game)
    for step in range(0 if sure == NONE else LINE):
        game.plan[step] = game.endings[0].state[sure].line[step]
    return not is_resting


@compiled
def plan_turn(game: Game) -> None:
    """Fill `game.plan` with moves, then NONE, or AGAIN for another plan."""
    list_moves(game, game.real)
    if not game.moves.size:
        game.plan[0] = NONE
        return
    only = game.moves.cards[0]
    if game.moves.size == 1 and ability_of(game, only).is_plain_land and game.rules.likes_lands:
        game.plan[0] = only
        game.plan[1] = AGAIN
        return
    key = key_of(game, game.real)
    memory = game.memory[key % Bits(MEMORY)]
    if memory.key == key:
        for step in range(LINE):
            game.plan[step] = memory.line[step]
    elif _think(game):
        memory.key = key
        for step in range(LINE):
            memory.line[step] = game.plan[step]
