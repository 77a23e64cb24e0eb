"""A beam search through one turn's moves, on what the player knows."""

from deckodds.sim.engine.acting import act
from deckodds.sim.engine.codes import ENDED, LIVE, NONE, PLAN, UNKNOWN
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.move import ability_of
from deckodds.sim.engine.moves import drop_reorderings, list_moves
from deckodds.sim.engine.outlook import outlook
from deckodds.sim.engine.piles import SEARCH_DEPTH, copy_state, key_of
from deckodds.sim.engine.records import Bits
from deckodds.sim.engine.state import BEAM, DEPTH, ENDINGS, LINE, TURNS_AHEAD, Endings, Game, State

_EFFORT = 1 - 1e-7
"""Of two lines that do equally well, the shorter wins."""
_WORK, _SMALL_BOARD = 30_000, 10
"""The moves to try in one search, times the cards that each has to weigh."""
_WIDTH = 4
_MISSED_DROP = 0.8
_FAINT = 0.02
_PATIENCE = 4
"""Moves in a row that may gain nothing, as rituals before a spell do."""


@compiled
def _as_ending(game: Game, state: State) -> float:
    """A land drop is given up only for a clear gain, since the forecast is too rough to tell."""
    value = outlook(game, state, ENDED, 0, True)
    # A bounce land that had only itself to return was no land drop.
    is_missed = state.drops > 0 or not state.permanents
    for at in range(state.hand.size if is_missed and game.rules.likes_lands else 0):
        uses = game.kind[state.hand.cards[at]].in_hand
        if uses.stop and game.ability[uses.start].is_plain_land:
            return value * _MISSED_DROP
    return value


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
def _start(game: Game, state: State) -> State:
    for at in range(2 * BEAM + 1):
        game.slot[at] = at
    root = game.beam[0]
    copy_state(state, root, PLAN)
    for at in range(root.left.size):
        root.left.cards[at] = min(root.left.cards[at], SEARCH_DEPTH)
    game.dearest = UNKNOWN
    for at in range(root.hand.size):
        if game.kind[root.hand.cards[at]].is_needed:
            game.dearest = root.hand.cards[at]
    return root


@compiled
def _note_ending(endings: Endings, state: State, moves: int) -> None:
    place = endings.size
    for at in range(endings.size - 1, -1, -1):
        other = endings.state[endings.order[at]]
        if other.key == state.key:
            return
        place = at if state.value > other.value else place
    if place == ENDINGS:
        return
    last = min(endings.size, ENDINGS - 1)
    free = last if last == endings.size else endings.order[last]
    for at in range(last, place, -1):
        endings.order[at] = endings.order[at - 1]
    endings.order[place] = free
    endings.size = last + 1
    kept = endings.state[free]
    copy_state(state, kept, PLAN)
    kept.key, kept.value = state.key, state.value
    for step in range(LINE):
        kept.line[step] = state.line[step] if step < moves else NONE


@compiled
def search_turn(game: Game, state: State, ahead: int) -> bool:
    """Fill `game.found`, and the endings of the turn so far `ahead` if they are worth checking.

    Gives whether the best line meets the goal.
    """
    root, survey, endings = _start(game, state), game.survey, game.endings[ahead]
    best = root.value = _as_ending(game, root)
    is_met = game.was_met = survey.is_met
    game.found[0] = NONE
    endings.size = endings.tried = 0
    if is_met and (ahead or (game.rules.may_rest and not game.is_studied)):
        return True  # only the averages need a won game played on
    turns_left = game.rules.latest - root.turn
    is_checked = ahead or survey.is_doubtful or root.tallies.cards[game.rules.tricks]
    notes_endings = (
        is_checked and not (is_met or survey.lacks_cards) and 0 < turns_left <= TURNS_AHEAD
    )
    if notes_endings:
        root.key = Bits(0)
        _note_ending(endings, root, 0)
    # With the cards at hand on the deadline, every order is tried, past unseen cards too.
    is_thorough = not is_met and game.is_deadline[root.turn] != 0 and _is_in_sight(game, root)
    width = 1 if is_met else BEAM if is_thorough else _WIDTH
    work = _WORK // (_SMALL_BOARD + root.permanents + root.hand.size)
    bank, parents, gained, effort = 0, 1, 0, 1.0
    for depth in range(DEPTH):
        other = BEAM - bank
        kept = 0
        effort *= _EFFORT
        for at in range(bank, bank + parents):
            parent = game.beam[game.slot[at]]
            list_moves(game, parent)
            if not is_thorough:
                drop_reorderings(game, parent.line[depth - 1] if depth else NONE)
            for number in range(min(game.moves.size, max(1, work))):
                work -= 1
                child = game.beam[game.slot[2 * BEAM]]
                if not _extend(game, parent, child, depth, game.moves.cards[number]):
                    continue
                if _is_known(game, other, kept, child.key):
                    continue
                has_dug = _weigh(game, child)
                if child.value * effort > best:
                    best, gained, is_met = child.value * effort, depth, survey.is_met
                    for step in range(LINE):
                        game.found[step] = child.line[step] if step <= depth else NONE
                    if is_met and ahead:
                        return True
                if notes_endings and not has_dug:
                    _note_ending(endings, child, depth + 1)
                if is_thorough or not has_dug:
                    kept = _keep(game, other, kept, width)
        bank, parents = other, kept
        if not kept or depth - gained >= _PATIENCE * (1 + is_thorough) or (is_thorough and is_met):
            break
    return is_met


@compiled
def _weigh(game: Game, line: State) -> bool:
    """Gives whether it has come to an unseen card, after which the player will think again."""
    has_dug = line.looks + line.glimpses > 0
    line.value = outlook(game, line, LIVE, 0, True) if has_dug else _as_ending(game, line)
    line.promise = 2 * line.value if has_dug else -1
    return has_dug


@compiled
def _is_in_sight(game: Game, root: State) -> bool:
    chance = outlook(game, root, LIVE, 0, True)
    may_be_more = root.turn < game.rules.latest or root.tallies.cards[game.rules.tricks] > 0
    return not game.survey.lacks_cards and (chance > _FAINT or may_be_more)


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
def upkeep_move(game: Game) -> int:
    """The search to make before the draw, or NONE."""
    root, child = _start(game, game.real), game.beam[1]
    best, most = NONE, outlook(game, root, LIVE, 0, True)
    list_moves(game, root)
    for at in range(game.moves.size):
        move = game.moves.cards[at]
        if ability_of(game, move).is_for_upkeep and _extend(game, root, child, 0, move):
            value = outlook(game, child, LIVE, 0, True)
            if value > most:
                best, most = move, value
    return best
