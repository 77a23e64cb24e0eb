"""Draw odds: any number of conditions on the cards that you see."""

from dataclasses import replace

import deckodds
from deckodds import ChanceAnswer, InputError
from deckodds.cards.data.lookup import Lookup
from deckodds.cards.deck_data import real_facts
from deckodds.model.card_data import Reach
from deckodds.model.games import Game, Mulligan
from deckodds.model.notes import Notes
from deckodds.model.terms import capitalised
from deckodds.model.words import counted, listed, shortened
from deckodds.questions.answer import report_of
from deckodds.questions.chance.answer import Counts, counts_table
from deckodds.show.numbers import percent
from deckodds.show.report import Table
from deckodds.web.forms.conditions import conditions_of, say_what_is_shared, used_rows
from deckodds.web.forms.decks import OpenDeck, land_term
from deckodds.web.forms.form import Form, Values
from deckodds.web.forms.keep_rules import free_mulligan, swap_options
from deckodds.web.forms.options import Options, blanks_option, given, table_options, turn_in
from deckodds.web.forms.pieces import Piece, deck_options, is_named_land, pieces_of
from deckodds.web.forms.usual_decks import usual_basics, usual_keep, usual_lands, usual_rows
from deckodds.web.forms.usual_questions import usual_questions
from deckodds.web.pages import chance_panels
from deckodds.web.pages.charts import Chart, Series
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Page, Panel, Result, part_labels
from deckodds.web.pages.page_words import in_page_words

_OPEN_COUNTS = 2
_NOT_FOR_HANDS = ("turn", "extra_draws", "looks", "mulligans", "keep", "target", "compare")


def _example(deck: OpenDeck | None, game: Game) -> Values:
    if deck is None:
        return usual_rows(game) | usual_basics(game)
    first = {"turn": "4", "rows": "1", "least1": "1"}
    land = {"rows": "2", "name2": "type:land", "least2": "3"}
    return first | {"name1": deck.favourites()[0]} | (land if deck.knows_lands else {})


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    result.own["questions"] = usual_questions(form.game, deck)
    options = table_options(form, deck) | {"turn": turn_in(form, "turn")}
    pieces = pieces_of(form, deck, used_rows(form, deck))
    source = deck_options(form, deck, pieces, _lands(form, deck, pieces, result))
    say_what_is_shared(pieces, result)
    options = source | options | _more_options(form) | swap_options(form, result)
    goal = conditions_of(form, deck, pieces, options["turn"])
    form.check()
    result.query, result.asked = goal.query, goal.asked
    answer = chance_panels.ask_chance(form, options, result)
    if form.text("keep"):
        result.caption = f"counting mulligans, {result.caption}"
    result.panels += _each_alone(answer, goal.labels)
    result.panels += chance_panels.by_turn(answer)
    result.panels += [_copies_seen(each, at, form) for at, each in enumerate(answer.counts, 1)]
    rule = form.text("keep") or form.text("query") or goal.in_hand
    if rule and form.game.has_turns:
        result.panels += _opening_hands(form, rule, options, result)


def _more_options(form: Form) -> Options:
    numbers = ("extra_draws", "looks", "mulligans", "max_mulligans")
    return (
        {name: form.option(name) for name in numbers}
        | {name: form.text(name) for name in ("keep", "target", "compare")}
        | {"free_mulligan": free_mulligan(form)}
    )


def _lands(
    form: Form, deck: OpenDeck | None, pieces: dict[int, Piece], result: Result
) -> list[Piece]:
    """For a rule about lands, where no condition is named so: the rows that are, and the rest."""
    if deck or not form.game.is_magic:
        return []
    total = form.option("lands")
    is_named = any(is_named_land(piece.label) for piece in pieces.values())
    if total is None:
        if not is_named and any(map(is_named_land, form.text("keep").split())):
            form.refuse("lands", "The rule speaks of lands, so type how many the deck has.")
        return []
    if is_named:
        form.refuse("lands", "A condition already gives the lands. Leave this blank.")
    names = [piece.label for piece in pieces.values()]
    facts = real_facts(names, Lookup(Notes()), Reach.STORED, Notes())
    rows = [
        piece
        for (row, piece), known in zip(pieces.items(), facts, strict=True)
        if form.ticked(f"land{row}") or (known and "land" in known.types)
    ]
    lands = list(dict.fromkeys(rows))
    rest = total - sum(piece.copies for piece in lands)
    if rest < 0:
        form.refuse("lands", f"The conditions alone name {total - rest} lands. Type at least that.")
    among = f", with {listed([piece.label for piece in lands])} among them" if lands else ""
    result.assumptions.append(f"{total} lands in all{among}.")
    if len(lands) < len(set(pieces.values())):
        others = listed(
            [piece.label for piece in dict.fromkeys(pieces.values()) if piece not in lands]
        )
        result.warnings.append(f"Not counted as lands: {others}. Tick “A land” on any row that is.")
    return [*lands, Piece("Other lands", '"Other lands"', max(0, rest))]


def _each_alone(answer: ChanceAnswer, labels: list[str]) -> list[Panel]:
    labels = part_labels(labels, [part.query for part in answer.parts])
    table = answer.parts_table().with_cells(0, [*map(capitalised, labels)])
    table = replace(table, title="Each condition alone", columns=["Condition", *table.columns[1:]])
    return [Panel("conditions", table)] if table.rows else []


def _copies_seen(counts: Counts, number: int, form: Form) -> Panel:
    table = counts_table(counts).without_bars()
    title = "How many you see: " + shortened(form.in_words(counts.cards))
    note = f"{counts.mean:.2f} on average, of {counts.copies} in the deck, among {counts.among}."
    if len(table.rows) < len(counts.rows):
        note += " Counts rarer than 1 in 10,000 are left out."
    listed_counts = {row[0] for row in table.rows}
    shown = [row for row in counts.rows if row.count in listed_counts]
    series = Series("Exactly this many", [row.exactly for row in shown])
    chart = Chart("Copies", [row.count for row in shown], [series], has_bars=True)
    table = replace(table, title=title, columns=["Copies", *table.columns[1:]])
    return Panel(f"copies-{number}", table, chart, note, is_folded=number > _OPEN_COUNTS)


def _opening_hands(form: Form, rule: str, options: Options, result: Result) -> list[Panel]:
    options = given({name: options[name] for name in options if name not in _NOT_FOR_HANDS})
    options |= blanks_option(form)
    if not form.game.second_hand_bonus:
        options.pop("on_the_draw", None)
    try:
        answer = deckodds.hands(rule, **options)
    except InputError as error:
        # A typed query may have deadlines, which no hand can be judged by.
        note = "Left out. " + in_page_words(error.message).partition("\n")[0]
        return [Panel("hands", Table("Opening hands", [], []), note=note)]
    result.commands.append(command("hands", [rule], options))
    [table] = report_of(answer).tables
    notes = [each for each in map(in_page_words, answer.warnings) if each not in result.warnings]
    if answer.rows[1:] and form.game.mulligan is Mulligan.SWAP:
        notes.append("The second row is for the hands that failed, after their best swap.")
    elif answer.rows[1:]:
        notes.append("Each hand is judged as kept, after any cards go to the bottom.")
    wanted = "meet the rule" if form.text("keep") else "have what you want"
    summary = f"{percent(answer.rows[0].this_hand)} of opening hands {wanted}"
    if most := answer.rows[-1].mulligans:
        summary += f"; {percent(answer.rows[-1].kept_by_then)} within {counted(most, 'mulligan')}"
    note = " ".join([f"{summary}.", *notes])
    return [Panel("hands", replace(table, title="Opening hands"), note=note)]


def _act(form: Form, deck: OpenDeck | None, action: str) -> None:
    if action == "keep-any":
        form.values |= dict.fromkeys(("keep", "max_mulligans", "lands"), "")
    if action != "usual-keep" or not form.game.is_magic:
        return
    least, most = usual_keep(form.game)
    form.values["keep"] = f"{least}-{most} {land_term(deck)}"
    has_row = any(is_named_land(form.text(f"name{row}")) for row in form.rows)
    if not (deck or form.text("lands") or has_row):
        form.values["lands"] = str(usual_lands(form.game))


PAGE = Page(
    key="draw",
    path="/",
    title="Draw odds",
    lead="The exact chance of having the cards you need, when you need them.",
    fields=r"size turn seat join rows (name|copies|least|most|by|basic|land|prized)[0-9]+ "
    "extra_draws mulligans swap keep max_mulligans lands free players hand_size target compare "
    "query basics looks",
    example_of=_example,
    answer=_answer,
    act=_act,
    blame={"copies": "size", "free_mulligan": "free"},
)
