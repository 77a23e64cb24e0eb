"""`curve`, against formulas, the exhaustive best player, and `simulate`."""

import pytest
from best_player import Goal, best_chance
from helpers import hyper, refusal, says
from scenarios import artifact, card, creature, is_near, land, luck, spell, toml

import deckodds
from deckodds.model.supervision import SUPERVISOR, Supervisor
from deckodds.sim import practice

GAMES = 20_000
BEAR, WURM = creature(cost="{1}{G}"), creature(cost="{4}{G}{G}")


def curve(copies, cards=(), **options):
    usual = {"games": GAMES, "seed": 1, "custom": toml(dict(cards)) or None}
    return deckodds.curve(copies=copies, **usual | options)


def rows_of(answer):
    return {row.name: row for row in answer.spells}


@pytest.mark.parametrize("on_the_draw", [False, True])
def test_in_one_colour_only_the_lands_can_fail(on_the_draw):
    cards = {"Bear": BEAR, "Wurm": WURM}
    answer = curve("24 Forest, 12 Bear, 4 Wurm", cards, on_the_draw=on_the_draw)
    assert [(row.name, row.turn) for row in answer.spells] == [("Wurm", 6), ("Bear", 2)]
    for row in answer.spells:
        expected = float(hyper(row.turn, 24, 60, 6 + row.turn + on_the_draw))
        assert is_near(row.probability, expected, GAMES)
        assert row.interval[0] < row.probability < row.interval[1]
        assert row.with_lands == 1
    wurm, bear = answer.spells
    assert answer.average == pytest.approx((4 * wurm.probability + 12 * bear.probability) / 16)
    assert answer.basics is None


def test_with_lands_shows_colour_trouble_alone():
    row = rows_of(curve("10 Island, 14 Forest, 4 Counterspell"))["Counterspell"]
    islands, lands = hyper(2, 10, 60, 8), hyper(2, 24, 60, 8)
    assert is_near(row.probability, float(islands), GAMES)
    assert is_near(row.with_lands, float(islands / lands), GAMES * 0.9)


@pytest.mark.parametrize(
    "effects",
    [
        "tap: add any colour only for multicolored",
        "tap: add {C} | tap: add any colour only for multicolored",
        "{1}, tap: add {G}{U}",
        "tap: add any mana made by land",
    ],
)
def test_a_land_that_only_seems_to_make_the_colour_is_kept_back(effects):
    cards = {"Seeming": land(effects), "Elf": creature(cost="{G}"), "Mage": creature(cost="{G}{U}")}
    cards["Study"] = spell("draw 1", "{3}{U}")  # so that a land of more colours is tempting
    answer = curve("12 Forest, 12 Seeming, 4 Elf, 4 Mage, 12 Study", cards)
    assert is_near(rows_of(answer)["Elf"].probability, float(hyper(1, 12, 60, 7)), GAMES)
    assert not says(answer.warnings, "Elf")


def test_a_star_names_the_colour_of_the_spell_at_hand():
    cards = {"Bear": BEAR, "Ogre": creature(cost="{1}{R}")}
    answer = curve("24 Wastes, 8 Chromatic Star, 8 Bear, 1 Ogre", cards)
    rows = rows_of(answer)
    assert rows["Ogre"].probability == rows["Bear"].probability > 0.5
    assert not answer.warnings


def test_tapped_lands_are_always_a_turn_late():
    rows = curve("24 Thornwood Falls, 4 Bear, 4 Dispel", {"Bear": BEAR}).spells
    assert [(row.probability, row.with_lands) for row in rows] == [(0, 0), (0, 0)]


@pytest.mark.parametrize(
    ("copies", "name", "cost"),
    [
        ("3 Forest, 2 Island, 3 Thornwood Falls", "Drake", "{1}{U}{U}"),
        ("3 Forest, 3 Island, 2 Evolving Wilds", "Mage", "{G}{U}"),
        ("3 Forest, 3 Island, 2 Misty Rainforest", "Mage", "{G}{U}"),
        ("3 Forest, 2 Island, 2 Thornwood Falls, 3 Llanowar Elves", "Beast", "{2}{G}{U}"),
        ("5 Forest, 2 Island, 2 Rampant Growth, 1 Sol Ring", "Beast", "{2}{G}{U}"),
    ],
)
def test_it_is_within_a_point_of_the_best_play(copies, name, cost):
    deck = {each.split(" ", 1)[1]: int(each[0]) for each in copies.split(", ")}
    answer = curve(f"{copies}, 1 {name}", {name: creature(cost=cost)}, size=20, hand_size=4)
    row = rows_of(answer)[name]
    # The extra copy is one more card in hand, so the listed one is as good as a blank.
    deck |= {"Blank": 20 - sum(deck.values()), name: 1}
    best = best_chance(deck, 5, (Goal("cast", name, row.turn),), holding=(name,))
    assert best - 0.01 - luck(best, GAMES) / 2 <= row.probability <= best + luck(best, GAMES)


def test_the_commander_has_a_row_that_agrees_with_simulate():
    answer = deckodds.curve(deck="example:commander", games=3_000, seed=1)
    row = rows_of(answer)["Tatyova, Benthic Druid"]
    played = deckodds.simulate(
        "cast commander by turn 5", deck="example:commander", games=3_000, seed=1
    )
    assert row.copies == 1
    assert row.probability == pytest.approx(played.probability, abs=0.015)
    assert [each.probability for each in answer.spells] == sorted(
        each.probability for each in answer.spells
    )


def test_spells_of_one_cost_differ_where_mana_or_a_discount_tells_them_apart():
    cards = {
        "Ziggurat": land("tap: add any colour only for creature"),
        "Bear": BEAR,
        "Growth": spell(cost="{1}{G}"),
        "Cruise": spell("delve", "{2}{G}"),
    }
    rows = rows_of(curve("24 Ziggurat, 4 Bear, 4 Growth, 4 Cruise", cards, games=2_000))
    assert is_near(rows["Bear"].probability, float(hyper(2, 24, 60, 8)), 2_000)
    assert rows["Growth"].probability == rows["Cruise"].probability == 0


def test_the_extra_copy_does_not_help_to_pay_for_itself():
    cards = {"Rock": artifact("tap: add {C}{C}", "{1}")}
    row = curve("10 Forest, 1 Rock", cards).spells[0]
    assert is_near(row.probability, float(hyper(1, 10, 60, 7)), GAMES)


def test_odd_costs():
    cards = {
        "Free": artifact(),
        "Probe": spell(cost="{U/P}"),
        "Either": spell(cost="{G/U}{G/U}"),
        "Offering": spell("extra cost: sacrifice 1 creature", "{G}"),
        "Huge": spell(cost="{80}"),
    }
    answer = curve("24 Forest, " + ", ".join(f"1 {name}" for name in cards), cards, games=4_000)
    one, two = hyper(1, 24, 60, 7), hyper(2, 24, 60, 8)
    expected = {"Free": 1, "Probe": 1, "Offering": one, "Either": two}
    assert rows_of(answer).keys() == expected.keys()
    for name, row in rows_of(answer).items():
        assert is_near(row.probability, float(expected[name]))
        assert row.turn == 1 + (name == "Either")
    assert says(answer.warnings, "Huge", "library")
    assert [each.colour for each in answer.colours] == ["G"]


@pytest.mark.usefixtures("brief_practice")
def test_sources_stand_beside_karstens_published_counts():
    cards = {"Mage": creature(cost="{1}{U}{U}"), "Bear": BEAR, "Hideout": card("Land", "", "")}
    copies = "10 Island, 8 Forest, 2 Breeding Pool, 4 Misty Rainforest, 1 Hideout, 4 Mage, 4 Bear"
    answer = curve(f"{copies}, 3 Birds of Paradise", cards, games=200)
    assert answer.lands == 25
    assert [(c.colour, c.lands, c.others, c.needed, c.spell) for c in answer.colours] == [
        ("U", 16, 3, 18, "Mage"),
        ("G", 14, 3, 14, "Birds of Paradise"),
    ]


def test_the_best_change_of_basics_is_found_and_its_gain_measured():
    answer = curve("20 Forest, 4 Island, 8 Dispel, 8 Pounce", {"Pounce": spell(cost="{G}")})
    assert answer.basics.changes == "+8 Island, -8 Forest"
    gain = float(hyper(1, 12, 60, 7) - (hyper(1, 20, 60, 7) + hyper(1, 4, 60, 7)) / 2)
    low, high = answer.basics.difference_interval
    assert answer.basics.is_clear
    assert high - low < 0.015
    assert answer.basics.difference == pytest.approx(gain, abs=high - low)
    assert "+8 Island, -8 Forest" in " ".join(str(answer).split())


@pytest.mark.usefixtures("brief_practice")
def test_a_basic_that_the_deck_lacks_can_be_advised():
    assert curve("24 Forest, 8 Lightning Bolt", games=500).basics.changes == (
        "+24 Mountain, -24 Forest"
    )


def gains(answer, gain):
    low, high = answer.basics.difference_interval
    return answer.basics.difference == pytest.approx(float(gain), abs=high - low)


def test_a_hybrid_symbol_counts_in_the_change_of_basics():
    cards = {"Figure": creature(cost="{R/W}")}
    answer = curve("4 Plains, 20 Island, 8 Figure, 8 Dispel", cards, games=4_000)
    assert answer.basics.changes == "+8 Plains, -8 Island"
    assert gains(answer, hyper(1, 12, 60, 7) - (hyper(1, 20, 60, 7) + hyper(1, 4, 60, 7)) / 2)


@pytest.mark.usefixtures("brief_practice")
def test_snow_lands_give_way_to_snow_lands():
    cards = {"Golem": artifact(cost="{S}")}
    answer = curve("24 Snow-Covered Forest, 4 Golem, 4 Lightning Bolt", cards, games=500)
    assert answer.basics.changes == "+24 Snow-Covered Mountain, -24 Snow-Covered Forest"


def test_a_new_basic_is_found_by_the_fetch_lands():
    cards = {"Pounce": spell(cost="{G}")}
    answer = curve("20 Misty Rainforest, 2 Island, 8 Dispel, 8 Pounce", cards, games=2_000)
    assert answer.basics.changes == "+1 Forest, -1 Island"
    # The basic is in hand, or is still there to be fetched.
    assert gains(answer, hyper(1, 21, 60, 7) - hyper(1, 22, 60, 7) / 2)


@pytest.mark.parametrize(
    "copies",
    [
        "20 Mountain, 2 Forest, 34 Lightning Bolt, 1 Wurm",
        "8 Misty Rainforest, 1 Forest, 12 Island, 30 Dispel, 1 Bear",
        "8 Misty Rainforest, 1 Island, 12 Mountain, 30 Lightning Bolt",
    ],
)
@pytest.mark.usefixtures("brief_practice")
def test_no_change_of_basics_strands_a_spell_or_a_fetch_land(copies):
    answer = curve(copies, {"Bear": BEAR, "Wurm": WURM}, games=500)
    assert answer.lands > 20
    assert answer.basics is None


@pytest.mark.usefixtures("brief_practice")
def test_restricted_mana_is_a_source_for_the_spells_that_it_pays_for():
    cards = {
        "Ziggurat": land("tap: add any colour only for creature"),
        "Bear": BEAR,
        "Imp": creature(cost="{U}{U}"),
    }
    answer = curve("20 Ziggurat, 5 Island, 4 Bear, 4 Imp, 4 Dispel", cards, games=1)
    assert [(c.colour, c.lands, c.spell) for c in answer.colours] == [
        ("U", 5, "Dispel"),
        ("G", 20, "Bear"),
    ]


@pytest.mark.usefixtures("brief_practice")
def test_a_spell_with_x_does_not_set_the_sources_asked():
    cards = {"Chord": spell(cost="{X}{G}{G}{G}"), "Bear": BEAR}
    (green,) = curve("25 Forest, 4 Chord, 4 Bear", cards, games=1).colours
    assert (green.needed, green.spell) == (13, "Bear")


def test_the_limits_on_games_are_for_all_the_costs_together():
    class Server(Supervisor):
        def admit(self, given, options):
            if given.get("games", 1) > 1_000_000:
                raise deckodds.InputError("Too many.", "games")
            return given

    asked = {"copies": "24 Forest, 4 Bear, 4 Wurm", "cards": {"Bear": BEAR, "Wurm": WURM}}
    assert "120,000,000 games in all" in str(refusal(curve, **asked, games=60_000_000))
    token = SUPERVISOR.set(Server())
    try:
        assert "1,200,000 games in all, and a server" in str(refusal(curve, **asked, games=600_000))
    finally:
        SUPERVISOR.reset(token)


def test_a_land_that_names_a_creature_type_names_each_spells_own():
    cards = {"Cavern": land("tap: add {C} | tap: add any colour only for chosen creature")}
    cards |= {"Bear": BEAR, "Imp": card("Creature — Imp", "{B}"), "Pounce": spell(cost="{G}")}
    rows = rows_of(curve("24 Cavern, 8 Bear, 1 Imp, 1 Pounce", cards))
    assert is_near(rows["Bear"].probability, float(hyper(2, 24, 60, 8)), GAMES)
    assert is_near(rows["Imp"].probability, float(hyper(1, 24, 60, 7)), GAMES)
    assert rows["Pounce"].probability == 0


def test_the_seed_settles_the_answer_on_any_number_of_threads(monkeypatch, practise_for):
    practise_for(most_work=100_000)
    monkeypatch.setattr(practice, "_skills", {})
    monkeypatch.setattr(practice, "_REMEMBERED", 0)  # or the second would not practise
    one, three = (deckodds.curve(deck="example:tron", games=600, seed=5, threads=n) for n in (1, 3))
    assert one.to_dict() == three.to_dict()


def test_refusals():
    assert refusal(deckodds.curve, copies="4 A", game="yugioh").field == "game"
    assert "no spell" in str(refusal(deckodds.curve, copies="24 Forest"))
    refusal(deckodds.curve, deck="24 Forest\n36 Quux", kind=deckodds.CardDataError)
