"""Passwords, kept as Argon2id hashes."""

import secrets
import unicodedata

from argon2 import PasswordHasher, profiles
from argon2.exceptions import InvalidHashError, VerificationError

from deckodds.accounts import names
from deckodds.model.errors import InputError

SHORTEST = 10
LONGEST = 256

_HASHER = PasswordHasher.from_parameters(profiles.RFC_9106_LOW_MEMORY)
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def check_new(password: str, name: str, field: str) -> None:
    if not SHORTEST <= len(password) <= LONGEST:
        raise InputError(
            f"A password needs {SHORTEST} to {LONGEST} characters, and this has "
            f"{len(password):,}. A few unrelated words make a good one.",
            field,
        )
    if names.key_of(password) == names.key_of(name) or len(set(password)) == 1:
        raise InputError("That password is too easy to guess. Try a few unrelated words.", field)


def _bytes(password: str) -> bytes:
    """The password's bytes, normalised, since keyboards differ in how they write an accent."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


def hashed(password: str) -> str:
    return _HASHER.hash(_bytes(password))


def matches(password: str, known: str) -> bool:
    """Whether the password has the hash `known`.

    With no hash it takes just as long, so that timing does not tell who has an account.
    """
    if len(password) > 4 * LONGEST:  # room for the longest, with its accents written apart
        return False
    if not known:
        hashed(password)
        return False
    try:
        return _HASHER.verify(known, _bytes(password))
    except (VerificationError, InvalidHashError):
        return False


def made_up() -> str:
    """A new password of 79 random bits, easy to read out."""
    return "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(4))
