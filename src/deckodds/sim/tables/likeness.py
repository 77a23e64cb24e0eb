"""Which cards nothing in these games could tell apart, and which casts nothing could notice.

Both are read off the finished rows, and an effect that is not known to be inert counts as active.
So a new kind of effect cannot make either unsound.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from hashlib import blake2b

from deckodds.model import effects
from deckodds.model.effects import Keyword
from deckodds.model.faces import Face
from deckodds.sim.tables.codes import NONE, SPREAD_BITS, ZONES, Names, Op, Trigger, Zone
from deckodds.sim.tables.draft import Draft, add_all, rows_in
from deckodds.sim.tables.inspection import is_permanent
from deckodds.sim.tables.mana import as_makings
from deckodds.sim.tables.rows import FEW_KINDS, Kind, Presence, Span, Weight

_KEYED = frozenset(range(Zone.TOP))
"""The piles where it always matters which card is there, and not in which order."""


def needs_of(spreads: Sequence[int]) -> int:
    """The most of each colour that any of them asks for, up to 2."""
    places = [SPREAD_BITS * colour for colour in range(6)]
    counts = [max([spread >> place & 31 for spread in spreads], default=0) for place in places]
    return sum(min(2, count) << place for count, place in zip(counts, places, strict=True))


class Likeness:
    """Making it fills in the rows' `is_idle`, `twin`, `needs` and `cheapest`."""

    def __init__(self, draft: Draft, rows: Sequence[Kind]) -> None:
        self._draft, self._rows, self._sides = draft, rows, draft.kinds.sides
        self._weights: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        for tally, weights in enumerate(draft.tallies):
            for place, weight in weights.items():
                self._weights[place][tally] = weight
        self.filters = [
            tuple(number for fitting, number in draft.filters.items() if kind in fitting)
            for kind in range(len(rows))
        ]
        """For each kind, those that it fits."""
        by_filter = list(draft.filters)
        moves = [step for step in draft.steps if step.op is Op.MOVE and step.cards != NONE]
        self._named = {
            k for step in moves if step.names != Names.ANY for k in by_filter[step.cards]
        }
        self._entering = {
            k for step in moves if step.to is Zone.BOARD for k in by_filter[step.cards]
        }
        self.idle = {kind for kind in range(len(rows)) if self._is_quiet(kind, makes_mana=False)}
        self.idle_cards = self._idle_cards()
        self._mark_abilities()
        self._pair_twins()

    @property
    def has_plays(self) -> bool:
        """Whether any card does more than make mana, or is noticed when it is played."""
        return not all(
            self._is_quiet(kind, makes_mana=True) and not self._has_other_uses(kind)
            for kind in range(len(self._rows))
        )

    def is_vanilla(self, front: int) -> bool:
        """Whether the card is no land and does nothing itself, though others may notice it."""
        return not self._has_other_uses(front) and all(
            "land" not in face.types
            and all(self._is_inert(each, face, makes_mana=False) for each in face.effects)
            for face in self._sides[front].card.faces
        )

    def _idle_cards(self) -> set[int]:
        """The fronts of those that are as good as blanks."""
        busy = {
            side.front
            for kind, side in enumerate(self._sides)
            if kind not in self.idle or self._has_other_uses(kind)
        }
        return {side.front for side in self._sides} - busy - {NONE}

    def _has_other_uses(self, kind: int) -> bool:
        uses = rows_in(self._draft.abilities, self._rows[kind].in_hand)
        return any(use.trigger is Trigger.FROM_HAND for use in uses)

    def _is_inert(self, effect: effects.Effect, face: Face, *, makes_mana: bool) -> bool:
        if not isinstance(effect, effects.Ability):
            is_own_discount = isinstance(effect, effects.Discount) and effect.spells is None
            is_own = isinstance(effect, effects.EntersTapped | effects.Counters)
            return is_own or is_own_discount or effect in (Keyword.HASTE, Keyword.DELVE)
        makings = as_makings(effect, face, self._draft.kinds)
        if makings is None:
            return effect.trigger is effects.Trigger.FROM_HAND
        return not makings or (makes_mana and not any(each.sacrifices for each in makings))

    def _is_quiet(self, kind: int, *, makes_mana: bool) -> bool:
        """Whether playing it changes nothing that anything reads, mana aside if `makes_mana`."""
        face, row, seen = self._sides[kind].face, self._rows[kind], self._draft.seen
        if face is None:
            return True
        if not all(self._is_inert(each, face, makes_mana=makes_mana) for each in face.effects):
            return False
        is_land, held = row.is_land, self._weights[row.card, Zone.HAND]
        ends = [Zone.BOARD] if is_permanent(face) else [Zone.GRAVEYARD, Zone.SPENT]
        ends += [Zone.ADVENTURE] * ("adventure" in face.types) + [Zone.CAST] * (not is_land)
        places = [(each, zone) for zone in ends for each in {kind, row.card} - {NONE}]
        after = {
            tally: weight for place in places for tally, weight in self._weights[place].items()
        }
        # A card that counts may be safer in play, and a second legend is lost there.
        is_at_risk = bool(held) and (row.card in seen[Zone.HAND] or row.is_legend)
        is_seen = any(each in seen[zone] for each, zone in places)
        return after == held and not (is_seen or is_at_risk or (is_land and not makes_mana))

    def _mark_abilities(self) -> None:
        for row in self._rows:
            uses = rows_in(self._draft.abilities, row.in_hand)
            for use in uses:
                use.is_idle = use.trigger is Trigger.CAST_SPELL and use.kind in self.idle
            uses = [use for use in uses if use.cost.spread and not use.is_idle]
            row.needs = needs_of([use.cost.spread for use in uses])
            prices = [u.cost.size if u.delves or u.discount != NONE else u.cost.total for u in uses]
            row.cheapest = min(prices, default=0)

    def _looks(self, kind: int) -> Hashable:
        """All that filters, tallies and amounts could read of it."""
        row, card = self._rows[kind], self._sides[kind].card
        weights = [tuple(self._weights.get((kind, zone), {}).items()) for zone in range(ZONES)]
        numbers = [getattr(row, name) for name in sorted(self._draft.numbers_read)]
        can_enter = row.can_enter and kind in self._entering
        return self.filters[kind], *weights, *numbers, can_enter, kind in self._named and card.name

    def _doings(self, kind: int) -> Hashable:
        side, row = self._sides[kind], self._rows[kind]
        if side.face is None:
            return None
        limit = side.card.name if side.card.once_a_turn == "" else side.card.once_a_turn
        types = side.face.types & {"land", "creature", "instant", "sorcery", "snow", "adventure"}
        return side.face.effects, side.face.cost, types, limit, row.is_legend and kind

    def _pair_twins(self) -> None:
        rows, idle = self._rows, self.idle_cards
        first: dict[Hashable, int] = {}
        for kind, side in enumerate(self._sides):
            if side.front == NONE:
                rows[kind].twin = kind
            elif side.front == kind:
                faces = range(kind, kind + max(1, len(side.card.faces)))
                if kind in idle:
                    twin = first.setdefault(tuple(dict.fromkeys(map(self._looks, faces))), kind)
                    for face in faces:
                        rows[face].twin = twin
                    continue
                likeness = tuple((self._looks(face), self._doings(face)) for face in faces)
                for twin, face in enumerate(faces, first.setdefault(("busy", likeness), kind)):
                    rows[face].twin = twin
                    # So that a move or a step has the same number with either.
                    rows[face].in_hand = rows[twin].in_hand
                    rows[face].on_board = rows[twin].on_board

    def presences(self, weights: list[Weight]) -> list[Presence]:
        """For each kind and zone. Their weights are added to the list."""
        rows, seen = [], self._draft.seen
        first: dict[Hashable, int] = {}
        for kind, row in enumerate(self._rows):
            for zone in range(ZONES):
                own = self._weights.get((kind, zone), {})
                is_seen = zone != Zone.STACK and kind in seen.get(Zone(zone), ())
                is_seen |= zone == Zone.LIBRARY and len(self._rows) <= FEW_KINDS
                like = row.twin
                if zone == Zone.GRAVEYARD:  # nothing takes a card from there but to exile it
                    like = first.setdefault((is_seen, *own.items()), kind)
                is_keyed = zone != Zone.BOARD and (own or zone in _KEYED or is_seen)
                span = add_all(weights, [Weight(*each) for each in own.items()]) if own else Span()
                rows.append(Presence(_mark(like, zone) if is_keyed else 0, span, like))
        return rows


def _mark(kind: int, zone: int) -> int:
    """48 bits, so that the marks of a whole deck add up without overflow."""
    return int.from_bytes(blake2b(b"%d %d" % (kind, zone), digest_size=6).digest())
