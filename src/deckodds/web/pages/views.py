"""From a page's fields to all that it shows. This is the work that runs off the event loop."""

import re
from dataclasses import dataclass, field

from deckodds.model.errors import CardDataError, DeckoddsError, InputError
from deckodds.web.forms.decks import DeckView, OpenDeck, open_deck
from deckodds.web.forms.form import VERSION, Form, MistakenError, Values
from deckodds.web.forms.rows import Keys
from deckodds.web.pages import (
    combos,
    curve,
    draw,
    mana,
    manabase,
    mulligan,
    outs,
    report,
    simulation,
    tune,
)
from deckodds.web.pages.page import Page, Result
from deckodds.web.pages.page_words import in_page_words
from deckodds.web.server.errors import status_of

PAGES = {
    module.PAGE.key: module.PAGE
    for module in (report, draw, combos, outs, mana, manabase, mulligan, simulation, tune, curve)
}

OWN_DECKS = {"commander": "example:commander"}
"""For the pages that cannot do without a deck, in place of their own."""

_MISTAKEN = 422
_ROW_FIELD = re.compile(r"(?:need(?P<combos>[0-9]+)_|[a-z]+)(?P<rows>[0-9]+)")
_RANGE_FIELD = re.compile(r"range([0-9]+)_[a-z]+")


@dataclass
class View:
    form: Form
    result: Result = field(default_factory=Result)
    deck: DeckView | None = None
    status: int = 200
    remarks: list[str] = field(default_factory=list)
    """What was said of a list as it was pasted; the address does not hold that."""
    keys: Keys = field(default_factory=dict)
    undone: Values = field(default_factory=dict)
    """What to send again, when the server could not do as the form asked just then."""
    undo: list[str] = field(default_factory=list)
    is_answered: bool = True

    def refuse(self, page: Page, error: DeckoddsError) -> None:
        name = error.field or ""
        if not (name == "keep" and self.form.text("keep")):  # a typed rule has its own field
            name = page.blame.get(name, name)
        message = in_page_words(error.message)
        if name == "query" and not self.form.text("query"):
            name, message = "rows", message.partition("\n")[0]  # it points into text nobody typed
        elif name in ("hand", "ranges", "keep_from"):
            message = message.partition("\n")[0]
        self.form.refuse(name, message)
        self.status = status_of(error)


def packed_deck(page: Page, form: Form) -> str:
    """The visitor's deck, or else the page's own, which is Magic's."""
    return form.text("deck") or page.own_deck * form.game.is_magic


def deck_of(page: Page, form: Form) -> OpenDeck | None:
    return open_deck(packed_deck(page, form), form.game, allow_unknown=form.ticked("unknown"))


def view_of(key: str, values: Values, *, is_answered: bool = True) -> View:
    """An address with no version is the page's example, with whatever else it gives."""
    page, view = PAGES[key], View(Form(dict(values)), is_answered=is_answered)
    form = view.form
    try:
        if form.text("v") not in ("", VERSION):
            raise InputError("This link was made by a newer deckodds. Update this one to open it.")
        if page.own_deck and not (form.text("v") or form.text("deck")):
            form.values["deck"] = OWN_DECKS.get(form.text("game"), "")
        deck = deck_of(page, form)
        view.deck = deck.view if deck else None
        if not form.text("v"):
            form.values = {"v": VERSION} | page.example(deck, form.game) | form.values
        _check_rows(form)
        if is_answered:
            page.answer(form, deck, view.result)
        form.check()
    except MistakenError:
        view.status = _MISTAKEN
    except (InputError, CardDataError) as error:
        view.refuse(page, error)
    return view


def _check_rows(form: Form) -> None:
    """An address edited by hand may have fields past its last row."""
    for match in filter(None, map(_RANGE_FIELD.fullmatch, form.values)):
        if match[1] not in map(str, form.ranges):
            form.refuse("ranges", f"The link has “{match[0]}”, but no such row. It is damaged.")
    for match in filter(None, map(_ROW_FIELD.fullmatch, form.values)):
        for count, numbers in (("rows", form.rows), ("combos", form.combos)):
            if match[count] and match[count] not in map(str, numbers):
                form.refuse("rows", f"The link has “{match[0]}”, but no such row. It is damaged.")
