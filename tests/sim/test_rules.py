"""The rules alone: a state, its moves, and the state that a move leads to."""

from scenarios import artifact, card, creature, land, question_of, spell, tables_of
from tabletop import Tabletop

from deckodds.sim.rules.state import PASS, Pending
from deckodds.sim.tables.codes import Zone

CARDS = {
    "Bear": creature(cost="{G}"),
    "Shock": spell(cost="{R}"),
    "Gift": spell("draw 2; discard 1"),
    "Grind": spell("mill 2"),
    "Cruise": spell("delve", "{2}{G}"),
    "Sage": creature("you cast sorcery: draw 1"),
    "Index": spell("look 1; take 1 land; rest to exile"),
    "Haven": land("choose a colour from {R} or {G} | tap: add the chosen colour"),
    "Crown": card("Legendary Artifact", "{0}", "enters with 1 counter | tap: +1 counter"),
    "Bazaar": artifact("upkeep, discard 1: draw 2"),
    "Clock": artifact("upkeep: mill 1 | upkeep: draw 1"),
    "Rock": artifact("tap: add {C}", "{1}"),
    "Rush": artifact("play 3 extra lands each turn"),
    "Raid": spell("look 1; take all to exile playable this turn"),
    "Toll": spell("extra cost: sacrifice 1 creature | draw 1"),
    "Prism": artifact("sacrifice: add any colour; draw 1"),
}
WHITE, BLUE, BLACK, RED, GREEN = (f"option {colour}" for colour in range(5))
NO, YES, USUAL = "option 0", "option 1", "option 6"


def game(hand, library="20 Blank", query="9 mana by turn 3", **options):
    return Tabletop(tables_of(question_of(query, hand, library, cards=CARDS, **options)))


def test_one_land_a_turn():
    table = game("Forest, Island")
    assert table.offered() == ["pass", "play Forest", "play Island"]
    assert table.play("play Island").offered() == ["pass"]
    assert (table.cards(Zone.HAND), table.cards(Zone.BOARD)) == (["Forest"], ["Island"])
    assert table.play("pass").offered() == ["pass", "play Forest"]
    assert (table.state.turn, table.cards(Zone.HAND)) == (2, ["Blank", "Forest"])


def test_a_spell_that_is_nothing_to_the_goal_can_be_cast():
    table = game("Mountain, Shock, Bear").play("play Mountain")
    assert table.offered() == ["cast Shock", "pass"]
    table.play("cast Shock")
    assert (table.cards(Zone.GRAVEYARD), table.untapped()) == (["Shock"], [])


def test_a_search_is_a_decision_among_the_cards_that_fit():
    table = game("Misty Rainforest", "Forest, 2 Island, 9 Mountain")
    table.play("play Misty Rainforest", "use Misty Rainforest")
    assert table.offered() == ["pass", "pick Forest", "pick Island"]
    table.play("pick Forest")
    assert (table.cards(Zone.BOARD), table.state.library) == (["Forest"], 11)
    assert table.cards(Zone.GRAVEYARD) == ["Misty Rainforest"]


def test_a_discard_is_a_decision_and_goes_to_the_graveyard():
    table = game("Gift, Forest", "20 Island").play("cast Gift")
    assert table.offered() == ["pick Forest", "pick Island"]
    assert table.play("pick Island").cards(Zone.GRAVEYARD) == ["Gift", "Island"]


def test_delve_moves_cards_from_the_graveyard_to_exile():
    table = game("Grind, Forest, Cruise").play("play Forest")
    assert "cast Cruise" not in table.offered()
    table.play("cast Grind", "cast Cruise")
    assert (table.state.size[Zone.EXILE], table.state.size[Zone.GRAVEYARD]) == (2, 2)


def test_a_card_that_was_not_played_stays_in_exile():
    table = game("Raid", "20 Forest").play("cast Raid")
    assert table.offered() == ["pass", "play Forest"]
    assert table.play("pass").cards(Zone.EXILE) == ["Forest"]


def test_a_cast_trigger_resolves_before_its_spell():
    table = game("Sage, Gift", "20 Island").play("cast Sage", "cast Gift")
    draws = [event for event in table.events() if event[2:] == (Zone.TOP, Zone.HAND)]
    last = [event.what.name for event in table.events()[-8:]]
    assert (len(draws), table.cards(Zone.HAND)) == (5, ["Island", "Island"])
    assert last.index("ACTS") < last.index("RESOLVES")


def test_a_colour_is_chosen_as_a_land_enters():
    table = game("Haven, Bear, Shock").play("play Haven")
    assert table.offered() == [RED, GREEN]
    assert table.play(GREEN).offered() == ["cast Bear", "pass"]


def test_floating_mana_takes_its_colour_before_a_draw():
    table = game("Prism, Bear, Shock").play("cast Prism", "use Prism")
    assert (table.offered(), table.state.library) == ([RED, GREEN], 20)
    assert table.play(RED).offered() == ["cast Shock", "pass"]


def test_a_payment_that_takes_a_wanted_colour_is_a_decision():
    def lands_left(way):
        query = "cast Bear by turn 3 and cast Shock by turn 3"
        table = game("Rush, Forest, Mountain, Rock, Bear, Shock", query=query)
        table.play("cast Rush", "play Forest", "play Mountain", "cast Rock")
        assert len(table.offered()) == 2
        return table.play(table.offered()[way]).untapped()

    assert sorted([lands_left(0), lands_left(1)]) == [
        ["Forest", "Rock", "Rush"],
        ["Mountain", "Rock", "Rush"],
    ]


def test_the_legend_rule_lets_the_player_keep_either():
    table = game("2 Crown").play("cast Crown", "use Crown", "cast Crown")
    kept = [table.after(move).board[0].counters for move in table.moves()]
    assert (table.offered(), sorted(kept)) == (["pick Crown", "pick Crown"], [1, 2])


def test_a_trigger_with_a_cost_may_be_declined():
    table = game("Bazaar, Forest").play("cast Bazaar", "pass")
    assert table.offered() == [NO, YES]
    assert table.play(YES).cards(Zone.HAND) == ["Blank"] * 3


def test_triggers_that_come_together_are_ordered_by_the_player():
    table = game("Clock").play("cast Clock", "pass")
    assert (table.state.pending, len(table.offered())) == (Pending.OPTION, 2)


def test_a_cost_that_cannot_be_paid_is_refused():
    table = game("Toll, Sage")
    assert table.offered() == ["cast Sage", "pass"]
    assert table.play("cast Sage").offered() == ["cast Toll", "pass"]


def test_bottoming_and_the_swap_are_decisions():
    table = game("Forest, Island, Bear", mulligans=1)
    assert table.offered() == ["pick Bear", "pick Forest", "pick Island"]
    assert table.play("pick Bear").cards(Zone.HAND) == ["Forest", "Island"]
    asked = {"query": "A by turn 1", "copies": "30 A, 30 B", "game": "lorcana", "mulligans": 1}
    table = Tabletop(tables_of(asked))
    assert table.offered() == ["pass", "pick A", "pick B"]
    assert table.play("pick B", "pick B").state.size[Zone.SET_ASIDE] == 2
    assert (table.play("pass").state.size[Zone.HAND], table.state.library) == (7, 53)


def test_a_copy_sees_no_new_card_and_leaves_the_game_as_it_was():
    table = game("Forest", "20 Island")
    before, library = table.key(), table.library()
    other = table.after(PASS)
    assert (other.is_blind, other.drawn, table.cards(Zone.HAND, other)) == (True, 1, ["Forest"])
    assert (table.key(), table.library()) == (before, library)


def test_two_orders_of_the_same_moves_give_the_same_key():
    hand = "Forest, Rush, Sage"
    one = game(hand).play("play Forest", "cast Rush", "cast Sage")
    other = game(hand).play("cast Sage", "cast Rush", "play Forest")
    assert one.key() == other.key() != game(hand).play("cast Sage", "cast Rush").key()


def test_the_game_ends_with_its_last_deadline():
    table = game("Forest", query="1 mana by turn 2").play("pass", "pass")
    assert (table.state.pending, table.moves()) == (Pending.OVER, [])
