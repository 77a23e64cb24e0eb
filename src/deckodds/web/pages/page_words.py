"""How the pages word the library's messages: with fields and pages, not flags and commands."""

import re
from collections.abc import Mapping

from deckodds.model.games import GAMES
from deckodds.model.messages import Hint, Wording, worded
from deckodds.web.forms.fields import FIELDS

_CONTROLS = {
    "allow_unknown": "Count unknown cards as blanks",
    "commander": "Make commander",
    "deck": "Your deck",
    "draws": "Extra cards drawn",
    "group": "Add to group",
    "on_the_draw": "Going second",
    "simulate": "Play games",
    "vary": "Counts to try",
}
"""The options that are no plain field of a form."""
_PAGES = {
    "chance": "Draw odds",
    "curve": "Curve",
    "manabase": "Land swaps",
    "mulligan": "Mulligan",
    "outs": "Outs",
    "report": "Report",
    "simulate": "Simulation",
    "tune": "Tune",
}
_TYPE = re.compile(r'"type:([\w-]+)"')
_LANDS = re.compile('"([0-9]+)(?:-([0-9]+))? (?:type:)?land"')
_UNDER_DECK = ("allow_unknown", "commander", "group")


class _PageWording(Wording):
    takes_commands = False
    hints: Mapping[str, str] = {
        "all_in_one_turn": "choose “All in one turn”",
        "cards": "{}",
        "estimate": "ask the same on {deckodds simulate}",
        "get_cards": "ask whoever runs this site for {}'s cards",
        "give_list": "Add a list",
        "goal": "The goal",
        "group": "tick its cards under Your deck, and add them to a group called {}",
        "in_play": "Choose “Have in play” for {}",
        "keep_rule": "{}",
        "offline": "This calculator is offline",
        "one_set": "one condition, or one group",
        "one_turn": "For one turn, choose “All in one turn”",
        "tempo": "aim for “The most tempo”",
    }

    def option(self, field: str) -> str:
        other = _CONTROLS.get(field, field.replace("_", " ").capitalize())
        label = FIELDS[field].label if field in FIELDS else other
        return f"“{label}”" + " under Your deck" * (field in _UNDER_DECK)

    def setting(self, field: str, value: object) -> str:
        if value is None:
            return f"{'choose' if field == 'simulate' else 'tick'} {self.option(field)}"
        shown = GAMES[str(value)].title if field == "game" else value
        return f"set {self.option(field)} to {shown}"

    def hint(self, hint: Hint) -> str:
        """The form writes its types and its keep rule as queries, which its user never saw."""
        if hint.code == "cards" and (kind := _TYPE.fullmatch(str(hint.values[0]))):
            return f'"{kind[1]}"'
        if hint.code == "keep_rule" and (rule := _LANDS.fullmatch(str(hint.values[0]))):
            return f"{rule[1]} {f'to {rule[2]}' if rule[2] else 'or more'} lands"
        return super().hint(hint)

    def question(self, name: str) -> str:
        return f"the {_PAGES[name]} page"


PAGE = _PageWording()


def in_page_words(sentence: str) -> str:
    return worded(sentence, PAGE)
