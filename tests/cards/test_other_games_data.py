"""The other games' card data: reading it, and counting with it."""

import json
import sqlite3
from contextlib import closing
from fractions import Fraction
from itertools import combinations
from math import comb
from pathlib import Path

import pytest
from helpers import hyper, refusal, says
from other_games import FILES, LISTS, deck_code, hearth, store, swu, swu_list, ydk

import deckodds
from deckodds.cards.data.store import Store
from deckodds.questions.cards import import_cards, show_card


@pytest.fixture
def cards(tmp_path):
    store(tmp_path)


def ask(query, game, **options):
    return deckodds.chance(query, **{"deck": LISTS[game], "game": game} | options)


def library(answer):
    return {card.name: card.copies for card in answer.cards}


def after_redraw(copies, basics):
    """Of holding one of so many Basics, in a hand that holds some Basic."""
    return hyper(1, copies, 60, 7) / hyper(1, basics, 60, 7)


@pytest.mark.parametrize(
    ("game", "query", "copies"),
    [
        ("yugioh", "Ember & Spring", 3),
        ("yugioh", "11110002", 3),
        ("yugioh", "77770000", 3),
        ("yugioh", "00004830", 30),
        ("yugioh", "A Quiet Case", 4),
        ("yugioh", "type:monster", 36),
        ("yugioh", "type:quick-play", 4),
        ("yugioh", "[type:effect type:tuner]", 3),
        ("yugioh", "level<=4", 33),
        ("yugioh", "mv<=4", 33),
        ("yugioh", "#moss", 3),
        ("pokemon", "#basic", 10),
        ("pokemon", "basic", 10),
        ("pokemon", "type:stage1", 4),
        ("pokemon", "supporter", 1),
        ("pokemon", "[type:basic type:energy]", 41),
        ("pokemon", "hp<=60", 10),
        ("lorcana", "#inkable", 26),
        ("lorcana", "uninkable", 34),
        ("lorcana", "song", 4),
        ("lorcana", "cost>=3", 34),
        ("hearthstone", "mv<=1", 3),
        ("hearthstone", "40000", 1),
        ("starwars", "Marine", 3),
        ("starwars", "AAA_095", 3),
        ("starwars", "Pilot", 3),
        ("starwars", "mv=2", 3),
        ("onepiece", "Navi", 6),
        ("onepiece", "OP01-016", 4),
        ("onepiece", "Tom & Tim", 44),
        ("onepiece", "mv=0", 44),
        ("onepiece", "counter>=2000", 4),
        ("onepiece", "#straw-crew", 4),
    ],
)
def test_what_a_query_finds(cards, game, query, copies):
    answer = ask(query, game, draws=1)
    assert (answer.exact, answer.warnings) == (Fraction(copies, answer.deck_size), [])


@pytest.mark.parametrize(
    ("game", "copies", "query", "found", "size"),
    [
        ("yugioh", "2 11110001, 1 ember & spring", "Ember & Spring", 3, 40),
        ("yugioh", "3 Moss Giant, 2 Moss Sprout, 1 Pitfall, 4 Tin Knight", "#moss", 6, 40),
        ("yugioh", "2 Moss Sprout, 4 Tin Knight", "warriors", 4, 40),
        ("pokemon", "2 Husk RR 7, 3 Husk NEW 4", "#basic", 3, 60),
        ("lorcana", "4 Hen - Boat Cook, 4 Hen - Old Salt", "#inkable", 4, 60),
        ("hearthstone", "1 Tall Prince, 2 Spark", "mv=1", 2, 40),
        ("onepiece", "4 OP01-016", "Navi", 4, 50),
    ],
)
def test_copies_are_known_too(cards, game, copies, query, found, size):
    assert deckodds.probability(query, copies=copies, game=game, draws=1) == Fraction(found, size)


def test_the_extra_deck_is_shown_and_never_drawn(cards):
    answer = deckodds.deck(LISTS["yugioh"])
    assert ([card.name for card in answer.outside], answer.warnings) == (["Gear Tower"], [])
    assert "1 in the Extra Deck" in answer.headline
    assert "Extra Deck" in refusal(ask, "44440000", "yugioh").message
    misplaced = deckodds.deck(ydk({4830: 40, 44440000: 1}))
    assert misplaced.deck_size == 40
    assert says(misplaced.warnings, "Extra Deck", "Gear Tower")


def test_two_cards_of_one_name_stay_apart(cards):
    deck = ydk({33330000: 1, 33340000: 2, 4830: 37})
    for query, copies in (("Twin Blade", 3), ("33340000", 2), ("type:ritual", 1)):
        assert deckodds.probability(query, deck=deck) == hyper(1, copies, 40, 5)


def test_a_custom_card_may_be_named_by_its_passcode(cards):
    answer = ask("type:trap", "yugioh", custom='[11110002]\ntype = "Trap"\ntext = ""')
    assert (answer.exact, answer.warnings) == (hyper(1, 3, 40, 5), [])


def test_changes_may_name_a_passcode_or_a_card_that_is_new(cards):
    assert ask("level=3", "yugioh", compare="+1 77770000").compare.exact == hyper(1, 4, 40, 5)
    assert ask("type:trap", "yugioh", compare="+2 Pitfall").compare.exact == hyper(1, 2, 40, 5)


@pytest.mark.parametrize(
    ("game", "number", "expected"),
    [
        ("yugioh", "11110001", hyper(1, 2, 40, 5)),
        ("hearthstone", "40000", hyper(1, 1, 30, 3)),
        ("starwars", "AAA_095", hyper(1, 2, 50, 6)),
        ("onepiece", "OP01-016", hyper(1, 4, 50, 5)),
    ],
)
def test_with_no_data_numbers_count_with_a_warning(game, number, expected):
    answer = ask(number, game)
    assert answer.exact == expected
    assert says(answer.warnings, "no card data", f"cards sync --game {game}")


def test_a_tag_of_the_data_is_not_counted_over_unknown_cards(cards):
    deck = LISTS["lorcana"].replace("Te Ko - Ember", "Hen")
    error = refusal(ask, "#inkable", "lorcana", deck=deck, kind=deckodds.CardDataError)
    assert says([error.message], "none for Hen", "Hen - Old Salt", "--allow-unknown")


@pytest.mark.parametrize(
    ("line", "types", "evolves_from"),
    [
        ("Husk RR 7", {"stage1", "pokemon"}, ["Grub"]),
        ("Grub RR 7", {"basic", "pokemon"}, []),
        ("Husk", {"basic", "pokemon"}, []),
        ("Eft NEW-GG 1", {"basic", "fire", "pokemon"}, []),
        ("Drake NEW 003 PH", {"stage2", "pokemon"}, ["Newt", "Eft"]),
        ("Drake ex RR 8", {"stage2", "pokemon", "ex"}, ["Newt", "Eft"]),
        ("Sprite", {"basic", "pokemon"}, []),
        ("Titan EX", {"basic", "pokemon", "ex"}, []),
        ("Newt-GX", {"stage1", "pokemon", "gx"}, ["Eft"]),
        ("Drake GX RR 14", {"stage2", "pokemon", "gx"}, ["Newt", "Eft"]),
        ("Drake-EX RR 15", {"basic", "pokemon", "ex"}, []),
        ("Metal Energy RR 12", {"special", "energy"}, []),
        ("Basic {R} Energy BWALT 20", {"basic", "fire", "energy"}, []),
        ("Odd Energy", {"special", "energy"}, []),
        ("Net RR 13", {"item", "trainer"}, []),
    ],
)
def test_pokemon_by_printing(cards, line, types, evolves_from):
    card = show_card(line, "pokemon")
    assert (set(card.types), card.evolves_from) == (types, evolves_from)
    assert ("basic" in card.tags) == ({"basic", "pokemon"} <= types)


def test_the_redraw_needs_no_tag(cards):
    answer = ask("Eft", "pokemon")
    assert (answer.exact, answer.warnings) == (after_redraw(4, 10), [])


def test_printings_of_a_pokemon_add_up_unless_they_differ(cards):
    deck = "2 Eft NEW 1\n2 Eft NEW-GG 1\n1 Husk RR 7\n3 Husk NEW 4\n52 Fire Energy NEW 7"
    expected = {"Eft": 4, "Husk (RR 7)": 1, "Husk (NEW 4)": 3, "Fire Energy": 52}
    assert library(deckodds.deck(deck)) == expected
    assert deckodds.probability("Eft", deck=deck) == after_redraw(4, 7)
    assert deckodds.probability("Husk", deck=deck, draws=1) == Fraction(4, 60)


def test_what_the_redraw_cannot_know_is_said(cards):
    deck = LISTS["pokemon"].replace("Grub RR 7", "Mystery ZZZ 1").replace("Net NEW 5", "Rod ZZZ 2")
    (warning,) = ask("Eft", "pokemon", deck=deck).warnings
    assert "no Basics: Mystery." in warning
    told = ask("Eft", "pokemon", deck=deck, group="basic=[Mystery]")
    assert (told.exact, told.warnings) == (after_redraw(4, 10), [])
    few = deckodds.chance("Eft", copies="4 Eft, 6 Grub", game="pokemon")
    assert few.exact == after_redraw(4, 10)
    assert says(few.warnings, "50 unnamed cards", "no Basic")


def test_a_list_in_another_language_is_read_by_its_numbers(cards):
    answer = ask("Salamandre", "pokemon", deck=LISTS["pokemon"].replace("Eft", "Salamandre"))
    assert answer.exact == after_redraw(4, 10)
    assert says(answer.warnings, "Salamandre NEW 1 as Eft")


def test_a_card_that_may_start_the_game_saves_the_redraw(cards):
    deck = LISTS["pokemon"].replace("Newt NEW 2", "Hare NEW 9")
    assert ask("Eft", "pokemon", deck=deck).exact == after_redraw(4, 14)


def test_a_quest_starts_in_hand_and_takes_a_place(cards):
    assert ask("Open the Door", "hearthstone").exact == 1
    for second, others in ((False, 3), (True, 4)):
        answer = ask("Old Mage by turn 1", "hearthstone", on_the_draw=second)
        assert answer.exact == Fraction(others, 29)
        assert answer.counts[0].rows[1].exactly == pytest.approx(others / 29)
    assert ask("Open the Door", "hearthstone", draws=3).exact == Fraction(3, 30)
    assert ask("Old Mage", "hearthstone", compare="-1 Open the Door").compare.exact == Fraction(
        1, 10
    )
    tuned = deckodds.tune("Spark", deck=LISTS["hearthstone"], vary="Spark=0..2")
    assert tuned.best.probability == pytest.approx(hyper(1, 2, 29, 2))


@pytest.mark.parametrize(("query", "swapped"), [("Old Mage", 3), ("Old Mage and Open the Door", 2)])
def test_a_swap_may_send_the_quest_back(cards, query, swapped):
    """The Mage is one of the two other cards dealt, or of those that the swap draws from 27."""
    expected = Fraction(2, 29) + Fraction(27, 29) * Fraction(swapped, 27)
    deck = LISTS["hearthstone"]
    assert ask(query, "hearthstone", keep=query).exact == expected
    assert deckodds.mulligan(query, deck=deck, count_only=True).exact == expected
    assert deckodds.hands(query, deck=deck).rows[1].kept_by_then == pytest.approx(expected)


def test_a_deck_code_alone(cards):
    code = deck_code({600: 1, 901: 2, 500: 37}, sideboard=[(40_000, 1)])
    answer = deckodds.deck(f"### Tall\n{code[:20]}\n{code[20:]}\n# To use this deck")
    assert library(answer) == {"Tall Prince": 1, "Spark": 2, "Yeti": 37}
    assert (answer.sideboard_size, answer.warnings) == (1, [])
    assert "cut short" in refusal(deckodds.deck, code[:20]).message


@pytest.mark.parametrize(("spark", "yeti"), [("Spark", "Yeti"), ("Funke", "Schneemensch")])
def test_a_deck_code_tells_the_printing_in_any_language(cards, spark, yeti):
    deck = f"# 2x (5) {spark}\n# 28x (4) {yeti}\n{deck_code({901: 2, 500: 28})}"
    assert deckodds.probability("mv=5", deck=deck) == hyper(1, 2, 30, 3)


def test_a_card_that_rebuilds_the_deck_is_warned_of(cards):
    assert says(deckodds.deck(deck_code({700: 1, 500: 29})).warnings, "Busy Imp", "not counted")


def test_bases_change_the_deal(cards):
    def marine(base, size=50, **options):
        deck = swu_list(base, {"AAA_95": 3, "AAA_100": size - 3})
        return deckodds.chance("Marine", deck=deck, **options)

    assert marine("AAA_21").exact == hyper(1, 3, 50, 5)
    assert marine("AAA_21", hand_size=7).exact == hyper(1, 3, 50, 7)
    assert (marine("AAA_24", 60).warnings, len(marine("AAA_24").warnings)) == ([], 1)
    assert marine("AAA_28", turn=2).exact == hyper(1, 3, 50, 11)
    assert marine("AAA_28", draws=2).exact == hyper(1, 3, 50, 2)
    assert "no mulligan" in refusal(marine, "AAA_28", keep="Marine").message


def test_a_village_keeps_the_best_six_of_nine(cards):
    deck = swu_list("AAA_28", {"AAA_95": 5, "AAA_096": 4, "AAA_100": 3})
    hands = combinations("M" * 5 + "P" * 4 + "B" * 3, 9)
    good = sum(hand.count("M") >= 4 and hand.count("P") >= 2 for hand in hands)
    assert deckodds.chance("4 Marine and 2 Pilot", deck=deck).exact == Fraction(good, comb(12, 9))
    assert deckodds.chance("4 Marine and 3 Pilot", deck=deck).exact == 0


def test_a_star_wars_text_list_keeps_its_subtitles(cards):
    deck = "Leader\n1 Pilot | Rebel\n\nBase\n1 Hulk\n\nDeck\n"
    deck += "3 Pilot | Ace\n2 Pilot | Veteran\n45 Blast"
    assert deckodds.probability("mv=6", deck=deck) == hyper(1, 2, 50, 5)
    assert deckodds.probability("Pilot", deck=deck) == hyper(1, 5, 50, 5)


def test_life_cards_are_out_of_the_deck(cards):
    assert ask("Navi by turn 3", "onepiece").exact == hyper(1, 6, 50, 7)
    assert ask("Navi by turn 41", "onepiece").exact == 1
    assert "5 of them are Life cards" in refusal(ask, "Navi by turn 42", "onepiece").message


def test_a_leader_may_start_with_a_stage_from_the_deck(cards):
    deck = "1xOP13-079\n1xOP13-099\n4xOP01-016\n45xOP01-030"
    assert deckodds.probability("Navi", deck=deck) == hyper(1, 4, 49, 5)
    assert "in play from the start" in refusal(deckodds.chance, "Throne", deck=deck).message


def test_flavour_and_markup_are_no_rules_text(cards):
    assert show_card("4830", "yugioh").faces[0].text == ""
    assert show_card("Spark", "hearthstone").faces[0].text == "Deal 3 damage."
    assert show_card("Drake", "pokemon").faces[0].text == "Ability: Knack: Rest."
    assert show_card("Gear Tower", "yugioh").numbers == {"atk": 1000, "rank": 4}


@pytest.mark.parametrize(
    ("name", "game"), [("Sheep", "yugioh"), ("Storm", "lorcana"), ("Navi", "onepiece")]
)
def test_tokens_and_shared_names_are_no_cards(cards, name, game):
    assert f"--game {game}" in refusal(show_card, name, game, kind=deckodds.CardDataError).message


@pytest.mark.parametrize("game", ["magic", *FILES])
def test_another_games_file_is_refused(tmp_path, game):
    for other in FILES.keys() - {game}:
        file = tmp_path / "cards.json"
        file.write_text(json.dumps(FILES[other]))
        assert "--game" in refusal(import_cards, file, game).message
    assert Store(game).names() == {}


def test_a_second_file_adds_to_the_first(cards, tmp_path):
    file = tmp_path / "more.json"
    file.write_text(json.dumps([hearth(800, "Yeti", 9, collectible=False)]))
    import_cards(file, "hearthstone")
    assert [show_card(name, "hearthstone").mana_value for name in ("Yeti", "800")] == [4, 9]
    file.write_text(json.dumps({"data": [swu("001", "Pilot", Set="BBB", Subtitle="Late")]}))
    import_cards(file, "starwars")
    error = refusal(show_card, "Pilot", "starwars", kind=deckodds.CardDataError)
    assert says([error.message], "Pilot - Ace", "Pilot - Late")


def test_a_magic_store_of_version_1_takes_other_games(tmp_path):
    Store().path.parent.mkdir()
    with closing(sqlite3.connect(Store().path)) as db:
        db.executescript((Path(__file__).parents[1] / "stored/cards-1.sql").read_text("utf-8"))
    before = Store().names()
    assert says(ask("11110001", "yugioh").warnings, "no card data")
    store(tmp_path, "yugioh")
    assert ask("11110001", "yugioh").exact == hyper(1, 3, 40, 5)
    assert Store().names() == before
    assert show_card("Moss Tender").produces == ["G"]


def test_a_question_reads_only_its_own_cards(cards, monkeypatch):
    read, loads = [], json.loads
    monkeypatch.setattr(json, "loads", lambda text: read.append(text) or loads(text))
    ask("type:spell", "yugioh")
    names = {loads(text)["name"] for text in read}
    assert names == {"Ember & Spring", "Tin Knight", "Moss Giant", '"A Quiet Case"', "Gear Tower"}
