"""`deckodds check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import deckodds
from deckodds.cli.output import Json, answering
from deckodds.decklists.files import read_stream

_FAILED = 1

CHECK_EXAMPLE = """\b
A file:
  deck = "list.txt"     # beside this file
  [[goal]]
  query = "Bolt by turn 4"
  at_least = 50         # percent
  [[goal]]
  query = "cast Bolt by turn 1"
  at_least = 30
  simulate = true

Any option of `chance` is a key, in a goal or at the top for all goals. The exit status is 0 if
every goal passes, 1 if one fails, 2 for bad input and 3 for missing card data."""


def check(
    file: Annotated[
        str, typer.Argument(help="A TOML file of goals; - reads standard input.", metavar="FILE")
    ],
    json: Json = False,
) -> None:
    """Test a deck against a file of goals, each with a percent."""
    answer = answering(
        # The line end marks it as text, however little was read.
        lambda: deckodds.check(
            read_stream(sys.stdin.buffer, "check") + "\n" if file == "-" else Path(file)
        ),
        json=json,
    )
    if not answer.passed:
        raise typer.Exit(_FAILED)
