"""Plays whole games: those that are reported, and those of practice."""

from enum import IntEnum, auto

from deckodds.sim.native.records import compiled
from deckodds.sim.player.features import describe
from deckodds.sim.player.mind import (
    LINE,
    MOST_ACTIVE,
    MOST_DECISIONS,
    MOST_SAMPLES,
    REMEMBERED,
    SAMPLE_ROOM,
    Lesson,
    Player,
)
from deckodds.sim.player.search import choose, score_of, set_line
from deckodds.sim.rules.goal import REASONS, blame, holds, judge
from deckodds.sim.rules.library import face_of
from deckodds.sim.rules.moves import (
    apply,
    is_opponents,
    is_paying,
    legal_moves,
    set_task,
    start_game,
)
from deckodds.sim.rules.piles import key_of, stir
from deckodds.sim.rules.state import PASS, Game, Pending
from deckodds.sim.tables.codes import NONE
from deckodds.sim.tables.rows import Task

_PATIENCE = 100
"""A turn ends after so many searches, and two for each card in the library, that draw no card."""
_PARTS = 1 << 20


class Outcome(IntEnum):
    LOST = 0
    WON = auto()
    NOT_COUNTED = auto()


@compiled
def _start(game: Game, player: Player, number: int) -> bool:
    player.turn = player.library = NONE
    return start_game(game, player.seed, number)


@compiled
def _must_pass(game: Game, player: Player) -> bool:
    """Whether the turn is going round in circles."""
    state = game.real
    if state.turn != player.turn or state.library < player.library:
        player.turn, player.library, player.idling = state.turn, state.library, 0
    player.idling += 1
    return player.idling > _PATIENCE + 2 * state.library and state.pending == Pending.PRIORITY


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
    key = stir(key_of(game, game.real), player.occasion)
    known = player.recollection[key & REMEMBERED - 1]
    if known.key == key:
        player.length = 0
        while player.length < LINE and known.line[player.length] != NONE:
            player.line[player.length] = known.line[player.length]
            player.length += 1
        return
    choose(game, player, game.real)
    set_line(player, player.chosen)
    if player.length <= LINE and not game.is_stopped:
        known.key = key
        for at in range(LINE):
            known.line[at] = player.line[at] if at < player.length else NONE


@compiled
def _play(game: Game, player: Player, number: int) -> bool:
    """False if it was stopped, or a table is full."""
    state, task = game.real, game.task
    has_more = task.given.stop > task.given.start or task.noted.stop > task.noted.start
    is_going = _start(game, player, number)
    while is_going and state.pending != Pending.OVER:
        is_decided = judge(game, state, task.goal).is_final
        if is_decided and not (game.is_studied or has_more):
            break
        is_aimless = not player.plays_matter and state.turn > 0
        player.is_relaxed = is_decided or is_aimless
        if (is_aimless and not game.is_studied) or _must_pass(game, player):
            is_going = apply(game, state, PASS)
        else:
            _recall(game, player)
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
    totals.mulligans[game.taken] += 1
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
def play_games(game: Game, player: Player, task: Task, first: int, stop: int) -> None:
    set_task(game, task)
    game.has_opponent = True
    for number in range(first, stop):
        game.is_studied = number < player.studied
        game.lands = game.mana = 0
        if not _play(game, player, number):
            return
        player.outcome[number - first] = _add_up(game, player)


@compiled
def _note_sample(game: Game, player: Player, lesson: Lesson, number: int, target: float) -> bool:
    """A lesson that is full takes no more."""
    has_room = lesson.samples < MOST_SAMPLES and lesson.features + MOST_ACTIVE <= SAMPLE_ROOM
    if not (has_room and player.position[number].is_valued):
        return False
    judge(game, player.state[number], game.task.goal)
    describe(game, player, player.state[number])
    sample = lesson.sample[lesson.samples]
    sample.head, sample.start, sample.target = player.head, lesson.features, target
    for at in range(player.active):
        lesson.feature[lesson.features + at] = player.feature[at]
    lesson.features += player.active
    lesson.samples += 1
    sample.stop = lesson.features
    return True


@compiled
def _note_byway(game: Game, player: Player, lesson: Lesson, dice: int) -> None:
    """A position that was opened in vain learns what the search found below it."""
    for number in range(player.positions - 1, 0, -1):
        position = player.position[number]
        if position.is_end or position.is_open:
            position.best = position.value
        parent = player.position[position.parent]
        parent.best = max(parent.best, position.best)
    best, found, byway = player.position[player.chosen].value, 0, NONE
    for number in range(1, player.positions):
        position = player.position[number]
        is_opened = position.is_valued and not (position.is_end or position.is_open)
        if is_opened and 0 <= position.best < best:
            found += 1
            byway = byway if face_of(stir(dice, found), found) else number
    if byway != NONE:
        _note_sample(game, player, lesson, byway, player.position[byway].best)


@compiled
def _wander(game: Game, player: Player, dice: int) -> bool:
    """Now and then, goes to a random position instead."""
    if face_of(stir(dice, 0), _PARTS) >= player.style.curiosity * _PARTS:
        return False
    number = 1 + face_of(stir(dice, 1), player.positions - 1)
    if number == player.chosen or is_paying(game, player.state[number]):
        return False
    player.chosen = number
    return True


@compiled
def _decide(game: Game, player: Player, lesson: Lesson, at: int, dice: int) -> None:
    state, decision = game.real, player.decision[min(at, MOST_DECISIONS - 1)]
    is_attack = is_opponents(game, state)
    choose(game, player, state)
    if player.chosen == NONE:
        player.length = 0
        return
    decision.best = player.position[player.chosen].value
    if is_attack:
        # Nothing before the attack learns from it, so the player does not play around it.
        decision.best = -1.0
        legal_moves(game, state)
        if face_of(stir(dice, 0), 2):
            player.position[1].move = game.move[face_of(stir(dice, 1), game.moves)]
            player.position[1].is_valued = False
    else:
        _note_byway(game, player, lesson, stir(dice, 2))
    decision.is_random = is_attack or _wander(game, player, dice)
    number = player.chosen
    set_line(player, number)
    decision.value = player.position[number].value
    decision.start = lesson.samples
    decision.ends_in_sample = _note_sample(game, player, lesson, number, decision.value)
    while number and not decision.is_random:
        number = player.position[number].parent
        if number:
            _note_sample(game, player, lesson, number, decision.value)
    decision.stop = lesson.samples


@compiled
def _set_targets(player: Player, lesson: Lesson, decisions: int, score: float) -> None:
    """Temporal differences: each position's target is a mix of the values that came after it."""
    foresight, target = player.style.foresight, score
    for at in range(min(decisions, MOST_DECISIONS) - 1, -1, -1):
        decision = player.decision[at]
        target = decision.value if target < 0 else target
        mixed = decision.value + foresight * (target - decision.value)
        for number in range(decision.start, decision.stop):
            is_last = decision.ends_in_sample and number == decision.start
            lesson.sample[number].target = target if is_last else mixed
        target = decision.best if decision.is_random else mixed


@compiled
def practise_games(
    game: Game, player: Player, task: Task, lesson: Lesson, first: int, stop: int
) -> None:
    set_task(game, task)
    state, began = game.real, player.work
    game.is_studied = player.is_relaxed = False
    lesson.samples = lesson.features = 0
    for number in range(first, stop):
        game.has_opponent = number & 1 == 1
        is_going, decisions = _start(game, player, number), 0
        while is_going and not judge(game, state, task.goal).is_final:
            if _must_pass(game, player):
                is_going = apply(game, state, PASS)
            else:
                _decide(game, player, lesson, decisions, stir(game.hidden.luck + 1, decisions))
                decisions += 1
                is_going = _follow(game, player)
        if not is_going:
            return
        _set_targets(player, lesson, decisions, score_of(game, player, state))
    lesson.work = player.work - began + lesson.samples
