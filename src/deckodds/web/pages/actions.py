"""What the form's buttons do. With or without scripts, they are all handled here."""

import re
from dataclasses import dataclass, field

from deckodds.model.errors import CardDataError, InputError
from deckodds.model.games import GAMES, Game
from deckodds.web.forms import decks, rows
from deckodds.web.forms.deck_links import EXAMPLES
from deckodds.web.forms.form import Form, Values
from deckodds.web.pages import examples
from deckodds.web.pages.page import Page
from deckodds.web.pages.views import PAGES, View, deck_of, view_of
from deckodds.web.pages.words import in_page_words

MARKS = ("group", "ungroup", "basic", "commander", "uncommander")

_OF_ONE_DECK = re.compile("(?:copies|held|card_)[0-9]+")


@dataclass(frozen=True)
class Sent:
    """A submitted form."""

    values: Values
    action: str = ""
    decklist: str = ""
    ticked: list[str] = field(default_factory=list)
    tag: str = ""
    remarks: list[str] = field(default_factory=list)
    keys: rows.Keys = field(default_factory=dict)
    was: str = ""
    """The game that the form was drawn for."""


@dataclass(frozen=True)
class Edited:
    """The form after its button, or as it was sent if that failed."""

    values: Values
    remarks: list[str]
    keys: rows.Keys
    error: InputError | CardDataError | None = None


def edit(key: str, sent: Sent) -> Edited:
    page, form = PAGES[key], Form(dict(sent.values))
    examples.follow_game(page, form, GAMES.get(sent.was, GAMES["magic"]))
    before, keys = page.state_of(form.values), rows.keys_for(form, sent.keys)
    try:
        remarks = _apply(page, form, sent, keys)
    except (InputError, CardDataError) as error:
        # Whatever went wrong with a list, it shows beside the list.
        error.field = "tag" if sent.action in MARKS else "deck"
        return Edited(before, sent.remarks, sent.keys, error)
    return Edited(page.state_of(form.values), remarks, keys)


def view_after(key: str, edited: Edited) -> View:
    view = view_of(key, edited.values)
    view.remarks, view.keys = edited.remarks, edited.keys
    if edited.error:
        view.refuse(PAGES[key], edited.error)
    return view


def edit_and_view(key: str, sent: Sent) -> tuple[Edited, View]:
    edited = edit(key, sent)
    return edited, view_after(key, edited)


def _apply(page: Page, form: Form, sent: Sent, keys: rows.Keys) -> list[str]:
    verb, _, key = sent.action.partition(":")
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
    if deed == "add" and kind in rows.FIELDS:
        rows.add_row(form, kind)
    elif deed == "remove" and kind in rows.FIELDS:
        rows.remove_row(form, keys, kind, key)
    elif verb == "use-form":
        form.values["query"] = ""
    elif verb and page.act:
        page.act(form, deck_of(page, form), verb)
    return remarks


def _change_deck(page: Page, form: Form, text: str) -> list[str]:
    """The visitor's own rows stay. The worked example gives way to one for the new deck."""
    is_example = examples.is_example(page, form)
    packed, game, remarks = "", form.game, list[str]()
    if text:
        packed, game, remarks = decks.read_list(text, form.game, form.text("deck"))
    if text and not (game is form.game or (game.is_magic and form.game.name == "magic")):
        remarks.append(f"The game is now {game.title}, as the list shows. Change it if not.")
    # Copies come from the list, so any that were typed would be stale, as would a hand.
    form.values = {
        name: value for name, value in form.values.items() if not _OF_ONE_DECK.fullmatch(name)
    }
    size = _size_kept(form, packed, game)
    form.values |= {"deck": packed, "game": game.name if text else "", "size": size, "unknown": ""}
    if is_example:
        examples.take_rows(form, page.example(deck_of(page, form), form.game))
    return list(map(in_page_words, remarks))


def _size_kept(form: Form, packed: str, game: Game) -> str:
    """A typed size fills up a list that is only part of a deck."""
    typed = Form(form.values).number("size", 1)
    deck = decks.open_deck(packed, game) if packed and typed else None
    if deck is None or typed is None:
        return ""
    size = deck.view.deck.size
    return str(typed) if size < min(typed, game.usual_sizes(2)[0]) else ""
