"""What the columns of a deck's CSV mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from deckodds.decklists.headings import Zone, read_categories, zone_named
from deckodds.decklists.lines import CardLine, read_line
from deckodds.decklists.listing import count_in
from deckodds.model.deck import Card
from deckodds.model.names import letters_of

# The likeliest title first, since an export may have several.
_NAMES = ["simplename", "cardname", "name", "card", "cards", "englishname", "cardtitle", "title"]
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
_CELL_WORDS = {"m": Zone.LIBRARY, "s": Zone.SIDEBOARD, "acquire": Zone.OUTSIDE}
MOST_COLUMNS = 100


def _titles_in(cell: str) -> list[str]:
    """The titles in one header cell. Archidekt's header lacks a comma, so one cell has two."""
    return ["Edition date", "Category"] if letters_of(cell) == "editiondatecategory" else [cell]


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
    full_names: list[int] = field(default_factory=list)
    """The columns that give the name where the simple name is empty."""
    counting: set[int] = field(default_factory=set)
    """The flags' columns that hold numbers of copies, not yes or no."""

    @classmethod
    def from_header(cls, cells: Sequence[str]) -> "Columns | None":
        cells = [title for cell in cells[:MOST_COLUMNS] for title in _titles_in(cell)]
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
            find(*_NAMES)[1:2] if "simplename" in titles else [],
        )

    def narrow(self, width: int) -> None:
        self.width = max(2, min(self.width, width))
        self.sections = [at for at in self.sections if at < self.width]

    def learn_from(self, rows: Sequence[Sequence[str]]) -> None:
        """Find the meanings that only a column's contents show."""
        known = {self.name, self.count, *self.sections, *self.categories, *self.tags, *self.flags}
        for at in range(self.width):
            values = {row[at] for row in rows} - {""}
            if at in self.flags and any((count_in(value) or 0) > 1 for value in values):
                self.counting.add(at)
            zones = {zone_named(value) for value in values} if len(values) < 9 else {None}
            if at not in known and Zone.LIBRARY in zones and None not in zones:
                self.sections.append(at)

    def is_header(self, cells: Sequence[str]) -> bool:
        return letters_of(cells[self.name]) in self.titles[self.name : self.name + 1]

    def cards(self, cells: Sequence[str]) -> list[tuple[Zone, Card]] | None:
        """The cards of a row that has a cell for each column; None if it makes no sense."""
        copies = 1 if self.count is None else count_in(cells[self.count])
        name = next(filter(None, (cells[at] for at in (self.name, *self.full_names))), "")
        line = read_line(f"1 {name}")
        if not isinstance(line, CardLine) or not name:
            return None
        zone, tags, headings, beside = line.zone, list(line.tags), [], []
        for at in self.categories:
            placed, names = read_categories(cells[at])
            zone, tags = placed or zone, tags + names
        tags += [tag.strip(" !") for at in self.tags for tag in re.split("[,;#]", cells[at])]
        for at in self.sections:
            placed = zone_named(cells[at]) or _CELL_WORDS.get(cells[at].lower())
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
