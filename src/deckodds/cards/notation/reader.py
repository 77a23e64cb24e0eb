"""Notation as effects."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import cast

from lark import Lark, Token

from deckodds.cards.notation import mistakes, sense
from deckodds.cards.notation.builder import Builder
from deckodds.cards.notation.lexer import Line, lines_of, mistake
from deckodds.cards.notation.segmentation import END, Misfit, phrased
from deckodds.cards.notation.step_builder import Steps
from deckodds.cards.notation.vocabulary import GRAMMAR
from deckodds.cards.parser_cache import parser_for, terminals_of
from deckodds.cards.printed import PERMANENT_TYPES
from deckodds.model.effects import Ability, Effect, Trigger
from deckodds.model.errors import InputError
from deckodds.query.spot import Source

_Parsed = Effect | list[Effect] | Steps
"""A keyword may stand for several effects."""


def read(text: str, types: frozenset[str], cost: str = "{X}") -> tuple[Effect, ...]:
    """The effects of a card of these types. Its mana cost tells whether there is an X."""
    source = Source(text, "custom")
    is_permanent = bool(types & PERMANENT_TYPES) or not types & {"instant", "sorcery"}
    lines = list(lines_of(source))
    parsed = [_parse(line, source) for line in lines]
    usual = Trigger.ENTERS if is_permanent else Trigger.SPELL
    placed = [
        (line, Ability(usual, effect) if isinstance(effect, tuple) else effect)
        for line, each in zip(lines, parsed, strict=True)
        for effect in (each if isinstance(each, list) else [each])
    ]
    _check_bare_steps(lines, parsed, source)
    card = sense.Card(tuple(effect for _, effect in placed), is_permanent, "X" in cost.upper())
    for line, effect in placed:
        with _pointing(source, line):
            sense.check(effect, card)
    return card.effects


def has_bare_steps(text: str) -> bool:
    """Whether some line is steps alone, or a mode."""
    source = Source(text, "custom")
    return any(_is_bare(_parse(line, source)) for line in lines_of(source))


def _is_bare(line: _Parsed) -> bool:
    return isinstance(line, tuple) or (isinstance(line, Ability) and line.trigger is Trigger.SPELL)


def _check_bare_steps(lines: list[Line], parsed: list[_Parsed], source: Source) -> None:
    """Refuses a second line of bare steps, which could mean both or either."""
    alike = [line for line, each in zip(lines, parsed, strict=True) if _is_bare(each)]
    if any(isinstance(each, tuple) for each in parsed) and len(alike) > 1:
        raise mistake(
            source,
            [choices[0] for choices in alike[1]],
            "This is a second line of steps. To do them all, join them with `;`. For a choice of "
            "one, start each line with `mode:`.",
        )


@contextmanager
def _pointing(source: Source, line: Line) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise mistake(source, [line[0][0], line[-1][0]], error.message) from None


@cache
def _parser() -> Lark:
    return parser_for("notation", GRAMMAR, ["line"], Builder())


def _parse(line: Line, source: Source) -> _Parsed:
    lexemes = phrased(line, _parser())
    if isinstance(lexemes, Misfit):
        raise _refusal(line, lexemes, source)
    parser, terminals = _parser().parse_interactive(""), terminals_of(_parser())
    with _pointing(source, line):
        for lexeme in lexemes:
            parser.feed_token(Token(terminals.get(lexeme.kind, lexeme.kind), lexeme.text))
        return cast(_Parsed, parser.feed_token(Token(END, "")))


def _refusal(line: Line, misfit: Misfit, source: Source) -> InputError:
    at, expected = misfit
    words = [choices[0] for choices in line]
    if at == len(line):
        end = words[-1]._replace(start=words[-1].end)
        return mistake(source, [end], mistakes.unfinished(words, expected))
    typed = source.text[words[at].start : words[at].end]
    return mistake(source, [words[at]], mistakes.misplaced(typed, words[:at], expected))
