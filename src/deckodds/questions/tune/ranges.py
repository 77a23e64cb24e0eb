"""A range of counts as this deck's cards: which of them come and go."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckodds.exact.translation import kinds_of
from deckodds.model.errors import InputError
from deckodds.model.goal import counts_of
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted
from deckodds.query.parser import parse_cards
from deckodds.questions.chance.situation import Situation
from deckodds.questions.tune.typed import TypedRange

_PLAYSET = 4


@dataclass(frozen=True, slots=True)
class Range:
    name: str
    members: frozenset[int]
    now: int
    least: int
    most: int
    changes: dict[int, dict[int, int]]
    """For each count, the copies that each card gains or loses."""


def counted_sets(situation: Situation) -> dict[frozenset[int], str]:
    """Each set of cards that the question counts, and what it calls it."""
    counts = counts_of(situation.goal, situation.deal.keep, situation.deal.given)
    return {count.cards.members: count.cards.text for count in counts}


def ranges_of(typed: Sequence[TypedRange], situation: Situation, notes: Notes) -> list[Range]:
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
        ranges.append(range_of(name, own, movable, each.least, each.most, situation))
        _check_floor(each, ranges[-1], notes)
    return ranges


def _check_floor(typed: TypedRange, found: Range, notes: Notes) -> None:
    reason = (
        f"{quoted(found.name)} cannot go below {found.least}: so many are held, gone or counted "
        "for something else"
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
    nows = [sum(situation.deck.cards[card].copies for card in own) for own in cards.values()]
    return [
        range_of(name, own, own, now - 1, now + 1, situation)
        for (name, own), now in zip(cards.items(), nows, strict=True)
    ]


def _names(cards: frozenset[int], situation: Situation) -> list[str]:
    """Cards with no copies are named only if there is no other."""
    found = [situation.deck.cards[card] for card in sorted(cards)]
    return [card.name for card in found if card.copies] or [card.name for card in found]


def range_of(
    name: str,
    members: frozenset[int],
    movable: frozenset[int],
    least: int,
    most: int,
    situation: Situation,
) -> Range:
    """A set keeps its proportions. If it has basic lands or the like, they alone change."""
    now = sum(situation.deck.cards[card].copies for card in members)
    copies = {card: situation.deck.cards[card].copies for card in sorted(movable)}
    free = {card: situation.deal.unseen_of(card) for card in copies}
    main = [card for card in copies if copies[card] > _PLAYSET] or list(copies)
    least = max(least, now - sum(free.values()))
    # Each step from the present count moves the card that is furthest from its share.
    changes: dict[int, dict[int, int]] = {now: {}}
    for count in range(now + 1, most + 1):
        last = changes[count - 1]
        card = max(main, key=lambda card: copies[card] / (copies[card] + last.get(card, 0) + 1))
        changes[count] = last | {card: last.get(card, 0) + 1}
    for count in range(now - 1, least - 1, -1):
        last = changes[count + 1]
        left = [card for card in copies if free[card] + last.get(card, 0)]
        card = max(left, key=lambda c: (c in main, last.get(c, 0) / copies[c], copies[c], c))
        changes[count] = last | {card: last.get(card, 0) - 1}
    return Range(name, members, now, least, most, changes)
