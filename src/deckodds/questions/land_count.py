"""The number of lands in a list, for the questions that otherwise take it as given."""

from deckodds.cards.data.lookup import Lookup
from deckodds.model.deck import Deck
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.games import Game
from deckodds.model.messages import CommandOnly, Message
from deckodds.model.notes import Notes
from deckodds.questions.options import CardOptions
from deckodds.questions.setting import data_for, finder_for


def land_count(deck: Deck, game: Game, way_out: str, notes: Notes) -> int:
    """`way_out` says how else the number may be given."""
    data = data_for(deck, game, CardOptions(), Lookup(notes), notes)
    try:
        places = finder_for(deck, data, CardOptions(), notes, is_whole=True).lands().members
    except CardDataError:
        raise CardDataError(
            Message(
                "The list's lands cannot be counted, since some of its cards have no card data. "
                "{}{}.",
                way_out,
                CommandOnly(", or see which they are with {deckodds deck}"),
            ),
            "lands",
        ) from None
    lands = sum(deck.cards[place].copies for place in places)
    if not lands:
        raise InputError(Message("No card in the list is a land. {}.", way_out), "lands")
    return lands
