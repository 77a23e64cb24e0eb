"""What a custom card's `effects` tell before any game is played."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from deckodds.cards.card_effects import reading_of
from deckodds.cards.notation.parts import parts_of
from deckodds.cards.notation.phrases import cards
from deckodds.cards.notation.reader import read
from deckodds.cards.notation.vocabulary import COMMON_TYPES
from deckodds.cards.oracle.kinds import HEADS, known_kinds
from deckodds.cards.other_games.faces import DERIVED_TYPES
from deckodds.cards.printed import words_in
from deckodds.model.deck import Facts
from deckodds.model.effects import (
    Ability,
    Add,
    ChooseColour,
    Counters,
    Effect,
    Lasting,
    Palette,
    Trigger,
)
from deckodds.model.faces import Face
from deckodds.model.filters import Is, Measure, Test
from deckodds.model.names import near_names
from deckodds.model.words import quoted


def with_mana_abilities(facts: Facts) -> Facts:
    """The facts, with the colours of the card's mana abilities. Raises on faulty notation."""
    face = reading_of(facts).faces[0]
    effects = face.effects
    if Measure.X in parts_of(effects):  # only here is the card's cost known
        read(facts.printed[0].notation or "", face.types, facts.printed[0].cost)
    abilities = tuple(effect for effect in effects if _may_be_mana_ability(effect, facts))
    made = {
        mana
        for add in parts_of(abilities, (Face, Lasting))
        if isinstance(add, Add)
        for mana in add.mana
    }
    choices = [each for each in effects if isinstance(each, ChooseColour) and not each.imprint]
    if Palette.CHOSEN in made and choices:
        made = made - {Palette.CHOSEN} | {choices[0].colours}
    colours = "".join(mana for mana in made if isinstance(mana, str))
    return replace(
        facts,
        produces=facts.produces | frozenset(colours),
        produces_identity=Palette.IDENTITY in made,
        may_produce_more=any(isinstance(mana, Palette) for mana in made - {Palette.IDENTITY}),
    )


def _may_be_mana_ability(effect: Effect, facts: Facts) -> bool:
    if not isinstance(effect, Ability) or effect.trigger is not Trigger.ACTIVATED:
        return False
    uses_counters = any(isinstance(cost, Counters) for cost in effect.costs)
    return not effect.in_graveyard and not (uses_counters and "planeswalker" in facts.types)


def doubts(facts: Facts, own_types: frozenset[str]) -> Iterator[str]:
    """Yield a warning for each filter that may miss its cards. `own_types` are known types too."""
    parts = list(parts_of(reading_of(facts).faces[0].effects, closed=()))
    tokens = [part for part in parts if isinstance(part, Face)]
    known = _magic_types().union(own_types, *(token.types for token in tokens))
    known |= set() if facts.game == "magic" else DERIVED_TYPES
    for part in parts:
        if isinstance(part, Is) and part.word not in known:
            near = near_names(part.word, sorted(known), parts_too=False)
            hint = f"Did you mean {near[0]}?" if near else "A name goes in quotes, a tag after #."
            yield f"{quoted(part.word)} is read as a word of the type line. {hint}"
        elif isinstance(part, tuple) and _is_lopsided(part):
            yield f"Each side of `or` stands alone in `{cards(part)}`. Repeat what holds for both."


@cache
def _magic_types() -> frozenset[str]:
    return COMMON_TYPES.union(*map(words_in, known_kinds().difference(HEADS)))


def _is_lopsided(groups: tuple[object, ...]) -> bool:
    """Whether it is a filter like `basic Plains or Island`."""
    sizes = {
        len(group)
        for group in groups
        if isinstance(group, tuple) and all(isinstance(test, Test) for test in group)
    }
    return 1 in sizes and len(sizes) > 1
