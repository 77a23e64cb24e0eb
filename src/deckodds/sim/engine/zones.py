"""Moves one card between zones, and keeps the tallies and the waiting triggers in step."""

from deckodds.sim.engine.amounts import all_hold, amount_of, fits, tally
from deckodds.sim.engine.codes import (
    ANOTHER_DIES,
    ANOTHER_ENTERS,
    ASIDE,
    ASIDE_LONGER,
    BOARD,
    BOTTOM,
    DIES,
    ENTERS,
    EVERY_LAND,
    EXILE,
    GRAVEYARD,
    HAND,
    LIBRARY,
    LOOKED_AT,
    MOVES,
    NEXT_TURN,
    NONE,
    PLAYED_FIRST,
    REAL,
    SPENT,
    STAYS,
    TAPPED,
    THIS_TURN,
    TOP,
    TRIAL,
    UNKNOWN,
    YOU_CAST,
    YOU_DISCARD,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.library import shuffle_in, take_found
from deckodds.sim.engine.piles import file_in, insert, note, push, remove
from deckodds.sim.engine.sources import float_mana
from deckodds.sim.engine.state import STACK_ROOM, Game, State


@compiled
def wait(game: Game, ability: int, serial: int) -> None:
    if game.waiting < STACK_ROOM:
        game.stack[game.waiting].ability = ability
        game.stack[game.waiting].serial = serial
        game.waiting += 1


@compiled
def fire(game: Game, state: State, kind: int, serial: int, trigger: int, cause: int) -> None:
    """Put one card's abilities with this trigger on the stack."""
    if state.role == TRIAL or not game.kind[kind].triggers >> trigger & 1:
        return
    span = game.kind[kind].on_board
    is_watching = trigger >= YOU_CAST
    for number in range(span.start, span.stop):
        ability = game.ability[number]
        if ability.trigger == trigger and (not is_watching or fits(game, ability.watch, cause)):
            wait(game, number, serial)


@compiled
def fire_all(game: Game, state: State, trigger: int, cause: int) -> None:
    if game.rules.triggers >> trigger & 1:
        for at in range(state.permanents):
            fire(game, state, state.board[at].kind, state.board[at].serial, trigger, cause)


@compiled
def has_host(game: Game, state: State, host: int, untapped: bool) -> bool:
    for at in range(state.permanents):
        each = state.board[at]
        if fits(game, host, each.kind) and not (untapped and (each.tapped or each.sick)):
            return True
    return False


@compiled
def enters_tapped(game: Game, state: State, kind: int) -> bool:
    about = game.kind[kind]
    if about.host != NONE:
        # An Aura stands for its land's extra mana, which needs the land untapped.
        return not has_host(game, state, about.host, True)
    return about.enters_tapped or not all_hold(game, state, about.unless, NONE)


@compiled
def will_be_tapped(game: Game, state: State, land: int, drops: int) -> bool:
    """If it is kept for the deadline, and so many other lands are played first."""
    unless = game.kind[land].unless
    for number in range(unless.start, unless.stop):
        condition = game.amount[number]
        found = amount_of(game, state, number, NONE)
        if condition.held == EVERY_LAND:
            found += drops
        elif condition.held == PLAYED_FIRST:
            found -= drops
        elif condition.held != NONE:
            found += min(drops, state.tallies.cards[condition.held])
        if found < condition.least or found > condition.most:
            return True
    return False


@compiled
def enter(game: Game, state: State, kind: int, tapped: bool, was_cast: bool) -> bool:
    """Gives whether it is tapped."""
    about = game.kind[kind]
    tapped = tapped or enters_tapped(game, state, kind)
    fire_all(game, state, ANOTHER_ENTERS, kind)
    at = state.permanents
    while at and state.board[at - 1].kind > kind:
        state.board[at] = state.board[at - 1]
        at -= 1
    state.permanents += 1
    state.serial += 1
    permanent = state.board[at]
    permanent.kind = kind
    permanent.counters = about.counters
    permanent.serial = state.serial
    permanent.tapped = tapped
    permanent.sick = about.waits
    permanent.used = False
    permanent.was_cast = was_cast
    state.standing += about.standing.stop > about.standing.start
    state.drops += about.extra_lands
    tally(game, state, kind, BOARD, 1)
    fire(game, state, kind, state.serial, ENTERS, kind)
    if state.role != TRIAL:
        game.entered = state.serial
    return tapped


@compiled
def leave_board(game: Game, state: State, at: int, to: int) -> int:
    """Gives the card that it is elsewhere, or NONE for a token."""
    kind = state.board[at].kind
    about = game.kind[kind]
    note(game, state, MOVES, kind, BOARD, to)
    tally(game, state, kind, BOARD, -1)
    if state.board[at].was_cast and (to == GRAVEYARD or to == EXILE):
        tally(game, state, kind, SPENT, 1)
    if to == GRAVEYARD:
        fire(game, state, kind, NONE, DIES, kind)
    state.standing -= about.standing.stop > about.standing.start
    state.drops -= about.extra_lands
    state.permanents -= 1
    while at < state.permanents:
        state.board[at] = state.board[at + 1]
        at += 1
    if to == GRAVEYARD:
        fire_all(game, state, ANOTHER_DIES, kind)
    return about.card


@compiled
def take(game: Game, state: State, origin: int, at: int, to: int) -> int:
    """Take a card out of a zone. For the library, `at` is its kind."""
    if origin == BOARD:
        return leave_board(game, state, at, to)
    if origin == HAND:
        kind = remove(state.hand, at)
        tally(game, state, kind, HAND, -1)
        if to == GRAVEYARD:
            fire_all(game, state, YOU_DISCARD, kind)
    elif origin == LOOKED_AT:
        kind = remove(state.looked_at, at)
    else:
        kind = at
        take_found(game, state, kind)
    note(game, state, MOVES, kind, origin, to)
    return kind


@compiled
def put(game: Game, state: State, kind: int, to: int, floor: int) -> None:
    """On the library's top, it goes in at `floor`: under those that the same step put there."""
    if kind == NONE:
        return
    if to == HAND:
        file_in(state.hand, kind)
        tally(game, state, kind, HAND, 1)
    elif to == BOARD or to == TAPPED:
        enter(game, state, kind, to == TAPPED, False)
    elif to == GRAVEYARD:
        tally(game, state, kind, GRAVEYARD, 1)
    elif to == ASIDE or to == ASIDE_LONGER:
        set_aside(game, state, kind, THIS_TURN if to == ASIDE else NEXT_TURN)
    elif to != EXILE:
        if state.left.size and kind != UNKNOWN:
            state.left.cards[kind] += 1
        if to == TOP:
            insert(state.top, floor, kind)
        elif state.role == REAL and to == BOTTOM:
            push(game.bottom, kind)
        elif state.role == REAL and to == LIBRARY:
            shuffle_in(game, kind)


@compiled
def set_aside(game: Game, state: State, kind: int, stay: int) -> None:
    file_in(state.aside, kind * STAYS + stay)
    tally(game, state, kind, ASIDE, 1)


@compiled
def clear_up(game: Game, state: State) -> None:
    """The legend rule, and Auras with nothing to enchant."""
    at = state.permanents - 1
    while at >= 0:
        about = game.kind[state.board[at].kind]
        gone = NONE
        if about.host != NONE and not has_host(game, state, about.host, False):
            gone = at
        elif about.is_legend and at and game.kind[state.board[at - 1].kind].card == about.card:
            gone = at if state.board[at].tapped and not state.board[at - 1].tapped else at - 1
        if gone != NONE:
            if about.host == NONE:
                float_mana(game, state, gone)
            put(game, state, leave_board(game, state, gone, GRAVEYARD), GRAVEYARD, 0)
        at -= 1
