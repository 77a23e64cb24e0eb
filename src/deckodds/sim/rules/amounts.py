"""Filters, amounts and conditions."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.piles import card_at
from deckodds.sim.rules.state import MOVED, Game, State
from deckodds.sim.tables.codes import MANY, NONE, SPREAD_BITS, Measure
from deckodds.sim.tables.rows import Span


@compiled
def fits(game: Game, cards: int, kind: int) -> bool:
    return game.fits[cards * game.kinds + kind]


@compiled
def count_bits(bits: int) -> int:
    number = 0
    while bits:
        bits &= bits - 1
        number += 1
    return number


@compiled
def count_in_spread(spread: int, colour: int) -> int:
    return spread >> SPREAD_BITS * colour & (1 << SPREAD_BITS) - 1


@compiled
def colours_among(game: Game, state: State, cards: int, made: bool) -> int:
    """Of the permanents that fit, or of the mana that they could make."""
    colours = 0
    for at in range(state.permanents):
        each = state.board[at]
        if fits(game, cards, each.kind):
            kind = game.kind[each.kind]
            colours |= kind.makes | each.colours if made else kind.colours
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
def _add_up_moved(game: Game, state: State, measure: Measure, cards: int) -> int:
    total = 0
    for at in range(max(0, state.now.moved_from), state.size[MOVED]):
        kind = game.kind[card_at(state, MOVED, at)]
        if fits(game, cards, card_at(state, MOVED, at)):
            size = kind.value if measure == Measure.MOVED_VALUE else kind.power
            total += 1 if measure == Measure.MOVED else size
    return total


@compiled
def amount_of(game: Game, state: State, number: int, this: int) -> int:
    """`this` is a place on the board, or NONE."""
    amount = game.amount[number]
    measure, found = amount.measure, 0
    match measure:
        case Measure.FIXED:
            pass
        case Measure.TALLY:
            found = state.tally[amount.of]
        case Measure.COUNTERS:
            found = state.now.counters if this == NONE else state.board[this].counters
        case Measure.COLOURS:
            found = count_bits(colours_among(game, state, amount.of, False))
        case Measure.GREATEST_POWER:
            found = _greatest_power(game, state, amount.of)
        case Measure.MOVED | Measure.MOVED_POWER | Measure.MOVED_VALUE:
            found = _add_up_moved(game, state, measure, amount.of)
        case Measure.GIVEN:
            found = state.now.value
    return min(MANY, max(0, found + amount.plus))


@compiled
def all_hold(game: Game, state: State, conditions: Span, this: int) -> bool:
    for number in range(conditions.start, conditions.stop):
        found = amount_of(game, state, number, this)
        if found < game.amount[number].least or found > game.amount[number].most:
            return False
    return True
