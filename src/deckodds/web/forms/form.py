"""What a visitor typed, and the address that holds it."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from deckodds.model import limits
from deckodds.model.games import GAMES, Game
from deckodds.model.words import quoted
from deckodds.show.card_sets import set_in_words
from deckodds.web.forms.fields import FIELDS

Values = dict[str, str]

VERSION = "1"
"""Links are kept for years. To change what a field or a blank means, add a version beside it."""
LONGEST_ADDRESS = 7_500
"""Proxies cut addresses off at about 8 kB."""
MOST_ROWS = 100
MOST_COMBOS = 20

_WHOLE = re.compile(r"[0-9]{1,19}|[0-9]{1,3}(?:,[0-9]{3}){1,5}")


class MistakenError(Exception):
    """The form's `mistakes` say what is wrong."""


def address(path: str, values: Mapping[str, str]) -> str:
    filled = {name: value for name, value in values.items() if value}
    return f"{path}?{urlencode(filled, safe=':,')}" if filled else path


class Form:
    """Reading a field notes its mistake and goes on, so that all of them show at once."""

    def __init__(self, values: Values) -> None:
        self.values = values
        self.mistakes: dict[str, str] = {}
        self.filled: Values = {}
        """What the page works out for a field, such as a card's copies in the deck."""
        self.sets: dict[str, list[str]] = {}
        """The names of the cards that each row picked, by the row's term in the query."""

    def in_words(self, term: str, number: int = 1) -> str:
        """So many of a set of cards that an answer names by its term, without the number."""
        return set_in_words(term, self.sets.get(term, ()), is_plural=number != 1)

    def text(self, name: str) -> str:
        return " ".join(self.values.get(name, "").split())

    def ticked(self, name: str) -> bool:
        return self.choice(name, ("", "1")) == "1"

    def number(self, name: str, least: int = 0, most: int = limits.LIBRARY) -> int | None:
        typed = self.text(name)
        if not typed:
            return None
        if not _WHOLE.fullmatch(typed):
            self.refuse(name, f"Type a whole number, {least} or more, not {quoted(typed)}.")
        elif not least <= (number := int(typed.replace(",", ""))) <= most:
            self.refuse(name, f"Type a number from {least} to {most:,}.")
        else:
            return number
        return None

    def option(self, name: str) -> int | None:
        """A whole number within the bounds that the option's request gives it."""
        return self.number(name, FIELDS[name].least, FIELDS[name].most)

    def needed(self, name: str, missing: str, least: int = 0) -> int:
        if not self.text(name):
            self.refuse(name, missing)
        return self.number(name, least) or least

    def choice(self, name: str, choices: Sequence[str]) -> str:
        """A blank is the first choice."""
        typed = self.text(name)
        if typed and typed not in choices:
            self.refuse(name, f"{quoted(typed)} is not one of the choices. Choose again.")
        return typed if typed in choices else choices[0]

    @property
    def game(self) -> Game:
        return GAMES[self.choice("game", list(GAMES))]

    @property
    def on_the_draw(self) -> bool:
        return self.choice("seat", ("play", "draw")) == "draw"

    @property
    def joint(self) -> str:
        """The query's word between the rows."""
        return "or" if self.choice("join", ("all", "any", "turn")) == "any" else "and"

    @property
    def rows(self) -> range:
        return self._numbered("rows", MOST_ROWS)

    @property
    def combos(self) -> range:
        return self._numbered("combos", MOST_COMBOS)

    @property
    def ranges(self) -> range:
        return self._numbered("ranges", MOST_ROWS)

    def _numbered(self, name: str, most: int) -> range:
        return range(1, (self.number(name, 1, most) or 1) + 1)

    def refuse(self, name: str, message: str) -> None:
        self.mistakes.setdefault(name, message)

    def check(self) -> None:
        if self.mistakes:
            raise MistakenError
