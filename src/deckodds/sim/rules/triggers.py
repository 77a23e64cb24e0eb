"""Puts abilities on the stack."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import fits
from deckodds.sim.rules.piles import card_at, place_of
from deckodds.sim.rules.state import MOST_SIZE, MOST_WAITING, Frame, Full, Game, State
from deckodds.sim.tables.codes import NONE, Trigger, Zone

_BURIED = -2
"""The serial of a card whose abilities work in the graveyard."""


@compiled
def clear_frame(frame: Frame) -> None:
    """Reset a frame, so that conditions judged between abilities find nothing of the last one."""
    frame.step = frame.cause = NONE
    frame.x = frame.counters = frame.spent = frame.size = 0
    frame.was_cast = frame.was_noted = frame.is_doomed = frame.has_named = False
    frame.origin = Zone.BOARD


@compiled
def set_frame(game: Game, frame: Frame, ability: int, kind: int, serial: int) -> None:
    clear_frame(frame)
    frame.ability = ability
    frame.step = game.ability[ability].first_step
    frame.kind = frame.cause = kind
    frame.this = serial
    frame.moved_from = frame.that = frame.last_that = frame.wanted = NONE
    frame.value = frame.floor = 0
    frame.is_tied = frame.is_checked = frame.is_open = False


@compiled
def put_on_stack(game: Game, state: State, ability: int, kind: int, serial: int) -> Frame:
    if state.waiting >= MOST_WAITING - 1:  # the last place is for the frame that is resolving
        game.full = Full.STACK
        state.waiting -= 1
    frame = state.stack[state.waiting]
    set_frame(game, frame, ability, kind, serial)
    frame.is_tied = state.waiting > state.base and game.ability[ability].trigger > Trigger.AS_ENTERS
    state.waiting += 1
    return frame


@compiled
def _batch(game: Game, state: State, ability: int, kind: int, serial: int) -> Frame:
    """The frame that the present ability has triggered already, or else a new one."""
    for at in range(state.base, state.waiting):
        frame = state.stack[at]
        if frame.ability == ability and frame.this == serial and frame.moved_from == NONE:
            return frame
    return put_on_stack(game, state, ability, kind, serial)


@compiled
def _fire(
    game: Game, state: State, kind: int, serial: int, trigger: Trigger, cause: int, that: int
) -> None:
    span, is_buried = game.kind[kind].on_board, serial == _BURIED
    for number in range(span.start, span.stop):
        ability = game.ability[number]
        if (ability.trigger == trigger and ability.is_buried == is_buried) and (
            ability.watch == NONE or fits(game, ability.watch, cause)
        ):
            if ability.is_batched:
                frame = _batch(game, state, number, kind, max(NONE, serial))
                power = 0 if cause == NONE else game.kind[cause].power
                frame.size = min(MOST_SIZE, frame.size + power)
            else:
                frame = put_on_stack(game, state, number, kind, max(NONE, serial))
            frame.is_open = (
                trigger == Trigger.BURIED and game.responses >> ability.invitation & 1 > 0
            )
            if ability.is_aware:
                this = place_of(state, frame.this)
                frame.cause = kind if cause == NONE else cause
                frame.that = state.board[this].host if that == NONE and this != NONE else that
                frame.last_that = frame.that


@compiled
def fire(
    game: Game, state: State, kind: int, serial: int, trigger: Trigger, cause: int, that: int
) -> None:
    """Stack one card's abilities with this trigger. `cause` is a kind, and `that` its serial."""
    if game.kind[kind].triggers >> trigger & 1:
        _fire(game, state, kind, serial, trigger, cause, that)


@compiled
def fire_all(game: Game, state: State, trigger: Trigger, cause: int, that: int) -> None:
    if state.triggers >> trigger & 1:
        _fire_all(game, state, trigger, cause, that)


@compiled
def _fire_all(game: Game, state: State, trigger: Trigger, cause: int, that: int) -> None:
    is_another = trigger == Trigger.ANOTHER_ENTERS or trigger == Trigger.ANOTHER_ENTERS_TAPPED
    for at in range(state.permanents):
        each = state.board[at]
        if not (is_another and each.serial == that):
            fire(game, state, each.kind, each.serial, trigger, cause, that)
    for at in range(state.size[Zone.GRAVEYARD] * (game.buried_triggers >> trigger & 1)):
        fire(game, state, card_at(state, Zone.GRAVEYARD, at), _BURIED, trigger, cause, that)


@compiled
def hand_down(state: State, first: int) -> None:
    """Tell the triggers on the stack from `first` on how the present spell was cast."""
    now = state.now
    for at in range(first, state.waiting):
        frame = state.stack[at]
        frame.x, frame.was_cast, frame.was_noted = now.x, now.was_cast, now.was_noted
        frame.origin, frame.spent = now.origin, now.spent
