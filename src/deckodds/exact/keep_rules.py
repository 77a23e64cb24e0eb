"""Finds a keep rule that is short enough to remember, and loses little.

A rule is an `or` of a few `and`s of *tests*, each a small goal about the hand. Only the search is
rough: the rule that it finds is then counted exactly.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Literal

import numpy as np

from deckodds.exact.arrays import Array
from deckodds.exact.hand_values import Keeps
from deckodds.exact.opening_hand import Opening
from deckodds.exact.separate import hall_conditions
from deckodds.model.goal import Cards, Count, Goal, Not, Separate, Several, counts_of, rescheduled
from deckodds.model.supervision import checkpoint

ANY_HAND = Several(0, (), "and")
NO_HAND = Several(1, (), "or")

_PRICE = 0.003
"""The share of the chance, or of the risk if that is less, that each count has to earn."""
_LONGEST = 7.0
"""The longest rule, in counts of cards. A count inside a part of the player's goal costs half."""
_MOST_TERMS, _MOST_TESTS, _BEAM = 3, 150, 4
_SAMPLE = 4_000
"""How many hands the search looks at; it takes those with most at stake."""
_SCALE = 1 << 40
"""Scales gains to whole numbers, so that sums are exact and all machines find one rule."""

Term = frozenset[int]
"""An `and` of tests, each given by its place in their list."""


class KeepRules:
    def __init__(self, goal: Goal, opening: Opening, keeps: Keeps) -> None:
        self._opening = opening
        self._keeps = keeps
        self._shares = (keeps.weights / keeps.weights.sum()).astype(float)
        tests = dict.fromkeys(_tests(rescheduled(goal, lambda _: None), opening.hand))
        usable = (each for each in tests if _length(each) <= _LONGEST and self._is_known(each))
        self._tests = list(islice(usable, _MOST_TESTS))
        self._lengths = np.array(list(map(_length, self._tests)))
        self._passes = np.array([self.holds(test) for test in self._tests])

    def holds(self, rule: Goal) -> Array:
        """For each hand as dealt, whether it meets the rule."""
        none = np.zeros(len(self._shares), np.int16)
        match rule:
            case Count():
                held = sum(self._counts(self._kinds(rule)), none)
                return (held >= rule.least) & (rule.most is None or held <= rule.most)
            case Separate():
                wanted = [(self._kinds(part), part.least) for part in rule.parts]
                needs = hall_conditions(wanted, self._opening.formulas.budget).items()
                met = [sum(self._counts(kinds), none) >= need for kinds, need in needs]
                return sum(met, none) == len(met)  # type: ignore[no-any-return]
            case Not():
                return ~self.holds(rule.part)
            case Several():
                return sum(map(self.holds, rule.parts), none) >= rule.need

    def _kinds(self, count: Count) -> int:
        return sum([1 << kind for kind in self._opening.kinds_among(count.cards.members)])

    def _counts(self, kinds: int) -> list[Array]:
        return [held for kind, held in self._keeps.counts.items() if kinds >> kind & 1]

    def _is_known(self, test: Goal) -> bool:
        """Whether the hands record every kind that the test counts; they omit irrelevant kinds."""
        kinds = self._opening.kinds_among
        return all(
            kind in self._keeps.counts
            for count in counts_of(test)
            for kind in kinds(count.cards.members)
        )

    def find(self, bottom: int, otherwise: Fraction) -> Goal:
        """A keep rule for hands that bottom `bottom` cards, if a mulligan gives `otherwise`."""
        chances = (self._keeps.ways[bottom].astype(object) / self._keeps.outcomes).astype(float)
        best = float((self._shares * np.maximum(chances, float(otherwise))).sum())
        worthy = self._keeps.worth_keeping(bottom, otherwise)
        if worthy.all() or not worthy.any() or not self._tests:
            return ANY_HAND if worthy.all() else NO_HAND
        stake = max(min(best, float(1 - otherwise)), best * 1e-9, 1e-300)
        gains = self._shares * (chances - float(otherwise)) / stake
        terms = self._search(gains, abs(gains))
        if not terms:
            # However little it gains, a player should be told to keep the good hands.
            good = self._shares / max(self._shares[worthy].sum(), 1e-300)
            terms = self._search(np.where(worthy, good, -1), np.where(worthy, good, self._shares))
        if not terms:
            return NO_HAND
        shared = frozenset.intersection(*terms)
        own = [_joined("and", self._said(term - shared)) for term in terms]
        either = [] if ANY_HAND in own else [_joined("or", own)]
        return _joined("and", [*self._said(shared), *either])

    def _search(self, gains: Array, stakes: Array) -> list[Term]:
        sample = np.argsort(-stakes, kind="stable")[:_SAMPLE]
        whole = np.round(np.maximum(gains[sample], -1) * _SCALE)
        return _Search(self._passes[:, sample], whole, self._lengths).terms()

    def _said(self, term: Term) -> list[Goal]:
        """The term's tests as goals, with `2 land and at most 4 land` joined into one range."""
        counts: dict[Cards, Count] = {}
        others = []
        for test in [each for place in sorted(term) for each in _conjuncts(self._tests[place])]:
            if isinstance(test, Count):
                same = counts.get(test.cards, test)
                mosts = [most for most in (same.most, test.most) if most is not None]
                least = max(same.least, test.least)
                counts[test.cards] = Count(test.cards, least, min(mosts, default=None))
            else:
                others.append(test)
        return [*counts.values(), *others]


class _Search:
    """Searches for a rule. `passes` is tests by hands; `gains` is what keeping each hand gains."""

    def __init__(self, passes: Array, gains: Array, lengths: Array) -> None:
        self._passes = passes
        self._table = np.ascontiguousarray(passes.T, float)
        self._gains = gains
        self._lengths = lengths

    def terms(self) -> list[Term]:
        """The rule's terms, added while one helps. After each, the others are chosen again."""
        terms: list[Term] = []
        for _ in range(_MOST_TERMS):
            before = terms
            for place in [len(terms), *range(len(terms))]:
                others = terms[:place] + terms[place + 1 :]
                terms = max(terms, others, [*others, self._best_term(others)], key=self._score)
            if terms is before:
                break
        return max([Term()], terms, key=self._score)

    def _meets(self, term: Term) -> Array:
        return np.asarray(self._passes[list(term)].all(axis=0))

    def _kept(self, terms: list[Term]) -> Array:
        kept = np.zeros(len(self._gains), bool)
        for term in terms:
            kept |= self._meets(term)
        return kept

    def _length(self, terms: list[Term]) -> float:
        """The rule's length, in which a test that every term has counts once."""
        shared = frozenset.intersection(*terms) if terms else Term()
        said = [*shared, *[test for term in terms for test in term - shared]]
        return float(self._lengths[said].sum())

    def _score(self, terms: list[Term]) -> float:
        return self._net(self._gains[self._kept(terms)].sum(), terms)

    def _net(self, gain: float, terms: list[Term]) -> float:
        length = self._length(terms)
        return gain - _PRICE * _SCALE * length if length <= _LONGEST else -np.inf

    def _best_term(self, others: list[Term]) -> Term:
        """The best term to add to `others`, by a beam search that adds one test at a time."""
        checkpoint()
        open_gains = np.where(self._kept(others), 0, self._gains)
        best, most = Term(), self._net(open_gains.sum(), [*others, Term()])
        beam = [best]
        while beam:
            scores: dict[Term, float] = {}
            for term in beam:
                rows = np.flatnonzero(self._meets(term) & (open_gains != 0))
                gains = np.einsum("h,ht->t", open_gains[rows], self._table[rows])
                prices = _PRICE * _SCALE * self._lengths
                for test in np.argsort(prices - gains, kind="stable")[: 2 * _BEAM].tolist():
                    if gains[test] > open_gains[rows].sum():
                        scores[term | {test}] = self._net(gains[test], [*others, term | {test}])
            beam = sorted(scores, key=scores.__getitem__, reverse=True)[:_BEAM]
            beam = [term for term in beam if scores[term] > -np.inf]
            if beam and scores[beam[0]] > most:
                best, most = beam[0], scores[beam[0]]
        return best


def _joined(joint: Literal["and", "or"], parts: list[Goal]) -> Goal:
    if len(parts) == 1:
        return parts[0]
    return Several(1 if joint == "or" else len(parts), tuple(parts), joint)


def _conjuncts(test: Goal) -> tuple[Goal, ...]:
    return test.parts if isinstance(test, Several) and test.joint == "and" else (test,)


def _length(test: Goal) -> float:
    return 0.5 + 0.5 * len(counts_of(test))


def _tests(goal: Goal, hand: int) -> Iterator[Goal]:
    """Yield the tests to try: counts of cards, parts of the goal, and some of a part's pieces."""
    named: dict[frozenset[int], Cards] = {}
    for count in counts_of(goal):
        named.setdefault(count.cards.members, count.cards)
    parts = list(_parts(goal, is_wanted=True))
    for part, is_wanted in parts:
        if isinstance(part, Count):
            cards = named[part.cards.members]
            highest = part.least if part.most is None else part.most + 1
            for number in range(1, min(highest, hand) + 1):
                if is_wanted or part.most is not None:
                    yield Count(cards, number)
                if not is_wanted or part.most is not None:
                    yield Count(cards, 0, number - 1)
    for part, is_wanted in parts:
        if isinstance(part, Several | Separate) and is_wanted:
            yield part
            counts = [count for count in counts_of(part) if count.least]
            many = {count.cards.members for count in counts if count.least > 2}
            sets = list(dict.fromkeys([count.cards.members for count in counts]))
            # Lands, which are needed by the handful, are seldom pieces like the others.
            for among in (sets, [members for members in sets if members not in many]):
                if len(among) < 2 * _LONGEST:
                    smallest = [each for each in among if not any(one < each for one in among)]
                    pieces = tuple([Count(named[members]) for members in smallest])
                    for need in range(1, min(len(pieces), hand + 1)):
                        yield Several(need, pieces, "or" if need == 1 else "any")
    # A hand with a few too many is still good, if those can go to the bottom.
    for part, is_wanted in parts:
        if isinstance(part, Count) and (not is_wanted or part.most is not None):
            for most in range(part.least if part.most is None else part.most + 1, hand):
                yield Count(named[part.cards.members], 0, most)


def _parts(goal: Goal, *, is_wanted: bool) -> Iterator[tuple[Goal, bool]]:
    yield goal, is_wanted
    if isinstance(goal, Not):
        yield from _parts(goal.part, is_wanted=not is_wanted)
    elif isinstance(goal, Several | Separate):
        for part in goal.parts:
            yield from _parts(part, is_wanted=is_wanted)
