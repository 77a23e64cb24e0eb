"""`manabase`. It loads the engine only when it is asked."""

from deckodds.questions.manabase.answer import ManabaseAnswer
from deckodds.questions.manabase.request import ManabaseRequest
from deckodds.questions.question import question


@question(ManabaseRequest)
def manabase(request: ManabaseRequest) -> ManabaseAnswer:
    """The best lands to swap, what each swap gains, and the new list."""
    from deckodds.questions.manabase.advice import advise

    return advise(request)
