"""The moves that the player could make now."""

from deckodds.sim.engine.acting import is_allowed
from deckodds.sim.engine.codes import (
    ACTIVATED,
    ANY_SPELL,
    ASIDE,
    BOARD,
    CAST_SPELL,
    FROM_HAND,
    HAND,
    NONE,
    OFFER,
    ON_ADVENTURE,
    PLAY_LAND,
    STAYS,
    TOP,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import Span
from deckodds.sim.engine.move import ability_of, as_move, number_of
from deckodds.sim.engine.paying import price_of
from deckodds.sim.engine.piles import push
from deckodds.sim.engine.sources import add_up
from deckodds.sim.engine.state import Game, Permanent, State


@compiled
def _add_moves(game: Game, state: State, span: Span, origin: int, at: int, last: int) -> None:
    """Those of one card with a trigger up to `last`, unless there is plainly too little mana.

    The quick player gets those too, since it finds the mana for a move after choosing it.
    """
    purse = game.purse
    for number in range(span.start, span.stop):
        ability = game.ability[number]
        if ability.trigger > last or (ability.trigger == PLAY_LAND and state.drops <= 0):
            continue
        is_in_reach = game.is_quick or (
            price_of(game, state, ability) <= purse.lasting + purse.dear
            and not ability.cost.colours & ~purse.colours
        )
        this = at if origin == BOARD else NONE
        if ability.only_with != NONE and not state.tallies.cards[ability.only_with]:
            continue
        if is_in_reach and (ability.is_free_to_use or is_allowed(game, state, ability, this)):
            push(game.moves, as_move(number, origin, at))


@compiled
def are_alike(one: Permanent, other: Permanent) -> bool:
    is_ready_alike = (
        one.tapped == other.tapped and one.sick == other.sick and one.used == other.used
    )
    return one.kind == other.kind and one.counters == other.counters and is_ready_alike


@compiled
def list_moves(game: Game, state: State) -> None:
    game.moves.size = 0
    add_up(game, state, ANY_SPELL, False)
    for at in range(state.offers.size):
        if is_allowed(game, state, game.ability[state.offers.cards[at]], NONE):
            push(game.moves, as_move(state.offers.cards[at], OFFER, at))
    sees_top = False
    for at in range(state.permanents):
        kind = game.kind[state.board[at].kind]
        sees_top |= kind.lands_from_top
        if kind.on_board.stop and not (at and are_alike(state.board[at - 1], state.board[at])):
            _add_moves(game, state, kind.on_board, BOARD, at, ACTIVATED)
    if sees_top and state.top.size:
        kind = game.kind[state.top.cards[state.top.size - 1]]
        _add_moves(game, state, kind.in_hand, TOP, 0, PLAY_LAND)
    for at in range(state.aside.size):
        entry = state.aside.cards[at]
        start = game.moves.size
        _add_moves(game, state, game.kind[entry // STAYS].in_hand, ASIDE, at, CAST_SPELL)
        if entry % STAYS == ON_ADVENTURE:
            _drop_adventures(game, start)
    for at in range(state.hand.size):
        card = state.hand.cards[at]
        if game.kind[card].in_hand.stop and (not at or card != state.hand.cards[at - 1]):
            _add_moves(game, state, game.kind[card].in_hand, HAND, at, FROM_HAND)


@compiled
def _drop_adventures(game: Game, start: int) -> None:
    moves = game.moves
    stop = moves.size
    moves.size = start
    for at in range(start, stop):
        if not ability_of(game, moves.cards[at]).is_adventure:
            push(moves, moves.cards[at])


@compiled
def drop_reorderings(game: Game, last: int) -> None:
    """Leave out the moves that only do the same things in another order."""
    moves = game.moves
    has_land = False
    for at in range(moves.size):
        has_land |= ability_of(game, moves.cards[at]).is_plain_land
    floor = number_of(last) if last != NONE and ability_of(game, last).only_spends else 0
    stop = moves.size
    moves.size = 0
    for at in range(stop):
        move = moves.cards[at]
        ability = ability_of(game, move)
        is_in_order = not has_land and (number_of(move) >= floor or ability.trigger != CAST_SPELL)
        if is_in_order or ability.may_come_first:
            push(moves, move)
