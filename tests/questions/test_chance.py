"""The options and keys of `chance`, against the textbook formula."""

from fractions import Fraction

import pytest
from helpers import hyper, refusal, says

import deckodds

AB = {"copies": "4 A, 4 B, 24 land"}


def test_the_headline():
    answer = deckodds.chance("A and B or C and D", copies="4 A, 4 B, 3 C, 3 D", turn=4)
    assert answer.headline == "40.2% by turn 4 on the play (1 in 2.5), seeing 10 of 60 cards"
    assert answer.one_in == float(1 / answer.exact)
    assert [part.query for part in answer.parts] == ["A and B", "C and D"]
    assert answer.warnings == []


def test_tron_by_inclusion_and_exclusion():
    none = [hyper(0, 4 * pieces, 60, 9, 0) for pieces in range(4)]
    query = "Urza's Mine and Urza's Power Plant and Urza's Tower by turn 3"
    expected = none[0] - 3 * none[1] + 3 * none[2] - none[3]
    assert deckodds.probability(query, deck="example:tron") == expected


def test_by_turn_moves_the_latest_deadline():
    answer = deckodds.chance("A by turn 12", **AB)
    assert [(row.turn, row.seen_play, row.seen_draw) for row in answer.by_turn] == [
        (turn, 6 + turn, 7 + turn) for turn in range(1, 13)
    ]
    assert all(row.draw == float(hyper(1, 4, 60, row.seen_draw)) for row in answer.by_turn)


def test_by_turn_keeps_the_opening_hand_and_ends_with_the_library():
    stays = deckodds.chance("A in opening hand", **AB).by_turn
    assert {row.draw for row in stays} == {float(hyper(1, 4, 60, 7))}
    assert [row.turn for row in deckodds.chance("A", copies="1 A", size=9).by_turn] == [1, 2, 3]
    assert deckodds.chance("A", draws=5, **AB).by_turn == []


def test_a_condition_past_the_query_stays_in_every_row():
    answer = deckodds.chance("A by turn 2", given="A by turn 5", copies="1 A")
    assert answer.exact == Fraction(8, 11)
    assert [row.play for row in answer.by_turn[:6]] == [7 / 11, 8 / 11, 9 / 11, 10 / 11, 1, 1]


def test_parts_inherit_deadlines():
    answer = deckodds.chance("(A and 2 land by turn 1) by turn 3", **AB)
    assert [(part.query, part.probability) for part in answer.parts] == [
        ("A by turn 3", float(hyper(1, 4, 60, 9))),
        ("2 land by turn 1", float(hyper(2, 24, 60, 7))),
    ]
    assert answer.overlap is None


@pytest.mark.parametrize(("query", "least", "most"), [("2 A", 2, None), ("2-4 A", 2, 4)])
def test_copies_for_target_is_the_fewest(query, least, most):
    needed = next(n for n in range(61) if hyper(least, n, 60, 7, most) >= Fraction(3, 4))
    assert deckodds.chance(query, target=75, **AB).parts[0].copies_for_target == needed


@pytest.mark.parametrize(
    "options", [{"keep": "2-4 land"}, {"mulligans": 2}, {"gone": "1 A"}, {"given": "no land"}]
)
def test_copies_for_target_holds_under_the_same_options(options):
    needed = deckodds.chance("A by turn 2", **AB, **options).parts[0].copies_for_target
    enough, fewer = (
        deckodds.probability("A by turn 2", copies=f"{n} A, 24 land", **options)
        for n in (needed, needed - 1)
    )
    assert fewer < Fraction(9, 10) <= enough


@pytest.mark.parametrize("query", ["A + B", "no A", "exactly 1 A", "not A"])
def test_no_copies_for_target(query):
    assert deckodds.chance(f"({query}) and B", **AB).parts[0].copies_for_target is None


def test_counts_include_held_cards():
    (counts,) = deckodds.chance("2 A or 3 A", holding="A", gone="A", draws=5, **AB).counts
    assert (counts.cards, counts.copies) == ("A", 4)
    assert counts.mean == pytest.approx(1 + 5 * 2 / 58)
    assert [row.exactly for row in counts.rows] == [
        0,
        *(float(hyper(k, 2, 58, 5, k)) for k in range(3)),
    ]
    assert counts.rows[2].at_least == float(hyper(1, 2, 58, 5))
    assert counts.rows[2].at_most == float(hyper(0, 2, 58, 5, 1))


def test_compare_keeps_the_decks_size():
    deck = "4 A\n4 B\n52 Other\n\nSideboard\n2 C #good"
    answer = deckodds.chance("[A, B, #good]", deck=deck, compare="+2 A, -1 B, +2 C, +1 New #good")
    assert answer.compare.exact == hyper(1, 12, 60, 7)
    assert answer.compare.difference == float(hyper(1, 12, 60, 7) - hyper(1, 8, 60, 7))


def test_a_tag_stands_for_known_cards_unless_they_differ():
    deck = "Lands\n12 Forest\n12 Island\n\nSpells\n36 Opt"
    options = {"deck": deck, "holding": "2 land, 5 Opt", "turn": 3}
    assert deckodds.probability("3 land", **options) == hyper(1, 22, 53, 2)
    assert "by name" in str(refusal(deckodds.chance, "3 land and Forest", **options))


def test_a_hand_that_is_already_short_bottoms_nothing_more():
    chance = deckodds.probability("7 land by turn 2", holding="6 land", mulligans=1, **AB)
    assert chance == Fraction(18, 54)


def test_keep_goes_on_from_the_mulligans_taken():
    once = hyper(1, 4, 60, 7)
    assert (
        deckodds.probability("A", keep="A", mulligans=1, max_mulligans=3, **AB)
        == 1 - (1 - once) ** 3
    )


def test_a_land_on_every_one_of_ten_turns():
    query = " and ".join(f"{turn} land by turn {turn}" for turn in range(1, 11))
    # At one draw a turn, the last land drop implies the others.
    assert deckodds.probability(query, **AB) == hyper(10, 24, 60, 16)


def test_the_largest_library_and_turn():
    options = {"copies": "300 A", "size": 1000, "turn": 100}
    assert deckodds.probability("30-35 A", **options) == hyper(30, 300, 1000, 106, 35)


@pytest.mark.parametrize(
    ("query", "options", "words"),
    [
        ("5 A or B", {}, ['"5 A"', "5 copies", "only 4"]),
        ("3 A + 2 A", {}, ["5 copies", "only 4"]),
        ("A", {"gone": "4 A"}, ["can never hold", "none"]),
        ("8 land", {}, ["can never hold", "7 cards"]),
        ("A", {"on_the_draw": True}, ["changes nothing", f"{float(hyper(1, 4, 60, 8)):.1%}"]),
        ("A", {"max_mulligans": 1}, ["without --keep"]),
        ("A", {"keep": "A", "max_mulligans": 0}, ["--keep changes nothing"]),
        ("A by turn 2", {"turn": 4}, ["by turn 4"]),
        ("A in opening hand", {"looks": 2}, ["change nothing"]),
        ("A", {"holding": "2 land"}, ["2 cards, not 7"]),
        ("A", {"players": 4, "game": "yugioh"}, ["--players"]),
        ("A", {"draws": 3, "on_the_draw": True}, ["--on-the-draw"]),
        ("A", {"compare": "+1 B"}, ['"B"', "changes nothing"]),
    ],
)
def test_warnings(query, options, words):
    assert says(deckodds.chance(query, **AB, **options).warnings, *words)


def test_looks_are_called_optimistic():
    answer = deckodds.chance("A", turn=2, looks=3, extra_draws=1, **AB)
    assert (answer.exact, answer.cards_seen) == (hyper(1, 4, 60, 12), 12)
    assert says(answer.assumptions, "optimistic")


def test_probability_passes_warnings_on():
    with pytest.warns(UserWarning, match="59 cards"):
        assert deckodds.probability("A", deck="4 A\n55 B") == hyper(1, 4, 59, 7)


@pytest.mark.parametrize(
    ("options", "field", "words"),
    [
        ({"size": 20}, "size", ["32", "20"]),
        ({"size": 1001}, "size", ["1001", "1,000"]),
        ({"hand_size": 61}, "hand_size", ["61", "60"]),
        ({"draws": 61}, "draws", ["61", "60"]),
        ({"turn": 60}, "turn", ["66", "60"]),
        ({"turn": 101}, "turn", ["101", "100"]),
        ({"turn": -1}, "turn", ["-1", "0 or more"]),
        ({"turn": 1.5}, "turn", ["whole number"]),
        ({"target": 0}, "target", ["more than 0"]),
        ({"target": float("nan")}, "target", ["nan"]),
        ({"mulligans": 8}, "mulligans", ["7", "8"]),
        ({"mulligans": 3, "max_mulligans": 2, "keep": "A"}, "max_mulligans", ["3", "2"]),
        ({"holding": "3 A", "gone": "2 A"}, "gone", ["5 copies", "has 4"]),
        ({"holding": "1-2 A"}, "holding", ["plain counts"]),
        ({"holding": "A", "keep": "A"}, "keep", ["--holding"]),
        ({"draws": 3, "turn": 2}, "turn", ["--draws"]),
        ({"keep": "A by turn 2"}, "keep", ["no deadline"]),
        ({"keep": "A by turn 0"}, "keep", ["no deadline"]),
        ({"given": "5 B"}, "given", ["never"]),
        ({"given": "B in prizes"}, "given", ["no prizes"]),
        ({"compare": "-5 A"}, "compare", ["5 copies", "has 4"]),
        ({"compare": "+57 A"}, "compare", ["57", "56"]),
        ({"compare": "2 A"}, "compare", ["+2"]),
        ({"deck": "60 A"}, "copies", ["not both"]),
        ({"game": "magik"}, "game", ['"magic"']),
        ({"group": ["x=\ud800"]}, "group", ["Unicode"]),
        ({"trun": 3}, "trun", ['"turn"']),
    ],
)
def test_impossible_input_names_the_clash(options, field, words):
    error = refusal(deckodds.chance, "A", **AB, **options)
    assert says([str(error)], *words)
    assert error.field == field


def test_a_question_too_large_is_refused_and_points_to_simulate():
    copies = "9 Tutor, " + ", ".join(f"1 C{n}" for n in range(30))
    query = " + ".join(f"[C{n}, Tutor]" for n in range(30))
    assert "simulate" in str(refusal(deckodds.chance, query, copies=copies, draws=40))


def test_a_side_table_too_large_is_left_out(monkeypatch):
    monkeypatch.setattr("deckodds.questions.chance.ask.STEPS", 0)
    answer = deckodds.chance("A or B", **AB)
    assert (answer.exact, answer.by_turn, answer.overlap) == (hyper(1, 8, 60, 7), [], None)
    assert says(answer.warnings, "by turn", "too large")


@pytest.mark.parametrize("deck", [{"copies": "19 Forest"}, {"deck": "example:tron"}])
def test_compare_leaves_the_headline_alone(deck):
    answer = deckodds.chance("3 land", compare="+2 Pool #land", **deck)
    assert (answer.exact, answer.compare.exact) == (hyper(3, 19, 60, 7), hyper(3, 21, 60, 7))


def test_unnamed_cards_can_be_held_as_other():
    assert deckodds.probability("A", holding="3 land, 4 other", turn=3, **AB) == hyper(1, 4, 53, 2)


def test_a_condition_takes_the_turn_and_its_extra_draws():
    answer = deckodds.chance("A in opening hand", given="3 land", turn=3, extra_draws=3, **AB)
    assert answer.warnings == []
    assert says(answer.assumptions, '"3 land" by turn 3')


@pytest.mark.parametrize(
    ("deck", "holding", "way_out"),
    [
        ({"copies": "4 A"}, "2 A", 'Name the rest too, as in "5 other", or'),
        ({"deck": "4 A\n56 B"}, "2 A", "Name the rest too, or"),
        ({"deck": "4 A\n56 B"}, "8 B", "Give the hand as dealt, or"),
    ],
)
def test_a_hand_of_the_wrong_size_gets_advice_that_works(deck, holding, way_out):
    assert says(deckodds.chance("A", holding=holding, **deck).warnings, way_out)


def test_a_whole_list_has_no_other_cards():
    error = refusal(deckodds.chance, "A", deck="4 A\n56 B", holding="A, 6 other")
    assert (error.field, "Name each card" in error.message) == ("holding", True)


def test_a_group_called_other_is_not_the_unnamed_cards():
    asked = {"copies": "4 A, 4 B", "group": "other=[B]", "gone": "2 other", "draws": 7}
    assert deckodds.probability("B", **asked) == hyper(1, 2, 58, 7)


@pytest.mark.parametrize("ask", [deckodds.chance, deckodds.mulligan])
def test_an_idle_seat_is_warned_of_once(ask):
    for turn in (None, 3):
        answer = ask("A in opening hand", copies="4 A", turn=turn, on_the_draw=True)
        assert sum("--on-the-draw" in warning for warning in answer.warnings) == 1
    # Here it is what makes a hand of four.
    held = {"copies": "2 A", "game": "hearthstone", "holding": "4 other"}
    assert not says(ask("A", on_the_draw=True, **held).warnings, "--on-the-draw")
