"""How the games of `curve` begin, and what `--keep best` means there.

A player who knew which spell is being measured would mulligan for its colours. So whole games for
tempo decide on each hand, and the games for every spell are then dealt the hands that were kept.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from deckodds.model.goal import Cards, tempo_of
from deckodds.questions.played.options import USUAL_TURNS
from deckodds.sim.crew import Crew, Skill
from deckodds.sim.player.games import Outcome
from deckodds.sim.practice import Effort, practised
from deckodds.sim.progress import WATCHER
from deckodds.sim.rules.state import Topic
from deckodds.sim.runs import run
from deckodds.sim.setup import Setup
from deckodds.sim.tables.build import Assignment, Tables

_JOURNALED = 10_000
"""So many games at a time, since their journals take memory."""


class Tally(NamedTuple):
    won: Any
    """An array that says of each game whether it was won."""
    landed: int
    """The games with lands enough."""
    landed_wins: int


class Openings(NamedTuple):
    library: Sequence[int]
    seed: int
    taken: Any = None
    """An array with each game's mulligans; None if the task's own rule decides."""

    def play(self, crew: Crew, skill: Skill, task: Assignment, numbers: Any) -> Tally:
        """The games with these numbers, which are a range or an array."""
        task = task.with_library(self.library)
        if self.taken is None:
            results = run(crew, skill, task, numbers, self.seed)
            return Tally(results.outcomes == Outcome.WON, results.noted, results.noted_wins)
        numbers = np.asarray(numbers)
        won, landed, landed_wins = np.zeros(len(numbers), bool), 0, 0
        for hand in np.unique(self.taken[numbers]).tolist():
            is_kept = self.taken[numbers] == hand
            kept = task.with_opening(task.opening._replace(first=hand, last=hand))
            results = run(crew, skill, kept, numbers[is_kept], self.seed, heat=hand)
            won[is_kept] = results.outcomes == Outcome.WON
            landed, landed_wins = landed + results.noted, landed_wins + results.noted_wins
        return Tally(won, landed, landed_wins)


def with_best_mulligans(
    decks: Sequence[Openings], setup: Setup, games: int, effort: Effort, threads: int | None
) -> list[Openings]:
    """The decks, with the mulligans that a player for tempo takes. They share one practice."""
    goal = tempo_of(Cards(frozenset(range(len(setup.cards)))), USUAL_TURNS)
    tables = Tables(replace(setup, goal=goal, latest=USUAL_TURNS, extra_turn=USUAL_TURNS))
    tasks = [tables.tasks[0].with_library(deck.library) for deck in decks]
    with Crew(tables, threads) as crew:
        skill = practised(crew, tasks, effort)
        WATCHER.get().begins("for the mulligans")
        return [
            deck._replace(taken=_mulligans(crew, skill, task, games, deck.seed))
            for deck, task in zip(decks, tasks, strict=True)
        ]


def _mulligans(crew: Crew, skill: Skill, task: Assignment, games: int, seed: int) -> Any:
    """An array of each game's mulligans.

    Each hand in turn is the first of a heat of its own, so that it can be dealt again.
    """
    taken = np.zeros(games, np.uint16)
    for hand in range(task.opening.last):
        dealt = task.with_opening(task.opening._replace(first=hand))
        waiting = np.flatnonzero(taken == hand)
        for start in range(0, len(waiting), _JOURNALED):
            numbers = waiting[start : start + _JOURNALED].tolist()
            journal = run(crew, skill, dealt, numbers, seed, 0, hand, len(numbers)).journal
            taken[
                journal["game"][(journal["topic"] == Topic.KEPT) & (journal["value"] > hand)]
            ] += 1
    return taken
