"""The `cards` commands. They import their work late, since httpx is slow to load."""

from pathlib import Path
from typing import Annotated

import typer

from deckodds.cli.examples import epilog
from deckodds.cli.flags import as_typed
from deckodds.cli.output import Json, answering

cards_app = typer.Typer(
    help="The Magic card data on this machine, from Scryfall.",
    no_args_is_help=True,
    rich_markup_mode=None,
    epilog=epilog("cards"),
)


@cards_app.command(epilog="\b\nExample:\n  deckodds cards sync")
def sync(json: Json = False) -> None:
    """Download every card, unless the data is current."""
    from deckodds.questions.cards import sync_cards

    answering(sync_cards, json=json)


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
