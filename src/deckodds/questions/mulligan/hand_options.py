"""The exact chances of what can be done with one hand: keep, bottom, swap or mulligan."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from deckodds.exact.budget import Budget
from deckodds.exact.opening_hand import Opening
from deckodds.exact.swap_rules import Swaps
from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.words import counted
from deckodds.questions.mulligan.decision import Decision, NewHand
from deckodds.questions.mulligan.hand import Hand, Ties
from deckodds.sim.progress import WATCHER


class Option(NamedTuple):
    chance: Fraction
    put_back: list[str]
    ties: Ties | None = None


class Options(NamedTuple):
    keep: Option
    mulligan: Option | None
    own: Option | None
    """The player's own choice, from --put-back."""


def options_for(decision: Decision, holding: str) -> Options:
    situation, put_back = decision.situation, decision.request.put_back
    opening = Opening(situation.goal, situation.deal, situation.schedule, Budget())
    hand = Hand(holding, situation.finder, opening)
    chosen = None if put_back is None else hand.read(put_back)
    (bottom,) = situation.deal.bottoms

    def bottoming(back: Sequence[int]) -> Fraction:
        return opening.chance(hand.kept(back), hand.dealt)

    keep = _best(hand, {back: bottoming(back) for back in hand.choices() if sum(back) == bottom})
    assert keep is not None
    if decision.swaps and decision.may_mulligan:
        return Options(keep, *_swaps(Swaps(opening), hand, chosen))
    if chosen and sum(chosen[0]) != bottom:
        raise InputError(miscount(sum(chosen[0]), bottom, decision), "put_back")
    own = chosen and Option(bottoming(chosen[0]), chosen[1])
    if not decision.may_mulligan:
        return Options(keep, None, own)
    return Options(keep, Option(_after_mulligan(decision.new_hand, decision.bottoms[1:]), []), own)


def _best(hand: Hand, chances: Mapping[tuple[int, ...], Fraction]) -> Option | None:
    if not chances:
        return None
    highest = max(chances.values())
    backs = [back for back, chance in chances.items() if chance == highest]
    return Option(highest, hand.names(backs[0]), hand.ties(backs))


def _swaps(
    swaps: Swaps, hand: Hand, chosen: tuple[list[int], list[str]] | None
) -> tuple[Option | None, Option | None]:
    """The best swap of a card or more, and the player's own swap."""
    chances = {back: swaps.chance(hand.kept(back), hand.dealt) for back in hand.choices()}
    possible = {back: chance for back, chance in chances.items() if chance is not None}
    best = _best(hand, {back: chance for back, chance in possible.items() if any(back)})
    if chosen is None:
        return best, None
    own = chances[tuple(chosen[0])]
    if own is None:
        raise InputError(
            "The library has too few cards to replace so many. Swap fewer.", "put_back"
        )
    return best, Option(own, chosen[1])


def miscount(named: int, bottom: int, decision: Decision) -> str:
    names = Message("{put_back} names {}", counted(named, "card"))
    if decision.swaps:
        return names + ", but no swap is left to make. Leave it out."
    if not bottom:
        return names + Message(
            ", but keeping this hand puts none on the bottom. Check {mulligans}."
        )
    return names + f", but keeping this hand puts {bottom} on the bottom. Name that many."


@lru_cache(maxsize=32)
def _after_mulligan(new_hand: NewHand, bottoms: tuple[int, ...]) -> Fraction:
    """The best chance from a new hand. It is cached, as a player asks about many hands."""
    # numpy is slow to load.
    from deckodds.exact.best_mulligans import best_chances
    from deckodds.exact.hand_values import keeps_of

    opening = new_hand.opening()
    return best_chances(opening, keeps_of(opening, bottoms, WATCHER.get().counted), bottoms)[0]
