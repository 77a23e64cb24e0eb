"""Practice: a hand is dealt, the player chooses, and only then sees what that cost.

The address holds the hand's seed, the choice and its cost, and the tally of the hands before this
one. So going on to the next hand plays no games for the last.
"""

import zlib
from dataclasses import dataclass, field

from deckodds import MulliganAnswer
from deckodds.model import limits
from deckodds.model.games import Mulligan
from deckodds.model.words import counted
from deckodds.show.numbers import Unit
from deckodds.web.forms.form import Form
from deckodds.web.forms.pieces import Piece
from deckodds.web.pages import mulligan_verdicts
from deckodds.web.pages.mulligan_hands import Question, dealt, spelt
from deckodds.web.pages.page import Result

FIELDS = "deal redealt chose cost back_[0-9]+ about choices best lost"

_TALLY = ("choices", "best", "lost")
_PARTS = 10**9
"""`cost` and `lost` are chances or tempos, in billionths."""
_MOST_TEMPO = 10**4
_MOST_CHOICES = 10**6


@dataclass
class Round:
    """One hand, as the page shows it."""

    cards: list[str]
    taken: int
    swaps: bool
    may_mulligan: bool
    bottom: int
    is_restarted: bool
    cost: str = ""
    """Empty until the choice is made, as are the rest."""
    yours: str = ""
    better: str = ""
    doubt: str = ""
    drawn: list[str] = field(default_factory=list)
    is_redealt: bool = False


def show(form: Form, question: Question, result: Result) -> None:
    is_restarted = _restart_if_changed(form, question)
    form.values["cost"] = ""
    library = dealt(form, question, _seed(form))
    hand, taken = library[: question.hand], form.number("redealt") or 0
    chose = form.choice("chose", ("", "keep", "mulligan"))
    tally = _tally(form, question.unit)
    form.check()
    held = {"holding": spelt(hand), "mulligans": taken or None}
    game, cards = question.game, [card.label for card in hand]
    swaps, may_mulligan = game.mulligan is Mulligan.SWAP, taken < question.options["max_mulligans"]
    bottom = 0 if swaps else game.bottomed_after(taken)
    shown = Round(cards, taken, swaps, may_mulligan, bottom, is_restarted)
    result.own["round"] = shown
    back = _put_back(form, shown, hand, chose) if chose else []
    answer = question.ask(result, is_trial=not chose, put_back=spelt(back), **held)
    result.asked += f", {question.occasion(answer)}"
    if chose:
        cost = round(_judge(shown, answer, chose) * _PARTS)
        shown.drawn = [card.label for card in library[question.hand :][: len(back) * swaps]]
        result.panels.append(mulligan_verdicts.choices_panel(answer))
        tally, form.values["cost"] = _with(tally, cost), str(cost)
    _lead_with(tally, question.unit, result)
    result.add_notes(answer)
    result.add_gaps(answer.not_played_in_full)


def _seed(form: Form) -> int:
    return form.number("deal", 0, limits.SEED) or 0


def _restart_if_changed(form: Form, question: Question) -> bool:
    """Whether a tally is lost. A choice was for another hand, and would give the advice away."""
    asked = repr((question.query, sorted((question.options | question.play).items())))
    about = f"{zlib.crc32(asked.encode(errors='replace')):x}"
    is_changed = form.text("about") not in ("", about)
    was_begun = bool(form.text("choices") or form.text("chose"))
    if is_changed:
        restart(form, form.text("deal"))
    form.values["about"] = about
    return is_changed and was_begun


def _put_back(form: Form, shown: Round, hand: list[Piece], chose: str) -> list[Piece]:
    back = [card for at, card in enumerate(hand, start=1) if form.ticked(f"back_{at}")]
    if chose == "mulligan" and not shown.may_mulligan:
        form.refuse("hand", "No mulligan is left, so keep this hand.")
    elif shown.swaps and chose == "mulligan":
        if not back:
            form.refuse("hand", "Tick the cards to swap first.")
    elif chose == "mulligan" or not shown.bottom:
        back = []
        _untick(form)
    elif len(back) != shown.bottom:
        cards = counted(shown.bottom, "card")
        form.refuse("hand", f"To keep this hand, tick {cards} to put on the bottom.")
    form.check()
    return back


def _judge(shown: Round, answer: MulliganAnswer, chose: str) -> float:
    deeds, best = mulligan_verdicts.deeds_of(answer), mulligan_verdicts.advised(answer)
    yours = deeds.get("own") or deeds[chose]
    words = yours.words if "own" in deeds else chose.capitalize()
    shown.cost = mulligan_verdicts.cost_of(yours.cost, answer.unit)
    shown.yours = f"{words} ({mulligan_verdicts.worth(yours.value, answer)})"
    if yours.cost:
        shown.better = f"{best.words} ({mulligan_verdicts.worth(best.value, answer)})"
    else:
        shown.doubt = mulligan_verdicts.doubt_of(answer)
    shown.is_redealt = chose == "mulligan" and not answer.swaps
    return yours.cost


def _most_lost(unit: Unit) -> int:
    """By one choice."""
    return _PARTS * (_MOST_TEMPO if unit.is_tempo else 1)


def _tally(form: Form, unit: Unit) -> tuple[int, int, int]:
    choices = form.number("choices", 0, _MOST_CHOICES) or 0
    best = form.number("best", 0, choices) or 0
    return choices, best, form.number("lost", 0, (choices - best) * _most_lost(unit)) or 0


def _with(tally: tuple[int, int, int], cost: int) -> tuple[int, int, int]:
    choices, best, lost = tally
    return choices + 1, best + (not cost), lost + cost


def _lead_with(tally: tuple[int, int, int], unit: Unit, result: Result) -> None:
    choices, best, lost = tally
    result.label = "Practice"
    if not choices:
        result.figure, result.caption = "Your call", "Choose, and see what it cost."
        return
    result.figure, result.caption = f"{best:,} of {choices:,}", "choices were the best"
    result.chance = best / choices
    average = mulligan_verdicts.cost_of(lost / _PARTS / choices, unit)
    result.facts.append(("Your average choice cost", average))


def go_on(form: Form, question: Question) -> None:
    """After a mulligan the game goes on, with a new shuffle. After a keep another one starts."""
    _restart_if_changed(form, question)
    cost = form.number("cost", 0, _most_lost(question.unit))
    if cost is None:
        return
    tally, taken = _with(_tally(form, question.unit), cost), form.number("redealt") or 0
    is_redealt = form.text("chose") == "mulligan" and question.game.mulligan is not Mulligan.SWAP
    restart(form, str((_seed(form) + 1) % limits.SEED))
    form.values |= dict(zip(_TALLY, map(str, tally), strict=True))
    form.values["redealt"] = str(taken + 1) * is_redealt


def restart(form: Form, seed: str) -> None:
    form.values |= dict.fromkeys((*_TALLY, "chose", "cost", "redealt"), "") | {"deal": seed}
    _untick(form)


def _untick(form: Form) -> None:
    form.values = {name: text for name, text in form.values.items() if not name.startswith("back_")}
