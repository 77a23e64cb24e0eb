"""Rows for the steps and the costs of an ability."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from deckodds.model import effects, filters
from deckodds.model.effects import Deed, Move
from deckodds.model.filters import Each, Filter, both
from deckodds.model.mana import ManaCost
from deckodds.model.rulebooks import POKEMON
from deckodds.sim.tables.codes import MANY, NONE, Evolution, Measure, Names, Op, Trigger, Zone
from deckodds.sim.tables.draft import Draft, add, add_all
from deckodds.sim.tables.filter_match import kin_of
from deckodds.sim.tables.forms import host_of
from deckodds.sim.tables.inspection import moves_itself, parts_of
from deckodds.sim.tables.mana import costs_of, makings_of, mode_of
from deckodds.sim.tables.rows import Ability, Amount, Step

_NAMES = {
    "any": Names.ANY,
    "same": Names.SAME,
    "different": Names.DIFFERENT,
    "chosen": Names.CHOSEN,
}
_OF_THE_FRAME = (Measure.CAUSE, Measure.X, Measure.WAS_CAST, Measure.WAS_NOTED, Measure.COUNTERS)
_OF_THE_EVENT = (Measure.EVENT_SIZE, Measure.SPENT, Measure.SPENT_BEFORE, Measure.FROM_HAND)
_STOCKS = {"energy": filters.Measure.ENERGY, "experience": filters.Measure.EXPERIENCE}
_MOST_ONCE = 8
_REPEAT = -MANY
"""The target of a skip back, until its length is known."""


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
        case effects.Zone.PLAYABLE_ALWAYS:
            return Zone.PLAYABLE_ALWAYS
        case effects.Zone.PLOTTED:
            return Zone.SET_ASIDE
        case effects.Zone.CAST:
            return Zone.OFFERED
        case effects.Zone.FLASHBACK:
            return Zone.RECAST
        case effects.Zone.COMMAND:
            return Zone.COMMAND
        case effects.Zone.THAT:
            return Zone.THAT
        case effects.Zone.WITH_THIS:
            return Zone.HELD
        case (
            effects.Zone.EVOLVE
            | effects.Zone.EVOLVE_SKIPPING
            | effects.Zone.EVOLVE_AT_ONCE
            | effects.Zone.EVOLVE_THAT
        ):
            return Zone.STACK


def one_of(options: Sequence[list[Step]]) -> list[Step]:
    """The steps for a choice among these."""
    body: list[Step] = []
    jumps = []
    for at, option in enumerate(options):
        jumps.append(Step(Op.SKIP, target=len(options) - at - 1 + len(body)))
        body += [*option, Step(Op.SKIP, target=sum(len(each) + 1 for each in options[at + 1 :]))]
    return [Step(Op.CHOOSE, target=len(options)), *jumps, *body]


def _deed(deed: Deed, draft: Draft) -> Step:
    match deed:
        case Deed.HASTE:
            return Step(Op.HASTEN, origin=Zone.THAT)
        case Deed.FINALITY:
            return Step(Op.DOOM, origin=Zone.THAT)
        case Deed.EXERT:
            return Step(Op.EXERT, origin=Zone.THIS)
        case Deed.TRANSFORM | Deed.RETURN_TRANSFORMED:
            return Step(Op.TRANSFORM, is_entering=deed is Deed.RETURN_TRANSFORMED)
        case Deed.REPEAT:
            return Step(Op.SKIP, target=_REPEAT)
        case Deed.LOSE:
            return Step(Op.LOSE)
        case Deed.END_TURN:
            return Step(Op.END_TURN)
        case Deed.TAP:
            return Step(Op.TAP, origin=Zone.THAT)
        case Deed.SWITCH:
            return Step(Op.SWITCH, draft.amount(1), cards=draft.filter(POKEMON, Zone.BOARD))


def _branch(skip: Step, first: list[Step], second: list[Step]) -> list[Step]:
    """The first steps, unless `skip` passes over them to the second."""
    first += [Step(Op.SKIP, target=len(second))] * bool(second)
    return [replace(skip, target=len(first)), *first, *second]


class Program:
    """Writes the steps of one ability of a kind. `this` is as in `Draft`."""

    def __init__(self, draft: Draft, kind: int = NONE, this: int = NONE) -> None:
        self._draft, self._kind, self._this = draft, kind, this
        self._first_amount = len(draft.amounts)
        self._has_entered = False

    def reads(self, *measures: Measure) -> bool:
        """Whether any amount written since this program began reads one of these measures."""
        return any(each.measure in measures for each in self._draft.amounts[self._first_amount :])

    def is_aware(self, steps: Sequence[Step]) -> bool:
        return self.reads(*_OF_THE_FRAME, *_OF_THE_EVENT) or any(
            step.origin is Zone.THAT
            or step.op is Op.NAME
            or step.evolution is Evolution.EVOLVE_THAT
            for step in steps
        )

    def written(self, steps: list[Step]) -> int:
        """Adds them to the table, and gives the first one's number."""
        is_read = self.reads(Measure.MOVED)
        for step in steps:
            step.is_read |= is_read
        return add_all(self._draft.steps, [*steps, Step(Op.END)]).start

    def body(self, steps: Iterable[effects.Step]) -> list[Step]:
        """The rows for all that an ability does as it resolves, with any repeat filled in."""
        return [
            replace(row, target=-at - 1) if row.target == _REPEAT else row
            for at, row in enumerate(self.rows(steps))
        ]

    def costs(self, costs: Iterable[effects.Cost]) -> list[Step]:
        """The rows for the costs, all but the mana."""
        # What shows a card comes late, since after that the move cannot be taken back.
        late = sorted(costs, key=lambda c: (moves_itself(c), isinstance(c, Move) and c.at_random))
        leaves = any(map(moves_itself, late))
        return [
            replace(step, is_cost=True, other=step.other or (leaves and step.op is Op.MOVE))
            for step in self.rows(late)
        ]

    def rows(self, steps: Iterable[effects.Step | effects.Cost]) -> list[Step]:
        return [row for step in steps for row in self._rows(step)]

    def _rows(self, step: effects.Step | effects.Cost) -> list[Step]:
        draft, this = self._draft, self._this
        match step:
            case effects.Draw(amount):
                drawing = [Step(Op.DRAW, draft.amount(amount, this))]
                if bans := draft.in_force(effects.Keyword.NO_DRAWS):
                    unless = Step(Op.SKIP_UNLESS, rows=draft.conditions((), bans=bans))
                    return _branch(unless, drawing, [])
                return drawing
            case effects.Look(amount, until, value, is_named):
                cards, most = draft.filter(until, Zone.LOOKED_AT), self._bound(value)
                row = Step(Op.LOOK, draft.amount(amount, this), cards=cards, value=most)
                return [replace(row, names=Names.CHOSEN) if is_named else row]
            case effects.NameCard(fitting):
                draft.named |= draft.kinds.fitting(fitting)
                search = self._move(Move(effects.Zone.LIBRARY, effects.Zone.HAND, 1, fitting))
                return [replace(search, op=Op.NAME, to=Zone.SET_ASIDE, optional=True)]
            case effects.Scry(amount) | effects.Surveil(amount):
                seen, is_scry = effects.Zone.LOOKED_AT, isinstance(step, effects.Scry)
                kept = Move(seen, effects.Zone.TOP, None, optional=True)
                rest = Move(seen, effects.Zone.BOTTOM if is_scry else effects.Zone.GRAVEYARD, None)
                return self.rows([effects.Look(amount), kept, rest])
            case Move(kinship=effects.Kinship() as kinship):
                return self._by_kinship(step, kinship)
            case Move() if step.to.name in Evolution.__members__:
                how, is_played = Evolution[step.to.name], step.origin is effects.Zone.HAND
                return [
                    replace(self._move(step), evolution=how, is_read=True),
                    Step(Op.EVOLVE, draft.amount(1), evolution=how, is_played=is_played),
                ]
            case Move(or_graveyard=True):
                buried = self._move(replace(step, origin=effects.Zone.GRAVEYARD, optional=True))
                return [replace(buried, is_read=True), replace(self._move(step), goes_on=True)]
            case Move():
                return [self._move(step)]
            case effects.Shuffle(optional):
                return [Step(Op.SHUFFLE, optional=optional)]
            case effects.Add():
                modes = [mode_of(each, draft, this) for each in makings_of(step, draft.kinds)]
                return [Step(Op.ADD, rows=add_all(draft.modes, modes))]
            case effects.Create():
                return [self._create(step)]
            case effects.ExtraLands(number):
                return [Step(Op.EXTRA_LANDS, draft.amount(number))]
            case effects.Copy():
                return [self._copy(step)]
            case effects.Animate():
                kind = draft.kinds.animated.get((draft.kinds.base_of(self._kind), step), NONE)
                row = Step(Op.BECOME, origin=Zone.THIS, target=kind, is_passing=True)
                return [row] * (kind != NONE)
            case effects.Become(fitting, origin, tapped, is_passing, value):
                row = self._pick(Op.BECOME, origin, fitting, other=True, tapped=tapped)
                return [
                    replace(row, is_passing=is_passing, value=self._bound(value), is_exact=True)
                ]
            case effects.Attach(fitting, that):
                origin = effects.Zone.THAT if that else effects.Zone.BATTLEFIELD
                return [self._pick(Op.ATTACH, origin, fitting, other=True)]
            case effects.Untap(amount, permanents, that):
                if permanents is None:
                    is_that = that or self._has_entered
                    return [Step(Op.UNTAP, origin=Zone.THAT if is_that else Zone.THIS)]
                cards = draft.filter(permanents, Zone.BOARD)
                return [Step(Op.UNTAP, draft.amount(amount, this), cards=cards)]
            case effects.Tap(permanents, number):
                cards = draft.filter(permanents, Zone.BOARD)
                return [Step(Op.TAP, draft.amount(number), cards=cards)] * (cards != NONE)
            case effects.Counters(number):
                return [self._count(number)]
            case effects.PlayerCounters(stock, number):
                return [
                    replace(self._count(number), op=Op.STOCK, cards=draft.stock(_STOCKS[stock]))
                ]
            case effects.Once(steps):
                face = draft.kinds.sides[self._kind].face
                own = list(dict.fromkeys([*parts_of([face] if face else [], effects.Once), step]))
                bit = draft.amount(1 << min(own.index(step), _MOST_ONCE - 1))
                return _branch(Step(Op.SKIP_IF_DONE, bit), self.rows(steps), [])
            case effects.Life(number):
                return [Step(Op.LOSE_LIFE, draft.amount(number, this))]
            case effects.LifeChange(amount, is_gain):
                return [Step(Op.GAIN_LIFE if is_gain else Op.LOSE_LIFE, draft.amount(amount, this))]
            case Deed():
                return [_deed(step, draft)]
            case effects.Either(options):
                return one_of([self.rows(option) for option in options])
            case effects.Pay(costs, x):
                bill = add(draft.abilities, Ability(Trigger.RULE, NONE, cost=costs_of(costs)[0]))
                mana = Step(Op.PAY, draft.amount(x, this), target=bill, is_cost=True)
                return [mana, *self.costs(costs)]
            case effects.Taxed(steps):
                rows_unpaid = self.rows(steps)
                return [Step(Op.SKIP_IF_PAID, target=len(rows_unpaid)), *rows_unpaid]
            case effects.If(conditions, then, otherwise):
                first, second = self.rows(then), self.rows(otherwise)
                unless = Step(Op.SKIP_UNLESS, rows=draft.conditions(conditions, this))
                return _branch(unless, first, second)
            case effects.Flip(heads, tails):
                return _branch(Step(Op.SKIP_ON_TAILS), self.rows(heads), self.rows(tails))
            case effects.Lasting(hosts=tuple(hosts), number=number):
                origin = effects.Zone.THAT if number is None else effects.Zone.BATTLEFIELD
                row = self._pick(Op.HAUNT, origin, hosts, other=False)
                emblem = draft.kinds.made_by(step, self._kind)
                return [replace(row, amount=draft.amount(number or 0, this), target=emblem)]
            case effects.Later() | effects.Lasting():
                emblem = draft.kinds.made_by(step, self._kind)
                return [Step(Op.HAUNT, origin=host_of(step), target=emblem)]
            case ManaCost():
                return []  # an ability's mana is paid in one step

    def _by_kinship(self, move: Move, kinship: effects.Kinship) -> list[Step]:
        """The rows for a move by kinship: a branch for each card moved, since filters are fixed."""
        draft, kinds = self._draft, self._draft.kinds
        groups: dict[frozenset[int], tuple[Filter, list[int]]] = {}
        for kind, side in enumerate(kinds.sides):
            kin = both(move.cards, kin_of(side.face, kinship)) if side.face else ()
            groups.setdefault(kinds.fitting(kin), (kin, []))[1].append(kind)
        # The last branch finds nothing, and says so to the steps that follow.
        rows = [replace(self._move(replace(move, cards=())), is_read=True)]
        for kin, moved in (group for found, group in groups.items() if found):
            was_moved = Amount(Measure.MOVED, draft.filter_of(moved, Zone.STACK), least=1)
            unless = Step(Op.SKIP_UNLESS, rows=add_all(draft.amounts, [was_moved]))
            rows = _branch(unless, self.rows([replace(move, cards=kin, kinship=None)]), rows)
        return rows

    def _create(self, create: effects.Create) -> Step:
        draft, kinds = self._draft, self._draft.kinds
        self._has_entered = True
        number, kind = draft.amount(create.amount, self._this), kinds.made_by(create, self._kind)
        row = Step(Op.CREATE, number, target=kind, tapped=create.tapped)
        for whole in parts_of(kinds.faces, effects.TokenSet):
            if create.token in whole.tokens and (setters := draft.in_force(whole)):
                row.times = add(draft.amounts, Amount(Measure.TALLY, setters[0]))
                row.rows = add_all(draft.links, map(kinds.token, whole.tokens))
                break
        return row

    def _copy(self, copy: effects.Copy) -> Step:
        draft, kinds = self._draft, self._draft.kinds
        self._has_entered = True
        op = Op.COPY_EACH if copy.each else Op.COPY
        row = self._pick(op, copy.origin, copy.cards, other=copy.other, tapped=copy.tapped)
        row.only_new = copy.each == "newcomer"
        row.times = NONE if copy.amount == 1 else draft.amount(copy.amount, self._this)
        if copy.form:
            tokens = kinds.altered.get(copy.form, {})
            bases = map(kinds.base_of, range(len(kinds.sides)))
            row.rows = add_all(draft.links, [tokens.get(base, NONE) for base in bases])
        return row

    def _bound(self, value: Each | None) -> int:
        if value is None:
            return NONE
        self._draft.numbers_read.add("value")
        return self._draft.amount(value, self._this)

    def _pick(
        self, op: Op, origin: effects.Zone, cards: Filter, *, other: bool, tapped: bool = False
    ) -> Step:
        draft, zone = self._draft, zone_of(origin)
        fitting = draft.filter(cards, Zone.STACK if zone >= Zone.THIS else zone)
        return Step(op, draft.amount(1), zone, cards=fitting, other=other, tapped=tapped)

    def _count(self, number: filters.Amount) -> Step:
        if isinstance(number, int):
            return Step(Op.COUNT, self._draft.amount(abs(number)), target=-1 if number < 0 else 1)
        sign = -1 if number.times < 0 else 1
        amount = replace(number, times=sign * number.times, plus=sign * number.plus)
        return Step(Op.COUNT, self._draft.amount(amount, self._this), target=sign)

    def _move(self, move: Move) -> Step:
        draft, origin, to = self._draft, zone_of(move.origin), zone_of(move.to)
        is_search = origin is Zone.LIBRARY
        found = [k for k in draft.kinds.fitting(move.cards) if draft.kinds.sides[k].front == k]
        self._has_entered |= to is Zone.BOARD
        homes = {Zone.LIBRARY: Zone.BOTTOM, Zone.LOOKED_AT: Zone.BOTTOM, Zone.HELD: Zone.EXILE}
        declined = zone_of(move.declined) if move.declined else homes.get(origin, origin)
        shares_colour = move.sharing is not None and move.sharing.what == "colour"
        if move.sharing:
            draft.numbers_read.add("colours" if shares_colour else "tribes")
        if move.total_value is not None:
            draft.numbers_read.add("value")
        remembers = move.names != "any" or move.total_value is not None
        return Step(
            Op.MOVE,
            draft.amount(MANY if move.amount is None else move.amount, self._this),
            origin,
            to,
            cards=draft.filter(move.cards, origin),
            declined=declined,
            rows=add_all(draft.links, sorted(found) * is_search),
            names=_NAMES[move.names],
            value=self._bound(move.value),
            is_exact=move.exact_value,
            # A search for any card at all has to find one; any other may fail.
            optional=move.optional or (is_search and () not in move.cards),
            tapped=move.to is effects.Zone.TAPPED,
            untapped=move.untapped,
            topmost=move.topmost and origin is Zone.GRAVEYARD,
            at_random=move.at_random and origin in (Zone.HAND, Zone.GRAVEYARD),
            other=move.other,
            only_tapped=move.tapped,
            then_exiled=move.then_exiled,
            total=NONE if move.total_value is None else move.total_value,
            sharing=draft.filter(move.sharing.among if move.sharing else None, Zone.BOARD),
            shares_colour=shares_colour,
            is_read=remembers or (is_search and to in (Zone.TOP, Zone.BOTTOM)),
        )
