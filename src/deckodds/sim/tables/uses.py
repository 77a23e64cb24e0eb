"""What each move roughly gives, for the quick player."""

from dataclasses import replace

from deckodds.model.effects import (
    Ability,
    Add,
    Counters,
    Create,
    Grant,
    Life,
    Move,
    Step,
    Tap,
    Trigger,
    Untap,
    Zone,
)
from deckodds.model.faces import Face
from deckodds.model.mana import ManaCost
from deckodds.model.tokens import TOKENS
from deckodds.sim.engine import codes
from deckodds.sim.tables.cards import CardRows
from deckodds.sim.tables.inspection import (
    abilities_of,
    effects_of,
    is_permanent,
    moves_itself,
    parts_of,
)
from deckodds.sim.tables.mana import Mode, bills_of, union
from deckodds.sim.tables.promises import Gains, Promises, kicker_of
from deckodds.sim.tables.rows import Row

_KEPT = (Zone.TOP, Zone.HAND, Zone.BATTLEFIELD, Zone.TAPPED)


def _is_risky(ability: Ability, doing: Face, trigger: int) -> bool:
    """Whether it has a cost beyond mana and itself, or throws other cards away."""
    is_plain = all(
        isinstance(cost, ManaCost) or cost == Tap() or moves_itself(cost) or isinstance(cost, Life)
        for cost in ability.costs
    )
    is_once = Tap() in ability.costs or any(map(moves_itself, ability.costs))
    pays_life = trigger == codes.ACTIVATED and not is_once and bool(parts_of([doing], Life))
    loses = any(
        move.origin in (Zone.HAND, Zone.BATTLEFIELD) and move.to not in _KEPT and not move.optional
        for move in parts_of([doing], Move)
    )
    has_toll = trigger == codes.PLAY_LAND and bool(ability.costs)  # as Rupture Spire has
    return not is_plain or pays_life or loses or has_toll or trigger > codes.ACTIVATED


def _makes_treasure(step: Step) -> bool:
    return isinstance(step, Create) and bool(parts_of([TOKENS[step.token]], Add))


def likely_mana(promises: Promises, kind: int) -> int:
    """A turn. An amount that the game settles is taken as 1."""
    is_open = any(
        mode.add.times != 1 and not mode.input.total and not mode.price
        for mode in promises.modes[kind]
    )
    return max(promises.steady(kind), is_open)


class Uses:
    """Fills in `use` for each ability that is a move."""

    def __init__(self, cards: CardRows) -> None:
        self._cards = cards
        self.gains: list[tuple[Row, Gains]] = []
        for row, ability in cards.abilities.sources:
            face = cards.kinds.sides[row["kind"]].face
            assert face is not None
            self._describe(row, ability, face)

    def synergy(self, kind: int) -> Row:
        """How the mana of this permanent depends on others."""
        face, amounts = self._cards.kinds.sides[kind].face, self._cards.amounts
        row: Row = {"rewards": codes.NONE, "has_synergy": self._cards.promises.is_tricky(kind)}
        for ability in abilities_of(face, Trigger.ANOTHER_ENTERS, Trigger.YOU_CAST) if face else ():
            if any(map(_makes_treasure, ability.steps)):
                row |= {"rewards": amounts.filter(ability.watch), "has_synergy": True}
        for ability in abilities_of(face, Trigger.ACTIVATED) if face else ():
            match ability.costs, ability.steps:
                case [Move(Zone.BATTLEFIELD, _, 1, fodder)], [Add() as add]:
                    row |= {"fodder": amounts.filter(fodder), "outlet_mana": Mode(add).net}
        return row

    def _feeds_on_lands(self, face: Face) -> bool:
        """As Lotus Cobra does."""
        kinds = self._cards.kinds
        return any(
            isinstance(step, Add) or _makes_treasure(step)
            for ability in abilities_of(face, Trigger.ANOTHER_ENTERS)
            if any(kinds.sides[kind].is_land for kind in kinds.fitting(ability.watch))
            for step in ability.steps
        )

    def _describe(self, row: Row, ability: Ability, face: Face) -> None:
        promises, kind, trigger = self._cards.promises, row["kind"], row["trigger"]
        gains = promises.of_move(ability, kind)
        is_played = trigger <= codes.CAST_SPELL
        arrivals = abilities_of(face, Trigger.CAST, Trigger.ENTERS) * is_played
        if trigger == codes.ACTIVATED and any(map(moves_itself, ability.costs)):
            arrivals = abilities_of(face, Trigger.DIES)
            gains = promises.of_move(
                replace(ability, steps=sum([each.steps for each in arrivals], ability.steps)), kind
            )
        doing = replace(face, effects=(ability, *arrivals))
        adds = bool(parts_of([doing], Add))
        tapping = gains.cost - bills_of(ability.costs)[0].total
        is_fetch = trigger == codes.ACTIVATED and self._cards.fetch(kind) is not None
        dies_at_once = any(moves_itself(step) for each in arrivals for step in each.steps)
        stays = is_played and is_permanent(face) and not dies_at_once
        use: Row = {
            "mana_now": gains.mana_now + gains.burst - tapping,
            "own_mana": tapping * (trigger == codes.ACTIVATED),
            "mana_later": gains.mana_later,
            "stored": gains.burst * (not adds),
            "lands": gains.lands - (trigger == codes.FROM_HAND and "land" in face.types),
            "puts_back": any(
                move.origin in (Zone.HAND, Zone.THIS) and move.to is Zone.TOP
                for move in parts_of([doing], Move)
            ),
            "drops": gains.drops,
            "gives": union(gains.units) & codes.SIX_TYPES,
            "looks": gains.looks,
            "only_sorts": gains.only_sorts and not gains.draws,
            "finds": promises.bit_of(gains.search) if gains.search else 0,
            "is_fetch": is_fetch and gains.search is not None and not gains.cost,
            "is_ritual": adds and not (gains.looks or stays),
            "stays": stays,
            "kicker": kicker_of(face) * stays,
            "is_tricky": bool(parts_of([doing], Untap)) or (stays and promises.is_tricky(kind)),
            "is_risky": _is_risky(ability, doing, trigger),
        }
        if trigger > codes.ACTIVATED and parts_of([doing], Counters):  # as a kicked Chalice does
            use["mana_later"] = max(use["mana_later"], likely_mana(promises, kind))
        placed = self._cards.rows[kind].get("placed", {})
        if stays and not use["looks"] and not use["finds"]:
            looks = placed.get("looks", 0) + 2 * placed.get("looks_a_turn", 0)
            use |= {"looks": looks, "finds": placed.get("finds", 0)}
            use["sets_up"] = bool(looks or use["finds"])
            use["then_cost"] = placed.get("find_cost" if use["finds"] else "dig_cost", 0)
        if stays and not gains.mana_later and "land" not in face.types:
            later = [each for each in promises.placed[kind] if each.mana_later > 0]
            if abilities_of(face, Trigger.ACTIVATED):
                use["mana_later"] = max([0, *[each.mana_later for each in later if not each.cost]])
                use["gives"] |= union(unit for each in later for unit in each.units)
                use["gives"] &= codes.SIX_TYPES
                gains.units += [unit for each in later for unit in each.units]
            use["mana_later"] = max(use["mana_later"], likely_mana(promises, kind))
            use["mana_later"] += self._feeds_on_lands(face)
            is_lasting = bool(later or gains.drops_a_turn or effects_of(face, Grant))
            use["may_ramp"] = 2 * is_lasting + use["is_tricky"]
        row["use"] = use
        self.gains.append((row, gains))
