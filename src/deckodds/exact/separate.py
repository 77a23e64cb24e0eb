"""`A + B` as plain counts, by Hall's marriage theorem.

Each part can have cards of its own exactly when every set of parts has, among all the cards that
any of them accepts, as many as they need together.
"""

from collections.abc import Sequence

from deckodds.exact.budget import Budget


def hall_conditions(parts: Sequence[tuple[int, int]], budget: Budget) -> dict[int, int]:
    """From (mask of what it accepts, amount) for each part, the amount needed in each union.

    Only unions of overlapping parts are listed, since the others follow from them.
    """
    unions = list(dict.fromkeys(mask for mask, _ in parts))
    needs = dict.fromkeys(unions, 0)
    for union in unions:  # grows as it is read
        budget.spend(2 + len(parts) // 4)
        for mask, amount in parts:
            if not mask & ~union:
                needs[union] += amount
            elif mask & union and mask | union not in needs:
                budget.spend(20)
                needs[mask | union] = 0
                unions.append(mask | union)
    return needs
