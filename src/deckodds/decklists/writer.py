"""A deck as plain text, which `read_deck` reads back."""

from deckodds.model.deck import Card, Deck


def list_text(deck: Deck) -> str:
    """Headings become tags, and unnamed cards are called Other."""
    library = (*deck.cards, *[Card("Other", deck.unnamed)] * bool(deck.unnamed))
    parts = {"Commander": deck.commanders, "Deck": library, "Sideboard": deck.sideboard}
    blocks = ["\n".join([title, *map(_line, cards)]) for title, cards in parts.items() if cards]
    return "\n\n".join(blocks) + "\n"


def _line(card: Card) -> str:
    # A number straight after a name would be read as part of it; a tag loses its "!".
    tags = [f"#{'!' * tag[:1].isdigit()}{tag}" for tag in dict.fromkeys(card.all_tags)]
    return " ".join([str(card.copies), card.name, *tags])
