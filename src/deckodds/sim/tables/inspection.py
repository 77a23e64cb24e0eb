"""Questions about a card's effects."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import TypeVar

from deckodds.model.effects import (
    Ability,
    Add,
    Bonus,
    ChooseColour,
    Discount,
    Enchant,
    ExtraLands,
    Grant,
    Keyword,
    Look,
    Move,
    Palette,
    Tap,
    Trigger,
    Untap,
    Zone,
)
from deckodds.model.faces import Face
from deckodds.model.filters import Condition, Each, Filter, Measure

Part = TypeVar("Part")
_ON_BOARD = (
    *(Measure.CONTROLLED, Measure.OTHERS, Measure.DEVOTION),
    *(Measure.COLOURS, Measure.GREATEST_POWER),
)


def _walk(value: object) -> Iterator[object]:
    if isinstance(value, tuple):
        for each in value:
            yield from _walk(each)
        return
    yield value
    if is_dataclass(value):
        for field in fields(value):
            yield from _walk(getattr(value, field.name))


@lru_cache(maxsize=4096)
def _parts(face: Face) -> tuple[object, ...]:
    return tuple(_walk(face.effects))


def parts_of(faces: Iterable[Face], kind: type[Part]) -> list[Part]:
    """Everything of this class in their effects, at any depth."""
    return [part for face in faces for part in _parts(face) if isinstance(part, kind)]


def effects_of(face: Face, kind: type[Part]) -> list[Part]:
    return [effect for effect in face.effects if isinstance(effect, kind)]


def abilities_of(face: Face, *triggers: Trigger) -> list[Ability]:
    return [ability for ability in effects_of(face, Ability) if ability.trigger in triggers]


def filters_of(face: Face) -> Iterator[tuple[Filter, bool]]:
    """Each filter, and whether casting a permanent that fits it could help this card."""
    for part in _parts(face):
        found: Filter | None
        match part:
            case Each() | Condition():
                found, is_fed = part.cards, part.measure in _ON_BOARD
            case Move():
                found, is_fed = part.cards, part.origin is Zone.BATTLEFIELD
            case Ability():
                found = part.watch
                is_fed = part.trigger in (Trigger.YOU_CAST, Trigger.ANOTHER_ENTERS)
            case Add():
                yield part.among, bool({Palette.COLOURS_OF, Palette.EACH_COLOUR_OF} & {*part.mana})
                found, is_fed = part.only_for, False
            case Tap() | Enchant() | Grant():
                found, is_fed = part.cards, True
            case Look():
                found, is_fed = part.until, False
            case Untap() | Bonus():
                found, is_fed = part.cards, False
            case Discount():
                found, is_fed = part.spells, False
            case ChooseColour():
                found, is_fed = part.imprint, False
            case _:
                continue
        if found is not None:
            yield found, is_fed


def is_worth_casting(face: Face) -> bool:
    return any(
        (isinstance(effect, Ability) and effect.trigger is not Trigger.FROM_HAND)
        or isinstance(effect, Bonus | Grant | ExtraLands)
        or (isinstance(effect, Discount) and effect.spells is not None)
        or effect is Keyword.LANDS_FROM_TOP
        for effect in face.effects
    )


def moves_itself(part: object) -> bool:
    """Whether a cost or a step takes the card itself away."""
    return isinstance(part, Move) and part.origin is Zone.THIS


def is_permanent(face: Face) -> bool:
    return bool(face.types) and not face.types & {"instant", "sorcery"}
