"""A form's rows. Each has a key that stays with it while those above it come and go.

Fields are named by their row's place, as links hold them. Keys last only while a page is open.
"""

import re
from collections.abc import Mapping

from deckodds.web.forms.form import MOST_COMBOS, MOST_ROWS, Form

FIELDS = {
    "rows": re.compile(r"([a-z]+|need[0-9]+_)([0-9]{1,3})()"),
    "combos": re.compile(r"(need)([0-9]{1,3})(_[0-9]+)"),
    "ranges": re.compile(r"(range)([0-9]{1,3})(_[a-z]+)"),
}
"""The fields of each kind of row, in three parts. The middle one is the row's place."""

Keys = dict[str, list[str]]

_KEY = re.compile("[0-9]{1,6}")


def read_keys(fields: Mapping[str, str]) -> Keys:
    return {kind: _KEY.findall(fields.get(f"{kind}_keys", ""))[:MOST_ROWS] for kind in FIELDS}


def keys_for(form: Form, known: Keys) -> Keys:
    """One for each row that the form has. With none known, a row's key is its place."""
    keys = {}
    for kind in FIELDS:
        count = len(getattr(Form(form.values), kind))
        old = list(dict.fromkeys(known.get(kind, ())))
        first = max(map(int, old), default=0) + 1
        keys[kind] = [*old, *map(str, range(first, first + count))][:count]
    return keys


def add_row(form: Form, kind: str) -> None:
    most = MOST_COMBOS if kind == "combos" else MOST_ROWS
    form.values[kind] = str(min(len(getattr(form, kind)) + 1, most))


def remove_row(form: Form, keys: Keys, kind: str, key: str) -> None:
    """A row that has already gone takes no other with it."""
    if key not in keys[kind]:
        return
    gone = keys[kind].index(key) + 1
    keys[kind].remove(key)
    values = {}
    for name, value in form.values.items():
        match = FIELDS[kind].fullmatch(name)
        if match is None or int(match[2]) < gone:
            values[name] = value
        elif int(match[2]) > gone:
            values[f"{match[1]}{int(match[2]) - 1}{match[3]}"] = value
    form.values = values | {kind: str(max(1, len(keys[kind])))}
