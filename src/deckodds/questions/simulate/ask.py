"""`simulate`. It loads the engine only when it is asked, since NumPy and LLVM load slowly."""

from deckodds.model.notes import Notes
from deckodds.questions.question import question
from deckodds.questions.scenario.situation import situation_of
from deckodds.questions.simulate.answer import SimulateAnswer
from deckodds.questions.simulate.request import SimulateRequest


@question(SimulateRequest)
def simulate(request: SimulateRequest) -> SimulateAnswer:
    """The chance of doing something in time, estimated by playing the games out."""
    from deckodds.questions.played.cards import check_goals, known_cards

    notes = Notes()
    situation = situation_of(request.scenario(), notes, is_played=True)
    cards = known_cards(situation, notes)
    check_goals(situation, cards.played)

    from deckodds.questions.simulate.study import play_out

    return play_out(request, situation, cards, notes)
