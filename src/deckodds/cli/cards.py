"""The `cards` commands. They import their work late, since httpx is slow to load."""

from pathlib import Path
from typing import Annotated

import typer

from deckodds.cli.examples import epilog
from deckodds.cli.flags import as_typed
from deckodds.cli.output import Json, answering

Game = Annotated[
    str,
    typer.Option(help="magic, yugioh, pokemon, lorcana, hearthstone, starwars or onepiece."),
]

cards_app = typer.Typer(
    help="The card data on this machine, for Magic or for another --game.",
    no_args_is_help=True,
    rich_markup_mode=None,
    epilog=epilog("cards"),
)


@cards_app.command(epilog="\b\nExample:\n  deckodds cards sync")
def sync(game: Game = "magic", json: Json = False) -> None:
    """Download every card, unless the data is current."""
    from deckodds.questions.cards import sync_cards

    answering(lambda: sync_cards(game), json=json)


@cards_app.command("import", epilog="\b\nExample:\n  deckodds cards import oracle-cards.jsonl.gz")
def import_(
    file: Annotated[Path, typer.Argument(help="JSON or JSON Lines, gzipped or not.")],
    game: Game = "magic",
    json: Json = False,
) -> None:
    """Read a file of the game's card service from disk."""
    from deckodds.questions.cards import import_cards

    answering(lambda: import_cards(file, game), json=json)


@cards_app.command(epilog=epilog("cards"))
def show(
    name: Annotated[list[str], typer.Argument(help="A card's name or number, or a face's name.")],
    game: Game = "magic",
    json: Json = False,
) -> None:
    """Print one card."""
    from deckodds.questions.cards import show_card

    answering(lambda: show_card(as_typed(" ".join(name)), game), json=json)
