"""All the tables for a setup: the contents of its `Deck`, and its tasks."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from copy import copy
from typing import Any, NamedTuple, get_args

import numpy as np

from deckodds.model.effects import Keyword
from deckodds.model.errors import InputError
from deckodds.model.filters import Measure
from deckodds.model.goal import Verb, counts_of, is_tempo
from deckodds.model.messages import Hint, Message
from deckodds.sim.native.records import Memory, Record, array_of, fields_of, item_of
from deckodds.sim.setup import Setup
from deckodds.sim.tables.abilities import game_abilities
from deckodds.sim.tables.cards import kind_rows
from deckodds.sim.tables.codes import (
    IN_PRIZES,
    MANY,
    MASKS,
    NONE,
    WHOLE,
    Gift,
    Op,
    Part,
    Phase,
    Trigger,
    Zone,
)
from deckodds.sim.tables.draft import Draft, add_all
from deckodds.sim.tables.goals import Goals, turn_of
from deckodds.sim.tables.kinds import Kinds
from deckodds.sim.tables.likeness import Likeness, needs_of
from deckodds.sim.tables.mana import bits_of, costs_of, spread_of, union
from deckodds.sim.tables.rows import (
    FEW_KINDS,
    MOST_FILTERS,
    MOST_KINDS,
    MOST_TALLIES,
    TURNS,
    Deck,
    Span,
    Task,
    Weight,
)

_TABLES = {
    "kind": "faces and tokens",
    "ability": "abilities",
    "node": "parts of a goal",
    "reading": "counts in a goal",
    "library": "cards in a library",
}
_MOST_DREDGERS = 29
_OF_A_TURN = (Measure.LIFE_GAINED, Measure.SPENT_SO_FAR)
_GOAL_WEIGHT = 6
"""How much dearer a colour is for a goal's spell than for another."""


def _check_room(what: str, needed: int, room: int) -> None:
    if needed > room:
        raise InputError(
            Message(
                "This deck and goal need {:,} {}; the simulator's limit is {:,}. Name fewer; "
                "cards that do the same job can be {}.",
                needed,
                what,
                room,
                Hint("one_set"),
            ),
            "query",
        )


def _contents(record: Any, **values: Any) -> dict[str, Any]:
    """The values as arrays for `Memory.write`. Raises if a list has no room in the record."""
    for name, value in values.items():
        kind = fields_of(record)[name]
        if isinstance(value, list):
            _check_room(_TABLES.get(name, f"rows of {name}s"), len(value), get_args(kind)[1])
            values[name] = array_of(item_of(kind), value)
        elif isinstance(value, Record):
            values[name] = array_of(kind, [value])[0]
    return values


def _land_share(kinds: Kinds, cards: Sequence[int]) -> float:
    """The share of the cards that can be a land drop; 1 if the game hands out its resources."""
    rulebook = kinds.rulebook
    if rulebook and rulebook.resource and not rulebook.drop:
        return 1
    drops = kinds.fitting(rulebook.drop.cards) if rulebook and rulebook.drop else frozenset()
    return sum(kinds.sides[kind].is_land or kind in drops for kind in cards) / max(1, len(cards))


class Opening(NamedTuple):
    """How a task's games begin."""

    first: int
    last: int
    """`first` is the mulligans taken at the start and `last` the most, as places in `bottoms`."""
    dealt: int
    held: Sequence[int]
    returned: Sequence[int]
    """The cards put back from the hand, in place of those that the player would choose."""
    swaps: bool


class Assignment:
    """A `Task`, and what it was made from."""

    def __init__(self, setup: Setup, number: int, goals: Goals, slots: Sequence[int]) -> None:
        self.setup, self.number, self._slots = setup, number, slots
        self.goal = goals.add(setup.goal)
        self._spans = {
            "keep": goals.add(setup.keep),
            "given": goals.add(setup.given, as_dealt=True),
            "redraw": goals.add(setup.redraw),
            "noted": goals.add(setup.noted),
        }
        self.goals = goals
        self.deadline = max(0, *[turn_of(count.when) for count in counts_of(setup.goal)], 0)
        self.last_turn = max(0, *[reading.turn for reading in goals.readings], 0)
        self.library = list(setup.library)
        self.most_tempo = setup.goal.least if is_tempo(setup.goal) else 0
        self.opening = Opening(0, len(setup.bottoms) - 1, setup.hand, setup.held, (), setup.swaps)

    def with_library(self, library: Sequence[int]) -> "Assignment":
        """A copy with this library. It may be longer, with NONE for an empty slot, to share
        shuffles."""
        other = copy(self)
        other.library = list(library)
        return other

    def with_opening(self, opening: Opening) -> "Assignment":
        """A copy with this opening. Known cards that the setup does not hold leave the library."""
        other = copy(self)
        other.opening = opening
        return other

    def dealt_from(self) -> list[int]:
        """The library's cards, by slot."""
        cards = [self.library[slot] for slot in self._slots] + self.library[len(self._slots) :]
        known = Counter([*self.opening.held, *self.opening.returned]) - Counter(self.setup.held)
        for card in known.elements():
            cards.remove(card)
        return cards

    def _span(self, turn: int) -> float:
        """A quarter of what a deck that is two mana ahead would score from this turn on."""

        turns = range(max(1, turn), self.deadline + 1)
        tempo = sum((each + 2) * (self.deadline - each + 1) for each in turns)
        return tempo / 4 / self.most_tempo if self.most_tempo else 0

    def memory(self, kinds: Kinds, *, is_practice: bool = False) -> Memory:
        """The `Task` record. For practice the library is sorted, so a change's place has no say."""
        library = [card if card == NONE else kinds.of_card[card] for card in self.dealt_from()]
        goals, copies, opening = self.goals, Counter(library), self.opening
        cards = [kind for kind in library if kind != NONE]
        held, returned = (
            sorted(kinds.of_card[card] for card in known)
            for known in (opening.held, opening.returned)
        )
        # A search takes the same slot from a changed library, so that the two stay in step.
        usual = self.with_library(self.setup.library).dealt_from()
        order = sorted(library if is_practice else [kinds.of_card[card] for card in usual])
        commanders = [kinds.of_card[card] for card in self.setup.commanders]
        task = Memory(Task)
        contents = _contents(
            Task,
            **self._spans | ({"given": Span(), "noted": Span()} if is_practice else {}),
            number=self.number,
            goal=self.goal,
            deadline=self.deadline,
            last_turn=self.deadline if is_practice else self.last_turn,
            studied_turn=self.setup.latest,
            extra_turn=self.setup.extra_turn,
            asks_of_prizes=any(reading.turn == IN_PRIZES for reading in goals.readings),
            has_latches=any(node.part is Part.ONE_TURN for node in goals.nodes),
            most_tempo=self.most_tempo,
            mean_worth=sum(kinds.worth(kind) or 0 for kind in cards) / max(1, len(cards)),
            land_share=_land_share(kinds, cards),
            span=[self._span(turn) for turn in range(self.deadline + 1)],
            first_hand=opening.first,
            last_hand=opening.last,
            chooses_hand=self.setup.chooses_hand,
            swaps=opening.swaps,
            hand=opening.dealt,
            held=len(held),
            returned=len(returned),
            known=held + returned,
            home=[bisect_left(order, kind) for kind in range(len(kinds.sides))],
            readings=len(goals.readings),
            nodes=len(goals.nodes),
            links=len(goals.links),
            slots=len(library),
            size=len(cards),
            commanders=len(commanders),
            commander=commanders,
            library=sorted(library) if is_practice else library,
            copies=[copies[kind] for kind in range(len(kinds.sides))],
            reading=goals.readings,
            node=goals.nodes,
            link=goals.links,
        )
        task.write(contents)
        return task


class Tables:
    """The tables for a setup, and for others that differ from it only in goal or library."""

    def __init__(self, setup: Setup, others: Sequence[Setup] = ()) -> None:
        self.setup = setup
        self.kinds = kinds = Kinds(setup)
        _check_room(_TABLES["kind"], len(kinds.sides), MOST_KINDS)
        self.is_small = kinds.printed <= FEW_KINDS
        self.draft = draft = Draft(kinds)
        self.rows = kind_rows(draft)
        abilities = game_abilities(draft)
        self._doublers = [*draft.in_force(Keyword.TWICE_THE_TOKENS), NONE][0]
        self.gauges: dict[Hashable, int] = {}
        # So the list's order changes no shuffle, and like decks still differ in few places.
        slots = sorted(range(len(setup.library)), key=lambda at: kinds.of_card[setup.library[at]])
        self.tasks = [
            Assignment(each, number, Goals(draft, self.gauges), slots)
            for number, each in enumerate([setup, *others])
        ]
        _check_room("different counts", len(draft.tallies), MOST_TALLIES)
        _check_room("different sets of cards", len(draft.filters), MOST_FILTERS)
        self.likeness = Likeness(draft, self.rows)
        weights: list[Weight] = []
        self.presences = self.likeness.presences(weights, is_small=self.is_small)
        self.contents = _contents(
            Deck,
            **abilities,
            **self._game_rules(),
            **self._card_rules(),
            **self._colours(),
            kind=self.rows,
            presence=self.presences,
            ability=draft.abilities,
            step=draft.steps,
            amount=draft.amounts,
            mode=draft.modes,
            lot=draft.lots,
            standing=draft.standings,
            link=draft.links,
            weight=weights,
            fits=self._fits(),
        )

    @property
    def plays_matter(self) -> bool:
        """Whether any move in a turn could change the result."""
        setup = self.setup
        is_played = any(count.verb is not Verb.HAVE for count in self.kinds.counts)
        return is_played or setup.is_contested or self.likeness.has_plays

    @property
    def has_choices(self) -> bool:
        setup = self.setup
        return self.plays_matter or setup.swaps or setup.chooses_hand or any(setup.bottoms)

    def idle_cards(self) -> list[int]:
        """The cards that have no effect of their own, and that no goal counts."""
        named = {card for count in self.kinds.counts for card in count.cards.members}
        return [
            at
            for at, card in enumerate(self.setup.cards)
            if at not in named and self.likeness.is_vanilla(self.kinds.of_card[at])
        ]

    def _fits(self) -> Any:
        fits = np.zeros((len(self.draft.filters), len(self.rows)), bool)
        for fitting, number in self.draft.filters.items():
            fits[number, list(fitting)] = True
        return fits.ravel()

    def _phases(self, triggers: int) -> tuple[list[Phase], list[Phase]]:
        """The phases before turn 1 and in each turn, less those where nothing could happen."""
        setup = self.setup
        opening = [Phase.MULLIGAN, Phase.JUDGE_HAND, Phase.PRIZES, Phase.OPENING_HAND]
        opening += [Phase.DRAW, Phase.JUDGE]
        turn = [Phase(phase) for phase in range(Phase.NEW_TURN, Phase.END_STEP)]
        turn += [Phase.JUDGE, Phase.END_STEP, Phase.CLEAN_UP]

        def has(*names: str) -> bool:
            return any(triggers >> each & 1 for each in Trigger if each.name.endswith(names))

        happens = {
            Phase.PRIZES: setup.prizes,
            Phase.OPENING_HAND: has("OPENING_HAND") or self.kinds.rules != NONE,
            Phase.OPPONENTS_TURNS: has("NEXT_UPKEEP") or triggers >> Trigger.OPPONENT_DRAWS,
            Phase.DISRUPTION: setup.is_contested,
            Phase.UPKEEP: triggers >> Trigger.UPKEEP & 1,
            Phase.BEFORE_DRAW: any(each.is_for_upkeep for each in self.draft.abilities),
            Phase.DRAW_STEP: has("DRAW_STEP"),
            Phase.COMBAT: has("COMBAT", "ATTACKS", "HITS", "SECOND_MAIN"),
            Phase.ATTACK: has("ATTACKS", "HITS"),
            Phase.DAMAGE: has("ATTACKS", "HITS"),
            Phase.AFTER_COMBAT: has("SECOND_MAIN"),
            Phase.END_STEP: has("END_STEP"),
        }
        happens[Phase.SECOND_MAIN] = happens[Phase.COMBAT]
        first, later = ([p for p in each if happens.get(p, True)] for each in (opening, turn))
        return first, later

    def _game_rules(self) -> dict[str, Any]:
        setup, draft = self.setup, self.draft
        triggers = union(row.triggers for row in self.rows)
        opening, turn = self._phases(triggers)
        nodes = [node for task in self.tasks for node in task.goals.nodes if node.part is Part.MANA]
        amounts = {mana for node in nodes for mana in (node.least, node.most + 1) if mana <= MANY}
        return {
            "kinds": len(self.rows),
            "tallies": len(draft.tallies),
            "prizes": setup.prizes,
            "life": setup.life,
            "extra": setup.extra,
            "is_contested": setup.is_contested,
            "rules": self.kinds.rules,
            "opponents": setup.opponents,
            "on_the_draw": setup.on_the_draw,
            "taxes_paid": round(setup.opponents_pay * WHOLE / 100),
            "is_small": self.is_small,
            "first_phase": len(opening),
            "phases": len(opening + turn),
            "phase": opening + turn,
            "mana_goals": add_all(draft.links, sorted(amounts)),
            "draws": [setup.draws[t] - (t and setup.draws[t - 1]) for t in range(TURNS)],
            "destroys": [setup.destroy_land_on.count(turn) for turn in range(TURNS)],
            "discards": [setup.discard_on.count(turn) for turn in range(TURNS)],
            "bottoms": list(setup.bottoms),
        }

    def _card_rules(self) -> dict[str, Any]:
        """The `Deck` fields that say what some card does, so that other decks need not look."""
        draft, rows = self.draft, self.rows
        gifts = union(1 << each.gift for each in draft.standings)
        dredgers = sorted({row.twin for row in rows if row.dredge and row.card != NONE})
        _check_room("different cards with dredge", len(dredgers), _MOST_DREDGERS)
        tallies = [
            number
            for number, weights in enumerate(draft.tallies)
            if any(zone >= Zone.CAST_NOW for _, zone in weights)
        ]
        tallies += [draft.stocks[each] for each in _OF_A_TURN if each in draft.stocks]
        changes = {Op.BECOME, Op.TRANSFORM, Op.COPY_EACH} & {step.op for step in draft.steps}
        return {
            "buried_triggers": union(1 << use.trigger for use in draft.abilities if use.is_buried),
            "zones": union(use.zones for use in draft.abilities),
            "gifts": gifts,
            "gain_givers": draft.gain_givers,
            "doublers": self._doublers,
            "energy": draft.stocks.get(Measure.ENERGY, NONE),
            "life_gained": draft.stocks.get(Measure.LIFE_GAINED, NONE),
            "expended": draft.stocks.get(Measure.SPENT_SO_FAR, NONE),
            "counts_life": self.kinds.counts_life,
            "counts_draws": draft.counts_draws,
            "alters_draws": bool(
                dredgers or gifts & (1 << Gift.MORE_CARDS | 1 << Gift.TWICE_THE_CARDS)
            ),
            "responses": union(1 << use.response for use in draft.abilities) & ~1,
            "has_expiries": any(row.expiry for row in rows),
            "has_changes": bool(changes or self.kinds.gains),
            "is_graveyard_ordered": any(step.topmost for step in draft.steps),
            "shows_top": any(row.shows_top for row in rows),
            "dredgers": add_all(draft.links, dredgers),
            "turn_tallies": add_all(draft.links, tallies),
        }

    def _colours(self) -> dict[str, Any]:
        """The `Deck` fields on colours, priced so that payments keep the wanted ones."""
        goals = [cost for face in self.kinds.goal_faces for cost in costs_of([face.cost])]
        others = [each.cost for each in self.draft.abilities if not each.is_idle]
        wanted = [
            sum(
                weight * min(3, max([sum(p >> at & 1 for p in c.pips) for c in costs], default=0))
                for weight, costs in ((_GOAL_WEIGHT, goals), (1, others))
            )
            for at in range(6)
        ]
        # Colours are kept for a goal's spell even before it is drawn.
        is_sought = self.setup.spare is None and not self.kinds.is_tempo
        return {
            "colours": bits_of(self.kinds.colours),
            "needs": needs_of([cost.spread for cost in goals]) * is_sought,
            "price": [
                sum(1 + 2 * want for at, want in enumerate(wanted) if mask >> at & 1)
                for mask in range(MASKS)
            ],
            "spread": [spread_of(mask) for mask in range(MASKS)],
        }
