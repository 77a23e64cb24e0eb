"""`--pool`: the user's own list of lands that may come in."""

from pathlib import Path

from deckodds.cards.data.lookup import Lookup
from deckodds.decklists.files import text_of
from deckodds.decklists.read import read_deck
from deckodds.model.deck import Card, merged
from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.notes import Notes


def read_pool(source: Path | str, lookup: Lookup, notes: Notes) -> tuple[Card, ...]:
    """Its sideboard and commanders too, since a pool's blank lines mean nothing."""
    own = Notes()
    text = source if str(source).startswith("example:") else text_of(source, "pool")
    try:
        pool = read_deck(text, own, lookup.is_card, "magic")
    except InputError as error:
        raise type(error)(Message("In the pool: {}", error.message), "pool") from None
    for sentence in own.warnings:
        notes.warn(f"In the pool: {sentence}")
    for sentence in own.assumptions:
        notes.assume(f"In the pool: {sentence}")
    return merged([*pool.cards, *pool.sideboard, *pool.commanders])
