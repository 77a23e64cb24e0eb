"""The words of the query language that are not cards."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.goal import Place, Verb
from deckodds.model.messages import Message
from deckodds.query.poker_hands import POKER_HANDS


class Lexeme(NamedTuple):
    kind: str
    """The token's kind, such as "AMOUNT", as grammar.py names it."""
    length: int
    """How many words and marks it takes up."""
    meaning: Any = None


MARKS = {
    "and": Lexeme("AND", 1),
    "or": Lexeme("OR", 1),
    "not": Lexeme("NOT", 1),
    "no": Lexeme("AMOUNT", 1, (0, 0)),
    "+": Lexeme("PLUS", 1),
    ",": Lexeme("COMMA", 1),
    "(": Lexeme("OPEN", 1),
    ")": Lexeme("CLOSE", 1),
    "[": Lexeme("OPEN_SET", 1),
    "]": Lexeme("CLOSE_SET", 1),
}
LONGEST = 4
"""The most words and marks in a keyword, such as "in my opening hand"."""
ENDS_A_TERM = frozenset(
    {"CARDS", "POKER_HAND", "DEADLINE", "CLOSE", "CLOSE_SET", "MANA", "IN_ZONE", "ONE_TURN"}
)
SPELL_WORDS = frozenset({"spell", "spells"})
FIGURES = {"mv", "cost", "level", "rank", "atk", "def", "scale", "hp", "retreat", "lore"}
FIGURES |= {"strength", "willpower", "attack", "health", "power", "counter"}
"""What a query may compare with a number."""
_OPENERS = frozenset({"by", "in", "at", "exactly", "any"})
"""The first words of deadlines and amounts."""
_PLACES = {"opening hand": Place.OPENING_HAND, "prizes": Place.PRIZES}
_POKER_WORDS = {tuple(hand.split()): hand for hand in POKER_HANDS} | {
    ("one", "pair"): "pair",
    ("two", "pairs"): "two pair",
}
_FIRST_WORDS = {*MARKS, *_OPENERS, "cast", "mana", "on", "type", "produces", "source", *FIGURES}
_FIRST_WORDS |= {words[0] for words in _POKER_WORDS} | SPELL_WORDS


def number_in(word: str) -> int | None:
    """The count in `4` or `4x`."""
    digits = word.removesuffix("x")
    if not (digits.isascii() and digits.isdigit()):
        return None
    if len(digits) > 12:
        raise InputError(
            f"That number is too large; a library has at most {limits.LIBRARY:,} cards."
        )
    return int(digits)


def keyword_at(words: Sequence[str], *, poker: bool) -> Lexeme | None:
    """The keyword or phrase that `words` start with."""
    if words[0] in MARKS:
        return MARKS[words[0]]
    if poker:
        for length in range(len(words), 0, -1):
            if hand := _POKER_WORDS.get(tuple(words[:length])):
                return Lexeme("POKER_HAND", length, hand)
    if words[0] in _OPENERS or words[0][0].isdigit():
        return _deadline(words) or _amount(words)
    return None


def may_start_keyword(word: str) -> bool:
    """Whether the word could start a keyword in any question or game."""
    return word in _FIRST_WORDS or not word[0].isalpha()


def play_word_at(words: Sequence[str]) -> Lexeme | None:
    """The simulation keyword, such as "cast" or "in play", that `words` start with."""
    match words:
        case ["cast", *_]:
            return Lexeme("CAST", 1)
        case ["mana", *_]:
            return Lexeme("MANA", 1)
        case ["in", "play", *_]:
            return Lexeme("IN_ZONE", 2, Verb.IN_PLAY)
        case ["on", "the", "battlefield", *_]:
            return Lexeme("IN_ZONE", 3, Verb.IN_PLAY)
        case ["in", "graveyard", *_]:
            return Lexeme("IN_ZONE", 2, Verb.IN_GRAVEYARD)
        case ["in", "the" | "my" | "your", "graveyard", *_]:
            return Lexeme("IN_ZONE", 3, Verb.IN_GRAVEYARD)
        case ["in" | "on", "one" | "1" | "a", "turn", *_]:
            return Lexeme("ONE_TURN", 3)
        case ["in" | "on", "a" | "one", "single", "turn"] | ["in" | "on", "the", "same", "turn"]:
            return Lexeme("ONE_TURN", 4)
    return None


def _deadline(words: Sequence[str]) -> Lexeme | None:
    match words:
        case ["by", "turn", word, *_] if (turn := number_in(word)) is not None:
            if turn > limits.TURN:
                raise InputError(f"Turn {turn} is past the limit of turn {limits.TURN}.")
            return Lexeme("DEADLINE", 3, turn)
        case ["in", *rest]:
            skipped = int(rest[:1] in (["the"], ["my"], ["your"]))
            for length in (1, 2):
                if place := _PLACES.get(" ".join(rest[skipped : skipped + length])):
                    return Lexeme("DEADLINE", 1 + skipped + length, place)
    return None


def _amount(words: Sequence[str]) -> Lexeme | None:
    match words:
        case ["at", "least", word, *_] if (number := number_in(word)) is not None:
            return Lexeme("AMOUNT", 3, (number, None))
        case ["at", "most", word, *_] if (number := number_in(word)) is not None:
            return Lexeme("AMOUNT", 3, (0, number))
        case ["exactly", word, *_] if (number := number_in(word)) is not None:
            return Lexeme("AMOUNT", 2, (number, number))
        case ["any", word, "of", *_] if (number := number_in(word)) is not None:
            return Lexeme("ANY_OF", 3, number)
    least = number_in(words[0])
    if least is None:
        return None
    if len(words) > 2 and words[1] in ("-", "to") and (most := number_in(words[2])) is not None:
        return Lexeme("AMOUNT", 3, (least, most))
    return Lexeme("AMOUNT", 1, (least, None))


def misuse_at(words: Sequence[str], *, is_played: bool) -> str | None:
    """What is wrong, if `words` start like a keyword but are none."""
    played = None if is_played else play_word_at(words)
    if played and (played.kind == "ONE_TURN" or played.meaning is Verb.IN_GRAVEYARD):
        return Message(
            '"{}" depends on how the game is played, so it cannot be counted. It is a goal for '
            '{deckodds simulate}. To count, ask for the cards: "A and B by turn 3".',
            " ".join(words[: played.length]),
        )
    match words:
        case ["graveyard", *_] if is_played:
            return 'Such a goal reads "A in graveyard", then "by turn 3".'
        case ["cast", *_] | ["mana", *_] | ["play", *_] if is_played:
            return (
                'Such goals read "cast Sol Ring", "4 mana" or "3 land in play", then "by turn 3".'
            )
        case [_, "mana", *_] if is_played:
            return 'A mana goal has no colour. Ask to cast a card, or for "2 produces:G in play".'
        case ["in", "hand", *_] if is_played:
            return 'A name alone counts the card in hand, in play or cast, as in "A by turn 3".'
        case ["cast", *_] | ["mana", *_] | ["in", "play", *_]:
            return Message(
                "Casting, mana and cards in play depend on how the game is played, so they cannot "
                "be counted. They are goals for {deckodds simulate}. To count, ask for the cards: "
                '"Sol Ring and 3 land by turn 3".'
            )
        case ["-", word, *_] | ["by" | "at", _, "-", word] if word.isdigit():
            return f"-{word} is negative; counts and turns start at 0."
        case ["by" | "on" | "before", "turn", *_] | ["by" | "turn", *_] | ["in", *_]:
            return 'A deadline reads "by turn 3", "in opening hand" or "in prizes".'
        case ["at", "least" | "most", *_] | ["exactly", *_]:
            return 'An amount needs a number in digits, as in "at least 2 land".'
        case ["one" | "two" | "three" | "four" | "five" | "six" | "seven", _, *_]:
            return 'Write a count in digits, as in "2 land".'
        case ["any", *_]:
            return 'Write this as in "any 2 of (A, B, C)".'
    return None
