"""What has to be there for an ability's targets, which are chosen before anything else happens."""

from collections.abc import Iterable
from dataclasses import replace

from deckodds.cards.notation.parts import OF_MOVED, measures_in, own_parts
from deckodds.cards.oracle.phrases import Some, UnreadError
from deckodds.cards.oracle.rewriting import swapped
from deckodds.model.effects import Cost, Look, Move, Step, Surveil, Zone
from deckodds.model.filters import Condition, Conditions, Measure

_PUT_BACK = Move(Zone.LOOKED_AT, Zone.GRAVEYARD, None)


def needed_for(some: Some, origin: Zone) -> Conditions:
    if not some.is_target or some.optional or not isinstance(some.amount, int):
        return ()
    if origin is Zone.GRAVEYARD:
        return (Condition(Measure.IN_GRAVEYARD, some.cards, some.amount),)
    measure = Measure.OTHERS if some.other else Measure.CONTROLLED
    return (Condition(measure, some.cards, some.amount),)


def _buries(part: object) -> bool:
    is_move = isinstance(part, Move) and part.to is Zone.GRAVEYARD
    return is_move or isinstance(part, Surveil)


def chosen_first(steps: tuple[Step, ...], aimed: tuple[Move, ...]) -> tuple[Step, ...]:
    """A target in the graveyard is never a card that the ability itself has put there."""
    parts = list(own_parts(steps))
    late = [
        move for move in aimed if move in parts and any(map(_buries, parts[: parts.index(move)]))
    ]
    if not late:
        return steps
    move = late[0]
    if len(late) > 1 or move.to is Zone.FLASHBACK or any(isinstance(p, Look) for p in parts):
        raise UnreadError
    if measures_in(move) & OF_MOVED:
        raise UnreadError
    held = swapped(steps, {move: Move(Zone.LOOKED_AT, move.to, None)})
    return replace(move, to=Zone.LOOKED_AT), *held, *(() if move in steps else (_PUT_BACK,))


def check_costs(costs: Iterable[Cost], steps: tuple[Step, ...], aimed: tuple[Move, ...]) -> None:
    """Nor is it a card that pays for the ability. The rules see to that for the first move only."""
    if aimed and any(map(_buries, costs)):
        first = next(part for part in own_parts(steps) if isinstance(part, Move))
        if first.origin is not Zone.GRAVEYARD or first.amount is None or len(aimed) > 1:
            raise UnreadError
