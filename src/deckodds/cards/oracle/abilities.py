"""Reads a line that is an activated ability."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from deckodds.cards.notation.parts import LARGEST, measures_in, own_parts
from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.hazards import costs_life, effect_harm
from deckodds.cards.oracle.parser import Setting
from deckodds.cards.oracle.parts import Read
from deckodds.cards.oracle.phrases import PAID_X, UnreadError
from deckodds.cards.oracle.script import Script, check_costs, script_of
from deckodds.cards.oracle.steps import Steps
from deckodds.cards.oracle.text import Line, Sentence
from deckodds.cards.oracle.worth import adds_mana, is_benefit
from deckodds.model.effects import (
    Ability,
    Cost,
    Counters,
    Deed,
    Effect,
    Look,
    Move,
    Once,
    Step,
    Trigger,
    Zone,
)
from deckodds.model.filters import COLOUR_WORDS, Condition, Measure

ACTIVATED = re.compile(r'(?!when|at the )([^:".]+): (.*)')
IN_GRAVEYARD = re.compile(
    r"(?:exile|return|put|shuffle) ~ from your graveyard|~ is in your graveyard"
)
_LOYALTY = re.compile(r"\[?([-+]?[0-9]{1,4}|-x)\]?")
_FROM_HAND = re.compile(r"^[^:]*discard ~|(?:exile|put) ~ from your hand")
_CHOOSE_ONE = re.compile(
    r"choose (?:one|two|up to one|one or both|one or more|any number)"
    r"(?: that hasn't been chosen(?: this turn)?)? ?[—-]"
)
_REVEALED = re.compile(
    r"reveal any number of (\w+ cards) in your hand\. (add \S+ for each) card revealed this way"
)
_EXHAUST = "exhaust — "
_IN_UPKEEP = "activate only during your upkeep"
_CHEAPER = re.compile(r"this ability costs \S+ less to activate.*")
_COSTS_AS_STEPS: dict[str, tuple[Step, ...]] = {
    ", mill a card": (Look(), Move(Zone.LOOKED_AT, Zone.GRAVEYARD, None)),
    ", exert ~": (Deed.EXERT,),
}


def starting(line: Line, words: str) -> list[Sentence]:
    """The line's sentences, with these words for the first."""
    return [replace(line.sentences[0], words=words), *line.sentences[1:]]


def without_bullet(mode: Line) -> list[Sentence]:
    return starting(mode, mode.sentences[0].words[len("• ") :])


def moves_once(costs: tuple[Cost, ...]) -> bool:
    """Whether just one cost moves cards, so that "that many" plainly means those."""
    return sum(isinstance(cost, Move) for cost in costs) == 1


def activated(line: Line, setting: Setting) -> Read:
    found = ACTIVATED.fullmatch(line.sentences[0].words)
    if not found:
        raise UnreadError
    cost, effect = found[1].removeprefix(_EXHAUST), found[2]
    setting = replace(setting, x=PAID_X if re.search(r"\bx\b", cost) else None)
    after: tuple[Step, ...] = ()
    for words, steps in _COSTS_AS_STEPS.items():
        if cost.endswith(words):
            cost, after = cost.removesuffix(words), steps
    loyalty = _LOYALTY.fullmatch(cost)
    costs = _loyalty(loyalty[1]) if loyalty else costs_of(cost, setting)
    trigger = Trigger.FROM_HAND if _FROM_HAND.search(line.words) else Trigger.ACTIVATED
    base = Ability(trigger, (), costs, in_graveyard=bool(IN_GRAVEYARD.search(line.words)))
    if base.in_graveyard and trigger is Trigger.FROM_HAND:
        raise UnreadError
    cheaper = [each for each in line.sentences if _CHEAPER.fullmatch(each.words)]
    sentences = [each for each in starting(line, effect) if each not in cheaper]
    if sentences[-1].words == _IN_UPKEEP and trigger is Trigger.ACTIVATED and not setting.x:
        base, sentences = replace(base, trigger=Trigger.UPKEEP), sentences[:-1]
    abilities: list[Effect] = []
    unread: list[str] = []
    for variant in _variants(sentences):
        scripts, left_out = modes_of(variant, line, setting, Steps(moved=moves_once(costs)))
        unread += left_out
        for script in scripts:
            once = script.once_a_turn or bool(loyalty) or "chosen this turn" in line.words
            ability = _ability(replace(base, once_a_turn=once), script, after)
            if line.words.startswith(_EXHAUST):
                ability = _exhausting(ability)
            if is_benefit(ability) or _is_for_its_cost(ability, script):
                abilities.append(ability)
                unread += script.unread if script.steps else line.whole
            else:
                unread += line.whole
    if not abilities:
        raise UnreadError
    return Read(tuple(abilities), (*unread, *(each.shown for each in cheaper)))


def _ability(base: Ability, script: Script, after: tuple[Step, ...]) -> Ability:
    if Look() in after and not adds_mana(script.steps):
        raise UnreadError
    if base.trigger is Trigger.UPKEEP and adds_mana(script.steps):
        raise UnreadError  # it would be gone by the main phase
    check_costs(base.costs, script.steps, script.aimed)
    needs = (Condition(Measure.COMMANDERS),) * (Measure.IDENTITY in measures_in(base.costs))
    return replace(base, steps=script.steps + after, conditions=needs + script.conditions)


def _exhausting(ability: Ability) -> Ability:
    """The ability with its steps once only. Its costs can be paid again, so must have no use."""
    if not ability.steps or any(isinstance(cost, Move) for cost in ability.costs):
        raise UnreadError
    return replace(ability, steps=(Once(ability.steps),))


def _is_for_its_cost(ability: Ability, script: Script) -> bool:
    """Whether its cost is the point: it builds up loyalty, or fills the graveyard at will."""
    match ability.costs:
        case (Counters(int(more)),):
            return more > 0 and not script.conditions and not script.steps
        case (Move(Zone.HAND | Zone.BATTLEFIELD, Zone.GRAVEYARD),):
            return Zone.THIS not in own_parts(script.steps)
    return False


def _loyalty(words: str) -> tuple[Cost, ...]:
    if words == "-x":
        return (Counters(replace(PAID_X, times=-1)),)
    if abs(int(words)) > LARGEST:
        raise UnreadError
    return (Counters(int(words)),)


def _variants(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """The sentences, once for each option of a choice of mana that one `Add` cannot hold."""
    first, *rest = sentences
    if first.words == "choose a color" and rest and rest[0].words.startswith("add "):
        for colour, letter in COLOUR_WORDS.items():
            words = re.sub("(?:one )?mana of that color", f"{{{letter.lower()}}}", rest[0].words)
            yield [replace(rest[0], words=words.replace("that color", colour)), *rest[1:]]
    elif either := re.fullmatch(r"add (\{\w\}) or (one mana of the chosen color)", first.words):
        for mana in either.groups():
            yield [replace(first, words=f"add {mana}"), *rest]
    elif rest and (shown := _REVEALED.fullmatch(f"{first.words}. {rest[0].words}")):
        yield [replace(rest[0], words=f"{shown[2]} {shown[1]} in your hand"), *rest[1:]]
    elif first.words == "add two mana of different colors":
        for at, one in enumerate("wubr", 1):
            others = " or ".join(f"{{{other}}}" for other in "wubrg"[at:])
            yield [replace(first, words=f"add {{{one}}} and add {others}"), *rest]
    else:
        yield sentences


def _hurts(mode: Line) -> bool:
    is_blink = mode.words.endswith("exile ~, then return it to the battlefield")
    return costs_life(mode.words) or (bool(effect_harm(mode.words)) and not is_blink)


def modes_of(
    sentences: list[Sentence], line: Line, setting: Setting, start: Steps
) -> tuple[list[Script], list[str]]:
    """The script of each mode that is read, and the text of the others. No modes count as one."""
    if not line.branches:
        return [script_of([sentences], setting, start)], []
    if len(sentences) > 1 or not _CHOOSE_ONE.fullmatch(sentences[0].words):
        raise UnreadError
    is_once = bool(re.search("been chosen ?[—-]", sentences[0].words))
    if is_once and any(map(_hurts, line.branches)):
        raise UnreadError  # in the end that mode has to be chosen
    scripts, unread, harmless = [], [], 0
    for mode in line.branches:
        script = None
        with suppress(UnreadError):
            script = script_of([without_bullet(mode)], setting, start)
        harmless += bool(script and script.is_harmless)
        if script and script.steps:
            scripts.append(replace(script, steps=(Once(script.steps),)) if is_once else script)
        else:
            unread.append(mode.shown)
    if "two" in sentences[0].words and harmless < 2:
        raise UnreadError  # the second mode could do harm
    if re.search("two|or both|or more|any number", sentences[0].words):
        unread.insert(0, line.shown)
    return scripts, unread
