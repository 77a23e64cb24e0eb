"""Lorcana's cards, from LorcanaJSON."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from deckodds.cards.data.source import Bulk, Found, Get, Part, Record, Source, kept
from deckodds.model.errors import ServiceError

if TYPE_CHECKING:
    from deckodds.cards.data.download import Client

_FORMAT = "2"
_NUMBERS = ("lore", "strength", "willpower")


class Lorcana(Source):
    game = "lorcana"
    service = "LorcanaJSON"
    variable = "DECKODDS_LORCANA_URL"
    default_address = "https://lorcanajson.org/files/current/en"
    file = "LorcanaJSON's allCards.json"
    left_out = ("Quest card", "Quest cards")
    shapes: ClassVar = {
        **dict.fromkeys(("fullName", "type", "color", "fullText"), str),
        **dict.fromkeys(("cost", *_NUMBERS), int),
        **dict.fromkeys(("subtypes", "fullTextSections"), list),
        "inkwell": bool,
    }

    def latest(self, client: "Client") -> Bulk:
        reply = client.json(Part(f"{self.address}/metadata.json"))
        if not isinstance(reply, dict) or not {"generatedOn", "formatVersion"} <= reply.keys():
            raise client.nonsense()
        if str(reply["formatVersion"]).partition(".")[0] != _FORMAT:
            raise ServiceError("LorcanaJSON has changed its files' format; upgrade deckodds.")
        return Bulk([Part(f"{self.address}/allCards.json")], str(reply["generatedOn"]))

    def cards_in(self, value: Any) -> Iterable[Any]:
        is_wrapped = isinstance(value, dict) and isinstance(value.get("cards"), list)
        return value["cards"] if is_wrapped else [value]

    def is_card(self, value: dict[str, Any]) -> bool:
        return isinstance(value.get("fullName"), str) and "inkwell" in value

    def record_of(self, card: dict[str, Any]) -> Record | None:
        record = kept(card, self.shapes)
        if not record.get("color") or str(card.get("setCode")).startswith("Q"):
            return None
        if "fullTextSections" in record:
            record.pop("fullText", None)
        return record | {"name": card["fullName"]}

    def keys_of(
        self, card: dict[str, Any], record: Record, place: int
    ) -> Iterator[tuple[str, int]]:
        yield self.name_key(record["name"]), int(not card.get("fullText"))

    def short_name(self, record: Record) -> str | None:
        character, dash, _ = str(record["name"]).partition(" - ")
        return character if dash else None

    def found(self, record: Record, get: Get) -> Found:
        sections = record.get("fullTextSections", [record.get("fullText", "")])
        facts = self.facts(
            record["name"],
            [record["color"], *record.get("subtypes", ()), record.get("type")],
            "\n".join(" ".join(str(section).split()) for section in sections),
            cost=record.get("cost", 0),
            tags=["inkable" if record.get("inkwell") else "uninkable"],
            numbers={key: record.get(key) for key in _NUMBERS},
        )
        return Found(facts, facts.name)


SOURCE = Lorcana()
