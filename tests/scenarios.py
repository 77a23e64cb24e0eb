"""Short ways to ask `simulate` about a fixed hand, and to judge an estimate."""

import json
import re
from collections import Counter
from dataclasses import replace
from math import sqrt

import pytest

import deckodds
from deckodds.model.notes import Notes
from deckodds.questions.answer import adapter_for
from deckodds.questions.played.cards import known_cards
from deckodds.questions.played.setups import setup_of
from deckodds.questions.scenario.situation import situation_of
from deckodds.questions.simulate.request import SimulateRequest
from deckodds.sim.crew import Crew
from deckodds.sim.practice import USUAL, practised
from deckodds.sim.tables.build import Tables
from deckodds.sim.traces import replay

GAMES = 4_000
_COST = re.compile(r"(?:\{[^}]+\})+")


def is_near(found, expected, games=GAMES):
    """Within the luck of so many games. What is certain, or impossible, has no luck in it."""
    return abs(found - expected) <= luck(expected, games)


def luck(chance, games):
    return 4.5 * sqrt(chance * (1 - chance) / games) + (2 / games if 0 < chance < 1 else 0)


def card(type_line, cost, effects="", **more):
    keys = {"type": type_line, "cost": cost, "effects": effects, **more}
    return {key: value for key, value in keys.items() if value}


def land(effects="", type_line="Land", **more):
    return card(type_line, "", effects, **more)


def spell(effects="", cost="{0}", **more):
    return card("Sorcery", cost, effects, **more)


def artifact(effects="", cost="{0}", **more):
    return card("Artifact", cost, effects, **more)


def creature(effects="", cost="{0}", **more):
    return card("Creature — Elf", cost, effects, **more)


def toml(cards):
    return "\n".join(
        f"[{json.dumps(name)}]\n"
        + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
        for name, keys in cards.items()
    )


def _counts(text):
    entries = (re.fullmatch(r"(?:(\d+) )?(.+)", entry) for entry in text.split(", ") if entry)
    return Counter({entry[2]: int(entry[1] or 1) for entry in entries})


def _listed(counts):
    return ", ".join(f'{copies} "{name}"' for name, copies in counts.items())


def from_hand(*asked, **options):
    return deckodds.simulate(**question_of(*asked, **options))


def question_of(query, hand, library="20 Blank", *, cards=(), **options):
    """Each mana cost in the query stands for one more card in hand, a sorcery of that cost."""
    held, cards = _counts(hand), dict(cards)

    def hold(cost):
        name = f"Goal{len(cards)}"
        cards[name], held[name] = spell(cost=cost[0]), 1
        return name

    query = _COST.sub(hold, query)
    deck = held + _counts(library)
    leaders = _counts(options.get("commander", ""))
    custom = {name: keys for name, keys in cards.items() if name in deck + leaders}
    usual = {"games": GAMES, "seed": 1, "custom": toml(custom) or None, "size": deck.total()}
    known = {"copies": _listed(deck + leaders), "holding": _listed(held), "hand_size": held.total()}
    return {"query": query} | known | usual | options


def odds(name, expected, query, hand, library="20 Blank", **options):
    return [pytest.param(expected, (query, hand, library), options, id=f"{name}: {query}")]


def can(name, query, *deck, **options):
    return odds(name, 1, query, *deck, **options)


def cannot(name, query, *deck, **options):
    return odds(name, 0, query, *deck, **options)


def only(name, may, may_not, *deck, **options):
    """With the same cards, the first goal is certain and the second is impossible."""
    return can(name, may, *deck, **options) + cannot(name, may_not, *deck, **options)


def most_mana(name, mana, turn, *deck, **options):
    goals = (f"{number} mana by turn {turn}" for number in (mana, mana + 1))
    return only(name, *goals, *deck, **options)


def first_on(name, turn, goal, *deck, **options):
    return only(name, f"{goal} by turn {turn}", f"{goal} by turn {turn - 1}", *deck, **options)


def most_keys(name, keys, turn, hand, **options):
    """The library holds only Keys, so they count the cards drawn, each turn's own included."""
    goals = (f"{number} Key by turn {turn}" for number in (keys, keys + 1))
    return only(name, *goals, hand, "30 Key", **options)


def each_of(*rules):
    rows = [row for rule in rules for row in rule]
    return pytest.mark.parametrize(("expected", "asked", "options"), rows)


def check(cards, expected, asked, options):
    games = 200 if expected in (0, 1) else GAMES
    found = from_hand(*asked, cards=cards, games=games, **options).probability
    assert is_near(found, float(expected), games), f"{found} is not {float(expected)}"


def tables_of(question):
    request = adapter_for(SimulateRequest).validate_python(question)
    situation = situation_of(request.scenario(), Notes(), is_played=True)
    return Tables(setup_of(situation, known_cards(situation, Notes())))


BRIEF = replace(USUAL, most_work=20_000)
"""For tests of what is legal, where good play does not matter."""


def games_of(tables, games, seed=1, effort=USUAL):
    """The first games, with their events."""
    with Crew(tables, 1) as crew:
        skill = practised(crew, tables.tasks, effort)
        return replay(crew, skill, tables.tasks[0], seed, list(range(games)))
