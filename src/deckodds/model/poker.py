"""The 52 playing cards."""

from deckodds.model.deck import Card

RANKS = {
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "T": "ten",
    "J": "jack",
    "Q": "queen",
    "K": "king",
    "A": "ace",
}
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}

PLAYING_CARDS = tuple(
    Card(rank + suit, 1, (RANKS[rank], SUITS[suit])) for rank in RANKS for suit in SUITS
)
