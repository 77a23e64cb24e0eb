"""What the columns of a deck's CSV mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from deckodds.decklists.headings import Zone, read_categories, zone_named
from deckodds.decklists.lines import CardLine, read_line
from deckodds.decklists.numbers import count_in
from deckodds.model.deck import Card
from deckodds.model.names import letters_of

# The likeliest title first, since an export may have several.
_NAMES = ["cardname", "name", "card", "cards", "englishname", "cardtitle", "title"]
_NAMES += ["nom", "nombre", "nome", "karte", "kartenname", "carte", "carta"]
COUNTS = ["count", "quantity", "qty", "amount", "copies", "totalqty", "quantityx", "cardcount"]
COUNTS += ["anzahl", "menge", "quantite", "cantidad", "quantita", "quantidade"]
_VAGUE_COUNTS = ("number", "num", "no", "n")
_SECTIONS = ("section", "board", "zone", "boardtype", "decksection", "location", "maindeck")
_CATEGORIES = ("category", "categories", "primarycategory")
_TAGS = ("tags", "tag", "secondarycategories")
_FLAGS = {"sideboard": Zone.SIDEBOARD, "sideboarded": Zone.SIDEBOARD, "side": Zone.SIDEBOARD}
_FLAGS |= {"maybeboard": Zone.OUTSIDE, "commander": Zone.COMMANDER, "companion": Zone.COMPANION}
_YES = ("true", "yes", "y", "x", "1", "wahr", "vrai")
_NO = ("false", "no", "n", "0", "", "falsch", "faux")
_LETTERS = {"m": Zone.LIBRARY, "s": Zone.SIDEBOARD}


@dataclass
class Columns:
    name: int
    count: int | None
    width: int
    titles: Sequence[str] = ()
    sections: list[int] = field(default_factory=list)
    categories: list[int] = field(default_factory=list)
    tags: list[int] = field(default_factory=list)
    flags: dict[int, Zone] = field(default_factory=dict)
    counting: set[int] = field(default_factory=set)
    """The flags' columns that hold numbers of copies, not yes or no."""

    @classmethod
    def from_header(cls, cells: Sequence[str]) -> "Columns | None":
        titles = [letters_of(cell) for cell in cells]

        def find(*wanted: str) -> list[int]:
            return [titles.index(title) for title in wanted if title in titles]

        if len(cells) < 2 or not find(*_NAMES):
            return None
        # Beside a set, "Number" is the card's number in it.
        vague = [] if find("set", "edition", "setcode") else find(*_VAGUE_COUNTS)
        counts = find(*COUNTS) + vague + [at for at, cell in enumerate(cells) if cell == "#"]
        flags = {at: zone for title, zone in _FLAGS.items() for at in find(title, "is" + title)}
        return cls(
            find(*_NAMES)[0],
            counts[0] if counts else None,
            len(cells),
            titles,
            find(*_SECTIONS),
            find(*_CATEGORIES),
            find(*_TAGS),
            flags,
        )

    def is_header(self, cells: Sequence[str]) -> bool:
        return letters_of(cells[self.name]) in self.titles[self.name : self.name + 1]

    def cards(self, cells: Sequence[str]) -> list[tuple[Zone, Card]] | None:
        """The cards of a row that has a cell for each column; None if it makes no sense."""
        copies = 1 if self.count is None else count_in(cells[self.count])
        line = read_line(f"1 {cells[self.name]}")
        if not isinstance(line, CardLine) or not cells[self.name]:
            return None
        zone, tags, headings, beside = line.zone, list(line.tags), [], []
        for at in self.categories:
            placed, names = read_categories(cells[at])
            zone, tags = placed or zone, tags + names
        tags += [tag.strip(" #") for at in self.tags for tag in cells[at].split(",")]
        for at in self.sections:
            placed = zone_named(cells[at]) or _LETTERS.get(cells[at].lower())
            if self.titles[at : at + 1] == ["maindeck"] and cells[at].lower() in _YES + _NO:
                placed = Zone.LIBRARY if cells[at].lower() in _YES else Zone.SIDEBOARD
            if placed is None and cells[at] and self.titles:
                headings.append(cells[at])
            zone = zone if placed in (None, Zone.LIBRARY) else placed
        for at, flagged in self.flags.items():
            number = count_in(cells[at])
            if at in self.counting and number:
                beside.append((flagged, Card(line.name, number)))
            elif cells[at].lower() in _YES or zone_named(cells[at]) is flagged:
                zone = flagged
            elif cells[at].lower() not in _NO:
                return None
        if copies is None and not (beside and self.count is not None and not cells[self.count]):
            return None
        card = Card(line.name, copies or 0, tuple(filter(None, tags)), tuple(headings))
        return [(zone or Zone.LIBRARY, card), *beside] if copies or not beside else beside
