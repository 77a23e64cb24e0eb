"""What effects are made of, for both grammars."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from deckodds.model.effects import Draw, If, Step
from deckodds.model.filters import ANY, Condition, Each, Measure

LARGEST = 1_000
"""Of any number in an effect."""
LARGEST_HAND = 12
OF_MOVED = frozenset({Measure.MOVED, Measure.MOVED_POWER, Measure.MOVED_VALUE})


def drawing_until(size: int) -> tuple[Step, ...]:
    """The model has no loop, so there is a step for each card that may be lacking."""
    return (If((Condition(Measure.IN_HAND, ANY, 0, size - 1),), (Draw(),)),) * size


def parts_of(whole: object) -> Iterator[object]:
    """`whole` itself, then its steps, costs, amounts, filters and so on, at every depth."""
    yield whole
    if isinstance(whole, tuple | list):
        for part in whole:
            yield from parts_of(part)
    elif is_dataclass(whole):
        for field in fields(whole):
            yield from parts_of(getattr(whole, field.name))


def measures_in(whole: object) -> set[Measure]:
    return {part.measure for part in parts_of(whole) if isinstance(part, Each | Condition)}
