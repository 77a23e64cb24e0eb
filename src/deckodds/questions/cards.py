"""`cards sync`, `cards import` and `cards show`: the card data on this machine."""

import re
from dataclasses import dataclass
from pathlib import Path

from deckodds.cards.card_effects import effect_lines, reading_of
from deckodds.cards.data import update
from deckodds.cards.data.bulk import BulkFile
from deckodds.cards.data.lookup import Lookup
from deckodds.cards.data.record import store_key
from deckodds.cards.data.source import source_of
from deckodds.cards.data.store import Store
from deckodds.cards.deck_data import real_facts
from deckodds.model import limits
from deckodds.model.card_data import Reach
from deckodds.model.deck import COLOURS, Facts
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.games import GAMES, Game, game_named
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed, quoted
from deckodds.questions.answer import Answer
from deckodds.show.report import Table

_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


@dataclass(frozen=True, kw_only=True, repr=False)
class StoredAnswer(Answer):
    cards: int
    """How many were read; 0 if the store was current."""
    path: str

    def _body(self) -> tuple[list[str], list[Table]]:
        return [f"The card data is in {self.path}"], []


@dataclass(frozen=True)
class Face:
    name: str
    cost: str
    type: str
    text: str


@dataclass(frozen=True, kw_only=True, repr=False)
class CardAnswer(Answer):
    name: str
    game: str
    mana_value: int
    types: list[str]
    produces: list[str]
    tags: list[str]
    """Those that the card data gives it."""
    numbers: dict[str, int]
    """Such as `level` or `hp`."""
    evolves_from: list[str]
    faces: list[Face]
    effects: list[str]
    """What it does in a simulated game, in the effect notation."""
    unread: list[str]
    """Its text that was not turned into effects."""

    def _body(self) -> tuple[list[str], list[Table]]:
        lines = []
        for face in self.faces:
            title = ["", face.name] if len(self.faces) > 1 else []
            lines += [*title, f"{face.type}  {face.cost}", *face.text.splitlines()]
        produces = f"; produces {', '.join(self.produces)}" if self.produces else ""
        figures = [f"{name} {number}" for name, number in self.numbers.items()]
        about = {"Figures": figures, "Tags": self.tags, "Evolves from": self.evolves_from}
        lines += ["", *[f"Mana value {self.mana_value}{produces}"] * (self.game == "magic")]
        lines += [f"{title}: {', '.join(words)}" for title, words in about.items() if words]
        for heading, part in (("Effects", self.effects or ["none"]), ("Unread", self.unread)):
            lines += ["", heading, *(f"  {line}" for line in part)] if part else []
        return lines, []


def _game_of(name: str) -> Game:
    game = game_named(name)
    if not game.has_turns:
        raise InputError(f"{game.title}'s deck is built in, and has no card data.", "game")
    return GAMES["magic"] if game.is_magic else game


def import_cards(file: Path, game: str = "magic") -> StoredAnswer:
    notes, game = Notes(), _game_of(game).name
    return _stored(update.import_file(file, game, notes), game, "", notes)


def sync_cards(game: str = "magic") -> StoredAnswer:
    notes, game = Notes(), _game_of(game).name
    bulk, version = update.sync(game, notes)
    date = _DATE.match(version or "")
    return _stored(bulk, game, f", as of {date[0]}" if date else "", notes)


def _stored(bulk: BulkFile | None, game: str, date: str, notes: Notes) -> StoredAnswer:
    if bulk and bulk.skipped:
        notes.assume(f"Left out: {counted(bulk.skipped, *source_of(game).left_out)}.")
    counts = {"card": bulk.cards, "set": bulk.sets} if bulk else {}
    stored = listed([counted(number, noun) for noun, number in counts.items() if number])
    return StoredAnswer(
        headline=(f"Stored {stored}" if bulk else "The card data is current") + date,
        cards=bulk.cards if bulk else 0,
        path=str(Store().path),
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def show_card(name: str, game: str = "magic") -> CardAnswer:
    if not store_key(name) or len(name) > limits.NAME_LENGTH or not name.isprintable():
        raise InputError(f"{quoted(name)} is no card's name. Give one, as in Sol Ring.", "name")
    notes = Notes()
    rules = _game_of(game)
    lookup, flag = Lookup(notes).for_game(rules), source_of(rules.name).flag
    title, facts = _card_named(name, rules, lookup, notes)
    if facts is None:
        reasons = lookup.explain([name])
        reasons += "".join(f" {warning}" for warning in notes.warnings if warning not in reasons)
        raise CardDataError(
            f"No {rules.title} card called {quoted(name)} is known.{reasons} Check the spelling "
            "and the --game, or get every "
            f"card with `deckodds cards sync{flag}` or `deckodds cards import FILE{flag}`.",
            "name",
        )
    if not rules.is_magic:
        faces = [Face(side.name, side.cost, side.type_line, side.text) for side in facts.printed]
    elif record := lookup.find([facts.name], Reach.STORED)[0]:
        faces = [
            Face(*(face.get(key, "") for key in ("name", "mana_cost", "type_line", "oracle_text")))
            for face in record.get("card_faces") or [record]
        ]
    else:
        (side,) = facts.printed
        faces = [Face(side.name, side.cost, side.type_line, "")]
        notes.assume("This card is built in, without its text; `deckodds cards sync` gets that.")
    reading = reading_of(facts)
    return CardAnswer(
        headline=title,
        name=title,
        game=rules.name,
        tags=list(facts.tags),
        numbers=dict(facts.numbers),
        evolves_from=list(facts.evolves_from),
        mana_value=facts.mana_value,
        types=sorted(facts.types),
        produces=[colour for colour in COLOURS if colour in facts.produces],
        faces=faces,
        effects=effect_lines(reading),
        unread=list(reading.unread),
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _card_named(name: str, game: Game, lookup: Lookup, notes: Notes) -> tuple[str, Facts | None]:
    if game.is_magic:
        (facts,) = real_facts([name], lookup, Reach.NETWORK, notes)
        return facts.name if facts else name, facts
    (found,) = lookup.cards([name], Reach.NETWORK)
    if found and found.is_guess:
        notes.assume("No printing with that name, set and number is known; this is the nearest.")
    return (found.name, found.facts) if found else (name, None)
