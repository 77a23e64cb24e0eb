"""The cards that change the deal: a base, a leader, or one that sets the deck's size."""

import re
from dataclasses import replace

from deckodds.cards.data.lookup import Lookup
from deckodds.model.card_data import Reach
from deckodds.model.deck import Card, Deck, Facts
from deckodds.model.games import Game, Mulligan
from deckodds.model.messages import CommandOnly, Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed

_HAND = re.compile(r"Draw ([0-9]) (less|fewer|more) cards? in your starting hand")
_BOTTOM = re.compile(r"first action phase starts: Put ([0-9]) cards from your hand on the bottom")
_NO_MULLIGAN = re.compile(r"can.t take a mulligan")
_LEAST = re.compile(r"minimum deck size is (in|de)creased by ([0-9]{1,2}) cards")
_SIZE = re.compile(r"Your deck size (?:and starting Health are|is) ([0-9]{2})")
_REBUILDS = re.compile(
    r"Start of Game:? .*\b(?:Break into|Shuffle|Add [0-9]|Duplicate|Disappear|Consume)\b"
)
_TWIN_SUNS = 80
_STARTING_STAGES = {"OP13-079": "Mary Geoise"}
"""The type of Stage that a leader starts with. One Piece's index of cards has no rules text."""


def rules_for(deck: Deck, game: Game, lookup: Lookup, notes: Notes) -> Game:
    """The game as this deck plays it."""
    if game.name == "hearthstone":
        return _hearthstone([facts for _, facts in _known(deck.cards, lookup)], game, notes)
    outside = [facts for _, facts in _known(deck.outside, lookup)]
    if game.name == "starwars":
        if sum("leader" in facts.types for facts in outside) > 1:
            game = replace(game, deck=_TWIN_SUNS)
        for base in [facts for facts in outside if "base" in facts.types][:1]:
            game = _with_base(base, game, notes)
    if game.name == "onepiece" and outside:
        game = replace(game, life=dict(outside[0].numbers).get("life", 0))
    return game


def with_starting_stage(deck: Deck, lookup: Lookup, notes: Notes) -> Deck:
    """The deck, with the Stage that a One Piece leader starts with moved out of the library."""
    for leader in deck.outside:
        for kind in [kind for number, kind in _STARTING_STAGES.items() if number in leader.name]:
            stages = [
                (facts.mana_value, card)
                for card, facts in _known(deck.cards, lookup)
                if "stage" in facts.types and kind in facts.tags and card.copies
            ]
            if not stages:
                continue
            _, stage = max(stages, key=lambda each: each[0])
            notes.assume(
                f"{leader.name} starts with a {kind} Stage from the deck in play: the costliest, "
                f"{stage.name}."
            )
            rest = [replace(stage, copies=stage.copies - 1)] * (stage.copies > 1)
            cards = [kept for card in deck.cards for kept in (rest if card is stage else [card])]
            outside = (*deck.outside, replace(stage, copies=1))
            return replace(deck, cards=tuple(cards), outside=outside)
    return deck


def _known(cards: tuple[Card, ...], lookup: Lookup) -> list[tuple[Card, Facts]]:
    found = lookup.cards([card.line for card in cards], Reach.STORED)
    return [(card, each.facts) for card, each in zip(cards, found, strict=True) if each]


def _with_base(base: Facts, game: Game, notes: Notes) -> Game:
    text = base.printed[0].text
    if least := _LEAST.search(text):
        game = replace(game, deck=game.deck + int(least[2]) * (1 if least[1] == "in" else -1))
        notes.assume(f"The base {base.name} makes the deck {game.deck} cards.")
    changes = []
    if hand := _HAND.search(text):
        game = replace(game, hand=game.hand + int(hand[1]) * (1 if hand[2] == "more" else -1))
        changes.append(f"makes the opening hand {counted(game.hand, 'card')}")
    if _NO_MULLIGAN.search(text):
        game = replace(game, mulligan=Mulligan.NONE, title=f"{game.title} with {base.name}")
        changes.append("allows no mulligan")
    if bottom := _BOTTOM.search(text):
        game = replace(game, bottoms=int(bottom[1]))
        changes.append(f"has you bottom the {game.bottoms} that you need least, which do not count")
    if changes:
        notes.assume(f"The base {base.name} {listed(changes)}.")
    return game


def _hearthstone(cards: list[Facts], game: Game, notes: Notes) -> Game:
    for facts in cards:
        text = facts.printed[0].text
        if size := _SIZE.search(text):
            game = replace(game, deck=int(size[1]))
            notes.assume(f"{facts.name} makes the deck {game.deck} cards.")
        if _REBUILDS.search(text):
            notes.warn(
                Message(
                    "{} changes the deck as the game starts, which is not counted. For cards that "
                    "it adds, give the new total with {size}.",
                    facts.name,
                )
            )
        if "customize your very own" in text:
            notes.warn(
                Message(
                    "{} counts as costing 0.{}",
                    facts.name,
                    CommandOnly(" Give its modules' cost with {custom}."),
                )
            )
    return game
