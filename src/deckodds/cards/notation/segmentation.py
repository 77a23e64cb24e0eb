"""Settles which words of a line are phrases of the grammar, and which are types."""

from collections.abc import Iterable
from typing import NamedTuple

from lark import Lark
from lark.parsers.lalr_analysis import Shift

from deckodds.cards.notation.lexer import Lexeme, Line
from deckodds.cards.parser_cache import terminals_of

END = "$END"
_Stack = tuple[int, ...]
"""The parser's states."""


class Misfit(NamedTuple):
    """Where the reading that came furthest stopped."""

    at: int
    expected: set[str]


def phrased(line: Line, parser: Lark) -> list[Lexeme] | Misfit:
    """The first way to read the line that fits the grammar.

    Each word's oldest reading is tried first, so a new phrase never changes a line that fitted.
    """
    table = _Table(parser)
    came_by: dict[tuple[int, _Stack], tuple[Lexeme, _Stack] | None] = {}
    waiting: list[tuple[int, _Stack, tuple[Lexeme, _Stack] | None]] = [(0, table.start, None)]
    while waiting:
        at, stack, last = waiting.pop()
        if (at, stack) in came_by:
            continue
        came_by[at, stack] = last
        if at == len(line) and table.after(stack, END):
            path = []
            while last:
                path.append(last[0])
                at -= last[0].size
                last = came_by[at, last[1]]
            return path[::-1]
        for lexeme in reversed(line[at] if at < len(line) else ()):
            if after := table.after(stack, lexeme.kind):
                waiting.append((at + lexeme.size, after, (lexeme, stack)))
    furthest = max(at for at, _ in came_by)
    return Misfit(furthest, table.expected(stack for at, stack in came_by if at == furthest))


class _Table:
    """Lark's parser without its values, which could raise a mistake of a reading not meant."""

    def __init__(self, parser: Lark) -> None:
        table = parser.parse_interactive("").parser_state.parse_conf
        self._states, self._end = table.states, table.end_state
        self._terminals = terminals_of(parser)
        self.start: _Stack = (table.start_state,)

    def after(self, stack: _Stack, kind: str) -> _Stack | None:
        terminal = self._terminals.get(kind, kind)
        while entry := self._states[stack[-1]].get(terminal):
            action, target = entry
            if action is Shift:
                return (*stack, target)
            stack = stack[: len(stack) - len(target.expansion)]
            stack = (*stack, self._states[stack[-1]][target.origin.name][1])
            if kind == END and stack[-1] == self._end:
                return stack
        return None

    def expected(self, stacks: Iterable[_Stack]) -> set[str]:
        phrases = {terminal: phrase for phrase, terminal in self._terminals.items()}
        return {
            kind
            for stack in stacks
            for symbol in self._states[stack[-1]]
            if symbol.isupper() and self.after(stack, kind := phrases.get(symbol, symbol))
        }
