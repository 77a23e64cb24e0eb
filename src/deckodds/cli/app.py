"""The `deckodds` command."""

import gc
import sys
from typing import Annotated

import typer

import deckodds
from deckodds.cli.cards import cards_app
from deckodds.cli.check import CHECK_EXAMPLE, check
from deckodds.cli.examples import EXAMPLES
from deckodds.cli.questions import WithQuestions
from deckodds.cli.serve import SERVE_EXAMPLES, serve
from deckodds.cli.users import users_app

_BETWEEN_COLLECTIONS = 20_000
"""New objects between garbage collections. Python's default would rescan the imports many times."""

app = typer.Typer(
    cls=WithQuestions,
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=f"\b\nExample:\n  deckodds {EXAMPLES['chance'][0]}",
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"deckodds {deckodds.__version__}")
        raise typer.Exit


@app.callback()
def _deckodds(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """The chance that your deck does what you built it to do."""


app.command(epilog=CHECK_EXAMPLE)(check)
app.add_typer(cards_app, name="cards")
app.command(epilog=SERVE_EXAMPLES)(serve)
app.add_typer(users_app, name="users")


def main() -> None:
    if sys.argv[1:2] != ["serve"]:  # a server lives long enough for its garbage to matter
        gc.set_threshold(_BETWEEN_COLLECTIONS)
    try:
        app(prog_name="deckodds")
    except SystemExit as end:
        # Typer turns a Ctrl-C into this status, and says nothing.
        if isinstance(getattr(end.__context__, "__context__", None), KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise
    finally:
        gc.freeze()  # spares a last collection on the way out
