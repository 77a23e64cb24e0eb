"""Turns clauses into steps, keeping track of what "it", "the rest" and "that many" refer to."""

from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from deckodds.cards.notation.parts import OF_MOVED, own_parts, swapped
from deckodds.cards.oracle import top_cards
from deckodds.cards.oracle.phrases import (
    IN_PLAY,
    Aimed,
    Choose,
    Clause,
    Delayed,
    FromTop,
    Granted,
    MayPlay,
    OnlyFor,
    OnThat,
    Pick,
    Put,
    Remark,
    Search,
    Some,
    Those,
    UnreadError,
    needed_for,
)
from deckodds.model import effects as fx
from deckodds.model.effects import Add, Deed, If, Look, Move, Step, Zone
from deckodds.model.filters import ANY, Amount, Condition, Conditions, Each, Measure

T = TypeVar("T")

_OF_CAUSE = {Measure.CAUSE, Measure.CAUSE_POWER, Measure.CAUSE_TOUGHNESS, Measure.CAUSE_VALUE}
_AS_MOVED: dict[object, object] = {
    Measure.CAUSE_POWER: Measure.MOVED_POWER,
    Measure.CAUSE_VALUE: Measure.MOVED_VALUE,
}
_LOWER = Each(Measure.CAUSE_VALUE, plus=-1)


def _together(first: Step, second: Add) -> Add | None:
    if isinstance(first, Add) and first == Add(first.mana) and second == Add(second.mana):
        return Add(first.mana + second.mana)
    return None


def _makes(step: Step) -> bool:
    return isinstance(step, fx.Create | fx.Copy) or (isinstance(step, Move) and step.to in IN_PLAY)


def _measures(whole: object) -> set[Measure]:
    return {part for part in own_parts(whole) if isinstance(part, Measure)}


@dataclass(frozen=True, slots=True)
class Steps:
    """An ability so far. Each method gives a new one, so that a failed sentence leaves no trace."""

    steps: tuple[Step, ...] = ()
    conditions: tuple[Condition, ...] = ()
    remarks: tuple[Remark, ...] = ()
    found: Search | None = None
    """Cards searched for that have not been put anywhere yet."""
    searched: bool = False
    chosen: Some | None = None
    """The same for cards chosen in the graveyard."""
    aimed: tuple[Move, ...] = ()
    """The moves of targets in the graveyard."""
    seen: top_cards.Seen | None = None
    moved: bool = False
    """Whether "that many" and "its mana value" can mean the latest move."""
    cause: bool = False
    """Whether "its mana value" can still mean the card that triggered the ability."""
    that: Literal["cause", "made", "made in branch"] | None = None
    """The permanent that "it" means."""

    @property
    def is_open(self) -> bool:
        return bool(self.found or (self.seen and self.seen.picked))

    @property
    def looked_at(self) -> Amount | None:
        return self.seen.amount if self.seen else None

    @property
    def leaves_revealed(self) -> bool:
        """Whether "those cards" may have meant all that were revealed, as no rest was named."""
        reveals = any(isinstance(step, Look) and step.until for step in self.steps)
        return reveals and not any(
            isinstance(step, Move) and step == Move(Zone.LOOKED_AT, step.to, None)
            for step in self.steps
        )

    @property
    def _has_exiled(self) -> bool:
        """Whether a step exiles. If none does, "the exiled card" is the one exiled with this."""
        return any(isinstance(step, Move) and step.to is Zone.EXILE for step in self.steps)

    @property
    def has_made(self) -> bool:
        """Whether it has put anything onto the battlefield."""
        return any(isinstance(part, Step) and _makes(part) for part in own_parts(self.steps))

    def forgetting(self, *, subject: bool = True) -> "Steps":
        """The state with nothing left to refer to, as after text that is not understood."""
        state = replace(self, seen=None, moved=False)
        return replace(state, cause=False, that=None) if subject else state

    def resolved(self, whole: T) -> T:
        """`whole`, with "its power" and "that many" tied to what they mean here."""
        measures = _measures(whole)
        if measures & _OF_CAUSE and not self.cause:
            whole = swapped(whole, _AS_MOVED)
            measures = _measures(whole)
            if measures & _OF_CAUSE:
                raise UnreadError
        if measures & OF_MOVED and not self.moved:
            raise UnreadError
        return whole

    def then(self, clause: Clause) -> "Steps":
        try:
            clause = clause if isinstance(clause, Delayed) else self.resolved(clause)
        except UnreadError:
            if not (isinstance(clause, fx.LifeChange) and clause.is_gain):
                raise
            clause = Remark.RIDER
        if _LOWER in own_parts(clause):
            above_zero = (Condition(Measure.CAUSE_VALUE),)
            return replace(self._then(clause), conditions=self.conditions + above_zero)
        return self._then(clause)

    def _then(self, clause: Clause) -> "Steps":
        match clause:
            case Condition():
                return replace(self, conditions=(*self.conditions, clause))
            case Remark():
                state = self.forgetting() if clause is Remark.NEW_SUBJECT else self
                return replace(state, remarks=(*self.remarks, clause))
            case Search() if not self.is_open:
                return replace(self, found=clause, searched=True, seen=None)
            case Choose(some) if not self.chosen:
                state = replace(self.forgetting(), chosen=some)
                return replace(state, conditions=self.conditions + needed_for(some, Zone.GRAVEYARD))
            case Aimed(move):
                return self._aim(move)
            case Put():
                return self._put(clause)
            case MayPlay():
                return self._may_play(clause)
            case Pick() | FromTop() | Look():
                return self._look(clause)
            case OnThat(fx.Copy() as copy) if not self.that:
                return self._copy_exiled(copy)
            case OnThat(step):
                return self._on_that(step)
            case Granted():
                return self._gain(clause)
            case Delayed():
                return self._delay(clause)
            case OnlyFor(spells, for_abilities) if self.steps and isinstance(
                last := self.steps[-1], Add
            ):
                restricted = replace(last, only_for=spells, for_abilities=for_abilities)
                return replace(self, steps=(*self.steps[:-1], restricted))
            case Search() | Choose() | OnlyFor():
                raise UnreadError
            case fx.Shuffle() if self.searched:
                return self
            case Add() if self.steps and (both := _together(self.steps[-1], clause)):
                return replace(self, steps=(*self.steps[:-1], both))
            case If(_, (fx.Create(),)):
                return replace(self._with(clause).forgetting(), that="made in branch")
            case If((), steps):
                return self._with(*steps).forgetting()
            case fx.Untap(cards=None, that=False) if [*map(type, self.steps)] == [fx.Create]:
                return replace(self, steps=(clause, *self.steps))  # afterwards "it" is the token
            case fx.Untap(cards=None, that=False) if any(map(_makes, self.steps)):
                raise UnreadError
            case Move(Zone.BATTLEFIELD, amount=None, other=True) if self.has_made:
                raise UnreadError  # "all other" spares what it has made
            case Move(to=Zone.LOOKED_AT, amount=int(amount)):
                return replace(self._with(clause), seen=top_cards.Seen(amount))
            case Move(Zone.LIBRARY | Zone.GRAVEYARD, Zone.EXILE, None) | fx.LifeChange():
                return self._with(clause)
        return replace(self._with(clause), seen=None)

    def _with(self, *steps: Step) -> "Steps":
        if self.is_open:
            raise UnreadError
        last = steps[-1]
        seen = self.seen and replace(self.seen, has_rest=False)
        after = replace(self, steps=self.steps + steps, seen=seen)
        if isinstance(last, fx.LifeChange | Deed | fx.Counters | fx.PlayerCounters):
            return after
        is_move = isinstance(last, Move)
        counts = isinstance(last, Move) and last.origin is not Zone.THIS
        counts |= not is_move and self.moved and bool(_measures(last) & OF_MOVED)
        after = replace(after, moved=counts, cause=self.cause and not is_move)
        if _makes(last):  # `Zone.THAT` is only the latest lot
            is_one_lot = sum(map(_makes, after.steps[-2:])) == 1
            return replace(after, that="made" if is_one_lot else None, cause=False)
        is_other = is_move or (isinstance(last, fx.Untap) and last.cards is not None)
        return replace(after, that=None) if is_other and self.that == "cause" else after

    def _aim(self, move: Move) -> "Steps":
        some = Some(move.amount, move.optional, move.cards, other=move.other, is_target=True)
        after = replace(self._with(move), seen=None)
        aimed = (move,) if move.origin is Zone.GRAVEYARD else ()
        conditions = self.conditions + needed_for(some, move.origin)
        return replace(after, conditions=conditions, aimed=self.aimed + aimed)

    def _on_that(self, *steps: Step) -> "Steps":
        if not self.that or self.is_open:
            raise UnreadError
        if self.that != "made in branch":
            made = "made" if any(map(_makes, steps)) else self.that
            return replace(self, steps=self.steps + steps, that=made)
        match self.steps[-1]:
            case If(otherwise=()) as last:
                branch: Step = replace(last, then=last.then + steps)
            case fx.Either((taken, ())):
                branch = fx.Either((taken + steps, ()))
            case _:
                raise UnreadError
        return replace(self, steps=(*self.steps[:-1], branch))

    def _copy_exiled(self, copy: fx.Copy) -> "Steps":
        """The state after a copy of the card that the last step exiled from the graveyard."""
        match self.steps[-1:]:
            case (Move(Zone.GRAVEYARD, Zone.EXILE, 1) as move,):
                held = replace(move, to=Zone.LOOKED_AT)
                state = replace(
                    self, steps=(*self.steps[:-1], held), aimed=swapped(self.aimed, {move: held})
                )
                state = state._with(replace(copy, origin=Zone.LOOKED_AT, cards=move.cards))
                return replace(state, steps=(*state.steps, Move(Zone.LOOKED_AT, Zone.EXILE, None)))
        raise UnreadError

    def _gain(self, granted: Granted) -> "Steps":
        """The state after "it has haste", or after an ability is given to the latest token."""
        last = self.steps[-1] if self.steps else None
        state = self if granted.is_whole else self.then(Remark.QUOTE_IN_PART)
        abilities = tuple(e for e in granted.effects if not isinstance(e, fx.Keyword))
        is_latest = Remark.NEW_SUBJECT not in self.remarks or self.that == "made"
        if abilities and is_latest and isinstance(last, fx.Create):
            token = replace(last.token, effects=last.token.effects + granted.effects)
            return replace(state, steps=(*self.steps[:-1], replace(last, token=token)))
        if abilities or fx.Keyword.HASTE not in granted.effects:
            raise UnreadError
        return state._on_that(Deed.HASTE)

    def _delay(self, delayed: Delayed) -> "Steps":
        later = Steps(that="made" if self.that and not self.seen_first else None)
        for clause in delayed.clauses:
            later = later.then(clause)
        return self.putting_off(later, delayed.when)

    @property
    def seen_first(self) -> bool:
        """Whether "it" is rather a card that was looked at."""
        return self.seen is not None and not (self.steps and _makes(self.steps[-1]))

    def putting_off(self, later: "Steps", when: fx.Trigger) -> "Steps":
        is_lost = when is not fx.Trigger.DRAW_STEP and any(
            isinstance(part, Add) for part in own_parts(later.steps)
        )
        if later.is_open or later.conditions or is_lost or not later.steps:
            raise UnreadError
        step = fx.Later(later.steps, when)
        state = replace(self, remarks=self.remarks + later.remarks)
        if Zone.THAT in own_parts(later.steps):
            return state._on_that(step)
        return state._with(step).forgetting()

    def _look(self, clause: Pick | FromTop | Look) -> "Steps":
        if self.is_open:
            raise UnreadError
        steps, seen = top_cards.look(clause, self.seen)
        state = replace(self, steps=self.steps + steps, seen=seen, moved=False)
        return state if isinstance(clause, Pick) else replace(state, that=None)

    def _put(self, put: Put) -> "Steps":
        is_it = put.which in (Those.IT, Those.EXILED)
        if self.found:
            return self._put_found(put, self.found)
        if self.chosen and is_it:
            move = self.chosen.moved(Zone.GRAVEYARD, put.to)
            move = replace(move, optional=move.optional or put.optional)
            aimed = self.aimed + (move,) * self.chosen.is_target
            return replace(self._with(move), chosen=None, aimed=aimed)
        if put.which is Those.EXILED and self.seen and not self.seen.has_rest:
            raise UnreadError
        if put.which is Those.EXILED and not self._has_exiled:
            return self._with(Move(Zone.WITH_THIS, put.to, optional=put.optional))
        if self.seen and (self.seen_first or not is_it or not self.that):
            steps, seen, move = top_cards.put(put, self.seen, self.steps)
            is_made = _makes(move)
            state = replace(self, steps=steps, seen=seen, moved=not seen.has_rest, cause=False)
            is_one_lot = sum(map(_makes, steps)) == 1
            return replace(state, that="made" if is_one_lot else None) if is_made else state
        if is_it and put.to in IN_PLAY and (held := self._holding()):
            return held._with(Move(Zone.LOOKED_AT, put.to, None))
        if put.which is not Those.IT or put.to in IN_PLAY or put.optional:
            raise UnreadError
        return self._on_that(Move(Zone.THAT, put.to))

    def _holding(self) -> "Steps | None":
        """The state with its exiled cards set aside to come back; None if that is unclear."""
        exiles = [
            (at, step)
            for at, step in enumerate(self.steps)
            if isinstance(step, Move) and step.to is Zone.EXILE
        ]
        if len(exiles) != 1 or Remark.NEW_SUBJECT in self.remarks or self.aimed:
            return None
        at, move = exiles[0]
        if move.origin not in (Zone.BATTLEFIELD, Zone.GRAVEYARD):
            return None
        held = replace(move, to=Zone.LOOKED_AT)
        return replace(self, steps=(*self.steps[:at], held, *self.steps[at + 1 :]))

    def _put_found(self, put: Put, search: Search) -> "Steps":
        taken = search.wanted
        left: tuple[Some, ...] = ()
        match put.which, taken:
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
        moves: list[Step] = [some.moved(Zone.LIBRARY, put.to) for some in taken]
        state = replace(self, found=None)
        if search.or_graveyard and put.to is not Zone.GRAVEYARD and not left:
            moves = [fx.Either((tuple(moves), (taken[0].moved(Zone.GRAVEYARD, put.to),)))]
            state = state.forgetting()
        seen = top_cards.Seen(1) if put.to is Zone.LOOKED_AT else None
        return replace(state._with(*moves), found=Search(left) if left else None, seen=seen)

    def _may_play(self, play: MayPlay) -> "Steps":
        is_now = play.until is Zone.CAST
        if self.found and is_now and play.which is Those.IT:
            return self._put(Put(Those.IT, Zone.CAST))
        if self.chosen and play.which is Those.IT and play.until is Zone.PLAYABLE:
            return self._put(Put(Those.IT, Zone.FLASHBACK))
        if self.seen and (play.which is not Those.EXILED or self._has_exiled):
            steps, seen = top_cards.may_play(play, self.seen, self.steps)
            return replace(self.forgetting(), steps=steps, seen=seen)
        if play.which is not Those.EXILED or not is_now or self._has_exiled:
            raise UnreadError
        return self._with(Move(Zone.WITH_THIS, Zone.CAST, 1, play.cards))

    def added_by(self, after: "Steps") -> tuple[tuple[Step, ...], int]:
        """The steps that `after` adds, and how many of these it leaves before them."""
        is_before_rest = bool(self.seen and self.seen.has_rest and after.seen)
        kept = len(self.steps) - (is_before_rest and after.steps[-1:] == self.steps[-1:])
        end = len(after.steps) - (len(self.steps) - kept)
        if after.is_open or after.steps[:kept] != self.steps[:kept]:
            raise UnreadError
        return after.steps[kept:end], kept

    def only_if(self, conditions: Conditions, after: "Steps") -> "Steps":
        """The state in which the steps that `after` adds depend on the conditions."""
        if not conditions:
            return after
        added, _ = self.added_by(after)
        return self.branching(If(conditions, added) if added else None, after)

    def branching(self, branch: Step | None, after: "Steps") -> "Steps":
        """The state with `branch` in place of the steps that `after` adds."""
        added, kept = self.added_by(after)
        steps = (*self.steps[:kept], *filter(None, [branch]), *self.steps[kept:])
        # A branch that only takes cards from those looked at leaves the others there.
        takes = all(isinstance(step, Move) and step.origin is Zone.LOOKED_AT for step in added)
        seen = self.seen if takes and self.seen and not self.seen.has_rest else None
        state = replace(after, steps=steps, seen=seen, moved=self.moved and not added)
        if any(map(_makes, added)):
            return replace(state, that="made in branch" if after.that == "made" else None)
        return state
