"""Curve: whether a list pays for its spells on time."""

from dataclasses import replace

import deckodds
from deckodds import CurveAnswer
from deckodds.model import limits
from deckodds.model.games import Game
from deckodds.model.words import counted, listed
from deckodds.questions.curve.answer import short_cost
from deckodds.show.numbers import between, percent, points, signed_between
from deckodds.show.report import Cell, Share, Table
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form, Values, address
from deckodds.web.forms.keep_rules import keep_or_best
from deckodds.web.forms.options import (
    SEED,
    Options,
    blanks_option,
    game_options,
    given,
    has_tempo,
    reshuffle,
    table_options,
)
from deckodds.web.pages.before_and_after import Earlier, earlier_deck, show_estimates
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Advice, Page, Panel, Result, shared_of

_INVITATION = "It plays your deck, and finds how often each card can be paid for on time."
_LATER = (
    "These have far fewer sources than they need. Here is the chance to have paid for each by the "
    "turns after its own, as estimates with {}."
)


def _example(deck: OpenDeck | None, game: Game) -> Values:
    return {"seed": str(SEED)}


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    if deck is None:
        result.invite("Curve", "paying for your cards on time", _INVITATION)
        return
    options = {"deck": deck.source} | table_options(form, deck) | game_options(form, None)
    options |= {"careful": form.ticked("careful") or None, "compare": form.text("compare")}
    options |= {"keep": keep_or_best(form, deck), "max_mulligans": form.option("max_mulligans")}
    options = given(options | blanks_option(form))
    form.check()
    if not form.text("compare") and (earlier := earlier_deck(form, deck, same_size=True)):
        _before_and_after(earlier, options, result)
        return
    answer = deckodds.curve(**options)
    result.commands.append(command("curve", [], options))
    result.lead_with(answer, answer.average, answer.not_played_in_full)
    result.asked, result.is_estimate = "paying for a spell on curve", True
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
    result.panels += [_basics(answer, form)] if form.game.is_magic and not compare else []
    result.panels += [panel for panel in panels if panel.table.rows]


def _before_and_after(earlier: Earlier, options: Options, result: Result) -> None:
    answer = deckodds.curve(
        **given(options | {"deck": earlier.source, "compare": earlier.as_option})
    )
    assert answer.compare is not None
    new, result.asked = answer.compare, "paying for a spell on curve"
    gain = new.difference, new.difference_interval
    show_estimates(earlier, answer, answer.average, *gain, new.no_verdict, result)
    result.panels += [] if new.no_verdict else [_changes(answer)]


def _changes(answer: CurveAnswer) -> Panel:
    note = "Both decks played the same shuffles. The differences are in points."
    return Panel("changes", answer.changes_table(limits.NAME_LENGTH), note=note, under=(1, 4))


def _spells(answer: CurveAnswer) -> Panel:
    table = answer.spells_table(limits.NAME_LENGTH)
    table = table.with_cells(1, [spell.short_cost("()") for spell in answer.spells])
    table = table.with_cells(3, [Share(spell.probability) for spell in answer.spells])
    if "With lands" not in table.columns:
        return Panel("spells", table, under=(1, 2, 4))
    rows = [
        [*row, between(spell.with_lands_interval) if spell.with_lands_interval else None]
        for row, spell in zip(table.rows, answer.spells, strict=True)
    ]
    note = (
        "“With lands” counts only the games with lands enough. If it is high, the spell is short "
        "of lands; if it is low too, of colours or of untapped lands."
    )
    table = Table(table.title, [*table.columns, "95% interval"], rows)
    return Panel("spells", table, note=note, under=(1, 2, 4, 6))


def _colours(answer: CurveAnswer) -> Panel:
    spells = [f"for {each.spell}, {short_cost(each.cost, '()')}" for each in answer.colours]
    table = answer.colours_table().with_cells(5, spells).with_columns(0, 5, 1, 3, 4, 2)
    note = (
        f"Of your {counted(answer.lands, 'land')}, those that make or fetch each colour, and how "
        "many Frank Karsten's model asks for its hardest spell. Other cards make or find it too."
    )
    table = replace(table, title="Sources against Karsten's model")
    return Panel("colours", table, note=note, under=(1,))


def _basics(answer: CurveAnswer, form: Form) -> Panel:
    rows: list[list[Cell]] = []
    advice = "No change of basic lands was found to help."
    if change := answer.basics:
        gain = points(change.difference), signed_between(change.difference_interval)
        rows.append([change.changes, *gain])
        advice = f"The change that helps the average spell most is {change.changes}."
        if not change.is_clear:
            advice = "No change of basic lands clearly helps. The likeliest is below."
    table = Table("What would help", ["Change", "The average spell", "95% interval"], rows)
    if short := answer.colours_left_short:
        advice += f" {listed(short)} {'are' if short[1:] else 'is'} short of sources."
    link = address("/manabase", shared_of(form.values))
    changes = change.changes if change and change.is_clear else ""
    return Panel("basics", table, advice=[Advice(advice, changes, link, "Try other lands too")])


PAGE = Page(
    key="curve",
    path="/curve",
    title="Curve",
    lead="Which of your spells are hard to cast on time, and what would help.",
    fields="size seat games seed careful opponents_pay players hand_size compare keep keep_from "
    "keep_to keep_best max_mulligans before",
    example_of=_example,
    answer=_answer,
    act=reshuffle,
    blame={"keep": "keep_from"},
    own_deck="example:cantrips",
    plays=lambda form: True,
    is_for=has_tempo,
)
