"""Rows for mana costs, and for the mana abilities that a payment uses by itself."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from itertools import product
from operator import or_

from deckodds.model import effects
from deckodds.model.deck import COLOURS
from deckodds.model.effects import Ability, Add, Counters, If, Keyword, Life, LifeChange, Move, Tap
from deckodds.model.errors import InputError
from deckodds.model.faces import Face
from deckodds.model.filters import Condition, Each, Filter, Measure
from deckodds.model.mana import ManaCost
from deckodds.sim.tables import codes
from deckodds.sim.tables.codes import MANY, NONE, Palette, Zone
from deckodds.sim.tables.draft import Draft, add_all
from deckodds.sim.tables.inspection import abilities_of, effects_of, parts_of
from deckodds.sim.tables.kinds import Kinds
from deckodds.sim.tables.rows import MOST_PIPS, Cost, Lot, Mode

_BITS = {colour: 1 << at for at, colour in enumerate(COLOURS + "S")}
_WEARING = 50
"""The price of mana that costs a counter."""
_PAINFUL = 3
"""The price of each life that mana costs."""
_MOST_INPUT = 8


def bits_of(colours: Iterable[str]) -> int:
    return union([_BITS.get(colour, 0) for colour in colours])


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def spread_of(mana: int) -> int:
    return sum(1 << codes.SPREAD_BITS * colour for colour in range(6) if mana >> colour & 1)


def costs_of(costs: Iterable[object], *, counts_life: bool = False, bled: str = "") -> list[Cost]:
    """Each way to pay the mana among these costs, cheapest first.

    Life pays a Phyrexian symbol, or one of the `bled` colour; always, if life is not counted.
    """
    mana = [cost for cost in costs if isinstance(cost, ManaCost)]
    symbols = [symbol for cost in mana for symbol in cost.symbols]
    symbols = [f"{each}/P" if bled and bled in each else each for each in symbols]
    return _costs(tuple(each for each in symbols if counts_life or not each.endswith("/P")))


@lru_cache(maxsize=1024)
def _costs(symbols: tuple[str, ...]) -> list[Cost]:
    generic = min(MANY, sum(int(symbol) for symbol in symbols if symbol.isdigit()))
    coloured = [each for each in symbols if bits_of(each)]
    if len(coloured) > MOST_PIPS or sum(symbol[0] == "2" for symbol in coloured) > 6:
        raise InputError(
            f"The cost {ManaCost(symbols[:30])} has too many coloured symbols to play; "
            f"the limit is {MOST_PIPS}, or 6 like {{2/W}}.",
            "custom",
        )
    ways: set[tuple[int, int, tuple[int, ...]]] = {(generic, 0, ())}
    for symbol in coloured:
        choices: list[tuple[int, int, tuple[int, ...]]] = [(1, 0, (bits_of(symbol),))]
        choices += [(2, 0, ())] * (symbol[0] == "2") + [(0, 2, ())] * symbol.endswith("/P")
        ways = {
            (total + more, life + blood, tuple(sorted(pips + pip)))
            for (total, life, pips), (more, blood, pip) in product(ways, choices)
        }
    return [_cost(*way, min(9, symbols.count("X"))) for way in sorted(ways)]


def _cost(total: int, life: int, pips: Sequence[int], xs: int) -> Cost:
    sure = [pip for pip in pips if pip.bit_count() == 1]
    return Cost(total, union(sure), sum(map(spread_of, sure)), len(pips), xs, life, list(pips))


@dataclass(frozen=True)
class Making:
    """One way to make mana, before it is a row."""

    add: Add
    lots: tuple[tuple[int, Palette], ...]
    """The colours of each mana, and what narrows them in the game."""
    conditions: tuple[Condition, ...] = ()
    input: Cost = field(default_factory=Cost)
    taps: bool = True
    sacrifices: bool = False
    counters: int = 0
    price: int = 0
    life: int = 0
    energy: int = 0

    @property
    def net(self) -> int:
        """The mana made less the mana put in. An amount that the game settles is taken as 2."""
        times = 2 if isinstance(self.add.times, Each) else self.add.times
        return len(self.lots) * times - self.input.total

    @property
    def is_fixed(self) -> bool:
        """Whether its mana is the same in every game, and is for anything."""
        is_known = all(palette is Palette.FIXED for _, palette in self.lots)
        return is_known and isinstance(self.add.times, int) and self.add.only_for is None

    @property
    def is_plain(self) -> bool:
        return self.is_fixed and self == Making(self.add, self.lots)


def _lots_of(mana: str | effects.Palette, kinds: Kinds) -> list[tuple[int, Palette]]:
    match mana:
        case str():
            return [(bits_of(mana), Palette.FIXED)]
        case effects.Palette.IDENTITY:
            return [(bits_of(kinds.setup.identity), Palette.FIXED)] * bool(kinds.setup.identity)
        case effects.Palette.CHOSEN:
            return [(codes.SIX_TYPES, Palette.CHOSEN)]
        case effects.Palette.COLOURS_OF:
            return [(codes.FIVE_COLOURS, Palette.COLOURS_OF)]
        case effects.Palette.EACH_COLOUR_OF:
            return [(1 << colour, Palette.COLOURS_OF) for colour in range(5)]
        case effects.Palette.MADE_BY:
            return [(codes.SIX_TYPES, Palette.MADE_BY)]
        case effects.Palette.SAME:
            return [(codes.SIX_TYPES, Palette.SAME)]


def makings_of(add: Add, kinds: Kinds) -> list[Making]:
    """The ways to make an `Add`'s mana: if it is all one colour, one for each that matters."""
    lots = tuple(lot for mana in add.mana for lot in _lots_of(mana, kinds))
    if not add.one_colour or not lots or (len(lots) == 1 and add.times == 1):
        return [Making(add, lots)]
    colours, palette = lots[0]
    if palette is Palette.FIXED:
        colours = colours & bits_of(kinds.colours) or colours & -colours
    return [
        Making(add, ((1 << colour, palette),) * len(lots))
        for colour in range(6)
        if colours >> colour & 1
    ]


def _branches(steps: Sequence[effects.Step], kinds: Kinds) -> list[Making] | None:
    """The steps as makings; None unless they only add mana, and a condition only adds more."""
    if len(steps) != 1:
        return None
    step = steps[0]
    if isinstance(step, Add):
        return makings_of(step, kinds)
    if not isinstance(step, If) or not (more := _branches(step.then, kinds)):
        return None
    less = _branches(step.otherwise, kinds) if step.otherwise else []
    if less is None or any(each.net > more[0].net or each.conditions for each in less):
        return None
    return [replace(each, conditions=step.conditions + each.conditions) for each in more] + less


def _energy_in(cost: effects.Cost) -> int:
    match cost:
        case effects.PlayerCounters("energy", int(number)):
            return max(0, -number)
        case _:
            return 0


def as_makings(ability: Ability, face: Face, kinds: Kinds) -> list[Making] | None:
    """The ways in which an ability makes mana; None if it does more, and so is a move."""
    if ability.trigger is not effects.Trigger.ACTIVATED or ability.once_a_turn or ability.casts:
        return None
    steps, counters, life, energy = ability.steps, 0, 0, 0
    if steps and isinstance(pain := steps[-1], LifeChange) and isinstance(pain.amount, int):
        steps, life = steps[:-1], pain.amount * (not pain.is_gain)
    branches = None if ability.in_graveyard else _branches(steps, kinds)
    taps = sacrifices = False
    for cost in ability.costs:
        if cost == Tap():
            taps = True
        elif cost == Move(effects.Zone.THIS, effects.Zone.GRAVEYARD):
            sacrifices = True
        elif isinstance(cost, Counters) and isinstance(cost.number, int) and cost.number < 0:
            counters -= cost.number
        elif isinstance(cost, Life) and isinstance(cost.number, int):
            life += cost.number
        elif paid := _energy_in(cost):
            energy += paid
        elif not isinstance(cost, ManaCost):
            return None
    mana = costs_of(ability.costs)[0]
    if branches is None or not (taps or sacrifices) or mana.total > _MOST_INPUT or mana.xs:
        return None
    if (mana.total and (sacrifices or counters or energy)) or (
        sacrifices and abilities_of(face, effects.Trigger.DIES, effects.Trigger.LEAVES)
    ):
        return None
    is_dear = sacrifices or Keyword.STAYS_TAPPED in face.effects
    price = codes.DEAR * is_dear + sacrifices + _WEARING * min(counters + energy, 9)
    costs = (mana, taps, sacrifices, counters, price + _PAINFUL * min(life, 9), life, energy)
    return [
        Making(each.add, each.lots, ability.conditions + each.conditions, *costs)
        for each in branches
        if each.lots
    ]


def makings_on(face: Face, kinds: Kinds) -> list[Making]:
    """A permanent's own ways to make mana, those that make the most last."""
    abilities = effects_of(face, Ability)
    makings = [each for ability in abilities for each in as_makings(ability, face, kinds) or ()]
    return sorted(_merged(makings), key=lambda each: (each.net, each.input.total, each.price))


def _merged(makings: Sequence[Making]) -> Iterator[Making]:
    """Yield the makings, joining those that make one mana and differ only in its colour."""

    def rest(making: Making) -> Making | None:
        is_single = len(making.lots) == 1 == making.add.times and not making.lots[0][1]
        return replace(making, add=replace(making.add, mana=()), lots=()) if is_single else None

    rests = [rest(each) for each in makings]
    for at, (making, own) in enumerate(zip(makings, rests, strict=True)):
        if own is None:
            yield making
        elif rests.index(own) == at:
            alike = [each for each, other in zip(makings, rests, strict=True) if other == own]
            colours = union(each.lots[0][0] for each in alike)
            yield replace(making, lots=((colours, Palette.FIXED),))


def outdoes(making: Making, other: Making) -> bool:
    pairs = zip(making.lots, other.lots, strict=False)
    return (
        all(each.add.times == 1 and not each.input.total for each in (making, other))
        and making.is_fixed
        and making.price <= other.price
        and making.net >= other.net
        and all(not theirs & ~ours for (ours, _), (theirs, _) in pairs)
    )


def _spells(cards: Filter, draft: Draft) -> list[int]:
    return [kind for kind in draft.kinds.fitting(cards) if not draft.kinds.sides[kind].is_land]


def _spenders(add: Add, draft: Draft) -> int:
    """The filter of what the mana is for. A land stands for its abilities, since none is cast."""
    if add.only_for is None:
        return NONE
    spells = _spells(add.only_for, draft)
    lands = draft.kinds.fitting(add.only_for).difference(spells)
    return draft.filter_of(lands if add.for_abilities else spells, Zone.STACK)


def help_of(face: Face, draft: Draft, kind: int, *, makes_mana: bool) -> list[Mode]:
    """A permanent's modes for convoke and improvise. A plain mana artifact does not improvise."""
    modes = []
    for keyword, helps, colours in (
        (Keyword.CONVOKE, "creature" in face.types, bits_of(face.colours)),
        (Keyword.IMPROVISE, "artifact" in face.types and not makes_mana, 0),
    ):
        offers = [(draft.kinds.having(keyword), list[int]())] if helps else []
        for assist in dict.fromkeys(parts_of(draft.kinds.faces, effects.Assist) if helps else ()):
            if assist.keyword is keyword:
                offers.append((_spells(assist.spells, draft), draft.in_force(assist)))
        for spells, needs in (offer for offer in offers if offer[0]):
            draft.numbers_read.update(["colours"] * (keyword is Keyword.CONVOKE))
            draft.seen[Zone.BOARD].add(kind)
            only_for, mana = draft.filter_of(spells, Zone.STACK), colours | codes.GENERIC
            mode = Mode(add_all(draft.lots, [Lot(mana, 1)]), NONE, NONE, only_for, is_help=True)
            mode.amount, mode.colours = 1, mana + codes.MASKS * (only_for + 1)
            mode.conditions = draft.conditions((), needs=needs)
            modes.append(mode)
    return modes


def mode_of(making: Making, draft: Draft, this: int) -> Mode:
    add = making.add
    lots = [Lot(mana, count, palette) for (mana, palette), count in Counter(making.lots).items()]
    palettes = {lot.palette for lot in lots}
    if Palette.COLOURS_OF in palettes:
        draft.numbers_read.add("colours")
    reads_board = palettes & {Palette.COLOURS_OF, Palette.MADE_BY}
    mode = Mode(
        lots=add_all(draft.lots, lots),
        times=NONE if add.times == 1 else draft.amount(add.times, this),
        among=draft.filter(add.among if reads_board else None, Zone.BOARD),
        only_for=_spenders(add, draft),
        conditions=draft.conditions(making.conditions, this),
        input=making.input,
        taps=making.taps,
        sacrifices=making.sacrifices,
        counters=making.counters,
        price=making.price,
        life=making.life,
        energy=making.energy,
    )
    if making.energy:
        draft.stock(Measure.ENERGY)
    if palettes == {Palette.FIXED} and isinstance(add.times, int):
        mode.amount = min(MANY, len(making.lots) * add.times)
        mode.colours = (
            union(lot.mana for lot in lots) | codes.GENERIC | codes.MASKS * (mode.only_for + 1)
        )
        mode.twice = union(lot.mana for lot in lots if lot.count * add.times > 1)
    return mode
