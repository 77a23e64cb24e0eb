"""Piles and states: adding, removing, copying, and the key that names a position."""

from deckodds.sim.engine.codes import REAL
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import ROOM
from deckodds.sim.engine.records import Bits
from deckodds.sim.engine.state import TRACE_ROOM, Game, Pile, State

SEARCH_DEPTH = 3
"""A plan counts on no more copies of a card in the library, so that more positions are equal."""


@compiled
def push(pile: Pile, card: int) -> None:
    if pile.size < ROOM:
        pile.cards[pile.size] = card
        pile.size += 1


@compiled
def insert(pile: Pile, floor: int, card: int) -> None:
    if pile.size == ROOM:  # only the unseen cards of a plan can fill one
        return
    at = pile.size
    while at > floor:
        pile.cards[at] = pile.cards[at - 1]
        at -= 1
    pile.cards[at] = card
    pile.size += 1


@compiled
def file_in(pile: Pile, card: int) -> None:
    """Add to a pile that is kept in order."""
    if pile.size == ROOM:
        return
    # With no branch on the cards, which a processor could not foresee.
    for at in range(pile.size):
        other = pile.cards[at]
        pile.cards[at], card = min(other, card), max(other, card)
    push(pile, card)


@compiled
def remove(pile: Pile, at: int) -> int:
    card = pile.cards[at]
    pile.size -= 1
    while at < pile.size:
        pile.cards[at] = pile.cards[at + 1]
        at += 1
    return card


@compiled
def find(pile: Pile, card: int) -> int:
    at = pile.size - 1
    while at >= 0 and pile.cards[at] != card:
        at -= 1
    return at


@compiled
def copy_pile(pile: Pile, into: Pile) -> None:
    into.size = pile.size
    for at in range(pile.size):
        into.cards[at] = pile.cards[at]


@compiled
def copy_state(state: State, into: State, role: int) -> None:
    into.role = role
    into.turn = state.turn
    into.drops = state.drops
    into.life = state.life
    into.looks = state.looks
    into.glimpses = state.glimpses
    into.early_looks = state.early_looks
    into.thinned = state.thinned
    into.standing = state.standing
    into.serial = state.serial
    into.permanents = state.permanents
    copy_pile(state.hand, into.hand)
    copy_pile(state.top, into.top)
    copy_pile(state.looked_at, into.looked_at)
    copy_pile(state.aside, into.aside)
    copy_pile(state.pool, into.pool)
    copy_pile(state.tallies, into.tallies)
    copy_pile(state.left, into.left)
    copy_pile(state.offers, into.offers)
    copy_pile(state.later, into.later)
    copy_pile(state.limits, into.limits)
    for at in range(state.permanents):
        into.board[at] = state.board[at]


@compiled
def stir(key: Bits, number: int) -> Bits:
    key = (key ^ Bits(number)) * Bits(0x9E3779B97F4A7C15)
    return key ^ (key >> Bits(29))


@compiled
def _stir_pile(key: Bits, pile: Pile) -> Bits:
    for at in range(pile.size):
        key = stir(key, pile.cards[at] + 1)
    return key + Bits(0x632BE59BD9B4E019)


@compiled
def key_of(game: Game, state: State) -> Bits:
    """Positions with the same key get the same decisions. It covers nothing that is unseen."""
    key = stir(Bits(1), state.turn + (state.drops << 8) + (state.life << 20))
    key = stir(key, state.looks + (state.glimpses << 20) + (state.early_looks << 40))
    for at in range(state.permanents):
        each = state.board[at]
        marks = each.tapped + 2 * each.sick + 4 * each.used + 8 * each.was_cast
        key = stir(key, marks + (each.kind << 4) + (each.counters << 20))
    key = _stir_pile(key, state.hand)
    key = _stir_pile(key, state.top)
    key = _stir_pile(key, state.looked_at)
    key = _stir_pile(key, state.aside)
    key = _stir_pile(key, state.pool)
    key = _stir_pile(key, state.offers)
    key = _stir_pile(key, state.later)
    key = _stir_pile(key, state.limits)
    key = _stir_pile(key, state.tallies)
    for at in range(game.searchable.size):
        key = stir(key, min(state.left.cards[game.searchable.cards[at]], SEARCH_DEPTH))
    return key


@compiled
def note(game: Game, state: State, what: int, kind: int, first: int, second: int) -> None:
    """Add to the trace."""
    if game.rules.is_traced and state.role == REAL and game.events < TRACE_ROOM:
        event = game.event[game.events]
        event.what = what
        event.kind = kind
        event.first = first
        event.second = second
        game.events += 1
