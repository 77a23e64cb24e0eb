"""Questions about a card's effects."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import is_dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar

from deckodds.model.effects import Ability, Move, Trigger, Zone
from deckodds.model.faces import Face

Part = TypeVar("Part")


def walk(value: Any) -> Iterator[object]:
    """A value of the model, and all that is in it."""
    if isinstance(value, tuple):
        for each in value:
            yield from walk(each)
        return
    yield value
    for name in value.__dataclass_fields__ if is_dataclass(value) else ():
        yield from walk(getattr(value, name))


def rewritten(value: Any, change: Callable[[Any], Any]) -> Any:
    """The value with each part changed, innermost first. A tuple loses parts that become None."""
    if isinstance(value, tuple):
        parts = [rewritten(each, change) for each in value]
        return tuple(each for each in parts if each is not None)
    if is_dataclass(value) and not isinstance(value, type):
        fields = {name: getattr(value, name) for name in value.__dataclass_fields__}
        value = replace(value, **{name: rewritten(old, change) for name, old in fields.items()})
    return change(value)


@lru_cache(maxsize=4096)
def _parts(face: Face) -> tuple[object, ...]:
    return tuple(walk((face.effects, face.back.effects if face.back else ())))


def parts_of(faces: Iterable[Face], kind: type[Part]) -> list[Part]:
    """Everything of this class in their effects, at any depth."""
    return [part for face in faces for part in _parts(face) if isinstance(part, kind)]


def effects_of(face: Face, kind: type[Part]) -> list[Part]:
    return [effect for effect in face.effects if isinstance(effect, kind)]


def abilities_of(face: Face, *triggers: Trigger) -> list[Ability]:
    return [ability for ability in effects_of(face, Ability) if ability.trigger in triggers]


def moves_itself(part: object) -> bool:
    """Whether a cost or a step takes the card itself away."""
    return isinstance(part, Move) and part.origin is Zone.THIS


def is_permanent(face: Face) -> bool:
    return bool(face.types) and not face.types & {"instant", "sorcery"}
