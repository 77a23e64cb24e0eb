"""Games that begin at a chosen point of the mulligans, or with a chosen hand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.words import quoted
from deckodds.questions.mulligan.decision import Decision
from deckodds.questions.mulligan.hand_options import miscount
from deckodds.questions.scenario.known_cards import read_known
from deckodds.sim.crew import Crew, Skill
from deckodds.sim.intervals import gain_of, mean_of
from deckodds.sim.progress import WATCHER
from deckodds.sim.rules.state import Happening
from deckodds.sim.runs import Results, hands_dealt, run
from deckodds.sim.tables.build import Assignment, Opening
from deckodds.sim.tables.codes import Zone
from deckodds.sim.traces import Played, replay

JOURNALED = 20_000
_HAND_WORK, _HANDS = 600_000, (300, 4_000)
_MOST_RIVALS = 35
_FEWEST_IN_A_HEAT = 50
_RACE = 1_000
"""The first heat of the race of choices. Earlier ones are for the hands of a rule."""


@dataclass(frozen=True)
class HandGames:
    crew: Crew
    skill: Skill
    games: int
    seed: int
    deck: Assignment

    def _task(self, **opening: Any) -> Assignment:
        task = self.deck
        return task.with_opening(task.opening._replace(**opening))

    def choices(self, taken: int) -> Any:
        """A journal of the player's choices on hands that follow so many mulligans."""
        WATCHER.get().begins("for the hands to keep")
        task = self._task(first=taken, last=taken + 1)
        # A hand with cards to bottom takes longer to judge.
        hands = self.skill.affords(_HAND_WORK // (1 + 2 * taken), *_HANDS)
        return hands_dealt(self.crew, self.skill, task, hands, self.seed + taken)

    def from_hand(self, taken: int) -> Results:
        """Games from a new hand after so many mulligans, with the player's choices from there."""
        WATCHER.get().begins("after a mulligan" * bool(taken))
        return run(self.crew, self.skill, self._task(first=taken), self.games, self.seed)

    def keeping_any(self, taken: int, games: int, heat: int = 0) -> Results:
        WATCHER.get().begins("keeping any hand")
        task = self._task(first=taken, last=taken, swaps=False)
        return run(self.crew, self.skill, task, games, self.seed, heat=heat, journaled=JOURNALED)

    def _with(self, held: Sequence[int], taken: int, back: Sequence[int]) -> Assignment:
        """The task that holds these cards and puts `back` some. A swap deals as many again."""
        kept = [*(Counter(held) - Counter(back)).elements()]
        task = self.deck
        dealt, place = (len(back), 0) if task.setup.swaps else (0, taken * bool(back))
        return task.with_opening(Opening(place, place, dealt, kept, back, swaps=False))

    def holding(self, held: Sequence[int], taken: int, back: Sequence[int]) -> Results:
        WATCHER.get().begins("with this hand")
        return run(self.crew, self.skill, self._with(held, taken, back), self.games, self.seed)

    def replayed(self, task: Assignment, games: int) -> list[Played]:
        return replay(self.crew, self.skill, task, self.seed, list(range(games)))

    def put_back_in(self, played: Played) -> list[int]:
        sides, cards = self.crew.tables.kinds.sides, []
        for what, kind, origin, to in played.events:
            if what is Happening.TURN:
                break
            if (
                what is Happening.MOVES
                and origin == Zone.HAND
                and to in (Zone.BOTTOM, Zone.SET_ASIDE)
            ):
                cards.append(sides[kind].number)
        return cards

    def best_to_put_back(self, held: Sequence[int], taken: int, number: int | None) -> list[int]:
        """The `number` cards to bottom; with None, any number to swap.

        They are the player's choice, unless another does clearly better in games of its own.
        """
        if number == 0:
            return []
        last = taken if number else 1
        task = self._task(first=taken, last=last, dealt=0, held=held)
        favourite = self.put_back_in(self.replayed(task, 1)[0])
        rivals = self._rivals(held, favourite, number)
        games = max(_FEWEST_IN_A_HEAT, self.games // max(4, len(rivals)))
        WATCHER.get().begins("for the cards to put back")

        def played(back: Sequence[int], games: int, heat: int) -> Results:
            task = self._with(held, taken, back)
            return run(self.crew, self.skill, task, games, self.seed, heat=heat)

        if not rivals:
            return favourite
        rival = max(rivals, key=lambda back: mean_of(played(back, games, _RACE)).mean)
        games = max(_FEWEST_IN_A_HEAT, self.games // 2)
        gain = gain_of(*[played(back, games, _RACE + 1) for back in (favourite, rival)])
        return rival if gain.interval[0] > 0 else favourite

    def _rivals(
        self, held: Sequence[int], favourite: Sequence[int], number: int | None
    ) -> list[list[int]]:
        """The other choices that play differently; for a swap, those that differ in one card."""
        tables = self.crew.tables

        def likeness(cards: Sequence[int]) -> tuple[int, ...]:
            return tuple(sorted(tables.rows[tables.kinds.of_card[card]].twin for card in cards))

        if number is None:
            rest = (Counter(held) - Counter(favourite)).elements()
            choices = [[*favourite, card] for card in rest]
            choices += [[*favourite[:at], *favourite[at + 1 :]] for at in range(len(favourite))]
        else:
            choices = list(map(list, islice(combinations(held, number), _MOST_RIVALS)))
        distinct = {likeness(cards): cards for cards in choices}
        distinct.pop(likeness(favourite), None)
        return list(distinct.values())


def cards_put_back(decision: Decision, held: Sequence[int], number: int | None) -> list[int] | None:
    """The cards of --put-back, or None if it is not given. There must be `number` of them."""
    text, left, cards = decision.request.put_back, list(held), []
    if text is None:
        return None
    entries = read_known(text, decision.situation.finder, "put_back")
    for entry in sorted(entries, key=lambda entry: len(entry.cards.members)):
        found = [card for card in left if card in entry.cards.members][: entry.least]
        if len(found) < entry.least:
            raise InputError(
                Message(
                    "{put_back} names {} of {}, but the hand has {}. Name cards of {holding}.",
                    entry.least,
                    quoted(entry.cards.text),
                    len(found),
                ),
                "put_back",
            )
        cards += found
        left = [*(Counter(left) - Counter(found)).elements()]
    if number is not None and len(cards) != number:
        raise InputError(miscount(len(cards), number, decision), "put_back")
    return cards
