"""What every calculator page is made of."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from deckodds.model.games import GAMES, Game
from deckodds.model.notes import Notes
from deckodds.model.words import shortened
from deckodds.questions.answer import Answer
from deckodds.questions.played.answer import Gap, gaps_table, not_played
from deckodds.show.numbers import percent
from deckodds.show.report import Table
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form, Values
from deckodds.web.pages.charts import Chart
from deckodds.web.pages.page_words import in_page_words

SHARED = ("deck", "game", "unknown")
"""The fields that follow a visitor from page to page."""


@dataclass(frozen=True)
class Advice:
    """A sentence to show large, with what the player can do about it."""

    text: str
    changes: str = ""
    """For its Apply button, as in `+2 A, -2 B`."""
    link: str = ""
    link_words: str = ""


@dataclass(frozen=True)
class Panel:
    key: str
    """Names its CSV file, and so is part of an address."""
    table: Table
    chart: Chart | None = None
    note: str = ""
    is_folded: bool = False
    advice: Sequence[Advice] = ()
    under: Sequence[int] = ()
    """Columns that are set small, under the one before, so that the table fits a phone."""
    charts: Sequence[Chart] = ()
    """Small ones side by side, where their bands would hide one another in one."""
    listing: str = ""
    """A decklist to copy."""


def shared_of(values: Mapping[str, str]) -> Values:
    """What a link to another page hands on. With no deck that is the game, unless it is Magic."""
    if values.get("deck"):
        return {name: values.get(name, "") for name in SHARED}
    game = values.get("game", "")
    return {"game": game} if game in GAMES and game != "magic" else {}


def part_labels(rows: list[str], queries: list[str]) -> list[str]:
    """The form's words for each part of an answer; a typed query has only its own."""
    return rows if len(rows) == len(queries) else [shortened(query, 120) for query in queries]


@dataclass
class Result(Notes):
    """Filled in step by step, so that the query still shows when answering it fails."""

    query: str = ""
    commands: list[str] = field(default_factory=list)
    label: str = ""
    """What the figure is, if not an exact or an estimated chance."""
    asked: str = ""
    figure: str = ""
    caption: str = ""
    chance: float | None = 0
    """None if the figure is no chance."""
    meaning: str = ""
    """Explains a figure that is no chance."""
    is_estimate: bool = False
    caveat: str = ""
    """Names the cards that were not played in full, beside the figure."""
    doubt: str = ""
    """Says that the advice is a close call."""
    compared: str = ""
    changes: str = ""
    """What the headline's Apply button does to the deck, as in `+2 A, -2 B`."""
    is_comparison: bool = False
    """Whether the deck's two versions are shown in place of the page's own answer."""
    is_invitation: bool = False
    facts: list[tuple[str, str]] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    own: dict[str, object] = field(default_factory=dict)
    """For the page's own template."""

    def lead_with(self, answer: Answer, chance: float, gaps: Sequence[Gap] = ()) -> None:
        self.chance, self.figure, self.caption = chance, percent(chance), answer.caption
        self.add_notes(answer)
        self.add_gaps(gaps)

    def invite(self, label: str, asked: str, meaning: str) -> None:
        """Asks for a list. An example's games would keep the visitor from the box to paste in."""
        self.label, self.asked, self.meaning = label, asked, meaning
        self.figure, self.caption = "Add a list", "under Your deck"
        self.chance, self.is_invitation = None, True

    def add_gaps(self, gaps: Sequence[Gap]) -> None:
        if gaps:
            self.caveat = f"{not_played(gaps)}."
            note = (
                "This text could make mana, change a cost or move your cards, but has no part here."
            )
            table = gaps_table(gaps, is_whole=True)
            self.panels.append(Panel("not-played", table, note=note, is_folded=True))

    def add_notes(self, answer: Answer) -> None:
        for notes, more in (self.assumptions, answer.assumptions), (self.warnings, answer.warnings):
            notes.extend(each for each in map(in_page_words, more) if each not in notes)


@dataclass(frozen=True)
class Page:
    key: str
    path: str
    title: str
    lead: str
    fields: str
    """Those of the address, with spaces between; each is a regular expression."""
    example_of: Callable[[OpenDeck | None, Game], Values]
    answer: Callable[[Form, OpenDeck | None, Result], None]
    act: Callable[[Form, OpenDeck | None, str], None] | None = None
    """What the page's own buttons do to the form."""
    blame: Mapping[str, str] = field(default_factory=dict)
    """The field for each of the library's options that has another name here."""
    own_deck: str = ""
    """For a page that cannot do without one."""
    plays: Callable[[Form], bool] = lambda form: False
    """Whether it plays games, and so waits for a longer pause in the typing."""
    is_costly: bool = False
    """Whether its games take so long that typing starts none: only Enter or a button does."""

    compares_edits: bool = False
    """Whether any change to the list is shown as before and after, and not only by Apply."""
    is_for: Callable[[Game], bool] = lambda game: True
    """The menu hides it in other games."""

    def example(self, deck: OpenDeck | None, game: Game = GAMES["magic"]) -> Values:
        """The worked example for this deck, or with no deck for this game."""
        return self.example_of(deck, game)

    def state_of(self, given: Mapping[str, str]) -> Values:
        """What an address keeps: this page's fields, where they are not blank."""
        known = re.compile("|".join(("v", *self.fields.split(), *SHARED)))
        return {name: value for name, value in given.items() if value and known.fullmatch(name)}
