"""The grammar of queries, one method a rule. Each returns what its words mean.

It is written by hand since, with a parser library, reading a small question took longer than
counting it.
"""

from dataclasses import replace
from typing import Any

from deckodds.model import limits
from deckodds.model.goal import Cards, Count, Goal, Not, Separate, Several, Verb
from deckodds.query import builder
from deckodds.query.finder import Finder
from deckodds.query.lexer import Lexer
from deckodds.query.mistakes import mistake_at
from deckodds.query.poker_hands import POKER_HANDS
from deckodds.query.selection import Selection, intersection, union
from deckodds.query.spot import Phrase, Source

_STARTS_CARDS = ("CARDS", "OPEN_SET")
_FOLLOWS_A_TERM = frozenset({"AND", "OR", "PLUS", "COMMA", "CLOSE", "DEADLINE", "ONE_TURN", "END"})
_FOLLOWS_A_COUNT = _FOLLOWS_A_TERM | {"IN_ZONE"}
_FOLLOWS_AN_ENTRY = frozenset({"AMOUNT", "CARDS", "COMMA", "END"})


class Reader:
    def __init__(self, source: Source, finder: Finder, *, is_query: bool) -> None:
        self._source = source
        self._finder = finder
        self._is_query = is_query
        self._tokens = Lexer(source, finder).tokens()
        self._kinds = self._tokens.kinds
        self._at = 0
        self._levels = 0
        self._counts: dict[str, Count] = {}
        """The counts read so far, by their text. A list of combos names each card many times."""

    def query(self) -> Goal:
        goal = self._either()
        self._take("END")
        return goal

    def cards(self) -> Cards:
        selection = self._union()
        self._expect("END")
        return self._finder.settle(selection, self._text(0), self._source.field)

    def known(self) -> list[Count]:
        """known: entry (","? entry)* ","?    entry: AMOUNT? CARDS"""
        entries: list[tuple[Count, Phrase]] = []
        while not entries or self._kinds[self._at] != "END":
            first = self._at
            self._skip("AMOUNT")
            selection = self._take("CARDS")
            self._expect(*_FOLLOWS_AN_ENTRY)
            entries.append((self._counted(first, selection), self._phrase(first)))
            self._skip("COMMA")
        return [builder.plain_count(*entry) for entry in entries]

    def _either(self) -> Goal:
        """either: both ("or" both)*"""
        first, parts = self._at, [self._both()]
        while self._kinds[self._at] == "OR":
            self._at += 1
            parts.append(self._both())
        return Several(1, tuple(parts), "or", self._text(first)) if parts[1:] else parts[0]

    def _both(self) -> Goal:
        """both: timed ("and" timed)*"""
        first, parts = self._at, [self._timed()]
        while self._kinds[self._at] == "AND":
            self._at += 1
            parts.append(self._timed())
        if len(parts) == 1:
            return parts[0]
        builder.check_reach_of_one_turn(parts, self._phrase(first), self._finder.notes)
        return Several(len(parts), tuple(parts), "and", self._text(first))

    def _timed(self) -> Goal:
        """timed: "not" timed | term when ("+" term when)*    when: ONE_TURN? DEADLINE?"""
        first, kinds = self._at, self._kinds
        if kinds[first] == "NOT":
            self._enter("NOT")
            goal = self._timed()
            self._levels -= 1
            return Not(goal, self._text(first))
        goal = self._term()
        while True:
            while self._skip("ONE_TURN"):
                goal = builder.in_one_turn(goal, self._phrase(first))
            if kinds[self._at] == "DEADLINE":
                when = self._take("DEADLINE")
                goal = builder.timed(goal, when, self._text(first), self._finder.notes)
            if kinds[self._at] != "PLUS":
                return goal
            left, second = self._phrase(first), self._at + 1
            self._at = second
            added = self._term()
            parts = builder.addends(goal, left) + builder.addends(added, self._phrase(second))
            goal = Separate(parts, self._text(first))

    def _term(self) -> Goal:
        """term: count IN_ZONE? | "cast" count | AMOUNT "mana" | POKER_HAND | bracket | any_of"""
        first = self._at
        kind = self._kinds[first]
        goal: Goal
        if kind == "AMOUNT" and self._kinds[first + 1] == "MANA":
            mana = Count(Cards(frozenset(), "mana"), *self._take("AMOUNT"))
            self._take("MANA")
            goal = builder.played(mana, Verb.MANA, self._whole_term(first))
        elif kind in ("CARDS", "AMOUNT", "OPEN_SET"):
            goal = self._count()
            if self._kinds[self._at] == "IN_ZONE":
                verb = self._take("IN_ZONE")
                goal = replace(goal, text=self._whole_term(first).text, verb=verb)
        elif self._skip("CAST"):
            goal = builder.played(self._count(), Verb.CAST, self._whole_term(first))
        elif kind == "POKER_HAND":
            hand = POKER_HANDS[self._take(kind)]()
            goal = replace(hand, text=self._whole_term(first).text)
        else:
            goal = self._any_of() if kind == "ANY_OF" else self._bracket()
        return goal

    def _bracket(self) -> Goal:
        """bracket: "(" either ")" """
        self._enter("OPEN")
        goal = self._either()
        self._leave("CLOSE")
        self._expect(*_FOLLOWS_A_TERM)
        return goal

    def _any_of(self) -> Goal:
        """any_of: "any N of" "(" either ("," either)* ")" """
        first, need = self._at, self._take("ANY_OF")
        self._enter("OPEN")
        parts = [self._either()]
        while self._skip("COMMA"):
            parts.append(self._either())
        self._leave("CLOSE")
        return builder.any_of(need, parts, self._whole_term(first))

    def _count(self) -> Count:
        """count: AMOUNT? picked"""
        first = self._at
        self._at += self._kinds[first] == "AMOUNT"
        selection = self._picked()
        if self._kinds[self._at] not in _FOLLOWS_A_COUNT:
            self._expect()
        return self._counted(first, selection)

    def _counted(self, first: int, selection: Selection) -> Count:
        text = name = self._text(first)
        count = self._counts.get(text)
        if count is None:
            least, most = 1, None
            if self._kinds[first] == "AMOUNT":
                least, most = self._tokens.meanings[first]
                if most is not None and least > most:
                    raise self._tokens.phrase(first, first + 1).error(
                        f"This range is upside down: {least} is more than {most}. "
                        f"Write {most}-{least}."
                    )
                name = self._text(first + 1)
            cards = self._finder.settle(selection, name, self._source.field)
            count = self._counts[text] = Count(cards, least, most, None, text)
        return count

    def _picked(self) -> Selection:
        """picked: CARDS | "[" union "]" """
        if self._kinds[self._at] == "CARDS":
            self._at += 1
            selection: Selection = self._tokens.meanings[self._at - 1]
            return selection
        self._enter("OPEN_SET")
        selection = self._union()
        self._leave("CLOSE_SET")
        return selection

    def _union(self) -> Selection:
        """union: joined ("," joined)*"""
        selections = [self._joined()]
        while self._skip("COMMA"):
            selections.append(self._joined())
        return union(selections)

    def _joined(self) -> Selection:
        """joined: picked+"""
        first, selections = self._at, [self._picked()]
        while self._kinds[self._at] in _STARTS_CARDS:
            selections.append(self._picked())
        self._expect("COMMA", "CLOSE_SET", "END")
        if len(selections) == 1:
            return selections[0]
        if [selection.is_name for selection in selections].count(True) > 1:
            raise self._phrase(first).error("Put a comma between the cards, as in [Ponder, Opt].")
        return intersection(selections)

    def _expect(self, *kinds: str) -> None:
        if self._kinds[self._at] not in kinds:
            raise mistake_at(self._tokens, self._at, is_query=self._is_query)

    def _take(self, kind: str) -> Any:
        self._expect(kind)
        self._at += 1
        return self._tokens.meanings[self._at - 1]

    def _skip(self, kind: str) -> bool:
        is_there = self._kinds[self._at] == kind
        self._at += is_there
        return is_there

    def _enter(self, kind: str) -> None:
        self._take(kind)
        self._levels += 1
        if self._levels > limits.QUERY_LEVELS:
            raise self._phrase(self._at - 1).error(
                f"The query is nested past the limit of {limits.QUERY_LEVELS} levels; "
                'each bracket and each "not" is a level.'
            )

    def _leave(self, kind: str) -> None:
        self._take(kind)
        self._levels -= 1

    def _whole_term(self, first: int) -> Phrase:
        """The term's phrase, after checking what follows it, so that syntax errors come first."""
        self._expect(*_FOLLOWS_A_TERM)
        return self._phrase(first)

    def _phrase(self, first: int) -> Phrase:
        return self._tokens.phrase(first, self._at)

    def _text(self, first: int) -> str:
        tokens = self._tokens
        return self._source.text[tokens.starts[first] : tokens.ends[self._at - 1]]
