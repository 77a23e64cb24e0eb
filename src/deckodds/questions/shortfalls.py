"""Warnings for the terms that a deck has too few copies to meet."""

from collections.abc import Sequence

from deckodds.exact.budget import Budget
from deckodds.exact.separate import hall_conditions
from deckodds.model.goal import Count, Goal, terms_of
from deckodds.model.notes import Notes
from deckodds.model.words import copies_of, quoted


def warn_of_shortfalls(goals: Sequence[Goal | None], copies: Sequence[int], notes: Notes) -> bool:
    """Whether any term falls short."""
    found = False
    for term in terms_of(*goals):
        if not term.text:
            continue
        parts = (term,) if isinstance(term, Count) else term.parts
        wanted = [(sum(1 << card for card in part.cards.members), part.least) for part in parts]
        for cards, need in hall_conditions(wanted, Budget()).items():
            there = sum(number for card, number in enumerate(copies) if cards >> card & 1)
            if need > there:
                notes.warn(
                    f"{quoted(term.text)} can never hold: it needs {copies_of(need)}, and the "
                    f"library has {f'only {there}' if there else 'none'}."
                )
                found = True
                break
    return found
