"""Parses the TOML that people write by hand: custom cards, and the goals of `check`."""

import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from deckodds.model.errors import InputError

_DEEP_KEY = re.compile(
    r"""^[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){30}""", re.M
)
"""Matches a key of over 30 parts. tomllib's memory grows with the square of their number."""
_HINTS = {
    "[\u2018\u2019\u201c\u201d\u201e]": (
        'That line has curly quotes; text goes in straight ones, "like this".'
    ),
    r"[^\S \t]": "That line has a no-break space or the like. Type a plain one.",
    "^```": "Take out the lines of backticks around it.",
}


def read_toml(
    text: str, kind: str, field: str, example: str, hints: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """The parsed TOML, with floats as Decimal. `hints` maps a faulty line's pattern to advice."""
    if _DEEP_KEY.search(text):
        raise InputError(f"The {kind} file has a key of over 30 parts. {example}", field)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1 if number else -1]
        known = {**_HINTS, **(hints or {})}
        hint = next((f" {words}" for sign, words in known.items() if re.search(sign, line)), "")
        raise InputError(f"The {kind} file is not TOML: {error}.{hint} {example}", field) from None


def check_version(stated: object, version: int, kind: str, field: str) -> None:
    if isinstance(stated, str) and stated.strip() == str(version):
        message = f"The {kind} file's `version` is a number. Write `version = {version}`"
        raise InputError(f"{message}, without the quotes.", field)
    if stated != version or stated is True:
        raise InputError(
            f"The {kind} file is not of format version {version}, the only one that this release "
            "reads. Upgrade deckodds, or correct the file's `version`.",
            field,
        )
