"""What is left of a page's worked example follows the deck and the game. What was typed stays."""

import re

from deckodds.model.errors import CardDataError, InputError
from deckodds.model.games import Game
from deckodds.web.forms import decks
from deckodds.web.forms.form import Form, Values
from deckodds.web.forms.usual_decks import usual_keep, usual_lands
from deckodds.web.pages.page import Page
from deckodds.web.pages.views import OWN_DECKS, deck_of

_OF_A_ROW = (
    "name",
    "copies",
    "least",
    "most",
    "by",
    "verb",
    "basic",
    "land",
    "prized",
    "from",
    "to",
)
_ABOUT_CARDS = re.compile(
    rf"(?:{'|'.join(_OF_A_ROW)}|need[0-9]+_)[0-9]+|rows|combos|cards|basics"
    "|outs|seen|lands|drawn|keep_from|keep_to|max_mulligans|slots|range[0-9]+_[a-z]+"
)
"""The fields that a page's example fills in for its deck."""


def is_example(page: Page, form: Form) -> bool:
    try:
        deck = deck_of(page, form)
    except (InputError, CardDataError):
        return False
    typed = _about_cards(form.values)
    if not typed and not form.text("query"):
        return True
    return typed == _about_cards(page.example(deck, form.game))


def take_rows(form: Form, example: Values) -> None:
    own = {name: value for name, value in form.values.items() if not _ABOUT_CARDS.fullmatch(name)}
    form.values = own | _about_cards(example)


def follow_game(page: Page, form: Form, was: Game) -> None:
    """The game has just been changed from `was`."""
    game = form.game
    if game is was:
        return
    if page.own_deck:
        _follow_own_deck(page, form, was)
        return
    _follow_keep(form, was, game)
    if form.text("deck"):
        return
    old, new = (page.example(decks.open_deck("", each), each) for each in (was, game))
    may_rename = not any(map(form.text, ("query", "keep", "compare")))  # they may name the rows
    has_turns = was.has_turns and game.has_turns
    if _about_cards(form.values) == _about_cards(old) and (may_rename or not has_turns):
        take_rows(form, new)
        _follow(form, "turn", old.get("turn"), new.get("turn"))
    elif has_turns:
        for row in form.rows:
            _follow_row(form, row, old, new, may_rename=may_rename)
        _follow(form, "slots", old.get("slots"), new.get("slots"))
        _follow(form, "lands", str(usual_lands(was)), str(usual_lands(game)))


def _follow_own_deck(page: Page, form: Form, was: Game) -> None:
    old, new = (OWN_DECKS.get(each.name, "") for each in (was, form.game))
    if old != new and form.text("deck") == old and is_example(page, form):
        form.values["deck"] = new
        take_rows(form, page.example(deck_of(page, form), form.game))


def _follow(form: Form, field: str, old: str | None, new: str | None) -> None:
    if form.text(field) == (old or ""):
        form.values[field] = new or ""


def _follow_keep(form: Form, was: Game, game: Game) -> None:
    """The rule that "Mulligan unless it has 2 to 5 lands" filled in."""
    old, new = ("{}-{}".format(*usual_keep(each)) for each in (was, game))
    counts, _, lands = form.text("keep").partition(" ")
    if was.is_magic and counts == old and lands in ("land", "type:land"):
        form.values["keep"] = f"{new} {lands}" if game.is_magic else ""


def _follow_row(form: Form, row: int, old: Values, new: Values, *, may_rename: bool) -> None:
    """Found by its name, since the rows above it may have been removed."""
    name, typed = form.text(f"name{row}"), _about_cards(form.values)
    place = next((at for at in Form(old).rows if old.get(f"name{at}") == name), None)
    if place is None:
        return
    is_untouched = all(typed.get(f"{each}{row}") == old.get(f"{each}{place}") for each in _OF_A_ROW)
    if new.get(f"name{place}") == name or (is_untouched and may_rename):
        for each in _OF_A_ROW:
            _follow(form, f"{each}{row}", old.get(f"{each}{place}"), new.get(f"{each}{place}"))


def _about_cards(values: Values) -> Values:
    return {
        name: value
        for name, value in values.items()
        if value and _ABOUT_CARDS.fullmatch(name) and (name[:4], value) != ("verb", "have")
    }
