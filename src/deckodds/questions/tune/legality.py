"""How many copies of a card a deck may have."""

import re
from collections.abc import Iterable

from deckodds.model.card_data import Reach
from deckodds.model.deck import Card, Facts
from deckodds.questions.chance.situation import Situation

_OWN_LIMIT = re.compile(r"A deck can have (?:any number of|(?:up to|only) (\w+)) cards? named")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_BASIC_ENERGY = re.compile(
    r"(?:basic )?(?:grass|fire|water|lightning|psychic|fighting|darkness|metal|fairy) energy", re.I
)


def limits_of(places: Iterable[int], situation: Situation) -> dict[int, int]:
    """For those of these cards that have one. A label or a card of the user's own has none."""
    facts = situation.finder.facts(Reach.NETWORK)
    found = {at: _limit(situation.deck.cards[at], facts[at], situation) for at in places}
    return {at: most for at, most in found.items() if most is not None}


def _limit(card: Card, facts: Facts | None, situation: Situation) -> int | None:
    most = situation.game.most_copies
    if most is None or card.is_filler or _BASIC_ENERGY.fullmatch(card.name):
        return None
    if facts and facts.is_custom:
        facts = situation.finder.real_card(card.name)
        if not facts:
            return None
    if not facts:
        # With no data, a list's names are taken as cards, and one past the limit as exempt.
        is_listed = situation.request.deck is not None and card.copies > 0
        return most if is_listed and card.copies <= most else None
    if not facts.name or "basic" in facts.types:
        return None
    if own := _OWN_LIMIT.search(facts.printed[0].text):
        return _NUMBERS.index(own[1]) + 1 if own[1] in _NUMBERS else None
    return most
