"""`tune --simulate`."""

from dataclasses import replace

from deckodds.model.notes import Notes
from deckodds.model.words import listed
from deckodds.optimize.counts.space import Range
from deckodds.optimize.counts.successive_halving import race, race_steps
from deckodds.optimize.libraries import spare_places
from deckodds.questions.played import cautions
from deckodds.questions.played.answer import not_played
from deckodds.questions.played.gaps import Gaps
from deckodds.questions.played.options import USUAL_GAMES
from deckodds.questions.scenario.situation import Situation
from deckodds.questions.tune.answer import TuneAnswer
from deckodds.questions.tune.outcome import best_of
from deckodds.questions.tune.ranges import counted_sets, one_either_way
from deckodds.questions.tune.request import TuneRequest
from deckodds.questions.tune.room import space_of
from deckodds.questions.tune.tournament import Tournament, name_of
from deckodds.sim.setup import Setup

_SPARES = "that do nothing for the question"


def tune_by_playing(
    request: TuneRequest, ranges: list[Range], situation: Situation, notes: Notes
) -> TuneAnswer:
    """The best counts for a goal that is played. With no ranges, it ranks the single changes."""
    tournament = Tournament(request, situation, notes)
    setup, tables, gaps = tournament.setup, tournament.tables, tournament.gaps
    idle = set(tables.idle_cards())
    is_steps = not ranges
    ranges = ranges or one_either_way(
        _cards_to_rank(setup, idle, gaps, situation, notes), situation
    )
    for each in ranges:
        if each.members <= idle and each.members.isdisjoint(gaps.lines):
            notes.warn(f"{each.name} is never played, and no goal counts it.")
    idle = idle.difference(*[each.members for each in ranges])
    spares = spare_places(setup.library, idle, gaps.lines)
    space = space_of(
        ranges, request.slots, len(spares), _SPARES, situation, notes, is_steps=is_steps
    )
    with tournament.player(space, spares) as player:
        result = (race_steps if is_steps else race)(player, space, request.games or USUAL_GAMES)
    copies = space.copies(best_of(result.finding, situation), situation.deal.copies)
    with_best = replace(situation, deal=replace(situation.deal, copies=copies))
    cautions.warn_of_goals(with_best, tournament.cards, tables, gaps, notes)
    _describe_room(setup, spares, notes)
    if any(len(each.members) > 1 for each in ranges):
        notes.assume(
            "A varied tag keeps its proportions; if it has cards with over 4 copies, such as basic "
            "lands, those change first."
        )
    return tournament.answer(result, player, space)


def _cards_to_rank(
    setup: Setup, idle: set[int], gaps: Gaps, situation: Situation, notes: Notes
) -> dict[str, frozenset[int]]:
    there = set(setup.library).union(*counted_sets(situation)) - idle - set(setup.commanders)
    # One card that is not played in full need not cost the others their verdict.
    if there - gaps.lines.keys() and (unplayed := gaps.among(setup.library)):
        notes.warn(
            f"{not_played(unplayed)}, and so {'is' if len(unplayed) == 1 else 'are'} not ranked."
        )
        there -= gaps.lines.keys()
    return {setup.cards[card].name: frozenset({card}) for card in sorted(there)}


def _describe_room(setup: Setup, spares: list[int], notes: Notes) -> None:
    names = list(dict.fromkeys(name_of(setup.library[at], setup) for at in spares))
    order = f", in this order: {listed(names, most=4)}" * bool(names)
    notes.assume(
        f"The deck keeps its size. Cards that come in take the place of those {_SPARES}{order}. "
        "Blanks fill in for cards that go."
    )
