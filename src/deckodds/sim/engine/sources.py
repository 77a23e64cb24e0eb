"""What mana the permanents and the pool could make."""

from deckodds.sim.engine.amounts import all_hold, amount_of, colours_among, fits
from deckodds.sim.engine.codes import (
    ANY_SPELL,
    BONUS,
    DEAR,
    EACH_COLOUR_OF,
    FIXED_COLOURS,
    FLOATS,
    GENERIC,
    GRANT,
    MADE_BY,
    MANY,
    MASKS,
    NO_SPELL,
    NONE,
    SAME,
    SIX_TYPES,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import Mode
from deckodds.sim.engine.piles import note, push
from deckodds.sim.engine.scratch import BOARD_ROOM, MOST_MANA, Purse
from deckodds.sim.engine.state import Game, State


@compiled
def may_pay(game: Game, only_for: int, spell: int) -> bool:
    if only_for == NONE or spell == ANY_SPELL:
        return True
    return spell != NO_SPELL and fits(game, only_for, spell)


@compiled
def _make(purse: Purse, colours: int) -> None:
    if purse.made < 4 * MOST_MANA:
        purse.mana[purse.made] = colours | GENERIC
        purse.made += 1


@compiled
def make_mana(game: Game, state: State, mode: Mode, this: int, marks: int) -> None:
    """Add a mode's mana to `purse.mana`. `marks` is snow, or for a bonus the mana just made."""
    purse = game.purse
    times = 1 if mode.times == NONE else min(amount_of(game, state, mode.times, this), MOST_MANA)
    palette = marks & SIX_TYPES
    if mode.palette != FIXED_COLOURS and mode.palette != SAME:
        palette = colours_among(game, state, mode.among, mode.palette == MADE_BY) & SIX_TYPES
    marks = (marks & ~SIX_TYPES) + MASKS * (mode.only_for + 1)
    for _ in range(times):
        if mode.palette == EACH_COLOUR_OF:
            for colour in range(5):
                if palette >> colour & 1:
                    _make(purse, 1 << colour | marks)
        else:
            for at in range(mode.size):
                colours = mode.units[at] or palette
                if colours:
                    _make(purse, colours | marks)


@compiled
def _add_bonuses(game: Game, state: State, kind: int, start: int) -> None:
    made = game.purse.mana[start] & SIX_TYPES
    for at in range(state.permanents):
        span = game.kind[state.board[at].kind].standing
        for number in range(span.start, span.stop):
            standing = game.standing[number]
            if standing.what == BONUS and fits(game, standing.cards, kind):
                make_mana(game, state, game.mode[standing.target], at, made)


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
        or purse.options >= 4 * BOARD_ROOM - 2
        or not may_pay(game, mode.only_for, spell)
        or not all_hold(game, state, mode.conditions, at)
    ):
        return False
    start = purse.made
    make_mana(game, state, mode, at, kind.snow)
    if purse.made == start:
        return False
    if state.standing and mode.taps and kind.host == NONE:
        _add_bonuses(game, state, permanent.kind, start)
    size = purse.made - start
    source = purse.source[purse.sources]
    if source.options and size == 1 and not mode.input.total:
        # One mana of either colour needs no choice before the payment.
        last = purse.option[purse.options - 1]
        is_alike = purse.mana[last.start] // MASKS == purse.mana[start] // MASKS
        if is_alike and last.size == 1 and not last.input and last.price == mode.price:
            purse.mana[last.start] |= purse.mana[start]
            purse.made = start
            return True
    if not source.options and mode.input.total:
        _new_option(purse, NONE, start, 0, 0, 0)  # leaving it unused
    _new_option(purse, number, start, size, mode.input.total, mode.price)
    return True


@compiled
def _new_option(purse: Purse, mode: int, start: int, size: int, input_: int, price: int) -> None:
    option = purse.option[purse.options]
    option.mode = mode
    option.start = start
    option.size = size
    option.input = input_
    option.price = price
    purse.options += 1
    purse.source[purse.sources].options += 1


@compiled
def _add_granted(game: Game, state: State, at: int, spell: int, fresh: bool) -> None:
    for giver in range(state.permanents):
        span = game.kind[state.board[giver].kind].standing
        for number in range(span.start, span.stop):
            standing = game.standing[number]
            if (
                standing.what == GRANT
                and fits(game, standing.cards, state.board[at].kind)
                and all_hold(game, state, standing.conditions, giver)
            ):
                _add_option(game, state, at, standing.target, spell, fresh)


@compiled
def _open_source(purse: Purse, owner: int) -> None:
    source = purse.source[purse.sources]
    source.owner = owner
    source.start = purse.options
    source.options = source.chosen = 0


@compiled
def _add_plain(game: Game, state: State, at: int, fresh: bool) -> None:
    purse, permanent = game.purse, state.board[at]
    kind = game.kind[permanent.kind]
    has_room = purse.made < 4 * MOST_MANA and purse.options < 4 * BOARD_ROOM - 2
    if kind.plain and has_room and (fresh or not (permanent.tapped or permanent.sick)):
        _open_source(purse, at)
        _new_option(purse, kind.modes.start, purse.made, 1, 0, 0)
        _make(purse, kind.plain)
        purse.sources += 1


@compiled
def _add_source(game: Game, state: State, at: int, spell: int, fresh: bool) -> None:
    purse, kind = game.purse, game.kind[state.board[at].kind]
    _open_source(purse, at)
    if state.standing:
        _add_granted(game, state, at, spell, fresh)
    for number in range(kind.modes.start, kind.modes.stop):
        if _add_option(game, state, at, number, spell, fresh) and game.mode[number].is_best:
            break
    if purse.source[purse.sources].options:
        purse.sources += 1


@compiled
def empty_purse(purse: Purse) -> None:
    purse.sources = purse.options = purse.made = 0


@compiled
def add_up(game: Game, state: State, spell: int, fresh: bool) -> None:
    """The most mana that could be made, whatever the colours; `fresh`, as it will be next turn."""
    _gather(game, state, spell, fresh, False)


@compiled
def gather(game: Game, state: State, spell: int, fresh: bool) -> None:
    """The same, with every source listed."""
    _gather(game, state, spell, fresh, True)


@compiled
def _gather(game: Game, state: State, spell: int, fresh: bool, lists_all: bool) -> None:
    purse = game.purse
    empty_purse(purse)
    lasting = dear = colours = 0
    for at in range(state.permanents):
        permanent = state.board[at]
        kind = game.kind[permanent.kind]
        if state.standing or (not kind.plain and kind.modes.stop):
            _add_source(game, state, at, spell, fresh)
        elif lists_all:
            _add_plain(game, state, at, fresh)
        else:
            is_ready = (kind.plain != 0) & (fresh | (not permanent.tapped) & (not permanent.sick))
            lasting += is_ready
            colours |= kind.plain * is_ready
    for at in range(0 if fresh else state.pool.size):
        if may_pay(game, state.pool.cards[at] // MASKS - 1, spell):
            lasting += 1
            colours |= state.pool.cards[at]
    for at in range(purse.made):
        colours |= purse.mana[at]
    purse.combinations = 1
    purse.has_converter = False
    for number in range(purse.sources):
        source = purse.source[number]
        kept = most = 0
        for at in range(source.start, source.start + source.options):
            option = purse.option[at]
            if not option.input:
                most = max(most, option.size)
                kept = kept if option.price >= DEAR else max(kept, option.size)
        lasting += kept
        dear += most - kept
        source.chosen = most
        purse.combinations = min(MANY, purse.combinations * source.options)
    purse.lasting = lasting
    purse.dear = dear
    purse.colours = colours % MASKS
    if purse.combinations > 1:
        _add_converters(purse)
        _add_converters(purse)  # those that the first ones pay for


@compiled
def _add_converters(purse: Purse) -> None:
    """A Signet adds to the total only if there is other mana to put in."""
    for number in range(purse.sources):
        source = purse.source[number]
        for at in range(source.start, source.start + source.options):
            option = purse.option[at]
            gain = option.size - option.input - source.chosen
            if gain > 0 and option.input <= purse.lasting + purse.dear - source.chosen:
                source.chosen += gain
                purse.has_converter = True
                if option.price >= DEAR:
                    purse.dear += gain
                else:
                    purse.lasting += gain


@compiled
def add_to_pool(game: Game, state: State, size: int) -> None:
    """The first mana in the purse."""
    for at in range(size):
        push(state.pool, game.purse.mana[at])


@compiled
def float_mana(game: Game, state: State, at: int) -> bool:
    """Tap a permanent for its mana before it leaves or untaps, if that costs nothing."""
    purse, permanent = game.purse, state.board[at]
    empty_purse(purse)
    _add_source(game, state, at, NO_SPELL, False)
    option = purse.option[0]
    if not purse.sources or not option.size or option.price % DEAR:
        return False
    add_to_pool(game, state, option.size)
    permanent.tapped = True
    note(game, state, FLOATS, permanent.kind, option.size, permanent.serial)
    return True
