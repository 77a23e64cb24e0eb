"""Star Wars Unlimited's cards, from SWU-DB."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import quote

from deckodds.cards.data.source import NAMESAKES, Bulk, Found, Get, Part, Record, Source, kept
from deckodds.model.spellings import starwars_id

if TYPE_CHECKING:
    from deckodds.cards.data.download import Client

_VARIANT = 10**6
"""Added to the rank of a Hyperspace or promo printing, whose data is more often wrong."""


class StarWars(Source):
    game = "starwars"
    service = "SWU-DB"
    variable = "DECKODDS_STARWARS_URL"
    default_address = "https://api.swu-db.com"
    file = "SWU-DB's reply for a set, as at /cards/sor"
    left_out = ("token", "tokens")
    shapes: ClassVar = {
        **dict.fromkeys(("Name", "Type", "Cost", "Power", "HP", "FrontText"), str),
        **dict.fromkeys(("Aspects", "Traits", "Arenas"), list),
    }

    def latest(self, client: "Client") -> Bulk:
        reply = client.json(Part(f"{self.address}/sets"))
        sets = reply if isinstance(reply, list) else []
        if not sets or not all(isinstance(each, dict) and each.get("setId") for each in sets):
            raise client.nonsense()
        codes = [quote(str(each["setId"]).lower(), safe="") for each in sets]
        sizes = [each.get("numberCards") for each in sets]
        cards = sum(size for size in sizes if isinstance(size, int))
        parts = [Part(f"{self.address}/cards/{code}") for code in codes]
        return Bulk(parts, f"{len(sets)} sets, {cards} cards")

    def is_card(self, value: dict[str, Any]) -> bool:
        return all(isinstance(value.get(key), str) for key in ("Set", "Number", "Name", "Type"))

    def record_of(self, card: dict[str, Any]) -> Record | None:
        if "Token" in card["Type"]:
            return None
        name = " - ".join(str(part) for part in (card["Name"], card.get("Subtitle")) if part)
        return kept(card, self.shapes) | {"name": name}

    def keys_of(
        self, card: dict[str, Any], record: Record, place: int
    ) -> Iterator[tuple[str, int]]:
        yield self.key(f"{card['Set']}_{card['Number']}"), 0
        is_variant = card.get("VariantType", "Normal") != "Normal"
        yield self.name_key(record["name"]), is_variant * _VARIANT - place

    def short_name(self, record: Record) -> str | None:
        return str(record["Name"]) if record["Name"] != record["name"] else None

    def is_number(self, name: str) -> bool:
        return starwars_id(name) is not None

    def key(self, name: str) -> str:
        return f"#{number}" if (number := starwars_id(name)) else self.name_key(name)

    def found(self, record: Record, get: Get) -> Found:
        usual = get(self.name_key(record["name"]))
        record = usual if usual and NAMESAKES not in usual else record
        words = [word for key in ("Aspects", "Traits", "Arenas") for word in record.get(key, ())]
        facts = self.facts(
            record["name"],
            [*(str(word).title() for word in words), record["Type"]],
            "\n".join(line.strip() for line in record.get("FrontText", "").splitlines()),
            cost=_number(record.get("Cost")),
            numbers={"power": _number(record.get("Power")), "hp": _number(record.get("HP"))},
        )
        return Found(facts, facts.name, (record["Name"],) * (record["Name"] != facts.name))


def _number(printed: str | None) -> int | None:
    return int(printed) if printed and re.fullmatch("[0-9]{1,4}", printed) else None


SOURCE = StarWars()
