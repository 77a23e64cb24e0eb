"""Reads `4 A, 3 B #starter`, and the signed kind, `+2 A, -1 B`."""

import re

from deckodds.model import limits
from deckodds.model.deck import Card
from deckodds.model.messages import Message, OptionName
from deckodds.model.names import key_of
from deckodds.model.notes import Notes
from deckodds.model.spellings import IN_QUOTES
from deckodds.model.words import quoted
from deckodds.query.parser import check_length
from deckodds.query.spot import Source

_COUNT = r"[-+\u2212]?[0-9]+[xX\u00d7]?"
_START = re.compile(rf"\s*({_COUNT})\s+(?=\S)")
_END = re.compile(rf",\s+(?={_COUNT}(?:\s|$))|,\s*$|,?\n|$")
_SIGNED_END = re.compile(rf"(?:,\s*|\s+)(?=[-+\u2212][0-9])|{_END.pattern}")
_TAG = re.compile(r"(?<=\s)#|#(?=[^\W\d])")
_SWALLOWED = re.compile(r"[,;]|\s[-+]?[0-9]+x?\s")
_PLAIN_ENTRY = re.compile(r"([0-9]{1,4}) ([A-Za-z0-9]{1,40})(?:, (?=[0-9]+ )|\Z)")
"""Matches the usual entry, a count and one word, which is read by a short cut."""
_RUN_TOGETHER = re.compile(r",[0-9]{1,2}x?\s")


def parse_copies(text: str, field: str, notes: Notes, *, signed: bool = False) -> list[Card]:
    """One card for each entry. With `signed`, its copies are a change."""
    check_length(text, field)
    source = Source(text.rstrip(), field)
    example = '"+2 A, -1 B"' if signed else '"4 A, 3 B #starter"'
    cards: list[Card] = []
    at = 0
    while at < len(source.text) or not cards:
        if not signed and (plain := _PLAIN_ENTRY.match(source.text, at)):
            cards.append(Card(plain[2], int(plain[1])))
            at = plain.end()
            continue
        start = _START.match(source.text, at)
        if start is None:
            message: str = Message(
                "Each entry of {} is a count and a name, as in {}.", OptionName(field), example
            )
            raise source.error(at, at, message)
        copies = _count(source, start, signed=signed)
        in_quotes = IN_QUOTES.match(source.text, start.end())
        after_name = in_quotes.end() if in_quotes else start.end()
        end = (_SIGNED_END if signed else _END).search(source.text, after_name)
        assert end is not None  # it matches the end of the text
        name, *tags = _TAG.split(source.text[after_name : end.start()])
        if in_quotes and name.strip():
            message = f"After a quoted name come its tags, or a comma and a count, as in {example}."
            raise source.error(after_name, end.start(), message)
        tags = list(filter(None, map(str.strip, tags)))
        for tag in filter(_SWALLOWED.search, tags):
            message = (
                f"The tag {quoted(tag)} runs on. Start each entry with a comma, a space and a "
                f"count, and part tags with spaces, as in {example}."
            )
            raise source.error(after_name, end.start(), message)
        # "9 #starter" is nine cards that have no other name.
        name = " ".join((in_quotes[1] if in_quotes else name).split())
        name = name or " ".join(f"#{tag}" for tag in tags)
        if not key_of(name) or len(name) > limits.NAME_LENGTH:
            message = f"A card's name has 1 to {limits.NAME_LENGTH} characters."
            raise source.error(start.end(), end.start(), message)
        if not in_quotes and _RUN_TOGETHER.search(name):
            notes.warn(
                f"{quoted(name)} was read as one name. To start another entry, put a space after "
                "the comma."
            )
        cards.append(Card(name, copies, tuple(tags)))
        at = end.end()
    return cards


def _count(source: Source, start: re.Match[str], *, signed: bool) -> int:
    typed = start[1].rstrip("xX\u00d7").replace("\u2212", "-")
    if len(typed) > 12:
        message = f"That count is too large; a library has at most {limits.LIBRARY:,} cards."
    elif signed and typed[0] not in "+-":
        message = f"Say whether to add or remove them: +{typed} or -{typed}."
    elif not signed and typed[0] == "-":
        message = f"{typed} is negative; a deck holds 0 or more copies of a card."
    else:
        return int(typed)
    raise source.error(*start.span(1), message)
