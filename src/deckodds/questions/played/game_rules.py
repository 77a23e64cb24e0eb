"""What an answer says of the rules by which another game than Magic was played."""

from deckodds.model.filters import Measure
from deckodds.model.goal import Verb
from deckodds.model.messages import CommandOnly, Hint, Message
from deckodds.model.notes import Notes
from deckodds.model.rulebooks import RULEBOOKS
from deckodds.model.terms import terms_of
from deckodds.model.words import listed, quoted
from deckodds.sim.tables.inspection import parts_of
from deckodds.sim.tables.kinds import Kinds

_OF_ATTACKS = frozenset({Measure.KNOCKED_OUT, Measure.OPPONENT_PRIZES})


def assume_rules(kinds: Kinds, notes: Notes) -> None:
    rulebook, cards = RULEBOOKS.get(kinds.setup.game), kinds.setup.cards
    if rulebook is None:
        return
    if kinds.rulebook or not rulebook.resource:
        notes.assume(rulebook.rules)
    elif any(side.is_land for side in kinds.sides):
        notes.assume(f"The deck's lands stand in for its {terms_of(kinds.setup.game).mana}.")
    if rulebook.resource:
        notes.assume(
            Message(
                "No real card's text is played.{}", CommandOnly(" {custom} can say what one does.")
            )
        )
    if waiting := [each.name for each in cards if _OF_ATTACKS & {*parts_of(each.faces, Measure)}]:
        notes.assume(
            f"The opponent Knocks Out nothing and takes no prize, "
            f"which holds back {listed(waiting)}."
        )
    if kinds.minds_the_spot:
        notes.assume(
            "The Active Pokémon retreats only for free, or for the one Energy attached that turn."
        )
    _warn_of_goals(kinds, notes)


def _warn_of_goals(kinds: Kinds, notes: Notes) -> None:
    drop = kinds.rulebook and kinds.rulebook.drop
    if drop and not any(kinds.sides[kind].front == kind for kind in kinds.fitting(drop.cards)):
        notes.warn(
            Message("No card is known to be inkable. To tag them, {}.", Hint("group", ("inkable",)))
        )
    for count in kinds.counts:
        faces = [face for card in count.cards.members for face in kinds.setup.cards[card].faces]
        if count.verb is Verb.CAST and any({"basic", "pokemon"} <= face.types for face in faces):
            name = count.cards.text.strip('"')
            notes.warn(
                f"{quoted(count.text)} leaves out a Basic that starts the game or comes from the "
                f"deck. For those too, ask for {quoted(f'{name} in play')}."
            )
        if count.verb in (Verb.CAST, Verb.IN_PLAY) and faces and not any(f.cost for f in faces):
            notes.warn(
                f"{quoted(count.cards.text)} is never played from the hand here, as the game's "
                "usual rule does not allow it. To have it, ask for it by name alone."
            )
