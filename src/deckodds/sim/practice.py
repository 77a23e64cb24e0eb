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
from typing import Any

import numpy as np

from deckodds.sim.crew import ENGINE, Crew, Job, Seat, Skill, write_net
from deckodds.sim.native.records import Memory
from deckodds.sim.native.vectors import WIDTH
from deckodds.sim.player.families import Families
from deckodds.sim.player.games import Outcome, practise_games
from deckodds.sim.player.mind import HEADS, OUTPUTS, Learner, Lesson, Style
from deckodds.sim.player.network import learn
from deckodds.sim.runs import run_task
from deckodds.sim.tables.build import Assignment
from deckodds.sim.tables.rows import FEW_KINDS
from deckodds.sim.watching import WATCHER


@dataclass(frozen=True)
class Effort:
    name: str
    style: Style
    """For the games that are reported."""
    most_work: int
    least_gain: float
    """Practice ends once doubling it changes the result of a smaller share of the games than this,
    for each million moves tried."""

    def after(self, skill: Skill) -> "Effort":
        """For other deadlines of a goal that was practised. They have wider intervals too."""
        return replace(self, most_work=skill.work // 4, least_gain=0)


USUAL = Effort("quick", Style(12, 1.02, 0.001, 0.15, 0.02, 0.002), 4_000_000, 0.018)
CAREFUL = Effort("careful", Style(40, 1.15, 0.02, 0.15, 0.02, 0), 32_000_000, 0.001)
UNPRACTISED = Skill({}, replace(USUAL.style, despair=0))

_STYLE = Style(3, 1.0, 0.0, 0.15, 0.3, 0.0, curiosity=0.12, doubt=0.2, spread=0.4)
"""Many shallow games teach more than a few deep ones."""
_LAST_CONSOLATION, _FADING = 0.05, 10_000
"""Coming near counts half as much after so many games."""
_THOROUGHNESS, _THOROUGH_GAMES = 0.05, 100
"""Most searches of the first games try everything, so that long lines are met; later, few do."""
_HOPEFUL_GAMES = 2_000
"""None of the first games is given up."""
_RATES = {"rate": 0.05, "family_rate": 0.004, "family_calm": 0.3, "output_rate": 0.15}
_RATES |= {"closeness_weight": 0.5}
_FORESIGHT = 0.25
"""At first. It fades too, since the network's own values come to be less noisy than the games."""
_SEED, _EXAM_SEED = 2**62 + 7_654_321, 2**62 + 1_234_567
_LESSON_GAMES, _ROUND_LESSONS = 32, 16
_REPLAYS, _KEPT_LESSONS = 3, 48
"""For each new lesson so many old ones are learnt again, out of the latest."""
_AVERAGING = 0.3
"""The weight of the latest round in the network that plays, which evens out its noise."""
_FIRST_WORK, _WORK_A_KIND, _FEWEST_GAMES = 250_000, 2_500, 750
"""Before the first exam: this much work, or less in a deck of few kinds of card."""
_EXAM_GAMES = 1_500
_FINER = 3
"""With few kinds the games are cheap and the choices close, so exams are so much finer."""
_REMEMBERED = 16


class _Practice:
    def __init__(self, crew: Crew, tasks: Sequence[Memory], start: Skill, most_work: int) -> None:
        assert crew.families
        self._crew, self._tasks, self._features = crew, tasks, crew.families.features
        self._learner = _new_learner(crew.families, start)
        self._average = self._net()
        self._lessons: list[Memory] = []
        self._unlearnt: list[Memory] = []
        self._dice = np.random.RandomState(2)
        self._earlier, self._most_work = start.games, most_work
        self._rounds = self.games = self.work = 0

    def _net(self) -> dict[str, Any]:
        net = self._learner.fields["net"]
        rows = net["row"][: self._features].copy()
        return {"row": rows, "output": net["output"].copy(), "bias": net["bias"].copy()}

    def _style(self) -> Style:
        games = self._earlier + self.games
        return replace(
            _STYLE,
            consolation=max(_LAST_CONSOLATION, _STYLE.consolation / (1 + games / _FADING)),
            thoroughness=_THOROUGHNESS + _THOROUGH_GAMES / (_THOROUGH_GAMES + games),
            despair=USUAL.style.despair * (self.games > _HOPEFUL_GAMES),
        )

    def _learn(self, lessons: Sequence[Memory], _seat: Seat) -> None:
        for lesson in lessons:
            ENGINE.call(learn, self._learner, lesson)

    def _play(self, skill: Skill, first: int, lesson: Memory, seat: Seat) -> None:
        seat.take_up(skill)
        seat.player.fields["seed"] = _SEED
        task = self._tasks[first // _LESSON_GAMES % len(self._tasks)]
        stop = first + _LESSON_GAMES
        ENGINE.call(practise_games, seat.game, seat.player, task, lesson, first, stop)

    def play_until(self, work: int, games: int = 0) -> None:
        while (self.work < work or self.games < games) and self.work < self._most_work:
            self._play_round()

    def _play_round(self) -> None:
        """The first rounds are short, since the network changes fast."""
        skill, kept = Skill(self._net(), self._style()), self._lessons
        new = [
            kept.pop(0) if len(kept) > _KEPT_LESSONS else Memory(Lesson)
            for _ in range(min(_ROUND_LESSONS, 2 + self._rounds // 2))
        ]
        self._learner.write({"foresight": _FORESIGHT / (1 + self.games / _FADING)})
        again = self._dice.randint(0, max(1, len(kept)), _REPLAYS * len(self._unlearnt))
        jobs: list[Job] = [partial(self._learn, self._unlearnt + [kept[at] for at in again])]
        for lesson in new:
            jobs.append(partial(self._play, skill, self._earlier + self.games, lesson))
            self.games += _LESSON_GAMES
        self._crew.do(iter(jobs), len(jobs))
        self._lessons, self._unlearnt = kept + new, new
        self._rounds += 1
        self.work += sum(int(lesson.fields["work"]) for lesson in new)
        for name, values in self._net().items():
            self._average[name] += max(_AVERAGING, 2 / (self._rounds + 1)) * (
                values - self._average[name]
            )
        WATCHER.get().played(self.games, max(self.games, self.games * self._most_work // self.work))

    def skill(self, style: Style) -> Skill:
        net = {name: values.copy() for name, values in self._average.items()}
        return Skill(net, style, self._earlier + self.games, self.work)

    def exam(self, games: int) -> Any:
        """Whether it wins each of some games, which are always the same ones."""
        skill, games = (
            self.skill(replace(USUAL.style, width=4, optimism=1.0)),
            -(-games // len(self._tasks)),
        )
        runs = [run_task(self._crew, skill, task, games, _EXAM_SEED) for task in self._tasks]
        return np.concatenate([each.outcomes for each in runs]) == Outcome.WON


def _new_learner(families: Families, start: Skill) -> Memory:
    learner = Memory(Learner)
    learner.write(_RATES | {"features": families.features, "families": len(families.ends)})
    learner.write({"family_end": families.ends, "member": families.members})
    noise = np.random.RandomState(1).random_sample((families.features, WIDTH)) - 0.5
    signs = np.where(np.arange(WIDTH) % 2, 0.3, -0.3)
    first = {"row": 0.1 * noise + 0.003, "output": np.tile(signs, (OUTPUTS * HEADS, 1))}
    write_net(learner.fields["net"], start.net or first)
    return learner


def _practise(crew: Crew, tasks: Sequence[Memory], effort: Effort, start: Skill) -> Skill:
    """Doubles the work from one exam to the next, until that changes too few of their games."""
    WATCHER.get().begins("of practice")
    practice, kinds = _Practice(crew, tasks, start, effort.most_work), len(crew.tables.rows)
    fineness = _FINER if kinds <= FEW_KINDS else 1
    due = min(_FIRST_WORK, _WORK_A_KIND * kinds * max(1, kinds // 4) * min(4, len(tasks)))
    before = None
    while effort.least_gain and 4 * due < 3 * effort.most_work:
        practice.play_until(due, _FEWEST_GAMES)
        after = practice.exam(fineness * _EXAM_GAMES)
        is_done = after.all()
        if before is not None:
            # A small chance needs finer judgement, and a short practice may have missed a line.
            tolerance = effort.least_gain * due / 1e6 * min(1, 0.25 + 8 * after.mean()) / fineness
            is_settled = (before != after).mean() <= tolerance
            is_done |= is_settled and (due > _FIRST_WORK or not after.any())
        if is_done:
            return practice.skill(effort.style)
        before, due = after, max(2 * due, practice.work * 3 // 2)
    practice.play_until(effort.most_work)
    return practice.skill(effort.style)


_skills: dict[bytes, Skill] = {}
_lock = threading.Lock()


def practised(
    crew: Crew, tasks: Sequence[Assignment], effort: Effort, start: Skill = UNPRACTISED
) -> Skill:
    """One skill for all these tasks. The latest few are remembered, in memory only."""
    tables = crew.tables
    if not (tasks and tables.has_choices):
        return start
    setups = [task.setup for task in tables.tasks]
    asked = [replace(setup, cards=()) for setup in setups], tables.setup.cards, effort, start.games
    key = hashlib.sha256(repr((asked, [(t.number, t.library) for t in tasks])).encode())
    for values in start.net.values():
        key.update(values.tobytes())
    with _lock:
        skill = _skills.pop(key.digest(), None)
    if skill is None:
        memories = [task.memory(tables.kinds, is_practice=True) for task in tasks]
        skill = _practise(crew, memories, effort, start)
    with _lock:
        _skills[key.digest()] = skill
        while len(_skills) > _REMEMBERED:
            del _skills[next(iter(_skills))]
    return skill
