"""An answer for use outside the page: its command, and its tables as CSV."""

import csv
import io
import re
import shlex
from collections.abc import Mapping

from deckodds.model.messages import flag
from deckodds.show.report import Cell, Share, Table, printable
from deckodds.web.forms.deck_links import EXAMPLES

DECK_FILE = "deck.txt"
POOL_FILE = "pool.txt"

# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
_FORMULA = re.compile(r"(^|[;\n])(?=[\s\"]*[-=+@\uff0b\uff0d\uff1d\uff20])")

# Double quotes work in every shell, Windows's too, but only text this tame is safe in them.
_TAME = re.compile(r"[\w ,.#:+'()\[\]=<>-]+")
_SIGNED = re.compile(r"[-+][0-9]+\.[0-9]+")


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


def as_csv(table: Table) -> bytes:
    """The table in a form that is safe to open in a spreadsheet."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows([_cell(cell) for cell in row] for row in (_titles(table), *table.rows))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _titles(table: Table) -> list[str]:
    """A title that several columns share, such as `Cards seen`, says which column it follows."""
    titles = table.columns
    return [
        f"{title} ({titles[at - 1]})" if at and titles.count(title) > 1 else title
        for at, title in enumerate(titles)
    ]


def _cell(cell: Cell) -> str | float | None:
    if isinstance(cell, Share):
        return f"{100 * cell.chance:.12g}%"
    if isinstance(cell, str) and _SIGNED.fullmatch(cell):
        return cell
    return _FORMULA.sub(r"\1'", printable(cell)) if isinstance(cell, str) else cell
