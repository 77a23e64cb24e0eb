"""Says in plain words why the grammar refused a token."""

from collections.abc import Sequence

from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.words import quoted
from deckodds.query.keywords import ENDS_A_TERM
from deckodds.query.spot import Tokens

_CLOSER = {"OPEN": ")", "OPEN_SET": "]"}


def mistake_at(tokens: Tokens, at: int, *, is_query: bool) -> InputError:
    source = tokens.source
    if tokens.kinds[at] != "END":
        return tokens.phrase(at, at + 1).error(_misplaced(tokens, at, is_query=is_query))
    if not at:
        return InputError(
            Message('{} is empty. Name a card, as in "A".', source.title), source.field
        )
    end = tokens.ends[at - 1]
    return source.error(
        end, end, Message("{} ends too early: {}", source.title, _missing(tokens, at))
    )


def _unclosed(read: Sequence[str]) -> str | None:
    """The bracket that has to close next."""
    waiting = []
    for kind in read:
        if kind in _CLOSER:
            waiting.append(_CLOSER[kind])
        elif kind in ("CLOSE", "CLOSE_SET"):
            waiting.pop()
    return waiting[-1] if waiting else None


def _missing(tokens: Tokens, at: int) -> str:
    """The end of an error message, which says what the query lacks at token `at`."""
    read = tokens.kinds[:at]
    if not read:
        return "a card must come first."
    if read[-1] in ENDS_A_TERM:
        return f'a "{_unclosed(read)}" is missing.'
    wanted = 'a "("' if read[-1] == "ANY_OF" else "a card"
    return f"{wanted} must come after {quoted(tokens.phrase(at - 1, at).text)}."


def _misplaced(tokens: Tokens, at: int, *, is_query: bool) -> str:
    kind, read = tokens.kinds[at], tokens.kinds[:at]
    found = quoted(tokens.phrase(at, at + 1).text)
    previous = read[-1] if read else ""
    if is_query and "OPEN" in (previous, kind) and "CAST" in (previous, kind):
        return 'Write "cast A and cast B" for both, or "cast [A, B]" for either.'
    if is_query and kind == "IN_ZONE":
        return f'{found} comes straight after the cards, as in "A in play and 2 B in graveyard".'
    if is_query and (previous, kind) == ("DEADLINE", "ONE_TURN"):
        return f'{found} comes before the deadline, as in "cast 4 spells in one turn by turn 3".'
    if previous == "AMOUNT" and kind == "PLUS":
        return 'A number already means "at least", so leave out the "+".'
    if previous == "AMOUNT" and kind == "OPEN":
        return 'To count among several cards write "2 [A, B]"; for queries, "any 2 of (A, B)".'
    if previous == "AMOUNT" and kind == "POKER_HAND":
        return 'A poker hand takes no amount. Write "two pair", or "not pair".'
    if kind in ("CLOSE", "CLOSE_SET") and previous in ENDS_A_TERM:
        if _unclosed(read):
            return f"{found} is wrong: {_missing(tokens, at)}"
        return f"{found} closes nothing."
    if not is_query or _unclosed(read) == "]":
        return f"{found} cannot stand here. Name cards with commas between them, as in [A, B]."
    if previous not in ENDS_A_TERM:
        return f"{found} cannot stand here: {_missing(tokens, at)}"
    if kind == "DEADLINE":
        return "A term has one deadline."
    if kind == "COMMA":
        return 'Join terms with "and" or "or". For any of several cards write [A, B].'
    if kind == "POKER_HAND":
        return 'Join hands with "and" or "or". For two pairs write "two pair".'
    is_property = kind == "CARDS" and not tokens.meanings[at].is_name
    hint = " For one card that is both, put them in square brackets." if is_property else ""
    return f'"and", "or" or "+" is missing before {found}.{hint}'
