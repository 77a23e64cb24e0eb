"""Each game's usual questions, as the fields of Draw odds that ask them."""

from typing import NamedTuple

from deckodds.model.card_data import Reach
from deckodds.model.games import Game
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import VERSION, Values
from deckodds.web.forms.usual_decks import usual, usual_basics, usual_keep

_POKER_HANDS = ("pair", "two pair", "three of a kind", "straight", "flush", "full house")


class _Cards(NamedTuple):
    """A set of cards that a question is about."""

    label: str
    copies: int
    """With the label, it stands in where there is no list."""
    term: str = ""
    """What picks it from a list that has card data."""


class _Question(NamedTuple):
    words: str
    rows: list[tuple[_Cards, Values]]
    fields: Values


def usual_questions(game: Game, deck: OpenDeck | None) -> dict[str, Values]:
    """By their words. One that the list has no cards or no card data for is left out."""
    if not game.has_turns:
        hands = {name.capitalize(): {"rows": "1", "name1": name} for name in _POKER_HANDS}
        seven = {"rows": "1", "name1": "flush", "hand_size": "7"}
        return {
            words: {"v": VERSION} | row
            for words, row in (hands | {"Flush in seven cards": seven}).items()
        }
    found = {each.words: _fields(each, game, deck) for each in _questions(game, deck)}
    return {words: fields for words, fields in found.items() if fields}


def _fields(question: _Question, game: Game, deck: OpenDeck | None) -> Values:
    values = {"v": VERSION, "rows": str(len(question.rows))} | question.fields
    for row, (cards, more) in enumerate(question.rows, start=1):
        if deck and not _can_pick(cards.term, deck):
            return {}
        own = {"name": cards.term} if deck else {"name": cards.label, "copies": str(cards.copies)}
        values |= {f"{name}{row}": value for name, value in (own | more).items()}
    return values | ({} if deck else usual_basics(game))


def _can_pick(term: str, deck: OpenDeck) -> bool:
    if term.startswith(("mv", "type:")) and None in deck.finder.facts(Reach.STORED):
        return False
    return term.startswith("mv") or term in deck.view.choices


def _questions(game: Game, deck: OpenDeck | None) -> list[_Question]:
    numbers, name = usual(game), deck.favourites()[0] if deck else ""
    key = _Cards("Key card", numbers.key, name)
    opener = _Question("My key card in the opening hand", [(key, {})], {})
    one, two = _Cards("One-drop", 8, "mv=1"), _Cards("Two-drop", 8, "mv=2")
    curve = [(one, {"by": "1"}), (two, {"by": "2"})]
    if game.is_magic:
        land = _Cards("Land", numbers.copies, "type:land")
        least, most = map(str, usual_keep(game))
        return [
            opener,
            _Question("Three lands by turn 3", [(land, {"least": "3"})], {"turn": "3"}),
            _Question(
                f"A hand with {least} to {most} lands", [(land, {"least": least, "most": most})], {}
            ),
        ]
    match game.name:
        case "yugioh":
            starter, trap = _Cards("Starter", 12, "#starter"), _Cards("Hand trap", 9, "#hand trap")
            second = {"turn": "1", "seat": "draw"}
            return [
                opener,
                _Question("A starter in the opening hand", [(starter, {})], {}),
                _Question("A starter and a hand trap", [(starter, {}), (trap, {})], {}),
                _Question("My key card, going second", [(key, {})], second),
                _Question(
                    "No monster in the opening hand",
                    [(_Cards("Monster", 20, "type:monster"), {"most": "0"})],
                    {},
                ),
            ]
        case "pokemon":
            copies = (
                next((c.copies for c in deck.view.deck.cards if c.name == name), 0) if deck else 2
            )
            few = key._replace(copies=copies)
            energy = _Cards("Energy", numbers.copies, "type:energy")
            return [
                opener,
                _Question("A copy is prized", [(key, {"prized": "1"})], {}),
                _Question(
                    "Every copy is prized", [(few, {"prized": "1", "least": str(copies)})], {}
                ),
                _Question("An Energy on turn 1", [(energy, {})], {"turn": "1"}),
            ]
        case "lorcana":
            ink = _Cards("Inkable", numbers.copies, "#inkable")
            return [
                opener,
                _Question("Four ink by turn 4", [(ink, {"least": "4"})], {"turn": "4"}),
                _Question("A one-drop and a two-drop, with the swap", curve, {"swap": "1"}),
            ]
        case "hearthstone":
            return [
                opener,
                _Question("A one-drop and a two-drop, with the swap", curve, {"swap": "1"}),
            ]
        case "starwars":
            cheap = _Cards("Costs 2 or less", 14, "mv<=2")
            return [opener, _Question("A play for the first round", [(cheap, {})], {})]
        case _:
            return [opener, _Question("A one-cost card on turn 1", [(one, {})], {"turn": "1"})]
