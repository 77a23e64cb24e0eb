"""The lands that may come in: the basics, and the pool or else all that the deck may play."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from pathlib import Path

from deckodds.cards.card_effects import reading_of
from deckodds.cards.data.lookup import Lookup
from deckodds.cards.data.record import store_key
from deckodds.cards.printed import BASIC_TYPES
from deckodds.decklists.files import text_of
from deckodds.decklists.read import read_deck
from deckodds.model.card_data import Reach
from deckodds.model.deck import Card, merged
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.games import GAMES
from deckodds.model.messages import CommandOnly, Message, OptionValue
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.questions.manabase.hazards import flaw_of, is_flattered, own_colours
from deckodds.questions.manabase.legality import Land, Legality
from deckodds.questions.manabase.request import ManabaseRequest
from deckodds.questions.scenario.card_finder import data_for
from deckodds.questions.scenario.situation import Situation

_SNOW = "Snow-Covered "


class Supply:
    """The lands that may come in. One that the deck has goes by its name there."""

    def __init__(
        self, request: ManabaseRequest, situation: Situation, asked: set[str], notes: Notes
    ) -> None:
        """`asked` are the colours of the deck's costs."""
        self._request, self._situation, self._notes = request, situation, notes
        self._asked, self._lookup = asked, Lookup(notes)
        deck, game = situation.deck, situation.game
        is_open = request.pool is None and game.most_copies is not None
        pool = () if request.pool is None else read_pool(request.pool, self._lookup, notes)
        # First, since it may bring the legalities that the rest needs.
        needs_data = is_open or (pool and (request.format or game.has_commander))
        stored = self._lookup.lands() if needs_data else []
        self._data = data_for(deck, game, request, self._lookup, Notes())
        self.legality = Legality(situation, request.format, self._data, self._lookup)
        facts = self._data.facts(Reach.NETWORK)
        self._own = {
            store_key(known.name or card.name): card.name
            for card, known in zip(deck.cards, facts, strict=True)
            if known and card.name not in [leader.name for leader in deck.commanders]
        }
        self.lands: dict[str, Land] = {}
        self.most: dict[str, int] = {}
        """The copies that may be added, the preferred lands first."""
        self.pooled: list[str] = []
        self._add_basics()
        self._add_pool(pool)
        if is_open:
            self._add_stored([record["name"] for record in stored if "legal" in record])
        self.most = {n: self.most[n] for n in sorted(self.most, key=self._order) if self.most[n]}
        self._add_notes(is_open=is_open, has_data=any("legal" in record for record in stored))

    def _order(self, name: str) -> tuple[bool, bool, float, float, str]:
        land = self.lands[name]
        price, rank = (inf if each is None else each for each in (land.price, land.rank))
        return not land.is_basic, name not in self._own.values(), price, rank, name

    def _found(self, names: Sequence[str], reach: Reach) -> list[Land | None]:
        lands: list[Land | None] = []
        facts = self._data.of(names, reach)
        for name, known, record in zip(names, facts, self._lookup.find(names, reach), strict=True):
            market = [(record or {}).get(key) for key in ("legal", "usd", "edhrec_rank")]
            name = known.name if known and known.name else name
            name = self._own.get(store_key(name), name)
            lands.append(Land(name, known, *market) if known else None)
        return lands

    def _offer(self, land: Land, most: int, *, is_own: bool) -> None:
        room = self.legality.room(land, is_own=is_own)
        self.lands[land.name] = land
        self.most[land.name] = most if room is None else min(most, room)

    def _is_dear(self, land: Land) -> bool:
        most = self._request.max_price
        return most is not None and land.price is not None and land.price > most

    def _add_basics(self) -> None:
        """Offers the basic lands; snow-covered ones if the deck's are."""
        names = [word.title() for word in BASIC_TYPES]
        has_snow = any(store_key(_SNOW + name) in self._own for name in names)
        names = [_SNOW * (has_snow and store_key(name) not in self._own) + name for name in names]
        game = self._situation.game
        names += ["Wastes"] * (game.most_copies is not None and "C" in self._asked)
        for land in filter(None, self._found(names, Reach.STORED)):
            is_plain = land.name.lower() in BASIC_TYPES
            if not self.legality.objection(land, is_own=False) and (
                is_plain or not self._is_dear(land)
            ):
                self._offer(land, self._request.swaps, is_own=False)

    def _add_pool(self, pool: Sequence[Card]) -> None:
        found = self._found([card.name for card in pool], Reach.NETWORK)
        self._check_known([card.name for card, land in zip(pool, found, strict=True) if not land])
        refused: dict[str, list[str]] = defaultdict(list)
        for card, land in zip(pool, found, strict=True):
            if land and (reason := self._objection(land)):
                refused[reason].append(land.name)
            elif land:
                self._offer(land, card.copies, is_own=True)
                self.pooled += [land.name] * bool(card.copies)
        for reason, names in refused.items():
            self._notes.warn(
                Message("Left out of the pool, as each is {}: {}.", reason, listed(names, most=20))
            )
        lands = [self.lands[name] for name in self.pooled]
        made = {land.name: own_colours(reading_of(land.facts)) for land in lands}
        if idle := [n for n, own in made.items() if own - {"C"} and not own & self._asked]:
            self._notes.warn(f"Of the pool, no colour that the deck asks for: {listed(idle)}.")
        legality, others = self.legality, [land for land in lands if not land.is_basic]
        unsure = [land.name for land in others if land.legal is None and not land.facts.is_custom]
        if unsure and legality.formats and not legality.is_inferred:
            self._notes.warn(
                f"The card data does not say where these are legal, so check: {listed(unsure)}."
            )
        unpriced = [land.name for land in others if land.price is None]
        if unpriced and self._request.max_price is not None:
            self._notes.warn(f"With no price known, these stay in the pool: {listed(unpriced)}.")

    def _objection(self, land: Land) -> str | None:
        if "land" not in land.facts.types:  # which spares a whole collection the grammar
            return "no land"
        return (
            self.legality.objection(land, is_own=True)
            or (Message("over {max_price}") if self._is_dear(land) else None)
            or flaw_of(reading_of(land.facts))
        )

    def _check_known(self, unknown: Sequence[str]) -> None:
        if not unknown:
            return
        sentence = Message(
            "no card data for {}.{}", listed(unknown, most=20), self._lookup.explain(unknown)
        )
        if not self._request.allow_unknown:
            raise CardDataError(
                Message(
                    "In the pool, there is {} Correct any misspelt name; {}; or {} to leave them "
                    "out.",
                    sentence,
                    GAMES["magic"].how_to_get_cards,
                    OptionValue("allow_unknown"),
                ),
                "pool",
            )
        self._notes.warn(Message("Left out of the pool, with {}", sentence))

    def _add_stored(self, names: Sequence[str]) -> None:
        request, game, unpriced = self._request, self._situation.game, 0
        for land in filter(None, self._found(names, Reach.STORED)):
            if land.is_basic or self._is_dear(land) or self.legality.objection(land, is_own=False):
                continue
            if request.max_price is not None and land.price is None:
                unpriced += 1
                continue
            reading = reading_of(land.facts)
            if flaw_of(reading) or is_flattered(reading, game.players - 1):
                continue
            # A second copy of a legend is often dead, which a trial of the first cannot show.
            is_legend = "legendary" in land.facts.types
            most = int(land.name not in self._own.values()) if is_legend else request.swaps
            self._offer(land, most, is_own=False)
        if unpriced:
            self._notes.warn(
                Message(
                    "{max_price} leaves out {} with no price in the card data.{} {pool} can name "
                    "any land.",
                    counted(unpriced, "land"),
                    CommandOnly(" `deckodds cards sync` gets Scryfall's prices, and"),
                )
            )

    def _add_notes(self, *, is_open: bool, has_data: bool) -> None:
        request, notes = self._request, self._notes
        if has_data or not is_open:
            self.legality.add_notes(notes, has_pool=request.pool is not None)
        if not is_open:
            pool = " and the pool" if request.pool is not None else Message("; {pool} names others")
            notes.assume(Message("New lands come from the basics{}.", pool))
        elif has_data:
            notes.assume(
                Message(
                    "New lands come from the {:,} that the deck may add. Left out are those with "
                    "a spell side, with unread text that could be a drawback or bear on their "
                    "mana, or with a cost that these games would hide; {pool} can name the last.",
                    len(self.most),
                )
            )
        else:
            notes.warn(
                Message(
                    "Only basic lands were tried, since the stored card data does not say which "
                    "lands are legal.{} {}, or name lands with {pool}.",
                    self._lookup.explain([]),
                    GAMES["magic"].how_to_get_cards,
                )
            )
        if request.max_price is not None:
            notes.assume(
                f"A new land costs at most ${request.max_price:,.2f} a copy, by the stored price "
                "of one printing. The five usual basics are free."
            )


def read_pool(source: Path | str, lookup: Lookup, notes: Notes) -> tuple[Card, ...]:
    """The cards of --pool, with any sideboard and commanders: its blank lines mean nothing."""
    own = Notes()
    text = source if str(source).startswith("example:") else text_of(source, "pool")
    try:
        pool = read_deck(text, own, lookup.is_card, "magic")
    except InputError as error:
        raise type(error)(Message("In the pool: {}", error.message), "pool") from None
    for sentence in own.warnings:
        notes.warn(Message("In the pool: {}", sentence))
    for sentence in own.assumptions:
        notes.assume(Message("In the pool: {}", sentence))
    return merged([*pool.cards, *pool.sideboard, *pool.commanders])
