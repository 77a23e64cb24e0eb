"""Rows for the steps and costs of an ability."""

import math
from collections.abc import Iterator, Sequence

from deckodds.model import effects
from deckodds.model.effects import Cost, Move, Step, Zone
from deckodds.model.filters import Amount, Each, Measure
from deckodds.sim.engine import codes
from deckodds.sim.tables.amounts import Amounts
from deckodds.sim.tables.mana import Mode, mode_row, settled
from deckodds.sim.tables.rows import Row

ZONES = {
    Zone.HAND: codes.HAND,
    Zone.BATTLEFIELD: codes.BOARD,
    Zone.LIBRARY: codes.LIBRARY,
    Zone.LOOKED_AT: codes.LOOKED_AT,
    Zone.THIS: codes.THIS,
    Zone.TAPPED: codes.TAPPED,
    Zone.TOP: codes.TOP,
    Zone.BOTTOM: codes.BOTTOM,
    Zone.GRAVEYARD: codes.GRAVEYARD,
    Zone.EXILE: codes.EXILE,
    Zone.PLAYABLE: codes.ASIDE,
    Zone.PLAYABLE_NEXT_TURN: codes.ASIDE_LONGER,
}
_NAMES = {"any": codes.ANY_NAMES, "same": codes.SAME_NAME, "different": codes.DIFFERENT_NAMES}
_WORTH = {
    Zone.HAND: 95,
    Zone.BATTLEFIELD: 95,
    Zone.TAPPED: 90,
    Zone.TOP: 85,
    Zone.PLAYABLE: 30,
    Zone.PLAYABLE_NEXT_TURN: 50,
}
"""In percent of a draw, an unseen card that could go there."""


def spelt_out(steps: Sequence[Step | Cost]) -> Iterator[Step | Cost]:
    """Scry and surveil as the looks and moves that they are."""
    for step in steps:
        if isinstance(step, effects.Scry | effects.Surveil):
            rest = Zone.BOTTOM if isinstance(step, effects.Scry) else Zone.GRAVEYARD
            yield effects.Look(step.amount)
            yield Move(Zone.LOOKED_AT, Zone.TOP, None, optional=True)
            yield Move(Zone.LOOKED_AT, rest, None)
        else:
            yield step


def guessed(amount: Amount | None) -> int:
    return amount if isinstance(amount, int) else 2


def _is_that_many(amount: Amount) -> bool:
    return isinstance(amount, Each) and amount.measure is Measure.MOVED


class Steps:
    def __init__(self, amounts: Amounts, sought: frozenset[int]) -> None:
        self._amounts = amounts
        self._kinds = amounts.kinds
        self._sought = sought
        self.searchable: set[int] = set()

    def worth(self, move: Move) -> int:
        """Of an unseen card to a move from those looked at, by how much it can take."""
        sought = {kind: self._kinds.copies[kind] for kind in self._sought}
        fitting = sum(sought.get(kind, 0) for kind in self._kinds.fitting(move.cards))
        return round(
            _WORTH.get(move.to, 0) * math.pow(fitting / max(1, sum(sought.values())), 0.25)
        )

    def span(self, steps: Sequence[Step | Cost], kind: int, this: int, colour: int = 0) -> Row:
        """`colour` picks among the ways to add mana of one colour."""
        return self._amounts.rows.add_all("step", self._rows(steps, kind, this, colour))

    def _rows(self, steps: Sequence[Step | Cost], kind: int, this: int, colour: int) -> list[Row]:
        plain = list(spelt_out(steps))
        rows: list[Row] = []
        is_valued = False
        for at, step in enumerate(plain):
            if isinstance(step, effects.If):
                then = self._rows(step.then, kind, this, colour)
                otherwise = self._rows(step.otherwise, kind, this, colour)
                conditions = self._amounts.conditions(step.conditions, this)
                rows.append(
                    self._row(codes.SKIP_UNLESS, target=len(then) + 1, conditions=conditions)
                )
                rows += [*then, self._row(codes.SKIP, target=len(otherwise)), *otherwise]
            elif row := self._plain_row(step, kind, this, colour):
                draws = [each for each in plain[at + 1 :] if isinstance(each, effects.Draw)]
                that_many = [each for each in draws if _is_that_many(each.amount)]
                others = [guessed(each.amount) for each in draws if each not in that_many]
                row |= {"draws_after": min(100, sum(others)), "draws_each": bool(that_many)}
                is_valued &= not isinstance(step, effects.Look)
                if isinstance(step, Move) and step.origin is Zone.LOOKED_AT and not is_valued:
                    row["worth"] = self.worth(step)
                    is_valued = row["worth"] > 0
                rows.append(row)
        return rows

    def _row(self, op: int, amount: Amount = 0, this: int = codes.NONE, **fields: object) -> Row:
        return {"op": op, "amount": self._amounts.amount(amount, this), **fields}

    def _plain_row(self, step: Step | Cost, kind: int, this: int, colour: int) -> Row | None:
        amounts, rows = self._amounts, self._amounts.rows
        match step:
            case effects.Draw(amount):
                return self._row(codes.DRAW, amount, this)
            case effects.Look(amount, until):
                return self._row(codes.LOOK, amount, this, cards=amounts.filter(until))
            case Move():
                return self._move(step, this)
            case effects.Shuffle(optional):
                return self._row(codes.SHUFFLE, optional=optional)
            case effects.Add():
                adds = settled(step, self._kinds.sides[kind], self._kinds)
                mode = mode_row(Mode(adds[colour % len(adds)]), amounts, this)
                return self._row(codes.ADD, target=rows.add("mode", mode))
            case effects.Create(token, amount, tapped):
                to = codes.TAPPED if tapped else codes.BOARD
                return self._row(
                    codes.CREATE, amount, this, target=self._kinds.tokens[token], to=to
                )
            case effects.ExtraLands(number):
                return self._row(codes.EXTRA_LANDS, number)
            case effects.Untap(amount, cards):
                return self._row(codes.UNTAP, amount, this, cards=amounts.filter(cards))
            case effects.Tap(cards, number) if cards is not None:
                return self._row(codes.TAP_OTHERS, number, cards=amounts.filter(cards))
            case effects.Counters(number):
                return self._row(codes.COUNT, target=number)
            case effects.Life(number):
                return self._row(codes.LIFE, number)
            case effects.Later(steps):
                later = {"trigger": codes.DELAYED, "kind": kind, "limit": codes.NONE}
                later |= {"only_with": codes.NONE}
                ability = later | {"steps": self.span(steps, kind, codes.NONE)}
                return self._row(codes.LATER, target=rows.add("ability", ability))
        return None

    def _move(self, move: Move, this: int) -> Row:
        is_search = move.origin is Zone.LIBRARY
        if is_search:
            self.searchable |= self._kinds.fitting(move.cards)
        return self._row(
            codes.MOVE,
            codes.MANY if move.amount is None else move.amount,
            this,
            origin=ZONES[move.origin],
            to=ZONES[move.to],
            cards=self._amounts.filter(move.cards),
            # A search for any card at all has to find one; any other may fail.
            optional=move.optional or (is_search and () not in move.cards),
            at_random=move.at_random,
            other=move.other,
            value=self._amounts.amount(move.value, this) if move.value else codes.NONE,
            is_exact=move.exact_value,
            names=_NAMES[move.names],
        )
