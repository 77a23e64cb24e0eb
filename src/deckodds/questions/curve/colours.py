"""The deck's sources of each colour, beside what Frank Karsten's model asks."""

from collections import Counter
from collections.abc import Iterable, Iterator

from deckodds.exact.karsten import fewest_sources
from deckodds.model.deck import COLOURS
from deckodds.model.effects import Bonus, ChooseColour, Move, Zone
from deckodds.model.faces import Face
from deckodds.questions.curve.answer import Colour
from deckodds.questions.curve.playing import Decks
from deckodds.questions.curve.spells import Castable
from deckodds.sim.tables.codes import Palette
from deckodds.sim.tables.inspection import effects_of, parts_of
from deckodds.sim.tables.mana import Making, makings_of, makings_on

_NAMES = dict(zip(COLOURS, ("White", "Blue", "Black", "Red", "Green", "Colourless"), strict=True))
_IN_USE = (Zone.HAND, Zone.BATTLEFIELD, Zone.TAPPED)
_SPLASH, _MOST_SPLASHED = 2 / 3, 5
"""A splash has less than this share of the sources asked. So many costs are taken for one."""


def _colours(makings: Iterable[Making], face: Face) -> set[str]:
    """Of mana that depends on other permanents, none is sure."""
    chosen = {colour for each in effects_of(face, ChooseColour) for colour in each.colours}
    return {
        colour
        for making in makings
        for mana, palette in making.lots
        for at, colour in enumerate(COLOURS)
        if mana >> at & 1
        if palette is Palette.FIXED or (palette is Palette.CHOSEN and colour in chosen)
    }


class ManaBase:
    def __init__(self, decks: Decks) -> None:
        self._decks, self._kinds = decks, decks.kinds
        self.size = len(decks.setup.library)
        self._copies = Counter(decks.setup.library)
        self.lands = Counter({card: n for card, n in self._copies.items() if self._lands_of(card)})
        self.others = Counter[str]()
        for card, copies in (self._copies - self.lands).items():
            faces = decks.setup.cards[card].faces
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
        return [face for face in self._decks.setup.cards[card].faces if "land" in face.types]

    def _made_by(self, face: Face) -> set[str]:
        """Turn after turn, for any spell."""
        makings = makings_on(face, self._kinds)
        for bonus in effects_of(face, Bonus):
            makings += makings_of(bonus.add, self._kinds)
        return _colours([each for each in makings if not each.add.only_for and each.net > 0], face)

    def _brought_by(self, face: Face) -> set[str]:
        """What it makes, or if it has no mana, what the lands that it finds make."""
        searches = [
            move.cards
            for move in parts_of([face], Move)
            if move.origin is Zone.LIBRARY and move.to in _IN_USE and () not in move.cards
        ]
        found = [self._kinds.sides[k] for cards in searches for k in self._kinds.fitting(cards)]
        lands = [side.face for side in found if side.is_land and self._copies[side.number]]
        return self._made_by(face) or {c for land in lands if land for c in self._made_by(land)}

    def colours(self, land: int, spell: Castable) -> set[str]:
        """Those that it makes or fetches, with mana that is only for spells like this one."""
        colours = set(self._free[land])
        for face in self._faces[land]:
            for making in self._makings[face]:
                if making.add.only_for and self._decks.fits(making.add.only_for, spell):
                    colours |= _colours([making], face)
        return colours

    def sources(self, colour: str, spell: Castable) -> int:
        return sum(n for land, n in self.lands.items() if colour in self.colours(land, spell))


def _demands(spell: Castable, base: ManaBase, is_commander: bool) -> Iterator[Colour]:
    """A hybrid or Phyrexian symbol asks for none."""
    for colour in COLOURS:
        if pips := spell.cost.symbols.count(colour):
            needed = fewest_sources(base.size, base.lands.total(), spell.turn, pips, is_commander)
            made = base.sources(colour, spell), base.others[colour]
            yield Colour(colour, _NAMES[colour], *made, needed, spell.name, str(spell.printed))


def colour_rows(decks: Decks, base: ManaBase, *, is_commander: bool) -> list[Colour]:
    """Each for the spell that is furthest short."""
    found: dict[str, list[tuple[tuple[int, ...], Colour]]] = {colour: [] for colour in COLOURS}
    for spell in decks.spells:
        for row in _demands(spell, base, is_commander) if spell.copies else ():
            pips = spell.cost.symbols.count(row.colour)
            # A spell with X can wait, so nobody builds a mana base for its first turn.
            key = spell.x is None, (row.needed or 0) - row.lands, pips, spell.copies
            found[row.colour].append((key, row))
    return [max(rows, key=lambda each: each[0])[1] for rows in found.values() if rows]


def splashed(decks: Decks, base: ManaBase, *, is_commander: bool) -> list[int]:
    """The numbers of the groups that have far fewer sources than the model asks."""
    shares = {
        at: min(
            (r.lands / r.needed for r in _demands(group[0], base, is_commander) if r.needed),
            default=1,
        )
        for at, group in enumerate(decks.groups)
        if decks.copies[at]
    }
    return sorted((at for at in shares if shares[at] < _SPLASH), key=shares.__getitem__)[
        :_MOST_SPLASHED
    ]
