"""The spells of a deck, each as an extra copy that does nothing but cost mana."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deckodds.model.effects import Discount, Keyword
from deckodds.model.faces import Face
from deckodds.model.mana import ManaCost
from deckodds.sim.setup import PlayedCard, Setup

_RULES = frozenset({"adventure"})
_WAYS_TO_PAY = (Keyword.DELVE, Keyword.CONVOKE, Keyword.IMPROVISE, Keyword.NO_MANA)
_UNKNOWNS = ("X", "Y", "Z")
_MANA_FOR_X = 2
"""Nobody casts such a spell for nothing, and few wait for much more."""


@dataclass(frozen=True)
class Castable:
    """One face that can be cast."""

    name: str
    copies: int
    copies_after: int
    """In the deck that is compared."""
    printed: ManaCost
    cost: ManaCost
    """With a number in place of X."""
    x: int | None
    card: int
    spare: PlayedCard
    turn: int


def _bare(face: Face) -> Face:
    """With only what changes its cost."""
    kept = [
        effect
        for effect in face.effects
        if effect in _WAYS_TO_PAY or (isinstance(effect, Discount) and effect.spells is None)
    ]
    return replace(face, types=face.types - _RULES, effects=tuple(kept))


def _with_x(cost: ManaCost) -> tuple[ManaCost, int | None]:
    unknowns = sum(symbol in _UNKNOWNS for symbol in cost.symbols)
    if not unknowns:
        return cost, None
    x = max(1, _MANA_FOR_X // unknowns)
    return ManaCost(tuple(str(x) if each in _UNKNOWNS else each for each in cost.symbols)), x


def castables(setup: Setup, compared: Sequence[int]) -> Iterator[Castable]:
    """Of either library, and the commanders."""
    libraries = Counter(setup.library), Counter(compared)
    for number, card in enumerate(setup.cards):
        before, after = (each[number] + card.is_commander for each in libraries)
        faces = [face for face in card.faces if face.cost is not None]
        for face in faces * bool(before or after):
            assert face.cost is not None
            cost, x = _with_x(face.cost)
            spare = replace(
                card,
                faces=(replace(_bare(face), cost=cost),),
                mana_value=card.mana_value + cost.value - face.cost.value,
                once_a_turn=None,
                is_spare=True,
            )
            name = card.name if face is faces[0] else face.name
            turn = setup.turn_for(cost.value)
            yield Castable(name, before, after, face.cost, cost, x, number, spare, turn)
