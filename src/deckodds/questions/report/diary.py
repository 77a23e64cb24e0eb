"""A run's journal as arrays by game and turn, and the figures that come from it."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from deckodds.model.deck import COLOURS
from deckodds.model.words import listed
from deckodds.questions.report import answer
from deckodds.sim.intervals import Mean, mean_of, wilson
from deckodds.sim.rules.state import Topic
from deckodds.sim.runs import Results
from deckodds.sim.tables.build import Tables

EARLY = 3
"""The land drops that a game should make."""
_FLOOD_TURNS, _FLOOD_MANA = 6, 2
_BUSY_TURNS = range(2, 5)
_FEWEST_SEEN = 30
_REASONS: dict[int, answer.Reason] = {
    Topic.LITTLE_MANA: "too little mana",
    Topic.WRONG_COLOURS: "wrong colours",
    Topic.STRANDED: "wrong colours",
    Topic.OTHERS_FIRST: "other spells first",
    Topic.HELD_BACK: "held back",
}


class Wait(NamedTuple):
    turns: float
    late: float | None
    reason: answer.Reason | None


def share_of(flags: Any) -> Mean:
    games, number = len(flags), int(flags.sum())
    return Mean(number / games, list(wilson(number, games)))


def _spread(values: Any) -> list[int]:
    return [int(each) for each in np.quantile(values, [0.1, 0.9], method="inverted_cdf")]


class Diary:
    def __init__(self, tables: Tables, results: Results) -> None:
        self._setup, self._results, journal = tables.setup, results, results.journal
        self.turns, self.games = tables.setup.latest, int(journal["game"].max()) + 1
        self.game, self.turn_for = tables.setup.game, tables.setup.turn_for
        cards = np.array([side.number for side in tables.kinds.sides])

        def by_turn(topic: Topic) -> Any:
            return self._grid(journal[journal["topic"] == topic], counts=False)

        self.lands, self.spent, self.hand, self.lands_held = map(
            by_turn, (Topic.LANDS, Topic.SPENT, Topic.HAND, Topic.LANDS_HELD)
        )
        self.mana = np.maximum(by_turn(Topic.MANA), self.spent)
        self.is_played = self._grid(journal[journal["topic"] == Topic.LANDS]) > 0
        """False for the turns after a game was lost or stopped."""
        self._waits = journal[journal["topic"] >= Topic.LITTLE_MANA]
        self._waiting = cards[self._waits["kind"]]
        drawn = cards[journal["kind"][journal["topic"] == Topic.DRAWN]]
        self._drawn = np.bincount(drawn, minlength=len(self._setup.cards))
        self._stranded = self._waits[self._waits["topic"] == Topic.STRANDED]

    def _grid(self, entries: Any, *, counts: bool = True) -> Any:
        """A row for each game, and a column for each turn from the first."""
        grid = np.zeros((self.games, self.turns), np.int32)
        np.add.at(grid, (entries["game"], entries["turn"] - 1), 1 if counts else entries["value"])
        return grid

    def tempo(self) -> answer.Tempo:
        return answer.Tempo(*mean_of(self._results), _spread(self._results.scores))

    def rows(self) -> list[answer.TurnRow]:
        rows = []
        for at in range(self.turns):
            if (played := self.is_played[:, at]).any():
                own = [each[played, at] for each in (self.lands, self.mana, self.spent, self.hand)]
                lands, mana, spent, hand = (float(each.mean()) for each in own)
                rows.append(answer.TurnRow(at + 1, lands, mana, spent, hand, *map(_spread, own)))
        return rows

    def commanders(self) -> list[answer.Commander]:
        found = []
        for number in self._setup.commanders:
            is_gone = self.is_played & (self._grid(self._waits[self._waiting == number]) == 0)
            is_down = np.logical_or.accumulate(is_gone, axis=1)
            rows = [answer.ByTurn(at + 1, *share_of(is_down[:, at])) for at in range(self.turns)]
            card = self._setup.cards[number]
            found.append(answer.Commander(card.name, card.mana_value, rows))
        return found

    def misses_land(self) -> Any:
        """For each game, whether it has too few lands on the last of the early turns."""
        turn = min(EARLY, self.turns)
        return self.is_played[:, turn - 1] & (self.lands[:, turn - 1] < turn)

    def is_spent_out(self) -> Any:
        """By game and turn: whether no spell is left at hand."""
        return self.is_played & (self._grid(self._waits) == 0)

    def trouble(self) -> list[answer.Trouble]:
        if not self._setup.is_magic:
            turns = [turn for turn in _BUSY_TURNS if turn <= self.turns] or [1]
            is_idle = (self.spent[:, turns[0] - 1 : turns[-1]] == 0).any(axis=1)
            meaning = (
                f"Nothing with a cost is played on turn {listed(list(map(str, turns)), 'or')}."
            )
            return [answer.Trouble("an idle turn", *share_of(is_idle), meaning)]
        early, flood = min(EARLY, self.turns), min(_FLOOD_TURNS, self.turns)
        is_unpaid = self._grid(self._waits[self._waits["topic"] == Topic.LITTLE_MANA]) > 0
        is_short = self.misses_land() & (is_unpaid & (self.mana < early))[:, early - 1]
        is_spare = (self.lands_held > 0) & (self.mana - self.spent >= _FLOOD_MANA)
        return [
            answer.Trouble(
                "short of lands",
                *share_of(is_short),
                f"Turn {early} has under {early} lands and under {early} mana, and a spell that "
                "costs more.",
            ),
            answer.Trouble(
                "flooded",
                *share_of((self.is_spent_out() & is_spare)[:, :flood].any(axis=1)),
                f"A turn up to {flood} ends with only lands in hand, and {_FLOOD_MANA} or more "
                "mana unspent.",
            ),
            answer.Trouble(
                "short of a colour",
                *share_of(self._grid(self._stranded).any(axis=1)),
                "A turn ends with enough mana unspent for a spell in hand, but not its colours.",
            ),
        ]

    def colours_lacking(self, but: Collection[str]) -> tuple[float, list[tuple[str, float]]]:
        """The share of the games that are short of any colour, and of each, the worst first.

        Spells that lack one of the colours in `but` are left out.
        """
        excluded = sum(1 << COLOURS.index(colour) for colour in but)
        stranded = self._stranded[self._stranded["value"] & excluded == 0]

        def share(bits: int) -> float:
            return len(np.unique(stranded["game"][stranded["value"] & bits > 0])) / self.games

        shares = [(colour, share(1 << at)) for at, colour in enumerate(COLOURS)]
        worst = sorted((each for each in shares if each[1]), key=lambda each: -each[1])
        return len(np.unique(stranded["game"])) / self.games, worst

    def wait_of(self, card: int) -> Wait | None:
        if (seen := int(self._drawn[card])) < _FEWEST_SEEN:
            return None
        waits = self._waits[self._waiting == card]
        late = waits["topic"][waits["turn"] >= self.turn_for(self._setup.cards[card].mana_value)]
        reasons = Counter[answer.Reason]()
        for topic, number in zip(*np.unique(late, return_counts=True), strict=True):
            reasons[_REASONS[topic]] += int(number)
        reason = reasons.most_common(1)[0][0] if reasons else None
        return Wait(len(waits) / seen, len(late) / seen, reason)
