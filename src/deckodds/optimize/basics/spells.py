"""A deck's spells, each as an extra copy that only costs mana, in groups of one cost."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from deckodds.model.effects import Add, Discount, Keyword
from deckodds.model.faces import Face
from deckodds.model.filters import Filter, Is
from deckodds.model.mana import ManaCost
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.filter_match import fits
from deckodds.sim.tables.inspection import parts_of
from deckodds.sim.tables.kinds import Kinds
from deckodds.sim.tables.mana import costs_of

_RULES = frozenset({"adventure"})
_WAYS_TO_PAY = (Keyword.DELVE, Keyword.CONVOKE, Keyword.IMPROVISE, Keyword.NO_MANA)
_UNKNOWNS = ("X", "Y", "Z")
_MANA_FOR_X = 2
"""Nobody casts such a spell for nothing, and few wait for much more."""
_OWN_TYPE = "its own"
"""A creature type that only the extra copy has, for lands on which the player would name it."""


@dataclass(frozen=True)
class Castable:
    """One face that can be cast."""

    name: str
    copies: int
    copies_after: int
    """The copies in the deck that is compared."""
    printed: ManaCost
    cost: ManaCost
    """With a number in place of X."""
    x: int | None
    card: int
    spare: PlayedCard
    turn: int


def _bare(face: Face) -> Face:
    """The face with only the effects that change its cost."""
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
    """Each face with a cost, in either library or among the commanders."""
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


class CostGroups:
    """A deck's spells, grouped where they are paid for alike."""

    def __init__(self, setup: Setup, spells: Sequence[Castable]) -> None:
        self.setup, self.spells = setup, spells
        self.kinds = Kinds(setup)
        self.chooses_type = Is("chosen") in parts_of(self.kinds.faces, Is)
        filters = [add.only_for for add in parts_of(self.kinds.faces, Add)]
        filters += [discount.spells for discount in parts_of(self.kinds.faces, Discount)]
        self._helpers = [cards for cards in dict.fromkeys(filters) if cards is not None]
        groups: dict[Hashable, list[Castable]] = {}
        for spell in sorted(spells, key=lambda spell: spell.spare.order):
            groups.setdefault(self._likeness(spell), []).append(spell)
        self.groups = list(groups.values())
        self.copies = [sum(spell.copies for spell in group) for group in self.groups]

    def type_named_for(self, spell: Castable) -> str:
        types = spell.spare.faces[0].types
        is_other = self.chooses_type and "creature" in types and self.kinds.chosen_type not in types
        return _OWN_TYPE if is_other else self.kinds.chosen_type

    def spare(self, spell: Castable) -> PlayedCard:
        face = spell.spare.faces[0]
        return replace(spell.spare, faces=(replace(face, types=face.types | {_OWN_TYPE}),))

    def fits(self, cards: Filter, spell: Castable) -> bool:
        spare = self.spare(spell)
        return fits(cards, spare, spare.faces[0], self.type_named_for(spell))

    def _likeness(self, spell: Castable) -> Hashable:
        costs = tuple((cost.total, *cost.pips) for cost in costs_of([spell.cost]))
        helpers = tuple(self.fits(cards, spell) for cards in self._helpers)
        effects = spell.spare.faces[0].effects
        return spell.turn, costs, effects, helpers, self.type_named_for(spell)
