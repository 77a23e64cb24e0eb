"""What an answer says was assumed of the player and the opponents."""

from collections import Counter

from deckodds.model.effects import Ability, Keyword, Taxed, Trigger
from deckodds.model.filters import Condition, Each, Is, Measure
from deckodds.model.goal import Goal, Not, Several, Verb, counts_of, is_one_turn
from deckodds.model.messages import Hint, Message
from deckodds.model.notes import Notes
from deckodds.model.terms import WITH_RESOURCES
from deckodds.model.words import listed
from deckodds.questions.played.game_rules import assume_rules
from deckodds.questions.scenario.notes import add_assumptions
from deckodds.questions.scenario.request import USUALLY_PAID
from deckodds.questions.scenario.situation import Situation
from deckodds.sim.crew import Skill
from deckodds.sim.player.search import FREE_MULLIGAN_GAIN
from deckodds.sim.setup import Setup
from deckodds.sim.tables.build import Tables
from deckodds.sim.tables.inspection import parts_of
from deckodds.sim.tables.kinds import Kinds

_LANDS = {Trigger.OPPONENT_PLAYS_LAND, Measure.OPPONENT_LANDS, Measure.OPPONENT_LEAD}
_COMBAT = {Trigger.ATTACKS, Trigger.ONE_ATTACKS, Trigger.HOST_ATTACKS}


def assume_play(situation: Situation, tables: Tables, skill: Skill, notes: Notes) -> None:
    add_assumptions(situation, notes)
    if tables.setup.latest > 1 and _casts_apart(situation.goal) > 1:
        notes.assume(Message("The spells may be cast on different turns. {}.", Hint("one_turn")))
    if tables.plays_matter and tables.tasks[0].last_turn:
        aim = "tempo" if tables.kinds.is_tempo else "the goals"
        if tables.kinds.is_tempo:
            notes.assume(describe_tempo(tables.setup.latest, tables.setup.game))
            notes.assume(
                "Intervals cover the luck of the shuffles. How well the practice went can move a "
                "tempo by a few percent more, so compare tempos within one answer only."
            )
        is_free = 0 in tables.setup.bottoms[1:] and not tables.setup.swaps
        if tables.kinds.is_tempo and tables.setup.chooses_hand and is_free:
            notes.assume(
                f"The free mulligan is taken only for a gain of over {FREE_MULLIGAN_GAIN:.0%}. "
                "Tempo alone would throw back fine hands to fish for the deck's best cards."
            )
        notes.assume(
            f"The player practised the deck in {skill.games:,} other games. It aims only at {aim}, "
            "never sees the library's order, and plays well but not perfectly."
        )
        notes.assume(
            "Nobody discards to hand size"
            + (
                f", every spell has a target, and {life(tables.kinds)}."
                if situation.game.is_magic
                else "."
            )
        )
        assume_opponents(tables.kinds, notes)
    if tables.tasks[0].last_turn:
        assume_rules(tables.kinds, notes)
    warn_of_taxes(tables.kinds, notes)
    for turns, deed in (
        (situation.request.destroy_land_on, "destroys the land"),
        (situation.request.discard_on, "makes you discard the nonland card"),
    ):
        if turns:
            times = sorted(Counter(turns).items())
            when = listed([f"{turn} ({n} times)" if n > 1 else str(turn) for turn, n in times])
            notes.assume(
                f"The opponent {deed} that you need most at the start of your turn {when}, before "
                "you draw. Nothing protects it, and you do not play around it."
            )
    _assume_limits(tables, notes)
    assume_chosen_type(tables.kinds, notes)


def life(kinds: Kinds) -> str:
    if kinds.counts_life:
        return f"you pay life from {kinds.setup.life} down to 1 at most, and nobody attacks you"
    return "life is not counted, since this deck spends little"


def say_if_optimistic(setup: Setup, notes: Notes) -> None:
    """Notes it if the goal needs mana that a real player would share with other spells.

    It is for a goal that was met, with nothing unread that could bear on it.
    """
    counts = [count for count in counts_of(setup.goal) if count.verb is not Verb.HAVE]
    named = {card for count in counts for card in count.cards.members}
    spells = {
        at
        for at in {*setup.library, *setup.held, *setup.commanders}
        if any(face.cost and face.cost.value for face in setup.cards[at].faces)
    }
    needs_mana = named & spells or any(count.verb is Verb.MANA for count in counts)
    if setup.is_magic and needs_mana and spells - named:
        notes.assume(
            "Spells outside the goals are cast only where they help, which is a little optimistic."
        )


def _casts_apart(goal: Goal) -> int:
    """The most casts that meeting the goal may take. Those held to one turn count as one."""
    if isinstance(goal, Not):
        return 0
    if isinstance(goal, Several) and not is_one_turn(goal):
        return sum(sorted(map(_casts_apart, goal.parts), reverse=True)[: goal.need])
    casts = sum(count.least for count in counts_of(goal) if count.verb is Verb.CAST)
    return min(casts, 1) if is_one_turn(goal) else casts


def assume_chosen_type(kinds: Kinds, notes: Notes) -> None:
    if Is("chosen") in parts_of(kinds.faces, Is) and kinds.chosen_type:
        notes.assume(f"Where a creature type is chosen, it is {kinds.chosen_type.title()}.")


def _assume_limits(tables: Tables, notes: Notes) -> None:
    groups: dict[str, list[str]] = {}
    for card in tables.setup.cards:
        if card.once_a_turn is not None:
            groups.setdefault(card.once_a_turn, []).append(card.name)
    for word, names in groups.items():
        barred = ", and none on turn 1 going first" * (word == tables.setup.barred_on_turn_one)
        barred += " unless it says so" * bool(barred and tables.kinds.having(Keyword.FIRST_TURN))
        notes.assume(
            f"One a turn of {listed(names, 'or')}{barred}."
            if word
            else f"Each of these is used once a turn: {listed(names)}."
        )


_COMBAT |= {Trigger.HITS, Trigger.ONE_HITS, Trigger.HOST_HITS}


def assume_opponents(kinds: Kinds, notes: Notes) -> None:
    """Says what the opponents do, but only where a card of the deck depends on it."""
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


def describe_tempo(turns: int, game: str = "magic") -> str:
    if terms := WITH_RESOURCES.get(game):
        return (
            f"Tempo is Frank Karsten's measure: at the end of each turn up to turn {turns}, add up "
            f"the costs of all the cards played so far. It says how well a deck uses its "
            f"{terms.mana}, not how strong its cards are."
        )
    return (
        f"Tempo is Frank Karsten's measure: at the end of each turn up to turn {turns}, add up the "
        "mana values of all the spells cast so far. A spell that only makes mana, finds lands or "
        "draws scores nothing, unless it is a commander or has power 2 or more. Tempo says how "
        "well a deck uses its mana, not how strong its cards are."
    )
