"""Sorts a deck's cards into the kinds that a game can tell apart."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from deckodds.model.deck import CARD_TYPES
from deckodds.model.effects import Ability, Add, ChooseColour, Create, Move, Palette
from deckodds.model.faces import Face
from deckodds.model.filters import Condition, Each, Filter, Measure
from deckodds.model.goal import Count, Verb, counts_of
from deckodds.model.mana import ManaCost
from deckodds.model.names import key_of
from deckodds.model.tokens import TOKENS
from deckodds.sim.engine.codes import NONE
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.fitting import fits
from deckodds.sim.tables.inspection import (
    effects_of,
    filters_of,
    is_permanent,
    is_worth_casting,
    parts_of,
)

_FINE_MEASURES = (
    *(Measure.DEVOTION, Measure.COLOURS, Measure.GREATEST_POWER),
    *(Measure.MOVED_POWER, Measure.MOVED_VALUE),
)
_NO_SUBTYPES = CARD_TYPES | {"legendary", "snow", "basic"}


@dataclass(frozen=True, slots=True)
class Side:
    """One kind: a face of some cards that are all alike, with the colour that is chosen for it."""

    front: int
    """The kind that it is in hand; NONE for a token."""
    cards: tuple[int, ...]
    face_number: int
    face: Face | None
    colour: str = ""
    is_cast: bool = False
    fed: frozenset[int] = frozenset()
    """If it has no use of its own: the cards that it is cast for."""

    @property
    def is_land(self) -> bool:
        return self.face is not None and "land" in self.face.types


def _tells_sizes_apart(faces: Sequence[Face]) -> bool:
    """Whether any effect reads a card's cost, colours or power other than through a filter."""
    measures = [each.measure for each in parts_of(faces, Each)]
    measures += [each.measure for each in parts_of(faces, Condition)]
    return (
        any(measure in _FINE_MEASURES for measure in measures)
        or any(move.value for move in parts_of(faces, Move))
        or bool({Palette.COLOURS_OF, Palette.EACH_COLOUR_OF} & {*parts_of(faces, Palette)})
    )


class Kinds:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.counts = counts_of(setup.goal, setup.keep, setup.given, setup.redraw, setup.noted)
        self._played = [count for count in self.counts if count.verb is not Verb.HAVE]
        faces = [face for card in setup.cards for face in card.faces]
        tokens = [TOKENS[name] for name in sorted({each.token for each in parts_of(faces, Create)})]
        self._filters = list(
            dict.fromkeys(cards for face in faces + tokens for cards, _ in filters_of(face))
        )
        self._feeds: dict[Filter, set[int]] = {}
        for number, card in enumerate(setup.cards):
            for cards in [cards for face in card.faces for cards, fed in filters_of(face) if fed]:
                self._feeds.setdefault(cards, set()).add(number)
        self._is_fine = _tells_sizes_apart(faces)
        self.chosen_type = self._commonest_type()
        self.wanted = self._wanted_colours()
        self.sides = [Side(0, (), 0, None)]
        self.of_card = [0] * len(setup.cards)
        groups: dict[Hashable, list[int]] = {}
        for number in range(len(setup.cards)):
            groups.setdefault(self._likeness(number), []).append(number)
        for numbers in groups.values():
            for number in numbers:
                self.of_card[number] = len(self.sides)
            self.sides += self._sides(tuple(numbers), len(self.sides))
        self.tokens = {token.name: len(self.sides) + at for at, token in enumerate(tokens)}
        self.sides += [Side(NONE, (), 0, token) for token in tokens]
        self.copies = Counter(self.of_card[card] for card in setup.library)
        self.fronts = [kind for kind, side in enumerate(self.sides) if side.front == kind]
        """The kinds that a card in hand can be."""
        self.is_about_mana = bool(self._played)
        self.is_about_spending = any(count.verb is not Verb.IN_PLAY for count in self._played)
        self.goal_spells = frozenset(
            kind
            for count in self._played
            for kind in self.counted_by(count)
            if self.sides[kind].is_cast
        )
        self._fitting: dict[Filter, frozenset[int]] = {}

    def card(self, kind: int) -> PlayedCard:
        side = self.sides[kind]
        return self.setup.cards[side.cards[0]] if side.cards else PlayedCard("")

    def alike(self, card: int) -> tuple[int, ...]:
        return self.sides[self.of_card[card]].cards

    def rate(self, weights: Iterable[tuple[int, float]]) -> float:
        """The share of the library that these kinds are, each counted up to once."""
        share = sum(self.copies[kind] * min(1, weight) for kind, weight in weights)
        return min(0.95, share / max(1, len(self.setup.library)))

    def idle(self) -> list[int]:
        """The cards that are never played, and that no goal counts."""
        named = {card for count in self.counts for card in count.cards.members}
        busy = [
            side
            for side in self.sides
            if side.is_cast or side.is_land or (side.face and side.face.effects)
        ]
        named |= {card for side in busy for card in side.cards}
        return [card for card in range(len(self.setup.cards)) if card not in named]

    def fitting(self, cards: Filter) -> frozenset[int]:
        if cards not in self._fitting:
            self._fitting[cards] = frozenset(
                kind
                for kind, side in enumerate(self.sides)
                if fits(cards, self.card(kind), side.face, self.chosen_type)
            )
        return self._fitting[cards]

    def of_cards(self, cards: frozenset[int]) -> list[int]:
        """Every side of them."""
        return [
            kind
            for kind, side in enumerate(self.sides)
            if side.cards[:1] and side.cards[0] in cards
        ]

    def counted_by(self, count: Count) -> list[int]:
        return [
            kind
            for kind in self.of_cards(count.cards.members)
            if self._counts_face(count, self.sides[kind].cards[0], self.sides[kind].face_number)
        ]

    def _counts_face(self, count: Count, number: int, at: int) -> bool:
        """`cast Ice` means that half, and `3 land in play` no spell with a land on its back."""
        card = self.setup.cards[number]
        if count.verb is Verb.HAVE:
            return not card.is_commander
        if len(card.faces) < 2:
            return True
        typed = key_of(count.cards.text.strip('"[] '))
        named = [place for place, face in enumerate(card.faces) if key_of(face.name) == typed]
        is_split = not is_permanent(card.faces[0]) and not is_permanent(card.faces[1])
        if named and (named[0] or is_split):
            return at == named[0]
        others = [self.setup.cards[other].faces for other in count.cards.members]
        lands = {"land" in faces[0].types for faces in others if len(faces) == 1}
        if count.verb is Verb.CAST or len(lands) != 1:
            return True
        return ("land" in card.faces[at].types) in lands

    def _likeness(self, number: int) -> Hashable:
        card = self.setup.cards[number]
        sides = list(self._sides((number,), 0))
        faces: list[Hashable] = []
        for side in sides:
            face = side.face
            seen = [fits(cards, card, face, self.chosen_type) for cards in self._filters]
            seen += [
                number in count.cards.members and self._counts_face(count, number, side.face_number)
                for count in self.counts
            ]
            faces.append((*seen, side.is_cast, side.fed, face and is_permanent(face)))
            if face and (face.effects or side.is_cast or side.is_land):
                rules = face.types & {"land", "creature", "snow", "adventure"}
                faces.append((face.effects, face.cost, rules, "legendary" in face.types and number))
            if face and self._is_fine:
                faces.append((face.cost, face.colours, face.power, card.mana_value))
        limit = card.name if card.once_a_turn == "" else card.once_a_turn
        return tuple(faces), limit, card.is_commander and (card.name, card.is_spare)

    def _sides(self, numbers: tuple[int, ...], front: int) -> Iterator[Side]:
        card = self.setup.cards[numbers[0]]
        if not card.faces:
            yield Side(front, numbers, 0, None)
        is_named = any(numbers[0] in count.cards.members for count in self._played)
        for at, face in enumerate(card.faces):
            side = Side(front, numbers, at, face)
            if face.cost is not None and (is_named or self._is_useful(face)):
                side = replace(side, is_cast=True)
            elif face.cost is not None and is_permanent(face) and not card.is_doubtful:
                fed = [
                    takers
                    for cards, takers in self._feeds.items()
                    if fits(cards, card, face, self.chosen_type)
                ]
                side = replace(side, is_cast=bool(fed), fed=frozenset().union(*fed))
            for colour in self._choices(face):
                yield replace(side, colour=colour)

    def _is_useful(self, face: Face) -> bool:
        """Arcane Signet is not, with no commander."""
        idle = () if self.setup.identity else (Add((Palette.IDENTITY,)),)
        effects = [
            each
            for each in face.effects
            if not (isinstance(each, Ability) and idle and each.steps == idle)
        ]
        return is_worth_casting(replace(face, effects=tuple(effects)))

    def _choices(self, face: Face) -> Sequence[str]:
        for choice in effects_of(face, ChooseColour):
            if choice.imprint is not None:
                return ["", *choice.colours]
            return self.best_of(choice.colours)
        return [""]

    def best_of(self, colours: Iterable[str]) -> list[str]:
        """The colours worth naming, the most wanted first."""
        ranked = sorted(colours, key=lambda colour: (-self.wanted[colour], colour))
        return [colour for colour in ranked if self.wanted[colour]] or ranked[:1]

    def _goal_faces(self) -> list[Face]:
        named = {card for count in self._played for card in count.cards.members}
        return [face for card in sorted(named) for face in self.setup.cards[card].faces]

    def _wanted_colours(self) -> Counter[str]:
        """How much each colour is needed: by the goals above all, then by the helpers."""
        wanted: Counter[str] = Counter()
        faces = [face for card in self.setup.cards for face in card.faces if face.effects]
        costs = [face.cost for face in faces if is_worth_casting(face)] + parts_of(faces, ManaCost)
        for weight, each in ((1, costs), (6, [face.cost for face in self._goal_faces()])):
            for colour in "WUBRGC":
                pips = [sum(colour in symbol for symbol in cost.symbols) for cost in each if cost]
                wanted[colour] += weight * min(3, max(pips, default=0))
        return wanted

    def _commonest_type(self) -> str:
        """The creature type that the goals have most, else the deck."""
        copies = Counter(self.setup.library)
        weighed = [(face, 10_000) for face in self._goal_faces()]
        weighed += [
            (face, copies[at]) for at, card in enumerate(self.setup.cards) for face in card.faces
        ]
        types: Counter[str] = Counter()
        for face, weight in weighed:
            for word in sorted(face.types - _NO_SUBTYPES) if "creature" in face.types else ():
                types[word] += weight
        return max(types, key=types.__getitem__, default="")
