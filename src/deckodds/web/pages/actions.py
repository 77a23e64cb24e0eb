"""What the form's buttons do. With or without scripts, they are all handled here."""

import re
from dataclasses import dataclass, field

from deckodds.decklists.writer import names_text
from deckodds.model.deck import Card
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.games import GAMES, Game
from deckodds.model.limits import NAME_LENGTH
from deckodds.model.notes import Notes
from deckodds.query.copies import parse_copies
from deckodds.web.forms import deck_edits, decks, rows
from deckodds.web.forms.deck_links import EXAMPLES
from deckodds.web.forms.form import Form, Values
from deckodds.web.pages import examples
from deckodds.web.pages.page import Page
from deckodds.web.pages.page_words import in_page_words
from deckodds.web.pages.views import PAGES, View, deck_of, packed_deck, view_of

MARKS = ("group", "ungroup", "basic", "commander", "uncommander")
MOST_UNDONE = 20

_OF_ONE_DECK = re.compile("(?:copies|held|card_)[0-9]+")
_STEPS = {"more": 1, "fewer": -1}
_COUNTS = ("add-card", "remove-card", *_STEPS)
_UNDO_BYTES = 200_000
"""Every request carries the versions that Undo can bring back."""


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
    newcomer: Values = field(default_factory=dict)
    """The fields of Add a card."""
    undo: list[str] = field(default_factory=list)
    """The deck's earlier versions, the latest last. Each is a game, a space and a packed deck."""

    @property
    def verb(self) -> str:
        return self.action.partition(":")[0]


@dataclass(frozen=True)
class Edited:
    """The form after its button, or as it was sent if that failed."""

    values: Values
    remarks: list[str]
    keys: rows.Keys
    error: InputError | CardDataError | None = None
    undo: list[str] = field(default_factory=list)
    listing: str = ""
    """The deck as text, for the box that it is to be edited in."""


def edit(key: str, sent: Sent) -> Edited:
    page, form = PAGES[key], Form(dict(sent.values))
    examples.follow_game(page, form, GAMES.get(sent.was, GAMES["magic"]))
    before, keys = page.state_of(form.values), rows.keys_for(form, sent.keys)
    try:
        remarks = _apply(page, form, sent, keys)
        deck = deck_of(page, form) if sent.verb == "edit-text" else None
    except (InputError, CardDataError) as error:
        # Whatever went wrong with a list, it shows beside the list.
        error.field = _field_of(sent)
        return Edited(before, sent.remarks, sent.keys, error, sent.undo)
    undo = _note_change(page, Form(before), form, sent)
    listing = names_text(deck.view.deck) if deck else ""
    return Edited(page.state_of(form.values), remarks, keys, undo=undo, listing=listing)


def _field_of(sent: Sent) -> str:
    if sent.verb in MARKS:
        return "tag"
    return "newcomer" if sent.verb in _COUNTS and not sent.decklist.strip() else "deck"


def _note_change(page: Page, old: Form, new: Form, sent: Sent) -> list[str]:
    """Sets the version to compare with, and returns those that Undo can bring back."""
    packed = packed_deck(page, old)
    if packed == packed_deck(page, new):
        return sent.undo[:-1] if sent.verb == "undo" else sent.undo
    if sent.verb == "apply":
        new.values["before"] = packed
    else:
        new.values["before"] = (old.text("before") or packed) * page.compares_edits
    if sent.verb == "undo":
        return sent.undo[:-1]
    undo = [*sent.undo, *[f"{old.game.name} {packed}"] * bool(packed)][-MOST_UNDONE:]
    while undo[1:] and sum(map(len, undo)) > _UNDO_BYTES:
        del undo[0]
    return undo


def view_after(key: str, edited: Edited, *, is_answered: bool = True) -> View:
    view = view_of(key, edited.values, is_answered=is_answered)
    view.remarks, view.keys, view.undo = edited.remarks, edited.keys, edited.undo
    if edited.error:
        view.refuse(PAGES[key], edited.error)
    return view


def edit_and_view(key: str, sent: Sent) -> tuple[Edited, View]:
    """For the script. A change of counts shows at once, and any games are asked for afterwards."""
    edited = edit(key, sent)
    is_step = sent.verb in (*_COUNTS, "edit-text") and not (sent.decklist.strip() or edited.error)
    is_slow = PAGES[key].plays(Form(edited.values))
    return edited, view_after(key, edited, is_answered=not (is_step and is_slow))


def _apply(page: Page, form: Form, sent: Sent, keys: rows.Keys) -> list[str]:
    verb, _, key = sent.action.partition(":")
    if sent.action in EXAMPLES or verb in ("unload", "undo"):
        unused = ["The list that was pasted is not used."] * bool(sent.decklist.strip())
        if verb == "undo":
            return _undo(page, form, sent.undo) + unused
        return _change_deck(page, form, sent.action if sent.action in EXAMPLES else "") + unused
    remarks = sent.remarks
    if sent.decklist.strip():
        remarks = _change_deck(page, form, sent.decklist)
    elif verb == "load":
        raise InputError("Paste a list or choose a file first.")
    if verb in (*MARKS, *_COUNTS, "apply"):
        earlier = remarks if sent.decklist.strip() else []  # older ones may no longer hold
        return earlier + _edit_deck(page, form, sent)
    deed, _, kind = verb.partition("-")
    if deed == "add" and kind in rows.FIELDS:
        rows.add_row(form, kind)
    elif deed == "remove" and kind in rows.FIELDS:
        rows.remove_row(form, keys, kind, key)
    elif verb == "use-form":
        form.values["query"] = ""
    elif verb == "forget":
        form.values["before"] = ""
    elif verb and page.act:
        page.act(form, deck_of(page, form), verb)
    return remarks


def _edit_deck(page: Page, form: Form, sent: Sent) -> list[str]:
    packed, (verb, _, detail) = packed_deck(page, form), sent.action.partition(":")
    if not packed:
        raise InputError("There is no list to change. Paste one first.")
    is_example = verb in ("commander", "uncommander") and examples.is_example(page, form)
    if verb in MARKS:
        done = deck_edits.with_marks(packed, form.game, verb, sent.ticked, sent.tag)
    elif verb == "apply":
        changes = parse_copies(detail, "compare", Notes(), signed=True)
        done = deck_edits.with_counts(packed, form.game, changes)
    elif verb == "add-card":
        done = deck_edits.with_counts(packed, form.game, [_newcomer(Form(sent.newcomer))])
    else:
        done = deck_edits.with_step(packed, form.game, detail, _STEPS.get(verb))
    form.values |= {"deck": done.packed, "game": done.game.name}
    if is_example:
        examples.take_rows(form, page.example(deck_of(page, form), form.game))
    return done.remarks


def _newcomer(form: Form) -> Card:
    name, copies = form.text("newcomer"), form.number("newcomer_copies", 1)
    if not name or len(name) > NAME_LENGTH:
        raise InputError("Type the name of the card to add.")
    for mistake in form.mistakes.values():
        raise InputError(f"Copies: {mistake}")
    return Card(name, copies or 1)


def _undo(page: Page, form: Form, versions: list[str]) -> list[str]:
    if not versions:
        return ["There is no earlier version of the list to go back to."]
    is_example = examples.is_example(page, form)
    form.values["game"], _, form.values["deck"] = versions[-1].partition(" ")
    if is_example:
        examples.take_rows(form, page.example(deck_of(page, form), form.game))
    return ["The last change to the list is undone."]


def _change_deck(page: Page, form: Form, text: str) -> list[str]:
    """The visitor's own rows stay. The worked example gives way to one for the new deck."""
    is_example = examples.is_example(page, form)
    packed, game, remarks = "", form.game, list[str]()
    if text:
        packed, game, remarks = decks.read_list(text, form.game, form.text("deck"))
    if text and not (game.name == form.game.name or (game.is_magic and form.game.name == "magic")):
        remarks.append(f"The game is now {game.title}, as the list shows. Change it if not.")
    # Copies come from the list, so any that were typed would be stale, as would a hand.
    form.values = {
        name: value for name, value in form.values.items() if not _OF_ONE_DECK.fullmatch(name)
    }
    size = _size_kept(form, packed, game)
    form.values |= {
        "deck": packed,
        "game": game.name if text or not game.is_magic else "",
        "size": size,
        "unknown": "",
    }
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
