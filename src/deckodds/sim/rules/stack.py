"""Which ability on the stack resolves next, and whether it still may."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import all_hold
from deckodds.sim.rules.decisions import MOST_OPTION, ask
from deckodds.sim.rules.piles import find, note, place_of
from deckodds.sim.rules.state import LIMITS, MOVED, Game, Happening, State
from deckodds.sim.rules.triggers import clear_frame
from deckodds.sim.tables.codes import NONE, Zone
from deckodds.sim.tables.rows import Ability


@compiled
def is_allowed(game: Game, state: State, ability: Ability, this: int) -> bool:
    """Whether an ability's limits and conditions allow it, its costs aside."""
    if ability.limit != NONE and find(state, LIMITS, ability.limit) >= 0:
        return False
    if ability.second_limit != NONE and find(state, LIMITS, ability.second_limit) >= 0:
        return False
    if this != NONE:
        permanent = state.board[this]
        if ability.taps and (permanent.tapped or permanent.sick):
            return False
        if ability.once_a_turn and permanent.used:
            return False
    return all_hold(game, state, ability.conditions, this)


@compiled
def _first_among_tied(state: State) -> int:
    """A bit for each different trigger that could resolve next, from the top of the stack."""
    top, options = state.waiting - 1, 1
    for depth in range(1, min(MOST_OPTION, state.waiting)):
        if not state.stack[top - depth + 1].is_tied:
            break
        is_new = True
        for above in range(depth):
            is_new &= state.stack[top - above].ability != state.stack[top - depth].ability
        options |= is_new << depth
    return options


@compiled
def drop_unfounded(game: Game, state: State) -> None:
    """Drop the new triggers whose conditions fail. They are checked again as they resolve."""
    now = state.now
    for at in range(state.waiting - 1, -1, -1):
        frame = state.stack[at]
        ability = game.ability[frame.ability]
        if frame.is_checked or frame.moved_from != NONE or not ability.conditions.stop:
            continue
        frame.is_checked = True
        state.now = frame
        now.moved_from = state.size[MOVED]
        if not all_hold(game, state, ability.conditions, place_of(state, now.this)):
            state.waiting -= 1
            for place in range(at, state.waiting):
                state.stack[place] = state.stack[place + 1]
            frame.is_tied &= now.is_tied
        clear_frame(now)


@compiled
def resolve_next(game: Game, state: State) -> None:
    depth = ask(state, _first_among_tied(state))
    if depth == NONE:
        return
    now, top = state.now, state.waiting - 1
    state.now = state.stack[top - depth]
    if depth:
        state.stack[top - depth] = state.stack[top]
        state.stack[top - depth].is_tied = now.is_tied
    now.is_tied = False
    state.base = state.waiting = top
    if now.moved_from == NONE:
        now.moved_from = state.size[MOVED]
        if is_allowed(game, state, game.ability[now.ability], place_of(state, now.this)):
            note(game, state, Happening.ACTS, now.kind, now.ability, Zone.STACK)
        else:
            clear_frame(now)
    else:
        note(game, state, Happening.RESOLVES, now.kind, now.ability, 0)


@compiled
def is_window(state: State) -> bool:
    """Whether the player may cast what is on offer, or respond."""
    return state.size[Zone.OFFERED] > 0 or (
        state.waiting > 0 and state.stack[state.waiting - 1].is_open
    )
