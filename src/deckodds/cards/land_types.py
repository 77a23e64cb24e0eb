"""The mana that the rules give a land for its basic types."""

from deckodds.cards.printed import BASIC_TYPES
from deckodds.model.effects import Ability, Add, Tap, Trigger


def mana_of_types(types: frozenset[str]) -> tuple[Ability, ...]:
    colours = "".join(colour for word, colour in BASIC_TYPES.items() if word in types)
    is_land = colours and "land" in types
    return (Ability(Trigger.ACTIVATED, (Add((colours,)),), (Tap(),)),) if is_land else ()
