"""A place in what the user typed, and errors that point at it."""

from typing import NamedTuple

from deckodds.model.errors import InputError

_WIDTH = 72


class Source(NamedTuple):
    text: str
    field: str
    """The option that the text came from."""

    def error(self, start: int, end: int, message: str) -> InputError:
        return InputError(f"{message}\n{self.pointer(start, end)}", self.field)

    def pointer(self, start: int, end: int) -> str:
        """The text around the spot, and a line of carets under it."""
        line = "".join(char if char.isprintable() else " " for char in self.text)
        left = max(0, min(start - _WIDTH // 3, len(line) - _WIDTH))
        right = left + _WIDTH
        before = ("..." if left else "") + line[left:start]
        after = line[start:right] + ("..." if right < len(line) else "")
        carets = "^" * max(1, min(end, right) - start)
        return f"  {before}{after}\n  {' ' * len(before)}{carets}"
