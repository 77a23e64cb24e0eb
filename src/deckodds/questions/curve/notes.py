"""The headline of `curve`, what it assumed, and its warnings."""

import re
from collections.abc import Sequence

from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.terms import terms_of
from deckodds.model.words import counted, listed
from deckodds.optimize.basics.spells import Castable, CostGroups
from deckodds.questions.played import cautions
from deckodds.questions.played.assumptions import assume_opponents, life, warn_of_taxes
from deckodds.questions.played.cards import KnownCards
from deckodds.questions.played.cautions import warn_of_no_land
from deckodds.questions.played.game_rules import assume_rules
from deckodds.questions.played.options import USUAL_TURNS
from deckodds.questions.scenario.mulligan_rules import assume_taken, describe_mulligan
from deckodds.questions.scenario.notes import (
    add_assumptions,
    warn_of_idle_options,
    warn_of_shortfalls,
)
from deckodds.questions.scenario.situation import Situation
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


def _warn_of_little_tempo(costs: CostGroups, notes: Notes) -> None:
    scoring = sum(spell.copies for spell in costs.spells if spell.spare.scoring)
    if scoring < _FEW_SCORING * sum(costs.copies):
        notes.warn(
            Message(
                "Few of this deck's spells score any tempo, so the player cares little which hand "
                "it keeps. A rule of your own for {keep} will be truer."
            )
        )


def add_notes(situation: Situation, cards: KnownCards, costs: CostGroups, notes: Notes) -> None:
    if situation.chooses_hand and not situation.deal.swaps:
        add_assumptions(situation, notes, _assume_best)
    else:
        add_assumptions(situation, notes)
    warn_of_idle_options(situation, notes)
    warn_of_shortfalls([situation.deal.keep], situation.deal.copies, notes)
    if situation.chooses_hand:
        _warn_of_little_tempo(costs, notes)
    if situation.game.is_magic:
        _of_magic(situation, cards, costs, notes)
    else:
        _of_other_game(situation, costs, notes)
    if situation.request.compare is not None:
        lands = " No change of basic lands is looked for." * situation.game.is_magic
        notes.assume(f"Both decks play the same shuffles.{lands}")
    if any(spell.copies != spell.copies_after for spell in costs.spells):
        notes.assume(
            "Each deck's average is over its own spells, so it also moves with the spells that "
            "come and go."
        )
    cautions.warn_of_cards(situation, cards, costs.kinds, notes)


def _of_other_game(situation: Situation, costs: CostGroups, notes: Notes) -> None:
    swaps = ", and swaps cards for it too" * situation.deal.swaps
    notes.assume(
        "On curve: an extra copy is in hand, and is paid for on the first turn that could. The "
        f"player plays for that card alone{swaps}."
    )
    assume_rules(costs.kinds, notes)
    if situation.game.name != "lorcana":
        notes.assume(
            Message(
                "In {} every deck gets its {} on time. For the chance to hold a card of each cost "
                "by then, ask {deckodds report}.",
                situation.game.title,
                terms_of(situation.game.name).mana,
            )
        )


def _of_magic(situation: Situation, cards: KnownCards, costs: CostGroups, notes: Notes) -> None:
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
    notes.assume(f"The spell pays its printed cost alone; {life(costs.kinds)}.")
    if with_x := [f"{spell.name} at X = {spell.x}" for spell in costs.spells if spell.x]:
        notes.assume(f"A spell with X is measured where it does something: {listed(with_x)}.")
    assume_opponents(costs.kinds, notes)
    warn_of_taxes(costs.kinds, notes)
    if costs.chooses_type:
        notes.assume("Where a creature type is chosen, it is one that the spell has, if any.")
    spells = costs.spells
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
    if not any(side.is_land and side.number in costs.setup.library for side in costs.kinds.sides):
        warn_of_no_land(notes)
