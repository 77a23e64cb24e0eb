"""Mana: land drops, and the sources that a coloured cost needs."""

from dataclasses import replace

import deckodds
from deckodds import LandsAnswer, SourcesAnswer
from deckodds.model.filters import COLOUR_WORDS
from deckodds.model.games import Game
from deckodds.questions.answer import report_of
from deckodds.show.numbers import percent
from deckodds.show.report import Table, cell_text
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form, Values
from deckodds.web.forms.options import given, table_options
from deckodds.web.forms.pieces import lands_in, picked
from deckodds.web.forms.usual_decks import usual_lands
from deckodds.web.pages.charts import chart_of
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Page, Panel, Result
from deckodds.web.pages.page_words import in_page_words

_HEADLINE_TURN = 4
_CHARTED = 3
_SOURCES = "Coloured sources needed"


def _example(deck: OpenDeck | None, game: Game) -> Values:
    return {} if deck else {"lands": str(usual_lands(game))}


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    options = given({"deck": deck.source if deck else None} | table_options(form, deck))
    count = _lands(form, deck, result)
    target = given({"target": form.text("target")})
    is_karstens = form.choice("model", ("plain", "karsten")) == "karsten"
    form.check()
    model = options
    if is_karstens:  # it has its own rules, so the table's are for the land drops alone
        model = {name: options[name] for name in ("deck", "game", "size") if name in options}
        model |= {"model": "karsten", "lands": count}
    lands = deckodds.lands(count, **options)
    sources = deckodds.sources(**model, **target)
    result.commands += [
        command("lands", [count], options),
        command("sources", [], model | target),
    ]
    row = lands.rows[:_HEADLINE_TURN][-1]
    result.lead_with(lands, row.draw if form.on_the_draw else row.play)
    if is_karstens:
        own = [each for each in sources.assumptions if each not in lands.assumptions]
        sources = replace(sources, assumptions=[f"In Karsten's model: {each}" for each in own])
    result.add_notes(sources)
    if any(row.sources and row.sources > count for row in sources.rows):
        result.assumptions.append(
            f"Where a cost needs more sources than your {count} lands, other cards have to make "
            "the colour too, or the target is out of reach."
        )
    result.asked = "a land to play on every turn"
    result.facts += [
        (f"Too few by turn {row.turn}", percent(row.too_few)),
        (f"Too many by turn {row.turn}", percent(row.too_many)),
    ]
    result.facts += _own_sources(deck) if deck and deck.knows_lands else []
    result.panels.append((_karstens if is_karstens else _sources)(sources))
    result.panels += _land_drops(lands, form.game, form.on_the_draw, row.turn)


def _own_sources(deck: OpenDeck) -> list[tuple[str, str]]:
    """For each colour that the list makes, to hold against the table."""
    facts = []
    for colour in COLOUR_WORDS:
        lands = picked(Form({"lands": f"type:land source:{colour}"}), deck, "lands")
        if lands and lands.copies:
            facts.append((f"Lands that make or fetch {colour}", str(lands.copies)))
    return facts


def _lands(form: Form, deck: OpenDeck | None, result: Result) -> int:
    if deck and form.game.is_magic:
        notes = deck.finder.notes
        earlier = len(notes.assumptions)
        piece = lands_in(deck)
        typed = form.option("lands")
        if piece and typed is None:
            form.filled["lands"] = str(piece.copies)
            result.assumptions += map(in_page_words, notes.assumptions[earlier:])
            result.warnings += [each for each in notes.warnings if each not in deck.view.warnings]
            return piece.copies
        if piece and typed != piece.copies:
            result.warnings.append(f"Your list has {piece.copies} lands; this is for {typed}.")
        if not piece:
            return form.needed("lands", "Some cards have no card data, so type how many are lands.")
    return form.needed("lands", "Type how many lands are in the deck.")


def _sources(answer: SourcesAnswer) -> Panel:
    """The command's table is turned, since a phone has no room for a column for each turn."""
    [table] = report_of(answer).tables
    turns = list(dict.fromkeys(row.turn for row in answer.rows))
    costs, *rows = zip(*table.rows, strict=True)
    table = Table(
        _SOURCES, ["Turn", *costs], [[n, *row] for n, row in zip(turns, rows, strict=True)]
    )
    note = (
        f"{answer.headline}. C is one symbol of the colour, CC two and CCC three; "
        f"“{cell_text(None)}” is too early."
    )
    return Panel("sources", table, chart_of(table, turns, shows_chances=False), note)


def _karstens(answer: SourcesAnswer) -> Panel:
    table = replace(report_of(answer).tables[0], title=_SOURCES)
    values = list(dict.fromkeys(row.turn for row in answer.rows))
    chart = chart_of(table.with_columns(*range(1 + _CHARTED)), values, shows_chances=False)
    note = f"{answer.headline}. C is one symbol of the colour, so 2CC is CC at mana value 4."
    return Panel("sources", table, chart, note)


def _land_drops(answer: LandsAnswer, game: Game, on_the_draw: bool, asked: int) -> list[Panel]:
    whole, turns = report_of(answer).tables[0].without_bars(), [row.turn for row in answer.rows]

    def panel(key: str, title: str, note: str, columns: range) -> Panel:
        table = replace(whole.with_columns(0, *columns), title=title, marked=turns.index(asked))
        return Panel(key, table, chart_of(table, turns, asked), note)

    end = len(whole.columns)
    meaning = next((each for each in answer.assumptions if each.startswith("Too few")), "")
    misses = f"Too few and too many, {game.seat(on_the_draw)}"
    return [
        panel(
            "land-drops",
            "A land every turn",
            "No land drop missed up to this turn.",
            range(1, end - 2),
        ),
        panel("few-and-many", misses, meaning, range(end - 2, end)),
    ]


PAGE = Page(
    key="mana",
    path="/mana",
    title="Mana",
    lead="Whether your lands come on time, and how many sources each colour needs.",
    fields="size lands target model seat players hand_size",
    example_of=_example,
    answer=_answer,
    is_for=lambda game: game.is_magic,
)
