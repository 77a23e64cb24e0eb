"""Tells a slip in a real card's name from a label of the user's own, such as "Ramp"."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from deckodds.cards.built_in import BUILT_IN_NAMES
from deckodds.cards.data.lookup import STORE
from deckodds.cards.oracle.kinds import known_kinds
from deckodds.model.errors import CardDataError
from deckodds.model.names import letters_of

_SHORTEST = 5
"""The fewest letters in a name that is checked. Most shorter words are one letter from a card."""
_SHORTEST_ELSEWHERE = 10
"""The same outside Magic, where players use more labels, such as "Brick" and "Extender"."""
_LONG = 11
"""A name with this many letters may have two of them wrong, and a shorter name only one."""
_LABELS = frozenset({"blank", "blanks", "dredger", "threats"})
"""Players' words that lie close to a card's name, as types and colours do too."""


def meant_cards(typed: Sequence[str], game: str) -> dict[str, str]:
    """For each misspelt name, the name of the card that was probably meant."""
    shortest = _SHORTEST if game == "magic" else _SHORTEST_ELSEWHERE
    suspects = {
        name: letters
        for name in typed
        if len(letters := letters_of(name)) >= shortest and letters not in _LABELS | known_kinds()
    }
    return _nearest(suspects, game) if suspects else {}


def _nearest(suspects: Mapping[str, str], game: str) -> dict[str, str]:
    from rapidfuzz import process  # slow to load
    from rapidfuzz.distance import OSA, Prefix

    real = dict(BUILT_IN_NAMES) if game == "magic" else {}
    with suppress(CardDataError):  # the earlier look-up has already warned of it
        real |= STORE.get()(game).names()
    by_initial: dict[str, dict[str, str]] = {letters[0]: {} for letters in suspects.values()}
    for key, card in real.items():
        if key[:1] in by_initial:
            by_initial[key[0]][letters_of(key)] = card
    meant = {}
    for name, letters in suspects.items():
        alike = by_initial[letters[0]]  # a slip is seldom in the first letter
        most = 1 + (len(letters) >= _LONG)
        near = process.extract(letters, list(alike), scorer=OSA.distance, score_cutoff=most)
        if near:
            best = min(near, key=lambda each: (each[1], -Prefix.similarity(letters, each[0])))
            meant[name] = alike[best[0]]
    return meant
