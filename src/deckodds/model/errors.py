"""The errors a user can meet. Each message names the cause and the way out."""

import errno
import re


class DeckoddsError(Exception):
    """A question could not be answered. `field` is the option at fault, if one is."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class InputError(DeckoddsError):
    """The question is mistyped, impossible or past a limit."""


class CardDataError(DeckoddsError):
    """The question needs facts about cards that could not be had."""


class ServiceError(CardDataError):
    """The card service cannot be reached, or is failing."""


class OversizeError(InputError):
    """A file has too many bytes."""


class TooLargeError(InputError):
    """Counting exactly would take too long."""


_WORDS = re.compile(
    r"cannot allocate memory|failed to map segment|can't start new thread|out of memory"
    r"|bad_alloc|paging file is too small",
    re.I,
)


def is_lack_of_memory(error: BaseException | None) -> bool:
    """Whether the error, or one that led to it, comes of running out of memory."""
    while error is not None:
        if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
            return True
        if isinstance(error, OSError | ImportError | RuntimeError) and _WORDS.search(str(error)):
            return True
        error = error.__cause__ or error.__context__
    return False
