"""Where a real card's facts keep an answer from misleading: fetches, slips, corrections, limits."""

import pytest
from helpers import hyper, refusal, says
from made_up_cards import CARDS, card, json_lines

import deckodds
from deckodds import CardDataError
from deckodds.questions.cards import import_cards

CRACK = "{T}, Sacrifice this land: Search your library for %s, put it onto the battlefield"
CRACK += ", then shuffle."
FIND = "Search your library for %s, put it into your hand, then shuffle."
PEEK = "Target %s reveals their hand. You choose a card from it. That player discards that card."
OWN = [
    card("Green Trail", "Land", 0, CRACK % "a Forest or Plains card"),
    card("Red Trail", "Land", 0, CRACK % "an Island or Mountain card"),
    card("Wild Trail", "Land", 0, CRACK % "a basic land card"),
    card("Odd Trail", "Land", 0, CRACK % "a land card that an opponent dislikes"),
    card("Ember Grove", "Land — Mountain Forest"),
    card("Plain Grove", "Land", 0, "{T}: Add {G} or {U}."),
    card("Seek Soil", "Sorcery", 2, FIND % "a basic land card", mana_cost="{1}{G}"),
    card("Seek Anything", "Sorcery", 2, FIND % "a card", mana_cost="{1}{B}"),
    card("Slaying", "Instant", 3, "Destroy target creature.", mana_cost="{1}{B}{B}"),
    card("Iron Ring", "Artifact", 1, "{T}: Add {C}{C}.", mana_cost="{1}"),
    card("Rat Horde", "Creature", 2, "A deck can have any number of cards named Rat Horde."),
    card("Small Miners", "Creature", 2, "A deck can have up to seven cards named Small Miners."),
    card("Prying", "Sorcery", 1, PEEK % "opponent", mana_cost="{B}"),
    card("Seizing", "Sorcery", 1, PEEK % "player" + " You lose 2 life.", mana_cost="{B}"),
    card("Costly Prying", "Sorcery", 1, PEEK % "opponent" + " Discard a card.", mana_cost="{B}"),
    card(
        "Shared Loss",
        "Sorcery",
        1,
        "Choose a player at random. That player discards a card.",
        mana_cost="{B}",
    ),
    *[card(name, "Instant", 1) for name in ("Greed", "Blink", "Ether", "Hinder", "Dark Fork")],
]
FEW = {"games": 300, "seed": 1}


@pytest.fixture(autouse=True)
def _cards(tmp_path):
    file = tmp_path / "cards.jsonl"
    file.write_bytes(json_lines(CARDS + OWN))
    import_cards(file)


class TestSources:
    FETCHES = "1 Green Trail, 2 Red Trail, 4 Wild Trail"

    @pytest.mark.parametrize(
        ("query", "lands", "copies"),
        [
            ("source:G", "8 Forest", 1 + 4 + 8),
            ("source:green", "8 Ember Grove", 1 + 2 + 8),
            ("source:G", "8 Plain Grove", 8),
            ("source:G", "0 Forest, 8 Island", 0),
            ("source:G", "8 Forest, 16 Seek Soil, 3 Seek Anything", 1 + 4 + 8 + 16),
            ("[type:land source:G]", "8 Forest, 16 Seek Soil", 1 + 4 + 8),
            ("source:GU", "8 Forest, 8 Island, 16 Plain Grove", 4 + 16),
            ("source:W", "8 Dawn Call", 8),
            ("produces:G", "8 Forest", 8),
        ],
    )
    def test_a_fetch_counts_for_what_it_can_find(self, query, lands, copies):
        answer = deckodds.chance(query, copies=f"{self.FETCHES}, {lands}")
        assert answer.exact == hyper(1, copies, 60, 7)

    def test_produces_names_the_fetch_lands_left_out(self):
        copies = f"{self.FETCHES}, 8 Forest, 4 Seek Soil"
        (warning,) = deckodds.chance("produces:G", copies=copies).warnings
        assert says([warning], "Green Trail and Wild Trail.", "source:")
        for query in ("[produces:G, Green Trail, Wild Trail]", "[produces:G type:basic]"):
            assert not deckodds.chance(query, copies=copies).warnings

    def test_a_search_that_is_not_understood_is_named(self):
        answer = deckodds.chance("source:G", copies="4 Odd Trail, 8 Forest")
        assert answer.exact == hyper(1, 8, 60, 7)
        assert says(answer.warnings, "do not count", "Odd Trail")

    def test_changes_that_alter_what_a_fetch_can_find_are_warned_of(self):
        deck = {"copies": "4 Green Trail, 4 Red Trail, 2 Forest"}
        for change in ({"compare": "-2 Forest"}, {"gone": "2 Forest"}):
            assert says(deckodds.chance("source:G", **deck, **change).warnings, "Green Trail still")
        added = deckodds.chance("source:G", **deck, compare="+1 Ember Grove")
        assert says(added.warnings, "Red Trail does not count")
        assert not deckodds.chance("source:G", **deck, compare="-1 Forest").warnings


class TestMisspelling:
    @pytest.mark.parametrize(
        ("typed", "meant"),
        [
            ("Mos Tender", "Moss Tender"),
            ("Moss Tedner", "Moss Tender"),
            ("Wardens Rest", "Warden's Rest"),
            ("Old Trialhed", "Old Trailhead"),
            ("Forrest", "Forest"),
            ("Islands", "Island"),
        ],
    )
    def test_it_is_refused_wherever_data_is_needed(self, typed, meant):
        for ask, query, lands in (
            (deckodds.simulate, "3 mana by turn 3", "24 Swamp"),
            (deckodds.chance, "type:land", "24 Swamp"),
            (deckodds.chance, "2 land", "4 A"),
            (deckodds.hands, None, "24 land"),
        ):
            error = refusal(ask, query, copies=f"{lands}, 8 {typed}", kind=CardDataError)
            assert says([error.message], typed, f'"{meant}"', "--allow-unknown")

    @pytest.mark.parametrize("label", ["Green", "Blank", "Finder", "Mana Dork", "Gost", "Removal"])
    def test_a_label_is_a_blank(self, label):
        answer = deckodds.chance("type:land", copies=f"24 Forest, 8 {label}")
        assert answer.exact == hyper(1, 24, 60, 7)
        assert says(answer.warnings, "blanks", label)

    def test_it_may_be_allowed_or_only_counted(self):
        copies = "24 Forest, 8 Mos Tender"
        assert deckodds.probability("Mos Tender", copies=copies) == hyper(1, 8, 60, 7)
        allowed = deckodds.chance("type:land", copies=copies, allow_unknown=True)
        assert allowed.exact == hyper(1, 24, 60, 7)


class TestCorrections:
    @pytest.mark.parametrize(
        ("name", "table", "query"),
        [
            ("Slaying", 'effects = "draw 1"', "[type:instant mv=3]"),
            ("Slaying", 'cost = "{B}"', "[type:instant mv=1]"),
            ("Slaying", 'type = "Creature"', "[type:creature mv=3]"),
            ("Iron Ring", 'effects = "tap: add {G}"', "[type:artifact mv=1 produces:G]"),
            ("Dawn Call", 'effects = "draw 1"', "[type:sorcery type:land mv=3 produces:W]"),
            ("Own Idea", 'effects = "draw 1"', "[type:sorcery mv=0]"),
        ],
    )
    def test_what_the_table_leaves_out_is_the_real_cards(self, name, table, query):
        answer = deckodds.chance(query, copies=f"4 {name}", custom=f'["{name}"]\n{table}')
        assert answer.exact == hyper(1, 4, 60, 7)

    def test_a_corrected_card_is_paid_for(self):
        asked = {"copies": "30 Slaying, 30 Swamp", "custom": '[Slaying]\neffects = "scry 1"', **FEW}
        early = deckodds.simulate("cast Slaying by turn 2", **asked)
        assert early.probability == 0
        assert says(early.assumptions, "keeps", "{1}{B}{B}", "Instant")
        assert deckodds.simulate("cast Slaying by turn 3", **asked).probability > 0.5

    def test_another_games_card_takes_nothing(self):
        asked = {"copies": "4 Slaying", "custom": "[Slaying]", "game": "lorcana"}
        assert deckodds.probability("mv=0", **asked) == hyper(1, 4, 60, 7)

    def test_what_is_not_kept_is_said(self):
        for name, words in (("Slaying", "no `text` or `effects`"), ("Own Idea", "no card data")):
            answer = deckodds.chance(name, copies=f"4 {name}", custom=f'["{name}"]')
            assert says(answer.warnings, name, words)


class TestLimitOnCopies:
    @pytest.mark.parametrize(
        ("name", "options", "most"),
        [
            ("Slaying", {}, 4),
            ("Slaying", {"custom": '[Slaying]\ncost = "{B}"\ntype = "Instant"'}, 4),
            ("Iron Ring", {"game": "commander"}, 1),
            ("Small Miners", {}, 7),
            ("Rat Horde", {"game": "commander"}, 9),
            ("Forest", {}, 9),
            ("land", {}, 9),
            ("Removal", {}, 9),
            ("Slaying", {"game": "limited"}, 9),
        ],
    )
    def test_a_range_is_cut(self, name, options, most):
        answer = deckodds.tune(name, copies=f"1 {name}", vary=f"{name}=0..9", **options)
        assert answer.best.copies == {name: most}
        assert says(answer.warnings, f"at most {most} cop", "range ends") == (most < 9)

    @pytest.mark.parametrize(
        ("game", "name", "most"), [("yugioh", "Ash", 3), ("pokemon", "Fire Energy", 9)]
    )
    def test_another_games_list(self, game, name, most):
        answer = deckodds.tune(name, deck=f"2 {name}\n58 Rest", vary=f"{name}=0..9", game=game)
        assert answer.best.copies == {name: most}

    def test_a_range_that_is_wholly_illegal(self):
        error = refusal(deckodds.tune, "Slaying", copies="4 Slaying", vary="Slaying=5..8")
        assert says([error.message], "at most 4 copies", "group")

    def test_cards_varied_together_share_their_limits_but_a_tag_may_grow(self):
        copies = "3 Slaying #cheap, 1 Gust #cheap"
        for cards, most in (("[Slaying, Gust]", 8), ("#cheap", 12)):
            answer = deckodds.tune("#cheap", copies=copies, vary=f"{cards}=0..12")
            assert answer.best.exact == hyper(1, most, 60, 7)

    def test_no_single_change_is_illegal(self):
        deck = {"copies": "1 Iron Ring, 30 Forest", "game": "commander"}
        counted = deckodds.tune("Iron Ring and 2 Forest by turn 3", **deck)
        played = deckodds.tune("cast Iron Ring by turn 1", **deck, simulate=True, **FEW)
        assert counted.best.changes == {"Forest": 1}
        for answer in (counted, played):
            assert [row.one_more for row in answer.worth if row.cards == "Iron Ring"] == [None]
            assert says(answer.assumptions, "no more copies of Iron Ring")

    def test_the_copies_played_for_a_tag_are_called_stand_ins(self):
        deck = {"copies": "4 Iron Ring #rock, 24 Forest", "simulate": True, **FEW}
        answer = deckodds.tune("cast #rock by turn 1", vary="#rock=12", **deck)
        assert says(answer.warnings, "Iron Ring", "stand for other cards")


@pytest.mark.parametrize(
    ("name", "has_one"),
    [("Prying", False), ("Seizing", False), ("Costly Prying", True), ("Shared Loss", True)],
)
def test_an_opponents_discard_is_no_drawback(name, has_one):
    answer = deckodds.simulate(f"cast {name} by turn 1", copies=f"4 {name}, 24 Swamp", **FEW)
    assert says(answer.warnings, "drawback") == has_one


@pytest.mark.parametrize("query", ["cast my commander", "cast #commander", "commander in play"])
def test_no_commander_is_marked(query):
    error = refusal(deckodds.simulate, f"{query} by turn 4", deck="1 Slaying\n98 Swamp")
    assert "--commander" in error.message


def test_lands_counts_a_lists_lands():
    answer = deckodds.lands(deck="20 Forest\n3 Green Trail\n1 Dawn Call\n36 Tin Bear")
    assert (answer.lands, answer.rows[0].play) == (24, float(hyper(1, 24, 60, 7)))
    assert deckodds.lands(22, deck="24 Forest\n36 Tin Bear").lands == 22
    assert says([refusal(deckodds.lands).message], "LANDS", "--deck")
    refusal(deckodds.lands, deck="24 Forest\n36 Quux", kind=CardDataError)


def test_other_is_never_looked_up(monkeypatch):
    monkeypatch.delenv("DECKODDS_OFFLINE")
    monkeypatch.setattr(
        "deckodds.cards.data.lookup.Lookup._refresh", lambda _: pytest.fail("A card was missed.")
    )
    asked = {"copies": "24 Forest", "holding": "1 Forest, 6 other", "turn": 3}
    answer = deckodds.chance("2 land", **asked)
    assert (answer.exact, answer.warnings) == (hyper(1, 23, 53, 2), [])
    assert not deckodds.simulate("2 mana", **asked, **FEW).warnings
    assert not deckodds.chance("type:land", copies="24 Forest, 36 others").warnings
