"""What a rule to remember may ask of a hand, and the short rule that best fits some choices."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from deckodds.model.goal import counts_of, is_tempo
from deckodds.model.terms import terms_of
from deckodds.model.words import listed
from deckodds.optimize.libraries import is_land
from deckodds.questions.played.cards import KnownCards
from deckodds.questions.played.roles import Role
from deckodds.questions.scenario.situation import Situation

CHEAP = 2
_LANDS = "type:land"
_MOST_TERMS, _BEAM = 3, 8
_PRICE = 0.015
"""A term has to settle this share of the hands to be worth remembering."""
_KEY_COPIES, _KEY_CARDS = 3, 3


class Feature(NamedTuple):
    """Some cards to count."""

    one: str
    several: str
    cards: tuple[int, ...]
    query: str
    is_variety: bool = False
    """Whether only different cards count."""

    def counts(self, hands: Any) -> Any:
        own = hands[:, self.cards]
        return (own > 0 if self.is_variety else own).sum(axis=1)


class Term(NamedTuple):
    feature: Feature
    least: int
    most: int | None = None

    def holds(self, hands: Any) -> Any:
        counts = self.feature.counts(hands)
        return (counts >= self.least) & (counts <= (counts if self.most is None else self.most))

    @property
    def words(self) -> str:
        feature, least, most = self
        if feature.is_variety:
            return (
                f"{least} of the three ({feature.several})"
                if least < len(feature.cards)
                else feature.several
            )
        if most is None:
            return feature.one if least == 1 else f"{least} or more {feature.several}"
        if not least:
            return f"at most {most} {feature.several}"
        joint = "or" if most == least + 1 else "to"
        return (
            f"{f'exactly {most}' if least == most else f'{least} {joint} {most}'} {feature.several}"
        )

    @property
    def query(self) -> str:
        feature, least, most = self
        if feature.is_variety:
            return f"any {least} of ({feature.query})"
        return f"{least if most is None else f'{least}-{most}'} {feature.query}"


Clauses = list[tuple[Term, ...]]
"""A hand is kept if all the terms of one of them hold."""


def keeps(clauses: Clauses, hands: Any) -> Any:
    kept = np.zeros(len(hands), bool)
    for terms in clauses:
        kept |= np.all([np.ones(len(hands), bool), *[t.holds(hands) for t in terms]], axis=0)
    return kept


def features_of(situation: Situation, cards: KnownCards) -> list[Feature]:
    """The sets of cards that a rule may count, the lands first. No two are the same."""
    deck, played = situation.deck.cards, cards.played
    there = [at for at, card in enumerate(deck) if card.copies]
    lands = [at for at in there if is_land(played[at])]
    spells = [at for at in there if played[at].faces and "land" not in played[at].faces[0].types]
    cheap = [at for at in spells if played[at].mana_value <= CHEAP]

    def named(one: str, several: str, members: Collection[int], query: str = "") -> Feature:
        names = ", ".join(f'"{deck[at].name}"' for at in sorted(members))
        return Feature(one, several, tuple(sorted(members)), query or f"[{names}]")

    def doing(role: Role, among: Sequence[int]) -> list[int]:
        return [at for at in among if cards.roles[at] & role]

    found = [named("a land", "lands", lands, _LANDS)]
    if not is_tempo(situation.goal):
        for count in counts_of(situation.goal):
            text = count.cards.text.strip('"')
            found.append(named(text, text, sorted(count.cards.members.intersection(there))))
        tags = dict.fromkeys(tag for at in there for tag in deck[at].tags)
        for tag in tags:
            found.append(
                named(f"a #{tag}", f"#{tag}", [at for at in there if tag in deck[at].tags])
            )
        finders = doing(Role.TUTOR | Role.LANDS, spells)
        found.append(named("a spell that searches", "spells that search", finders))
    ramp = doing(Role.RAMP, cheap)
    found += [
        named("a cheap ramp spell", "cheap ramp spells", ramp),
        named("a land or a cheap ramp spell", "among lands and cheap ramp", {*lands, *ramp}),
        named("a cheap draw spell", "cheap draw spells", doing(Role.DRAW, cheap)),
    ]
    for most in (CHEAP, 1, 3):
        own = [at for at in spells if played[at].mana_value <= most]
        noun = terms_of(situation.game.name).spell
        found.append(
            named(f"a {noun} that costs {most} or less", f"{noun}s that cost {most} or less", own)
        )
    for at in there:
        if deck[at].copies >= _KEY_COPIES or at in ramp:
            found.append(named(deck[at].name, deck[at].name, [at], f'"{deck[at].name}"'))
    first = {each.cards: each for each in reversed(found)}
    return [each for each in found if each.cards and first[each.cards] is each]


def _terms(features: Sequence[Feature], hands: Any, kept: Any) -> Iterator[Term]:
    size = int(hands[0].sum())
    for feature in features:
        yield from (Term(feature, least) for least in range(1, min(size, 4) + 1))
        if feature.query == _LANDS:
            for most in range(1, size):
                yield from (Term(feature, least, most) for least in range(1, most + 1))
    singles = [each for each in features if len(each.cards) == 1 and each.one == each.several]
    leaning = kept - kept.mean()
    keys = sorted(singles, key=lambda each: -leaning[each.counts(hands) > 0].sum())[:_KEY_CARDS]
    if len(keys) == _KEY_CARDS:
        keys.sort()
        names, query = listed([each.one for each in keys]), ", ".join(each.query for each in keys)
        variety = Feature(names, names, tuple(each.cards[0] for each in keys), query, True)
        yield from (Term(variety, least) for least in range(2, _KEY_CARDS + 1))


def _cost(clause: tuple[Term, ...]) -> float:
    """How hard the clause is to remember. Lands cost little, since everyone counts them."""
    return sum(0.1 if term.feature.query == _LANDS else 1 for term in clause)


def _bits(flags: Any) -> int:
    return int.from_bytes(np.packbits(flags).tobytes())


def fitted(features: Sequence[Feature], hands: Any, kept: Any) -> Clauses:
    """The rule that best predicts `kept`: one clause, or two if that pays.

    `hands` has a row of copies for each hand.
    """
    terms = {term: _bits(term.holds(hands)) for term in _terms(features, hands, kept)}
    wanted, every, price = _bits(kept), _bits(np.ones(len(kept), bool)), _PRICE * len(kept)

    def best_beside(covered: int) -> tuple[float, tuple[Term, ...], int]:
        def ranked(clause: tuple[Term, ...], bits: int) -> tuple[float, tuple[Term, ...], int]:
            return ((bits | covered) ^ wanted).bit_count() + price * _cost(clause), clause, bits

        best = ranked((), every)
        beam = [best]
        for _ in range(_MOST_TERMS):
            longer = [
                ranked((*clause, term), bits & own)
                for _, clause, bits in beam
                for term, own in terms.items()
                if all(term.feature != other.feature for other in clause)
            ]
            beam = sorted(longer, key=lambda each: each[0])[:_BEAM]
            best = min([best, *beam], key=lambda each: each[0])
        return best

    errors, first, bits = best_beside(0)
    if wanted.bit_count() < min(errors, price):
        return []
    more_errors, second, more_bits = best_beside(bits)
    if not second or more_errors + price * (_cost(first) + 1) >= errors:
        found = [first]
    else:
        found = [best_beside(more_bits)[1], second]
    return [tuple(sorted(each, key=lambda term: features[:1] != [term.feature])) for each in found]
