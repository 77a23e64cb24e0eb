"""Carries out one step of the ability that is resolving."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import all_hold, amount_of, fits
from deckodds.sim.rules.decisions import (
    EITHER,
    NO,
    YES,
    ask,
    ask_colour,
    halt,
    list_picks,
    name_floating_mana,
    place_picked,
    take_answer,
)
from deckodds.sim.rules.library import roll, show_prizes, shuffle, take_top
from deckodds.sim.rules.payment import (
    SPARING_GRAVEYARD,
    USUAL,
    can_pay,
    colours_to_spare,
    discounted,
    price_of,
    spend,
)
from deckodds.sim.rules.piles import card_at, note, place_of, push, tally
from deckodds.sim.rules.sources import add_to_pool, empty_purse, float_mana, make_mana, survey
from deckodds.sim.rules.state import DELAYED, LIMITS, MOVED, PASS, Game, Happening, Pending, State
from deckodds.sim.rules.zones import enter, fire, fire_all, move_card, put, take
from deckodds.sim.tables.codes import MANY, NO_SPELL, NONE, Op, Trigger, Zone
from deckodds.sim.tables.rows import Ability, Step


@compiled
def draw(game: Game, state: State, number: int) -> None:
    for drawn in range(number):
        kind = take_top(game, state)
        if kind == NONE:
            unknown = min(number - drawn, state.library)
            state.drawn += unknown
            state.library -= unknown
            return
        note(game, state, Happening.MOVES, kind, Zone.TOP, Zone.HAND)
        put(game, state, kind, Zone.HAND)


@compiled
def _put_back(game: Game, state: State) -> None:
    """Cards that were looked at and not moved go back as they were."""
    while state.size[Zone.LOOKED_AT]:
        state.now.floor = state.size[Zone.TOP]
        move_card(game, state, Zone.LOOKED_AT, state.size[Zone.LOOKED_AT] - 1, Zone.TOP)


@compiled
def _look(game: Game, state: State, number: int, until: int) -> None:
    _put_back(game, state)
    while number > 0 and state.library:
        kind = take_top(game, state)
        if kind == NONE:
            halt(state)
            return
        note(game, state, Happening.MOVES, kind, Zone.TOP, Zone.LOOKED_AT)
        put(game, state, kind, Zone.LOOKED_AT)
        number -= until == NONE or fits(game, until, kind)


@compiled
def _untap(game: Game, state: State, at: int) -> None:
    float_mana(game, state, at)
    state.board[at].tapped = False
    note(game, state, Happening.UNTAPS, state.board[at].kind, 0, state.board[at].serial)


@compiled
def _move(game: Game, state: State, step: Step, origin: Zone, at: int) -> None:
    if origin == Zone.BOARD and step.is_hostile:
        state.board[at].was_cast = False  # a destroyed card does not count
    elif origin == Zone.BOARD:
        float_mana(game, state, at)
    kind = take(game, state, origin, at, step.to)
    if step.to == Zone.BOARD:
        enter(game, state, kind, step.tapped, False)
    else:
        put(game, state, kind, step.to)
    if step.is_mulligan:
        tally(game, state, kind, Zone.BOTTOMED, 1)
    if step.is_read:
        push(game, state, MOVED, kind)


@compiled
def _treat(game: Game, state: State, step: Step, at: int) -> None:
    """Does to one card what a step does to those that it picks."""
    state.now.wanted -= state.now.wanted < MANY
    if step.op == Op.MOVE:
        _move(game, state, step, step.origin, at)
        return
    picked = state.board[at]
    if step.op == Op.UNTAP:
        _untap(game, state, at)
        picked.is_picked = True
    elif step.op == Op.TAP:
        picked.tapped = True
        note(game, state, Happening.TAPS, picked.kind, 0, picked.serial)
    elif place_of(state, state.now.this) != NONE:
        picked.is_host = True
        state.board[place_of(state, state.now.this)].host = picked.serial
        note(game, state, Happening.ATTACHES, picked.kind, 0, picked.serial)


@compiled
def _begin_picking(game: Game, state: State, step: Step, amount: int, this: int) -> None:
    now = state.now
    now.wanted = amount
    if step.value != NONE:
        now.value = amount_of(game, state, step.value, this)
    if step.op == Op.MOVE:
        state.size[MOVED] = now.moved_from
    if step.origin == Zone.LIBRARY:
        shuffle(game, state)
        if not state.knows_prizes and state.is_real:
            show_prizes(game, state)
        elif not state.knows_prizes:
            halt(state)
    now.floor = state.size[Zone.TOP] if step.to == Zone.TOP else 0


@compiled
def _pick(game: Game, state: State, step: Step, amount: int, this: int) -> bool:
    """A step that picks cards, one at a time. False if it is a cost that lacks some."""
    now = state.now
    if step.at_random and not name_floating_mana(game, state):
        return True
    if now.wanted == NONE:
        _begin_picking(game, state, step, amount, this)
    if step.origin == Zone.THIS:
        if this != NONE:
            _move(game, state, step, Zone.BOARD, this)
        return this != NONE or not step.is_cost
    while now.wanted and not game.full:
        if state.is_blind:
            halt(state)
            return True
        pick = take_answer(state)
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
                _treat(game, state, step, roll(game.hidden, state.size[step.origin]))
                continue
            if game.picks > 1 and not all_go:
                state.pending = Pending.PICK
                state.choices = game.picks
                return True
        if pick == PASS:
            break
        _treat(game, state, step, place_picked(game, state, step, pick))
    for at in range(state.permanents if step.op == Op.UNTAP else 0):
        state.board[at].is_picked = False
    if step.to == Zone.LIBRARY:
        shuffle(game, state)
    state.has_orphans |= step.op == Op.ATTACH
    return True


@compiled
def _pay(game: Game, state: State, ability: Ability) -> bool:
    spell = ability.kind if ability.trigger == Trigger.CAST_SPELL else NO_SPELL
    total, whole = price_of(game, state, ability), discounted(game, state, ability)
    way, most = take_answer(state), total
    if total < whole:
        survey(game, state, game.purse.supply, spell, False)
        most = max(total, min(whole, game.purse.supply.total - game.purse.supply.dear))
    if way == SPARING_GRAVEYARD:
        total = most
    if not can_pay(game, state, ability.cost, total, spell, USUAL if way == NONE else way, False):
        return False
    if way == NONE:
        others = colours_to_spare(game, state, ability.cost) | (total < most) << SPARING_GRAVEYARD
        if ask(state, 1 << USUAL | others) == NONE:
            return True
    state.now.value = whole - total
    if total:
        spend(game, state, total)
    return True


@compiled
def _add(game: Game, state: State, step: Step, this: int) -> None:
    way = ask(state, (1 << step.rows.stop - step.rows.start) - 1)
    if way != NONE:
        purse = game.purse
        empty_purse(purse)
        make_mana(game, state, game.mode[step.rows.start + way], this, 0)
        for at in range(purse.lots):
            add_to_pool(game, state, purse.lot[at].mana, purse.lot[at].count)
            note(game, state, Happening.ADDS, NONE, purse.lot[at].count, purse.lot[at].mana)


@compiled
def _use(game: Game, state: State, ability: Ability, this: int) -> None:
    if ability.limit != NONE:
        push(game, state, LIMITS, ability.limit)
    if this != NONE:
        state.board[this].tapped |= ability.taps
        state.board[this].used |= ability.once_a_turn


@compiled
def _wait(state: State) -> None:
    """The ability goes under what its costs and its casting triggered."""
    if state.waiting > state.base:
        for at in range(state.waiting, state.base, -1):
            state.stack[at] = state.stack[at - 1]
        state.waiting += 1
        state.stack[state.base] = state.now
        state.stack[state.base].step += 1
        state.now.step = NONE


@compiled
def _finish(game: Game, state: State, step: Step, was_cast: bool) -> None:
    kind = state.now.kind
    _put_back(game, state)
    note(game, state, Happening.MOVES, kind, Zone.STACK, step.to)
    if step.to == Zone.BOARD:
        tally(game, state, kind, Zone.SPENT, -1 if was_cast else 0)
        enter(game, state, kind, False, was_cast)
    else:
        state.now.floor = state.size[Zone.TOP]
        put(game, state, kind, step.to)


@compiled
def _end(game: Game, state: State) -> None:
    _put_back(game, state)
    state.size[MOVED] = state.now.moved_from
    state.now.step = NONE


@compiled
def _count(state: State, step: Step, this: int) -> bool:
    counters = step.target + (0 if this == NONE else state.board[this].counters)
    if this != NONE:
        state.board[this].counters = min(MANY, max(0, counters))
    return counters >= 0 or not step.is_cost


@compiled
def _give_colours(game: Game, state: State, this: int, colours: int) -> None:
    if this != NONE and colours:
        state.board[this].colours = colours
        note(game, state, Happening.NAMES, state.now.kind, colours, 0)


@compiled
def run_step(game: Game, state: State) -> bool:
    """False if it is a cost that cannot be paid."""
    now = state.now
    step, ability = game.step[now.step], game.ability[now.ability]
    this = place_of(state, now.this)
    amount = 0 if step.amount == NONE else amount_of(game, state, step.amount, this)
    op, is_paid = step.op, True
    match op:
        case Op.END:
            _end(game, state)
        case Op.MAY:
            now.step += step.target if ask(state, EITHER) == NO else 0
        case Op.USE:
            _use(game, state, ability, this)
        case Op.PAY:
            is_paid = _pay(game, state, ability)
        case Op.LIFE:
            state.life -= amount
            is_paid = state.life > 0
        case Op.STOW:
            _finish(game, state, step, False)
            if step.to == Zone.GRAVEYARD:
                fire_all(game, state, Trigger.YOU_DISCARD, now.kind)
        case Op.CAST:
            tally(game, state, now.kind, Zone.CAST, 1)
            tally(game, state, now.kind, Zone.SPENT, 1)
            fire_all(game, state, Trigger.YOU_CAST, now.kind)
            fire(game, state, now.kind, NONE, Trigger.WHEN_CAST, now.kind)
            _wait(state)
        case Op.WAIT:
            _wait(state)
        case Op.FINISH:
            _finish(game, state, step, ability.trigger == Trigger.CAST_SPELL)
        case Op.SKIP:
            now.step += step.target
        case Op.SKIP_UNLESS:
            now.step += 0 if all_hold(game, state, step.rows, this) else step.target
        case Op.DRAW:
            if amount <= state.size[Zone.TOP] or name_floating_mana(game, state):
                draw(game, state, amount)
        case Op.LOOK:
            if name_floating_mana(game, state):
                _look(game, state, amount, step.cards)
        case Op.MOVE | Op.TAP | Op.UNTAP | Op.ATTACH:
            is_paid = _pick(game, state, step, amount, this)
        case Op.SHUFFLE:
            _put_back(game, state)
            if not step.optional or (state.size[Zone.TOP] and ask(state, EITHER) == YES):
                shuffle(game, state)
                note(game, state, Happening.SHUFFLES, NONE, 0, 0)
        case Op.ADD:
            _add(game, state, step, this)
        case Op.CREATE:
            while amount and not game.full:
                note(game, state, Happening.MOVES, step.target, Zone.NOWHERE, Zone.BOARD)
                enter(game, state, step.target, step.tapped, False)
                amount -= 1
        case Op.EXTRA_LANDS:
            state.drops = min(MANY, state.drops + amount)
        case Op.UNTAP_IT:
            at = this if now.entered == NONE else place_of(state, now.entered)
            if at != NONE:
                _untap(game, state, at)
        case Op.COUNT:
            is_paid = _count(state, step, this)
        case Op.LATER:
            push(game, state, DELAYED, step.target)
        case Op.CHOOSE_COLOUR:
            _give_colours(game, state, this, ask_colour(game, state, step.target))
        case Op.IMPRINT:
            for at in range(now.moved_from, state.size[MOVED]):
                colours = game.kind[card_at(state, MOVED, at)].colours
                _give_colours(game, state, this, colours & step.target)
    if state.pending == Pending.NOTHING and now.step != NONE:
        now.step += 1
        now.wanted = NONE
        now.floor = 0
    return is_paid
