"""The cards that a form's rows name, spelt as a query and `copies` need them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from deckodds.model import limits
from deckodds.model.deck import total
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.messages import OptionName, substituted
from deckodds.model.names import key_of
from deckodds.model.spellings import unquoted
from deckodds.model.words import copies_of, quoted
from deckodds.query.parser import parse_cards
from deckodds.query.poker_hands import POKER_HANDS
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form
from deckodds.web.pages.page_words import in_page_words

_PLAIN = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
_KEYWORD = re.compile(
    r"\b(?:and|or|not|no|by|in|at|any|exactly|cast|mana|pair|straight|flush|full|kind)\b", re.I
)
_ONE_SET = re.compile(r"#?\w+|source:\w+|type:\w+(?:-\w+)*")


@dataclass(frozen=True)
class Piece:
    """The cards of one row: a card, or with a list also a tag or a type."""

    label: str
    term: str
    """In a query."""
    copies: int
    members: frozenset[int] = frozenset()
    """Its places in the decklist, if there is one."""
    is_poker_hand: bool = False


def stand_in(row: int) -> str:
    """The name of a row that has none."""
    return f"Card {ascii_uppercase[row - 1] if row <= len(ascii_uppercase) else row}"


def is_named_land(name: str) -> bool:
    return key_of(name) in (("land",), ("lands",))


def lands_in(deck: OpenDeck) -> Piece | None:
    """None if the card data cannot tell."""
    return picked(Form({"lands": "type:land"}), deck, "lands")


def _is_plain(name: str) -> bool:
    return bool(_PLAIN.fullmatch(name)) and not _KEYWORD.search(name)


def pieces_of(
    form: Form, deck: OpenDeck | None, rows: Sequence[int], played: Sequence[int] = ()
) -> dict[int, Piece]:
    """By row. A row with a mistake is left out. The `played` rows may name a commander."""
    if deck is None:
        return _described(form, rows)
    found = {row: picked(form, deck, f"name{row}", commanders=row in played) for row in rows}
    form.filled |= {
        f"copies{row}": "" if piece.is_poker_hand else str(piece.copies)
        for row, piece in found.items()
        if piece
    }
    return {row: piece for row, piece in found.items() if piece}


def picked(form: Form, deck: OpenDeck, field: str, *, commanders: bool = False) -> Piece | None:
    """A name, a tag, a type, several with commas or "or" between them, or a poker hand."""
    text, library = form.text(field), deck.finder.deck
    if not text:
        form.refuse(field, "Pick a card, a tag or a type from the deck.")
        return None
    if deck.finder.is_poker and (hand := text.lower().removeprefix("a ")) in POKER_HANDS:
        return Piece(hand, hand, 0, is_poker_hand=True)
    names = [card.name for card in (*library.cards, *library.commanders)]
    name = next((name for name in names if key_of(name) == key_of(text)), None)
    if name is None:
        text = _with_commas(text, names)
        term = text if _ONE_SET.fullmatch(text) and not _KEYWORD.search(text) else f"[{text}]"
    else:
        # The longest name wins, so a bare one could run on into the words after it.
        is_prefix = any(other.lower().startswith(f"{name.lower()} ") for other in names)
        term = name if _is_plain(name) and not is_prefix else f'"{name}"'
    if commanders and any(card.name == name for card in library.commanders):
        return Piece(text, term, 1)
    try:
        members = parse_cards(term if name else text, deck.finder, field).members
    except (InputError, CardDataError) as error:
        message = substituted(error.message, {OptionName(field): "This"})
        if re.search(r"\band\b", text, re.I):
            message = f"{quoted(text)} is no card of the deck. To need both, give each its own row."
        form.refuse(field, in_page_words(message).partition("\n")[0])
        return None
    form.sets[term] = [library.cards[at].name for at in sorted(members)]
    return Piece(name or text, term, total(library.cards[at] for at in members), members)


def _with_commas(text: str, names: Sequence[str]) -> str:
    """`A, B` for `A or B`. A name with an "or" of its own, such as Fight or Flight, stays whole."""
    own = [re.escape(name) for name in names if " or " in name.lower()]
    pattern = "|".join([*own, r"(,? or )"])
    return re.sub(pattern, lambda found: ", " if found[1] else found[0], text, flags=re.I)


def _described(form: Form, rows: Sequence[int]) -> dict[int, Piece]:
    """With no list, a name is only a label. Rows that share one are about the same cards."""
    names = {row: form.text(f"name{row}") or stand_in(row) for row in rows}
    are_plain = all(map(_is_plain, names.values()))
    first: dict[tuple[str, ...], Piece] = {}
    pieces = {}
    for row, name in names.items():
        field = f"copies{row}"
        if not key_of(name) or len(name) > limits.NAME_LENGTH:
            form.refuse(f"name{row}", f"Use up to {limits.NAME_LENGTH} characters.")
        elif unquoted(f'"{name}"') != name:
            form.refuse(f"name{row}", 'Double quotes come in pairs, as in Maxx "C".')
        elif same := first.get(key_of(name)):
            if form.number(field) not in (None, same.copies):
                form.refuse(
                    field,
                    f"{name} has {copies_of(same.copies)} above. Other cards need another name.",
                )
            form.filled[field] = str(same.copies)
            pieces[row] = same
        else:
            copies = form.needed(field, "Type how many copies are in the deck.")
            term = name if are_plain else f'"{name}"'
            pieces[row] = first[key_of(name)] = Piece(name, term, copies)
    return pieces


def deck_options(
    form: Form,
    deck: OpenDeck | None,
    pieces: dict[int, Piece],
    lands: Sequence[Piece] = (),
) -> dict[str, str | None]:
    """`deck` or `copies`. `lands` are tagged as such, and need not be in any row."""
    if deck:
        return {"deck": deck.source}
    basics, entries = _basics(form, pieces), []
    for piece in dict.fromkeys([*pieces.values(), *lands]):
        tags = " #basic" * (piece in basics) + " #land" * (piece in lands)
        entries.append(f"{piece.copies} {piece.term}{tags}")
    if form.game.prizes and (number := form.number("basics")):
        entries.append(f"{number} Other Basics #basic")
    return {"copies": ", ".join(entries)}


def _basics(form: Form, pieces: dict[int, Piece]) -> list[Piece]:
    basics = [piece for row, piece in pieces.items() if form.ticked(f"basic{row}")]
    if not form.game.prizes:
        return []
    if basics and not form.text("basics"):
        form.refuse("basics", "The redraw depends on all your Basics. Type how many more, or 0.")
    return basics
