"""What mana the permanents and the pool could make."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import all_hold, amount_of, colours_among, fits
from deckodds.sim.rules.piles import note
from deckodds.sim.rules.state import (
    MOST_LOTS,
    MOST_OPTIONS,
    Full,
    Game,
    Happening,
    Purse,
    State,
    Supply,
)
from deckodds.sim.tables.codes import (
    ANY_SPELL,
    DEAR,
    GENERIC,
    MANY,
    MASKS,
    NO_SPELL,
    NONE,
    SIX_TYPES,
    Gift,
    Palette,
)
from deckodds.sim.tables.rows import Mode


@compiled
def may_pay(game: Game, only_for: int, spell: int) -> bool:
    if only_for == NONE or spell == ANY_SPELL:
        return True
    return spell != NO_SPELL and fits(game, only_for, spell)


@compiled
def restriction_of(mana: int) -> int:
    return (mana >> 8) - 1


@compiled
def add_to_pool(game: Game, state: State, mana: int, count: int) -> None:
    """A negative count takes mana out. The pool is kept in order."""
    at = 0
    while at < state.lots and state.pool[at].mana < mana:
        at += 1
    if at == state.lots or state.pool[at].mana != mana:
        if state.lots == MOST_LOTS:
            game.full = Full.POOL
            return
        for place in range(state.lots, at, -1):
            state.pool[place] = state.pool[place - 1]
        state.lots += 1
        state.pool[at].mana = mana
        state.pool[at].count = 0
    state.pool[at].count = min(MANY, state.pool[at].count + count)
    if not state.pool[at].count:
        state.lots -= 1
        for place in range(at, state.lots):
            state.pool[place] = state.pool[place + 1]


@compiled
def empty_purse(purse: Purse) -> None:
    purse.sources = purse.options = purse.lots = 0


@compiled
def make_mana(game: Game, state: State, mode: Mode, this: int, marks: int) -> None:
    """Adds a mode's mana to the purse's lots. `marks` is snow, or for a bonus the mana made."""
    purse = game.purse
    times = 1 if mode.times == NONE else amount_of(game, state, mode.times, this)
    for number in range(mode.lots.start, mode.lots.stop):
        lot = game.lot[number]
        palette, colours = lot.palette, lot.mana
        match palette:
            case Palette.FIXED:
                pass
            case Palette.CHOSEN:
                colours &= 0 if this == NONE else state.board[this].colours
            case Palette.COLOURS_OF | Palette.MADE_BY:
                colours &= colours_among(game, state, mode.among, palette == Palette.MADE_BY)
            case Palette.SAME:
                colours &= marks
        if purse.lots == MOST_OPTIONS:
            game.full = Full.SOURCES
        elif colours and times:
            made = purse.lot[purse.lots]
            made.mana = (colours | GENERIC | marks & ~SIX_TYPES) + MASKS * (mode.only_for + 1)
            made.count = min(MANY, lot.count * times)
            purse.lots += 1


@compiled
def _add_bonuses(game: Game, state: State, place: int, made: int) -> None:
    tapped = state.board[place]
    for at in range(state.permanents):
        span = game.kind[state.board[at].kind].standing
        for number in range(span.start, span.stop):
            standing = game.standing[number]
            if standing.gift == Gift.BONUS and (
                state.board[at].host == tapped.serial
                if standing.cards == NONE
                else fits(game, standing.cards, tapped.kind)
            ):
                make_mana(game, state, game.mode[standing.target], at, made)


@compiled
def _new_option(game: Game, mode: int, start: int, stop: int) -> None:
    """For the source that is being added. With no mode, it is left unused."""
    purse = game.purse
    if purse.options == MOST_OPTIONS:
        game.full = Full.SOURCES
        return
    option = purse.option[purse.options]
    option.mode = mode
    option.start = start
    option.stop = stop
    option.amount = 0
    for at in range(start, stop):
        option.amount = min(MANY, option.amount + purse.lot[at].count)
    option.input = 0 if mode == NONE else game.mode[mode].input.total
    option.price = 0 if mode == NONE else game.mode[mode].price
    purse.options += 1
    purse.source[purse.sources].options += 1


@compiled
def _add_option(game: Game, state: State, at: int, number: int, spell: int, fresh: bool) -> bool:
    """Whether the permanent can use this mode, which then joins its options."""
    purse, mode, permanent = game.purse, game.mode[number], state.board[at]
    kind = game.kind[permanent.kind]
    is_busy = permanent.tapped and kind.stays_tapped
    if not fresh:
        is_busy = permanent.tapped or permanent.sick
    if (
        (mode.taps and is_busy)
        or permanent.counters < mode.counters
        or not may_pay(game, mode.only_for, spell)
        or not all_hold(game, state, mode.conditions, at)
    ):
        return False
    start = purse.lots
    make_mana(game, state, mode, at, kind.snow)
    if purse.lots == start:
        return False
    made = purse.lot[start]
    if mode.taps and (state.givers or permanent.is_host):
        _add_bonuses(game, state, at, made.mana & SIX_TYPES)
    has_others = purse.source[purse.sources].options > 0
    if has_others and purse.lots == start + 1 and made.count == 1 and not mode.input.total:
        # One mana of either colour needs no choice before the payment.
        last = purse.option[purse.options - 1]
        if last.amount == 1 and not last.input and last.price == mode.price:
            other = purse.lot[last.start]
            if restriction_of(other.mana) == mode.only_for:
                other.mana |= made.mana
                purse.lots = start
                return True
    if not has_others and mode.input.total:
        _new_option(game, NONE, start, start)
    _new_option(game, number, start, purse.lots)
    return True


@compiled
def _add_source(game: Game, state: State, at: int, spell: int, fresh: bool) -> None:
    purse, kind = game.purse, game.kind[state.board[at].kind]
    source = purse.source[purse.sources]
    source.place = at
    source.start = purse.options
    source.options = source.chosen = 0
    for giver in range(state.permanents if state.givers else 0):
        span = game.kind[state.board[giver].kind].standing
        for number in range(span.start, span.stop):
            standing = game.standing[number]
            if (
                standing.gift == Gift.ABILITY
                and fits(game, standing.cards, state.board[at].kind)
                and all_hold(game, state, standing.conditions, giver)
            ):
                _add_option(game, state, at, standing.target, spell, fresh)
    for number in range(kind.modes.start, kind.modes.stop):
        if _add_option(game, state, at, number, spell, fresh) and game.mode[number].is_best:
            break
    purse.sources += source.options > 0


@compiled
def _add_up(game: Game, supply: Supply) -> None:
    """Adds the purse's sources."""
    purse = game.purse
    has_inputs = False
    for number in range(purse.sources):
        source = purse.source[number]
        kept = most = once = twice = 0
        for at in range(source.start, source.start + source.options):
            option = purse.option[at]
            has_inputs |= option.input > 0
            if not option.input:
                most = max(most, option.amount)
                kept = kept if option.price >= DEAR else max(kept, option.amount)
            for lot in range(option.start, option.stop):
                mana = purse.lot[lot].mana
                once |= mana
                twice |= mana * (purse.lot[lot].count > 1)
        supply.total += most
        supply.dear += most - kept
        supply.colours |= once & MASKS - 1
        supply.is_restricted |= once >= MASKS
        supply.spread += game.spread[once & SIX_TYPES] + game.spread[twice & SIX_TYPES]
        source.most = most
    # A Signet adds to the total only if there is other mana to put in, such as another Signet's.
    for _ in range(2 * has_inputs):
        for number in range(purse.sources):
            source = purse.source[number]
            for at in range(source.start, source.start + source.options):
                option = purse.option[at]
                gain = option.amount - option.input - source.most
                if gain > 0 and option.input <= supply.total - source.most:
                    source.most += gain
                    supply.total += gain
                    supply.dear += gain * (option.price >= DEAR)
                    supply.has_converter = True


@compiled
def survey(game: Game, state: State, supply: Supply, spell: int, fresh: bool, whole: bool) -> None:
    """Adds up the mana for a spell; `fresh`, as it will be next turn.

    With `whole`, the purse then lists every source, and not only the intricate ones.
    """
    empty_purse(game.purse)
    total = colours = spread = 0
    for at in range(state.permanents):
        permanent = state.board[at]
        kind = game.kind[permanent.kind]
        is_ready = fresh | ((not permanent.tapped) & (not permanent.sick))
        if state.givers or permanent.is_host or (kind.modes.stop and not kind.plain):
            _add_source(game, state, at, spell, fresh)
        elif whole:
            if is_ready and kind.plain:
                _add_source(game, state, at, spell, fresh)
        else:
            total += kind.plain * is_ready
            colours |= kind.plain_colours * is_ready
            spread += kind.plain_spread * is_ready
    supply.is_restricted = supply.has_converter = False
    for at in range(0 if fresh else state.lots):
        lot = state.pool[at]
        if may_pay(game, restriction_of(lot.mana), spell):
            total += lot.count
            colours |= lot.mana & MASKS - 1
            spread += game.spread[lot.mana & SIX_TYPES] * min(lot.count, 8)
            supply.is_restricted |= lot.mana >= MASKS
    supply.total = total
    supply.dear = 0
    supply.colours = colours
    supply.spread = spread
    if game.purse.sources:
        _add_up(game, supply)


@compiled
def free_mana(game: Game, state: State, at: int) -> int:
    """The purse's option by which a permanent makes the most for a tap alone; NONE if none."""
    purse = game.purse
    empty_purse(purse)
    _add_source(game, state, at, ANY_SPELL, False)
    best, most = NONE, 0
    for number in range(purse.options):
        option = purse.option[number]
        if option.mode != NONE and not option.input and option.price % DEAR == 0:
            worth = 2 * option.amount + (game.mode[option.mode].only_for == NONE)
            if worth > most:
                best, most = number, worth
    return best


@compiled
def float_mana(game: Game, state: State, at: int) -> None:
    """Taps a permanent for its mana before it leaves or untaps, if that costs nothing."""
    number = free_mana(game, state, at)
    if number != NONE:
        option, permanent = game.purse.option[number], state.board[at]
        for lot in range(option.start, option.stop):
            add_to_pool(game, state, game.purse.lot[lot].mana, game.purse.lot[lot].count)
        permanent.tapped = True
        note(game, state, Happening.FLOATS, permanent.kind, option.amount, permanent.serial)
