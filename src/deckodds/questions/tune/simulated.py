"""`tune --simulate`."""

from collections import Counter
from dataclasses import replace

from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.questions.chance.situation import Situation
from deckodds.questions.gaps import not_played
from deckodds.questions.simulate import cautions, wording
from deckodds.questions.simulate.cards import check_goals, known_cards
from deckodds.questions.simulate.gaps import Gaps
from deckodds.questions.simulate.request import seed_or_new
from deckodds.questions.simulate.setups import cards_between, setup_of, spare_places
from deckodds.questions.tune.answer import Step, TuneAnswer, changes_text
from deckodds.questions.tune.playing import Player
from deckodds.questions.tune.racing import Race, race, race_steps
from deckodds.questions.tune.ranges import Range, counted_sets, one_either_way
from deckodds.questions.tune.reporting import Outcome, answer_of, best_of
from deckodds.questions.tune.request import TuneRequest
from deckodds.questions.tune.space import Counts, space_of
from deckodds.sim.crew import Crew
from deckodds.sim.practice import CAREFUL, USUAL
from deckodds.sim.setup import UNNAMED, Setup
from deckodds.sim.tables.build import Tables

_SPARES = "that do nothing for the question"


def tune_by_playing(
    request: TuneRequest, ranges: list[Range], situation: Situation, notes: Notes
) -> TuneAnswer:
    """With no ranges, it ranks the single changes."""
    cards = known_cards(situation, notes)
    check_goals(situation, cards.played)
    seed = seed_or_new(request.seed)
    setup = setup_of(request, situation, cards)
    tables = Tables(setup)
    idle = set(tables.idle_cards())
    is_steps = not ranges
    gaps = Gaps(cards, setup)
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
    with Crew(tables, request.threads) as crew:
        player = Player(crew, CAREFUL if request.careful else USUAL, space, spares, seed)
        result = (race_steps if is_steps else race)(player, space, request.games)
    best = best_of(result.finding, situation)
    deal = replace(situation.deal, copies=space.copies(best, situation.deal.copies))
    decks = map(player.setup, result.finding.scores)
    changed = {card for deck in decks for card in cards_between(setup, deck)}
    unplayed, changed_gaps = gaps.of_deck(changed), gaps.among(changed)
    wording.add_assumptions(request, situation, tables, player.skill, notes)
    if result.finding.scores[best].probability and not unplayed:
        wording.say_if_optimistic(setup, notes)
    cautions.warn_of_options(request, situation, tables, notes)
    cautions.warn_of_goals(replace(situation, deal=deal), cards, tables, gaps, notes)
    cautions.warn_of_cards(situation, cards, tables.kinds, notes)
    _describe_room(setup, spares, setup if changed_gaps else player.setup(best), notes)
    if any(len(each.members) > 1 for each in ranges):
        notes.assume(
            "A varied tag keeps its proportions; if it has cards with over 4 copies, such as basic "
            "lands, those change first."
        )
    if result.finalists < len(result.finding.ranked):
        notes.assume(
            f"All decks play the same shuffles. The best {result.finalists} of the heats then play "
            "new ones, so that the luck which picked them is not in their chances."
        )
    else:
        notes.assume("All decks play the same shuffles.")
    ties, verdict = _verdict(result)
    steps = {
        counts: Step(**score._asdict(), difference=worth, difference_interval=interval)
        for counts, (score, worth, interval) in result.steps.items()
    }
    outcome = Outcome(
        finding=result.finding,
        candidates=result.finding.tried,
        runners_up=result.finalists - 1,
        ties=ties,
        verdict=verdict,
        steps=steps if is_steps else None,
        behind=result.behind,
        games=player.games,
        seed=seed,
        gaps=unplayed,
        changed_gaps=changed_gaps,
        shows_cards=request.cards,
    )
    return answer_of(outcome, space, situation, notes)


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


def _describe_room(before: Setup, spares: list[int], best: Setup, notes: Notes) -> None:
    def name(card: int) -> str:
        return "unnamed" if before.cards[card].name == UNNAMED else before.cards[card].name

    names = list(dict.fromkeys(name(before.library[at]) for at in spares))
    order = f", in this order: {listed(names, most=4)}" * bool(names)
    notes.assume(
        f"The deck keeps its size. Cards that come in take the place of those {_SPARES}{order}. "
        "Blanks fill in for cards that go."
    )
    changes = Counter(map(name, best.library))
    changes.subtract(map(name, before.library))
    if changed := {card: change for card, change in changes.most_common() if change}:
        notes.assume(f"The best deck, card by card: {changes_text(changed)}.")


def _verdict(result: Race) -> tuple[int, str]:
    """How many decks cannot be told from the best, and that in words."""
    ranked = result.finding.ranked
    finalists, dropped = ranked[1 : result.finalists], ranked[result.finalists :]
    close = [counts for counts in finalists if result.behind[counts][1] >= 0]
    doubtful = sum(_may_be_as_good(counts, result) for counts in dropped)
    sentences = []
    if close:
        rivals = "the next" if len(close) == 1 else f"the next {len(close)}"
        rivals = rivals if close == finalists[: len(close)] else "another finalist"
        sentences.append(f"The best cannot be told from {rivals} in so many games.")
    elif finalists:
        sentences.append("The best is ahead of the other finalists by more than luck explains.")
    if doubtful:
        sentences.append(
            f"{counted(doubtful, 'deck')} dropped after fewer games may be as good as the best."
        )
    if close or doubtful:
        sentences.append("More --games may settle it, unless they are equal.")
    return len(close) + doubtful, " ".join(sentences) or "There is no other deck to choose."


def _may_be_as_good(dropped: Counts, result: Race) -> bool:
    """By the narrowest intervals that the two have."""
    best, scores = result.finding.ranked[0], result.finding.scores
    if dropped in result.behind:
        return result.behind[dropped][1] >= 0
    if dropped in result.steps:
        best_gains = result.steps[best].interval[0] if best in result.steps else 0
        return result.steps[dropped].interval[1] >= best_gains
    return max(scores[dropped].interval or [1]) >= min(scores[best].interval or [0])
