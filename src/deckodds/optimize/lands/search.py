"""The whole search for better lands: one practice, the race, and then the games that are shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from deckodds.optimize.lands.classes import Change, ManaBase, changes_of, library_with
from deckodds.optimize.lands.shortlist import Shortlist
from deckodds.optimize.lands.successive_halving import LandRace
from deckodds.sim.crew import Crew, Skill
from deckodds.sim.intervals import Mean, gain_of, mean_of
from deckodds.sim.practice import Effort, practised
from deckodds.sim.progress import WATCHER
from deckodds.sim.runs import run
from deckodds.sim.setup import Setup
from deckodds.sim.tables.build import Assignment, Tables
from deckodds.sim.tables.simplification import Simplification
from deckodds.sim.trials import Trial

MOST_GAMES = 500_000
"""A `Trial` takes no more."""
_SEARCH = 5
"""The race plays so many times the games that are shown."""
_WORK, _FEWEST_GAMES, _TEMPO_GAMES, _GOAL_GAMES = 1_250_000, 600, 20_000, 50_000
_PACE_GAMES, _DEALING = 200, 15
"""So few are played on one thread; and the work that a game is worth before any move is tried."""
_PRACTICE_DECKS, _PRACTICE_SWAPS = 24, 5


def games_in_all(games: int | None, swaps: int) -> int:
    """About the most that a search plays."""
    return (games or _FEWEST_GAMES) * (_SEARCH + 2 + swaps)


@dataclass(frozen=True)
class Finding:
    tables: Tables
    skill: Skill
    games: int
    searched: int
    """The games that chose the changes. All the figures below are from others."""
    before: Mean
    after: Mean
    gain: Mean
    changes: dict[Change, Mean]
    """What each gains if it is made alone."""

    @property
    def is_clear(self) -> bool:
        return self.gain.interval[0] > 0


def search_lands(
    setup: Setup,
    base: ManaBase,
    lands: Shortlist,
    *,
    swaps: int,
    games: int | None,
    seed: int,
    effort: Effort,
    threads: int | None,
) -> Finding:
    """The best swaps and their gains. The setup must have the shortlist's cards."""
    tables = Tables(_minding_life(setup, base, lands, swaps))
    task = tables.tasks[0].with_library(setup.library)
    with Crew(tables, threads) as crew:
        rivals = [task.with_library(each) for each in _practice_libraries(setup, lands, swaps)]
        skill = practised(crew, [task, *rivals], effort)
        games = games or _affordable(crew, skill, task)
        race = LandRace(base, lands, setup, swaps, seed)
        plan = race.choose(crew, skill, task, _SEARCH * games) if lands.adds else []
        found = _measured(crew, skill, task, setup, changes_of(plan), games, seed)
    return replace(found, searched=race.played)


def _affordable(crew: Crew, skill: Skill, task: Assignment) -> int:
    """The games that a fixed amount of work pays for. A goal's pace is measured first."""
    if crew.tables.kinds.is_tempo:
        return skill.affords(_WORK, _FEWEST_GAMES, _TEMPO_GAMES)
    player = crew.seats(1)[0].player.fields
    before = int(player["work"])
    run(crew, skill, task, _PACE_GAMES, 0, heat=1)
    pace = _DEALING + (int(player["work"]) - before) // _PACE_GAMES
    return replace(skill, pace=pace).affords(_WORK, _FEWEST_GAMES, _GOAL_GAMES)


def _measured(
    crew: Crew,
    skill: Skill,
    task: Assignment,
    setup: Setup,
    changes: Sequence[Change],
    games: int,
    seed: int,
) -> Finding:
    WATCHER.get().begins("for the deck as it is")
    old = run(crew, skill, task, games, seed)
    before = mean_of(old)
    if not changes:
        return Finding(crew.tables, skill, games, 0, before, before, Mean(0, [0, 0]), {})
    WATCHER.get().begins("for the new list")
    new = run(crew, skill, task.with_library(library_with(changes, setup)), games, seed)
    gain, trial = gain_of(old, new), Trial(crew, skill, task, old, seed)
    each = {}
    for number, change in enumerate(changes, 1):
        WATCHER.get().begins(f"for swap {number} of {len(changes)}")
        each[change] = trial.gain(library_with([change], setup)) if changes[1:] else gain
    return Finding(crew.tables, skill, games, 0, before, mean_of(new), gain, each)


def _cut_names(lands: Shortlist) -> list[str]:
    return [name for each in lands.cuts for name in each.cuts]


def _practice_libraries(setup: Setup, lands: Shortlist, swaps: int) -> list[list[int]]:
    """Libraries to practise: each newcomer is in some, and each cut is missing from some."""
    adds = list(dict.fromkeys(name for each in lands.adds for name in each.adds))
    cuts = _cut_names(lands)
    if not adds:
        return []
    size = min(len(cuts), max(_PRACTICE_SWAPS, swaps // 2), 2 * len(adds))
    decks = max(min(_PRACTICE_DECKS, 2 * len(adds)), -(-len(adds) // size))
    coming = cycle(adds)
    libraries = []
    for number in range(decks):
        going = [cuts[(number + at * len(cuts) // size) % len(cuts)] for at in range(size)]
        changes = list(map(Change, going, islice(coming, size)))
        libraries.append(library_with(changes, setup))
    return libraries


def _minding_life(setup: Setup, base: ManaBase, lands: Shortlist, swaps: int) -> Setup:
    """The setup, with the most painful library if only that would make the tables count life."""
    adds = sorted((name for each in lands.adds for name in each.adds), key=lambda n: -base.life[n])
    cuts = sorted(_cut_names(lands), key=base.life.__getitem__)
    dearest = replace(setup, library=library_with(list(map(Change, cuts, adds[:swaps])), setup))
    is_needed = Simplification(dearest).counts_life and not Simplification(setup).counts_life
    return dearest if is_needed else setup
