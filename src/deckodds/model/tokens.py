"""The tokens that go by a name alone."""

from deckodds.model.effects import (
    Ability,
    Add,
    Cost,
    Draw,
    LifeChange,
    Move,
    Step,
    Tap,
    Trigger,
    Zone,
)
from deckodds.model.faces import Face
from deckodds.model.filters import of_type
from deckodds.model.mana import ManaCost

_SACRIFICE = Move(Zone.THIS, Zone.GRAVEYARD)
_DISCARD = Move(Zone.HAND, Zone.GRAVEYARD)
_ONE, _TWO = ManaCost(("1",)), ManaCost(("2",))


def _token(name: str, step: Step, *costs: Cost, size: tuple[int, int] | None = None) -> Face:
    types = frozenset({"token", "creature" if size else "artifact", *name.lower().split()})
    power, toughness = size or (None, None)
    ability = Ability(Trigger.ACTIVATED, (step,), costs)
    return Face(name, None, types, frozenset(), power, toughness, (ability,))


TOKENS = {
    token.name: token
    for token in (
        _token("Treasure", Add(("WUBRG",)), Tap(), _SACRIFICE),
        _token("Gold", Add(("WUBRG",)), _SACRIFICE),
        _token("Powerstone", Add(("C",), only_for=of_type("artifact")), Tap()),
        _token("Clue", Draw(), _TWO, _SACRIFICE),
        _token("Food", LifeChange(3, is_gain=True), _TWO, Tap(), _SACRIFICE),
        _token("Blood", Draw(), _ONE, Tap(), _DISCARD, _SACRIFICE),
        _token(
            "Lander",
            Move(Zone.LIBRARY, Zone.TAPPED, 1, of_type("basic", "land")),
            *(_TWO, Tap(), _SACRIFICE),
        ),
        _token("Eldrazi Spawn", Add(("C",)), _SACRIFICE, size=(0, 1)),
        _token("Eldrazi Scion", Add(("C",)), _SACRIFICE, size=(1, 1)),
    )
}
