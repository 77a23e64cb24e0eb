"""Curve: whether a Magic list pays for its spells on time."""

import deckodds
from deckodds import CurveAnswer
from deckodds.model.games import Game
from deckodds.model.words import counted, listed
from deckodds.questions.curve.answer import short_cost
from deckodds.show.numbers import between, percent, points, signed_between
from deckodds.show.report import Cell, Share, Table
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form, Values
from deckodds.web.forms.keep_rules import keep_or_best
from deckodds.web.forms.options import (
    SEED,
    blanks_option,
    game_options,
    given,
    reshuffle,
    table_options,
)
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Page, Panel, Result

_LATER = (
    "These have far fewer sources than they need. Here is the chance to have paid for each by the "
    "turns after its own, as estimates with {}."
)


def _example(deck: OpenDeck | None, game: Game) -> Values:
    return {"seed": str(SEED)}


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    assert deck is not None  # the page has one of its own
    options = {"deck": deck.source} | table_options(form, deck) | game_options(form, None)
    options |= {"careful": form.ticked("careful") or None, "compare": form.text("compare")}
    options |= {"keep": keep_or_best(form, deck), "max_mulligans": form.number("max_mulligans")}
    options = given(options | blanks_option(form))
    form.check()
    answer = deckodds.curve(**options)
    result.commands.append(command("curve", [], options))
    result.lead_with(answer, answer.average, answer.not_played_in_full)
    result.asked, result.caption = "paying for a spell on curve", result.caption.partition(";")[0]
    weakest, form.filled["games"] = answer.spells[0], str(answer.games)
    if compare := answer.compare:
        result.compared = compare.verdict.removesuffix(".")
        result.facts.append(
            (f"With {compare.changes}", "No verdict" if compare.no_verdict else result.compared)
        )
    result.facts += [
        ("Weakest", f"{weakest.name}, {percent(weakest.probability)} on turn {weakest.turn}"),
        ("Games for each cost", f"{answer.games:,}"),
    ]
    if answer.basics and answer.basics.is_clear:
        result.facts.insert(1, ("Try", answer.basics.changes))
    later = Panel(
        "later", answer.later_turns(), note=_LATER.format(answer.later_margin()), under=(1,)
    )
    panels = [_changes(answer), _spells(answer), later, _colours(answer)]
    result.panels += [panel for panel in panels if panel.table.rows]
    result.panels += [] if compare else [_basics(answer)]


def _changes(answer: CurveAnswer) -> Panel:
    compare = answer.compare
    rows: list[list[Cell]] = [
        [
            *(spell.name, spell.turn, Share(spell.probability, False)),
            *(points(spell.difference), signed_between(spell.difference_interval)),
        ]
        for spell in (compare.spells if compare and not compare.no_verdict else ())
    ]
    columns = ["Spell", "Turn", "On curve", "Difference", "95% interval"]
    table = Table("With the changes, the largest difference first", columns, rows)
    return Panel("changes", table, note="Both decks played the same shuffles.", under=(1, 4))


def _cost(cost: str) -> str:
    return short_cost(cost, "()")


def _spells(answer: CurveAnswer) -> Panel:
    rows: list[list[Cell]] = [
        [
            *(spell.name, spell.short_cost("()"), spell.turn),
            *(Share(spell.probability), between(spell.interval)),
            None if spell.with_lands is None else Share(spell.with_lands),
            between(spell.with_lands_interval) if spell.with_lands_interval else None,
        ]
        for spell in answer.spells
    ]
    columns = ["Spell", "Cost", "Turn", "On curve", "95% interval", "With lands", "95% interval"]
    note = (
        "“With lands” counts only the games with lands enough. If it is high, the spell is short "
        "of lands; if it is low too, of colours or of untapped lands."
    )
    table = Table("On curve, the weakest first", columns, rows)
    return Panel("spells", table, note=note, under=(1, 2, 4, 6))


def _colours(answer: CurveAnswer) -> Panel:
    rows: list[list[Cell]] = [
        [
            *(each.name, f"for {each.spell}, {_cost(each.cost)}", each.lands, each.needed),
            *(each.short, each.others),
        ]
        for each in answer.colours
    ]
    columns = ["Colour", "Hardest spell", "Lands", "Asked", "Short", "Other cards"]
    note = (
        f"Of your {counted(answer.lands, 'land')}, those that make or fetch each colour, and how "
        "many Frank Karsten's model asks for its hardest spell. Other cards make or find it too."
    )
    table = Table("Sources against Karsten's model", columns, rows)
    return Panel("colours", table, note=note, under=(1,))


def _basics(answer: CurveAnswer) -> Panel:
    rows: list[list[Cell]] = []
    advice = "No change of basic lands was found to help."
    if change := answer.basics:
        gain = points(change.difference), signed_between(change.difference_interval)
        rows.append([change.changes, *gain])
        advice = f"The change that helps the average spell most is {change.changes}."
        if not change.is_clear:
            advice = "No change of basic lands clearly helps. The likeliest is below."
    table = Table("Basic lands", ["Change", "The average spell", "95% interval"], rows)
    note = ""
    if short := answer.colours_left_short:
        note = (
            f"{listed(short)} {'are' if short[1:] else 'is'} short of sources. To try other lands "
            "than basics, use “Compare with”, or let the Land swaps page search for them."
        )
    return Panel("basics", table, note=note, advice=[advice])


PAGE = Page(
    key="curve",
    path="/curve",
    title="Curve",
    lead="Which of your Magic spells are hard to cast on time, and what would help.",
    fields="size seat games seed careful opponents_pay players hand_size compare keep keep_from "
    "keep_to keep_best max_mulligans",
    example_of=_example,
    answer=_answer,
    act=reshuffle,
    blame={"keep": "keep_from"},
    own_deck="example:cantrips",
    plays=lambda form: True,
)
