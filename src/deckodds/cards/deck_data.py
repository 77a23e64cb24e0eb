"""The facts of one deck's cards, from every source, and no sooner than they are needed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckodds.cards.built_in import PIECES, built_in
from deckodds.cards.data.lookup import Lookup
from deckodds.cards.data.record import facts_of, store_key
from deckodds.model.card_data import Fetches, Reach
from deckodds.model.deck import Card, Deck, Facts
from deckodds.model.games import Game
from deckodds.model.names import faces_of, key_of
from deckodds.model.notes import Notes

_REBALANCED = re.compile(r"(?:^|(?<=/ ))A-(?=\w\w)", re.I)


def real_facts(
    names: Sequence[str], lookup: Lookup, reach: Reach, notes: Notes
) -> list[Facts | None]:
    found = [
        facts_of(record) if record else built_in(store_key(name))
        for name, record in zip(names, lookup.find(names, reach), strict=True)
    ]
    stand_ins = {
        at: other for at, name in enumerate(names) if not found[at] and (other := _same_card(name))
    }
    if stand_ins:
        others = real_facts(list(stand_ins.values()), lookup, reach, notes)
        for (at, other), facts in zip(stand_ins.items(), others, strict=True):
            found[at] = facts
            if facts and _REBALANCED.match(names[at]):
                notes.assume(f"{names[at]} has no data of its own, so that of {other} is used.")
    return found


def _same_card(name: str) -> str | None:
    """The card behind a reversible printing's name, or a rebalanced one's."""
    faces = faces_of(key_of(name))
    if faces and faces[0] == faces[-1]:
        return name.partition("/")[0].strip()
    return _REBALANCED.sub("", name) if _REBALANCED.match(name) else None


class DeckData:
    def __init__(
        self, deck: Deck, game: Game, custom: Mapping[str, Facts], lookup: Lookup, notes: Notes
    ) -> None:
        self._deck = deck
        self._game = game
        self._own = PIECES | {
            key_of(name): replace(facts, is_custom=True) for name, facts in custom.items()
        }
        self._lookup = lookup.for_game(game) if game.has_own_cards else lookup
        every = (*deck.outside, *deck.sideboard, *deck.cards)
        self._listed = {card.name: card for card in every} if game.has_own_cards else {}
        self._notes = notes
        self._known: dict[Reach, list[Facts | None]] = {}

    def facts(self, reach: Reach) -> Sequence[Facts | None]:
        if reach not in self._known:
            found = self.of([card.name for card in self._deck.cards], reach)
            if any(facts and facts.produces_identity for facts in found):
                identity = self._identity(reach)
                found = [_with_identity(facts, identity) for facts in found]
            self._known[reach] = _with_archetypes(found) if self._game.name == "yugioh" else found
        return self._known[reach]

    def of(self, names: Sequence[str], reach: Reach) -> list[Facts | None]:
        if self._game.has_own_cards:
            return self._of_own_game(names, reach)
        own = [self._own_facts(name) for name in names]
        others = [name for name, facts in zip(names, own, strict=True) if not facts]
        others = [name for name in others if not Card(name, 0).is_filler]
        if not self._game.is_magic or not others:
            return own
        real = dict(zip(others, real_facts(others, self._lookup, reach, self._notes), strict=True))
        return [facts or real.get(name) for name, facts in zip(names, own, strict=True)]

    def _of_own_game(self, names: Sequence[str], reach: Reach) -> list[Facts | None]:
        cards = [self._listed.get(name) or Card(name, 0) for name in names]
        own = [
            next(filter(None, map(self._own_facts, (card.name, *card.aliases))), None)
            for card in cards
        ]
        wanted = [c.line for c, facts in zip(cards, own, strict=True) if not (facts or c.is_filler)]
        self._lookup.cards(wanted, reach)  # only these are worth a download
        found = self._lookup.cards([card.line for card in cards], min(reach, Reach.STORED))
        real = [
            each.facts if each and not card.is_filler else None
            for card, each in zip(cards, found, strict=True)
        ]
        return [
            replace(mine, tags=theirs.tags) if mine and theirs else mine or theirs
            for mine, theirs in zip(own, real, strict=True)
        ]

    def real_card(self, name: str) -> Facts | None:
        if self._game.has_own_cards:
            line = self._listed.get(name, Card(name, 0)).line
            (found,) = self._lookup.cards([line], Reach.STORED)
            return found.facts if found else None
        if not self._game.is_magic:
            return None
        return real_facts([name], self._lookup, Reach.NETWORK, self._notes)[0]

    def fetches(self, *, lands_only: bool) -> Fetches:
        from deckodds.cards.land_searches import fetches  # the effects are slow to load

        return fetches(self._deck.cards, self.facts(Reach.NETWORK), lands_only=lands_only)

    def misspelt(self, names: Sequence[str]) -> dict[str, str]:
        if not self._game.has_turns:
            return {}
        from deckodds.cards.slips import meant_cards  # few questions need it

        return meant_cards(names, "magic" if self._game.is_magic else self._game.name)

    def explain(self, names: Sequence[str]) -> str:
        if not self._game.has_turns:
            return f" {self._game.title}'s cards have only their tags."
        return self._lookup.explain(names)

    def _own_facts(self, name: str) -> Facts | None:
        key = key_of(name)
        return self._own.get(key) or next(filter(None, map(self._own.get, faces_of(key)[:1])), None)

    def _identity(self, reach: Reach) -> frozenset[str] | None:
        """The commanders' colours; None if they are not known."""
        leaders = self.of([card.name for card in self._deck.commanders], reach)
        if None in leaders or (self._game.has_commander and not leaders):
            return None
        return frozenset[str]().union(*[facts.identity for facts in leaders if facts])


def _with_identity(facts: Facts | None, identity: frozenset[str] | None) -> Facts | None:
    if facts is None or not facts.produces_identity:
        return facts
    if identity is None:
        return replace(facts, may_produce_more=True)
    return replace(facts, produces=facts.produces | identity)


def _with_archetypes(cards: list[Facts | None]) -> list[Facts | None]:
    """The Yu-Gi-Oh cards, each also tagged with the deck's archetypes that its name holds."""
    archetypes = dict.fromkeys(tag for facts in cards if facts for tag in facts.tags)

    def joined(facts: Facts) -> Facts:
        more = [each for each in archetypes if each in facts.name and each not in facts.tags]
        return replace(facts, tags=(*facts.tags, *more))

    return [facts and joined(facts) for facts in cards]
