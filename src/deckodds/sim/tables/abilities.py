"""Rows for what can be done with a card: in the hand, and on the battlefield."""

from collections.abc import Iterator
from dataclasses import replace

from deckodds.model.effects import (
    Ability,
    Add,
    ChooseColour,
    Cost,
    Create,
    Discount,
    Draw,
    Enchant,
    EntersTapped,
    ExtraCost,
    ExtraLands,
    Keyword,
    Life,
    Look,
    Move,
    Scry,
    Surveil,
    Tap,
    Trigger,
    Untap,
    Zone,
)
from deckodds.model.faces import Face
from deckodds.model.filters import ANY, COLOUR_WORDS, Condition, Is, Measure
from deckodds.model.goal import Verb
from deckodds.sim.engine import codes
from deckodds.sim.tables.amounts import Amounts
from deckodds.sim.tables.inspection import (
    abilities_of,
    effects_of,
    is_permanent,
    moves_itself,
    parts_of,
)
from deckodds.sim.tables.kinds import Side
from deckodds.sim.tables.mana import as_modes, bills_of, settled
from deckodds.sim.tables.rows import Row
from deckodds.sim.tables.steps import ZONES, Steps

_TRIGGERS = {
    Trigger.SPELL: codes.CAST_SPELL,
    Trigger.CAST: codes.WHEN_CAST,
    Trigger.ENTERS: codes.ENTERS,
    Trigger.DIES: codes.DIES,
    Trigger.UPKEEP: codes.UPKEEP,
    Trigger.DRAW_STEP: codes.DRAW_STEP,
    Trigger.END_STEP: codes.END_STEP,
    Trigger.YOU_CAST: codes.YOU_CAST,
    Trigger.ANOTHER_ENTERS: codes.ANOTHER_ENTERS,
    Trigger.ANOTHER_DIES: codes.ANOTHER_DIES,
    Trigger.YOU_DISCARD: codes.YOU_DISCARD,
    Trigger.ACTIVATED: codes.ACTIVATED,
    Trigger.FROM_HAND: codes.FROM_HAND,
}
_OFF_THE_BOARD = (Trigger.SPELL, Trigger.CAST, Trigger.DIES, Trigger.FROM_HAND)
_PLAIN_CAST = Ability(Trigger.SPELL, ())
_WORDS = {colour: word for word, colour in COLOUR_WORDS.items()}


def ways_to_cast(side: Side, is_named: bool = False) -> list[Ability]:
    """Each mode with all its costs. For a land, playing it."""
    face = side.face
    if face is None or not (side.is_cast or side.is_land):
        return []
    costs: list[Cost] = [face.cost] if face.cost else []
    costs += [cost for extra in effects_of(face, ExtraCost) for cost in extra.costs]
    for choice in effects_of(face, ChooseColour):
        if choice.imprint is not None and side.colour:
            cards = tuple((*group, Is(_WORDS[side.colour])) for group in choice.imprint)
            costs.append(Move(Zone.HAND, Zone.EXILE, 1, cards))
    hosts = [Condition(Measure.CONTROLLED, each.cards) for each in effects_of(face, Enchant)]
    modes = abilities_of(face, Trigger.SPELL)
    # A goal's spell is taken to have a target, even where its effect would need one of ours.
    if not modes or (is_named and all(mode.conditions or mode.costs for mode in modes)):
        modes.append(_PLAIN_CAST)
    return [
        replace(mode, costs=(*costs, *mode.costs), conditions=(*hosts, *mode.conditions))
        for mode in modes
    ]


def _digs(face: Face) -> bool:
    """Whether it can lead to a land that is not in hand yet."""
    sees_cards = any(parts_of([face], kind) for kind in (Draw, Look, Scry, Surveil))
    return sees_cards or any(move.to is Zone.HAND for move in parts_of([face], Move))


def _place_in_turn(ability: Ability, face: Face, trigger: int) -> Row:
    """What lets the planner skip orders of moves that come to the same."""
    arrivals = abilities_of(face, Trigger.ENTERS, Trigger.CAST, Trigger.DIES)
    doing = [replace(face, effects=(ability, *arrivals))]
    moves = parts_of(doing, Move)
    finds = any(move.to in (Zone.HAND, Zone.BATTLEFIELD) for move in moves)
    is_watching = bool(abilities_of(face, Trigger.ANOTHER_ENTERS, Trigger.YOU_CAST))
    is_dork = "creature" in face.types and Keyword.HASTE not in face.effects
    is_simple = all(isinstance(each, Ability | EntersTapped) for each in face.effects)
    is_idle = is_dork or EntersTapped() in face.effects or not is_permanent(face)
    gives = any(parts_of(doing, kind) for kind in (Add, Create, ExtraLands, Untap))
    return {
        "is_for_upkeep": trigger == codes.CAST_SPELL
        and "instant" in face.types
        and any((move.origin, move.to) == (Zone.LIBRARY, Zone.TOP) for move in moves),
        "is_plain_land": trigger == codes.PLAY_LAND and not ability.costs and not moves,
        "may_come_first": trigger not in (codes.CAST_SPELL, codes.FROM_HAND, codes.ACTIVATED)
        or is_watching
        or _digs(face),
        "only_spends": trigger == codes.CAST_SPELL
        and is_simple
        and is_idle
        and not (finds or gives or _digs(face) or is_watching),
    }


class Abilities:
    def __init__(self, amounts: Amounts, steps: Steps) -> None:
        self._amounts = amounts
        self._steps = steps
        self._kinds = kinds = amounts.kinds
        self._named = {
            kind
            for count in kinds.counts
            if count.verb is Verb.CAST
            for kind in kinds.counted_by(count)
        }
        self.limits: dict[str, int] = {}
        self.graveyard = codes.NONE
        self.sources: list[tuple[Row, Ability]] = []
        """Each row that is a move, and what it was made from."""

    def in_hand(self, front: int) -> Row:
        """For all the faces of a card."""
        rows: list[Row] = []
        faces_done = set()
        for kind, side in enumerate(self._kinds.sides):
            if side.front == front and side.face:
                uses = ways_to_cast(side, kind in self._named)
                if side.face_number not in faces_done:
                    uses += abilities_of(side.face, Trigger.FROM_HAND)
                faces_done.add(side.face_number)
                rows += [row for use in uses for row in self._rows(use, kind, side.face)]
        return self._amounts.rows.add_all("ability", rows)

    def on_board(self, kind: int) -> Row:
        side = self._kinds.sides[kind]
        rows = [
            row
            for ability in (effects_of(side.face, Ability) if side.face else ())
            if ability.trigger not in (Trigger.SPELL, Trigger.FROM_HAND)
            and as_modes(ability, side, self._kinds) is None
            and side.face
            for row in self._rows(ability, kind, side.face)
        ]
        return self._amounts.rows.add_all("ability", rows)

    def _limit(self, ability: Ability, kind: int, face: Face) -> int:
        """A permanent's limit is on its abilities, and a spell's on casting it."""
        card = self._kinds.card(kind)
        has_others = any(each.trigger is not Trigger.SPELL for each in effects_of(face, Ability))
        if card.once_a_turn is None or (
            ability.trigger is Trigger.SPELL and not ability.steps and has_others
        ):
            return codes.NONE
        return self.limits.setdefault(card.once_a_turn or f"={card.name}", len(self.limits))

    def _rows(self, ability: Ability, kind: int, face: Face) -> Iterator[Row]:
        amounts, side = self._amounts, self._kinds.sides[kind]
        trigger = _TRIGGERS[ability.trigger]
        if trigger == codes.CAST_SPELL and side.is_land:
            trigger = codes.PLAY_LAND
        this = codes.NONE if ability.trigger in _OFF_THE_BOARD else kind
        costs, watch = list(ability.costs), amounts.filter(ability.watch)
        if trigger == codes.FROM_HAND:
            goes = [cost.to for cost in costs if isinstance(cost, Move) and moves_itself(cost)]
            watch = ZONES[goes[0]] if goes else codes.HAND
            costs = [cost for cost in costs if not moves_itself(cost)]
        is_endless = trigger == codes.ACTIVATED and not ability.once_a_turn
        if not is_endless or Tap() in costs or any(map(moves_itself, costs)):
            costs = [cost for cost in costs if not isinstance(cost, Life)]
        row = {
            "trigger": trigger,
            "kind": kind,
            "taps": Tap() in costs,
            "costs": self._steps.span(sorted(costs, key=moves_itself), kind, this),
            "conditions": amounts.conditions(ability.conditions, this),
            "watch": watch,
            "once_a_turn": ability.once_a_turn,
            "limit": self._limit(ability, kind, face),
            "is_optional": trigger > codes.ACTIVATED and bool(ability.costs),
            "only_with": codes.NONE,
        }
        row |= _place_in_turn(ability, face, trigger)
        if side.fed:  # another card may count it, or draw for it
            row |= {"only_spends": False, "may_come_first": True}
        if trigger == codes.CAST_SPELL:
            row |= self._casting(side, face)
        row["is_free_to_use"] = row["limit"] == codes.NONE and not (
            row["taps"] or ability.once_a_turn or ability.conditions
        )
        for colour in range(
            self._colour_choices(ability, side) if trigger <= codes.ACTIVATED else 1
        ):
            steps = self._steps.span(self._with_colour(ability, colour).steps, kind, this, colour)
            for bill in bills_of(ability.costs):
                whole = row | {"cost": bill.row(), "steps": steps}
                if trigger <= codes.ACTIVATED or row["is_optional"]:
                    self.sources.append((whole, self._with_colour(ability, colour)))
                yield whole

    def _casting(self, side: Side, face: Face) -> Row:
        amounts = self._amounts
        own = [each.amount for each in effects_of(face, Discount) if each.spells is None]
        row: Row = {
            "discount": amounts.amount(own[0]) if own else codes.NONE,
            "delve": Keyword.DELVE in face.effects,
            "is_adventure": "adventure" in face.types,
        }
        if row["delve"]:
            self.graveyard = amounts.tally(self._kinds.fitting(ANY), codes.GRAVEYARD)
        if side.fed:
            takers = self._kinds.of_cards(side.fed)
            row["only_with"] = amounts.tally(takers, codes.HAND, codes.BOARD, codes.ASIDE)
        return row

    def _colour_choices(self, ability: Ability, side: Side) -> int:
        adds = [step for step in self._with_colour(ability, 0).steps if isinstance(step, Add)]
        free = [len(self._kinds.best_of(colours)) for colours in _free_colours(ability)]
        return max([1, *free, *[len(settled(add, side, self._kinds)) for add in adds]])

    def _with_colour(self, ability: Ability, choice: int) -> Ability:
        """Chromatic Star names its colour before the draw, so each colour is a move of its own."""
        for colours in _free_colours(ability):
            best = self._kinds.best_of(colours)
            add = Add((best[choice % len(best)],))
            steps = [add if step == Add((colours,)) else step for step in ability.steps]
            return replace(ability, steps=tuple(steps))
        return ability


def _free_colours(ability: Ability) -> list[str]:
    return [
        colours
        for step in ability.steps
        if isinstance(step, Add) and step.mana and isinstance(colours := step.mana[0], str)
        if len(colours) > 1 and step == Add((colours,))
    ]
