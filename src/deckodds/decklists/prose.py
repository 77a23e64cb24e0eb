"""Tells the sentences around a list, as in a post or a Markdown file, from its cards."""

import re
from collections.abc import Sequence

from deckodds.decklists.lines import Remark
from deckodds.decklists.rows import Row, paragraphs
from deckodds.model.card_data import IsCard
from deckodds.model.notes import Notes
from deckodds.model.words import listed

_WORD = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*")
_IN_TITLES = frozenset(
    "a an and as at but by for from in into of on or the to upon with ex de du la le des".split()  # noqa: SIM905
)
"""Words that are in lower case even in a card's name."""
_IN_SENTENCES = re.compile(
    r"\b(?:is|are|was|were|be|has|have|will|should|can|would|because|if|when|this|these|that|it"
    r"|its|any|against|you|your|we|my|the|and|with|for|to|of)\b",
    re.I,
)
"""English words that mark a sentence. Lower case cannot, since other languages' names have it."""
_SENTENCE_END = re.compile(r"[\w)*][.!?:]$")


def take_out_prose(rows: Sequence[Row], notes: Notes, is_card: IsCard) -> None:
    # Where cards are typed in small letters, only punctuation marks a sentence out.
    has_capitals = _has_capitals(rows) or _has_capitals([row for row in rows if row.has_count])
    prose: list[Row] = []
    for run in paragraphs(rows):
        odd = [row for row in run if _may_be_prose(row, is_card, has_capitals=has_capitals)]
        sentences = {row.number for row in odd if _is_sentence(row)}
        is_all_prose = sentences and 2 * len(odd) > len(run)
        prose += [
            row
            for row in run
            if row.number in sentences
            or (is_all_prose and row.card and row.lacks_count and not is_card(row.card.name))
        ]
    # A lone line, or one that starts like a card, is left as not understood, which gets a warning.
    is_clear = 1 < len(prose) < sum(bool(row.card) for row in rows)
    for row in prose:
        row.line = Remark() if is_clear and row.lacks_count else None
    if numbers := [str(row.number) for row in prose if row.line]:
        lines = "lines" if numbers[1:] else "line"
        notes.assume(f"Taken as prose, and not counted: {lines} {listed(numbers, most=20)}.")


def _has_capitals(rows: Sequence[Row]) -> bool:
    names = [row.card.name for row in rows if row.card]
    return 2 * sum(not _small_words(name) for name in names) > len(names)


def _small_words(name: str) -> list[str]:
    return [word for word in _WORD.findall(name) if word.islower() and word not in _IN_TITLES]


def _may_be_prose(row: Row, is_card: IsCard, *, has_capitals: bool) -> bool:
    if row.card is None or row.card.zone:
        return False
    name = row.card.name
    is_punctuated = bool(_SENTENCE_END.search(name))
    if row.has_count and not (is_punctuated or name[0].islower()):
        return False
    return bool(_small_words(name)) and (has_capitals or is_punctuated) and not is_card(name)


def _is_sentence(row: Row) -> bool:
    name = row.card.name if row.card else ""
    small = _small_words(name)
    if row.lacks_count and _SENTENCE_END.search(name):
        return True
    return len(small) > 1 and len(name.split()) > 3 and bool(_IN_SENTENCES.search(name))
