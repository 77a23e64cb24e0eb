"""The rows that say what you want to have, as a query and in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from deckodds.model.notes import Notes
from deckodds.model.words import listed
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form
from deckodds.web.forms.goals import SHAPES, in_one_turn, is_one_turn
from deckodds.web.forms.options import deadline, turn_in
from deckodds.web.forms.pieces import Piece


@dataclass(frozen=True)
class Conditions:
    query: str
    asked: str
    labels: list[str]
    in_hand: str
    """The query with no deadlines, and without the rows about prizes."""


def used_rows(form: Form, deck: OpenDeck | None) -> list[int]:
    """A row that was only added is no mistake yet. With a list, a typed query needs no row."""
    if form.text("query") and deck:
        return []
    names = ("name", "copies", "least", "most", "by", "from", "to")
    return [row for row in form.rows if any(form.text(f"{name}{row}") for name in names)] or [1]


def conditions_of(
    form: Form,
    deck: OpenDeck | None,
    pieces: dict[int, Piece],
    turn: int | None,
    verbs: Mapping[int, str] | None = None,
) -> Conditions:
    joint = form.joint
    is_together = verbs is not None and is_one_turn(form, list(verbs))
    if verbs is None and form.text("join") == "turn":
        form.refuse("rows", "Counting plays no turn. Ask for one turn on the Simulation page.")
    terms, labels, in_hand = [], [], []
    # Beside a row with a turn of its own, the others have to say theirs.
    usual = deadline(turn) * any(form.text(f"by{row}") for row in pieces) * (not is_together)
    for row, piece in () if form.text("query") else sorted(pieces.items()):
        verb = (verbs or {}).get(row, "have")
        amount, words = _amount(form, row)
        cards = f"{amount or '1 ' * (verb == 'mana')}{piece.term}"
        when = "" if is_together else deadline(turn_in(form, f"by{row}"))
        number = form.number(f"most{row}") or form.number(f"least{row}") or 1
        label = f"{words} {form.in_words(piece.term, number) if deck else piece.label}"
        if piece.is_poker_hand:
            cards, label = _poker_hand(form, row, piece, amount)
        if is_prized(form, row):
            terms.append(f"{cards} in prizes")
            labels.append(f"{label} in the prizes")
            continue
        terms.append(SHAPES[verb].format(cards) + when)
        labels.append(SHAPES[verb].format(label) + (when or usual))
        in_hand.append(cards)
    between = f" {joint} "
    query, asked = between.join(terms), listed(labels, joint)
    if verbs and terms and is_together:
        query, asked = in_one_turn(form, verbs, terms, labels)
    return Conditions(query, asked, labels, between.join(in_hand))


def is_prized(form: Form, row: int) -> bool:
    """The tick stays behind when the game is changed to one with no prizes."""
    return bool(form.game.prizes) and form.ticked(f"prized{row}")


def _poker_hand(form: Form, row: int, piece: Piece, amount: str) -> tuple[str, str]:
    """The term and its words."""
    if amount == "no ":
        return f"not {piece.term}", f"no {piece.label}"
    if amount:
        form.refuse(f"least{row}", "A hand is made or not. Type 1 here, or 0 under “At most”.")
    article = "" if piece.label.startswith(("two", "three", "four")) else "a "
    return piece.term, f"{article}{piece.label}"


def _amount(form: Form, row: int) -> tuple[str, str]:
    """As a query has it, and in words."""
    least, most = form.number(f"least{row}"), form.number(f"most{row}")
    if most is None:
        least = 1 if least is None else least
        return ("" if least == 1 else f"{least} "), f"at least {least}"
    form.filled[f"least{row}"] = "0"
    if least and least > most:
        form.refuse(f"most{row}", f"“At most” cannot be less than “At least”, which is {least}.")
    if not least:
        return (f"at most {most} ", f"at most {most}") if most else ("no ", "no")
    if least == most:
        return f"exactly {least} ", f"exactly {least}"
    return f"{least}-{most} ", f"{least} to {most}"


def say_what_is_shared(pieces: dict[int, Piece], notes: Notes) -> None:
    for one, other in combinations(pieces.values(), 2):
        if one is other:
            sentence = f"The conditions named {one.label} are about the same {one.copies} cards."
        elif one.members & other.members:
            sentence = "One card may meet several conditions. For separate cards, use Combos."
        else:
            continue
        notes.assume(sentence)
