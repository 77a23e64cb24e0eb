"""A custom card that has a real card's name keeps what its table leaves out."""

from dataclasses import replace

from deckodds.model.deck import Facts
from deckodds.model.faces import Printed
from deckodds.model.names import key_of


def face_named(name: str, real: Facts) -> Printed:
    """The front, unless the name is another face's."""
    named = [face for face in real.printed if key_of(face.name) == key_of(name)]
    return (named or real.printed)[0]


def corrected(own: Facts, real: Facts, *, keeps_cost: bool, keeps_type: bool) -> Facts:
    """`own` was made with the real face's cost and type. This adds what follows from those."""
    (typed,) = own.printed
    face = face_named(typed.name, real)
    own = replace(own, tags=real.tags, numbers=real.numbers, evolves_from=real.evolves_from)
    if keeps_cost:
        typed = replace(typed, colours=face.colours)
        own = replace(own, mana_value=real.mana_value, identity=own.identity | real.identity)
    if not keeps_type:
        return replace(own, printed=(typed,))
    typed = replace(typed, power=face.power, toughness=face.toughness, loyalty=face.loyalty)
    if len(real.printed) > 1:
        typed = replace(typed, name=face.name)
    has_land_behind = real.is_spell_or_land and "land" not in own.types
    return replace(
        own,
        name=real.name,
        types=real.types,
        produces=own.produces | real.produces if has_land_behind else own.produces,
        is_spell_or_land=real.is_spell_or_land,
        can_be_commander=real.can_be_commander,
        printed=tuple(typed if side is face else side for side in real.printed),
        layout=real.layout,
    )
