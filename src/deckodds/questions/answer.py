"""What every answer has."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, TypeAdapter

from deckodds.model.words import counted
from deckodds.show.numbers import fraction_text
from deckodds.show.report import Report, Table, printable

Exact = Annotated[Fraction, PlainSerializer(fraction_text, return_type=str)]
ForPrinting = Annotated[bool, Field(exclude=True)]
"""It chooses what `print` shows, and is no key of the JSON."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(ABC):
    """The attributes are the keys of the command's JSON. `print` shows its tables."""

    headline: str
    caption: Annotated[str, Field(exclude=True)] = ""
    """What its main figure is of, for a page that sets that apart. It is no key of the JSON."""
    assumptions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """The answer as `--json` prints it."""
        keys: dict[str, Any] = adapter_for(type(self)).dump_python(self, mode="json")
        for last in ("assumptions", "warnings"):
            keys[last] = keys.pop(last)
        return keys

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2)

    @abstractmethod
    def _body(self) -> tuple[list[str], list[Table]]:
        """The lines under the headline, and the tables."""

    def _listing(self) -> tuple[str, str] | None:
        """A title and a text to copy, which are printed last."""
        return None

    def __repr__(self) -> str:
        warned = f"; {counted(len(self.warnings), 'warning')}" if self.warnings else ""
        return f"<{type(self).__name__}: {printable(self.headline)}{warned}>"

    def __str__(self) -> str:
        from deckodds.show.terminal import as_text  # rich is slow to load

        return as_text(report_of(self))

    def _repr_html_(self) -> str:
        from deckodds.show.notebook import as_html

        return as_html(report_of(self))


def report_of(answer: Answer) -> Report:
    notes = answer.assumptions, answer.warnings
    return Report(answer.headline, *answer._body(), *notes, answer._listing())


@cache
def adapter_for(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
