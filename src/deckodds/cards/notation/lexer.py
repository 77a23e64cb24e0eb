"""Cuts notation into lines of words, whatever their case and spacing."""

import re
from collections.abc import Iterator
from typing import NamedTuple, get_args

from deckodds.cards.notation.parts import LARGEST
from deckodds.cards.notation.vocabulary import ARTICLES, FIRST_PHRASES, PHRASES, RESERVED, SYNONYMS
from deckodds.model.errors import InputError
from deckodds.model.filters import Stat
from deckodds.model.names import fold
from deckodds.model.words import quoted
from deckodds.query.spot import Source

_LEVELS = 8
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in PHRASES)

_LETTERS = r"\w[\w\u0300-\u036f\u3099\u309a]*"
_WORD = rf"{_LETTERS}(?:[-'\u2019]{_LETTERS})*"
_QUOTED = r'"(?:[^"\n]|"")+"|\u201c[^\u201d\n]+\u201d'
_STATS = "|".join(get_args(Stat))
_LEXEME = re.compile(
    rf"""(?P<BREAK>[|\n\r]|\.(?=[ \t]*(?:[|\n\r]|$)))
    |(?P<SYMBOLS>(?:\{{[^{{}}\n]*\}})+)
    |(?P<NAME>(?:(?:except|nonname|name|text):)?(?:{_QUOTED}))
    |(?P<TAG>\#(?:{_QUOTED}|{_WORD}))
    |(?P<STAT>(?:{_STATS})[ ]*(?:[<>]=?|=(?:[ ]*[0-9]+[ ]*-)?)[ ]*[0-9]+)
    |(?P<TYPE>(?:non-?)?type:{_WORD})
    |(?P<NUMBER>[0-9]+(?!\w))
    |(?P<WORD>{_WORD})
    |(?P<MARK>\S)""",
    re.X | re.I,
)


class Lexeme(NamedTuple):
    kind: str
    """A terminal that the grammar declares, or one of its phrases."""
    text: str
    start: int
    end: int
    size: int = 1
    """In words and marks."""


Line = list[tuple[Lexeme, ...]]
"""For each word or mark, what may start there. Version 1 began with the first of these alone."""


def lines_of(source: Source) -> Iterator[Line]:
    """A line goes on past a break while a bracket is open, or after a colon or semicolon."""
    line: Line = []
    depth = 0
    for choices in _choices(source):
        lexeme = choices[0]
        depth += (lexeme.kind == "(") - (lexeme.kind == ")")
        if depth > _LEVELS:
            raise mistake(source, [lexeme], f"Brackets go at most {_LEVELS} deep. Use fewer.")
        is_bar = lexeme.text == "|"
        if lexeme.kind != "BREAK":
            line.append(choices)
        elif depth > 0:
            line += [(lexeme._replace(kind="|"),)] * is_bar
        elif line and (is_bar or line[-1][0].kind not in (":", ";")):
            yield _trimmed(line)
            line, depth = [], 0
    if line:
        yield _trimmed(line)


def mistake(source: Source, place: list[Lexeme], message: str) -> InputError:
    """An error that shows the place, in its own line of the text."""
    start, end = place[0].start, place[-1].end
    left = source.text.rfind("\n", 0, start) + 1
    right = (source.text + "\n").find("\n", end)
    return Source(source.text[left:right], source.field).error(start - left, end - left, message)


def _trimmed(line: Line) -> Line:
    return line[:-1] if len(line) > 1 and line[-1][0].kind == ";" else line


def _choices(source: Source) -> Iterator[tuple[Lexeme, ...]]:
    found = [Lexeme(m.lastgroup or "", m[0], *m.span()) for m in _LEXEME.finditer(source.text)]
    plain = [_plain(lexeme) for lexeme in found]
    for at, word in enumerate(found):
        phrases = [
            Lexeme(phrase, phrase, word.start, found[at + size - 1].end, size)
            for size in range(min(_LONGEST_PHRASE, len(found) - at), 0, -1)
            if (phrase := _BY_WORDS.get(tuple(plain[at : at + size])))
        ]
        first = next((each for each in phrases if each.kind in FIRST_PHRASES), None)
        yield tuple(dict.fromkeys([first or _checked(word, plain[at], source), *phrases]))


def _plain(lexeme: Lexeme) -> str:
    if lexeme.kind not in ("WORD", "MARK"):
        return "tap" if lexeme.text.upper() == "{T}" else "?"
    return _usual(lexeme.text)


def _usual(typed: str) -> str:
    word = fold(typed)
    return "a" if word in ARTICLES else SYNONYMS.get(word, word)


_BY_WORDS = {tuple(map(_usual, phrase.split())): phrase for phrase in PHRASES}


def _checked(lexeme: Lexeme, plain: str, source: Source) -> Lexeme:
    if plain in ARTICLES:
        return lexeme._replace(kind="NUMBER", text="1")
    if plain in RESERVED:
        return lexeme._replace(kind="MARK")
    if lexeme.kind in ("NUMBER", "STAT", "SYMBOLS"):
        most = LARGEST * (10 if lexeme.text.lower().startswith(("atk", "def")) else 1)
        for digits in re.findall("[0-9]+", lexeme.text):
            if len(digits) > len(str(most)) or int(digits) > most:
                message = f"{quoted(digits)} is too large. Numbers go up to {most}."
                raise mistake(source, [lexeme], message)
    return lexeme
