"""Pays a mana cost: picks each source's mode, and matches the mana to the symbols."""

from deckodds.sim.engine.amounts import amount_of, fits
from deckodds.sim.engine.codes import (
    CAST_SPELL,
    DEAR,
    DISCOUNT,
    GENERIC,
    GRAVEYARD,
    MAKES,
    MANY,
    MASKS,
    NONE,
    PAYS,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import Ability, Cost
from deckodds.sim.engine.matching import bit, offer
from deckodds.sim.engine.piles import note, push, remove
from deckodds.sim.engine.records import Bits
from deckodds.sim.engine.scratch import MOST_DEMANDS, MOST_MANA, Purse
from deckodds.sim.engine.sources import gather, may_pay
from deckodds.sim.engine.state import Game, State
from deckodds.sim.engine.zones import leave_board, put

_MADE, _UNTAPPED = 90, 100
"""The price of mana, before its colour. Close, so that a floating colour can be kept."""
_TRIES = 250
"""Combinations of modes, of which the last is always the one that makes the most."""


@compiled
def discount(game: Game, state: State, spell: Ability) -> int:
    """Off a spell's generic mana, delve aside."""
    less = 0 if spell.discount == NONE else amount_of(game, state, spell.discount, NONE)
    for at in range(state.permanents if state.standing else 0):
        span = game.kind[state.board[at].kind].standing
        for number in range(span.start, span.stop):
            standing = game.standing[number]
            if standing.what == DISCOUNT and fits(game, standing.cards, spell.kind):
                less += amount_of(game, state, standing.target, at)
    return min(less, spell.cost.total - spell.cost.size)


@compiled
def delved(game: Game, state: State, spell: Ability, less: int) -> int:
    if not spell.delve:
        return 0
    return min(state.tallies.cards[game.rules.graveyard], spell.cost.total - spell.cost.size - less)


@compiled
def price_of(game: Game, state: State, ability: Ability) -> int:
    """The mana that it takes now."""
    total = ability.cost.total
    is_plain = not state.standing and ability.discount == NONE and not ability.delve
    if is_plain or ability.trigger != CAST_SPELL:
        return total
    less = discount(game, state, ability)
    return total - less - delved(game, state, ability, less)


@compiled
def _add_unit(purse: Purse, colours: int, source: int, at: int, price: int) -> None:
    number = purse.units
    unit = purse.unit[number]
    unit.colours = colours
    unit.source = source
    unit.at = at
    unit.price = price
    unit.is_spent = False
    purse.units += 1
    place = number
    while place and purse.unit[purse.order[place - 1]].price > price:
        purse.order[place] = purse.order[place - 1]
        place -= 1
    purse.order[place] = number


@compiled
def _add_demands(purse: Purse, demands: int, cost: Cost, number: int, source: int) -> int:
    for at in range(min(number, MOST_DEMANDS - demands)):
        purse.demand[demands + at] = cost.pips[at] if at < cost.size else GENERIC
        purse.demand_source[demands + at] = source
    return demands + number


@compiled
def _lay_out(game: Game, state: State, cost: Cost, spell: int, combination: int) -> int:
    """List the mana and the symbols under one choice of modes. Gives the number of symbols."""
    purse = game.purse
    purse.units = 0
    demands = _add_demands(purse, 0, cost, cost.size, NONE)
    for at in range(min(state.pool.size, MOST_MANA)):
        mana = state.pool.cards[at]
        if may_pay(game, mana // MASKS - 1, spell):
            _add_unit(purse, mana, NONE, at, 0 if mana >= MASKS else _MADE + 2 * game.price[mana])
    seen = 0
    for number in range(purse.sources):
        source = purse.source[number]
        source.chosen = source.start
        if source.options > 1 and combination == NONE:
            source.chosen += source.options - 1
        elif source.options > 1:
            source.chosen += combination % source.options
            combination //= source.options
        option = purse.option[source.chosen]
        price = _MADE
        if option.input:
            demands = _add_demands(
                purse, demands, game.mode[option.mode].input, option.input, number
            )
        else:
            price = _UNTAPPED + option.price + game.kind[state.board[source.owner].kind].price
        for at in range(option.start, option.start + option.size):
            mana = purse.mana[at]
            # A colour that another source has too is easier to spare.
            scarcity = game.price[mana % MASKS] + game.price[mana % MASKS & ~seen]
            _add_unit(purse, mana, number, at, price + (scarcity if mana < MASKS else 0))
            seen |= mana
    return demands


@compiled
def _match(game: Game, demands: int, generic: int, backwards: bool) -> int:
    """Mark the mana to spend. Gives how bad that is, or MANY if there is not enough."""
    purse, matching = game.purse, game.matching
    if demands > MOST_DEMANDS or purse.units < demands + generic:
        return MANY
    matching.open = bit(demands) - Bits(1)
    for place in range(purse.units):
        unit = purse.unit[purse.order[place]]
        unit.is_spent = False
        if not matching.open:
            continue
        is_converted = unit.source != NONE and purse.option[purse.source[unit.source].chosen].input
        accepts = Bits(0)
        for demand in range(demands):
            taker = purse.demand_source[demand]
            # Converters are used in one order, so that none pays for itself.
            is_ready = taker == NONE or (
                unit.colours < MASKS
                and (
                    not is_converted or (unit.source > taker if backwards else unit.source < taker)
                )
            )
            if is_ready and unit.colours & purse.demand[demand]:
                accepts |= bit(demand)
        unit.is_spent = accepts != 0 and offer(matching, demands, place, accepts)
    if matching.open:
        return MANY
    harm = 1 if purse.has_converter else 0  # with no mana left, a Signet is stranded
    for place in range(purse.units):
        unit = purse.unit[purse.order[place]]
        if generic and not unit.is_spent:
            unit.is_spent = True
            generic -= 1
        if unit.price >= DEAR:
            harm += 2 * unit.is_spent
        elif not unit.is_spent:
            harm &= ~1
    return harm


@compiled
def _try(game: Game, state: State, cost: Cost, total: int, spell: int, combination: int) -> int:
    demands = _lay_out(game, state, cost, spell, combination)
    harm = _match(game, demands, total - cost.size, False)
    if harm == MANY and demands > cost.size + 1:
        return _match(game, demands, total - cost.size, True)
    return harm


@compiled
def can_pay(game: Game, state: State, cost: Cost, total: int, spell: int, fresh: bool) -> bool:
    """`total` is the cost after discounts. On a yes, the purse holds the best way to pay."""
    purse = game.purse
    gather(game, state, spell, fresh)
    if total > purse.lasting + purse.dear or cost.colours & ~purse.colours:
        return False
    tries = min(purse.combinations, _TRIES)
    best, least = 0, MANY
    for number in range(tries):
        combination = NONE if number == tries - 1 else number
        harm = _try(game, state, cost, total, spell, combination)
        if harm < least:
            if harm == 0 or combination == NONE:
                return True
            best, least = combination, harm
    return least < MANY and _try(game, state, cost, total, spell, best) < MANY


@compiled
def wears_out(game: Game) -> bool:
    """Whether the payment that `can_pay` found uses up a source, such as a Treasure."""
    purse = game.purse
    for at in range(purse.units):
        unit = purse.unit[at]
        if unit.is_spent and unit.source != NONE:
            source = purse.source[unit.source]
            # A Vivid land still makes mana once its counters are gone.
            if purse.option[source.chosen].price and purse.option[source.start].price:
                return True
    return False


@compiled
def pay(game: Game, state: State, cost: Cost, total: int, spell: int) -> bool:
    if not total:
        return True
    if not can_pay(game, state, cost, total, spell, False):
        return False
    purse = game.purse
    spent = 0
    # From the end, so that removing one does not move those still to come.
    last = purse.units - 1
    while last >= 0:
        number = purse.unit[last].source
        first = last
        if number == NONE:
            if purse.unit[last].is_spent:
                remove(state.pool, purse.unit[last].at)
                spent += 1
        else:
            first -= purse.option[purse.source[number].chosen].size - 1
            spent += _use(game, state, number, first, last + 1)
        last = first - 1
    note(game, state, PAYS, NONE, total, spent)
    return True


@compiled
def _use(game: Game, state: State, number: int, first: int, stop: int) -> int:
    """Tap a source if any of its mana is spent; the rest floats. Gives the mana spent."""
    purse = game.purse
    source = purse.source[number]
    option = purse.option[source.chosen]
    spent = 0
    for at in range(first, stop):
        spent += purse.unit[at].is_spent
    if not spent and not option.input:
        return 0
    for at in range(first, stop):
        if not purse.unit[at].is_spent:
            push(state.pool, purse.unit[at].colours)
    mode, permanent = game.mode[option.mode], state.board[source.owner]
    note(game, state, MAKES, permanent.kind, option.size, permanent.serial)
    permanent.tapped |= mode.taps
    permanent.counters -= mode.counters
    if mode.sacrifices:
        put(game, state, leave_board(game, state, source.owner, GRAVEYARD), GRAVEYARD, 0)
    return spent
