"""Yu-Gi-Oh's cards, from YGOPRODeck."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from deckodds.cards.data.source import Bulk, Found, Get, Part, Record, Source, kept
from deckodds.model.names import key_of

if TYPE_CHECKING:
    from deckodds.cards.data.download import Client

_PASSCODE = re.compile(r"[0-9]{3,10}")
_TREATED_AS = re.compile(r'always treated as an? ((?:"[^"]+"[, ]*(?:and |or )?)+)card')
_FLAVOUR = re.compile(r"\s*(?:-{5,}\s*)?\[ ?(?:Monster Effect|Flavor Text) ?\].*", re.S)


class YuGiOh(Source):
    game = "yugioh"
    service = "YGOPRODeck"
    variable = "DECKODDS_YUGIOH_URL"
    default_address = "https://db.ygoprodeck.com/api/v7"
    file = "YGOPRODeck's reply to cardinfo.php"
    bulky_keys = ("card_sets", "card_prices", "image_url", "image_url_small", "image_url_cropped")
    shapes: ClassVar = {
        **dict.fromkeys(("name", "type", "frameType", "desc", "race"), str),
        **dict.fromkeys(("attribute", "archetype"), str),
        **dict.fromkeys(("level", "atk", "def", "scale", "linkval"), int),
        **dict.fromkeys(("typeline", "passcodes"), list),
    }

    def latest(self, client: "Client") -> Bulk:
        reply = client.json(Part(f"{self.address}/checkDBVer.php"))
        version = reply[0] if isinstance(reply, list) and reply else reply
        if not isinstance(version, dict) or "database_version" not in version:
            raise client.nonsense()
        date = f"{version.get('last_update', '')} {version['database_version']}"
        return Bulk([Part(f"{self.address}/cardinfo.php")], date)

    def is_card(self, value: dict[str, Any]) -> bool:
        return {"id", "name", "type", "desc"} <= kept(value, {**self.shapes, "id": int}).keys()

    def record_of(self, card: dict[str, Any]) -> Record | None:
        if card["type"] in ("Token", "Skill Card"):
            return None
        images = card.get("card_images")
        artworks = [each for each in images if isinstance(each, dict)] if images else []
        codes = [each["id"] for each in (card, *artworks) if isinstance(each.get("id"), int)]
        return kept(card, self.shapes) | {"passcodes": list(dict.fromkeys(codes))}

    def keys_of(
        self, card: dict[str, Any], record: Record, place: int
    ) -> Iterator[tuple[str, int]]:
        yield self.name_key(record["name"]), 0
        for passcode in record["passcodes"]:
            yield f"#{passcode}", int(passcode != card["id"])

    def name_key(self, name: str) -> str:
        """The name's key. It keeps signs, which tell cards apart, but drops quotes."""
        return " ".join(word for word in key_of(name) if word != '"')

    def is_number(self, name: str) -> bool:
        return bool(_PASSCODE.fullmatch(name))

    def key(self, name: str) -> str:
        return f"#{int(name)}" if self.is_number(name) else self.name_key(name)

    def found(self, record: Record, get: Get) -> Found:
        kinds = record["type"].replace("XYZ", "Xyz").removesuffix(" Card").split()
        text = record["desc"].replace("\r", "")
        if "Monster" in kinds:
            # `type` leaves out the Effect of a Tuner and of a Fusion Monster.
            is_effect = record.get("frameType", "").startswith("effect")
            words = [*record.get("typeline", ()), *kinds[:-1], "Effect" * is_effect]
            kinds = [record.get("attribute"), record.get("race"), *words, "Monster"]
            if "Normal" in kinds:
                text = _FLAVOUR.sub("", text) if "Pendulum" in kinds else ""
        else:
            kinds = [record.get("race"), *kinds]
        treated_as = re.findall('"([^"]+)"', " ".join(_TREATED_AS.findall(record["desc"])))
        numbers: Record = {key: record.get(key) for key in ("level", "atk", "def", "scale")}
        if "Xyz" in kinds:
            numbers["rank"] = numbers.pop("level", None)
        if "Link" in kinds:
            numbers = {"atk": numbers.get("atk"), "link": record.get("linkval")}
        facts = self.facts(
            record["name"],
            kinds,
            text,
            tags=[record.get("archetype", ""), *treated_as],
            numbers={key: value for key, value in numbers.items() if value != -1},  # printed "?"
        )
        codes = [form for code in record["passcodes"] for form in (str(code), f"{code:08}")]
        return Found(facts, facts.name, tuple(dict.fromkeys(codes)))


SOURCE = YuGiOh()
