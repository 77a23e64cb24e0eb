"""Practice: the player plays a deck many times, and learns what its positions are worth.

It goes in rounds. While the threads play one with the network as it stood, the lessons of the round
before are learnt, in a fixed order. So the result does not depend on the threads. Its length is
measured in work, the moves tried, so that it is the same on every machine.
"""

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from typing import Any

import numpy as np

from deckodds.sim.crew import ENGINE, Crew, Job, Seat, Skill, write_net
from deckodds.sim.native.records import Memory
from deckodds.sim.native.vectors import WIDTH
from deckodds.sim.player.families import Families
from deckodds.sim.player.games import practise_games
from deckodds.sim.player.mind import HEADS, OUTPUTS, Learner, Lesson, Style
from deckodds.sim.player.network import learn
from deckodds.sim.progress import WATCHER
from deckodds.sim.runs import run_task
from deckodds.sim.tables.build import Assignment


@dataclass(frozen=True)
class Effort:
    name: str
    style: Style
    """The style of the games that are reported."""
    most_work: int
    least_gain: float
    """Practice ends once a million more moves tried seem to add less than this to the chance."""
    tempo_style: Style
    tempo_work: int
    """The work of practice for tempo, which is learnt at an even pace and so needs no exams."""


USUAL = Effort(
    "quick",
    Style(12, 0.06, 0.0, 0.02, 0.002),
    6_000_000,
    0.0025,
    Style(10, 0, 0.02, 0, 0),
    2_500_000,
)
CAREFUL = Effort(
    "careful",
    Style(40, 0.3, 0.02, 0.02, 0),
    48_000_000,
    0.0001,
    Style(30, 0, 0.04, 0, 0),
    20_000_000,
)
UNPRACTISED = Skill({}, replace(USUAL.style, despair=0))

_STYLE = Style(3, 0.0, 0.0, 0.3, 0.0, curiosity=0.12, doubt=0.2, spread=0.4)
"""The style of practice. Many shallow games teach more than a few deep ones."""
_EXAM_STYLE = replace(USUAL.style, width=4, optimism=0.0)
_FADING = 10_000
"""The games after which `consolation` and `foresight` have fallen to half."""
_CALMING = 400_000
"""The work after which the noise is 1."""
_THOROUGHNESS, _THOROUGH_GAMES = 0.05, 100
"""`_THOROUGHNESS` is the lasting share of thorough searches. At first all are, so that long lines
are met; that extra share has halved after `_THOROUGH_GAMES`."""
_HOPEFUL_GAMES = 2_000
"""No game of practice is given up until so many have been played."""
_RATES = {"rate": 0.05, "family_rate": 0.004, "family_calm": 0.3, "output_rate": 0.15}
_SEED, _EXAM_SEED = 2**62 + 7_654_321, 2**62 + 1_234_567
_LESSON_GAMES, _ROUND_LESSONS, _KEPT_LESSONS = 32, 16, 400
_SIDE_SHARE = 0.5
"""The largest share of the work for the tasks that only fill side tables."""
_FIRST_WORK, _WORK_A_KIND, _FEWEST_GAMES = 375_000, 3_000, 750
"""The first exam comes after `_FIRST_WORK`, or in a deck of few kinds after less, by
`_WORK_A_KIND`; but not before `_FEWEST_GAMES`."""
_SWAP_WORK = 1_000_000
"""The least work before practice with swaps may end, since a better swap gains little."""
_EXAM_GAMES, _PACE_GAMES = 1_500, 150
_FULL_SIZE = 80
"""A deck of few kinds is practised longer by the times that its library fits into this size."""
_FULL_TEMPO = 150
"""The kinds times turns that get tempo's full practice. Fewer get a share of it."""
_REMEMBERED = 8


@dataclass(frozen=True)
class _Grain:
    """Settings of practice. With few kinds, games are cheap and choices close, so it is finer."""

    exams: int
    """Multiplies the games of an exam, and divides the least gain that counts."""
    averaging: float
    """The weight of the latest round in the network that plays, which evens out its noise."""
    replays: int
    """For each new lesson so many old ones are learnt again, out of those kept."""
    last_consolation: float
    closeness_weight: float
    noise: tuple[float, float]
    """The least and the most of `Style.noise`."""
    style: Style = _STYLE
    foresight: float = 0.25
    haste: float = 1
    """A factor on the rates of learning."""


_COARSE, _FINE = (
    _Grain(1, 0.3, 3, 0.05, 0.5, (1, 1)),
    _Grain(3, 0.1, 6, 0.0, 0.1, (0.3, 3)),
)


_TEMPO_STYLE = replace(_STYLE, consolation=0, curiosity=0.06, spread=0.015)
_FOR_TEMPO = _Grain(1, 0.2, 3, 0, 0, (0.1, 0.1), _TEMPO_STYLE, 0.6, 0.4)
"""The settings for tempo. Its choices are close, so it wanders less and learns more slowly."""


@dataclass
class _Exercise:
    """A task, and how much it has been practised."""

    task: Memory
    is_side: bool
    planned: int = 0
    lessons: int = 0
    work: int = 0
    wins: int = 0
    share: float = 0

    @property
    def doubt(self) -> float:
        """The task's weight in sharing out work; small where nearly every game ends alike."""
        chance = (self.wins + 1) / (self.lessons * _LESSON_GAMES + 2)
        return 0.05 + 2 * sqrt(chance * (1 - chance))

    @property
    def turn(self) -> tuple[float, int]:
        """A sort key: the exercise with the least is practised next."""
        return (self.planned + 0.5) * self.work / max(1, self.lessons) / self.share, self.planned


class _Practice:
    def __init__(self, crew: Crew, exercises: Sequence[_Exercise], most_work: int) -> None:
        assert crew.families
        self._crew, self._exercises, self._most_work = crew, exercises, most_work
        self._features, self._learner = crew.families.features, _new_learner(crew.families)
        self.grain = _FINE if crew.tables.is_small else _COARSE
        self.grain = _FOR_TEMPO if crew.tables.kinds.is_tempo else self.grain
        rates = {name: self.grain.haste * _RATES[name] for name in ("rate", "output_rate")}
        self._learner.write(rates | {"closeness_weight": self.grain.closeness_weight})
        self._average = self._net()
        self._lessons: list[Memory] = []
        self._unlearnt: list[Memory] = []
        self._dice = np.random.RandomState(2)
        self._rounds = self.games = self.work = 0

    def _net(self) -> dict[str, Any]:
        net = self._learner.fields["net"]
        rows = net["row"][: self._features].copy()
        return {"row": rows} | {name: net[name].copy() for name in ("output", "bias", "new_hand")}

    def _noise(self) -> float:
        least, most = self.grain.noise
        return max(least, min(most, sqrt(_CALMING / (1 + self.work))))

    def _style(self) -> Style:
        style, is_tempo = self.grain.style, self._crew.tables.kinds.is_tempo
        return replace(
            style,
            noise=min(1, self._noise()),
            consolation=max(
                self.grain.last_consolation, style.consolation / (1 + self.games / _FADING)
            ),
            thoroughness=(_THOROUGHNESS + _THOROUGH_GAMES / (_THOROUGH_GAMES + self.games))
            * (not is_tempo),
            despair=USUAL.style.despair * (self.games > _HOPEFUL_GAMES and not is_tempo),
        )

    def _share_out(self) -> None:
        main = sum(each.doubt for each in self._exercises if not each.is_side)
        side = sum(each.doubt for each in self._exercises if each.is_side)
        main_part = max(1 - _SIDE_SHARE, 2 * main / (2 * main + side))
        for each in self._exercises:
            each.share = each.doubt * ((1 - main_part) / side if each.is_side else main_part / main)

    def _learn(self, lessons: Sequence[Memory], _seat: Seat) -> None:
        for lesson in lessons:
            ENGINE.call(learn, self._learner, lesson)

    def _play(self, skill: Skill, task: Memory, first: int, lesson: Memory, seat: Seat) -> None:
        seat.take_up(skill)
        seat.player.fields["seed"] = _SEED
        stop = first + _LESSON_GAMES
        ENGINE.call(practise_games, seat.game, seat.player, task, lesson, first, stop)

    def _play_round(self) -> None:
        """Play new lessons, and learn the last. Early rounds are short, as the network changes
        fast."""
        skill, kept = Skill(self._net(), self._style()), self._lessons
        new = [
            kept.pop(0) if len(kept) > _KEPT_LESSONS else Memory(Lesson)
            for _ in range(min(_ROUND_LESSONS, 2 + self._rounds // 2))
        ]
        self._learner.write({"foresight": self.grain.foresight / (1 + self.games / _FADING)})
        again = self._dice.randint(0, max(1, len(kept)), self.grain.replays * len(self._unlearnt))
        jobs: list[Job] = [partial(self._learn, self._unlearnt + [kept[at] for at in again])]
        self._share_out()
        chosen = []
        for lesson in new:
            chosen.append(exercise := min(self._exercises, key=lambda each: each.turn))
            exercise.planned += 1
            jobs.append(partial(self._play, skill, exercise.task, self.games, lesson))
            self.games += _LESSON_GAMES
        self._crew.do(iter(jobs), len(jobs))
        for exercise, lesson in zip(chosen, new, strict=True):
            exercise.lessons += 1
            exercise.work += int(lesson.fields["work"])
            exercise.wins += int(lesson.fields["wins"])
        self._lessons, self._unlearnt = kept + new, new
        self._rounds += 1
        self.work = sum(each.work for each in self._exercises)
        weight = max(self.grain.averaging, 2 / (self._rounds + 1))
        for name, values in self._net().items():
            self._average[name] += weight * (values - self._average[name])

    def play_until(self, work: int, games: int = 0) -> None:
        while (self.work < work or self.games < games) and self.work < self._most_work:
            self._play_round()
            WATCHER.get().practised(self.games, min(1, self.work / self._most_work))

    def skill(self, style: Style) -> Skill:
        net = {name: values.copy() for name, values in self._average.items()}
        return Skill(net, replace(style, noise=self._noise()), self.games)

    def exam_sizes(self, games: int) -> list[int]:
        return [1 + int(games * each.share) for each in self._exercises]

    def exam(self, sizes: Sequence[int]) -> list[Any]:
        """For each task, whether it wins each of some games, which are always the same ones."""
        skill = self.skill(_EXAM_STYLE)
        return [
            run_task(self._crew, skill, each.task, range(games), _EXAM_SEED + at).scores
            for at, (each, games) in enumerate(zip(self._exercises, sizes, strict=True))
        ]


def _new_learner(families: Families) -> Memory:
    learner = Memory(Learner)
    learner.write(_RATES | {"features": families.features, "families": len(families.ends)})
    learner.write({"family_end": families.ends, "member": families.members})
    noise = np.random.RandomState(1).random_sample((families.features, WIDTH)) - 0.5
    signs = np.where(np.arange(WIDTH) % 2, 0.3, -0.3)
    first = {"row": 0.1 * noise + 0.003, "output": np.tile(signs, (OUTPUTS * HEADS, 1))}
    write_net(learner.fields["net"], first)
    return learner


def _gain_to_come(before: Any, after: Any) -> float:
    """The likely gain from doubling the work again. Changed results show choices in doubt."""
    gain = max(0, after.mean() - before.mean()) / 3 + (before != after).mean() / 12
    return float(gain / min(1, 0.25 + 8 * after.mean()))  # a small chance needs finer judgement


def _paced(crew: Crew, skill: Skill, task: Memory) -> Skill:
    """The skill with its `pace` measured, on games so few that one thread plays them all.

    What the player remembers, and so the work, is then the same on every machine.
    """
    player = crew.seats(1)[0].player.fields
    before = int(player["work"])
    run_task(crew, skill, task, range(_PACE_GAMES), _EXAM_SEED)
    return replace(skill, pace=1 + (int(player["work"]) - before) // _PACE_GAMES)


def _practise(crew: Crew, exercises: Sequence[_Exercise], effort: Effort) -> Skill:
    """Doubles the work from one exam to the next, until that stops helping."""
    if crew.tables.kinds.is_tempo:
        size = crew.tables.kinds.printed * crew.tables.setup.latest
        work = effort.tempo_work * min(size, _FULL_TEMPO) // _FULL_TEMPO
        practice = _Practice(crew, exercises, work)
        practice.play_until(work)
        return _paced(crew, practice.skill(effort.tempo_style), exercises[0].task)
    practice, kinds = _Practice(crew, exercises, effort.most_work), crew.tables.kinds.printed
    shortness = max(1, _FULL_SIZE // (len(crew.tables.setup.library) + 1))
    fineness = practice.grain.exams * (shortness if crew.tables.is_small else 1)
    due = min(_FIRST_WORK, _WORK_A_KIND * kinds * max(1, kinds // 4))
    before, sizes = None, None
    while 4 * due < 3 * effort.most_work:
        practice.play_until(due, _FEWEST_GAMES)
        sizes = sizes or practice.exam_sizes(practice.grain.exams * _EXAM_GAMES)
        results = practice.exam(sizes)
        after = np.concatenate(results)
        # A short practice may have missed a line, unless each task is always won or never was.
        is_trusted = due > (_SWAP_WORK if crew.tables.setup.swaps else _FIRST_WORK)
        is_trusted |= all(
            won.all() or not (won.any() or exercise.wins)
            for won, exercise in zip(results, exercises, strict=True)
        )
        if after.all() or (
            before is not None
            and is_trusted
            and fineness * _gain_to_come(before, after) <= effort.least_gain * due / 1e6
        ):
            return practice.skill(effort.style)
        before, due = after, max(2 * due, practice.work * 3 // 2)
    practice.play_until(effort.most_work)
    return practice.skill(effort.style)


_skills: dict[bytes, Skill] = {}
_lock = threading.Lock()


def practised(
    crew: Crew, tasks: Sequence[Assignment], effort: Effort, side: Sequence[Assignment] = ()
) -> Skill:
    """One skill for all these tasks. The latest few are remembered, in memory only."""
    tables = crew.tables
    if not (tasks and tables.has_choices):
        return UNPRACTISED
    setups = [replace(task.setup, cards=()) for task in tables.tasks]
    libraries = [[(task.number, task.library) for task in each] for each in (tasks, side)]
    key = hashlib.sha256(repr((tables.setup.cards, setups, libraries, effort)).encode()).digest()
    with _lock:
        skill = _skills.pop(key, None)
    if skill is None:
        exercises = [
            _Exercise(task.memory(tables.kinds, is_practice=True), at >= len(tasks))
            for at, task in enumerate([*tasks, *side])
        ]
        skill = _practise(crew, exercises, effort)
    with _lock:
        _skills[key] = skill
        while len(_skills) > _REMEMBERED:
            del _skills[next(iter(_skills))]
    return skill
