"""On random decks, the events of every game keep to the rules that hold for all cards."""

from collections import Counter, defaultdict
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scenarios import artifact, creature, land, spell, tables_of, toml

import deckodds
from deckodds.sim.engine import codes
from deckodds.sim.loading import loop
from deckodds.sim.tables.build import Tables
from deckodds.sim.traces import replay

CUSTOM = {
    "Beast": creature(cost="{3}{G}{U}"),
    "Ritual": spell("add {G}{G}{G}", "{G}"),
    "Hoard": spell("extra cost: discard 1 | draw 2; create 2 Treasure", "{2}{U}"),
    "Impulse": spell("look 2; take all to exile playable through next turn", "{1}"),
    "Salvage": spell("look 4; take up to 1 land or creature; rest to graveyard", "{G}"),
    "Wheel": spell("move all from hand to library; draw 4", "{2}"),
    "Tutor": spell("search 1 card", "{1}{U}"),
    "Frenzy": spell("draw 2; discard 2; untap 3 land", "{2}{U}"),
    "Petal": artifact("tap, sacrifice: add any colour"),
    "Looter": creature("tap: draw 1; discard 1", "{1}{U}"),
    "Thicket": land("enters tapped | tap: add {G} | cycling {1}"),
}
# The most mana that one tap makes.
SOURCES = {
    **dict.fromkeys(["Forest", "Island", "Breeding Pool", "Hinterland Harbor", "Thicket"], 1),
    **dict.fromkeys(["Temple of Mystery", "Llanowar Elves", "Birds of Paradise", "Petal"], 1),
    **dict.fromkeys(["Mind Stone", "Chromatic Star", "Wild Growth", "Treasure"], 1),
    **dict.fromkeys(["Sol Ring", "Simic Signet", "Simic Growth Chamber"], 2),
}
ENTER_TAPPED = {"Thicket", "Temple of Mystery", "Simic Growth Chamber"}
TAP_TO_USE = {"Evolving Wilds", "Misty Rainforest", "Expedition Map", "Mind Stone", "Looter"}
OTHERS = [
    *["Opt", "Ponder", "Preordain", "Brainstorm", "Ancient Stirrings", "Worldly Tutor", "Harrow"],
    *["Cultivate", "Nature's Lore", "Explore", "Exploration", "Growth Spiral", "Pestermite"],
    *["Sakura-Tribe Elder", "Solemn Simulacrum", "Tireless Tracker", "Wall of Blossoms"],
]
POOL = sorted({*CUSTOM, *SOURCES, *TAP_TO_USE, *OTHERS} - {"Forest", "Island", "Beast", "Treasure"})
QUERIES = [
    "cast Beast by turn 4",
    "7 mana by turn 4",
    "Key by turn 4 and cast Beast by turn 5",
    "5 land in play by turn 4 or (Key + Beast by turn 3)",
]
TROUBLES = [{}, {"keep": "2-3 land"}, {"destroy_land_on": [3], "discard_on": [2]}]
few = settings(max_examples=max(40, settings.default.max_examples // 10))


@st.composite
def questions(draw, least=5, most=12, hand=6):
    names = draw(st.lists(st.sampled_from(POOL), min_size=least, max_size=most, unique=True))
    copies = {"Forest": 6, "Island": 5, "Beast": 2, "Key": 1} | dict.fromkeys(names, 24 // most)
    return {
        "query": draw(st.sampled_from(QUERIES)),
        "copies": ", ".join(f"{number} {name}" for name, number in copies.items()),
        "size": sum(copies.values()),
        "hand_size": hand,
        "custom": toml({name: CUSTOM[name] for name in CUSTOM if name in copies}),
        "on_the_draw": draw(st.booleans()),
        "seed": draw(st.integers(0, 1000)),
        "careful": draw(st.booleans()),
        **draw(st.sampled_from(TROUBLES)),
    }


def games_of(tables, games):
    """Each game's events, and the engine's memory at its end."""
    made, new_game = [], tables.new_game
    tables.new_game = lambda *args, **more: made.append(new_game(*args, **more)) or made[0]
    for played in replay(tables, games):
        yield played.events, made[0][0]


def pile(record):
    return Counter(record["cards"][: record["size"]].tolist())


ZONES = {
    **dict.fromkeys([codes.TOP, codes.BOTTOM], codes.LIBRARY),
    codes.TAPPED: codes.BOARD,
    codes.ASIDE_LONGER: codes.ASIDE,
}


def zones_after(events, tables):
    """Follows every card, and fails if one leaves a place where it is not."""
    zones = defaultdict(Counter)

    def move(kind, origin, to):
        origin, to = ZONES.get(origin, origin), ZONES.get(to, to)
        is_token = tables.kinds.sides[kind].front == codes.NONE
        if not (is_token and origin == codes.OFFER):
            assert zones[origin][kind] > 0
            zones[origin][kind] -= 1
        zones[to][kind] += not is_token or to == codes.BOARD

    for what, kind, first, second in events:
        if what == codes.DEALT:
            zones.clear()
            zones[codes.LIBRARY].update(tables.kinds.of_card[each] for each in tables.setup.library)
        elif what == codes.MOVES:
            move(kind, first, second)
        elif what == codes.ACTS and tables.abilities[first]["trigger"] <= codes.FROM_HAND:
            move(kind, second, codes.CAST)
        elif what == codes.TURN:
            assert not +zones[codes.LOOKED_AT] + zones[codes.CAST]
    return zones


@few
@given(questions())
def test_no_card_is_lost_or_doubled(question):
    tables = tables_of(question)
    for events, game in games_of(tables, 60):
        zones, state = zones_after(events, tables), game["real"]
        library = sum(
            (pile(game[part]) for part in ("upcoming", "slots", "bottom")), pile(state["top"])
        )
        assert library.pop(codes.NONE, 0) == game["slots"]["size"] - game["unseen"]
        assert library == +zones[codes.LIBRARY]
        assert pile(state["hand"]) == +zones[codes.HAND]
        assert Counter(state["board"]["kind"][: state["permanents"]].tolist()) == zones[codes.BOARD]
        assert state["aside"]["size"] == zones[codes.ASIDE].total()
        # What the player believes to be left in the library, if any card can search it.
        left = state["left"]["cards"][: state["left"]["size"]].tolist()
        assert not left or +Counter(dict(enumerate(left))) == library


class Referee:
    """Knows the cards by their names, and fails on mana or a land drop that was not there."""

    def __init__(self, tables):
        self.tables = tables
        self.board = Counter()
        self.payments = 0
        self.start_turn()

    def start_turn(self):
        self.ready, self.tapped = self.board.copy(), set()
        self.mana = self.fed = self.owed = self.lands = self.explores = 0

    def tap(self, name):
        assert self.ready[name] > 0, f"{name} cannot be tapped"
        self.ready[name] -= 1

    def hear(self, what, kind, first, second):
        face = None if kind == codes.NONE else self.tables.kinds.sides[kind].face
        name = face and face.name
        if what in (codes.TURN, codes.DEALT):
            self.start_turn()
        elif what in (codes.MAKES, codes.FLOATS):
            self.mana += first
            if name:
                assert first <= SOURCES[name]
                assert second not in self.tapped, f"{name} is tapped twice"
                self.tapped.add(second)
                self.tap(name)
                self.fed += name == "Simic Signet"
        elif what == codes.UNTAPS:
            self.tapped.discard(second)
            self.ready[name] += 1
        elif what == codes.PAYS:
            assert first >= max(1, self.owed)
            assert second == first + self.fed <= self.mana
            self.mana -= second
            self.fed = self.owed = 0
            self.payments += 1
        elif what == codes.ACTS:
            self.acts(kind, name, self.tables.abilities[first]["trigger"])
        elif what == codes.MOVES and first == codes.BOARD:
            self.board[name] -= 1
        elif what == codes.MOVES and second in (codes.BOARD, codes.TAPPED):
            self.board[name] += 1
            waits = second == codes.TAPPED or name in ENTER_TAPPED or "creature" in face.types
            self.ready[name] += not waits
        if what == codes.MOVES and first == codes.CAST:
            assert not self.owed, f"{name} was not paid for"

    def acts(self, kind, name, trigger):
        if trigger == codes.PLAY_LAND:
            self.lands += 1
            assert self.lands <= 1 + self.explores + self.board["Exploration"]
        elif trigger == codes.CAST_SPELL:
            self.owed = self.tables.kinds.card(kind).mana_value
            self.explores += name == "Explore"
        elif trigger == codes.ACTIVATED and name in TAP_TO_USE:
            self.tap(name)


@few
@given(questions())
def test_no_mana_is_spent_twice(question):
    tables = tables_of(question)
    for played in replay(tables, 60):
        referee = Referee(tables)
        for event in played.events:
            referee.hear(*event)


@pytest.mark.parametrize("doubled", [codes.MAKES, codes.PAYS, codes.ACTS])
def test_the_referee_notices_an_event_that_comes_twice(doubled):
    question = {"query": "cast Divination by turn 3", "copies": "50 Island, 10 Divination"}
    tables = tables_of(question | {"given": "Divination in opening hand", "seed": 1})
    events = next(each.events for each in replay(tables, 50) if each.outcome == codes.WON)

    def judge(events):
        referee = Referee(tables)
        return [referee.hear(*event) for event in events]

    judge(events)
    with pytest.raises(AssertionError):
        judge([event for event in events for _ in range(1 + (event.what == doubled))])


def repeats_and_clashes(tables, games, unseen=(codes.PRIZES,)):
    """Among games that look alike so far: the plays that came again, and those that differed.

    Each game has its own shuffle, so two such games differ only in the order of the unseen cards.
    """
    root, repeats, clashes = {}, 0, 0
    for played in replay(tables, games):
        node = root
        for event in played.events:
            is_luck = event.what == codes.MOVES and event.first == codes.TOP
            if is_luck and event.second in unseen:
                continue
            deed = event._replace(kind=None) if is_luck else event
            repeats += "next" in node and event.what == codes.ACTS
            if node.setdefault("next", deed) != deed:
                clashes += 1
                break
            node = node.setdefault(event, {})
    return repeats, clashes


@settings(max_examples=max(20, settings.default.max_examples // 10))
@given(questions(least=3, most=3))
def test_decisions_do_not_depend_on_the_unseen_cards(question):
    held = [entry.split(" ", 1)[1] for entry in question["copies"].split(", ")[-3:]]
    holding = ", ".join(["Forest", "Island", "Beast", *held])
    tables = tables_of(question | {"holding": holding, "keep": None})
    repeats, clashes = repeats_and_clashes(tables, 400)
    assert clashes == 0
    assert repeats > 400


def test_decisions_do_not_depend_on_the_prizes():
    cards = {
        "Research": spell("discard all; draw 3", once_a_turn="supporter"),
        "Peek": spell("look 2; take 1; rest to bottom", once_a_turn="supporter"),
    }
    question = {
        "query": "Key + Lock by turn 2",
        "copies": "2 Key, 2 Lock, 4 Research, 4 Peek",
        "holding": "Key, Research, Peek",
        "custom": toml(cards),
    }
    tables = tables_of(question | {"game": "pokemon", "size": 24, "hand_size": 3, "seed": 1})
    repeats, clashes = repeats_and_clashes(tables, 1000)
    assert clashes == 0
    assert repeats > 500


def test_a_player_who_peeked_would_be_noticed():
    question = {"query": "Key by turn 2", "copies": "9 Island, 4 Opt, 9 Key", "seed": 1}
    tables = tables_of(question | {"holding": "Island, Opt", "hand_size": 2})
    assert repeats_and_clashes(tables, 200)[1] == 0
    assert repeats_and_clashes(tables, 200, unseen=[codes.LOOKED_AT])[1] > 0


@settings(max_examples=max(5, settings.default.max_examples // 50))
@given(questions())
def test_the_threads_do_not_change_the_answer(question):
    asked = question | {"games": 500, "trace": 2, "compare": "+1 Forest, -1 Island"}
    one, *more = (deckodds.simulate(**asked, threads=n).to_dict() for n in (1, 2, 5))
    assert more == [one, one]


def test_another_seed_plays_other_games():
    tables = tables_of({"query": "4 land by turn 3", "copies": "24 land", "seed": 1})
    other = Tables(replace(tables.setup, seed=2))
    hands = [[tuple(each.events) for each in replay(deck, 20)] for deck in (tables, other)]
    assert sum(ours == theirs for ours, theirs in zip(*hands, strict=True)) < 3
    assert hands[0][1:] != hands[1][:-1]


def _outcomes(tables, studied, games=300):
    table = tables.new_game(studied)
    loop()(table, 0, games)
    return table[0]["outcome"][:games].tolist()


@settings(few, max_examples=2 * few.max_examples)
@given(questions(least=1, most=5))
def test_a_game_that_hindsight_skips_is_lost_when_played(question):
    tables = tables_of(question | {"size": 60})
    assert _outcomes(tables, studied=0) == _outcomes(tables, studied=300)


def test_the_quick_player_does_not_give_up_while_treasures_could_come():
    copies = "6 Forest, 5 Island, 2 Beast, 4 Hoard"
    custom = toml({name: CUSTOM[name] for name in ("Beast", "Hoard")})
    question = {"query": "cast Beast by turn 4", "copies": copies, "custom": custom, "seed": 0}
    tables = tables_of(question | {"careful": False})
    assert _outcomes(tables, 0, games=3_000) == _outcomes(tables, 3_000, games=3_000)


def test_hindsight_does_skip_games():
    question = {"query": "cast Beast by turn 4", "copies": "9 Forest, 9 Island, 4 Opt, 1 Beast"}
    table = tables_of(question | {"custom": toml({"Beast": CUSTOM["Beast"]}), "seed": 1}).new_game(
        0
    )
    loop()(table, 0, 1)
    assert table[0]["real"]["turn"] == 0
