"""Plays whole games: those that are reported, and those of practice."""

from enum import IntEnum, auto
from math import sqrt

from deckodds.sim.native.records import compiled
from deckodds.sim.player import mind
from deckodds.sim.player.features import describe
from deckodds.sim.player.mind import Lesson, Player, Role, Value
from deckodds.sim.player.network import new_hand_of
from deckodds.sim.player.search import AT_ONCE, choose, set_line, set_result
from deckodds.sim.rules.goal import REASONS, blame, holds, judge
from deckodds.sim.rules.library import face_of
from deckodds.sim.rules.moves import (
    apply,
    has_play,
    is_opponents,
    is_paying,
    legal_moves,
    set_task,
    start_game,
)
from deckodds.sim.rules.piles import key_of, stir
from deckodds.sim.rules.state import CROWD, PASS, Game, Pending
from deckodds.sim.tables.codes import NONE
from deckodds.sim.tables.rows import Task

_PATIENCE = 100
"""A turn ends after so many searches, and two for each card in the library, that draw no card."""
TEMPO_PATIENCE = 40
"""For tempo a turn ends after so many searches, since an endless one would outweigh many games."""
_PARTS = 1 << 20
_SPARE_SAMPLES = 512
"""The samples kept free in a lesson, so that a nearly full one can still take its results."""
_GIVE_UP = -3
_LONG_GAME = 1_500
"""The work after which a practice game for tempo stops at its estimate. Short ones teach more."""
_LATE_START = 7
"""One game of practice in so many starts some mulligans down, which few would come to."""
_PLAYED_ON = 4
"""One game of practice in so many is never given up, so that the player sees what it would miss."""


class Outcome(IntEnum):
    LOST = 0
    WON = auto()
    NOT_COUNTED = auto()


@compiled
def _start(game: Game, player: Player, number: int, taken: int) -> bool:
    player.clock = NONE
    return start_game(game, player.seed, number, taken)


@compiled
def _watch_clock(game: Game, player: Player) -> None:
    """Count the turn's searches, and set `must_pass` if it seems to go round in circles."""
    state = game.real
    is_tempo = game.task.most_tempo > 0
    if state.turn != player.clock or (state.library < player.library and not is_tempo):
        player.clock, player.library, player.idling = state.turn, state.library, 0
    player.idling += 1
    player.must_pass = player.idling > (
        TEMPO_PATIENCE if is_tempo else _PATIENCE + 2 * state.library
    ) or (player.is_relaxed and state.permanents > CROWD)


@compiled
def _follow(game: Game, player: Player) -> bool:
    """Makes the moves of the line in the real game."""
    for at in range(player.length - 1, -1, -1):
        if not apply(game, game.real, player.line[at]):
            player.length = 0
    player.is_lost |= not (player.length or game.full or game.is_stopped)
    return player.length > 0


@compiled
def _recall(game: Game, player: Player) -> None:
    """Sets the line to play. The same position always gets the same one, so it is remembered."""
    _watch_clock(game, player)
    mood = player.is_relaxed + 2 * player.must_pass
    key = stir(key_of(game, game.real) + mood, player.occasion)
    known = player.recollection[key & mind.REMEMBERED - 1]
    if known.key == key:
        player.length = 0
        while player.length < mind.LINE and known.line[player.length] != NONE:
            player.line[player.length] = known.line[player.length]
            player.length += 1
        return
    choose(game, player, game.real)
    set_line(player, player.chosen)
    is_ours = player.chosen != NONE and not is_opponents(game, game.real)
    if is_ours and player.position[player.chosen].value.score < player.despair:
        player.length, player.line[0] = 1, _GIVE_UP
    if player.length <= mind.LINE and not game.is_stopped:
        known.key = key
        for at in range(mind.LINE):
            known.line[at] = player.line[at] if at < player.length else NONE


@compiled
def _play(game: Game, player: Player, number: int) -> bool:
    """Play one reported game. False if it was stopped, or a table is full."""
    state, task = game.real, game.task
    plays_on = game.is_studied or task.given.stop > task.given.start
    is_going, has_given_up = _start(game, player, number, task.first_hand), False
    while is_going and state.pending != Pending.OVER and not (player.stops_at_hand and state.turn):
        is_decided = judge(game, state, task.goal).is_final
        if is_decided and not plays_on and task.noted.stop == task.noted.start:
            break
        player.is_relaxed = (
            is_decided or has_given_up or (state.turn > 0 and not player.plays_matter)
        )
        if state.pending == Pending.PRIORITY and (
            (player.is_relaxed and not plays_on) or not has_play(game, state)
        ):
            is_going = apply(game, state, PASS)
            continue
        _recall(game, player)
        if player.line[0] == _GIVE_UP:
            has_given_up = True
        else:
            is_going = _follow(game, player)
    return is_going


@compiled
def _add_up(game: Game, player: Player) -> Outcome:
    state, task, totals = game.real, game.task, player.totals
    if not holds(game, state, task.given):
        return Outcome.NOT_COUNTED
    is_won = holds(game, state, task.goal)
    totals.counted += 1
    totals.wins += is_won
    totals.stopped += state.is_crowded
    totals.mulligans[state.taken] += 1
    if task.noted.stop > task.noted.start and holds(game, state, task.noted):
        totals.noted += 1
        totals.noted_wins += is_won
    if game.is_studied:
        blame(game, state)
        root = game.verdict[task.goal.stop - 1]
        totals.studied += 1
        totals.failures[root.blame * REASONS + root.reason] += 1
        totals.lands += game.lands
        totals.mana += game.mana
    return Outcome.WON if is_won else Outcome.LOST


@compiled
def play_games(game: Game, player: Player, task: Task, games: int) -> None:
    """Play the first `games` of those in `player.number`, and record how each ended."""
    set_task(game, task)
    game.has_opponent, player.is_thorough = True, False
    player.despair = player.style.despair
    for at in range(games):
        number, ending = player.number[at], player.ending[at]
        game.is_studied = number < player.studied
        game.lands = game.mana = 0
        if not _play(game, player, number):
            return
        ending.outcome, ending.tempo = _add_up(game, player), game.real.tempo
        ending.sighted[0], ending.sighted[1] = game.hidden.sighted[0], game.hidden.sighted[1]


@compiled
def _has_room(lesson: Lesson) -> bool:
    return lesson.samples + mind.MOST_POSITIONS + _SPARE_SAMPLES <= mind.MOST_SAMPLES


@compiled
def _note(lesson: Lesson, role: Role, value: Value) -> None:
    sample = lesson.sample[lesson.samples]
    sample.role = role
    sample.value = value
    lesson.samples += 1


@compiled
def _note_position(
    game: Game, player: Player, lesson: Lesson, number: int, role: Role, value: Value
) -> None:
    if not player.position[number].is_valued:
        return
    judge(game, player.state[number], game.task.goal)
    describe(game, player, player.state[number])
    if lesson.features + player.active <= mind.SAMPLE_ROOM:
        sample = lesson.sample[lesson.samples]
        _note(lesson, role, value)
        sample.head, sample.start = player.head, lesson.features
        sample.scale = player.scale
        for at in range(player.active):
            lesson.feature[lesson.features + at] = player.feature[at]
        lesson.features += player.active
        sample.stop = lesson.features


@compiled
def _note_byway(game: Game, player: Player, lesson: Lesson, dice: int) -> None:
    """Add a sample for one position that was opened but not chosen, valued at its best end."""
    found, byway = 0, NONE
    for number in range(player.positions - 1, 0, -1):
        position = player.position[number]
        if position.best == NONE:
            position.best = NONE if position.worth >= AT_ONCE else number
        elif position.is_valued and position.best != player.chosen:
            found += 1
            byway = byway if face_of(stir(dice, found), found) else number
        parent = player.position[position.parent]
        if position.best != NONE and (
            parent.best == NONE
            or player.position[position.best].worth > player.position[parent.best].worth
        ):
            parent.best = position.best
    if byway != NONE:
        below = player.position[player.position[byway].best]
        _note_position(game, player, lesson, byway, Role.BYWAY, below.value)


@compiled
def _chance(dice: int, number: int) -> float:
    """A random number from 0 to 1."""
    return face_of(stir(dice, number), _PARTS) / _PARTS


@compiled
def _wander(game: Game, player: Player, dice: int) -> bool:
    """Now and then, choose a random or nearly best position instead. True if it did."""
    style, number = player.style, player.chosen
    luck, best = _chance(dice, 0), player.position[player.chosen].value.score
    if luck < style.curiosity:
        number = 1 + face_of(stir(dice, 1), player.positions - 1)
    elif luck < style.curiosity + style.doubt:
        most, spread = -1.0, style.spread * (sqrt(best * (1.0 - best)) + 0.02)
        for each in range(1, player.positions):
            position = player.position[each]
            if position.is_valued and (position.is_end or position.is_open):
                worth = position.worth + spread * _chance(dice, 4 + each)
                if worth > most:
                    number, most = each, worth
    if number == player.chosen or is_paying(game, player.state[number]):
        return False
    player.chosen = number
    return True


@compiled
def _decide(game: Game, player: Player, lesson: Lesson, dice: int) -> bool:
    """Sets the line to play, and notes its positions. False if the game is given up."""
    is_attack = is_opponents(game, game.real)
    _watch_clock(game, player)
    player.is_thorough = _chance(dice, 3) < player.style.thoroughness
    choose(game, player, game.real)
    player.length = 0
    if player.chosen == NONE:
        return True
    best = player.position[player.chosen].value
    if not _has_room(lesson):
        set_line(player, player.chosen)
        return True
    if is_attack:
        # Nothing before the attack learns from it, so the player does not play around it.
        _note(lesson, Role.BREAK, best)
        legal_moves(game, game.real, False)
        if face_of(stir(dice, 0), 2):
            player.position[1].move = game.move[face_of(stir(dice, 1), game.moves)]
            player.position[1].is_valued = player.position[1].passes = False
    elif best.score < player.despair:
        _note(lesson, Role.RESULT, best)
        return False
    else:
        _note_byway(game, player, lesson, stir(dice, 2))
        if _wander(game, player, dice):
            _note(lesson, Role.RESULT, best)
        else:
            number = player.position[player.chosen].parent
            while number > 0:
                _note_position(game, player, lesson, number, Role.STEP, best)
                number = player.position[number].parent
    _note_position(game, player, lesson, player.chosen, Role.END, best)
    set_line(player, player.chosen)
    return True


@compiled
def practise_games(
    game: Game, player: Player, task: Task, lesson: Lesson, first: int, stop: int
) -> None:
    set_task(game, task)
    state, began = game.real, player.work
    game.is_studied = player.is_relaxed = False
    lesson.samples = lesson.features = lesson.wins = 0
    for number in range(first, stop):
        game.has_opponent = number & 1 == 1
        player.despair = player.style.despair * (number // 2 % _PLAYED_ON > 0)
        is_late = task.chooses_hand and not task.swaps and number % _LATE_START == 0
        if not _start(game, player, number, min(task.last_hand, number % 5) * is_late):
            return
        decisions, limit, taken = 0, player.work + _LONG_GAME, NONE
        while True:
            if task.chooses_hand and state.taken != taken and _has_room(lesson):
                taken = state.taken
                lesson.sample[lesson.samples].head = new_hand_of(task, taken)
                _note(lesson, Role.HAND, player.position[0].value)
            if judge(game, state, task.goal).is_final:
                set_result(game, player, state, player.position[0].value)
                _note(lesson, Role.RESULT, player.position[0].value)
                lesson.wins += game.verdict[task.goal.stop - 1].holds
                break
            decisions += 1
            if not _decide(game, player, lesson, stir(game.hidden.luck + 1, decisions)):
                break
            if task.most_tempo and player.work > limit:
                _note(lesson, Role.RESULT, player.position[player.chosen].value)
                break
            if not _follow(game, player):
                return
    lesson.work = player.work - began + lesson.samples + stop - first
