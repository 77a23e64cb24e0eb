"""What each kind of land may do, and may not. The library holds blanks unless it is given."""

from fractions import Fraction

import pytest
from made_up_cards import card as printed
from made_up_cards import json_lines, two_faced
from scenarios import (
    artifact,
    can,
    cannot,
    card,
    check,
    creature,
    each_of,
    first_on,
    land,
    most_mana,
    odds,
    only,
)

from deckodds.questions.cards import import_cards

DUAL = "\n{T}: Add {W} or {U}."
UNLESS = "This land enters tapped unless you "
CARDS = {
    "Shock": land(
        text="As this land enters, you may pay 2 life. If you don't, it enters tapped." + DUAL
    ),
    "Fast": land(text=UNLESS + "control two or fewer other lands." + DUAL),
    "Slow": land(text=UNLESS + "control two or more other lands." + DUAL),
    "Battle": land(text=UNLESS + "control two or more basic lands." + DUAL),
    "Bond": land(text=UNLESS + "have two or more opponents." + DUAL),
    "Reveal": land(
        text="As this land enters, you may reveal a Plains or Island card from your hand. "
        "If you don't, this land enters tapped." + DUAL
    ),
    "Filter": land(text="{T}: Add {C}.\n{W/U}, {T}: Add {W}{W}, {W}{U}, or {U}{U}."),
    "Prism": land(text="{T}: Add {C}.\n{1}, {T}: Add one mana of any color."),
    "Tomb": land(text="{T}: Add {C}{C}. This land deals 2 damage to you."),
    "Workshop": land(text="{T}: Add {C}{C}{C}. Spend this mana only to cast artifact spells."),
    "Ziggurat": land("tap: add any colour only for creature"),
    "Cavern": land("tap: add {C} | tap: add any colour only for chosen creature"),
    "Vein": land("tap: add {C} | tap, sacrifice: add {C}{C}"),
    "Mine": land(
        "enters with 2 counters | tap, -1 counter: add any colour; "
        "if this has no counters then (sacrifice this)"
    ),
    "Vale": land("cost to enter: sacrifice 2 land | tap: add any colour times 3 all one colour"),
    "Cradle": land("tap: add {G} times (creature you control)", "Legendary Land"),
    "Shrine": land("tap, if you control 3 land: add {C}{C}"),
    "Haven": land("choose a colour | tap: add the chosen colour"),
    "Fork": land("choose a colour from {W} or {U} | tap: add the chosen colour"),
    "Pool": land("tap: add any mana made by land"),
    "Passage": land(
        "tap, sacrifice: search 1 basic land to battlefield tapped; "
        "if you control 4 land then (untap it)"
    ),
    "Thicket": land("enters tapped | tap: add {G} | cycling {1}"),
    "Rush": artifact("play 3 extra lands each turn"),
    "Golem": artifact(cost="{3}"),
    "Sprite": creature(),
    "Bear": creature(cost="{G}"),
    "Imp": card("Creature — Imp", "{B}"),
    "Leader": card("Legendary Creature — Elf", "{G}{U}"),
}
COMMANDER = {"game": "commander", "commander": "Leader", "players": 2}
TRON = "Urza's Mine, Urza's Power Plant, Urza's Tower"


@each_of(
    most_mana("one land a turn", 3, 3, "5 Forest"),
    only("a basic's colour", "cast {G} by turn 1", "cast {U} by turn 3", "3 Forest"),
    only("a plain land", "cast {C} by turn 1", "cast {G} by turn 3", "3 land"),
    only("one mana from a dual", "cast {U} by turn 1", "cast {G}{U} by turn 3", "Breeding Pool"),
    first_on("a tapped land", 2, "cast {U}", "Thornwood Falls"),
    can("the tapped land goes first", "cast {G}{U} by turn 2", "Forest, Thornwood Falls"),
    cannot("two tapped lands", "cast {G}{U} by turn 2", "2 Thornwood Falls"),
    can("a shock land", "cast {W} by turn 1", "Shock"),
    first_on("a check land alone", 2, "cast {U}", "Hinterland Harbor"),
    can(
        "a check land met",
        "cast {G} by turn 1 and cast {1}{U} by turn 2",
        "Forest, Hinterland Harbor",
    ),
    cannot(
        "a check land unmet",
        "cast {R} by turn 1 and cast {1}{U} by turn 2",
        "Mountain, Hinterland Harbor",
    ),
    most_mana("three fast lands", 3, 3, "4 Fast"),
    first_on("the fourth fast land", 5, "4 mana", "4 Fast"),
    can("fast lands go first", "4 mana by turn 4", "3 Fast, Forest"),
    only("slow lands", "3 mana by turn 3", "2 mana by turn 2", "3 Slow"),
    can(
        "a battle land met",
        "1 mana by turn 1 and 2 mana by turn 2 and 3 mana by turn 3",
        "2 Forest, Battle",
    ),
    cannot("a battle land unmet", "1 mana by turn 1 and 3 mana by turn 3", "Forest, 2 Battle"),
    can("a reveal land met", "cast {W} by turn 1", "Reveal, Island"),
    cannot("a reveal land unmet", "cast {W} by turn 1", "Reveal, Forest"),
    can("a bond land in a crowd", "cast {W} by turn 1", "Bond", players=3),
    cannot("a bond land in a duel", "cast {W} by turn 1", "Bond"),
    only("a pain land", "cast {C} by turn 1", "cast {R} by turn 1", "Yavimaya Coast"),
    can("a pain land's colour", "cast {G}{U} by turn 2", "2 Yavimaya Coast"),
    only("a filter land", "cast {W}{W} by turn 2", "3 mana by turn 2", "Island, Filter"),
    only("a filter land unfed", "2 mana by turn 2", "cast {W} by turn 2", "Forest, Filter"),
    cannot("two filter lands", "cast {W} by turn 3", "2 Filter"),
    can("a chain of filter lands", "cast {W}{W}{W} by turn 3", "Island, 2 Filter"),
    only("a filter at a loss", "cast {B} by turn 2", "cast {1}{B} by turn 2", "Forest, Prism"),
    first_on("a bounce land", 3, "cast {1}{G}{U}", "Mountain, Simic Growth Chamber"),
    first_on("a bounce land returns a land", 3, "2 land in play", "Forest, Simic Growth Chamber"),
    cannot("a bounce land alone", "1 mana by turn 4", "Simic Growth Chamber"),
    most_mana("a land that makes two", 2, 1, "Tomb"),
    most_mana("Urza's lands", 7, 3, TRON),
    can(
        "a Map on the first turn",
        "cast {7} by turn 3",
        "2 Urza's Mine, Urza's Tower, Expedition Map",
        "2 Urza's Power Plant, 7 Blank",
    ),
    can(
        "the tapped fetch land goes first",
        "4 land in play by turn 3",
        "2 Forest, Evolving Wilds, Rampant Growth",
        "2 Forest, 7 Wastes",
    ),
    most_mana("two of Urza's lands", 3, 3, "2 Urza's Mine, Urza's Tower"),
    most_mana("a fourth Urza's land", 9, 4, "2 Urza's Mine, Urza's Power Plant, Urza's Tower"),
    only(
        "a fetch land",
        "cast {G} by turn 1",
        "cast {R} by turn 1",
        "Misty Rainforest",
        "Forest, 19 Mountain",
    ),
    cannot("a fetch land with no target", "1 mana by turn 1", "Misty Rainforest", "20 Mountain"),
    can("a fetched dual", "cast {R} by turn 1", "Misty Rainforest", "Steam Vents, 19 Forest"),
    cannot("a fetch land's target in hand", "cast {G}{G} by turn 3", "Misty Rainforest, Forest"),
    first_on("a tapped fetch", 2, "cast {G}", "Evolving Wilds", "Forest, 19 Evolving Wilds"),
    cannot("only a basic", "cast {G} by turn 2", "Evolving Wilds", "20 Thornwood Falls"),
    cannot(
        "a fetch land that has fetched",
        "cast {G} by turn 1 and Misty Rainforest by turn 1",
        "Misty Rainforest",
        "20 Forest",
    ),
    can("a fetch land that is kept", "Misty Rainforest by turn 2", "Misty Rainforest", "20 Forest"),
    odds(
        "a fetch land thins",
        Fraction(1, 4),
        "Key by turn 2",
        "Evolving Wilds",
        "Key, Forest, 3 Blank",
    ),
    cannot("tapped unless four lands", "cast {G} by turn 1", "Passage", "20 Forest"),
    can("untapped with four lands", "cast {G} by turn 1", "Passage, Rush, 3 Wastes", "20 Forest"),
    only("mana for artifacts", "cast Golem by turn 1", "cast {1} by turn 2", "Workshop, Golem"),
    cannot("mana for artifacts is not for anything", "1 mana by turn 2", "Workshop"),
    cannot(
        "mana for spells pays for no ability",
        "Forest by turn 1",
        "Workshop, Expedition Map",
        "20 Forest",
    ),
    only("mana for creatures", "cast Bear by turn 1", "cast {G} by turn 1", "Ziggurat, Bear"),
    only(
        "one chosen type",
        "cast Bear by turn 2",
        "cast Bear by turn 2 and cast Imp by turn 2",
        "Cavern, Bear, Imp",
    ),
    only(
        "a land spent for mana",
        "cast {2} by turn 1",
        "cast {2} by turn 2 and cast {1} by turn 1 and cast {1} by turn 3",
        "Vein",
    ),
    only(
        "counters run out",
        "cast {G} by turn 3 and cast {U} by turn 3",
        "cast {G} by turn 3 and cast {U} by turn 3 and cast {B} by turn 3",
        "Mine",
    ),
    only(
        "a land that costs lands",
        "cast {B}{B}{B}{G}{G} by turn 3",
        "cast {B} by turn 2",
        "2 Forest, Vale",
    ),
    cannot("all one colour", "cast {B}{R} by turn 4", "2 Forest, Vale"),
    most_mana("mana for each creature", 3, 1, "Cradle, 3 Sprite"),
    cannot("no creatures", "1 mana by turn 2", "Cradle"),
    cannot("two legendary lands", "2 Cradle in play by turn 3", "2 Cradle"),
    only("mana on a condition", "4 mana by turn 3", "3 mana by turn 2", "Shrine, 2 Forest"),
    only(
        "a chosen colour",
        "cast {R} by turn 1",
        "cast {R} by turn 3 and cast {B} by turn 3",
        "Haven",
    ),
    only("one of two colours", "cast {W}{U} by turn 2", "cast {G} by turn 2", "2 Fork"),
    only("mana that a land makes", "cast {G}{G} by turn 2", "cast {U} by turn 2", "Forest, Pool"),
    cannot("two mirrors", "1 mana by turn 2", "2 Pool"),
    odds(
        "a land that scries", Fraction(2, 10), "Key by turn 2", "Temple of Mystery", "Key, 9 Blank"
    ),
    odds("a land that cycles", Fraction(1, 10), "Key by turn 1", "Forest, Thicket", "Key, 9 Blank"),
    cannot("a cycled land is not counted", "Key + Thicket by turn 1", "Forest, Thicket", "9 Key"),
    only(
        "the commander's colours",
        "cast {U} by turn 1",
        "cast {R} by turn 1",
        "Command Tower",
        **COMMANDER,
    ),
    only(
        "Arcane Signet",
        "cast {G} by turn 2",
        "cast {B} by turn 3",
        "2 Wastes, Arcane Signet",
        **COMMANDER,
    ),
    cannot("no commander", "1 mana by turn 1", "Command Tower"),
    first_on("the commander is at hand", 2, "cast Leader", "Forest, Island", **COMMANDER),
    first_on("the commander in play", 2, "Leader in play", "Forest, Island", **COMMANDER),
    cannot("the commander's cost", "cast Leader by turn 4", "4 Forest", **COMMANDER),
)
def test_lands(expected, asked, options):
    check(CARDS, expected, asked, options)


def faces(layout, cmc, *faces):
    whole = two_faced(layout, cmc, *[face[:3] for face in faces])
    for face, (*_, cost) in zip(whole["card_faces"], faces, strict=True):
        face["mana_cost"] = cost
    return whole


@pytest.fixture
def _two_faced_cards(tmp_path):
    cards = [
        faces("modal_dfc", 0, ("Sunway", "Land", "{T}: Add {W}.", ""),
              ("Moonway", "Land", "{T}: Add {B}.", "")),
        faces("modal_dfc", 1, ("Dawn Call", "Sorcery", "", "{W}"),
              ("Dawn Field", "Land", "This land enters tapped.\n{T}: Add {W}.", "")),
        faces("transform", 2, ("Buried Map", "Artifact", "", "{2}"),
              ("Lost Cove", "Land", "{T}: Add {U}.", "")),
        faces("split", 4, ("Ebb", "Instant", "", "{U}"),
              ("Flow", "Sorcery", "Draw a card.", "{2}{G}")),
        faces("adventure", 3, ("Giant", "Creature — Giant", "", "{2}{G}"),
              ("Stride", "Sorcery — Adventure", "Draw a card.", "{G}")),
        printed("Odd Relic", "Artifact", 0, "{T}: Add {C}. Activate only if you attacked.",
                mana_cost="{0}"),
    ]  # fmt: skip
    (file := tmp_path / "cards.jsonl").write_bytes(json_lines(cards))
    import_cards(file)


@pytest.mark.usefixtures("_two_faced_cards")
@each_of(
    can("either side of a Pathway", "cast {W}{B} by turn 2", "2 Sunway"),
    only(
        "one side of a Pathway",
        "cast {B} by turn 1",
        "cast {W} by turn 3 and cast {B} by turn 3",
        "Sunway",
    ),
    first_on("a land on the back", 2, "cast {W}", "Dawn Call"),
    cannot("the spell or the land", "cast Dawn Call by turn 3", "Dawn Call"),
    can("one as each", "cast Dawn Call by turn 2", "2 Dawn Call"),
    cannot("a back that needs transforming", "1 mana by turn 3", "Buried Map"),
    can("the first half", "cast Ebb by turn 1", "Island, Ebb"),
    first_on("the second half", 3, "cast Flow", "3 Forest, Ebb"),
    cannot("the half that is named", "cast Flow by turn 3", "3 Island, Ebb"),
    cannot("both halves", "cast Ebb by turn 4 and cast Flow by turn 4", "3 Forest, Island, Ebb"),
    first_on("an adventure's creature", 3, "Giant in play", "3 Forest, Giant"),
    can(
        "the adventure, then the creature",
        "Key by turn 1 and Giant in play by turn 3",
        "3 Forest, Giant",
        "20 Key",
    ),
    cannot("the adventure only once", "3 Key by turn 2", "3 Forest, Giant", "20 Key"),
    cannot("an unread drawback", "1 mana by turn 1", "Odd Relic"),
)
def test_cards_from_the_card_data(expected, asked, options):
    check({}, expected, asked, options)
