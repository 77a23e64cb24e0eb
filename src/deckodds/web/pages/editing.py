"""What the form's buttons do. With or without scripts, they are all handled here."""

import re
from dataclasses import dataclass, field

from deckodds.model.errors import CardDataError, InputError
from deckodds.model.games import GAMES, Game
from deckodds.web.pages import decks
from deckodds.web.pages.form import MOST_COMBOS, MOST_ROWS, Form, Values
from deckodds.web.pages.packing import EXAMPLES
from deckodds.web.pages.page import Page
from deckodds.web.pages.views import PAGES, View, deck_of, view_of
from deckodds.web.pages.words import in_page_words

MARKS = ("group", "ungroup", "basic", "commander", "uncommander")

_NUMBERED = {
    "rows": re.compile(r"([a-z]+|need[0-9]+_)([0-9]{1,3})()"),
    "combos": re.compile(r"(need)([0-9]{1,3})(_[0-9]+)"),
    "ranges": re.compile(r"(range)([0-9]{1,3})(_[a-z]+)"),
}
"""The fields of each kind of row, in three parts. The middle one is the row's number."""
_OF_ONE_DECK = re.compile("(?:copies|held|card_)[0-9]+")
_ABOUT_CARDS = re.compile(
    r"(?:name|copies|least|most|by|verb|basic|land|from|to|need[0-9]+_)[0-9]+|rows|combos|cards"
    "|outs|seen|lands|drawn|keep_from|keep_to|max_mulligans|slots|range[0-9]+_[a-z]+"
)
"""The fields that a page's example fills in for its deck."""


@dataclass(frozen=True)
class Sent:
    """A submitted form."""

    values: Values
    action: str = ""
    decklist: str = ""
    ticked: list[str] = field(default_factory=list)
    tag: str = ""
    remarks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Edited:
    """The form after its button, or as it was sent if that failed."""

    values: Values
    remarks: list[str]
    error: InputError | CardDataError | None = None


def edit(key: str, sent: Sent) -> Edited:
    page, form = PAGES[key], Form(dict(sent.values))
    try:
        remarks = _apply(page, form, sent)
    except (InputError, CardDataError) as error:
        # Whatever went wrong with a list, it shows beside the list.
        error.field = "tag" if sent.action in MARKS else "deck"
        return Edited(sent.values, sent.remarks, error)
    return Edited(page.state_of(form.values), remarks)


def view_after(key: str, edited: Edited) -> View:
    view = view_of(key, edited.values)
    view.remarks = edited.remarks
    if edited.error:
        view.refuse(PAGES[key], edited.error)
    return view


def edit_and_view(key: str, sent: Sent) -> tuple[Edited, View]:
    edited = edit(key, sent)
    return edited, view_after(key, edited)


def _apply(page: Page, form: Form, sent: Sent) -> list[str]:
    verb, _, number = sent.action.partition(":")
    if sent.action in EXAMPLES or sent.action == "unload":
        unused = ["The list that was pasted is not used."] * bool(sent.decklist.strip())
        return _change_deck(page, form, sent.action if sent.action in EXAMPLES else "") + unused
    remarks = sent.remarks
    if sent.decklist.strip():
        remarks = _change_deck(page, form, sent.decklist)
    elif verb == "load":
        raise InputError("Paste a list or choose a file first.")
    if verb in MARKS:
        packed = form.text("deck") or page.own_deck
        form.values["deck"], game = decks.mark(packed, form.game, verb, sent.ticked, sent.tag)
        form.values["game"] = game.name
        return remarks if sent.decklist.strip() else []  # earlier ones may no longer hold
    deed, _, kind = verb.partition("-")
    if deed == "add" and kind in _NUMBERED:
        _add(form, kind)
    elif deed == "remove" and kind in _NUMBERED and re.fullmatch("[0-9]{1,3}", number):
        _remove(form, kind, int(number))
    elif verb == "use-form":
        form.values["query"] = ""
    elif verb and page.act:
        page.act(form, deck_of(page, form), verb)
    elif form.text("name1") and not (form.text("deck") or page.own_deck):
        _fit_example(page, form)
    return remarks


def _fit_example(page: Page, form: Form) -> None:
    """Poker has cards of its own, so an untouched example changes with the game."""
    is_poker = not form.game.has_turns
    if is_poker or form.text("name1").startswith("#"):
        poker = page.example(decks.open_deck("", GAMES["poker"]))
        old, new = (page.example(None), poker) if is_poker else (poker, page.example(None))
        if _about_cards(form.values) == _about_cards(old):
            _take_rows(form, new)


def _take_rows(form: Form, example: Values) -> None:
    own = {name: value for name, value in form.values.items() if not _ABOUT_CARDS.fullmatch(name)}
    form.values = own | _about_cards(example)


def _add(form: Form, kind: str) -> None:
    most = MOST_COMBOS if kind == "combos" else MOST_ROWS
    form.values[kind] = str(min(len(getattr(form, kind)) + 1, most))


def _remove(form: Form, kind: str, gone: int) -> None:
    count = len(getattr(form, kind))
    if not 1 <= gone <= count:
        return
    values = {}
    for name, value in form.values.items():
        match = _NUMBERED[kind].fullmatch(name)
        if match is None or int(match[2]) < gone:
            values[name] = value
        elif int(match[2]) > gone:
            values[f"{match[1]}{int(match[2]) - 1}{match[3]}"] = value
    form.values = values | {kind: str(max(1, count - 1))}


def _change_deck(page: Page, form: Form, text: str) -> list[str]:
    """The visitor's own rows stay. The worked example gives way to one for the new deck."""
    is_example = _is_example(page, form)
    packed, game, remarks = "", form.game, list[str]()
    if text:
        packed, game, remarks = decks.read_list(text, form.game)
    if text and not (game is form.game or (game.is_magic and form.game.name == "magic")):
        remarks.append(f"The game is now {game.title}, as the list shows. Change it if not.")
    # Copies come from the list, so any that were typed would be stale, as would a hand.
    form.values = {
        name: value for name, value in form.values.items() if not _OF_ONE_DECK.fullmatch(name)
    }
    size = _size_kept(form, packed, game)
    form.values |= {"deck": packed, "game": game.name if text else "", "size": size, "unknown": ""}
    if is_example:
        _take_rows(form, page.example(deck_of(page, form)))
    return list(map(in_page_words, remarks))


def _size_kept(form: Form, packed: str, game: Game) -> str:
    """A typed size fills up a list that is only part of a deck."""
    typed = Form(form.values).number("size", 1)
    deck = decks.open_deck(packed, game) if packed and typed else None
    if deck is None or typed is None:
        return ""
    size = deck.view.deck.size
    return str(typed) if size < min(typed, game.usual_sizes(2)[0]) else ""


def _about_cards(values: Values) -> Values:
    return {
        name: value
        for name, value in values.items()
        if value and _ABOUT_CARDS.fullmatch(name) and (name[:4], value) != ("verb", "have")
    }


def _is_example(page: Page, form: Form) -> bool:
    try:
        deck = deck_of(page, form)
    except (InputError, CardDataError):
        return False
    typed = _about_cards(form.values)
    if not typed and not form.text("query"):
        return True
    return typed == _about_cards(page.example(deck))
