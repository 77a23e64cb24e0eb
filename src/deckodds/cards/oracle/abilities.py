"""Reads a line that is an activated or a triggered ability."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from deckodds.cards.notation.parts import LARGEST, parts_of
from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.hazards import effect_harm
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.phrases import Event, UnreadError
from deckodds.cards.oracle.script import Script, conditional, script_of
from deckodds.cards.oracle.text import Line, Sentence
from deckodds.cards.oracle.worth import adds_mana, any_help, is_worth_reading
from deckodds.model.effects import Ability, Cost, Counters, Effect, Look, Move, Trigger, Zone
from deckodds.model.faces import Printed
from deckodds.model.filters import (
    COLOUR_WORDS,
    Condition,
    Conditions,
    Filter,
    Is,
    Measure,
    Test,
    Within,
    of_type,
)

ACTIVATED = re.compile(r'(?!when|at the )([^:".]+): (.*)')
TRIGGERED = re.compile(r"(?:when|whenever|at) (.*)")
_LOYALTY = re.compile(r"\[?([-+]?[0-9]{1,4}|-x)\]?")
_FROM_HAND = re.compile(r"discard ~|exile ~ from your hand")
_CHOOSE_ONE = re.compile(r"choose (?:one|up to one|one or both|one or more|any number) ?[—-]")
_REVEALED = re.compile(
    r"reveal any number of (\w+ cards) in your hand\. (add \S+ for each) card revealed this way"
)
_AFRESH = " that hasn't been chosen this turn"
_ONE_OR_MORE = re.compile(
    r"^(whenever (?:you discard |you sacrifice )?)one or more (other )?([^,]+?)(?: (enter|die))?,"
)
_OWN = {Trigger.ANOTHER_ENTERS: Trigger.ENTERS, Trigger.ANOTHER_DIES: Trigger.DIES}
_ANY_PERMANENT = Condition(Measure.CONTROLLED, of_type("permanent"))
_MILLING = ", mill a card"


@dataclass(frozen=True, slots=True)
class Read:
    """What one or more lines come to."""

    effects: tuple[Effect, ...] = ()
    unread: tuple[str, ...] = ()


def starting(line: Line, words: str) -> list[Sentence]:
    """The line's sentences, with these words for the first."""
    return [replace(line.sentences[0], words=words), *line.sentences[1:]]


def without_bullet(mode: Line) -> list[Sentence]:
    return starting(mode, mode.sentences[0].words[len("• ") :])


def moves_once(costs: tuple[Cost, ...]) -> bool:
    """Only then is it plain which cards "that many" or "the sacrificed creature" means."""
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
        if loyalty and loyalty[1].startswith("+") and not (script.steps or script.conditions):
            # All that it does here is build up loyalty for another ability.
            return Read((Ability(trigger, (), costs, once_a_turn=True),), tuple(line.whole))
        if not is_worth_reading(script.steps, setting.x):
            raise UnreadError
        if milling and not adds_mana(script.steps):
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
    elif rest and (shown := _REVEALED.fullmatch(f"{first.words}. {rest[0].words}")):
        yield [replace(rest[0], words=f"{shown[2]} {shown[1]} in your hand"), *rest[1:]]
    elif first.words == "add two mana of different colors":
        for at, one in enumerate("wubr", 1):
            others = " or ".join(f"{{{other}}}" for other in "wubrg"[at:])
            yield [replace(first, words=f"add {{{one}}} and add {others}"), *rest]
    else:
        yield sentences


def _first_mode(sentences: list[Sentence], line: Line, setting: Setting, *, moved: bool) -> Script:
    """The sentences or, if they offer modes, the first useful one; one without conditions wins."""
    if not line.branches:
        return script_of([sentences], setting, moved=moved)
    if len(sentences) == 1 and _CHOOSE_ONE.fullmatch(sentences[0].words):
        useful = []
        for mode in line.branches:
            with suppress(UnreadError):
                script = script_of([without_bullet(mode)], setting)
                if any_help(script.steps):
                    others = tuple(other.shown for other in line.branches if other is not mode)
                    useful.append(replace(script, unread=script.unread + others))
        if useful:
            return min(useful, key=lambda script: bool(script.conditions))
    raise UnreadError


def triggered(line: Line, setting: Setting, printed: Printed) -> Read:
    singular = _ONE_OR_MORE.sub(_as_one, line.sentences[0].words)
    in_batches = singular != line.sentences[0].words
    events, words = _events(singular, setting)
    if events[0].trigger is Trigger.END_STEP:
        line = _until_next_end_step(line)
    afresh = _AFRESH in words
    words = words.replace(_AFRESH, "")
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
    once = script.once_a_turn or in_batches or afresh
    is_loss = not costs and not once and _is_loss(line, script)
    if not (is_worth_reading(script.steps, setting.x) or is_loss):
        raise UnreadError
    if script.conditions and effect_harm(line.words) and not costs:
        raise UnreadError
    if adds_mana(script.steps) and not all(event.keeps_mana for event in events):
        raise UnreadError
    own = [_OWN[e.trigger] for e in events if e.itself and _fits(printed, setting, e.watch)]
    events = (*map(Event, own), *events)
    if once:  # A permanent that has died keeps no note of what it did this turn.
        events = tuple(event for event in events if event.trigger is not Trigger.DIES)
    if not events:
        raise UnreadError
    is_in_play = all(event.trigger not in (Trigger.CAST, Trigger.DIES) for event in events)
    conditions += tuple(c for c in script.conditions if c != _ANY_PERMANENT or not is_in_play)
    abilities = [Ability(e.trigger, script.steps, costs, conditions, e.watch, once) for e in events]
    is_lesser = in_batches and not script.once_a_turn
    return Read(tuple(abilities), tuple(line.whole) if is_lesser else script.unread)


def _as_one(batch: re.Match[str]) -> str:
    """The model cannot tell which cards come together, so only a turn's first one counts."""
    verb = {"enter": " enters", "die": " dies", None: ""}[batch[4]]
    return f"{batch[1]}{'another' if batch[2] else 'a'} {batch[3]}{verb},"


def _until_next_end_step(line: Line) -> Line:
    """An end step's trigger exiles its next card in the next end step at the earliest."""
    old, new = "until you exile another card with ~", "until the end of your next turn"
    sentences = (replace(each, words=each.words.replace(old, new)) for each in line.sentences)
    return replace(line, sentences=tuple(sentences))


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
    return not (
        re.search("a player|leaves|transform|flip", line.words) or (on_other_turns and not leaves)
    )


def _events(words: str, setting: Setting) -> tuple[tuple[Event, ...], str]:
    words = words.partition(" ")[2]
    for comma in reversed(list(re.finditer(", ", words))):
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
