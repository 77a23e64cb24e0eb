"""`cards sync`, `cards import` and `cards show`: the card data on this machine."""

from dataclasses import dataclass
from pathlib import Path

from deckodds.cards import updating
from deckodds.cards.bulk import BulkFile
from deckodds.cards.deck_data import real_facts
from deckodds.cards.lookup import Lookup
from deckodds.cards.reading import effect_lines, reading_of
from deckodds.cards.record import store_key
from deckodds.cards.store import Store
from deckodds.model import limits
from deckodds.model.card_data import Reach
from deckodds.model.deck import COLOURS
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.notes import Notes
from deckodds.model.words import counted, quoted
from deckodds.questions.answer import Answer
from deckodds.show.report import Table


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
    mana_value: int
    types: list[str]
    produces: list[str]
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
        lines += ["", f"Mana value {self.mana_value}{produces}"]
        for heading, part in (("Effects", self.effects or ["none"]), ("Unread", self.unread)):
            lines += ["", heading, *(f"  {line}" for line in part)] if part else []
        return lines, []


def import_cards(file: Path) -> StoredAnswer:
    notes = Notes()
    return _stored(updating.import_file(file, notes), "", notes)


def sync_cards() -> StoredAnswer:
    notes = Notes()
    bulk, date = updating.sync(notes)
    return _stored(bulk, f", as of {date[:10]}", notes)


def _stored(bulk: BulkFile | None, date: str, notes: Notes) -> StoredAnswer:
    if bulk and bulk.skipped:
        notes.assume(
            f"Left out: {counted(bulk.skipped, 'token or art card', 'tokens and art cards')}."
        )
    return StoredAnswer(
        headline=(f"Stored {counted(bulk.cards, 'card')}" if bulk else "The card data is current")
        + date,
        cards=bulk.cards if bulk else 0,
        path=str(Store().path),
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def show_card(name: str) -> CardAnswer:
    if not store_key(name) or len(name) > limits.NAME_LENGTH or not name.isprintable():
        raise InputError(f"{quoted(name)} is no card's name. Give one, as in Sol Ring.", "name")
    notes = Notes()
    lookup = Lookup(notes)
    (facts,) = real_facts([name], lookup, Reach.NETWORK, notes)
    if facts is None:
        reasons = lookup.explain([name])
        reasons += "".join(f" {warning}" for warning in notes.warnings if warning not in reasons)
        raise CardDataError(
            f"No card called {quoted(name)} is known.{reasons} Check the spelling, or get every "
            "card with `deckodds cards sync` or `deckodds cards import FILE`.",
            "name",
        )
    (record,) = lookup.find([facts.name], Reach.STORED)
    if record:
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
        headline=facts.name,
        name=facts.name,
        mana_value=facts.mana_value,
        types=sorted(facts.types),
        produces=[colour for colour in COLOURS if colour in facts.produces],
        faces=faces,
        effects=effect_lines(reading),
        unread=list(reading.unread),
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )
