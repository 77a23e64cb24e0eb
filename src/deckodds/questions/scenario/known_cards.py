"""`--holding` and `--gone`: cards that are out of the library."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckodds.model.deck import Card, Deck
from deckodds.model.errors import DeckoddsError, InputError
from deckodds.model.goal import Cards, Count
from deckodds.model.words import copies_of, quoted
from deckodds.query.finder import Finder
from deckodds.query.parser import parse_known

_OTHERS = re.compile(r"\bothers?(?= *(?:,|$))", re.I)
_JUST_OTHERS = re.compile(r"(?:^|,) *+(?:[0-9]++x? ++)?others? *+(?:,|$)", re.I)


def with_others_named(deck: Deck, groups: Sequence[str], *known: str | None) -> Deck:
    """The deck with its unnamed cards called Other, if the known cards speak of them."""
    if not deck.unnamed or not any(_OTHERS.search(text) for text in known if text):
        return deck
    if _knows_other(deck, [group.partition("=")[0].strip('#" ') for group in groups]):
        return deck
    return replace(deck, cards=(*deck.cards, Card("Other", deck.unnamed)), unnamed=0)


def _knows_other(deck: Deck, more_tags: Sequence[str] = ()) -> bool:
    """Whether a card or a tag is called so."""
    words = [word for card in deck.cards for word in (card.name, *card.all_tags)]
    return any(_OTHERS.fullmatch(word) for word in (*words, *more_tags))


def name_the_rest(deck: Deck, missing: int) -> str:
    """Advice for a hand that names too few cards."""
    has_others = deck.unnamed or _knows_other(deck)
    return "Name the rest too" + (f', as in "{missing} other"' if has_others else "")


def read_known(text: str | None, finder: Finder, field: str) -> list[Count]:
    if text is None:
        return []
    try:
        return parse_known(text, finder, field)
    except DeckoddsError:
        if not _JUST_OTHERS.search(text) or _knows_other(finder.deck):
            raise
        raise InputError(
            '"other" stands for unnamed cards, and this deck has none. Name each card.', field
        ) from None


def check_alike(cards: Cards, counted_sets: Sequence[frozenset[int]], field: str) -> None:
    """Refuses a tag that stands for single cards, if it matters to the question which they are."""
    if any(cards.members & other and not cards.members <= other for other in counted_sets):
        raise InputError(
            f"{quoted(cards.text)} stands for several cards, and the question tells them apart. "
            "Say which by name.",
            field,
        )


def take_out(
    held: Sequence[Count],
    gone: Sequence[Count],
    copies: Sequence[int],
    counted_sets: Sequence[frozenset[int]],
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """How many of each card are held, and how many gone."""
    left = list(copies)
    taken = {"holding": [0] * len(copies), "gone": [0] * len(copies)}
    entries = [("holding", entry) for entry in held] + [("gone", entry) for entry in gone]
    # Names before tags, so that a tag does not use up a card that is named too.
    for field, entry in sorted(entries, key=lambda pair: len(pair[1].cards.members)):
        members = entry.cards.members
        check_alike(entry.cards, counted_sets, field)
        wanted = entry.least
        if wanted > sum(left[card] for card in members):
            there = sum(copies[card] for card in members)
            known = wanted + there - sum(left[card] for card in members)
            raise InputError(
                f"The cards held and gone take {copies_of(known)} of {quoted(entry.cards.text)}, "
                f"but the deck has {there}.",
                field,
            )
        for card in sorted(members):
            number = min(wanted, left[card])
            left[card] -= number
            taken[field][card] += number
            wanted -= number
    return tuple(taken["holding"]), tuple(taken["gone"])
