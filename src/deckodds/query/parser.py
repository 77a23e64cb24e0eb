"""Reads queries, sets of cards and lists of known cards."""

from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.goal import Cards, Count, Goal, counts_of
from deckodds.model.messages import Message
from deckodds.model.words import quoted
from deckodds.query.finder import Finder
from deckodds.query.grammar import Reader
from deckodds.query.spot import Source


def parse_query(text: str, finder: Finder, field: str = "query") -> Goal:
    goal = _reader(text, finder, field, is_query=True).query()
    if "0" in text:  # spares most queries the walk
        for count in counts_of(goal):
            if not count.least and count.most is None:
                finder.notes.warn(
                    f"{quoted(count.text)} means 0 or more, which always holds. "
                    f"For none, write {quoted('no ' + count.cards.text)}."
                )
    return goal


def parse_cards(text: str, finder: Finder, field: str) -> Cards:
    """Read `[A, B, #tag]`, with or without the brackets."""
    return _reader(text, finder, field, is_query=False).cards()


def parse_known(text: str, finder: Finder, field: str) -> list[Count]:
    """Read `2 A, B`; each count's `least` is its number."""
    return _reader(text, finder, field, is_query=False).known()


def check_length(text: str, field: str) -> None:
    if len(text) > limits.QUERY_LENGTH:
        source = Source(text, field)
        raise InputError(
            Message(
                "{} has {:,} characters; the limit is {:,}.",
                source.title,
                len(text),
                limits.QUERY_LENGTH,
            ),
            field,
        )


def _reader(text: str, finder: Finder, field: str, *, is_query: bool) -> Reader:
    check_length(text, field)
    return Reader(Source(text, field), finder, is_query=is_query)
