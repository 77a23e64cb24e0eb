"""A grammar whose rules are wordings: regular expressions with `<slots>` for other rules.

Names stand in these games' text without any mark, so a text cannot be cut into tokens first.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

Build = Callable[..., Any]
"""Takes a wording's groups and slots in order, and gives its meaning; None if it has none."""
Builder = TypeVar("Builder", bound=Build)
_Matches = dict[int, Any]
"""The meanings of a rule at one place, by where they end."""

_SLOT = re.compile(r"<([a-z_]+\??)>")


class _Wording:
    """One pattern of a rule. A slot cannot stand in a group; with `?` it is None if missing."""

    def __init__(self, pattern: str, build: Build) -> None:
        self._pattern, self.build = pattern, build

    @cached_property
    def parts(self) -> list[re.Pattern[str] | str]:
        pieces = enumerate(_SLOT.split(self._pattern))
        return [each if at % 2 else re.compile(each, re.I) for at, each in pieces if each]


class Grammar:
    """Named rules. Where two wordings read the same words, the one added first wins."""

    def __init__(self) -> None:
        self._rules: dict[str, list[_Wording]] = {}

    def add(self, name: str, pattern: str, build: Build) -> None:
        self._rules.setdefault(name, []).append(_Wording(pattern, build))

    def rule(self, name: str, *patterns: str) -> Callable[[Builder], Builder]:
        def register(build: Builder) -> Builder:
            for pattern in patterns:
                self.add(name, pattern, build)
            return build

        return register

    def words(self, name: str, meanings: Mapping[str, object]) -> None:
        """Add a wording for each pattern, with a fixed meaning. It has no groups or slots."""
        for pattern, meaning in meanings.items():
            self.add(name, pattern, _constant(meaning))

    def read(self, name: str, text: str) -> Any:
        """The meaning of the whole text; None if any of it is not understood."""
        return _Parse(self._rules, text).matches(name, 0).get(len(text))


def _constant(meaning: object) -> Build:
    return lambda: meaning


class _Parse:
    def __init__(self, rules: Mapping[str, Sequence[_Wording]], text: str) -> None:
        self._rules, self._text = rules, text
        self._known: dict[tuple[str, int], _Matches] = {}

    def matches(self, name: str, start: int) -> _Matches:
        if (name, start) not in self._known:
            found = self._known[name, start] = {}
            for wording in self._rules[name]:
                for end, values in list(self._follow(wording.parts, start)):
                    if end not in found and (meaning := wording.build(*values)) is not None:
                        found[end] = meaning
        return self._known[name, start]

    def _follow(
        self, parts: Sequence[re.Pattern[str] | str], at: int
    ) -> Iterator[tuple[int, tuple[Any, ...]]]:
        if not parts:
            yield at, ()
            return
        part = parts[0]
        if isinstance(part, str):
            ways = [(end, (each,)) for end, each in self.matches(part.rstrip("?"), at).items()]
            ways += [(at, (None,))] * part.endswith("?")
        else:
            match = part.match(self._text, at)
            ways = [(match.end(), match.groups())] if match else []
        for end, values in ways:
            for last, rest in self._follow(parts[1:], end):
                yield last, (*values, *rest)
