"""CSV, XML, JSON, and the lists of the other games."""

import base64
import json
import struct

import pytest
from helpers import hyper, refusal, says
from hypothesis import given, settings
from hypothesis import strategies as st

import deckodds

MAGIC = {"Jace, Cunning & Lost": 4, "Island": 56}
DEK = """<?xml version="1.0" encoding="utf-16"?>
<Deck xmlns:xsd="urn:x"><NetDeckID>0</NetDeckID>
<Cards Quantity="4" Sideboard="false" Name="Jace, Cunning &amp; Lost"/>
<Cards Quantity="56" Sideboard="false" Name="Island"/>
<Cards Quantity="3" Sideboard="true" Name="Negate"/></Deck>"""
COD = """<cockatrice_deck version='1'><zone name='main'>
<card number='4' name='Jace, Cunning &amp; Lost'/><card number='56' name='Island'/></zone>
<zone name='side'><card number='3' name='Negate'/></zone>
<zone name='tokens'><card number='1' name='Elf'/></zone></cockatrice_deck>"""
FORGE = """[metadata]
Name=Blue
[Avatar]
[Main]
4 Jace, Cunning & Lost+|XLN|[60]
56 Island|INV|1
[Sideboard]
3 Negate
[Planes]
1 Some Plane|HOP"""
CSV = 'Count,Name,Section\n4,"Jace, Cunning & Lost",main\n56,Island,main\n3,Negate,sideboard'
STAR_WARS = json.dumps(
    {
        "metadata": {"name": "x"},
        "leader": {"id": "AAA_1"},
        "base": {"id": "AAA_2", "count": 1},
        "deck": [{"id": "AAA_3", "count": 3}, {"id": "AAA_4", "count": 47}],
        "sideboard": [{"id": "AAA_5", "count": 2}],
    }
)
POKEMON = """Pokémon: 2
2 Moon ex svp 124
2 Moon ex PR-SW GG6 PH

Dresseur : 1
4 Gear 3.0 SVI 186

Energy: 3
20 Basic {D} Energy Energy 33 PH
20 Basic {D} Energy SVE 7
* 12 Water Energy  3

Total Cards: 60"""
HEARTHSTONE = """### Name
# Class: Mage
#
# 2x (1) Arcane Book
# 28x (100) Band, Manager
#   1x (3) Guest
#
AAECAf0EBNDBAu0EudECuAgNgbICwcEC
# To use this deck, copy it"""
YDK = (
    "#created by me\n#main\n" + "00012345\n" * 3 + "7654321\n" * 37 + "#extra\n999999\n!side\n88888"
)


def ydke(*parts):
    packed = (base64.b64encode(struct.pack(f"<{len(part)}I", *part)).decode() for part in parts)
    return "ydke://" + "!".join(packed) + "!"


def library(answer):
    return {card.name: card.copies for card in answer.cards}


@pytest.mark.parametrize(
    "text",
    [
        DEK,
        COD,
        FORGE,
        CSV,
        CSV.replace("Section", "Type"),
        CSV.replace("56", "5.6E+01"),
        "4,Jace, Cunning & Lost\n" + "1,Island\n" * 56 + "Sideboard\n3,Negate",
        f"```csv\n{CSV}\n```",
        "sep=;\nMy deck;;\n;;\nCard Name;Qty;Board\nJace, Cunning & Lost;4,0;M\nIsland;５６;M\n"
        "Negate;3;S\nTotal;63;",
        "name\tamount\tis_sideboard\nJace, Cunning & Lost\t4\t0\nIsland\t56\t0\nNegate\t3\t1",
        "Qty|Card|Sideboard\n4|Jace, Cunning & Lost|\n56|Island|0\n0|Negate|3",
        "Count,Tradelist Count,Name,Card Number,Section\n4,0,Jace, Cunning & Lost,60,main\n"
        "56,9,Island,1,main\n3,0,Negate,2,sideboard\n1,0,Opt,3,scratchpad",
        'Quantity,Name,Categories\n4,"Jace, Cunning & Lost","Draw,Maybeboard"\n56,Island,Land\n'
        '3,Negate,Sideboard\n1,Opt,"Maybeboard,Draw"',
        '4,"Jace, Cunning & Lost",XLN,Draw\n56,Island,INV,Land\n3,Negate,M20,Sideboard',
    ],
    ids=lambda text: text[:25],
)
def test_one_magic_deck_in_every_format(text):
    answer = deckodds.deck(text)
    assert (answer.game, library(answer), answer.sideboard_size) == ("magic", MAGIC, 3)
    assert len(answer.warnings) == 1  # for want of card data


@pytest.mark.parametrize(
    ("text", "game", "cards", "sideboard"),
    [
        (YDK, "yugioh", {"12345": 3, "7654321": 37}, 1),
        (ydke([12345] * 3 + [7] * 37, [9], [8, 8]), "yugioh", {"12345": 3, "7": 37}, 2),
        (
            "Monsters\n3 Ash #1\n\nTraps\n37 Hole\n\nExtra Deck\n15 Big\n\nSide Deck\n2 Ash #1",
            "yugioh",
            {"Ash #1": 3, "Hole": 37},
            2,
        ),
        (STAR_WARS, "starwars", {"AAA_3": 3, "AAA_4": 47}, 2),
        (f"// saved\n{STAR_WARS}", "starwars", {"AAA_3": 3, "AAA_4": 47}, 2),
        (
            POKEMON,
            "pokemon",
            {"Moon ex": 4, "Gear 3.0": 4, "Darkness Energy": 40, "Water Energy": 12},
            0,
        ),
        (HEARTHSTONE, "hearthstone", {"Arcane Book": 2, "Band, Manager": 28}, 1),
        ("1xOP13-079\n4xOP13-080_p1\n46xST01-002", "onepiece", {"OP13-080": 4, "ST01-002": 46}, 0),
        (
            "Leader\n1 Nami (OP11-041)\n\nCharacter (50)\n4 Zo (OP01-001)\n46 Zo (P-002)",
            "onepiece",
            {"Zo (OP01-001)": 4, "Zo (P-002)": 46},
            0,
        ),
        (
            "\n".join(f"10 Hero - Take {n}" for n in "ABCDEF"),
            "lorcana",
            {f"Hero - Take {n}": 10 for n in "ABCDEF"},
            0,
        ),
    ],
    ids=lambda value: str(value)[:12],
)
def test_other_games(text, game, cards, sideboard):
    answer = deckodds.deck(text)
    assert (answer.game, library(answer), answer.sideboard_size) == (game, cards, sideboard)
    assert {warning[:25] for warning in answer.warnings} == {"There is no card data for"}


@pytest.mark.filterwarnings("ignore:There is no card data")
def test_numbers_are_names_and_groups_give_them_words():
    assert deckodds.probability("2 12345", deck=YDK) == hyper(2, 3, 40, 5)
    assert deckodds.probability("starter", deck=YDK, group=["starter=[12345]"]) == hyper(
        1, 3, 40, 5
    )
    one_piece = "4 Zo (OP01-001)\n2 Zo (OP02-002)\n44 Uso (P-003)"
    assert deckodds.probability("Zo", deck=one_piece) == hyper(1, 6, 50, 5)
    assert deckodds.probability("op02-002", deck=one_piece) == hyper(1, 2, 50, 5)


def test_csv_commanders_and_tags():
    answer = deckodds.deck("section,count,name,tags\ncommanders,1,Zora,\nlands,99,Forest,#a #b")
    assert (answer.commanders, answer.cards[0].tags) == (["Zora"], ["lands", "a", "b"])


@pytest.mark.parametrize(
    ("text", "line"),
    [(CSV + "\nn/a,Opt,main", 5), (YDK + "\nAsh", 47), (FORGE.replace("[Avatar]", "what"), 3)],
    ids=["csv", "ydk", "forge"],
)
def test_a_line_that_is_not_understood_is_reported(text, line):
    assert says(deckodds.deck(text).warnings, f"Line {line} ")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<!DOCTYPE d [<!ENTITY a "Opt">]><Deck><Cards Quantity="4" Name="&a;"/></Deck>', "never"),
        ('<!DOCTYPE d [<!ENTITY a SYSTEM "list.txt">]><Deck>&a;</Deck>', "never expanded"),
        (DEK[:-9], "not valid XML"),
        (DEK.replace('"56"', '"many"'), '"Island" has no whole quantity'),
        ("<!doctype html><html>", "web page"),
        ("<deckfile/>", "MTGO"),
        (STAR_WARS[:-5], "not valid JSON"),
        (STAR_WARS.replace("47", "-1"), "AAA_4"),
        (r'{"deck": [{"id": "A\ud800", "count": 50}]}', r"A\ud800"),
        (r'{"\ud800": 1, "\ud800": 2}', r"'\ud800' has two values"),
        ('{"mainboard": []}', "Star Wars"),
        (ydke([1, 2], [], [])[:-5], "cut short"),
        ("AAECAf0EBNDBAu0EudECuAgNgbICwcEC", "deck code"),
        ("Count,Edition\n4,M20", "names"),
        ("Count,Name", "no cards"),
    ],
    ids=lambda value: value[:20],
)
def test_refused(text, words):
    assert words in str(refusal(deckodds.deck, text))


SAMPLES = [DEK, COD, FORGE, CSV, STAR_WARS, POKEMON, HEARTHSTONE, YDK, ydke([1], [2], [3])]
SAMPLES += ["Commander\n1 Zora *CMDR*\n\n// Lands (4)\n4x Aa (M20) 1 [Land] #b\nSB: 1 Bb / Cc"]
damaged = st.builds(
    lambda text, at, gone, new: text.encode()[:at] + new + text.encode()[at + gone :],
    st.sampled_from(SAMPLES),
    st.integers(0, 250),
    st.integers(0, 30),
    st.binary(max_size=3) | st.text(alphabet='\n\r"#/,;|[]()0x- ', max_size=5).map(str.encode),
)


@settings(max_examples=5 * settings().max_examples)
@given(st.binary(max_size=60) | st.text(max_size=30).map(str.encode) | damaged)
def test_any_bytes_give_a_deck_or_our_own_error(tmp_path, data):
    (tmp_path / "list").write_bytes(data)
    try:
        answer = deckodds.deck(tmp_path / "list")
    except deckodds.InputError:
        return
    assert answer.deck_size == sum(card.copies for card in answer.cards) > 0
    assert str(answer)


def test_commas_in_every_name_of_a_csv_without_quotes():
    assert library(deckodds.deck("1,Jace, Young\n2,Jace, Old")) == {
        "Jace, Young": 1,
        "Jace, Old": 2,
    }
