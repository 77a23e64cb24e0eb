"""Plain text lists, as sites export them and as people type them."""

import pytest
from helpers import hyper, refusal, says

import deckodds

CARDS = {
    "Urza's Saga": 4,
    "Lórien Revealed": 4,
    "Fire // Ice": 4,
    "Gyre, the Unit (Used)": 1,
    "Island": 47,
}


def lines(form="{n} {name}", cards=CARDS, joint="\n"):
    return joint.join(form.format(n=n, name=name) for name, n in cards.items())


def singles(number):
    """In alphabetical order."""
    return "\n".join(f"1 Card {chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(number))


def read(deck, **options):
    return deckodds.deck(deck, **options)


def library(answer):
    return {card.name: card.copies for card in answer.cards}


def complaints(answer):
    return [warning for warning in answer.warnings if "no card data for" not in warning]


@pytest.mark.parametrize(
    "form",
    [
        "{n} {name}",
        "{n}x {name}",
        "{n}X {name}",
        "{n} x {name}",
        "x{n} {name}",
        "  {n}\t{name}\xa0 ",
        "- {n} {name}",
        '{n} "{name}"',
        "{name} x{n}",
        "{name} {n}",
        "{name} ({n})",
        "{name}\t{n}",
        "{n} {name} (2XM) 114c",
        "{n} {name} (PLST) DMU-246 *F*",
        "{n} {name} (Eld) GG6",
        "{n}x {name} (tla) 69 [Ramp,Draw] ^Have,#37d67a^",
        "{n} {name} <showcase> [XLN] (F)",
        "{n} [ROE:4] {name}",
        "{n} [] {name}",
        "{n} {name}|RTR|[141]",
        "{n} {name} #!Card Advantage #Win",
        "{n} {name} # my favourite",
        "\x1b[32m{n} {name}\x1b[0m",
        "{n} {name}\n",
    ],
)
def test_ways_to_write_a_card(form):
    answer = read(lines(form))
    assert library(answer) == CARDS
    assert (answer.game, complaints(answer)) == ("magic", [])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_ways_to_save_a_file(tmp_path, end, encoding):
    (tmp_path / "list").write_bytes((lines(joint=end) + end * 2 + "3 Negate").encode(encoding))
    answer = read(tmp_path / "list")
    assert (library(answer), answer.sideboard_size) == (CARDS, 3)


def test_repeated_lines_add_up_however_they_are_spelt():
    answer = read("2 Urza's Saga (MH2) 1\n2 URZA’S SAGA\n1 Fire/Ice\n2 Fire // Ice\n1 Fire\n52 Ice")
    assert library(answer) == {"Urza's Saga": 4, "Fire/Ice": 4, "Ice": 52}


def test_a_list_without_counts():
    answer = read("My deck\n\n" + "Opt\n" * 4 + "Island\n" * 56)
    assert library(answer) == {"Opt": 4, "Island": 56}


def test_one_line_without_a_count():
    assert library(read("4 Opt\nGush\n55 Island"))["Gush"] == 1
    answer = read("4 Opt\nneeds testing\n56 Island")
    assert answer.deck_size == 60
    assert says(answer.warnings, "Line 2", "needs testing")


@pytest.mark.parametrize(
    "tail",
    [
        "\n\n3 Negate",
        "\nSIDEBOARD:\n3 Negate",
        "\n// Sideboard (3)\n\n2 Negate\n\n1 Duress",
        "\n// 3 Sideboard\n3 Negate",
        "\nSB: 3 Negate",
        "\n\nRéserve\n3 Negate",
        "\n\nSideboard\nInstants\n// against control\n3 Negate",
        "\n3x Negate [Sideboard]\n2x Spirit [Tokens & Extras{noDeck}]",
        "\n\nCompanion\n1 Pet\n\nSideboard\n1 Pet\n2 Negate\n\nMaybeboard\n4 Opt\n\nTokens\n1 Elf",
    ],
)
def test_cards_outside_the_library(tail):
    answer = read(lines() + tail)
    assert (library(answer), answer.sideboard_size, complaints(answer)) == (CARDS, 3, [])


@pytest.mark.parametrize(
    ("blocks", "size", "sideboard"),
    [
        ((45, 15), 60, 0),
        ((20, 16, 24), 60, 0),
        ((20, 16, 24, 15), 60, 15),
        ((59, 15), 59, 15),
        ((40, 23), 40, 23),
        ((60, 1), 60, 1),
        ((52, 9), 61, 0),
        ((23, 17), 40, 0),
    ],
)
def test_what_a_blank_line_means(blocks, size, sideboard):
    text = "\n\n".join(f"{n - 1} Old{at}\n1 New{at}" for at, n in enumerate(blocks))
    answer = read(text)
    assert (answer.deck_size, answer.sideboard_size, answer.commanders) == (size, sideboard, [])


@pytest.mark.parametrize("title", ["My Blue Deck (v2)", "2024 Worlds", "4 Colour Control"])
@pytest.mark.parametrize("joint", ["\n", "\n\n"])
def test_a_title(title, joint):
    gap = "\n\n" if joint == "\n" or not title[0].isdigit() else "\n\n\n"
    answer = read(title + gap + lines(joint=joint))
    assert (library(answer), complaints(answer)) == (CARDS, [])
    assert says(answer.assumptions, title, "title")


def test_a_known_card_is_no_title():
    assert read("4 Forest\n\n" + lines()).deck_size == 64


def test_headings_and_tags():
    answer = read(
        "// Elves\nCreatures (8)\n4 Aa #!Mana dork #one\n// cheap\n4x Bb [Ramp,Card Draw]\n\n"
        "Card Draw\n2 Cc\n\nFinishers:\n2 Dd\n\n48 Forest"
    )
    assert {card.name: card.tags for card in answer.cards} == {
        "Aa": ["Creatures", "Mana dork", "one"],
        "Bb": ["Creatures", "Ramp", "Card Draw"],
        "Cc": ["Card Draw"],
        "Dd": ["Finishers"],
        "Forest": [],
    }


def test_a_comment_over_the_whole_deck_is_no_tag():
    assert [card.tags for card in read("// Goblins\n20 Goblin\n40 Mountain").cards] == [[], []]


def test_a_heading_that_miscounts():
    assert says(read("Lands (25)\n24 Forest\n\nSpells\n36 Opt").warnings, "25", "24")


@pytest.mark.parametrize(
    "form",
    [
        "Commander\n1 Zora\n\nDeck\n{}",
        "Commander\n1 Zora\nDeck\n{}",
        "// COMMANDER\n1 Zora (M19) 212\n\n{}",
        "// Commander\n1 Zora\n// Ramp\n{}",
        "Commander\n// the boss\n1 Zora\n\n{}",
        "COMMANDER: Zora\n{}",
        "{}\n1x Zora *CMDR*",
        "{}\n1x Zora [Commander{{top}}]",
        "{}\nSB: 1 Zora # !Commander",
        "Commandant\n1 Zora\n\nDeck\n{}",
    ],
)
def test_a_marked_commander(form):
    answer = read(form.format(singles(99)))
    assert (answer.game, answer.deck_size, answer.commanders) == ("commander", 99, ["Zora"])
    assert (answer.sideboard_size, complaints(answer)) == (0, [])
    assert read(form.format(singles(59))).game == "brawl"


ZORA, YORN, PIP = "1 Zora, First Light", "1 Yorn the Second", "1 Pip, Loyal Pet"


@pytest.mark.usefixtures("stored_cards")
@pytest.mark.parametrize(
    ("text", "commanders", "sideboard"),
    [
        (f"{singles(99)}\n\n{ZORA}", 1, 0),
        (f"{ZORA}\n\n{singles(99)}", 1, 0),
        (f"{ZORA}\n{singles(99)}", 1, 0),
        (f"{singles(98)}\n\n{ZORA}\n{YORN}", 2, 0),
        (f"{singles(99)}\nSB: {ZORA}", 1, 0),
        (f"{singles(99)}\n\n{PIP}\n{ZORA}", 1, 1),
        (f"{singles(99)}\n\nSIDEBOARD:\n1 Gust\n1 Opt\n1 Ebb\n\n{ZORA}", 1, 3),
    ],
    ids=["last", "first", "unsorted", "partners", "sideboard", "companion", "after sideboard"],
)
def test_a_commander_by_layout_and_card_data(text, commanders, sideboard):
    answer = read(text)
    assert (answer.deck_size, answer.sideboard_size) == (100 - commanders, sideboard)
    assert (len(answer.commanders), complaints(answer)) == (commanders, [])
    assert says(answer.assumptions, "Taken as commander", "Zora")


@pytest.mark.usefixtures("stored_cards")
@pytest.mark.parametrize(
    "text",
    [f"{singles(99)}\n{ZORA}", f"{singles(99)}\n\n1 Tin Bear", f"1 Unknown\n{singles(99)}"],
    ids=["sorted", "not legendary", "unknown"],
)
def test_an_unsettled_commander_gets_a_warning(text):
    answer = read(text)
    assert (answer.deck_size, answer.commanders) == (100, [])
    assert says(answer.warnings, "--commander")
    assert read(text, commander=["card ab"]).deck_size == 99


def test_layout_alone_takes_a_commander_but_warns():
    answer = read(f"{singles(99)}\n\n{ZORA}")
    assert answer.deck_size == 99
    assert says(answer.warnings, "Zora", "--commander")


def test_tokens_as_a_category():
    assert read(f"Commander\n1 Zora\n\n{singles(97)}\n\nTokens\n2 Maker").deck_size == 99


def test_a_sideboard_where_the_alphabet_starts_again():
    answer = read("20 Aa\n20 Bb\n20 Zz's Aa\n5 Ab\n10 Cc")
    assert (answer.deck_size, answer.sideboard_size) == (60, 15)
    assert says(answer.warnings, "alphabet")


def test_what_the_sites_add_is_not_reported():
    for above in ["About\nName Draft 01.02\n\nDeck", "NAME:Tron\nAUTHOR:me", "# info May 2018"]:
        answer = read(f"{above}\n{lines()}\nLAYOUT MAIN:(1,8)(CARD_TYPE)|([ELD:331])")
        assert (library(answer), complaints(answer)) == (CARDS, [])


def test_sizes():
    assert says(read("59 Island").warnings, "59", "60")
    assert complaints(read("44 Aa", game="yugioh")) == []
    assert deckodds.probability("Opt", deck="4 Opt", size=40) == hyper(1, 4, 40, 7)


def test_a_card_outside_the_library_is_no_chance_of_zero():
    assert "sideboard" in str(refusal(deckodds.chance, "Negate", deck=lines() + "\nSB: 1 Negate"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no cards"),
        ("https://decks.example/abc", "export"),
        ("www.decks.example/abc\n", "export"),
        ("my deck.txt", "pathlib.Path"),
        ("example:storm", "example:tron"),
        ("4 Opt\n-2 Island", "Line 2"),
        ("600 Aa\n600 Bb", "1,200"),
        ("1 Opt\n" * 200_000, "1 MB"),
        ("60 Aa\n" + "".join(f"SB: 1 No{n}\n" for n in range(1001)), "1,001"),
        ("Opt\n" * 200_000, "5,000"),
        ("Name,Count" + "," * 1900 + "\n" + "Opt,1\n" * 30_000, "5,000"),
        ("PK\x03\x04", "not plain text"),
        ("Commander\n" + singles(100), "100 commanders"),
        ("Sideboard\n4 Opt", "empty"),
    ],
    ids=lambda value: value[:12],
)
def test_refused_lists(text, words):
    assert words.lower() in str(refusal(read, text)).lower()


@pytest.mark.parametrize(
    "heading",
    ["Sideboard (3 Cards)", "Sideboard [3]", "Sideboard Cards:", "Sideboard: (3)", "3 Sideboard"],
)
@pytest.mark.parametrize("form", ["{n} {name}", "{n}\t{name}"])
def test_ways_to_head_a_sideboard(heading, form):
    cards = {f"Card {letter}": 4 for letter in "ABCDEFGHIJKLMNO"}
    answer = read(
        f"{lines(form, cards)}\n{heading}\n{form.format(n=3, name='Negate')}\n63 Cards Total"
    )
    assert (library(answer), answer.sideboard_size, complaints(answer)) == (cards, 3, [])


@pytest.mark.parametrize(
    "extra",
    [
        "Extra Deck:\nFusion Monsters:\n5 Cc\nOthers:\n10 Dd",
        "Extra Deck Monsters:\n15 Cc",
        "Link Monsters\n15 Cc",
        "Maybeboard\nMonsters\n2 Cc\nSpells\n2 Dd",
    ],
)
def test_headings_inside_another_zone(extra):
    answer = read(f"Monsters:\n21 Aa\nSpells:\n20 Bb\n{extra}")
    assert (answer.game, library(answer)) == ("yugioh", {"Aa": 21, "Bb": 20})


def test_the_deck_goes_on_after_a_sideboard_among_its_categories():
    answer = read(f"Commander\n1 Zora\n\nRamp\n{singles(97)}\n\nSideboard\n1x Opt\n\nTutor\n2x Aa")
    assert (answer.deck_size, answer.sideboard_size) == (99, 1)


def test_monsters_beside_lands_are_magic():
    assert read("Monsters:\n36 Bear\n\nLands:\n24 Grove").game == "magic"


def test_counted_headings():
    answer = read("24 LANDS\n24 Grove\n36 INSTANTS and SORC.\n4 Opt\n32 Gush\nSIDEBOARD\n1 Aa")
    assert library(answer) == {"Grove": 24, "Opt": 4, "Gush": 32}
    assert library(read("30 land\n4 Aa\n26 Bb"))["land"] == 30


@pytest.mark.parametrize(
    ("line", "tags"),
    [
        ("4x Bolt (m10) 146 [BURN]", ["BURN"]),
        ("4 Bolt #burn #1drop #2 Drops", ["burn", "1drop", "2 Drops"]),
        ("4 Bolt #1drop", ["1drop"]),
        ("4 Bolt <251> [PRM-UMA]", ["PRM-UMA"]),
        ("4 Bolt // from a friend", []),
        ("// 1-drops\n4 Bolt", ["1-drops"]),
    ],
)
def test_what_follows_a_name(line, tags):
    card = read(f"{line}\n\n56 Mountain").cards[0]
    assert (card.name, card.copies, card.tags) == ("Bolt", 4, tags)


@pytest.mark.parametrize(
    "middle",
    ["// Ramp\n4 Aa\n// maybe cut", "// Ramp\n4 Aa\n// Big things to cast", "Ramp:\n4 Aa\n// Big"],
)
def test_a_comment_that_could_be_a_heading_is_pointed_out(middle):
    answer = read(f"{middle}\n4 Bb\n\n52 Forest")
    assert answer.cards[1].tags == ["Ramp"]
    assert says(answer.warnings, "Line 3", "still under")


def test_a_line_not_understood_ends_its_heading():
    assert read("Lands\n24 Grove\nBurn\n36 Shock").cards[1].tags == []


@pytest.mark.parametrize(
    "other", ["Lightning Bolt (Magic 2010)", "Lightnig Bolt", "Lihgtning Bolt"]
)
def test_one_card_spelt_two_ways_is_pointed_out(other):
    answer = deckodds.chance("Lightning Bolt", deck=f"2 Lightning Bolt\n2 {other}\n56 Mountain")
    assert says(answer.warnings, other, "spell them alike")


def test_single_cards_that_look_like_headings():
    answer = read("Bard's Song\nAcquire\n" + "Opt\n" * 28 + "Forest (15)\nIsland (15)")
    assert library(answer) == {
        "Bard's Song": 1,
        "Acquire": 1,
        "Opt": 28,
        "Forest": 15,
        "Island": 15,
    }


def test_partners_and_a_commander_listed_twice():
    for head in ("Commander\n1 Aa\n\nPartner\n1 Bb", "Commander: Aa + Bb"):
        assert read(f"{head}\n\n98 Island").commanders == ["Aa", "Bb"]
    assert says(read("Commander\n1 Aa\n\nDeck\n1 Aa\n98 Island").warnings, "both as commander")


def test_a_known_commander_without_a_count_is_no_title(stored_cards):
    assert read(f"Zora, First Light\n\n{singles(99)}").commanders == ["Zora, First Light"]


def test_a_deck_called_tokens():
    assert read("Tokens\n\n4 Opt\n56 Island").deck_size == 60


def test_a_comment_does_not_end_the_sideboard():
    answer = read("59 Island\nSideboard\n2 Negate\n// for aggro\n1 Fog")
    assert (answer.deck_size, answer.sideboard_size) == (59, 3)
