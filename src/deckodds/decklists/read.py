"""The way in: a file, an example's name or a list's text becomes a Deck."""

import re
from collections.abc import Callable
from pathlib import Path

from deckodds.decklists.dialects import settle_names
from deckodds.decklists.doubles import warn_of_doubles
from deckodds.decklists.files import ADDRESS, text_of
from deckodds.decklists.forge import read_forge
from deckodds.decklists.hearthstone import read_hearthstone
from deckodds.decklists.listing import Listing
from deckodds.decklists.plain import read_plain
from deckodds.decklists.spreadsheet import read_spreadsheet
from deckodds.decklists.starwars import read_starwars
from deckodds.decklists.xml_decks import read_xml
from deckodds.decklists.yugioh import read_ydk, read_ydke
from deckodds.model.card_data import IsCard
from deckodds.model.deck import Deck
from deckodds.model.errors import InputError
from deckodds.model.games import GAMES
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted

_READERS: list[Callable[[str, Notes], Listing | None]] = [
    read_xml,
    read_starwars,
    read_ydke,
    read_ydk,
    read_forge,
    read_hearthstone,
    read_spreadsheet,
]
"""The formats' readers. Each returns None for another format; what none takes is plain text."""

_DIGITS = str.maketrans({0xFF10 + n: str(n) for n in range(10)})  # a Japanese keyboard's
_EXAMPLES = Path(__file__).with_name("examples")
_FILE_NAME = re.compile(r"(?![0-9]+x? ).{1,500}\.(?:txt|dec|dek|dck|cod|csv|ydk|json)", re.I)


def read_deck(
    source: Path | str,
    notes: Notes,
    is_card: IsCard,
    game: str | None = None,
    is_card_anywhere: IsCard | None = None,
) -> Deck:
    """The deck in a file, a list's text or an example.

    `game` is the one that the user gave. `is_card_anywhere` may download, so it is used only if
    `is_card` leaves doubts.
    """
    if str(source).startswith("example:"):
        source = _example(str(source).removeprefix("example:"))
    text = text_of(source, "deck").translate(_DIGITS)
    _refuse_pointers(text)
    listings = (read(text, notes) for read in _READERS)
    listing = next(filter(None, listings), None)
    if listing is None:
        if is_card_anywhere and read_plain(text, Notes(), is_card, game).has_doubts:
            is_card = is_card_anywhere
        listing = read_plain(text, notes, is_card, game)
    game = game or listing.game
    settle_names(listing, game)
    deck = listing.deck(notes, GAMES[game] if game else None)
    warn_of_doubles(deck, is_card, notes)
    return deck


def _refuse_pointers(text: str) -> None:
    """Raise an error if the text is an address or a file's name, and not a list."""
    text = text.strip()
    if "\n" not in text and ADDRESS.match(text):
        raise InputError(
            "That is an address, and deck sites are never visited. On the deck's page choose "
            "Export or Download, take any text format, and give that file or paste its text.",
            "deck",
        )
    if _FILE_NAME.fullmatch(text):
        raise InputError(
            f"{quoted(text)} looks like a file's name, but it was given as the list itself. "
            "Give the list's text or, in Python, a pathlib.Path.",
            "deck",
        )


def _example(name: str) -> Path:
    examples = {path.stem: path for path in sorted(_EXAMPLES.glob("*.txt"))}
    if name not in examples:
        known = listed([f"example:{known}" for known in examples], "or")
        raise InputError(f"There is no example deck {quoted(name)}. Try {known}.", "deck")
    return examples[name]
