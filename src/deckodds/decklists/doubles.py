"""Warns of one card that a list seems to have twice, since a query would count only part."""

import re
from collections.abc import Iterator
from itertools import accumulate

from deckodds.model.card_data import IsCard
from deckodds.model.deck import Deck
from deckodds.model.names import key_of, letters_of
from deckodds.model.notes import Notes
from deckodds.model.words import quoted

_TRAILER = re.compile(r"(?<=.) ?(?!\[.\])[(<\[#_].*")  # but Unown [A] is a name
_SHORTEST = 8
_LONGEST = 40


def warn_of_doubles(deck: Deck, is_card: IsCard, notes: Notes) -> None:
    names = {letters_of(card.name): card.name for card in deck.cards}
    for letters, name in names.items():
        for other in dict.fromkeys(filter(None, map(names.get, _slips(name, letters)))):
            if other != name and not (is_card(name) and is_card(other)):
                first, second = sorted([name, other])
                notes.warn(
                    f"{quoted(first)} and {quoted(second)} are counted as different cards. If they "
                    "are one, spell them alike."
                )
    in_library = {key_of(card.name) for card in deck.cards}
    for commander in deck.commanders:
        if key_of(commander.name) in in_library:
            notes.warn(
                f"{commander.name} is listed both as commander and in the library, where it is "
                "counted. Take that line out."
            )


def _slips(name: str, letters: str) -> Iterator[str]:
    """Yield the name's likely slips: a trailing note cut, a letter dropped, or two swapped."""
    yield letters_of(_TRAILER.sub("", name))
    if _SHORTEST <= len(letters) <= _LONGEST and letters.isalpha():
        # Not a word's first letter, nor the name's last: Evolution is no slip for Devolution, nor
        # Pikachu for Pikachu V.
        starts = {0, *accumulate(len(letters_of(word)) for word in name.split())}
        for at in range(len(letters) - 2):
            if at not in starts:
                yield letters[:at] + letters[at + 1 :]
            yield letters[:at] + letters[at + 1] + letters[at] + letters[at + 2 :]
