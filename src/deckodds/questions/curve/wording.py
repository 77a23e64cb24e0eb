"""The headline of `curve`, what it assumed, and its warnings."""

import re
from collections.abc import Sequence

from deckodds.model.messages import CommandOnly, Message
from deckodds.model.notes import Notes
from deckodds.model.terms import terms_of
from deckodds.model.words import counted, listed
from deckodds.questions.chance.situation import Situation
from deckodds.questions.chance.wording import add_assumptions, warn_of_idle_options
from deckodds.questions.curve.playing import Decks
from deckodds.questions.curve.spells import Castable
from deckodds.questions.mulligan_rules import assume_taken, describe_mulligan
from deckodds.questions.shortfalls import warn_of_shortfalls
from deckodds.questions.simulate import cautions
from deckodds.questions.simulate.cards import KnownCards
from deckodds.questions.simulate.game_rules import assume_rules
from deckodds.questions.simulate.opponents import assume_opponents, warn_of_taxes
from deckodds.questions.simulate.wording import life
from deckodds.questions.whole_games import USUAL_TURNS
from deckodds.show.numbers import between, percent

_FEW_SCORING = 0.25
_SAME_WAY = re.compile(r"convoke|improvise|affinity|assist|undaunted|(less|more) to cast", re.I)
"""Text that changes the printed cost, unlike another way to cast the card."""


def headline(situation: Situation, average: float, interval: list[float]) -> str:
    return f"About {percent(average)} {caption(situation, interval)}"


def caption(situation: Situation, interval: list[float]) -> str:
    game = situation.game
    return (
        f"on curve for the average {terms_of(game.name).spell}, "
        f"{game.seat(situation.request.on_the_draw)} (95% interval {between(interval)})"
    )


def mispriced(spells: Sequence[Castable], cards: KnownCards) -> list[Castable]:
    return [
        spell
        for spell in spells
        if any(map(_SAME_WAY.search, cards.readings[spell.card].unread_costs))
    ]


def _assume_best(situation: Situation, notes: Notes) -> None:
    request, game = situation.request, situation.game
    assume_taken(game, request.mulligans, notes, is_held=False)
    more = len(situation.deal.bottoms) - 1
    most = "" if request.max_mulligans is None else f", at most {counted(more, 'time')}"
    notes.assume(
        f"The player mulligans as it would in a whole game of {USUAL_TURNS} turns for tempo{most}. "
        "It keeps the same hands whichever spell is measured."
    )
    notes.assume(describe_mulligan(game, is_played=True))


def _warn_of_little_tempo(decks: Decks, notes: Notes) -> None:
    scoring = sum(spell.copies for spell in decks.spells if spell.spare.scoring)
    if scoring < _FEW_SCORING * sum(decks.copies):
        notes.warn(
            Message(
                "Few of this deck's spells score any tempo, so the player cares little which hand "
                "it keeps. A rule of your own for {keep} will be truer."
            )
        )


def add_notes(situation: Situation, cards: KnownCards, decks: Decks, notes: Notes) -> None:
    if situation.chooses_hand and not situation.deal.swaps:
        add_assumptions(situation, notes, _assume_best)
    else:
        add_assumptions(situation, notes)
    warn_of_idle_options(situation, notes)
    warn_of_shortfalls([situation.deal.keep], situation.deal.copies, notes)
    if situation.chooses_hand:
        _warn_of_little_tempo(decks, notes)
    if situation.game.is_magic:
        _of_magic(situation, cards, decks, notes)
    else:
        _of_other_game(situation, decks, notes)
    if situation.request.compare is not None:
        lands = " No change of basic lands is looked for." * situation.game.is_magic
        notes.assume(f"Both decks play the same shuffles.{lands}")
    if any(spell.copies != spell.copies_after for spell in decks.spells):
        notes.assume(
            "Each deck's average is over its own spells, so it also moves with the spells that "
            "come and go."
        )
    cautions.warn_of_cards(situation, cards, decks.kinds, notes)


def _of_other_game(situation: Situation, decks: Decks, notes: Notes) -> None:
    swaps = ", and swaps cards for it too" * situation.deal.swaps
    notes.assume(
        "On curve: an extra copy is in hand, and is paid for on the first turn that could. The "
        f"player plays for that card alone{swaps}."
    )
    assume_rules(decks.kinds, notes)
    if situation.game.name != "lorcana":
        notes.assume(
            Message(
                "In {} every deck gets its {} on time. For the chance to hold a card of each cost "
                "by then, ask {deckodds report}.",
                situation.game.title,
                terms_of(situation.game.name).mana,
            )
        )


def _of_magic(situation: Situation, cards: KnownCards, decks: Decks, notes: Notes) -> None:
    bottoms = ", and bottoms cards for it too" * any(situation.deal.bottoms)
    notes.assume(
        "On curve: an extra copy is in hand, and is paid for by the turn of its mana value. The "
        f"player plays for that spell alone{bottoms}."
    )
    notes.assume(
        '"With lands" counts only the games with as many lands by then as its mana value, so it '
        "shows the loss to colours and slow lands."
    )
    notes.assume(
        "Karsten's model has mulligans and only untapped lands. A fetch land counts for each "
        "colour that it finds, and a hybrid symbol asks for none."
    )
    notes.assume(f"The spell pays its printed cost alone; {life(decks.kinds)}.")
    if with_x := [f"{spell.name} at X = {spell.x}" for spell in decks.spells if spell.x]:
        notes.assume(f"A spell with X is measured where it does something: {listed(with_x)}.")
    assume_opponents(decks.kinds, notes)
    warn_of_taxes(decks.kinds, notes)
    if decks.chooses_type:
        notes.assume("Where a creature type is chosen, it is one that the spell has, if any.")
    spells = decks.spells
    if changed := [spell.name for spell in mispriced(spells, cards)]:
        notes.warn(
            f"The printed cost is paid for {listed(sorted(changed))}, since the text that changes "
            "it is unread. The real chance may differ."
        )
    priced = {spell.card for spell in spells}
    if free := [
        card.name
        for at, card in enumerate(cards.played)
        if card.faces
        and at not in priced
        and all(face.cost is None and "land" not in face.types for face in card.faces)
    ]:
        notes.assume(f"Left out, having no mana cost: {listed(free)}.")
    if not any(side.is_land and side.number in decks.setup.library for side in decks.kinds.sides):
        notes.warn(
            Message(
                "No card is known to be a land.{}", CommandOnly(' Name some, as in "24 Forest".')
            )
        )
