"""From a request for `report` to its answer."""

from collections import Counter
from dataclasses import replace

from deckodds.cards.card_effects import effect_lines
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import listed
from deckodds.optimize.libraries import is_land
from deckodds.questions.mulligan.habits import SWAPS_WATCHED, rule_words
from deckodds.questions.played import cautions
from deckodds.questions.played.answer import caveat, no_verdict
from deckodds.questions.played.assumptions import assume_play
from deckodds.questions.played.cards import KnownCards, known_cards, no_spell_error
from deckodds.questions.played.gaps import Gaps
from deckodds.questions.played.setups import setup_of
from deckodds.questions.report import answer, contents, versions
from deckodds.questions.report.diary import Diary
from deckodds.questions.report.findings import findings_of
from deckodds.questions.report.games import STUDIED, Version, play
from deckodds.questions.report.request import ReportRequest
from deckodds.questions.scenario.notes import occasion
from deckodds.questions.scenario.situation import situation_of
from deckodds.show.numbers import percent, tempo_between
from deckodds.sim.intervals import gain_of, wilson
from deckodds.sim.rules.state import CROWD
from deckodds.sim.runs import Results
from deckodds.sim.setup import Setup
from deckodds.sim.tables.build import Tables


def study(request: ReportRequest) -> answer.ReportAnswer:
    notes = Notes()
    second = versions.second_deck(request, notes)
    more = [replace(card, copies=0) for card in second.cards] if second else []
    situation = situation_of(request.scenario(), notes, is_played=True, for_tempo=True, more=more)
    cards = known_cards(situation, notes)
    if not any(face.cost for face in cards.faces):
        raise no_spell_error(situation.game)
    setup = setup_of(situation, cards)
    gaps, changes = Gaps(cards, setup), versions.changes_of(second, situation, setup, notes)
    rock = len(setup.cards) if situation.game.has_commander else None
    setup = replace(setup, cards=[*setup.cards, *[versions.ROCK] * (rock is not None)])
    tables = Tables(setup)
    shortcuts = contents.shortcuts_of(setup, cards)
    # What tempo gains is no advice for a deck that plays for something else.
    experiments = [] if shortcuts else versions.experiments_for(setup, cards, gaps.lines, rock)
    games = play(request, situation, cards, tables, experiments, changes)
    diary = Diary(tables, games.own.results)
    figures = _figures(diary, setup, games.own)
    moved = {card for card, number in (changes or {}).items() if number}
    comparison = None
    if games.rival and changes is not None:
        difference, interval = gain_of(games.own.results, games.rival.results)
        comparison = answer.Comparison(
            **vars(_figures(Diary(tables, games.rival.results), setup, games.rival)),
            changes=versions.changes_text(setup, changes) or "no change",
            deck_size=len(setup.library) + changes.total(),
            difference=difference,
            difference_interval=interval,
            no_verdict=no_verdict(gaps.among(moved)),
        )
        if comparison.no_verdict:
            notes.warn(f"The comparison gives no verdict: {comparison.no_verdict}")
    assume_play(situation, tables, games.skill, notes)
    cautions.warn_of_cards(situation, cards, tables.kinds, notes)
    rows, looks = _card_rows(tables, cards, diary), contents.looks_of(setup, tables.kinds)
    _add_notes(tables, shortcuts, games.own.results, notes, has_looks=bool(looks))
    unplayed, tempo = gaps.of_deck(moved), figures.tempo
    return answer.ReportAnswer(
        headline=f"A tempo of about {tempo.mean:.1f} {occasion(situation)} (95% interval "
        f"{tempo_between(tempo.interval)}){caveat(unplayed)}",
        advice=findings_of(
            diary, figures, games.experiments, rows, looks, contents.unmade_colours(setup)
        ),
        **vars(figures),
        experiments=games.experiments,
        compare=comparison,
        curve=contents.curve_of(setup),
        groups=contents.groups_of(setup, cards) if setup.is_magic else [],
        looks=looks,
        cards=rows,
        not_played_in_full=unplayed,
        traces=games.samples,
        turns=setup.latest,
        games=games.own.results.games,
        seed=games.seed,
        practice=games.skill.games,
        game=situation.game.name,
        deck_size=situation.deck.size,
        shows_cards=request.cards,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _figures(diary: Diary, setup: Setup, version: Version) -> answer.Figures:
    results, rows = version
    games, counts = results.games, results.mulligans
    if setup.swaps:  # every game is offered one, so only those that were watched tell
        games, whole = SWAPS_WATCHED, round(rows[0].kept * SWAPS_WATCHED)
        counts = [whole, games - whole]
    kept = [
        answer.HandsKept(taken, setup.hand - setup.bottoms[taken], number / games)
        for taken, number in enumerate(counts)
        if any(counts[taken:])
    ]
    taking = games - counts[0]
    rule = rows[0].words if setup.swaps else rule_words(rows)
    mulligans = answer.Mulligans(taking / games, list(wilson(taking, games)), kept, rule, rows)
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
        is_cast = any(use.is_usual and not use.is_idle for use in uses) and not is_land(card)
        wait = diary.wait_of(at) if is_cast and not card.is_commander else None
        has_x = any("X" in face.cost.symbols for face in card.faces if face.cost)
        # Tempo has little use for a spell that scores nothing, and saves one with X on purpose.
        is_chosen = wait and wait.reason in ("other spells first", "held back")
        if wait and (has_x or (is_chosen and not card.scoring)):
            wait = wait._replace(late=None, reason=None)
        rows.append(
            answer.CardRow(
                name=card.name,
                copies=copies,
                mana_value=card.mana_value,
                roles=contents.role_names(cards, at),
                scores=bool(card.scoring),
                wait=wait.turns if wait else None,
                late=wait.late if wait else None,
                reason=wait.reason if wait else None,
                effects=effect_lines(reading),
                unread=list(reading.unread),
            )
        )
    return rows


def _add_notes(
    tables: Tables, shortcuts: list[str], results: Results, notes: Notes, *, has_looks: bool
) -> None:
    if shortcuts:
        notes.warn(
            Message(
                "Tempo counts only what is cast, so it does not value the plan of {}, and no "
                "change is advised. Ask {deckodds simulate} or {deckodds tune} for the deck's own "
                "goal.",
                listed(shortcuts, most=3),
            )
        )
    if has_looks:
        notes.assume("A look at the top is counted over the whole library but that one card.")
    if results.games > STUDIED:
        notes.assume(f"All but the tempo and the mulligans is from the first {STUDIED:,} games.")
    most = tables.tasks[0].most_tempo
    for games, event in (
        (results.stopped, f"were stopped with more than {CROWD} permanents, and scored no further"),
        (results.wins, f"reached {most}, the most that one game scores"),
    ):
        if games:
            notes.assume(f"{percent(games / results.games)} of the games {event}.")
