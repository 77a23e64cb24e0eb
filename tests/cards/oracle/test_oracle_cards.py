"""Short ways to write a made-up card, and the effects expected of it."""

from deckodds.cards.oracle.reader import read_text
from deckodds.model.effects import Ability, Add, Move, Tap, Trigger, Zone
from deckodds.model.faces import Printed
from deckodds.model.filters import Condition, Measure, of_type
from deckodds.model.mana import ManaCost
from deckodds.model.names import key_of

BASIC = of_type("basic", "land")
LAND = of_type("land")
CREATURE = of_type("creature")
SACRIFICE = Move(Zone.THIS, Zone.GRAVEYARD)
DISCARD = Move(Zone.HAND, Zone.GRAVEYARD)
mana = ManaCost.read


def read(text, type_line="Sorcery", name="Murky Omen", cost="{1}", **printed):
    types = frozenset(word for word in key_of(type_line) if word[0].isalnum())
    return read_text(Printed(name, cost, type_line, text, **printed), types)


def spell(*steps, **rest):
    return Ability(Trigger.SPELL, steps, **rest)


def enters(*steps, **rest):
    return Ability(Trigger.ENTERS, steps, **rest)


def activated(costs, *steps, **rest):
    return Ability(Trigger.ACTIVATED, steps, tuple(costs), **rest)


def taps_for(*colours, **rest):
    return activated([Tap()], Add(colours), **rest)


def control(cards, least=1, most=None):
    return (Condition(Measure.CONTROLLED, cards, least, most),)
