"""Builds the goals of grammar.py, and refuses those that make no sense."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckodds.model import limits
from deckodds.model.goal import (
    Cards,
    Count,
    Goal,
    Place,
    Separate,
    Several,
    Verb,
    counts_of,
    deadline_words,
    is_one_turn,
    nodes_of,
    with_deadline,
)
from deckodds.model.messages import Hint, Message, OptionName
from deckodds.model.notes import Notes
from deckodds.model.words import counted, quoted
from deckodds.query.spot import Phrase

_ONE_TURN = '"(cast A and cast B) in one turn by turn 3"'


def any_of(need: int, parts: Sequence[Goal], whole: Phrase) -> Several:
    if not 1 <= need <= len(parts):
        raise whole.error(
            f"This asks for any {need} of {counted(len(parts), 'query', 'queries')}. "
            f"Ask for 1 to {len(parts)}, and part the queries with commas."
        )
    return Several(need, tuple(parts), "any", whole.text)


def in_one_turn(goal: Goal, whole: Phrase) -> Several:
    counts = counts_of(goal)
    if any(map(is_one_turn, nodes_of(goal))):
        raise whole.error(f'One "in one turn" cannot hold another. Say it once, as in {_ONE_TURN}.')
    if any(count.when is not None for count in counts):
        raise whole.error(
            f'The goals of one turn share one deadline. Put it after "in one turn", as in '
            f"{_ONE_TURN}."
        )
    if all(count.verb is Verb.HAVE for count in counts):
        raise whole.error(
            f'"in one turn" needs something to be played, and this only asks to have cards. '
            f'Write "cast" before each spell, as in {_ONE_TURN}.'
        )
    return Several(1, (goal,), "one turn", whole.text)


def check_reach_of_one_turn(parts: Sequence[Goal], whole: Phrase, notes: Notes) -> None:
    """`cast A and cast B in one turn` reads as a combo, but the words cover only `cast B`."""
    for part in parts:
        inner = part.parts[0] if is_one_turn(part) else None
        if not isinstance(inner, Count):
            continue
        if inner.verb is not Verb.CAST or inner.least == 1:
            raise whole.error(
                f'"in one turn" covers only {quoted(inner.text)} here, where it changes nothing. '
                f"Put brackets around all that must share a turn, as in {_ONE_TURN}."
            )
        notes.warn(
            Message(
                '"in one turn" covers only {}, so the other goals may be met on other turns. To '
                "cover them too, {}.",
                quoted(inner.text),
                Hint("all_in_one_turn"),
            )
        )


def timed(goal: Goal, when: int | Place, text: str, notes: Notes) -> Goal:
    if isinstance(goal, Count) and goal.when is None:
        return Count(goal.cards, goal.least, goal.most, when, text, goal.verb)
    if all(count.when is not None for count in counts_of(goal)):
        notes.warn(f"In {quoted(text)} the last deadline changes nothing: an inner one wins.")
    if isinstance(goal, Several | Separate) and not is_one_turn(goal):
        # Each part is also answered alone, so its text has to carry the deadline.
        parts: Any = tuple(_saying_deadline(part, deadline_words(when)) for part in goal.parts)
        goal = replace(goal, parts=parts)
    return replace(with_deadline(goal, when), text=text)


def plain_count(count: Count, whole: Phrase) -> Count:
    """The count as an entry of `--holding` or `--gone`, which refuse a range."""
    if count.most not in (None, count.least):
        raise whole.error(
            Message('{} takes plain counts, as in "2 A, 1 B".', OptionName(whole.source.field))
        )
    return count


def played(count: Count, verb: Verb, whole: Phrase) -> Count:
    """A goal to cast the cards, or to make that much mana."""
    if count.most is not None or not count.least:
        raise whole.error(
            'Casts and mana take a plain minimum above 0, as in "cast 2 #ramp" or "4 mana". '
            'For an upper limit, write "not 5 mana".'
        )
    if verb is Verb.MANA and count.least > limits.MANA:
        raise whole.error(f"This is past the limit of {limits.MANA:,} mana.")
    return replace(count, text=whole.text, verb=verb)


def _saying_deadline(part: Goal, deadline: str) -> Goal:
    if all(count.when is not None for count in counts_of(part)):
        return part
    text = part.text if isinstance(part, Count) or is_one_turn(part) else f"({part.text})"
    return replace(part, text=f"{text} {deadline}")


def addends(goal: Goal, phrase: Phrase) -> tuple[Count, ...]:
    """The counts that one side of a `+` stands for."""
    if any(count.verb is not Verb.HAVE for count in counts_of(goal)):
        raise phrase.error(
            '"+" joins cards to have. Join casts, mana and cards in play with "and".'
        )
    if isinstance(goal, Separate):
        return goal.parts
    if isinstance(goal, Count) and goal.most is None:
        return (goal,)
    if isinstance(goal, Count):
        raise phrase.error(
            'Amounts beside "+" are minimums. Join an upper limit with "and" instead, '
            'as in "A + B and at most 1 A".'
        )
    if isinstance(goal, Several) and goal.joint == "or":
        # (A or B) + C can only mean [A, B] + C.
        counts = [part for part in goal.parts if isinstance(part, Count)]
        when = counts[0].when if counts else None
        ones = [part for part in counts if (part.least, part.most, part.when) == (1, None, when)]
        if len(ones) == len(goal.parts):
            members = frozenset[int]().union(*[part.cards.members for part in ones])
            return (Count(Cards(members, phrase.text), 1, None, when, phrase.text),)
    raise phrase.error(
        '"+" joins counts of cards, as in "2 land + [A, B]". Join anything else with "and".'
    )
