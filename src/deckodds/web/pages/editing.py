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
}
_COPIES = re.compile("copies[0-9]+")
_ABOUT_CARDS = re.compile(
    r"(?:name|copies|least|most|by|verb|basic|land|need[0-9]+_)[0-9]+|rows|combos|cards|outs|seen|lands"
    "|drawn|keep_from|keep_to|max_mulligans"
)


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
        return []
    if verb in ("add-rows", "add-combos"):
        _add(form, verb.removeprefix("add-"))
    elif verb in ("remove-rows", "remove-combos") and re.fullmatch("[0-9]{1,3}", number):
        _remove(form, verb.removeprefix("remove-"), int(number))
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
    count, most = (len(form.rows), MOST_ROWS) if kind == "rows" else (len(form.combos), MOST_COMBOS)
    form.values[kind] = str(min(count + 1, most))


def _remove(form: Form, kind: str, gone: int) -> None:
    count = len(form.rows if kind == "rows" else form.combos)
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
    # Copies come from the list, so any that were typed would be stale once it is put away.
    form.values = {
        name: value for name, value in form.values.items() if not _COPIES.fullmatch(name)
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
    return {name: value for name, value in values.items() if value and _ABOUT_CARDS.fullmatch(name)}


def _is_example(page: Page, form: Form) -> bool:
    try:
        deck = deck_of(page, form)
    except (InputError, CardDataError):
        return False
    typed = _about_cards(form.values)
    if not typed and not form.text("query"):
        return True
    return typed == _about_cards(page.example(deck))
