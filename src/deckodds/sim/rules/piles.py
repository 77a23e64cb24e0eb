"""Piles and states: adding, removing, copying, and the key that names a position."""

from deckodds.sim.native.records import Bits, compiled, copy_head, copy_items
from deckodds.sim.rules.state import (
    JOURNAL_ROOM,
    LIMITS,
    MOVED,
    PILES,
    RECASTS,
    SPENT_CARDS,
    TRACE_ROOM,
    Frame,
    Full,
    Game,
    Happening,
    State,
    Topic,
)
from deckodds.sim.tables.codes import MANY, NONE, ZONES, Zone
from deckodds.sim.tables.rows import PILE_ROOM


@compiled
def card_at(state: State, pile: int, at: int) -> int:
    return state.cards[at * PILES + pile]


@compiled
def insert(game: Game, state: State, pile: int, floor: int, card: int) -> None:
    at = state.size[pile]
    if at == PILE_ROOM:
        game.full = Full.PILE
        return
    state.size[pile] = at + 1
    state.depth = max(state.depth, at + 1)
    while at > floor:
        state.cards[at * PILES + pile] = card_at(state, pile, at - 1)
        at -= 1
    state.cards[at * PILES + pile] = card


@compiled
def push(game: Game, state: State, pile: int, card: int) -> None:
    insert(game, state, pile, state.size[pile], card)


@compiled
def file_in(game: Game, state: State, pile: int, card: int) -> None:
    """Adds to a pile that is kept in order."""
    twin, floor = game.kind[card].twin, 0
    # branch-free, since a processor could not predict the branch
    for at in range(state.size[pile]):
        floor += game.kind[card_at(state, pile, at)].twin <= twin
    insert(game, state, pile, floor, card)


@compiled
def remove(state: State, pile: int, at: int) -> int:
    card = card_at(state, pile, at)
    state.size[pile] -= 1
    while at < state.size[pile]:
        state.cards[at * PILES + pile] = card_at(state, pile, at + 1)
        at += 1
    return card


@compiled
def find(state: State, pile: int, card: int) -> int:
    at = state.size[pile] - 1
    while at >= 0 and card_at(state, pile, at) != card:
        at -= 1
    return at


@compiled
def twins_in(game: Game, state: State, pile: int, twin: int) -> int:
    number = 0
    for at in range(state.size[pile]):
        number += game.kind[card_at(state, pile, at)].twin == twin
    return number


@compiled
def place_of(state: State, serial: int) -> int:
    """Where a permanent is now; NONE if it has left."""
    at = NONE if serial == NONE else state.permanents - 1
    while at >= 0 and state.board[at].serial != serial:
        at -= 1
    return at


@compiled
def tally(game: Game, state: State, kind: int, zone: int, change: int) -> None:
    """Counts a card into or out of a zone."""
    presence = game.presence[kind * ZONES + zone]
    state.marks += change * presence.mark
    for at in range(presence.weights.start, presence.weights.stop):
        state.tally[game.weight[at].tally] += change * game.weight[at].weight


@compiled
def count_spent(game: Game, state: State, kind: int, change: int) -> None:
    """Count a card into or out of the spent spells, so that one that comes back counts once."""
    card = game.kind[kind].card
    if card != NONE and game.presence[card * ZONES + Zone.SPENT].mark:
        at = find(state, SPENT_CARDS, game.kind[card].twin)
        if change > 0:
            push(game, state, SPENT_CARDS, game.kind[card].twin)
        elif at >= 0:
            remove(state, SPENT_CARDS, at)
        tally(game, state, card, Zone.SPENT, change * (change > 0 or at >= 0))


@compiled
def copy(game: Game, state: State, into: State) -> None:
    """Copy a state for the search. Nothing hidden is ever dealt to the copy."""
    copy_head(state, into)
    into.is_real = False
    copy_items(state.pool, into.pool, state.lots)
    copy_items(state.cards, into.cards, state.depth * PILES)
    copy_items(state.board, into.board, state.permanents)
    copy_items(state.stack, into.stack, state.waiting)
    copy_items(state.tally, into.tally, game.tallies)
    copy_items(state.settled, into.settled, game.task.readings)
    copy_items(state.left, into.left, game.kinds)


@compiled
def stir(key: int, number: int) -> int:
    """56 random bits from two numbers, neither negative. It is SplitMix64's output function."""
    bits = Bits(key) + (Bits(number) + Bits(1)) * Bits(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> Bits(30))) * Bits(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> Bits(27))) * Bits(0x94D049BB133111EB)
    return int((bits ^ (bits >> Bits(31))) >> Bits(8))


@compiled
def _frame_key(game: Game, state: State, frame: Frame) -> int:
    twin = 0 if frame.kind == NONE else game.kind[frame.kind].twin + 1
    place = place_of(state, frame.this) + 1
    key = stir(frame.step + (twin << 16) + (frame.floor << 32), place + (frame.counters << 24))
    if game.ability[frame.ability].is_aware:
        cause = 0 if frame.cause == NONE else game.kind[frame.cause].twin + 1
        key = stir(key + cause, frame.was_cast + 2 * frame.was_noted + 4 * frame.x)
        key = stir(key + (frame.origin == Zone.HAND), frame.spent + (frame.size << 16))
        for at in range(state.permanents):
            if frame.that <= state.board[at].serial <= frame.last_that:
                key = stir(key, at)
    progress = frame.wanted + 1 + (frame.value << 24) + (frame.is_doomed << 48)
    return stir(key + frame.is_tied + 2 * frame.is_open + 4 * (frame.moved_from + 1), progress)


@compiled
def key_of(game: Game, state: State) -> int:
    """A hash of the position. Equal keys have the same moves, which lead to equal keys."""
    flags = state.pending + 8 * state.is_blind + 16 * state.has_acted + 32 * state.knows_prizes
    flags += (
        64 * state.has_fought
        + 128 * state.is_lost
        + (state.is_in_combat << 47)
        + (state.rival << 48)
    )
    clock = flags + (state.phase << 8) + (state.turn << 16) + (state.library << 24)
    counts = max(0, state.drops) + (state.life << 20) + (state.draws << 42)
    key = stir(clock + (state.drawn << 36), counts)
    key += state.tempo + (state.taken << 24) * (state.turn == 0)
    mana = state.peak + (state.reached << 20) + (state.reached_now << 40)
    key ^= stir(mana, state.marks & 0xFFFFFFFFFFFFFF)
    for at in range(state.permanents):
        each = state.board[at]
        marks = each.tapped + 2 * each.sick + 4 * each.used + 8 * each.was_cast + 16 * each.is_host
        marks += (each.is_picked << 5) + (each.colours << 6)
        marks += (game.kind[each.kind].twin << 12) + (at << 24)
        marks += (
            each.is_new + 2 * each.is_doomed + 4 * each.is_exerted + 8 * each.is_attacking << 48
        )
        marks += each.done << 52
        past = (each.own + 1 << 22) + (each.former + 1 << 34) + (each.held + 1 << 46)
        key ^= stir(marks + (place_of(state, each.host) + 1 << 36), each.counters + 1 + past)
    for at in range(state.lots):
        key = stir(key + state.pool[at].mana, state.pool[at].count)
    for pile in (Zone.TOP, Zone.LOOKED_AT, MOVED, RECASTS):
        for at in range(state.size[pile]):
            key = stir(key + pile, game.kind[card_at(state, pile, at)].twin)
    for at in range(state.size[Zone.GRAVEYARD] * game.is_graveyard_ordered):
        presence = game.presence[card_at(state, Zone.GRAVEYARD, at) * ZONES + Zone.GRAVEYARD]
        key = stir(key, presence.mark) if presence.mark else key
    for at in range(state.size[LIMITS]):
        key = stir(key + LIMITS, card_at(state, LIMITS, at))
    for at in range(game.turn_tallies.start, game.turn_tallies.stop):
        key = stir(key, state.tally[game.link[at]])
    if state.size[Zone.OFFERED]:
        key = stir(key + state.offer_is_doomed, state.declined)
        key = stir(key + state.offer_x, state.offer_spent)
    for at in range(state.waiting):
        key = stir(key, _frame_key(game, state, state.stack[at]))
    if state.now.step != NONE:
        key = stir(key + state.base, _frame_key(game, state, state.now))
    return key


@compiled
def change_life(game: Game, state: State, change: int) -> None:
    if change:
        state.life = min(MANY, max(0, state.life + change))
        note(game, state, Happening.LIFE, NONE, change, state.life)


@compiled
def change_stock(state: State, stock: int, change: int) -> None:
    """Changes a tally that no card adds to. It stays at 0 or more, and is part of the key."""
    old = state.tally[stock]
    state.tally[stock] = min(MANY, max(0, old + change))
    state.marks += (state.tally[stock] - old) * (stir(stock, 0) >> 20)


@compiled
def note(game: Game, state: State, what: Happening, kind: int, first: int, second: int) -> None:
    """Adds to the trace."""
    if game.is_traced and state.is_real and game.events < TRACE_ROOM:
        event = game.event[game.events]
        event.what = what
        event.kind = kind
        event.first = first
        event.second = second
        game.events += 1


@compiled
def enter_in_journal(game: Game, state: State, topic: Topic, kind: int, value: int) -> None:
    if not (game.is_journaled and state.is_real):
        return
    if game.entries == JOURNAL_ROOM:
        game.full = Full.JOURNAL
        return
    entry = game.entry[game.entries]
    entry.game = game.number
    entry.turn = state.turn
    entry.topic = topic
    entry.kind = kind
    entry.value = value
    game.entries += 1
