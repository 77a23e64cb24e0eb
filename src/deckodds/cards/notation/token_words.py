"""How a token that has no name in `TOKENS` is described."""

from collections.abc import Iterable

from deckodds.cards.notation.phrases import in_quotes, types
from deckodds.cards.notation.vocabulary import COMMON_TYPES
from deckodds.cards.printed import words_in
from deckodds.model.deck import CARD_TYPES
from deckodds.model.faces import Face
from deckodds.model.filters import COLOUR_WORDS
from deckodds.model.tokens import TOKENS

NOUNS = ("token", "tokens")
NO_TYPES = frozenset({*NOUNS, *COLOUR_WORDS, "colorless"})
"""As types, these are written `type:red`."""


def usual_name(words: Iterable[str]) -> str:
    """That of a token with these types: its subtypes, in their order."""
    return " ".join(word.capitalize() for word in words if word not in COMMON_TYPES) or "Token"


def description(token: Face) -> str:
    """All but its effects."""
    in_name = [word for word in words_in(token.name) if word in token.types]
    words = [word for word in dict.fromkeys([*in_name, *sorted(token.types)]) if word != "token"]
    words.sort(key=lambda word: (word in CARD_TYPES, word not in COMMON_TYPES))
    size = ["*" if number is None else str(number) for number in (token.power, token.toughness)]
    parts = (
        in_quotes(token.name) if token.name != usual_name(words) or token.name in TOKENS else "",
        str(token.cost or ""),
        "/".join(size) if size != ["*", "*"] else "",
        *(word for word, letter in COLOUR_WORDS.items() if letter in token.colours),
        *(f"type:{word}" if word in NO_TYPES else types([word])[0] for word in words),
        "token",
    )
    return " ".join(filter(None, parts))
