"""What each card and each move is to the quick player's wishes."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from deckodds.model.effects import Ability, Add, Grant, If, Palette
from deckodds.model.faces import Face
from deckodds.model.filters import Measure
from deckodds.sim.engine import codes
from deckodds.sim.engine.quick import records
from deckodds.sim.engine.quick.records import LANE_FULL, LANES
from deckodds.sim.tables.cards import CardRows
from deckodds.sim.tables.inspection import parts_of
from deckodds.sim.tables.mana import union
from deckodds.sim.tables.rows import Row
from deckodds.sim.tables.uses import Uses, likely_mana
from deckodds.sim.tables.wishes import Wish

_MOST_COLOURS = 6
_NO_WISH = dict.fromkeys(records.Wish.__annotations__, 0) | {"spell": codes.NONE}
Ways = Sequence[Sequence[int]]
"""The ways to make mana, each as the colours of its units."""


def _lanes_of(costs: Iterable[Sequence[int]]) -> dict[int, int]:
    """For each set of the colours in these costs' pips, the sources needed."""
    lanes: dict[int, int] = {}
    for pips in costs:
        masks = sorted({pip for pip in pips if not pip & codes.SNOW})[:_MOST_COLOURS]
        for size in (1, len(masks), *range(2, len(masks))):
            for mask in filter(None, map(union, combinations(masks, size))):
                lanes[mask] = max(lanes.get(mask, 0), sum(not pip & ~mask for pip in pips))
    return dict(list(lanes.items())[:LANES])


def _packed(numbers: Iterable[int]) -> int:
    return sum(min(number, LANE_FULL) << 4 * lane for lane, number in enumerate(numbers))


def _supply(ways: Ways, lanes: Iterable[int]) -> int:
    if not any(ways):
        return 0
    return _packed(max(sum(bool(unit & mask) for unit in way) for way in ways) for mask in lanes)


def _may_add_mana(ability: Row) -> bool:
    use = ability["use"]
    gains = use["mana_later"] > 0 or use["stored"] or use["mana_now"] > ability["cost"]["total"]
    return not use["is_fetch"] and bool(gains or use["drops"] or use.get("may_ramp"))


def _has_odd_mana(faces: Sequence[Face]) -> bool:
    """Whether any is restricted, or hangs on the cards in hand."""
    adds = parts_of(faces, Add)
    makers: list[Grant | Ability | If] = [*parts_of(faces, Grant)]
    makers += [*parts_of(faces, Ability), *parts_of(faces, If)]
    conditions = [each for maker in makers for each in maker.conditions]
    measures = [each.measure for each in conditions]
    measures += [add.times.measure for add in adds if not isinstance(add.times, int)]
    return Measure.IN_HAND in measures or any(add.only_for for add in adds)


class Roles:
    def __init__(self, cards: CardRows, uses: Uses, abilities: Sequence[Row]) -> None:
        self._cards, self._uses, self._abilities = cards, uses, abilities
        self._sides = cards.kinds.sides
        kinds = range(len(self._sides))
        self._placed = [self._sure_ways(kind) for kind in kinds]
        self._held = [self._held_ways(kind) for kind in kinds]
        self._rows = [self._row(kind) for kind in kinds]
        for row, _ in uses.gains:
            if row["use"]["puts_back"] and (front := self._sides[row["kind"]].front) != codes.NONE:
                self._rows[front]["puts_back"] = True

        faces = [side.face for side in self._sides if side.face]
        self._has_odd_mana = _has_odd_mana(faces)
        ramp = {kind for kind, row in enumerate(self._rows) if row.get("ramps")}
        ramp = {kind for kind in ramp if cards.kinds.copies[kind]}
        self._mana_finders = union(
            bit
            for search, bit in cards.promises.searches.items()
            if not ramp.isdisjoint(cards.kinds.fitting(search.cards))
        )
        self._ramp = {row["kind"] for row, _ in uses.gains if _may_add_mana(row)}
        self._ramp |= {kind for kind in kinds if self._makes_more(kind)}

    def _makes_more(self, kind: int) -> bool:
        """Whether it may be worth more than one mana for one land drop."""
        row, modes = self._cards.rows[kind], self._cards.promises.modes[kind]
        has_standing = self._sides[kind].face and self._cards.promises.is_tricky(kind)
        return bool(has_standing or row.get("extra_lands") or any(mode.net > 1 for mode in modes))

    def _sure_ways(self, kind: int) -> Ways:
        """Colours that hang on a condition count only if it has no others."""
        modes = self._cards.promises.modes[kind]
        if modes and all(Palette.MADE_BY in mode.add.mana for mode in modes):
            return [[0]]  # Reflecting Pool adds no colour
        doubtful = [mode.units for mode in modes if mode.conditions and mode.net <= 1]
        ways = self._cards.units(kind)
        return [way for way in ways if way not in doubtful] or ways

    def _held_ways(self, kind: int) -> Ways:
        lands = [way for land in self._cards.lands_of(kind) for way in self._placed[land]]
        return lands or [use.units for use in self._cards.promises.held[kind]]

    def _lands_lost(self, kind: int) -> int:
        arrivals = self._cards.promises.arrivals(kind) if self._sides[kind].is_land else []
        return max([0, *[-use.puts for use in arrivals]])

    def _row(self, kind: int) -> Row:
        rows, promises, is_land = self._cards.rows, self._cards.promises, self._sides[kind].is_land
        about, held = rows[kind], rows[kind].get("held", {})
        is_fetch = is_land and self._cards.fetch(kind) is not None
        lost = self._lands_lost(kind)
        row = {
            "finds": about.get("placed", {}).get("finds", 0),
            "held_finds": held.get("finds", 0),
            "steady": 1 if is_fetch else likely_mana(promises, kind),
            "makes": union(unit for way in self._placed[kind] for unit in way),
            "colours": held.get("colours", 0),
            "bounces": lost,
            "is_plain_land": is_land and not lost,
            "is_fetch": is_fetch,
        } | self._uses.synergy(kind)
        if not about.get("land_mana"):
            digs = bool(held.get("looks") and held["dig_cost"])
            return row | {"digs": digs, "ramps": held.get("is_ramp", False)}
        land = about["land"]
        return row | {
            "as_lands": 1 + (self._lands_lost(land) == 1 and promises.steady(land) > 1),
            "is_slow": about["land_is_slow"],
            "may_be_slow": rows[land]["unless"]["stop"] > 0,
        }

    def _restricted_rows(self, spells: Collection[int], lanes: Iterable[int]) -> dict[int, Row]:
        """What sources such as Cavern of Souls are worth for these spells alone."""
        promises, rows = self._cards.promises, {}
        for kind, modes in enumerate(promises.modes):
            if any(mode.add.only_for for mode in modes):
                ways, steady = promises.units(kind, spells), promises.steady(kind, spells)
                supply, drops = _supply(ways, lanes), self._rows[kind].get("as_lands", 0)
                rows[kind] = {
                    "steady": steady,
                    "makes": union(unit for way in ways for unit in way),
                    "supply": supply,
                    "held_supply": supply,
                    "land_supply": supply * bool(drops),
                    "as_lands": drops * bool(steady),
                }
        return rows

    def _as_counted(self, kind: int) -> Row:
        """For a goal of lands in play, to which a bounce land adds nothing."""
        drops = self._rows[kind].get("as_lands", 0)
        return {"steady": self._sides[kind].is_land, "as_lands": drops % 2, "has_synergy": False}

    def colours_made(self, front: int) -> int:
        """Of a land in hand, or of what another card brings; restricted mana aside."""
        promises, lands = self._cards.promises, self._cards.lands_of(front)
        modes = [mode for kind in lands or [front] for mode in promises.modes[kind]]
        if not modes:
            ramp = lands or any(use.mana_later > 0 or use.lands for use in promises.held[front])
            return union(unit for way in self._held[front] for unit in way) * bool(ramp)
        free = [mode for mode in modes if mode.add.only_for is None and mode.net > 0]
        return union(unit for mode in free for unit in mode.units)

    def contents(self, wishes: Sequence[Wish]) -> Row:
        """All of a game that depends on the wishes, fit to be written over that of others."""
        spells = [wish.row["spell"] for wish in wishes if wish.spells]
        lanes = _lanes_of([self._abilities[spell]["cost"]["pips"] for spell in spells])
        counts_lands = any(wish.counts_lands for wish in wishes)
        restricted = self._restricted_rows(
            {self._abilities[spell]["kind"] for spell in spells}, lanes
        )
        roles = [
            row
            | {"serves": union((kind in wish.kinds) << at for at, wish in enumerate(wishes))}
            | {"supply": _supply(self._placed[kind], lanes)}
            | {"held_supply": (held := _supply(self._held[kind], lanes))}
            | {"land_supply": held if "as_lands" in row else 0}
            | restricted.get(kind, {})
            | (self._as_counted(kind) if counts_lands else {})
            for kind, row in enumerate(self._rows)
        ]
        uses: dict[int, Row] = {}
        for row, gains in self._uses.gains:
            front = self._sides[row["kind"]].front
            is_spent = row["trigger"] > codes.CAST_SPELL or front != row["kind"]
            is_wanted = front != codes.NONE and bool(roles[front]["serves"])
            is_from_hand = row["trigger"] in (codes.CAST_SPELL, codes.FROM_HAND)
            spends_land = is_from_hand and "as_lands" in self._rows[front]
            uses[id(row)] = {
                "fulfils": 0,
                "supply": _supply([gains.units], lanes),
                "is_risky": row["use"]["is_risky"] or spends_land or (is_spent and is_wanted),
            } | ({"mana_later": gains.puts, "stored": 0} if counts_lands else {})
        abilities = [{"use": uses.get(id(row), {})} for row in self._abilities]
        for at, wish in enumerate(wishes):
            for use in (abilities[spell]["use"] for spell in wish.spells):
                use["fulfils"] = use.get("fulfils", 0) | 1 << at
        has_set = any(wish.set_bonus for wish in wishes)
        pieces = [wish.kinds for wish in wishes if has_set and wish.row.get("is_placed")]
        gained = [row["use"]["mana_now"] - row["cost"]["total"] for row, _ in self._uses.gains]
        return {
            "wish": [_NO_WISH | wish.row for wish in wishes],
            "role": roles,
            "ability": abilities,
            "rules": {
                "wishes": len(wishes),
                "mana_finders": self._mana_finders,
                "delves": any(self._abilities[spell]["delve"] for spell in spells),
                "has_odd_mana": self._has_odd_mana,
                "has_ramp": bool(self._ramp.difference(*pieces)),
                "sources": _packed(lanes.values()),
                "windfall": max([0, *gained, *[wish.set_bonus for wish in wishes]]),
            },
        }
