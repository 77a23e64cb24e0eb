"""The headline of `simulate`, what it says it assumed, and its warnings."""

from itertools import pairwise

from deckodds.model.effects import Ability, Add, Palette
from deckodds.model.filters import Is, Named, Tagged
from deckodds.model.goal import Count, Several, Verb, counts_of, terms_of
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed, quoted, shortened
from deckodds.questions.chance import wording
from deckodds.questions.chance.situation import Situation
from deckodds.questions.shortfalls import warn_of_shortfalls
from deckodds.questions.simulate.answer import Estimate
from deckodds.questions.simulate.cards import KnownCards
from deckodds.questions.simulate.request import SimulateRequest
from deckodds.show.numbers import between, percent
from deckodds.sim.tables.build import Tables
from deckodds.sim.tables.inspection import parts_of


def headline(situation: Situation, estimate: Estimate) -> str:
    return (
        f"About {percent(estimate.probability)} {wording.occasion(situation)} "
        f"(95% interval {between(estimate.interval)})"
    )


def add_assumptions(
    request: SimulateRequest, situation: Situation, tables: Tables, notes: Notes
) -> None:
    wording.add_assumptions(situation, notes)
    if tables.rules["plays_matter"] and tables.rules["last_turn"]:
        notes.assume(
            "The player aims only at the goals, never sees the library's order, and plays well but "
            "not perfectly. Nobody discards to hand size."
        )
        if situation.game.is_magic:
            notes.assume(
                "Spells outside the goals use no mana, so the result is a little optimistic. Life "
                "is paid whenever it helps, X is 0, and a goal's spell is taken to have a target."
            )
        if tables.setup.latest > 1 and not (tables.setup.extra or tables.setup.given):
            notes.assume(
                "In the table by turn, the earlier rows come from games played for your deadline. "
                "Asking for such a turn itself may give a higher chance."
            )
    if request.games > tables.studied and tables.setup.last_row:
        notes.assume(
            f"The averages and the reasons for failure come from the first {tables.studied:,} "
            "games. The turns past the deadline have fewer games too, and so wider intervals."
        )
    for turns, deed in (
        (request.destroy_land_on, "destroys the land"),
        (request.discard_on, "makes you discard the nonland card"),
    ):
        if turns:
            notes.assume(
                f"The opponent {deed} that you need most at the start of your turn "
                f"{listed(list(map(str, sorted(turns))))}, before you draw. You do not play "
                "around it."
            )
    faces = [face for card in tables.setup.cards for face in card.faces]
    if Is("chosen") in parts_of(faces, Is) and tables.kinds.chosen_type:
        notes.assume(f"Where a creature type is chosen, it is {tables.kinds.chosen_type.title()}.")


def warn_of_options(
    request: SimulateRequest, situation: Situation, tables: Tables, notes: Notes
) -> None:
    wording.warn_of_idle_options(situation, notes)
    if request.target != 90:
        notes.warn("--target changes nothing: a simulation does not look for the copies needed.")
    late = [
        turn
        for turn in (*request.destroy_land_on, *request.discard_on)
        if turn > tables.rules["last_turn"]
    ]
    if late:
        notes.warn(f"The opponent's turn {min(late)} is after every deadline, so it costs no game.")
    has_lands = any(side.is_land for side in tables.kinds.sides)
    if request.destroy_land_on and not has_lands:
        notes.warn("--destroy-land-on changes nothing: no card is known to be a land.")
    if request.on_the_draw and situation.game.has_turns and situation.timeline.latest == 0:
        notes.warn("--on-the-draw draws no card before turn 1. Add --turn 1 for that.")


def warn_of_goals(situation: Situation, cards: KnownCards, tables: Tables, notes: Notes) -> None:
    setup = tables.setup
    copies = [*situation.deal.copies]
    for at, card in enumerate(setup.cards[: len(copies)]):
        copies[at] += card.is_commander
    terms = [
        term for term in terms_of(setup.goal, setup.keep, setup.given) if isinstance(term, Count)
    ]
    warn_of_shortfalls([term for term in terms if term.verb is not Verb.MANA], copies, notes)
    _warn_of_bare_names(situation, cards, notes)
    for count in counts_of(setup.goal):
        if count.verb in (Verb.CAST, Verb.IN_PLAY):
            _warn_of_costs(count, cards, tables, notes)
    if (
        any(term.verb is not Verb.HAVE for term in terms)
        and situation.game.is_magic
        and not any(side.is_land for side in tables.kinds.sides)
    ):
        notes.warn('No card is known to be a land. Name some, as in "24 Forest" or "24 land".')


def _warn_of_bare_names(situation: Situation, cards: KnownCards, notes: Notes) -> None:
    """`cast A and B` asks only to have B."""
    goal = situation.goal
    parts = goal.parts if isinstance(goal, Several) else ()
    for first, second in pairwise(parts):
        if not isinstance(first, Count) or not isinstance(second, Count):
            continue
        faces = [face for card in second.cards.members for face in cards.played[card].faces]
        is_spell = any(face.cost is not None for face in faces)
        if (first.verb, second.verb, first.when) == (Verb.CAST, Verb.HAVE, None) and is_spell:
            notes.warn(
                f"{quoted(second.cards.text)} only has to be in hand. To pay for it too, write "
                f"{quoted('cast ' + second.cards.text)}."
            )


def _warn_of_costs(count: Count, cards: KnownCards, tables: Tables, notes: Notes) -> None:
    sides = [tables.kinds.sides[kind] for kind in tables.kinds.counted_by(count)]
    for at in sorted(count.cards.members):
        card, reading = cards.played[at], cards.readings[at]
        if reading.unread_costs:
            notes.warn(
                f"{card.name} is cast for its printed cost, since this is not played: "
                f'"{shortened(reading.unread_costs[0], 100)}" The real chance may differ; '
                "--custom can correct the card."
            )
        ways = {side.face_number for side in sides if at in side.cards and side.is_cast}
        if len(ways) > 1 and count.verb is Verb.CAST:
            halves = listed([card.faces[way].name for way in sorted(ways)], "or")
            front = card.faces[0]
            is_spell = front.types & {"instant", "sorcery"}
            only = f"cast {card.faces[1].name}" if is_spell else f"{front.name} in play"
            notes.warn(
                f"Casting either half counts, {halves}. For one alone, ask for {quoted(only)}."
            )


def warn_of_cards(situation: Situation, cards: KnownCards, tables: Tables, notes: Notes) -> None:
    for card in cards.played:
        for test in [*parts_of(card.faces, Tagged), *parts_of(card.faces, Named)]:
            assert isinstance(test, Tagged | Named)
            if not tables.kinds.fitting(((test,),)):
                word = f"#{test.tag}" if isinstance(test, Tagged) else test.name
                notes.warn(f"{card.name} speaks of {quoted(word)}, and the deck has no such card.")
    idle = [
        card.name
        for card in cards.played
        if not cards.identity
        and any(Palette.IDENTITY in add.mana for add in parts_of(card.faces, Add))
    ]
    if idle:
        way_out = "" if situation.deck.commanders else " Name one with --commander."
        notes.warn(
            f"With no commander's colours, {listed(idle)} can make no mana of them.{way_out}"
        )
    _warn_of_unread(cards, notes)


def _warn_of_unread(cards: KnownCards, notes: Notes) -> None:
    """Lands that do nothing are the unread text that changes a result most."""
    idle = [
        card.name
        for card, reading in zip(cards.played, cards.readings, strict=True)
        if any("land" in face.types and not parts_of([face], Ability) for face in card.faces)
        and any("add " in line.lower() or "search" in line.lower() for line in reading.unread)
    ]
    if idle:
        notes.warn(
            f"{counted(len(idle), 'land')} here can make no mana, since the text is not played: "
            f"{listed(idle)}. The real chance is higher; --custom can describe them."
        )
