"""Walks and rewrites the parts of effects, for both grammars."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from deckodds.model.effects import Draw, If, Lasting, Later, Look, Move, Step
from deckodds.model.faces import Face
from deckodds.model.filters import ANY, Condition, Each, Measure

LARGEST = 1_000
"""Of any number in an effect."""
LARGEST_HAND = 12
OF_MOVED = frozenset({Measure.MOVED, Measure.MOVED_POWER, Measure.MOVED_VALUE})
T = TypeVar("T")


def drawing_until(size: int) -> tuple[Step, ...]:
    """The steps that fill the hand to this size: one for each card that may be lacking."""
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
    """The parts of `whole`, without those of its tokens, delayed steps and lasting effects."""
    return parts_of(whole, (Face, Later, Lasting))


def measures_in(whole: object) -> set[Measure]:
    return {part.measure for part in parts_of(whole) if isinstance(part, Each | Condition)}


def mapped(whole: T, change: Callable[[Any], object]) -> T:
    """A copy of `whole` with each part changed, the innermost first. Tokens stay as they are."""
    changed: Any = whole
    if isinstance(whole, tuple):
        changed = tuple(mapped(part, change) for part in whole)
    elif is_dataclass(whole) and not isinstance(whole, type | Face):
        parts = {field.name: mapped(getattr(whole, field.name), change) for field in fields(whole)}
        changed = replace(whole, **parts)
    return cast(T, change(changed))


def swapped(whole: T, swaps: Mapping[Any, object]) -> T:
    """A copy of `whole` in which each part that is a key is replaced by its value."""
    return mapped(whole, lambda part: swaps.get(part, part))


def asks_for_name(part: object) -> bool:
    """Whether it is a step that needs the card of an earlier `NameCard`."""
    return (isinstance(part, Look) and part.is_named) or (
        isinstance(part, Move) and part.names == "chosen"
    )
