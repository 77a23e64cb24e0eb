"""Plans a turn: a beam search through the moves, on what the player knows.

A plan depends only on the position's key, so it is remembered, and the memory changes no result.
"""

from deckodds.sim.engine.acting import act, as_move, is_allowed
from deckodds.sim.engine.codes import (
    ACTIVATED,
    AGAIN,
    ANY_SPELL,
    ASIDE,
    BOARD,
    CAST_SPELL,
    ENDED,
    FROM_HAND,
    HAND,
    LIVE,
    NONE,
    OFFER,
    ON_ADVENTURE,
    PLAN,
    PLAY_LAND,
    STAYS,
    TOP,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import Span
from deckodds.sim.engine.outlook import outlook
from deckodds.sim.engine.paying import delved, discount
from deckodds.sim.engine.piles import SEARCH_DEPTH, copy_state, key_of, push
from deckodds.sim.engine.records import Bits
from deckodds.sim.engine.sources import add_up
from deckodds.sim.engine.state import BEAM, DEPTH, LINE, MEMORY, Game, State

_EFFORT = 1 - 1e-7
"""Of two lines that do equally well, the shorter wins."""
_WIDTH = 4
_FAINT = 0.02
_PATIENCE = 4
"""Moves in a row that may gain nothing, as rituals before a spell do."""


@compiled
def _add_moves(game: Game, state: State, span: Span, origin: int, at: int, last: int) -> None:
    """Those of one card with a trigger up to `last`, unless there is plainly too little mana."""
    purse = game.purse
    for number in range(span.start, span.stop):
        ability = game.ability[number]
        total = ability.cost.total
        if ability.trigger == CAST_SPELL and total:
            less = discount(game, state, ability)
            total -= less + delved(game, state, ability, less)
        if (
            ability.trigger <= last
            and total <= purse.lasting + purse.dear
            and not ability.cost.colours & ~purse.colours
            and is_allowed(game, state, ability, at if origin == BOARD else NONE)
        ):
            push(game.moves, as_move(number, origin, at))


@compiled
def _list_moves(game: Game, state: State) -> None:
    game.moves.size = 0
    add_up(game, state, ANY_SPELL, False)
    for at in range(state.offers.size):
        if is_allowed(game, state, game.ability[state.offers.cards[at]], NONE):
            push(game.moves, as_move(state.offers.cards[at], OFFER, at))
    sees_top = False
    for at in range(state.permanents):
        kind = game.kind[state.board[at].kind]
        sees_top |= kind.lands_from_top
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
        if not at or card != state.hand.cards[at - 1]:
            _add_moves(game, state, game.kind[card].in_hand, HAND, at, FROM_HAND)


@compiled
def _drop_adventures(game: Game, start: int) -> None:
    moves = game.moves
    stop = moves.size
    moves.size = start
    for at in range(start, stop):
        if not game.ability[moves.cards[at] & 0xFFF].is_adventure:
            push(moves, moves.cards[at])


@compiled
def _drop_reorderings(game: Game, last: int) -> None:
    """Leave out the moves that only do the same things in another order."""
    moves = game.moves
    has_land = False
    for at in range(moves.size):
        has_land |= game.ability[moves.cards[at] & 0xFFF].is_plain_land
    floor = last & 0xFFF if last != NONE and game.ability[last & 0xFFF].only_spends else 0
    stop = moves.size
    moves.size = 0
    for at in range(stop):
        move = moves.cards[at]
        ability = game.ability[move & 0xFFF]
        is_in_order = not has_land and (move & 0xFFF >= floor or ability.trigger != CAST_SPELL)
        if is_in_order or ability.may_come_first:
            push(moves, move)


@compiled
def _promise(game: Game, state: State) -> float:
    """How a line stands with the rest of the turn to come; worked out only if it is needed."""
    if state.promise < 0:
        state.promise = outlook(game, state, LIVE, 0, True) + state.value
    return state.promise


@compiled
def _keep(game: Game, bank: int, kept: int, width: int) -> int:
    """Add the spare state to the next moves to try, in place of the worst if they are full."""
    spare = 2 * BEAM
    place = bank + kept
    if kept == width:
        place, least = spare, _promise(game, game.beam[game.slot[spare]])
        for at in range(bank, bank + kept):
            promise = _promise(game, game.beam[game.slot[at]])
            if promise < least:
                place, least = at, promise
    game.slot[place], game.slot[spare] = game.slot[spare], game.slot[place]
    return min(kept + 1, width)


@compiled
def _is_known(game: Game, bank: int, kept: int, key: Bits) -> bool:
    for at in range(bank, bank + kept):  # noqa: SIM110 - Numba has no generators
        if game.beam[game.slot[at]].key == key:
            return True
    return False


@compiled
def _start(game: Game) -> State:
    for at in range(2 * BEAM + 1):
        game.slot[at] = at
    root = game.beam[0]
    copy_state(game.real, root, PLAN)
    for at in range(root.left.size):
        root.left.cards[at] = min(root.left.cards[at], SEARCH_DEPTH)
    return root


@compiled
def _search(game: Game) -> bool:
    """Gives whether the plan holds for any game, and so can be remembered."""
    root = _start(game)
    best = outlook(game, root, ENDED, 0, True)
    is_met = game.survey.is_met
    is_resting = is_met and game.rules.may_rest
    if is_resting and not game.is_studied:  # only the averages need a won game played on
        return False
    # With the cards at hand on the deadline, every order is tried, past unseen cards too.
    is_thorough = not is_met and game.is_deadline[root.turn] != 0 and _is_in_sight(game, root)
    width = 1 if is_met else BEAM if is_thorough else _WIDTH
    bank, parents, gained, effort = 0, 1, 0, 1.0
    for depth in range(DEPTH):
        other = BEAM - bank
        kept = 0
        effort *= _EFFORT
        for at in range(bank, bank + parents):
            parent = game.beam[game.slot[at]]
            _list_moves(game, parent)
            if not is_thorough:
                _drop_reorderings(game, parent.line[depth - 1] if depth else NONE)
            for number in range(game.moves.size):
                child = game.beam[game.slot[2 * BEAM]]
                if not _extend(game, parent, child, depth, game.moves.cards[number]):
                    continue
                if _is_known(game, other, kept, child.key):
                    continue
                has_dug = child.looks + child.glimpses > 0
                child.value = outlook(game, child, LIVE if has_dug else ENDED, 0, True)
                child.promise = 2 * child.value if has_dug else -1
                if child.value * effort > best:
                    best, gained = child.value * effort, depth
                    is_met = game.survey.is_met
                    for step in range(LINE):
                        game.plan[step] = child.line[step] if step <= depth else NONE
                if is_thorough or not has_dug:
                    kept = _keep(game, other, kept, width)
        bank, parents = other, kept
        if not kept or depth - gained >= _PATIENCE * (1 + is_thorough):
            break
        if is_thorough and is_met:
            break
    return not is_resting


@compiled
def _is_in_sight(game: Game, root: State) -> bool:
    chance = outlook(game, root, LIVE, 0, True)
    return not game.survey.lacks_cards and (chance > _FAINT or root.turn < game.rules.latest)


@compiled
def _extend(game: Game, parent: State, child: State, depth: int, move: int) -> bool:
    copy_state(parent, child, PLAN)
    if not act(game, child, move):
        return False
    child.key = key_of(game, child)
    for step in range(depth):
        child.line[step] = parent.line[step]
    child.line[depth] = move
    return True


@compiled
def plan_turn(game: Game) -> None:
    """Fill `game.plan` with the real game's next moves, then NONE, or AGAIN for another plan."""
    _list_moves(game, game.real)
    if not game.moves.size:
        game.plan[0] = NONE
        return
    only = game.moves.cards[0]
    if game.moves.size == 1 and game.ability[only & 0xFFF].is_plain_land and game.rules.likes_lands:
        game.plan[0] = only
        game.plan[1] = AGAIN
        return
    key = key_of(game, game.real)
    memory = game.memory[key % Bits(MEMORY)]
    if memory.key == key:
        for step in range(LINE):
            game.plan[step] = memory.line[step]
        return
    game.plan[0] = NONE
    if _search(game):
        memory.key = key
        for step in range(LINE):
            memory.line[step] = game.plan[step]
