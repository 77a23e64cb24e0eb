"""What a hand or a mana base is judged by: tempo, the commander, or the visitor's own goal."""

from deckodds.cards.data.lookup import Lookup
from deckodds.cards.deck_data import real_facts
from deckodds.model import limits
from deckodds.model.card_data import Reach
from deckodds.model.games import Game
from deckodds.model.notes import Notes
from deckodds.questions.played.options import USUAL_TURNS
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form
from deckodds.web.forms.options import has_tempo

_AIMS = {"tempo": "Tempo", "commander": "My commander", "goal": "My own goal"}


def can_play_for_tempo(game: Game, deck: OpenDeck) -> bool:
    return game.is_magic or (has_tempo(game) and deck.view.has_card_data)


def aims_for(form: Form, deck: OpenDeck | None) -> dict[str, str]:
    """Those to choose from, with their words."""
    if deck is None or not can_play_for_tempo(form.game, deck) or form.text("query"):
        return {"goal": _AIMS["goal"]}
    has_commander = bool(deck.view.deck.commanders)
    return {aim: words for aim, words in _AIMS.items() if has_commander or aim != "commander"}


def aim_in(form: Form, deck: OpenDeck | None) -> str:
    """Where none is chosen, or the deck has changed under it, a goal that is named comes first."""
    aims, chosen = aims_for(form, deck), form.choice("aim", ("", *_AIMS))
    if chosen not in aims:
        is_named = any(form.text(f"name{row}") for row in form.rows)
        chosen = "tempo" if "tempo" in aims and not is_named else "goal"
    # The form shows it as chosen, unless there is nothing to choose.
    form.values["aim"] = chosen if len(aims) > 1 else ""
    return chosen


def turn_of_cost(name: str) -> int:
    """The turn on which a commander is on time."""
    [facts] = real_facts([name], Lookup(Notes()), Reach.NETWORK, Notes())
    return min(max(1, facts.mana_value), USUAL_TURNS) if facts else USUAL_TURNS


def commander_goal(form: Form, deck: OpenDeck) -> tuple[str, str]:
    """The query and its words. A blank turn is that of the commander's cost."""
    names = [card.name for card in deck.view.deck.commanders]
    name = form.text("commander") if form.text("commander") in names else names[0]
    on_time = turn_of_cost(name)
    form.filled["cast_by"] = str(on_time)
    turn = form.number("cast_by", 1, limits.TURN) or on_time
    return f'cast "{name}" by turn {turn}', f"casting {name}"
