"""What the opponents are taken to do, said only where a card of the deck meets it."""

from deckodds.model.effects import Ability, Taxed, Trigger
from deckodds.model.filters import Condition, Each, Measure
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import listed
from deckodds.questions.simulate.request import USUALLY_PAID
from deckodds.sim.tables.inspection import parts_of
from deckodds.sim.tables.kinds import Kinds

_LANDS = {Trigger.OPPONENT_PLAYS_LAND, Measure.OPPONENT_LANDS, Measure.OPPONENT_LEAD}
_COMBAT = {Trigger.ATTACKS, Trigger.ONE_ATTACKS, Trigger.HOST_ATTACKS}
_COMBAT |= {Trigger.HITS, Trigger.ONE_HITS, Trigger.HOST_HITS}


def assume_opponents(kinds: Kinds, notes: Notes) -> None:
    faces = kinds.faces
    met: set[Trigger | Measure] = {ability.trigger for ability in parts_of(faces, Ability)}
    met |= {each.measure for each in parts_of(faces, Each)}
    met |= {each.measure for each in parts_of(faces, Condition)}
    habits = [
        habit
        for habit, is_met in (
            ("plays a land a turn (of every colour)", met & _LANDS),
            ("draws a card a turn", Trigger.OPPONENT_DRAWS in met),
            ("casts a spell a turn from their second", Trigger.OPPONENT_CASTS in met),
            (f"pays {kinds.setup.opponents_pay:g}% of taxes", parts_of(faces, Taxed)),
            ("leaves your attackers unblocked", met & _COMBAT),
        )
        if is_met
    ]
    if habits:
        notes.assume(f"Each opponent {listed(habits)}.")


def warn_of_taxes(kinds: Kinds, notes: Notes) -> None:
    paid = kinds.setup.opponents_pay
    if paid != USUALLY_PAID and not parts_of(kinds.faces, Taxed):
        notes.warn(
            Message("{opponents_pay} changes nothing: no card that is played here taxes them.")
        )
    elif 0 < paid < 1:
        notes.warn(Message("{opponents_pay} is in percent, so this is {:g}%; half is 50.", paid))
