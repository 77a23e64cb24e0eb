"""A question's parameters as the arguments and flags of a command."""

import os
import sys
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from deckodds.decklists.files import ADDRESS, read_stream
from deckodds.model.errors import InputError
from deckodds.model.messages import flag
from deckodds.questions.question import Help

_FILES = ("deck", "against", "custom", "pool")
_CARD_LISTS = ("copies", "holding", "gone", "compare")


def as_flag(option: Parameter) -> Parameter:
    """The option as a Typer parameter. Values stay text, so that only the request checks them."""
    kind, *extras = get_args(option.annotation)
    about = next(extra for extra in extras if isinstance(extra, Help))
    name = flag(option.name)
    annotation: Any
    if option.kind is not option.KEYWORD_ONLY:
        argument = typer.Argument(help=about.text, metavar=option.name.upper(), show_default=False)
        return option.replace(annotation=Annotated[str | None, argument])
    if kind is bool:
        annotation = Annotated[bool | None, typer.Option(name, help=about.text, show_default=False)]
    elif kind == bool | None:
        both = typer.Option(f"{name}/--no-{name[2:]}", help=about.text, show_default=False)
        annotation = Annotated[bool | None, both]
    else:
        text = about.text + (f" Default: {option.default}." if option.default else "")
        text += " Repeatable." if option.default == () else ""
        # A list, since a flag given twice would otherwise lose its first value in silence.
        values = typer.Option(name, help=text, metavar=about.value, show_default=False)
        annotation = Annotated[list[str] | None, values]
    return option.replace(annotation=annotation, default=None)


def as_typed(argument: str) -> str:
    """The argument with its accents restored, which an ASCII locale hands over as bytes."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def value_of(option: Parameter, typed: bool | str | list[str]) -> object:
    if isinstance(typed, list) and option.default != ():
        if len(typed) > 1 and option.name not in _CARD_LISTS:
            message = f"{flag(option.name)} is given {len(typed)} times. Give it once."
            raise InputError(message, option.name)
        typed = ", ".join(typed)
    if isinstance(typed, list):
        return list(map(as_typed, typed))
    if not isinstance(typed, str):
        return typed
    if option.name not in _FILES:
        return as_typed(typed)
    if typed == "-":
        return read_stream(sys.stdin.buffer, option.name)
    is_link = "://" in typed or (ADDRESS.match(typed) and not os.path.exists(typed))  # noqa: PTH110
    return typed if is_link and option.name != "custom" else Path(typed)
