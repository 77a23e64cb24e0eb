"""A place in what the user typed, and errors that point at it."""

from typing import Any, NamedTuple

from deckodds.model.errors import InputError
from deckodds.model.messages import Message, OptionName

_WIDTH = 72


class Source(NamedTuple):
    text: str
    field: str
    """The option that the text came from."""

    @property
    def title(self) -> str:
        return "The query" if self.field == "query" else Message("{}", OptionName(self.field))

    def error(self, start: int, end: int, message: str) -> InputError:
        return InputError(Message("{}\n{}", message, self.pointer(start, end)), self.field)

    def pointer(self, start: int, end: int) -> str:
        """The text around the spot, and a line of carets under it."""
        line = "".join(char if char.isprintable() else " " for char in self.text)
        left = max(0, min(start - _WIDTH // 3, len(line) - _WIDTH))
        right = left + _WIDTH
        before = ("..." if left else "") + line[left:start]
        after = line[start:right] + ("..." if right < len(line) else "")
        carets = "^" * max(1, min(end, right) - start)
        return f"  {before}{after}\n  {' ' * len(before)}{carets}"


class Phrase(NamedTuple):
    """A stretch of the text."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def error(self, message: str) -> InputError:
        return self.source.error(self.start, self.end, message)


class Tokens(NamedTuple):
    """The text as keywords and cards. The last kind is END."""

    source: Source
    kinds: list[str]
    meanings: list[Any]
    starts: list[int]
    ends: list[int]

    def phrase(self, first: int, after: int) -> Phrase:
        return Phrase(self.source, self.starts[first], self.ends[after - 1])
