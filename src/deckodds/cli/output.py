"""Prints a command's answer, or its error with the right exit status."""

import sys
import textwrap
from collections.abc import Callable
from typing import Annotated

import typer

from deckodds.model.errors import CardDataError, DeckoddsError
from deckodds.questions.answer import Answer, report_of
from deckodds.show.report import printable

_BAD_INPUT = 2
_NO_CARD_DATA = 3

Json = Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")]


def answering(ask: Callable[[], Answer], *, json: bool) -> None:
    try:
        answer = ask()
    except DeckoddsError as error:
        _print_error(error.message)
        status = _NO_CARD_DATA if isinstance(error, CardDataError) else _BAD_INPUT
        raise typer.Exit(status) from None
    if json:
        print(answer.to_json())
    else:
        from deckodds.show.terminal import show  # rich is slow to load

        show(report_of(answer), sys.stdout)


def _print_error(message: str) -> None:
    sentence, *pointer = printable(message).split("\n")
    lines = textwrap.wrap(f"Error: {sentence}", 80, break_on_hyphens=False, break_long_words=False)
    print(*lines, *pointer, sep="\n", file=sys.stderr)
