"""Pays a mana cost: picks each source's mode, and matches the mana to the symbols.

The usual payment spends what is easiest to spare. Where that uses up a colour which other cards
ask for, the payment that spares it is offered too.
"""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import all_hold, amount_of, count_in_spread, fits
from deckodds.sim.rules.decisions import are_alike
from deckodds.sim.rules.payment_match import offer
from deckodds.sim.rules.piles import card_at, change_life, change_stock, note
from deckodds.sim.rules.sources import add_to_pool, gather, may_pay, restriction_of, takes_mana
from deckodds.sim.rules.state import MOST_SIZE, Full, Game, Happening, Purse, State
from deckodds.sim.rules.zones import move_card
from deckodds.sim.tables.codes import (
    AT_HAND,
    DEAR,
    GENERIC,
    MANY,
    MASKS,
    NONE,
    SIX_TYPES,
    Gift,
    Zone,
)
from deckodds.sim.tables.rows import MOST_DEMANDS, Ability, Cost, Span

USUAL, SPARING_GRAVEYARD = 6, 7
"""Ways to pay. The numbers 0 to 5 each spare a type of mana, `USUAL` spares none, and
`SPARING_GRAVEYARD` delves as little as it can."""
_MADE, _UNTAPPED, _SPARED = 90, 100, 10_000
"""Prices of mana, before its colour: `_MADE` if it floats, `_UNTAPPED` from a source, and `_SPARED`
more if it is to be spared. The first two are close, so a floating colour can stay."""
_PATIENT_TRIES, _MOST_TRIES = 32, 2_000
"""Combinations of modes to try: `_PATIENT_TRIES` to better a payment, `_MOST_TRIES` to find one."""
_WINDFALL = 2
"""Colours are spared for the cards that cost at most so much more than the mana that is left."""


@compiled
def _discount(game: Game, state: State, spell: Ability, span: Span, this: int) -> int:
    less = 0
    for number in range(span.start, span.stop):
        standing = game.standing[number]
        if (
            standing.gift == Gift.DISCOUNT
            and (standing.cards == NONE or fits(game, standing.cards, spell.spender))
            and all_hold(game, state, standing.conditions, this)
        ):
            less += amount_of(game, state, standing.target, this)
    return less


@compiled
def discounted(game: Game, state: State, ability: Ability, x: int) -> int:
    """The mana that an ability takes after discounts, delve aside."""
    total = ability.cost.total + x * ability.cost.xs
    if not (state.discounters or ability.discounts.stop) or not ability.is_cast:
        return total
    total -= _discount(game, state, ability, ability.discounts, NONE)
    for at in range(state.permanents if state.discounters else 0):
        total -= _discount(game, state, ability, game.kind[state.board[at].kind].standing, at)
    return max(ability.cost.size, total)


@compiled
def price_with(game: Game, state: State, ability: Ability, x: int) -> int:
    """The least mana that an ability takes now with this X, after discounts and delve."""
    total = discounted(game, state, ability, x)
    if ability.delves:
        return max(ability.cost.size, total - state.size[Zone.GRAVEYARD])
    return total


@compiled
def price_of(game: Game, state: State, ability: Ability) -> int:
    return price_with(game, state, ability, 0)


@compiled
def _add_unit(purse: Purse, mana: int, count: int, source: int, price: int) -> None:
    number = purse.units
    unit = purse.unit[number]
    unit.mana = mana
    unit.count = count
    unit.source = source
    unit.price = price
    purse.units += 1
    place = number
    while place and purse.unit[purse.order[place - 1]].price > price:
        purse.order[place] = purse.order[place - 1]
        place -= 1
    purse.order[place] = number


@compiled
def _add_demands(game: Game, cost: Cost, number: int, source: int) -> None:
    purse = game.purse
    if purse.demands + number > MOST_DEMANDS:
        game.full = Full.SOURCES
        return
    for at in range(number):
        purse.demand[purse.demands] = cost.pips[at] if at < cost.size else GENERIC
        purse.taker[purse.demands] = source
        purse.demands += 1


@compiled
def _lay_out(game: Game, state: State, cost: Cost, spell: int, spared: int) -> None:
    """Lists the mana and the symbols, under the sources' chosen modes."""
    purse = game.purse
    purse.units = purse.demands = 0
    _add_demands(game, cost, cost.size, NONE)
    for at in range(state.lots * takes_mana(game, spell)):
        mana = state.pool[at].mana
        if may_pay(game, restriction_of(mana), spell):
            price = 0 if mana >= MASKS else _MADE + 2 * game.price[mana]
            price += _SPARED * (mana & spared != 0)
            _add_unit(purse, mana, state.pool[at].count, NONE, price)
    seen = 0
    for number in range(purse.sources):
        source = purse.source[number]
        option = purse.option[source.start + source.chosen]
        price = _MADE
        if option.input:
            _add_demands(game, game.mode[option.mode].input, option.input, number)
        else:
            price = _UNTAPPED + option.price + game.kind[state.board[source.place].kind].price
        for at in range(option.start, option.stop):
            mana = purse.lot[at].mana
            # A colour that another source has too is easier to spare.
            scarcity = game.price[mana & SIX_TYPES] + game.price[mana & SIX_TYPES & ~seen]
            more = scarcity + _SPARED * (mana & spared != 0) if mana < MASKS else 0
            _add_unit(purse, mana, purse.lot[at].count, number, price + more)
            seen |= mana


@compiled
def _match_symbols(game: Game, backwards: bool) -> bool:
    purse, matching = game.purse, game.matching
    matching.open = (1 << purse.demands) - 1
    for place in range(purse.units):
        unit = purse.unit[purse.order[place]]
        unit.spent = 0
        if not matching.open:
            continue
        is_converted = False
        if unit.source != NONE:
            source = purse.source[unit.source]
            is_converted = purse.option[source.start + source.chosen].input > 0
        accepts = 0
        for demand in range(purse.demands):
            taker = purse.taker[demand]
            # Converters are used in one order, so that none pays for itself.
            is_early = unit.source > taker if backwards else unit.source < taker
            is_ready = taker == NONE or (unit.mana < MASKS and (is_early or not is_converted))
            if is_ready and unit.mana & purse.demand[demand]:
                accepts |= 1 << demand
        while accepts and unit.spent < unit.count and offer(matching, purse.demands, accepts):
            unit.spent += 1
    return not matching.open


@compiled
def _is_too_dear(game: Game, state: State, life: int) -> bool:
    """Whether the sources in use take more energy than there is, or with `life` all the life."""
    purse, energy, last = game.purse, 0, NONE
    for at in range(purse.units):
        number = purse.unit[at].source
        if number != NONE and number != last:
            option = purse.option[purse.source[number].start + purse.source[number].chosen]
            if purse.unit[at].spent or option.input:
                life, last = life + game.mode[option.mode].life, number
                energy += game.mode[option.mode].energy
    lacks_energy = energy > 0 and energy > state.tally[game.energy]
    return lacks_energy or (game.counts_life and life >= state.life)


@compiled
def _try(game: Game, state: State, cost: Cost, total: int, spell: int, spared: int) -> int:
    """Marks the mana to spend. Gives how wasteful that is, or MANY if there is not enough."""
    purse = game.purse
    _lay_out(game, state, cost, spell, spared)
    is_matched = _match_symbols(game, False)
    if not is_matched and purse.demands > cost.size + 1:
        is_matched = _match_symbols(game, True)
    if not is_matched:
        return MANY
    generic = total - cost.size
    dear = left = 0
    for place in range(purse.units):
        unit = purse.unit[purse.order[place]]
        more = min(generic, unit.count - unit.spent)
        unit.spent += more
        generic -= more
        is_dear = unit.price % _SPARED >= DEAR
        dear += is_dear and unit.spent > 0
        left += 0 if is_dear else unit.count - unit.spent
    is_limited = game.counts_life or game.energy != NONE
    if generic or (is_limited and _is_too_dear(game, state, cost.life)):
        return MANY
    lost = 0
    for number in range(purse.sources):
        source = purse.source[number]
        if source.options > 1:
            option = purse.option[source.start + source.chosen]
            # With other mana left, a Signet can still be used later.
            if option.mode != NONE or not left:
                most = 0
                for at in range(source.start, source.start + source.options):
                    other = purse.option[at]
                    most = max(most, (other.amount - other.input) * (other.price <= option.price))
                lost += most - option.amount + option.input
    return min(MANY - 1, 4 * dear + lost)


@compiled
def _next_modes(game: Game, state: State) -> bool:
    """Moves on to another combination. Like permanents take their modes in one order only."""
    purse = game.purse
    for number in range(purse.sources):
        source = purse.source[number]
        if source.chosen + 1 < source.options:
            source.chosen += 1
            for earlier in range(number):
                other = purse.source[earlier]
                is_like = are_alike(game, state.board[other.place], state.board[source.place])
                other.chosen = source.chosen * (is_like and other.options == source.options)
            return True
    return False


@compiled
def can_pay(
    game: Game, state: State, cost: Cost, total: int, spell: int, way: int, fresh: bool
) -> bool:
    """Whether the cost, `total` after discounts, can be paid. The purse then holds how."""
    purse = game.purse
    gather(game, state, spell, fresh)
    spared, least = 1 << way & SIX_TYPES, MANY
    for tries in range(_MOST_TRIES):
        harm = _try(game, state, cost, total, spell, spared)
        if harm == 0:
            return True
        if harm < least:
            least = harm
            for number in range(purse.sources):
                purse.best[number] = purse.source[number].chosen
        if not _next_modes(game, state):
            if least == MANY or not tries:
                return least < MANY
            break
        if least < MANY and tries >= _PATIENT_TRIES:
            break
    for number in range(purse.sources):  # the last resort is the modes that make the most
        source = purse.source[number]
        source.chosen = purse.best[number] if least < MANY else source.options - 1
    return _try(game, state, cost, total, spell, spared) < MANY


@compiled
def colours_to_spare(game: Game, state: State, cost: Cost) -> int:
    """The colours that the purse's payment leaves short for other cards, and could spare."""
    purse = game.purse
    spent = left = units_left = 0
    for at in range(purse.units):
        unit = purse.unit[at]
        spread, rest = game.spread[unit.mana & SIX_TYPES], min(unit.count - unit.spent, 2)
        spent += spread * min(unit.spent, 2)
        left += spread * rest
        units_left += rest
    if not units_left:
        return 0
    needs = game.needs
    for zone in range(AT_HAND):
        for at in range(state.size[zone]):
            kind = game.kind[card_at(state, zone, at)]
            is_near = kind.cheapest <= units_left + _WINDFALL + state.discounters
            needs += kind.needs * (is_near or zone == Zone.COMMAND)
    colours = 0
    for colour in range(6):
        is_short = count_in_spread(left, colour) < min(units_left, count_in_spread(needs, colour))
        if is_short and count_in_spread(spent, colour) > count_in_spread(cost.spread, colour):
            colours |= 1 << colour
    return colours


@compiled
def spend(game: Game, state: State, total: int) -> None:
    """Carries out the purse's payment. A source's mana that is not spent floats."""
    purse = game.purse
    floating = spent = helped = 0
    # From the end, so that a permanent that leaves does not move those still to come.
    stop = purse.units
    while stop:
        number, start = purse.unit[stop - 1].source, stop - 1
        if number == NONE:
            if purse.unit[start].spent:
                add_to_pool(game, state, purse.unit[start].mana, -purse.unit[start].spent)
                floating += purse.unit[start].spent
        else:
            option = purse.option[purse.source[number].start + purse.source[number].chosen]
            start = stop - (option.stop - option.start)
            used = _use(game, state, number, start, stop)
            spent += used
            helped += used if used and game.mode[option.mode].is_help else 0
        stop = start
    state.now.spent = min(MOST_SIZE, state.now.spent + total - helped)
    game.spent += total * state.is_real
    note(game, state, Happening.PAYS, floating, total, floating + spent)


@compiled
def _use(game: Game, state: State, number: int, start: int, stop: int) -> int:
    """Uses a source if any of its mana is spent, and gives how much is."""
    purse = game.purse
    source = purse.source[number]
    option = purse.option[source.start + source.chosen]
    spent = 0
    for at in range(start, stop):
        spent += purse.unit[at].spent
    if not spent and not option.input:
        return 0
    for at in range(start, stop):
        unit = purse.unit[at]
        if unit.spent < unit.count:
            add_to_pool(game, state, unit.mana, unit.count - unit.spent)
    mode, permanent = game.mode[option.mode], state.board[source.place]
    note(game, state, Happening.MAKES, permanent.kind, option.amount, permanent.serial)
    permanent.tapped |= mode.taps
    permanent.counters -= mode.counters
    change_life(game, state, -mode.life)
    if mode.energy:
        change_stock(state, game.energy, -mode.energy)
    if mode.sacrifices:
        move_card(game, state, Zone.BOARD, source.place, Zone.GRAVEYARD)
    return spent
