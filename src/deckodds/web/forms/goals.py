"""What a row may ask of a played game, and how rows are held to one turn."""

from collections.abc import Mapping, Sequence

from deckodds.model.names import key_of
from deckodds.model.words import listed
from deckodds.web.forms.form import Form
from deckodds.web.forms.options import deadline, turn_in
from deckodds.web.forms.pieces import Piece

VERBS = {
    "have": "Have",
    "cast": "Cast",
    "turn": "Cast in one turn",
    "mana": "Make mana",
    "play": "Have in play",
    "graveyard": "Have in graveyard",
}
SHAPES = {
    "have": "{}",
    "cast": "cast {}",
    "turn": "cast {} in one turn",
    "mana": "{}",
    "play": "{} in play",
    "graveyard": "{} in graveyard",
}
"""How a query says each of them."""


def is_one_turn(form: Form, rows: Sequence[int]) -> bool:
    """The choice is shown only beside several rows."""
    return form.text("join") == "turn" and len(rows) > 1


def verb_in(form: Form, row: int, rows: Sequence[int]) -> str:
    verb = form.choice(f"verb{row}", list(VERBS))
    if verb == "turn" and is_one_turn(form, rows):
        return "cast"
    if verb == "turn" and (form.number(f"least{row}") or 1) < 2 and not form.text("query"):
        form.refuse(f"least{row}", "Type how many spells to cast in the turn: 2 or more.")
    return verb


def any_spell(form: Form, row: int) -> Piece | None:
    """For a row that casts "spells", or casts in one turn and names no card."""
    verb, name = form.text(f"verb{row}"), key_of(form.text(f"name{row}"))
    is_typed = verb in ("cast", "turn") and name in (("spell",), ("spells",), ("any", "spell"))
    if not is_typed and (name or verb != "turn"):
        return None
    word = "spell" if (form.number(f"least{row}") or 1) == 1 else "spells"
    return Piece(word, word, 0)


def in_one_turn(
    form: Form, verbs: Mapping[int, str], terms: Sequence[str], labels: Sequence[str]
) -> tuple[str, str]:
    """The query and its words, from terms with no deadline. A blank turn follows the others."""
    typed = {row: turn for row in verbs if (turn := turn_in(form, f"by{row}")) is not None}
    turn = next(iter(typed.values()), None)
    for row in verbs:
        if typed.get(row, turn) != turn:
            form.refuse(f"by{row}", f"Goals in one turn share a deadline. Type {turn}, or nothing.")
        elif turn is not None:
            form.filled[f"by{row}"] = str(turn)
    if turn == 0 or (turn is None and not form.text("turn")):
        form.refuse(f"by{min(typed or verbs)}", "Type the turn to have done this by, 1 or later.")
    if set(verbs.values()) == {"have"}:
        form.refuse("rows", "For one turn, something has to be played. Choose “Cast” for a goal.")
    when = f" in one turn{deadline(turn)}"
    return f"({' and '.join(terms)}){when}", listed(labels) + when
