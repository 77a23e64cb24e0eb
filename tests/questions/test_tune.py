"""`tune`, counted exactly."""

from fractions import Fraction
from itertools import product

import pytest
from enumeration import text
from helpers import hyper, refusal, says
from hypothesis import given, settings
from hypothesis import strategies as st
from test_against_enumeration import queries

import deckodds
from deckodds.optimize.counts import exact_search
from deckodds.sim.progress import WATCHER, Watcher

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def written(copies, tags):
    return ", ".join(f"{count} {name}{tags.get(name, '')}" for name, count in copies.items())


def check_against_trying_each(query, now, ranges, slots=None, tags=None, **options):
    tags = tags or {}
    chances = {}
    for counts in product(*[range(least, most + 1) for least, most in ranges.values()]):
        if slots is None or sum(counts) <= slots:
            copies = written(now | dict(zip(ranges, counts, strict=True)), tags)
            try:
                chances[counts] = deckodds.probability(query, copies=copies, **options)
            except deckodds.InputError:
                continue
    vary = [f"{name}={least}..{most}" for name, (least, most) in ranges.items()]
    options |= {"copies": written(now, tags), "vary": vary, "slots": slots}
    if not chances:
        refusal(deckodds.tune, query, **options)
        return
    answer = deckodds.tune(query, **options)

    def order(counts):
        changes = sum(abs(count - now[name]) for name, count in zip(ranges, counts, strict=True))
        return -chances[counts], sum(counts), changes, counts

    found = [(tuple(d.copies.values()), d.exact) for d in (answer.best, *answer.runners_up)]
    assert found == [(counts, chances[counts]) for counts in sorted(chances, key=order)[:6]]
    assert answer.ties == list(chances.values()).count(answer.best.exact) - 1
    assert answer.exhaustive
    for at, chart in enumerate(answer.charts):
        assert {point.count: point.exact for point in chart.points} == {
            count: max(chance for counts, chance in chances.items() if counts[at] == count)
            for count in {counts[at] for counts in chances}
        }


OPTIONS = st.one_of(
    st.fixed_dictionaries(
        {"game": st.sampled_from(["magic", "commander"])},
        optional={
            "keep": queries().map(text),
            "mulligans": st.integers(0, 2),
            "given": queries([0, 2]).map(text),
        },
    ),
    st.fixed_dictionaries(
        {"holding": st.just("1 A, 2 D")},
        optional={"mulligans": st.integers(0, 1), "gone": st.just("1 B")},
    ),
    st.fixed_dictionaries({"game": st.just("onepiece"), "keep": queries().map(text)}),
    st.fixed_dictionaries({"game": st.just("lorcana"), "keep": queries().map(text)}),
    st.fixed_dictionaries({"game": st.just("hearthstone"), "mulligans": st.just(1)}),
)


@settings(max_examples=max(50, settings().max_examples // 2))
@given(
    queries([0, 1, 2, 3]),
    st.lists(st.tuples(st.integers(0, 1), st.integers(2, 3)), min_size=2, max_size=3),
    st.none() | st.integers(2, 7),
    OPTIONS,
)
def test_it_equals_trying_every_candidate(query, ranges, slots, options):
    now = {"A": 2, "B": 1, "C": 0, "D": 2}
    ranges = dict(zip("ABC", ranges, strict=False))
    check_against_trying_each(
        text(query), now, ranges, slots, size=14, hand_size=3, turn=3, **options
    )


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("A and B by turn 2 and no B in prizes", {"game": "pokemon", "tags": {"A": " #basic"}}),
        ("#x + #y", {"game": "yugioh", "tags": {"A": " #x #y", "B": " #x", "C": " #y"}}),
        ("A by turn 9 and 2 B by turn 40 and C", {"size": 200, "turn": 20, "keep": "C"}),
        ("A and 2 B by turn 3", {"game": "lorcana", "keep": "A or C"}),
        ("A by turn 5 and B by turn 15", {"game": "lorcana", "size": 200, "mulligans": 1}),
        ("A and at most 1 B", {"draws": 9, "holding": "C", "looks": 2}),
        ("2 A or B and C", {"size": 14, "turn": 2}),
    ],
)
def test_other_kinds_of_question(query, options):
    now = {"A": 2, "B": 2, "C": 9}
    check_against_trying_each(query, now, {"A": (0, 3), "B": (0, 3)}, **options)


def test_decks_are_counted_one_by_one_where_work_cannot_be_shared(monkeypatch):
    monkeypatch.setattr(exact_search, "can_share_work", lambda deal: False)
    check_against_trying_each("A and B", {"A": 2, "B": 2}, {"A": (0, 4), "B": (0, 4)}, 5, turn=2)


LIST = "4 Bolt #burn\n2 Helix #burn #life\n2 Salve #life\n22 Mountain\n30 Filler\n"
LIST += "\nSideboard\n3 Blast #burn"


def test_a_list_keeps_its_size():
    answer = deckodds.tune("2-4 Mountain", deck=LIST, vary="Mountain=20..30")
    assert (answer.best.changes, answer.best.exact) == ({"Mountain": 3}, hyper(2, 25, 60, 7, 4))
    assert answer.present.exact == hyper(2, 22, 60, 7, 4)
    assert says(answer.assumptions, "keeps its size", "Filler")


def test_a_full_list_has_no_room():
    options = {"deck": "4 A\n56 B", "vary": "A=0..8", "game": "limited"}
    answer = deckodds.tune("A and B", **options)
    assert answer.best.copies == {"A": 4}
    assert says(answer.warnings, "need more room")
    assert "give way" in str(refusal(deckodds.tune, "A and B", **options | {"vary": "A=5..8"}))


@pytest.mark.parametrize(
    ("query", "vary", "copies"),
    [
        ("#burn", "Blast=0..3", 9),
        ("#burn", "New #burn=0..3", 9),
        ("[Bolt, Zap]", "Zap = 0 to 3", 7),
        ("#burn", "#burn=0-8", 8),
    ],
)
def test_new_cards_and_tags(query, vary, copies):
    assert deckodds.tune(query, deck=LIST, vary=vary).best.exact == hyper(1, copies, 60, 7)


def test_overlapping_tags_vary_the_cards_that_have_only_one():
    answer = deckodds.tune("#burn + #life", deck=LIST, vary="#burn=0..9, #life=2..9", slots=10)
    assert answer.best.copies == {"#burn": 6, "#life": 6}
    assert answer.best.exact == deckodds.probability("#b + #l", copies="4 A #b, 2 B #b #l, 4 C #l")
    assert says(answer.warnings, "Helix stay")
    assert says(answer.warnings, "cannot go below 2")


def test_a_tie_goes_to_the_fewest_cards_and_then_the_fewest_changes():
    answer = deckodds.tune("[A, B]", copies="3 A, 1 B, 2 C", vary="A=0..4,B=0..4,C=0..2", slots=4)
    assert answer.best.copies == {"A": 3, "B": 1, "C": 0}
    assert (answer.ties, answer.is_clear) == (4, False)
    assert "ties with 4 others" in answer.verdict
    assert says(answer.warnings, 'does not count "C"')


def test_with_no_ranges_it_ranks_one_more_and_one_fewer():
    answer = deckodds.tune("A and #x", copies="2 A, 4 B #x, 4 C #x, 5 D", turn=3)

    def both(a, x):
        return deckodds.probability("A and X", copies=f"{a} A, {x} X", turn=3)

    assert [(r.cards, r.copies, r.one_more.exact, r.one_fewer.exact) for r in answer.worth] == [
        ("A", 2, both(3, 8), both(1, 8)),
        ("#x", 8, both(2, 9), both(2, 7)),
    ]
    assert answer.worth[0].one_more.difference == float(both(3, 8) - both(2, 8))
    assert answer.best.changes == {"A": 1}
    assert deckodds.tune("A", copies="0 A").worth[0].one_fewer is None
    assert deckodds.tune("A or no A", copies="4 A").best.changes == {}


def test_a_search_too_large_climbs_and_says_so():
    names = "ABCDEFGH"
    copies, vary = ", ".join(f"0 {n}" for n in names), [f"{n}=0..12" for n in names]
    answer = deckodds.tune(" and ".join(names), copies=copies, vary=vary, slots=32, turn=9)
    assert answer.best.copies == dict.fromkeys(names, 4)
    assert not answer.exhaustive
    assert not answer.is_clear
    assert "not exhaustive" in answer.headline


def test_a_search_that_runs_out_of_budget_says_so(monkeypatch):
    monkeypatch.setattr(exact_search, "_STEPS", 50_000)
    answer = deckodds.tune("A and B", copies="1 A, 1 B", size=999, vary="A=0..150, B=0..150")
    assert answer.tried < answer.candidates == 151**2
    assert says(answer.warnings, "not exhaustive")


def test_progress_is_told():
    shares = []
    watcher = Watcher()
    watcher.counted = shares.append
    token = WATCHER.set(watcher)
    deckodds.tune("A and B", copies="1 A, 1 B", size=200, vary="A=1..64, B=1..32")
    WATCHER.reset(token)
    assert shares == [0, Fraction(1, 2)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"vary": "Bolt"}, ["no range", "A=0..4"]),
        ({"vary": "Bolt=-1..4"}, ["no range"]),
        ({"vary": "Bolt=4..1"}, ["1..4"]),
        ({"vary": "Bolt=0..5000"}, ["1,000"]),
        ({"vary": "Blot=0..4"}, ['"Bolt"']),
        ({"vary": ["Bolt=0..4", "bolt=1..2"]}, ["twice"]),
        ({"vary": ["Bolt=0..4", "#burn=1..2"]}, ["takes it in"]),
        ({"vary": "#burn=0..9"}, ["by name"]),
        ({"vary": "Bolt #new=0..4"}, ["--group"]),
        ({"vary": "Bolt=3..4", "slots": 2}, ["at least 3", "--slots"]),
        ({"slots": 2}, ["--vary"]),
        ({"discard_on": 2}, ["--simulate"]),
        ({"compare": "+1 Bolt"}, ["no option"]),
    ],
)
def test_refusals(options, words):
    assert says([str(refusal(deckodds.tune, "Bolt and Helix", deck=LIST, **options))], *words)
