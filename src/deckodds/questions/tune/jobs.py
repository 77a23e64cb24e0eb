"""`ramp`, `draw` and `tutors` in a deck that has no such tag: the cards whose text does that."""

from deckodds.model.card_data import Reach
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted
from deckodds.query.finder import Finder

_JOBS = {"ramp": "RAMP", "draw": "DRAW", "draws": "DRAW", "tutor": "TUTOR", "tutors": "TUTOR"}
"""By the name of the `Role`, since reading effects is slow to load."""
_DEEDS = {
    "RAMP": "makes mana, lowers costs or puts lands onto the battlefield",
    "DRAW": "draws or sifts cards",
    "TUTOR": "searches the library for more than lands",
}
_MOST_NAMED = 40


def job_named(text: str) -> str | None:
    """The word as a tag, if it names a job."""
    word = text.lower().removeprefix("#")
    return word if word in _JOBS else None


def group_for(word: str, finder: Finder, reach: Reach, notes: Notes) -> str | None:
    """As --group takes it. None if no spell of the library does that job."""
    from deckodds.cards.card_effects import reading_of
    from deckodds.questions.simulate.roles import Role, roles_of

    role, names = Role[_JOBS[word]], []
    for card, facts in zip(finder.deck.cards, finder.facts(reach), strict=True):
        if facts and card.copies:
            reading = reading_of(facts)
            faces = zip(reading.faces, roles_of(reading, facts), strict=True)
            names += [card.name] * any(role in own and "land" not in f.types for f, own in faces)
    if not names:
        return None
    notes.assume(
        f"The deck has no tag {quoted(word)}, so that means the spells whose text "
        f"{_DEEDS[_JOBS[word]]}: {listed(names, most=_MOST_NAMED)}."
    )
    return f"{word}=[" + ", ".join(f'"{name}"' for name in names) + "]"
