"""The `cards` commands. They import their work late, since httpx is slow to load."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from deckodds.cli.examples import epilog
from deckodds.cli.flags import as_typed
from deckodds.cli.output import Json, answering
from deckodds.questions.answer import Answer

cards_app = typer.Typer(
    help="The Magic card data on this machine, from Scryfall.",
    no_args_is_help=True,
    rich_markup_mode=None,
    epilog=epilog("cards"),
)


@cards_app.command(epilog="\b\nExample:\n  deckodds cards sync")
def sync(json: Json = False) -> None:
    """Download every card, unless the data is current."""
    answering(_sync_with_bar, json=json)


def _sync_with_bar() -> Answer:
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    from deckodds.questions.cards import sync_cards

    console = Console(file=sys.stderr)
    columns = ("Downloading", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=None, visible=False)
        return sync_cards(
            lambda done, size: bar.update(task, completed=done, total=size, visible=True)
        )


@cards_app.command("import", epilog="\b\nExample:\n  deckodds cards import oracle-cards.jsonl.gz")
def import_(
    file: Annotated[Path, typer.Argument(help="A JSON array or JSON Lines, gzipped or not.")],
    json: Json = False,
) -> None:
    """Read one of Scryfall's bulk files from disk."""
    from deckodds.questions.cards import import_cards

    answering(lambda: import_cards(file), json=json)


@cards_app.command(epilog=epilog("cards"))
def show(
    name: Annotated[list[str], typer.Argument(help="The name of a card, or of either face.")],
    json: Json = False,
) -> None:
    """Print one card."""
    from deckodds.questions.cards import show_card

    answering(lambda: show_card(as_typed(" ".join(name))), json=json)
