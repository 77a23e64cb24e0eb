"""The goal as the player works toward it: the cards, the mana and the colours that it takes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from deckodds.model.effects import Zone
from deckodds.model.filters import Measure
from deckodds.model.goal import Cards, Count, Goal, Not, Separate, Several, Verb
from deckodds.sim.engine import codes
from deckodds.sim.tables.amounts import Amounts
from deckodds.sim.tables.cards import CardRows
from deckodds.sim.tables.colours import colour_aims
from deckodds.sim.tables.goals import AT_HAND, Nodes, as_counts, bounds, turn_of
from deckodds.sim.tables.mana import Bill, union
from deckodds.sim.tables.rows import Row

_MOST_COSTS = 5
"""Of the different costs in a set of cards to cast, the cheapest are aimed at."""
_FEW_LANDS = 8
_TUTOR = 0.7
"""What a tutor in the library is worth, beside the card itself."""
_LEAF: Row = {
    "most": codes.MANY,
    "done": codes.NONE,
    "slow_held": codes.NONE,
    "ability": codes.NONE,
}


def counts_in(goal: Separate) -> list[Count]:
    """The parts of a sum, and what they need together."""
    members = frozenset[int]().union(*[part.cards.members for part in goal.parts])
    latest = max(goal.parts, key=lambda part: turn_of(part.when))
    whole = replace(latest, cards=Cards(members), least=sum(part.least for part in goal.parts))
    sets = {(part.cards.members, part.least) for part in goal.parts}
    unions = as_counts(goal.parts, goal.text) or [whole]
    return [*goal.parts, *[each for each in unions if (each.cards.members, each.least) not in sets]]


class Aims:
    def __init__(self, amounts: Amounts, nodes: Nodes, cards: CardRows) -> None:
        self._amounts = amounts
        self._rows = amounts.rows
        self._kinds = amounts.kinds
        self._nodes = nodes
        self._cards = cards
        self.sets = self._land_sets()
        self._leaves: list[int] = []
        self._aim(self._kinds.setup.goal, is_required=True)
        aims = self._rows.tables["aim"]
        self._leaves.sort(key=lambda at: (aims[at]["turn"], aims[at].get("reserve", 0)))
        self._rows.add_all("leaf", self._leaves)

    def spells(self, kinds: Iterable[int]) -> list[int]:
        """The abilities that cast these sides."""
        wanted = set(kinds)
        return [
            number
            for number, row in enumerate(self._rows.tables["ability"])
            if row["trigger"] == codes.CAST_SPELL and row["kind"] in wanted
        ]

    def _join(self, op: int, need: int, parts: Sequence[int]) -> int:
        row = {"op": op, "least": need, "parts": self._rows.add_all("link", parts)}
        return self._rows.add("aim", row)

    def _all(self, parts: Sequence[int]) -> int:
        return self._join(codes.ALL, len(parts), parts)

    def _leaf(self, row: Row) -> int:
        is_last = row["turn"] == self._kinds.setup.latest
        settled = codes.NONE if is_last else self._rows.new_tally({})
        self._leaves.append(self._rows.add("aim", _LEAF | row | {"settled": settled}))
        return self._leaves[-1]

    def _aim(self, goal: Goal, *, is_required: bool) -> int:
        match goal:
            case Not(part):
                return self._opposite(part)
            case Several(need, parts):
                is_all = need == len(parts)
                aims = [self._aim(part, is_required=is_required and is_all) for part in parts]
                return self._join(codes.ALL if is_all else codes.SOME, need, aims)
            case Count():
                return self._count(goal, is_required)
        return self._all([self._count(count, False) for count in counts_in(goal)])

    def _opposite(self, goal: Goal) -> int:
        """With the "not" moved in to the counts, where each card fewer is a step closer."""
        match goal:
            case Not(part):
                return self._aim(part, is_required=False)
            case Several(need, parts):
                fails = len(parts) - need + 1
                op = codes.ALL if fails == len(parts) else codes.SOME
                return self._join(op, fails, [self._opposite(part) for part in parts])
            case Separate():
                return self._join(codes.SOME, 1, [self._opposite(each) for each in counts_in(goal)])
        row = bounds(goal) | {"op": codes.HAVE, "tally": self._nodes.tally(goal)}
        if goal.verb is not Verb.HAVE:
            row |= {"least": 0, "most": 0 if goal.verb is Verb.MANA else row["least"] - 1}
            return self._leaf(row)
        ways = [replace(goal, least=0, most=goal.least - 1)]
        ways += [] if goal.most is None else [replace(goal, least=goal.most + 1, most=None)]
        return self._join(codes.SOME, 1, [self._count(way, False) for way in ways])

    def _count(self, count: Count, is_required: bool) -> int:
        kinds = self._kinds.counted_by(count)
        row = bounds(count) | {"tally": self._nodes.tally(count)}
        if count.verb is Verb.HAVE:
            return self._leaf(
                row
                | {"op": codes.HAVE, "is_required": is_required}
                | self._finding(kinds, anywhere=True)
            )
        done = {"turn": row["turn"], "done": row["tally"], "done_at": row["least"]}
        if count.verb is Verb.MANA:
            return self._mana(done | {"done_at": 1, "reserve": row["least"]}, row["least"])
        lands = [kind for kind in kinds if self._kinds.sides[kind].is_land]
        every_land = [kind for kind, side in enumerate(self._kinds.sides) if side.is_land]
        if count.verb is Verb.IN_PLAY and lands == every_land and lands and count.most is None:
            return self._leaf(row | {"op": codes.LANDS})
        if count.verb is Verb.IN_PLAY and (lands or count.most is not None):
            return self._leaf(row | self._in_play(lands))
        return self._cast(count, kinds, done, is_required)

    def _cast(self, count: Count, kinds: list[int], done: Row, is_required: bool) -> int:
        by_cost: dict[Bill, list[int]] = {}
        abilities = self._rows.tables["ability"]
        for spell in self.spells(kinds):
            cost = abilities[spell]["cost"]
            by_cost.setdefault(Bill(cost["total"], tuple(cost["pips"])), []).append(spell)
        bills = sorted(by_cost, key=lambda bill: (bill.total, bill.pips))[:_MOST_COSTS] or [Bill()]
        is_cast = count.verb is Verb.CAST
        ways = []
        for bill in bills:
            spells = by_cost.get(bill, [])
            if bill is bills[-1] or count.least > 1:
                spells = (
                    self.spells(kinds)
                    if count.least > 1
                    else [
                        spell
                        for each, own in by_cost.items()
                        if each not in bills[:-1]
                        for spell in own
                    ]
                )
            fronts = {self._kinds.sides[abilities[spell]["kind"]].front for spell in spells}
            sides = [kind for kind, side in enumerate(self._kinds.sides) if side.front in fronts]
            zones = AT_HAND if is_cast else (codes.HAND, codes.ASIDE, codes.BOARD)
            common = done | {"reserve": bill.total}
            card = {"op": codes.HAVE, "tally": self._amounts.tally(sides or kinds, *zones)}
            card["is_required"] = is_required and len(bills) == 1
            card |= {"least": done["done_at"]} | self._finding(sides or kinds, anywhere=not is_cast)
            mana = common | {"ability": by_cost.get(bill, [codes.NONE])[0]}
            mana["is_required"] = is_required and bill is bills[0]
            parts = [self._leaf(common | card), self._mana(mana, bill.total)]
            parts += [self._leaf(common | row) for row in colour_aims(self._cards, bill)]
            ways.append(self._all(parts))
        return ways[0] if len(ways) == 1 else self._join(codes.SOME, 1, ways)

    def _mana(self, common: Row, needed: int) -> int:
        row = common | {"op": codes.MANA, "least": needed}
        ways = [self._leaf(row)]
        for pieces, bonus in self.sets.items() if needed > 2 else ():
            aims = [
                self._leaf(
                    common
                    | {"reserve": max(1, needed - bonus), "least": 1}
                    | self._in_play(sorted(piece))
                )
                for piece in sorted(pieces, key=sorted)
            ]
            rivals = self._rows.add_all("link", aims)
            for aim in aims:
                self._rows.tables["aim"][aim]["rivals"] = rivals
            mana = row | {
                "reserve": max(1, needed - bonus),
                "rivals": rivals,
                "set_bonus": bonus,
                "is_required": False,
            }
            ways.append(self._all([*aims, self._leaf(mana)]))
        return ways[0] if len(ways) == 1 else self._join(codes.SOME, 1, ways)

    def _land_sets(self) -> dict[frozenset[frozenset[int]], int]:
        """Lands that make more together, as Urza's do, and how much more."""
        sets: dict[frozenset[frozenset[int]], int] = {}
        promises = self._cards.promises
        for kind, side in enumerate(self._kinds.sides):
            for mode in promises.modes[kind] if side.is_land else ():
                gain = mode.net - promises.steady(kind)
                is_set = all(
                    (each.measure, each.least, each.most) == (Measure.CONTROLLED, 1, None)
                    for each in mode.conditions
                )
                pieces = {self._kinds.fitting(each.cards) for each in mode.conditions}
                if gain > 0 and pieces and is_set and all(pieces):
                    key = frozenset({frozenset({kind}), *pieces})
                    sets[key] = sets.get(key, 0) + gain
        return dict(list(sets.items())[:2])

    def finders(self, kinds: Iterable[int], anywhere: bool) -> int:
        found = {kind for kind in kinds if self._kinds.copies[kind]}
        bits = [
            bit
            for search, bit in self._cards.promises.searches.items()
            if found & self._kinds.fitting(search.cards)
            and (anywhere or search.to in (Zone.HAND, Zone.TOP))
        ]
        return union(bits)

    def _finding(self, kinds: Sequence[int], *, anywhere: bool) -> Row:
        finders, rows = self.finders(kinds, anywhere), self._cards.rows
        tutors = [
            kind
            for kind in self._kinds.fronts
            if rows[kind].get("held", {}).get("finds", 0) & finders
        ]
        weights = dict.fromkeys(tutors, _TUTOR) | dict.fromkeys(kinds, 1.0)
        row = {"finders": finders, "rate": self._kinds.rate(weights.items())}
        row["tutor_rate"] = row["rate"] - self._kinds.rate((kind, 1) for kind in kinds)
        return row | {"likes_thinning": not any(self._kinds.sides[kind].is_land for kind in kinds)}

    def _in_play(self, lands: Sequence[int]) -> Row:
        """Ramp counts as the lands that it finds."""
        fronts = sorted({self._kinds.sides[kind].front for kind in lands})
        others = {}
        for kind in self._kinds.fronts:
            for use in self._cards.promises.held[kind]:
                is_ramp = use.search and use.search.to in (Zone.BATTLEFIELD, Zone.TAPPED)
                if (
                    is_ramp
                    and use.search
                    and use.mana_later > 0
                    and self._kinds.fitting(use.search.cards) & {*lands}
                ):
                    others[kind] = use.mana_later
        if sum(self._kinds.copies[kind] for kind in fronts) <= _FEW_LANDS:
            others = {}  # it is a tutor for them instead
        return self._finding(fronts, anywhere=True) | {
            "op": codes.IN_PLAY,
            "tally": self._amounts.tally(lands, codes.BOARD),
            "lands_held": self._amounts.tally(fronts, codes.HAND),
            "others_held": self._rows.tally({(kind, codes.HAND): n for kind, n in others.items()}),
            "spell_rate": self._kinds.rate(others.items()),
        }
