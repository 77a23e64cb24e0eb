"""What has to be there for an ability's targets, which are chosen before anything else happens."""

from dataclasses import replace

from deckodds.cards.notation.parts import OF_MOVED, measures_in, own_parts
from deckodds.cards.oracle.phrases import Some, UnreadError
from deckodds.cards.oracle.rewriting import swapped
from deckodds.model.effects import Cost, If, Look, Move, Step, Surveil, Zone
from deckodds.model.filters import ANY, Condition, Conditions, Measure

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


def chosen_before_costs(
    costs: tuple[Cost, ...], steps: tuple[Step, ...], aimed: tuple[Move, ...]
) -> tuple[tuple[Cost, ...], tuple[Step, ...], Conditions]:
    """Nor is it a card that pays for the ability, so that cost becomes a step."""
    burying = [cost for cost in costs if isinstance(cost, Move) and _buries(cost)]
    if not aimed or not burying:
        return costs, steps, ()
    steps = swapped(steps, {move: replace(move, other=True) for move in aimed})
    aimed = tuple(replace(move, other=True) for move in aimed)
    others = [move for move in burying if move.origin is not Zone.THIS]
    if not others:
        return costs, steps, ()
    paid = others[0]
    if len(others) > 1 or not isinstance(paid.amount, int):
        raise UnreadError
    leaves = paid.other or Zone.THIS in own_parts(costs)
    in_play = Measure.OTHERS if leaves else Measure.CONTROLLED
    enough = Condition(Measure.IN_HAND if paid.origin is Zone.HAND else in_play, paid.cards)
    done = If((Condition(Measure.MOVED, ANY, paid.amount),), steps)
    kept = tuple(cost for cost in costs if cost is not paid)
    return kept, chosen_first((paid, done), aimed), (replace(enough, least=paid.amount),)
