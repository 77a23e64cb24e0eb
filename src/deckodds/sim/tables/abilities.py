"""Rows for what can be done with a card, what it triggers, and what the game itself does."""

from dataclasses import replace

from deckodds.model import effects
from deckodds.model.effects import ChooseColour, Discount, Enchant, ExtraCost, Keyword, Life, Move
from deckodds.model.faces import Face
from deckodds.model.filters import ANY, Condition, of_type
from deckodds.model.filters import Measure as Counting
from deckodds.sim.tables.codes import MANY, NONE, Measure, Names, Op, Trigger, Zone
from deckodds.sim.tables.draft import Draft, add
from deckodds.sim.tables.inspection import (
    abilities_of,
    effects_of,
    is_permanent,
    moves_itself,
    walk,
)
from deckodds.sim.tables.mana import as_makings, bits_of, costs_of
from deckodds.sim.tables.rows import Ability, Amount, Cost, Step
from deckodds.sim.tables.steps import Program, zone_of

_PLAIN_CAST = effects.Ability(effects.Trigger.SPELL, ())
_OFF_THE_BOARD = {Trigger.PLAY_LAND, Trigger.CAST_SPELL, Trigger.FROM_HAND}
_OFF_THE_BOARD |= {Trigger.WHEN_CAST, Trigger.DIES}
_WATCHED = {
    Trigger.YOU_CAST: Zone.CAST,
    Trigger.ANOTHER_ENTERS: Zone.BOARD,
    Trigger.ANOTHER_DIES: Zone.BOARD,
    Trigger.YOU_DISCARD: Zone.HAND,
}


def _trigger_of(trigger: effects.Trigger, face: Face) -> Trigger:
    match trigger:
        case effects.Trigger.SPELL:
            return Trigger.PLAY_LAND if "land" in face.types else Trigger.CAST_SPELL
        case effects.Trigger.CAST:
            return Trigger.WHEN_CAST
        case effects.Trigger.ENTERS:
            return Trigger.ENTERS
        case effects.Trigger.DIES:
            return Trigger.DIES
        case effects.Trigger.UPKEEP:
            return Trigger.UPKEEP
        case effects.Trigger.DRAW_STEP:
            return Trigger.DRAW_STEP
        case effects.Trigger.END_STEP:
            return Trigger.END_STEP
        case effects.Trigger.YOU_CAST:
            return Trigger.YOU_CAST
        case effects.Trigger.ANOTHER_ENTERS:
            return Trigger.ANOTHER_ENTERS
        case effects.Trigger.ANOTHER_DIES:
            return Trigger.ANOTHER_DIES
        case effects.Trigger.YOU_DISCARD:
            return Trigger.YOU_DISCARD
        case effects.Trigger.ACTIVATED:
            return Trigger.ACTIVATED
        case effects.Trigger.FROM_HAND:
            return Trigger.FROM_HAND


def _ways_to_play(face: Face, is_named: bool) -> list[effects.Ability]:
    """Each mode with all its costs. For a land, playing it."""
    if face.cost is None and "land" not in face.types:
        return []
    costs: list[effects.Cost] = [face.cost] if face.cost else []
    costs += [cost for extra in effects_of(face, ExtraCost) for cost in extra.costs]
    hosts = [Condition(Counting.CONTROLLED, each.cards) for each in effects_of(face, Enchant)]
    modes = abilities_of(face, effects.Trigger.SPELL)
    # A goal's spell is taken to have a target, even where its effect would need one of ours.
    if not modes or (is_named and all(mode.conditions or mode.costs for mode in modes)):
        modes.append(_PLAIN_CAST)
    return [
        replace(mode, costs=(*costs, *mode.costs), conditions=(*hosts, *mode.conditions))
        for mode in modes
    ]


def _acts(face: Face) -> bool:
    return any(
        isinstance(each, effects.Ability | effects.Bonus | effects.Grant | effects.ExtraLands)
        or (isinstance(each, Discount) and each.spells is not None)
        for each in face.effects
    )


class Abilities:
    """Those of one kind."""

    def __init__(self, draft: Draft, kind: int, face: Face) -> None:
        self._draft, self._kind, self._face = draft, kind, face
        self._side = draft.kinds.sides[kind]

    def in_hand(self) -> list[Ability]:
        face = self._face
        is_named = face in self._draft.kinds.goal_faces
        uses = _ways_to_play(face, is_named)
        if self._side.card.is_doubtful and not (is_named or self._side.is_land or _acts(face)):
            uses = []  # only to feed another card, it would dodge its unread cost
        uses += abilities_of(face, effects.Trigger.FROM_HAND)
        return [self._row(use, cost) for use in uses for cost in costs_of(use.costs)]

    def on_board(self) -> list[Ability]:
        rows = []
        for each in effects_of(self._face, effects.Ability):
            is_in_hand = each.trigger in (effects.Trigger.SPELL, effects.Trigger.FROM_HAND)
            if not is_in_hand and as_makings(each, self._face, self._draft.kinds) is None:
                ways = costs_of(each.costs)
                is_move = each.trigger is effects.Trigger.ACTIVATED
                rows += [self._row(each, cost) for cost in (ways if is_move else ways[:1])]
        return rows + self._as_it_enters()

    def _as_it_enters(self) -> list[Ability]:
        draft, steps = self._draft, []
        program = Program(draft, self._kind, self._kind)
        for aura in effects_of(self._face, Enchant):
            cards = draft.filter(aura.cards, Zone.BOARD)
            steps.append(Step(Op.ATTACH, draft.amount(1), cards=cards, other=True))
        for choice in effects_of(self._face, ChooseColour):
            if choice.imprint is None:
                steps.append(Step(Op.CHOOSE_COLOUR, target=bits_of(choice.colours)))
            else:
                draft.numbers_read.add("colours")
                exile = Move(effects.Zone.HAND, effects.Zone.EXILE, 1, choice.imprint, True)
                steps += [replace(row, is_read=True) for row in program.rows([exile])]
                steps.append(Step(Op.IMPRINT, target=bits_of(choice.colours)))
        return [Ability(Trigger.AS_ENTERS, program.written(steps), self._kind)] if steps else []

    def _limit(self, ability: effects.Ability) -> int:
        """A permanent's limit is on its abilities, and a spell's on casting it."""
        card, limits = self._side.card, self._draft.limits
        triggers = {each.trigger for each in effects_of(self._face, effects.Ability)}
        is_bare_cast = ability.trigger is effects.Trigger.SPELL and not ability.steps
        if card.once_a_turn is None or (is_bare_cast and triggers - {effects.Trigger.SPELL}):
            return NONE
        return limits.setdefault(card.once_a_turn or f"={card.name}", len(limits))

    def _row(self, ability: effects.Ability, cost: Cost) -> Ability:
        draft, face = self._draft, self._face
        trigger = _trigger_of(ability.trigger, face)
        this = NONE if trigger in _OFF_THE_BOARD else self._kind
        row = Ability(trigger, NONE, self._kind, self._side.face_number, cost)
        row.conditions = draft.conditions(ability.conditions, this)
        row.limit = self._limit(ability)
        row.taps, row.once_a_turn = effects.Tap() in ability.costs, ability.once_a_turn
        if trigger in _WATCHED:
            row.watch = draft.filter(ability.watch, _WATCHED[trigger])
        if trigger is Trigger.CAST_SPELL:
            own = [each.amount for each in effects_of(face, Discount) if each.spells is None]
            row.discount = draft.amount(own[0]) if own else NONE
            row.delves = Keyword.DELVE in face.effects
            row.is_adventure = "adventure" in face.types
            row.is_for_upkeep = "instant" in face.types and any(
                isinstance(part, Move)
                and (part.origin, part.to) == (effects.Zone.LIBRARY, effects.Zone.TOP)
                for part in walk(ability.steps)
            )
        program = Program(draft, self._kind, this)
        steps = self._costs(ability, row, program) + self._resolution(ability, row, program)
        if trigger > Trigger.ACTIVATED and ability.costs:
            steps.insert(0, Step(Op.MAY, target=len(steps)))
        row.first_step = program.written(steps)
        return row

    def _costs(self, ability: effects.Ability, row: Ability, program: Program) -> list[Step]:
        draft, costs = self._draft, list(ability.costs)
        is_spent = row.taps or row.once_a_turn or any(map(moves_itself, costs))
        if row.trigger is not Trigger.ACTIVATED or is_spent:
            # Life limits only what could be repeated without end.
            costs = [cost for cost in costs if not isinstance(cost, Life)]
        if row.trigger is Trigger.FROM_HAND:
            costs = [cost for cost in costs if not moves_itself(cost)]
        steps = [Step(Op.USE)] * (row.taps or row.once_a_turn or row.limit != NONE)
        steps += [Step(Op.PAY)] * bool(row.cost.total)
        if row.delves:
            delved = add(draft.amounts, Amount(Measure.GIVEN))
            cards = draft.filter(ANY, Zone.GRAVEYARD)
            draft.tally(draft.kinds.fitting(ANY), Zone.GRAVEYARD)
            steps.append(Step(Op.MOVE, delved, Zone.GRAVEYARD, Zone.EXILE, cards))
        # What shows a card comes late, since after that the move cannot be taken back.
        costs.sort(key=lambda cost: (moves_itself(cost), isinstance(cost, Move) and cost.at_random))
        steps += program.rows(costs)
        leaves = any(map(moves_itself, costs))
        return [
            replace(step, is_cost=True, other=step.other or (leaves and step.op is Op.MOVE))
            for step in steps
        ]

    def _resolution(self, ability: effects.Ability, row: Ability, program: Program) -> list[Step]:
        steps = program.rows(ability.steps)
        place = Zone.BOARD if is_permanent(self._face) else Zone.GRAVEYARD
        if row.trigger is Trigger.PLAY_LAND:
            return [*steps, Step(Op.FINISH, to=Zone.BOARD)]
        if row.trigger is Trigger.CAST_SPELL:
            place = Zone.ADVENTURE if row.is_adventure and place is not Zone.BOARD else place
            return [Step(Op.CAST), *steps, Step(Op.FINISH, to=place)]
        # A mana ability does not use the stack.
        if ability.costs and not any(step.op is Op.ADD for step in steps):
            steps.insert(0, Step(Op.WAIT))
        if row.trigger is Trigger.FROM_HAND:
            goes = [c.to for c in ability.costs if isinstance(c, Move) and moves_itself(c)]
            steps.insert(0, Step(Op.STOW, to=zone_of(goes[0]) if goes else Zone.HAND))
        return steps


def game_abilities(draft: Draft) -> dict[str, int]:
    """Those that a `Deck` names."""
    setup, kinds = draft.kinds.setup, draft.kinds
    one, every = draft.amount(1), draft.amount(MANY)
    given = add(draft.amounts, Amount(Measure.GIVEN))
    steps = {
        "legend_rule": [Step(Op.MOVE, one, Zone.BOARD, Zone.GRAVEYARD, names=Names.AS_THIS)],
        "bottoming": [Step(Op.MOVE, given, Zone.HAND, Zone.BOTTOM, is_mulligan=True)],
    }
    if setup.swaps:
        swapped = add(draft.amounts, Amount(Measure.MOVED, draft.filter(ANY, Zone.STACK)))
        most = draft.amount(len(setup.library) - setup.hand)
        steps["swapping"] = [
            Step(Op.MOVE, most, Zone.HAND, Zone.SET_ASIDE, optional=True, is_read=True),
            Step(Op.DRAW, swapped),
            Step(Op.MOVE, every, Zone.SET_ASIDE, Zone.LIBRARY),
        ]
    lands = kinds.fitting(of_type("land"))
    for name, turns, zone, cards in (
        ("destroying", setup.destroy_land_on, Zone.BOARD, lands),
        ("discarding", setup.discard_on, Zone.HAND, kinds.fitting(ANY) - lands),
    ):
        if turns:
            victims = draft.filter_of(cards, zone)
            steps[name] = [Step(Op.MOVE, one, zone, Zone.GRAVEYARD, victims, is_hostile=True)]
    return {
        name: add(draft.abilities, Ability(Trigger.RULE, Program(draft).written(rows)))
        for name, rows in steps.items()
    }
