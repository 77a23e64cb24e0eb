"""Which of the deck's lands may go, and why the others stay."""

import re
from collections.abc import Sequence

from deckodds.model import effects as fx
from deckodds.model.errors import InputError
from deckodds.model.faces import Reading
from deckodds.model.messages import Message, OptionName
from deckodds.model.words import quoted
from deckodds.optimize.libraries import is_land
from deckodds.query.parser import parse_cards
from deckodds.questions.manabase.answer import KeptLand
from deckodds.questions.manabase.hazards import own_colours
from deckodds.questions.manabase.request import ManabaseRequest
from deckodds.questions.played.cards import KnownCards, whole_list_error
from deckodds.questions.scenario.situation import Situation
from deckodds.sim.tables.inspection import parts_of

_TELLING_TYPES = {"artifact", "cave", "desert", "gate", "lair", "locus", "planet", "snow", "sphere"}
_TELLING_TYPES |= {"town"}
_OTHERS = re.compile(r"\btarget [^.,]*|[^.,]* tokens?\b|\bthis \w+|\blands are \w+", re.I)
"""What speaks of something else than your own lands."""
_SYMBOL = re.compile(r"\{([WUBRG])\}")
_LAST_BASIC = "the last copy of a basic"


def names_type(word: str, reading: Reading) -> bool:
    """Whether the card's unread text speaks of this type of card."""
    text = _OTHERS.sub("", " ".join(reading.unread))
    return bool(re.search(rf"\b{word}s?\b", text, re.I))


class Cuts:
    def __init__(
        self, request: ManabaseRequest, situation: Situation, cards: KnownCards, asked: set[str]
    ) -> None:
        """`asked` are the colours of the costs that are played."""
        self._situation, self._readings, self._asked = situation, cards.readings, asked
        deck = situation.deck
        self.lands = [
            at for at, card in enumerate(deck.cards) if card.copies and is_land(cards.readings[at])
        ]
        if not self.lands:
            raise whole_list_error("known land to swap")
        self._types = {w for w in _TELLING_TYPES if any(names_type(w, r) for r in cards.readings)}
        self._unseen = self._other_colours() - asked
        freed = self._named(request.may_cut, "may_cut")
        protected = self._named(request.protect, "protect")
        self.most: dict[str, int] = {}
        self.kept: list[KeptLand] = []
        for at in self.lands:
            card = deck.cards[at]
            reason = (
                Message("{protect}")
                if at in protected
                else None
                if at in freed
                else self._reason(at)
            )
            self.kept += [KeptLand(card.name, reason)] if reason else []
            if most := (card.copies - 1 if reason == _LAST_BASIC else 0 if reason else card.copies):
                self.most[card.name] = most

    def _named(self, texts: Sequence[str], field: str) -> set[int]:
        found = set[int]()
        for text in texts:
            cards = parse_cards(text, self._situation.finder, field)
            if cards.members.isdisjoint(self.lands):
                raise InputError(
                    Message(
                        "{} is for the deck's lands, and {} names none. Only lands are ever "
                        "swapped, so leave it out.",
                        OptionName(field),
                        quoted(text),
                    ),
                    field,
                )
            found |= cards.members
        return found

    def _other_colours(self) -> set[str]:
        """The colours in the sideboard's costs, and in the spells' unread text."""
        situation = self._situation
        sideboard = [] if situation.game.most_copies is None else situation.deck.sideboard
        facts = [situation.finder.real_card(card.name) for card in sideboard]
        texts = [side.cost for known in facts if known for side in known.printed]
        texts += [line for each in self._readings if not is_land(each) for line in each.unread]
        return set(_SYMBOL.findall(" ".join(texts)))

    def _reason(self, land: int) -> str | None:
        reading = self._readings[land]
        faces, colours = reading.faces, own_colours(reading)
        tokens = [each.token for each in parts_of(faces, fx.Create)]
        if not all("land" in face.types for face in faces):
            return "a spell too"
        if reading.unread:
            return "text that is not played"
        if any("creature" in token.types for token in tokens) or parts_of(faces, fx.Copy):
            return "creatures that score nothing"
        if faces[0].types & self._types:
            return "a type that unplayed text names"
        if colours & self._unseen:
            return "a colour for the sideboard or unplayed text"
        if "basic" in faces[0].types and colours & self._asked:
            return _LAST_BASIC
        return None
