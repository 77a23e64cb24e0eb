"""Checks the quick player against the careful one, on the costs where it most likely fell short."""

from collections.abc import Sequence

from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.questions.curve.answer import Spell
from deckodds.questions.curve.playing import Decks
from deckodds.questions.curve.spells import Castable
from deckodds.sim.players import Trial
from deckodds.sim.watching import WATCHER

_GAMES = 500
_WEAKEST, _RAMP_TURN = 2, 5
MOST_REPLAYS = _WEAKEST + 2
_CLEARLY, _WORTH_A_WARNING = 2, 0.005
"""So many standard errors above so much."""


def _suspects(decks: Decks, rows: Sequence[Spell]) -> list[Castable]:
    """Misplays make a cost look weak, even with its lands; and a late one shows missed ramp."""
    spells = {group[0].name: group[0] for group in decks.groups}
    own = [row for row in rows if row.name in spells]
    names = [row.name for row in own[:_WEAKEST]]
    names.append(min(own, key=lambda row: row.with_lands or 0).name)
    names.append(min(own, key=lambda row: abs(row.turn - _RAMP_TURN)).name)
    return [spells[name] for name in dict.fromkeys(names)]


def _is_clear(trial: Trial) -> bool:
    return trial.loss - _CLEARLY * trial.error > _WORTH_A_WARNING


def misplayed(decks: Decks, rows: Sequence[Spell], notes: Notes) -> list[Castable]:
    """A spell of each cost that needs the careful player. `rows` have the weakest first."""
    WATCHER.get().begins("to check the player")
    suspects = _suspects(decks, rows)
    trials = [Trial().plus(decks.careful(each), decks.quick(each), _GAMES) for each in suspects]
    whole = sum(trials, Trial())
    notes.assume(
        f"The player follows rules of thumb, which can miss a clever line. In a trial of "
        f"{whole.games:,} games on {counted(len(trials), 'cost')} {whole.score}."
    )
    found = [spell for spell, trial in zip(suspects, trials, strict=True) if _is_clear(trial)]
    if found or _is_clear(whole):
        names = listed([spell.name for spell in found])
        notes.warn(
            "This deck has lines that rules of thumb miss, so a spell may read a few points low. "
            + f"The games for {names} were played again with care. " * bool(found)
            + "Add --careful to play them all so, which takes ten times as long or more."
        )
    return found
