"""A count of copies, as a cell or an attribute holds it."""

import re

_COUNT = re.compile(r"[x+]?([0-9]{1,9})(?:[.,]0+)?(?:e\+00)? ?x?", re.I)


def count_in(text: str) -> int | None:
    """Reads `4`, `4x` and a spreadsheet's `4.0`."""
    match = _COUNT.fullmatch(text.strip())
    return int(match[1]) if match else None
