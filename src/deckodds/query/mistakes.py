"""Says in plain words why the grammar refused a token."""

from collections.abc import Sequence

from lark import Token

from deckodds.model.words import quoted
from deckodds.query.keywords import ENDS_A_TERM

_CLOSER = {"OPEN": ")", "OPEN_SET": "]"}


def _unclosed(read: Sequence[Token]) -> str | None:
    """The bracket that has to close next."""
    waiting = []
    for token in read:
        if token.type in _CLOSER:
            waiting.append(_CLOSER[token.type])
        elif token.type in ("CLOSE", "CLOSE_SET"):
            waiting.pop()
    return waiting[-1] if waiting else None


def missing(read: Sequence[Token]) -> str:
    """What has to come after the tokens read."""
    if not read:
        return "a card must come first."
    if read[-1].type in ENDS_A_TERM:
        return f'a "{_unclosed(read)}" is missing.'
    wanted = 'a "("' if read[-1].type == "ANY_OF" else "a card"
    return f"{wanted} must come after {quoted(read[-1].value.text)}."


def misplaced(token: Token, read: Sequence[Token], *, is_query: bool) -> str:
    found = quoted(token.value.text)
    previous = read[-1].type if read else ""
    if is_query and "OPEN" in (previous, token.type) and "CAST" in (previous, token.type):
        return 'Write "cast A and cast B" for both, or "cast [A, B]" for either.'
    if is_query and token.type == "IN_PLAY":
        return '"in play" comes straight after the cards, as in "A in play and 3 land in play".'
    if previous == "AMOUNT" and token.type == "_PLUS":
        return 'A number already means "at least", so leave out the "+".'
    if previous == "AMOUNT" and token.type == "OPEN":
        return 'To count among several cards write "2 [A, B]"; for queries, "any 2 of (A, B)".'
    if previous == "AMOUNT" and token.type == "POKER_HAND":
        return 'A poker hand takes no amount. Write "two pair", or "not pair".'
    if token.type in ("CLOSE", "CLOSE_SET") and previous in ENDS_A_TERM:
        return (
            f"{found} is wrong: {missing(read)}" if _unclosed(read) else f"{found} closes nothing."
        )
    if not is_query or _unclosed(read) == "]":
        return f"{found} cannot stand here. Name cards with commas between them, as in [A, B]."
    if previous not in ENDS_A_TERM:
        return f"{found} cannot stand here: {missing(read)}"
    if token.type == "DEADLINE":
        return "A term has one deadline."
    if token.type == "_COMMA":
        return 'Join terms with "and" or "or". For any of several cards write [A, B].'
    if token.type == "POKER_HAND":
        return 'Join hands with "and" or "or". For two pairs write "two pair".'
    is_property = token.type == "CARDS" and not token.value.meaning.is_name
    hint = " For one card that is both, put them in square brackets." if is_property else ""
    return f'"and", "or" or "+" is missing before {found}.{hint}'
