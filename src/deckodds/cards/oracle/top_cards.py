"""The cards that an ability looks at, mills or exiles from the top, and what is taken of them."""

from dataclasses import dataclass, replace
from typing import Literal

from deckodds.cards.oracle.kinds import narrowed
from deckodds.cards.oracle.phrases import FromTop, MayPlay, Pick, Put, Some, Those, UnreadError
from deckodds.model.effects import Look, Move, Step, Zone
from deckodds.model.filters import Amount, Filter

_EXILING = Zone.LOOKED_AT, Zone.EXILE
_SEVERAL = 1000
"""Stands for the number of cards revealed until one fits."""


@dataclass(frozen=True, slots=True)
class Seen:
    amount: Amount
    picked: Some | None = None
    """Those that were chosen, and have not been put anywhere yet."""
    has_rest: bool = False
    """Whether the last step mills or exiles them, so that any taking goes before it."""
    last: Filter | None = None
    """What fits the card that ended the exiling, which is "it"."""


def look(clause: Pick | FromTop | Look, seen: Seen | None) -> tuple[tuple[Step, ...], Seen]:
    match clause:
        case Pick(some) if seen:
            return (), replace(seen, picked=some)
        case FromTop(amount, to, until):
            steps = Look(amount, until), Move(Zone.LOOKED_AT, to, None)
            return steps, Seen(_SEVERAL if until else amount, has_rest=True, last=until)
        case Look(amount, until):
            names: Literal["any", "chosen"] = "chosen" if clause.is_named else "any"
            picked = Some(amount, cards=until, names=names) if until else None
            return (clause,), Seen(_SEVERAL if until else amount, picked)
    raise UnreadError


def _meant(which: Some | Those, seen: Seen) -> Some:
    if seen.picked and which is not Those.IT:
        raise UnreadError
    if isinstance(which, Some):
        if which.is_target:
            raise UnreadError
        return which
    if seen.last and which is Those.IT:
        return Some(cards=seen.last)
    return seen.picked or Some(1 if seen.amount == 1 else None)


def _taking(move: Move, seen: Seen, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    if not seen.has_rest:
        return (*steps, move)
    leaves_none = move == Move(Zone.LOOKED_AT, move.to, None)
    return (*steps[:-1], move) if leaves_none else (*steps[:-1], move, steps[-1])


def put(put: Put, seen: Seen, steps: tuple[Step, ...]) -> tuple[tuple[Step, ...], Seen, Move]:
    is_all = seen.amount == _SEVERAL and put.which in (Some(None), Some(None, are_cards=True))
    some = Some(None) if is_all else _meant(put.which, seen)
    if put.optional and some.amount is None:
        raise UnreadError  # all or none, which the model cannot say
    move = replace(some, optional=some.optional or put.optional).moved(Zone.LOOKED_AT, put.to)
    steps = _taking(move, seen, steps)
    return steps, replace(seen, picked=None, has_rest=steps[-1] is not move), move


def _both(cards: Filter, playable: Filter) -> Filter:
    return narrowed(cards, *(test for test in playable[0] if test not in cards[0]))


def may_play(
    play: MayPlay, seen: Seen, steps: tuple[Step, ...]
) -> tuple[tuple[Step, ...], Seen | None]:
    last = steps[-1]
    left = last.to if isinstance(last, Move) and last.origin is Zone.LOOKED_AT else None
    is_now = play.until is Zone.CAST
    exiles = [s for s in steps if isinstance(s, Move) and (s.origin, s.to) == _EXILING]
    if exiles and not seen.has_rest:
        if len(exiles) > 1 or isinstance(play.which, Some) or play.which is Those.REST:
            raise UnreadError
        cards = _both(exiles[0].cards, play.cards)
        if cards != exiles[0].cards and exiles[0].amount != 1:
            raise UnreadError
        declined = Zone.EXILE if is_now else None
        playable = replace(exiles[0], to=play.until, cards=cards, declined=declined)
        return tuple(playable if step is exiles[0] else step for step in steps), None
    is_milled = left is Zone.GRAVEYARD and seen.has_rest and play.until is Zone.PLAYABLE
    if not (is_now or is_milled or (seen.has_rest and left is Zone.EXILE)):
        raise UnreadError
    some = _meant(play.which, seen)
    cards = _both(some.cards, play.cards)
    amount = None if seen.amount == 1 and not is_now else some.amount
    move = replace(some, amount=amount, cards=cards, optional=False).moved(
        Zone.LOOKED_AT, play.until
    )
    if is_now:
        move = replace(move, declined=left if seen.has_rest else None)
        return _taking(move, seen, steps), replace(seen, picked=None)
    return _taking(move, seen, steps), None
