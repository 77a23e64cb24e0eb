"""The steps that are done to cards: to those that the player picks, or to this one or that."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import all_hold, amount_of, fits
from deckodds.sim.rules.board import (
    attach,
    change_kind,
    check_legend,
    enter,
    place,
    untap,
    welcome,
    welcome_those,
)
from deckodds.sim.rules.decisions import (
    EITHER,
    YES,
    ask,
    can_enter,
    halt,
    list_picks,
    name_floating_mana,
    place_picked,
    place_rolled,
    take_answer,
)
from deckodds.sim.rules.evolution import evolve, make_active
from deckodds.sim.rules.library import roll, show_prizes, shuffle
from deckodds.sim.rules.piles import card_at, file_in, find, note, place_of, push, remove, tally
from deckodds.sim.rules.sources import float_mana
from deckodds.sim.rules.state import MOVED, PASS, RECASTS, Game, Happening, Pending, State
from deckodds.sim.rules.zones import bound_for, put, take
from deckodds.sim.tables.codes import MANY, NONE, Op, Trigger, Zone
from deckodds.sim.tables.rows import Step

_MOST_DOUBLINGS = 11
"""More would fill the battlefield anyway."""


@compiled
def forget_that(state: State) -> None:
    """Reset "that", so that it means the permanents that enter from now on."""
    state.now.that, state.now.last_that = state.serial + 1, state.serial


@compiled
def forget_name(state: State) -> None:
    if state.now.has_named:
        remove(state, Zone.SET_ASIDE, find(state, Zone.SET_ASIDE, state.now.cause))
        state.now.has_named = False


@compiled
def create(game: Game, state: State, kind: int, number: int, tapped: bool) -> None:
    if game.doublers != NONE:
        number <<= min(_MOST_DOUBLINGS, state.tally[game.doublers])
    while number and not game.full:
        note(game, state, Happening.MOVES, kind, Zone.NOWHERE, Zone.BOARD)
        state.now.last_that = place(game, state, kind, tapped, False, state.now.that)
        number -= 1


@compiled
def _move(game: Game, state: State, step: Step, origin: Zone, at: int) -> None:
    now = state.now
    if step.to == Zone.RECAST:
        kind = card_at(state, origin, at)
        file_in(game, state, RECASTS, game.kind[kind].twin)
        note(game, state, Happening.MOVES, kind, origin, Zone.RECAST)
        return
    if origin == Zone.BOARD and step.is_hostile:
        state.board[at].was_cast = False  # a destroyed card does not count
    elif origin == Zone.BOARD and not step.untapped:
        float_mana(game, state, at)
    to = bound_for(state, origin, at, Zone.EXILE if step.to == Zone.HELD else step.to)
    kind = take(game, state, origin, at, to)
    if to == Zone.BOARD:
        now.last_that = place(game, state, kind, step.tapped, False, now.that)
        now.this = now.last_that if step.origin == Zone.THIS else now.this
    elif to != Zone.STACK:
        put(game, state, kind, to)
    if step.to == Zone.HELD and place_of(state, now.this) != NONE:
        state.board[place_of(state, now.this)].held = game.kind[kind].card
    if to == Zone.OFFERED:
        state.declined = Zone.EXILE if step.declined == Zone.BOARD else step.declined
        state.declined = origin if step.declined == Zone.THIS else state.declined
        is_miracle = game.ability[now.ability].trigger == Trigger.DRAWN_FIRST
        state.offer_x, state.offer_spent = (
            now.x * is_miracle,
            now.spent * (step.origin == Zone.THIS),
        )
        state.offer_is_doomed = step.then_exiled
    if step.is_mulligan:
        tally(game, state, kind, Zone.BOTTOMED, 1)
    if step.is_read:
        push(game, state, MOVED, kind)


@compiled
def _become(game: Game, state: State, step: Step, base: int) -> None:
    now, at = state.now, place_of(state, state.now.this)
    if at == NONE:
        return
    permanent, about = state.board[at], game.kind[base]
    old = game.kind[permanent.kind].base
    note(game, state, Happening.BECOMES, old, base, 0)
    permanent.own = old if permanent.own == NONE else permanent.own
    if not step.is_passing or permanent.former == NONE:
        permanent.former = old if step.is_passing else NONE
    if step.is_entering:
        is_late = about.enters_tapped or not all_hold(game, state, about.unless, NONE)
        permanent.tapped |= step.tapped or is_late
        permanent.counters = about.counters
    at = change_kind(game, state, at, base)
    if step.is_entering:
        now.x = 0
        welcome(game, state, at, now.was_cast)
        now.step += 1  # past its own arrival
    else:
        check_legend(game, state, at)


@compiled
def _copy(game: Game, state: State, step: Step, kind: int) -> None:
    if kind != NONE and fits(game, step.cards, kind):
        token = game.link[step.rows.start + kind] if step.rows.stop else game.kind[kind].token
        this = place_of(state, state.now.this)
        number = 1 if step.times == NONE else amount_of(game, state, step.times, this)
        if token != NONE:
            create(game, state, token, number, step.tapped)


@compiled
def copy_each(game: Game, state: State, step: Step) -> None:
    forget_that(state)
    for at in range(state.permanents):
        state.board[at].is_picked = state.board[at].is_new or not step.only_new
    at = 0
    while at < state.permanents:  # a token only moves those still to come further on
        if state.board[at].is_picked:
            state.board[at].is_picked = False
            _copy(game, state, step, state.board[at].kind)
        at += 1
    welcome_those(game, state)


@compiled
def _treat(game: Game, state: State, step: Step, origin: Zone, at: int) -> None:
    """Carry the step out on one card."""
    op = step.op
    if op == Op.MOVE:
        _move(game, state, step, origin, at)
        return
    if op == Op.NAME:
        state.now.cause, state.now.has_named = at, True
        file_in(game, state, Zone.SET_ASIDE, at)
        return
    picked = state.board[at * (origin == Zone.BOARD)]
    kind = picked.kind if origin == Zone.BOARD else card_at(state, origin, at)
    if op == Op.COPY:
        _copy(game, state, step, kind)
    elif op == Op.BECOME:
        _become(
            game, state, step, step.target if step.origin == Zone.THIS else game.kind[kind].base
        )
    elif op == Op.UNTAP:
        float_mana(game, state, at)
        untap(game, picked)
        picked.is_picked = step.origin == Zone.BOARD
        note(game, state, Happening.UNTAPS, kind, 0, picked.serial)
    elif op == Op.TAP:
        picked.tapped = True
        note(game, state, Happening.TAPS, kind, 0, picked.serial)
    elif op == Op.ATTACH:
        note(game, state, Happening.ATTACHES, kind, 0, picked.serial)
        attach(state, state.now.this, picked.serial)
    elif op == Op.EVOLVE:
        evolve(game, state, step, at)
    elif op == Op.SWITCH:
        make_active(game, state, step, at)
    elif op == Op.HAUNT:
        host, picked.is_picked = picked.serial, step.origin == Zone.BOARD
        attach(state, enter(game, state, step.target, False), host)
    else:
        picked.is_doomed |= op == Op.DOOM
        picked.is_exerted |= op == Op.EXERT
        picked.sick &= op != Op.HASTEN
        picked.is_new &= op != Op.HASTEN


@compiled
def _brings_permanents(step: Step) -> bool:
    return step.op == Op.COPY or (step.op == Op.MOVE and step.to == Zone.BOARD)


@compiled
def _begin(game: Game, state: State, step: Step, amount: int, this: int) -> None:
    now = state.now
    now.wanted = amount
    if step.value != NONE:
        now.value = amount_of(game, state, step.value, this)
    if step.goes_on:
        now.wanted -= (state.size[MOVED] - now.moved_from) * (amount < MANY)
    elif step.op == Op.MOVE and not step.minds_costs:
        state.size[MOVED] = now.moved_from
    if _brings_permanents(step):
        forget_that(state)
    if step.op == Op.NAME:
        forget_name(state)
        now.cause = NONE
    elif step.origin == Zone.LIBRARY:
        shuffle(game, state)
        if not state.knows_prizes and state.is_real:
            show_prizes(game, state)
        elif not state.knows_prizes:
            halt(state)
    now.floor = state.size[Zone.TOP] if step.to == Zone.TOP else 0


@compiled
def _treat_those(game: Game, state: State, step: Step, this: int) -> bool:
    now = state.now
    first, last, is_done = now.that, now.last_that, False
    if step.optional and first != NONE and ask(state, EITHER) != YES:
        first = NONE
    if state.pending != Pending.NOTHING:
        return True
    _begin(game, state, step, 1, this)
    for serial in range(first, first if first == NONE else last + 1):
        at = place_of(state, serial)
        if at != NONE and (step.cards == NONE or fits(game, step.cards, state.board[at].kind)):
            _treat(game, state, step, Zone.BOARD, at)
            is_done = True
    if step.op == Op.COPY and not is_done and first == last:
        _copy(game, state, step, now.cause)
    return is_done


@compiled
def _treat_own(game: Game, state: State, step: Step, this: int) -> bool:
    """Carry the step out on this card, or the one exiled with it. False if there is none."""
    now, origin, at = state.now, Zone.BOARD, this
    if step.origin == Zone.HELD:
        origin = Zone.EXILE
        at = NONE if this == NONE else find(state, origin, state.board[this].held)
    elif now.this == NONE and step.op == Op.MOVE and game.ability[now.ability].home != Zone.BOARD:
        origin = game.ability[now.ability].home
        at = find(state, origin, game.kind[now.kind].card)
    if at != NONE and origin != Zone.BOARD and step.to == Zone.BOARD:
        at = at if can_enter(game, state, card_at(state, origin, at)) else NONE
    if at != NONE and step.op == Op.MOVE and (origin == step.to or step.to == Zone.RECAST):
        at = NONE
    if at != NONE and step.optional and ask(state, EITHER) != YES:
        at = NONE
    if state.pending != Pending.NOTHING:
        return True
    _begin(game, state, step, 1, this)
    if at != NONE:
        if step.origin == Zone.HELD:
            state.board[this].held = NONE
        _treat(game, state, step, origin, at)
    elif step.op == Op.COPY:
        _copy(game, state, step, now.kind)
    return at != NONE


@compiled
def _pick(game: Game, state: State, step: Step) -> bool:
    """Pick cards one at a time, and carry the step out on each. False if a cost lacks some."""
    now = state.now
    while now.wanted and not game.full:
        if state.is_blind:
            halt(state)
            return True
        pick, at = take_answer(state), NONE
        if pick == NONE:
            cards = list_picks(game, state, step)
            if step.is_cost and not step.optional and cards < now.wanted < MANY:
                return False
            if not cards:
                break
            pick = game.pick[0]
            all_go = not step.optional and cards <= now.wanted and step.to != Zone.TOP
            if step.at_random and not all_go:
                if not state.is_real:
                    halt(state)
                    return True
                at = place_rolled(game, state, step, roll(game.hidden, cards))
            elif game.picks > 1 and not all_go:
                state.pending = Pending.PICK
                state.choices = game.picks
                return True
        if pick == PASS and at == NONE:
            break
        now.wanted -= now.wanted < MANY
        at = place_picked(game, state, step, pick) if at == NONE else at
        _treat(game, state, step, step.origin, at)
    for at in range(state.permanents if step.op == Op.UNTAP or step.op == Op.HAUNT else 0):
        state.board[at].is_picked = False
    state.has_orphans |= step.op == Op.ATTACH
    return True


@compiled
def treat_cards(game: Game, state: State, step: Step, amount: int, this: int) -> bool:
    """Carry out a step that is done to cards. False if it is a cost that cannot be paid."""
    if step.origin == Zone.NOWHERE:
        enter(game, state, step.target, False)
        return True
    if step.at_random and not name_floating_mana(game, state):
        return True
    if step.origin == Zone.THAT:
        is_paid = _treat_those(game, state, step, this) or not step.is_cost
    elif step.origin >= Zone.THIS:
        is_paid = _treat_own(game, state, step, this) or not step.is_cost
    else:
        if state.now.wanted == NONE:
            _begin(game, state, step, amount, this)
        is_paid = _pick(game, state, step)
    if state.pending == Pending.NOTHING and step.to == Zone.LIBRARY:
        shuffle(game, state)
    elif state.pending == Pending.NOTHING and _brings_permanents(step):
        welcome_those(game, state)
    return is_paid
