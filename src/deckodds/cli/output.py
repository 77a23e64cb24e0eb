"""Prints a command's answer, or its error with the right exit status."""

import sys
import textwrap
from collections.abc import Callable
from typing import Annotated, NoReturn, TypeVar

import typer

from deckodds.cards.data.progress import PROGRESS
from deckodds.cli.progress import ProgressLine
from deckodds.model.errors import CardDataError, DeckoddsError
from deckodds.questions.answer import Answer, report_of
from deckodds.show.report import printable
from deckodds.sim.progress import WATCHER

_BAD_INPUT = 2
_NO_CARD_DATA = 3
_INTERRUPTED = 130

Answered = TypeVar("Answered", bound=Answer)
Json = Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")]


def answering(ask: Callable[[], Answered], *, json: bool) -> Answered:
    progress = ProgressLine()
    WATCHER.set(progress)
    PROGRESS.set(progress.downloaded)
    try:
        try:
            answer = ask()
        finally:
            progress.clear()
    except KeyboardInterrupt:
        print(progress.stopped(), file=sys.stderr)
        sys.exit(_INTERRUPTED)
    except DeckoddsError as error:
        fail(error)
    if json:
        print(answer.to_json())
    else:
        from deckodds.show.terminal import show  # rich is slow to load

        show(report_of(answer), sys.stdout)
    return answer


def fail(error: DeckoddsError) -> NoReturn:
    _print_error(error.message)
    raise typer.Exit(_NO_CARD_DATA if isinstance(error, CardDataError) else _BAD_INPUT) from None


def _print_error(message: str) -> None:
    sentence, *pointer = printable(message).split("\n")
    lines = textwrap.wrap(f"Error: {sentence}", 80, break_on_hyphens=False, break_long_words=False)
    print(*lines, *pointer, sep="\n", file=sys.stderr)
