"""A game's own rules, written into the cards of one setup."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from deckodds.model.effects import Ability, Deed, Evolves, Lasting, Trigger
from deckodds.model.faces import Face
from deckodds.model.filters import Measure, Named
from deckodds.model.goal import Count, Verb
from deckodds.model.mana import ManaCost
from deckodds.model.rulebooks import RULEBOOKS, THIS_NAME, Rulebook
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.filter_match import fits
from deckodds.sim.tables.inspection import parts_of, rewritten, walk

_OF_THE_SPOT = frozenset({Measure.ACTIVE, Measure.BENCHED})


def rulebook_for(setup: Setup, counts: Sequence[Count]) -> Rulebook | None:
    """The game's rulebook; None if it could only disturb a plain count, or lands replace it."""
    rulebook = RULEBOOKS.get(setup.game)
    faces = [face for card in setup.cards for face in card.faces]
    active = [face for face in faces if any(not isinstance(e, Evolves) for e in face.effects)]
    is_played = any(count.verb is not Verb.HAVE for count in counts)
    if rulebook is None or rulebook.resource is None:
        return rulebook if is_played or active else None
    costs = [face.cost for face in active if face.cost] + parts_of(active, ManaCost)
    needs_mana = is_played or any(cost.value for cost in costs)
    return rulebook if needs_mana and not any("land" in face.types for face in faces) else None


class Duties:
    def __init__(self, setup: Setup, rulebook: Rulebook | None, counts: Sequence[Count]) -> None:
        self._setup, self._rulebook = setup, rulebook
        self._named = {
            card for count in counts if count.verb is not Verb.HAVE for card in count.cards.members
        }
        faces = [face for card in setup.cards for face in card.faces]
        self.minds_the_spot = not _OF_THE_SPOT.isdisjoint(parts_of(faces, Measure))
        """Whether any card asks which Pokémon is Active. Only then is that tracked."""

    def cards(self) -> list[PlayedCard]:
        if self._setup.is_magic:
            return list(self._setup.cards)
        return [
            replace(card, faces=tuple(self._face(at, card, face) for face in card.faces))
            for at, card in enumerate(self._setup.cards)
        ]

    def emblem(self) -> Lasting | None:
        """The game's own abilities, as an emblem; None if there is no rulebook."""
        if (rulebook := self._rulebook) is None:
            return None
        moments = (Trigger.ENTERS, rulebook.set_up), (Trigger.UPKEEP, rulebook.each_turn)
        abilities = tuple(Ability(trigger, steps) for trigger, steps in moments if steps)
        return Lasting(rewritten(abilities, partial(self._settled, "")), None)

    def _face(self, number: int, card: PlayedCard, face: Face) -> Face:
        if self._rulebook is None:
            return replace(
                face, effects=tuple(e for e in face.effects if not isinstance(e, Evolves))
            )
        if card.is_doubtful and not face.effects and number not in self._named:
            return face  # it is never played
        added = [
            effect
            for duty in self._rulebook.duties
            if fits(duty.cards, card, face, "")
            for effect in duty.effects
            if self.minds_the_spot or Measure.ACTIVE not in walk(effect)
        ]
        effects = rewritten((*face.effects, *added), partial(self._settled, face.name))
        return replace(face, effects=effects)

    def _settled(self, name: str, part: object) -> object:
        if part is Deed.SWITCH and not self.minds_the_spot:
            return None
        return Named(name) if part == THIS_NAME else part
