"""On random decks, every game keeps to the rules that hold for all cards, whoever plays it."""

import contextlib
import random
from collections import Counter, defaultdict

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from random_decks import ENTER_TAPPED, SOURCES, TAP_TO_USE, odd_questions, questions, wild_questions
from scenarios import BRIEF, games_of, spell, tables_of, toml
from tabletop import Tabletop

import deckodds
from deckodds.sim.player.games import Outcome
from deckodds.sim.rules.state import PASS, Full, Happening, Pending
from deckodds.sim.tables.codes import NONE, Trigger, Zone

few = settings(max_examples=max(30, settings.default.max_examples // 10))
PILES = [zone for zone in Zone if zone <= Zone.BOARD and zone is not Zone.TOP]


def zones_after(events, tables):
    """Follows every card, and fails if one leaves a place where it is not."""
    zones = defaultdict(Counter)
    for what, kind, first, second in events:
        if what is Happening.DEALT:
            zones.clear()
            zones[Zone.LIBRARY].update(tables.kinds.of_card[each] for each in tables.setup.library)
        elif what is Happening.MOVES:
            origin, to = (
                Zone.LIBRARY if z in (Zone.TOP, Zone.BOTTOM) else z for z in (first, second)
            )
            if origin != Zone.NOWHERE:
                assert zones[origin][kind] > 0
                zones[origin][kind] -= 1
            zones[to][kind] += tables.kinds.sides[kind].front != NONE or to == Zone.BOARD
        elif what is Happening.TURN:
            assert not +zones[Zone.LOOKED_AT] + zones[Zone.STACK]
    return zones


class Referee:
    """Knows the cards by their names, and fails on mana or a land drop that was not there."""

    def __init__(self, tables):
        self.tables = tables
        self.board, self.growths = Counter(), Counter()
        self.start_turn()

    def start_turn(self):
        self.ready, self.tapped = self.board.copy(), set()
        self.mana = self.fed = self.owed = self.lands = self.explores = 0

    def tap(self, name):
        assert self.ready[name] > 0, f"{name} cannot be tapped"
        self.ready[name] -= 1

    def hear(self, what, kind, first, second):
        is_card = kind != NONE and what is not Happening.PAYS
        face = self.tables.kinds.sides[kind].face if is_card else None
        name = face and face.name
        if what in (Happening.TURN, Happening.DEALT):
            self.start_turn()
        elif what is Happening.ADDS:
            self.mana += first
        elif what in (Happening.MAKES, Happening.FLOATS):
            self.mana += first
            assert first <= SOURCES[name] + self.growths[second]
            assert second not in self.tapped, f"{name} is tapped twice"
            self.tapped.add(second)
            self.tap(name)
            self.fed += name == "Simic Signet"
        elif what is Happening.ATTACHES:
            self.growths[second] += 1
        elif what is Happening.UNTAPS:
            self.tapped.discard(second)
            self.ready[name] += 1
        elif what is Happening.PAYS:
            assert first >= max(1, self.owed)
            assert second == first + self.fed <= self.mana
            self.mana -= second
            self.fed = self.owed = 0
        elif what is Happening.ACTS:
            self.acts(kind, name, self.tables.draft.abilities[first].trigger)
        elif what is Happening.ENTERS:
            assert first or name not in ENTER_TAPPED
            self.board[name] += 1
            self.ready[name] += not first and "creature" not in face.types
        elif what is Happening.MOVES and first == Zone.BOARD:
            self.board[name] -= 1
        elif what is Happening.MOVES and first == Zone.STACK:
            assert not self.owed, f"{name} was not paid for"

    def acts(self, kind, name, trigger):
        if trigger is Trigger.PLAY_LAND:
            self.lands += 1
            assert self.lands <= 1 + self.explores + self.board["Exploration"]
        elif trigger is Trigger.CAST_SPELL:
            self.owed = self.tables.kinds.sides[kind].card.mana_value
            self.explores += name == "Explore"
        elif trigger is Trigger.ACTIVATED and name in TAP_TO_USE:
            self.tap(name)


def judge(tables, events):
    referee = Referee(tables)
    for event in events:
        referee.hear(*event)


def played_at_random(tables, number):
    """It seldom passes, so that much happens."""
    table, dice = Tabletop(tables, number), random.Random(number)
    for made in range(1_000):
        if table.state.pending is Pending.OVER:
            return table
        moves = dice.sample(table.moves(), table.game.moves)
        if made > 60 or dice.random() < 0.9:
            moves.sort(key=lambda move: (move == PASS) != (made > 60))
        move = next((move for move in moves if table.after(move)), None)
        if table.game.full or not table.make(move):
            assert table.game.full
            return table
    raise AssertionError("The game does not end.")


@few
@given(questions(), st.integers(0, 1_000))
def test_random_legal_moves_lose_no_card_and_spend_no_mana_twice(question, number):
    tables = tables_of(question)
    table = played_at_random(tables, number)
    zones = zones_after(table.events(), tables)
    for zone in PILES:
        assert Counter(table.kinds_in(zone)) == +zones[zone]
    believed = Counter({kind: table.state.left[kind] for kind in range(table.game.kinds)})
    assert +believed == table.library() == +zones[Zone.LIBRARY]
    assert table.state.library == believed.total()
    judge(tables, table.events())


@few
@given(questions())
def test_nor_does_the_player(question):
    tables = tables_of(question)
    for played in games_of(tables, 60, effort=BRIEF):
        zones_after(played.events, tables)
        judge(tables, played.events)


@settings(few, max_examples=2 * few.max_examples)
@given(odd_questions())
def test_whatever_the_cards_every_move_that_is_chosen_can_be_made(question):
    tables = tables_of(question)
    with contextlib.suppress(deckodds.InputError):  # cards may feed one another without end
        for played in games_of(tables, 20, effort=BRIEF):
            zones_after(played.events, tables)


def cards_in(table):
    """Wherever they are, and whatever they have become."""
    state, sides = table.state, table.tables.kinds.sides
    kinds = [kind for zone in PILES if zone < Zone.BOARD for kind in table.kinds_in(zone)]
    for at in range(state.permanents):
        each = state.board[at]
        kinds.append(each.kind if each.own == NONE else each.own)
    return (
        Counter(sides[kind].front for kind in kinds if sides[kind].front != NONE) + table.library()
    )


@few
@given(wild_questions(), st.integers(0, 1_000))
def test_no_card_is_lost_when_cards_come_back_and_change(question, number):
    try:
        tables = tables_of(question)
    except deckodds.InputError:
        reject()
    table = played_at_random(tables, number)
    if table.game.full is not Full.NOTHING or table.state.is_lost:
        reject()
    assert cards_in(table) == Counter(tables.kinds.of_card[each] for each in tables.setup.library)
    with contextlib.suppress(deckodds.InputError):
        games_of(tables, 20, effort=BRIEF)


@pytest.mark.parametrize("doubled", [Happening.MAKES, Happening.PAYS, Happening.ACTS])
def test_the_referee_notices_an_event_that_comes_twice(doubled):
    tables = tables_of({"query": "cast Divination by turn 3", "copies": "50 Island, 10 Divination"})
    events = next(each.events for each in games_of(tables, 50) if each.outcome is Outcome.WON)
    judge(tables, events)
    with pytest.raises(AssertionError):
        judge(tables, [event for event in events for _ in range(1 + (event.what is doubled))])


def repeats_and_clashes(tables, games, unseen=(Zone.PRIZES,)):
    """Among games that look alike so far: the plays that came again, and those that differed.

    Each game has its own shuffle, so two such games differ only in the order of the unseen cards.
    """
    root, repeats, clashes = {}, 0, 0
    for played in games_of(tables, games, effort=BRIEF):
        node = root
        for event in played.events:
            is_luck = event.what == Happening.MOVES and event.first == Zone.TOP
            if is_luck and event.second in unseen:
                continue
            deed = event._replace(kind=None) if is_luck else event
            repeats += "next" in node and event.what == Happening.ACTS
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
    assert repeats_and_clashes(tables, 200, unseen=[Zone.LOOKED_AT])[1] > 0
