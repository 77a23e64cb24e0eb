"""Simulation: goals that depend on how the cards are played."""

import re

import deckodds
from deckodds import SimulateAnswer
from deckodds.model import limits
from deckodds.model.games import Game
from deckodds.model.words import counted, listed, shortened
from deckodds.questions.mulligan_rules import BEST
from deckodds.show.numbers import between, percent, points, signed_between
from deckodds.show.report import Cell, Share, Table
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
from deckodds.web.forms.plainly import plainly
from deckodds.web.pages.charts import Chart, Series
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Page, Panel, Result, part_labels

GAMES = 5_000

_TRON = "example:tron"
_SAMPLES = 3


def _example(deck: OpenDeck | None, game: Game) -> Values:
    values = {"rows": "1", "least1": "1", "games": str(GAMES), "seed": str(SEED)}
    if deck is None or deck.source == _TRON:
        keep = {"keep_from": "2", "keep_to": "5", "max_mulligans": "2"}
        return values | {"verb1": "cast", "name1": "Karn Liberated", "by1": "4"} | keep
    if deck.knows_lands:
        return values | {"verb1": "mana", "least1": "4", "by1": "4"}
    return values | {"verb1": "have", "name1": deck.favourites()[0], "by1": "3"}


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    assert deck is not None  # the page has one of its own
    options = given({"deck": deck.source} | table_options(form, deck) | _options(form, deck))
    options |= {} if form.ticked("keep_best") else swap_options(form, result)
    rows = [] if form.text("query") else [row for row in form.rows if _is_used(form, row)] or [1]
    query, asked, labels = _goals(form, deck, rows)
    form.check()
    result.query, query = query, form.text("query") or query
    answer = deckodds.simulate(query, **options)
    result.commands.append(command("simulate", [query], options))
    result.lead_with(answer, answer.probability, answer.not_played_in_full)
    result.asked = asked or query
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
    panels = [_each_alone(answer, labels), *_by_turn(answer), _failures(answer, deck)]
    panels += [_mulligans(answer), *_samples(answer, deck), _cards(answer)]
    result.panels += [panel for panel in panels if panel.table.rows]


def _is_used(form: Form, row: int) -> bool:
    return any(form.text(f"{name}{row}") for name in ("name", "least", "by"))


def _goals(form: Form, deck: OpenDeck, rows: list[int]) -> tuple[str, str, list[str]]:
    """The query, the same in words, and the words of each row."""
    joint, verbs = form.joint, {row: verb_in(form, row, rows) for row in rows}
    is_together = is_one_turn(form, rows)
    goals = [
        _goal(form, deck, row, verb, "" if is_together else _deadline(form, row, verb))
        for row, verb in verbs.items()
    ]
    terms, labels = [term for term, _ in goals], [label for _, label in goals]
    if is_together:
        return *in_one_turn(form, verbs, terms, labels), labels
    return f" {joint} ".join(terms), listed(labels, joint), labels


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
    label = shape.format(plainly(amount + piece.label, deck)) + when
    return term, label if verb in ("cast", "turn") else f"have {label}"


def _options(form: Form, deck: OpenDeck) -> Options:
    return {
        "keep": BEST if form.ticked("keep_best") else keep_rule(form, deck),
        "max_mulligans": form.number("max_mulligans"),
        "destroy_land_on": form.number("destroy_land_on", 1, limits.TURN),
        "discard_on": form.number("discard_on", 1, limits.TURN),
        "compare": form.text("compare"),
        **blanks_option(form),
        **game_options(form, GAMES),
        "careful": form.ticked("careful") or None,
        "trace": _SAMPLES,
    }


def _each_alone(answer: SimulateAnswer, labels: list[str]) -> Panel:
    labels = part_labels(labels, [part.query for part in answer.parts])
    rows: list[list[Cell]] = [
        [label[:1].upper() + label[1:], Share(part.probability), between(part.interval)]
        for label, part in zip(labels, answer.parts, strict=True)
    ]
    columns = ["Goal", "Estimate", "95% interval"]
    return Panel("goals", Table("Each goal alone", columns, rows if rows[1:] else []))


def _by_turn(answer: SimulateAnswer) -> list[Panel]:
    by_turn = answer.by_turn
    if not by_turn:
        return []
    turns = [row.turn for row in by_turn]
    marked = turns.index(answer.turn) if answer.turn in turns else None
    rows: list[list[Cell]] = [
        [row.turn, Share(row.probability, False), between(row.interval)] for row in by_turn
    ]
    chances = [row.probability for row in by_turn]
    series = Series("Estimate, with its 95% interval", chances, [row.interval for row in by_turn])
    table = Table("Turn by turn", ["Turn", "Estimate", "95% interval"], rows, marked)
    panels = [Panel("by-turn", table, Chart("Turn", turns, [series], answer.turn))]
    if any(row.lands or row.mana for row in by_turn):
        averages = [
            Series("Lands in play", [round(row.lands, 2) for row in by_turn]),
            Series("Mana", [round(row.mana, 2) for row in by_turn]),
        ]
        rows = [[row.turn, row.lands, row.mana] for row in by_turn]
        table = Table("Lands and mana", ["Turn", "Lands in play", "Mana"], rows, marked)
        chart = Chart("Turn", turns, averages, answer.turn, shows_chances=False)
        note = "Averages over the games played. Mana is the most that could be spent at once."
        panels.append(Panel("mana", table, chart, note))
    return panels


def _failures(answer: SimulateAnswer, deck: OpenDeck) -> Panel:
    rows: list[list[Cell]] = [
        [each.reason.capitalize(), shortened(plainly(each.query, deck)), Share(each.share)]
        for each in answer.failures
    ]
    table = Table("Why games failed", ["Reason", "Goal", "Of all games"], rows)
    return Panel("failures", table, note="Shares of the games played, and so estimates.")


def _mulligans(answer: SimulateAnswer) -> Panel:
    rows: list[list[Cell]] = [[row.mulligans, Share(row.share)] for row in answer.mulligans]
    table = Table("Mulligans taken", ["Mulligans", "Of the games played"], rows if rows[1:] else [])
    return Panel("mulligans", table, is_folded=True)


def _samples(answer: SimulateAnswer, deck: OpenDeck) -> list[Panel]:
    def outcome(result: str) -> str:
        """A failure ends with its goal, in quotes."""
        return re.sub(r"(?<= )(['\"])(.*)\1$", lambda goal: plainly(goal[2], deck), result)

    return [
        Panel(
            f"game-{at}",
            Table(
                f"Sample game {at}: {outcome(trace.result)}",
                ["Turn", "What happened"],
                [[str(each.turn or "Hand"), each.text] for each in trace.turns],
            ),
            is_folded=at > 1,
        )
        for at, trace in enumerate(answer.traces, start=1)
    ]


def _cards(answer: SimulateAnswer) -> Panel:
    rows: list[list[Cell]] = [
        [f"{card.copies} {card.name}", "\n".join(card.effects), "\n".join(card.unread)]
        for card in sorted(answer.cards, key=lambda card: not card.effects)
    ]
    unread = counted(sum(card.copies for card in answer.cards if card.unread), "card")
    table = Table("The cards, and what each does here", ["Card", "Effects", "Unread text"], rows)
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
)
