"""Turns clauses into steps, keeping track of what "it", "the rest" and "that many" refer to."""

from dataclasses import dataclass, replace

from deckodds.cards.notation.parts import OF_MOVED, measures_in
from deckodds.cards.oracle.phrases import (
    Clause,
    FromTop,
    MayPlay,
    OnlyFor,
    Pick,
    Put,
    Remark,
    Search,
    Some,
    Those,
    UnreadError,
)
from deckodds.model.effects import Add, If, Look, Move, Shuffle, Step, Untap, Zone
from deckodds.model.filters import ANY, Amount, Condition

_IN_PLAY = (Zone.BATTLEFIELD, Zone.TAPPED)
_SEVERAL = 1000
"""Stands for the number of cards revealed until one fits."""


def _together(first: Step, second: Add) -> Add | None:
    if isinstance(first, Add) and first == Add(first.mana) and second == Add(second.mana):
        return Add(first.mana + second.mana)
    return None


@dataclass(frozen=True, slots=True)
class Steps:
    """An ability so far. Each method gives a new one, so that a failed sentence leaves no trace."""

    steps: tuple[Step, ...] = ()
    conditions: tuple[Condition, ...] = ()
    once_a_turn: bool = False
    found: tuple[Some, ...] = ()
    """Cards searched for that have not been put anywhere yet."""
    searched: bool = False
    looked_at: Amount | None = None
    """How many cards later clauses may take from; None if there are none."""
    picked: Some | None = None
    """Those of them that were chosen, and have not been put anywhere yet."""
    from_top: bool = False
    """Whether the last step mills or exiles the cards looked at."""
    moved: bool = False
    """Whether "that many" has something to refer to."""

    @property
    def is_open(self) -> bool:
        return bool(self.found or self.picked)

    @property
    def leaves_revealed(self) -> bool:
        """Whether "those cards" may have meant all that were revealed, as no rest was named."""
        reveals = any(isinstance(step, Look) and step.until for step in self.steps)
        return reveals and not any(
            isinstance(step, Move) and step == Move(Zone.LOOKED_AT, step.to, None)
            for step in self.steps
        )

    def forgetting(self) -> "Steps":
        """After text that is not understood, which later words may refer to."""
        return replace(self, looked_at=None, from_top=False, moved=False)

    def then(self, clause: Clause) -> "Steps":
        if not self.moved and measures_in(clause) & OF_MOVED:
            raise UnreadError
        match clause:
            case Condition():
                return replace(self, conditions=(*self.conditions, clause))
            case Remark():
                return self._remark(clause)
            case Search(wanted) if not self.is_open:
                return replace(self, found=wanted, searched=True, looked_at=None)
            case Pick(some) if self.looked_at is not None and not self.is_open:
                return replace(self, picked=some)
            case Put():
                return self._put_found(clause) if self.found else self._put_looked_at(clause)
            case FromTop(amount, to):
                after = self._with(Look(amount), Move(Zone.LOOKED_AT, to, None))
                return replace(after, looked_at=amount, from_top=True)
            case MayPlay():
                return self._may_play(clause)
            case OnlyFor(spells) if self.steps and isinstance(last := self.steps[-1], Add):
                return replace(self, steps=(*self.steps[:-1], replace(last, only_for=spells)))
            case Search() | Pick() | OnlyFor():
                raise UnreadError
            case Shuffle() if self.searched:
                return self
            case Add() if self.steps and (both := _together(self.steps[-1], clause)):
                return replace(self, steps=(*self.steps[:-1], both))
            case Look(amount, tuple(until)):
                return replace(
                    self._with(clause), looked_at=_SEVERAL, picked=Some(amount, cards=until)
                )
            case Look(amount):
                return replace(self._with(clause), looked_at=amount)
            case Untap(cards=None) if self._put_into_play():
                raise UnreadError
        return replace(self._with(clause), looked_at=None)

    def _with(self, *steps: Step) -> "Steps":
        if self.is_open:
            raise UnreadError
        last = steps[-1]
        moved = isinstance(last, Move) and last.origin in (Zone.HAND, Zone.BATTLEFIELD)
        return replace(self, steps=self.steps + steps, from_top=False, moved=moved)

    def _put_into_play(self) -> bool:
        return any(isinstance(step, Move) and step.to in _IN_PLAY for step in self.steps)

    def _remark(self, remark: Remark) -> "Steps":
        if remark is Remark.UNTAP_IT:
            if not self._put_into_play():
                raise UnreadError
            return self._with(Untap())
        return replace(self, once_a_turn=self.once_a_turn or remark is Remark.ONCE_A_TURN)

    def _put_found(self, put: Put) -> "Steps":
        taken = self.found
        left: tuple[Some, ...] = ()
        match put.which, self.found:
            case Those(), _:
                pass
            case Some(int(some), cards=cards), (Some(int(all_), names="any") as found,) if (
                cards == ANY and some <= all_
            ):
                taken = (replace(found, amount=some),)
                left = (replace(found, amount=all_ - some),) if some < all_ else ()
            case _:
                raise UnreadError
        # The first move would change what the second one's bound counts.
        if len(taken + left) > 1 and any(some.value for some in taken):
            raise UnreadError
        moves = [
            replace(
                Move(Zone.LIBRARY, put.to, s.amount, s.cards, names=s.names),
                value=s.value,
                exact_value=s.exact_value,
            )
            for s in taken
        ]
        return replace(replace(self, found=())._with(*moves), found=left)

    def _put_looked_at(self, put: Put) -> "Steps":
        if self.looked_at == _SEVERAL and put.which == Some(None):
            return replace(self, picked=None)._with(Move(Zone.LOOKED_AT, put.to, None))
        if self.looked_at is None or (self.picked and put.which is not Those.IT):
            raise UnreadError
        some = self.picked or put.which
        if isinstance(some, Those):
            if some is Those.IT and put.optional and self.looked_at != 1:
                raise UnreadError  # all or none, which the model cannot say
            some = Some(1 if self.looked_at == 1 else None)
        optional = some.optional or put.optional
        move = Move(Zone.LOOKED_AT, put.to, some.amount, some.cards, optional)
        after = replace(self, picked=None, moved=False)
        if self.from_top:
            return replace(after, steps=(*self.steps[:-1], move, self.steps[-1]))
        return after._with(move)

    def _may_play(self, play: MayPlay) -> "Steps":
        if not self.from_top and self.looked_at is not None and play.which is Those.IT:
            return self._may_play_chosen(play)
        last = self.steps[-1] if self.from_top else None
        if not isinstance(last, Move) or last.to is not Zone.EXILE:
            raise UnreadError
        some = self.picked or (play.which if isinstance(play.which, Some) else Some(None))
        if ANY not in (some.cards, play.cards):
            raise UnreadError
        cards = play.cards if some.cards == ANY else some.cards
        move = Move(Zone.LOOKED_AT, play.until, some.amount, cards)
        rest = () if some.amount is None and cards == ANY else (last,)
        return replace(self.forgetting(), steps=(*self.steps[:-1], move, *rest), picked=None)

    def _may_play_chosen(self, play: MayPlay) -> "Steps":
        last = self.steps[-1]
        if not isinstance(last, Move) or last.to is not Zone.EXILE or play.cards != ANY:
            raise UnreadError
        return replace(self.forgetting(), steps=(*self.steps[:-1], replace(last, to=play.until)))

    def only_if(self, conditions: tuple[Condition, ...], after: "Steps") -> "Steps":
        """With the steps that `after` adds, as a branch."""
        added = after.steps[len(self.steps) :]
        if after.is_open or after.steps[: len(self.steps)] != self.steps:
            raise UnreadError
        branch = (If(conditions, added),) if added else ()
        return replace(
            after.forgetting(), steps=self.steps + branch, looked_at=self._still_seen(after)
        )

    def _still_seen(self, after: "Steps") -> Amount | None:
        """A branch that only takes cards from those looked at leaves the others there."""
        added = after.steps[len(self.steps) :]
        takes = all(isinstance(step, Move) and step.origin is Zone.LOOKED_AT for step in added)
        return self.looked_at if takes and not self.from_top else None
