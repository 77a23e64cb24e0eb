"""On random tiny decks, `mulligan` and the swap agree with a plain search of every choice."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations

import enumeration
import pytest
from enumeration import text
from hypothesis import given, settings
from hypothesis import strategies as st
from test_against_enumeration import TIMED, decks, magic_draws, options, queries

import deckodds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

some = settings(max_examples=settings.default.max_examples * 2 // 5)
DECK = "AABBCD..."


def london(hand, free, taken=0, most=None):
    return [max(0, n - free) for n in range(taken, (hand + free if most is None else most) + 1)]


def typed(cards):
    return ", ".join("other" if card == "." else card for card in cards)


def letters(names):
    return "".join(sorted("." if name == "Other" else name for name in names))


@some
@given(decks(8), TIMED, st.integers(0, 3), st.booleans(), st.booleans(), st.integers(0, 1))
def test_london(deck, query, turn, second, free, extra):
    drawn = magic_draws(turn, second, extra)
    asked = options(deck, hand_size=3, turn=turn, on_the_draw=second, extra_draws=extra)
    answer = deckodds.mulligan(text(query), free_mulligan=free, **asked)
    assert answer.exact == enumeration.best_mulligans(query, deck, 3, drawn, london(3, free))
    assert answer.without_mulligans == float(enumeration.chance(query, deck, 3, drawn))
    assert answer.without_mulligans <= answer.rule.probability <= answer.probability


@some
@given(decks(9), TIMED, st.integers(0, 2), st.integers(0, 2))
def test_mulligans_taken_and_a_limit(deck, query, taken, more):
    bottoms = london(4, False, taken, taken + more)
    asked = options(deck, hand_size=4, turn=2, mulligans=taken, max_mulligans=taken + more)
    expected = enumeration.best_mulligans(query, deck, 4, magic_draws(2, False), bottoms)
    assert deckodds.mulligan(text(query), **asked).exact == expected


@some
@given(decks(8), TIMED)
def test_the_whole_hand_redraw(deck, query):
    answer = deckodds.mulligan(text(query), **options(deck, game="onepiece", hand_size=3, turn=3))
    assert answer.exact == enumeration.best_mulligans(query, deck, 3, magic_draws(3, False), (0, 0))


@some
@given(decks(8), TIMED, st.integers(0, 3), st.integers(2, 5))
def test_the_best_swap(deck, query, turn, hand):
    expected = enumeration.best_swap(query, deck, hand, magic_draws(turn, False))
    asked = options(deck, game="lorcana", hand_size=hand, turn=turn)
    answer = deckodds.mulligan(text(query), **asked)
    assert answer.exact == expected
    assert answer.without_mulligans <= answer.rule.probability <= answer.probability
    assert deckodds.probability(text(query), mulligans=1, **asked) == expected


@some
@given(decks(8), TIMED, queries())
def test_a_swap_for_hands_that_fail_a_rule(deck, query, keep):
    expected = enumeration.best_swap(query, deck, 3, magic_draws(2, False), keep)
    asked = options(deck, game="lorcana", hand_size=3, turn=2, keep=text(keep))
    assert deckodds.probability(text(query), **asked) == expected


@some
@given(decks(8), queries())
def test_hands_with_a_swap(deck, rule):
    first, second = deckodds.hands(text(rule), **options(deck, game="hearthstone")).rows
    before = enumeration.chance(rule, deck, 3, {None: 0})
    after = enumeration.best_swap(rule, deck, 3, {None: 0}, rule)
    assert (first.kept_by_then, second.kept_by_then) == (float(before), float(after))
    assert before + (1 - before) * second.this_hand == pytest.approx(after)


@settings(max_examples=settings.default.max_examples // 10)
@given(decks(8), queries())
def test_each_seat_swaps_its_own_hand_in_the_table_by_turn(deck, query):
    answer = deckodds.chance(text(query), **options(deck, game="hearthstone", turn=1, mulligans=1))
    for row in answer.by_turn[:2]:
        for hand, found in ((3, row.play), (4, row.draw)):
            assert found == float(enumeration.best_swap(query, deck, hand, {None: row.turn}))


@some
@given(decks(14), TIMED, queries(), st.sampled_from(["magic", "brawl", "starwars", "lorcana"]))
def test_no_keep_rule_does_better(deck, query, keep, game):
    asked = options(deck, game=game, hand_size=4, turn=3)
    by_rule = deckodds.probability(text(query), keep=text(keep), **asked)
    assert deckodds.mulligan(text(query), **asked).exact >= by_rule


@some
@given(decks(14), TIMED, st.booleans())
def test_the_rule_in_words_gives_what_it_says(deck, query, free):
    asked = options(deck, hand_size=4, turn=3, free_mulligan=free)
    rule = deckodds.mulligan(text(query), **asked).rule
    chance = Fraction(0)
    for row in reversed(rule.rows):
        whole = deckodds.probability(text(query), mulligans=row.mulligans, **asked)
        if row.keep is None:
            assert ("any hand" if row.kept else "always mulligan") in row.words
            chance = whole if row.kept else chance
            continue
        assert row.keep in row.words
        limits = {"mulligans": row.mulligans, "max_mulligans": row.mulligans + 1}
        once = deckodds.probability(text(query), keep=row.keep, **limits, **asked)
        last = deckodds.probability(text(query), mulligans=row.mulligans + 1, **asked)
        kept = deckodds.probability(row.keep, **options(deck, draws=4))
        chance = once + (1 - kept) * (chance - last)
        assert (row.kept, row.probability) == (float(kept), float(chance))
    assert rule.exact == chance


@some
@given(decks(9), TIMED)
def test_the_swap_in_words_gives_what_it_says(deck, query):
    asked = options(deck, game="lorcana", hand_size=3, turn=2)
    rule = deckodds.mulligan(text(query), **asked).rule
    words = rule.words.lower()
    pattern = r"(one|every|up to \d|all but \d) (\[.*?\]|[a-d]\b)"
    is_keeping = "swap the rest" in words or "swap every card" in words
    swaps = enumeration.swapper(query, deck, magic_draws(2, False))
    chances = []
    for dealt in combinations(deck, 3):
        named, spared = "", ""
        for amount, cards in re.findall(pattern, words):
            there = "".join(card for card in dealt if card in cards.upper())
            most = {"one": 1, "every": 3 * is_keeping}.get(amount, amount[-1])
            named, spared = named + there, spared + there[: int(most)]
        back = enumeration.without(dealt if is_keeping else named, spared)
        each = swaps(dealt)
        chances.append(each[""] if "already" in words and each[""] == 1 else each[back])
    # A hand can be sure of the goal without meeting it yet, which the rule does not count on.
    assert rule.exact <= sum(chances) / len(chances)
    assert rule.exact == sum(chances) / len(chances) or "already" in words


def check_ties(answer, best):
    """The sentence on cards that do as well is true of `best`, all the best choices."""
    sentence = answer.as_good
    assert bool(sentence) == (len(best) > 1)
    found = re.findall(r"(?:(\d) )?\b([A-D]|Other)\b", sentence)
    named = letters(name for number, name in found for _ in range(int(number or 1)))
    if " any " in sentence:
        assert set(map("".join, combinations(named, len(answer.put_back)))) == set(best)
    elif sentence:
        assert named in set(best) - {letters(answer.put_back)}
        assert len(best) == 2 or f"one of {len(best)} equal" in sentence


@some
@given(st.permutations(DECK), TIMED, st.integers(0, 3), st.booleans())
def test_a_hand_in_london(cards, query, taken, free):
    held, drawn, bottoms = cards[:3], magic_draws(2, False), london(3, free, taken)
    chances = enumeration.bottomings(query, DECK, held, bottoms[0], drawn)
    own = "".join(sorted(held[: bottoms[0]]))
    asked = options(DECK, hand_size=3, turn=2, mulligans=taken, free_mulligan=free)
    answer = deckodds.mulligan(
        text(query), holding=typed(held), put_back=typed(own) or None, **asked
    )
    keep = max(chances.values())
    other = enumeration.best_mulligans(query, DECK, 3, drawn, bottoms[1:])
    assert (answer.keep, answer.mulligan) == (float(keep), float(other) if bottoms[1:] else None)
    assert answer.advice == ("mulligan" if other > keep else "keep")
    assert chances[letters(answer.put_back)] == keep
    check_ties(answer, [back for back in chances if chances[back] == keep])
    if own:
        assert answer.choice.exact == chances[own]
        assert answer.choice.cost == float(max(keep, other) - chances[own])


@some
@given(st.permutations(DECK), TIMED, st.integers(1, 4))
def test_a_hand_to_swap(cards, query, number):
    held, own = cards[:4], "".join(sorted(cards[:number]))
    chances = enumeration.swapper(query, DECK, magic_draws(2, False))(held)
    asked = options(DECK, game="lorcana", hand_size=4, turn=2)
    answer = deckodds.mulligan(text(query), holding=typed(held), put_back=typed(own), **asked)
    best = max(chances.values())
    assert answer.keep == float(chances[""])
    assert answer.mulligan == float(max(chance for back, chance in chances.items() if back))
    assert answer.advice == ("keep" if chances[""] == best else "mulligan")
    assert answer.exact == chances[letters(answer.put_back)] == best
    assert len(answer.put_back) == min(len(back) for back in chances if chances[back] == best)
    if answer.put_back:
        check_ties(answer, [back for back in chances if chances[back] == best])
    assert answer.choice.exact == chances[own]
    assert Counter(letters(answer.choice.put_back)) == Counter(own)


@pytest.mark.parametrize("turn", [4, 12, 30])
def test_a_full_deck_agrees_with_the_other_way_of_counting(turn):
    """By turn 30 the counts outgrow 64 bits."""
    query = "2-5 land by turn 2 and (A + [A, B] or 2 C and no D by turn 3)"
    asked = {"copies": "37 land, 6 A, 5 B, 9 C, 3 D", "game": "commander", "turn": turn}
    for taken in (0, 3):
        answer = deckodds.mulligan(query, mulligans=taken, max_mulligans=taken, **asked)
        assert answer.exact == deckodds.probability(query, mulligans=taken, **asked)
