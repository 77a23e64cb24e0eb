"""The headline of `manabase`, its remarks, what it assumed, and its warnings."""

from collections.abc import Sequence

from deckodds.cards.printed import BASIC_TYPES
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.optimize.lands.classes import ManaBase
from deckodds.optimize.lands.search import Finding
from deckodds.optimize.lands.shortlist import Shortlist
from deckodds.questions.manabase.answer import gain_in_words
from deckodds.questions.manabase.cuts import names_type
from deckodds.questions.manabase.trial_deck import TrialDeck
from deckodds.questions.played import cautions
from deckodds.questions.played.assumptions import assume_play
from deckodds.questions.played.gaps import Gaps
from deckodds.questions.scenario.notes import occasion, warn_of_idle_options
from deckodds.sim.tables.build import Tables

_MORE = "More games can tell smaller gains."


def _gain(found: Finding) -> str:
    return gain_in_words(*found.gain, is_tempo=found.tables.kinds.is_tempo)


def headline(found: Finding, trial: TrialDeck) -> str:
    if not found.changes:
        return "No swap of lands was found that can be told from luck"
    lands = counted(sum(change.copies for change in found.changes), "land")
    if found.tables.kinds.is_tempo:
        return f"Swap {lands}: {_gain(found)}"
    return f"Swap {lands}: the chance {occasion(trial.situation)} goes {_gain(found)}"


def remarks_on(found: Finding, base: ManaBase, *, has_cuts: bool, has_adds: bool) -> list[str]:
    if not has_cuts:
        return ["Every land of the deck is kept, so there was nothing to try."]
    if not has_adds or not (found.changes or found.searched):
        return ["No land that may come in looks better than those that may go, so none was tried."]
    if not found.changes:
        return [
            Message("No swap gained clearly in the search's {:,} games. {}", found.searched, _MORE)
        ]
    if not found.is_clear:
        best = listed([f"{n} {add} for {cut}" for cut, add, n in found.changes])
        return [
            Message("The likeliest change, {}, did not hold up: {}. {}", best, _gain(found), _MORE)
        ]
    lines = []
    if unsure := [change.add for change, gain in found.changes.items() if gain.interval[0] <= 0]:
        lines.append(
            f"These games alone are too few to confirm {listed([*dict.fromkeys(unsure)])}, whose "
            f"gain the search's {found.searched:,} others showed."
        )
    if painful := [change.add for change in found.changes if base.life[change.add]]:
        lines.append(f"The gain leaves out the life paid for {listed([*dict.fromkeys(painful)])}.")
    return lines


def add_notes(plain: TrialDeck, found: Finding, notes: Notes) -> None:
    """Adds the assumptions and warnings. `plain` has no new lands, so none is about one."""
    situation, tables, later = plain.situation, Tables(plain.setup), notes.assumptions
    notes.assumptions = []
    assume_play(situation, found.tables, found.skill, notes)
    notes.assumptions += later
    notes.assume(
        Message(
            "Lands are swapped one for one; {deckodds tune} finds how many to play. Nobody "
            "attacks them or punishes those that are not basic."
        )
    )
    if not tables.kinds.is_tempo:
        notes.assume("Only the goal counts, so a swap may make other spells harder to cast.")
        cautions.warn_of_goals(
            situation, plain.cards, tables, Gaps(plain.cards, plain.setup), notes
        )
    warn_of_idle_options(situation, notes)
    cautions.warn_of_cards(situation, plain.cards, tables.kinds, notes)


def warn_of_cuts(plain: TrialDeck, found: Finding, notes: Notes) -> None:
    """Warns of cuts whose cost the games cannot show."""
    cards = list(zip(plain.cards.played, plain.cards.readings, strict=True))
    gone = {change.cut for change in found.changes}
    if unread := [card.name for card, reading in cards if card.name in gone and reading.unread]:
        notes.warn(f"The gain leaves out what the unplayed text of {listed(unread)} is worth.")
    types = {card.name: card.faces[0].types for card in found.tables.setup.cards if card.faces}
    for word in BASIC_TYPES:
        lost = sum(
            n * ((word in types[cut]) - (word in types[add])) for cut, add, n in found.changes
        )
        if lost > 0 and (names := [card.name for card, each in cards if names_type(word, each)]):
            notes.warn(
                Message(
                    "The new list has fewer lands of the type {}, which unplayed text of {} "
                    "names. {protect} keeps a land.",
                    word.title(),
                    listed(names),
                )
            )


def name_untried(pool: Sequence[str], lands: Shortlist, notes: Notes) -> None:
    tried = {name for each in lands.adds for name in each.names}
    if untried := [name for name in pool if name not in tried]:
        notes.assume(
            f"Of the pool, these were not played, as their colours, speed and mana promise too "
            f"little: {listed(untried, most=20)}."
        )
