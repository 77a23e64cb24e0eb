"""What effects are made of, for both grammars."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from deckodds.model.effects import Draw, If, Lasting, Later, Step
from deckodds.model.faces import Face
from deckodds.model.filters import ANY, Condition, Each, Measure

LARGEST = 1_000
"""Of any number in an effect."""
LARGEST_HAND = 12
OF_MOVED = frozenset({Measure.MOVED, Measure.MOVED_POWER, Measure.MOVED_VALUE})


def drawing_until(size: int) -> tuple[Step, ...]:
    """The model has no loop, so there is a step for each card that may be lacking."""
    return (If((Condition(Measure.IN_HAND, ANY, 0, size - 1),), (Draw(),)),) * size


def parts_of(whole: object, closed: tuple[type, ...] = (Face,)) -> Iterator[object]:
    """`whole` itself, then its steps, costs, amounts, filters and so on, at every depth.

    What is `closed` is given, but not its parts: a token's abilities are not its maker's.
    """
    yield whole
    if isinstance(whole, closed):
        return
    if isinstance(whole, tuple | list):
        for part in whole:
            yield from parts_of(part, closed)
    elif is_dataclass(whole):
        for field in fields(whole):
            yield from parts_of(getattr(whole, field.name), closed)


def own_parts(whole: object) -> Iterator[object]:
    """Without what is put off or left behind, which needs the card no longer."""
    return parts_of(whole, (Face, Later, Lasting))


def measures_in(whole: object) -> set[Measure]:
    return {part.measure for part in parts_of(whole) if isinstance(part, Each | Condition)}
