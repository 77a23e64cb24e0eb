"""Plays the games of `simulate`, and turns their totals into its answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from deckodds.cards.card_effects import effect_lines
from deckodds.model.effects import Ability, Counters, Evolves, Trigger
from deckodds.model.errors import InputError
from deckodds.model.goal import counts_of, operands_of
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.terms import terms_of
from deckodds.model.words import counted, quoted
from deckodds.optimize.libraries import cards_between
from deckodds.questions.played import cautions
from deckodds.questions.played.answer import TracedTurn, caveat, no_verdict
from deckodds.questions.played.assumptions import assume_play, say_if_optimistic
from deckodds.questions.played.cards import KnownCards
from deckodds.questions.played.effort import effort_of
from deckodds.questions.played.gaps import Gaps
from deckodds.questions.played.options import seed_or_new
from deckodds.questions.played.setups import check_can_start, compared, moved_to, setup_of
from deckodds.questions.scenario.notes import occasion
from deckodds.questions.scenario.situation import Situation
from deckodds.questions.simulate import answer
from deckodds.questions.simulate.request import SimulateRequest
from deckodds.show.numbers import between, percent
from deckodds.sim.crew import Crew, Skill
from deckodds.sim.intervals import paired, wilson
from deckodds.sim.player.games import Outcome
from deckodds.sim.practice import practised
from deckodds.sim.progress import WATCHER
from deckodds.sim.rules.goal import Reason
from deckodds.sim.runs import Results, run
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.build import Assignment, Tables
from deckodds.sim.traces import replay, story_of

_NOTHING = Ability(Trigger.SPELL, ())

_REASONS = {
    Reason.MISSING: "missing card",
    Reason.TOO_MANY: "too many",
    Reason.WRONG_COLOURS: "wrong colours",
    Reason.GAME_LOST: "lost the game",
}
_FULL_PARTS = 4
"""More parts than this share the games of so many."""
_MOST_PARTS = 60
_LATER_ROWS = 2
"""Past the deadline, where the player has moves to make."""
_EARLY_TURNS, _LATER_TURNS, _PLAIN_TURNS = 10_000, 5_000, 200_000
"""The turns that a row's games add up to: before the deadline, after it, and with no moves."""
_FEWEST_ROW_GAMES, _MOST_ROW_GAMES, _ROW_STUDIED = 250, 20_000, 1_000
_ENOUGH_HANDS = 2_000
STUDIED = 5_000
"""The games that give the averages and the reasons for failure."""


def play_out(
    request: SimulateRequest, situation: Situation, cards: KnownCards, notes: Notes
) -> answer.SimulateAnswer:
    seed, setup = seed_or_new(request.seed), setup_of(situation, cards)
    check_can_start(setup)
    turns = [turn for turn in range(1, setup.last_row + 1) if turn != setup.latest]
    alone = _each_alone(setup, notes)
    tables = Tables(setup, [*alone, *[moved_to(turn, setup, situation) for turn in turns]])
    main, parts, rows = (
        tables.tasks[0],
        tables.tasks[1 : len(alone) + 1],
        tables.tasks[len(alone) + 1 :],
    )
    if tables.plays_matter:
        rows = [row for row in rows if row.setup.latest <= setup.latest + _LATER_ROWS]
    decks, gaps, changed = [main], Gaps(cards, setup), set[int]()
    if request.compare is not None:
        other = compared(setup, situation, tables.idle_cards(), gaps.lines, notes)
        changed = cards_between(setup, other)
        check_can_start(other)
        decks.append(main.with_library(other.library))
    effort = effort_of(request)
    with Crew(tables, request.threads) as crew:
        skill = practised(crew, decks, effort, [*parts, *rows])
        WATCHER.get().begins("")
        results = run(crew, skill, main, request.games, seed, STUDIED)
        estimate = _estimate(results, request)
        others = [run(crew, skill, each, request.games, seed, STUDIED) for each in decks[1:]]
        traces = _traces(request, crew, skill, results, seed)
        each_alone = _parts(request, crew, skill, parts, seed)
        by_turn = _rows(request, crew, skill, rows, seed)
    by_turn |= {setup.latest: results} if 0 < setup.latest <= setup.last_row else {}
    if results.games < request.games:
        notes.assume(f"{results.games:,} of the {request.games:,} games met the condition.")
    if (
        setup.keep
        and len(setup.bottoms) > 1
        and not results.mulligans[0]
        and results.games >= _ENOUGH_HANDS
    ):
        notes.warn(f"No first hand met the rule {quoted(request.keep or '')}. Check it.")
    unplayed, reason = gaps.of_deck(changed), no_verdict(gaps.among(changed))
    if reason:
        notes.warn(f"The comparison gives no verdict: {reason}")
    assume_play(situation, tables, skill, notes)
    if results.wins and not unplayed:
        say_if_optimistic(setup, notes)
    _assume_of_rows(request, tables, notes)
    if request.target != SimulateRequest.target:
        notes.warn(
            Message("{target} changes nothing: a simulation does not look for the copies needed.")
        )
    cautions.warn_of_options(situation, tables, notes)
    cautions.warn_of_goals(situation, cards, tables, gaps, notes)
    cautions.warn_of_cards(situation, cards, tables.kinds, notes)
    card_rows = _card_rows(situation, cards)
    whole = [answer.Part(**asdict(estimate), query=setup.goal.text)]
    caption = f"{occasion(situation)} (95% interval {between(estimate.interval)})"
    return answer.SimulateAnswer(
        headline=f"About {percent(estimate.probability)} {caption}{caveat(unplayed)}",
        caption=caption,
        **asdict(estimate),
        seed=seed,
        player=effort.name,
        practice=skill.games,
        game=situation.game.name,
        deck_size=situation.deck.size,
        turn=setup.latest if setup.last_row else None,
        parts=whole if operands_of(setup.goal)[0] is setup.goal else each_alone,
        by_turn=_by_turn(request, by_turn, notes),
        mulligans=[
            answer.MulliganRow(request.mulligans + more, games / results.games)
            for more, games in enumerate(results.mulligans)
            if any(results.mulligans[more:]) or not setup.chooses_hand
        ],
        failures=_failures(main, results),
        cards=card_rows,
        cards_with_effects=sum(
            row.copies
            for row, card in zip(card_rows, cards.played, strict=False)
            if _has_effects(card)
        ),
        compare=_comparison(request, results, others[0], reason) if others else None,
        traces=traces,
        not_played_in_full=unplayed,
        shows_cards=request.cards,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _estimate(results: Results, request: SimulateRequest) -> answer.Estimate:
    wins, games = results.wins, results.games
    if not games:
        raise InputError(
            Message(
                "The condition {} held in none of {}. Ask for less in {given}, or play more games.",
                quoted(request.given or ""),
                counted(request.games, "game"),
            ),
            "given",
        )
    return answer.Estimate(wins / games, list(wilson(wins, games)), games)


def _each_alone(setup: Setup, notes: Notes) -> list[Setup]:
    """A setup for each part of a goal that has several."""
    parts = operands_of(setup.goal)
    if len(parts) > _MOST_PARTS:
        notes.warn(f"With more than {_MOST_PARTS} parts, the chance of each alone is left out.")
    if parts[0] is setup.goal or len(parts) > _MOST_PARTS:
        return []
    turns = [[c.when for c in counts_of(part) if isinstance(c.when, int)] for part in parts]
    return [
        replace(setup, goal=part, latest=max(own, default=0))
        for part, own in zip(parts, turns, strict=True)
    ]


def _parts(
    request: SimulateRequest, crew: Crew, skill: Skill, tasks: Sequence[Assignment], seed: int
) -> list[answer.Part]:
    """The chance of each part of the goal, played for by itself on the same shuffles."""
    games = request.games
    if request.given is None and tasks:
        games = min(games, max(1_000, games * _FULL_PARTS // len(tasks)))
    found = []
    for number, task in enumerate(tasks, 1):
        WATCHER.get().begins(f"for goal {number} alone")
        results = run(crew, skill, task, games, seed)
        if results.games:
            estimate = _estimate(results, request)
            found.append(answer.Part(**asdict(estimate), query=task.setup.goal.text))
    return found


def _rows(
    request: SimulateRequest, crew: Crew, skill: Skill, tasks: Sequence[Assignment], seed: int
) -> dict[int, Results]:
    """The results by turn. Each turn has games of its own, played for that turn."""
    tables, found = crew.tables, {}
    for task in tasks:
        turn = task.setup.latest
        WATCHER.get().begins(f"for turn {turn}")
        turns = _EARLY_TURNS if turn < tables.setup.latest else _LATER_TURNS
        games = (turns if tables.has_choices else _PLAIN_TURNS) // turn
        games = min(request.games, _MOST_ROW_GAMES, max(_FEWEST_ROW_GAMES, games))
        found[turn] = run(crew, skill, task, games, seed, _ROW_STUDIED)
    return found


def _by_turn(
    request: SimulateRequest, results: dict[int, Results], notes: Notes
) -> list[answer.TurnRow]:
    if not all(each.studied for each in results.values()):
        notes.warn("The table by turn leaves out the turns by which the condition never held.")
    return [
        answer.TurnRow(
            **asdict(_estimate(each, request)),
            turn=turn,
            lands=each.lands / each.studied,
            mana=each.mana / each.studied,
        )
        for turn, each in sorted(results.items())
        if each.studied
    ]


def _reason(reason: Reason, setup: Setup) -> str:
    return terms_of(setup.game).shortage if reason is Reason.LITTLE_MANA else _REASONS[reason]


def _failures(task: Assignment, results: Results) -> list[answer.Failure]:
    found: Counter[tuple[str, str]] = Counter()
    for (node, reason), games in results.failures.items():
        found[_reason(reason, task.setup), _text_of(task, node)] += games
    # Scaled, so that they add up to the failures of all the games.
    failed = 1 - results.wins / results.games
    return [
        answer.Failure(reason, query, failed * games / found.total())
        for (reason, query), games in found.most_common()
    ]


def _text_of(task: Assignment, node: int) -> str:
    return task.goals.meanings[node].text or task.setup.goal.text


def _card_rows(situation: Situation, cards: KnownCards) -> list[answer.CardRow]:
    return [
        answer.CardRow(
            card.name, card.copies + played.is_commander, effect_lines(reading), [*reading.unread]
        )
        for card, played, reading in zip(situation.deck.cards, *cards[:2], strict=False)
    ]


def _has_effects(card: PlayedCard) -> bool:
    """Whether the card does anything here. Loyalty and evolving do not count by themselves."""
    effects = [each for face in card.faces for each in face.effects if each != _NOTHING]
    return any(not isinstance(each, Counters | Evolves) for each in effects)


def _comparison(
    request: SimulateRequest, before: Results, after: Results, reason: str | None
) -> answer.Comparison:
    estimate = _estimate(after, request)
    return answer.Comparison(
        **asdict(estimate),
        changes=" ".join((request.compare or "").split()),
        difference=estimate.probability - before.wins / before.games,
        difference_interval=list(paired(before.beside(after))),
        no_verdict=reason,
    )


def _traces(
    request: SimulateRequest, crew: Crew, skill: Skill, results: Results, seed: int
) -> list[answer.Trace]:
    if not request.trace:
        return []
    main, traces = crew.tables.tasks[0], []
    numbers = np.flatnonzero(results.outcomes != Outcome.NOT_COUNTED)[: request.trace].tolist()
    for played in replay(crew, skill, main, seed, numbers):
        node, reason = played.blame
        won = played.outcome is Outcome.WON
        result = (
            "the goal is met"
            if won
            else f"failed, {_reason(reason, main.setup)} for {quoted(_text_of(main, node))}"
        )
        turns = [TracedTurn(*each) for each in story_of(crew.tables, played).items()]
        traces.append(answer.Trace(played.number + 1, won, result, turns))
    return traces


def _assume_of_rows(request: SimulateRequest, tables: Tables, notes: Notes) -> None:
    if tables.has_choices and tables.setup.last_row:
        notes.assume("The table by turn plays for each other turn by itself, in fewer games.")
    if request.games > STUDIED:
        notes.assume(
            f"The averages and the reasons for failure are from the first {STUDIED:,} games."
        )
