"""What the searches that play games share, for a goal or for tempo: their cards and answer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted
from deckodds.optimize.counts.player import Player
from deckodds.optimize.counts.space import Counts, Space
from deckodds.optimize.counts.successive_halving import Race
from deckodds.optimize.libraries import cards_between
from deckodds.questions.played import cautions
from deckodds.questions.played.assumptions import assume_play, say_if_optimistic
from deckodds.questions.played.cards import check_goals, known_cards
from deckodds.questions.played.effort import admit_games, effort_of
from deckodds.questions.played.gaps import Gaps
from deckodds.questions.played.options import seed_or_new
from deckodds.questions.played.setups import setup_of
from deckodds.questions.scenario.situation import Situation
from deckodds.questions.tune.answer import Step, TuneAnswer, changes_text
from deckodds.questions.tune.outcome import Outcome, answer_of, best_of, estimate_of
from deckodds.questions.tune.request import TuneRequest
from deckodds.sim.crew import Crew
from deckodds.sim.setup import UNNAMED, Setup
from deckodds.sim.tables.build import Tables


def name_of(card: int, setup: Setup) -> str:
    return "unnamed" if setup.cards[card].name == UNNAMED else setup.cards[card].name


class Tournament:
    def __init__(self, request: TuneRequest, situation: Situation, notes: Notes) -> None:
        self._situation, self._notes = situation, notes
        self._request = request
        self.cards = known_cards(situation, notes)
        check_goals(situation, self.cards.played)
        self.setup = setup_of(situation, self.cards)
        self.tables, self.gaps = Tables(self.setup), Gaps(self.cards, self.setup)
        self._seed = seed_or_new(request.seed)

    @contextmanager
    def player(
        self, space: Space, spares: Sequence[int], stand_ins: Sequence[int] = ()
    ) -> Iterator[Player]:
        effort = effort_of(self._request)
        with Crew(self.tables, self._request.threads) as crew:
            yield Player(crew, effort, space, spares, stand_ins, self._seed, _admit)

    def answer(self, result: Race, player: Player, space: Space) -> TuneAnswer:
        request, situation, notes, setup = self._request, self._situation, self._notes, self.setup
        best = best_of(result.finding, situation)
        decks = map(player.setup, result.finding.scores)
        changed = {card for deck in decks for card in cards_between(setup, deck)}
        unplayed, changed_gaps = self.gaps.of_deck(changed), self.gaps.among(changed)
        assume_play(situation, self.tables, player.skill, notes)
        is_tempo = self.tables.kinds.is_tempo
        if result.finding.scores[best].value and not (unplayed or is_tempo):
            say_if_optimistic(setup, notes)
        cautions.warn_of_options(situation, self.tables, notes)
        cautions.warn_of_cards(situation, self.cards, self.tables.kinds, notes)
        if not changed_gaps:
            self._describe_best(player.setup(best))
        if result.finalists < len(result.finding.ranked):
            notes.assume(
                f"All decks play the same shuffles. The best {result.finalists} of the heats then "
                "play new ones, so that the luck which picked them is not in their "
                f"{'tempos' if is_tempo else 'chances'}."
            )
        else:
            notes.assume("All decks play the same shuffles.")
        ties, verdict = _verdict(result)
        steps = {
            counts: Step(**estimate_of(score), difference=worth, difference_interval=interval)
            for counts, (score, worth, interval) in result.steps.items()
        }
        outcome = Outcome(
            finding=result.finding,
            candidates=result.finding.tried,
            runners_up=result.finalists - 1,
            ties=ties,
            verdict=verdict,
            steps=steps if space.is_steps else None,
            behind=result.behind,
            games=player.games,
            seed=self._seed,
            gaps=unplayed,
            changed_gaps=changed_gaps,
            shows_cards=request.cards,
        )
        return answer_of(outcome, space, situation, notes)

    def _describe_best(self, best: Setup) -> None:
        changes = Counter(name_of(card, best) for card in best.library)
        changes.subtract(name_of(card, best) for card in self.setup.library)
        if changed := {card: change for card, change in changes.most_common() if change}:
            self._notes.assume(f"The best deck, card by card: {changes_text(changed)}.")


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
        sentences.append("More games may settle it, unless they are equal.")
    return len(close) + doubtful, " ".join(sentences) or "There is no other deck to choose."


def _may_be_as_good(dropped: Counts, result: Race) -> bool:
    """Whether a deck dropped in the heats may match the best, by their narrowest intervals."""
    best, scores = result.finding.ranked[0], result.finding.scores
    if dropped in result.behind:
        return result.behind[dropped][1] >= 0
    if dropped in result.steps:
        best_gains = result.steps[best].interval[0] if best in result.steps else 0
        return result.steps[dropped].interval[1] >= best_gains
    return max(scores[dropped].interval or [1]) >= min(scores[best].interval or [0])


def _admit(games: int) -> None:
    admit_games(games, "This search", Message("Lower {games}, or try fewer counts"), "tune")
