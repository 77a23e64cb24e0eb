"""Carries out one step of the ability that is resolving."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import all_hold, amount_of
from deckodds.sim.rules.board import (
    arrive,
    change_kind,
    check_legend,
    enter,
    renew_variants,
    welcome_those,
)
from deckodds.sim.rules.decisions import (
    EITHER,
    MOST_OPTION,
    YES,
    ask,
    ask_colour,
    halt,
    name_floating_mana,
    take_answer,
)
from deckodds.sim.rules.draws import draw_or_dredge, look
from deckodds.sim.rules.goal import lose, score_cast
from deckodds.sim.rules.library import roll, shuffle
from deckodds.sim.rules.payment import (
    SPARING_GRAVEYARD,
    USUAL,
    can_pay,
    colours_to_spare,
    discounted,
    price_with,
    spend,
)
from deckodds.sim.rules.picks import copy_each, create, forget_name, forget_that, treat_cards
from deckodds.sim.rules.piles import (
    card_at,
    change_life,
    change_stock,
    count_spent,
    find,
    note,
    place_of,
    push,
    tally,
)
from deckodds.sim.rules.sources import add_to_pool, empty_purse, make_mana, survey
from deckodds.sim.rules.state import LIMITS, MOST_SIZE, MOVED, Game, Happening, Pending, State
from deckodds.sim.rules.triggers import clear_frame, fire, fire_all, hand_down
from deckodds.sim.rules.zones import bound_for, move_card, note_discard, put, take
from deckodds.sim.tables.codes import MANY, NONE, WHOLE, Names, Op, Phase, Trigger, Zone
from deckodds.sim.tables.rows import Ability, Step


@compiled
def _put_back(game: Game, state: State) -> None:
    """Cards that were looked at and not moved go back as they were."""
    while state.size[Zone.LOOKED_AT]:
        state.now.floor = state.size[Zone.TOP]
        move_card(game, state, Zone.LOOKED_AT, state.size[Zone.LOOKED_AT] - 1, Zone.TOP)


@compiled
def _choose_x(game: Game, state: State, ability: Ability, bound: int) -> None:
    supply, most = game.purse.supply, 0
    survey(game, state, supply, ability.spender, False)
    while (
        most < min(bound, MOST_OPTION)
        and price_with(game, state, ability, most + 1) <= supply.total
    ):
        most += 1
    x = ask(state, (2 << most) - 1)
    if x != NONE:
        state.now.x = x
        note(game, state, Happening.CHOOSES_X, NONE, x, 0)


@compiled
def _pay(game: Game, state: State, ability: Ability, x: int) -> bool:
    spell = ability.spender
    total, whole = price_with(game, state, ability, x), discounted(game, state, ability, x)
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
    change_life(game, state, -ability.cost.life)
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
    if ability.second_limit != NONE:
        push(game, state, LIMITS, ability.second_limit)
    if this != NONE:
        state.board[this].tapped |= ability.taps
        state.board[this].used |= ability.once_a_turn


@compiled
def _wait(game: Game, state: State, ability: Ability) -> None:
    """Put the ability on the stack under what it has triggered, or to allow a response."""
    is_open = False
    for at in range(state.permanents * (game.responses >> ability.invitation & 1)):
        is_open |= game.kind[state.board[at].kind].has_response
    if state.waiting > state.base or is_open or state.size[Zone.OFFERED]:
        for at in range(state.waiting, state.base, -1):
            state.stack[at] = state.stack[at - 1]
        state.waiting += 1
        state.stack[state.base] = state.now
        state.stack[state.base].step += 1
        state.stack[state.base].is_open = is_open
        clear_frame(state.now)


@compiled
def _cast(game: Game, state: State, ability: Ability, copies: int) -> None:
    now = state.now
    now.counters, now.was_cast, now.was_noted = copies, True, ability.is_noted
    spell = now.kind if ability.trigger == Trigger.CAST_SPELL else ability.spender
    tally(game, state, spell, Zone.CAST, 1)
    tally(game, state, spell, Zone.CAST_NOW, 1)
    if now.origin == Zone.COMMAND:
        tally(game, state, spell, Zone.LED, 1)
    count_spent(game, state, spell, 1)
    score_cast(game, state, spell, now.x * ability.cost.xs)
    first, expended = state.waiting, 0
    if game.expended != NONE:
        expended = state.tally[game.expended] = min(
            MOST_SIZE, state.tally[game.expended] + now.spent
        )
    fire_all(game, state, Trigger.YOU_CAST, spell, NONE)
    for at in range(first, state.waiting):
        frame = state.stack[at]
        frame.origin, frame.spent, frame.size = now.origin, now.spent, expended
    first = state.waiting
    fire(game, state, spell, NONE, Trigger.CAST, spell, NONE)
    hand_down(state, first)
    _wait(game, state, ability)


@compiled
def _finish(game: Game, state: State, step: Step, ability: Ability) -> None:
    now, to = state.now, bound_for(state, Zone.STACK, 0, step.to)
    if now.is_doomed and to == Zone.GRAVEYARD:
        to = Zone.EXILE
    _put_back(game, state)
    note(game, state, Happening.MOVES, now.kind, Zone.STACK, to)
    if now.was_cast and to != Zone.GRAVEYARD and to != Zone.EXILE and to != Zone.PLAYABLE_ALWAYS:
        count_spent(game, state, now.kind, -1)
    if ability.trigger == Trigger.PLAY_LAND:
        tally(game, state, now.kind, Zone.PLAYED_NOW, 1)
        fire_all(game, state, Trigger.YOU_PLAY, now.kind, NONE)
    if to == Zone.BOARD:
        now.that = now.last_that = enter(game, state, now.kind, now.was_cast)
    else:
        now.floor = state.size[Zone.TOP]
        put(game, state, now.kind, to)
        if to == Zone.LIBRARY:
            shuffle(game, state)


@compiled
def _end(game: Game, state: State) -> None:
    _put_back(game, state)
    forget_name(state)
    state.size[MOVED] = state.now.moved_from
    clear_frame(state.now)


@compiled
def _count(state: State, step: Step, change: int, this: int) -> bool:
    counters = change + (0 if this == NONE else state.board[this].counters)
    if this != NONE:
        state.board[this].counters = min(MANY, max(0, counters))
    return counters >= 0 or not step.is_cost


@compiled
def _change_life(game: Game, state: State, step: Step, change: int) -> bool:
    change_life(game, state, change)
    if change > 0:
        if game.life_gained != NONE:
            state.tally[game.life_gained] = min(MANY, state.tally[game.life_gained] + change)
        first = state.waiting
        fire_all(game, state, Trigger.YOU_GAIN_LIFE, NONE, NONE)
        for at in range(first, state.waiting):
            state.stack[at].size = min(MOST_SIZE, change)
    if not state.life and not step.is_cost:
        lose(game, state)
    return state.life > 0 or not step.is_cost


@compiled
def _is_paid(game: Game, state: State) -> bool:
    """Whether an opponent pays a tax."""
    is_paid = game.taxes_paid == WHOLE
    if 0 < game.taxes_paid < WHOLE and state.is_real:
        is_paid = roll(game.hidden, WHOLE) < game.taxes_paid
    elif 0 < game.taxes_paid < WHOLE:
        halt(state)
    note(game, state, Happening.TAX, NONE, is_paid, 0)
    return is_paid


@compiled
def _is_tails(game: Game, state: State) -> bool:
    if not state.is_real:
        halt(state)
        return False
    is_tails = roll(game.hidden, 2) == 1
    note(game, state, Happening.FLIPS, NONE, is_tails, 0)
    return is_tails


@compiled
def _end_turn(game: Game, state: State) -> None:
    note(game, state, Happening.ENDS_TURN, NONE, 0, 0)
    while Phase.MAIN <= game.phase[state.phase] < Phase.END_STEP:
        state.phase += 1


@compiled
def _create(game: Game, state: State, step: Step, amount: int) -> None:
    """Each permanent that makes a token into its set does so to the other sets' tokens too."""
    forget_that(state)
    setters = 0 if step.times == NONE else amount_of(game, state, step.times, NONE)
    for _ in range(1, setters):
        amount = min(MANY, amount * (step.rows.stop - step.rows.start))
    for at in range(step.rows.start, step.rows.stop if setters else 0):
        create(game, state, game.link[at], amount, step.tapped)
    if not setters:
        create(game, state, step.target, amount, step.tapped)
    welcome_those(game, state)


@compiled
def _choose_form(game: Game, state: State, this: int) -> None:
    forms = game.kind[state.board[this].kind].forms
    form = ask(state, (1 << forms.stop - forms.start) - 1) if forms.stop else NONE
    if form != NONE:
        note(game, state, Happening.BECOMES, NONE, forms.start + form, 0)
        change_kind(game, state, this, forms.start + form)


@compiled
def _transform(game: Game, state: State, step: Step, ability: Ability, this: int) -> None:
    now, origin, at = state.now, Zone.BOARD, this
    back = game.kind[now.kind].back
    if this == NONE and step.is_entering and ability.home == Zone.GRAVEYARD:
        origin, at = Zone.GRAVEYARD, find(state, Zone.GRAVEYARD, game.kind[now.kind].card)
    elif this != NONE:
        back = game.kind[state.board[this].kind].back if state.board[this].own == NONE else NONE
    if at == NONE or back == NONE:
        return
    if step.is_entering:
        take(game, state, origin, at, Zone.STACK)
    note(game, state, Happening.BECOMES, now.kind, back, 0)
    if step.is_entering:
        now.this = now.that = now.last_that = enter(game, state, back, False)
    else:
        check_legend(game, state, change_kind(game, state, at, back))


@compiled
def _give_colours(game: Game, state: State, this: int, colours: int) -> None:
    if this != NONE and colours:
        state.board[this].colours = colours
        note(game, state, Happening.NAMES, state.now.kind, colours, 0)


@compiled
def run_step(game: Game, state: State) -> bool:
    """Carry out the present step. False if it is a cost that cannot be paid."""
    now = state.now
    step, ability = game.step[now.step], game.ability[now.ability]
    this = place_of(state, now.this)
    amount = 0 if step.amount == NONE else amount_of(game, state, step.amount, this)
    op, is_paid = step.op, True
    match op:
        case Op.END:
            _end(game, state)
        case Op.CHOOSE:
            now.step += max(0, ask(state, (1 << step.target) - 1))
        case Op.CHOOSE_X:
            _choose_x(game, state, ability, amount)
        case Op.SET_X:
            now.x = amount
        case Op.USE:
            _use(game, state, ability, this)
        case Op.PAY:
            bill = ability if step.target == NONE else game.ability[step.target]
            is_paid = _pay(game, state, bill, now.x if step.target == NONE else amount)
        case Op.LOSE_LIFE | Op.GAIN_LIFE:
            is_paid = _change_life(game, state, step, amount if op == Op.GAIN_LIFE else -amount)
        case Op.LOSE:
            lose(game, state)
        case Op.STOW:
            _finish(game, state, step, ability)
            if step.to == Zone.GRAVEYARD:
                note_discard(game, state, now.kind)
            if step.minds_costs:
                push(game, state, MOVED, game.kind[now.kind].card)
        case Op.CAST:
            _cast(game, state, ability, amount)
        case Op.WAIT:
            _wait(game, state, ability)
        case Op.FINISH:
            _finish(game, state, step, ability)
        case Op.SKIP:
            if step.target < 0 and state.is_blind:  # it cannot tell when to stop
                halt(state)
            else:
                now.step += step.target
        case Op.SKIP_UNLESS:
            now.step += 0 if all_hold(game, state, step.rows, this) else step.target
        case Op.SKIP_IF_PAID:
            now.step += step.target * _is_paid(game, state)
        case Op.SKIP_ON_TAILS:
            now.step += step.target * _is_tails(game, state)
        case Op.SKIP_IF_DONE:
            if this == NONE or state.board[this].done & amount:
                now.step += step.target
            else:
                state.board[this].done |= amount
        case Op.END_TURN:
            _end_turn(game, state)
        case Op.STORM:
            now.step += step.target * (now.counters > 0)
            now.counters -= now.counters > 0
        case Op.ARRIVE:
            if this != NONE:
                renew_variants(game, state)
                arrive(game, state, this, now.was_cast)
        case Op.DRAW:
            draw_or_dredge(game, state, amount, step.other)
        case Op.LOOK:
            if name_floating_mana(game, state):
                _put_back(game, state)
                most = MANY if step.value == NONE else amount_of(game, state, step.value, this)
                name = now.cause if step.names == Names.CHOSEN else MANY
                look(game, state, amount, step.cards, most, name)
        case Op.MOVE | Op.TAP | Op.UNTAP | Op.ATTACH | Op.COPY | Op.BECOME | Op.EVOLVE:
            is_paid = treat_cards(game, state, step, amount, this)
        case Op.HASTEN | Op.DOOM | Op.EXERT | Op.HAUNT | Op.SWITCH | Op.NAME:
            treat_cards(game, state, step, amount, this)
        case Op.SHUFFLE:
            _put_back(game, state)
            if not step.optional or (state.size[Zone.TOP] and ask(state, EITHER) == YES):
                shuffle(game, state)
                note(game, state, Happening.SHUFFLES, NONE, 0, 0)
        case Op.ADD:
            _add(game, state, step, this)
        case Op.CREATE:
            _create(game, state, step, amount)
        case Op.COPY_EACH:
            copy_each(game, state, step)
        case Op.STOCK:
            is_paid = not step.is_cost or state.tally[step.cards] + step.target * amount >= 0
            change_stock(state, step.cards, step.target * amount)
        case Op.EXTRA_LANDS:
            state.drops = min(MANY, state.drops + amount)
        case Op.COUNT:
            is_paid = _count(state, step, step.target * amount, this)
        case Op.TRANSFORM:
            _transform(game, state, step, ability, this)
        case Op.CHOOSE_FORM:
            if this != NONE:
                _choose_form(game, state, this)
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
