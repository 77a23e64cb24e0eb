"""Effects as notation. It needs no parser."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.cards.notation import vocabulary as words
from deckodds.cards.notation.parts import LARGEST_HAND, drawing_until
from deckodds.cards.notation.phrases import amount, cards, conditions
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Add, Cost, Effect, Move, Step, Trigger, Zone
from deckodds.model.filters import ANY
from deckodds.model.mana import ManaCost

_THIS_TO_GRAVEYARD = Move(Zone.THIS, Zone.GRAVEYARD)
_AFTER_LOOK = {Zone.GRAVEYARD: "mill", Zone.TOP: "reorder"}


def write_all(effects: Sequence[Effect]) -> list[str]:
    """One card's effects, a line each. Only here is it known whether a spell has several modes."""
    modes = sum(isinstance(each, Ability) and each.trigger is Trigger.SPELL for each in effects)
    return [write(effect, as_mode=modes > 1) for effect in effects]


def write(effect: Effect, *, as_mode: bool = False) -> str:
    match effect:
        case Ability(Trigger.SPELL, steps, (), (), _, False) if not as_mode:
            return _steps(steps)
        case Ability():
            return _cycling(effect) or f"{_head(effect)}: {_steps(effect.steps)}"
        case fx.EntersTapped(unless):
            return "enters tapped" + _clause("unless", conditions(unless))
        case fx.ExtraCost(costs, to_enter):
            return f"{'cost to enter' if to_enter else 'extra cost'}: {_costs(costs)}"
        case fx.ChooseColour(colours, imprint):
            choice = _clause("from", _either(colours) if colours != "WUBRG" else "")
            return f"choose a colour{choice}" + _clause("by exiling", cards(imprint or ()))
        case fx.Enchant(fitting):
            return f"enchant {cards(fitting)}"
        case fx.Bonus(add, tapped):
            what = "the enchanted land" if tapped is None else cards(tapped)
            return f"when you tap {what} for mana: {_add(add)}"
        case fx.Grant(fitting, add, only_if):
            return f"each {cards(fitting)} has tap: {_add(add)}{_clause('if', conditions(only_if))}"
        case fx.Discount(less, spells):
            what = "this" if spells is None else f"each {cards(spells, 'spell')}"
            return f"{what} costs {amount(less)} less"
        case fx.ExtraLands(number):
            return f"play {_counted(number, 'extra land')} each turn"
        case fx.Counters(number):
            return f"enters with {_counted(number, 'counter')}"
    return words.KEYWORDS[effect]


def _clause(word: str, rest: str) -> str:
    return f" {word} {rest}" if rest else ""


def _counted(number: int, noun: str) -> str:
    """Unlike `model.words.counted`, with no comma in 1000, which could not be read back."""
    return f"{number} {noun}{'s' * (number != 1)}"


def _cycling(ability: Ability) -> str | None:
    paid = ability.costs[:-1]
    plain = Ability(Trigger.FROM_HAND, ability.steps, (*paid, _THIS_TO_GRAVEYARD))
    match ability.steps if paid and ability == plain else ():
        case (fx.Draw(1),):
            return f"cycling {_costs(paid)}"
        case (Move() as move,) if move == Move(Zone.LIBRARY, Zone.HAND, 1, move.cards):
            return f"cycling {_costs(paid)} for {cards(move.cards)}"
    return None


def _head(ability: Ability) -> str:
    in_hand = ability.trigger is Trigger.FROM_HAND
    terms = [
        "discard this" if in_hand and cost == _THIS_TO_GRAVEYARD else _cost(cost)
        for cost in ability.costs
    ]
    terms += ["once a turn"] * ability.once_a_turn
    if ability.trigger in words.WATCHING:
        noun = "spell" if ability.trigger is Trigger.YOU_CAST else "card"
        terms.insert(0, words.WATCHING[ability.trigger].format(cards(ability.watch, noun)))
    elif ability.trigger is not Trigger.ACTIVATED or not terms:
        terms.insert(0, words.MOMENTS[ability.trigger])
    if ability.conditions:
        terms.append(f"if {conditions(ability.conditions)}")
    return ", ".join(terms)


def _costs(costs: Sequence[Cost]) -> str:
    return ", ".join(map(_cost, costs))


def _cost(cost: Cost) -> str:
    match cost:
        case ManaCost():
            return str(cost)
        case fx.Tap(fitting, number):
            return "tap" if fitting is None else f"tap {number} {cards(fitting)}"
        case fx.Life(number):
            return f"pay {number} life"
    return "sacrifice" if cost == _THIS_TO_GRAVEYARD else _step(cost)


def _steps(steps: Sequence[Step]) -> str:
    return "; ".join(_each_step(tuple(steps))) or "nothing"


def _each_step(steps: tuple[Step, ...]) -> list[str]:
    written: list[str] = []
    for at, (before, step) in enumerate(zip((None, *steps), steps, strict=False)):
        if size := _hand_drawn(steps[at:]):
            return [*written, f"draw until {size} in hand", *_each_step(steps[at + size :])]
        if not isinstance(step, Move) or step != Move(Zone.LOOKED_AT, step.to, None):
            written.append(_step(step))
        elif not isinstance(before, fx.Look) or before.until:
            written.append(f"rest to {words.ZONES[step.to]}")
        elif step.to in _AFTER_LOOK:
            written[-1] = f"{_AFTER_LOOK[step.to]} {amount(before.amount)}"
        else:
            written.append(_step(step))
    return written


def _hand_drawn(steps: tuple[Step, ...]) -> int:
    """The size of the hand that the first steps fill, or 0."""
    sizes = range(1, min(len(steps), LARGEST_HAND) + 1)
    return next((size for size in sizes if steps[:size] == drawing_until(size)), 0)


def _branch(branch: fx.If) -> str:
    """Single steps need no brackets."""
    when = conditions(branch.conditions)
    then, otherwise = _each_step(branch.then), _each_step(branch.otherwise)
    nested = any(isinstance(step, fx.If) for step in branch.then + branch.otherwise)
    if len(then) == 1 and len(otherwise) <= 1 and not nested:
        return f"{then[0]} if {when}" + "".join(f", else {step}" for step in otherwise)
    rest = f" else ({_steps(branch.otherwise)})" if otherwise else ""
    return f"if {when} then ({_steps(branch.then)}){rest}"


def _step(step: Step) -> str:
    match step:
        case fx.Look(number, tuple(until)):
            return f"look until {amount(number)} {cards(until)}"
        case fx.Draw() | fx.Scry() | fx.Surveil() | fx.Look():
            return f"{type(step).__name__.lower()} {amount(step.amount)}"
        case Move():
            return _move(step)
        case fx.Shuffle(optional):
            return "may " * optional + "shuffle"
        case Add():
            return _add(step)
        case fx.Create(token, number, tapped):
            return f"create {amount(number)} {token.name}" + " tapped" * tapped
        case fx.ExtraLands(lands):
            return f"play {_counted(lands, 'extra land')} this turn"
        case fx.Untap(number, fitting):
            return "untap it" if fitting is None else f"untap {amount(number)} {cards(fitting)}"
        case fx.Counters(change):
            return ("-" if change < 0 else "+") + _counted(abs(change), "counter")
        case fx.If():
            return _branch(step)
    return f"next upkeep ({_steps(step.steps)})"


def _move(move: Move) -> str:
    to = f" to {words.ZONES[move.to]}"
    if move.origin is Zone.THIS:
        if move.optional:
            return f"may {_move(replace(move, optional=False))}"
        short = {Zone.GRAVEYARD: "sacrifice this", Zone.EXILE: "exile this"}
        return short.get(move.to, f"move this{to}")
    picked = _picked(move)
    match move.origin, move.to:
        case Zone.LIBRARY | Zone.LOOKED_AT, _:
            verb = "search" if move.origin is Zone.LIBRARY else "take"
            return f"{verb} {picked}{to * (move.to is not Zone.HAND)}"
        case Zone.HAND, Zone.GRAVEYARD:
            return f"discard {picked}"
        case Zone.BATTLEFIELD, Zone.GRAVEYARD:
            return f"sacrifice {picked}"
        case _, Zone.EXILE:
            return f"exile {picked} from {words.ZONES[move.origin]}"
    return f"move {picked} from {words.ZONES[move.origin]}{to}"


def _picked(move: Move) -> str:
    if move.amount is None:
        number = "any number of" if move.optional else "all"
    else:
        number = "up to " * move.optional + amount(move.amount)
    needs_noun = move.other or number == "any number of"
    parts = (
        number,
        "other" * move.other,
        cards(move.cards, "cards") if move.cards != ANY or needs_noun else "",
        f"{words.BOUNDS[move.exact_value]} {amount(move.value)}" if move.value else "",
        "" if move.names == "any" else words.NAMES[move.names],
        "at random" * move.at_random,
    )
    return " ".join(filter(None, parts))


def _add(add: Add) -> str:
    spelt = [mana for mana in add.mana if isinstance(mana, str) and mana != "WUBRG"]
    if len(spelt) == len(add.mana) > 1:
        made = "".join(map(_symbol, spelt))
    else:
        made = " and ".join(_mana(mana, add) for mana in add.mana)
    return (
        f"add {made}"
        + _clause("times", amount(add.times) if add.times != 1 else "")
        + " all one colour" * add.one_colour
        + _clause("only for", cards(add.only_for or (), "spell"))
    )


def _mana(mana: str | fx.Palette, add: Add) -> str:
    if isinstance(mana, fx.Palette):
        among = f" {cards(add.among)}" if mana in words.PALETTES_AMONG else ""
        return words.PALETTES[mana] + among
    if mana == "WUBRG":
        return "any colour"
    return _either(mana) if len(add.mana) == 1 else _symbol(mana)


def _symbol(colours: str) -> str:
    return "{" + "/".join(colours) + "}"


def _either(colours: str) -> str:
    return " or ".join(map(_symbol, colours))
