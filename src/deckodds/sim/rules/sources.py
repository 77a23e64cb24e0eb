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
def takes_mana(game: Game, spell: int) -> bool:
    return spell < 0 or not game.kind[spell].takes_no_mana


@compiled
def restriction_of(mana: int) -> int:
    return (mana >> 8) - 1


@compiled
def add_to_pool(game: Game, state: State, mana: int, count: int) -> None:
    """Add mana to the pool, which is kept in order. A negative count takes it out."""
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
def _reaches(game: Game, state: State, giver: int, cards: int, place: int) -> bool:
    if cards == NONE:
        return state.board[giver].host == state.board[place].serial
    return fits(game, cards, state.board[place].kind)


@compiled
def _add_bonuses(game: Game, state: State, place: int, start: int) -> None:
    """Apply bonuses and multipliers to a permanent's mana, which is the purse's from `start` on."""
    purse = game.purse
    made, stop = purse.lot[start].mana & SIX_TYPES, purse.lots
    for at in range(state.permanents):
        span = game.kind[state.board[at].kind].standing
        for number in range(span.start, span.stop):
            standing = game.standing[number]
            if standing.gift == Gift.BONUS and _reaches(game, state, at, standing.cards, place):
                only = state.board[at].colours if standing.made == NONE else standing.made
                card = game.kind[state.board[place].kind].card
                is_namesake = card != NONE and card == state.board[at].held
                if (not standing.made or not made & ~only) and (is_namesake or not standing.is_own):
                    make_mana(game, state, game.mode[standing.target], at, made)
            elif standing.gift == Gift.MULTIPLY and _reaches(
                game, state, at, standing.cards, place
            ):
                for lot in range(start, stop):
                    purse.lot[lot].count = min(MANY, purse.lot[lot].count * standing.target)


@compiled
def _new_option(game: Game, mode: int, start: int, stop: int) -> None:
    """Add an option to the source that is being listed. The mode NONE leaves it unused."""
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
def _can_use(game: Game, state: State, at: int, mode: Mode, spell: int, fresh: bool) -> bool:
    permanent = state.board[at]
    is_busy = permanent.tapped or (permanent.sick and not mode.is_help)
    if fresh:
        is_busy = permanent.tapped and game.kind[permanent.kind].stays_tapped
    return (
        not (mode.taps and is_busy)
        and permanent.counters >= mode.counters
        and state.life > mode.life
        and not (mode.energy and state.tally[game.energy] < mode.energy)
        and may_pay(game, mode.only_for, spell)
        and (mode.is_help or takes_mana(game, spell))
        and all_hold(game, state, mode.conditions, at)
    )


@compiled
def _make_with_bonuses(game: Game, state: State, at: int, mode: Mode) -> None:
    start, permanent = game.purse.lots, state.board[at]
    make_mana(game, state, mode, at, game.kind[permanent.kind].snow * (not mode.is_help))
    is_tapped_for_mana = game.purse.lots > start and mode.taps and not mode.is_help
    if is_tapped_for_mana and (state.givers or permanent.is_host):
        _add_bonuses(game, state, at, start)


@compiled
def _list_modes(game: Game, state: State, at: int, spell: int, fresh: bool) -> int:
    """List the modes that a permanent can use in `purse.mode`, and return their number."""
    purse, kind, modes = game.purse, state.board[at].kind, 0
    for giver in range(state.permanents if state.givers or state.board[at].is_host else 0):
        span = game.kind[state.board[giver].kind].standing
        for number in range(span.start, span.stop):
            standing = game.standing[number]
            if (
                standing.gift == Gift.ABILITY
                and _reaches(game, state, giver, standing.cards, at)
                and all_hold(game, state, standing.conditions, giver)
                and _can_use(game, state, at, game.mode[standing.target], spell, fresh)
            ):
                is_new = True
                for earlier in range(modes):
                    is_new &= purse.mode[earlier] != standing.target
                purse.mode[modes] = standing.target
                modes += is_new
    for number in range(game.kind[kind].modes.start, game.kind[kind].modes.stop):
        if _can_use(game, state, at, game.mode[number], spell, fresh):
            purse.mode[modes] = number
            modes += 1
            if game.mode[number].is_best:
                break
    return modes


@compiled
def _add_option(game: Game, state: State, at: int, number: int) -> None:
    purse, mode = game.purse, game.mode[number]
    start = purse.lots
    _make_with_bonuses(game, state, at, mode)
    if purse.lots == start:
        return
    made, has_others = purse.lot[start], purse.source[purse.sources].options > 0
    if has_others and purse.lots == start + 1 and made.count == 1 and not mode.input.total:
        # One mana of either colour needs no choice before the payment.
        last = purse.option[purse.options - 1]
        if last.amount == 1 and not last.input and last.price == mode.price and not mode.is_help:
            other = purse.lot[last.start]
            if restriction_of(other.mana) == mode.only_for:
                other.mana |= made.mana
                purse.lots = start
                return
    if not has_others and mode.input.total:
        _new_option(game, NONE, start, start)
    _new_option(game, number, start, purse.lots)


@compiled
def _add_source(game: Game, state: State, at: int, spell: int, fresh: bool) -> None:
    purse = game.purse
    source = purse.source[purse.sources]
    source.place = at
    source.start = purse.options
    source.options = source.chosen = 0
    for number in range(_list_modes(game, state, at, spell, fresh)):
        _add_option(game, state, at, purse.mode[number])
    purse.sources += source.options > 0


@compiled
def gather(game: Game, state: State, spell: int, fresh: bool) -> None:
    """Lists the sources for a spell in the purse; `fresh`, as they will be next turn."""
    empty_purse(game.purse)
    for at in range(state.permanents):
        if game.kind[state.board[at].kind].modes.stop or state.givers or state.board[at].is_host:
            _add_source(game, state, at, spell, fresh)


@compiled
def _find_share(game: Game, state: State, at: int, spell: int, fresh: bool) -> None:
    purse, share = game.purse, game.purse.share
    share.most = share.lasting = share.converted = share.input = share.colours = share.twice = 0
    for number in range(_list_modes(game, state, at, spell, fresh)):
        mode = game.mode[purse.mode[number]]
        amount = mode.amount
        if amount and not (state.givers or state.board[at].is_host):
            share.colours |= mode.colours | game.kind[state.board[at].kind].snow
            share.twice |= mode.twice
        else:
            amount = purse.lots = 0
            _make_with_bonuses(game, state, at, mode)
            for lot in range(purse.lots):
                amount += purse.lot[lot].count
                share.colours |= purse.lot[lot].mana
                share.twice |= purse.lot[lot].mana * (purse.lot[lot].count > 1)
        if not mode.input.total:
            share.most = max(share.most, amount)
            share.lasting = max(share.lasting, amount * (mode.price < DEAR))
        elif amount - mode.input.total > share.converted:
            share.converted, share.input = amount - mode.input.total, mode.input.total


@compiled
def survey(game: Game, state: State, supply: Supply, spell: int, fresh: bool) -> None:
    """Adds up the mana for a spell; `fresh`, as it will be next turn."""
    share = game.purse.share
    total = dear = colours = spread = gain = 0
    least = MANY
    for at in range(state.permanents):
        permanent = state.board[at]
        kind = game.kind[permanent.kind]
        if state.givers or permanent.is_host or (kind.modes.stop and not kind.plain):
            _find_share(game, state, at, spell, fresh)
            total += share.most
            dear += share.most - share.lasting
            colours |= share.colours
            spread += game.spread[share.colours & SIX_TYPES] + game.spread[share.twice & SIX_TYPES]
            if share.converted > share.most:
                gain += share.converted - share.most
                least = min(least, share.input + share.most)
        else:
            is_ready = fresh | ((not permanent.tapped) & (not permanent.sick))
            total += kind.plain * is_ready
            colours |= kind.plain_colours * is_ready
            spread += kind.plain_spread * is_ready
    for at in range(0 if fresh else state.lots):
        lot = state.pool[at]
        if may_pay(game, restriction_of(lot.mana), spell):
            total += lot.count
            colours |= lot.mana
            spread += game.spread[lot.mana & SIX_TYPES] * min(lot.count, 8)
    # A Signet adds to the total only if there is other mana to put in.
    supply.has_converter = total >= least
    supply.total = min(MANY, total + gain * supply.has_converter)
    supply.dear = min(MANY, dear)
    supply.colours = colours & MASKS - 1
    supply.is_restricted = colours >= MASKS
    supply.spread = spread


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
            if worth > most and not game.mode[option.mode].is_help:
                best, most = number, worth
    return best


@compiled
def float_mana(game: Game, state: State, at: int) -> None:
    """Taps a permanent for its mana before it leaves or untaps, if that costs nothing."""
    number = NONE if state.is_in_combat else free_mana(game, state, at)
    if number != NONE:
        option, permanent = game.purse.option[number], state.board[at]
        for lot in range(option.start, option.stop):
            add_to_pool(game, state, game.purse.lot[lot].mana, game.purse.lot[lot].count)
        permanent.tapped = True
        note(game, state, Happening.FLOATS, permanent.kind, option.amount, permanent.serial)
