"""The deck of `manabase`, ready to play, with any lands that are to be tried in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from deckodds.model.deck import Card, Deck
from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.questions.manabase.request import ManabaseRequest
from deckodds.questions.played.cards import KnownCards, check_goals, known_cards
from deckodds.questions.played.setups import setup_of
from deckodds.questions.scenario.situation import Situation, situation_of
from deckodds.sim.setup import Setup


@dataclass(frozen=True)
class TrialDeck:
    situation: Situation
    cards: KnownCards
    setup: Setup

    def newcomers(self, names: Iterable[str]) -> list[Card]:
        """These lands as cards with no copies, and with the tags that all the deck's lands share.

        So a goal such as `3 land` counts them too.
        """
        deck = self.situation.deck
        lands = [
            card
            for card, played in zip(deck.cards, self.cards.played, strict=False)
            if card.copies and played.faces and all("land" in face.types for face in played.faces)
        ]
        shared = [tag for card in lands[:1] for tag in card.all_tags]
        shared = [tag for tag in shared if all(tag in card.all_tags for card in lands)]
        own = {card.name for card in deck.cards}
        return [Card(name, 0, tuple(shared)) for name in dict.fromkeys(names) if name not in own]

    def deck_with(self, library: Sequence[int]) -> Deck:
        deck = self.situation.deck
        cards = [replace(card, copies=library.count(at)) for at, card in enumerate(deck.cards)]
        return replace(deck, cards=tuple(card for card in cards if card.copies))


def trial_deck_of(
    request: ManabaseRequest, notes: Notes, newcomers: Sequence[Card] = ()
) -> TrialDeck:
    for_tempo = request.query is None
    _check_turns(request)
    situation = situation_of(
        request.scenario(), notes, is_played=True, for_tempo=for_tempo, more=newcomers
    )
    if not situation.game.is_magic:
        raise InputError(
            Message(
                "A mana base needs Magic's lands, and this is {}. For the best numbers of copies, "
                "ask {deckodds tune}.",
                situation.game.title,
            ),
            "game",
        )
    cards = known_cards(situation, notes)
    check_goals(situation, cards.played)
    return TrialDeck(situation, cards, setup_of(situation, cards))


def _check_turns(request: ManabaseRequest) -> None:
    if request.query is None and request.turn is not None:
        raise InputError(
            Message("{turn} is a goal's deadline. For whole games, give {turns}."), "turn"
        )
    if request.query is not None and request.turns is not None:
        raise InputError(
            Message("{turns} is for whole games. For a goal's deadline, give {turn}."), "turns"
        )
