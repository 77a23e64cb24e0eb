"""Plays all the games of a report."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckodds.model.messages import Message
from deckodds.optimize.libraries import changed_library
from deckodds.questions.mulligan.answer import RuleRow
from deckodds.questions.mulligan.habits import rule_steps, swap_habits
from deckodds.questions.mulligan.hand_games import HandGames
from deckodds.questions.played.answer import TracedTurn
from deckodds.questions.played.cards import KnownCards
from deckodds.questions.played.effort import admit_games, effort_of
from deckodds.questions.played.options import seed_or_new
from deckodds.questions.report import answer, versions
from deckodds.questions.report.request import ReportRequest
from deckodds.questions.scenario.situation import Situation
from deckodds.sim.crew import Crew, Skill
from deckodds.sim.practice import practised
from deckodds.sim.progress import WATCHER
from deckodds.sim.runs import Results, run
from deckodds.sim.tables.build import Assignment, Tables
from deckodds.sim.tables.codes import NONE
from deckodds.sim.traces import replay, story_of
from deckodds.sim.trials import Trial

STUDIED = 20_000
"""The most games that give the tables and the experiments."""
_WORK, _FEWEST_GAMES = 1_200_000, 400


class Version(NamedTuple):
    results: Results
    rule: list[RuleRow]


class ReportGames(NamedTuple):
    seed: int
    skill: Skill
    own: Version
    rival: Version | None
    """The user's second version of the deck, if there is one."""
    experiments: list[answer.Experiment]
    samples: list[answer.SampleGame]


def play(
    request: ReportRequest,
    situation: Situation,
    cards: KnownCards,
    tables: Tables,
    experiments: Sequence[versions.Change],
    changes: Counter[int] | None,
) -> ReportGames:
    setup, seed, asked = tables.setup, seed_or_new(request.seed), request.games or 0
    in_all = asked * (1 + (changes is not None)) + min(asked, STUDIED) * (1 + len(experiments))
    admit_games(in_all, "This report", Message("Lower {games}"), "report")
    libraries = [changed_library(setup, each.copies) for each in experiments]
    libraries += [] if changes is None else [changed_library(setup, changes)]
    slots = max(map(len, [setup.library, *libraries]))
    main, *others = (
        tables.tasks[0].with_library([*each, *[NONE] * (slots - len(each))])
        for each in (setup.library, *libraries)
    )
    with Crew(tables, request.threads) as crew:
        skill = practised(crew, [main, *others], effort_of(request))
        games = asked or skill.affords(_WORK, _FEWEST_GAMES, STUDIED)

        def version(task: Assignment, purpose: str) -> Version:
            WATCHER.get().begins(purpose)
            results = run(crew, skill, task, games, seed, journaled=STUDIED)
            table = HandGames(crew, skill, games, seed, task)
            if setup.swaps:
                return Version(results, swap_habits(table).rows)
            return Version(results, [row for row, _ in rule_steps(table, situation, cards)])

        own = version(main, "")
        rival = None if changes is None else version(others[-1], "with the changes")
        results = own.results
        first = results if games <= STUDIED else run(crew, skill, main, STUDIED, seed)
        trial, tried = Trial(crew, skill, main, first, seed), []
        for each, other in zip(experiments, others, strict=False):
            WATCHER.get().begins(f"with {each.topic}")
            text = versions.changes_text(setup, each.copies)
            tried.append(answer.Experiment(each.topic, text, *trial.gain(other.library)))
        samples = _samples(crew, skill, main, results, seed, request.trace)
    return ReportGames(seed, skill, own, rival, tried, samples)


def _samples(
    crew: Crew, skill: Skill, task: Assignment, results: Results, seed: int, number: int
) -> list[answer.SampleGame]:
    """Games spread evenly from the worst to the best, so that a single one is the median."""
    order = np.argsort(results.tempos[:STUDIED], kind="stable")
    places = {(2 * at + 1) * len(order) // (2 * number) for at in range(number)}
    return [
        answer.SampleGame(
            played.number + 1,
            int(results.tempos[played.number]),
            [TracedTurn(*each) for each in story_of(crew.tables, played).items()],
        )
        for played in replay(crew, skill, task, seed, [int(order[at]) for at in sorted(places)])
    ]
