"""Numbers the features of a deck, and groups them in families that learn together."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import accumulate
from typing import Any

import numpy as np

from deckodds.sim.player import mind
from deckodds.sim.player.mind import GAUGES, HEADS, LEVELS, MOST_TASKS, SLOTS
from deckodds.sim.tables.build import Tables
from deckodds.sim.tables.codes import AT_HAND, NONE, Zone
from deckodds.sim.tables.traits import traits_of_kind, traits_of_step

_GROUPS: dict[int, tuple[int, ...]] = {
    mind.SECOND: (Zone.HAND, mind.SECOND),
    mind.THIRD: (Zone.HAND, mind.SECOND),
    mind.DEEPER: (Zone.TOP, mind.DEEPER),
    mind.DEEPEST: (Zone.TOP, mind.DEEPER),
    mind.SECOND_IN_PLAY: (Zone.BOARD,),
    mind.THIRD_IN_PLAY: (Zone.BOARD,),
}
_GROUPS |= {zone: (Zone.HAND, zone) for zone in range(Zone.HAND + 1, AT_HAND)}
_GROUPS |= {zone: (Zone.HAND, zone) for zone in (Zone.LOOKED_AT,)}
"""The slots whose families a slot joins, if not only its own."""
_LOW_LEVELS = 4


class Families:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.features = 1
        self._members: dict[Hashable, list[int]] = defaultdict(list)
        draft = tables.draft
        self._colours = sum(
            1 << colour
            for colour in range(6)
            if any(use.cost.colours >> colour & 1 and not use.is_idle for use in draft.abilities)
        )
        self._piles = self._told_piles()
        heads = [self._new(("turns left", head // 2), "all") for head in range(HEADS)]
        tasks = [self._new() for _ in range(MOST_TASKS)]
        limits = [self._new() for _ in range(len(draft.limits) + 1)]
        self.layout: dict[str, Any] = {
            "first_head": heads[0],
            "first_task": tasks[0],
            "first_limit": limits[0],
            "colours": self._colours,
            "piles": sum(1 << pile for pile in self._piles),
            "gauge": np.array([self._gauge(gauge) for gauge in range(GAUGES)]),
            "step": np.array([self._step(step) for step in range(len(draft.steps))]),
            "card": np.array([each for cards in self._cards() for each in cards]),
        }
        families = list(dict.fromkeys(tuple(f) for f in self._members.values() if len(f) > 1))
        self.ends = np.array(list(accumulate(map(len, families))))
        self.members = np.array([member for family in families for member in family])

    def _new(self, *families: Hashable) -> int:
        for family in families:
            self._members[family].append(self.features)
        self.features += 1
        return self.features - 1

    def _told_piles(self) -> set[int]:
        """The piles that get features: those that a card can reach, and where its kind matters."""
        draft = self._tables.draft
        piles = {step.to for step in draft.steps} | {step.origin for step in draft.steps}
        piles |= {Zone.COMMAND, Zone.TOP}
        piles |= {Zone.PLAYABLE} if piles & {Zone.PLAYABLE_LONGER, Zone.RECAST} else set()
        piles |= {Zone.PLOTTED} if Zone.SET_ASIDE in piles else set()
        told = {int(pile) for pile in piles if pile < Zone.GRAVEYARD}
        return told | {Zone.GRAVEYARD} if self._tables.likeness.returning else told

    def _gauge(self, gauge: int) -> int:
        """Number a gauge's levels and return the first, or 0. Each learns with those above it."""
        tables, levels = self._tables, LEVELS
        if gauge >= mind.FIRST_GOAL:
            number, own = divmod(gauge - mind.FIRST_GOAL, mind.GOAL_GAUGES)
            if number >= len(tables.gauges):
                return 0
            if not tables.kinds.is_tempo:
                levels = 1 if own == mind.VERDICT else _LOW_LEVELS if own >= mind.PIPS else LEVELS
        elif gauge >= mind.FIRST_TALLY + len(tables.draft.tallies):
            return 0
        elif mind.FIRST_LEFT <= gauge < mind.FIRST_TALLY:
            if not tables.is_small or gauge - mind.FIRST_LEFT >= tables.kinds.printed:
                return 0
        elif mind.COLOUR <= gauge < mind.FIRST_LEFT:
            if not self._colours >> (gauge - mind.COLOUR) % 6 & 1:
                return 0
            levels = _LOW_LEVELS
        first = self.features
        for level in range(LEVELS):
            is_used = level < levels
            self._new(*[(gauge, step) for step in range(1, level + 1) if is_used])
        return first

    def _step(self, number: int) -> int:
        return self._new(*[("step", trait) for trait in traits_of_step(self._tables, number)])

    def _slots(self, kind: int) -> Iterator[int]:
        tables = self._tables
        row, side = tables.rows[kind], tables.kinds.sides[kind]
        if side.front == kind:
            yield from (Zone.HAND, mind.SECOND, mind.THIRD, mind.DEEPER, mind.DEEPEST)
            yield from sorted(self._piles - {Zone.HAND, Zone.COMMAND, Zone.GRAVEYARD})
            yield from [Zone.GRAVEYARD] * (kind in tables.likeness.returning)
            yield from [Zone.COMMAND] * (side.card.is_commander or side.card.is_spare)
        if tables.likeness.is_done_when_cast(kind) and not row.modes.stop:
            return
        if row.can_enter or row.is_land or row.is_aura or side.front == NONE or row.triggers:
            yield from (Zone.BOARD, mind.SECOND_IN_PLAY, mind.THIRD_IN_PLAY, mind.BUSY)
            yield from range(mind.COUNTED, SLOTS) if row.counters or row.triggers else ()
        elif row.modes.stop:
            yield from (Zone.BOARD, mind.SECOND_IN_PLAY, mind.THIRD_IN_PLAY, mind.BUSY)

    def _cards(self) -> list[list[int]]:
        """For each kind, its feature in each slot. Twins share their features."""
        tables = self._tables
        features: dict[int, list[int]] = {}
        for kind, row in enumerate(tables.rows):
            own = features.setdefault(row.twin, [0] * SLOTS)
            slots = [slot for slot in self._slots(kind) if not own[slot]]
            traits = [*traits_of_kind(tables, row.twin), ("is", row.twin)] if slots else []
            for slot in slots:
                groups = _GROUPS.get(slot, (slot,))
                own[slot] = self._new(*[(group, trait) for group in groups for trait in traits])
        return [features[row.twin] for row in tables.rows]
