"""`report`. It loads the engine only when it is asked."""

from deckodds.cards.data.lookup import Lookup
from deckodds.model.notes import Notes
from deckodds.model.terms import WITH_RESOURCES
from deckodds.questions.question import question
from deckodds.questions.report.answer import ReportAnswer
from deckodds.questions.report.counted.answer import CountedReportAnswer
from deckodds.questions.report.counted.dealer import Dealer
from deckodds.questions.report.counted.study import alone, counted_study
from deckodds.questions.report.request import ReportRequest
from deckodds.questions.scenario.library import library_of


@question(ReportRequest)
def report(request: ReportRequest) -> ReportAnswer | CountedReportAnswer:
    """How a deck plays and what to change, from its list alone."""
    _, game = library_of(request, Lookup(Notes()), Notes())
    if not game.has_own_cards:
        return _played(request)
    dealer = Dealer(request, Notes())
    counted = counted_study(dealer)
    is_playable = any(dealer.facts) and (request.allow_unknown or not dealer.unknown)
    if game.name not in WITH_RESOURCES or not is_playable:
        return alone(request, counted)
    return _played(request).with_counts(counted)


def _played(request: ReportRequest) -> ReportAnswer:
    from deckodds.questions.report.study import study

    return study(request)
