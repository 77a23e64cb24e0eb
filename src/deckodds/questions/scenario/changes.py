"""`--compare`: the same deck with some cards added or taken out."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.exact.odds import Deal
from deckodds.model.card_data import IsCard
from deckodds.model.deck import Card, Deck
from deckodds.model.errors import InputError
from deckodds.model.goal import Cards, Goal, counts_of
from deckodds.model.messages import CommandOnly, Message, with_hint
from deckodds.model.names import faces_of, key_of
from deckodds.model.notes import Notes
from deckodds.model.words import copies_of, counted, quoted
from deckodds.query.copies import parse_copies
from deckodds.query.finder import Finder
from deckodds.query.parser import parse_cards
from deckodds.questions.scenario.known_cards import check_alike


def read_changes(
    text: str, deck: Deck, is_card: IsCard | None, notes: Notes
) -> tuple[Deck, list[Card]]:
    """The deck with 0 copies of each card that the changes bring in, and the changes."""
    changes = parse_copies(text, "compare", notes, signed=True)
    cards = {key_of(card.name): card for card in deck.cards}
    sideboard = {key_of(card.name): card for card in deck.sideboard}
    taken = {*cards, *(face for key in cards for face in faces_of(key))}
    taken |= {key_of(word) for card in deck.cards for word in (*card.all_tags, *card.aliases)}
    sideboard = {
        key_of(alias): card
        for card in deck.sideboard
        for alias in card.aliases
        if key_of(alias) not in taken
    } | sideboard
    for change in changes:
        key = key_of(change.name)
        if change.name.startswith("#"):
            continue
        is_real = is_card and not taken & {key, *faces_of(key)[:1]} and is_card(change.name)
        is_alias = any(key in map(key_of, card.aliases) for card in deck.cards)
        is_new = not is_alias and (change.tags or key in sideboard or is_real)
        if key not in cards and change.copies > 0 and is_new:
            card = sideboard.get(key, change)
            new = replace(card, copies=0, tags=(*card.tags, *change.tags))
            cards.setdefault(key_of(card.name), new)
        elif change.tags:
            raise InputError(
                Message(
                    "Only a new card takes tags in {compare}. To tag {}, use {group}.",
                    quoted(change.name),
                ),
                "compare",
            )
    return replace(deck, cards=tuple(cards.values())), changes


def cards_changed(change: Card, finder: Finder) -> Cards:
    try:
        cards = parse_cards(change.name, finder, "compare")
    except InputError as error:
        hint = CommandOnly(' To bring in a new card, give it a tag: "+2 New #ramp".') * (
            change.copies > 0
        )
        raise InputError(with_hint(error.message, hint), "compare") from None
    if not cards.members:
        raise InputError(f"No card in the deck is {quoted(change.name)}.", "compare")
    return cards


def changed(deal: Deal, goal: Goal, changes: Sequence[Card], finder: Finder) -> Deal:
    """The deal with the changes made in place of cards that the question does not name."""
    sets = [count.cards.members for count in counts_of(goal, deal.keep, deal.given, deal.dealt)]
    held = [deal.held_of(card) for card in range(len(deal.copies))]
    copies = list(deal.copies)
    touched = set[int]().union(*sets)
    for change in sorted(changes, key=lambda change: change.copies < 0):
        cards = cards_changed(change, finder)
        check_alike(cards, sets, "compare")
        if change.copies > 0 and not any(cards.members & members for members in sets):
            finder.notes.warn(
                f"The question does not count {quoted(change.name)}, so adding it changes nothing."
            )
        touched |= cards.members
        free = sum(copies[card] - held[card] for card in cards.members)
        if free + change.copies < 0:
            raise too_few_error(-change.copies, change.name, free)
        left = change.copies
        for card in sorted(cards.members):
            step = max(left, held[card] - copies[card])
            copies[card] += step
            left -= step
    fixed = sum(copies[card] if card in touched else held[card] for card in range(len(copies)))
    if fixed > deal.size:
        added = sum(change.copies for change in changes)
        raise InputError(
            Message(
                "{compare} adds {} in place of cards that the question does not name, but there "
                'are only {} of those. Say which to take out, as in "+2 A, -2 B".',
                counted(added, "card"),
                added - fixed + deal.size,
            ),
            "compare",
        )
    finder.properties.warn_of_changed_sources(copies)
    return replace(deal, copies=tuple(copies))


def too_few_error(wanted: int, name: str, there: int) -> InputError:
    """For a change that takes out more copies than the library has."""
    return InputError(
        Message(
            "{compare} takes out {} of {}, but the library has {}.",
            copies_of(wanted),
            quoted(name),
            there,
        ),
        "compare",
    )
