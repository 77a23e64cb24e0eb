"""The options that say which deck and game a question is about, and the types of options.

A request inherits whole groups of options, such as `DeckOptions`, and adds its own. `--help` lists
the groups from the last base class to the first.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, PlainValidator

from deckodds.model import limits
from deckodds.model.games import GAMES
from deckodds.questions.question import Help

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Group = TypeVar("Group", bound="DataclassInstance")


def _file_or_text(value: object) -> Path | str:
    if not isinstance(value, Path | str):
        raise ValueError("give a pathlib.Path, or the file's text")
    return value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else () if value is None else value


def _without_sign(value: object) -> object:
    """With a decimal comma too, which is all that many phones offer."""
    if not isinstance(value, str):
        return value
    return re.sub(r"(?<=[0-9]),(?=[0-9]{1,2}$)", ".", value.strip().removesuffix("%").strip())


File = Annotated[Path | str, PlainValidator(_file_or_text, json_schema_input_type=str)]
Several = Annotated[Sequence[str], BeforeValidator(_as_list)]
Number = Annotated[int, Field(ge=0, le=limits.LIBRARY)]
Positive = Annotated[int, Field(ge=1, le=limits.LIBRARY)]
Percent = Annotated[float, Field(gt=0, le=100), BeforeValidator(_without_sign)]
PercentOrZero = Annotated[float, Field(ge=0, le=100), BeforeValidator(_without_sign)]

DECKLIST = Help(
    "A decklist; - reads standard input. Built in: example:tron, example:cantrips, "
    "example:commander.",
    "FILE",
)


@dataclass(frozen=True, kw_only=True)
class ListOptions:
    """Which game, and how large a library."""

    commander: Annotated[
        Several, Help("A card that starts in the command zone, not in the library.", "NAME")
    ] = ()
    game: Annotated[
        str | None,
        Help(f"One of {', '.join(GAMES)}. Default: what the list shows, else magic.", "GAME"),
    ] = None
    size: Annotated[
        Positive | None, Help("Fill the library to N with unnamed cards.", label="Cards in deck")
    ] = None


@dataclass(frozen=True, kw_only=True)
class CardOptions:
    """More about the deck's cards."""

    group: Annotated[
        Several, Help('A tag for some cards, as in "ramp=[Sol Ring, Cultivate]".', "TAG=CARDS")
    ] = ()
    custom: Annotated[File | None, Help("Your own cards, as a TOML file.", "FILE")] = None
    allow_unknown: Annotated[bool, Help("Count cards that have no card data as blanks.")] = False


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """How the game is played at this table."""

    on_the_draw: Annotated[bool, Help("You go second.")] = False
    hand_size: Annotated[Number | None, Help("Cards in the opening hand.", label="Hand size")] = (
        None
    )
    players: Annotated[Positive | None, Help("Players at the table.", label="Players")] = None


@dataclass(frozen=True, kw_only=True)
class _Decklist:
    deck: Annotated[File | None, DECKLIST] = None


@dataclass(frozen=True, kw_only=True)
class _Copies:
    copies: Annotated[
        str | None,
        Help('Instead of a list, the cards that matter, as in "4 A, 3 B #starter".', "CARDS"),
    ] = None


@dataclass(frozen=True, kw_only=True)
class GameOptions(TableOptions, ListOptions, _Decklist):
    """For questions that need no card's name."""


@dataclass(frozen=True, kw_only=True)
class DeckOptions(TableOptions, CardOptions, ListOptions, _Copies, _Decklist):
    """For questions about named cards."""

    free_mulligan: Annotated[bool | None, Help("Whether the first mulligan is free.")] = None


def values_of(request: Group, group: type[Group]) -> dict[str, Any]:
    """The request's values for one of its groups of options, by name."""
    return {each.name: getattr(request, each.name) for each in fields(group)}
