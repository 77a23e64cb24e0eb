"""Rows for the steps and the costs of an ability."""

from collections.abc import Iterable

from deckodds.model import effects
from deckodds.model.effects import Move
from deckodds.model.mana import ManaCost
from deckodds.sim.tables.codes import MANY, NONE, Measure, Names, Op, Trigger, Zone
from deckodds.sim.tables.draft import Draft, add, add_all
from deckodds.sim.tables.mana import makings_of, mode_of
from deckodds.sim.tables.rows import Ability, Step

_NAMES = {"any": Names.ANY, "same": Names.SAME, "different": Names.DIFFERENT}
_OF_MOVED = (Measure.MOVED, Measure.MOVED_POWER, Measure.MOVED_VALUE)


def zone_of(zone: effects.Zone) -> Zone:
    match zone:
        case effects.Zone.HAND:
            return Zone.HAND
        case effects.Zone.BATTLEFIELD | effects.Zone.TAPPED:
            return Zone.BOARD
        case effects.Zone.LIBRARY:
            return Zone.LIBRARY
        case effects.Zone.LOOKED_AT:
            return Zone.LOOKED_AT
        case effects.Zone.THIS:
            return Zone.THIS
        case effects.Zone.TOP:
            return Zone.TOP
        case effects.Zone.BOTTOM:
            return Zone.BOTTOM
        case effects.Zone.GRAVEYARD:
            return Zone.GRAVEYARD
        case effects.Zone.EXILE:
            return Zone.EXILE
        case effects.Zone.PLAYABLE:
            return Zone.PLAYABLE
        case effects.Zone.PLAYABLE_NEXT_TURN:
            return Zone.PLAYABLE_LONGER


class Program:
    """Writes the steps of one ability of a kind. `this` is as in `Draft`."""

    def __init__(self, draft: Draft, kind: int = NONE, this: int = NONE) -> None:
        self._draft, self._kind, self._this = draft, kind, this
        self._first_amount = len(draft.amounts)

    def written(self, steps: list[Step]) -> int:
        """Adds them to the table, and gives the first one's number."""
        amounts = self._draft.amounts[self._first_amount :]
        is_read = any(amount.measure in _OF_MOVED for amount in amounts)
        for step in steps:
            step.is_read |= is_read
        return add_all(self._draft.steps, [*steps, Step(Op.END)]).start

    def rows(self, steps: Iterable[effects.Step | effects.Cost]) -> list[Step]:
        return [row for step in steps for row in self._rows(step)]

    def _rows(self, step: effects.Step | effects.Cost) -> list[Step]:
        draft, this = self._draft, self._this
        match step:
            case effects.Draw(amount):
                return [Step(Op.DRAW, draft.amount(amount, this))]
            case effects.Look(amount, until):
                cards = draft.filter(until, Zone.LOOKED_AT)
                return [Step(Op.LOOK, draft.amount(amount, this), cards=cards)]
            case effects.Scry(amount) | effects.Surveil(amount):
                seen, is_scry = effects.Zone.LOOKED_AT, isinstance(step, effects.Scry)
                kept = Move(seen, effects.Zone.TOP, None, optional=True)
                rest = Move(seen, effects.Zone.BOTTOM if is_scry else effects.Zone.GRAVEYARD, None)
                return self.rows([effects.Look(amount), kept, rest])
            case Move():
                return [self._move(step)]
            case effects.Shuffle(optional):
                return [Step(Op.SHUFFLE, optional=optional)]
            case effects.Add():
                modes = [mode_of(each, draft, this) for each in makings_of(step, draft.kinds)]
                return [Step(Op.ADD, rows=add_all(draft.modes, modes))]
            case effects.Create(token, amount, tapped):
                number, kind = draft.amount(amount, this), draft.kinds.tokens[token.name]
                return [Step(Op.CREATE, number, target=kind, tapped=tapped)]
            case effects.ExtraLands(number):
                return [Step(Op.EXTRA_LANDS, draft.amount(number))]
            case effects.Untap(amount, permanents):
                if permanents is None:
                    return [Step(Op.UNTAP_IT)]
                cards = draft.filter(permanents, Zone.BOARD)
                return [Step(Op.UNTAP, draft.amount(amount, this), cards=cards)]
            case effects.Tap(permanents, number):
                cards = draft.filter(permanents, Zone.BOARD)
                return [Step(Op.TAP, draft.amount(number), cards=cards)] * (cards != NONE)
            case effects.Counters(number):
                return [Step(Op.COUNT, target=number)]
            case effects.Life(number):
                return [Step(Op.LIFE, draft.amount(number))]
            case effects.If(conditions, then, otherwise):
                first, second = self.rows(then), self.rows(otherwise)
                first += [Step(Op.SKIP, target=len(second))] * bool(second)
                rows = draft.conditions(conditions, this)
                return [Step(Op.SKIP_UNLESS, target=len(first), rows=rows), *first, *second]
            case effects.Later(steps):
                later = Program(draft, self._kind)
                ability = Ability(Trigger.RULE, later.written(later.rows(steps)), self._kind)
                return [Step(Op.LATER, target=add(draft.abilities, ability))]
            case ManaCost():
                return []  # an ability's mana is paid in one step

    def _move(self, move: Move) -> Step:
        draft, origin, to = self._draft, zone_of(move.origin), zone_of(move.to)
        is_search = origin is Zone.LIBRARY
        found = [k for k in draft.kinds.fitting(move.cards) if draft.kinds.sides[k].front == k]
        if move.value:
            draft.numbers_read.add("value")
        return Step(
            Op.MOVE,
            draft.amount(MANY if move.amount is None else move.amount, self._this),
            origin,
            to,
            cards=draft.filter(move.cards, origin),
            rows=add_all(draft.links, sorted(found) * is_search),
            names=_NAMES[move.names],
            value=draft.amount(move.value, self._this) if move.value else NONE,
            is_exact=move.exact_value,
            # A search for any card at all has to find one; any other may fail.
            optional=move.optional or (is_search and () not in move.cards),
            tapped=move.to is effects.Zone.TAPPED,
            at_random=move.at_random and origin is Zone.HAND,
            other=move.other,
            is_read=move.names != "any" or (is_search and to in (Zone.TOP, Zone.BOTTOM)),
        )
