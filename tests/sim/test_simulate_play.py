"""The simulated player never beats the best possible play, and comes within a point of it.

Run this file to print the gaps.
"""

from functools import cache
from math import sqrt
from typing import NamedTuple

import pytest
from best_player import Goal, best_chance
from helpers import hyper

import deckodds

GAMES = 100_000
CUSTOM = """
Ritual = {cost = "{B}", effects = "add {B}{B}{B}"}
Tutor = {cost = "{1}{B}", effects = "search 1 card"}
Dig = {cost = "{1}{U}", effects = "look 3; take up to 1; rest to bottom"}
Bear = {cost = "{1}{G}", type = "Creature"}
Mage = {cost = "{G}{U}", type = "Creature"}
Champion = {cost = "{G}{G}{G}", type = "Creature"}
Drake = {cost = "{1}{U}{U}", type = "Creature"}
Beast = {cost = "{2}{G}{U}", type = "Creature"}
Demon = {cost = "{2}{B}{B}", type = "Creature"}
Key = {cost = "{W}"}
Lock = {cost = "{W}"}
"""
WORDINGS = {
    "have": "{least} {what} by turn {turn}",
    "cast": "cast {what} by turn {turn}",
    "in play": "{least} {what} in play by turn {turn}",
    "mana": "{least} mana by turn {turn}",
}


class Case(NamedTuple):
    name: str
    copies: str
    size: int
    hand: int
    goals: tuple
    on_the_draw: bool = False
    mulligans: int = 0

    @property
    def options(self):
        """The keyword arguments of `simulate`."""
        return {
            "query": " and ".join(WORDINGS[g.verb].format(**g._asdict()) for g in self.goals),
            "copies": self.copies,
            "size": self.size,
            "hand_size": self.hand,
            "on_the_draw": self.on_the_draw,
            "custom": CUSTOM,
            "games": GAMES,
            "seed": 1,
        }

    @property
    def best(self):
        return _best(self)


@cache
def _best(case):
    entries = [entry.split(" ", 1) for entry in case.copies.split(", ")]
    deck = {name: int(copies) for copies, name in entries}
    deck["Blank"] = case.size - sum(deck.values())
    return best_chance(deck, case.hand, case.goals, case.on_the_draw, mulligans=case.mulligans)


def cast(name, turn):
    return (Goal("cast", name, turn),)


def have(name, turn):
    return (Goal("have", name, turn),)


def mana(least, turn):
    return (Goal("mana", "", turn, least),)


def in_play(least, what, turn):
    return (Goal("in play", what, turn, least),)


TRON = "2 Urza's Mine, 2 Urza's Power Plant, 2 Urza's Tower"
PIECES = have("Key", 3) + have("Lock", 3)
# fmt: off
CASES = [
    Case("tapped duals", "3 Forest, 2 Island, 3 Thornwood Falls, 3 Drake", 15, 4, cast("Drake", 3)),
    Case("fetch lands", "3 Forest, 2 Island, 2 Evolving Wilds, 2 Misty Rainforest, 3 Drake",
         16, 4, cast("Drake", 3)),
    Case("temples", "3 Forest, 2 Island, 4 Temple of Mystery, 2 Beast", 16, 3, cast("Beast", 4)),
    Case("Urza's lands and Maps", f"{TRON}, 3 Expedition Map, 3 Karn Liberated",
         14, 5, cast("Karn Liberated", 3)),
    Case("Urza's lands, Stars and Scrying", f"{TRON}, 3 Chromatic Star, 3 Sylvan Scrying",
         12, 3, mana(7, 3)),
    Case("dorks", "4 Forest, 2 Island, 2 Llanowar Elves, 2 Birds of Paradise, 3 Beast",
         16, 4, cast("Beast", 3)),
    Case("rocks and a Signet", "6 Mountain, 1 Sol Ring, 2 Mind Stone, 2 Simic Signet, 3 Beast",
         14, 3, cast("Beast", 3), on_the_draw=True),
    Case("rituals and a tutor", "6 Swamp, 3 Ritual, 2 Tutor, 2 Demon", 16, 4, cast("Demon", 3)),
    Case("land ramp for mana", "6 Forest, 2 Rampant Growth, 2 Nature's Lore, 2 Llanowar Elves",
         18, 4, mana(6, 4)),
    Case("lands in play", "6 Forest, 2 Evolving Wilds, 2 Rampant Growth, 3 Explore",
         18, 4, in_play(4, "land", 3)),
    Case("Opt for two pieces", "5 Island, 3 Opt, 2 Key, 2 Lock", 16, 3, PIECES),
    Case("Preordain for lands and a spell", "5 Island, 3 Preordain, 2 Drake",
         16, 4, cast("Drake", 3)),
    Case("Ponder and fetch lands", "3 Island, 2 Misty Rainforest, 3 Ponder, 1 Key",
         16, 3, have("Key", 3)),
    Case("Brainstorm and Visions", "5 Island, 1 Brainstorm, 2 Serum Visions, 1 Key",
         14, 3, have("Key", 2)),
    Case("dig or draw", "6 Island, 2 Dig, 2 Divination, 1 Key, 2 Lock", 18, 4, PIECES),
    Case("Stirrings for a rock", "5 Forest, 3 Ancient Stirrings, 1 Sol Ring",
         20, 3, mana(4, 3)),
    Case("a tutor for two pieces", "6 Swamp, 3 Tutor, 1 Key, 2 Lock",
         18, 4, have("Key", 4) + have("Lock", 4)),
    Case("a tutor to the top", "6 Forest, 3 Worldly Tutor, 1 Llanowar Elves, 1 Champion",
         16, 4, cast("Champion", 3)),
    Case("two deadlines", "3 Forest, 3 Island, 2 Thornwood Falls, 3 Bear, 3 Drake",
         16, 4, cast("Bear", 2) + cast("Drake", 4)),
    Case("two spells and cantrips", "6 Breeding Pool, 2 Opt, 3 Mage, 2 Counterspell",
         15, 3, in_play(1, "Mage", 3) + cast("Counterspell", 4)),
]
# fmt: on
CASES += [
    case._replace(name=f"{case.name}, with mulligans", mulligans=2)
    for case in CASES
    if case.name.startswith(("rituals and a tutor", "tapped duals", "Opt for two pieces"))
]


@cache
def simulated(case):
    if case.mulligans:
        return deckodds.mulligan(**case.options, max_mulligans=case.mulligans).probability
    return deckodds.simulate(**case.options).probability


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_player_is_never_above_the_best(case):
    assert simulated(case) <= case.best + 4 * sqrt(case.best * (1 - case.best) / GAMES)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_player_comes_close_to_the_best(case):
    assert simulated(case) >= case.best - 0.01


def test_the_best_player_agrees_with_counting():
    exact = deckodds.probability("3 Forest and Champion", copies="6 Forest, 2 Champion", size=14,
                                 hand_size=3, turn=3)  # fmt: skip
    deck = {"Forest": 6, "Champion": 2, "Blank": 6}
    assert best_chance(deck, 3, cast("Champion", 3)) == pytest.approx(float(exact))


def test_the_best_player_sees_two_more_cards_with_opt():
    # The Key is among the three cards dealt, or they hold an Island and an Opt.
    by_opt = hyper(1, 5, 11, 3, most=2) * hyper(1, 1, 9, 2)
    expected = hyper(1, 1, 12, 3) + hyper(0, 1, 12, 3, most=0) * by_opt
    deck = {"Island": 5, "Opt": 6, "Key": 1}
    assert best_chance(deck, 3, have("Key", 1)) == pytest.approx(float(expected))


if __name__ == "__main__":
    print(f"{'':34}{'best':>8}{'played':>8}{'gap':>8}")
    for each in CASES:
        best, played = 100 * each.best, 100 * simulated(each)
        print(f"{each.name:34}{best:8.2f}{played:8.2f}{played - best:+8.2f}", flush=True)
