"""Practice: the player plays a deck many times, and learns what its positions are worth.

It goes in rounds. While the threads play one with the network as it stood, the lessons of the round
before are learnt, in a fixed order. So the result does not depend on the threads.
"""

import os, time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from deckodds.sim.crew import ENGINE, Crew, Job, Seat, Skill, write_net
from deckodds.sim.native.records import Memory
from deckodds.sim.native.vectors import WIDTH
from deckodds.sim.player.families import Families
from deckodds.sim.player.games import practise_games
from deckodds.sim.player.mind import HEADS, OUTPUTS, Learner, Lesson, Style
from deckodds.sim.player.network import learn
from deckodds.sim.runs import run_task
from deckodds.sim.tables.build import Assignment
from deckodds.sim.watching import WATCHER

P = dict(width=12, optimism=1.05, hope=0.003, land=0.15, cons=0.3, cons_end=0.05, eps=0.2, lam=0.6,
         rate=0.05, frate=0.004, calm=0.3, orate=0.03, init=0.1, ema=0.15, work=2e6, chunk=32, rnd=16,
         fwidth=12, foptimism=1.05, fhope=0.003, replay=3, ring=128, aux=0.5, despair=0.002, fdespair=0.002, fcons=0.02, out=0.3)
_SEED = 2**62 + 7_654_321


class Practice:
    def __init__(self, crew: Crew, families: Families, tasks: Sequence[Assignment], start: Skill | None) -> None:
        self._crew, self._features = crew, families.features
        self._tasks = [task.memory(crew.tables.kinds, is_practice=True) for task in tasks]
        self._learner = Memory(Learner)
        self._learner.write(
            {
                "rate": P["rate"], "family_rate": P["frate"], "family_calm": P["calm"], "output_rate": P["orate"],
                "features": families.features, "foresight": P["lam"], "closeness_weight": P["aux"],
                "families": len(families.ends),
                "family_end": families.ends,
                "member": families.members,
            }
        )
        write_net(self._learner.fields["net"], start.net if start else self._first_net())
        self._average = self._net()
        self._lessons: list[Memory] = []
        self._random = np.random.RandomState(2)
        self._unlearnt: list[Memory] = []
        self._rounds = self.games = self.work = 0

    def _first_net(self) -> dict[str, Any]:
        noise = np.random.RandomState(1).random_sample((self._features, WIDTH)) - 0.5
        signs = np.where(np.arange(WIDTH) % 2, P["out"], -P["out"])
        return {"row": noise * P["init"] + 0.003, "output": np.tile(signs, (OUTPUTS * HEADS, 1))}

    def _net(self) -> dict[str, Any]:
        net = self._learner.fields["net"]
        return {"row": net["row"][: self._features].copy(), "output": net["output"].copy(), "bias": net["bias"].copy()}

    def style(self) -> Style:
        cons = max(P["cons_end"], P["cons"] / (1 + self.games / P.get("fade", 10000)))
        return Style(P["width"], P["optimism"], P["hope"], P["land"], cons, P["despair"] * (self.games > 2000), P["eps"])

    def round(self) -> None:
        size = min(P["rnd"], 2 + self._rounds // 2)
        skill = Skill(self._net(), self.style())
        for name, values in skill.net.items():
            self._average[name] += P["ema"] * (values - self._average[name])
        lessons = [self._lessons.pop(0) if len(self._lessons) > P["ring"] else Memory(Lesson) for _ in range(size)]
        old = self._random.randint(0, max(1, len(self._lessons)), int(P["replay"] * len(self._unlearnt)))
        self._unlearnt += [self._lessons[at] for at in old]
        self._lessons += lessons
        chunk = P["chunk"]

        def study(unlearnt: list[Memory], _seat: Seat) -> None:
            for lesson in unlearnt:
                ENGINE.call(learn, self._learner, lesson)

        def play(first: int, lesson: Memory, seat: Seat) -> None:
            seat.take_up(skill)
            seat.player.fields["seed"] = _SEED
            task = self._tasks[first // chunk % len(self._tasks)]
            ENGINE.call(practise_games, seat.game, seat.player, task, lesson, first, first + chunk)

        jobs: list[Job] = [partial(study, self._unlearnt)]
        jobs += [partial(play, self.games + at * chunk, each) for at, each in enumerate(lessons)]
        self._crew.do(iter(jobs), len(jobs), lambda: None)
        self._unlearnt = list(lessons)
        self._rounds += 1
        self.games += size * chunk
        self.work += sum(int(each.fields["work"]) for each in lessons)

    def skill(self) -> Skill:
        style = replace(self.style(), width=P["fwidth"], optimism=P["foptimism"], hope=P["fhope"], despair=P["fdespair"], consolation=P["fcons"])
        return Skill({name: each.copy() for name, each in self._average.items()}, style, self.games)
