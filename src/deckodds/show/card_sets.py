"""A set of cards as a player would name it, where a query has `type:land` or `[A, B]`."""

import re
from collections.abc import Sequence

from deckodds.model.names import key_of
from deckodds.model.spellings import unquoted
from deckodds.model.words import listed

_BOUNDS = {"=": "{}", "<=": "{} or less", ">=": "{} or more", "<": "under {}", ">": "over {}"}
_COST = re.compile(r"mv(<=|>=|[<>=])([0-9]+)")


def set_in_words(text: str, names: Sequence[str] = (), *, is_plural: bool = False) -> str:
    """The set's name for a player. `text` is the query's name for it; `names` are its cards."""
    if (name := unquoted(text)) != text or name in names:
        return name
    text = text.removeprefix("[").removesuffix("]") if text.startswith("[") else text
    words = f" {' '.join(key_of(text))} "
    if names[1:] and all(f" {' '.join(key_of(name))} " in words for name in names):
        return f"({listed(names, 'or', most=len(names))})"
    if "," in text and not (len(names) == 1 and key_of(text) == key_of(names[0])):
        return f"({' or '.join(set_in_words(part.strip()) for part in text.split(','))})"
    if cost := _COST.fullmatch(text):
        return f"card{'s' * is_plural} costing {_BOUNDS[cost[1]].format(cost[2])}"
    kind, _, word = text.partition(":")
    if kind in ("type", "source") and " " not in word:
        noun = word if kind == "type" else f"{word} source"
        return _plural(noun) if is_plural else noun
    return text.removeprefix("#")


def _plural(noun: str) -> str:
    if noun in ("energy", "pokemon") or noun.endswith("s"):
        return noun
    return f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
