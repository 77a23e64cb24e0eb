"""Reads the keywords: other ways to cast a card, and abilities that go by one word."""

import re
from collections.abc import Callable
from dataclasses import replace

from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.kinds import filter_of, kind_of
from deckodds.cards.oracle.move_builder import cascading
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.parts import Read
from deckodds.cards.oracle.phrases import PAID_X, UnreadError
from deckodds.cards.oracle.text import Line
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Cost, Deed, Effect, Keyword, Move, Trigger, Way, Zone
from deckodds.model.errors import InputError
from deckodds.model.faces import Face, Printed
from deckodds.model.filters import ANY, Condition, Each, Filter, Is, Measure, Within, of_type
from deckodds.model.mana import ManaCost

Costs = tuple[Cost, ...]
Effects = tuple[Effect, ...]

BLITZ = Deed.HASTE, fx.Later((Move(Zone.THAT, Zone.GRAVEYARD), fx.Draw()), Trigger.END_STEP)

_DIES = Move(Zone.THIS, Zone.GRAVEYARD)
_EXILE_THIS = Move(Zone.THIS, Zone.EXILE)
_CAST_ANOTHER = (Condition(Measure.CAST_THIS_TURN),)
_BARGAIN = of_type("artifact") + of_type("enchantment") + of_type("token")
_MOST_OPPONENTS = 3
_MOST_KICKS = 6
_MOST_POWER = 10
_WEARERS = {
    "living weapon": ("Phyrexian Germ", "B", 0),
    "for mirrodin!": ("Rebel", "R", 2),
    "job select": ("Hero", "", 1),
}
_KEEPS_ALIVE = re.compile(r"Equipped creature gets \+\w+/\+[1-9][0-9]?(?! for each (?!artifact))")
_CRAFT = re.compile(r"craft with (\w+) ((?:\{[^{}x]+\})+)$")


def _at_end(to: Zone) -> fx.Later:
    return fx.Later((Move(Zone.THAT, to),), Trigger.END_STEP)


def without_other(costs: Costs) -> Costs:
    """The costs without "other", since a spell has left the graveyard when they are paid."""
    return tuple(replace(cost, other=False) if isinstance(cost, Move) else cost for cost in costs)


def _set_aside(cost: Costs, way: Way) -> Effects:
    return Ability(Trigger.FROM_HAND, (), (*cost, Move(Zone.THIS, Zone.PLOTTED))), way


def _buried(costs: Costs, *steps: fx.Step) -> Effects:
    return (Ability(Trigger.ACTIVATED, steps, costs, in_graveyard=True),)


def _encore(costs: Costs) -> Effects:
    one = fx.Copy(Zone.THIS), Deed.HASTE, _at_end(Zone.GRAVEYARD)
    more = [
        fx.If((Condition(Measure.OPPONENTS, ANY, number),), one)
        for number in range(2, _MOST_OPPONENTS + 1)
    ]
    return _buried((*costs, _EXILE_THIS), *one, *more)


def _echo(costs: Costs) -> Effects:
    due = fx.Later((fx.Either(((fx.Pay(costs),), (_DIES,))),), Trigger.UPKEEP)
    return (Ability(Trigger.ENTERS, (due,)),)


def _cumulative(costs: Costs) -> Effects:
    match costs:
        case (ManaCost((number,)),) if number.isdigit():
            pay = fx.Pay((ManaCost(("X",)),), Each(Measure.COUNTERS, times=int(number)))
        case (fx.Life(int(life)),):
            pay = fx.Pay((fx.Life(Each(Measure.COUNTERS, times=life)),))
        case _:
            raise UnreadError
    return (Ability(Trigger.UPKEEP, (fx.Counters(1), fx.Either(((pay,), (_DIES,))))),)


def _multikicker(costs: Costs) -> Effects:
    match costs:
        case (ManaCost((number,)),) if number in ("1", "2", "3"):
            return (fx.ExtraCost((ManaCost(("X",) * int(number)),)),)
        case (ManaCost(symbols),):
            kicks = range(1, _MOST_KICKS + 1)
            return tuple(Way(costs=(ManaCost(symbols),) * n, keeps_cost=True, x=n) for n in kicks)
    raise UnreadError


def _harmonize(costs: Costs) -> Effects:
    """Flashback, and one more way for each power that the tapped creature may have."""
    symbols = [symbol for cost in costs if isinstance(cost, ManaCost) for symbol in cost.symbols]
    most = _MOST_POWER if "X" in symbols else sum(int(each) for each in symbols if each.isdigit())
    way = Way(Zone.GRAVEYARD, costs, to=Zone.EXILE)
    taps = {
        n: fx.Tap(((Is("creature"), Within("power", n)),))
        for n in range(1, min(most, _MOST_POWER) + 1)
    }
    return way, *(replace(way, costs=(*costs, tap), discount=n) for n, tap in taps.items())


def _impending(turns: int, costs: Costs) -> Effects:
    waiting = (Condition(Measure.COUNTERS),)
    return (
        Way(costs=costs, is_noted=True),
        fx.Counters(Each(Measure.OTHER_COST, times=turns)),
        fx.Gain(ANY, conditions=waiting, is_own=True, lost=("creature",)),
        Ability(Trigger.END_STEP, (fx.Counters(-1),), conditions=waiting),
    )


def _craft(material: Filter, costs: Costs) -> Effects:
    """An ability for each place that the one other card may come from."""
    moves = (
        Move(Zone.BATTLEFIELD, Zone.EXILE, 1, material, other=True),
        Move(Zone.GRAVEYARD, Zone.EXILE, 1, material),
    )
    return tuple(
        Ability(Trigger.ACTIVATED, (Deed.RETURN_TRANSFORMED,), (*costs, move)) for move in moves
    )


def _with_wearer(words: str, printed: Printed) -> Effects:
    """An Equipment's trigger that creates a token and attaches the Equipment to it."""
    name, colours, size = _WEARERS[words]
    if not size and not _KEEPS_ALIVE.search(printed.text):
        raise UnreadError
    types = frozenset({"token", "creature", *name.lower().split()})
    token = Face(name, None, types, frozenset(colours), size, size, (Keyword.FRAIL,) * (not size))
    return (Ability(Trigger.ENTERS, (fx.Create(token), fx.Attach(ANY, that=True))),)


def _emerge(costs: Costs) -> Effects:
    """The ways to emerge: one for each mana value that the sacrificed creature may have."""
    match costs:
        case (ManaCost((generic, *coloured)),) if re.fullmatch("[0-9]", generic):
            return tuple(
                Way(costs=(ManaCost((str(int(generic) - less), *coloured)), _offering(less)))
                for less in range(int(generic) + 1)
            )
    raise UnreadError


def _offering(least: int) -> Move:
    return Move(Zone.BATTLEFIELD, Zone.GRAVEYARD, 1, ((Is("creature"), Within("mv", least)),))


_PRICED: dict[str, Callable[[Costs], Effects]] = {
    "flashback": lambda costs: (Way(Zone.GRAVEYARD, costs, to=Zone.EXILE),),
    "harmonize": _harmonize,
    "escape": lambda costs: (Way(Zone.GRAVEYARD, without_other(costs)),),
    "kicker": lambda costs: (Way(costs=costs, keeps_cost=True),),
    "multikicker": _multikicker,
    "buyback": lambda costs: (Way(costs=costs, keeps_cost=True, to=Zone.HAND),),
    "emerge": _emerge,
    "surge": lambda costs: (Way(costs=costs, conditions=_CAST_ANOTHER),),
    "evoke": lambda costs: (Way(costs=costs, afterwards=(Move(Zone.THAT, Zone.GRAVEYARD),)),),
    "miracle": lambda costs: (Ability(Trigger.DRAWN_FIRST, (Move(Zone.THIS, Zone.CAST),), costs),),
    "dash": lambda costs: (Way(costs=costs, afterwards=(Deed.HASTE, _at_end(Zone.HAND))),),
    "blitz": lambda costs: (Way(costs=costs, afterwards=BLITZ),),
    "warp": lambda costs: (Way(costs=costs, afterwards=(_at_end(Zone.PLAYABLE_ALWAYS),)),),
    "plot": lambda costs: _set_aside(costs, Way(Zone.PLOTTED)),
    "foretell": lambda costs: _set_aside((ManaCost(("2",)),), Way(Zone.PLOTTED, costs)),
    "madness": lambda costs: (Ability(Trigger.DISCARDED, (Move(Zone.THIS, Zone.CAST),), costs),),
    "unearth": lambda costs: _buried(
        costs, Move(Zone.THIS, Zone.BATTLEFIELD), Deed.HASTE, Deed.FINALITY, _at_end(Zone.EXILE)
    ),
    "embalm": lambda costs: _buried((*costs, _EXILE_THIS), fx.Copy(Zone.THIS)),
    "eternalize": lambda costs: _buried(
        (*costs, _EXILE_THIS), fx.Copy(Zone.THIS, form=fx.Form(("zombie",), (4, 4), is_added=True))
    ),
    "offspring": lambda costs: (
        Way(
            costs=costs,
            keeps_cost=True,
            afterwards=(fx.Copy(Zone.THAT, form=fx.Form(size=(1, 1))),),
        ),
    ),
    "encore": _encore,
    "echo": _echo,
    "cumulative upkeep": _cumulative,
    "equip": lambda costs: (Ability(Trigger.ACTIVATED, (fx.Attach(of_type("creature")),), costs),),
}
_PLAIN: dict[str, Effect] = {
    "haste": Keyword.HASTE,
    "vigilance": Keyword.VIGILANCE,
    "defender": Keyword.DEFENDER,
    "delve": Keyword.DELVE,
    "lifelink": Keyword.LIFELINK,
    "convoke": Keyword.CONVOKE,
    "improvise": Keyword.IMPROVISE,
    "storm": Keyword.STORM,
    "aftermath": Way(Zone.GRAVEYARD, to=Zone.EXILE),
    "retrace": Way(Zone.GRAVEYARD, (Move(Zone.HAND, Zone.GRAVEYARD, 1, of_type("land")),), True),
    "jump-start": Way(Zone.GRAVEYARD, (Move(Zone.HAND, Zone.GRAVEYARD),), True, to=Zone.EXILE),
    "bargain": Way(costs=(Move(Zone.BATTLEFIELD, Zone.GRAVEYARD, 1, _BARGAIN),), keeps_cost=True),
}
_WITH_COST = re.compile(rf"({'|'.join(_PRICED)})(?: (?=\{{)|—)([^.]+)")
_WITH_NUMBER = re.compile(
    r"(dredge|hideaway|suspend|impending) ([1-9][0-9]?)(?:—((?:\{[^{}x]+\})+))?"
)
IS_KEYWORD = re.compile(
    rf"(?:{'|'.join([*_PLAIN, *_WEARERS])}|cascade)$|{_WITH_COST.pattern}|{_WITH_NUMBER.pattern}"
    rf"|{_CRAFT.pattern}"
)
_ONLY_IF_NOTED = ("kicker", "bargain")


def keyword(line: Line, setting: Setting, printed: Printed) -> Read:
    words = line.words
    name, effects = words, _effects(words, setting, printed)
    if found := _WITH_COST.fullmatch(words):
        name = found[1]
    if name in _ONLY_IF_NOTED and name != setting.noted:
        raise UnreadError
    if name == setting.noted:
        effects = tuple(replace(e, is_noted=True) if isinstance(e, Way) else e for e in effects)
    return Read(effects)


def _effects(words: str, setting: Setting, printed: Printed) -> Effects:
    if found := _WITH_COST.fullmatch(words):
        has_x = "{x}" in found[2] or " x " in found[2]
        if has_x and found[1] in ("madness", "kicker", "plot", "echo"):
            raise UnreadError
        if found[1] == "multikicker" and "X" in printed.cost.upper():
            raise UnreadError
        return _PRICED[found[1]](costs_of(found[2], replace(setting, x=PAID_X)))
    if found := _WITH_NUMBER.fullmatch(words):
        return _numbered(found[1], int(found[2]), found[3], setting)
    if (found := _CRAFT.fullmatch(words)) and kind_of(found[1]) == found[1]:
        return _craft(filter_of([found[1]]), costs_of(found[2], setting))
    if words in _WEARERS:
        return _with_wearer(words, printed)
    if words == "cascade":
        value = _cost(printed).value
        if not value or "X" in printed.cost.upper():
            raise UnreadError
        return (Ability(Trigger.CAST, cascading(value - 1)),)
    if words == "aftermath":
        return (Way(Zone.GRAVEYARD, (_cost(printed),), to=Zone.EXILE),)
    if words not in _PLAIN or (words == "storm" and not setting.own_types & {"instant", "sorcery"}):
        raise UnreadError
    return (_PLAIN[words],)


def _numbered(name: str, number: int, cost: str | None, setting: Setting) -> Effects:
    if name == "suspend":
        return (fx.Suspend(number, parse("cost", cost or "", setting)),)
    if name == "impending":
        return _impending(number, (parse("cost", cost or "", setting),))
    if name == "dredge":
        return (fx.Dredge(number),)
    hide = Move(Zone.LOOKED_AT, Zone.WITH_THIS), Move(Zone.LOOKED_AT, Zone.BOTTOM, None)
    return (Ability(Trigger.ENTERS, (fx.Look(number), *hide)),)


def _cost(printed: Printed) -> ManaCost:
    try:
        return ManaCost.read(printed.cost)
    except InputError:
        raise UnreadError from None
