"""Moves one card between zones, and puts what that triggers on the stack."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.board import leave
from deckodds.sim.rules.library import bury, count_in, take_found
from deckodds.sim.rules.piles import (
    count_spent,
    enter_in_journal,
    file_in,
    find,
    insert,
    note,
    push,
    remove,
    tally,
    twins_in,
)
from deckodds.sim.rules.state import RECASTS, SPENT_CARDS, Game, Happening, State, Topic
from deckodds.sim.rules.triggers import fire, fire_all
from deckodds.sim.tables.codes import NONE, Trigger, Zone


@compiled
def bound_for(state: State, origin: int, at: int, to: Zone) -> Zone:
    """The zone that a card really goes to, since exile may replace the graveyard."""
    is_doomed = origin == Zone.BOARD and state.board[at].is_doomed
    return Zone.EXILE if to == Zone.GRAVEYARD and (state.voiders or is_doomed) else to


@compiled
def note_discard(game: Game, state: State, kind: int) -> None:
    fire_all(game, state, Trigger.YOU_DISCARD, kind, NONE)
    fire(game, state, kind, NONE, Trigger.DISCARDED, kind, NONE)


@compiled
def _come_back(game: Game, state: State, kind: int, to: Zone) -> None:
    """Update the recast and spent piles as a card leaves. Copies in neither leave first."""
    twin = game.kind[kind].twin
    buried = twins_in(game, state, Zone.GRAVEYARD, twin)
    if twins_in(game, state, RECASTS, twin) > buried:
        remove(state, RECASTS, find(state, RECASTS, twin))
    if state.size[SPENT_CARDS] and to != Zone.EXILE and to != Zone.GRAVEYARD:
        buried += twins_in(game, state, Zone.EXILE, twin)
        buried += twins_in(game, state, Zone.PLAYABLE_ALWAYS, twin)
        if twins_in(game, state, SPENT_CARDS, twin) > buried:
            count_spent(game, state, kind, -1)


@compiled
def take(game: Game, state: State, origin: int, at: int, to: Zone) -> int:
    """Takes a card out of a zone, and gives its kind. For the library, `at` is that kind."""
    if origin == Zone.BOARD:
        kind = leave(game, state, at, to)
    elif origin == Zone.LIBRARY:
        kind = at
        take_found(game, state, kind)
    else:
        kind = remove(state, origin, at)
        tally(game, state, kind, origin, -1)
        if origin == Zone.TOP:
            count_in(game, state, kind, -1)
        elif origin >= Zone.GRAVEYARD or origin == Zone.PLAYABLE_ALWAYS:
            _come_back(game, state, kind, to)
    if to == Zone.GRAVEYARD and origin == Zone.HAND:
        note_discard(game, state, kind)
    elif to == Zone.GRAVEYARD and (origin == Zone.LOOKED_AT or origin == Zone.LIBRARY):
        fire(game, state, kind, NONE, Trigger.MILLED, kind, NONE)
    note(game, state, Happening.MOVES, kind, origin, to)
    return kind


@compiled
def put(game: Game, state: State, kind: int, to: Zone) -> None:
    """Put a card in any zone but the battlefield. A token ceases to exist."""
    card = game.kind[kind].card
    if card == NONE:
        return
    if to == Zone.LIBRARY or to == Zone.BOTTOM:
        bury(game, state, card, to)
    elif to == Zone.TOP:
        count_in(game, state, card, 1)
        insert(game, state, to, min(state.now.floor, state.size[to]), card)
    else:
        is_filed = to < Zone.TOP
        if game.is_journaled and to == Zone.HAND and state.turn and game.task.most_tempo:
            enter_in_journal(game, state, Topic.DRAWN, card, 0)
        if to == Zone.GRAVEYARD:
            fire_all(game, state, Trigger.ANOTHER_BURIED, card, NONE)
            fire(game, state, card, NONE, Trigger.BURIED, card, NONE)
            # So that its triggers go on the stack in one order.
            is_filed = game.buried_triggers != 0 and not game.is_graveyard_ordered
        tally(game, state, card, to, 1)
        if is_filed:
            file_in(game, state, to, card)
        else:
            push(game, state, to, card)


@compiled
def move_card(game: Game, state: State, origin: Zone, at: int, to: Zone) -> None:
    to = bound_for(state, origin, at, to)
    put(game, state, take(game, state, origin, at, to), to)
