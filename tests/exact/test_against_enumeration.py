"""Random decks and queries agree with dealing every order of the deck."""

from itertools import combinations

import enumeration
import pytest
from enumeration import text
from hypothesis import given
from hypothesis import strategies as st

import deckodds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LETTERS = "ABCD"
sets = st.sets(st.sampled_from(LETTERS), min_size=1, max_size=3).map(lambda s: "".join(sorted(s)))
minimums = st.tuples(st.just("count"), sets, st.sampled_from([1, 1, 1, 2, 2, 3]), st.none())
ranges = st.builds(
    lambda cards, least, more: ("count", cards, least, least + more),
    sets,
    st.integers(0, 2),
    st.integers(0, 1),
)


def queries(deadlines=()):
    def timed(inner):
        if not deadlines:
            return inner
        return inner | st.tuples(st.just("by"), st.sampled_from(deadlines), inner)

    def compound(inner):
        parts = st.lists(inner, min_size=2, max_size=4)
        return timed(
            st.tuples(st.sampled_from(["and", "or"]), parts)
            | st.tuples(st.just("not"), inner)
            | st.tuples(st.just("any"), st.just(2), parts)
        )

    sums = st.tuples(st.just("plus"), st.lists(timed(minimums), min_size=2, max_size=3))
    terms = timed(st.one_of(minimums, minimums, ranges, sums))
    return compound(st.recursive(terms, compound, max_leaves=3)) | terms


def decks(size):
    counts = st.lists(st.sampled_from([0, 1, 1, 2, 2, 3]), min_size=4, max_size=4)
    named = counts.map(lambda ns: "".join(map(str.__mul__, LETTERS, ns))[:size])
    return named.map(lambda cards: cards.ljust(size, "."))


def options(deck, **more):
    copies = ", ".join(f"{deck.count(letter)} {letter}" for letter in LETTERS)
    return {"copies": copies, "size": len(deck), **more}


def magic_draws(turn, on_the_draw, extra=0):
    """For deadlines up to turn 3; `extra` cards come by `turn`."""
    drawn = {t: max(0, t - 1 + on_the_draw) + extra * (t >= turn) for t in {1, 2, 3, turn}}
    return drawn | {None: drawn[turn]}


def check(query, expected, **asked):
    if expected is None:
        with pytest.raises(deckodds.InputError, match="can never hold|#basic"):
            deckodds.probability(text(query), **asked)
    else:
        assert deckodds.probability(text(query), **asked) == expected


TIMED = queries(["hand", 1, 2, 3])


@given(decks(10), queries(), st.integers(0, 10))
def test_cards_off_the_top(deck, query, draws):
    expected = enumeration.chance(query, deck, draws, {None: 0})
    check(query, expected, **options(deck, draws=draws))


@given(decks(8), TIMED, st.integers(0, 3), st.booleans(), st.integers(0, 1))
def test_deadlines(deck, query, turn, second, extra):
    expected = enumeration.chance(query, deck, 2, magic_draws(turn, second, extra))
    asked = options(deck, hand_size=2, turn=turn, on_the_draw=second, extra_draws=extra)
    check(query, expected, **asked)


@given(decks(8), TIMED, st.integers(1, 3), st.integers(0, 3))
def test_the_best_bottoming(deck, query, mulligans, turn):
    expected = enumeration.chance(query, deck, 4, magic_draws(turn, False), (mulligans,))
    check(query, expected, **options(deck, hand_size=4, turn=turn, mulligans=mulligans))


@given(decks(8), TIMED, queries(), st.booleans(), st.none() | TIMED)
def test_keep_rules_and_conditions(deck, query, keep, free, condition):
    bottoms = (0, 0, 1) if free else (0, 1, 2)
    expected = enumeration.chance(query, deck, 3, magic_draws(2, False), bottoms, keep, condition)
    asked = options(deck, hand_size=3, turn=2, keep=text(keep), free_mulligan=free)
    check(query, expected, given=condition and text(condition), **asked)


@given(decks(8), TIMED, queries())
def test_the_whole_hand_redraw(deck, query, keep):
    expected = enumeration.chance(query, deck, 3, magic_draws(3, False), (0, 0), keep)
    check(query, expected, **options(deck, game="onepiece", hand_size=3, turn=3, keep=text(keep)))


@given(st.permutations("AABBCCDD"), TIMED, st.integers(0, 2), st.none() | TIMED)
def test_known_cards(cards, query, mulligans, condition):
    held, gone, deck = cards[:3], cards[3], "AABBCCDD.."
    left = enumeration.without(deck, gone)
    expected = enumeration.chance(
        query, left, 3, magic_draws(2, True), (mulligans,), given=condition, held=held
    )
    asked = options(deck, hand_size=3, turn=2, on_the_draw=True, mulligans=mulligans, gone=gone)
    check(query, expected, holding=", ".join(held), given=condition and text(condition), **asked)


@given(decks(10), queries(["hand", 1, "prizes"]))
def test_pokemon_redraw_and_prizes(deck, query):
    basic = ("by", "hand", ("count", "AB", 1, None))
    expected = enumeration.chance(query, deck, 2, {1: 1, None: 2}, given=basic, prizes=6)
    check(
        query, expected, **options(deck, game="pokemon", hand_size=2, turn=2, group="basic=[A,B]")
    )


@given(decks(7), queries(), queries(), st.integers(0, 1), st.integers(0, 1))
def test_every_row_of_the_table_by_turn(deck, early, late, mulligans, extra):
    query = ("and", [("by", 2, early), late])
    asked = options(deck, hand_size=2, turn=3, mulligans=mulligans, extra_draws=extra)
    answer = deckodds.chance(text(query), **asked)
    assert len(answer.by_turn) == 6 - extra
    for row in answer.by_turn[:4]:
        for second, found in ((False, row.play), (True, row.draw)):
            drawn = magic_draws(row.turn, second, extra)
            drawn = {None: drawn[None], 2: drawn[min(2, row.turn)]}
            assert found == float(enumeration.chance(query, deck, 2, drawn, (mulligans,)))


@given(decks(9), st.lists(queries(), min_size=2, max_size=4))
def test_parts_and_overlap(deck, parts):
    answer = deckodds.chance(text(("or", parts)), **options(deck, draws=4))
    alone = [float(enumeration.chance(part, deck, 4, {None: 0})) for part in parts]
    assert [part.probability for part in answer.parts] == alone
    assert answer.overlap == float(enumeration.chance(("any", 2, parts), deck, 4, {None: 0}))


@given(
    st.lists(st.sets(st.sampled_from("ABCDEFGHI"), min_size=2, max_size=3), min_size=3, max_size=9),
    st.integers(2, 5),
    st.integers(0, 2),
)
def test_tangles_of_combos(combos, hand, mulligans):
    query = ("or", [("and", [("count", c, 1, None) for c in sorted(combo)]) for combo in combos])
    expected = enumeration.chance(query, "AABCDEFGHI.", hand, {None: 1}, (mulligans,))
    copies = "2 A, " + ", ".join(f"1 {letter}" for letter in "BCDEFGHI")
    check(query, expected, copies=copies, size=11, hand_size=hand, turn=2, mulligans=mulligans)


PIECES = st.dictionaries(st.sampled_from("ABCDEF"), st.sampled_from([1, 1, 2, 3]), min_size=2)


@given(st.lists(PIECES, min_size=5, max_size=9), st.integers(2, 9), st.integers(1, 2))
def test_combos_that_need_several_copies(combos, draws, wanted):
    needs = [[("count", card, n, None) for card, n in combo.items()][:3] for combo in combos]
    query = ("any", wanted, [("and", parts) for parts in needs])
    expected = enumeration.chance(query, "AAABBBCCDDEF.", draws, {None: 0})
    check(query, expected, copies="3 A, 3 B, 2 C, 2 D, 1 E, 1 F", size=13, draws=draws)


def test_a_sweep_that_grows_too_wide_gives_way_to_splitting(monkeypatch):
    """A ring whose links each need two of ten hubs has more states than the budget allows."""
    hubs = list(combinations(range(10), 2))
    links = [(n, (n + 1) % 40, *hubs[n * 7 % 45]) for n in range(40)]
    query = " or ".join("C{} and C{} and H{} and H{}".format(*link) for link in links)
    copies = ", ".join([f"1 C{n}" for n in range(40)] + [f"2 H{n}" for n in range(10)])
    found = deckodds.probability(query, copies=copies, size=99, draws=17)
    monkeypatch.setattr("deckodds.exact.plan.sweep_for", lambda *_: None)
    assert found == deckodds.probability(query, copies=copies, size=99, draws=17)
