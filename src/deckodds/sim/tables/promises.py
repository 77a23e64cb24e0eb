"""What each card roughly promises the player: mana, looks at cards, or a search."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from deckodds.model import effects
from deckodds.model.effects import Ability, Cost, Keyword, Move, Step, Trigger, Zone
from deckodds.model.faces import Face
from deckodds.model.tokens import TOKENS
from deckodds.sim.engine import codes
from deckodds.sim.tables.abilities import ways_to_cast
from deckodds.sim.tables.inspection import abilities_of, effects_of, moves_itself, parts_of
from deckodds.sim.tables.kinds import Kinds
from deckodds.sim.tables.mana import Mode, as_modes, bills_of, bits_of, modes_of, settled, union
from deckodds.sim.tables.rows import Row
from deckodds.sim.tables.steps import Steps, guessed, spelt_out

_EACH_TURN = {
    Trigger.UPKEEP: 1.0,
    Trigger.DRAW_STEP: 1.0,
    Trigger.END_STEP: 1.0,
    Trigger.YOU_CAST: 0.4,
    Trigger.ANOTHER_ENTERS: 0.6,
}
_ONTO_BOARD = (Zone.BATTLEFIELD, Zone.TAPPED)


@dataclass
class Gains:
    """Of using a card once."""

    cost: int = 0
    first: int = 0
    """The part of the cost that can be paid a turn before."""
    colours: int = 0
    mana_now: int = 0
    mana_later: int = 0
    burst: int = 0
    lands: int = 0
    puts: int = 0
    drops: int = 0
    drops_a_turn: int = 0
    looks: float = 0
    draws: int = 0
    tap_draws: int = 0
    only_sorts: bool = False
    spends_source: bool = False
    looks_a_turn: float = 0
    search: Move | None = None
    units: list[int] = field(default_factory=list)
    """The colours of each mana that it brings."""

    @property
    def ramp(self) -> int:
        return 3 * self.mana_later + self.drops + self.lands + max(0, self.burst - self.cost)


def kicker_of(face: Face) -> int:
    """The mana for the counter that a card such as Everflowing Chalice makes its mana with."""
    costs = [
        bills_of(arrival.costs)[0].total
        for arrival in abilities_of(face, Trigger.CAST, Trigger.ENTERS)
        if any(isinstance(step, effects.Counters) for step in arrival.steps)
    ]
    return max([0, *costs]) * bool(parts_of([face], effects.Add))


class Promises:
    def __init__(self, kinds: Kinds, steps: Steps) -> None:
        self._kinds = kinds
        self._steps = steps
        self.modes = [modes_of(side, kinds) for side in kinds.sides]
        self.searches: dict[Move, int] = {}
        """The bit of each kind of search."""
        self.placed = [self._placed(kind) for kind in range(len(kinds.sides))]
        self.held: list[list[Gains]] = [[] for _ in kinds.sides]
        for kind, side in enumerate(kinds.sides):
            if side.front != codes.NONE:
                self.held[side.front] += self._held(kind)

    def modes_for(self, kind: int, spells: Collection[int] | None = None) -> list[Mode]:
        """Without the mana that can pay for none of these spells, by default the goal's.

        That of a land such as Mishra's Workshop stays, since it is worth playing for the ramp.
        """
        spells = self._kinds.goal_spells if spells is None else spells
        return [
            mode
            for mode in self.modes[kind]
            if mode.add.only_for is None
            or mode.net > 1
            or not self._kinds.is_about_spending
            or not self._kinds.fitting(mode.add.only_for).isdisjoint(spells)
        ]

    def steady(self, kind: int, spells: Collection[int] | None = None) -> int:
        """The mana that it is sure to make, turn after turn."""
        lasting = [mode for mode in self.modes_for(kind, spells) if mode.price < codes.DEAR]
        return max(
            [0, *[mode.net for mode in lasting if not mode.conditions and mode.add.times == 1]]
        )

    def units(self, kind: int, spells: Collection[int] | None = None) -> list[list[int]]:
        """The mana of each of its modes, but for those that give up mana to change its colour."""
        modes, steady = self.modes_for(kind, spells), self.steady(kind, spells)
        return [each.units for each in modes if not each.input.total or each.net >= steady]

    def land_targets(self, move: Move) -> list[int]:
        kinds = self._kinds
        return [
            kind
            for kind in sorted(kinds.fitting(move.cards))
            if kinds.sides[kind].is_land and self.modes[kind]
            if kinds.copies[kind] or move.origin is not Zone.LIBRARY
        ]

    def is_slow(self, kind: int) -> bool:
        face = self._kinds.sides[kind].face
        return face is not None and (
            effects.EntersTapped() in face.effects
            or ("creature" in face.types and Keyword.HASTE not in face.effects)
        )

    def is_tricky(self, kind: int) -> bool:
        """Whether its mana depends on other cards, in a way that no promise tells."""
        face = self._kinds.sides[kind].face
        if face is None:
            return False
        sides = self._kinds.sides
        is_cheaper = any(
            each.spells is None or any(sides[at].is_cast for at in self._kinds.fitting(each.spells))
            for each in parts_of([face], effects.Discount)
        )
        is_repeatable = any(
            isinstance(step, effects.Add)
            for ability in abilities_of(face, Trigger.ACTIVATED)
            if effects.Tap() not in ability.costs
            for step in ability.steps
        )
        return (
            is_repeatable
            or is_cheaper
            or any(parts_of([face], part) for part in (effects.Untap, effects.Grant))
            or any(
                mode.add.times != 1
                or effects.Palette.EACH_COLOUR_OF in mode.add.mana
                or (mode.conditions and not self.steady(kind))
                for mode in self.modes[kind]
            )
        )

    def _add(self, gains: Gains, steps: Iterable[Step | Cost], kind: int) -> Gains:
        looked_at = 0
        for step in spelt_out(list(steps)):
            match step:
                case effects.Draw(amount):
                    gains.draws += guessed(amount)
                    gains.looks += guessed(amount)
                case effects.Look(amount, until):
                    looked_at = guessed(amount) * (5 if until else 1)
                case Move(Zone.LOOKED_AT) if self._steps.worth(step):
                    gains.looks += looked_at * self._steps.worth(step) / 100
                    gains.only_sorts = step.to is Zone.TOP
                    looked_at = 0
                case Move():
                    self._add_move(gains, step, kind)
                case effects.Add():
                    modes = [
                        Mode(add) for add in settled(step, self._kinds.sides[kind], self._kinds)
                    ]
                    gains.burst += modes[0].net
                    gains.units += [
                        union(each) for each in zip(*[m.units for m in modes], strict=True)
                    ]
                case effects.Create(token, amount):
                    adds = parts_of([TOKENS[token]], effects.Add)
                    gains.burst += guessed(amount) * len(adds)
                    gains.units += [union(Mode(add).units) for add in adds] * guessed(amount)
                    gains.looks += 0.4 * guessed(amount) * (not adds)
                case effects.ExtraLands(number):
                    gains.drops += number
                case effects.Untap(amount, cards) if cards is not None:
                    gains.mana_now += guessed(amount)
                case effects.If(_, then, otherwise):
                    self._add(gains, otherwise or then, kind)
                case effects.Later(later):
                    gains.looks += 0.8 * self._add(Gains(), later, kind).looks
        return gains

    def _add_move(self, gains: Gains, move: Move, kind: int) -> None:
        number, targets = guessed(move.amount), self.land_targets(move)
        if move.origin is Zone.LIBRARY and move.to in (Zone.HAND, Zone.TOP, *_ONTO_BOARD):
            gains.search = gains.search or (None if move.value else move)
            if targets:
                gains.units += [
                    union(u for each in targets for m in self.units(each) for u in m)
                ] * number
            if targets and move.to is Zone.HAND:
                gains.lands += number
            elif targets and move.to in _ONTO_BOARD:
                gains.mana_later += number
                gains.puts += number
                is_quick = move.to is Zone.BATTLEFIELD and not all(map(self.is_slow, targets))
                gains.mana_now += number * is_quick
        elif move.origin is Zone.HAND and move.to in _ONTO_BOARD and targets:
            gains.drops += number
        elif move.origin is Zone.THIS:
            gains.mana_later -= self.steady(kind)
            gains.puts -= self._kinds.sides[kind].is_land
        elif move.origin is Zone.BATTLEFIELD and targets and () not in move.cards:
            gains.mana_later -= number
            gains.puts -= number

    def _use(self, ability: Ability, kind: int) -> Gains:
        bill = bills_of(ability.costs)[0]
        cost = bill.total + self.steady(kind) * (effects.Tap() in ability.costs)
        is_from_hand = ability.trigger is Trigger.FROM_HAND
        costs = () if is_from_hand else ability.costs
        gains = self._add(Gains(cost, colours=bill.colours), (*costs, *ability.steps), kind)
        gains.spends_source = self.steady(kind) > 0 and any(map(moves_itself, ability.costs))
        return gains

    def _placed(self, kind: int) -> list[Gains]:
        side = self._kinds.sides[kind]
        sees_top = side.face is not None and Keyword.LANDS_FROM_TOP in side.face.effects
        found = [Gains(looks_a_turn=0.4)] * sees_top
        for ability in effects_of(side.face, Ability) if side.face else ():
            gains = self._use(ability, kind)
            if ability.trigger in _EACH_TURN:
                looks = gains.looks * _EACH_TURN[ability.trigger] / (1 + gains.cost)
                mana = min(1, gains.burst) * (ability.trigger is not Trigger.YOU_CAST)
                found.append(Gains(looks_a_turn=looks, mana_later=mana, mana_now=mana))
            elif ability.trigger is Trigger.ACTIVATED and not as_modes(ability, side, self._kinds):
                moves = [cost for cost in ability.costs if isinstance(cost, Move)]
                if side.face and any(map(moves_itself, moves)):
                    for death in abilities_of(side.face, Trigger.DIES):
                        self._add(gains, death.steps, kind)
                elif moves or ability.conditions:
                    gains = Gains(gains.cost, looks=gains.looks / 4, search=gains.search)
                elif not gains.cost:
                    later = min(1, gains.mana_now) + gains.mana_later + gains.burst
                    gains = replace(
                        gains,
                        looks=0,
                        draws=0,
                        tap_draws=gains.draws,
                        looks_a_turn=0.8 * gains.looks,
                    )
                    gains = replace(gains, mana_later=later, mana_now=later, burst=0)
                found.append(gains)
        return found

    def arrivals(self, kind: int) -> list[Gains]:
        face = self._kinds.sides[kind].face
        return (
            [self._use(each, kind) for each in abilities_of(face, Trigger.ENTERS)] if face else []
        )

    def of_move(self, ability: Ability, kind: int) -> Gains:
        """For playing a card, with all that comes of its arrival."""
        gains, side = self._use(ability, kind), self._kinds.sides[kind]
        if ability.trigger is Trigger.SPELL and side.face:
            arrivals = abilities_of(side.face, Trigger.CAST, Trigger.ENTERS)
            self._add(gains, [step for each in arrivals for step in each.steps], kind)
            if not side.is_land:
                self._add_own_mana(gains, kind, side.face)
        return gains

    def bit_of(self, search: Move) -> int:
        return self.searches.setdefault(search, 1 << min(62, len(self.searches)))

    def _held(self, kind: int) -> list[Gains]:
        side = self._kinds.sides[kind]
        if side.face is None:
            return []
        face = side.face
        found = [self._use(each, kind) for each in abilities_of(face, Trigger.FROM_HAND)]
        for way in ways_to_cast(side):
            gains = self.of_move(way, kind)
            if kicker := kicker_of(face):
                gains.cost += kicker
                gains.mana_now += 1
                gains.mana_later += 1
            found.append(gains)
            for later in self.placed[kind]:
                both = replace(later, cost=gains.cost + later.cost, first=gains.cost)
                both.colours |= gains.colours
                both.mana_now *= not self.is_slow(kind)
                both.looks, both.looks_a_turn = later.looks + later.looks_a_turn, 0
                both.looks += gains.looks
                found.append(both)
        if side.is_land:  # its mana is counted with the land drops
            found = [replace(each, mana_later=0, mana_now=0, burst=0, puts=0) for each in found]
        return found

    def _add_own_mana(self, gains: Gains, kind: int, face: Face) -> None:
        steady, modes = self.steady(kind), self.modes_for(kind)
        gains.mana_later += steady
        gains.mana_later += sum(2 for bonus in effects_of(face, effects.Bonus) if bonus.cards)
        gains.drops_a_turn = sum(each.number for each in effects_of(face, effects.ExtraLands))
        gains.drops += gains.drops_a_turn
        if not self.is_slow(kind):
            gains.mana_now += steady
            gains.burst += (
                max([steady, *[mode.net for mode in modes if mode.price >= codes.DEAR]]) - steady
            )
        for at in range(max([len(mode.units) for mode in modes], default=0)):
            gains.units.append(union(mode.units[at] for mode in modes if at < len(mode.units)))
        for grant in effects_of(face, effects.Grant):
            gains.units += [bits_of(mana) for mana in grant.add.mana if isinstance(mana, str)] * 4

    def row(self, uses: Sequence[Gains]) -> Row:
        """The best use for each purpose."""
        row: Row = {"looks_a_turn": sum(use.looks_a_turn for use in uses)}
        row["tap_draws"] = max([0, *[use.tap_draws for use in uses]])
        fixes = [use for use in uses if use.units and not use.colours]
        at_once = [use for use in fixes if use.mana_now or use.burst or use.lands]
        row["gives"] = union(unit for use in fixes for unit in use.units) & codes.SIX_TYPES
        row["gives_at_once"] = union(u for use in at_once for u in use.units) & codes.SIX_TYPES
        row["fix_cost"] = min([use.cost for use in fixes], default=0)
        row["refund"] = max([0, *[use.burst for use in fixes if use.burst <= use.cost]])
        if digs := [use for use in uses if use.looks]:
            dig = max(digs, key=lambda use: use.looks / (1 + use.cost) ** 2)
            row |= {"dig_cost": dig.cost, "looks": dig.looks, "draws": dig.draws}
            row["spends_source"] = dig.spends_source
            row |= {"colours": dig.colours, "needs_a_draw": dig.only_sorts and not dig.draws}
        if tutors := [use for use in uses if use.search]:
            tutor = min(tutors, key=lambda use: use.cost)
            assert tutor.search is not None
            bit = self.bit_of(tutor.search)
            row |= {"finds": bit, "find_cost": tutor.cost, "find_first": tutor.first}
            row |= {"find_wait": tutor.search.to is Zone.TOP, "colours": tutor.colours}
        if ramps := [use for use in uses if use.ramp > 0]:
            ramp = max(ramps, key=lambda use: use.ramp / (1 + use.cost))
            names = ("cost", "colours", "mana_now", "mana_later", "burst", "lands", "puts", "drops")
            row |= {name: getattr(ramp, name) for name in (*names, "drops_a_turn")}
            row["is_ramp"] = True
        return row | {"is_any": any(row.values())}
