"""Finds the runs of effects or steps that one word stands for."""

from collections.abc import Sequence

from deckodds.cards.notation import keywords
from deckodds.cards.notation.cost_writer import costs_of
from deckodds.cards.notation.parts import LARGEST, LARGEST_HAND, drawing_until
from deckodds.cards.notation.phrases import amount, cards
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Effect, Move, Step, Trigger, Zone
from deckodds.model.filters import Amount, Within

Short = tuple[str, int]
"""The words, and how many of the first effects or steps they stand for."""

_AFTER_LOOK = {Zone.GRAVEYARD: "mill", Zone.TOP: "reorder"}


def of_effects(effects: Sequence[Effect]) -> Short | None:
    if effects[0] == keywords.CASCADE:
        return "cascade", 1
    paid = [each.costs for each in effects[:2] if isinstance(each, Ability | fx.Way)]
    for costs in filter(None, (*paid, *(costs[:-1] for costs in paid))):
        for word, build in keywords.WITH_COSTS.items():
            meant = build(costs)
            if tuple(effects[: len(meant)]) == meant:
                return f"{word} {costs_of(costs)}", len(meant)
    return _cycling(effects[0]) if isinstance(effects[0], Ability) else None


def _cycling(ability: Ability) -> Short | None:
    paid = ability.costs[:-1]
    plain = Ability(Trigger.FROM_HAND, ability.steps, (*paid, Move(Zone.THIS, Zone.GRAVEYARD)))
    match ability.steps if paid and ability == plain else ():
        case (fx.Draw(1),):
            return f"cycling {costs_of(paid)}", 1
        case (Move() as move,) if move == Move(Zone.LIBRARY, Zone.HAND, 1, move.cards):
            return f"cycling {costs_of(paid)} for {cards(move.cards)}", 1
    return None


def of_steps(steps: tuple[Step, ...]) -> Short | None:
    match steps:
        case (fx.Look(number, None), Move(_, to) as move, *_) if (
            move == Move(Zone.LOOKED_AT, to, None) and to in _AFTER_LOOK
        ):
            return f"{_AFTER_LOOK[to]} {amount(number)}", 2
        case (fx.Look(1, ((_, Within(most=int(most))),)), *_):
            return _cascade(steps[:3], most)
        case (fx.Look(value=value), *_) if value:
            return _cascade(steps[:3], value)
    for size in range(1, min(len(steps), LARGEST_HAND) + 1):
        if steps[:size] == drawing_until(size):
            return f"draw until {size} in hand", size
    return None


def _cascade(steps: tuple[Step, ...], most: Amount) -> Short | None:
    if steps == keywords.discover(most):
        return f"discover {amount(most)}", 3
    below = keywords.shifted(most, 1)
    if steps == keywords.cascade(below) and most != LARGEST:
        return f"cascade below {amount(below)}", 3
    return None
