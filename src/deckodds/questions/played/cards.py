"""The deck's cards as they are played, and whether the goals can be asked of them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckodds.cards.card_effects import reading_of
from deckodds.model.card_data import Reach
from deckodds.model.deck import Facts
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.faces import Face, Printed, Reading
from deckodds.model.filters import Tagged
from deckodds.model.games import GAMES, Game
from deckodds.model.goal import Count, Verb, counts_of
from deckodds.model.messages import CommandOnly, Hint, Message, OptionValue
from deckodds.model.names import faces_of, key_of
from deckodds.model.notes import Notes
from deckodds.model.rulebooks import SUPPORTER
from deckodds.model.words import listed, quoted, shortened
from deckodds.questions.played.roles import Role, roles_of_card, scoring_faces
from deckodds.questions.played.unread_text import UNTAGGED
from deckodds.questions.scenario.situation import Situation
from deckodds.sim.setup import UNNAMED, PlayedCard
from deckodds.sim.tables.filter_match import fits
from deckodds.sim.tables.inspection import parts_of

_HARDER = re.compile(r"additional cost|\bonly\b|can.t|more to cast", re.I)
"""Unread text that makes a spell harder to cast, unlike a reduction or a second way."""
_COUNTERSPELL = "Counter target"
"""It has nothing to aim at on one's own turn."""


class KnownCards(NamedTuple):
    """The cards in the deck's order, then the commanders, then one for all unnamed cards."""

    played: list[PlayedCard]
    readings: list[Reading]
    identity: frozenset[str]
    roles: list[Role]
    """What each card is for, as a spell."""

    @property
    def faces(self) -> list[Face]:
        return [face for card in self.played for face in card.faces]


def known_cards(situation: Situation, notes: Notes) -> KnownCards:
    deck = situation.deck
    facts = list(situation.finder.facts(Reach.NETWORK))
    basics = situation.finder.names.tagged(("basic",)) if situation.game.prizes else None
    for at in basics.members if basics else ():
        facts[at] = facts[at] or _plain_basic(deck.cards[at].name)
    _check_known(situation, facts, notes)
    first_leader = len(deck.cards) - len(deck.commanders)
    readings = [reading_of(each) if each else Reading(()) for each in facts]
    played = [
        PlayedCard(
            card.name,
            card.all_tags + (known.tags if known else ()),
            reading.faces,
            known.mana_value if known else 0,
            _limit_of(known, situation),
            is_commander=at >= first_leader,
            is_doubtful=bool(reading.unread_drawbacks)
            or any(reading.game != "magic" or _HARDER.search(each) for each in reading.unread_costs)
            or any(line.startswith(_COUNTERSPELL) for line in reading.unread[:1]),
            scoring=scoring_faces(reading, known, is_commander=at >= first_leader) if known else (),
        )
        for at, (card, known, reading) in enumerate(zip(deck.cards, facts, readings, strict=True))
    ]
    readings = [_with_untagged(reading, played) for reading in readings]
    identity = frozenset[str]().union(*[each.identity for each in facts[first_leader:] if each])
    roles = [*map(roles_of_card, readings, facts), Role.NONE]
    return KnownCards([*played, PlayedCard(UNNAMED)], [*readings, Reading(())], identity, roles)


def _plain_basic(name: str) -> Facts:
    printed = Printed(name, "", "Basic Pokémon")
    return Facts(frozenset({"basic", "pokemon"}), name=name, printed=(printed,), game="pokemon")


def _with_untagged(reading: Reading, cards: Sequence[PlayedCard]) -> Reading:
    """The reading, with an unread line for each tag that it names and no card has."""
    lacking = [
        UNTAGGED.format(test.tag)
        for test in dict.fromkeys(parts_of(reading.faces, Tagged) * (reading.game != "magic"))
        if not any(fits(((test,),), card, None, "") for card in cards)
    ]
    return replace(reading, unread=(*reading.unread, *lacking)) if lacking else reading


def _limit_of(facts: Facts | None, situation: Situation) -> str | None:
    """The card's once-a-turn group. Every Pokémon Supporter is in one, whatever its file says."""
    if facts and facts.once_a_turn is None and situation.game.prizes and SUPPORTER in facts.types:
        return SUPPORTER
    return facts.once_a_turn if facts else None


def _check_known(situation: Situation, facts: Sequence[Facts | None], notes: Notes) -> None:
    request, deck = situation.request, situation.deck
    places = [at for at, card in enumerate(deck.cards) if not (facts[at] or card.is_filler)]
    unknown = [deck.cards[at].name for at in places]
    if not unknown or situation.finder.is_poker:
        return
    if not situation.game.is_magic:
        sentence: str = Message(
            "With no card data{}, these are never played: {}.",
            CommandOnly(" and no {custom}"),
            listed(unknown),
        )
        if request.deck is None or request.allow_unknown:
            notes.assume(sentence)
        else:
            notes.warn(
                Message(
                    "{} Correct any misspelt name, or {}.",
                    sentence,
                    situation.game.how_to_get_cards,
                )
            )
        return
    if request.deck is None or request.allow_unknown:
        situation.finder.check_spelling(places)
        sentence = f"With no card data, these are blanks, never played: {listed(unknown)}."
        # "A" and "B" are plainly stand-ins, and no misspellings.
        if doubtful := [name for name in unknown if len(name) > 2]:
            notes.warn(sentence + situation.finder.explain(doubtful))
        else:
            notes.assume(sentence)
        return
    raise CardDataError(
        Message(
            "Playing the games needs card data, and there is none for {}.{} Correct any misspelt "
            "name; {};{} or {} to play them as blanks.",
            listed(unknown, most=20),
            situation.finder.explain(unknown),
            GAMES["magic"].how_to_get_cards,
            CommandOnly(" describe them with {custom};"),
            OptionValue("allow_unknown"),
        ),
        "deck",
    )


def check_goals(situation: Situation, cards: Sequence[PlayedCard]) -> None:
    deal = situation.deal
    for field, goal in (("query", situation.goal), ("keep", deal.keep), ("given", deal.given)):
        for count in counts_of(goal):
            members = [cards[card] for card in sorted(count.cards.members)]
            if count.verb is not Verb.HAVE:
                _check_turn(count, situation, field)
            if count.verb in (Verb.CAST, Verb.IN_PLAY):
                _check_face(count, members, situation, field)
                _check_playable(count, members, situation, field)
            elif count.verb is Verb.HAVE and members and all(card.is_commander for card in members):
                name = members[0].name
                raise InputError(
                    f"{name} is your commander and starts in the command zone, so it is never "
                    f'drawn. Leave it out, or ask for "cast {name}".',
                    field,
                )


def _check_turn(count: Count, situation: Situation, field: str) -> None:
    when = situation.timeline.turn if count.when is None else count.when
    if isinstance(when, int) and when > 0:
        return
    if field == "keep":
        way_out = 'A hand is judged before any turn, so ask for cards, as in "2-5 land".'
    elif situation.request.draws is not None or not situation.game.has_turns:
        way_out = Message("There are none in poker, nor with {draws}.")
    else:
        way_out = Message('Add a deadline, as in "by turn 3"{}.', CommandOnly(", or give {turn}"))
    raise InputError(
        Message("{} needs a turn to happen on. {}", quoted(count.text), way_out), field
    )


def _check_face(
    count: Count, members: Sequence[PlayedCard], situation: Situation, field: str
) -> None:
    """Refuses a goal that names a face which cannot be played."""
    if len(members) != 1 or not members[0].faces:
        return
    typed, front = key_of(_bare(count)), members[0].faces[0].name
    facts = situation.finder.facts(Reach.NETWORK)[min(count.cards.members)]
    played = {key_of(face.name): face for face in members[0].faces}
    if not facts or typed not in faces_of(key_of(facts.name))[1:] or typed == key_of(front):
        return
    if typed not in played:
        raise InputError(
            f"{_bare(count)} is a side of {front} that cannot be played from the hand, and no "
            f"other way to it is played here. Ask for {front}.",
            field,
        )
    if count.verb is Verb.CAST and "land" in played[typed].types:
        raise InputError(Message("A land is played, not cast. {}.", _in_play(count)), field)


def _bare(count: Count) -> str:
    return count.cards.text.strip('"')


def _in_play(count: Count) -> str:
    return Message("{}", Hint("in_play", (shortened(_bare(count)),)))


def _check_playable(
    count: Count, members: Sequence[PlayedCard], situation: Situation, field: str
) -> None:
    faces = [face for card in members for face in card.faces]
    names = [card.name for card in members]
    is_magic = situation.game.is_magic
    facts = situation.finder.facts(Reach.NETWORK)
    is_own = not is_magic and any(each and each.is_custom for each in facts)
    if members and not faces and not is_magic:
        raise InputError(
            Message(
                "{} cannot be played without a description. To have it, ask for {}; to play it, "
                "{}{}.",
                listed(names),
                quoted(_bare(count)),
                CommandOnly("describe it with {custom}, or "),
                situation.game.how_to_get_cards,
            ),
            field,
        )
    if members and not faces:
        raise CardDataError(
            Message(
                "{} needs the cost and type of {}, and there is no card data for that.{} Correct "
                "any misspelt name, {}{}.",
                quoted(count.text),
                listed(names),
                situation.finder.explain(names),
                situation.game.how_to_get_cards,
                CommandOnly(", or describe the card with {custom}"),
            ),
            field,
        )
    if faces and count.verb is Verb.CAST and all("land" in face.types for face in faces):
        raise InputError(Message("A land is played, not cast. {}.", _in_play(count)), field)
    if (
        faces
        and count.verb is Verb.IN_PLAY
        and all(f.types & {"instant", "sorcery"} for f in faces)
    ):
        raise InputError(
            f"{listed(names)} is used up once played. Ask for {quoted('cast ' + _bare(count))}."
            + (' A custom card stays in play with a type such as "Creature".' * is_own),
            field,
        )


def whole_list_error(lack: str) -> InputError:
    """For a Magic deck that has no `lack`, such as "known land to swap"."""
    example = CommandOnly(' with {deck}, or real cards, as in {copies} "24 Forest, 4 Craw Wurm"')
    return InputError(
        Message("The deck has no {}. Give a whole Magic list{}.", lack, example), "deck"
    )


def no_spell_error(game: Game) -> InputError:
    if game.is_magic:
        return whole_list_error("spell with a known mana cost")
    return InputError(
        Message("No card has a known cost. Give a list, and {}.", game.how_to_get_cards), "deck"
    )
