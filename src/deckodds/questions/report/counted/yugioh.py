"""A Yu-Gi-Oh report: the opening hand by group, going first and second."""

import re
from collections.abc import Iterator

from deckodds.model.deck import Facts
from deckodds.model.messages import Hint, Message
from deckodds.model.words import counted, listed
from deckodds.questions.report.counted import sections
from deckodds.questions.report.counted.answer import Finding
from deckodds.questions.report.counted.dealer import Dealer, Group, having
from deckodds.show.numbers import percent

_HAND_TRAP = re.compile(
    r"\(Quick Effect\):[^.]*(?:[Dd]iscard this card|this card (?:from|in) your hand)"
    r"|this card is in your hand[^.]*\(Quick Effect\)|activate this card from your hand"
)
_NEEDS_NO_TRIBUTE = 4
_FEWEST_OF_ARCHETYPE = 5


def counted_report(dealer: Dealer) -> sections.Counted:
    kinds = [
        Group(f"{kind.title()}s", dealer.of_type(kind)) for kind in ("monster", "spell", "trap")
    ]
    traps = dealer.where(lambda facts: _HAND_TRAP.search(facts.printed[0].text))
    summons = dealer.where(_needs_no_tribute) - traps
    groups = [*kinds, Group("Normal Summons", summons), Group("Hand traps", traps)]
    if traps:
        dealer.notes.assume(
            "Hand traps are told by their text, as cards used from the hand on either turn: "
            f"{listed(dealer.names(traps), most=12)}."
        )
    if summons:
        dealer.notes.assume(
            "Normal Summons are the other monsters of Level 4 or lower that allow one: "
            f"{listed(dealer.names(summons), most=12)}."
        )
    own = dealer.own_groups()
    sizes = [counted(dealer.copies(cards), name[:-1]) for name, cards in kinds if cards]
    headline = f"A Yu-Gi-Oh deck of {dealer.deck.size}" + f": {listed(sizes)}" * bool(sizes)
    if own:
        first, second = _in_hand(dealer, own[0])
        headline = f"{first} of hands hold a {own[0].name} going first, and {second} going second"
    return sections.Counted(
        headline,
        list(_findings(dealer, groups[-2], groups[-1])),
        [
            sections.groups_section(dealer, [*groups, *_archetypes(dealer)], turn=1),
            sections.pairs_section(dealer, turn=1),
            sections.cards_section(dealer, turn=1),
        ],
    )


def _needs_no_tribute(facts: Facts) -> bool:
    level = dict(facts.numbers).get("level", _NEEDS_NO_TRIBUTE + 1)
    is_barred = "ritual" in facts.types or "Cannot be Normal Summoned" in facts.printed[0].text
    return level <= _NEEDS_NO_TRIBUTE and not is_barred


def _archetypes(dealer: Dealer) -> list[Group]:
    members: dict[str, set[int]] = {}
    for at, facts in enumerate(dealer.facts):
        for tag in facts.tags if facts else ():
            members.setdefault(tag, set()).add(at)
    return [
        Group(f"{tag} cards", frozenset(cards))
        for tag, cards in sorted(members.items(), key=lambda each: -dealer.copies(each[1]))
        if len(cards) > 1 and dealer.copies(cards) >= _FEWEST_OF_ARCHETYPE
    ]


def _in_hand(dealer: Dealer, group: Group, least: int = 1, most: int | None = None) -> list[str]:
    goal = having(group.members, least, most)
    return [percent(dealer.chance(goal, 1, second=second) or 0) for second in (False, True)]


def _findings(dealer: Dealer, summons: Group, traps: Group) -> Iterator[Finding]:
    own = dealer.own_groups()
    for group in own[:1]:
        first, second = _in_hand(dealer, group, 0, 0)
        yield Finding(
            "groups",
            (
                f"With {dealer.copies(group.members)} {group.name} cards, {first} of hands have "
                f"none going first, and {second} going second."
            ),
        )
    if traps.members:
        one, two = (_in_hand(dealer, traps, least)[0] for least in (1, 2))
        yield Finding(
            "hand traps",
            f"Going second, you hold a hand trap on your opponent's first turn in {one} of games, "
            f"and two or more in {two}. That is {dealer.game.hand} cards, before your draw.",
        )
    if summons.members:
        none, spare = _in_hand(dealer, summons, 0, 0)[0], _in_hand(dealer, summons, 2)[0]
        yield Finding(
            "summons",
            f"Going first, {none} of hands have no Normal Summon, and {spare} have more than the "
            "one that a turn allows.",
        )
    if not own:
        yield Finding(
            "groups",
            Message(
                "Only you know which cards start a combo. To see how often you open one, {}.",
                Hint("group", ("starter",)),
            ),
        )
