"""Lists that are easily read as something else, each with its right reading."""

import base64
import struct
from itertools import permutations

import pytest
from helpers import hyper, refusal, says
from made_up_cards import card, json_lines

import deckodds
from deckodds.model.games import GAMES
from deckodds.questions.cards import import_cards, show_card
from deckodds.web.forms.deck_links import unpack
from deckodds.web.forms.decks import read_list
from deckodds.web.pages.views import view_of

DECK = "4 Gust\n56 Island"
CARDS = {"Gust": 4, "Island": 56}


@pytest.fixture
def catalogue(stored_cards, monkeypatch):
    """The made-up cards stand for all of Magic's."""
    monkeypatch.setattr("deckodds.cards.data.lookup._WHOLE_CATALOGUE", 10)


@pytest.fixture(params=["no data", "all data"])
def _any_data(request):
    if request.param == "all data":
        request.getfixturevalue("catalogue")


def library(answer):
    return {card.name: card.copies for card in answer.cards}


def complaints(answer):
    return [warning for warning in answer.warnings if "no card data for" not in warning]


def read(text, **options):
    return library(deckodds.deck(text, **options))


@pytest.mark.parametrize("printing", ["[XLN:65]", "(XLN) 65", "[XLN] 65", "[plst:DMU-246]"])
@pytest.mark.parametrize("finish", ["[foil]", "[Etched]", "*", "*F*", "(foil)"])
def test_marks_in_any_order(printing, finish):
    for marks in permutations([printing, finish, "[Draw]", "x4"]):
        if "* x4" not in (line := " ".join(marks)) or finish != "*":
            first = deckodds.deck(f"Gust {line}\n56 Island").cards[0]
            assert (first.name, first.copies, first.tags) == ("Gust", 4, ["Draw"]), line


@pytest.mark.parametrize(
    "line", ["4 Gust*", "- 4 **Gust**", "4 [[Gust]]", "* 4x [Gust](https://cards.example/1)"]
)
def test_a_name_in_markdown(line):
    assert read(f"{line}\n56 Island") == CARDS


@pytest.mark.usefixtures("_any_data")
@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Gust\nTin Bear\nIsland: 18", {"Gust": 1, "Tin Bear": 1, "Island": 18}),
        ("Gust: 4\nIsland:56", CARDS),
        ("Gust: 4\n56 Island", CARDS),
        ("Gust (XLN) 65: 4\n56 Island", CARDS),
        (f"Wins: 12\n{DECK}", CARDS),
        ("Tricks: 4\n4 Gust\nMana - 56\n56 Island", CARDS),
    ],
)
def test_a_count_after_a_colon(text, cards):
    assert read(text) == cards


@pytest.mark.usefixtures("stored_cards")
@pytest.mark.parametrize("text", ["Gust\n2 Ebb", "2 Ebb\nGust", "Gust\n\n2 Ebb", "Gust\n30 Ebb"])
def test_a_known_card_with_no_count_in_a_short_list(text):
    assert read(text)["Gust"] == 1


@pytest.mark.usefixtures("stored_cards")
def test_a_deck_named_for_its_card_does_not_gain_a_copy():
    assert read("Gust\n\n4 Gust\n55 Island")["Gust"] == 4


def test_the_first_reading_of_a_doubtful_line_has_card_data_too(scryfall):
    assert read(f"{DECK}\nmy notes", game="lorcana") == CARDS
    deckodds.chance("Gust", deck=f"{DECK}\nmy notes")
    assert scryfall.requests == []
    assert deckodds.chance("Gust", deck="2 Ebb\nGust", size=60).exact == hyper(1, 1, 60, 7)


@pytest.mark.parametrize(
    "heading",
    [
        "Planes",
        "Planar Deck",
        "// Schemes",
        "Scheme Deck (1)",
        "ATTRACTIONS:",
        "Attraction Deck",
        "Sticker Sheets",
        "Display Commander",
        "Wishlist",
    ],
)
@pytest.mark.parametrize("form", ["{deck}\n\n{other}", "{other}\n\n{deck}", "{deck}\n{other}"])
def test_sections_that_are_no_part_of_the_library(heading, form):
    deck = "Commander\n1 Zora\n\nDeck\n4 Gust\n95 Island"
    answer = deckodds.deck(form.format(deck=deck, other=f"{heading}\n1 Far Away"))
    assert (answer.deck_size, answer.commanders, answer.sideboard_size) == (99, ["Zora"], 0)
    assert complaints(answer) == []
    assert says(answer.assumptions, "no part of the deck", "Far Away")


@pytest.mark.parametrize(
    "head",
    [
        "// Leader and Base\n1 Hero\n1 Camp",
        "Leader & Base\n1 Hero\n1 Camp",
        "Leaders\n1 Hero\n\nBase\n1 Camp",
    ],
)
def test_a_leader_and_a_base(head):
    answer = deckodds.deck(f"{head}\n\nGround Units\n25 Marine\n\nEvents\n25 Blast")
    assert (answer.game, library(answer)) == ("starwars", {"Marine": 25, "Blast": 25})


def test_a_mana_base_is_in_the_library():
    assert read("Spells\n4 Gust\n\nBase\n56 Island") == CARDS


@pytest.mark.parametrize(
    "head",
    [
        "Oathbreaker\n1 Aa\n\nSignature Spell\n1 Bb",
        "// Oathbreaker & Signature Spell\n1 Aa\n1 Bb",
        "Oathbreaker: Aa\nSignature Spell: Bb",
    ],
)
def test_an_oathbreaker_and_its_spell(head):
    answer = deckodds.deck(f"{head}\n\n4 Gust\n54 Island")
    assert (answer.commanders, answer.deck_size, complaints(answer)) == (["Aa", "Bb"], 58, [])


@pytest.mark.usefixtures("_any_data")
@pytest.mark.parametrize("heading", ["Secret Tech", "**Secret Tech**", "== Secret Tech =="])
@pytest.mark.parametrize("form", ["55 Island\n\n{}\n4 Gust", "{}\n4 Gust\n\n55 Island"])
def test_an_unknown_heading_does_not_fill_a_short_deck(heading, form):
    answer = deckodds.deck(form.format(heading))
    assert library(answer) == {"Gust": 4, "Island": 55}
    assert says(answer.warnings, "59 cards")


@pytest.mark.usefixtures("_any_data")
def test_unknown_headings_in_a_list_without_counts():
    answer = deckodds.deck("Tricks\n" + "Gust\n" * 4 + "\nWet Mana\n" + "Island\n" * 56)
    assert {c.name: (c.copies, c.tags) for c in answer.cards} == {
        "Gust": (4, ["Tricks"]),
        "Island": (56, ["Wet Mana"]),
    }


@pytest.mark.usefixtures("catalogue")
def test_an_unknown_heading_in_a_short_list_without_counts():
    answer = deckodds.deck("Tricks\nGust\nEbb\nIsland")
    assert library(answer) == {"Gust": 1, "Ebb": 1, "Island": 1}
    assert says(answer.warnings, "Tricks", "correct its spelling")


POST = """# Blue winds

This deck wants to see many cards
Keep any hand with two lands
Mulligan the rest

## List

```
{}
```

## Notes

- Fast decks are hard.
- Good luck
> Never keep one land!

20 lands would be too few for this deck.
"""


@pytest.mark.usefixtures("_any_data")
@pytest.mark.parametrize("deck", [DECK, DECK.lower(), "Gust\n" * 4 + "Island\n" * 56])
def test_prose_around_a_list(deck):
    answer = deckodds.deck(POST.format(deck))
    assert {name.title(): copies for name, copies in library(answer).items()} == CARDS
    assert says(answer.assumptions, "prose")
    assert says(answer.warnings, "20 lands would be")


@pytest.mark.parametrize(
    "names",
    [
        ["sword of wind and rain", "all is mist", "you find the lost cove"],
        ["Anneau de la lune", "Sagesse de la forêt profonde", "Vent froid"],
        ["Kaboom!", "Look at Me, I'm the Judge", "Who Is That?"],
    ],
)
@pytest.mark.parametrize("count", ["", "1 "])
def test_names_that_look_like_prose(names, count):
    assert list(read("\n".join(count + name for name in names))) == names


def test_archidekts_header_that_lacks_a_comma():
    answer = deckodds.deck(
        "Quantity,Name,Edition name,Edition dateCategory,Secondary categories,Finish\n"
        '1,"Zora, First Light",Dawn,2020-01-02,Commander,"",Foil\n'
        '99,Island,Dawn,2020-01-02,Land,"Wet,Basic",Normal\n'
        '1,Gust,Dusk,2021-01-02,Maybeboard,"",Normal'
    )
    assert (answer.commanders, library(answer)) == (["Zora, First Light"], {"Island": 99})
    assert answer.cards[0].tags == ["Land", "Wet", "Basic"]


def test_any_other_header_that_lacks_a_title_is_refused():
    text = "Count,Name,SetRarity,Finish\n" + "20,Island,Dawn,Common,Foil\n" * 3
    assert "4 titles" in str(refusal(deckodds.deck, text))


def test_a_simple_name_wins():
    assert read("Quantity,Name,Simple Name\n4,Gust (Full Art),Gust\n56,Island,") == CARDS


@pytest.mark.parametrize(
    "text",
    [
        "count,name\n,Aa\n20,Bb\n36,Zz\n5,Ab\n10,Cc",
        ",Aa\n20,Bb\n36,Zz\n5,Ab\n10,Cc",
        "Qty,Card,Board\n,Aa,main\n20,Bb,main\n36,Zz,main\n15,Cc,side",
        "20 Bb\nAa\n36 Zz\n\n5 Ab\n10 Cc",
    ],
)
def test_an_empty_count_does_not_pull_the_sideboard_in(text):
    answer = deckodds.deck(text)
    assert (answer.deck_size, answer.sideboard_size) == (56, 15)
    assert says(answer.warnings, "Aa", "not understood")


POKEMON = """Pokémon: 3
2 Unown [A] N2 14
2 Unown UF A
2 Moonfish CRZ-GG GG6

Trainer: 8
1 N FCO 105a
2 Ancient Technical Machine [Rock] HL 85
2 Ancient Technical Machine [Ice]
2 Technical Machine: Evolution PAR 178
2 Technical Machine: Devolution PAR 177
1 Boss's Orders (Giovanni) RCL 154
1 Boss's Orders PAL 172
1 Old Machine (Secret Machine) N4 96

Energy: 3
20 Basic {R} Energy SVE 2
20 Fire Energy SVE 2
2 Basic Fire Energy 2"""


def test_pokemon_names():
    answer = deckodds.deck(POKEMON)
    assert library(answer) == {
        "Unown [A]": 2,
        "Unown": 2,
        "Moonfish": 2,
        "N": 1,
        "Ancient Technical Machine [Rock]": 2,
        "Ancient Technical Machine [Ice]": 2,
        "Technical Machine: Evolution": 2,
        "Technical Machine: Devolution": 2,
        "Boss's Orders": 2,
        "Old Machine (Secret Machine)": 1,
        "Fire Energy": 42,
    }
    (warning,) = answer.warnings
    assert warning.startswith("There is no card data for")


@pytest.mark.parametrize("name", ["Fire Energy", "Basic {R} Energy", "basic fire energy"])
def test_every_spelling_finds_an_energy(name):
    assert deckodds.probability(name, deck=POKEMON, draws=1) == hyper(1, 42, 60, 1)


@pytest.mark.parametrize("name", ["Old Quiz #1", "Moonfish ★", "Unown [!]"])
@pytest.mark.parametrize("printing", ["", " G1 97"])
def test_a_pokemon_name_that_ends_like_a_mark(name, printing):
    assert read(f"2 {name}{printing}", game="pokemon") == {name: 2}


def test_the_chosen_game_settles_a_list_with_no_headings():
    assert read("2 Moonfish CRZ GG6\n1 N FCO 105a", game="pokemon") == {"Moonfish": 2, "N": 1}
    assert read("Trainer: 1\n1 N FCO 105a") == {"N": 1}


@pytest.mark.parametrize("form", ["{}My deck", "{}Go! Go!\n", "My deck\n{}", "{}\nMy deck"])
def test_a_ydke_link_with_a_title(form):
    main = base64.b64encode(struct.pack("<40I", *[7] * 40)).decode()
    answer = deckodds.deck(form.format(f"ydke://{main}!!!"))
    assert (answer.game, library(answer)) == ("yugioh", {"7": 40})
    assert says(answer.assumptions, "title")


QUOTED = ['Maxx "C"', '"A" Cell Burst', 'Zo, "Old Owl", Again', '"Noble Arms - Edge"']


@pytest.mark.parametrize("name", QUOTED)
def test_names_with_double_quotes(name):
    deck = "\n".join(f"3 {each}" for each in QUOTED) + "\n28 Filler"
    assert read(deck, game="yugioh")[name] == 3
    wrapped = ", ".join(f'3 "{each}"' for each in QUOTED)
    for source in ({"deck": deck}, {"copies": wrapped}, {"copies": f'3 {name}, 2 Big "B"'}):
        for query in (name, f'"{name}"', name.replace('"', "“", 1).replace('"', "”", 1)):
            if query[:2] != '""' or source.get("copies", wrapped) == wrapped:
                chance = deckodds.probability(f"{query} by turn 1", game="yugioh", **source)
                assert chance == hyper(1, 3, 40, 5)


def test_quotes_around_a_name_are_the_lists_or_the_cards(tmp_path):
    assert read("4 “Gust”\n56 Island") == CARDS
    assert read('3 "Maxx "C""\n37 "Filler"', game="yugioh") == {'Maxx "C"': 3, "Filler": 37}
    (tmp_path / "bulk").write_bytes(json_lines([card('"Run, Hans!"', "Instant")]))
    import_cards(tmp_path / "bulk")
    assert show_card("Run, Hans!").name == '"Run, Hans!"'
    for source in ({"deck": '4 "Run, Hans!"\n56 Island'}, {"copies": '4 "Run, Hans!"'}):
        assert deckodds.probability("instant and Run, Hans!", **source) == hyper(1, 4, 60, 7)


def test_a_slash_makes_two_faces_only_in_magic():
    assert read("2 Star Dragon\n38 Star Dragon/War Mode", game="yugioh")["Star Dragon"] == 2


def test_a_word_processors_punctuation():
    answer = deckodds.deck("\n".join(f"10 Hero – Sam’s “{n}” Team" for n in "ABCDEF"))
    assert (answer.game, answer.cards[0].name) == ("lorcana", 'Hero - Sam\'s "A" Team')


def test_one_name_out_of_order_does_not_pull_the_sideboard_in():
    assert deckodds.deck("4 Yy\n20 Bb\n36 Zz\n5 Ab\n10 Cc").sideboard_size == 15


def test_forty_magic_cards_are_limited():
    answer = deckodds.deck("17 Forest\n23 Tin Bear")
    assert (answer.game, complaints(answer)) == ("limited", [])
    assert deckodds.deck("17 Forest\n23 Tin Bear", size=60).game == "magic"
    assert says(deckodds.deck("17 Ash\n23 Trap Door").warnings, "40 cards", "--game")


@pytest.mark.parametrize("name", ["Æther Vial", "Moon δ", "Lance ◇", "稲妻", "Séance"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_with_one_odd_letter(tmp_path, name, encoding):
    (tmp_path / "list").write_bytes(f"4 {name}\n4 Tin Bear\n52 Island\n".encode(encoding))
    assert read(tmp_path / "list")[name] == 4


@pytest.mark.parametrize("name", QUOTED)
@pytest.mark.parametrize("has_list", [True, False])
def test_names_with_double_quotes_on_the_pages(name, has_list):
    values = {"v": "1", "game": "yugioh", "name1": name, "turn": "0"}
    if has_list:
        text = "\n".join(f"3 {each}" for each in QUOTED) + "\n28 Filler"
        values["deck"] = read_list(text, GAMES["yugioh"], "")[0]
    view = view_of("draw", values | {"copies1": "3"})
    assert (view.form.mistakes, view.result.chance) == ({}, float(hyper(1, 3, 40, 5)))


def test_a_quote_with_no_partner_cannot_start_another_entry():
    view = view_of("draw", {"v": "1", "name1": 'A", 4 "B', "copies1": "3"})
    assert "pairs" in view.form.mistakes["name1"]


def test_pokemon_names_are_kept_in_a_link():
    packed, game, _ = read_list(POKEMON, GAMES["magic"], "")
    assert read(unpack(packed), game=game.name) == read(POKEMON)


def test_an_accent_saved_apart_from_its_letter_is_joined_to_it():
    assert [card.name for card in deckodds.deck("4 Lo\u0301rien Revealed\n56 Island").cards] == [
        "L\u00f3rien Revealed",
        "Island",
    ]
