"""Notation as effects."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import cast

from lark import Lark, Token, UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from deckodds.cards.notation import mistakes, sense
from deckodds.cards.notation.builder import Builder
from deckodds.cards.notation.lexer import Lexeme, lines_of, mistake
from deckodds.cards.notation.step_builder import Steps
from deckodds.cards.notation.vocabulary import GRAMMAR
from deckodds.cards.parsing import parser_for, terminals_of
from deckodds.cards.printed import PERMANENT_TYPES
from deckodds.model.effects import Ability, Effect, Trigger
from deckodds.model.errors import InputError
from deckodds.query.spot import Source


def read(text: str, types: frozenset[str]) -> tuple[Effect, ...]:
    """The effects of a card of these types."""
    source = Source(text, "custom")
    is_permanent = bool(types & PERMANENT_TYPES)
    lines = list(lines_of(source))
    parsed = [_parse(line, source) for line in lines]
    usual = Trigger.ENTERS if is_permanent else Trigger.SPELL
    effects = tuple(Ability(usual, each) if isinstance(each, tuple) else each for each in parsed)
    _check_bare_steps(lines, parsed, source)
    for line, effect in zip(lines, effects, strict=True):
        with _pointing(source, line):
            sense.check(effect, effects, is_permanent)
    return effects


def _check_bare_steps(
    lines: list[list[Lexeme]], parsed: list[Effect | Steps], source: Source
) -> None:
    """Two lines of steps could mean both or either, and the odds would differ."""
    has_bare_steps = any(isinstance(each, tuple) for each in parsed)
    alike = [
        line
        for line, each in zip(lines, parsed, strict=True)
        if isinstance(each, tuple) or (isinstance(each, Ability) and each.trigger is Trigger.SPELL)
    ]
    if has_bare_steps and len(alike) > 1:
        raise mistake(
            source,
            alike[1],
            "This is a second line of steps. To do them all, join them with `;`. For a choice of "
            "one, start each line with `mode:`.",
        )


@contextmanager
def _pointing(source: Source, place: list[Lexeme]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise mistake(source, place, error.message) from None


@cache
def _parser() -> Lark:
    return parser_for("notation", GRAMMAR, ["line"], Builder())


def _parse(line: list[Lexeme], source: Source) -> Effect | Steps:
    parser = _parser().parse_interactive("")
    at = 0
    try:
        with _pointing(source, line):
            for at, lexeme in enumerate(line):  # noqa: B007
                parser.feed_token(_token(lexeme))
            at = len(line)
            return cast(Effect | Steps, parser.feed_token(Token("$END", "")))
    except UnexpectedToken:
        expected = _expected(line[:at])
    if at == len(line):
        end = line[-1]._replace(start=line[-1].end)
        raise mistake(source, [end], mistakes.unfinished(line, expected))
    typed = source.text[line[at].start : line[at].end]
    raise mistake(source, [line[at]], mistakes.misplaced(typed, line[:at], expected))


def _token(lexeme: Lexeme) -> Token:
    return Token(terminals_of(_parser()).get(lexeme.kind, lexeme.kind), lexeme.text)


def _expected(before: list[Lexeme]) -> set[str]:
    """Parsed afresh, since the parser that failed has already closed some rules."""
    parser: InteractiveParser = _parser().parse_interactive("")
    for lexeme in before:
        parser.feed_token(_token(lexeme))
    phrases = {name: phrase for phrase, name in terminals_of(_parser()).items()}
    accepted: set[str] = parser.accepts()  # type: ignore[no-untyped-call]
    return {phrases.get(name, name) for name in accepted}
