"""The scenario of `tune`, with the new cards and the tags that its ranges bring in."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from deckodds.cards.custom import tables_of
from deckodds.cards.data.lookup import Lookup
from deckodds.decklists.files import text_of
from deckodds.model.card_data import Reach
from deckodds.model.deck import Card
from deckodds.model.errors import CardDataError, DeckoddsError, InputError
from deckodds.model.messages import (
    CommandOnly,
    Message,
    OptionName,
    QuestionName,
    Term,
    mentions,
    substituted,
    with_hint,
)
from deckodds.model.names import key_of, near_names, tag_key
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted
from deckodds.query.finder import Finder
from deckodds.query.keywords import FIGURES
from deckodds.query.parser import parse_cards
from deckodds.questions.scenario.card_finder import data_for, finder_for
from deckodds.questions.scenario.library import library_of
from deckodds.questions.scenario.situation import Situation, situation_of
from deckodds.questions.tune.range_syntax import TypedRange
from deckodds.questions.tune.request import TuneRequest
from deckodds.questions.tune.room import SIZE_NAMES

_NEW = "new to the list"
"""The tag of a card that comes in with none."""
_SIMULATE = QuestionName("simulate")
"""Where a refusal sends what cannot be counted."""
_OWN_TERMS: dict[Term, str | Term] = {
    _SIMULATE: Message("{deckodds tune} with {simulate}"),
    OptionName("compare"): OptionName("vary"),
}
_JOBS = {"ramp": "RAMP", "draw": "DRAW", "draws": "DRAW", "tutor": "TUTOR", "tutors": "TUTOR"}
"""By the name of the `Role`, since reading effects is slow to load."""
_DEEDS = {
    "RAMP": "makes mana, lowers costs or puts lands onto the battlefield",
    "DRAW": "draws or sifts cards",
    "TUTOR": "searches the library for more than lands",
}
_MOST_NAMED = 40


class VariedScenario(NamedTuple):
    situation: Situation
    """With 0 copies of each new card in the deck."""
    ranges: list[TypedRange]
    size: TypedRange | None


def varied_scenario(
    request: TuneRequest, typed: Sequence[TypedRange], notes: Notes
) -> VariedScenario:
    ranges, size, groups, cards = list(typed), None, list[str](), list[Card]()
    if typed and not (names := _Names(request, typed, notes)).finder.is_poker:
        size = names.size()
        ranges = [each for each in typed if each is not size]
        groups = names.job_groups()
        cards = list(filter(None, map(names.new_card, ranges)))
    if size and not ranges and request.slots is not None:
        raise InputError(
            Message("{slots} needs cards to share them. Vary some beside the size."), "slots"
        )
    # New cards come in the way that those of --compare do.
    entries = [
        f'+1 "{card.name}"' + "".join(f" #{tag}" for tag in card.tags or [_NEW]) for card in cards
    ]
    tagged = replace(request, group=[*groups, *request.group])
    try:
        situation = _situation(tagged, ", ".join(entries) or None, notes)
    except InputError as error:
        field = "vary" if error.field == "compare" else error.field
        raise type(error)(substituted(error.message, _OWN_TERMS), field) from None
    asked = replace(situation.request, compare=None)
    return VariedScenario(replace(situation, request=asked, changes=[]), ranges, size)


def _situation(request: TuneRequest, entries: str | None, notes: Notes) -> Situation:
    asked = replace(request.scenario(), compare=entries)
    if request.is_for_tempo:
        return situation_of(asked, notes, is_played=True, for_tempo=True)
    said = deepcopy(notes)
    try:
        return situation_of(asked, notes, is_played=bool(request.simulate))
    except InputError as error:
        if request.simulate is not None or not mentions(error.message, _SIMULATE):
            raise
    notes.assumptions, notes.warnings = said.assumptions, said.warnings
    notes.assume("The question depends on how the cards are played, so it is simulated.")
    return situation_of(asked, notes, is_played=True)


class _Names:
    """What the ranges' names mean, by a first reading without the groups.

    A group may name a new card. That reading's own notes would repeat, and so are dropped.
    """

    def __init__(self, request: TuneRequest, ranges: Sequence[TypedRange], notes: Notes) -> None:
        self._request, self._ranges, self._notes = request, ranges, notes
        unsaid = Notes()
        self._lookup = Lookup(unsaid)
        deck, self._game = library_of(request, self._lookup, unsaid)
        data = data_for(deck, self._game, request, self._lookup, unsaid)
        is_whole = request.deck is not None
        self.finder = finder_for(deck, data, replace(request, group=()), unsaid, is_whole=is_whole)
        tags = [group.partition("=")[0].strip('#" ') for group in request.group]
        tags += [tag for each in ranges for tag in each.tags]
        self._groups = {tag_key(key_of(tag)) for tag in tags}
        custom = () if request.custom is None else tables_of(text_of(request.custom, "custom"))
        self._custom = set(map(key_of, custom))

    def _is_taken(self, word: str) -> bool:
        """Whether the user has a card or a tag of that name."""
        key, names = key_of(word), self.finder.names
        is_own = key in self._custom or key in names.elsewhere or tag_key(key) in self._groups
        return is_own or bool(names.named(key) or names.inflected(key) or names.tagged(key))

    def _is_spoken_of(self, name: str) -> bool:
        request = self._request
        texts = [request.query, request.keep or "", request.given or "", *request.group]
        return f" {' '.join(key_of(name))} " in f" {' '.join(key_of(' , '.join(texts)))} "

    def size(self) -> TypedRange | None:
        found = []
        for each in self._ranges:
            if key_of(each.cards) not in SIZE_NAMES or each.tags:
                continue
            if not (self._is_taken(each.cards) or self._is_spoken_of(each.cards)):
                found.append(each)
            else:
                self._notes.warn(
                    f"{quoted(each.cards)} is taken as the cards of that name. For the number of "
                    'cards in the deck, vary "deck size".'
                )
        if found[1:]:
            raise InputError("The deck's size is varied twice. Give it one range.", "vary")
        return found[0] if found else None

    def job_groups(self) -> list[str]:
        request, groups = self._request, []
        # Labels in --copies are counted without a download.
        is_needed = request.deck is not None or request.is_for_tempo or request.simulate
        reach = Reach.NETWORK if is_needed else Reach.STORED
        for each in self._ranges if self._game.is_magic else ():
            word = None if each.tags else job_named(each.cards)
            if word is None or self._is_taken(word):
                continue
            if group := _group_for(word, self.finder, reach, self._notes):
                groups.append(group)
                self._groups.add(tag_key(key_of(word)))
            elif not self._is_spoken_of(word):
                raise InputError(
                    f"The deck has no tag {quoted(word)}, and no spell whose text is known to do "
                    "that. To try such a card, vary it by its name.",
                    "vary",
                )
        return groups

    def new_card(self, each: TypedRange) -> Card | None:
        name, finder = each.cards.strip('"\u201c\u201d'), self.finder
        if (
            not key_of(name)
            or name[0] in "#["
            or re.match(rf"(?i)(type|produces|source):|mv\W|({'|'.join(FIGURES)}) ?[<>=!]", name)
        ):
            return None
        if any(key_of(name) == key_of(card.name) for card in finder.deck.commanders):
            raise InputError(
                Message("{} is your commander, and {vary} changes the library.", name), "vary"
            )
        error = self._not_found(each.cards)
        if each.tags and finder.names.named(key_of(name)):
            raise InputError(
                Message(
                    "Only a new card takes tags in {vary}. To tag {}, use {group}.", quoted(name)
                ),
                "vary",
            )
        if not each.tags and (error is None or tag_key(key_of(name)) in self._groups):
            return None
        is_real = key_of(name) in finder.names.elsewhere or (
            self._lookup.for_game(self._game).is_card(name)
        )
        if error and not (each.tags or is_real):
            self._check_is_meant(name, error)
        self._notes.assume(f"{name} is not in the library now, and comes in as a new card.")
        return Card(name, 0, each.tags)

    def _not_found(self, text: str) -> DeckoddsError | None:
        try:
            parse_cards(text, self.finder, "vary")
        except DeckoddsError as error:
            return error
        return None

    def _check_is_meant(self, name: str, error: DeckoddsError) -> None:
        """Refuses an unknown name as a slip, unless the question or a custom card has it."""
        if isinstance(error, CardDataError) and self.finder.properties.type_named(name.lower()):
            raise error
        if not self._is_spoken_of(name) and key_of(name) not in self._custom:
            hint = CommandOnly(
                ' To bring in a new card, name it in the query, or tag it: "New #ramp=0..4".'
            )
            raise type(error)(with_hint(error.message, hint), "vary")
        if near := near_names(name, [card.name for card in self.finder.deck.cards]):
            self._notes.warn(
                f"{quoted(name)} is taken as a new card, and not as "
                f"{listed(list(map(quoted, near)), 'or')}. Check its spelling."
            )


def job_named(text: str) -> str | None:
    """The word as a tag, if it names a job such as `ramp`; else None."""
    word = text.lower().removeprefix("#")
    return word if word in _JOBS else None


def _group_for(word: str, finder: Finder, reach: Reach, notes: Notes) -> str | None:
    """A --group of the spells whose text does that job, or None if the library has none."""
    from deckodds.cards.card_effects import reading_of
    from deckodds.questions.played.roles import Role, roles_of_card

    role = Role[_JOBS[word]]
    names = [
        card.name
        for card, facts in zip(finder.deck.cards, finder.facts(reach), strict=True)
        if facts and card.copies and role in roles_of_card(reading_of(facts), facts)
    ]
    if not names:
        return None
    notes.assume(
        f"The deck has no tag {quoted(word)}, so that means the spells whose text "
        f"{_DEEDS[_JOBS[word]]}: {listed(names, most=_MOST_NAMED)}."
    )
    return f"{word}=[" + ", ".join(f'"{name}"' for name in names) + "]"
