"""One turn of the real game."""

from deckodds.sim.engine.acting import act, check_mana, resolve_stack
from deckodds.sim.engine.amounts import fits, tally
from deckodds.sim.engine.choosing import kind_at
from deckodds.sim.engine.codes import (
    AGAIN,
    ASIDE,
    BOARD,
    DRAW_STEP,
    END_STEP,
    ENDED,
    EXILE,
    GRAVEYARD,
    HAND,
    MOVES,
    NEXT_TURN,
    NONE,
    OPPONENT,
    PAUSE,
    STAYS,
    THIS_TURN,
    TRIAL,
    TURN,
    UPKEEP,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.judging import settle
from deckodds.sim.engine.library import next_unseen
from deckodds.sim.engine.outlook import outlook
from deckodds.sim.engine.piles import SEARCH_DEPTH, copy_state, note, push, remove
from deckodds.sim.engine.planner import plan_turn
from deckodds.sim.engine.state import LINE, Game, State
from deckodds.sim.engine.steps import reveal
from deckodds.sim.engine.zones import fire_all, put, take, wait

_MOST_PLANS = 100
"""In one turn, in case cards can be used without end."""


@compiled
def _lose(game: Game, state: State, zone: int, at: int) -> None:
    kind = kind_at(game, state, zone, at)
    if zone == BOARD:
        state.board[at].was_cast = False  # a destroyed card does not count
    put(game, state, take(game, state, zone, at, GRAVEYARD), GRAVEYARD, 0)
    # An Aura's land is the one to destroy.
    for place in range(state.permanents if zone == BOARD else 0):
        host = game.kind[state.board[place].kind].host
        if host != NONE and fits(game, host, kind):
            state.board[place].was_cast = False
            put(game, state, take(game, state, BOARD, place, GRAVEYARD), GRAVEYARD, 0)
            break


@compiled
def _attack(game: Game, state: State, zone: int) -> None:
    """The opponent takes the land in play, or the nonland card in hand, that is needed most."""
    worst, least = NONE, 9.0
    for at in range(state.permanents if zone == BOARD else state.hand.size):
        if game.kind[kind_at(game, state, zone, at)].is_land == (zone == BOARD):
            copy_state(state, game.trial, TRIAL)
            _lose(game, game.trial, zone, at)
            value = outlook(game, game.trial, ENDED, 0, False)
            if value < least:
                worst, least = at, value
    if worst != NONE:
        note(game, state, OPPONENT, NONE, zone, 0)
        _lose(game, state, zone, worst)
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
def _show_top(game: Game, state: State) -> None:
    for at in range(state.permanents if game.rules.lands_from_top else 0):
        if game.kind[state.board[at].kind].lands_from_top and not state.top.size:
            kind = next_unseen(game)
            if kind != NONE:
                push(state.top, kind)
                game.has_learnt = True


@compiled
def _main_phase(game: Game, state: State) -> None:
    """Follow a plan until a card is seen, then plan again."""
    check_mana(game, state)
    _show_top(game, state)
    for _ in range(_MOST_PLANS):
        plan_turn(game)
        game.has_learnt = False
        game.searched = 0
        for step in range(LINE):
            if game.plan[step] == NONE:
                return
            if game.plan[step] == AGAIN:
                break
            if not act(game, state, game.plan[step]):
                game.totals.misplays += 1
            _show_top(game, state)
            if game.has_learnt or game.searched >= SEARCH_DEPTH:
                break


@compiled
def _age_aside(game: Game, state: State) -> None:
    for at in range(state.aside.size - 1, -1, -1):
        entry = state.aside.cards[at]
        if entry % STAYS == NEXT_TURN:
            state.aside.cards[at] += THIS_TURN - NEXT_TURN
        elif entry % STAYS == THIS_TURN:
            remove(state.aside, at)
            tally(game, state, entry // STAYS, ASIDE, -1)
            note(game, state, MOVES, entry // STAYS, ASIDE, EXILE)


@compiled
def _step(game: Game, state: State, trigger: int, due: int) -> None:
    fire_all(game, state, trigger, NONE)
    if game.waiting:
        resolve_stack(game, state, due)


@compiled
def play_turn(game: Game, state: State) -> None:
    rules = game.rules
    turn = state.turn + 1
    note(game, state, TURN, NONE, turn, 0)
    game.waiting = game.peak = 0
    for at in range(state.later.size):
        wait(game, state.later.cards[at], NONE)
    state.later.size = 0
    if game.waiting:
        resolve_stack(game, state, 0)
    for _ in range(rules.destroys[turn]):
        _attack(game, state, BOARD)
    for _ in range(rules.discards[turn]):
        _attack(game, state, HAND)
    state.turn = turn
    due = rules.draws[turn] - rules.draws[turn - 1]
    if not _untap(game, state):
        due = rules.extra if turn == rules.extra_turn else 0
    if turn == 1 and rules.barred_limit != NONE:
        push(state.limits, rules.barred_limit)
    _step(game, state, UPKEEP, due)
    state.pool.size = 0
    note(game, state, PAUSE, NONE, 0, 0)
    reveal(game, state, due, HAND)
    _step(game, state, DRAW_STEP, 0)
    _main_phase(game, state)
    state.drops = state.pool.size = 0
    _step(game, state, END_STEP, 0)
    settle(game, state, turn)
    note(game, state, PAUSE, NONE, 0, 0)
    _age_aside(game, state)
