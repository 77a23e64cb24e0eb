"""The words of the query language."""

import pytest
from helpers import hyper, refusal, says
from hypothesis import given
from hypothesis import strategies as st

import deckodds

DECK = (
    "4 Sword of Fire and Ice #gear, 3 Fire // Ice #burn, 2 Ice, 1 Thalia, Guardian of Thraben, "
    "5 Thalia, 6 Lórien Revealed #card draw, 7 Urza's Saga, 8 Æther Vial #gear, 9 Elf #burn #gear"
)


@pytest.mark.parametrize(
    ("query", "least", "most", "copies"),
    [
        ("Sword of Fire and Ice", 1, None, 4),
        ('"sword of fire and ice"', 1, None, 4),
        ("“Elf”", 1, None, 9),
        ("Thalia, Guardian of Thraben", 1, None, 1),
        ("Thalia", 1, None, 5),
        ("[Thalia, Guardian of Thraben, Thalia]", 1, None, 6),
        ("Fire", 1, None, 3),
        ("Ice", 1, None, 2),
        ("fire/ice", 1, None, 3),
        ("Fire /// Ice", 1, None, 3),
        ("LORIEN   REVEALED", 1, None, 6),
        ("Lo\u0301rien Revealed", 1, None, 6),
        ("urza’s saga", 1, None, 7),
        ("Aether Vial", 1, None, 8),
        ("2 elves", 2, None, 9),
        ("2x Elf", 2, None, 9),
        ("at least 2 Elf", 2, None, 9),
        ("AT MOST 2 Elf", 0, 2, 9),
        ("exactly 1 Elf", 1, 1, 9),
        ("2-3 Elf", 2, 3, 9),
        ("2–3 Elf", 2, 3, 9),
        ("2 to 3 Elf", 2, 3, 9),
        ("no Elf", 0, 0, 9),
        ("not Elf", 0, 0, 9),
        ("not not Elf", 1, None, 9),
        ("#gear", 1, None, 21),
        ("2 gears", 2, None, 21),
        ("#card-draw", 1, None, 6),
        ('#"card draw"', 1, None, 6),
        ("card draw", 1, None, 6),
        ("2 [#gear, #burn]", 2, None, 24),
        ("[#gear #burn]", 1, None, 9),
        ("[[Ice, Elf] #gear, Thalia]", 1, None, 14),
        ("Elf + Elf", 2, None, 9),
        ("(Elf or Ice) + [Elf, Ice]", 2, None, 11),
        ("any 1 of (Elf, Ice)", 1, None, 11),
        ("Elf in the opening hand", 1, None, 9),
    ],
)
def test_a_term_counts_the_right_cards(query, least, most, copies):
    assert deckodds.probability(query, copies=DECK) == hyper(least, copies, 60, 7, most)


@pytest.mark.parametrize(
    ("short", "spelt_out"),
    [
        ("A or B and C", "A or (B and C)"),
        ("not A and B", "(not A) and B"),
        ("not A + B", "not (A + B)"),
        ("A + [A, B] and C", "(A + [A, B]) and C"),
        ("A + B by turn 2 and C", "(A by turn 2) and (B by turn 2) and C"),
        ("A and B by turn 2", "A by turn 5 and B by turn 2"),
        ("(A by turn 1 and B) by turn 3", "A by turn 1 and B by turn 3"),
    ],
)
@pytest.mark.filterwarnings("ignore:Every term has a deadline")
def test_what_binds_tighter(short, spelt_out):
    options = {"copies": "4 A, 3 B, 2 C", "turn": 5}
    assert deckodds.probability(short, **options) == deckodds.probability(spelt_out, **options)


@pytest.mark.parametrize("name", ["No", "Cast Down", "Turn", "Mana Crypt", "70781052", "Not Dead"])
def test_names_that_look_like_keywords(name):
    copies = f"4 {name}, 3 B"
    assert deckodds.probability(f"{name} by turn 2", copies=copies) == hyper(1, 4, 60, 8)
    assert deckodds.probability(f"2 {name}", copies=copies) == hyper(2, 4, 60, 7)
    assert deckodds.probability("no B", copies=copies) == hyper(0, 3, 60, 7, 0)


def test_names_with_quotes_and_digits():
    copies = '3 Kongming, "Sleeping Dragon", 2 Borrowing 100,000 Arrows, 1 "Us, 2 Them" #odd'
    for query, number in [
        ('Kongming, "Sleeping Dragon"', 3),
        ('"Kongming, "Sleeping Dragon""', 3),
        ("Borrowing 100,000 Arrows", 2),
        ("Us, 2 Them", 1),
        ("#odd", 1),
    ]:
        assert deckodds.probability(query, copies=copies) == hyper(1, number, 60, 7)


@pytest.mark.parametrize(
    ("query", "spot", "words"),
    [
        ("Elf and Urzas Sega", "Urzas Sega", '"Urza\'s Saga"'),
        ("Thalia Guardian", "Thalia Guardian", "Thalia, Guardian of Thraben"),
        ("#gera", "#gera", "#gear"),
        ("Elf Ice", "Ice", "is missing before"),
        ("Elf or Ice)", ")", "closes nothing"),
        ("Elf, Ice", ",", "[A, B]"),
        ("[Elf Ice]", "Elf Ice", "comma"),
        ("[Elf or Ice]", "or", "commas"),
        ("Ice and 4-2 Elf", "4-2", "4 is more than 2"),
        ("-1 Elf", "-1 Elf", "negative"),
        ("2+ Elf", "+", "at least"),
        ("Elf on turn 3", "on turn 3", "by turn 3"),
        ("Elf by turn 2 by turn 3", "by turn 3", "one deadline"),
        ("any 3 of (Elf, Ice)", "any 3 of (Elf, Ice)", "any 3 of 2"),
        ("Ice + no Elf", "no Elf", "minimums"),
        ("type:creatur", "type:creatur", '"creature"'),
        ("type:non-lnad or Elf", "type:non-lnad", '"non-lnad"'),
        ("produces:X", "produces:X", "W, U, B"),
        ("cast Elf", "cast Elf", "simulate"),
        ("7 mana", "mana", "simulate"),
        ("3 Elf in play", "in play", "simulate"),
    ],
)
def test_a_mistake_is_pointed_at(query, spot, words):
    error = refusal(deckodds.chance, query, copies=DECK)
    sentence, line, carets = str(error).split("\n")
    assert words in sentence
    assert line[carets.index("^") : len(carets)] == spot
    assert error.field == "query"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("", "empty"),
        ("Elf and", 'after "and"'),
        ("(Elf or [Ice", '"]" is missing'),
        ('"Elf', "never closed"),
        ("Elf by turn 101", "turn 100"),
        ("(" * 51 + "Elf" + ")" * 51, "50 levels"),
        ("not " * 51 + "Elf", "50 levels"),
        ("(" * 9000 + "Elf" + ")" * 9000, "50 levels"),
        ("Elf or " * 3000, "20,000"),
        ("9" * 5000 + " Elf", "too large"),
        ("type:" + "non" * 5000 + "land", "have the type"),
        ("mv≮2", "Compare mana value"),
        ("produces:GG", "not amounts"),
    ],
    ids=lambda value: value[:20],
)
def test_refused_queries(query, words):
    assert words in str(refusal(deckodds.chance, query, copies=DECK))


def test_fifty_levels_are_allowed():
    query = "(Ice and Elf or " * 50 + "Elf" + ") by turn 1" + ")" * 49
    assert deckodds.chance(query, copies=DECK).exact == hyper(1, 9, 60, 7)


def test_a_face_of_two_cards_is_not_guessed():
    error = refusal(deckodds.chance, "Start", copies="1 Start // Fire, 2 Start // Finish")
    assert says([str(error)], "Start // Fire", "Start // Finish")


@pytest.mark.parametrize(
    ("copies", "words"),
    [
        ("A", "a count and a name"),
        ("4 A, -2 B", "-2 is negative"),
        ("40 A, 30 B", "70 named cards"),
        ("2000 A", "1,000"),
        ("", "a count and a name"),
    ],
)
def test_refused_copies(copies, words):
    error = refusal(deckodds.chance, "A", copies=copies)
    assert words in str(error)
    assert error.field == "copies"


def test_entries_add_up_and_oddities_are_named():
    assert deckodds.probability("A", copies="2 A,\n3x B, 2 a,") == hyper(1, 4, 60, 7)
    assert says(deckodds.chance("C", copies="4 A,4 B, 1 C").warnings, '"A,4 B"', "one name")
    assert says(deckodds.chance("0 A", copies="4 A").warnings, "always holds")
    assert says(deckodds.chance("A", copies="2 A #x, 2 A").warnings, "different tags")


def test_a_group_tags_cards_and_may_use_other_groups():
    groups = ["fast=[Elf, Ice]", "good = #fast, Thalia"]
    assert deckodds.probability("2 good", copies=DECK, group=groups) == hyper(2, 16, 60, 7)
    assert refusal(deckodds.chance, "Elf", copies=DECK, group=["x=[Elff]"]).field == "group"
    assert "no group" in str(refusal(deckodds.chance, "Elf", copies=DECK, group=["[Elf]"]))


PIECES = [*'()[],+#"-:<=/', " ", " ", "Elf", "Ice", "gear", "and", "or", "not", "no", "2", "any"]
PIECES += ["of", "by turn", "in", "prizes", "type", "mv", "produces", "at most", "\u0301", "\x1b"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join) | st.text(max_size=12))
def test_any_text_gives_an_answer_or_our_own_error(text):
    for options in ({}, {"holding": text}, {"compare": text}, {"group": [text]}, {"copies": text}):
        try:
            answer = deckodds.chance("Elf" if options else text, **{"copies": DECK} | options)
        except deckodds.DeckoddsError:
            continue
        assert 0 <= answer.exact <= 1


def test_a_tags_singular_and_plural_are_one_tag():
    assert deckodds.probability("#starter", copies="9 A #starter, 3 B #starters") == hyper(
        1, 12, 60, 7
    )


@pytest.mark.parametrize("copies", ["9 #x, 3 B #x", "9 A#x, 3 B #y#x"])
def test_tags_however_they_are_spaced(copies):
    assert deckodds.probability("#x", copies=copies) == hyper(1, 12, 60, 7)


@pytest.mark.parametrize("copies", ["3 A #x,3 B #x", "3 A #x, B", "3 A #x; 3 B", "3 A #x 3 B #x"])
def test_a_tag_does_not_swallow_the_next_entry(copies):
    assert "runs on" in str(refusal(deckodds.chance, "A", copies=copies))


@pytest.mark.parametrize(
    "copies", ["20 land, 4 Forest", "20 land, 4 Pool #land", "20 land, 4 lands"]
)
def test_a_name_that_hides_other_lands_is_pointed_out(copies):
    assert says(deckodds.chance("2 land", copies=copies).warnings, "leaves out")
    assert deckodds.hands(copies=copies).rows[0].this_hand == float(hyper(2, 24, 60, 7, 5))


def test_nonland_does_not_miss_unnamed_cards():
    assert "36 unnamed" in str(refusal(deckodds.chance, "type:nonland", copies="24 land"))


@pytest.mark.parametrize(
    ("rule", "shown"),
    [
        ("2 Elf", '"2 Elf"'),
        ('"Elf"', '"Elf"'),
        ('2 "Elf"', """'2 "Elf"'"""),
        ('"Elf" or "Ice"', """'"Elf" or "Ice"'"""),
    ],
)
def test_a_query_with_quotes_is_not_quoted_twice(rule, shown):
    assert f" have {shown};" in deckodds.hands(rule, copies=DECK).headline


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Chatterfang", ['"Chatterfang, Squirrel General"?', "is your commander"]),
        ("Pyroblats", ['"Pyroblast"?', "in the sideboard"]),
    ],
)
def test_a_near_name_outside_the_library_is_pointed_out(typed, words):
    deck = (
        "Commander\n1 Chatterfang, Squirrel General\n\nDeck\n1 Chatter of the Squirrel\n"
        "98 Forest\n\nSideboard\n1 Pyroblast\n1 Forest"
    )
    assert says([str(refusal(deckodds.chance, typed, deck=deck))], *words)
    assert "sideboard" not in str(refusal(deckodds.chance, "Forets", deck=deck))
