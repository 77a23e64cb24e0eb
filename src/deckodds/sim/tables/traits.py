"""What cards and steps have in common, as labels whose meaning a player need not know."""

from collections.abc import Hashable
from dataclasses import is_dataclass
from enum import Enum
from typing import Any

from deckodds.model.mana import ManaCost
from deckodds.sim.tables.build import Tables
from deckodds.sim.tables.codes import NONE, Op
from deckodds.sim.tables.inspection import walk
from deckodds.sim.tables.rows import Step

_AHEAD = 6
"""How many steps ahead a step's traits look."""


def _outline(value: Any) -> Hashable:
    """A value of the model without its words: colours, names and types."""
    if isinstance(value, ManaCost):
        return value.value
    if isinstance(value, tuple):
        return tuple(map(_outline, value))
    if is_dataclass(value):
        fields = [getattr(value, name) for name in value.__dataclass_fields__]
        return type(value).__name__, *map(_outline, fields)
    return None if isinstance(value, str) else value


def _gist(part: Any) -> Hashable:
    """A part's class and its enumerations, such as where a move goes."""
    fields = [getattr(part, name) for name in part.__dataclass_fields__]
    return type(part).__name__, *[each for each in fields if isinstance(each, Enum)]


def traits_of_kind(tables: Tables, kind: int) -> list[Hashable]:
    row, side = tables.rows[kind], tables.kinds.sides[kind]
    traits: list[Hashable] = [("fits", number) for number in tables.likeness.filters[kind]]
    traits += ["card", ("land", row.has_land or row.is_land)]
    faces = side.card.faces if side.front == kind else [side.face] if side.face else []
    for face in faces if kind not in tables.likeness.idle_cards else ():
        cost, outline = _outline(face.cost), _outline(face.effects)
        traits += [("cost", cost), ("shape", cost, row.waits, outline)]
        traits += [("effect", _outline(effect)) for effect in face.effects]
        traits += [_gist(part) for part in walk(face.effects) if is_dataclass(part)]
        traits += [
            ("asks for", colour) for colour in sorted(face.cost.colours if face.cost else ())
        ]
    traits += [("makes", colour) for colour in range(6) if row.makes >> colour & 1]
    return list(dict.fromkeys(traits))


def traits_of_step(tables: Tables, number: int) -> list[Hashable]:
    def outline(step: Step) -> Hashable:
        amount = None if step.amount == NONE else tables.draft.amounts[step.amount].plus
        return step.op, step.origin, step.to, step.tapped, amount

    steps = tables.draft.steps[number : number + _AHEAD]
    rest = tuple(map(outline, steps[: [*[step.op for step in steps], Op.END].index(Op.END)]))
    step = steps[0]
    if not rest or step.op in (Op.FINISH, Op.USE, Op.CAST):
        return []
    return ["step", (step.op, step.origin, step.to), ("picks", rest[0], step.cards), rest]
