"""The games to play for each spell. Spells that are paid for alike share theirs."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckodds.model.effects import Add, Discount
from deckodds.model.filters import Filter, Is
from deckodds.model.goal import Cards, Count, Verb
from deckodds.questions.curve.request import CurveRequest
from deckodds.questions.curve.spells import Castable
from deckodds.sim.crew import Crew
from deckodds.sim.practice import CAREFUL, USUAL, practised
from deckodds.sim.runs import Results, run
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.build import Tables
from deckodds.sim.tables.fitting import fits
from deckodds.sim.tables.inspection import parts_of
from deckodds.sim.tables.kinds import Kinds
from deckodds.sim.tables.mana import costs_of
from deckodds.sim.watching import WATCHER

_OWN_TYPE = "its own"
"""A creature type that only the extra copy has, for lands on which the player would name it."""
_PAIRS = 2
"""For a change of basics, all the costs together get so many times --games of paired games."""
_LEAST_PAIRS, _MOST_PAIRS = 100, 50_000


class Played(NamedTuple):
    """The games of one cost."""

    results: Results
    pairs: list[list[int]] | None
    """Other games, by their outcome with the deck and with the changed one."""


class Decks:
    def __init__(self, setup: Setup, spells: Sequence[Castable]) -> None:
        self.setup, self.spells = setup, spells
        self.kinds = Kinds(setup)
        self.chooses_type = Is("chosen") in parts_of(self.kinds.faces, Is)
        filters = [add.only_for for add in parts_of(self.kinds.faces, Add)]
        filters += [discount.spells for discount in parts_of(self.kinds.faces, Discount)]
        self._helpers = [cards for cards in dict.fromkeys(filters) if cards is not None]
        groups: dict[Hashable, list[Castable]] = {}
        for spell in sorted(spells, key=lambda spell: spell.spare.order):
            groups.setdefault(self._likeness(spell), []).append(spell)
        self.groups = list(groups.values())
        self.copies = [sum(spell.copies for spell in group) for group in self.groups]

    def _type_named_for(self, spell: Castable) -> str:
        types = spell.spare.faces[0].types
        is_other = self.chooses_type and "creature" in types and self.kinds.chosen_type not in types
        return _OWN_TYPE if is_other else self.kinds.chosen_type

    def _spare(self, spell: Castable) -> PlayedCard:
        face = spell.spare.faces[0]
        return replace(spell.spare, faces=(replace(face, types=face.types | {_OWN_TYPE}),))

    def fits(self, cards: Filter, spell: Castable) -> bool:
        spare = self._spare(spell)
        return fits(cards, spare, spare.faces[0], self._type_named_for(spell))

    def _likeness(self, spell: Castable) -> Hashable:
        costs = tuple((cost.total, *cost.pips) for cost in costs_of([spell.cost]))
        helpers = tuple(self.fits(cards, spell) for cards in self._helpers)
        effects = spell.spare.faces[0].effects
        return spell.turn, costs, effects, helpers, self._type_named_for(spell)

    def paired_games(self, games: int) -> list[int]:
        """For each cost. Both decks play them."""
        pairs = min(_MOST_PAIRS, _PAIRS * games)
        return [max(_LEAST_PAIRS, round(pairs * each / sum(self.copies))) for each in self.copies]

    def _setups(self, spells: Sequence[Castable]) -> Iterator[Setup]:
        """To cast each one's extra copy, noting whether there were lands enough."""
        setup = self.setup
        cards = [*setup.cards, *map(self._spare, spells)]
        spares = range(len(setup.cards), len(cards))
        lands = [at for at, card in enumerate(cards) if any("land" in f.types for f in card.faces)]
        for spare, spell in zip(spares, spells, strict=True):
            yield replace(
                setup,
                cards=cards,
                goal=Count(Cards(frozenset(spares)), when=spell.turn, verb=Verb.CAST),
                noted=Count(Cards(frozenset(lands)), spell.turn, when=spell.turn),
                spare=spare,
                latest=spell.turn,
                chosen_type=self._type_named_for(spell),
            )

    def play(self, request: CurveRequest, seed: int, changed: Sequence[int] | None) -> list[Played]:
        """For each group. `changed` is a second library, to be compared."""
        named = [self._type_named_for(group[0]) for group in self.groups]
        paired = self.paired_games(request.games)
        played: dict[int, Played] = {}
        for chosen in sorted(set(named)):
            numbers = [at for at, each in enumerate(named) if each == chosen]
            first, *others = self._setups([self.groups[at][0] for at in numbers])
            tables = Tables(first, others)
            rivals = [task.with_library(changed) for task in tables.tasks] if changed else []
            with Crew(tables, request.threads) as crew:
                effort = CAREFUL if request.careful else USUAL
                skill = practised(crew, tables.tasks + rivals, effort)
                for place, (at, task) in enumerate(zip(numbers, tables.tasks, strict=True)):
                    WATCHER.get().begins(f"for cost {len(played) + 1} of {len(named)}")
                    results, pairs = run(crew, skill, task, request.games, seed), None
                    if rivals:
                        # Other shuffles for each cost, so that their errors are independent.
                        before, after = (
                            run(crew, skill, each, paired[at], seed, heat=at + 1)
                            for each in (task, rivals[place])
                        )
                        pairs = before.beside(after)
                    played[at] = Played(results, pairs)
        return [played[at] for at in range(len(named))]
