"""What the Mulligan page says of one hand."""

from deckodds import MulliganAnswer
from deckodds.questions.mulligan.wording import cards_named
from deckodds.show.numbers import points
from deckodds.show.report import Cell, Share, Table
from deckodds.web.pages.page import Panel


def keeping(put_back: list[str]) -> str:
    return f"Keep, and put {cards_named(put_back)} on the bottom" if put_back else "Keep"


def swapping(put_back: list[str]) -> str:
    return f"Swap {cards_named(put_back)}" if put_back else "The best swap"


def cost_of(lost: float) -> str:
    return points(lost).removeprefix("up ") if lost else "nothing"


def best_deed(answer: MulliganAnswer) -> str:
    if answer.advice == "keep":
        return keeping(answer.put_back)
    return swapping(answer.put_back) if answer.swaps else "Mulligan"


def choices_of(answer: MulliganAnswer) -> dict[str, float]:
    """Each deed's chance, with the player's own if it is another."""
    assert answer.keep is not None
    choices = {keeping([] if answer.swaps else answer.put_back): answer.keep}
    if answer.mulligan is not None:
        choices[swapping(answer.put_back) if answer.swaps else "Mulligan"] = answer.mulligan
    if own := answer.choice:
        choices[(swapping if answer.swaps else keeping)(own.put_back)] = own.probability
    return choices


def choices_panel(answer: MulliganAnswer) -> Panel:
    ranked = sorted(choices_of(answer).items(), key=lambda choice: -choice[1])
    rows: list[list[Cell]] = [
        [deed, Share(chance), cost_of(answer.probability - chance)] for deed, chance in ranked
    ]
    notes = [answer.as_good] if answer.as_good else []
    if answer.mulligan is not None and not answer.swaps:
        notes.append("A mulligan's chance is for the best choices from there on.")
    table = Table("The choices with this hand", ["Choice", "Chance", "Cost"], rows, 0)
    return Panel("choices", table, note=" ".join(notes))
