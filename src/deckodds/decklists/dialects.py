"""Which game a plain list is for, and that game's ways of writing a card."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace

from deckodds.decklists.headings import Zone
from deckodds.decklists.listing import Listing
from deckodds.model.deck import Card, total
from deckodds.model.messages import Message
from deckodds.model.names import key_of
from deckodds.model.notes import Notes
from deckodds.model.spellings import (
    POKEMON_PRINTING,
    split_one_piece,
    split_printing,
    starwars_id,
    unquoted,
)

_AS_PRINTED = str.maketrans("\u2018\u2019\u201c\u201d\u2013", "''\"\"-")
"""Undoes what a word processor does to punctuation."""
_YUGIOH_HEADINGS = {"monster", "monsters", "monster cards", "trap", "traps", "extra deck"}
_MAGIC_WORDS = {"land", "lands", "creatures", "commander"}
_MAGIC_WORDS |= {"plains", "island", "swamp", "mountain", "forest"}


def apply_dialect(
    listing: Listing, headings: Sequence[str], notes: Notes, chosen: str | None
) -> None:
    """Set the listing's game if its headings or names show it. `chosen` is the user's game."""
    labels = {" ".join(key_of(label)) for label in headings}
    names = [card.name for card in listing.zones[Zone.LIBRARY]]

    def share(test: Callable[[str], object]) -> float:
        return sum(bool(test(name)) for name in names) / max(1, len(names))

    has_kinds = labels & {"trainer", "trainers"} or share(lambda name: "Energy " in name)
    if "pokemon" in (*labels, chosen) or (has_kinds and share(POKEMON_PRINTING.search) > 0.5):
        listing.game = "pokemon"
    elif share(lambda name: split_one_piece(name)[1]) > 0.5:
        listing.game = "onepiece"
        _take_leader(listing, notes)
    elif labels & _YUGIOH_HEADINGS and not _MAGIC_WORDS & {*labels, *map(str.lower, names)}:
        listing.game = "yugioh"
        notes.assume(Message("The headings mark a Yu-Gi-Oh list; {game} overrides that."))
    elif any("leader" in label for label in labels) and any("base" in label for label in labels):
        listing.game = "starwars"
        notes.assume(Message("A leader and a base mark a Star Wars list; {game} overrides that."))
    elif len(names) > 5 and share(lambda name: " - " in name.translate(_AS_PRINTED)) > 0.3:
        listing.game = "lorcana"
        notes.assume(
            Message('Names such as "Name - Version" mark a Lorcana list; {game} overrides that.')
        )


def _as_printed(name: str) -> str:
    return unicodedata.normalize("NFC", name).translate(_AS_PRINTED)


def settle_names(listing: Listing, game: str | None) -> None:
    """Give each card the name that its game knows it by, whatever the list's format."""
    _rewrite(listing, lambda card: replace(card, name=_as_printed(card.name)))
    names = [card.name for cards in listing.zones.values() for card in cards]
    # In Yu-Gi-Oh a few names have their own quotes. So has a Magic card named for a saying.
    if game != "yugioh" or 2 * sum(unquoted(name) != name for name in names) > len(names):
        _rewrite(listing, _without_quotes)
    if game == "starwars":
        _rewrite(listing, _with_subtitle)
    elif game == "pokemon":
        _rewrite(listing, _without_printing)
    elif any(card.printings for cards in listing.zones.values() for card in cards):
        _rewrite(listing, lambda card: replace(card, printings=()))
    if game == "onepiece":
        _rewrite(listing, _with_number_and_name)


def _without_quotes(card: Card) -> Card:
    name = unquoted(card.name)
    return card if name.endswith(("!", " .")) or not key_of(name) else replace(card, name=name)


def _rewrite(listing: Listing, change: Callable[[Card], Card]) -> None:
    listing.zones = {zone: list(map(change, cards)) for zone, cards in listing.zones.items()}


def _without_printing(card: Card) -> Card:
    name, _ = split_printing(card.name)
    return replace(card, name=name, printings=((card.name, card.copies),))


def _with_number_and_name(card: Card) -> Card:
    """A One Piece card as "Name (number)". Cards share names, so each part is also a tag."""
    name, number = split_one_piece(card.name)
    if not (name and number):
        return replace(card, name=number or name)
    return replace(card, name=f"{name} ({number})", tags=(*card.tags, name, number))


def _with_subtitle(card: Card) -> Card:
    """A Star Wars card with its subtitle, or with its id as aliases, with and without zeros."""
    if number := starwars_id(card.name):
        return replace(card, aliases=(number, re.sub("_0+(?=.)", "_", number)))
    if not card.printings:
        return card
    return replace(card, name=_as_printed(card.line), aliases=(card.name,), printings=())


def _take_leader(listing: Listing, notes: Notes) -> None:
    library = listing.zones[Zone.LIBRARY]
    is_too_long = total(library) > 50
    if not listing.zones[Zone.OUTSIDE] and library[0].copies == 1 and is_too_long:
        notes.assume(f"The first card, {library[0].name}, is the leader.")
        listing.zones[Zone.OUTSIDE].append(library.pop(0))
