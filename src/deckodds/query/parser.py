"""Reads queries, sets of cards and lists of known cards."""

from collections.abc import Iterator
from pathlib import Path

from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer as LarkLexer

from deckodds.model import limits
from deckodds.model.errors import InputError, flag
from deckodds.model.goal import Cards, Count, Goal, counts_of
from deckodds.model.words import quoted
from deckodds.query.builder import Builder, Phrase
from deckodds.query.finder import Finder
from deckodds.query.lexer import Lexer
from deckodds.query.mistakes import misplaced, missing
from deckodds.query.spot import Source


class _FedByHand(LarkLexer):
    """`_parse` feeds the tokens, since a lexer made once could not know each deck's names."""

    def __init__(self, _settings: object) -> None:
        pass

    def lex(self, lexer_state: object, parser_state: object) -> Iterator[Token]:
        return iter(())


_PARSER = Lark(
    Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
    parser="lalr",
    lexer=_FedByHand,
    start=["either", "union", "known"],
    transformer=Builder(),
)


def parse_query(text: str, finder: Finder, field: str = "query") -> Goal:
    goal: Goal = _parse(Source(text, field), finder, "either").meaning
    if "0" in text:
        for count in counts_of(goal):
            if (count.least, count.most) == (0, None):
                finder.notes.warn(
                    f"{quoted(count.text)} means 0 or more, which always holds. "
                    f"For none, write {quoted('no ' + count.cards.text)}."
                )
    return goal


def parse_cards(text: str, finder: Finder, field: str) -> Cards:
    """Read `[A, B, #tag]`, with or without the brackets."""
    phrase = _parse(Source(text, field), finder, "union")
    return finder.settle(phrase.meaning, phrase.text, field)


def parse_known(text: str, finder: Finder, field: str) -> list[Count]:
    """Read `2 A, B`; each count's `least` is its number."""
    entries: list[Phrase] = _parse(Source(text, field), finder, "known").meaning
    for entry in entries:
        if entry.meaning.most not in (None, entry.meaning.least):
            raise entry.error(f'{flag(field)} takes plain counts, as in "2 A, 1 B".')
    return [entry.meaning for entry in entries]


def check_length(text: str, field: str) -> None:
    if len(text) > limits.QUERY_LENGTH:
        raise InputError(
            f"{_title(field)} has {len(text):,} characters; the limit is {limits.QUERY_LENGTH:,}.",
            field,
        )


def _title(field: str) -> str:
    return "The query" if field == "query" else flag(field)


def _parse(source: Source, finder: Finder, start: str) -> Phrase:
    check_length(source.text, source.field)
    parser = _PARSER.parse_interactive("", start)
    read: list[Token] = []
    for lexeme, first, end in Lexer(source, finder):
        token = Token(lexeme.kind, "")
        token.value = Phrase(lexeme.meaning, first, end, source, finder)
        try:
            parser.feed_token(token)
        except UnexpectedToken:
            raise token.value.error(misplaced(token, read, is_query=start == "either")) from None
        read.append(token)
    if not read:
        raise InputError(f'{_title(source.field)} is empty. Name a card, as in "A".', source.field)
    try:
        phrase: Phrase = parser.feed_token(Token("$END", ""))
    except UnexpectedToken:
        end = read[-1].value.end
        message = f"{_title(source.field)} ends too early: {missing(read)}"
        raise source.error(end, end, message) from None
    return phrase
