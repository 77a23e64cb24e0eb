"""Builds all the tables for a setup."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from deckodds.model import limits
from deckodds.model.deck import COLOURS
from deckodds.model.goal import Count, counts_of
from deckodds.sim.engine import codes
from deckodds.sim.engine.layout import ROOM
from deckodds.sim.engine.scratch import BOARD_ROOM
from deckodds.sim.engine.state import MOST_FILTERS, MOST_TOKENS
from deckodds.sim.setup import Setup
from deckodds.sim.tables.aims import Aims
from deckodds.sim.tables.amounts import Amounts
from deckodds.sim.tables.cards import CardRows
from deckodds.sim.tables.goals import Nodes, turn_of
from deckodds.sim.tables.image import Image
from deckodds.sim.tables.kinds import Kinds
from deckodds.sim.tables.reach import mark_reach
from deckodds.sim.tables.roles import Roles
from deckodds.sim.tables.rows import Row, Rows, pile, too_varied
from deckodds.sim.tables.rules import colour_tables, dealing_rules, library_rates, playing_rules
from deckodds.sim.tables.uses import Uses
from deckodds.sim.tables.wishes import Wishes

_STUDIED, _STUDIED_WITH_CHOICES = 20_000, 5_000


class Tables:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.kinds = kinds = Kinds(setup)
        self._rows = rows = Rows()
        self._amounts = amounts = Amounts(kinds, rows)
        self.nodes = nodes = Nodes(amounts)
        self.rules: Row = {"goal": nodes.add(setup.goal), "keep": nodes.add(setup.keep)}
        self.rules |= {"given": nodes.add(setup.given, as_dealt=True)}
        self.rules |= {"noted": nodes.add(setup.noted)}
        self.rules |= {"redraw": nodes.add(setup.redraw), "recorded": len(rows.tallies)}
        wanted = [count for count in counts_of(setup.goal) if count.least]
        needed = {kind for count in wanted for kind in kinds.of_cards(count.cards.members)}
        self._cards = cards = CardRows(amounts, frozenset(needed))
        self._roles = Roles(cards, Uses(cards), self.abilities)
        aims = Aims(amounts, nodes, cards)
        for number, count in nodes.casts.items():
            spells = aims.spells(kinds.counted_by(count))
            rows.tables["node"][number]["parts"] = rows.add_all("link", spells)
        tricks = [kind for kind in range(len(kinds.sides)) if cards.promises.is_tricky(kind)]
        self.rules["tricks"] = amounts.tally(tricks, codes.HAND, codes.BOARD)
        self.rules |= mark_reach(amounts, cards.rows)
        self._wishes = Wishes(amounts, nodes, aims)
        self.wishes = self._wishes.of(setup.goal)
        is_crowded = (
            len(setup.library) + len(setup.held) + len(setup.commanders) > BOARD_ROOM - MOST_TOKENS
        )
        if is_crowded or len(rows.tallies) > ROOM or len(amounts.filters) > MOST_FILTERS:
            raise too_varied()
        self._add_tallies()
        self.rules |= dealing_rules(kinds) | playing_rules(rows, cards) | library_rates(cards)
        self._image = Image([self._contents(), self._roles.contents(self.wishes)], amounts.filters)
        self._changes: tuple[Row, ...] = ()

    def changed(self, contents: Row) -> "Tables":
        """The same tables, with these fields of a `Game` written over."""
        other = copy(self)
        other._changes = (*self._changes, contents)
        return other

    def quick(self) -> "Tables":
        """For the quick player."""
        return self.changed({"rules": {"is_quick": True}})

    def for_spare(self, card: int, turn: int) -> "Tables":
        """For the quick player, with this one of the goal's spare cards at hand, by this turn."""
        goal, kinds = self.setup.goal, self.kinds
        assert isinstance(goal, Count)
        absent = set(kinds.counted_by(goal)) - set(kinds.of_cards(frozenset(kinds.alike(card))))
        wishes = self._wishes.of(replace(goal, when=turn), absent)
        at_hand = pile(kinds.of_card[each] for each in {*self.setup.commanders, card})
        # The goal's node, and that of the lands noted. The aims are for all the spares, so are off.
        nodes = [{"turn": turn}, {"turn": turn, "least": turn}]
        rules = {"latest": turn, "last_turn": turn, "leaves": 0, "plays_in_upkeep": False}
        asking = self.changed({"commanders": at_hand, "node": nodes, "rules": rules})
        return asking.changed(self._roles.contents(wishes)).quick()

    def with_library(self, library: Sequence[int]) -> "Tables":
        """For the quick player, who minds little how many of a card there are."""
        return self.changed(self._piles(library))

    def colours_made(self, card: int) -> tuple[bool, list[str]]:
        """Whether it is a land, and the colours that it makes or finds for any spell."""
        front = self.kinds.of_card[card]
        bits = self._roles.colours_made(front)
        colours = [colour for at, colour in enumerate(COLOURS) if bits >> at & 1]
        return bool(self._cards.lands_of(front)), colours

    @property
    def is_quick(self) -> bool:
        return any(contents.get("rules", {}).get("is_quick") for contents in self._changes)

    @property
    def studied(self) -> int:
        """The games that give the averages and the failures, and are played on to the last row."""
        return _STUDIED_WITH_CHOICES if self.rules["plays_matter"] else _STUDIED

    @property
    def abilities(self) -> list[Row]:
        return self._rows.tables["ability"]

    def _add_tallies(self) -> None:
        weights: dict[tuple[int, int], list[Row]] = defaultdict(list)
        for tally, each in enumerate(self._rows.tallies):
            for place, weight in each.items():
                if weight:
                    weights[place].append({"tally": tally, "weight": weight})
        for kind, row in enumerate(self._cards.rows):
            zones = range(codes.TALLIED)
            row["tallies"] = [self._rows.add_all("weight", weights[kind, zone]) for zone in zones]

    def _piles(self, library: Sequence[int]) -> Row:
        kinds = [self.kinds.of_card[card] for card in library]
        searches = any(map(self._is_card, self._cards.steps.searchable))
        copies = Counter(kinds)
        left = [copies[kind] for kind in range(len(self.kinds.sides) * searches)]
        return {"library": pile(kinds), "copies": pile(left)}

    def _contents(self) -> Row:
        setup, kinds = self.setup, self.kinds
        deadlines = {turn_of(count.when) for count in kinds.counts}
        contents = {
            "rules": self.rules,
            "kind": self._cards.rows,
            "held": pile(kinds.of_card[card] for card in setup.held),
            "commanders": pile(kinds.of_card[card] for card in setup.commanders),
            "searchable": pile(sorted(filter(self._is_card, self._cards.steps.searchable))),
            "buried": pile(sorted(self._amounts.buried)),
            "is_deadline": [turn in deadlines for turn in range(limits.TURN + 1)],
        }
        return contents | self._piles(setup.library) | self._rows.tables | colour_tables(kinds)

    def new_game(self, studied: int, *, is_traced: bool = False) -> Any:
        """An array of one `Game`, for one thread."""
        may_hurry = bool(self.wishes) and self.rules["plays_matter"] and not is_traced
        rules = {"studied": studied, "is_traced": is_traced, "may_hurry": may_hurry}
        return self._image.new_game([*self._changes, {"rules": rules}])

    def _is_card(self, kind: int) -> bool:
        return kind != codes.UNKNOWN and self.kinds.sides[kind].front == kind
