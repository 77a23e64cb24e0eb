"""The parts of a turn in which the player makes no move. A plan can go through them too."""

from deckodds.sim.engine.acting import resolve_stack
from deckodds.sim.engine.amounts import tally
from deckodds.sim.engine.codes import (
    ASIDE,
    DRAW_STEP,
    END_STEP,
    EXILE,
    HAND,
    MOVES,
    NEXT_TURN,
    NONE,
    PAUSE,
    STAYS,
    THIS_TURN,
    UPKEEP,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.piles import note, push, remove
from deckodds.sim.engine.state import Game, State
from deckodds.sim.engine.steps import reveal
from deckodds.sim.engine.zones import fire_all, wait


@compiled
def _step(game: Game, state: State, trigger: int, due: int) -> None:
    fire_all(game, state, trigger, NONE)
    if game.waiting:
        resolve_stack(game, state, due)


@compiled
def opponents_upkeep(game: Game, state: State) -> None:
    game.waiting = 0
    for at in range(state.later.size):
        wait(game, state.later.cards[at], NONE)
    state.later.size = 0
    if game.waiting:
        resolve_stack(game, state, 0)


@compiled
def _untap(game: Game, state: State) -> bool:
    """Gives whether the turn has its draw."""
    draws = True
    state.drops = 1
    state.limits.size = state.pool.size = state.offers.size = 0
    for at in range(state.permanents):
        permanent = state.board[at]
        kind = game.kind[permanent.kind]
        permanent.tapped &= kind.stays_tapped
        permanent.sick = permanent.used = False
        state.drops += kind.extra_lands
        draws &= not kind.skips_draw
    return draws


@compiled
def begin_turn(game: Game, state: State) -> int:
    """Untap and upkeep. Gives the cards to draw."""
    rules = game.rules
    state.turn += 1
    due = rules.draws[state.turn] - rules.draws[state.turn - 1]
    if not _untap(game, state):
        due = rules.extra if state.turn == rules.extra_turn else 0
    if state.turn == 1 and rules.barred_limit != NONE:
        push(state.limits, rules.barred_limit)
    _step(game, state, UPKEEP, due)
    return due


@compiled
def draw_step(game: Game, state: State, due: int) -> None:
    state.pool.size = 0
    note(game, state, PAUSE, NONE, 0, 0)
    reveal(game, state, due, HAND)
    _step(game, state, DRAW_STEP, 0)


@compiled
def end_step(game: Game, state: State) -> None:
    state.drops = state.pool.size = 0
    _step(game, state, END_STEP, 0)


@compiled
def clean_up(game: Game, state: State) -> None:
    note(game, state, PAUSE, NONE, 0, 0)
    for at in range(state.aside.size - 1, -1, -1):
        entry = state.aside.cards[at]
        if entry % STAYS == NEXT_TURN:
            state.aside.cards[at] += THIS_TURN - NEXT_TURN
        elif entry % STAYS == THIS_TURN:
            remove(state.aside, at)
            tally(game, state, entry // STAYS, ASIDE, -1)
            note(game, state, MOVES, entry // STAYS, ASIDE, EXILE)
