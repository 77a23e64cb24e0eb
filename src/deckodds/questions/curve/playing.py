"""The games to play for each spell. Spells that are paid for alike share theirs."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from deckodds.model.effects import Add, Discount
from deckodds.model.goal import Cards, Count, Verb
from deckodds.questions.curve.spells import Castable
from deckodds.sim.players import FEW_KINDS
from deckodds.sim.setup import Setup
from deckodds.sim.tables.build import Tables
from deckodds.sim.tables.inspection import parts_of
from deckodds.sim.tables.mana import bills_of


def _asking(setup: Setup, spells: Sequence[Castable]) -> Setup:
    """To cast any of their extra copies, noting whether there were lands enough."""
    turn = max(spell.turn for spell in spells)
    spares = range(len(setup.cards), len(setup.cards) + len(spells))
    lands = [
        at for at, card in enumerate(setup.cards) if any("land" in f.types for f in card.faces)
    ]
    return replace(
        setup,
        cards=[*setup.cards, *[spell.spare for spell in spells]],
        goal=Count(Cards(frozenset(spares)), when=turn, verb=Verb.CAST),
        noted=Count(Cards(frozenset(lands)), turn, when=turn),
        spare=spares[0] if len(spares) == 1 else None,
        latest=turn,
        last_row=0,
    )


class Decks:
    def __init__(self, setup: Setup, spells: Sequence[Castable]) -> None:
        self.setup, self.spells = setup, spells
        # Building tables takes as long as playing, so the quick player has one set for all.
        self.tables = Tables(_asking(setup, spells))
        self._numbers = {id(spell): len(setup.cards) + at for at, spell in enumerate(spells)}
        faces = [face for card in setup.cards for face in card.faces]
        filters = [add.only_for for add in parts_of(faces, Add)]
        filters += [discount.spells for discount in parts_of(faces, Discount)]
        self._helped = [self.tables.kinds.fitting(cards) for cards in filters if cards is not None]
        groups: dict[Hashable, list[Castable]] = {}
        for spell in spells:
            groups.setdefault(self._likeness(spell), []).append(spell)
        self.groups = list(groups.values())
        self.copies = [sum(spell.copies for spell in group) for group in self.groups]

    @property
    def is_simple(self) -> bool:
        """Whether the careful player is fast enough."""
        kinds = self.tables.kinds
        return len({kinds.of_card[card] for card in self.setup.library}) + 2 <= FEW_KINDS

    def kind_of(self, spell: Castable) -> int:
        return self.tables.kinds.of_card[self._numbers[id(spell)]]

    def _likeness(self, spell: Castable) -> Hashable:
        helpers = tuple(self.kind_of(spell) in helped for helped in self._helped)
        return spell.turn, tuple(bills_of([spell.cost])), spell.spare.faces[0].effects, helpers

    def quick(self, spell: Castable) -> Tables:
        return self.tables.for_spare(self._numbers[id(spell)], spell.turn)

    def careful(self, spell: Castable) -> Tables:
        return Tables(_asking(self.setup, [spell]))

    def playing(self, spell: Castable, is_careful: bool) -> Tables:
        return self.careful(spell) if is_careful else self.quick(spell)
