"""`serve`. It imports the server late, since FastAPI is slow to load."""

from typing import Annotated

import typer

from deckodds.cli.output import fail
from deckodds.model.errors import DeckoddsError

SERVE_EXAMPLES = "\b\nExamples:\n  deckodds serve\n  deckodds serve --host 0.0.0.0 --workers 4"


def serve(
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other machines in."),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8000,
    workers: Annotated[
        int, typer.Option(min=1, max=64, metavar="N", help="Processes; at most one a core helps.")
    ] = 1,
    hosted: Annotated[
        bool, typer.Option("--hosted", help="A proxy on this machine passes visitors on to it.")
    ] = False,
    no_signup: Annotated[
        bool, typer.Option("--no-signup", help="Nobody can make a new account.")
    ] = False,
) -> None:
    """The calculator in a browser, and its HTTP API."""
    from deckodds.web.launch import serve

    try:
        serve(host, port, workers, hosted=hosted, no_signup=no_signup)
    except DeckoddsError as error:
        fail(error)
