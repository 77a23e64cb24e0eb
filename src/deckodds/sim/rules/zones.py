"""Moves one card between zones, and puts what that triggers on the stack."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import all_hold, fits
from deckodds.sim.rules.library import bury, count_in, take_found
from deckodds.sim.rules.piles import file_in, insert, note, push, remove, tally
from deckodds.sim.rules.state import (
    MOST_PERMANENTS,
    MOST_WAITING,
    Frame,
    Full,
    Game,
    Happening,
    State,
)
from deckodds.sim.tables.codes import NONE, ZONES, Trigger, Zone


@compiled
def set_frame(game: Game, frame: Frame, ability: int, kind: int, serial: int) -> None:
    frame.ability = ability
    frame.step = game.ability[ability].first_step
    frame.kind = kind
    frame.this = serial
    frame.moved_from = frame.entered = frame.wanted = NONE
    frame.counters = frame.value = frame.floor = 0
    frame.is_tied = False


@compiled
def put_on_stack(game: Game, state: State, ability: int, kind: int, serial: int) -> None:
    if state.waiting >= MOST_WAITING - 1:  # the last place is for the frame that is resolving
        game.full = Full.STACK
        return
    frame = state.stack[state.waiting]
    set_frame(game, frame, ability, kind, serial)
    frame.is_tied = state.waiting > state.base and game.ability[ability].trigger > Trigger.AS_ENTERS
    state.waiting += 1


@compiled
def fire(game: Game, state: State, kind: int, serial: int, trigger: Trigger, cause: int) -> None:
    """Puts one card's abilities with this trigger on the stack."""
    if game.kind[kind].triggers >> trigger & 1:
        span = game.kind[kind].on_board
        for number in range(span.start, span.stop):
            ability = game.ability[number]
            if ability.trigger == trigger and (
                ability.watch == NONE or fits(game, ability.watch, cause)
            ):
                put_on_stack(game, state, number, kind, serial)


@compiled
def fire_all(game: Game, state: State, trigger: Trigger, cause: int) -> None:
    if game.triggers >> trigger & 1:
        for at in range(state.permanents):
            fire(game, state, state.board[at].kind, state.board[at].serial, trigger, cause)


@compiled
def _count_permanent(game: Game, state: State, kind: int, change: int) -> None:
    about = game.kind[kind]
    state.permanents += change
    state.givers += change * about.gives_mana
    state.discounters += change * about.gives_discount
    state.drops += change * about.extra_lands
    tally(game, state, kind, Zone.BOARD, change)


@compiled
def enter(game: Game, state: State, kind: int, tapped: bool, was_cast: bool) -> None:
    if state.permanents == MOST_PERMANENTS:
        game.full = Full.PERMANENTS
        return
    about = game.kind[kind]
    tapped = tapped or about.enters_tapped or not all_hold(game, state, about.unless, NONE)
    fire_all(game, state, Trigger.ANOTHER_ENTERS, kind)
    at = state.permanents
    while at and game.kind[state.board[at - 1].kind].twin > about.twin:
        state.board[at] = state.board[at - 1]
        at -= 1
    state.serial += 1
    permanent = state.board[at]
    permanent.kind = kind
    permanent.counters = about.counters
    permanent.serial = state.now.entered = state.serial
    permanent.host = NONE
    permanent.colours = 0
    permanent.tapped = tapped
    permanent.sick = about.waits
    permanent.used = permanent.is_host = permanent.is_picked = False
    # Noted only if a goal asks, so that more positions are equal.
    permanent.was_cast = was_cast and game.presence[kind * ZONES + Zone.SPENT].mark != 0
    _count_permanent(game, state, kind, 1)
    note(game, state, Happening.ENTERS, kind, tapped, state.serial)
    fire(game, state, kind, state.serial, Trigger.ENTERS, kind)
    fire(game, state, kind, state.serial, Trigger.AS_ENTERS, kind)
    if about.is_legend and at and state.board[at - 1].kind == kind:
        put_on_stack(game, state, game.legend_rule, kind, state.serial)


@compiled
def _leave_board(game: Game, state: State, at: int, to: Zone) -> int:
    permanent = state.board[at]
    kind = permanent.kind
    if permanent.was_cast and (to == Zone.GRAVEYARD or to == Zone.EXILE):
        tally(game, state, kind, Zone.SPENT, 1)
    if permanent.serial == state.now.this:
        state.now.counters = permanent.counters
    state.has_orphans |= permanent.is_host
    _count_permanent(game, state, kind, -1)
    for place in range(at, state.permanents):
        state.board[place] = state.board[place + 1]
    if to == Zone.GRAVEYARD:
        fire(game, state, kind, NONE, Trigger.DIES, kind)
        fire_all(game, state, Trigger.ANOTHER_DIES, kind)
    return kind


@compiled
def take(game: Game, state: State, origin: int, at: int, to: Zone) -> int:
    """Takes a card out of a zone, and gives its kind. For the library, `at` is that kind."""
    if origin == Zone.BOARD:
        kind = _leave_board(game, state, at, to)
    elif origin == Zone.LIBRARY:
        kind = at
        take_found(game, state, kind)
    else:
        kind = remove(state, origin, at)
        tally(game, state, kind, origin, -1)
        if origin == Zone.TOP:
            count_in(game, state, kind, -1)
        elif origin == Zone.HAND and to == Zone.GRAVEYARD:
            fire_all(game, state, Trigger.YOU_DISCARD, kind)
    note(game, state, Happening.MOVES, kind, origin, to)
    return kind


@compiled
def put(game: Game, state: State, kind: int, to: Zone) -> None:
    """Anywhere but onto the battlefield. A token is gone."""
    card = game.kind[kind].card
    if card == NONE:
        return
    if to == Zone.LIBRARY or to == Zone.BOTTOM:
        bury(game, state, card, to)
    elif to == Zone.TOP:
        count_in(game, state, card, 1)
        insert(game, state, to, min(state.now.floor, state.size[to]), card)
    else:
        tally(game, state, card, to, 1)
        if to < Zone.TOP:
            file_in(game, state, to, card)
        else:
            push(game, state, to, card)


@compiled
def move_card(game: Game, state: State, origin: Zone, at: int, to: Zone) -> None:
    put(game, state, take(game, state, origin, at, to), to)
