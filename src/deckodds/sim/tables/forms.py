"""Faces that no card has printed: an emblem's, and a permanent's with what it has gained."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from deckodds.model.deck import CARD_TYPES
from deckodds.model.effects import (
    Ability,
    Add,
    Animate,
    Form,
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
from deckodds.model.filters import COLOUR_WORDS
from deckodds.model.mana import ManaCost
from deckodds.sim.tables import codes
from deckodds.sim.tables.inspection import rewritten, walk

LAND_MANA = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}


_NO_TRIBES = CARD_TYPES | {"legendary", "snow", "basic", "token", *LAND_MANA}
_NO_TRIBES |= {"equipment", "vehicle", "food", "clue", "treasure", "saga", "shrine"}


def tribes_of(face: Face) -> frozenset[str]:
    """Its creature types."""
    return face.types - _NO_TRIBES if face.types & {"creature", "kindred"} else frozenset()


def with_form(face: Face, form: Form) -> Face:
    colours = frozenset(COLOUR_WORDS[word] for word in form.words if word in COLOUR_WORDS)
    types = frozenset(form.words).difference(COLOUR_WORDS)
    lost = tribes_of(face) if types - _NO_TRIBES and not form.is_added else frozenset()
    power, toughness = form.size or (face.power, face.toughness)
    return replace(
        face,
        types=face.types - lost | types,
        colours=colours | face.colours if form.is_added else colours or face.colours,
        power=power,
        toughness=toughness,
    )


def animated(face: Face, step: Animate) -> Face:
    """The face that the step gives it, which cannot be animated again."""
    kept = [each for each in face.effects if not any(isinstance(p, Animate) for p in walk(each))]
    return replace(with_form(face, step.form), effects=(*kept, *step.effects))


def spell_of(ability: Ability, name: str) -> Face:
    """The spell that using the ability casts."""
    cost = next((each for each in ability.costs if isinstance(each, ManaCost)), ManaCost(("0",)))
    return Face(name, cost, frozenset({ability.casts}), cost.colours)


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
    face = with_form(face, Form(size=gain.size))
    types = (face.types | types).difference(gain.lost)
    return replace(face, types=types, effects=(*face.effects, *mana, *gain.effects))


def changes(
    gain: Gain, gains: Sequence[Gain], face: Face, words: Collection[str], *, all_act: bool
) -> bool:
    """Whether one of a face's gains could matter. `words` are those of the deck's filters.

    `all_act` is whether a creature with no ability of its own might attack or tap.
    """
    if gain.size or gain.lost or "creature" in set(gain.types) - face.types:
        return True
    if any(word in words or word in LAND_MANA for word in set(gain.types) - face.types):
        return True
    taps = Tap() in walk((face.effects, tuple(each.effects for each in gains)))
    needless = {Keyword.HASTE: not (taps or all_act), Keyword.VIGILANCE: not taps}
    return any(
        not isinstance(each, Keyword) or not (each in face.effects or needless.get(each))
        for each in gain.effects
    )
