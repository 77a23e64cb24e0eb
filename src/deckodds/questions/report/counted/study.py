"""From a request for `report` to its counted answer."""

from collections.abc import Callable
from dataclasses import replace

from deckodds.model.errors import InputError
from deckodds.model.messages import CommandOnly, Message, OptionName
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.questions.report.counted import costs, pokemon, yugioh
from deckodds.questions.report.counted.answer import CountedReportAnswer
from deckodds.questions.report.counted.dealer import Dealer
from deckodds.questions.report.counted.sections import Counted
from deckodds.questions.report.request import ReportRequest
from deckodds.questions.scenario.notes import describe_library, describe_set_aside, describe_turns

_REPORTS: dict[str, Callable[[Dealer], Counted]] = {
    "yugioh": yugioh.counted_report,
    "pokemon": pokemon.counted_report,
    "lorcana": costs.lorcana,
    "hearthstone": costs.hearthstone,
    "starwars": costs.starwars,
    "onepiece": costs.onepiece,
}
_FOR_PLAY = ("turns", "seed", "opponents_pay", "careful", "threads", "max_mulligans", "games")


def counted_study(dealer: Dealer) -> CountedReportAnswer:
    notes, game = dealer.notes, dealer.game
    notes.assume(describe_turns(game))
    describe_set_aside(game, notes)
    headline, advice, sections = _REPORTS[game.name](dealer)
    describe_library(dealer.deck, game, notes)
    mulligans = ", and take no mulligan unless they say so" * bool(game.most_mulligans)
    notes.assume(f"The counted chances are exact. They play no card{mulligans}.")
    if unknown := dealer.unknown:
        headline += f" (no card data for {counted(len(unknown), 'name')})"
        dealer.finder.check_spelling(at for at, facts in enumerate(dealer.facts) if not facts)
        notes.warn(
            Message(
                "With no card data, these have no type or cost in the report: {}.{} Correct any "
                "misspelt name, or {}.",
                listed(unknown),
                dealer.finder.explain(unknown),
                game.how_to_get_cards,
            )
        )
    return CountedReportAnswer(
        headline=headline,
        advice=advice,
        counts=[section for section in sections if section.rows],
        game=game.name,
        deck_size=dealer.deck.size,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def alone(request: ReportRequest, answer: CountedReportAnswer) -> CountedReportAnswer:
    """The counted answer as the whole report. Options for played games are refused or warned of."""
    for option in ("compare", "against"):
        if getattr(request, option) is not None:
            raise InputError(
                Message(
                    "{} compares tempo, and this deck is not played for that. Ask "
                    "{deckodds chance} for a goal{}.",
                    OptionName(option),
                    CommandOnly(', with {compare} "+1 A, -1 B"'),
                ),
                option,
            )
    notes = Notes(warnings=list(answer.warnings))
    for option in _FOR_PLAY:
        if getattr(request, option) != getattr(ReportRequest, option):
            notes.warn(Message("{} changes nothing here: the count is exact.", OptionName(option)))
    if request.on_the_draw:
        notes.warn(Message("{on_the_draw} changes nothing here: the report gives both seats."))
    return replace(answer, warnings=notes.warnings)
