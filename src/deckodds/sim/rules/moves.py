"""What a player needs of the rules: a new game, its legal moves, and what a move does.

With priority, a move is an ability, the zone of its card, and the card's place there; in the
graveyard, whose order is no part of a position, its twin. In a decision it is a pick or an option.
"""

from deckodds.sim.native.records import compiled, copy_head, copy_items
from deckodds.sim.rules.decisions import MOST_OPTION, are_alike, list_picks
from deckodds.sim.rules.library import start_streams
from deckodds.sim.rules.opening_hand import deal
from deckodds.sim.rules.payment import price_of
from deckodds.sim.rules.piles import card_at, find, note, remove
from deckodds.sim.rules.stack import is_allowed
from deckodds.sim.rules.state import (
    MOST_MOVES,
    MOVED,
    PASS,
    RECASTS,
    Full,
    Game,
    Happening,
    Pending,
    State,
)
from deckodds.sim.rules.triggers import set_frame
from deckodds.sim.rules.turn import advance, pass_priority, shows_top
from deckodds.sim.rules.zones import take
from deckodds.sim.tables.codes import MANY, NONE, Phase, Trigger, Zone
from deckodds.sim.tables.rows import Ability, Span, Task


@compiled
def set_task(game: Game, task: Task) -> None:
    own = game.task
    copy_head(task, own)
    copy_items(task.commander, own.commander, task.commanders)
    copy_items(task.library, own.library, task.slots)
    copy_items(task.span, own.span, task.deadline + 1)
    copy_items(task.known, own.known, task.held + task.returned)
    copy_items(task.home, own.home, game.kinds)
    copy_items(task.copies, own.copies, game.kinds)
    copy_items(task.reading, own.reading, task.readings)
    copy_items(task.node, own.node, task.nodes)
    copy_items(task.link, own.link, task.links)


@compiled
def start_game(game: Game, seed: int, number: int, taken: int) -> bool:
    """Deals `game.real` the hand that follows so many mulligans, and plays on to a decision."""
    state = game.real
    start_streams(game.hidden, seed, number)
    game.number, state.is_real, state.taken = number, True, taken
    deal(game, state)
    return advance(game, state)


@compiled
def ability_of(game: Game, move: int) -> Ability:
    """The ability of a move with priority, other than PASS."""
    return game.ability[move & 0x3FFF]


@compiled
def _add_move(game: Game, move: int) -> None:
    if game.moves == MOST_MOVES:
        game.full = Full.MOVES
    else:
        game.move[game.moves] = move
        game.moves += 1


@compiled
def _is_in_time(game: Game, state: State, ability: Ability, zone: int) -> bool:
    if zone == Zone.OFFERED:
        return True
    if state.waiting:
        return ability.response == game.ability[state.stack[state.waiting - 1].ability].invitation
    return ability.is_for_upkeep or game.phase[state.phase] != Phase.BEFORE_DRAW


@compiled
def _add_abilities(
    game: Game, state: State, span: Span, zone: int, at: int, with_idle: bool
) -> None:
    """Add the moves of one card, but for those that plainly cost too much mana."""
    for number in range(span.start, span.stop):
        ability = game.ability[number]
        if (
            (ability.zones >> zone & 1 == 1)
            & (with_idle | (not ability.is_idle))
            & ((not ability.is_drop) | (state.drops > 0))
            & (ability.cost.colours & ~state.supply.colours == 0)
            and price_of(game, state, ability) <= state.supply.total
            and _is_in_time(game, state, ability, zone)
            and not (ability.is_recast and find(state, RECASTS, at) < 0)
            and is_allowed(game, state, ability, at if zone == Zone.BOARD else NONE)
        ):
            _add_move(game, number + (zone << 14) + (at << 19))


@compiled
def _add_pile(game: Game, state: State, zone: int, with_idle: bool, enough: int) -> None:
    done = NONE
    for at in range(state.size[zone]):
        kind = game.kind[card_at(state, zone, at)]
        span = kind.elsewhere if zone == Zone.OFFERED else kind.in_hand
        if span.stop != done and game.moves < enough:
            done = span.stop
            _add_abilities(game, state, span, zone, at, with_idle)


@compiled
def _add_graveyard(game: Game, state: State, with_idle: bool) -> None:
    """Add the graveyard's moves, in the order of the cards' rows, which twins share."""
    done = 0
    while done < MANY:
        first, stop = NONE, MANY
        for at in range(state.size[Zone.GRAVEYARD]):
            card = card_at(state, Zone.GRAVEYARD, at)
            if done < game.kind[card].elsewhere.stop < stop:
                first, stop = card, game.kind[card].elsewhere.stop
        if first != NONE:
            kind = game.kind[first]
            _add_abilities(game, state, kind.elsewhere, Zone.GRAVEYARD, kind.twin, with_idle)
        done = stop


@compiled
def _list_plays(game: Game, state: State, with_idle: bool, enough: int) -> None:
    game.moves = 0
    _add_move(game, PASS)
    if state.size[Zone.OFFERED]:
        _add_pile(game, state, Zone.OFFERED, with_idle, enough)
        return
    for zone in range(Zone.OFFERED):
        _add_pile(game, state, zone, with_idle, enough)
    if game.moves >= enough:
        return
    for at in range(state.permanents):
        kind = game.kind[state.board[at].kind]
        if kind.triggers >> Trigger.ACTIVATED & 1 and not (
            at and are_alike(game, state.board[at - 1], state.board[at])
        ):
            _add_abilities(game, state, kind.on_board, Zone.BOARD, at, with_idle)
    top = state.size[Zone.TOP] - 1
    if top >= 0 and shows_top(game, state):
        span = game.kind[card_at(state, Zone.TOP, top)].elsewhere
        _add_abilities(game, state, span, Zone.TOP, top, with_idle)
    if game.zones >> Zone.GRAVEYARD & 1:
        _add_graveyard(game, state, with_idle)


@compiled
def has_play(game: Game, state: State) -> bool:
    """Whether a state with priority has a move but PASS and the idle ones."""
    _list_plays(game, state, False, 2)
    return game.moves > 1


@compiled
def legal_moves(game: Game, state: State, with_idle: bool) -> None:
    """List the moves in `game.move`; with `with_idle`, also those that nothing could notice.

    `apply` still refuses a move whose costs prove to be too much.
    """
    game.moves = 0
    pending = state.pending
    match pending:
        case Pending.PRIORITY:
            _list_plays(game, state, with_idle, MANY)
        case Pending.PICK:
            list_picks(game, state, game.step[state.now.step])
            for at in range(game.picks):
                _add_move(game, game.pick[at])
        case Pending.OPTION:
            for option in range(MOST_OPTION, -1, -1):
                if state.options >> option & 1:
                    _add_move(game, option)
        case Pending.NOTHING | Pending.LUCK | Pending.OVER:
            pass


@compiled
def _has_row(span: Span, number: int) -> bool:
    return span.start <= number < span.stop


@compiled
def _announce(game: Game, state: State, move: int) -> None:
    ability, zone, at = ability_of(game, move), move >> 14 & 31, move >> 19
    serial = host = NONE
    if ability.is_recast:
        remove(state, RECASTS, find(state, RECASTS, at))
    if zone == Zone.GRAVEYARD:
        at = state.size[zone] - 1
        while not _has_row(game.kind[card_at(state, zone, at)].elsewhere, move & 0x3FFF):
            at -= 1
    if zone == Zone.BOARD:
        kind, serial, host = state.board[at].kind, state.board[at].serial, state.board[at].host
    elif ability.trigger == Trigger.ACTIVATED:
        kind = card_at(state, zone, at)
    else:
        kind = take(game, state, zone, at, Zone.STACK) + ability.face
    note(game, state, Happening.ACTS, kind, move & 0x3FFF, zone)
    set_frame(game, state.now, move & 0x3FFF, kind, serial)
    state.now.that = state.now.last_that = host
    state.now.origin = zone
    if zone == Zone.OFFERED:
        state.now.is_doomed = state.offer_is_doomed
        state.now.x, state.now.spent = state.offer_x, state.offer_spent
    state.now.moved_from, state.base = state.size[MOVED], state.waiting
    state.drops -= ability.is_drop
    state.has_acted = True


@compiled
def apply(game: Game, state: State, move: int) -> bool:
    """Makes a move, and plays on to the next decision.

    False if its costs cannot be paid, and then the state is spoilt: so try it on a copy first.
    """
    if state.pending != Pending.PRIORITY:
        state.answer = move
    elif move == PASS:
        pass_priority(game, state)
    else:
        _announce(game, state, move)
    return advance(game, state)


@compiled
def is_paying(game: Game, state: State) -> bool:
    """Whether a move's costs are still to be paid, so that it may yet be refused."""
    return state.now.step != NONE and game.step[state.now.step].is_cost


@compiled
def is_opponents(game: Game, state: State) -> bool:
    """Whether the pending decision is the opponent's."""
    return state.pending == Pending.PICK and game.step[state.now.step].is_hostile
