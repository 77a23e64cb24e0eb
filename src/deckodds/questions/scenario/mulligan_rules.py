"""Which hands a player may be dealt, by the game's rules and the options."""

import re

from deckodds.model.card_data import Reach
from deckodds.model.deck import total
from deckodds.model.errors import InputError
from deckodds.model.games import Game, Mulligan
from deckodds.model.goal import Cards, Count, Goal, Place, counts_of, with_deadline
from deckodds.model.messages import CommandOnly, Hint, Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed, quoted
from deckodds.query.finder import Finder
from deckodds.query.parser import parse_query
from deckodds.query.selection import Selection

USUAL_MOST = 2
BEST = "best"
"""As a rule to keep by, it leaves the mulligans to the player."""
_NO_POKEMON = re.compile("train|trein|dress|entren|allen|[eé]nerg", re.I)
"""Headings over Trainers and Energy, in the languages of the game's own exports."""


def check_mulligans(game: Game, number: int, field: str) -> None:
    """Refuses more mulligans than the game allows."""
    if number <= game.most_mulligans:
        return
    if game.mulligan is Mulligan.UNTIL_BASIC:
        reason = (
            f"In {game.title} nobody chooses to mulligan; the redraw for a Basic is counted by "
            "itself. Leave the mulligan options out."
        )
    elif game.mulligan is Mulligan.NONE:
        reason = f"{game.title} has no mulligan. Leave the mulligan options out."
    elif game.mulligan is not Mulligan.LONDON:
        reason = f"{game.title} allows at most 1 mulligan, not {number}."
    else:
        reason = (
            f"{game.title} with a hand of {game.hand} allows at most "
            f"{counted(game.most_mulligans, 'mulligan')}, not {number}."
        )
    raise InputError(reason, field)


def means_best(keep: str | None, finder: Finder, *, is_forced: bool) -> bool:
    """Whether `keep` leaves the mulligans to the player.

    Unless `is_forced`, a card or a tag called "best" comes first.
    """
    if keep is None or keep.strip().lower() != BEST:
        return False
    if not is_forced and (finder.names.named((BEST,)) or finder.names.tagged((BEST,))):
        finder.notes.warn(
            Message('{keep} {} is taken as the cards that this deck calls "{}".', BEST, BEST)
        )
        return False
    if not finder.is_played:
        raise InputError(
            Message(
                "{keep} {} needs the games played. Ask {deckodds simulate}, or "
                "{deckodds mulligan} with {count_only} for the exact chance under the best "
                "mulligans.",
                BEST,
            ),
            "keep",
        )
    return True


def hand_rule(text: str, finder: Finder, field: str) -> Goal:
    """The text as a goal for the opening hand. A deadline in it is refused."""
    rule = with_deadline(parse_query(text, finder, field), Place.OPENING_HAND)
    for count in counts_of(rule):
        if count.when is not Place.OPENING_HAND:
            raise InputError(
                Message(
                    "A hand is judged before any draw, so {} can have no deadline. For later "
                    "turns, put it in the query of {deckodds chance} or {deckodds simulate}.",
                    quoted(count.text),
                ),
                field,
            )
    return rule


def basic_in_hand(game: Game, finder: Finder, notes: Notes) -> Count | None:
    """The count that every opening hand meets, in a game that redraws for a Basic."""
    if game.mulligan is not Mulligan.UNTIL_BASIC:
        return None
    basics = finder.names.tagged(("basic",))
    if basics is None:
        notes.warn(
            Message(
                "No card is tagged #basic or known to be one, so the redraw of a hand without a "
                "Basic Pokémon is not counted.{} To name your Basics, {}, or {}.",
                finder.explain([]),
                Hint("group", ("basic",)),
                game.how_to_get_cards,
            )
        )
        return None
    cards: Cards = finder.settle(Selection(basics.members), "#basic", "group")
    notes.assume("The opening hand is redrawn until it holds a #basic.")
    _warn_of_other_basics(cards.members, finder, notes)
    if others := _tagged_by_data("may start", finder):
        names = listed([finder.deck.cards[at].name for at in sorted(others)])
        notes.assume(f"A hand is also kept for {names}, which can start the game in play.")
        cards = Cards(cards.members | others, cards.text)
    return Count(cards, when=Place.OPENING_HAND, text="#basic in opening hand")


def _tagged_by_data(tag: str, finder: Finder) -> frozenset[int]:
    facts = finder.facts(Reach.STORED)
    return frozenset(at for at, known in enumerate(facts) if known and tag in known.tags)


def _warn_of_other_basics(basics: frozenset[int], finder: Finder, notes: Notes) -> None:
    """Warns of cards that may be Basics too, unless the user has tagged the Basics."""
    if basics - _tagged_by_data("basic", finder):
        return
    deck = finder.deck
    cards = zip(deck.cards, finder.facts(Reach.STORED), strict=True)
    unknown = [card for card, known in cards if card.copies and not (known or card.is_filler)]
    if names := [card.name for card in unknown if not _NO_POKEMON.match(" ".join(card.headings))]:
        notes.warn(
            Message(
                "With no card data, these are taken to be no Basics: {}.{} If one is, {}.",
                listed(names),
                finder.explain(names),
                Hint("group", ("basic",)),
            )
        )
    if unnamed := deck.unnamed + total(card for card in deck.cards if card.is_filler):
        notes.warn(
            Message(
                "The {} unnamed cards are taken to hold no Basic, which bears on the redraw. If "
                "they do, name them{}.",
                unnamed,
                CommandOnly(', as in {copies} "..., 8 Starter #basic"'),
            )
        )


def cards_dealt_first(game: Game, finder: Finder, notes: Notes) -> frozenset[int]:
    """Hearthstone's Quests, which every opening hand holds."""
    quests = _tagged_by_data("quest", finder) if game.name == "hearthstone" else frozenset[int]()
    cards = [card for at in sorted(quests) if (card := finder.deck.cards[at]).copies]
    if total(cards) > game.hand:
        raise InputError(
            f"The deck has {total(cards)} Quests, which start in hand, but a hand is {game.hand}. "
            "Take some out.",
            "deck",
        )
    if cards:
        notes.assume(
            f"A Quest starts in the opening hand, in the place of another card: "
            f"{listed([card.name for card in cards])}. A mulligan may swap it away, unless the "
            "question asks for it."
        )
    return quests


def check_not_first(cards: frozenset[int], first: frozenset[int], field: str) -> None:
    if cards & first:
        raise InputError(
            "Games that are played cannot change the number of Quests. Ask once for each list.",
            field,
        )


def assume_taken(game: Game, taken: int, notes: Notes, *, is_held: bool) -> None:
    if taken and is_held and game.mulligan is Mulligan.SWAP:
        notes.assume("You have made your one swap, and the hand that you hold came of it.")
    elif taken:
        notes.assume(f"You have taken {counted(taken, 'mulligan')}.")


def describe_mulligan(game: Game, *, is_played: bool = False) -> str:
    if game.mulligan is Mulligan.WHOLE_HAND:
        return "A mulligan replaces the whole hand, at no cost."
    which = "you need least" if is_played else "leave the best chance"
    if game.mulligan is Mulligan.SWAP:
        return (
            f"The mulligan is a swap: you set aside the cards that {which}, if any, draw as many, "
            "and then shuffle them back. The new cards count as part of the opening hand."
        )
    cost = "each mulligan after the first, which is free" if game.free_mulligan else "each mulligan"
    return (
        f"London mulligan: you see a new {game.hand} and bottom one card for {cost}. You bottom "
        f"those that {which}, not knowing your draws, and they do not count."
    )


def no_basic_error() -> InputError:
    return InputError(
        "No opening hand can hold a #basic, so the redraw never ends. Add a Basic.", "deck"
    )
