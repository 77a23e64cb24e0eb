"""Hearthstone's cards, from HearthstoneJSON."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from deckodds.cards.data.source import Bulk, Found, Get, Part, Record, Source, kept

if TYPE_CHECKING:
    from deckodds.cards.data.download import Client

_IN_DECKS = ("MINION", "SPELL", "WEAPON", "HERO", "LOCATION")
_ID = re.compile(r"[0-9]{1,9}")
_SHORTEST_ALIAS = 100
"""The smallest id that becomes an alias. A query would take a smaller one for a count."""
_MARKUP = re.compile(r"</?[bi]>|\[x\]|[$#][ad]?(?=[0-9])")
_SET_RANKS = {"CORE_HIDDEN": 1, "VANILLA": 2}
"""Ranks retired and Classic printings behind the others, since they may keep an old cost."""


class Hearthstone(Source):
    game = "hearthstone"
    service = "HearthstoneJSON"
    variable = "DECKODDS_HEARTHSTONE_URL"
    default_address = "https://api.hearthstonejson.com/v1/latest/enUS"
    file = "HearthstoneJSON's cards.json"
    shapes: ClassVar = {
        **dict.fromkeys(("name", "type", "text", "race", "spellSchool", "cardClass"), str),
        **dict.fromkeys(("dbfId", "cost", "attack", "health"), int),
        **dict.fromkeys(("mechanics", "races"), list),
    }

    def latest(self, client: "Client") -> Bulk:
        """The newest build's file, to which the fixed address redirects."""
        asked = f"{self.address}/cards.json"
        build = client.final_address(asked)
        return Bulk([Part(build)], None if build == asked else build)

    def is_card(self, value: dict[str, Any]) -> bool:
        return isinstance(value.get("dbfId"), int)

    def record_of(self, card: dict[str, Any]) -> Record | None:
        record = kept(card, self.shapes)
        is_playable = record.get("type") in _IN_DECKS and card.get("set") != "HERO_SKINS"
        return record if is_playable and record.get("name", "").strip() else None

    def keys_of(
        self, card: dict[str, Any], record: Record, place: int
    ) -> Iterator[tuple[str, int]]:
        yield f"#{record['dbfId']}", 0
        rank = _SET_RANKS.get(str(card.get("set")), 0) if card.get("collectible") else 3
        yield self.name_key(record["name"]), rank

    def is_number(self, name: str) -> bool:
        return bool(_ID.fullmatch(name))

    def key(self, name: str) -> str:
        return f"#{int(name)}" if self.is_number(name) else self.name_key(name)

    def found(self, record: Record, get: Get) -> Found:
        races = record.get("races") or [record.get("race")]
        kinds = [record.get("cardClass"), record.get("spellSchool"), *races, record["type"]]
        mechanics = [str(word).lower().replace("_", " ") for word in record.get("mechanics", ())]
        wording = record.get("text", "").partition("@")[0]
        facts = self.facts(
            record["name"],
            [str(kind).title().replace("Mechanical", "Mech") for kind in kinds if kind],
            " ".join(_MARKUP.sub("", wording).split()),
            cost=record.get("cost", 0),
            tags=["quest" if word == "questline" else word for word in mechanics],
            numbers={key: record.get(key) for key in ("attack", "health")},
        )
        is_long = record["dbfId"] >= _SHORTEST_ALIAS
        return Found(facts, facts.name, (str(record["dbfId"]),) * is_long)


SOURCE = Hearthstone()
