"""User names. Those that differ only by case or Unicode form are one name."""

import re
import unicodedata

from deckodds.model.errors import InputError

LONGEST = 64

_MARKS = " ._-+@'"
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
"""Letters and accents that show nothing, and so would let one name pass for another."""


def _tidied(typed: str) -> str:
    # Cut first: normalising a long run of accents takes quadratic time.
    name = unicodedata.normalize("NFKC", typed.strip()[: 8 * LONGEST])
    return " ".join(name.replace("\u2019", "'").split())


def _is_name(name: str) -> bool:
    is_plain = all(char in _MARKS or unicodedata.category(char)[0] in "LMN" for char in name)
    return is_plain and name[:1].isalnum() and len(name) <= LONGEST and not _UNSEEN.search(name)


def checked(typed: str) -> str:
    if not _is_name(name := _tidied(typed)) or len(typed.strip()) > 8 * LONGEST:
        raise InputError(
            f"Choose a user name of 1 to {LONGEST} characters that starts with a letter or digit. "
            "It may also have spaces and any of . _ - + @ '",
            "username",
        )
    return name


def key_of(typed: str) -> str:
    """The form in which names are compared; empty if the text is no valid name."""
    name = _tidied(typed)
    if not _is_name(name):
        return ""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
