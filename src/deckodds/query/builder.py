"""Builds goals as the parser reduces the rules of grammar.lark."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from lark import Token, Transformer

from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.goal import (
    Cards,
    Count,
    Goal,
    Not,
    Separate,
    Several,
    Verb,
    counts_of,
    deadline_words,
    with_deadline,
)
from deckodds.model.words import counted, quoted
from deckodds.query.finder import Finder
from deckodds.query.poker_hands import POKER_HANDS
from deckodds.query.selection import intersection, union
from deckodds.query.spot import Source


class Phrase(NamedTuple):
    """A stretch of the text, and what it means."""

    meaning: Any
    start: int
    end: int
    source: Source
    finder: Finder
    levels: int = 0

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def error(self, message: str) -> InputError:
        return self.source.error(self.start, self.end, message)

    def meaning_now(self, meaning: object) -> "Phrase":
        return Phrase(meaning, *self[1:])


Children = list[Phrase | Token]


def _gather(children: Children, *, nests: bool = False) -> Phrase:
    """One phrase that spans the children, and means the list of them."""
    phrases: list[Phrase] = [each.value if isinstance(each, Token) else each for each in children]
    first = phrases[0]
    levels = max([phrase.levels for phrase in phrases]) + nests
    if levels > limits.QUERY_LEVELS:
        raise first.error(
            f"The query is nested past the limit of {limits.QUERY_LEVELS} levels; "
            'each bracket and each "not" is a level.'
        )
    return Phrase(phrases, first.start, phrases[-1].end, first.source, first.finder, levels)


def _several(children: Children, joint: Literal["and", "or"]) -> Phrase:
    whole = _gather(children)
    parts = tuple([phrase.meaning for phrase in whole.meaning])
    return whole.meaning_now(Several(len(parts) if joint == "and" else 1, parts, joint, whole.text))


class Builder(Transformer[Token, Phrase]):
    def either(self, children: Children) -> Phrase:
        return _several(children, "or")

    def both(self, children: Children) -> Phrase:
        return _several(children, "and")

    def negated(self, children: Children) -> Phrase:
        whole = _gather(children, nests=True)
        return whole.meaning_now(Not(whole.meaning[1].meaning, whole.text))

    def bracket(self, children: Children) -> Phrase:
        whole = _gather(children, nests=True)
        return whole.meaning_now(whole.meaning[1].meaning)

    def any_of(self, children: Children) -> Phrase:
        whole = _gather(children, nests=True)
        need, _, *parts, _ = [phrase.meaning for phrase in whole.meaning]
        if not 1 <= need <= len(parts):
            raise whole.error(
                f"This asks for any {need} of {counted(len(parts), 'query', 'queries')}. "
                f"Ask for 1 to {len(parts)}, and part the queries with commas."
            )
        return whole.meaning_now(Several(need, tuple(parts), "any", whole.text))

    def poker_hand(self, children: Children) -> Phrase:
        whole = _gather(children)
        hand = POKER_HANDS[whole.meaning[0].meaning]()
        return whole.meaning_now(replace(hand, text=whole.text))

    def deadline(self, children: Children) -> Phrase:
        whole = _gather(children)
        goal, when = [phrase.meaning for phrase in whole.meaning]
        if all(count.when is not None for count in counts_of(goal)):
            whole.finder.notes.warn(
                f"In {quoted(whole.text)} the last deadline changes nothing: an inner one wins."
            )
        if isinstance(goal, Several | Separate):
            # Each part is also answered alone, so its text has to carry the deadline.
            parts: Any = tuple(_reading(part, deadline_words(when)) for part in goal.parts)
            goal = replace(goal, parts=parts)
        return whole.meaning_now(replace(with_deadline(goal, when), text=whole.text))

    def sum(self, children: Children) -> Phrase:
        whole = _gather(children)
        left, right = map(_addends, whole.meaning)
        return whole.meaning_now(Separate(left + right, whole.text))

    def count(self, children: Children) -> Phrase:
        whole = _gather(children)
        *amount, picked = whole.meaning
        least, most = amount[0].meaning if amount else (1, None)
        if most is not None and least > most:
            raise amount[0].error(
                f"This range is upside down: {least} is more than {most}. Write {most}-{least}."
            )
        cards = whole.finder.settle(picked.meaning, picked.text, whole.source.field)
        return whole.meaning_now(Count(cards, least, most, None, whole.text))

    def cast(self, children: Children) -> Phrase:
        whole = _gather(children)
        return _played(whole, whole.meaning[1].meaning, Verb.CAST)

    def in_play(self, children: Children) -> Phrase:
        whole = _gather(children)
        return whole.meaning_now(
            replace(whole.meaning[0].meaning, text=whole.text, verb=Verb.IN_PLAY)
        )

    def mana(self, children: Children) -> Phrase:
        whole = _gather(children)
        return _played(
            whole, Count(Cards(frozenset(), "mana"), *whole.meaning[0].meaning), Verb.MANA
        )

    def set(self, children: Children) -> Phrase:
        return self.bracket(children)

    def union(self, children: Children) -> Phrase:
        whole = _gather(children)
        return whole.meaning_now(union([phrase.meaning for phrase in whole.meaning]))

    def joined(self, children: Children) -> Phrase:
        whole = _gather(children)
        selections = [phrase.meaning for phrase in whole.meaning]
        if [selection.is_name for selection in selections].count(True) > 1:
            raise whole.error("Put a comma between the cards, as in [Ponder, Opt].")
        return whole.meaning_now(intersection(selections))

    def known(self, children: Children) -> Phrase:
        return _gather(children)


def _played(whole: Phrase, count: Count, verb: Verb) -> Phrase:
    if count.most is not None or not count.least:
        raise whole.error(
            'Casts and mana take a plain minimum above 0, as in "cast 2 #ramp" or "4 mana". '
            'For an upper limit, write "not 5 mana".'
        )
    if verb is Verb.MANA and count.least > limits.MANA:
        raise whole.error(f"This is past the limit of {limits.MANA:,} mana.")
    return whole.meaning_now(replace(count, text=whole.text, verb=verb))


def _reading(part: Goal, deadline: str) -> Goal:
    if all(count.when is not None for count in counts_of(part)):
        return part
    text = part.text if isinstance(part, Count) else f"({part.text})"
    return replace(part, text=f"{text} {deadline}")


def _addends(phrase: Phrase) -> tuple[Count, ...]:
    """The counts that one side of a `+` stands for."""
    goal = phrase.meaning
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
