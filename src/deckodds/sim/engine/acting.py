"""One move of the player: playing a land, casting a spell, or using an ability."""

from deckodds.sim.engine.amounts import all_hold, place_of, tally
from deckodds.sim.engine.codes import (
    ACTS,
    ASIDE,
    BOARD,
    CAST,
    CAST_SPELL,
    FROM_HAND,
    GRAVEYARD,
    HAND,
    MOVES,
    NO_SPELL,
    NONE,
    OFFER,
    ON_ADVENTURE,
    PLAY_LAND,
    REACHES,
    REAL,
    SPENT,
    STAYS,
    TAPPED,
    TOP,
    WHEN_CAST,
    YOU_CAST,
    YOU_DISCARD,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import Ability
from deckodds.sim.engine.library import take_top
from deckodds.sim.engine.move import index_of, number_of, origin_of
from deckodds.sim.engine.paying import can_pay, delved, discount, pay
from deckodds.sim.engine.piles import find, note, push, remove
from deckodds.sim.engine.sources import add_up
from deckodds.sim.engine.state import Game, State
from deckodds.sim.engine.steps import carry_out
from deckodds.sim.engine.zones import clear_up, enter, fire, fire_all, put, set_aside

_MOST_TRIGGERS = 500
"""For one move, in case cards trigger each other without end."""


@compiled
def is_allowed(game: Game, state: State, ability: Ability, this: int) -> bool:
    """All but the costs."""
    if ability.trigger == PLAY_LAND and state.drops <= 0:
        return False
    if ability.limit != NONE and find(state.limits, ability.limit) >= 0:
        return False
    if this != NONE:
        permanent = state.board[this]
        if ability.taps and (permanent.tapped or permanent.sick):
            return False
        if ability.once_a_turn and permanent.used:
            return False
    return not ability.conditions.stop or all_hold(game, state, ability.conditions, this)


@compiled
def _mark_used(state: State, ability: Ability, this: int) -> None:
    if ability.limit != NONE:
        push(state.limits, ability.limit)
    if this != NONE:
        state.board[this].tapped |= ability.taps
        state.board[this].used |= ability.once_a_turn


@compiled
def resolve_stack(game: Game, state: State, due: int) -> None:
    """A trigger with a cost is offered as the player's next move."""
    for _ in range(_MOST_TRIGGERS):
        if not game.waiting:
            break
        game.waiting -= 1
        number, serial = game.stack[game.waiting].ability, game.stack[game.waiting].serial
        ability = game.ability[number]
        this = place_of(state, serial)
        if ability.is_optional:
            push(state.offers, number)
        elif is_allowed(game, state, ability, this):
            note(game, state, ACTS, ability.kind, number, NONE)
            _mark_used(state, ability, this)
            game.entered = NONE
            game.moved.size = game.last_counters = 0
            carry_out(game, state, ability.steps, serial, due, False)
    game.waiting = 0
    if game.rules.needs_clearing:
        clear_up(game, state)


@compiled
def _pay_mana(game: Game, state: State, ability: Ability) -> bool:
    if ability.trigger != CAST_SPELL:
        return pay(game, state, ability.cost, ability.cost.total, NO_SPELL)
    less = discount(game, state, ability)
    exiled = delved(game, state, ability, less)
    # Which cards went is not kept, so every count of the graveyard is taken to lose them.
    for at in range(game.buried.size if exiled else 0):
        number = game.buried.cards[at]
        state.tallies.cards[number] = max(0, state.tallies.cards[number] - exiled)
    return pay(game, state, ability.cost, ability.cost.total - less - exiled, ability.kind)


@compiled
def _take_card(game: Game, state: State, origin: int, at: int) -> None:
    if origin == TOP:
        take_top(game, state)
    elif origin == HAND:
        tally(game, state, remove(state.hand, at), HAND, -1)
    else:
        entry = remove(state.aside, at)
        tally(game, state, entry // STAYS, ASIDE, -1)
        if entry % STAYS == ON_ADVENTURE:
            tally(game, state, entry // STAYS, SPENT, -1)


@compiled
def _finish(game: Game, state: State, ability: Ability) -> None:
    """Where a card goes once it is played or has resolved."""
    about = game.kind[ability.kind]
    to = GRAVEYARD
    if about.is_permanent:
        was_cast = ability.trigger == CAST_SPELL
        to = TAPPED if enter(game, state, ability.kind, False, was_cast) else BOARD
    else:
        tally(game, state, ability.kind, SPENT, 1)
        if ability.is_adventure:
            to = ASIDE
            set_aside(game, state, about.card, ON_ADVENTURE)
        else:
            put(game, state, about.card, GRAVEYARD, 0)
    note(game, state, MOVES, ability.kind, CAST, to)


@compiled
def act(game: Game, state: State, move: int) -> bool:
    """False if the costs cannot be paid, and then the state is spoilt: only a plan may find so."""
    number, origin, at = number_of(move), origin_of(move), index_of(move)
    ability = game.ability[number]
    trigger = ability.trigger
    this = serial = NONE
    game.waiting = game.moved.size = game.last_counters = 0
    note(game, state, ACTS, ability.kind, number, origin)
    if origin == OFFER:
        remove(state.offers, at)
        for place in range(state.permanents):
            this = place if state.board[place].kind == ability.kind else this
    else:
        state.offers.size = 0
        if origin == BOARD:
            this = at
        else:
            _take_card(game, state, origin, at)
    if this != NONE:
        serial = state.board[this].serial
        game.last_counters = state.board[this].counters
    _mark_used(state, ability, this)
    if not _pay_mana(game, state, ability):
        return False
    if ability.costs.stop and not carry_out(game, state, ability.costs, serial, 0, True):
        return False
    if trigger == FROM_HAND:
        note(game, state, MOVES, ability.kind, CAST, ability.watch)
        put(game, state, game.kind[ability.kind].card, ability.watch, state.top.size)
        if ability.watch == GRAVEYARD:
            fire_all(game, state, YOU_DISCARD, ability.kind)
    elif trigger == PLAY_LAND:
        state.drops -= 1
    elif trigger == CAST_SPELL:
        tally(game, state, ability.kind, CAST, 1)
        fire_all(game, state, YOU_CAST, ability.kind)
        fire(game, state, ability.kind, NONE, WHEN_CAST, ability.kind)
    game.entered = NONE
    if ability.steps.stop:
        carry_out(game, state, ability.steps, serial, 0, False)
    if trigger == PLAY_LAND or trigger == CAST_SPELL:
        _finish(game, state, ability)
    if game.waiting or game.rules.needs_clearing:
        resolve_stack(game, state, 0)
    check_mana(game, state)
    return True


@compiled
def check_mana(game: Game, state: State) -> None:
    """Mark the goals for mana that could be spent at this moment."""
    is_measured = state.role == REAL and game.is_studied
    if not game.rules.mana_goals and not is_measured:
        return
    add_up(game, state, NO_SPELL, False)
    most = game.purse.lasting + game.purse.dear
    if is_measured:
        game.peak = max(game.peak, most)
    for at in range(game.rules.mana_goals):
        node = game.node[game.mana_goal[at]]
        is_new = not state.tallies.cards[node.tally] and node.mana <= most
        if is_new and can_pay(game, state, game.purse.no_colours, node.mana, NO_SPELL, False):
            state.tallies.cards[node.tally] = 1
            note(game, state, REACHES, NONE, node.mana, 0)
