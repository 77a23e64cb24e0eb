"""Builds what the grammar's triggers wait for."""

from dataclasses import replace

from deckodds.cards.oracle.card_builder import Bounds, always, expect, plain, with_values
from deckodds.cards.oracle.clause_builder import ClausesBuilder
from deckodds.cards.oracle.phrases import Event, UnreadError
from deckodds.model.effects import Trigger
from deckodds.model.filters import ANY, Amount, Condition, Filter, Is, Measure

Events = tuple[Event, ...]

_OF_OTHERS = {
    Trigger.ENTERS: Trigger.ANOTHER_ENTERS,
    Trigger.ANOTHER_ENTERS_TAPPED: Trigger.ANOTHER_ENTERS_TAPPED,
    Trigger.DIES: Trigger.ANOTHER_DIES,
    Trigger.BURIED: Trigger.ANOTHER_BURIED,
    Trigger.ATTACKS: Trigger.ONE_ATTACKS,
    Trigger.HITS: Trigger.ONE_HITS,
}
_OF_HOST = {Trigger.ATTACKS: Trigger.HOST_ATTACKS, Trigger.HITS: Trigger.HOST_HITS}
_IN_COMBAT = (Trigger.ATTACKS, Trigger.HITS)


def _retold(deeds: Events, triggers: dict[Trigger, Trigger], cards: Filter = ANY) -> Events:
    if any(deed.trigger not in triggers or deed.conditions for deed in deeds):
        raise UnreadError
    return tuple(replace(deed, trigger=triggers[deed.trigger], watch=cards) for deed in deeds)


def _outside_main(trigger: Trigger) -> Events:
    return (Event(trigger, keeps_mana=False),)


@with_values
class EventsBuilder(ClausesBuilder):
    enters = always((Event(Trigger.ENTERS),))
    enters_tapped_event = always((Event(Trigger.ANOTHER_ENTERS_TAPPED),))
    enters_untapped = always((Event(Trigger.ENTERS, conditions=(Condition(Measure.UNTAPPED),)),))
    dies = always((Event(Trigger.DIES),))
    leaves = always((Event(Trigger.LEAVES),))
    buried = always((Event(Trigger.BURIED),))
    milled = always((Event(Trigger.MILLED),))
    attacks = always(_outside_main(Trigger.ATTACKS))
    hits = always(_outside_main(Trigger.HITS))
    never = always(())

    cast_this = always((Event(Trigger.CAST),))
    discard_this = always((Event(Trigger.DISCARDED),))
    you_attack = always((Event(Trigger.ONE_ATTACKS, keeps_mana=False, once_a_turn=True),))
    you_draw = always(_outside_main(Trigger.YOU_DRAW))
    you_gain_life = always(_outside_main(Trigger.YOU_GAIN_LIFE))
    opponent_draws = always(_outside_main(Trigger.OPPONENT_DRAWS))
    opponent_ends = always(_outside_main(Trigger.OPPONENT_PLAYS_LAND))
    upkeep = always(_outside_main(Trigger.UPKEEP))
    # An opponent draws just once a turn, so that stands for their upkeep.
    each_upkeep = always(_outside_main(Trigger.UPKEEP) + _outside_main(Trigger.OPPONENT_DRAWS))
    draw_step = always(_outside_main(Trigger.DRAW_STEP))
    main_phase = always((Event(Trigger.DRAW_STEP),))
    combat = always(_outside_main(Trigger.COMBAT))
    second_main = always((Event(Trigger.SECOND_MAIN),))
    both_mains = always((Event(Trigger.DRAW_STEP), Event(Trigger.SECOND_MAIN)))
    end_step = always(_outside_main(Trigger.END_STEP))

    def of_this(self, deeds: Events) -> Events:
        if any(deed.trigger is Trigger.ANOTHER_ENTERS_TAPPED for deed in deeds):
            raise UnreadError
        return deeds

    def of_another(self, cards: Filter, deeds: Events) -> Events:
        """The events of other permanents. Those of combat cannot leave this one out."""
        if any(deed.trigger in _IN_COMBAT for deed in deeds):
            raise UnreadError
        return _retold(deeds, _OF_OTHERS, cards)

    def of_any(self, cards: Filter, deeds: Events) -> Events:
        return tuple(replace(each, itself=True) for each in _retold(deeds, _OF_OTHERS, cards))

    def of_this_or_another(self, cards: Filter, deeds: Events) -> Events:
        own = tuple(deed for deed in self.of_this(deeds) if deed.trigger not in _IN_COMBAT)
        return own + _retold(deeds, _OF_OTHERS, cards)

    def of_host(self, _: Filter, deeds: Events) -> Events:
        return _retold(deeds, _OF_HOST)

    def you_cast(self, spells: Filter) -> Events:
        return (Event(Trigger.YOU_CAST, spells),)

    def you_cast_from_hand(self, spells: Filter) -> Events:
        return (Event(Trigger.YOU_CAST, spells, conditions=(Condition(Measure.FROM_HAND),)),)

    def you_expend(self, mana: Amount) -> Events:
        before = Condition(Measure.SPENT_BEFORE, ANY, 0, plain(mana) - 1)
        return (
            Event(
                Trigger.YOU_CAST,
                conditions=(before, Condition(Measure.SPENT_SO_FAR, ANY, plain(mana))),
            ),
        )

    def you_attack_with(self, bounds: Bounds, cards: Filter) -> Events:
        (event,) = self.you_attack_with_one(cards)
        return (replace(event, conditions=(Condition(Measure.ATTACKING, cards, *bounds),)),)

    def you_attack_with_one(self, cards: Filter) -> Events:
        return (Event(Trigger.ONE_ATTACKS, cards, keeps_mana=False, once_a_turn=True),)

    def you_cast_nth(self, nth: int, spells: Filter) -> Events:
        count = Condition(Measure.CAST_THIS_TURN, spells, nth, nth)
        return (Event(Trigger.YOU_CAST, spells, conditions=(count,)),)

    def you_play(self, cards: Filter) -> Events:
        expect(cards, "land")
        return (Event(Trigger.YOU_PLAY, cards),)

    def you_draw_nth(self, nth: int) -> Events:
        count = Condition(Measure.DRAWN_THIS_TURN, ANY, nth, nth)
        return (Event(Trigger.YOU_DRAW, keeps_mana=False, conditions=(count,)),)

    def sacrifice_another(self, cards: Filter) -> Events:
        return (Event(Trigger.ANOTHER_DIES, cards),)

    def sacrifice_any(self, cards: Filter) -> Events:
        return (Event(Trigger.ANOTHER_DIES, cards, itself=True),)

    def you_discard(self, cards: Filter) -> Events:
        return (Event(Trigger.YOU_DISCARD, cards),)

    def opponent_casts(self, spells: Filter) -> Events:
        """The event, for any spell or a noncreature one: no more is known of their spells."""
        if spells not in (ANY, ((Is("creature", negated=True),),)):
            raise UnreadError
        return _outside_main(Trigger.OPPONENT_CASTS)

    def opponent_plays(self, cards: Filter) -> Events:
        expect(cards, "land")
        return _outside_main(Trigger.OPPONENT_PLAYS_LAND)
