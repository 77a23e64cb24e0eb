"""The fields about mulligans that several pages have."""

from deckodds.model.games import Mulligan
from deckodds.model.notes import Notes
from deckodds.questions.scenario.mulligan_rules import BEST
from deckodds.web.forms.decks import OpenDeck, land_term
from deckodds.web.forms.form import Form
from deckodds.web.forms.options import Options


def free_mulligan(form: Form) -> bool | None:
    return {"usual": None, "yes": True, "no": False}[form.choice("free", ("usual", "yes", "no"))]


def swap_options(form: Form, notes: Notes) -> Options:
    """The tick stays behind when the game is changed to one with no swap."""
    if not form.ticked("swap"):
        return {}
    if form.game.mulligan is Mulligan.SWAP:
        return {"mulligans": form.option("mulligans") or 1}
    notes.warn(f"{form.game.title} has no swap of single cards, so none is counted.")
    return {}


def keep_rule(form: Form, deck: OpenDeck | None) -> str | None:
    """Magic's form has a range of lands. A game that redraws the whole hand has a typed rule."""
    by_lands = _keep_by_lands(form, deck)
    if by_lands and form.text("keep"):
        form.refuse("keep", "There is both a rule and a range of lands. Clear one of them.")
    return form.text("keep") or by_lands


def keep_or_best(form: Form, deck: OpenDeck | None) -> str | None:
    """For a form that plays games, and can leave the mulligans to the player."""
    keep = keep_rule(form, deck)
    if not form.ticked("keep_best"):
        return keep
    if keep:
        form.refuse("keep_best", "There is a rule to keep hands by too. Clear one of them.")
    return BEST


def _keep_by_lands(form: Form, deck: OpenDeck | None) -> str | None:
    least, most = form.number("keep_from"), form.number("keep_to")
    lands = land_term(deck)
    if most is None:
        return f"{least} {lands}" if least else None
    if (least or 0) > most:
        form.refuse("keep_to", f"This cannot be less than “Lands from”, which is {least}.")
    return f"{least or 0}-{most} {lands}"
