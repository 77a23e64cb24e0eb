"""The cards of a deck that give each colour."""

from collections import Counter
from collections.abc import Iterable

from deckodds.model.deck import COLOURS
from deckodds.model.effects import Bonus, ChooseColour, Move, Zone
from deckodds.model.faces import Face
from deckodds.optimize.basics.spells import Castable, CostGroups
from deckodds.sim.tables.codes import Palette
from deckodds.sim.tables.inspection import effects_of, parts_of
from deckodds.sim.tables.mana import Making, makings_of, makings_on

_IN_USE = (Zone.HAND, Zone.BATTLEFIELD, Zone.TAPPED)


def _colours(makings: Iterable[Making], face: Face) -> set[str]:
    """The colours that these makings are sure to give, whatever else is in play."""
    chosen = {colour for each in effects_of(face, ChooseColour) for colour in each.colours}
    return {
        colour
        for making in makings
        for mana, palette in making.lots
        for at, colour in enumerate(COLOURS)
        if mana >> at & 1
        if palette is Palette.FIXED or (palette is Palette.CHOSEN and colour in chosen)
    }


class ColourSources:
    def __init__(self, costs: CostGroups) -> None:
        self._costs, self._kinds = costs, costs.kinds
        self.size = len(costs.setup.library)
        self._copies = Counter(costs.setup.library)
        self.lands = Counter({card: n for card, n in self._copies.items() if self._lands_of(card)})
        self.others = Counter[str]()
        for card, copies in (self._copies - self.lands).items():
            faces = costs.setup.cards[card].faces
            colours = {colour for face in faces for colour in self._brought_by(face)}
            self.others.update(dict.fromkeys(colours, copies))
        self._faces = {land: self._lands_of(land) for land in self.lands}
        self._makings = {
            face: [each for each in makings_on(face, self._kinds) if each.net > 0]
            for faces in self._faces.values()
            for face in faces
        }
        self._free = {
            land: {colour for face in faces for colour in self._brought_by(face)}
            for land, faces in self._faces.items()
        }

    def _lands_of(self, card: int) -> list[Face]:
        return [face for face in self._costs.setup.cards[card].faces if "land" in face.types]

    def _made_by(self, face: Face) -> set[str]:
        """The colours that the face makes turn after turn, for any spell."""
        makings = makings_on(face, self._kinds)
        for bonus in effects_of(face, Bonus):
            makings += makings_of(bonus.add, self._kinds)
        return _colours([each for each in makings if not each.add.only_for and each.net > 0], face)

    def _brought_by(self, face: Face) -> set[str]:
        """The colours that the face makes; if none, those of the lands that it finds."""
        searches = [
            move.cards
            for move in parts_of([face], Move)
            if move.origin is Zone.LIBRARY and move.to in _IN_USE and () not in move.cards
        ]
        found = [self._kinds.sides[k] for cards in searches for k in self._kinds.fitting(cards)]
        lands = [side.face for side in found if side.is_land and self._copies[side.number]]
        return self._made_by(face) or {c for land in lands if land for c in self._made_by(land)}

    def colours(self, land: int, spell: Castable) -> set[str]:
        """The colours that the land makes or fetches for this spell."""
        colours = set(self._free[land])
        for face in self._faces[land]:
            for making in self._makings[face]:
                if making.add.only_for and self._costs.fits(making.add.only_for, spell):
                    colours |= _colours([making], face)
        return colours

    def sources(self, colour: str, spell: Castable) -> int:
        return sum(n for land, n in self.lands.items() if colour in self.colours(land, spell))
