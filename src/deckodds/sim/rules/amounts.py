"""Filters, amounts and conditions."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.piles import card_at
from deckodds.sim.rules.state import MOVED, Game, State
from deckodds.sim.tables.codes import MANY, NONE, SPREAD_BITS, Measure, Stat, Zone
from deckodds.sim.tables.rows import Amount, Span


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
    """The colours of the permanents that fit, or with `made` of the mana that they could make."""
    colours = 0
    for at in range(state.permanents):
        each = state.board[at]
        if fits(game, cards, each.kind):
            kind = game.kind[each.kind]
            colours |= kind.makes | each.colours if made else kind.colours
    return colours


@compiled
def _stat_of(game: Game, amount: Amount, kind: int) -> int:
    """The number that an amount reads of one card; 0 if the card does not fit."""
    if kind == NONE or not fits(game, amount.of, kind):
        return 0
    stat = amount.stat
    match stat:
        case Stat.ONE:
            return 1
        case Stat.POWER:
            return game.kind[kind].power
        case Stat.TOUGHNESS:
            return game.kind[kind].toughness
        case Stat.VALUE:
            return game.kind[kind].value
    return 0


@compiled
def amount_of(game: Game, state: State, number: int, this: int) -> int:
    """The present value of an amount. `this` is a place on the board, or NONE."""
    amount = game.amount[number]
    if amount.measure == Measure.FIXED:
        return max(0, amount.plus)
    found = (
        state.tally[amount.of]
        if amount.measure == Measure.TALLY
        else _read(game, state, amount, this)
    )
    return min(MANY, max(0, found * amount.times + amount.plus) >> int(amount.is_halved))


@compiled
def _read(game: Game, state: State, amount: Amount, this: int) -> int:
    measure, now, found = amount.measure, state.now, 0
    match measure:
        case Measure.FIXED | Measure.TALLY:
            pass
        case Measure.COLOURS:
            found = count_bits(colours_among(game, state, amount.of, False))
        case Measure.GREATEST:
            for at in range(state.permanents):
                found = max(found, _stat_of(game, amount, state.board[at].kind))
        case Measure.VARIETY:
            for at in range(amount.tallies.start, amount.tallies.stop):
                found += state.tally[game.link[at]] > 0
        case Measure.COUNTERS:
            found = now.counters if this == NONE else state.board[this].counters
        case Measure.HELD:
            found = this != NONE and state.board[this].held != NONE
        case Measure.UNTAPPED:
            found = this != NONE and not state.board[this].tapped
        case Measure.MOVED:
            for at in range(max(0, now.moved_from), state.size[MOVED]):
                found += _stat_of(game, amount, card_at(state, MOVED, at))
        case Measure.CAUSE:
            found = _stat_of(game, amount, now.cause)
        case Measure.X:
            found = now.x
        case Measure.WAS_CAST:
            found = now.was_cast
        case Measure.WAS_NOTED:
            found = now.was_noted
        case Measure.TURN:
            found = state.turn
        case Measure.LIFE:
            found = state.life
        case Measure.LIBRARY:
            found = state.library
        case Measure.SEARCHABLE | Measure.NAMES_LEFT:
            for kind in range(game.kinds):
                left = state.left[kind] * fits(game, amount.of, kind)
                found += left if measure == Measure.SEARCHABLE else min(1, left)
        case Measure.BENCHED:
            for at in range(state.permanents):
                found += (
                    fits(game, amount.of, state.board[at].kind) and not state.board[at].counters
                )
        case Measure.HAS_ACTED:
            found = state.has_acted
        case Measure.DRAWN_BY_EFFECTS:
            extra = game.extra * (state.turn == game.task.extra_turn)
            found = state.draws - game.draws[state.turn] - extra
        case Measure.DRAWN:
            found = state.draws
        case Measure.OPPONENT_LANDS:
            found = max(0, state.turn - 1 + game.on_the_draw) * (game.opponents > 0)
            found -= 0 if amount.of == NONE else state.tally[amount.of]
        case Measure.GIVEN:
            found = now.value
        case Measure.ATTACKING | Measure.TAPPED:
            for at in range(state.permanents):
                each = state.board[at]
                is_so = each.tapped if measure == Measure.TAPPED else each.is_attacking
                found += is_so and fits(game, amount.of, each.kind)
        case Measure.HIGHEST:
            for at in range(amount.tallies.start, amount.tallies.stop):
                found = max(found, state.tally[game.link[at]])
        case Measure.EVENT_SIZE:
            found = now.size
        case Measure.SPENT:
            found = now.spent
        case Measure.SPENT_BEFORE:
            found = now.size - now.spent
        case Measure.FROM_HAND:
            found = now.origin == Zone.HAND
    return found


@compiled
def all_hold(game: Game, state: State, conditions: Span, this: int) -> bool:
    for number in range(conditions.start, conditions.stop):
        found = amount_of(game, state, number, this)
        if found < game.amount[number].least or found > game.amount[number].most:
            return False
    return True
