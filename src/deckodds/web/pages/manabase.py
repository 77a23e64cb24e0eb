"""Land swaps: the lands to change in a Magic list, what each swap gains, and the new list."""

from dataclasses import replace

import deckodds
from deckodds import ManabaseAnswer
from deckodds.model.formats import FORMATS
from deckodds.model.words import counted
from deckodds.questions.manabase.answer import gain_in_words
from deckodds.questions.played.options import USUAL_TURNS
from deckodds.show.numbers import Unit
from deckodds.show.report import Table
from deckodds.web.forms.aims import aim_in, aims_for, commander_goal
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form
from deckodds.web.forms.options import (
    SEED,
    TEMPO,
    Options,
    blanks_option,
    game_options,
    given,
    reshuffle,
    table_options,
)
from deckodds.web.pages import before_and_after
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Advice, Page, Panel, Result
from deckodds.web.pages.page_words import in_page_words

_INVITATION = (
    "It plays your Magic deck with other lands, non-basics too, and advises only the swaps whose "
    "gain it can tell from luck. A search takes up to a minute."
)


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    result.label, result.chance = "Land swaps", None
    options = table_options(form, deck) | _search(form) | game_options(form, None)
    options |= {"careful": form.ticked("careful") or None} | blanks_option(form)
    if deck is None or deck.source is None:
        result.invite("Land swaps", "which lands to change", _INVITATION)
        return
    query = _goal(form, deck, result)
    if query is None:
        form.filled["turns"], result.meaning = str(USUAL_TURNS), TEMPO
        options["turns"] = form.option("turns")
    form.check()
    options = given({"deck": deck.source} | options)
    if earlier := before_and_after.earlier_deck(form, deck, same_size=True):
        if query is None:
            before_and_after.show_tempo(earlier, options, result)
        else:
            before_and_after.show_played_goal(earlier, query, options, result)
        return
    answer = deckodds.manabase(query, **options)
    result.commands.append(command("manabase", [query] if query else [], options))
    _lead_with(answer, result)
    result.panels += _panels(answer)
    result.add_gaps(answer.not_played_in_full)
    result.add_notes(answer)


def _search(form: Form) -> Options:
    return {
        "swaps": form.option("swaps"),
        "max_price": form.text("max_price"),
        "format": form.choice("format", ("", *FORMATS)),
        **{name: [text] for name in ("protect", "may_cut") if (text := form.text(name))},
        "pool": form.values.get("pool", "").strip(),
    }


def _goal(form: Form, deck: OpenDeck, result: Result) -> str | None:
    """The query, or None for tempo."""
    aim, result.own["aims"] = aim_in(form, deck), aims_for(form, deck)
    if aim == "commander":
        query, words = commander_goal(form, deck)
        result.asked = f"lands for {words} by turn {query.rpartition(' ')[2]}"
        return query
    if aim == "tempo" or not form.game.is_magic:
        result.asked = "lands for the most tempo"
        return None
    if not form.text("goal"):
        form.refuse("goal", "Type a goal, such as: cast Opt by turn 1.")
    result.asked = f"lands for {form.text('goal')}"
    return form.text("goal")


def _lead_with(answer: ManabaseAnswer, result: Result) -> None:
    unit = Unit(is_tempo=answer.measure == "tempo")

    def score(title: str, mean: float, interval: list[float]) -> tuple[str, str]:
        return title, f"about {unit.figure(mean)} (95% interval {unit.between(interval)})"

    result.facts.append(score("As it is now", answer.before.mean, answer.before.interval))
    if answer.changes:
        gain = answer.difference, answer.difference_interval
        result.figure = f"Swap {counted(sum(swap.copies for swap in answer.swaps), 'land')}"
        result.changes = ", ".join(f'{each.copies:+} "{each.name}"' for each in answer.changes)
        result.caption = gain_in_words(*gain, is_tempo=unit.is_tempo)
        result.facts.append(score("With the swaps", answer.after.mean, answer.after.interval))
    else:
        result.figure, result.caption = "No swap", "was found that can be told from luck"
    result.facts.append(("Games played", f"{answer.games + answer.search_games:,}"))


def _panels(answer: ManabaseAnswer) -> list[Panel]:
    remarks = [in_page_words(each) for each in answer.remarks]
    if answer.changes:
        note = " ".join([*remarks, *answer.alike_in_words()])
        panels = [
            Panel("swaps", answer.swaps_table(), note=note, under=(3,)),
            Panel("new-list", Table("The new list", [], []), listing=answer.list, is_folded=True),
        ]
    else:
        panels = [
            Panel("swaps", Table("Why there is no swap", [], []), advice=[*map(Advice, remarks)])
        ]
    kept = answer.kept_table()
    if kept.rows:
        rows = [
            [in_page_words(why if isinstance(why, str) else ""), lands] for why, lands in kept.rows
        ]
        note = "To let one go, name it under “Lands that may go too”, in More options."
        panels.append(Panel("kept", replace(kept, title="Lands never cut", rows=rows), note=note))
    return panels


PAGE = Page(
    key="manabase",
    path="/manabase",
    title="Land swaps",
    lead="Which lands to change in your Magic deck, and what each swap gains.",
    fields="size seat turns games seed careful opponents_pay players hand_size aim commander "
    "cast_by goal swaps max_price format protect may_cut pool before",
    example_of=lambda deck, game: {"seed": str(SEED)},
    answer=_answer,
    act=reshuffle,
    blame={"query": "goal", "turn": "goal"},
    plays=lambda form: bool(form.text("deck")),
    is_costly=True,
    is_for=lambda game: game.is_magic,
)
