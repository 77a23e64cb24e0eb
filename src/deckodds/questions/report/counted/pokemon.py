"""A Pokémon report: the redraw, the starters, and what is likely to be prized."""

from collections.abc import Iterator
from fractions import Fraction

from deckodds.exact.hypergeometric import at_least
from deckodds.model.goal import Not, Place
from deckodds.model.words import counted, listed
from deckodds.questions.report.counted import sections
from deckodds.questions.report.counted.answer import Finding, Row, Section
from deckodds.questions.report.counted.dealer import Dealer, Group, Members, having
from deckodds.show.numbers import as_float, percent

_KINDS = {"Supporters": "supporter", "Items": "item", "Tools": "tool", "Stadiums": "stadium"}
_KINDS |= {"Energy": "energy"}
_MOST_REDRAWS = 3


def counted_report(dealer: Dealer) -> sections.Counted:
    groups = [Group(name, dealer.of_type(kind)) for name, kind in _KINDS.items()]
    headline, advice, first = f"A Pokémon deck of {dealer.deck.size}", [], []
    if dealer.redraw:
        basics = dealer.redraw.cards.members
        missed = 1 - at_least(1, dealer.copies(basics), dealer.deck.size, dealer.game.hand)
        starters = _starters(dealer, basics)
        headline = (
            f"{percent(as_float(missed))} of first hands are redrawn, with "
            f"{counted(dealer.copies(basics), 'Basic')} in {dealer.deck.size} cards"
        )
        advice = list(_findings(dealer, basics, starters))
        first = [_redraws(missed), starters]
        groups.insert(0, Group("Basics", basics))
    return sections.Counted(
        headline,
        [*advice, *_prized(dealer)],
        [
            *first,
            sections.set_aside_section(
                dealer, f"One given card in the {dealer.game.prizes} prizes"
            ),
            sections.groups_section(dealer, groups, turn=1),
            sections.pairs_section(dealer, turn=1),
        ],
    )


def _redraws(missed: Fraction) -> Section:
    rows = [
        Row(f"{times} or more", None, [as_float(missed**times)], [])
        for times in range(1, _MOST_REDRAWS + 1)
    ]
    title = "Redraws for a Basic; each lets your opponent draw a card"
    return Section("redraws", title, ["Games"], rows)


def _starters(dealer: Dealer, basics: Members) -> Section:
    rows = [
        dealer.row(
            Group(dealer.deck.cards[at].name, frozenset([at])),
            [dealer.chance(having([at])), dealer.chance(Not(having(basics - {at})))],
        )
        for at in sorted(basics, key=lambda at: (-dealer.copies([at]), at))
        if dealer.copies([at])
    ]
    title = "Starters: in the hand that you keep, and with no other to choose"
    return Section("starters", title, ["In hand", "Forced"], rows)


def _findings(dealer: Dealer, basics: Members, starters: Section) -> Iterator[Finding]:
    alone = dealer.chance(having(basics, 1, 1)) or 0
    yield Finding("starters", f"{percent(alone)} of games start with a lone Basic and no Bench.")
    most = max(row.chances[1] or 0 for row in starters.rows)
    names = [row.name for row in starters.rows if row.chances[1] == most]
    yield Finding(
        "starters",
        f"You are most often forced to start with {listed(names, 'or')}: in {percent(most)} of "
        f"games{' each' * (len(names) > 1)}.",
    )
    if supporters := dealer.of_type("supporter"):
        none = dealer.chance(having(supporters, 0, 0), 1) or 0
        yield Finding(
            "groups",
            f"{percent(none)} of games have no Supporter after the first draw, before any search.",
        )


def _prized(dealer: Dealer) -> Iterator[Finding]:
    singles = frozenset(at for at, card in enumerate(dealer.deck.cards) if card.copies == 1)
    if singles:
        chance = dealer.chance(having(singles, when=Place.PRIZES)) or 0
        yield Finding(
            "prizes",
            f"In {percent(chance)} of games a card with one copy is prized, and so cannot be "
            f"searched for: {listed(dealer.names(singles), 'or')}.",
        )
