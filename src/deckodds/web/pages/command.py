"""The command that gives the same answer as a page."""

import re
import shlex
from collections.abc import Mapping

from deckodds.model.errors import flag
from deckodds.show.report import printable
from deckodds.web.pages.packing import EXAMPLES

DECK_FILE = "deck.txt"
POOL_FILE = "pool.txt"

# Double quotes work in every shell, Windows's too, but only text this tame is safe in them.
_TAME = re.compile(r"[\w ,.#:+'()\[\]=<>-]+")


def command(question: str, arguments: list[object], options: Mapping[str, object]) -> str:
    words = ["deckodds", question, *map(_word, arguments)]
    for name, value in options.items():
        if name == "deck" and value and value not in EXAMPLES:
            value = DECK_FILE
        elif name == "pool":
            value = POOL_FILE
        if value is True:
            words.append(flag(name))
        elif value is False:
            words.append(flag(f"no_{name}"))
        elif isinstance(value, list):
            words += [word for each in value for word in (flag(name), _word(each))]
        elif (name, value) != ("game", "magic") or options.get("deck"):  # a list may show another
            words += [flag(name), _word(value)]
    return " ".join(words)


def _word(value: object) -> str:
    text = printable(str(value))
    safe = shlex.quote(text)
    return f'"{text}"' if safe != text and _TAME.fullmatch(text) else safe
