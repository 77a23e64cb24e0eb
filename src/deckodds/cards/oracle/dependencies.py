"""Drops the effects that need another which was not understood, or that serve none."""

import re
from dataclasses import replace

from deckodds.cards.notation.parts import measures_in, parts_of
from deckodds.cards.oracle.parts import Part, dropping, effects_of
from deckodds.cards.oracle.variants import uses_counters
from deckodds.cards.oracle.worth import is_benefit
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Effect, Keyword, Move, Trigger, Zone
from deckodds.model.faces import Printed
from deckodds.model.filters import Is, Measure
from deckodds.model.mana import ManaCost

_FOR_YOUR_OWN = re.compile(r"enchant \w+ you control|enchanted \w+ (?:gets \+\w+/\+|has \"\{)")
"""Any other Aura may be meant for an opponent's permanent, and so needs none of yours."""
_SEES_TOP = re.compile(
    r"you may look at the top card of your library any time"
    r"|play with the top card of your library revealed"
)
_COST_WAS_PAID = re.compile(r"If the \{\S+ cost was paid")
"""What comes with the lower price may be a drawback."""
_OF_CASTING = {Measure.MANA_SPENT, Measure.COLOURS_SPENT}
_OF_AN_EVENT = _OF_CASTING | {Measure.EVENT_SIZE, Measure.ATTACKING}
_ON_HOST = (Trigger.HOST_ATTACKS, Trigger.HOST_HITS)


def without_unsettled(parts: list[Part], printed: Printed) -> list[Part]:
    """The parts without effects that need an unread choice, such as "the chosen color"."""
    inside = list(parts_of(effects_of(parts)))
    if fx.Palette.CHOSEN not in inside:
        parts = [replace(part, effects=tuple(map(_as_exiling, part.effects))) for part in parts]
        inside = list(parts_of(effects_of(parts)))
    missing: list[object] = []
    if not any(isinstance(each, fx.ChooseColour) for each in inside):
        missing.append(fx.Palette.CHOSEN)
    if not any("choose a creature type" in p.words and (p.effects or not p.unread) for p in parts):
        missing.append(Is("chosen"))
    if not any(isinstance(each, Move) and each.to is Zone.WITH_THIS for each in inside):
        missing += [Zone.WITH_THIS, Measure.WITH_THIS]
    if any(part.words.startswith("multikicker") and not part.effects for part in parts):
        missing.append(Measure.X)
    if not any(part.words == "~ is the chosen type" for part in parts):
        missing += [each for each in inside if isinstance(each, fx.ChooseLandType)]
    if re.search("[X/]", printed.cost.upper()):
        missing.append(Measure.COLOURS_SPENT)
    if Zone.WITH_THIS in missing:
        missing += [each for each in inside if _is_imprinted(each)]
    parts = [dropping(part, list(filter(_lacks_event, part.effects))) for part in parts]
    return [
        dropping(part, [e for e in part.effects if any(x in missing for x in parts_of(e, ()))])
        for part in parts
    ]


def _is_imprinted(part: object) -> bool:
    return isinstance(part, fx.Bonus) and part.is_imprinted


def _lacks_event(effect: Effect) -> bool:
    """Whether it counts mana spent, attackers or a batch at a moment when there are none."""
    measures = measures_in(effect) & _OF_AN_EVENT
    if not isinstance(effect, Ability):
        return bool(measures) and not (isinstance(effect, fx.Counters) and measures <= _OF_CASTING)
    known = set[Measure]()
    if effect.is_batched or (effect.most_x and effect.trigger is Trigger.YOU_GAIN_LIFE):
        known = {Measure.EVENT_SIZE}
    elif effect.trigger in (Trigger.SPELL, Trigger.CAST, Trigger.ENTERS):
        known = _OF_CASTING
    elif effect.trigger in (Trigger.ATTACKS, Trigger.ONE_ATTACKS, Trigger.HOST_ATTACKS):
        known = {Measure.ATTACKING}
    elif effect.trigger is Trigger.YOU_CAST:
        known = {Measure.MANA_SPENT}
    pays = effect.trigger is not Trigger.SPELL and any(
        isinstance(p, ManaCost) for p in parts_of(effect)
    )
    return not measures <= known - ({Measure.MANA_SPENT} if pays else set())


def _as_exiling(effect: Effect) -> Effect:
    """The effect, with an imprint that gives no colour as a plain exile on entering."""
    if isinstance(effect, fx.ChooseColour) and effect.imprint:
        return Ability(Trigger.ENTERS, (Move(Zone.HAND, Zone.WITH_THIS, 1, effect.imprint, True),))
    return effect


def without_idle(parts: list[Part], *, is_creature: bool) -> list[Part]:
    """The parts without effects that only serve others which the card lacks."""
    effects = effects_of(parts)
    inside = list(parts_of(effects))
    benefits = list(filter(is_benefit, effects))
    abilities = [effect for effect in effects if isinstance(effect, Ability)]
    idle: list[Effect] = []
    if fx.Palette.CHOSEN not in inside:
        idle += [effect for effect in effects if isinstance(effect, fx.ChooseColour)]
    in_play = any(getattr(effect, "trigger", None) != Trigger.FROM_HAND for effect in benefits)
    if not in_play and not any(_FOR_YOUR_OWN.match(part.words) for part in parts):
        idle += [effect for effect in effects if isinstance(effect, fx.Enchant)]
    if not any(map(uses_counters, benefits)):
        idle += [a for a in abilities if not a.steps and fx.Counters in map(type, a.costs)]
        idle += [a for a in abilities if [type(step) for step in a.steps] == [fx.Counters]]
    if fx.Tap() not in inside:
        idle += [ability for ability in abilities if ability.steps == (fx.Untap(),)]
    if not any(map(_needs_host, effects)) and Zone.THAT not in inside:
        idle += [a for a in abilities if [type(step) for step in a.steps] == [fx.Attach]]
    is_taken = any(isinstance(each, Move) and each.origin is Zone.WITH_THIS for each in inside)
    is_taken |= any(map(_is_imprinted, inside))
    if not is_taken and Measure.WITH_THIS not in inside:
        idle += [a for a in abilities if Zone.WITH_THIS in parts_of(a)]
    waking = [a for a in abilities if any(isinstance(step, fx.Animate) for step in a.steps)]
    if Trigger.ATTACKS not in inside and Trigger.HITS not in inside:
        idle += waking
    if not is_creature and not waking:
        idle += [a for a in abilities if a.trigger in (Trigger.ATTACKS, Trigger.HITS)]
    if any(_COST_WAS_PAID.search(text) for part in parts for text in part.unread):
        idle += [
            e for e in effects if isinstance(e, fx.Way) and not e.is_noted and e.origin is Zone.HAND
        ]
    if Measure.X not in inside:
        idle += [e for part in parts if part.words.startswith("multikicker") for e in part.effects]
    parts = [dropping(part, [e for e in part.effects if e in idle]) for part in parts]
    if not any(isinstance(each, fx.Enchant | fx.Attach) for each in parts_of(effects_of(parts))):
        parts = [dropping(part, list(filter(_needs_host, part.effects))) for part in parts]
    if Keyword.LANDS_FROM_TOP in effects or any(
        getattr(e, "origin", 0) is Zone.TOP for e in effects
    ):
        parts = [replace(p, unread=()) if _SEES_TOP.fullmatch(p.words) else p for p in parts]
    return parts


def _needs_host(effect: Effect) -> bool:
    match effect:
        case fx.Gain() | fx.Grant() | fx.Bonus():
            return effect.cards is None
        case Ability(Trigger.ACTIVATED, (fx.Untap(that=True),)):
            return True
    return isinstance(effect, Ability) and effect.trigger in _ON_HOST
