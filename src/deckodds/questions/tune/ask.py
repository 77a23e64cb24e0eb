"""`tune`. It loads NumPy and the simulator only when it is asked."""

from deckodds.model.errors import InputError
from deckodds.model.messages import CommandOnly, Message, OptionName, OptionValue
from deckodds.model.notes import Notes
from deckodds.questions.question import question
from deckodds.questions.tune.answer import TuneAnswer
from deckodds.questions.tune.range_syntax import read_ranges
from deckodds.questions.tune.ranges import ranges_of
from deckodds.questions.tune.request import TuneRequest
from deckodds.questions.tune.room import size_range
from deckodds.questions.tune.varied_cards import varied_scenario

_OF_THE_OPPONENT = ("destroy_land_on", "discard_on")
_FOR_A_GOAL = ("draws", "extra_draws", "looks", "holding", "gone", "given", *_OF_THE_OPPONENT)


@question(TuneRequest)
def tune(request: TuneRequest) -> TuneAnswer:
    """The numbers of copies with the best chance or tempo, or what one more copy is worth."""
    notes = Notes()
    _check_options(request)
    situation, typed, typed_size = varied_scenario(request, read_ranges(request.vary), notes)
    if situation.finder.is_poker:
        raise InputError("Poker's deck is fixed, so there is nothing to tune.", "game")
    size = typed_size and size_range(typed_size, situation, notes)
    if request.is_for_tempo:
        from deckodds.questions.tune.tempo import tune_for_tempo

        return tune_for_tempo(request, typed, situation, notes)
    ranges = ranges_of(typed, situation, notes)
    if situation.finder.is_played:
        from deckodds.questions.tune.simulated import tune_by_playing

        return tune_by_playing(request, ranges, situation, notes)

    from deckodds.questions.tune.exact import tune_exactly

    _check_counted(request, notes)
    return tune_exactly(ranges, size, request.slots, situation, notes)


def _is_given(request: TuneRequest, option: str) -> bool:
    value = getattr(request, option)
    return value not in (getattr(TuneRequest, option), [])


def _check_options(request: TuneRequest) -> None:
    if request.slots is not None and not request.vary:
        raise InputError(
            Message("{slots} needs cards to share them{}.", CommandOnly(', as in {vary} "A=0..4"')),
            "slots",
        )
    if not request.is_for_tempo:
        if request.turns is not None:
            raise InputError(
                Message(
                    "{turns} is the length of a whole game, which has no query. For a query's "
                    "deadline, give {turn}."
                ),
                "turns",
            )
        return
    opening = "With no query, whole games are played for tempo"
    if request.turn is not None:
        raise InputError(
            Message("{}, and {turn} is a query's deadline. Give {turns}.", opening), "turn"
        )
    if request.simulate is False:
        raise InputError(f"{opening}, which cannot be counted. Give a query.", "simulate")
    for option in _FOR_A_GOAL:
        if _is_given(request, option):
            raise InputError(
                Message(
                    "{}, and they take no {}. Leave it out, or give a query.",
                    opening,
                    OptionName(option),
                ),
                option,
            )


def _check_counted(request: TuneRequest, notes: Notes) -> None:
    for option in _OF_THE_OPPONENT:
        if _is_given(request, option):
            raise InputError(
                Message(
                    "{} needs the games played. {}.", OptionName(option), OptionValue("simulate")
                ),
                option,
            )
    for option in ("games", "seed", "careful", "opponents_pay", "cards"):
        if _is_given(request, option):
            notes.warn(
                Message(
                    "{} changes nothing without {simulate}: the count is exact.", OptionName(option)
                )
            )
