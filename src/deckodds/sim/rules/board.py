"""Permanents enter, change and leave."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import all_hold, fits
from deckodds.sim.rules.piles import count_spent, note, place_of, tally
from deckodds.sim.rules.state import MOST_PERMANENTS, Full, Game, Happening, Permanent, State
from deckodds.sim.rules.triggers import fire, fire_all, hand_down, put_on_stack
from deckodds.sim.tables.codes import NONE, ZONES, Gift, Trigger, Zone


@compiled
def _count_permanent(game: Game, state: State, kind: int, change: int) -> None:
    about = game.kind[kind]
    state.givers += change * about.gives_mana
    state.discounters += change * about.gives_discount
    state.voiders += change * about.voids_graveyard
    state.variants += change * (about.base != kind)
    state.drops += change * about.extra_lands
    tally(game, state, kind, Zone.BOARD, change)


@compiled
def _gather_triggers(game: Game, state: State) -> None:
    state.triggers = game.buried_triggers
    for at in range(state.permanents):
        state.triggers |= game.kind[state.board[at].kind].triggers


@compiled
def _has_attached(game: Game, state: State, serial: int, cards: int) -> bool:
    found = False
    for at in range(0 if serial == NONE else state.permanents):
        found |= state.board[at].host == serial and fits(game, cards, state.board[at].kind)
    return found


@compiled
def _variant(game: Game, state: State, base: int, serial: int) -> int:
    """The kind with all that other cards give it now."""
    gains, number = game.kind[base].gains, 0
    for at in range(gains.start, gains.stop):
        gain = game.standing[at]
        this = place_of(state, serial) if gain.is_own else NONE
        if (
            not (gain.is_own and this == NONE)
            and all_hold(game, state, gain.conditions, this)
            and (gain.cards == NONE or _has_attached(game, state, serial, gain.cards))
        ):
            number |= 1 << at - gains.start
    return game.kind[base].variants + number - 1 if number else base


@compiled
def change_kind(game: Game, state: State, at: int, base: int) -> int:
    """Turn a permanent into `base` with its gains, and return its new place."""
    permanent = state.board[at]
    kind = _variant(game, state, base, permanent.serial)
    if kind == permanent.kind:
        return at
    _count_permanent(game, state, permanent.kind, -1)
    _count_permanent(game, state, kind, 1)
    permanent.kind = kind
    permanent.sick = permanent.is_new and game.kind[kind].waits
    twin = game.kind[kind].twin
    game.shifted = permanent
    while at and game.kind[state.board[at - 1].kind].twin > twin:
        state.board[at] = state.board[at - 1]
        at -= 1
    while at + 1 < state.permanents and game.kind[state.board[at + 1].kind].twin < twin:
        state.board[at] = state.board[at + 1]
        at += 1
    state.board[at] = game.shifted
    _gather_triggers(game, state)
    return at


@compiled
def renew_variants(game: Game, state: State) -> None:
    """Bring each permanent's gains up to date. A variant is its base's twin, so none moves."""
    if game.gain_givers != NONE and (state.variants or state.tally[game.gain_givers]):
        for at in range(state.permanents):
            base = game.kind[state.board[at].kind].base
            if game.kind[base].variants != NONE:
                change_kind(game, state, at, base)


@compiled
def _enters_untapped(game: Game, state: State, kind: int) -> bool:
    found = False
    for at in range(state.permanents * (game.gifts >> Gift.UNTAPPED & 1)):
        span = game.kind[state.board[at].kind].standing
        for number in range(span.start, span.stop):
            standing = game.standing[number]
            found |= standing.gift == Gift.UNTAPPED and fits(game, standing.cards, kind)
    return found


@compiled
def check_legend(game: Game, state: State, at: int) -> None:
    permanent = state.board[at]
    legend = game.kind[permanent.kind].legend
    for other in range(0 if legend == NONE else state.permanents):
        if other != at and game.kind[state.board[other].kind].legend == legend:
            put_on_stack(game, state, game.legend_rule, permanent.kind, permanent.serial)
            return


@compiled
def arrive(game: Game, state: State, at: int, was_cast: bool) -> None:
    """Fire the triggers on a permanent's entering, once it has made its choices."""
    permanent = state.board[at]
    kind, serial = permanent.kind, permanent.serial
    permanent.tapped = permanent.tapped and not _enters_untapped(game, state, kind)
    tally(game, state, kind, Zone.ENTERED_NOW, 1)
    fire_all(game, state, Trigger.ANOTHER_ENTERS, kind, serial)
    if permanent.tapped:
        fire_all(game, state, Trigger.ANOTHER_ENTERS_TAPPED, kind, serial)
    first = state.waiting
    fire(game, state, kind, serial, Trigger.ENTERS, kind, serial)
    if was_cast:
        hand_down(state, first)
    check_legend(game, state, at)


@compiled
def welcome(game: Game, state: State, at: int, was_cast: bool) -> None:
    """Put a new permanent's choices on the stack, or let it arrive at once if it has none."""
    kind, serial, first = state.board[at].kind, state.board[at].serial, state.waiting
    fire(game, state, kind, serial, Trigger.AS_ENTERS, kind, serial)
    if state.waiting == first:
        arrive(game, state, at, was_cast)
    elif was_cast:
        hand_down(state, first)


@compiled
def _is_late(game: Game, state: State, kind: int, first: int) -> bool:
    """Whether it enters tapped by its own text, which does not see those entering with it."""
    about = game.kind[kind]
    if about.enters_tapped or not about.unless.stop:
        return about.enters_tapped
    holds = False
    for change in (-1, 1):
        for at in range(state.permanents):
            if state.board[at].serial >= first:
                tally(game, state, state.board[at].kind, Zone.BOARD, change)
        holds |= change < 0 and all_hold(game, state, about.unless, NONE)
    return not holds


@compiled
def place(game: Game, state: State, base: int, tapped: bool, was_cast: bool, first: int) -> int:
    """Put a permanent on the board, and return its serial.

    It is welcomed later, with the others that enter together, from the serial `first` on.
    """
    if state.permanents == MOST_PERMANENTS:
        game.full = Full.PERMANENTS
        return NONE
    kind = _variant(game, state, base, NONE)
    about = game.kind[kind]
    tapped = tapped or _is_late(game, state, kind, first)
    tapped = tapped and not _enters_untapped(game, state, kind)
    at = state.permanents
    while at and game.kind[state.board[at - 1].kind].twin > about.twin:
        state.board[at] = state.board[at - 1]
        at -= 1
    state.serial += 1
    state.permanents += 1
    state.triggers |= about.triggers
    permanent = state.board[at]
    permanent.kind = kind
    permanent.counters = about.counters
    permanent.serial = state.serial
    permanent.host = permanent.own = permanent.former = permanent.held = NONE
    permanent.colours = permanent.done = 0
    permanent.tapped = tapped
    permanent.sick = about.waits
    permanent.used = permanent.is_host = permanent.is_picked = False
    permanent.is_doomed = permanent.is_exerted = permanent.is_attacking = False
    # These two are noted only if anything asks, so that more positions are equal.
    permanent.is_new = game.has_changes
    permanent.was_cast = was_cast and game.presence[kind * ZONES + Zone.SPENT].mark != 0
    _count_permanent(game, state, kind, 1)
    note(game, state, Happening.ENTERS, kind, tapped, state.serial)
    return state.serial


@compiled
def welcome_those(game: Game, state: State) -> None:
    """Welcome all the permanents that the step has placed, so that each sees the others enter."""
    for serial in range(state.now.that, state.now.last_that + 1):
        welcome(game, state, place_of(state, serial), False)


@compiled
def enter(game: Game, state: State, base: int, was_cast: bool) -> int:
    """Place and welcome one permanent, and return its serial."""
    serial = place(game, state, base, False, was_cast, state.serial + 1)
    if serial != NONE:
        welcome(game, state, place_of(state, serial), was_cast)
    return serial


@compiled
def leave(game: Game, state: State, at: int, to: Zone) -> int:
    """Take a permanent off the board, and return its own kind, not that of what it copied."""
    permanent = state.board[at]
    kind, counters = permanent.kind, permanent.counters
    own = kind if permanent.own == NONE else permanent.own
    is_kept = to == Zone.GRAVEYARD or to == Zone.EXILE or to == Zone.PLAYABLE_ALWAYS
    if permanent.was_cast and is_kept:
        count_spent(game, state, own, 1)
    if permanent.serial == state.now.this:
        state.now.counters = counters
    state.has_orphans |= permanent.is_host or permanent.host != NONE
    _count_permanent(game, state, kind, -1)
    state.permanents -= 1
    for later in range(at, state.permanents):
        state.board[later] = state.board[later + 1]
    if game.kind[kind].triggers > 1 << Trigger.ACTIVATED:
        _gather_triggers(game, state)
    first = state.waiting
    fire(game, state, kind, NONE, Trigger.LEAVES, kind, NONE)
    if to == Zone.GRAVEYARD:
        fire(game, state, kind, NONE, Trigger.DIES, kind, NONE)
    for frame in range(first, state.waiting):
        state.stack[frame].counters = counters
    if to == Zone.GRAVEYARD:
        tally(game, state, kind, Zone.DIED_NOW, 1)
        fire_all(game, state, Trigger.ANOTHER_DIES, kind, NONE)
    return own


@compiled
def attach(state: State, serial: int, host: int) -> None:
    at = place_of(state, serial)
    if at != NONE:
        state.board[at].host = host
        state.board[place_of(state, host)].is_host = state.has_orphans = True


@compiled
def untap(game: Game, permanent: Permanent) -> None:
    if permanent.tapped and permanent.counters and game.kind[permanent.kind].is_stunned:
        permanent.counters -= 1
    else:
        permanent.tapped = False
