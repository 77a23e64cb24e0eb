"""Magic's cards, from Scryfall's Oracle Cards file."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from deckodds.cards.data import record as scryfall
from deckodds.cards.data.source import Bulk, Found, Get, Part, Record, Source
from deckodds.model.errors import ServiceError

if TYPE_CHECKING:
    from deckodds.cards.data.download import Client


class Magic(Source):
    game = "magic"
    service = "Scryfall"
    variable = "DECKODDS_SCRYFALL_URL"
    default_address = "https://api.scryfall.com"
    file = "Scryfall's Oracle Cards file (scryfall.com/docs/api/bulk-data)"
    left_out = ("token or art card", "tokens and art cards")
    largest_value = 1 << 21

    def latest(self, client: "Client") -> Bulk:
        reply = client.json(Part(f"{self.address}/bulk-data"))
        if not isinstance(reply, dict) or not isinstance(reply.get("data"), list):
            raise client.nonsense()
        for item in reply["data"]:
            if isinstance(item, dict) and item.get("type") == "oracle_cards":
                address = item.get("jsonl_download_uri") or item.get("download_uri")
                size = item.get("compressed_size")
                if isinstance(address, str):
                    date = str(item.get("updated_at") or address)
                    return Bulk([Part(address)], date, size if isinstance(size, int) else None)
        raise ServiceError("Scryfall's list of bulk files has no Oracle Cards file.")

    def cards_in(self, value: Any) -> Iterable[Any]:
        return [value]

    def is_card(self, value: dict[str, Any]) -> bool:
        return scryfall.is_card_object(value)

    def record_of(self, card: dict[str, Any]) -> Record | None:
        return scryfall.record_of(card)

    def is_record(self, value: dict[str, Any]) -> bool:
        return scryfall.is_record(value)

    def keys_of(
        self, card: dict[str, Any], record: Record, place: int
    ) -> Iterator[tuple[str, int]]:
        return scryfall.keys_of(card, record)

    def name_key(self, name: str) -> str:
        return scryfall.store_key(name)

    def found(self, record: Record, get: Get) -> Found:
        return Found(scryfall.facts_of(record), record["name"])


SOURCE = Magic()
