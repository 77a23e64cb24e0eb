"""Warnings that the games played may not be the ones that the user meant."""

from collections.abc import Sequence

from deckodds.model.card_data import Reach
from deckodds.model.deck import COLOURS
from deckodds.model.effects import (
    Add,
    Become,
    ChooseLandType,
    Copy,
    Create,
    Gain,
    Keyword,
    LifeForMana,
    Move,
    Palette,
    Suspend,
    Way,
    Zone,
)
from deckodds.model.faces import Face
from deckodds.model.filters import Named, Tagged
from deckodds.model.goal import (
    Count,
    Goal,
    Several,
    Verb,
    counts_of,
    is_one_turn,
    nodes_of,
    terms_of,
)
from deckodds.model.mana import ManaCost
from deckodds.model.messages import CommandOnly, Message, OptionValue
from deckodds.model.notes import Notes
from deckodds.model.terms import WITH_RESOURCES
from deckodds.model.words import copies_of, listed, quoted, shortened
from deckodds.questions.played.cards import KnownCards
from deckodds.questions.played.gaps import Gaps
from deckodds.questions.played.unread_text import UNTAGGED, is_plainly_idle
from deckodds.questions.scenario.notes import warn_of_idle_options, warn_of_shortfalls
from deckodds.questions.scenario.situation import Situation
from deckodds.sim.tables.build import Tables
from deckodds.sim.tables.inspection import parts_of
from deckodds.sim.tables.kinds import Kinds

_ZONES = {Verb.IN_PLAY: "on the battlefield", Verb.IN_GRAVEYARD: "in the graveyard"}


def warn_of_options(situation: Situation, tables: Tables, notes: Notes) -> None:
    request = situation.request
    warn_of_idle_options(situation, notes)
    late = [
        turn
        for turn in (*request.destroy_land_on, *request.discard_on)
        if turn > tables.tasks[0].last_turn
    ]
    if late:
        notes.warn(f"The opponent's turn {min(late)} is after every deadline, so it costs no game.")
    has_lands = any(side.is_land for side in tables.kinds.sides)
    if request.destroy_land_on and not has_lands:
        notes.warn(Message("{destroy_land_on} changes nothing: no card is known to be a land."))
    if 1 in request.destroy_land_on:
        notes.warn(
            Message("{destroy_land_on} 1 changes nothing: you have no land yet as turn 1 starts.")
        )
    if request.on_the_draw and situation.game.has_turns and situation.timeline.latest == 0:
        notes.warn(
            Message(
                "{on_the_draw} draws no card before turn 1. {} for that.", OptionValue("turn", 1)
            )
        )


def warn_of_goals(
    situation: Situation, cards: KnownCards, tables: Tables, gaps: Gaps, notes: Notes
) -> None:
    setup = tables.setup
    copies = [*situation.deal.copies]
    for at, card in enumerate(setup.cards[: len(copies)]):
        copies[at] += card.is_commander
    terms = [
        term for term in terms_of(setup.goal, setup.keep, setup.given) if isinstance(term, Count)
    ]
    _warn_of_copies(terms, copies, cards, notes)
    for goal in nodes_of(situation.goal):
        if goal is situation.goal or is_one_turn(goal):
            _warn_of_bare_names(goal.parts[0] if is_one_turn(goal) else goal, cards, notes)
    casts = [count for count in counts_of(setup.goal) if count.verb in (Verb.CAST, Verb.IN_PLAY)]
    _warn_of_costs(casts, cards, gaps, notes)
    _warn_of_sides(casts, cards, tables, notes)
    _warn_of_colours(casts, cards, notes)
    if setup.is_magic:
        _warn_of_no_cost(casts, cards, notes)
    costs = parts_of(cards.faces, ManaCost) + [face.cost for face in cards.faces if face.cost]
    needs_mana = any(cost.value for cost in costs) or any(t.verb is Verb.MANA for t in terms)
    needs_mana &= setup.game not in WITH_RESOURCES
    if needs_mana and not any(side.is_land for side in tables.kinds.sides):
        notes.warn(
            Message(
                "No card is known to be a land, so there is little mana or none.{}",
                CommandOnly(' Name some, as in "24 Forest".'),
            )
            if situation.game.is_magic
            else Message(
                "{} has no mana, and only lands make any here, so a card with a cost may never be "
                "played.{}",
                situation.game.title,
                CommandOnly(" Leave `cost` out of the custom file."),
            )
        )
    if tables.plays_matter and not tables.tasks[0].last_turn:
        way_out = (
            Message("{} to play the first.", OptionValue("turn", 1))
            if situation.request.draws is None
            else Message("Use {turn} instead of {draws}.")
        )
        notes.warn(
            Message("No turn is played, so no card draws or searches for another. {}", way_out)
        )


def _warn_of_copies(
    counts: Sequence[Count], copies: Sequence[int], cards: KnownCards, notes: Notes
) -> None:
    """Warns of terms with too few copies. A card that is cast again or copied counts twice."""
    makes_more = any(parts_of(cards.faces, kind) for kind in (Copy, Become, Create))
    for count in counts:
        there = sum(copies[card] for card in count.cards.members if card < len(copies))
        if count.verb is Verb.CAST and 0 < there < count.least:
            notes.assume(
                f"{quoted(count.text)} counts castings. With only {copies_of(there)}, a card has "
                "to be cast again."
            )
        elif count.verb not in (Verb.MANA, Verb.TEMPO) and not (
            count.verb is Verb.IN_PLAY and makes_more
        ):
            warn_of_shortfalls([count], copies, notes)


def _may_skip_cost(own: Sequence[Face], cards: KnownCards) -> bool:
    """Whether these faces, or any card of the deck, give a way to cast without the mana cost."""
    return bool(
        parts_of(own, Suspend)
        or parts_of(own, Way)
        or any(way.cards is not None for way in parts_of(cards.faces, Way))
        or any(move.to is Zone.CAST for move in parts_of(cards.faces, Move))
    )


def _warn_of_no_cost(counts: Sequence[Count], cards: KnownCards, notes: Notes) -> None:
    for count in counts:
        faces = [face for card in count.cards.members for face in cards.played[card].faces]
        has_no_cost = faces and not any(face.cost for face in faces)
        if count.verb is Verb.CAST and has_no_cost and not _may_skip_cost(faces, cards):
            notes.warn(
                f"{quoted(count.text)} can never hold here: it has no mana cost, and no other way "
                "to cast it is played."
            )


def _warn_of_colours(counts: Sequence[Count], cards: KnownCards, notes: Notes) -> None:
    mana = [unit for add in parts_of(cards.faces, Add) for unit in add.mana]
    mana += [
        unit
        for each in parts_of(cards.faces, Create)
        for add in parts_of([each.token], Add)
        for unit in add.mana
    ]
    made = {colour for unit in mana if isinstance(unit, str) for colour in unit} | cards.identity
    has_others = any(parts_of(cards.faces, kind) for kind in (Gain, ChooseLandType, LifeForMana))
    palettes = {unit for unit in mana if isinstance(unit, Palette)} - {Palette.IDENTITY}
    if not made or has_others or palettes:
        return
    for count in counts:
        faces = [face for card in count.cards.members for face in cards.played[card].faces]
        if _may_skip_cost(faces, cards) or Keyword.CONVOKE in parts_of(faces, Keyword):
            continue
        lacking = [{*face.cost.symbols} & {*COLOURS} - made for face in faces if face.cost]
        if lacking and all(lacking) and count.verb is Verb.CAST:
            notes.warn(
                f"{quoted(count.text)} needs {{{min(lacking[0])}}}, which no card here makes. A "
                'piece named "land" makes colourless mana; name real lands, as in "24 Mountain".'
            )


def _warn_of_bare_names(goal: Goal, cards: KnownCards, notes: Notes) -> None:
    """Warns that `cast A and B` asks only to have B, and `A and B in play` only to have A."""
    parts = goal.parts if isinstance(goal, Several) else ()
    counts = [part for part in parts if isinstance(part, Count)]
    for at, count in enumerate(counts):
        faces = [face for card in count.cards.members for face in cards.played[card].faces]
        if count.verb is not Verb.HAVE or count.most is not None or not faces:
            continue
        name = count.cards.text.strip('"')
        if any(each.verb is Verb.CAST for each in counts[:at]) and any(face.cost for face in faces):
            notes.warn(
                f"{quoted(name)} only has to be in hand. To pay for it, write "
                f"{quoted('cast ' + name)}."
            )
        elif count.when in (None, counts[-1].when) and (
            verb := next((each.verb for each in counts[at:] if each.verb in _ZONES), None)
        ):
            place = (
                _ZONES[verb]
                if cards.readings[min(count.cards.members)].game == "magic"
                else "there"
            )
            notes.warn(
                f"{quoted(name)} only has to be in hand. To have it {place}, write "
                f"{quoted(f'{name} {verb.value}')}."
            )


def _warn_of_costs(counts: Sequence[Count], cards: KnownCards, gaps: Gaps, notes: Notes) -> None:
    members = {card for count in counts for card in count.cards.members}
    named = sorted(card for card in members if cards.readings[card].game == "magic")
    for texts, problem in (
        ([cards.readings[at].unread_costs for at in named], "The printed cost is paid for"),
        ([cards.readings[at].unread_drawbacks for at in named], "No drawback is played for"),
    ):
        found = {
            cards.played[at].name: line
            for at, lines in zip(named, texts, strict=True)
            for line in reversed(lines)
            if line in gaps.lines.get(at, ())
        }
        if found:
            notes.warn(
                Message(
                    '{} {}, since text such as this is unread: "{}" The real chance may differ{}.',
                    problem,
                    listed(list(found)),
                    shortened(next(iter(found.values())), 100),
                    CommandOnly("; {custom} can correct a card"),
                )
            )


def _warn_of_sides(
    counts: Sequence[Count], cards: KnownCards, tables: Tables, notes: Notes
) -> None:
    for count in counts:
        sides = [tables.kinds.sides[kind] for kind in tables.kinds.counted_by(count)]
        ways = {side.face_number for side in sides if side.face and side.face.cost}
        members = [cards.played[card] for card in sorted(count.cards.members)]
        if count.verb is Verb.CAST and len(members) == 1 and len(ways) > 1:
            front, back = members[0].faces[:2]
            is_spell = front.types & {"instant", "sorcery"}
            only = f"cast {back.name}" if is_spell else f"{front.name} in play"
            notes.warn(
                f"Casting either half counts, {front.name} or {back.name}. For one alone, ask for "
                f"{quoted(only)}."
            )
        if leaders := [card.name for card in members if card.is_commander] * (len(members) > 1):
            notes.assume(f"{quoted(count.cards.text)} takes in {listed(leaders)}, always at hand.")


def warn_of_cards(situation: Situation, cards: KnownCards, kinds: Kinds, notes: Notes) -> None:
    for card, reading in zip(cards.played, cards.readings, strict=False):
        for test in [*parts_of(card.faces, Tagged), *parts_of(card.faces, Named)]:
            assert isinstance(test, Tagged | Named)
            if reading.game == "magic" and not kinds.fitting(((test,),)):
                word = f"#{test.tag}" if isinstance(test, Tagged) else test.name
                notes.warn(f"{card.name} speaks of {quoted(word)}, and the deck has no such card.")
    for line in [line for each in cards.readings for line in each.unread]:
        if line.startswith(UNTAGGED.partition("{")[0]):
            notes.warn(line)
    idle = [
        card.name
        for card in cards.played
        if not cards.identity
        and any(Palette.IDENTITY in add.mana for add in parts_of(card.faces, Add))
    ]
    if idle:
        way_out = "" if situation.deck.commanders else Message(" Name one with {commander}.")
        notes.warn(
            Message(
                "With no commander's colours, {} can make no mana of them.{}", listed(idle), way_out
            )
        )
    facts = situation.finder.facts(Reach.NETWORK)
    for known, card, reading in zip(facts, cards.played, cards.readings, strict=False):
        unread = [line for line in reading.unread if not is_plainly_idle(line)]
        if known and known.is_custom and unread:
            does = (
                "It is left out"
                if any(face.effects for face in card.faces)
                else "The card does nothing"
            )
            notes.warn(
                f"This text of the custom {card.name} was not understood: "
                f'"{shortened(unread[0], 100)}" '
                f'{does}. Say it with `effects`, as in "draw 2" or "search 1 #starter".'
            )


def warn_of_no_land(notes: Notes) -> None:
    example = CommandOnly(' Name some, as in "24 Forest".')
    notes.warn(Message("No card is known to be a land.{}", example))
