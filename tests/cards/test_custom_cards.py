"""Card properties from `--custom` and from a list's headings."""

import pytest
from helpers import hyper, refusal, says

import deckodds

CUSTOM = """
version = 1

[Bird]
cost = "{G}"
type = "Creature — Bird"
text = "Flying\\n{T}: Add one mana of any color."

[Fetch]
type = "Land"
text = "{T}, Sacrifice this land: Search your library for a Forest card."

[Dual]
type = "Land — Forest Island"

[Ritual]
cost = "{B}"
text = "Add {B}{B}{B}."

[Golem]
cost = "{X}{2}{2/W}{G/P}"
type = "Legendary Artifact Creature — Golem"
text = 'Lands you control have "{T}: Add {R}."'
"""
DECK = "1 Bird\n2 Fetch\n4 Dual\n8 Ritual\n16 Golem\n29 land"


@pytest.mark.parametrize(
    ("query", "copies"),
    [
        ("type:creature", 17),
        ("creatures", 17),
        ("type:land", 35),
        ("type:nonland", 25),
        ("sorceries", 8),
        ("type:legendary", 16),
        ("forest", 4),
        ("mv=5", 16),
        ("mv > 0", 25),
        ("mv!=1", 51),
        ("[type:creature mv<=2]", 1),
        ("produces:G", 5),
        ("produces:b", 1),
        ("produces:R", 1),
        ("produces:GU", 5),
        ("produces:C", 29),
    ],
)
def test_properties(query, copies):
    assert deckodds.probability(query, deck=DECK, custom=CUSTOM) == hyper(1, copies, 60, 7)


@pytest.mark.parametrize(
    "copied", [f"```toml{CUSTOM}```\n", CUSTOM.replace(" ", "\xa0")], ids=["fence", "spaces"]
)
def test_a_file_copied_from_a_page(copied):
    assert deckodds.probability("produces:G", deck=DECK, custom=copied) == hyper(1, 5, 60, 7)


@pytest.mark.parametrize(
    ("text", "colours"),
    [
        ("({T}: Add {G} or {U}.)", "UG"),
        ("{T}: Add one mana of any color to your mana pool.", "WUBRG"),
        ('I — This Saga gains "{T}: Add {C}."', "C"),
        ("Each land is a Swamp in addition to its other land types.", "B"),
        ("{T}: Add {C}.\n{2}, {T}: Add mana of that color equal to your devotion.", "C"),
        ("When this land enters, add {R}.", ""),
        ("Exile this card from your hand: Add {R}.", ""),
    ],
)
def test_which_abilities_produce(text, colours):
    custom = f"[Spot]\ntype = 'Land'\ntext = '''{text}'''"
    made = [
        c
        for c in "WUBRGC"
        if deckodds.chance(f"produces:{c}", copies="4 Spot", custom=custom).exact
    ]
    assert "".join(made) == colours


def test_a_doubtful_custom_type_is_pointed_out():
    custom = "[Bird]\ntype = 'Creture'"
    warnings = deckodds.chance("Bird", copies="4 Bird, 9 Forest", custom=custom).warnings
    assert says(warnings, "creture", "creature?")


def test_headings_give_types_and_the_answer_says_so():
    deck = "Creatures (12)\n12 Aa\n\nOther spells\n24 Bb\n\n// Lands\n24 Cc"
    answer = deckodds.chance("2 type:land", deck=deck)
    assert answer.exact == hyper(2, 24, 60, 7)
    assert says(answer.assumptions, "headings decide", "land")
    error = refusal(deckodds.chance, "type:instant", deck=deck, kind=deckodds.CardDataError)
    assert says([str(error)], "Bb", "--custom", "--allow-unknown")


def test_only_the_cards_in_doubt_need_data():
    deck = "Creatures\n12 Aa\n\nLands\n48 Cc"
    custom = '[Aa]\ntype = "Creature"\ncost = "1G"'
    chance = deckodds.probability("[type:creature mv=2]", deck=deck, custom=custom)
    assert chance == hyper(1, 12, 60, 7)


@pytest.mark.parametrize(
    "options",
    [{"deck": "24 Forest\n36 Quux", "allow_unknown": True}, {"copies": "24 Forest, 4 Quux"}],
)
def test_blanks_are_named(options):
    answer = deckodds.chance("2 lands", **options)
    assert answer.exact == hyper(2, 24, 60, 7)
    assert says(answer.warnings, "blanks", "Quux")


def test_a_misspelt_custom_card_is_reported():
    answer = deckodds.chance("Ritual", deck=DECK, custom="[Rituel]")
    assert says(answer.warnings, '"Rituel"', '"Ritual"')


@pytest.mark.parametrize(
    ("custom", "words"),
    [
        ("[Pot of Greed]", '["Pot of Greed"]'),
        ('[Bird]\ncots = "{G}"', '"cost"'),
        ("[Bird]\ncost = 2", "in quotes"),
        ("[Bird]\ncost = 2.5", "in quotes"),
        ("[Bird]\ncost = 1e99999999999999999999", "not TOML"),
        ("[Bird]\ncost = “{G}”", "curly"),
        ("[Bird]\ncost =\u2003'{G}'", "Type a plain one"),
        ('[Bird]\ncost = "{Q}"', "no mana cost"),
        ('[Bird]\ntext = "x"\neffects = "y"', "not both"),
        ('cost = "{G}"', "no card"),
        ("[Bird]\n[BIRD]", "twice"),
        ("version = 2", "version 1"),
        ("version = true", "version 1"),
        ('version = "1"', "without the quotes"),
        pytest.param(f"[A]\neffects = '{'draw 1; ' * 1000}'", "limit is 5,000", id="long"),
    ],
)
def test_a_bad_custom_file(custom, words):
    error = refusal(deckodds.chance, "Bird", deck=DECK, custom=custom)
    assert words in str(error)
    assert error.field == "custom"


@pytest.mark.parametrize(
    ("query", "copies"),
    [
        ("type:non-land", 36),
        ("type:Power-Plant", 4),
        ("type:non-power-plant", 56),
        ("[type:non-land type:plant]", 7),
    ],
)
def test_a_type_with_a_hyphen(query, copies):
    custom = """Works.type = "Land — Urza's Power-Plant"\nWall.type = "Creature — Plant"\n[Zap]"""
    deck = "4 Works\n7 Wall\n20 Forest\n29 Zap"
    assert deckodds.chance(query, deck=deck, custom=custom).exact == hyper(1, copies, 60, 7)


@pytest.mark.parametrize("game", ["magic", "lorcana", "yugioh"])
def test_players_are_told_to_get_their_own_games_cards(game):
    error = refusal(deckodds.chance, "mv=2", deck="60 Quux", game=game, kind=deckodds.CardDataError)
    assert ("cards sync`" if game == "magic" else f"cards sync --game {game}`") in str(error)
    assert says([str(error)], "--group", "--custom", "--allow-unknown")
