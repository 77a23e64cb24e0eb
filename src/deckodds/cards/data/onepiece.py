"""One Piece's cards, from the index of punk-records. The number is the card."""

import html
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from deckodds.cards.data.source import Bulk, Found, Get, Part, Record, Source, kept
from deckodds.model.spellings import split_one_piece

if TYPE_CHECKING:
    from deckodds.cards.data.download import Client


class OnePiece(Source):
    game = "onepiece"
    service = "punk-records"
    variable = "DECKODDS_ONEPIECE_URL"
    default_address = "https://raw.githubusercontent.com/buhbbl/punk-records/HEAD/english"
    file = "the english/index/cards_by_id.json of punk-records"
    shapes: ClassVar = {
        **dict.fromkeys(("number", "title", "category", "effect"), str),
        **dict.fromkeys(("cost", "power", "counter"), int),
        **dict.fromkeys(("colors", "types"), list),
    }

    def latest(self, client: "Client") -> Bulk:
        reply = client.json(Part(f"{self.address}/manifest.json"))
        if not isinstance(reply, dict) or "generated_at" not in reply:
            raise client.nonsense()
        return Bulk([Part(f"{self.address}/index/cards_by_id.json")], str(reply["generated_at"]))

    def cards_in(self, value: Any) -> Iterable[Any]:
        is_index = isinstance(value, dict) and "name" not in value
        return value.values() if is_index else [value]

    def is_card(self, value: dict[str, Any]) -> bool:
        texts = [value.get("card_id", value.get("id")), value.get("name"), value.get("category")]
        return all(isinstance(text, str) for text in texts) and "colors" in value

    def record_of(self, card: dict[str, Any]) -> Record | None:
        number = str(card.get("card_id", card.get("id"))).partition("_")[0].upper()
        title = html.unescape(card["name"])
        own = {"name": f"{title} ({number})", "title": title, "number": number}
        return kept(card, self.shapes) | own

    def keys_of(
        self, card: dict[str, Any], record: Record, place: int
    ) -> Iterator[tuple[str, int]]:
        yield f"#{record['number']}", int("_" in str(card.get("card_id", card.get("id"))))

    def short_name(self, record: Record) -> str | None:
        return str(record["title"])

    def is_number(self, name: str) -> bool:
        title, number = split_one_piece(name)
        return bool(number) and not title

    def key(self, name: str) -> str:
        _, number = split_one_piece(name)
        return f"#{number}" if number else self.name_key(name)

    def found(self, record: Record, get: Get) -> Found:
        is_leader = record["category"] == "Leader"  # a leader's "cost" is its Life
        text = html.unescape(record.get("effect", "").replace("<br>", "\n"))
        numbers = {"power": record.get("power"), "counter": record.get("counter", 0)}
        facts = self.facts(
            record["title"],
            [*record.get("colors", ()), record["category"]],
            "" if text == "-" else text,
            cost=None if is_leader else record.get("cost", 0),
            tags=[html.unescape(str(kind)) for kind in record.get("types", ()) if kind != "?"],
            numbers=numbers | {"life": record.get("cost") if is_leader else None},
        )
        return Found(facts, record["name"], (record["title"], record["number"]))


SOURCE = OnePiece()
