"""Which abilities may be used with something on the stack, and what they may respond to."""

from deckodds.model.effects import Ability, Draw, Lasting, Move, Trigger, Zone
from deckodds.model.faces import Face
from deckodds.sim.tables.codes import Response
from deckodds.sim.tables.inspection import walk


def _origins(ability: Ability) -> set[Zone]:
    return {part.origin for part in walk(ability.steps) if isinstance(part, Move)}


def response_of(ability: Ability, face: Face) -> Response:
    whole_hand = Move(Zone.HAND, Zone.GRAVEYARD, None)
    if ability.trigger is Trigger.ACTIVATED and whole_hand in ability.costs:
        return Response.BEFORE_NEW_CARDS
    is_instant = ability.trigger is Trigger.SPELL and "instant" in face.types
    if is_instant and Zone.GRAVEYARD in _origins(ability):
        return Response.BEFORE_IT_LEAVES_THE_GRAVEYARD
    return Response.NONE


def invitation_of(ability: Ability) -> Response:
    origins = _origins(ability)
    if ability.trigger is Trigger.BURIED and origins & {Zone.GRAVEYARD, Zone.THIS}:
        return Response.BEFORE_IT_LEAVES_THE_GRAVEYARD
    draws = any(isinstance(part, Draw | Lasting) for part in walk(ability.steps))
    # A response must not supply a target in the graveyard.
    if (draws or origins & {Zone.LIBRARY, Zone.LOOKED_AT}) and Zone.GRAVEYARD not in origins:
        return Response.BEFORE_NEW_CARDS
    return Response.NONE
