"""Makes the parser of either grammar. Its tables are kept between runs, as making them is slow."""

import sys
from collections.abc import Iterator
from functools import cache
from typing import Any
from zlib import crc32

from lark import Lark, Token, Transformer
from lark.lexer import Lexer
from platformdirs import user_cache_path


class _ReadyMade(Lexer):
    """Hands on the tokens that it is given in place of a text."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


def parser_for(
    name: str, grammar: str, starts: list[str], builder: Transformer[Token, Any]
) -> Lark:
    """A parser that takes tokens, not text, and returns what `builder` makes of them."""
    return Lark(
        grammar,
        parser="lalr",
        lexer=_ReadyMade,
        start=starts,
        transformer=builder,
        cache=_cache_file(name, grammar),
    )


@cache
def terminals_of(parser: Lark) -> dict[str, str]:
    """Lark's name for each string of the grammar."""
    return {terminal.pattern.value: terminal.name for terminal in parser.terminals}


def _cache_file(name: str, grammar: str) -> str | bool:
    """The path of the parser's cache, or False. Lark copes with a damaged or read-only file."""
    try:
        folder = user_cache_path("deckodds", appauthor=False, ensure_exists=True)
    except (OSError, RuntimeError):
        return False
    return str(folder / f"{name}-{crc32(grammar.encode()):08x}-{sys.implementation.cache_tag}")
