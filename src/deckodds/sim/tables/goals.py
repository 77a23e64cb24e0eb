"""The nodes by which goals are judged."""

from collections.abc import Sequence

from deckodds.exact.budget import Budget
from deckodds.exact.separate import hall_conditions
from deckodds.model.errors import InputError, TooLargeError
from deckodds.model.goal import Cards, Count, Goal, Not, Place, Separate, Several, Verb, When
from deckodds.model.words import quoted
from deckodds.sim.engine import codes
from deckodds.sim.engine.scratch import MOST_DEMANDS
from deckodds.sim.tables.amounts import Amounts
from deckodds.sim.tables.rows import Row, span

HAD = (codes.HAND, codes.BOARD, codes.SPENT)
AT_HAND = (codes.HAND, codes.ASIDE, codes.CAST)
_FEW_UNIONS = 600
"""A budget of steps."""


def turn_of(when: When) -> int:
    assert when is not None
    if isinstance(when, Place):
        return codes.PRIZES if when is Place.PRIZES else codes.OPENING_HAND
    return when


def bounds(count: Count) -> Row:
    most = codes.MANY if count.most is None else min(count.most, codes.MANY - 1)
    return {"least": min(count.least, codes.MANY), "most": most, "turn": turn_of(count.when)}


def as_counts(parts: Sequence[Count], text: str) -> list[Count] | None:
    """A sum as plain counts, all by its last deadline; None if it would take too many."""
    masks = [(sum(1 << card for card in part.cards.members), part.least) for part in parts]
    try:
        needs = hall_conditions(masks, Budget(_FEW_UNIONS + 3 * len(parts) ** 2))
    except TooLargeError:
        return None
    when = max([part.when for part in parts], key=turn_of)
    return [
        Count(Cards(_members(mask), text), need, None, when, text) for mask, need in needs.items()
    ]


def _members(mask: int) -> frozenset[int]:
    return frozenset(card for card in range(mask.bit_length()) if mask >> card & 1)


class Nodes:
    """Made before any other table, since the record of a game holds only the first tallies."""

    def __init__(self, amounts: Amounts) -> None:
        self._amounts = amounts
        self._rows = amounts.rows
        self._zones: tuple[int, ...] = HAD
        self._mana: dict[int, int] = {}
        self.goals: list[Goal] = []
        """What each node stands for."""
        self.casts: dict[int, Count] = {}

    def add(self, goal: Goal | None, *, as_dealt: bool = False) -> Row:
        """`as_dealt` also counts the cards that a mulligan put on the bottom."""
        self._zones = (*HAD, codes.BOTTOMED) if as_dealt else HAD
        start = len(self.goals)
        if goal is not None:
            self._node(goal)
        return span(start, len(self.goals))

    def tally(self, count: Count, had: tuple[int, ...] = HAD) -> int:
        if count.verb is Verb.MANA:
            if count.least not in self._mana:
                self._mana[count.least] = self._rows.new_tally({})
            return self._mana[count.least]
        zones = {Verb.HAVE: had, Verb.CAST: (codes.CAST,), Verb.IN_PLAY: (codes.BOARD,)}
        return self._amounts.tally(self._amounts.kinds.counted_by(count), *zones[count.verb])

    def _keep(self, goal: Goal, row: Row) -> int:
        self.goals.append(goal)
        return self._rows.add("node", row)

    def _join(self, goal: Goal, op: int, need: int, parts: Sequence[int], **more: int) -> int:
        links = self._rows.add_all("link", parts)
        return self._keep(goal, {"op": op, "least": need, "parts": links, **more})

    def _node(self, goal: Goal) -> int:
        match goal:
            case Count():
                return self._keep(goal, self._count(goal))
            case Not(part):
                return self._join(goal, codes.NOT, 0, [self._node(part)])
            case Several(need, parts):
                op = codes.ALL if need == len(parts) else codes.SOME
                return self._join(goal, op, need, [self._node(part) for part in parts])
        # A prize is never also a card in hand, so the two are separate already.
        prizes = [part for part in goal.parts if part.when is Place.PRIZES]
        others = [part for part in goal.parts if part.when is not Place.PRIZES]
        sums = [self._sum(goal, parts) for parts in (prizes, others) if parts]
        return self._join(goal, codes.ALL, len(sums), sums)

    def _count(self, count: Count) -> Row:
        row = bounds(count) | {"op": codes.HAVE, "tally": self.tally(count, self._zones)}
        row["moves"] = isinstance(count.when, int)
        if count.verb is Verb.MANA:
            self._rows.add("mana_goal", len(self.goals))
            return row | {"op": codes.MANA, "least": 1, "mana": row["least"]}
        if count.verb is Verb.CAST:
            self.casts[len(self.goals)] = count
            at_hand = self._amounts.kinds.of_cards(count.cards.members)
            return row | {"op": codes.CASTING, "at_hand": self._amounts.tally(at_hand, *AT_HAND)}
        return row

    def _sum(self, goal: Separate, parts: Sequence[Count]) -> int:
        is_at_once = len({part.when for part in parts}) == 1
        if is_at_once and (counts := as_counts(parts, goal.text)):
            nodes = [self._keep(goal, self._count(count)) for count in counts]
            return self._join(goal, codes.ALL, len(nodes), nodes)
        demands = sum(part.least for part in parts)
        if demands > MOST_DEMANDS:
            raise InputError(
                f"{quoted(goal.text)} asks for {demands} separate cards; a simulated sum like it "
                f'takes up to {MOST_DEMANDS}. Join the parts that share no card with "and".',
                "query",
            )
        alike: dict[frozenset[int], list[int]] = {}
        sets = [set(self._amounts.kinds.counted_by(part)) for part in parts]
        for kind in sorted(set[int]().union(*sets)):
            serves = frozenset(at for at, kinds in enumerate(sets) if kind in kinds)
            alike.setdefault(serves, []).append(kind)
        first = len(self._rows.tallies)
        for kinds in alike.values():
            self._rows.new_tally({(kind, zone): 1 for kind in kinds for zone in self._zones})
        nodes = []
        for at, part in enumerate(parts):
            own = [first + number for number, serves in enumerate(alike) if at in serves]
            nodes.append(
                self._keep(part, self._count(part) | {"parts": self._rows.add_all("link", own)})
            )
        return self._join(goal, codes.SEPARATE, demands, nodes, tally=first, most=len(alike))
