"""Which of a deck's lands each card can search for."""

import re
from collections.abc import Sequence

from deckodds.cards.card_effects import reading_of
from deckodds.cards.notation.parts import parts_of
from deckodds.cards.printed import BASIC_TYPES, words_in
from deckodds.model.card_data import Fetches
from deckodds.model.deck import Card, Facts
from deckodds.model.effects import Ability, Move, Trigger, Zone
from deckodds.model.filters import Is, Named, Tagged, Test, Within
from deckodds.model.names import key_of, tag_key

_LAND_WORDS = frozenset({"land", "basic", *BASIC_TYPES})
_LAND_WORDS |= {"cave", "desert", "gate", "lair", "locus", "planet", "sphere", "town"}
_SEARCH = re.compile(r"search|cycling", re.I)
_FOR_A_LAND = re.compile(rf"search your library for [^.]*\b(?:{'|'.join(_LAND_WORDS)})\b", re.I)
_AT_HAND = (Zone.HAND, Zone.BATTLEFIELD, Zone.TAPPED)
_BY_MISHAP = (Trigger.DIES, Trigger.ANOTHER_DIES)


def fetches(cards: Sequence[Card], facts: Sequence[Facts | None], *, lands_only: bool) -> Fetches:
    """The lands that each card can fetch. Tutors for any card are left out.

    `lands_only` leaves out the spells that fetch, too.
    """
    # In the library a card has only its front.
    lands = {
        place: types
        for place, known in enumerate(facts)
        if known and "land" in (types := frozenset(words_in(known.printed[0].type_line)))
    }
    found: Fetches = {}
    for place, known in enumerate(facts):
        if not known or (lands_only and "land" not in known.types):
            continue
        text = " ".join(side.notation or side.text for side in known.printed)
        if not _SEARCH.search(text):  # which spares most cards the grammar
            continue
        if searches := _land_searches(known):
            found[place] = frozenset(
                land
                for land, types in lands.items()
                for tests in searches
                if all(_passes(test, cards[land], types) for test in tests)
            )
        elif _FOR_A_LAND.search(text):
            found[place] = None
    return found


def _land_searches(facts: Facts) -> list[tuple[Test, ...]]:
    return [
        tests
        for face in reading_of(facts).faces
        for ability in face.effects
        if isinstance(ability, Ability) and ability.trigger not in _BY_MISHAP
        for move in parts_of(ability.steps)
        if isinstance(move, Move) and move.origin is Zone.LIBRARY and move.to in _AT_HAND
        for tests in move.cards
        if any(map(_may_name_a_land, tests))
    ]


def _may_name_a_land(test: Test) -> bool:
    if isinstance(test, Is):
        return test.word in _LAND_WORDS and not test.negated
    return isinstance(test, Named | Tagged)


def _passes(test: Test, land: Card, types: frozenset[str]) -> bool:
    match test:
        case Is(word, negated):
            is_so = word in (*types, "permanent", "colorless")
            return is_so != negated
        case Named(name):
            return key_of(name) == key_of(land.name)
        case Tagged(tag):
            return tag_key(key_of(tag)) in [tag_key(key_of(each)) for each in land.all_tags]
        case Within(stat, least):
            return stat == "mv" and least <= 0
