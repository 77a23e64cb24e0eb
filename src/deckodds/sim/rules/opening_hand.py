"""The opening hand: dealing it, and keeping it or not."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.decisions import EITHER, NO, YES, ask, halt
from deckodds.sim.rules.draws import draw
from deckodds.sim.rules.goal import holds
from deckodds.sim.rules.journal import write_hand
from deckodds.sim.rules.library import gather_library
from deckodds.sim.rules.piles import note
from deckodds.sim.rules.state import PILES, Game, Happening, State
from deckodds.sim.rules.triggers import clear_frame, put_on_stack
from deckodds.sim.rules.zones import put
from deckodds.sim.tables.codes import NONE, Zone


@compiled
def _clear(game: Game, state: State) -> None:
    state.knows_prizes = True
    state.is_blind = state.has_acted = state.has_orphans = state.is_crowded = False
    state.turn = state.phase = state.drops = state.drawn = state.peak = state.reached = 0
    state.givers = state.discounters = state.serial = state.permanents = state.tempo = 0
    state.waiting = state.base = state.lots = state.depth = state.marks = 0
    state.has_fought = state.is_in_combat = state.is_lost = state.had_won = False
    state.rival = state.draws = state.reached_now = state.voiders = state.variants = 0
    state.triggers = game.buried_triggers
    state.answer = NONE
    clear_frame(state.now)
    state.life = game.life
    for pile in range(PILES):
        state.size[pile] = 0
    for at in range(game.tallies):
        state.tally[at] = 0
    for at in range(game.task.readings):
        state.settled[at] = NONE


@compiled
def _deal_once(game: Game, state: State) -> None:
    task = game.task
    _clear(game, state)
    gather_library(game, state)
    note(game, state, Happening.DEALT, NONE, 0, 0)
    for at in range(task.commanders):
        put(game, state, task.commander[at], Zone.COMMAND)
    for at in range(task.held):
        note(game, state, Happening.MOVES, task.known[at], Zone.TOP, Zone.HAND)
        put(game, state, task.known[at], Zone.HAND)
    draw(game, state, task.hand)
    for at in range(task.held, task.held + task.returned):
        # In a swap, as many were dealt in their place.
        put(game, state, task.known[at], Zone.LIBRARY if task.hand else Zone.BOTTOM)


@compiled
def deal(game: Game, state: State) -> None:
    """Deal hands until the task's rules let one stay. A copy cannot know even the first."""
    task = game.task
    while not game.is_stopped:
        _deal_once(game, state)
        if state.is_blind:
            return
        may_stay = holds(game, state, task.redraw)
        is_last = task.swaps or state.taken == task.last_hand
        if may_stay and (is_last or holds(game, state, task.keep)):
            write_hand(game, state)
            return
        state.taken += may_stay
        note(game, state, Happening.MULLIGAN, NONE, not may_stay, 0)


@compiled
def settle_hand(game: Game, state: State) -> bool:
    """Whether a hand is kept. Its swap, or what it costs, then goes on the stack."""
    task = game.task
    if task.swaps:
        if task.chooses_hand or not task.last_hand or not holds(game, state, task.keep):
            state.taken = task.last_hand
            put_on_stack(game, state, game.swapping, NONE, NONE)
        return True
    choice = ask(state, EITHER) if task.chooses_hand and state.taken < task.last_hand else NO
    if choice == YES:
        state.taken += 1
        note(game, state, Happening.MULLIGAN, NONE, 0, 0)
        deal(game, state)
        if state.is_blind:
            halt(state)
    elif choice == NO and game.bottoms[state.taken] > task.returned:
        put_on_stack(game, state, game.bottoming, NONE, NONE).value = game.bottoms[state.taken]
    return choice == NO
