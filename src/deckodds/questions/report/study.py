"""From a request for `report` to its answer."""

from collections import Counter
from dataclasses import replace

import numpy as np

from deckodds.cards.reading import effect_lines
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes
from deckodds.model.words import listed
from deckodds.questions.chance.situation import Situation
from deckodds.questions.chance.wording import occasion
from deckodds.questions.gaps import caveat, no_verdict
from deckodds.questions.mulligan.habits import rule_steps, rule_words
from deckodds.questions.report import answer, contents, versions
from deckodds.questions.report.diary import Diary
from deckodds.questions.report.findings import findings_of
from deckodds.questions.report.request import ReportRequest
from deckodds.questions.simulate import cautions, wording
from deckodds.questions.simulate.admitting import admit_games
from deckodds.questions.simulate.answer import TracedTurn
from deckodds.questions.simulate.cards import KnownCards, known_cards
from deckodds.questions.simulate.gaps import Gaps
from deckodds.questions.simulate.request import seed_or_new
from deckodds.questions.simulate.setups import setup_of
from deckodds.questions.whole_games import whole_games
from deckodds.show.numbers import percent, tempo_between
from deckodds.sim.crew import Crew, Skill
from deckodds.sim.intervals import gain_of, wilson
from deckodds.sim.practice import CAREFUL, USUAL, practised
from deckodds.sim.rules.state import CROWD
from deckodds.sim.runs import Results, run
from deckodds.sim.tables.build import Assignment, Tables
from deckodds.sim.tables.codes import NONE
from deckodds.sim.traces import replay, story_of
from deckodds.sim.trials import Trial
from deckodds.sim.watching import WATCHER

_WORK, _FEWEST_GAMES, _MOST_GAMES = 1_500_000, 400, 20_000
_STUDIED = 20_000
"""The most games that give the tables and the experiments."""


def study(request: ReportRequest) -> answer.ReportAnswer:
    notes = Notes()
    second = versions.second_deck(request, notes)
    more = [replace(card, copies=0) for card in second.cards] if second else []
    asked, situation = whole_games(request, request.turns, notes, more, trace=0)
    cards = known_cards(situation, notes)
    setup = setup_of(asked, situation, cards)
    _check_playable(cards)
    gaps = Gaps(cards, setup)
    changes = None
    if second or request.compare is not None:
        changes = (
            versions.changes_to(second, situation, setup)
            if second
            else versions.changes_asked(situation, setup)
        )
        size = versions.check_size(setup, changes, "against" if second else "compare")
        if size != len(setup.library):
            notes.warn(f"The changed library has {size} cards, not {len(setup.library)}.")
    rock = len(setup.cards) if situation.game.has_commander else None
    setup = replace(setup, cards=[*setup.cards, *[versions.ROCK] * (rock is not None)])
    experiments = versions.experiments_for(setup, cards, gaps.lines, rock)
    admit_games(
        (2 + len(experiments)) * (request.games or 0), "This report", "Lower --games", "report"
    )
    tables, seed = Tables(setup), seed_or_new(request.seed)
    libraries = [versions.changed(setup, each.copies) for each in experiments]
    libraries += [] if changes is None else [versions.changed(setup, changes)]
    slots = max(map(len, [setup.library, *libraries]))
    main, *others = (
        tables.tasks[0].with_library([*each, *[NONE] * (slots - len(each))])
        for each in (setup.library, *libraries)
    )
    with Crew(tables, request.threads) as crew:
        # The deck itself gets half of the practice.
        tasks = [main] * max(1, len(others)) + others
        skill = practised(crew, tasks, CAREFUL if request.careful else USUAL)
        games = request.games or skill.affords(_WORK, _FEWEST_GAMES, _MOST_GAMES)
        WATCHER.get().begins("")
        results = run(crew, skill, main, games, seed, journaled=_STUDIED)
        rival = None
        if changes is not None:
            WATCHER.get().begins("with the changes")
            rival = run(crew, skill, others[-1], games, seed, journaled=_STUDIED)
        first = results if games <= _STUDIED else run(crew, skill, main, _STUDIED, seed)
        trial, tried = Trial(crew, skill, main, first, seed), []
        for each, other in zip(experiments, others, strict=False):
            WATCHER.get().begins(f"with {each.topic}")
            text = versions.changes_text(setup, each.copies)
            tried.append(answer.Experiment(each.topic, text, *trial.gain(other.library)))
        traces = _samples(crew, skill, main, results, seed, request.trace)
    diary = Diary(tables, results)
    figures = _figures(diary, tables, situation, cards, results)
    moved = {card for card, number in (changes or {}).items() if number}
    comparison = None
    if rival and changes is not None:
        reason = no_verdict(gaps.among(moved))
        if reason:
            notes.warn(f"The comparison gives no verdict: {reason}")
        difference, interval = gain_of(results, rival)
        comparison = answer.Comparison(
            **vars(_figures(Diary(tables, rival), tables, situation, cards, rival)),
            changes=versions.changes_text(setup, changes) or "no change",
            deck_size=len(setup.library) + changes.total(),
            difference=difference,
            difference_interval=interval,
            no_verdict=reason,
        )
    wording.add_assumptions(asked, situation, tables, skill, notes)
    cautions.warn_of_cards(situation, cards, tables.kinds, notes)
    rows, looks = _card_rows(tables, cards, diary), contents.looks_of(setup, tables.kinds)
    _add_notes(tables, cards, results, notes, has_looks=bool(looks))
    unplayed, tempo = gaps.of_deck(moved), figures.tempo
    return answer.ReportAnswer(
        headline=f"A tempo of about {tempo.mean:.1f} {occasion(situation)} (95% interval "
        f"{tempo_between(tempo.interval)}){caveat(unplayed)}",
        advice=findings_of(diary, figures, tried, rows, looks),
        **vars(figures),
        experiments=tried,
        compare=comparison,
        curve=contents.curve_of(setup),
        groups=contents.groups_of(setup, cards),
        looks=looks,
        cards=rows,
        not_played_in_full=unplayed,
        traces=traces,
        turns=setup.latest,
        games=games,
        seed=seed,
        practice=skill.games,
        game=situation.game.name,
        deck_size=situation.deck.size,
        shows_cards=request.cards,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _check_playable(cards: KnownCards) -> None:
    if not any(face.cost for face in cards.faces):
        raise InputError(
            "The deck has no spell with a known mana cost. Give a whole Magic list with --deck, or "
            'real cards, as in --copies "24 Forest, 36 Grizzly Bears".',
            "deck",
        )


def _figures(
    diary: Diary, tables: Tables, situation: Situation, cards: KnownCards, results: Results
) -> answer.Figures:
    setup, games = tables.setup, results.games
    kept = [
        answer.HandsKept(taken, setup.hand - setup.bottoms[taken], number / games)
        for taken, number in enumerate(results.mulligans)
        if any(results.mulligans[taken:])
    ]
    rows = [row for row, _ in rule_steps(tables, situation, cards, results)]
    taking = games - results.mulligans[0]
    mulligans = answer.Mulligans(
        taking / games, list(wilson(taking, games)), kept, rule_words(rows), rows
    )
    return answer.Figures(
        diary.tempo(), diary.rows(), diary.commanders(), diary.trouble(), mulligans
    )


def _card_rows(tables: Tables, cards: KnownCards, diary: Diary) -> list[answer.CardRow]:
    setup, rows = tables.setup, []
    for at, copies in sorted(Counter([*setup.library, *setup.commanders]).items()):
        card, reading, row = (
            setup.cards[at],
            cards.readings[at],
            tables.rows[tables.kinds.of_card[at]],
        )
        uses = tables.draft.abilities[row.in_hand.start : row.in_hand.stop]
        is_cast = any(use.is_usual and not use.is_idle for use in uses) and not row.has_land
        wait = diary.wait_of(at) if is_cast and not card.is_commander else None
        has_x = any("X" in face.cost.symbols for face in card.faces if face.cost)
        # Tempo has little use for a spell that scores nothing, and saves one with X on purpose.
        is_chosen = wait and wait.reason in ("other spells first", "held back")
        if wait and (has_x or (is_chosen and not card.scoring)):
            wait = wait._replace(late=None, reason=None)
        rows.append(
            answer.CardRow(
                *(
                    card.name,
                    copies,
                    card.mana_value,
                    contents.role_names(cards, at),
                    bool(card.scoring),
                ),
                *(wait or (None, None, None)),
                *(effect_lines(reading), list(reading.unread)),
            )
        )
    return rows


def _samples(
    crew: Crew, skill: Skill, task: Assignment, results: Results, seed: int, number: int
) -> list[answer.SampleGame]:
    """Evenly from the worst game to the best, so that a single one is the median."""
    order = np.argsort(results.tempos[:_STUDIED], kind="stable")
    places = {(2 * at + 1) * len(order) // (2 * number) for at in range(number)}
    return [
        answer.SampleGame(
            played.number + 1,
            int(results.tempos[played.number]),
            [TracedTurn(*each) for each in story_of(crew.tables, played).items()],
        )
        for played in replay(crew, skill, task, seed, [int(order[at]) for at in sorted(places)])
    ]


def _add_notes(
    tables: Tables, cards: KnownCards, results: Results, notes: Notes, *, has_looks: bool
) -> None:
    if shortcuts := contents.shortcuts_of(tables.setup, cards):
        notes.warn(
            f"Tempo counts only what is cast, so it does not value the plan of {listed(shortcuts, most=3)}. "
            "To measure that, ask `deckodds simulate` for the deck's own goal."
        )
    if has_looks:
        notes.assume("A look at the top is counted over the whole library but that one card.")
    if results.games > _STUDIED:
        notes.assume(f"All but the tempo and the mulligans is from the first {_STUDIED:,} games.")
    most = tables.tasks[0].most_tempo
    for games, event in (
        (results.stopped, f"were stopped with more than {CROWD} permanents, and scored no further"),
        (results.wins, f"reached {most}, the most that one game scores"),
    ):
        if games:
            notes.assume(f"{percent(games / results.games)} of the games {event}.")
