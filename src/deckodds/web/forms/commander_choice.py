"""Which cards may lead a deck, alone or as a pair."""

import re
from collections.abc import Mapping, Sequence

from deckodds.model.deck import Facts
from deckodds.model.errors import InputError
from deckodds.model.games import Game
from deckodds.model.words import listed

_PAIRING = re.compile(
    r"^(Partner with [^(\n]+|Partner ?—[^(\n]+|Partner\b|Friends forever|Choose a Background"
    r"|Doctor's companion)",
    re.M,
)
_WAY_OUT = "If your table allows it, put it under the heading Commander with “Edit as text”."


def commanders_after(
    present: Sequence[str], chosen: Sequence[str], known: Mapping[str, Facts | None], game: Game
) -> list[str]:
    """The chosen cards, beside the present commander only if the two are a legal pair."""
    chosen = list(dict.fromkeys(chosen))
    if len(chosen) > 2:
        raise InputError("A deck has one commander, or two partners. Tick fewer cards.")
    if len(present) == len(chosen) == 1 and present != chosen:
        one, other = known[present[0]], known[chosen[0]]
        if one and other and _are_pair(one, other):
            return [*present, *chosen]
    cards = [facts for name in chosen if (facts := known[name])]
    if len(cards) == 2 and _are_pair(*cards):
        return chosen
    for facts in cards:
        leads = facts.can_be_commander and "background" not in facts.types
        if not (leads or (game.name == "brawl" and "planeswalker" in facts.types)):
            raise InputError(
                f"{facts.name} cannot be a commander. Tick a legendary creature, or a card that "
                f"says it can be one. {_WAY_OUT}"
            )
    if len(cards) == 2:
        raise InputError(f"{listed(chosen)} are not partners. Tick one of them. {_WAY_OUT}")
    return chosen


def _pairings(facts: Facts) -> set[str]:
    return {found.strip() for side in facts.printed[:1] for found in _PAIRING.findall(side.text)}


def _are_pair(one: Facts, other: Facts) -> bool:
    return _invites(one, other) or _invites(other, one)


def _invites(one: Facts, other: Facts) -> bool:
    own = _pairings(one)
    if "legendary" not in one.types & other.types:
        return False
    return bool(
        (own & _pairings(other)) - {"Choose a Background", "Doctor's companion"}
        or f"Partner with {other.name}" in own
        or ("Choose a Background" in own and "background" in other.types)
        or ("Doctor's companion" in own and "doctor" in other.types)
    )
