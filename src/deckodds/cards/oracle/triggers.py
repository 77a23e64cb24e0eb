"""Reads a line that is a triggered ability, or that acts from the opening hand."""

import re
from contextlib import suppress
from dataclasses import replace

from deckodds.cards.notation.parts import LARGEST, measures_in, own_parts
from deckodds.cards.oracle.abilities import IN_GRAVEYARD, modes_of, moves_once, starting
from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.hazards import effect_harm
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.parts import Read
from deckodds.cards.oracle.phrases import PAID_X, Event, UnreadError
from deckodds.cards.oracle.script import Script, script_of
from deckodds.cards.oracle.sentences import IF_DONE, conditional
from deckodds.cards.oracle.steps import Steps
from deckodds.cards.oracle.text import Line, Sentence
from deckodds.cards.oracle.worth import adds_mana, any_help, is_benefit
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Cost, Counters, Move, Step, Trigger, Zone
from deckodds.model.faces import Printed
from deckodds.model.filters import (
    ANY,
    Condition,
    Conditions,
    Each,
    Filter,
    Is,
    Measure,
    Test,
    Within,
    of_type,
)

TRIGGERED = re.compile(r"(?:when|whenever|at) (.*)")

_ONE_OR_MORE = re.compile(
    r"^(whenever (?:you discard |you sacrifice )?)one or more (other )?([^,]+?)"
    r"(?: (enter|die|attack|deal|are)\b([^,]*?))?( for the first time each turn)?,"
)
_ITSELF = re.compile(
    r"^((?:you may )?(?:sacrifice|exile|return|put|shuffle|transform|untap|create a token that's a"
    r" copy of|create \w+ tokens that are copies of)) (?:it|him|her)\b"
)
_DAMAGE_DEALT = re.compile(
    r"^((?:(?!discard|sacrifice|exile|put (?!that)).)*?)that (?:many|much(?= life))\b"
)
_OWN = {Trigger.ANOTHER_ENTERS: Trigger.ENTERS, Trigger.ANOTHER_DIES: Trigger.DIES}
_ANY_PERMANENT = Condition(Measure.CONTROLLED, of_type("permanent"))
_ON_A_PERMANENT = {
    *(Trigger.ANOTHER_ENTERS, Trigger.ANOTHER_ENTERS_TAPPED, Trigger.ANOTHER_DIES),
    *(Trigger.ONE_ATTACKS, Trigger.ONE_HITS, Trigger.HOST_ATTACKS, Trigger.HOST_HITS),
}
_IN_BATCHES = {Trigger.ANOTHER_BURIED, Trigger.ANOTHER_DIES, Trigger.YOU_DISCARD}
_PAYING_X = re.compile(
    r"(you may pay (?:\{x\}\S*?|x energy))(, where x is less than or equal to the amount of life"
    r" you gained)?"
)
_FREE = (Condition(Measure.MANA_SPENT, ANY, 0, 0),)
_HITTING = {Trigger.HITS, Trigger.ONE_HITS, Trigger.HOST_HITS}
_GONE = {Trigger.DIES, Trigger.LEAVES, Trigger.BURIED, Trigger.MILLED, Trigger.DISCARDED}
_OPPONENTS = {Trigger.OPPONENT_CASTS, Trigger.OPPONENT_DRAWS, Trigger.OPPONENT_PLAYS_LAND}
_WITHOUT_CAUSE = _OPPONENTS | {Trigger.YOU_DRAW, Trigger.YOU_GAIN_LIFE}
OPENING = re.compile(
    r"you may reveal ~ from your opening hand|if ~ is in your opening hand(?: and ([^,]+))?,"
    r" you may begin the game with (?:it|~) on the battlefield( with a tally on it)?"
)


def triggered(line: Line, setting: Setting, printed: Printed) -> Read:
    first = line.sentences[0].words
    batch = _ONE_OR_MORE.match(first)
    events, words = _events(_ONE_OR_MORE.sub(_as_one, first), setting)
    triggers = {event.trigger for event in events}
    if triggers == {Trigger.END_STEP}:
        line = _until_next_end_step(line)
    if "{X}" in printed.cost.upper() and triggers <= {Trigger.ENTERS, Trigger.CAST}:
        setting = replace(setting, x=PAID_X)
    if re.search("each player's|a player plays", first):
        words = words.replace("if that player has", "if you have")
        words = words.replace("that player", "each player", 1)
    is_alone = not batch and not any(event.once_a_turn for event in events)
    start = Steps(
        cause=is_alone and not triggers & _WITHOUT_CAUSE,
        that="cause" if is_alone and triggers & _ON_A_PERMANENT else None,
    )
    conditions: Conditions = ()
    if words.startswith("if "):
        conditions, words = conditional(words, setting)
        conditions = start.resolved(conditions)
    if (
        words == "counter that spell"
        and events == (Event(Trigger.YOU_CAST),)
        and conditions == _FREE
    ):
        return Read((fx.Keyword.NO_FREE_SPELLS,))
    words = _in_plain_terms(words, first, triggers, is_alone=is_alone)
    most_x = None
    paying = None if setting.x else _PAYING_X.fullmatch(words)
    if paying:
        if "where x is" in line.words.removeprefix(first) or (
            paying[2] and triggers != {Trigger.YOU_GAIN_LIFE}
        ):
            raise UnreadError
        words, setting = paying[1], replace(setting, x=PAID_X)
        most_x = Each(Measure.EVENT_SIZE) if paying[2] else None
    if is_alone and triggers <= _HITTING and _DAMAGE_DEALT.match(words):
        words = _DAMAGE_DEALT.sub(r"\1x", words)
        setting = replace(setting, x=parse("amount", "its power", setting))
    costs, sentences = _optional_costs(starting(line, words), setting, has_x=bool(paying))
    if any(isinstance(cost, Move) and cost.origin is not Zone.THIS for cost in costs):
        start = Steps(moved=moves_once(costs))
    script = _one_script(sentences, line, setting, start)
    if any(isinstance(part, fx.Animate) for part in own_parts(script.steps)):
        raise UnreadError  # it may lose more than the form says
    if paying and costs:
        script = replace(script, steps=(fx.If((Condition(Measure.X),), script.steps),))
    is_sized = Measure.EVENT_SIZE in measures_in(script.steps) and triggers == {Trigger.ONE_HITS}
    is_batched = bool(batch and not batch[6] and (triggers <= _IN_BATCHES or is_sized))
    once = script.once_a_turn or not (is_alone or is_batched) or "chosen this turn" in words
    is_buried = bool(IN_GRAVEYARD.search(line.words)) and not triggers & _GONE
    base = Ability(events[0].trigger, script.steps, costs, once_a_turn=once, in_graveyard=is_buried)
    base = replace(base, is_batched=is_batched, most_x=most_x)
    if not is_benefit(base) and (costs or once or batch or not _is_loss(line, script)):
        raise UnreadError
    if script.conditions and effect_harm(line.words) and not costs and not script.aimed:
        raise UnreadError
    _check_timing(events, script, line)
    own = [
        _of_itself(event)
        for event in events
        if event.itself and event.trigger in _OWN and not is_buried
        if fits(printed, setting, event.watch)
    ]
    # A permanent that has died keeps no note of what it did this turn.
    events = tuple(e for e in (*own, *events) if not ((once or batch) and e.trigger in _GONE))
    if not events:
        raise UnreadError
    is_in_play = not is_buried and not triggers & {Trigger.CAST, *_GONE}
    conditions += tuple(c for c in script.conditions if c != _ANY_PERMANENT or not is_in_play)
    abilities = [
        replace(base, trigger=e.trigger, conditions=e.conditions + conditions, watch=e.watch)
        for e in events
    ]
    is_exact = not batch or script.once_a_turn or batch[6] or batch[4] in ("attack", "deal")
    is_exact = is_exact or (is_batched and not own)
    return Read(tuple(abilities), script.unread if is_exact else tuple(line.whole))


def _in_plain_terms(words: str, first: str, triggers: set[Trigger], *, is_alone: bool) -> str:
    """The trigger's effect, with "it" and "its controller" replaced by whom they mean."""
    if re.match(r"\w+ ~ (?!or another)", first):
        return _ITSELF.sub(r"\1 ~", words)
    if triggers <= _ON_A_PERMANENT and is_alone:
        return re.sub(r"^(?:its|that \w+'s) controller ", "each player ", words)
    return words


def _one_script(sentences: list[Sentence], line: Line, setting: Setting, start: Steps) -> Script:
    """The trigger's script, in which any modes are one choice."""
    scripts, unread = modes_of(sentences, line, setting, start)
    if not line.branches:
        return scripts[0]
    unread += [text for script in scripts for text in script.unread]
    if not any(any_help(script.steps) for script in scripts):
        raise UnreadError
    if len(scripts) == 1:
        return replace(scripts[0], unread=tuple(unread))
    options = [(fx.If(s.conditions, s.steps),) if s.conditions else s.steps for s in scripts]
    return Script((fx.Either(tuple(options)),), (), False, tuple(unread))


def _check_timing(events: tuple[Event, ...], script: Script, line: Line) -> None:
    """Raises `UnreadError` if mana would be lost, or "this turn" may be an opponent's."""
    stays = "until end of turn, you don't lose this mana" in line.words
    if adds_mana(script.steps) and not stays and not all(event.keeps_mana for event in events):
        raise UnreadError
    parts = list(own_parts(script.steps))
    triggers = {event.trigger for event in events}
    if triggers & {Trigger.END_STEP, *_OPPONENTS} and any(
        isinstance(part, fx.Later) and "the next end step" in line.words for part in parts
    ):
        raise UnreadError
    if triggers & _OPPONENTS and any(
        part is Zone.PLAYABLE or isinstance(part, fx.ExtraLands | fx.Lasting) for part in parts
    ):
        raise UnreadError
    is_dead = Trigger.ANOTHER_DIES in triggers and any(
        isinstance(part, Move | fx.Become) and part.origin is Zone.THAT for part in parts
    )
    if is_dead:
        raise UnreadError


def _as_one(batch: re.Match[str]) -> str:
    """The event "one or more creatures die" reworded as "a creature dies"."""
    verb = " is" if batch[4] == "are" else f" {batch[4]}s" if batch[4] else ""
    return f"{batch[1]}{'another' if batch[2] else 'a'} {batch[3]}{verb}{batch[5] or ''},"


def _until_next_end_step(line: Line) -> Line:
    """The line, with "until you exile another card" as the least time that it lasts."""
    old, new = "until you exile another card with ~", "until the end of your next turn"
    sentences = (replace(each, words=each.words.replace(old, new)) for each in line.sentences)
    return replace(line, sentences=tuple(sentences))


def _is_loss(line: Line, script: Script) -> bool:
    """Whether the steps stand for a drawback in full: they happen as often as it does."""
    parts = list(own_parts(script.steps))
    moves = [part for part in parts if isinstance(part, Move)]
    costly = fx.Counters | fx.LifeChange | fx.Later | fx.Deed
    if script.conditions or not (moves or any(isinstance(part, costly) for part in parts)):
        return False
    if any(move.optional for move in moves) or (script.unread and not effect_harm(line.words)):
        return False
    leaves = moves and all(move.origin is Zone.THIS for move in moves)
    on_other_turns = re.search(r"beginning of (?:each|the) (?!player|upkeep)", line.words)
    by_anyone = re.match(r"\w+ a player|at the beginning of each opponent", line.words)
    counts_theirs = "lands on the battlefield" in line.words
    return not (by_anyone or counts_theirs or (on_other_turns and not leaves))


def _events(words: str, setting: Setting) -> tuple[tuple[Event, ...], str]:
    words = words.partition(" ")[2]
    for comma in reversed(list(re.finditer(", ", words))):
        with suppress(UnreadError):
            each = re.split(" and (?:whenever|when|at) ", words[: comma.start()])
            events = sum((parse("event", event, setting) for event in each), ())
            if events:
                return events, words[comma.end() :]
    raise UnreadError


def _optional_costs(
    sentences: list[Sentence], setting: Setting, *, has_x: bool
) -> tuple[tuple[Cost, ...], list[Sentence]]:
    """The costs of a leading "You may pay {1}. If you do", and the sentences left."""
    first, *rest = sentences
    done = rest and IF_DONE.fullmatch(rest[0].words)
    is_free_to_decline = not any(each.words.startswith("if you don't") for each in rest)
    is_cost = first.words.startswith("you may ") and "onto the" not in first.words
    is_cost &= has_x or not re.search(r"\{x\}|x energy", first.words)
    if done and is_cost and is_free_to_decline:
        with suppress(UnreadError):
            costs = costs_of(first.words.removeprefix("you may "), setting)
            return costs, [replace(rest[0], words=done[1]), *rest[1:]]
    return (), sentences


def fits(printed: Printed, setting: Setting, cards: Filter) -> bool:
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


def opening(line: Line, setting: Setting) -> Read:
    first, *rest = line.sentences
    found = OPENING.fullmatch(first.words)
    done = IF_DONE.fullmatch(rest[0].words) if rest else None
    if not found or (rest and not done):
        raise UnreadError
    steps: tuple[Step, ...] = ()
    if first.words.startswith("if"):
        steps = (Move(Zone.THIS, Zone.BATTLEFIELD), *(Counters(1),) * bool(found[2]))
    # It is one sentence, so that all of it is put off.
    words = ", then ".join([done[1], *(each.words for each in rest[1:])]) if done else ""
    script = script_of([[Sentence(line.shown, words)] if done else []], setting)
    steps += script.steps
    if not any_help(steps) or script.conditions:
        raise UnreadError
    conditions = parse("condition", found[1], setting) if found[1] else ()
    return Read((Ability(Trigger.OPENING_HAND, steps, conditions=conditions),), script.unread)


def _of_itself(event: Event) -> Event:
    """The card's own part in an event that it watches for. A token copy of it may not fit."""
    minds_tokens = any(Is("token", negated=True) in tests for tests in event.watch)
    only = (Condition(Measure.CAUSE, ((Is("token", negated=True),),)),) * minds_tokens
    return replace(
        event, trigger=_OWN[event.trigger], watch=((),), conditions=event.conditions + only
    )
