"""Numbers the faces of a deck's cards and its tokens, in an order that the list has no say in."""

from collections import Counter
from dataclasses import dataclass

from deckodds.model.deck import CARD_TYPES
from deckodds.model.effects import Create
from deckodds.model.faces import Face
from deckodds.model.filters import Filter
from deckodds.model.goal import Count, Verb, counts_of
from deckodds.model.mana import ManaCost
from deckodds.model.names import key_of
from deckodds.model.tokens import TOKENS
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.codes import NONE
from deckodds.sim.tables.fitting import fits
from deckodds.sim.tables.inspection import is_permanent, parts_of

_NO_SUBTYPES = CARD_TYPES | {"legendary", "snow", "basic"}


@dataclass(frozen=True, slots=True)
class Side:
    """One kind."""

    front: int
    """The kind that it is in hand; NONE for a token."""
    number: int
    """Its card's place in the setup; NONE for a token."""
    card: PlayedCard
    face_number: int
    face: Face | None

    @property
    def is_land(self) -> bool:
        return self.face is not None and "land" in self.face.types


class Kinds:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.counts = counts_of(setup.goal, setup.keep, setup.given, setup.redraw, setup.noted)
        self.sides: list[Side] = []
        self.of_card = [0] * len(setup.cards)
        for number, card in sorted(enumerate(setup.cards), key=lambda each: each[1].order):
            self.of_card[number] = front = len(self.sides)
            faces: list[Face | None] = [*card.faces] or [None]
            self.sides += [Side(front, number, card, at, face) for at, face in enumerate(faces)]
        self.faces = [face for card in setup.cards for face in card.faces]
        self.tokens: dict[str, int] = {}
        for name in sorted({each.token.name for each in parts_of(self.faces, Create)}):
            self.tokens[name] = len(self.sides)
            self.sides.append(Side(NONE, NONE, PlayedCard(name), 0, TOKENS[name]))
        played = [count for count in self.counts if count.verb is not Verb.HAVE]
        self.goal_faces = [
            face
            for card in {card for count in played for card in count.cards.members}
            for face in setup.cards[card].faces
        ]
        costs = [face.cost for face in self.faces if face.cost] + parts_of(self.faces, ManaCost)
        self.colours = {letter for cost in costs for letter in str(cost) if letter in "WUBRGC"}
        """Those that some cost asks for."""
        self.chosen_type = (
            self._commonest_type() if setup.chosen_type is None else setup.chosen_type
        )
        self._fitting: dict[Filter, frozenset[int]] = {}

    def fitting(self, cards: Filter) -> frozenset[int]:
        if cards not in self._fitting:
            self._fitting[cards] = frozenset(
                kind
                for kind, side in enumerate(self.sides)
                if fits(cards, side.card, side.face, self.chosen_type)
            )
        return self._fitting[cards]

    def of_cards(self, cards: frozenset[int]) -> list[int]:
        """Every side of them."""
        return [kind for kind, side in enumerate(self.sides) if side.number in cards]

    def counted_by(self, count: Count) -> list[int]:
        kinds = self.of_cards(count.cards.members)
        return [kind for kind in kinds if self._counts_side(count, self.sides[kind])]

    def _counts_side(self, count: Count, side: Side) -> bool:
        """`cast Ice` means that half, and `3 land in play` no spell with a land on its back."""
        faces = side.card.faces
        if count.verb is Verb.HAVE:
            return not side.card.is_commander
        if len(faces) < 2:
            return True
        typed = key_of(count.cards.text.strip('"[] '))
        named = [place for place, face in enumerate(faces) if key_of(face.name) == typed]
        is_split = not is_permanent(faces[0]) and not is_permanent(faces[1])
        if named and (named[0] or is_split):
            return side.face_number == named[0]
        others = [self.setup.cards[other].faces for other in count.cards.members]
        lands = {"land" in each[0].types for each in others if len(each) == 1}
        return count.verb is Verb.CAST or len(lands) != 1 or side.is_land in lands

    def _commonest_type(self) -> str:
        """The creature type that the goals have most, else the deck."""
        copies = Counter(self.setup.library)
        weighed = [(face, 10_000) for face in self.goal_faces]
        weighed += [(side.face, copies[side.number]) for side in self.sides if side.face]
        types: Counter[str] = Counter()
        for face, weight in weighed:
            for word in face.types - _NO_SUBTYPES if "creature" in face.types else ():
                types[word] += weight
        return max(sorted(types), key=types.__getitem__, default="")
