"""A typed range of counts as this deck's cards: which come and go, and how many are legal."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from deckodds.exact.translation import kinds_of
from deckodds.model.card_data import Reach
from deckodds.model.deck import Card, Facts
from deckodds.model.errors import InputError
from deckodds.model.goal import counts_of
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import copies_of, listed, quoted
from deckodds.optimize.counts.space import Movers, Range
from deckodds.query.parser import parse_cards
from deckodds.questions.scenario.mulligan_rules import check_not_first
from deckodds.questions.scenario.situation import Situation
from deckodds.questions.tune.range_syntax import TypedRange

_PLAYSET = 4
_OWN_LIMIT = re.compile(r"A deck can have (?:any number of|(?:up to|only) (\w+)) cards? named")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_BASIC_ENERGY = re.compile(
    r"(?:basic )?(?:grass|fire|water|lightning|psychic|fighting|darkness|metal|fairy) energy", re.I
)


def counted_sets(situation: Situation) -> dict[frozenset[int], str]:
    """Each set of cards that the question counts, and what it calls it."""
    counts = counts_of(
        situation.goal, situation.deal.keep, situation.deal.given, situation.deal.dealt
    )
    return {count.cards.members: count.cards.text for count in counts}


def ranges_of(
    typed: Sequence[TypedRange],
    situation: Situation,
    notes: Notes,
    movers_of: Callable[[frozenset[int]], Movers] | None = None,
) -> list[Range]:
    deck, sets = situation.deck, counted_sets(situation)
    library = frozenset(range(len(deck.cards) - len(deck.commanders) * situation.finder.is_played))
    members = [
        parse_cards(each.cards, situation.finder, "vary").members & library for each in typed
    ]
    ranges = []
    for at, (each, own) in enumerate(zip(typed, members, strict=True)):
        name = each.cards.strip('"\u201c\u201d')
        if not own:
            raise InputError(f"No card in the library is {quoted(name)}.", "vary")
        if situation.finder.is_played:
            check_not_first(own, situation.deal.first, "vary")
        others = [*members[:at], *members[at + 1 :]]
        for other, theirs in zip([*typed[:at], *typed[at + 1 :]], others, strict=True):
            if own <= theirs:
                raise InputError(
                    f"{quoted(name)} is varied twice"
                    f"{'' if own == theirs else f', since {quoted(other.cards)} takes it in'}. "
                    "Give each card one range.",
                    "vary",
                )
        # It must make no difference to the question which of a tag's cards come and go.
        movable = own.difference(*others, *[cards for cards in sets if not own <= cards])
        if not movable:
            raise InputError(
                f"{quoted(name)} stands for several cards, and the question tells them all apart. "
                "Vary them by name.",
                "vary",
            )
        if staying := _names(own - movable, situation):
            notes.warn(
                f"Of {quoted(name)}, only the copies of {listed(_names(movable, situation))} "
                f"change. Those of {listed(staying)} stay, since they count for something else too."
            )
        if not situation.finder.is_played and not any(own & cards for cards in sets):
            notes.warn(f"The question does not count {quoted(name)}, so it changes nothing.")
        is_described = each.cards in situation.finder.descriptions
        if movers := movers_of and movers_of(movable):
            if odd := _names(movable.difference(movers.order), situation):
                notes.assume(
                    f"Of {quoted(name)}, these stay, being untypical or not played in full: "
                    f"{listed(odd)}."
                )
            movable = frozenset(movers.order)
        ends = each.least, each.most
        ranges.append(range_of(name, own, movable, *ends, situation, is_described, movers))
        _check_ceiling(each, ranges[-1], situation, notes)
        _check_floor(each, ranges[-1], notes)
    return ranges


def _check_ceiling(typed: TypedRange, found: Range, situation: Situation, notes: Notes) -> None:
    reason = f"{situation.game.title} allows at most {copies_of(found.most)} of {found.name}"
    way_out = "To try more cards that do the same job, put it in a group and vary that."
    if found.most < typed.least:
        raise InputError(Message("{}. Lower its range. {}", reason, way_out), "vary")
    if found.most < typed.most:
        notes.warn(Message("{}, so its range ends there. {}", reason, way_out))


def _check_floor(typed: TypedRange, found: Range, notes: Notes) -> None:
    reason = (
        f"{quoted(found.name)} cannot go below {found.least}: so many have to stay, as when they "
        "are held, gone or counted for something else"
    )
    if found.least > typed.most:
        raise InputError(f"{reason}. Raise its range, or vary cards by name.", "vary")
    if found.least > typed.least:
        notes.warn(f"{reason}. Its range starts there.")


def cards_that_matter(situation: Situation) -> dict[str, frozenset[int]]:
    """The cards that the question counts, with those that it cannot tell apart as one."""
    sets = counted_sets(situation)
    found = {}
    for kind in map(frozenset, kinds_of(sets)):
        names = _names(kind, situation)
        is_set = len(names) > 1 and kind in sets
        found[sets[kind] if is_set else listed(names, "or", most=2)] = kind
    return found


def one_either_way(cards: dict[str, frozenset[int]], situation: Situation) -> list[Range]:
    ranges = []
    for name, own in cards.items():
        now = sum(situation.deck.cards[card].copies for card in own)
        is_described = name in situation.finder.descriptions
        found = range_of(name, own, own, now - 1, now + 1, situation, is_described)
        ranges.append(replace(found, most=max(now, found.most)))
    if full := [each.name for each in ranges if each.most == each.now]:
        situation.finder.notes.assume(
            f"{situation.game.title} allows no more copies of {listed(full)}, so none is added."
        )
    return ranges


def _names(cards: frozenset[int], situation: Situation) -> list[str]:
    """The names of these cards; of those with no copies only if there is no other."""
    found = [situation.deck.cards[card] for card in sorted(cards)]
    return [card.name for card in found if card.copies] or [card.name for card in found]


def range_of(
    name: str,
    members: frozenset[int],
    movable: frozenset[int],
    least: int,
    most: int,
    situation: Situation,
    is_described: bool,
    movers: Movers | None = None,
) -> Range:
    """The cards that come and go at each count from `least` to `most`.

    A set keeps its proportions; if it has basic lands or the like, they alone change. Cards given
    by name stay within the game's limit. A described set can gain other cards.
    """
    now = sum(situation.deck.cards[card].copies for card in members)
    copies = {card: situation.deck.cards[card].copies for card in sorted(movable)}
    free = {card: situation.deal.unseen_of(card) for card in copies}
    main = [card for card in copies if copies[card] > _PLAYSET] or list(copies)
    rank = dict.fromkeys(copies, 0)
    if movers:
        main, rank = list(movers.main), {card: -at for at, card in enumerate(movers.order)}
    least = max(least, now - sum(free.values()))
    usual = situation.game.most_copies
    # Limits take card data, which a count of labels and tags should do without.
    may_pass = usual is not None and max(copies.values()) + most - now > usual
    is_limited = may_pass and (situation.finder.is_played or not is_described)
    limits = limits_of(copies, situation) if is_limited else {}
    if not is_described and limits.keys() == copies.keys():
        most = min(most, now + sum(limits.values()) - sum(copies.values()))
    # Each step from the present count moves the card that is furthest from its share.
    changes: dict[int, dict[int, int]] = {now: {}}
    for count in range(now + 1, most + 1):
        last = changes[count - 1]
        then = {card: copies[card] + last.get(card, 0) + 1 for card in copies}
        legal = [card for card in copies if then[card] <= limits.get(card, then[card])]
        card = max(legal or main, key=lambda c: (c in main, copies[c] / then[c], rank[c]))
        changes[count] = last | {card: last.get(card, 0) + 1}
    for count in range(now - 1, least - 1, -1):
        last = changes[count + 1]
        left = [card for card in copies if free[card] + last.get(card, 0)]
        card = max(
            left, key=lambda c: (c in main, last.get(c, 0) / copies[c], copies[c], rank[c], c)
        )
        changes[count] = last | {card: last.get(card, 0) - 1}
    return Range(name, members, now, least, most, changes)


def limits_of(places: Iterable[int], situation: Situation) -> dict[int, int]:
    """The most legal copies of each of these cards. Labels and custom cards are left out."""
    facts = situation.finder.facts(Reach.NETWORK)
    found = {at: _limit(situation.deck.cards[at], facts[at], situation) for at in places}
    return {at: most for at, most in found.items() if most is not None}


def _limit(card: Card, facts: Facts | None, situation: Situation) -> int | None:
    most = situation.game.most_copies
    if most is None or card.is_filler or _BASIC_ENERGY.fullmatch(card.name):
        return None
    if facts and facts.is_custom:
        facts = situation.finder.real_card(card.name)
        if not facts:
            return None
    if not facts:
        # With no data, a list's names are taken as cards, and one past the limit as exempt.
        is_listed = situation.request.deck is not None and card.copies > 0
        return most if is_listed and card.copies <= most else None
    if not facts.name or "basic" in facts.types:
        return None
    if own := _OWN_LIMIT.search(facts.printed[0].text):
        return _NUMBERS.index(own[1]) + 1 if own[1] in _NUMBERS else None
    return most
