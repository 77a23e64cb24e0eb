"""How deep into the library each card can get, for `engine.hindsight`. Never an underestimate."""

from collections.abc import Iterator, Sequence

from deckodds.model.effects import (
    Ability,
    Create,
    Draw,
    If,
    Keyword,
    Later,
    Look,
    Move,
    Scry,
    Shuffle,
    Step,
    Surveil,
    Trigger,
    Zone,
)
from deckodds.model.faces import Face
from deckodds.model.filters import Amount
from deckodds.model.goal import Count, Goal, Several, Verb
from deckodds.model.tokens import TOKENS
from deckodds.sim.engine import codes
from deckodds.sim.tables.amounts import Amounts
from deckodds.sim.tables.inspection import effects_of, parts_of
from deckodds.sim.tables.kinds import Kinds
from deckodds.sim.tables.rows import Row

_ENDLESS = 1_000
_ONCE = (Trigger.SPELL, Trigger.CAST, Trigger.ENTERS, Trigger.DIES)
_FOR_GOOD = (Zone.GRAVEYARD, Zone.EXILE)


def _required(goal: Goal) -> Iterator[Count]:
    if isinstance(goal, Several) and goal.need == len(goal.parts):
        for part in goal.parts:
            yield from _required(part)
    elif isinstance(goal, Count) and goal.verb is not Verb.MANA and isinstance(goal.when, int):
        yield goal


def _number(amount: Amount | None) -> int:
    return amount if isinstance(amount, int) else _ENDLESS


class _Reach:
    def __init__(self, kinds: Kinds, keys: frozenset[int]) -> None:
        self._kinds = kinds
        self._keys = keys
        sides = [side.face for side in kinds.sides if side.face]
        moves = parts_of(sides, Move)
        self._returned = [
            move for move in moves if move.origin is Zone.BATTLEFIELD and move.to not in _FOR_GOOD
        ]

    def of_kind(self, kind: int, face: Face) -> int:
        if Keyword.LANDS_FROM_TOP in face.effects:
            return _ENDLESS
        comes_back = any(kind in self._kinds.fitting(move.cards) for move in self._returned) or any(
            move.origin is Zone.THIS and move.to not in _FOR_GOOD for move in parts_of([face], Move)
        )
        return self._of_face(face) * (_ENDLESS if comes_back else 1)

    def _of_face(self, face: Face) -> int:
        reach = 0
        for ability in effects_of(face, Ability):
            moves = [cost for cost in ability.costs if isinstance(cost, Move)]
            is_used_up = any(move.origin is Zone.THIS for move in moves)
            is_once = ability.trigger in _ONCE or is_used_up
            if any(move.origin is Zone.LIBRARY for move in moves):
                return _ENDLESS
            reach += self._of_steps(ability.steps) * (1 if is_once else _ENDLESS)
        return reach

    def _of_steps(self, steps: Sequence[Step]) -> int:
        reach = 0
        for step in steps:
            match step:
                case Look(_, until) if until is not None:
                    reach += _ENDLESS
                case Draw(amount) | Scry(amount) | Surveil(amount) | Look(amount):
                    reach += _number(amount)
                case Move(Zone.LIBRARY):
                    reach += _number(step.amount) * self._of_search(step)
                case Create(token, amount, _):
                    reach += _number(amount) * self._of_face(TOKENS[token])
                case If(_, then, otherwise):
                    reach += self._of_steps((*then, *otherwise))
                case Later(later):
                    reach += self._of_steps(later)
        return reach

    def _of_search(self, search: Move) -> int:
        """It thins the library by a card, and may find the key, or another card that digs."""
        found = self._kinds.fitting(search.cards)
        faces = [side.face for side in self._kinds.sides if side.front in found and side.face]
        digs = (Draw, Scry, Surveil, Look, Create)
        leads_on = any(parts_of(faces, step) for step in digs) or any(
            move.origin is Zone.LIBRARY for move in parts_of(faces, Move)
        )
        sees_top = Keyword.LANDS_FROM_TOP in parts_of(faces, Keyword)
        return _ENDLESS if found & self._keys or leads_on or sees_top else 1


def mark_reach(amounts: Amounts, rows: Sequence[Row]) -> Row:
    """Fill in the kinds' rows for the scarcest card that the goal needs. Gives the rules."""
    kinds, setup = amounts.kinds, amounts.kinds.setup
    # A condition is judged on lost games too, and a bottomed card may be shuffled back to the top.
    faces = [side.face for side in kinds.sides if side.face]
    shuffles = parts_of(faces, Shuffle) or any(
        Zone.LIBRARY in (move.origin, move.to) for move in parts_of(faces, Move)
    )
    counts = [
        count
        for count in _required(setup.goal)
        if count.least and not any(setup.cards[card].is_commander for card in count.cards.members)
    ]
    if not counts or setup.given or (any(setup.bottoms) and shuffles):
        return {}
    scarcest = min(
        counts, key=lambda count: sum(card in count.cards.members for card in setup.library)
    )
    keys = frozenset(kinds.of_cards(scarcest.cards.members))
    reach = _Reach(kinds, keys)
    for kind, side in enumerate(kinds.sides):
        rows[kind]["is_key"] = kind in keys
        if side.face and side.front != codes.NONE:
            front = rows[side.front]
            front["reach"] = min(_ENDLESS, front.get("reach", 0) + reach.of_kind(kind, side.face))
    leaders = [kinds.of_card[at] for at, card in enumerate(setup.cards) if card.is_commander]
    return {
        # One card may be cast twice, or count as both its halves.
        "key_cards": scarcest.least if scarcest.verb is Verb.HAVE else 1,
        "key_tally": amounts.tally(keys, codes.HAND),
        "commanders_reach": sum(rows[kind].get("reach", 0) for kind in leaders),
    }
