"""Simulation: goals that depend on how the cards are played."""

from collections.abc import Mapping
from dataclasses import replace

import deckodds
from deckodds import SimulateAnswer
from deckodds.model import limits
from deckodds.model.games import Game
from deckodds.model.terms import MAGIC, capitalised, terms_of
from deckodds.model.words import counted, listed, quoted, shortened
from deckodds.questions.scenario.mulligan_rules import BEST
from deckodds.questions.simulate.answer import story_table
from deckodds.show.numbers import percent, points, signed_between
from deckodds.show.report import Table
from deckodds.web.forms.aims import turn_of_cost
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form, Values
from deckodds.web.forms.goals import SHAPES, any_spell, in_one_turn, is_one_turn, verb_in
from deckodds.web.forms.keep_rules import keep_rule, swap_options
from deckodds.web.forms.options import (
    SEED,
    Options,
    blanks_option,
    deadline,
    game_options,
    given,
    reshuffle,
    table_options,
    turn_in,
)
from deckodds.web.forms.pieces import picked
from deckodds.web.pages.charts import Chart, Series, chart_of
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Page, Panel, Result, part_labels

GAMES = 5_000

_TRON = "example:tron"
_SAMPLES = 3
_LAND_IS_HELD = (
    "“Have” counts the cards in your hand too, where no land can be destroyed, so the opponent may "
    "change nothing. To see what it costs, choose “Have in play”, “Make mana” or “Cast”."
)
_INVITATION = "It plays your deck thousands of times, with the cards that draw and search."


def _example(deck: OpenDeck | None, game: Game) -> Values:
    values = {"rows": "1", "least1": "1", "games": str(GAMES), "seed": str(SEED)}
    if deck is None and not game.is_magic:
        return values
    if deck is None or deck.source == _TRON:
        keep = {"keep_from": "2", "keep_to": "5", "max_mulligans": "2"}
        return values | {"verb1": "cast", "name1": "Karn Liberated", "by1": "4"} | keep
    if leaders := deck.view.deck.commanders:
        name = leaders[0].name
        return values | {"verb1": "cast", "name1": name, "by1": str(turn_of_cost(name))}
    if deck.knows_lands:
        return values | {"verb1": "mana", "least1": "4", "by1": "4"}
    return values | {"verb1": "have", "name1": deck.favourites()[0], "by1": "3"}


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    if deck is None:
        result.invite("Simulation", "a goal that depends on play", _INVITATION)
        return
    options = given({"deck": deck.source} | table_options(form, deck) | _options(form, deck))
    options |= {} if form.ticked("keep_best") else swap_options(form, result)
    rows = [] if form.text("query") else [row for row in form.rows if _is_used(form, row)] or [1]
    query, asked, goals = _goals(form, deck, rows)
    labels, named = [label for _, label in goals], dict(goals)
    form.check()
    result.query, query = query, form.text("query") or query
    answer = deckodds.simulate(query, **options)
    result.commands.append(command("simulate", [query], options))
    result.lead_with(answer, answer.probability, answer.not_played_in_full)
    result.asked, result.is_estimate = asked or query, True
    if "destroy_land_on" in options and {form.text(f"verb{row}") or "have" for row in rows} == {
        "have"
    }:
        result.warnings.insert(0, _LAND_IS_HELD)
    if (compare := answer.compare) and compare.no_verdict:
        result.compared = f"no verdict. {compare.no_verdict}"
        result.facts.append((f"With {compare.changes}", "No verdict"))
    elif compare:
        change = f"about {percent(compare.probability)}, {points(compare.difference)}"
        interval = f"(95% interval {signed_between(compare.difference_interval)})"
        result.compared = f"{change} {interval}"
        result.facts.append((f"With {compare.changes}", result.compared))
    result.facts += [
        ("Games played", f"{answer.games:,}"),
        ("Cards with effects", f"{answer.cards_with_effects}"),
    ]
    panels = [_each_alone(answer, labels), *_by_turn(answer), _failures(answer, named)]
    panels += [
        Panel("mulligans", answer.mulligans_table(), is_folded=True),
        *_samples(answer, named),
        _cards(answer),
    ]
    result.panels += [panel for panel in panels if panel.table.rows]


def _is_used(form: Form, row: int) -> bool:
    return any(form.text(f"{name}{row}") for name in ("name", "least", "by"))


def _goals(form: Form, deck: OpenDeck, rows: list[int]) -> tuple[str, str, list[tuple[str, str]]]:
    """The query, the same in words, and each row's term with its words."""
    joint, verbs = form.joint, {row: verb_in(form, row, rows) for row in rows}
    is_together = is_one_turn(form, rows)
    goals = [
        _goal(form, deck, row, verb, "" if is_together else _deadline(form, row, verb))
        for row, verb in verbs.items()
    ]
    terms, labels = [term for term, _ in goals], [label for _, label in goals]
    if is_together:
        return *in_one_turn(form, verbs, terms, labels), goals
    return f" {joint} ".join(terms), listed(labels, joint), goals


def _deadline(form: Form, row: int, verb: str) -> str:
    turn = turn_in(form, f"by{row}")
    if turn is None:
        form.refuse(f"by{row}", "Type the turn to have done this by.")
    elif not turn and verb != "have":
        form.refuse(f"by{row}", "Nothing is played before turn 1.")
    return deadline(turn)


def _goal(form: Form, deck: OpenDeck, row: int, verb: str, when: str) -> tuple[str, str]:
    """As a query has it, and in words."""
    least = form.number(f"least{row}", 1) or 1
    if verb == "mana":
        return f"{least} mana{when}", f"make {least} mana{when}"
    piece = any_spell(form, row) or picked(form, deck, f"name{row}", commanders=verb != "have")
    if piece is None:
        return "", ""
    shape = SHAPES[verb]
    amount = "" if least == 1 else f"{least} "
    term = shape.format(amount + piece.term) + when
    label = shape.format(amount + form.in_words(piece.term, least)) + when
    return term, label if verb in ("cast", "turn") else f"have {label}"


def _options(form: Form, deck: OpenDeck) -> Options:
    return {
        "keep": BEST if form.ticked("keep_best") else keep_rule(form, deck),
        "max_mulligans": form.option("max_mulligans"),
        "destroy_land_on": form.option("destroy_land_on"),
        "discard_on": form.option("discard_on"),
        "compare": form.text("compare"),
        **blanks_option(form),
        **game_options(form, GAMES),
        "careful": form.ticked("careful") or None,
        "trace": _SAMPLES,
    }


def _each_alone(answer: SimulateAnswer, labels: list[str]) -> Panel:
    table = answer.parts_table()
    labels = part_labels(labels, [part.query for part in answer.parts])[: len(table.rows)]
    return Panel("goals", _as_estimates(table.with_cells(0, [*map(capitalised, labels)])))


def _as_estimates(table: Table) -> Table:
    return replace(table, columns=["Estimate" if c == "Chance" else c for c in table.columns])


def _by_turn(answer: SimulateAnswer) -> list[Panel]:
    by_turn, whole = answer.by_turn, _as_estimates(answer.turns_table()).without_bars()
    if not by_turn:
        return []
    turns, chances = [row.turn for row in by_turn], [row.probability for row in by_turn]
    series = Series("Estimate, with its 95% interval", chances, [row.interval for row in by_turn])
    table = replace(whole.with_columns(0, 1, 2), title="Turn by turn")
    panels = [Panel("by-turn", table, Chart("Turn", turns, [series], answer.turn))]
    if whole.columns[3:]:
        mana = terms_of(answer.game).mana
        title = f"Lands and {mana}" if terms_of(answer.game) is MAGIC else capitalised(mana)
        table = replace(whole.with_columns(0, 3, 4), title=title)
        note = "Averages over the games. The last column is the most that could be spent at once."
        panels.append(
            Panel("mana", table, chart_of(table, turns, answer.turn, shows_chances=False), note)
        )
    return panels


def _failures(answer: SimulateAnswer, named: Mapping[str, str]) -> Panel:
    table, labels = (
        answer.failures_table(),
        {shortened(term): label for term, label in named.items()},
    )
    table = table.with_cells(0, [capitalised(str(row[0])) for row in table.rows])
    table = table.with_cells(1, [labels.get(str(row[1]), row[1]) for row in table.rows])
    return Panel("failures", table, note="Shares of the games played, and so estimates.")


def _samples(answer: SimulateAnswer, named: Mapping[str, str]) -> list[Panel]:
    panels = []
    for at, trace in enumerate(answer.traces, start=1):
        outcome = trace.result
        for term, label in named.items():  # a failure ends with its goal, in quotes
            outcome = outcome.replace(quoted(term), label)
        table = replace(story_table(trace), title=f"Sample game {at}: {outcome}")
        panels.append(Panel(f"game-{at}", table, is_folded=at > 1))
    return panels


def _cards(answer: SimulateAnswer) -> Panel:
    table = answer.cards_table(limits.NAME_LENGTH)
    table = Table("The cards, and what each does here", ["Copies", *table.columns[1:]], table.rows)
    unread = counted(sum(card.copies for card in answer.cards if card.unread), "card")
    note = f"Unread text, found on {unread}, has no part in these games."
    return Panel("cards", table, note=note, is_folded=True)


PAGE = Page(
    key="simulation",
    path="/simulation",
    title="Simulation",
    lead="Plays thousands of games with your list: ramp, cantrips, tutors and mulligans.",
    fields=r"size seat join rows (verb|name|least|by)[0-9]+ keep_from keep_to max_mulligans "
    "keep destroy_land_on discard_on opponents_pay swap games seed careful players hand_size "
    "compare query keep_best",
    example_of=_example,
    answer=_answer,
    act=reshuffle,
    blame={"keep": "keep_from", "turn": "rows"},
    own_deck=_TRON,
    plays=lambda form: True,
    is_for=lambda game: game.has_turns,
)
