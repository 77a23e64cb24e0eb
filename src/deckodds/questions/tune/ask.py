"""`tune`. It loads NumPy and the simulator only when it is asked."""

from deckodds.model.errors import InputError, flag
from deckodds.model.notes import Notes
from deckodds.questions.question import question
from deckodds.questions.tune.answer import TuneAnswer
from deckodds.questions.tune.ranges import ranges_of
from deckodds.questions.tune.request import TuneRequest
from deckodds.questions.tune.typed import read_ranges, situation_with


@question(TuneRequest)
def tune(request: TuneRequest) -> TuneAnswer:
    """The numbers of copies that give the best chance, or what one more copy is worth."""
    notes = Notes()
    _check_options(request, notes)
    typed = read_ranges(request.vary)
    situation = situation_with(request, typed, notes)
    if situation.finder.is_poker:
        raise InputError("Poker's deck is fixed, so there is nothing to tune.", "game")
    ranges = ranges_of(typed, situation, notes)
    if request.simulate:
        from deckodds.questions.tune.simulated import tune_by_playing

        return tune_by_playing(request, ranges, situation, notes)

    from deckodds.questions.tune.exact import tune_exactly

    return tune_exactly(ranges, request.slots, situation, notes)


def _check_options(request: TuneRequest, notes: Notes) -> None:
    if request.slots is not None and not request.vary:
        raise InputError('--slots needs cards to share them, as in --vary "A=0..4".', "slots")
    if request.simulate:
        return
    for option in ("destroy_land_on", "discard_on"):
        if getattr(request, option):
            raise InputError(f"{flag(option)} needs the games played. Add --simulate.", option)
    for option in ("games", "seed", "careful", "opponents_pay", "cards"):
        if getattr(request, option) != getattr(TuneRequest, option):
            notes.warn(f"{flag(option)} changes nothing without --simulate: the count is exact.")
