"""Rows for what can be done with a card, what it triggers, and what the game itself does."""

from collections.abc import Iterator
from dataclasses import replace

from deckodds.model import effects
from deckodds.model.effects import ChooseColour, Discount, Enchant, Keyword, Move, Way
from deckodds.model.errors import InputError
from deckodds.model.faces import Face
from deckodds.model.filters import ANY, Condition, Each, of_type
from deckodds.model.filters import Measure as Counting
from deckodds.model.names import key_of
from deckodds.sim.tables.codes import MANY, NONE, Evolution, Gift, Measure, Names, Op, Trigger, Zone
from deckodds.sim.tables.draft import Draft, add, add_all
from deckodds.sim.tables.forms import spell_of
from deckodds.sim.tables.inspection import (
    abilities_of,
    effects_of,
    is_permanent,
    moves_itself,
    parts_of,
    rewritten,
    walk,
)
from deckodds.sim.tables.mana import as_makings, bits_of, costs_of, union
from deckodds.sim.tables.responses import invitation_of, response_of
from deckodds.sim.tables.rows import Ability, Amount, Cost, Standing, Step
from deckodds.sim.tables.steps import Program, one_of, zone_of
from deckodds.sim.tables.ways import Permits, Play

_GONE = {Trigger.DIES, Trigger.LEAVES, Trigger.BURIED, Trigger.MILLED, Trigger.DISCARDED}
"""When one of these triggers resolves, its card is taken to be in the graveyard."""
_IN_HAND = {Trigger.FROM_HAND, Trigger.OPENING_HAND, Trigger.DRAWN_FIRST}
_CASTING = {Trigger.PLAY_LAND, Trigger.CAST_SPELL, Trigger.CAST, Trigger.DRAWN_FIRST}
_WATCHED = {
    Trigger.YOU_CAST: Zone.CAST,
    Trigger.YOU_PLAY: Zone.BOARD,
    Trigger.YOU_DISCARD: Zone.HAND,
    Trigger.ANOTHER_ENTERS: Zone.BOARD,
    Trigger.ANOTHER_ENTERS_TAPPED: Zone.STACK,
    Trigger.ANOTHER_DIES: Zone.BOARD,
    Trigger.ANOTHER_BURIED: Zone.GRAVEYARD,
    Trigger.ONE_ATTACKS: Zone.BOARD,
    Trigger.ONE_HITS: Zone.BOARD,
}
_ACTIVE = (effects.Ability | effects.Bonus | effects.Grant | effects.ExtraLands) | (
    effects.ExtraCost | effects.Gain | effects.Multiply | effects.EnterUntapped | effects.ExtraDraw
)
_OF_THE_CASTING = {Counting.X, Counting.OTHER_COST, Counting.WAS_CAST}
_OF_THE_CASTING |= {Counting.MANA_SPENT, Counting.FROM_HAND}


def _trigger_of(trigger: effects.Trigger, face: Face) -> Trigger:
    if trigger is effects.Trigger.SPELL:
        return Trigger.PLAY_LAND if "land" in face.types else Trigger.CAST_SPELL
    return Trigger[trigger.name]


def _acts(face: Face) -> bool:
    """Whether the face has any effect beyond a cheaper way to be cast."""
    return any(
        isinstance(each, _ACTIVE)
        or (isinstance(each, Discount) and each.spells is not None)
        or (isinstance(each, Way) and each.cards is not None)
        for each in face.effects
    )


def _only_owes(face: Face) -> bool:
    """Whether it is a Pact of which nothing but the debt is played."""
    match face.effects:
        case (effects.Ability(effects.Trigger.SPELL, (effects.Later(steps),)),):
            return effects.Deed.LOSE in walk(steps)
        case _:
            return False


def _most_x(ability: effects.Ability, mana: Cost) -> int | Each:
    if ability.most_x:
        return ability.most_x
    for cost in ability.costs:
        if Counting.X in walk(cost) and isinstance(cost, effects.PlayerCounters):
            return Each(Counting[cost.kind.upper()])
        if Counting.X in walk(cost) and isinstance(cost, effects.Life | effects.Counters):
            return Each(Counting.LIFE if isinstance(cost, effects.Life) else Counting.COUNTERS)
    return MANY * (mana.xs > 0)


def _keep_costs_from_targets(steps: list[Step], ability: effects.Ability) -> None:
    takes_all = any(isinstance(step, Move) and step.amount is None for step in ability.steps)
    moves = [step for step in steps if step.op in (Op.MOVE, Op.STOW)]
    paid = [step for step in moves if step.is_cost or step.op is Op.STOW]
    first = next((step for step in moves if not step.is_cost and step.op is Op.MOVE), None)
    buried = [step for step in paid if step.to is Zone.GRAVEYARD]
    if buried and first and first.origin is Zone.GRAVEYARD and not takes_all:
        first.minds_costs = True
        for step in buried:
            step.minds_costs = step.is_read = True


class Abilities:
    """Writes the ability rows of one kind."""

    def __init__(self, draft: Draft, kind: int, face: Face, permits: Permits) -> None:
        self._draft, self._kind, self._face, self._permits = draft, kind, face, permits
        self._side = draft.kinds.sides[kind]
        self._reads_casting = not _OF_THE_CASTING.isdisjoint(parts_of([face], Counting))

    def plays(self) -> list[Ability]:
        """The rows of the kind's moves while it is not on the battlefield."""
        face = self._face
        plays = list(self._permits.plays(self._kind, face))
        is_wanted = face in self._draft.kinds.goal_faces or self._side.is_land or _acts(face)
        if self._side.card.is_doubtful and not is_wanted:
            plays = []  # cast only to feed another card, it would dodge its unread cost
        if _only_owes(face) and face not in self._draft.kinds.goal_faces:
            plays = []  # cast only to feed another card, it would dodge its need for a target
        uses = abilities_of(face, effects.Trigger.FROM_HAND)
        uses += [use for use in abilities_of(face, effects.Trigger.ACTIVATED) if use.in_graveyard]
        rows = [row for play in plays for row in self._rows(play.mode, play)]
        return rows + [row for use in uses for row in self._rows(use)]

    def on_board(self) -> list[Ability]:
        """The rows of the kind's moves on the battlefield, and of its triggers anywhere."""
        rows: list[Ability] = []
        for each in effects_of(self._face, effects.Ability):
            if each.trigger is effects.Trigger.ACTIVATED:
                makings = as_makings(each, self._face, self._draft.kinds)
                if makings is None and not each.in_graveyard:
                    rows += self._rows(each)
                elif makings and makings[0].sacrifices:  # the sacrifice itself may be the point
                    rows += [replace(row, is_mana=True) for row in self._rows(each)]
            elif each.trigger not in (effects.Trigger.SPELL, effects.Trigger.FROM_HAND):
                rows.append(next(self._rows(each)))
        return rows + self._as_it_enters()

    def _as_it_enters(self) -> list[Ability]:
        draft, face, steps = self._draft, self._face, []
        program = Program(draft, self._kind, self._kind)
        for aura in effects_of(face, Enchant):
            steps += program.rows([effects.Attach(aura.cards)])
        for choice in effects_of(face, ChooseColour):
            if choice.imprint is None:
                steps.append(Step(Op.CHOOSE_COLOUR, target=bits_of(choice.colours)))
            else:
                draft.numbers_read.add("colours")
                exile = Move(effects.Zone.HAND, effects.Zone.EXILE, 1, choice.imprint, True)
                steps += [replace(row, is_read=True) for row in program.rows([exile])]
                steps.append(Step(Op.IMPRINT, target=bits_of(choice.colours)))
        steps += [Step(Op.CHOOSE_FORM)] * bool(effects_of(face, effects.ChooseLandType))
        counters = effects_of(face, effects.Counters)
        steps += program.rows(each for each in counters if isinstance(each.number, Each))
        for life in [each.life for each in effects_of(face, effects.EntersTapped) if each.life]:
            toll = one_of([[Step(Op.TAP, origin=Zone.THIS)], program.costs([effects.Life(life)])])
            untapped = draft.conditions([Condition(Counting.UNTAPPED)])
            steps += [Step(Op.SKIP_UNLESS, target=len(toll), rows=untapped), *toll]
        for copy in effects_of(face, effects.Become)[:1]:
            (row,) = program.rows([copy])
            steps.append(replace(row, optional=True, is_entering=True))
        if not steps:
            return []
        first = program.written([*steps, Step(Op.ARRIVE)])
        return [Ability(Trigger.AS_ENTERS, first, self._kind, is_aware=True)]

    def _limits(self, ability: effects.Ability, play: Play | None, row: Ability) -> list[str]:
        """The ability's limit words. A card's `once_a_turn` is on its abilities, else its cast."""
        card, words = self._side.card, []
        triggers = {each.trigger for each in effects_of(self._face, effects.Ability)}
        is_bare_cast = ability.trigger is effects.Trigger.SPELL and not ability.steps
        if not (card.once_a_turn is None or (is_bare_cast and triggers - {effects.Trigger.SPELL})):
            words.append(card.once_a_turn or f"={card.name}")
        words += [repr(ability)] * (ability.once_a_turn and row.is_buried)
        words += [repr(play.way)] if play and play.way.once_a_turn else []
        words = list(dict.fromkeys([*words, *[" ".join(key_of(w)) for w in ability.limits]]))
        if len(words) > 2:
            raise InputError(
                f"{card.name} has {len(words)} limits for a turn at once, with those of the game; "
                "the simulator's limit is 2. Leave one out.",
                "custom",
            )
        return words

    def _bans(self, ability: effects.Ability) -> list[int]:
        """The tallies of the permanents that forbid the ability."""
        draft, bans = self._draft, []
        for ban in self._permits.bans:
            draft.filter(ban.cards, Zone.STACK)
            bans += draft.in_force(ban) * (self._kind in draft.kinds.fitting(ban.cards))
        draws = any(isinstance(step, effects.Draw) for step in ability.steps)
        return bans + (draft.in_force(Keyword.NO_DRAWS) if draws else [])

    def _rows(self, ability: effects.Ability, play: Play | None = None) -> Iterator[Ability]:
        """Yield a row for each way to pay the ability's mana."""
        draft, kinds = self._draft, self._draft.kinds
        needs = []
        if play and play.way.cards:
            needs.append(draft.tally(kinds.having(play.way), Zone.BOARD))
        usual = costs_of(ability.costs, counts_life=kinds.counts_life)
        for cost in usual:
            yield self._row(ability, play, cost, needs)
        for permit in self._permits.bleeding:
            tally = draft.tally(kinds.having(permit), Zone.BOARD)
            for cost in costs_of(ability.costs, counts_life=True, bled=permit.colour):
                if cost not in usual:
                    yield self._row(ability, play, cost, [*needs, tally])

    def _row(
        self, ability: effects.Ability, play: Play | None, cost: Cost, needs: list[int]
    ) -> Ability:
        draft, trigger = self._draft, _trigger_of(ability.trigger, self._face)
        row = Ability(trigger, NONE, self._kind, self._side.face_number, cost)
        row.is_buried = ability.in_graveyard and trigger not in _GONE
        if row.is_buried or trigger in _GONE | _IN_HAND:
            row.home = Zone.HAND if trigger in _IN_HAND else Zone.GRAVEYARD
        this = self._kind if row.home is Zone.BOARD and trigger not in _CASTING else NONE
        row.is_batched, row.is_cast = ability.is_batched, trigger is Trigger.CAST_SPELL
        if ability.casts:
            row.is_cast, row.spender = True, draft.kinds.token(spell_of(ability, ""))
        elif row.is_cast or (self._side.is_land and trigger <= Trigger.ACTIVATED):
            row.spender = self._kind
        draft.counts_draws |= trigger is Trigger.DRAWN_FIRST
        program = Program(draft, self._kind, this)
        if trigger is Trigger.YOU_DRAW:  # its frame has the number of its card as X
            drawn = Counting.DRAWN_THIS_TURN
            draft.counts_draws |= drawn in walk(ability)
            ability = rewritten(ability, lambda part: Counting.X if part is drawn else part)
        limits, conditions = self._limits(ability, play, row), ability.conditions
        is_barred = draft.kinds.setup.barred_on_turn_one in limits
        if is_barred and Keyword.FIRST_TURN not in self._face.effects:
            conditions = (*conditions, Condition(Counting.TURN, least=2))
        row.conditions = draft.conditions(conditions, this, needs, self._bans(ability))
        row.limit, row.second_limit = [*map(draft.limit, limits), NONE, NONE][:2]
        row.is_drop = trigger is Trigger.PLAY_LAND
        row.taps, row.once_a_turn = effects.Tap() in ability.costs, ability.once_a_turn
        if trigger in _WATCHED:
            row.watch = draft.filter(ability.watch, _WATCHED[trigger])
        if play:
            self._describe_play(row, play)
        elif trigger <= Trigger.ACTIVATED:
            row.zones = 1 << row.home
        row.response, row.invitation = response_of(ability, self._face), invitation_of(ability)
        resolution = self._resolution(ability, play, row, program)
        steps = self._costs(ability, row, program) + resolution
        _keep_costs_from_targets(steps, ability)
        if trigger > Trigger.ACTIVATED and (ability.costs or trigger is Trigger.OPENING_HAND):
            steps = one_of([[], steps])
        row.is_aware = program.is_aware(steps) or (play is not None and self._reads_casting)
        row.is_aware |= trigger is Trigger.DRAWN_FIRST
        row.first_step = program.written(steps)
        return row

    def _describe_play(self, row: Ability, play: Play) -> None:
        draft, face, way = self._draft, self._face, play.way
        row.zones = union(1 << zone for zone in play.zones)
        row.is_noted, row.is_recast = way.is_noted, play.is_recast
        if way.cards:
            draft.filter(way.cards, Zone.STACK)
        if row.trigger is not Trigger.CAST_SPELL:
            return
        discounts = [
            Standing(
                Gift.DISCOUNT, NONE, draft.amount(own.amount), draft.conditions(own.conditions)
            )
            for own in effects_of(face, Discount)
            if own.spells is None
        ]
        if way.discount:
            discounts.append(Standing(Gift.DISCOUNT, NONE, draft.amount(way.discount)))
        row.discounts = add_all(draft.standings, discounts)
        row.delves, row.is_usual = Keyword.DELVE in face.effects, play.is_usual
        row.is_for_upkeep = (play.is_usual and "instant" in face.types) and any(
            isinstance(part, Move)
            and (part.origin, part.to) == (effects.Zone.LIBRARY, effects.Zone.TOP)
            for part in walk(play.mode.steps)
        )

    def _costs(self, ability: effects.Ability, row: Ability, program: Program) -> list[Step]:
        draft, costs, mana = self._draft, list(ability.costs), row.cost
        if row.trigger is Trigger.FROM_HAND:
            costs = [cost for cost in costs if not moves_itself(cost)]
        others = program.costs(costs)
        is_limited = row.taps or row.once_a_turn or max(row.limit, row.second_limit) != NONE
        readers = self._face.effects if row.trigger in _CASTING else ability
        steps = [Step(Op.USE)] * is_limited
        is_scored = row.trigger is Trigger.CAST_SPELL and draft.kinds.worth(self._kind) is not None
        if (is_scored or Counting.X in walk(readers)) and (most := _most_x(ability, mana)):
            steps.append(Step(Op.CHOOSE_X, draft.amount(most)))
        steps += [Step(Op.PAY, target=NONE)] * bool(mana.total or mana.xs or mana.life)
        if row.delves and mana.total:
            delved = add(draft.amounts, Amount(Measure.GIVEN))
            cards = draft.filter(ANY, Zone.GRAVEYARD)
            draft.tally(draft.kinds.fitting(ANY), Zone.GRAVEYARD)
            steps.append(Step(Op.MOVE, delved, Zone.GRAVEYARD, Zone.EXILE, cards))
        return [replace(step, is_cost=True) for step in steps] + others

    def _resolution(
        self, ability: effects.Ability, play: Play | None, row: Ability, program: Program
    ) -> list[Step]:
        if play:
            return self._casting(play, row, program)
        steps = program.body(ability.steps)
        if ability.casts:
            return [Step(Op.CAST), *self._countering(None), *steps]
        # A mana ability does not use the stack.
        if ability.costs and not any(step.op is Op.ADD for step in steps):
            steps.insert(0, Step(Op.WAIT))
        if row.trigger is Trigger.FROM_HAND:
            goes = [c.to for c in ability.costs if isinstance(c, Move) and moves_itself(c)]
            steps.insert(0, Step(Op.STOW, to=zone_of(goes[0]) if goes else Zone.HAND))
        return steps

    def _casting(self, play: Play, row: Ability, program: Program) -> list[Step]:
        face, draft = self._face, self._draft
        if effects_of(face, effects.Evolves):
            own = Step(Op.EVOLVE, draft.amount(1), evolution=Evolution.OWN, is_played=True)
            return [replace(own, is_cost=True)]
        steps = program.body(step for step in play.mode.steps if not moves_itself(step))
        places = [play.way.to] if play.way.to else []
        places += [s.to for s in play.mode.steps if isinstance(s, Move) and moves_itself(s)]
        place = Zone.PLAYABLE_ALWAYS if "adventure" in face.types else Zone.GRAVEYARD
        place = zone_of(places[0]) if places else place
        finish = Step(Op.FINISH, to=Zone.BOARD if is_permanent(face) else place)
        afterwards = program.body(play.way.afterwards)
        if row.trigger is Trigger.PLAY_LAND:
            return [*steps, finish, *afterwards]
        copies = NONE
        if Keyword.STORM in face.effects:
            copies = draft.amount(Each(Counting.CAST_THIS_TURN))
            steps.append(Step(Op.STORM, target=-len(steps) - 1))
        x = [Step(Op.SET_X, draft.amount(play.way.x))] if play.way.x else []
        countering = self._countering(
            Zone.EXILE if play.way.to is effects.Zone.EXILE else Zone.GRAVEYARD
        )
        return [*x, Step(Op.CAST, copies), *countering, *steps, finish, *afterwards]

    def _countering(self, to: Zone | None) -> list[Step]:
        """The steps that end a spell which a permanent counters for being free."""
        if not (bans := self._draft.in_force(Keyword.NO_FREE_SPELLS)):
            return []
        free = self._draft.conditions([Condition(Counting.MANA_SPENT, ANY, 0, 0)], needs=bans)
        ending = [Step(Op.END)] if to is None else [Step(Op.FINISH, to=to), Step(Op.END)]
        return [Step(Op.SKIP_UNLESS, target=len(ending), rows=free), *ending]


def drops_of(draft: Draft, front: int) -> list[Ability]:
    """The move that makes this card a resource, if the game lets it."""
    kinds = draft.kinds
    drop = kinds.rulebook and kinds.rulebook.drop
    if not drop or front not in kinds.fitting(drop.cards):
        return []
    draft.filter(drop.cards, Zone.HAND)
    steps = [Step(Op.STOW, to=Zone.EXILE), Step(Op.CREATE, draft.amount(1), target=kinds.resource)]
    # The player makes a land drop as a habit, which for tempo would use up its spells.
    trigger = Trigger.FROM_HAND if kinds.is_tempo else Trigger.PLAY_LAND
    row = Ability(trigger, Program(draft).written(steps), front, zones=1 << Zone.HAND, is_drop=True)
    return [replace(row, conditions=draft.conditions(drop.conditions))]


def game_abilities(draft: Draft) -> dict[str, int]:
    """Add the game's own abilities, and return their numbers by their fields in `Deck`."""
    setup, kinds = draft.kinds.setup, draft.kinds
    one, every = draft.amount(1), draft.amount(MANY)
    given = add(draft.amounts, Amount(Measure.GIVEN))
    steps = {
        "legend_rule": [Step(Op.MOVE, one, Zone.BOARD, Zone.GRAVEYARD, names=Names.AS_THIS)],
        "drawing": [Step(Op.DRAW, given, other=True)],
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
