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
    last = None
    for lexeme, first, end in Lexer(source, finder):
        token = Token(lexeme.kind, "")
        token.value = Phrase(lexeme.meaning, first, end, source, finder)
        try:
            parser.feed_token(token)
        except UnexpectedToken as error:
            raise token.value.error(_misplaced(token, last, error.expected, start)) from None
        last = token
    if last is None:
        raise InputError(f'{_title(source.field)} is empty. Name a card, as in "A".', source.field)
    try:
        phrase: Phrase = parser.feed_token(Token("$END", ""))
    except UnexpectedToken as error:
        message = f"{_title(source.field)} ends too early: {_missing(last, error.expected)}"
        raise source.error(last.value.end, last.value.end, message) from None
    return phrase


def _missing(last: Token | None, expected: set[str]) -> str:
    if "CLOSE_SET" in expected and "CLOSE" not in expected:
        return 'a "]" is missing.'
    if "CLOSE" in expected:
        return 'a ")" is missing.'
    wanted = "a card" if "CARDS" in expected else 'a "("'
    return f"{wanted} must come {f'after {quoted(last.value.text)}' if last else 'first'}."


def _misplaced(token: Token, last: Token | None, expected: set[str], start: str) -> str:
    found = quoted(token.value.text)
    previous = last.type if last else ""
    if previous == "AMOUNT" and token.type == "_PLUS":
        return 'A number already means "at least", so leave out the "+".'
    if previous == "AMOUNT" and token.type == "OPEN":
        return 'To count among several cards write "2 [A, B]"; for queries, "any 2 of (A, B)".'
    if previous not in ("CARDS", "POKER_HAND", "DEADLINE", "CLOSE", "CLOSE_SET"):
        return f"{found} cannot stand here: {_missing(last, expected)}"
    if start != "either" or ("CLOSE_SET" in expected and "_AND" not in expected):
        return f"{found} cannot stand in a list of cards. Part the cards with commas."
    match token.type:
        case "CLOSE" | "CLOSE_SET":
            return f"This {found} closes no bracket."
        case "DEADLINE":
            return "A term has one deadline."
        case "_COMMA":
            return 'Join terms with "and" or "or". For any of several cards write [A, B].'
    return (
        f'"and", "or" or "+" is missing before {found}. '
        "For one card with two properties write [type:creature mv<=2]."
    )
