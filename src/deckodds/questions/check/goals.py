"""Reads a file of goals."""

import inspect
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from pathlib import Path
from typing import Any, get_args

from deckodds.decklists.toml_files import check_version, read_toml
from deckodds.model.errors import InputError
from deckodds.model.names import did_you_mean
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted
from deckodds.questions.chance.ask import chance
from deckodds.questions.simulate.ask import simulate

VERSION = 1
"""Of the file's format. A file may state it as `version = 1`; one that does not is version 1."""
_MOST_GOALS = 1_000
_MOST_DECIMALS = 30
_EXAMPLE = 'Each goal is a line [[goal]], then query = "Bolt by turn 4", then at_least = 50.'
_HINTS = {
    r"\\": "Write a path with / and not \\.",
    r"=\s*[0-9.,]+\s*%|=\s*[0-9]+,[0-9]": (
        "Write a percent as a plain number with a point, as in at_least = 62.5."
    ),
}

OPTIONS = {
    name: get_args(option.annotation)[0]
    for name, option in inspect.signature(simulate).parameters.items()
    if name not in ("trace", "cards")
}
_PLAYED = OPTIONS.keys() - inspect.signature(chance).parameters.keys()
_THRESHOLDS = ("at_least", "at_most")
_SHARED = (*OPTIONS, *_THRESHOLDS, "simulate")
_SWITCHES = {"simulate"} | {name for name, kind in OPTIONS.items() if kind in (bool, bool | None)}


@dataclass(frozen=True, slots=True)
class Goal:
    number: int
    name: str
    """The name that the file gives it, else its query."""
    options: dict[str, Any]
    """The arguments for `chance` or `simulate`."""
    inherited: frozenset[str]
    """The keys that come from the top of the file."""
    is_simulated: bool
    at_least: Fraction | None
    """In percent, as is `at_most`."""
    at_most: Fraction | None


def place_of(number: int, name: object, key: str | None, *, is_inherited: bool = False) -> str:
    """The words that place an error in the file. Goal 0 is the top of the file."""
    where = f"In goal {number}" if number else "At the top of the check file"
    where += f" ({quoted(name)})" if number and name and isinstance(name, str) else ""
    return where + (f", key `{key}`{' from the top of the file' * is_inherited}: " if key else ": ")


def read_goals(text: str, folder: Path, notes: Notes) -> list[Goal]:
    """The file's goals. Paths in it are taken from `folder`."""
    top = read_toml(text, "check", "file", _EXAMPLE, _HINTS)
    check_version(top.pop("version", VERSION), VERSION, "check", "version")
    tables = top.pop("goal", [])
    tables = [tables] if isinstance(tables, dict) else tables
    shared = _values(top, 0, folder)
    if not tables or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        raise InputError(f"The check file has no [[goal]] tables. {_EXAMPLE}", "goal")
    if len(tables) > _MOST_GOALS:
        message = f"The check file has {len(tables):,} goals; the limit is {_MOST_GOALS:,}."
        raise InputError(message, "goal")
    goals = [
        _goal(number, _values(table, number, folder), shared, notes)
        for number, table in enumerate(tables, 1)
    ]
    if not any(goal.is_simulated for goal in goals):
        for key in sorted(_PLAYED & shared.keys()):
            notes.warn(f"`{key}` changes nothing, since no goal has `simulate = true`.")
    return goals


def _values(table: dict[str, Any], number: int, folder: Path) -> dict[str, Any]:
    known = (*_SHARED, "name") if number else (*_SHARED, "version", "goal")
    values = {}
    for typed, value in table.items():
        key = typed.replace("-", "_")
        try:
            if key not in known:
                hint = "It belongs at the top, before any [[goal]]." if key == "version" else ""
                hint = hint or did_you_mean(key, known).strip()
                keys = listed(["query", *_THRESHOLDS, "simulate", "the options of `chance`"])
                raise InputError(f"There is no key {quoted(typed)}. {hint or f'Use {keys}.'}")
            if key in values:
                raise InputError("It is given twice, with a hyphen and without. Keep one.")
            values[key] = _value(key, value, folder)
        except InputError as error:
            name = table.get("name", table.get("query"))
            place = place_of(number, name, key if key in known else None)
            raise InputError(place + error.message, key) from None
    return values


def _value(key: str, value: Any, folder: Path) -> Any:
    if key in _SWITCHES:
        if not isinstance(value, bool):
            raise InputError("Write true or false, without quotes.")
        return value
    if key in _THRESHOLDS:
        return _percent(value)
    if key in ("name", "query", "deck", "custom") and not isinstance(value, str):
        raise InputError("It must be text in quotes.")
    items = value if isinstance(value, list) else [value]
    if any(type(item) not in (str, int, Decimal) for item in items):
        raise InputError("It takes a number, or text in quotes.")
    if key in ("deck", "custom"):
        is_path = "\n" not in value and "://" not in value and not value.startswith("example:")
        return (Path(value) if value.startswith("~") else folder / value) if is_path else value
    return float(value) if isinstance(value, Decimal) else value


def _percent(value: object) -> Fraction:
    """The percent exactly as written: 33.3 is 333/10."""
    try:
        number = Decimal(str(value).strip().removesuffix("%"))
        is_fit = 0 <= number <= 100 and -int(number.as_tuple().exponent) <= _MOST_DECIMALS
    except (InvalidOperation, ValueError):
        is_fit = False
    if not is_fit:
        raise InputError("It must be a percent from 0 to 100, such as 50 or 62.5.")
    return Fraction(number) if number else Fraction(0)


def _goal(number: int, own: dict[str, Any], shared: dict[str, Any], notes: Notes) -> Goal:
    is_simulated = own.get("simulate", shared.get("simulate", False))
    unused = set() if is_simulated else set(_PLAYED)
    if own.keys() & {"deck", "copies"}:
        unused |= {"deck", "copies"}
    inherited = {key: shared[key] for key in shared.keys() - unused - own.keys()}
    options = inherited | own
    if "group" in own and "group" in shared:
        groups = [
            each if isinstance(each, list) else [each] for each in (shared["group"], own["group"])
        ]
        options["group"] = groups[0] + groups[1]
    name = options.pop("name", "").strip() or options.get("query", "")
    options.pop("simulate", None)
    least, most = (options.pop(key, None) for key in _THRESHOLDS)

    def refusal(key: str, message: str) -> InputError:
        return InputError(place_of(number, name, key) + message, key)

    if "query" not in options:
        raise refusal("query", f"It is missing. {_EXAMPLE}")
    if least is None and most is None:
        raise refusal("at_least", "It is missing. Give the percent to reach, as in at_least = 50.")
    if least is not None and most is not None and least > most:
        raise refusal("at_most", "It is below `at_least`, so the goal can never pass.")
    if not is_simulated and (key := min(_PLAYED & own.keys(), default="")):
        raise refusal(key, "It is for played games. Add `simulate = true`, or leave it out.")
    for key, percent in zip(_THRESHOLDS, (least, most), strict=True):
        if percent and percent < 1:
            notes.warn(
                f"Goal {number}: `{key}` is in percent, so this is {float(percent):g}%; half is 50."
            )
    return Goal(number, name, options, frozenset(inherited), is_simulated, least, most)
