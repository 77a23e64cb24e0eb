"""Made-up cards whose later words lean on earlier ones, and keywords that stand for abilities."""

import pytest
from scenarios import cannot, card, check, creature, each_of, first_on, most_mana
from test_oracle_cards import read
from test_oracle_wordings import written

GOLEM = "a 3/3 colorless Golem artifact creature token"


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        (
            "Exile target card from a graveyard. If it was a land card, draw a card.",
            "exile 1 from graveyard; draw 1 if you moved a land",
        ),
        (
            "You may discard one or more land cards. When you do, return up to that many target "
            "creature cards from your graveyard to your hand.",
            "discard any number of land; move up to (that many) creature from graveyard to hand "
            "if you moved a card",
        ),
        (
            "Discard two cards, then draw two cards. For each nonland card discarded this way, "
            "create a Treasure token.",
            "discard 2; create (nonland moved) Treasure; draw 2",
        ),
        (
            "Draw a card. If you control an Elf, instead scry 2, then draw a card.",
            "if you control an Elf then (scry 2; draw 1) else (draw 1)",
        ),
        (
            "Return target spell or permanent to its owner's hand. Draw a card.",
            "move 1 permanent from battlefield to hand; draw 1",
        ),
        (
            f"Create {GOLEM} with flying, {GOLEM} with reach, and {GOLEM} with trample.",
            "; ".join(["create 1 3/3 Golem artifact creature token"] * 3),
        ),
        (
            "Look at the top six cards of your library. You may exile a nonland card from among "
            "them. Put the rest on the bottom of your library in a random order. You may cast the "
            "exiled card without paying its mana cost.",
            "look 6; take up to 1 nonland to cast for free or else to exile; rest to bottom",
        ),
    ],
)
def test_spells(text, effects):
    assert written(text, "Sorcery").endswith(effects)
    assert not read(text).unread


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        (
            "Devour 2\n{T}: Add {G} for each +1/+1 counter on ~.",
            "enters: sacrifice any number of other creature; +(2 times creature moved) counters | "
            "tap: add {G} times (counters)",
        ),
        (
            "{4}: Monstrosity 3.\nWhen ~ becomes monstrous, draw a card.",
            "{4}, if this has no counters: +1 counter; draw 1",
        ),
        (
            "Whenever one or more creatures you control attack, search your library for up to that "
            "many basic land cards, put them onto the battlefield, then shuffle.",
            "your creature attacks: search 1 basic land to battlefield",
        ),
    ],
)
def test_creatures(text, effects):
    assert written(text, "Creature") == effects


def test_what_is_left_out_of_a_sentence_is_listed():
    text = "When ~ enters, create a 1/1 white Soldier creature token, then attach ~ to it."
    assert read(text, "Artifact").unread == ("attach ~ to it",)
    text = "Draw a card and create a 0/0 green Ooze creature token."
    assert read(text).unread == (text,)


CARDS = {
    "Cart": card(
        "Artifact \u2014 Vehicle", "{0}", text="Whenever ~ attacks, create a Food token.\nCrew 2"
    ),
    "Band": card("Sorcery", "{0}", "create 2 1/1 Elf creature"),
    "Loner": card("Sorcery", "{0}", "create 1 1/1 Elf creature"),
    "Feast": creature("sacrifice 1 Food: add {G}"),
    "Adept": card(
        "Creature",
        "{0}",
        text="{T}: Add one mana of any type that a land you control could produce. If ~ has a "
        "+1/+1 counter on it, add three mana of that type instead.\n{1}: Adapt 3.",
    ),
}


@each_of(
    first_on("a Vehicle waits a turn", 2, "1 mana", "Cart, Band, Feast"),
    cannot("too small a crew", "1 mana by turn 3", "Cart, Loner, Feast"),
    most_mana("more mana with a counter", 4, 2, "Forest, Adept"),
)
def test_played(expected, asked, options):
    check(CARDS, expected, asked, options)
