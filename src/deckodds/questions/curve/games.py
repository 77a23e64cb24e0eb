"""The games to play for each spell. Spells that are paid for alike share theirs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from deckodds.model.goal import Cards, Count, Place, Verb
from deckodds.optimize.basics.spells import Castable, CostGroups
from deckodds.optimize.libraries import is_land
from deckodds.questions.curve.openings import Openings, Tally
from deckodds.sim.crew import Crew
from deckodds.sim.practice import Effort, practised
from deckodds.sim.progress import WATCHER
from deckodds.sim.setup import Setup
from deckodds.sim.tables.build import Tables

_TURNS, _FEWEST_GAMES, _MOST_GAMES = 200_000, 1_500, 5_000
"""By default all the costs' games add up to so many turns, with so few and so many for each."""
_PAIRS, _USUAL_PAIRS = 2, 12_000
"""A change of basics plays so many times --games over all the costs, or else so many games."""
_LEAST_PAIRS, _MOST_PAIRS = 100, 50_000
_LATER_SHARE, _FEWEST_LATER = 4, 500
"""A later turn gets one in so many of the games, but no fewer than this."""
_PRACTISED_LANDS = 2, 5
"""The hands that are kept in practice, where whole games decide on those that are reported."""


class Plan(NamedTuple):
    """The games to play. Costs are numbered as the groups are."""

    games: int
    replayed: Sequence[Any]
    """For each cost, the numbers of the games that a second library plays; or nothing."""
    later: Mapping[int, Sequence[int]]
    """For some costs, more turns."""

    @property
    def later_games(self) -> int:
        return min(self.games, max(_FEWEST_LATER, self.games // _LATER_SHARE))

    def total(self, costs: int) -> int:
        later = self.later_games * sum(map(len, self.later.values()))
        return costs * self.games + sum(map(len, self.replayed)) + later


class Played(NamedTuple):
    """The games of one cost. The arrays say of each game whether it was won."""

    own: Tally
    rival: Any
    """With the second library, in the games that are replayed; None if there is none."""
    later: dict[int, Any]


class CostGames(CostGroups):
    """Plays for an extra copy of one spell of each group."""

    def usual_games(self) -> int:
        games = _TURNS // sum(group[0].turn for group in self.groups) // 100 * 100
        return max(_FEWEST_GAMES, min(_MOST_GAMES, games))

    def sampled_games(self, games: int) -> list[Any]:
        """For each cost, the numbers of the games to replay with other basics.

        Common costs get more. The costs share few shuffles, so that their luck cancels.
        """
        pairs = min(_MOST_PAIRS, max(_USUAL_PAIRS, _PAIRS * games)) / sum(self.copies)
        sizes = [min(games, max(_LEAST_PAIRS, round(pairs * each))) for each in self.copies]
        starts = accumulate(sizes, initial=0)
        return [(at + np.arange(size)) % games for at, size in zip(starts, sizes, strict=False)]

    def _setups(self, spells: Sequence[Castable]) -> Iterator[Setup]:
        """For each spell, a setup to cast its extra copy that notes if lands were enough."""
        setup = self.setup
        cards = [*setup.cards, *map(self.spare, spells)]
        spares = range(len(setup.cards), len(cards))
        lands = Cards(frozenset(at for at, c in enumerate(cards) if is_land(c)))
        usual = Count(lands, *_PRACTISED_LANDS, when=Place.OPENING_HAND) if setup.is_magic else None
        for spare, spell in zip(spares, spells, strict=True):
            yield replace(
                setup,
                cards=cards,
                goal=Count(Cards(frozenset(spares)), when=spell.turn, verb=Verb.CAST),
                noted=Count(lands, spell.turn, when=spell.turn) if setup.is_magic else None,
                keep=usual if setup.chooses_hand else setup.keep,
                chooses_hand=setup.chooses_hand and setup.swaps,
                spare=spare,
                latest=spell.turn,
                chosen_type=self.type_named_for(spell),
            )

    def play(
        self, plan: Plan, decks: Sequence[Openings], effort: Effort, threads: int | None
    ) -> list[Played]:
        """The games of each group. `decks` are the present deck, and perhaps a second."""
        named = [self.type_named_for(group[0]) for group in self.groups]
        played: dict[int, Played] = {}
        for chosen in sorted(set(named)):
            numbers = [at for at, each in enumerate(named) if each == chosen]
            setups = dict(
                zip(numbers, self._setups([self.groups[at][0] for at in numbers]), strict=True)
            )
            later = [(at, turn) for at in numbers for turn in plan.later.get(at, ())]
            first, *others = *setups.values(), *[_by(turn, setups[at]) for at, turn in later]
            tables = Tables(first, others)
            tasks, side = tables.tasks[: len(numbers)], tables.tasks[len(numbers) :]
            libraries = [task.with_library(deck.library) for deck in decks for task in tasks]
            with Crew(tables, threads) as crew:
                skill = practised(crew, libraries, effort, side)
                for at, task in zip(numbers, tasks, strict=True):
                    WATCHER.get().begins(f"for cost {len(played) + 1} of {len(named)}")
                    own, rival = decks[0].play(crew, skill, task, range(plan.games)), None
                    if decks[1:]:
                        rival = decks[1].play(crew, skill, task, plan.replayed[at]).won
                    played[at] = Played(own, rival, {})
                for (at, turn), task in zip(later, side, strict=True):
                    WATCHER.get().begins("for later turns")
                    tally = decks[0].play(crew, skill, task, range(plan.later_games))
                    played[at].later[turn] = tally.won
        return [played[at] for at in range(len(named))]


def _by(turn: int, setup: Setup) -> Setup:
    assert isinstance(setup.goal, Count)
    return replace(setup, goal=replace(setup.goal, when=turn), noted=None, latest=turn)
