"""Recognises a lack of memory, which libraries report in many ways."""

import errno
import re

_WORDS = re.compile(
    r"cannot allocate memory|failed to map segment|can't start new thread|out of memory"
    r"|bad_alloc|paging file is too small",
    re.I,
)


def is_lack_of_memory(error: BaseException | None) -> bool:
    """Whether it, or an error that led to it, comes of that."""
    while error is not None:
        if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
            return True
        if isinstance(error, OSError | ImportError | RuntimeError) and _WORDS.search(str(error)):
            return True
        error = error.__cause__ or error.__context__
    return False
