"""The sections that several games' reports have."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from deckodds.model.goal import Place, Separate
from deckodds.model.words import copies_of
from deckodds.questions.report.counted.answer import Finding, Row, Section
from deckodds.questions.report.counted.dealer import Dealer, Group, Members, having

_MOST_PAIRED = 4


class Counted(NamedTuple):
    headline: str
    advice: list[Finding]
    sections: list[Section]


def groups_section(dealer: Dealer, groups: Iterable[Group], turn: int) -> Section:
    """The chances of one and of two cards of each group by `turn`; 0 is the opening hand."""
    rows = [
        dealer.row(
            group,
            (
                dealer.chance(having(group.members, least), turn, second=second)
                for second in _seats(dealer, turn)
                for least in (1, 2)
            ),
        )
        for group in (*dealer.own_groups(), *groups)
        if group.members
    ]
    columns = [f"{n}+{seat}" for seat in _seat_words(dealer, turn) for n in (1, 2)]
    return Section("groups", f"By group, {_seen(dealer, turn)}", columns, rows)


def pairs_section(dealer: Dealer, turn: int) -> Section:
    groups = dealer.own_groups()[:_MOST_PAIRED]
    rows = [
        Row(
            f"{one.name} + {other.name}",
            None,
            [
                dealer.chance(
                    Separate((having(one.members), having(other.members))), turn, second=second
                )
                for second in _seats(dealer, turn)
            ],
            dealer.names(one.members | other.members),
        )
        for at, one in enumerate(groups)
        for other in groups[at + 1 :]
    ]
    title = f"A separate card for each of two groups, {_seen(dealer, turn)}"
    return Section("pairs", title, [f"Both{seat}" for seat in _seat_words(dealer, turn)], rows)


def cards_section(dealer: Dealer, turn: int) -> Section:
    rows = [
        _for_each(
            dealer,
            alike,
            [
                dealer.chance(having([min(alike)]), turn, second=second)
                for second in _seats(dealer, turn)
            ],
        )
        for alike in dealer.alike()
    ]
    columns = [f"1+{seat}" for seat in _seat_words(dealer, turn)]
    return Section("cards", f"One given card, {_seen(dealer, turn)}", columns, rows, True)


def set_aside_section(dealer: Dealer, title: str) -> Section:
    def chances(card: int) -> Iterator[float | None]:
        copies = dealer.copies([card])
        for least in (1, copies):
            fits = least <= dealer.game.set_aside
            yield dealer.chance(having([card], least, when=Place.PRIZES)) if fits else None

    rows = [_for_each(dealer, alike, list(chances(min(alike)))) for alike in dealer.alike()]
    return Section("set aside", title, ["1+", "All"], rows, True)


def costs_section(dealer: Dealer, turn_of: Callable[[int, bool], int]) -> Section:
    """The chance of a card of each cost in time.

    `turn_of` gives the first turn that can pay a cost, going second or not.
    """
    costs = sorted({facts.mana_value for facts in dealer.facts if facts})
    differs = any(turn_of(cost, False) != turn_of(cost, True) for cost in costs)
    seats = (False, True) if differs else _seats(dealer, 1)
    rows = []
    for cost in costs:
        members = dealer.costing(cost, cost)
        turns = [(turn_of(cost, second), second) for second in seats]
        found = [dealer.chance(having(members), turn, second=second) for turn, second in turns]
        if dealer.game.most_mulligans:
            found += [dealer.with_mulligan(members, turn, second=second) for turn, second in turns]
        if members:
            rows.append(dealer.row(Group(f"Cost {cost}", members), found))
    columns = ["First", "Second"] if seats[1:] else ["As dealt"]
    if dealer.game.most_mulligans and rows:
        columns += ["First, mulligan", "Second, mulligan"] if seats[1:] else ["With a mulligan"]
        dealer.notes.assume(
            "In the columns with a mulligan, a hand with no card of that cost takes it to find one."
        )
    title = "By cost: holding such a card on the first turn that could pay for it"
    return Section("costs", title, columns, rows)


def _for_each(dealer: Dealer, alike: Members, chances: list[float | None]) -> Row:
    card = min(alike)
    is_basic = dealer.redraw and card in dealer.redraw.cards.members
    kind = ", Basic" if is_basic else ", Quest" if card in dealer.sure else ""
    return Row(copies_of(dealer.copies([card])) + kind, None, chances, dealer.names(alike))


def _seats(dealer: Dealer, turn: int) -> tuple[bool, ...]:
    """The values of `second` to show: True as well only if it sees more cards."""
    is_same = dealer.game.seen_by(turn, False) == dealer.game.seen_by(turn, True)
    return (False,) if is_same else (False, True)


def _seat_words(dealer: Dealer, turn: int) -> list[str]:
    return [" first", " second"] if _seats(dealer, turn)[1:] else [""]


def _seen(dealer: Dealer, turn: int) -> str:
    first, second = (dealer.game.seen_by(turn, seat) for seat in (False, True))
    when = f"by turn {turn}" if turn else "in the opening hand"
    cards = f"{first} cards" + f" going first, {second} going second" * (first != second)
    return f"{when}: {cards}"
