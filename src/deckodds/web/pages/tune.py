"""Tune: the numbers of copies that give a goal its best chance."""

from collections.abc import Sequence

import deckodds
from deckodds import TuneAnswer
from deckodds.model.games import Game
from deckodds.model.spellings import unquoted
from deckodds.questions.played.options import USUAL_TURNS
from deckodds.questions.scenario.mulligan_rules import BEST
from deckodds.questions.tune.varied_cards import job_named
from deckodds.web.forms.conditions import conditions_of, say_what_is_shared, used_rows
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form, Values
from deckodds.web.forms.goals import any_spell, is_one_turn, verb_in
from deckodds.web.forms.keep_rules import keep_or_best, keep_rule, swap_options
from deckodds.web.forms.options import (
    Options,
    blanks_option,
    game_options,
    given,
    reshuffle,
    table_options,
    turn_in,
)
from deckodds.web.forms.pieces import (
    Piece,
    deck_options,
    is_named_land,
    lands_in,
    picked,
    pieces_of,
)
from deckodds.web.forms.usual_decks import usual, usual_basics
from deckodds.web.pages import before_and_after, tune_answer
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Page, Result

GAMES = 2_000

_MANA = Piece("mana", "mana", 0)


def _example(deck: OpenDeck | None, game: Game) -> Values:
    if deck is None:
        return _unlisted_example(game)
    if not deck.knows_lands:
        return {"turn": "4", "rows": "1", "name1": deck.favourites()[0], "least1": "1"}
    lands = lands_in(deck)
    now = lands.copies if lands else 0
    first = {"turn": "4", "rows": "1", "name1": "type:land", "least1": "3", "most1": "5"}
    return first | {"from1": str(max(0, now - 5)), "to1": str(now + 5)}


def _unlisted_example(game: Game) -> Values:
    deck = usual(game)
    first = {"name1": deck.kind, "copies1": deck.copies, "least1": deck.wanted}
    first |= {"most1": deck.wanted + 2, "from1": deck.copies - 4, "to1": deck.copies + 6}
    second = {"name2": "Two-drop" if deck.turn > 2 else "Extender", "copies2": 8, "least2": 1}
    second |= {"by2": min(2, deck.turn), "from2": 4, "to2": 14}
    values = {"turn": deck.turn, "rows": 2, **first, **second, "slots": deck.copies + 12}
    return {name: str(value) for name, value in values.items()} | usual_basics(game)


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    is_tempo = form.choice("aim", ("goal", "tempo")) == "tempo"
    answer = (_ask_for_tempo if is_tempo else _ask_for_a_goal)(form, deck, result)
    if answer is None:
        return
    result.add_notes(answer)
    result.add_gaps(answer.not_played_in_full)
    if answer.no_verdict:
        tune_answer.show_no_verdict(answer, result)
    else:
        tune_answer.show(answer, form.in_words, result)
        _offer(answer, deck, result)


def _offer(answer: TuneAnswer, deck: OpenDeck | None, result: Result) -> None:
    """Apply needs a card for each change. A group's count does not say which cards to change."""
    changes = answer.best.changes
    if deck is None or not changes or (answer.simulated and not answer.is_clear):
        return
    names = [*map(unquoted, changes)]
    own = {card.name for card in (*deck.view.deck.cards, *deck.view.deck.sideboard)}
    is_whole = not sum(changes.values()) or not answer.simulated
    if own.issuperset(names) and is_whole and deck.view.deck.size == answer.deck_size:
        pairs = zip(names, changes.values(), strict=True)
        result.changes = ", ".join(f'{change:+} "{name}"' for name, change in pairs)
    else:
        result.meaning = "To make this change, choose the cards yourself under Your deck."


def _ask_for_tempo(form: Form, deck: OpenDeck | None, result: Result) -> TuneAnswer | None:
    """None if the deck before and after a change is shown instead, here and for a goal."""
    if deck is None:
        form.refuse("aim", "Tempo needs a whole list. Paste one under Your deck.")
    if form.text("query"):
        form.refuse("query", "Tempo takes no query. Clear this, or aim for “A goal”.")
    form.filled["turns"] = str(USUAL_TURNS)
    options = {"deck": deck and deck.source} | table_options(form, deck) | blanks_option(form)
    options |= {"turns": form.option("turns")}
    options |= {"keep": keep_rule(form, deck), "max_mulligans": form.option("max_mulligans")}
    options |= _search(form, _ranges(form, deck, {})) | game_options(form, None)
    form.check()
    result.asked, options = "the counts with the most tempo", given(options)
    if earlier := before_and_after.earlier_deck(form, deck):
        before_and_after.show_tempo(earlier, options, result)
        return None
    answer = deckodds.tune(**options)
    result.commands.append(command("tune", [], options))
    return answer


def _search(form: Form, ranges: list[str], sizes: Sequence[str] = ()) -> Options:
    slots = form.option("slots")
    if slots is not None and not ranges and not form.mistakes:
        form.refuse("slots", "Slots are shared among the cards with counts to try. Give some.")
    return {"slots": slots, "vary": [*ranges, *sizes] or None}


def _sizes(form: Form, *, is_played: bool) -> list[str]:
    """A blank end is the present size."""
    least, most = form.number("size_from", 1), form.number("size_to", 1)
    if least is None and most is None:
        return []
    now = form.option("size") or int(form.filled["size"])
    least, most = least or min(now, most or now), most or max(now, least or now)
    if most < least:
        form.refuse("size_to", f"This cannot be less than “Deck size from”, which is {least}.")
    elif is_played:
        form.refuse("size_to", "Only counting can vary the size. Clear it, or count exactly.")
    return [f"deck size={least}..{most}"]


def _ask_for_a_goal(form: Form, deck: OpenDeck | None, result: Result) -> TuneAnswer | None:
    is_played = form.choice("method", ("exact", "simulate")) == "simulate"
    options = table_options(form, deck) | {"turn": turn_in(form, "turn")}
    rows = used_rows(form, deck) or [row for row in form.rows if _has_range(form, row)]
    verbs = {row: _verb(form, row, rows, is_played=is_played) for row in rows}
    unnamed = {row: _MANA for row in rows if verbs[row] == "mana"}
    unnamed |= {row: spells for row in rows if deck and (spells := any_spell(form, row))}
    named = [row for row in rows if row not in unnamed]
    pieces = pieces_of(form, deck, named, [row for row in named if verbs[row] != "have"])
    for row in unnamed:
        if verbs[row] != "mana" and _has_range(form, row):
            form.refuse(f"to{row}", "All the spells cannot be varied. Name a card to vary below.")
    say_what_is_shared(pieces, result)
    goal = conditions_of(form, deck, pieces | unnamed, options["turn"], verbs)
    options = deck_options(form, deck, pieces) | options | _mulligans(form, deck, pieces, result)
    options |= {name: form.option(name) for name in ("extra_draws", "looks")}
    options |= _search(form, _ranges(form, deck, pieces), _sizes(form, is_played=is_played))
    options |= blanks_option(form)
    if is_played:
        options |= {"simulate": True} | game_options(form, GAMES)
    form.check()
    result.query, result.asked = goal.query, form.text("query") or goal.asked
    query, options = form.text("query") or goal.query, given(options)
    if earlier := before_and_after.earlier_deck(form, deck, same_size=is_played):
        show = (
            before_and_after.show_played_goal if is_played else before_and_after.show_counted_goal
        )
        show(earlier, query, options, result)
        return None
    # Whatever is typed, a form that says "Count exactly" plays no games.
    answer = deckodds.tune(query, **given(options | {"simulate": is_played}))
    result.commands.append(command("tune", [query], options))
    return answer


def _verb(form: Form, row: int, rows: list[int], *, is_played: bool) -> str:
    verb = verb_in(form, row, rows)
    has_turn = is_one_turn(form, rows) or any(map(form.text, ("query", "turn", f"by{row}")))
    if verb != "have" and not (is_played or form.text("query")):
        form.refuse(f"verb{row}", "Counting plays no card. Choose “Have”, or “Play games”.")
    elif verb != "have" and not has_turn:
        form.refuse(f"by{row}", "Type the turn to have done this by.")
    return verb


def _mulligans(
    form: Form, deck: OpenDeck | None, pieces: dict[int, Piece], result: Result
) -> Options:
    is_played = form.text("method") == "simulate"
    keep = (keep_or_best if is_played else keep_rule)(form, deck)
    has_lands = deck or any(is_named_land(piece.label) for piece in pieces.values())
    if keep and keep != BEST and not (has_lands or form.text("keep")):
        form.refuse("keep_from", "To keep hands by their lands, add a condition named Land.")
    most = form.option("max_mulligans")
    return {"keep": keep, "max_mulligans": most} | swap_options(form, result)


def _has_range(form: Form, row: int) -> bool:
    return bool(form.text(f"from{row}") or form.text(f"to{row}"))


def _ranges(form: Form, deck: OpenDeck | None, pieces: dict[int, Piece]) -> list[str]:
    ranges = [
        f"{piece.term}={_counts(form, f'from{row}', f'to{row}')}"
        for row, piece in pieces.items()
        if _has_range(form, row)
    ]
    for number in form.ranges:
        name, least, most = (f"range{number}_{part}" for part in ("name", "from", "to"))
        if any(map(form.text, (name, least, most))):
            ranges.append(f"{_cards(form, deck, name)}={_counts(form, least, most)}")
    return ranges


def _counts(form: Form, start: str, end: str) -> str:
    least, most = form.number(start) or 0, form.needed(end, "Type the most copies to try.")
    form.filled[start] = "0"
    if most < least:
        form.refuse(end, f"This cannot be less than “Try from”, which is {least}.")
    return f"{least}..{most}"


def _cards(form: Form, deck: OpenDeck | None, field: str) -> str:
    """A name that the library lacks may be in the sideboard, or a real card: `tune` finds out."""
    text, trial = form.text(field), Form(form.values)
    if deck is None:
        form.refuse(field, "With no list, give the counts to try in the card's own condition.")
    elif piece := picked(trial, deck, field):
        return piece.term
    elif job_named(text):
        return text
    elif not text or text.startswith(("#", "type:", "source:")) or "=" in text:
        form.refuse(field, trial.mistakes[field])
    return f'"{text}"'


PAGE = Page(
    key="tune",
    path="/tune",
    title="Tune",
    lead="How many copies to play, and where one more stops paying.",
    fields=r"size turn seat join rows (verb|name|copies|least|most|by|basic|from|to)[0-9]+ basics "
    r"ranges range[0-9]+_(name|from|to) slots method games seed keep_from keep_to max_mulligans "
    "opponents_pay keep swap extra_draws looks players hand_size query aim turns size_from size_to "
    "keep_best before",
    example_of=_example,
    answer=_answer,
    act=reshuffle,
    is_for=lambda game: game.has_turns,
    blame={"copies": "size", "keep": "keep_from", "vary": "ranges"},
    plays=lambda form: form.text("method") == "simulate" or form.text("aim") == "tempo",
)
