"""Faces that no card has printed: an emblem's, and a permanent's with what it has gained."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from deckodds.model.effects import (
    Ability,
    Add,
    Gain,
    Keyword,
    Lasting,
    Later,
    Move,
    Tap,
    Trigger,
    Zone,
)
from deckodds.model.faces import Face
from deckodds.sim.tables import codes
from deckodds.sim.tables.inspection import rewritten, walk

LAND_MANA = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}


def host_of(step: Later | Lasting) -> codes.Zone:
    """The permanents that the step refers to, each of which gets an emblem; NOWHERE if none."""
    parts = list(walk(step.steps)) if isinstance(step, Later) else []
    if Zone.THAT in parts:
        return codes.Zone.THAT
    return codes.Zone.THIS if Zone.THIS in parts else codes.Zone.NOWHERE


def emblem_of(step: Later | Lasting, name: str) -> Face:
    """The face of a step's emblem, which no filter fits. One for `Later` leaves as it resolves."""
    if isinstance(step, Lasting):
        return Face(name, None, frozenset(), effects=step.effects)
    steps = rewritten(step.steps, lambda part: Zone.THAT if part is Zone.THIS else part)
    ability = Ability(step.when, (Move(Zone.THIS, Zone.EXILE), *steps))
    return Face(name, None, frozenset(), effects=(ability,))


def with_gain(face: Face, gain: Gain) -> Face:
    types = frozenset(gain.types) - face.types
    colours = "".join(colour for word, colour in LAND_MANA.items() if word in types)
    mana = [Ability(Trigger.ACTIVATED, (Add((colours,)),), (Tap(),))] * bool(colours)
    return replace(face, types=face.types | types, effects=(*face.effects, *mana, *gain.effects))


def changes(
    gain: Gain, gains: Sequence[Gain], face: Face, words: Collection[str], *, all_act: bool
) -> bool:
    """Whether one of a face's gains could matter. `words` are those of the deck's filters.

    `all_act` is whether a creature with no ability of its own might attack or tap.
    """
    if any(word in words or word in LAND_MANA for word in set(gain.types) - face.types):
        return True
    taps = Tap() in walk((face.effects, tuple(each.effects for each in gains)))
    needless = {Keyword.HASTE: not (taps or all_act), Keyword.VIGILANCE: not taps}
    return any(
        not isinstance(each, Keyword) or not (each in face.effects or needless.get(each))
        for each in gain.effects
    )
