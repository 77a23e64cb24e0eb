"""`deck`: what was read from a decklist."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.cards.card_effects import effect_lines, reading_of
from deckodds.cards.data.lookup import Lookup
from deckodds.model.card_data import Reach
from deckodds.model.deck import Card, Facts, total
from deckodds.model.faces import Reading
from deckodds.model.games import GAMES
from deckodds.model.messages import CommandOnly, Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.questions.answer import Answer
from deckodds.questions.options import DECKLIST, CardOptions, File, ListOptions
from deckodds.questions.question import question
from deckodds.questions.scenario.card_finder import data_for, finder_for
from deckodds.questions.scenario.library import build_library
from deckodds.questions.scenario.notes import describe_library
from deckodds.show.report import Cell, Table


@dataclass(frozen=True)
class DeckRequest(CardOptions, ListOptions):
    deck: Annotated[File, DECKLIST]


@dataclass(frozen=True)
class CardRow:
    name: str
    copies: int
    tags: list[str]
    effects: list[str]
    """What it does in a simulated game, in the effect notation."""
    unread: list[str]
    """Its text that was not turned into effects."""


@dataclass(frozen=True, kw_only=True, repr=False)
class DeckAnswer(Answer):
    game: str
    deck_size: int
    commanders: list[str]
    sideboard_size: int
    cards: list[CardRow]
    sideboard: list[CardRow]
    outside: list[CardRow]
    """The Extra Deck, or the leader and the base."""

    def _body(self) -> tuple[list[str], list[Table]]:
        title = "Commanders" if len(self.commanders) > 1 else "Commander"
        lines = [f"{title}: {listed(self.commanders)}"] if self.commanders else []
        parts = (
            ("Library", self.cards),
            (GAMES[self.game].outside, self.outside),
            ("Sideboard", self.sideboard),
        )
        return lines, [_table(title, cards) for title, cards in parts if cards]


def _table(title: str, cards: list[CardRow]) -> Table:
    columns: dict[str, list[Cell]] = {
        "Copies": [card.copies for card in cards],
        "Card": [card.name for card in cards],
        "Tags": [", ".join(card.tags) for card in cards],
        "Effects": [_effects(card) for card in cards],
    }
    filled = {name: cells for name, cells in columns.items() if set(cells) != {""}}
    return Table(title, list(filled), list(zip(*filled.values(), strict=True)))


def _effects(card: CardRow) -> str:
    unread = " (more is unread)" if card.effects else "(unread)"
    return " | ".join(card.effects) + (unread if card.unread else "")


@question(DeckRequest)
def deck(request: DeckRequest) -> DeckAnswer:
    """What was read from a decklist."""
    notes = Notes()
    lookup = Lookup(notes)
    read, game = build_library(request.deck, None, request, lookup, notes)
    data = data_for(read, game, request, lookup, notes)
    read = finder_for(read, data, request, notes, is_whole=True).deck
    names = [card.name for card in (*read.commanders, *read.cards, *read.sideboard, *read.outside)]
    facts = dict(zip(names, data.of(names, Reach.NETWORK), strict=True))
    unknown = [name for name, known in facts.items() if known is None]
    says_so = any(warning.startswith("There is no card data") for warning in notes.warnings)
    if unknown and game.has_turns and not says_so:
        notes.warn(
            Message(
                "There is no card data for {}.{} Their names and tags can be counted all the same.",
                listed(unknown),
                data.explain(unknown),
            )
        )
    describe_library(read, game, notes)
    if any(reading_of(known).unread for known in facts.values() if known):
        notes.assume(
            Message(
                "Unread text has no part in a simulated game.{}",
                CommandOnly(
                    " `deckodds cards show NAME` lists a real card's, and {json} every card's."
                ),
            )
        )
    headline = f"A {game.title} deck with {counted(read.size, 'card')} in the library"
    if read.outside and game.name == "yugioh":
        headline += f"{',' if read.sideboard else ' and'} {total(read.outside)} in the Extra Deck"
    if read.sideboard:
        headline += f" and {total(read.sideboard)} in the sideboard"
    return DeckAnswer(
        headline=headline,
        game=game.name,
        deck_size=read.size,
        commanders=[card.name for card in read.commanders],
        sideboard_size=total(read.sideboard),
        cards=[_row(card, facts[card.name]) for card in read.cards],
        sideboard=[_row(card, facts[card.name]) for card in read.sideboard],
        outside=[_row(card, facts[card.name]) for card in read.outside],
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _row(card: Card, facts: Facts | None) -> CardRow:
    reading = reading_of(facts) if facts else Reading(())
    tags = list(dict.fromkeys((*card.all_tags, *(facts.tags if facts else ()))))
    return CardRow(card.name, card.copies, tags, effect_lines(reading), list(reading.unread))
