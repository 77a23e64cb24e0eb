"""Chooses a line of moves, by trying them on copies of the state.

The search opens the position that looks best, until none could beat the best end that it has found.
A line runs through the known cards until an unknown one comes, and equal positions are one.
"""

from deckodds.sim.native.records import compiled, copy_items
from deckodds.sim.player.features import describe
from deckodds.sim.player.mind import MOST_POSITIONS, SEEN_ROOM, Player, Position, Style, Value
from deckodds.sim.player.network import estimate, estimate_new_hand, new_hand_of
from deckodds.sim.rules.goal import closeness, count_of, judge, lands_in_play
from deckodds.sim.rules.moves import (
    ability_of,
    apply,
    has_play,
    is_opponents,
    is_paying,
    legal_moves,
)
from deckodds.sim.rules.piles import copy, key_of
from deckodds.sim.rules.sources import survey
from deckodds.sim.rules.state import PASS, Game, Pending, State
from deckodds.sim.tables.codes import NO_SPELL, NONE, Part, Trigger, Zone

FREE_MULLIGAN_GAIN = 0.07
"""The share of the tempo that a free mulligan has to gain. Tempo alone would throw back most hands
that are fine, to fish for the deck's best card."""
_RAMP, _COMMANDER = 0.7, 3.0
"""Tempo added to the network's: `_RAMP` for a lasting mana each turn, and `_COMMANDER` for a
commander cast."""
_SPARE = 0.03
"""What a spare card of the goal is worth to an opponent who attacks again. No value sees that."""
_WON = 2.0
AT_ONCE = 3.0
"""The worth of a decision with few moves: trying them is cheaper than valuing it."""
_FEW = 3
_SAFE_LIFE = 10
_THOROUGH_WIDTH = 16
_TIE = 0.001
_LAND, _LAND_SHARE, _LAND_DOUBT = 0.005, 0.02, 0.2
"""The penalty for a skipped land drop: `_LAND`, plus `_LAND_SHARE` of the score, plus `_LAND_DOUBT`
of its doubt. A land is then held back only for a gain beyond the network's noise."""
_GROWTH, _PAR = 0.003, 3
"""Each lasting mana adds the share `_GROWTH` to a worth, up to `_PAR` more than the turn."""


@compiled
def set_result(game: Game, player: Player, state: State, value: Value) -> None:
    """Set `value` to the result of a decided game, which has just been judged."""
    value.score = value.closeness = game.verdict[game.task.goal.stop - 1].holds
    if game.task.most_tempo:
        value.score = value.closeness = state.tempo / game.task.most_tempo
    elif not value.score and player.style.consolation:
        value.closeness = closeness(game, state)


@compiled
def _development(game: Game, player: Player, state: State) -> float:
    """A score from 0 to 1 for the board, cards and life, for when the goal does not mind."""
    survey(game, state, player.next, NO_SPELL, True)
    mana = player.next.total - 0.7 * player.next.dear
    cards = state.size[Zone.HAND] + state.drawn * (state.turn == player.turn)
    size = lands_in_play(game, state) + mana + 0.1 * state.permanents + 0.05 * cards
    size += 0.3 * min(state.life, _SAFE_LIFE)
    return size / (size + 50.0) * (state.taken == player.state[0].taken)


@compiled
def _stops(player: Player, state: State) -> bool:
    return state.is_blind or (state.turn != player.turn and not player.sees_ahead)


@compiled
def _growth(style: Style) -> float:
    return _GROWTH * min(1.0, style.noise * style.noise)


@compiled
def _with_habits(game: Game, player: Player, state: State, worth: float) -> float:
    """The worth plus a person's habits, ramp and the commander, where noise would else decide."""
    task = game.task
    ahead = player.next.total - player.next.dear - player.turn
    tempo = _RAMP * ahead * (task.deadline - player.turn) - _COMMANDER * state.size[Zone.COMMAND]
    return worth + tempo / task.most_tempo * (player.turn > 0)


@compiled
def _appraise(game: Game, player: Player, state: State, position: Position) -> None:
    value, style = position.value, player.style
    position.is_valued = False
    position.is_end = _stops(player, state) or state.pending == Pending.OVER
    is_deciding = not position.is_end and state.pending != Pending.PRIORITY
    value.score = value.closeness = 1.0
    if player.is_relaxed:
        worth = _development(game, player, state) * (not state.is_lost) - _TIE * position.wasted
        position.worth = AT_ONCE if is_deciding else worth
        return
    if state.is_blind and not state.phase:
        estimate_new_hand(player.net, new_hand_of(game.task, state.taken), value)
        position.worth = value.score + style.consolation * (value.closeness - value.score)
        if game.task.most_tempo and not game.bottoms[state.taken]:
            position.worth /= 1.0 + FREE_MULLIGAN_GAIN
        position.worth *= 1.0 - _growth(style) * _PAR  # as for a hand that is kept
        return
    verdict = judge(game, state, game.task.goal)
    if verdict.is_final and not is_paying(game, state):
        position.is_end = True
        set_result(game, player, state, value)
    elif is_deciding and state.choices <= _FEW:
        position.worth = AT_ONCE
        return
    else:
        describe(game, player, state)
        position.is_valued = True
        estimate(player, value)
    worth = value.score + style.consolation * (value.closeness - value.score) + _TIE * verdict.holds
    if position.is_valued:
        behind = player.turn + _PAR - player.next.total + player.next.dear
        worth *= 1.0 - _growth(style) * max(0, behind)
    if game.task.most_tempo and position.is_valued:
        worth = _with_habits(game, player, state, worth)
    doubt = value.score * (1.0 - value.score) * style.noise
    worth -= position.wasted * (_LAND + _LAND_SHARE * value.score + _LAND_DOUBT * doubt)
    if verdict.is_final and verdict.holds and position.is_end:
        turns = state.turn - player.turn
        worth = worth - _TIE * turns / 100 if turns or position.wasted else _WON
    position.worth = worth


@compiled
def _is_new(player: Player, key: int) -> bool:
    at = key & SEEN_ROOM - 1
    while player.seen[at].search == player.searches:
        if player.seen[at].key == key:
            return False
        at = at + 1 & SEEN_ROOM - 1
    player.seen[at].key = key
    player.seen[at].search = player.searches
    return True


@compiled
def _try(game: Game, player: Player, parent: int, move: int, wastes: bool) -> int:
    """Try a move, and return the new position; NONE if it is refused, or that one is known."""
    number = player.positions
    state, position = player.state[number], player.position[number]
    # Whole games come to large boards, on which a move takes longer.
    player.work += 1 + (player.state[parent].permanents >> 4) * (game.task.most_tempo > 0)
    copy(game, player.state[parent], state)
    if not apply(game, state, move):
        return NONE
    position.passes = (
        state.pending == Pending.PRIORITY
        and not _stops(player, state)
        and not has_play(game, state)
    )
    if position.passes and not apply(game, state, PASS):
        return NONE
    if state.pending != Pending.OVER and not _is_new(player, key_of(game, state)):
        return NONE
    player.positions += 1
    position.parent = parent
    position.move = move
    position.best = NONE
    position.wasted = player.position[parent].wasted + wastes
    _appraise(game, player, state, position)
    is_hopeless = position.value.score < player.despair and player.chosen != NONE
    is_hopeless = is_hopeless and not player.position[player.chosen].wasted
    position.is_open = not (position.is_end or is_hopeless)
    return number


@compiled
def _open(game: Game, player: Player, parent: int) -> None:
    """Tries each move of a position, and keeps the best end in `player.chosen`."""
    state = player.state[parent]
    player.position[parent].is_open = False
    legal_moves(game, state, False)
    moves, has_land = game.moves, False
    if player.must_pass and state.pending == Pending.PRIORITY:
        moves = 1
    for at in range(1, moves * (state.pending == Pending.PRIORITY)):
        has_land |= ability_of(game, game.move[at]).trigger == Trigger.PLAY_LAND
    copy_items(game.move, player.move, moves)
    for at in range(moves):
        move = player.move[at]
        if player.positions == MOST_POSITIONS:
            return
        number = _try(game, player, parent, move, has_land and move == PASS)
        if number == NONE:
            continue
        end = player.position[number]
        if not end.is_end:
            continue
        if player.chosen == NONE or end.worth > player.position[player.chosen].worth:
            player.chosen = number
            if end.worth == _WON:
                return


@compiled
def _best_open(player: Player) -> int:
    """The open position worth most; the latest among equals, so that a long line is followed."""
    best, most = NONE, -1.0
    for number in range(player.positions):
        position = player.position[number]
        if position.is_open and position.worth >= most:
            best, most = number, position.worth
    return best


@compiled
def _gets_on(game: Game, player: Player, number: int) -> bool:
    """Whether a position is better than the search's first, so that going there is no loop."""
    first, state = player.state[0], player.state[number]
    _appraise(game, player, first, player.position[0])
    if player.position[number].worth > player.position[0].worth or player.is_relaxed:
        return player.position[number].worth > player.position[0].worth
    before = closeness(game, first)
    judge(game, state, game.task.goal)
    return closeness(game, state) > before


@compiled
def _begin(game: Game, player: Player, state: State) -> None:
    player.searches += 1
    player.positions = 1
    player.chosen = NONE
    player.turn = state.turn
    # A copy meets no opponent, so with one its later turns are not the real ones.
    player.sees_ahead = not (player.is_relaxed or game.is_contested)
    copy(game, state, player.state[0])
    _is_new(player, key_of(game, state))
    root = player.position[0]
    root.parent = NONE
    root.is_valued = root.is_end = root.is_open = False
    root.best = NONE
    root.wasted = 0


@compiled
def _search(game: Game, player: Player) -> None:
    style, number, opened = player.style, 0, 0
    hope, width = (1.0, _THOROUGH_WIDTH) if player.is_thorough else (style.hope, style.width)
    while not (game.full or game.is_stopped):
        _open(game, player, number)
        bar = -1.0 if player.chosen == NONE else player.position[player.chosen].worth
        number = NONE if bar == _WON else _best_open(player)
        if number == NONE:
            return
        worth = player.position[number].worth
        score = player.position[number].value.score
        if worth + (style.optimism * score * (1.0 - score) + hope) * (not player.is_relaxed) <= bar:
            return
        is_settled = worth < AT_ONCE and not is_paying(game, player.state[number])
        opened += is_settled
        if player.positions == MOST_POSITIONS or (is_settled and opened > width):
            break
    # The line is too long for one search, so it is followed this far.
    for each in range(player.positions):
        player.position[each].is_open &= not is_paying(game, player.state[each])
    number = _best_open(player)
    if number != NONE and (
        player.chosen == NONE
        or (
            player.position[number].worth > player.position[player.chosen].worth
            and _gets_on(game, player, number)
        )
    ):
        player.chosen = number


@compiled
def _attacks_again(game: Game, state: State) -> bool:
    attacks = 0
    for turn in range(state.turn + 1, game.task.deadline + 1):
        attacks += game.discards[turn] + game.destroys[turn]
    return attacks > 0


@compiled
def _counted(game: Game, state: State) -> int:
    """The cards that count toward the goal or are at hand to be cast for it, spare ones too."""
    cards = 0
    for number in range(game.task.goal.start, game.task.goal.stop):
        node = game.task.node[number]
        if node.part < Part.MANA and node.least:
            cards += count_of(game, state, node.reading)
            cards += state.tally[node.at_hand] if node.at_hand != NONE else 0
    return cards


@compiled
def _worst_for_us(game: Game, player: Player, state: State) -> None:
    """Choose the opponent's pick that is worst for us, by a search after each."""
    legal_moves(game, state, False)
    picks, worst, least = game.moves, NONE, 9.0
    for at in range(picks):
        legal_moves(game, state, False)
        move = game.move[at]
        copy(game, state, player.after)
        is_going = apply(game, player.after, move)
        while is_going and is_opponents(game, player.after):  # its later picks are guessed
            legal_moves(game, player.after, False)
            is_going = apply(game, player.after, game.move[0])
        if not is_going:
            return
        _begin(game, player, player.after)
        _appraise(game, player, player.after, player.position[0])
        worth = player.position[0].worth
        if not player.position[0].is_end:
            _search(game, player)
            worth = player.position[max(0, player.chosen)].worth
        worth += _SPARE * _counted(game, player.after) * _attacks_again(game, state)
        if worth < least:
            worst, least = move, worth
    _begin(game, player, state)
    player.chosen = _try(game, player, 0, worst, False)


@compiled
def choose(game: Game, player: Player, state: State) -> None:
    """Leaves the position to go to in `player.chosen`; NONE if the game cannot go on."""
    if is_opponents(game, state):
        _worst_for_us(game, player, state)
    else:
        _begin(game, player, state)
        _search(game, player)
    if game.full or game.is_stopped:
        player.chosen = NONE


@compiled
def set_line(player: Player, number: int) -> None:
    """Set `player.line` to the moves that lead to a position, the last first."""
    player.length = 0
    while number > 0:
        player.line[player.length] = PASS
        player.length += player.position[number].passes
        player.line[player.length] = player.position[number].move
        player.length += 1
        number = player.position[number].parent
