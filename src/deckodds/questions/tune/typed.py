"""Reads `--vary "A=0..4"`, and brings in the cards that the list does not have yet."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from deckodds.cards.custom import tables_of
from deckodds.cards.lookup import Lookup
from deckodds.decklists.files import text_of
from deckodds.model import limits
from deckodds.model.deck import Card
from deckodds.model.errors import CardDataError, DeckoddsError, InputError
from deckodds.model.names import key_of, near_names, tag_key
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted
from deckodds.query.copies import parse_copies
from deckodds.query.finder import Finder
from deckodds.query.parser import check_length, parse_cards
from deckodds.questions.chance.request import ChanceRequest
from deckodds.questions.chance.situation import Situation, situation_of
from deckodds.questions.setting import data_for, finder_for, library_of
from deckodds.questions.tune.request import TuneRequest

_MOST_RANGES = 100
_RANGE = re.compile(
    r"=\s*+([0-9]{1,9})(?:\s*+(?:\.{2,3}|[-\u2013\u2014\u2026]|to)\s*+([0-9]{1,9}))?\s*+(?:[,;\n]|$)"
)
_NEW = "new to the list"
"""The tag of a card that comes in with none."""


class TypedRange(NamedTuple):
    cards: str
    least: int
    most: int
    tags: tuple[str, ...] = ()


def read_ranges(texts: Sequence[str]) -> list[TypedRange]:
    check_length("".join(texts), "vary")
    ranges = []
    for text in map(str.strip, texts):
        at = 0
        while at < len(text) or not at:
            found = _RANGE.search(text, at)
            cards = " ".join(text[at : found.start()].split()) if found else ""
            if not found or not cards or (".." in cards and "=" in cards):
                raise InputError(
                    f"{quoted(text[at:])} is no range. Give a card or tag and the counts to try, "
                    'as in --vary "A=0..4".',
                    "vary",
                )
            ranges.append(_checked(cards, int(found[1]), int(found[2] or found[1])))
            at = found.end()
    if len(ranges) > _MOST_RANGES:
        raise InputError(f"--vary has {len(ranges)} ranges; the limit is {_MOST_RANGES}.", "vary")
    return ranges


def _checked(cards: str, least: int, most: int) -> TypedRange:
    if least > most:
        raise InputError(
            f"The range of {quoted(cards)} runs backward. Write {most}..{least}.", "vary"
        )
    if most > limits.LIBRARY:
        raise InputError(
            f"The range of {quoted(cards)} goes to {most:,}, but a library has at most "
            f"{limits.LIBRARY:,} cards.",
            "vary",
        )
    if cards[0] in "#[" or " #" not in cards:
        return TypedRange(cards, least, most)
    card = parse_copies(f"1 {cards}", "vary", Notes())[0]
    return TypedRange(card.name, least, most, card.tags)


def situation_with(request: TuneRequest, ranges: Sequence[TypedRange], notes: Notes) -> Situation:
    """The question as `chance` reads it, with 0 copies of each new card in the deck."""
    asked = ChanceRequest(**{f.name: getattr(request, f.name) for f in fields(ChanceRequest)})
    # New cards come in the way that those of --compare do.
    entries = [
        f'+1 "{card.name}"' + "".join(f" #{tag}" for tag in card.tags or [_NEW])
        for card in _new_cards(request, ranges, notes)
    ]
    with_entries = replace(asked, compare=", ".join(entries) or None)
    try:
        situation = situation_of(with_entries, notes, is_played=request.simulate)
    except InputError as error:
        message = error.message.replace("`deckodds simulate`", "`tune --simulate`")
        field = "vary" if error.field == "compare" else error.field
        raise type(error)(message.replace("--compare", "--vary"), field) from None
    return replace(situation, request=asked, changes=[])


def _new_cards(request: TuneRequest, ranges: Sequence[TypedRange], notes: Notes) -> list[Card]:
    if not ranges:
        return []
    # A first reading without the groups, which may name a new card. Its notes would repeat.
    unsaid = Notes()
    lookup = Lookup(unsaid)
    deck, game = library_of(request, lookup, unsaid)
    if game.name == "poker":
        return []
    data = data_for(deck, game, request, lookup, unsaid)
    is_whole = request.deck is not None
    finder = finder_for(deck, data, replace(request, group=()), unsaid, is_whole=is_whole)
    groups = {tag_key(key_of(group.partition("=")[0].strip('#" '))) for group in request.group}
    groups |= {tag_key(key_of(tag)) for each in ranges for tag in each.tags}
    cards = []
    for each in ranges:
        name = each.cards.strip('"\u201c\u201d')
        if (
            not key_of(name)
            or name[0] in "#["
            or re.match(r"(?i)(type|produces|source):|mv\W", name)
        ):
            continue
        if any(key_of(name) == key_of(card.name) for card in deck.commanders):
            raise InputError(f"{name} is your commander, and --vary changes the library.", "vary")
        error = _not_found(each.cards, finder)
        if each.tags and finder.names.named(key_of(name)):
            raise InputError(
                f"Only a new card takes tags in --vary. To tag {quoted(name)}, use --group.", "vary"
            )
        if not each.tags and (error is None or tag_key(key_of(name)) in groups):
            continue
        is_real = key_of(name) in finder.names.elsewhere or (game.is_magic and lookup.is_card(name))
        if error and not (each.tags or is_real):
            _check_is_meant(name, error, request, finder, notes)
        notes.assume(f"{name} is not in the library now, and comes in as a new card.")
        cards.append(Card(name, 0, each.tags))
    return cards


def _not_found(text: str, finder: Finder) -> DeckoddsError | None:
    try:
        parse_cards(text, finder, "vary")
    except DeckoddsError as error:
        return error
    return None


def _check_is_meant(
    name: str, error: DeckoddsError, request: TuneRequest, finder: Finder, notes: Notes
) -> None:
    """An unknown name is a new card only if the question speaks of it; else it is a slip."""
    if isinstance(error, CardDataError) and finder.properties.type_named(name.lower()):
        raise error
    texts = [request.query, request.keep or "", request.given or "", *request.group]
    words = f" {' '.join(key_of(' , '.join(texts)))} "
    if f" {' '.join(key_of(name))} " not in words and not any(
        key_of(name) == key_of(card) for card in _custom_names(request)
    ):
        sentence, line, pointer = error.message.partition("\n")
        hint = ' To bring in a new card, name it in the query, or tag it: "New #ramp=0..4".'
        raise type(error)(sentence + hint + line + pointer, "vary")
    if near := near_names(name, [card.name for card in finder.deck.cards]):
        notes.warn(
            f"{quoted(name)} is taken as a new card, and not as "
            f"{listed(list(map(quoted, near)), 'or')}. Check its spelling."
        )


def _custom_names(request: TuneRequest) -> list[str]:
    if request.custom is None:
        return []
    return list(tables_of(text_of(request.custom, "custom")))
