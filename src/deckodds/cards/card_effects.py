"""What a card does in a simulated game, from its Oracle text or from our notation."""

import re
from dataclasses import replace
from functools import lru_cache

from deckodds.cards.built_in import OTHER_COST
from deckodds.cards.land_types import mana_of_types
from deckodds.cards.printed import PERMANENT_TYPES, Typed, played_as, words_in
from deckodds.model.deck import Facts
from deckodds.model.effects import Ability, Counters, Deed, Effect, Move, Trigger, Zone
from deckodds.model.errors import InputError
from deckodds.model.faces import Face, Printed, Reading
from deckodds.model.filters import Each, Measure
from deckodds.model.mana import ManaCost
from deckodds.model.supervision import checkpoint

_EITHER_SIDE = frozenset({"split", "adventure", "modal_dfc"})
_AFTERMATH = re.compile(r"^Aftermath\b", re.M)
_TURNING = (Deed.TRANSFORM, Deed.RETURN_TRANSFORMED)
_DEVOID = re.compile(r"^Devoid\b", re.M | re.I)


@lru_cache(maxsize=4096)
def reading_of(facts: Facts) -> Reading:
    if facts.game != "magic":
        return _of_other_game(facts)
    sides = [
        _read_side(side)
        if at == 0 or facts.layout in _EITHER_SIDE
        else Reading((), _lines(side.text))
        for at, side in enumerate(facts.printed)
    ]
    if facts.layout == "transform" and len(sides) == 2 and _transforms(sides[0].faces[0]):
        back = _read_side(facts.printed[1])
        front = replace(sides[0].faces[0], back=_one_sided(back.faces[0]))
        sides = [replace(sides[0], faces=(front,)), replace(back, faces=(), unread_costs=())]
    elif facts.layout == "prepare" and len(sides) == 2:
        sides = _prepared(sides[0], _read_side(facts.printed[1])) or sides
    else:
        sides = [replace(side, faces=tuple(map(_one_sided, side.faces))) for side in sides]
    return Reading(
        tuple(face for side in sides for face in side.faces),
        tuple(line for side in sides for line in side.unread),
        tuple(line for side in sides for line in side.unread_costs),
        tuple(line for side in sides for line in side.unread_drawbacks),
    )


def _of_other_game(facts: Facts) -> Reading:
    from deckodds.cards.other_games import faces

    (side,) = facts.printed
    if not isinstance(side, Typed):
        return faces.real_reading(facts)
    types = faces.types_of(facts.game, side.type_line)
    stays = faces.stays_in_play(facts.game, types) and not side.text and not _has_bare_steps(side)
    reading = _read_side(side, types if stays else played_as(types))
    return replace(reading, faces=(faces.with_facts(reading.faces[0], facts),))


def _has_bare_steps(side: Printed) -> bool:
    """Whether the notation has steps with no trigger, so that playing the card uses it up."""
    if not side.notation:
        return False
    from deckodds.cards.notation.reader import has_bare_steps

    return has_bare_steps(side.notation)


def effect_lines(reading: Reading) -> list[str]:
    """The card's effects in our notation, one a line."""
    from deckodds.cards.notation.writer import write_all

    faces = [side for face in reading.faces for side in (face, face.back) if side]
    return [
        f"{face.name}: {line}" if len(faces) > 1 else line
        for face in faces
        for line in write_all(face.effects)
    ]


def _prepared(front: Reading, back: Reading) -> list[Reading]:
    """Both sides, with the spell as the creature's ability; none if the spell cannot be one.

    One counter stands for being prepared.
    """
    from deckodds.cards.notation.parts import parts_of

    (creature,), (spell,) = front.faces, back.faces
    modes = [e for e in spell.effects if isinstance(e, Ability) and e.trigger is Trigger.SPELL]
    is_plain = len(modes) == len(spell.effects) and Zone.THIS not in parts_of(modes)
    if not (spell.cost and is_plain and any(mode.steps for mode in modes)) or back.unread_costs:
        return []
    uses = [
        replace(
            mode,
            trigger=Trigger.ACTIVATED,
            costs=(spell.cost, Counters(-1), *mode.costs),
            casts="instant" if "instant" in spell.types else "sorcery",
        )
        for mode in modes
        if mode.steps
    ]
    creature = replace(creature, effects=(*creature.effects, *uses))
    return [replace(front, faces=(creature,)), replace(back, faces=())]


def _transforms(face: Face) -> bool:
    from deckodds.cards.notation.parts import parts_of

    return any(part in _TURNING for part in parts_of(face.effects))


def _one_sided(face: Face) -> Face:
    """The face with each transformation replaced by exile, for a card with no back to turn to."""
    if not _transforms(face):
        return face
    from deckodds.cards.notation.parts import swapped

    leaving = dict.fromkeys(_TURNING, Move(Zone.THIS, Zone.EXILE))
    return replace(face, effects=swapped(face.effects, leaving))


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.splitlines() if line.strip())


def _read_side(side: Printed, types: frozenset[str] | None = None) -> Reading:
    checkpoint()
    types = types or played_as(frozenset(words_in(side.type_line)))
    effects, reading = _read_effects(side, types)
    try:
        cost = ManaCost.read(side.cost) if side.cost.strip() and "land" not in types else None
    except InputError:
        cost, note = None, f"The cost {side.cost}"
        reading = replace(
            reading, unread=(note, *reading.unread), unread_costs=(note, *reading.unread_costs)
        )
    colours = side.colours
    if colours is None:
        colours = cost.colours if cost and not _DEVOID.search(side.text) else frozenset()
    unwritten = [effect for effect in _unwritten(side, types) if effect not in effects]
    size = _number(side.power), _number(side.toughness)
    cost = None if _AFTERMATH.search(side.text) else cost
    face = Face(side.name, cost, types, colours, *size, (*unwritten, *effects))
    return replace(reading, faces=(face,))


def _read_effects(side: Printed, types: frozenset[str]) -> tuple[tuple[Effect, ...], Reading]:
    """The effects, and a reading with no faces yet. Each grammar is loaded only when needed."""
    if side.notation is None and side.text:
        from deckodds.cards.notation.sense import needs_permanent
        from deckodds.cards.notation.writer import write
        from deckodds.cards.oracle.reader import read_text

        text = read_text(side, types)
        # A custom card may have a permanent's text without its type.
        idle = [] if types & PERMANENT_TYPES else list(filter(needs_permanent, text.effects))
        unread = (*text.unread, *(f"Only for a permanent: {write(each)}" for each in idle))
        effects = tuple(effect for effect in text.effects if effect not in idle)
        return effects, Reading((), unread, text.unread_costs, text.unread_drawbacks)
    notes = _lines(side.text)
    reading = Reading((), notes, tuple(note for note in notes if note.startswith(OTHER_COST)))
    if not side.notation:
        return (), reading
    from deckodds.cards.notation.reader import read

    return read(side.notation, types), reading


def _unwritten(side: Printed, types: frozenset[str]) -> list[Effect]:
    """What the rules give a card for its land types and its loyalty."""
    effects: list[Effect] = [*mana_of_types(types)]
    if loyalty := _number(side.loyalty):
        effects.append(Counters(loyalty))
    elif side.loyalty == "X" and "{X}" in side.cost:
        effects.append(Counters(Each(Measure.X)))
    return effects


def _number(printed: str) -> int | None:
    return int(printed) if re.fullmatch(r"-?[0-9]{1,4}", printed) else None
