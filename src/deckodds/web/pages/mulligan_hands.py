"""The hands of the Mulligan page: dealt from a seed, or entered by the player."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import deckodds
from deckodds import MulliganAnswer
from deckodds.model.card_data import Reach
from deckodds.model.games import Game
from deckodds.model.messages import flag
from deckodds.model.words import copies_of, counted
from deckodds.show.numbers import Unit
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form
from deckodds.web.forms.options import Options, given
from deckodds.web.forms.pieces import Piece, picked
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Result

LARGEST_HAND = 20
OTHER = Piece("Other", "other", 0)
"""Any of the cards that have no name."""

_OTHER = re.compile("others?", re.I)


@dataclass(frozen=True)
class Question:
    """All but the hand."""

    query: str | None
    """None for tempo."""
    options: Options
    play: Options
    """The options of played games. With none, the cards are only counted."""
    deck: OpenDeck | None
    pieces: dict[int, Piece]
    size: int
    hand: int
    game: Game
    """With the table's own rules."""

    @property
    def unit(self) -> Unit:
        return Unit(is_tempo=self.query is None)

    def ask(self, result: Result, *, is_trial: bool = False, **more: object) -> MulliganAnswer:
        """A trial finds mistakes and lets the player practise, but its figures are no use."""
        options, play = given(self.options | more), self.play or {"count_only": True}
        few: Options = {"games": 1} if is_trial and self.play else {}
        answer = deckodds.mulligan(self.query, **options | play | few)
        if self.play and not answer.games:
            # No card bears on the goal, so it was counted. The seed was the page's own doing.
            idle = tuple(map(flag, play | few))
            warnings = [each for each in answer.warnings if not each.startswith(idle)]
            answer, play = replace(answer, warnings=warnings), {}
        result.commands = [command("mulligan", [self.query] if self.query else [], options | play)]
        return answer

    def occasion(self, answer: MulliganAnswer) -> str:
        seat = self.game.seat(bool(self.options.get("on_the_draw")))
        return f"by turn {answer.turn} {seat}" if answer.turn else "in the opening hand"


def spelt(cards: Sequence[Piece]) -> str:
    """As `holding` and `put_back` take them."""
    return ", ".join(f"{n} {term}" for term, n in Counter(card.term for card in cards).items())


def _named(name: str, copies: int) -> Piece:
    return Piece(name, f'"{name}"', copies)


def library_of(form: Form, question: Question) -> list[Piece]:
    """One entry a card."""
    if deck := question.deck:
        named = [_named(card.name, card.copies) for card in deck.view.deck.cards]
        tags = [tag for card in deck.view.deck.cards for tag in card.all_tags]
    else:
        named, tags = list(dict.fromkeys(question.pieces.values())), []
    unnamed = question.size - sum(card.copies for card in named)
    if unnamed > 0 and any(map(_OTHER.fullmatch, [*tags, *(card.label for card in named)])):
        form.refuse("rows", "“Other” stands for the deck's unnamed cards here. Rename yours.")
    if not 1 <= question.hand <= LARGEST_HAND:
        form.refuse("hand_size", f"A hand to judge here has 1 to {LARGEST_HAND} cards.")
    elif unnamed < 0:
        form.refuse(
            "size", f"There are {question.size - unnamed:,} named cards. Type that or more."
        )
    elif question.hand > question.size:
        form.refuse("size", f"The hand takes {counted(question.hand, 'card')}. Type that or more.")
    form.check()
    return [card for card in named for _ in range(card.copies)] + [OTHER] * unnamed


def shuffled(library: Sequence[Piece], seed: int) -> list[Piece]:
    """By a hash, so that a link deals the same hand on every version of Python."""
    places = range(len(library))
    order = sorted(places, key=lambda at: hashlib.sha256(f"{seed} {at}".encode()).digest())
    return [library[at] for at in order]


def dealt(form: Form, question: Question, seed: int) -> list[Piece]:
    """The shuffled library, from the top. A Hearthstone Quest is always in the opening hand."""
    library, deck = shuffled(library_of(form, question), seed), question.deck
    if deck is None or question.game.name != "hearthstone":
        return library
    pairs = zip(deck.view.deck.cards, deck.finder.facts(Reach.STORED), strict=True)
    quests = {card.name for card, facts in pairs if facts and "quest" in facts.tags}
    return sorted(library, key=lambda card: card.label not in quests)


def entered(form: Form, question: Question) -> list[Piece]:
    """Empty until the player starts on it."""
    library = library_of(form, question)
    if question.deck:
        return _by_name(form, question.deck, question.hand, Counter(library))
    fields = held_fields(question)
    hand: list[Piece] = []
    for field, piece in fields.items():
        number = form.number(field) or 0
        if number > piece.copies:
            form.refuse(field, f"The deck has only {copies_of(piece.copies)} of {piece.label}.")
        hand += [piece] * number
    others = question.hand - len(hand)
    if others < 0:
        form.refuse("hand", f"That makes {len(hand)} cards, but a hand is {question.hand}.")
    form.filled["others"] = str(max(0, others))
    if not any(map(form.text, fields)):
        return []
    if others > library.count(OTHER):
        form.refuse("hand", f"The deck has too few other cards to fill a hand of {question.hand}.")
    return hand + [OTHER] * others


def held_fields(question: Question) -> dict[str, Piece]:
    """With no list, a count for each different card."""
    first = {piece: row for row, piece in reversed(question.pieces.items())}
    return {f"held{row}": piece for row, piece in question.pieces.items() if first[piece] == row}


def _by_name(form: Form, deck: OpenDeck, size: int, left: Counter[Piece]) -> list[Piece]:
    fields = [f"card_{place}" for place in range(1, size + 1)]
    if not any(map(form.text, fields)):
        return []
    hand = []
    for field in fields:
        if not form.text(field) or (_OTHER.fullmatch(form.text(field)) and OTHER in left):
            card = OTHER
        elif (piece := picked(form, deck, field)) is None:
            continue
        elif len(piece.members) == 1:
            found = deck.finder.deck.cards[min(piece.members)]
            card = _named(found.name, found.copies)
        else:
            form.refuse(field, "That stands for several cards. Name the one that you hold.")
            continue
        if left[card] > 0:
            left[card] -= 1
            hand.append(card)
        elif card is OTHER:
            form.refuse("hand", f"Name all {size} cards of the hand as it was dealt.")
        else:
            form.refuse(field, f"The deck has only {copies_of(card.copies)} of {card.label}.")
    return hand


def enter(form: Form, question: Question, seed: int) -> None:
    """Fill the fields in with a hand off the top."""
    hand = dealt(form, question, seed)[: question.hand]
    if question.deck:
        form.values |= {f"card_{at}": card.label for at, card in enumerate(hand, start=1)}
    else:
        form.values |= {name: str(hand.count(p)) for name, p in held_fields(question).items()}
