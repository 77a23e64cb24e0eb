"""Mulligan: the rule to remember, advice on one hand, and practice."""

import re
from contextlib import suppress

from deckodds import CardDataError, InputError, MulliganAnswer
from deckodds.model.games import Game
from deckodds.questions.mulligan.answer import Rule
from deckodds.show.numbers import percent, points
from deckodds.show.report import Cell, Share, Table
from deckodds.web.pages import dealing, practice, verdicts
from deckodds.web.pages.conditions import conditions_of, say_what_is_shared, used_rows
from deckodds.web.pages.dealing import Question
from deckodds.web.pages.decks import OpenDeck
from deckodds.web.pages.form import Form, MistakenError, Values
from deckodds.web.pages.keeping import free_mulligan
from deckodds.web.pages.options import Options, blanks_option, given, table_options, turn_in
from deckodds.web.pages.page import Page, Panel, Result
from deckodds.web.pages.pieces import deck_options, pieces_of
from deckodds.web.pages.plainly import occasion_in, plainly
from deckodds.web.pages.playing import new_seed
from deckodds.web.pages.usual import usual, usual_rows

MODES = {"rule": "The rule", "hand": "Check a hand", "practice": "Practise"}

_USUAL_MOST = 3
"""The library would go down to no cards, which nobody does."""


def _example(deck: OpenDeck | None, game: Game) -> Values:
    first = {"turn": "3", "rows": "2", "least1": "1", "least2": "2"}
    if deck is None:
        sooner = max(1, usual(game).turn - 1), max(1, usual(game).wanted - 1)
        return usual_rows(game) | {"turn": str(sooner[0]), "least2": str(sooner[1])}
    if deck.knows_lands:
        return first | {"name1": deck.favourites()[0], "name2": "type:land"}
    return {"turn": "3", "rows": "1", "name1": deck.favourites()[0], "least1": "1"}


def _question(form: Form, deck: OpenDeck | None, result: Result) -> Question:
    if not form.game.has_turns:
        raise InputError("Poker has no mulligan. Choose another game.", "game")
    table, free = table_options(form, deck), free_mulligan(form)
    game = form.game.with_table_rules(table["hand_size"], table["players"], free)
    hand, most = game.hand_size(form.on_the_draw), form.number("max_mulligans")
    usual_most = min(_USUAL_MOST, game.most_mulligans)
    form.filled["max_mulligans"] = str(usual_most)
    result.own["hand_size"] = min(hand, dealing.LARGEST_HAND)
    pieces = pieces_of(form, deck, used_rows(form, deck))
    say_what_is_shared(pieces, result)
    options: Options = deck_options(form, deck, pieces) | table | {"turn": turn_in(form, "turn")}
    options |= {name: form.number(name) for name in ("extra_draws", "looks")}
    options |= {"max_mulligans": usual_most if most is None else most, "free_mulligan": free}
    options |= blanks_option(form)
    goal = conditions_of(form, deck, pieces, options["turn"])
    result.query, result.asked = goal.query, form.text("query") or goal.asked
    size = table["size"] or int(form.filled["size"])
    question = Question(form.text("query") or goal.query, given(options), deck, pieces, size, hand)
    result.own["held"] = {} if deck else dealing.held_fields(question)
    form.check()
    return question


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    mode = form.choice("mode", list(MODES))
    question = _question(form, deck, result)
    if not form.game.most_mulligans:
        question.ask(result)  # it says why there is nothing to advise
    if mode == "practice":
        practice.show(form, question, result)
        return
    hand = dealing.entered(form, question) if mode == "hand" else []
    taken = form.number("mulligans") if mode == "hand" else None
    form.check()
    answer = question.ask(result, holding=dealing.spelt(hand), mulligans=taken if hand else None)
    if answer.turn:
        form.filled["turn"] = str(answer.turn)
    if answer.rule:
        _about_deck(answer, answer.rule, deck, result)
    else:
        _about_hand(answer, result)


def _about_deck(answer: MulliganAnswer, rule: Rule, deck: OpenDeck | None, result: Result) -> None:
    result.lead_with(answer, answer.probability)
    result.caption = result.caption.partition(";")[0]
    result.facts += [
        ("With no swap" if answer.swaps else "With no mulligan", percent(answer.without_mulligans)),
        ("Gained", points(answer.probability - answer.without_mulligans).removeprefix("up ")),
        ("By the rule below", percent(rule.probability)),
    ]
    sentences = re.split(r"(?<=\.) (?=On (?:the \w+ )?[0-9]|Otherwise )", rule.words)
    advice = [plainly(each, deck, is_rule=not answer.swaps) for each in sentences]
    rows: list[list[Cell]] = [
        [
            f"{row.hand.capitalize()} {'card' if row.cards == 1 else 'cards'}",
            *[Share(each, False) for each in (row.kept, row.probability, row.best)],
        ]
        for row in rule.rows
    ]
    columns = ["Hand", "Kept whole" if answer.swaps else "Kept", "By the rule", "At best"]
    note = (
        f"It gives {percent(rule.probability)}. The table has the share of hands that it keeps, "
        "and your chance from that hand on, before you see it."
    )
    table = Table("A rule to remember", columns, rows)
    result.panels.append(Panel("rule", table, note=note, advice=advice))


def _about_hand(answer: MulliganAnswer, result: Result) -> None:
    result.add_notes(answer)
    result.label, result.chance = "This hand, for", answer.probability
    result.figure, _, cards = verdicts.best_deed(answer).replace("Keep,", "Keep").partition(" ")
    result.caption = f"{cards} for {percent(answer.probability)} {occasion_in(answer.headline)}"
    result.facts.append(("If you keep", percent(answer.without_mulligans)))
    other = "None is left" if answer.mulligan is None else percent(answer.mulligan)
    result.facts.append(("With the best swap" if answer.swaps else "With a mulligan", other))
    result.panels.append(verdicts.choices_panel(answer))


def _act(form: Form, deck: OpenDeck | None, action: str) -> None:
    if action in MODES:
        form.values["mode"] = action
    if action == "restart" or (action == "practice" and not form.text("deal")):
        practice.restart(form, new_seed())
    elif action in ("keep", "mulligan"):
        form.values["chose"] = action
    elif action == "clear":
        form.values = {n: v for n, v in form.values.items() if not n.startswith(("held", "card_"))}
    # A mistake in the question shows beside its field once the form is answered.
    with suppress(MistakenError, InputError, CardDataError):
        if action == "next":
            practice.go_on(form, _question(form, deck, Result()))
        elif action == "random":
            dealing.enter(form, _question(form, deck, Result()), int(new_seed()))


PAGE = Page(
    key="mulligan",
    path="/mulligan",
    title="Mulligan",
    lead="Which hands to keep for your goal, and practice at telling them.",
    fields=r"size turn seat join rows (name|copies|least|most|by|held)[0-9]+ looks extra_draws "
    rf"max_mulligans free players hand_size query mode mulligans card_[0-9]+ {practice.FIELDS}",
    example_of=_example,
    answer=_answer,
    act=_act,
    blame={"copies": "size", "free_mulligan": "free", "holding": "hand", "put_back": "hand"},
)
