"""What a land's text says of its mana, whatever the deck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckodds.cards.printed import BASIC_TYPES
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Add, Move, Palette, Trigger, Zone
from deckodds.model.faces import Face
from deckodds.model.filters import Condition, Measure, of_type
from deckodds.model.mana import ManaCost
from deckodds.sim.tables.inspection import abilities_of, effects_of, moves_itself, parts_of, walk

_USES = 4
"""How often a land is tapped in a usual game."""
_BORROWED = (Palette.MADE_BY, Palette.COLOURS_OF, Palette.EACH_COLOUR_OF)
_IN_PLAY = (Zone.BATTLEFIELD, Zone.TAPPED)


@dataclass(frozen=True)
class ManaWay:
    add: Add
    conditions: tuple[Condition, ...]
    price: int = 0
    """The mana that it costs."""
    is_lasting: bool = True
    """Whether it can be used turn after turn."""
    life: int = 0


def _adds(
    steps: Sequence[fx.Step], conditions: tuple[Condition, ...]
) -> Iterator[tuple[Add, tuple[Condition, ...]]]:
    for step in steps:
        if isinstance(step, Add):
            yield step, conditions
        elif isinstance(step, fx.If):
            yield from _adds(step.then, conditions + step.conditions)
            yield from _adds(step.otherwise, conditions)


def _life_of(ability: Ability) -> int:
    paid = [part.number for part in walk(ability) if isinstance(part, fx.Life)]
    paid += [p.amount for p in walk(ability) if isinstance(p, fx.LifeChange) and not p.is_gain]
    return sum(each for each in paid if isinstance(each, int))


def _price_of(ability: Ability) -> int:
    return sum(cost.value for cost in ability.costs if isinstance(cost, ManaCost))


def is_for_mana(effect: object) -> bool:
    if not isinstance(effect, Ability):
        return False
    return effect.trigger is Trigger.ACTIVATED and any(_adds(effect.steps, ()))


def _is_lasting(ability: Ability, face: Face) -> bool:
    return (
        all(cost == fx.Tap() or isinstance(cost, fx.Life | ManaCost) for cost in ability.costs)
        and fx.Deed.EXERT not in ability.steps
        and fx.Keyword.STAYS_TAPPED not in face.effects
    )


def _needs(add: Add, conditions: tuple[Condition, ...], face: Face) -> tuple[Condition, ...]:
    """The way's conditions as cards of the deck: one to exile, or one to take colours from."""
    exiled = [move.cards for move in parts_of([face], Move) if move.to is Zone.WITH_THIS]
    plain = [
        Condition(Measure.IN_HAND, exiled[0]) if exiled and it.measure is Measure.WITH_THIS else it
        for it in conditions
    ]
    return (*plain, *[Condition(Measure.OTHERS, add.among)] * is_borrowed(add))


def is_borrowed(add: Add) -> bool:
    """Whether it only makes colours that other permanents have already."""
    return any(unit in _BORROWED for unit in add.mana)


def _by_types(face: Face) -> list[Add]:
    """The mana of the land types that it gives itself, or of the land that it copies."""
    gains = [each for each in effects_of(face, fx.Gain) if each.cards == of_type("land")]
    adds = [Add((BASIC_TYPES[word],)) for g in gains for word in g.types if word in BASIC_TYPES]
    adds += [Add((Palette.CHOSEN,)) for _ in effects_of(face, fx.ChooseLandType)]
    copies = [each for each in effects_of(face, fx.Become) if each.origin is Zone.BATTLEFIELD]
    return adds + [Add((Palette.MADE_BY,), among=each.cards) for each in copies]


def mana_ways(face: Face) -> list[ManaWay]:
    return [ManaWay(add, _needs(add, (), face)) for add in _by_types(face)] + [
        ManaWay(
            add,
            _needs(add, conditions, face),
            _price_of(ability),
            _is_lasting(ability, face),
            _life_of(ability),
        )
        for ability in abilities_of(face, Trigger.ACTIVATED)
        for add, conditions in _adds(ability.steps, ability.conditions)
    ]


def fetch_of(effect: object) -> Move | None:
    """The search of an ability that trades the land for another, and costs no mana."""
    if not isinstance(effect, Ability) or _price_of(effect):
        return None
    if effect.trigger not in (Trigger.ACTIVATED, Trigger.ENTERS):
        return None
    moves = [step for step in effect.steps if isinstance(step, Move)]
    searches = [move for move in moves if move.origin is Zone.LIBRARY and move.to in _IN_PLAY]
    return searches[0] if searches and any(map(moves_itself, walk(effect))) else None


def life_cost(faces: Sequence[Face]) -> float:
    """About the life that the land costs in a game. A painless way spares half of the pain."""

    def of_face(face: Face) -> float:
        lives = [way.life for way in mana_ways(face)] or [0]
        once = sum(each.life for each in effects_of(face, fx.EntersTapped)) * 0.75
        once += sum(_life_of(each) for each in effects_of(face, Ability) if fetch_of(each))
        return once + _USES * (min(lives) + max(lives)) / 2

    return max(map(of_face, faces), default=0)


def is_used_up(face: Face) -> bool:
    """Whether its mana costs a permanent, or it may leave by itself and bring no other land."""

    def loses(value: object) -> bool:
        return any(
            isinstance(part, Move)
            and part.origin in (Zone.THIS, Zone.BATTLEFIELD)
            and part.to is not Zone.HAND
            for part in walk(value)
        )

    return any(map(loses, parts_of([face], fx.ExtraCost))) or any(
        loses(each)
        for each in effects_of(face, Ability)
        if not fetch_of(each)
        and (is_for_mana(each) or each.trigger not in (Trigger.ACTIVATED, Trigger.FROM_HAND))
    )
