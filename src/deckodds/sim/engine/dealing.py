"""The opening hand, its mulligans, and the prizes."""

from deckodds.sim.engine.amounts import tally
from deckodds.sim.engine.choosing import try_move
from deckodds.sim.engine.codes import (
    BOTTOM,
    BOTTOMED,
    DEALT,
    ENDED,
    HAND,
    IN_COMMAND,
    LIBRARY,
    LOOKED_AT,
    MOVES,
    MULLIGAN,
    NONE,
    OPENING_HAND,
    PAUSE,
    PRIZES,
    REAL,
    TOP,
    TURN,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.judging import holds, record, settle
from deckodds.sim.engine.library import gather_library, next_unseen
from deckodds.sim.engine.outlook import outlook
from deckodds.sim.engine.piles import copy_pile, note, push, remove
from deckodds.sim.engine.state import Game, State
from deckodds.sim.engine.steps import reveal
from deckodds.sim.engine.zones import put, set_aside, take


@compiled
def _deal(game: Game, state: State) -> None:
    state.role = REAL
    state.turn = state.drops = state.standing = state.serial = state.permanents = 0
    state.life = game.rules.life
    state.hand.size = state.top.size = state.aside.size = state.pool.size = 0
    state.offers.size = state.later.size = state.limits.size = 0
    game.prizes.size = game.waiting = 0
    gather_library(game)
    copy_pile(game.copies, state.left)
    state.tallies.size = game.rules.tallies
    for at in range(game.rules.tallies):
        state.tallies.cards[at] = 0
    note(game, state, DEALT, NONE, 0, 0)
    for at in range(game.commanders.size):
        set_aside(game, state, game.commanders.cards[at], IN_COMMAND)
    for at in range(game.held.size):
        note(game, state, MOVES, game.held.cards[at], TOP, HAND)
        put(game, state, game.held.cards[at], HAND, 0)
    reveal(game, state, game.rules.hand, HAND)
    record(game, state, OPENING_HAND)


@compiled
def _least_needed(game: Game, state: State, due: int) -> int:
    """The place in hand of the card that the goals miss least, with `due` cards to be drawn."""
    best, most = 0, -1.0
    for at in range(state.hand.size):
        if not at or state.hand.cards[at] != state.hand.cards[at - 1]:
            trial = try_move(game, state, HAND, at, BOTTOM, 0)
            value = outlook(game, trial, ENDED, due, False)
            if value > most:
                best, most = at, value
    return best


@compiled
def _bottom_one(game: Game, state: State) -> None:
    kind = take(game, state, HAND, _least_needed(game, state, 0), BOTTOM)
    put(game, state, kind, BOTTOM, 0)
    tally(game, state, kind, BOTTOMED, 1)


@compiled
def _swap(game: Game, state: State) -> None:
    """Think of giving up one card after another, and swap as many as looked best."""
    aside = state.looked_at
    best, most = 0, outlook(game, state, ENDED, 0, False)
    for number in range(1, min(state.hand.size, game.unseen) + 1):
        kind = remove(state.hand, _least_needed(game, state, number))
        tally(game, state, kind, HAND, -1)
        push(aside, kind)
        value = outlook(game, state, ENDED, number, False)
        if value > most:
            best, most = number, value
    while aside.size > best:
        put(game, state, remove(aside, aside.size - 1), HAND, 0)
    if best:
        note(game, state, MULLIGAN, NONE, False, 0)
    for at in range(best):
        note(game, state, MOVES, aside.cards[at], HAND, LOOKED_AT)
    reveal(game, state, best, HAND)
    while aside.size:
        put(game, state, take(game, state, LOOKED_AT, 0, LIBRARY), LIBRARY, 0)


@compiled
def _set_prizes_aside(game: Game, state: State) -> None:
    """The player does not see them: only the record of the goal does."""
    note(game, state, PAUSE, NONE, 0, 0)
    trial = game.trial
    for at in range(game.rules.recorded):
        trial.tallies.cards[at] = 0
    for _ in range(game.rules.prizes):
        kind = next_unseen(game)
        push(game.prizes, kind)
        note(game, state, MOVES, kind, TOP, PRIZES)
        tally(game, trial, kind, HAND, 1)
    record(game, trial, PRIZES)


@compiled
def open_game(game: Game, state: State) -> int:
    """Gives the number of mulligans."""
    rules = game.rules
    taken = 0
    while True:
        _deal(game, state)
        if rules.swaps:
            if not rules.mulligans or not holds(game, rules.keep, NONE):
                taken = rules.mulligans
                _swap(game, state)
            break
        may_stay = holds(game, rules.redraw, NONE)
        if may_stay:
            if taken == rules.mulligans or holds(game, rules.keep, NONE):
                break
            taken += 1
        note(game, state, MULLIGAN, NONE, not may_stay, 0)
    for _ in range(min(rules.bottoms[taken], state.hand.size)):
        _bottom_one(game, state)
    settle(game, state, OPENING_HAND)
    if rules.prizes:
        _set_prizes_aside(game, state)
    note(game, state, TURN, NONE, 0, 0)
    reveal(game, state, rules.draws[0], HAND)
    settle(game, state, 0)
    return taken
