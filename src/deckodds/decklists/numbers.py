"""A count of copies, as a cell or an attribute holds it."""

import re
from decimal import Decimal

_COUNT = re.compile(r"[x+]?([0-9]{1,9}(?:[.,]0{1,2}|(?:[.,][0-9]{1,9})?e\+0[0-3])?) ?x?", re.I)


def count_in(text: str) -> int | None:
    """Reads `4`, `4x`, and a spreadsheet's `4.0` and `2.4E+01`."""
    match = _COUNT.fullmatch(text.strip())
    number = Decimal(match[1].replace(",", ".")) if match else None
    return int(number) if number is not None and number == int(number) else None
