"""Libraries that differ from a setup's in a few cards.

A new card takes the very place of an old one, so two libraries see nearly the same shuffles.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from deckodds.model.faces import Reading
from deckodds.model.goal import counts_of
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.codes import NONE


def can_start(setup: Setup) -> bool:
    """Whether some opening hand can end the redraw for a Basic."""
    return all(
        setup.hand and not count.cards.members.isdisjoint(setup.library)
        for count in counts_of(setup.redraw)
    )


def is_land(card: PlayedCard | Reading) -> bool:
    """Whether either side of the card is a land."""
    return any("land" in face.types for face in card.faces)


def is_spell(card: PlayedCard) -> bool:
    return any("land" not in face.types for face in card.faces)


def spare_places(library: Sequence[int], idle: Collection[int], gaps: Collection[int]) -> list[int]:
    """The library's places of idle cards, in the order that they give way.

    Cards in `gaps` come last, since one that is not played in full may not be idle at all.
    """
    places = [at for at, card in reversed(list(enumerate(library))) if card in idle]
    return sorted(places, key=lambda at: library[at] in gaps)


def cards_between(first: Setup, second: Setup) -> set[int]:
    """The cards that the two libraries have different numbers of."""
    ours, theirs = Counter(first.library), Counter(second.library)
    return {*(ours - theirs), *(theirs - ours)}


def changed_library(setup: Setup, changes: Counter[int]) -> list[int]:
    """The library with the changes made, each new card in the place of one like it."""

    def likeness(card: int) -> tuple[bool, int, str]:
        return not is_land(setup.cards[card]), setup.cards[card].mana_value, setup.cards[card].name

    library, coming = list(setup.library), sorted(changes.elements(), key=likeness, reverse=True)
    for card in sorted(-changes, key=likeness):
        for at in [at for at, each in enumerate(setup.library) if each == card][changes[card] :]:
            library[at] = coming.pop() if coming else NONE
    return library + coming
