"""Reads a line that is an activated or a triggered ability."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.hazards import effect_harm
from deckodds.cards.oracle.parser import LARGEST, Setting, parse
from deckodds.cards.oracle.phrases import Event, UnreadError, parts_of
from deckodds.cards.oracle.script import Conditions, Script, conditional, script_of
from deckodds.cards.oracle.text import Line, Sentence
from deckodds.cards.oracle.worth import adds_mana, any_help
from deckodds.model.effects import Ability, Cost, Counters, Effect, Look, Move, Trigger, Zone
from deckodds.model.faces import Printed
from deckodds.model.filters import COLOUR_WORDS, Filter, Is, Test, Within

ACTIVATED = re.compile(r'(?!when|at the )([^:".]+): (.*)')
TRIGGERED = re.compile(r"(?:when|whenever|at) (.*)")
_LOYALTY = re.compile(r"\[?([-+]?[0-9]{1,4}|-x)\]?")
_FROM_HAND = re.compile(r"discard ~|exile ~ from your hand")
_CHOOSE_ONE = re.compile(r"choose (?:one|up to one|one or both|one or more|any number) ?[—-]")
_MILLING = ", mill a card"


@dataclass(frozen=True, slots=True)
class Read:
    """What one or more lines come to."""

    effects: tuple[Effect, ...] = ()
    unread: tuple[str, ...] = ()


def starting(line: Line, words: str) -> list[Sentence]:
    """The line's sentences, with these words for the first."""
    return [replace(line.sentences[0], words=words), *line.sentences[1:]]


def moves_once(costs: tuple[Cost, ...]) -> bool:
    return sum(isinstance(cost, Move) for cost in costs) == 1


def activated(line: Line, setting: Setting) -> Read:
    found = ACTIVATED.fullmatch(line.sentences[0].words)
    if not found:
        raise UnreadError
    cost, effect = found.groups()
    if re.search(r"\bx\b", cost):
        setting = replace(setting, x=0)
    loyalty = _LOYALTY.fullmatch(cost)
    costs = _loyalty(loyalty[1]) if loyalty else costs_of(cost.removesuffix(_MILLING), setting)
    milling = (Look(), Move(Zone.LOOKED_AT, Zone.GRAVEYARD, None)) if _MILLING in cost else ()
    trigger = Trigger.FROM_HAND if _FROM_HAND.search(cost) else Trigger.ACTIVATED
    abilities: list[Effect] = []
    unread: tuple[str, ...] = ()
    for sentences in _variants(starting(line, effect)):
        script = _first_mode(sentences, line, setting, moved=moves_once(costs))
        if not any_help(script.steps) or (milling and not adds_mana(script.steps)):
            raise UnreadError
        once = script.once_a_turn or bool(loyalty)
        steps = script.steps + milling
        abilities.append(Ability(trigger, steps, costs, script.conditions, once_a_turn=once))
        unread = script.unread
    return Read(tuple(abilities), unread)


def _loyalty(words: str) -> tuple[Cost, ...]:
    number = int(words.replace("x", "0"))
    if abs(number) > LARGEST:
        raise UnreadError
    return (Counters(number),)


def _variants(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """A choice of mana that one `Add` cannot hold is an ability for each option."""
    first, *rest = sentences
    if first.words == "choose a color" and rest and rest[0].words.startswith("add "):
        for colour, letter in COLOUR_WORDS.items():
            words = re.sub("(?:one )?mana of that color", f"{{{letter.lower()}}}", rest[0].words)
            yield [replace(rest[0], words=words.replace("that color", colour)), *rest[1:]]
    elif either := re.fullmatch(r"add (\{\w\}) or (one mana of the chosen color)", first.words):
        for mana in either.groups():
            yield [replace(first, words=f"add {mana}"), *rest]
    elif first.words == "add two mana of different colors":
        for at, one in enumerate("wubr", 1):
            others = " or ".join(f"{{{other}}}" for other in "wubrg"[at:])
            yield [replace(first, words=f"add {{{one}}} and add {others}"), *rest]
    else:
        yield sentences


def _first_mode(sentences: list[Sentence], line: Line, setting: Setting, *, moved: bool) -> Script:
    if not line.branches:
        return script_of([sentences], setting, moved=moved)
    if len(sentences) == 1 and _CHOOSE_ONE.fullmatch(sentences[0].words):
        for mode in line.branches:
            with suppress(UnreadError):
                script = script_of([starting(mode, mode.sentences[0].words[2:])], setting)
                if any_help(script.steps):
                    others = tuple(other.shown for other in line.branches if other is not mode)
                    return replace(script, unread=script.unread + others)
    raise UnreadError


def triggered(line: Line, setting: Setting, printed: Printed) -> Read:
    events, words = _events(line.sentences[0].words, setting)
    if "{X}" in printed.cost.upper() and events[0].trigger in (Trigger.ENTERS, Trigger.CAST):
        setting = replace(setting, x=0)
    if "each player's" in line.sentences[0].words:
        words = words.removeprefix("if ~ is untapped, ")
        words = words.replace("if that player has", "if you have")
        words = words.replace("that player", "each player", 1)
    conditions: Conditions = ()
    if words.startswith("if "):
        conditions, words = conditional(words, setting)
    costs, sentences = _optional_costs(starting(line, words), setting)
    script = _first_mode(sentences, line, setting, moved=moves_once(costs))
    if script.once_a_turn or not (any_help(script.steps) or (not costs and _is_loss(line, script))):
        raise UnreadError
    if script.conditions and effect_harm(line.words) and not costs:
        raise UnreadError
    if adds_mana(script.steps) and not all(event.keeps_mana for event in events):
        raise UnreadError
    if any(event.itself and _fits(printed, setting, event.watch) for event in events):
        events = (Event(Trigger.ENTERS), *events)
    conditions += script.conditions
    abilities = [Ability(e.trigger, script.steps, costs, conditions, e.watch) for e in events]
    return Read(tuple(abilities), script.unread)


def _is_loss(line: Line, script: Script) -> bool:
    """Whether the steps stand for a drawback in full: they happen as often as it does."""
    parts = list(parts_of(script.steps))
    moves = [part for part in parts if isinstance(part, Move) and part.amount != 0]
    spends = any(isinstance(part, Counters) for part in parts)
    if script.conditions or Look(0) in parts or not (moves or spends):
        return False
    if any(move.optional for move in moves) or (script.unread and not effect_harm(line.words)):
        return False
    leaves = moves and all(move.origin is Zone.THIS for move in moves)
    on_other_turns = re.search(r"beginning of (?:each|the) (?!player)", line.words)
    return not (re.search("a player|leaves", line.words) or (on_other_turns and not leaves))


def _events(words: str, setting: Setting) -> tuple[tuple[Event, ...], str]:
    words = words.partition(" ")[2]
    for comma in re.finditer(", ", words):
        with suppress(UnreadError):
            return parse("event", words[: comma.start()], setting), words[comma.end() :]
    raise UnreadError


def _optional_costs(
    sentences: list[Sentence], setting: Setting
) -> tuple[tuple[Cost, ...], list[Sentence]]:
    """ "You may pay {1}. If you do, ..."."""
    first, *rest = sentences
    done = rest and re.fullmatch(r"(?:if|when) you do, (.+)", rest[0].words)
    if done and first.words.startswith("you may ") and "onto the battlefield" not in first.words:
        with suppress(UnreadError):
            costs = costs_of(first.words.removeprefix("you may "), setting)
            return costs, [replace(rest[0], words=done[1]), *rest[1:]]
    return (), sentences


def _fits(printed: Printed, setting: Setting, cards: Filter) -> bool:
    """Whether the card surely fits, going by its type line and size."""

    def passes(test: Test) -> bool:
        match test:
            case Is("permanent" | "token" as word, negated):
                return (word == "permanent") != negated
            case Is(word, negated=False):
                return word in setting.own_types
            case Within("power", least, most) if re.fullmatch("[0-9]{1,4}", printed.power):
                return least <= int(printed.power) <= (LARGEST if most is None else most)
        return False

    return any(all(map(passes, group)) for group in cards)
