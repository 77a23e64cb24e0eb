"""The nodes by which the goals of one task are judged."""

from collections.abc import Hashable, Sequence

from deckodds.exact.budget import Budget
from deckodds.exact.separate import hall_conditions
from deckodds.model.errors import InputError, TooLargeError
from deckodds.model.goal import (
    Cards,
    Count,
    Goal,
    Not,
    Place,
    Separate,
    Several,
    Verb,
    When,
    counts_of,
)
from deckodds.model.words import quoted
from deckodds.sim.tables.codes import (
    AT_HAND,
    IN_PRIZES,
    LATCH,
    MANA_THIS_TURN,
    MANY,
    MOST_MANA,
    NONE,
    OPENING_HAND,
    TEMPO,
    Part,
    Zone,
)
from deckodds.sim.tables.draft import Draft, add, add_all
from deckodds.sim.tables.rows import MOST_DEMANDS, Node, Reading, Span

_HAD = (Zone.HAND, Zone.BOARD, Zone.SPENT)
_FEW_UNIONS = 600
"""The budget, in steps, for rewriting a sum as plain counts."""


def turn_of(when: When) -> int:
    assert when is not None
    if isinstance(when, Place):
        return IN_PRIZES if when is Place.PRIZES else OPENING_HAND
    return when


def _as_counts(parts: Sequence[Count], text: str) -> list[Count] | None:
    """A sum with one deadline as plain counts; None if it would take too many."""
    masks = [(sum(1 << card for card in part.cards.members), part.least) for part in parts]
    try:
        needs = hall_conditions(masks, Budget(_FEW_UNIONS + 3 * len(parts) ** 2))
    except TooLargeError:
        return None
    when = parts[0].when
    return [
        Count(Cards(_members(mask), text), need, None, when, text) for mask, need in needs.items()
    ]


def _members(mask: int) -> frozenset[int]:
    return frozenset(card for card in range(mask.bit_length()) if mask >> card & 1)


class Goals:
    """Writes one task's goals as nodes. `gauges` numbers the different counts of all the tasks."""

    def __init__(self, draft: Draft, gauges: dict[Hashable, int]) -> None:
        self._draft, self._gauges = draft, gauges
        self._zones: tuple[Zone, ...] = _HAD
        self._is_in_one_turn = False
        self.nodes: list[Node] = []
        self.readings: list[Reading] = []
        self.links: list[int] = []
        self.meanings: list[Goal] = []
        """What each node stands for."""

    def add(self, goal: Goal | None, *, as_dealt: bool = False) -> Span:
        """Add a goal's nodes. `as_dealt` also counts the cards that a mulligan bottomed."""
        self._zones = (*_HAD, Zone.BOTTOMED) if as_dealt else _HAD
        start = len(self.nodes)
        if goal is not None:
            self._node(goal)
        return Span(start, len(self.nodes))

    def _keep(self, goal: Goal, node: Node) -> int:
        self.meanings.append(goal)
        return add(self.nodes, node)

    def _join(self, goal: Goal, part: Part, need: int, parts: Sequence[int]) -> int:
        return self._keep(goal, Node(part, need, parts=add_all(self.links, parts)))

    def _node(self, goal: Goal) -> int:
        match goal:
            case Count():
                return self._keep(goal, self._count(goal))
            case Not(inner):
                return self._join(goal, Part.NOT, 1, [self._node(inner)])
            case Several(_, (inner,), "one turn"):
                self._is_in_one_turn = True
                whole = self._join(goal, Part.ONE_TURN, 1, [self._node(inner)])
                self._is_in_one_turn = False
                deadline = max(turn_of(count.when) for count in counts_of(inner))
                self.nodes[whole].reading = self._reading(LATCH, deadline)
                return whole
            case Several(need, parts):
                part = Part.ALL if need == len(parts) else Part.SOME
                return self._join(goal, part, need, [self._node(each) for each in parts])
            case Separate(counts):
                # A prize is never also a card in hand, so the two are separate already.
                prizes = [each for each in counts if each.when is Place.PRIZES]
                others = [each for each in counts if each.when is not Place.PRIZES]
                sums = [self._sum(goal, each) for each in (prizes, others) if each]
                return self._join(goal, Part.ALL, len(sums), sums)

    def _reading(self, tally: int, when: When) -> int:
        return add(self.readings, Reading(tally, turn_of(when)))

    def _count(self, count: Count) -> Node:
        draft, kinds = self._draft, self._draft.kinds.counted_by(count)
        most = MANY if count.most is None else min(count.most, MANY - 1)
        node = Node(Part.HAVE, min(count.least, MANY), most)
        match count.verb:
            case Verb.HAVE:
                tally = draft.tally(kinds, *self._zones)
            case Verb.IN_PLAY:
                tally = draft.tally(kinds, Zone.BOARD)
            case Verb.IN_GRAVEYARD:
                tally = draft.tally(kinds, Zone.GRAVEYARD)
            case Verb.MANA:
                tally, node.part = MANA_THIS_TURN if self._is_in_one_turn else MOST_MANA, Part.MANA
            case Verb.TEMPO:
                tally, node.part = TEMPO, Part.TEMPO
            case Verb.CAST:
                zone = Zone.CAST_NOW if self._is_in_one_turn else Zone.CAST
                tally, node.part = draft.tally(kinds, zone), Part.CAST
                cards = draft.kinds.of_cards(count.cards.members)
                node.at_hand = draft.tally(cards, *map(Zone, range(AT_HAND)))
                node.spells = draft.filter_of(kinds, Zone.STACK)
                spells = [
                    (ability.cost.total, number)
                    for number, ability in enumerate(draft.abilities)
                    if ability.is_usual and ability.kind in kinds
                ]
                node.spell = min(spells, default=(0, NONE))[1]
        node.reading = self._reading(tally, count.when)
        node.gauge = self._gauges.setdefault((tally, node.least, most), len(self._gauges))
        return node

    def _sum(self, goal: Separate, parts: Sequence[Count]) -> int:
        kinds = self._draft.kinds
        if len({part.when for part in parts}) == 1 and (counts := _as_counts(parts, goal.text)):
            counts.sort(key=kinds.counted_by)
            nodes = [self._keep(goal, self._count(count)) for count in counts]
            return self._join(goal, Part.ALL, len(nodes), nodes)
        demands = sum(part.least for part in parts)
        if demands > MOST_DEMANDS:
            raise InputError(
                f"{quoted(goal.text)} asks for {demands} separate cards; a simulated sum like it "
                f'takes up to {MOST_DEMANDS}. Join the parts that share no card with "and".',
                "query",
            )
        alike: dict[frozenset[int], list[int]] = {}
        sets = [set(kinds.counted_by(part)) for part in parts]
        for kind in sorted(set[int]().union(*sets)):
            serves = frozenset(at for at, members in enumerate(sets) if kind in members)
            alike.setdefault(serves, []).append(kind)
        tallies = {serves: self._draft.tally(each, *self._zones) for serves, each in alike.items()}
        nodes = []
        for at, part in enumerate(parts):
            node = self._count(part)
            readings = [
                self._reading(tally, part.when) if at in serves else NONE
                for serves, tally in tallies.items()
            ]
            node.parts = add_all(self.links, readings)
            nodes.append(self._keep(part, node))
        whole = self._join(goal, Part.SEPARATE, demands, nodes)
        self.nodes[whole].most = len(alike)
        return whole
