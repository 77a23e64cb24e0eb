"""Which cards nothing in these games could tell apart, and which casts nothing could notice.

Both are read off the finished rows, and an effect that is not known to be inert counts as active.
So a new kind of effect cannot make either unsound.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from hashlib import blake2b

from deckodds.model import effects, filters
from deckodds.model.effects import Keyword
from deckodds.model.faces import Face
from deckodds.sim.tables.codes import NONE, SPREAD_BITS, ZONES, Measure, Names, Op, Trigger, Zone
from deckodds.sim.tables.draft import Draft, add_all, rows_in
from deckodds.sim.tables.inspection import effects_of, is_permanent, parts_of
from deckodds.sim.tables.mana import as_makings
from deckodds.sim.tables.rows import Ability, Kind, Presence, Span, Weight

_KEYED = frozenset(range(Zone.TOP))
"""The piles where it always matters which card is there, and not in which order."""
_OWN_KEYWORDS = {Keyword.HASTE, Keyword.VIGILANCE, Keyword.DEFENDER, Keyword.DELVE}
_OWN_KEYWORDS |= {Keyword.CONVOKE, Keyword.IMPROVISE, Keyword.NO_MANA}
_IDLE_OPS = {Op.USE, Op.PAY, Op.CHOOSE_X, Op.WAIT}
_NOTICED_COSTS = effects.Move | effects.Counters | effects.Untap


def needs_of(spreads: Sequence[int]) -> int:
    """The most of each colour that any of them asks for, up to 2."""
    places = [SPREAD_BITS * colour for colour in range(6)]
    counts = [max([spread >> place & 31 for spread in spreads], default=0) for place in places]
    return sum(min(2, count) << place for count, place in zip(counts, places, strict=True))


class Likeness:
    """Finds twins and idle casts. It sets the rows' `is_idle`, `twin`, `needs` and `cheapest`."""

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
        """For each kind, the filters that it fits."""
        by_filter = list(draft.filters)
        moves = [step for step in draft.steps if step.op is Op.MOVE and step.cards != NONE]
        self._named = {
            k for step in moves if step.names != Names.ANY for k in by_filter[step.cards]
        }
        varieties = [each.of for each in draft.amounts if each.measure is Measure.NAMES_LEFT]
        self._named.update(*[by_filter[cards] for cards in varieties], draft.named)
        self._entering = {
            k for step in moves if step.to is Zone.BOARD for k in by_filter[step.cards]
        }
        self._known: dict[int, bool] = {}
        self._makes_sets = bool(parts_of(draft.kinds.faces, effects.TokenSet))
        self._kin: dict[int, list[int]] = defaultdict(list)
        """For a card's front: its faces, and all the other kinds that it can be or be copied as."""
        for kind, side in enumerate(self._sides):
            if side.number != NONE:
                self._kin[draft.kinds.of_card[side.number]].append(kind)
        self.idle = {kind for kind in range(len(rows)) if self._is_quiet(kind, makes_mana=False)}
        self.idle_cards = self._idle_cards()
        self._mark_abilities()
        self._pair_twins()
        self.returning = self._returning()
        """The kinds that can come back from the graveyard, or act there."""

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

    def is_done_when_cast(self, kind: int) -> bool:
        """Whether it scores, and then does nothing on the battlefield and is not looked for."""
        face, seen = self._sides[kind].face, self._draft.seen[Zone.BOARD]
        if face is None or self._rows[kind].worth == NONE or kind in seen:
            return False
        return all(self._is_inert(each, face, makes_mana=False) for each in face.effects)

    def _idle_cards(self) -> set[int]:
        """The fronts of the cards that are as good as blanks."""
        busy = {
            side.front
            for kind, side in enumerate(self._sides)
            if kind not in self.idle or self._has_other_uses(kind)
        }
        return {side.front for side in self._sides} - busy - {NONE}

    def _has_other_uses(self, kind: int) -> bool:
        uses = self._uses(self._rows[kind])
        return any(use.trigger > Trigger.CAST_SPELL and not use.is_drop for use in uses)

    def _uses(self, row: Kind) -> list[Ability]:
        abilities = self._draft.abilities
        return [*rows_in(abilities, row.in_hand), *rows_in(abilities, row.elsewhere)]

    def _returning(self) -> set[int]:
        by_filter = list(self._draft.filters)
        found = {
            kind
            for step in self._draft.steps
            if step.origin is Zone.GRAVEYARD and (step.to is not Zone.EXILE or step.is_read)
            for kind in by_filter[step.cards]
        }
        for kind, row in enumerate(self._rows):
            abilities = [*self._uses(row), *rows_in(self._draft.abilities, row.on_board)]
            if row.dredge or any(
                not use.is_idle and (use.zones >> Zone.GRAVEYARD & 1 or use.home is Zone.GRAVEYARD)
                for use in abilities
            ):
                found.add(kind)
        return {kind for kind in found if self._sides[kind].front == kind}

    def _is_inert(self, effect: effects.Effect, face: Face, *, makes_mana: bool) -> bool:
        if isinstance(effect, effects.Way):
            moves = [each for each in effect.costs if isinstance(each, effects.Move)]
            return effect.cards is None and all(move.to is effects.Zone.EXILE for move in moves)
        if not isinstance(effect, effects.Ability):
            is_own_discount = isinstance(effect, effects.Discount) and effect.spells is None
            is_own = isinstance(effect, effects.EntersTapped | effects.Counters | effects.Requires)
            is_own |= isinstance(effect, effects.Limit)
            return is_own or is_own_discount or effect in _OWN_KEYWORDS
        makings = as_makings(effect, face, self._draft.kinds)
        if makings is None:
            is_free = not any(isinstance(c, _NOTICED_COSTS) for c in effect.costs)
            tokens = [step for step in effect.steps if isinstance(step, effects.Create)]
            made = [self._draft.kinds.made_by(step, NONE) for step in tokens]
            is_free &= not effect.casts and not self._makes_sets
            is_pointless = len(made) == len(effect.steps) and all(map(self._is_idle, made))
            return effect.trigger is effects.Trigger.FROM_HAND or (is_free and is_pointless)
        return not makings or (makes_mana and not any(each.sacrifices for each in makings))

    def _is_idle(self, token: int) -> bool:
        if token not in self._known:
            self._known[token] = self._is_quiet(token, makes_mana=False)
        return self._known[token]

    def _is_quiet(self, kind: int, *, makes_mana: bool) -> bool:
        """Whether playing it changes nothing that anything reads, mana aside if `makes_mana`."""
        face, row, seen = self._sides[kind].face, self._rows[kind], self._draft.seen
        if face is None:
            return True
        if row.worth != NONE or not all(
            self._is_inert(each, face, makes_mana=makes_mana) for each in face.effects
        ):
            return False
        if filters.Measure.SPENT_SO_FAR in self._draft.stocks and face.cost:
            return False
        is_land, held = row.is_land, self._weights[row.card, Zone.HAND]
        ends = [Zone.BOARD, Zone.ENTERED_NOW] * is_permanent(face)
        if not ends or any(way.afterwards for way in effects_of(face, effects.Way)):
            ends += [Zone.GRAVEYARD, Zone.SPENT, Zone.DIED_NOW]
        ends += [Zone.PLAYABLE_ALWAYS] * ("adventure" in face.types)
        ends += (
            [Zone.PLAYED_NOW]
            if is_land
            else [Zone.CAST, Zone.CAST_NOW, Zone.LED] * (row.card != NONE)
        )
        places = [(each, zone) for zone in ends for each in {kind, row.card} - {NONE}]
        after = {
            tally: weight for place in places for tally, weight in self._weights[place].items()
        }
        # A card that counts may be safer in play, and a second legend is lost there.
        is_at_risk = bool(held) and (row.card in seen[Zone.HAND] or row.legend != NONE)
        is_seen = row.variants != NONE or any(each in seen[zone] for each, zone in places)
        return after == held and not (is_seen or is_at_risk or (is_land and not makes_mana))

    def _mark_abilities(self) -> None:
        for kind, row in enumerate(self._rows):
            for use in self._uses(row):
                use.is_idle = use.trigger is Trigger.CAST_SPELL and use.kind in self.idle
            uses = list(rows_in(self._draft.abilities, row.on_board))
            uses = [use for use in uses if use.trigger is Trigger.ACTIVATED]
            for use in uses:
                use.is_idle = not self._is_mourned(kind) if use.is_mana else self._does_nothing(use)
            if all(use.is_mana and use.is_idle for use in uses):
                row.triggers &= ~(1 << Trigger.ACTIVATED)
            uses = [use for use in self._uses(row) if use.cost.spread and not use.is_idle]
            row.needs = needs_of([use.cost.spread for use in uses])
            prices = [u.cost.size if u.delves or u.discounts.stop else u.cost.total for u in uses]
            row.cheapest = min(prices, default=0)

    def _is_mourned(self, kind: int) -> bool:
        """Whether anything could notice that it went from the battlefield to the graveyard."""
        draft, card = self._draft, self._rows[kind].card
        watched = {use.watch for use in draft.abilities if use.trigger is Trigger.ANOTHER_DIES}
        return bool(
            watched.intersection(self.filters[kind])
            or self._weights[kind, Zone.DIED_NOW]
            or self._weights[card, Zone.GRAVEYARD]
            or card in draft.seen[Zone.GRAVEYARD]
            or any(use.zones >> Zone.GRAVEYARD & 1 for use in self._uses(self._rows[kind]))
        )

    def _does_nothing(self, ability: Ability) -> bool:
        steps, at = self._draft.steps, ability.first_step
        while steps[at].op in _IDLE_OPS or (
            steps[at].op is Op.CREATE and steps[at].target in self.idle and not self._makes_sets
        ):
            at += 1
        return steps[at].op is Op.END

    def _looks(self, kind: int) -> Hashable:
        """A key of all that filters, tallies and amounts could read of a kind."""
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
        marks = row.legend, row.can_attack and row.power > 0, row.modes.stop - row.modes.start
        return side.face.effects, side.face.cost, types, limit, *marks, len(self._uses(row))

    def _pair_twins(self) -> None:
        rows, idle = self._rows, self.idle_cards
        first: dict[Hashable, int] = {}
        for kind, row in enumerate(rows):
            row.twin = kind
        for front, kin in self._kin.items():
            if front in idle:
                twin = first.setdefault(tuple(dict.fromkeys(map(self._looks, kin))), front)
                for kind in kin:
                    rows[kind].twin = twin
                continue
            likeness = tuple((self._looks(kind), self._doings(kind)) for kind in kin)
            twins = self._kin[first.setdefault(("busy", likeness), front)]
            for twin, kind in zip(twins, kin, strict=True):
                row, other = rows[kind], rows[twin]
                # So that a move or a step has the same number with either.
                row.twin, row.in_hand, row.elsewhere = twin, other.in_hand, other.elsewhere
                row.on_board = other.on_board
        for row in rows:
            row.twin = rows[row.base].twin  # what else is in play settles the variant

    def presences(self, weights: list[Weight], *, is_small: bool) -> list[Presence]:
        """A `Presence` for each kind and zone. Their weights are added to `weights`."""
        rows, seen, sought = [], self._draft.seen, self._draft.sought[Zone.GRAVEYARD]
        first: dict[Hashable, int] = {}
        for kind, row in enumerate(self._rows):
            absent = Presence(0, Span(), row.twin)
            for zone in map(Zone, range(ZONES)):
                own = self._weights.get((kind, zone), {})
                is_seen = zone != Zone.STACK and kind in seen.get(zone, ())
                is_seen |= zone == Zone.LIBRARY and is_small
                like = row.twin
                if zone == Zone.GRAVEYARD and kind in self.returning:
                    is_seen = True
                elif zone == Zone.GRAVEYARD:
                    fitted = tuple(each for each in self.filters[kind] if each in sought)
                    like = first.setdefault((fitted, *own.items()), kind)
                is_keyed = zone != Zone.BOARD and zone < Zone.CAST_NOW
                is_keyed &= bool(own or zone in _KEYED or is_seen)
                if own or is_keyed or like != row.twin:
                    span = add_all(weights, [Weight(*each) for each in own.items()])
                    rows.append(Presence(_mark(like, zone) if is_keyed else 0, span, like))
                else:
                    rows.append(absent)
        return rows


def _mark(kind: int, zone: int) -> int:
    """A hash of a kind in a zone, of 48 bits so that a whole deck's add up without overflow."""
    return int.from_bytes(blake2b(b"%d %d" % (kind, zone), digest_size=6).digest())
