"""Mulligan: the rule to remember, advice on one hand, and practice."""

from contextlib import suppress

from deckodds import CardDataError, InputError, MulliganAnswer
from deckodds.model.games import Game
from deckodds.questions.mulligan.answer import Rule, rule_table
from deckodds.questions.played.options import USUAL_TURNS
from deckodds.show.numbers import percent
from deckodds.show.report import Cell, Share, Table
from deckodds.web.forms.aims import aim_in, aims_for, can_play_for_tempo, commander_goal
from deckodds.web.forms.conditions import conditions_of, say_what_is_shared, used_rows
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form, MistakenError, Values
from deckodds.web.forms.keep_rules import free_mulligan
from deckodds.web.forms.options import (
    RULE_NOTE,
    TEMPO,
    Options,
    blanks_option,
    game_options,
    given,
    new_seed,
    reshuffle,
    table_options,
    turn_in,
)
from deckodds.web.forms.pieces import deck_options, pieces_of
from deckodds.web.forms.usual_decks import usual, usual_rows
from deckodds.web.pages import mulligan_hands, mulligan_practice, mulligan_verdicts
from deckodds.web.pages.mulligan_hands import Question
from deckodds.web.pages.page import Advice, Page, Panel, Result

MODES = {"rule": "The rule", "hand": "Check a hand", "practice": "Practise"}

_RULE = "A rule to remember"
_USUAL_MOST = 3
"""The library would go down to no cards, which nobody does."""


def _example(deck: OpenDeck | None, game: Game) -> Values:
    # A blank method is a count, as it was in the links made before there was a choice.
    played = {"method": "play"}
    if deck is None:
        sooner = max(1, usual(game).turn - 1), max(1, usual(game).wanted - 1)
        return usual_rows(game) | {"turn": str(sooner[0]), "least2": str(sooner[1])} | played
    if can_play_for_tempo(game, deck):
        return {"turn": "3"} | played
    return {"turn": "3", "rows": "1", "name1": deck.favourites()[0], "least1": "1"} | played


def _is_played(form: Form) -> bool:
    """With no list, a name is only a label."""
    has_own_goal = form.text("aim") in ("", "goal")
    return bool(form.text("deck")) and (not has_own_goal or form.text("method") == "play")


def _question(form: Form, deck: OpenDeck | None, result: Result) -> Question:
    if not form.game.has_turns:
        raise InputError("Poker has no mulligan. Choose another game.", "game")
    aim, result.own["aims"] = aim_in(form, deck), aims_for(form, deck)
    form.choice("method", ("count", "play"))
    table, free = table_options(form, deck), free_mulligan(form)
    game = (deck.game if deck else form.game).with_table_rules(
        table["hand_size"], table["players"], free
    )
    hand, most = game.hand_size(form.on_the_draw), form.option("max_mulligans")
    usual_most = min(_USUAL_MOST, game.most_mulligans)
    form.filled["max_mulligans"] = str(usual_most)
    result.own["hand_size"] = min(hand, mulligan_hands.LARGEST_HAND)
    pieces = pieces_of(form, deck, used_rows(form, deck) if aim == "goal" else [])
    options: Options = deck_options(form, deck, pieces) | table | blanks_option(form)
    options |= {"max_mulligans": usual_most if most is None else most, "free_mulligan": free}
    if aim == "tempo":
        form.filled["turns"], result.asked = str(USUAL_TURNS), "the best tempo"
        options["turns"] = form.option("turns")
    elif aim == "commander" and deck:
        result.query, result.asked = commander_goal(form, deck)
    else:
        say_what_is_shared(pieces, result)
        options["turn"] = turn_in(form, "turn")
        options |= {name: form.option(name) for name in ("extra_draws", "looks")}
        goal = conditions_of(form, deck, pieces, options["turn"])
        result.query, result.asked = goal.query, form.text("query") or goal.asked
    query = None if aim == "tempo" else form.text("query") or result.query
    play = given(game_options(form, None)) if _is_played(form) else {}
    size = table["size"] or int(form.filled["size"])
    question = Question(query, given(options), play, deck, pieces, size, hand, game)
    result.own["held"] = {} if deck else mulligan_hands.held_fields(question)
    form.check()
    return question


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    mode = form.choice("mode", list(MODES))
    question = _question(form, deck, result)
    if not form.game.most_mulligans:
        question.ask(result)  # it says why there is nothing to advise
    if question.unit.is_tempo:
        result.meaning = TEMPO
    if mode == "practice":
        mulligan_practice.show(form, question, result)
        return
    hand = mulligan_hands.entered(form, question) if mode == "hand" else []
    taken = form.option("mulligans") if mode == "hand" else None
    form.check()
    if mode == "hand" and question.play and not hand:  # a played rule is too slow to stand in
        result.label, result.chance = "A hand, for", None
        result.figure, result.caption = "Your hand", "Name its cards, and see if it is a keep."
        return
    answer = question.ask(
        result, holding=mulligan_hands.spelt(hand), mulligans=taken if hand else None
    )
    if answer.turn:
        form.filled["turn"] = str(answer.turn)
    result.chance = answer.probability
    if answer.rule:
        _about_deck(answer, answer.rule, question, result)
    else:
        _about_hand(answer, question, result)
    if answer.games:
        title = "Games played" if answer.rule else "Games for each choice"
        result.facts.append((title, f"{answer.games:,}"))
    result.add_notes(answer)
    result.add_gaps(answer.not_played_in_full)


def _about_deck(answer: MulliganAnswer, rule: Rule, question: Question, result: Result) -> None:
    unit, what = answer.unit, "swap" if answer.swaps else "mulligans"
    how = f"the player's {what}" if answer.games else f"the best {what}"
    how = how if question.options["max_mulligans"] else "no mulligan to take"
    result.label = "Mulligans for" * unit.is_tempo
    result.is_estimate, result.figure = bool(answer.games), unit.figure(answer.value)
    result.caption = f"{'tempo ' * unit.is_tempo}{question.occasion(answer)} with {how}"
    if answer.interval:
        result.caption += f" (95% interval {unit.between(answer.interval)})"
    without = answer.without_mulligans
    result.facts += [
        ("With no swap" if answer.swaps else "With no mulligan", unit.figure(without)),
        ("Gained", unit.change(answer.value - without).removeprefix("up ")),
    ]
    if (by_rule := rule.tempo if unit.is_tempo else rule.probability) is not None:
        result.facts.append(("By the rule below", unit.figure(by_rule)))
    if not answer.games:
        result.panels.append(_counted_rule(answer, rule))
    elif answer.swaps:
        result.panels.append(Panel("rule", Table(_RULE, [], []), advice=[Advice(rule.words)]))
    else:
        table = rule_table(_RULE, rule.rows)
        result.panels.append(Panel("rule", table, note=RULE_NOTE, under=(3,)))


def _counted_rule(answer: MulliganAnswer, rule: Rule) -> Panel:
    rows: list[list[Cell]] = [
        [
            f"{row.hand.capitalize()} {'card' if row.cards == 1 else 'cards'}",
            *[Share(each or 0, False) for each in (row.kept, row.probability, row.best)],
        ]
        for row in rule.rows
    ]
    columns = ["Hand", "Kept whole" if answer.swaps else "Kept", "By the rule", "At best"]
    note = (
        f"It gives {percent(rule.probability or 0)}. The table has the share of hands that it "
        "keeps, and your chance from that hand on, before you see it."
    )
    return Panel(
        "rule", Table(_RULE, columns, rows), note=note, advice=[*map(Advice, rule.sentences)]
    )


def _about_hand(answer: MulliganAnswer, question: Question, result: Result) -> None:
    result.label = "This hand, for"
    deed = mulligan_verdicts.advised(answer).words
    result.figure, _, cards = deed.replace("Keep,", "Keep").partition(" ")
    value = mulligan_verdicts.worth(answer.value, answer)
    result.caption = f"{cards} for {value} {question.occasion(answer)}"
    result.doubt, deeds = mulligan_verdicts.doubt_of(answer), mulligan_verdicts.deeds_of(answer)
    instead = "With the best swap" if answer.swaps else "With a mulligan"
    for key, title in ("keep", "If you keep"), ("mulligan", instead):
        if each := deeds.get(key):
            result.facts.append((title, mulligan_verdicts.with_interval(each, answer.unit)))
        elif not (answer.swaps and answer.games):  # there the player may just want none
            result.facts.append((title, "None is left"))
    result.panels.append(mulligan_verdicts.choices_panel(answer))


def _act(form: Form, deck: OpenDeck | None, action: str) -> None:
    reshuffle(form, deck, action)
    if action in MODES:
        form.values["mode"] = action
    if action == "restart" or (action == "practice" and not form.text("deal")):
        mulligan_practice.restart(form, new_seed())
    elif action in ("keep", "mulligan"):
        form.values["chose"] = action
    elif action == "clear":
        form.values = {n: v for n, v in form.values.items() if not n.startswith(("held", "card_"))}
    # A mistake in the question shows beside its field once the form is answered.
    with suppress(MistakenError, InputError, CardDataError):
        if action == "next":
            mulligan_practice.go_on(form, _question(form, deck, Result()))
        elif action == "random":
            mulligan_hands.enter(form, _question(form, deck, Result()), int(new_seed()))


PAGE = Page(
    key="mulligan",
    path="/mulligan",
    title="Mulligan",
    lead="Which hands to keep, and practice at telling them.",
    fields=r"size turn seat join rows (name|copies|least|most|by|held)[0-9]+ looks extra_draws "
    "max_mulligans free players hand_size query mode mulligans card_[0-9]+ aim method turns "
    f"commander cast_by games seed opponents_pay {mulligan_practice.FIELDS}",
    example_of=_example,
    answer=_answer,
    act=_act,
    blame={"copies": "size", "free_mulligan": "free", "holding": "hand", "put_back": "hand"},
    plays=_is_played,
    is_for=lambda game: game.most_mulligans > 0,
)
