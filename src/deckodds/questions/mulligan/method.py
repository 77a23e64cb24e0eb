"""Whether a question about mulligans is counted or played."""

from deckodds.model.card_data import Reach
from deckodds.model.goal import Verb, counts_of
from deckodds.model.messages import Message, OptionValue
from deckodds.model.notes import Notes
from deckodds.model.words import listed
from deckodds.questions.chance.situation import Situation
from deckodds.questions.whole_games import as_simulation


def needs_play(situation: Situation, notes: Notes) -> bool:
    """If the goal does, or some card's effect bears on it. `notes` are those of a count."""
    request, finder = situation.request, situation.finder
    if any(count.verb is not Verb.HAVE for count in counts_of(situation.goal)):
        return True
    if not situation.timeline.latest:
        return False
    # Labels in --copies are no reason for a download.
    facts = finder.facts(Reach.STORED if request.deck is None else Reach.NETWORK)
    pairs = zip(situation.deck.cards, facts, strict=True)
    unknown = [card.name for card, known in pairs if not (known or card.is_filler)]
    if unknown and request.deck and situation.game.is_magic and not request.allow_unknown:
        if any(facts):
            notes.warn(
                Message(
                    "The cards are only counted, since there is no card data for {}.{} To play "
                    "the others, {}.",
                    listed(unknown),
                    finder.explain(unknown),
                    OptionValue("allow_unknown"),
                )
            )
        return False
    if not any(side.text or side.notation for each in facts if each for side in each.printed):
        return False

    from deckodds.questions.simulate.cards import known_cards
    from deckodds.questions.simulate.setups import setup_of
    from deckodds.sim.tables.build import Tables

    cards = known_cards(situation, Notes())
    return Tables(setup_of(as_simulation(request), situation, cards)).plays_matter
