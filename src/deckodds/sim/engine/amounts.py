"""Tallies, filters, amounts and conditions."""

from deckodds.sim.engine.codes import (
    COLOURS,
    COUNTERS,
    FIXED,
    GREATEST_POWER,
    MOVED,
    MOVED_VALUE,
    NONE,
    TALLY,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import ROOM, Span
from deckodds.sim.engine.state import Game, State


@compiled
def fits(game: Game, cards: int, kind: int) -> bool:
    return bool(game.fits[cards * ROOM + kind])


@compiled
def tally(game: Game, state: State, kind: int, zone: int, change: int) -> None:
    """Count a card into or out of a zone."""
    span = game.kind[kind].tallies[zone]
    for at in range(span.start, span.stop):
        each = game.weight[at]
        state.tallies.cards[each.tally] += change * each.weight


@compiled
def count_bits(bits: int) -> int:
    number = 0
    while bits:
        bits &= bits - 1
        number += 1
    return number


@compiled
def colours_among(game: Game, state: State, cards: int, made: bool) -> int:
    """Of the permanents that fit, or of the mana that they could make."""
    colours = 0
    for at in range(state.permanents):
        kind = state.board[at].kind
        if fits(game, cards, kind):
            colours |= game.kind[kind].makes if made else game.kind[kind].colours
    return colours


@compiled
def _greatest_power(game: Game, state: State, cards: int) -> int:
    power = 0
    for at in range(state.permanents):
        kind = state.board[at].kind
        if fits(game, cards, kind):
            power = max(power, game.kind[kind].power)
    return power


@compiled
def _add_up_moved(game: Game, measure: int, cards: int) -> int:
    total = 0
    for at in range(game.moved.size):
        kind = game.kind[game.moved.cards[at]]
        if fits(game, cards, game.moved.cards[at]):
            total += 1 if measure == MOVED else kind.value if measure == MOVED_VALUE else kind.power
    return total


@compiled
def amount_of(game: Game, state: State, number: int, this: int) -> int:
    """`this` is a place on the board, or NONE."""
    amount = game.amount[number]
    measure = amount.measure
    if measure == FIXED:
        return amount.plus
    if measure == TALLY:
        found = state.tallies.cards[amount.of]
    elif measure == COUNTERS:
        found = game.last_counters if this == NONE else state.board[this].counters
    elif measure == COLOURS:
        found = count_bits(colours_among(game, state, amount.of, False))
    elif measure == GREATEST_POWER:
        found = _greatest_power(game, state, amount.of)
    else:
        found = _add_up_moved(game, measure, amount.of)
    return max(0, found + amount.plus)


@compiled
def all_hold(game: Game, state: State, conditions: Span, this: int) -> bool:
    for number in range(conditions.start, conditions.stop):
        found = amount_of(game, state, number, this)
        if found < game.amount[number].least or found > game.amount[number].most:
            return False
    return True


@compiled
def place_of(state: State, serial: int) -> int:
    """Where a permanent is now; NONE if it has left."""
    at = state.permanents - 1
    while at >= 0 and state.board[at].serial != serial:
        at -= 1
    return at
