"""`report`. It loads the engine only when it is asked."""

from deckodds.questions.question import question
from deckodds.questions.report.answer import ReportAnswer
from deckodds.questions.report.request import ReportRequest


@question(ReportRequest)
def report(request: ReportRequest) -> ReportAnswer:
    """How a deck plays and what to change, from its list alone."""
    from deckodds.questions.report.study import study

    return study(request)
