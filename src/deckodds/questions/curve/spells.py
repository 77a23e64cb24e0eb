"""The spells of a deck, each as an extra copy that does nothing but cost mana."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deckodds.model.effects import Discount, Keyword
from deckodds.model.faces import Face
from deckodds.model.mana import ManaCost
from deckodds.sim.setup import PlayedCard

_RULES = frozenset({"adventure"})
_WAYS_TO_PAY = (Keyword.DELVE, Keyword.CONVOKE, Keyword.IMPROVISE, Keyword.NO_MANA)


@dataclass(frozen=True)
class Castable:
    """One face that can be cast."""

    name: str
    copies: int
    cost: ManaCost
    card: int
    spare: PlayedCard
    is_front: bool

    @property
    def turn(self) -> int:
        return max(1, self.cost.value)


def _bare(face: Face) -> Face:
    """With only what changes its cost."""
    kept = [
        effect
        for effect in face.effects
        if effect in _WAYS_TO_PAY or (isinstance(effect, Discount) and effect.spells is None)
    ]
    return replace(face, types=face.types - _RULES, effects=tuple(kept))


def castables(cards: Sequence[PlayedCard], copies: Sequence[int]) -> Iterator[Castable]:
    for number, (card, in_library) in enumerate(zip(cards, copies, strict=False)):
        faces = [face for face in card.faces if face.cost is not None]
        for face in faces * bool(in_library or card.is_commander):
            assert face.cost is not None
            is_front = face is faces[0]
            spare = replace(card, faces=(_bare(face),), once_a_turn=None, is_spare=True)
            name = card.name if is_front else face.name
            yield Castable(name, in_library + card.is_commander, face.cost, number, spare, is_front)
