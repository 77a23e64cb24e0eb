"""Effects as notation. It needs no parser."""

from collections.abc import Sequence

from deckodds.cards.notation import short_forms
from deckodds.cards.notation import vocabulary as words
from deckodds.cards.notation.cost_writer import (
    add_of,
    any_of,
    cost_of,
    costs_of,
    counters_of,
    move_of,
    place,
    value_of,
)
from deckodds.cards.notation.phrases import (
    amount,
    article,
    cards,
    clause,
    conditions,
    counted,
    description,
    form_of,
    in_quotes,
    size_of,
    types,
)
from deckodds.cards.printed import BASIC_TYPES
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Effect, Move, Step, Trigger, Zone
from deckodds.model.faces import Face
from deckodds.model.filters import Conditions, Filter, Is
from deckodds.model.tokens import TOKENS


def write_all(effects: Sequence[Effect]) -> list[str]:
    """One card's effects, a line each. Only here is it known whether a spell has several modes."""
    modes = sum(isinstance(each, Ability) and each.trigger is Trigger.SPELL for each in effects)
    lines: list[str] = []
    while effects:
        line, size = short_forms.of_effects(effects) or (_in_full(effects[0], modes > 1), 1)
        lines.append(line)
        effects = effects[size:]
    return lines


def write(effect: Effect) -> str:
    return write_all([effect])[0]


def _bracketed(effects: Sequence[Effect]) -> str:
    return f"({' | '.join(write_all(effects)) or 'nothing'})"


def _in_full(effect: Effect, as_mode: bool) -> str:
    match effect:
        case Ability(Trigger.SPELL, steps) if (
            effect == Ability(Trigger.SPELL, steps) and not as_mode
        ):
            return _steps(steps)
        case Ability():
            return f"{_head(effect)}: {_steps(effect.steps)}"
        case fx.Keyword():
            return words.KEYWORDS[effect]
    return _on_casting(effect) or _on_entering(effect) or _standing(effect)


def _on_casting(effect: Effect) -> str | None:
    match effect:
        case fx.ExtraCost(costs, to_enter):
            return f"{'cost to enter' if to_enter else 'extra cost'}: {costs_of(costs)}"
        case fx.Way():
            return _way(effect)
        case fx.Requires(only_if, to_enter):
            return f"{'enters' if to_enter else 'cast'} only if {conditions(only_if)}"
        case fx.Limit(word):
            return f"once a turn for {in_quotes(word)}"
        case fx.Evolves(names):
            return f"evolves from {' and '.join(map(in_quotes, names))}"
        case fx.Discount(less, spells, only_if):
            what = "this" if spells is None else f"each {cards(spells, 'spell')}"
            return f"{what} costs {amount(less)} less{_if(only_if)}"
        case fx.LifeForMana(colour):
            return f"life can pay for {any_of(colour)}"
        case fx.Suspend(turns, cost, sooner):
            return f"suspend {turns} for {cost}" + clause("or sooner for", costs_of(sooner))
        case fx.Dredge(number):
            return f"dredge {number}"
    return None


def _on_entering(effect: Effect) -> str | None:
    match effect:
        case fx.EntersTapped(unless, life):
            ways_out = conditions(unless), f"you pay {life} life" if life else ""
            return "enters tapped" + clause("unless", " or ".join(filter(None, ways_out)))
        case fx.EnterUntapped(fitting):
            return f"each {cards(fitting)} enters untapped"
        case fx.ChooseColour(colours, imprint):
            choice = clause("from", any_of(colours) if colours != "WUBRG" else "")
            return f"choose a colour{choice}" + clause("by exiling", cards(imprint or ()))
        case fx.ChooseLandType(choices):
            listed = " or ".join(types(choices)) if choices != tuple(BASIC_TYPES) else ""
            return "choose a land type" + clause("from", listed)
        case fx.Become():
            return f"may enter as a copy of {_original(effect)}"
        case fx.Enchant(fitting):
            return f"enchant {cards(fitting)}"
        case fx.Counters(number):
            return f"enters with {counted(number, 'counter')}"
    return None


def _standing(effect: Effect) -> str:
    match effect:
        case fx.Bonus(add, tapped, made, is_imprinted):
            what = "the enchanted land" if tapped is None else cards(tapped)
            what += " with the exiled name" * is_imprinted
            mana = words.PALETTES[made] if isinstance(made, fx.Palette) else any_of(made)
            return f"when you tap {what} for {mana or 'mana'}: {add_of(add)}"
        case fx.Grant(fitting, add, only_if):
            return f"{_subject(fitting)} has tap: {add_of(add)}{_if(only_if)}"
        case fx.Ban(fitting):
            return f"you cannot play {cards(fitting)}"
        case fx.Gain():
            return _gain(effect)
        case fx.Assist(spells, keyword):
            return f"each {cards(spells, 'spell')} can use {words.KEYWORDS[keyword]}"
        case fx.TokenSet(tokens):
            return f"tokens come as a set of {' and '.join(token.name for token in tokens)}"
        case fx.Multiply(fitting, factor):
            return f"each {cards(fitting)} makes {factor} times as much mana"
        case fx.ExtraLands(number):
            return f"play {counted(number, 'extra land')} each turn"
    assert isinstance(effect, fx.ExtraDraw), effect
    return words.EXTRA_DRAWS[effect.doubles] + _if(effect.conditions)


def _if(only_if: Conditions) -> str:
    return clause("if", conditions(only_if))


def _subject(fitting: Filter | None) -> str:
    return "the host" if fitting is None else f"each {cards(fitting)}"


def _gain(gain: fx.Gain) -> str:
    added = " ".join([*size_of(gain.size), *types(gain.types)])
    gifts = [f"is also {article(added)} {added}"] if added else []
    if gain.lost:
        gifts.append(f"is no longer a {' '.join(types(gain.lost))}")
    if gain.effects or not gifts:
        gifts.append(f"has {_bracketed(gain.effects)}")
    where = " while this is in graveyard" * gain.in_graveyard
    subject = "this" if gain.is_own else _subject(gain.cards)
    return f"{subject} {' and '.join(gifts)}{where}{_if(gain.conditions)}"


def _way(way: fx.Way) -> str:
    has_lands = any(not group or Is("land") in group for group in way.cards or ())
    what = "this" if way.cards is None else cards(way.cards, "card" if has_lands else "spell")
    origin = f" from {place(way.origin)}" * (way.origin is not Zone.HAND)
    if way.keeps_cost:
        price = clause("for its cost plus", costs_of(way.costs))
    else:
        price = f" for {costs_of(way.costs) or 'free'}"
    terms = (
        f"you may {'play' if has_lands else 'cast'} {what}{origin}{price}",
        f"{way.discount} less" * bool(way.discount),
        f"where X is {way.x}" * bool(way.x),
        "as its special cost" * way.is_noted,
        "once a turn" * way.once_a_turn,
        _if(way.conditions).strip(),
        f"then to {place(way.to)}" if way.to else "",
        f"then ({_steps(way.afterwards)})" if way.afterwards else "",
    )
    return ", ".join(filter(None, terms))


def _head(ability: Ability) -> str:
    in_hand = ability.trigger is Trigger.FROM_HAND
    terms = ["in graveyard"] * ability.in_graveyard
    terms += [
        "discard this" if in_hand and cost == Move(Zone.THIS, Zone.GRAVEYARD) else cost_of(cost)
        for cost in ability.costs
    ]
    terms += ["once a turn"] * ability.once_a_turn
    terms += ["once for all"] * ability.is_batched
    terms += [f"with X at most {amount(ability.most_x)}"] if ability.most_x else []
    terms += [words.CASTS[ability.casts]] if ability.casts else []
    terms += [write(fx.Limit(word)) for word in ability.limits]
    if ability.trigger in words.WATCHING:
        noun = "spell" if ability.trigger is Trigger.YOU_CAST else "card"
        terms.insert(0, words.WATCHING[ability.trigger].format(cards(ability.watch, noun)))
    elif ability.trigger is not Trigger.ACTIVATED or not terms:
        terms.insert(0, words.MOMENTS[ability.trigger])
    if ability.conditions:
        terms.append(f"if {conditions(ability.conditions)}")
    return ", ".join(terms)


def _steps(steps: Sequence[Step]) -> str:
    return "; ".join(_each_step(tuple(steps))) or "nothing"


def _each_step(steps: tuple[Step, ...]) -> list[str]:
    written: list[str] = []
    at = 0
    while at < len(steps):
        step, before = steps[at], steps[at - 1] if at else None
        short = short_forms.of_steps(steps[at:])
        is_rest = not isinstance(before, fx.Look) or before.until
        if is_rest and isinstance(step, Move) and step == Move(Zone.LOOKED_AT, step.to, None):
            short = f"rest to {place(step.to)}", 1
        text, size = short or (_step(step), 1)
        written.append(text)
        at += size
    return written


def _step(step: Step) -> str:
    match step:
        case fx.Look(number, tuple(until), value, is_named):
            which = value_of(value, is_exact=False) + f" {words.NAMES['chosen']}" * is_named
            return f"look until {amount(number)} {cards(until)}{which}"
        case fx.NameCard(fitting):
            return f"name a {cards(fitting)}"
        case fx.Draw() | fx.Scry() | fx.Surveil() | fx.Look():
            return f"{type(step).__name__.lower()} {amount(step.amount)}"
        case Move():
            return move_of(step)
        case fx.Shuffle(optional):
            return "may " * optional + "shuffle"
        case fx.Add():
            return add_of(step)
        case fx.ExtraLands(lands):
            return f"play {counted(lands, 'extra land')} this turn"
        case fx.LifeChange(number, is_gain):
            return f"{'gain' if is_gain else 'lose'} {amount(number)} life"
        case fx.Deed():
            return words.DEEDS[step]
    return _on_permanents(step) or _enclosing(step)


def _on_permanents(step: Step) -> str | None:
    match step:
        case fx.Create(token, number, tapped):
            return f"create {amount(number)} {_token(token)}" + " tapped" * tapped
        case fx.Copy():
            return _copy(step)
        case fx.Animate(form, effects):
            return f"animate {form_of(form)}" + clause(
                "with", _bracketed(effects) if effects else ""
            )
        case fx.Become(_, Zone.THAT):
            return "become a copy of that" + " until end of turn" * step.until_end_of_turn
        case fx.Become():
            return f"become a copy of {_original(step)}"
        case fx.Attach(fitting, that):
            return f"attach to {'that ' * that}{cards(fitting)}"
        case fx.Untap(_, None, that):
            return "untap that" if that else "untap it"
        case fx.Untap(number, tuple(fitting)):
            return f"untap {amount(number)} {cards(fitting)}"
        case fx.Counters() | fx.PlayerCounters():
            return counters_of(step)
    return None


def _copy(copy: fx.Copy) -> str:
    what = words.PRONOUNS.get(copy.origin) or "other " * copy.other + _among(
        copy.cards, copy.origin
    )
    if copy.each:
        what = f"each {what}" + " that entered this turn" * (copy.each == "newcomer")
    form = f" {form_of(copy.form)}" if copy.form else ""
    times = f" times {amount(copy.amount)}" * (copy.amount != 1)
    return f"make a copy of {what}{' tapped' * copy.tapped}{form}{times}"


def _token(token: Face) -> str:
    if TOKENS.get(token.name) == token:
        return token.name
    return description(token) + clause("with", _bracketed(token.effects) if token.effects else "")


def _among(fitting: Filter, origin: Zone) -> str:
    return cards(fitting) + f" from {place(origin)}" * (origin is not Zone.BATTLEFIELD)


def _original(become: fx.Become) -> str:
    return (
        _among(become.cards, become.origin)
        + value_of(become.value, is_exact=True)
        + " tapped" * become.tapped
        + " until end of turn" * become.until_end_of_turn
    )


def _enclosing(step: Step) -> str:
    match step:
        case fx.If():
            return _branch(step)
        case fx.Either((option, ())):
            return f"may {_option(option)}"
        case fx.Either(options):
            return "either " + " or ".join(map(_option, options))
        case fx.Taxed(steps):
            return f"unless the opponent pays ({_steps(steps)})"
        case fx.Flip(heads, tails):
            return f"flip a coin ({_steps(heads)})" + f" or on tails ({_steps(tails)})" * bool(
                tails
            )
        case fx.Later(steps, Trigger.NEXT_UPKEEP):
            return f"next upkeep ({_steps(steps)})"
        case fx.Later(steps, when):
            return f"at your next {_head(Ability(when, ()))} ({_steps(steps)})"
        case fx.Lasting(effects, until, hosts, number):
            which = "that" if number is None else amount(number)
            on = f" attached to {which} {cards(hosts)}" if hosts else ""
            return f"{words.DURATIONS[until]} {_bracketed(effects)}{on}"
        case fx.Once(steps):
            return f"only the first time ({_steps(steps)})"
    assert isinstance(step, fx.Pay), step
    paid = costs_of(step.costs) or "free"
    x = f", where X is {amount(step.x)}" * (step.x != 0)
    return "pay " * paid.startswith("{") + paid + x


def _option(steps: tuple[Step, ...]) -> str:
    if steps and isinstance(steps[0], fx.Pay):
        return f"({_step(steps[0])}: {_steps(steps[1:])})"
    return f"({_steps(steps)})"


def _branch(branch: fx.If) -> str:
    """An `If` in words, with brackets only around several steps."""
    when = conditions(branch.conditions)
    then, otherwise = _each_step(branch.then), _each_step(branch.otherwise)
    nested = any(isinstance(step, fx.If) for step in branch.then + branch.otherwise)
    if len(then) == 1 and len(otherwise) <= 1 and not nested:
        return f"{then[0]} if {when}" + "".join(f", else {step}" for step in otherwise)
    rest = f" else ({_steps(branch.otherwise)})" if otherwise else ""
    return f"if {when} then ({_steps(branch.then)}){rest}"
