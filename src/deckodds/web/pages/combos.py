"""Combos: several ways to win, which may share their pieces."""

from itertools import combinations

from deckodds import ChanceAnswer
from deckodds.model.games import Game
from deckodds.model.words import counted, listed
from deckodds.show.numbers import percent
from deckodds.show.report import Cell, Share, Table
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form, Values
from deckodds.web.forms.options import table_options, turn_in
from deckodds.web.forms.pieces import Piece, deck_options, pieces_of
from deckodds.web.forms.usual_decks import usual, usual_basics
from deckodds.web.pages import chance_panels
from deckodds.web.pages.page import Page, Panel, Result, part_labels

Needs = list[tuple[int, Piece]]

_TWIN = ["Deceiver Exarch", "Splinter Twin", "Kiki-Jiki"]
_ANY_GAMES = ["Enabler", "Payoff", "Backup"]


def _example(deck: OpenDeck | None, game: Game) -> Values:
    names = deck.favourites()[:3] if deck else _TWIN if game.is_magic else _ANY_GAMES
    values = {"turn": "4", "rows": str(len(names)), "combos": "1", "need1_1": "1"}
    values |= {f"name{row}": name for row, name in enumerate(names, start=1)}
    if len(names) == 3:
        values |= {"combos": "2", "need1_2": "1", "need2_1": "1", "need2_3": "1"}
    if deck:
        return values
    most = usual(game).key
    copies = {"copies1": str(most), "copies2": str(most), "copies3": str(-(-most // 2))}
    return values | copies | usual_basics(game)


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    options = table_options(form, deck) | {"turn": turn_in(form, "turn")}
    is_typed = bool(form.text("query"))
    rows = [] if is_typed and deck else [row for row in form.rows if _is_used(form, row)]
    pieces = pieces_of(form, deck, rows)
    for first, second in combinations(pieces, 2):
        if deck is None and pieces[first] is pieces[second]:
            form.refuse(f"name{second}", "This piece is already listed. Give it another name.")
    options = deck_options(form, deck, pieces) | options | {"compare": form.text("compare")}
    combos = {} if is_typed else _combos(form, pieces, result)
    form.check()
    terms = [_term(needs, result) for needs in combos.values()]
    result.query = " or ".join(f"({term})" for term in terms) if terms[1:] else "".join(terms)
    labels = [f"Combo {number}: {_label(needs)}" for number, needs in combos.items()]
    result.asked = f"at least one of {counted(len(combos), 'combo')}"
    if len(combos) == 1:
        result.asked = _label(*combos.values())
    answer = chance_panels.ask_chance(form, options, result)
    if answer.overlap is not None and len(combos) != 1:
        result.facts.insert(0, ("Overlap: two or more at once", percent(answer.overlap)))
    result.panels += [_each_alone(answer, labels), *chance_panels.by_turn(answer)]


def _is_used(form: Form, row: int) -> bool:
    fields = [f"name{row}", f"copies{row}", *(f"need{combo}_{row}" for combo in form.combos)]
    return any(map(form.text, fields))


def _combos(form: Form, pieces: dict[int, Piece], result: Result) -> dict[int, Needs]:
    grid = {
        combo: [
            (number, piece)
            for row, piece in pieces.items()
            if (number := form.number(f"need{combo}_{row}"))
        ]
        for combo in form.combos
    }
    if not any(grid.values()) and not form.mistakes:
        form.refuse("need1_1", "Type how many of each piece a combo needs.")
    used = [piece for needs in grid.values() for _, piece in needs]
    if idle := [piece.label for piece in pieces.values() if piece not in used]:
        result.warnings.append(f"No combo needs {listed(idle)} yet.")
    if empty := [str(combo) for combo, needs in grid.items() if not needs]:
        result.warnings.append(f"With no pieces, combo {listed(empty)} is left out.")
    return {combo: needs for combo, needs in grid.items() if needs}


def _term(needs: Needs, result: Result) -> str:
    """A card that could be either of two pieces is only one of them."""
    do_overlap = any(a.members & b.members for (_, a), (_, b) in combinations(needs, 2))
    note = "Within a combo, a card that could be two of the pieces counts as only one."
    if do_overlap and note not in result.assumptions:
        result.assumptions.append(note)
    terms = [piece.term if number == 1 else f"{number} {piece.term}" for number, piece in needs]
    return (" + " if do_overlap else " and ").join(terms)


def _label(needs: Needs) -> str:
    return " + ".join(p.label if number == 1 else f"{number} {p.label}" for number, p in needs)


def _each_alone(answer: ChanceAnswer, labels: list[str]) -> Panel:
    rows: list[list[Cell]]
    if len(labels) == 1:
        rows = [[labels[0], Share(answer.probability)]]
        return Panel("combos", Table("Each combo alone", ["Combo", "Chance"], rows))
    labels = part_labels(labels, [part.query for part in answer.parts])
    rows = [[label, Share(p.probability)] for label, p in zip(labels, answer.parts, strict=True)]
    note, marked = "", None
    if answer.overlap is not None:
        rows.append(["Overlap: two or more at once", Share(answer.overlap)])
        rows.append(["At least one", Share(answer.probability)])
        note = "A game with two combos counts only once, so the combos' chances cannot be added up."
        marked = len(rows) - 1
    return Panel("combos", Table("Each combo alone", ["Combo", "Chance"], rows, marked), note=note)


PAGE = Page(
    key="combos",
    path="/combos",
    title="Combos",
    lead="The chance of putting at least one combo together, shared pieces and all.",
    fields=r"size hand_size turn seat rows combos (name|copies|basic)[0-9]+ need[0-9]+_[0-9]+ "
    "basics players compare query",
    example_of=_example,
    answer=_answer,
    blame={"copies": "size"},
)
