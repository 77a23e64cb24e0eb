"""Recognises one or two of some plain combos, and orders their kinds for a sweep."""

from deckodds.exact.formula import Enough, Formulas, Gate
from deckodds.exact.sweep import Combo, Overlap, Sweep

_FEWEST = 4
_WIDEST = 18
"""A sweep needs at least `_FEWEST` combos, and at most `_WIDEST` kinds in the balance at once.
Otherwise it is quicker to split the formula."""


def sweep_for(gate: Gate, formulas: Formulas) -> Sweep | None:
    """A sweep that counts the gate; None unless it asks for one or two of some plain combos."""
    if gate.need > 2 or len(gate.parts) < _FEWEST:
        return None
    combos = []
    for part in gate.parts:
        is_and = isinstance(part, Gate) and part.need == len(part.parts)
        combo: Combo = {}
        for leaf in part.members if is_and else (part,):
            kind = (leaf.cells.bit_length() - 1) // formulas.stretches
            if not isinstance(leaf, Enough) or leaf.cards != formulas.kind_cards[kind]:
                return None
            combo[kind] = max(leaf.top, combo.get(kind, 0))
        combos.append(combo)
    order = _order(combos, formulas)
    return (Sweep if gate.need == 1 else Overlap)(formulas, combos, order) if order else None


def _order(combos: list[Combo], formulas: Formulas) -> list[int] | None:
    """The kinds in an order that keeps few in the balance; None if it would keep too many.

    A kind is in the balance from when a partner of it is swept until it is swept itself.
    """
    partners: dict[int, int] = {}
    for combo in combos:
        together = sum([1 << kind for kind in combo])
        for kind in combo:
            partners[kind] = partners.get(kind, 0) | together
    partners = dict(sorted(partners.items()))
    formulas.budget.spend(len(combos))
    order: list[int] = []
    met = settled = 0
    while partners:
        formulas.budget.spend(1 + len(partners) // 8)
        _, _, kind = min(
            [
                ((others & ~met).bit_count(), -(others & settled).bit_count(), kind)
                for kind, others in partners.items()
                if met >> kind & 1 or met == settled
            ]
        )
        order.append(kind)
        met |= partners.pop(kind)
        settled |= 1 << kind
        if (met ^ settled).bit_count() > _WIDEST:
            return None
    return order
