"""Outs: the chance that one of the cards you need comes."""

import deckodds
from deckodds.model.games import Game
from deckodds.model.words import counted
from deckodds.questions.answer import report_of
from deckodds.show.numbers import odds, percent
from deckodds.show.report import Table
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form, Values
from deckodds.web.forms.options import given
from deckodds.web.forms.pieces import picked
from deckodds.web.forms.usual_decks import usual
from deckodds.web.pages.charts import Chart, Series
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Page, Panel, Result

PRESETS = {
    "flop": ("Flop to river", {"drawn": "2", "seen": "5"}),
    "next": ("Flop to turn", {"drawn": "1", "seen": "5"}),
    "turn": ("Turn to river", {"drawn": "1", "seen": "6"}),
    "fresh": ("Fresh deck", {"seen": ""}),
}
"""In hold'em you see your own two cards and the board."""


def _example(deck: OpenDeck | None, game: Game) -> Values:
    if deck:
        return {"cards": deck.favourites()[0], "drawn": "3"}
    if game.has_turns and game.name != "magic":
        return {"outs": str(usual(game).key), "drawn": "3", "size": str(game.deck)}
    return {"outs": "9"} | PRESETS["flop"][1]


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    result.own["preset"] = _preset_in(form)
    size = form.option("size")
    form.filled["size"] = "52"
    if deck and form.text("cards"):
        piece = picked(form, deck, "cards")
        size = size or deck.finder.deck.size
        form.filled |= {"outs": str(piece.copies if piece else ""), "size": str(size)}
        outs = form.option("outs")
        if piece and outs is None:
            result.assumptions.append(f"Every copy of {piece.label} is still among the unseen.")
        elif piece and outs != piece.copies:
            result.warnings.append(
                f"The deck has {piece.copies} of {piece.label}, but the {outs} in “Outs” is used."
            )
        outs = piece.copies if piece and outs is None else outs or 0
    else:
        outs = form.needed("outs", "Type how many cards would help you.")
    drawn = form.needed("drawn", "Type how many cards are to come.")
    options = given(
        {"size": size, "seen": form.option("seen"), "jokers": form.option("jokers")}
        | {"replace": form.ticked("replace") or None}
    )
    form.check()
    answer = deckodds.outs(outs, drawn, **options)
    result.commands.append(command("outs", [outs, drawn], options))
    result.lead_with(answer, answer.probability)
    result.asked = "your one out" if outs == 1 else f"at least one of {counted(outs, 'out')}"
    result.facts.append(("Exactly one", percent(answer.exactly_one)))
    if one_in := odds(answer.one_in).strip(" ()"):
        result.facts.append(("At least one", one_in))
    draws = [row.drawn for row in answer.by_draws]
    [table] = report_of(answer).tables
    columns = ["Cards drawn", *table.columns[1:]]
    table = Table("Other draws", columns, table.without_bars().rows, draws.index(drawn))
    series = Series("At least one", [row.probability for row in answer.by_draws])
    chart = Chart("Cards drawn", draws, [series], drawn, has_bars=True)
    result.panels.append(Panel("draws", table, chart))


def _preset_in(form: Form) -> str:
    """The one that the fields stand for, if any."""
    if form.text("seen") in ("", "0"):
        return "fresh"
    if form.text("size") not in ("", "52") or any(map(form.text, ("jokers", "replace", "cards"))):
        return ""
    fields = {name: form.text(name) for name in ("drawn", "seen")}
    return next((name for name, (_, own) in PRESETS.items() if own == fields), "")


def _act(form: Form, deck: OpenDeck | None, action: str) -> None:
    if action == "fresh":
        form.values["seen"] = ""
    elif action in PRESETS:
        outs = form.text("outs") or "9"
        form.values |= dict.fromkeys(("size", "jokers", "replace", "cards"), "")
        form.values |= PRESETS[action][1] | {"outs": outs}


PAGE = Page(
    key="outs",
    path="/outs",
    title="Outs",
    lead="The chance of hitting a card that helps, in poker or any other game.",
    fields="outs cards drawn size seen jokers replace",
    example_of=_example,
    answer=_answer,
    act=_act,
)
