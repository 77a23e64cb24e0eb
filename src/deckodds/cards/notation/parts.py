"""Everything that an effect is made of."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass


def parts_of(whole: object) -> Iterator[object]:
    """`whole` itself, then its steps, costs, amounts, filters and so on, at every depth."""
    yield whole
    if isinstance(whole, tuple):
        for part in whole:
            yield from parts_of(part)
    elif is_dataclass(whole):
        for field in fields(whole):
            yield from parts_of(getattr(whole, field.name))
