"""Changes parts of effects, at any depth."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from deckodds.model.faces import Face

T = TypeVar("T")


def mapped(whole: T, change: Callable[[Any], object]) -> T:
    """With `change` applied to each part, the innermost first. Tokens are left as they are."""
    changed: Any = whole
    if isinstance(whole, tuple):
        changed = tuple(mapped(part, change) for part in whole)
    elif is_dataclass(whole) and not isinstance(whole, type | Face):
        parts = {field.name: mapped(getattr(whole, field.name), change) for field in fields(whole)}
        changed = replace(whole, **parts)
    return cast(T, change(changed))


def swapped(whole: T, swaps: Mapping[Any, object]) -> T:
    """With each part that is a key replaced by its value."""
    return mapped(whole, lambda part: swaps.get(part, part))
