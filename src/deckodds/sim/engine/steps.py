"""Carries out the steps of an ability. In a plan, unseen cards are only counted, as looks."""

from deckodds.sim.engine.amounts import all_hold, amount_of, fits, place_of
from deckodds.sim.engine.candidates import kind_at
from deckodds.sim.engine.choosing import choose, wants_to_shuffle
from deckodds.sim.engine.codes import (
    ADD,
    BOARD,
    COUNT,
    CREATE,
    DRAW,
    EXTRA_LANDS,
    HAND,
    LATER,
    LIBRARY,
    LIFE,
    LOOK,
    LOOKED_AT,
    MAKES,
    MANY,
    MASKS,
    MOVE,
    MOVES,
    NONE,
    OFFER,
    REAL,
    SHUFFLE,
    SIX_TYPES,
    SKIP,
    SKIP_UNLESS,
    TAP_OTHERS,
    TAPPED,
    THIS,
    TOP,
    UNKNOWN,
    UNTAP,
    UNTAPS,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import ROOM, Span, Step
from deckodds.sim.engine.library import shuffle, take_top
from deckodds.sim.engine.piles import note, push
from deckodds.sim.engine.sources import add_to_pool, empty_purse, float_mana, make_mana
from deckodds.sim.engine.state import MOST_TOKENS, Game, State
from deckodds.sim.engine.zones import enter, put, take

_MOST_UNSEEN = 20
_GUESSED_DEPTH = 5
"""How far a plan expects to go when it reveals until a card fits."""


@compiled
def _name_colours(game: Game, state: State) -> None:
    """Floating mana takes its colour before a new card is seen."""
    for at in range(state.pool.size):
        mana = state.pool.cards[at]
        state.pool.cards[at] = mana & ~SIX_TYPES | game.favourite[mana % MASKS]


@compiled
def _count_looks(state: State, looks: int) -> None:
    state.looks += looks
    if state.drops > 0:
        state.early_looks += looks


@compiled
def reveal(game: Game, state: State, number: int, to: int) -> None:
    """Draw, or start to look at the top cards."""
    unseen = 0
    for _ in range(number):
        kind = take_top(game, state)
        unseen += kind == UNKNOWN
        if kind == NONE or unseen > _MOST_UNSEEN:
            break
        note(game, state, MOVES, kind, TOP, to)
        if to == HAND:
            put(game, state, kind, HAND, 0)
        else:
            push(state.looked_at, kind)
    if unseen and to == HAND:
        _count_looks(state, 100 * unseen + state.glimpses)
        state.glimpses = 0
    _name_colours(game, state)


@compiled
def _look(game: Game, state: State, number: int, until: int) -> None:
    put_back(game, state)
    looked_at = state.looked_at
    if until == NONE:
        reveal(game, state, number, LOOKED_AT)
    while until != NONE and number > 0:
        before = looked_at.size
        reveal(game, state, 1, LOOKED_AT)
        if looked_at.size == before or (before == _GUESSED_DEPTH and state.role != REAL):
            break
        number -= fits(game, until, looked_at.cards[before])


@compiled
def _move(game: Game, state: State, number: int, wanted: int, serial: int, due: int) -> None:
    step = game.step[number]
    origin, to = step.origin, step.to
    game.value_sought = 0
    if step.value != NONE:
        game.value_sought = amount_of(game, state, step.value, place_of(state, serial))
    game.moved.size = 0
    if origin == LIBRARY:
        shuffle(game, state, False)
        game.has_learnt |= state.role == REAL and game.prizes.size > 0
    floor = state.top.size
    if origin == LOOKED_AT and state.role != REAL:
        _value_unseen(state, step)
    all_go = wanted == MANY and not step.optional and to != TOP
    while game.moved.size < min(wanted, ROOM):
        at = this = place_of(state, serial)
        if origin != THIS:
            at = choose(
                game, state, number, this, floor, due + game.moved.size * step.draws_each, all_go
            )
        if at == NONE:
            break
        zone = BOARD if origin == THIS else origin
        kind = kind_at(game, state, zone, at)
        if zone == BOARD:
            float_mana(game, state, at)
        card = take(game, state, zone, kind if zone == LIBRARY else at, to)
        if origin != LOOKED_AT or to != TOP or kind != UNKNOWN:  # no better known than the rest
            put(game, state, card, to, floor)
        push(game.moved, kind)
    if to == LIBRARY:
        shuffle(game, state, False)


@compiled
def _value_unseen(state: State, step: Step) -> None:
    unseen = 0
    for at in range(state.looked_at.size):
        unseen += state.looked_at.cards[at] == UNKNOWN
    if step.to == TOP:
        state.glimpses += unseen * step.worth
    else:
        _count_looks(state, unseen * step.worth)


@compiled
def _turn(game: Game, state: State, cards: int, number: int, tapped: bool) -> bool:
    """Tap those that make the least mana, or untap those that make the most."""
    for count in range(number):
        best, most = NONE, -MANY
        for at in range(state.permanents):
            each = state.board[at]
            mana = 0 if each.sick else game.kind[each.kind].mana
            value = -mana if tapped else 100 * mana + game.price[game.kind[each.kind].makes]
            if each.tapped != tapped and fits(game, cards, each.kind) and value > most:
                best, most = at, value
        if best == NONE:
            return False
        _set_tapped(game, state, best, tapped)
        if not tapped and game.rules.needs_clearing and not count:
            _untap_auras(game, state, state.board[best].kind)
    return True


@compiled
def _untap_auras(game: Game, state: State, land: int) -> None:
    """The land to untap is the enchanted one."""
    for at in range(state.permanents):
        kind = game.kind[state.board[at].kind]
        if kind.host != NONE and kind.modes.stop and fits(game, kind.host, land):
            float_mana(game, state, at)
            _set_tapped(game, state, at, False)


@compiled
def _tap_first(game: Game, state: State, cards: int, number: int) -> None:
    """Make mana, so that there are so many to untap."""
    for at in range(state.permanents):
        number -= state.board[at].tapped and fits(game, cards, state.board[at].kind)
    for at in range(state.permanents):
        if number > 0 and fits(game, cards, state.board[at].kind):
            number -= float_mana(game, state, at)


@compiled
def _set_tapped(game: Game, state: State, at: int, tapped: bool) -> None:
    state.board[at].tapped = tapped
    note(game, state, UNTAPS, state.board[at].kind, tapped, state.board[at].serial)


@compiled
def _create(game: Game, state: State, step: Step, number: int) -> None:
    for _ in range(min(number, MOST_TOKENS - state.permanents)):
        note(game, state, MOVES, step.target, OFFER, step.to)
        enter(game, state, step.target, step.to == TAPPED, False)


@compiled
def carry_out(game: Game, state: State, steps: Span, serial: int, due: int, is_cost: bool) -> bool:
    """False if they are a cost that cannot be paid. `due` cards are drawn after the ability."""
    number = steps.start
    while number < steps.stop:
        step = game.step[number]
        op = step.op
        this = place_of(state, serial)
        amount = amount_of(game, state, step.amount, this)
        if op == DRAW:
            reveal(game, state, amount, HAND)
        elif op == LOOK:
            _look(game, state, amount, step.cards)
        elif op == MOVE:
            _move(game, state, number, amount, serial, due + step.draws_after)
            if is_cost and amount != MANY and game.moved.size < amount and not step.optional:
                return False
        elif op == SHUFFLE:
            put_back(game, state)
            if not step.optional or (
                state.top.size and wants_to_shuffle(game, state, due + step.draws_after)
            ):
                shuffle(game, state, True)
        elif op == ADD:
            empty_purse(game.purse)
            make_mana(game, state, game.mode[step.target], this, 0)
            add_to_pool(game, state, game.purse.made)
            note(game, state, MAKES, NONE, game.purse.made, game.purse.mana[0])
        elif op == CREATE:
            _create(game, state, step, amount)
        elif op == EXTRA_LANDS:
            state.drops += amount
        elif op == UNTAP and step.cards == NONE:
            at = place_of(state, serial if game.entered == NONE else game.entered)
            if at != NONE:
                float_mana(game, state, at)
                _set_tapped(game, state, at, False)
        elif op == UNTAP:
            _tap_first(game, state, step.cards, amount)
            _turn(game, state, step.cards, amount, False)
        elif op == TAP_OTHERS:
            if not _turn(game, state, step.cards, amount, True):
                return False
        elif op == COUNT:
            counters = step.target + (0 if this == NONE else state.board[this].counters)
            if is_cost and counters < 0:
                return False
            if this != NONE:
                state.board[this].counters = max(0, counters)
        elif op == LIFE:
            state.life -= amount
            if state.life <= 0:
                return False
        elif op == LATER:
            push(state.later, step.target)
        elif op == SKIP or (op == SKIP_UNLESS and not all_hold(game, state, step.conditions, this)):
            number += step.target
        number += 1
    put_back(game, state)
    return True


@compiled
def put_back(game: Game, state: State) -> None:
    """Cards that were looked at and not moved."""
    while state.looked_at.size:
        kind = take(game, state, LOOKED_AT, state.looked_at.size - 1, TOP)
        if kind != UNKNOWN:
            put(game, state, kind, TOP, state.top.size)
