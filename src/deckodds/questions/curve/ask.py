"""`curve`. It loads the engine only when it is asked."""

from deckodds.questions.curve.answer import CurveAnswer
from deckodds.questions.curve.request import CurveRequest
from deckodds.questions.question import question


@question(CurveRequest)
def curve(request: CurveRequest) -> CurveAnswer:
    """Each spell's chance to be paid for on curve, and how to mend the mana base."""
    from deckodds.questions.curve.study import measure

    return measure(request)
