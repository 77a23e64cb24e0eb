"""Feeds one parser with atheris. Anything it raises but a DeckoddsError is a finding."""

import contextlib
import os
import sys
import tempfile
from functools import cache
from io import BytesIO

import atheris

with atheris.instrument_imports(include=["deckodds"]):
    import deckodds
    from deckodds.cards.card_effects import effect_lines, reading_of
    from deckodds.cards.data.lookup import Lookup
    from deckodds.cards.deck_data import DeckData
    from deckodds.cards.notation.reader import read
    from deckodds.cards.notation.writer import write_all
    from deckodds.cards.oracle.reader import read_text
    from deckodds.cards.printed import Typed
    from deckodds.decklists.files import read_stream
    from deckodds.decklists.read import read_deck
    from deckodds.model.deck import Card, Deck, Facts
    from deckodds.model.faces import Printed
    from deckodds.model.games import GAMES
    from deckodds.model.notes import Notes
    from deckodds.model.poker import PLAYING_CARDS
    from deckodds.query.copies import parse_copies
    from deckodds.query.finder import Finder, Unknown
    from deckodds.query.parser import parse_cards, parse_known, parse_query

_COPIES = (
    '4 A #x, 3 B #x #card draw, 2 "Fire and Ice", 2 Ebb // Flow, 0 C, 1 No, 1 Mana Crypt, '
    "4 Sol Ring, 8 Forest, 12 land"
)
_KINDS = ("Sorcery", "Land", "Artifact", "Creature", "Enchantment Saga", "Planeswalker")


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


def _allowing_refusal() -> contextlib.suppress:
    return contextlib.suppress(deckodds.DeckoddsError)


@cache
def _deck(game: str) -> tuple[Deck, DeckData]:
    notes = Notes()
    cards = PLAYING_CARDS if game == "poker" else tuple(parse_copies(_COPIES, "copies", notes))
    deck = Deck(cards, sideboard=(Card("Side Card", 1),), game=game)
    return deck, DeckData(deck, GAMES[game], {}, Lookup(notes), notes)


def query(data: bytes) -> None:
    """The parser alone, in each of its settings. Counting would take most of the time."""
    for parse, game, is_played in (
        (parse_query, "magic", False),
        (parse_query, "magic", True),
        (parse_query, "poker", False),
        (parse_cards, "magic", False),
        (parse_known, "magic", False),
    ):
        finder = Finder(*_deck(game), Notes(), Unknown.BLANK)
        finder.is_played = is_played
        with _allowing_refusal():
            parse(_text(data), finder, "query")


def chance(data: bytes) -> None:
    deckodds.probability(_text(data), copies=_COPIES)


def copies(data: bytes) -> None:
    deckodds.probability("A", copies=_text(data))


def decklist(data: bytes) -> None:
    read_deck(read_stream(BytesIO(data), "deck"), Notes(), lambda name: None)


def oracle(data: bytes) -> None:
    """As a real card's text, and as a custom one's."""
    kind = _KINDS[len(data) % len(_KINDS)]
    for shape in (Printed, Typed):
        card = shape("Sample", "{1}{G}", kind, _text(data))
        write_all(read_text(card, frozenset(kind.lower().split())).effects)


def _read_as(game: str, kinds: tuple[str, ...], data: bytes) -> None:
    kind = kinds[len(data) % len(kinds)]
    printed = Printed("Sample", "", kind, _text(data))
    facts = Facts(frozenset(kind.lower().split()), name="Sample", printed=(printed,), game=game)
    effect_lines(reading_of(facts))


def pokemon(data: bytes) -> None:
    _read_as("pokemon", ("Trainer Item", "Trainer Stadium", "Basic Pokemon"), data)


def yugioh(data: bytes) -> None:
    _read_as("yugioh", ("Normal Spell", "Continuous Spell", "Effect Monster"), data)


def notation(data: bytes) -> None:
    write_all(read(_text(data), frozenset(_KINDS[len(data) % 4].lower().split())))


def main() -> None:
    parsers = query, chance, copies, decklist, oracle, pokemon, yugioh, notation
    targets = {each.__name__: each for each in parsers}
    target = targets.get(sys.argv.pop(1) if len(sys.argv) > 1 else "")
    if target is None:
        sys.exit(f"Name one of {', '.join(targets)}.")

    def attempt(data: bytes) -> None:
        with _allowing_refusal():
            target(data)

    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DECKODDS_OFFLINE="1", DECKODDS_HOME=home)
        atheris.Setup(sys.argv, attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
