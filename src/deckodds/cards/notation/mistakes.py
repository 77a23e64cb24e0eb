"""What to say when a line does not fit the grammar."""

from collections.abc import Collection, Sequence

from deckodds.cards.notation.lexer import Lexeme
from deckodds.cards.notation.vocabulary import FIRST_PHRASES, PHRASES
from deckodds.model.names import near_names
from deckodds.model.words import listed, quoted

_KINDS = {
    "NUMBER": "a number",
    "SYMBOLS": "mana such as {G}",
    "TAG": 'cards (a type, a #tag or a "name" in quotes)',
}
_LATE = (":", ",", "(", ")", "|", "a", "card", "+", "-")
"""Seldom what was meant, so suggested last."""
_COMMAS = "Commas part the costs before a colon; steps are parted by `;`."
_PAYING = (
    "Paying is no step. Put the cost before a colon, at the start of the line or of an option, as "
    "in `may (pay {2}: draw 1)`."
)
_EXAMPLES = (
    "Effects read like `draw 2; discard 1`, `search 1 #starter` or `tap: add {G}`. For a card's "
    "own wording, use `text` in place of `effects`."
)


def misplaced(typed: str, before: Sequence[Lexeme], expected: Collection[str]) -> str:
    """The message for a word that does not fit, given the lexemes that were expected."""
    start = f"{quoted(typed)} is not understood here."
    if typed in ('"', "\u201c"):
        return "A name needs its closing quote, on the same line."
    if typed.lower() == "pay" and "draw" in expected:
        return _PAYING
    phrases = sorted(PHRASES.intersection(expected))
    near = [phrase for phrase in phrases if phrase.split()[0] == typed.lower()]
    could_be_type = "TYPE" in expected and typed.isalpha()
    if not near and not could_be_type:
        near = [name for name in near_names(typed, phrases) if abs(len(name) - len(typed)) < 3]
    if near:
        return f"{start} Did you mean {listed([f'`{phrase}`' for phrase in near], 'or')}?"
    if not before or before[-1].kind in (";", ":"):
        return f"{start} {_EXAMPLES}"
    if "," in (before[-1].kind, typed):
        return f"{start} {_COMMAS}"
    as_type = f" If it is a type, write type:{typed}." * could_be_type
    return f"{start} {_could_follow(expected)}{as_type}"


def unfinished(line: Sequence[Lexeme], expected: Collection[str]) -> str:
    if ":" in expected and line[-1].kind != "(":
        return (
            "The line has no steps. Put them after a colon, as in `tap, discard 1: draw 1`, and "
            "part steps with `;`."
        )
    return f"The line ends too early. {_could_follow(expected)}"


def _could_follow(expected: Collection[str]) -> str:
    phrases = sorted(
        PHRASES.intersection(expected),
        key=lambda phrase: (phrase in _LATE, phrase not in FIRST_PHRASES, phrase),
    )
    options = [kind for name, kind in _KINDS.items() if name in expected]
    options += [f"`{phrase}`" for phrase in phrases]
    if not options:
        return "Give each effect its own line."
    return f"What can come next: {listed(options, 'or', most=10)}."
