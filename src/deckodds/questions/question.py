"""Turns a request class and its answering function into a function that checks its arguments.

A request's fields are the only place where options are declared. The Python signature, the
command's flags and the checks all come from them.
"""

import inspect
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ParamSpec, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from deckodds.decklists.files import text_of
from deckodds.model.errors import InputError
from deckodds.model.messages import Message, OptionName
from deckodds.model.names import did_you_mean
from deckodds.model.supervision import SUPERVISOR
from deckodds.model.words import quoted
from deckodds.questions.answer import adapter_for

_SURROGATE = re.compile("[\ud800-\udfff]")

Options = ParamSpec("Options")
Request = TypeVar("Request")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Help:
    """What an option means, what its value is called in `--help`, and its label in a form."""

    text: str
    value: str = "N"
    label: str = ""


def question(
    request: Callable[Options, Request],
) -> Callable[[Callable[[Request], Result]], Callable[Options, Result]]:
    adapter = adapter_for(request)
    signature = inspect.signature(request)
    names = list(signature.parameters)
    positional = [
        name for name, each in signature.parameters.items() if each.kind is not each.KEYWORD_ONLY
    ]

    def decorate(answer: Callable[[Request], Result]) -> Callable[Options, Result]:
        def ask(*args: Options.args, **kwargs: Options.kwargs) -> Result:
            given = dict(zip(positional, args, strict=False))
            if len(given) < len(args) or given.keys() & kwargs.keys():
                signature.bind(*args, **kwargs)  # raises the usual TypeError
            given |= kwargs
            for name in given.keys() - names:
                message = f"There is no option {quoted(name)}.{did_you_mean(name, names)}"
                raise InputError(message, name)
            for name, value in given.items():
                texts = value if isinstance(value, list | tuple) else [value]
                if any(isinstance(text, str) and _SURROGATE.search(text) for text in texts):
                    raise InputError(f"The {name} is not valid Unicode. Type it again.", name)
            given = SUPERVISOR.get().admit(given, names)
            given = {name: _read_if_pipe(value, name) for name, value in given.items()}
            try:
                checked = adapter.validate_python(given)
            except ValidationError as error:
                raise _in_plain_words(error.errors()[0], positional) from None
            return answer(checked)

        for attribute in ("__module__", "__name__", "__qualname__", "__doc__"):
            setattr(ask, attribute, getattr(answer, attribute))
        returns = inspect.signature(answer).return_annotation
        vars(ask)["__signature__"] = signature.replace(return_annotation=returns)
        return ask

    return decorate


def _read_if_pipe(value: object, field: str) -> object:
    """A pipe's text in place of its path: it gives that once, and a question may read twice."""
    # Path.is_fifo alone would raise for a path that cannot be looked at.
    if isinstance(value, Path) and os.path.exists(value) and value.is_fifo():  # noqa: PTH110
        return text_of(value, field)
    return value


def _in_plain_words(error: ErrorDetails, positional: list[str]) -> InputError:
    field = str(error["loc"][0])
    name = field.upper() if field in positional else Message("{}", OptionName(field))
    bounds = error.get("ctx", {})
    try:
        typed = quoted(str(error["input"]))
    except ValueError:  # an integer with too many digits to print
        typed = "that"
    number = typed.strip('"')
    if error["type"] == "missing":
        message = name + " is missing."
    elif "ge" in bounds:
        message = name + f" is {number}, but it must be {bounds['ge']:g} or more."
    elif "gt" in bounds:
        message = name + f" is {number}, but it must be more than {bounds['gt']:g}."
    elif "le" in bounds:
        message = name + f" is {number}, past the limit of {int(bounds['le']):,}."
    elif error["type"].startswith("int_"):
        message = name + f" must be a whole number, not {typed}."
    elif error["type"].startswith(("float_", "finite_")):
        message = name + f" must be a number, not {typed}."
    elif error["type"].startswith("bool_"):
        message = name + f" must be true or false, not {typed}."
    else:
        reason = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        message = name + f" cannot be {typed}: {reason}."
    return InputError(message, field)
