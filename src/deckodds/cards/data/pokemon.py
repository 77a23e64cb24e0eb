"""Pokémon's cards and sets, from TCGdex. Each printing is a card of its own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import quote

from deckodds.cards.data.source import Bulk, Found, Get, Part, Record, Source, kept
from deckodds.model.names import key_of
from deckodds.model.spellings import basic_energy_type, split_printing

if TYPE_CHECKING:
    from deckodds.cards.data.download import Client

_SETS = "{sets {id name tcgOnline releaseDate cardCount {total}}}"
_CARDS = (
    "{cards {id localId name category stage suffix evolveFrom hp retreat types rarity trainerType "
    "energyType effect regulationMark abilities {type name effect} set {id}}}"
)
_LAST_ONLINE_CODE = "2022-09"
"""Sets from this month on have only a printed code, which GraphQL does not give."""
_POCKET = re.compile(r"[A-Z][0-9]+[a-z]?|P-[A-Z]")
"""The ids of TCG Pocket's sets, whose cards share names but not rules."""
_ODD_CODES = {"PR-SW": "swshp", "PR-SV": "svp", "PR-ME": "mep", "FAC": "xy10", "SMA": "sma"}
"""The set for each code that lists use and the service does not know."""
_NUMBER = re.compile(r"([A-Z]*)0*([0-9]+[A-Z]?)")
_SUFFIX = re.compile(r"[ -](ex|EX|GX|V|VMAX|VSTAR|V-UNION|BREAK)$")
_STAGES = {"Baby": "Basic", "LEVEL-UP": "Level-Up", "RESTORED": "Restored", "MEGA": "Mega"}
_STARTS = re.compile(r"^If this \w+ is in your hand when you are setting up to play", re.M)
_NEVER_STARTS = "setting up to play, you cannot"


class Pokemon(Source):
    game = "pokemon"
    service = "TCGdex"
    variable = "DECKODDS_POKEMON_URL"
    default_address = "https://api.tcgdex.net/v2"
    file = "a file of TCGdex's whole cards, or of its sets"
    left_out = ("entry of TCG Pocket", "entries of TCG Pocket")
    shapes: ClassVar = {
        **dict.fromkeys(("id", "name", "category", "stage", "suffix", "evolveFrom"), str),
        **dict.fromkeys(("trainerType", "energyType", "effect", "rarity"), str),
        **dict.fromkeys(("hp", "retreat"), int),
        **dict.fromkeys(("types", "abilities"), list),
    }

    def latest(self, client: "Client") -> Bulk:
        graphql = f"{self.address}/graphql"
        sets = list(self.cards_in(client.json(Part(graphql, _SETS))))
        if not sets or not all(isinstance(each, dict) and self.is_set(each) for each in sets):
            raise client.nonsense()
        sets = [each for each in sets if not _POCKET.fullmatch(each["id"])]
        new = [
            Part(f"{self.address}/en/sets/{quote(each['id'], safe='')}")
            for each in sets
            if not each.get("tcgOnline") and str(each.get("releaseDate")) >= _LAST_ONLINE_CODE
        ]
        newest = max((str(each.get("releaseDate") or "") for each in sets), default="")
        sizes = [each["cardCount"].get("total") for each in sets]
        cards = sum(size for size in sizes if isinstance(size, int))
        return Bulk([Part(graphql, _CARDS), Part(graphql, _SETS), *new], f"{newest} {cards}")

    def cards_in(self, value: Any) -> Iterable[Any]:
        reply = value.get("data") if isinstance(value, dict) else None
        lists = list(reply.values()) if isinstance(reply, dict) else []
        if not lists or not all(isinstance(each, list) for each in lists):
            return [value]
        # GraphQL gives null for a card that lacks a field which its schema demands.
        return [item for each in lists for item in each if item is not None]

    def is_card(self, value: dict[str, Any]) -> bool:
        texts = [value.get(key) for key in ("id", "localId", "name", "category")]
        return self.is_set(value) or all(isinstance(text, str) for text in texts)

    def is_set(self, value: dict[str, Any]) -> bool:
        is_named = isinstance(value.get("id"), str) and isinstance(value.get("name"), str)
        return is_named and isinstance(value.get("cardCount"), dict) and "category" not in value

    def record_of(self, card: dict[str, Any]) -> Record | None:
        if _POCKET.fullmatch(card["id"] if self.is_set(card) else _set_of(card)):
            return None
        record = kept(card, self.shapes)
        if "abilities" in record:
            shapes = dict.fromkeys(("name", "effect"), str)
            abilities = [each for each in record["abilities"] if isinstance(each, dict)]
            record["abilities"] = [kept(each, shapes) for each in abilities]
        return record

    def keys_of(
        self, card: dict[str, Any], record: Record, place: int
    ) -> Iterator[tuple[str, int]]:
        if self.is_set(card):
            printed = card.get("abbreviation")
            if isinstance(printed, dict) and isinstance(printed.get("official"), str):
                yield f"#printed {printed['official'].upper()}", 0
            if isinstance(card.get("tcgOnline"), str):
                # A gallery shares its set's code.
                yield f"#online {card['tcgOnline'].upper()}", len(card["id"])
            return
        prefix, digits = _number(card["localId"])
        yield f"#{_set_of(card)} {prefix}{digits}", 0
        if prefix:
            yield f"#{_set_of(card)} {digits}", 1
        # A name alone is its newest printing, but never the LV.X that shares it.
        mark = str(card.get("regulationMark") or "@")
        age = -(ord(mark[0].upper() if len(mark) == 1 else "@") * 10**6 + place)
        is_odd = record.get("stage") in ("LEVEL-UP", "BREAK") or not _is_whole(record)
        yield self.name_key(record["name"]), age + is_odd * 10**9

    def name_key(self, name: str) -> str:
        """The name's key, without hyphens: `Mewtwo-EX` is `Mewtwo EX`. Nidoran's signs stay."""
        return " ".join(word for word in key_of(split_printing(name)[0]) if word != "-")

    def find(self, name: str, get: Get) -> Found | None:
        _, printing = split_printing(name)
        key = self.name_key(name)
        newest, printings = get(key), list(self._printings(printing, get))
        same = next((each for each in printings if self.name_key(each["name"]) == key), None)
        if not newest:
            # A list in another language has the English numbers.
            return self.found(printings[0], get)._replace(is_guess=True) if printings else None
        if newest["category"] == "Trainer":  # every printing is played by the newest wording
            is_trainer = not same or same["category"] == "Trainer"
            return self.found(newest if is_trainer or not same else same, get)
        found = self.found(same or newest, get)
        return found._replace(is_guess=not same and newest["category"] == "Pokemon")

    def _printings(self, printing: str, get: Get) -> Iterator[Record]:
        """Yield the cards that a set code and number may mean, since some codes fit two sets."""
        code, _, number = printing.upper().rpartition(" ")
        if not code:
            return
        prefix, digits = _number(number)
        gallery = code.replace("-", ":") if "-" in code else f"{code}:{prefix}"
        sets = [get(key) for key in (f"#printed {gallery}", f"#online {code}", f"#printed {code}")]
        for each in [*(one["id"] for one in sets if one), _ODD_CODES.get(code, code.lower())]:
            if record := get(f"#{each} {prefix}{digits}"):
                yield record

    def found(self, record: Record, get: Get) -> Found:
        name = split_printing(record["name"])[0]
        ace = "ACE SPEC" * record.get("rarity", "").startswith("ACE SPEC")
        text, earlier = record.get("effect", ""), list[str]()
        if record["category"] == "Pokemon":
            record = self._with_stage_of_species(record, get)
            stage, earlier = self._stage(record, get), self._earlier_stages(record, get)
            suffix = match[1] if (match := _SUFFIX.search(name)) else record.get("suffix")
            radiant = "Radiant" * name.startswith("Radiant ")
            kinds = [stage, *record.get("types", ()), radiant, "Pokémon", suffix]
            earlier = [] if stage == "Basic" else earlier
            text = "\n".join(
                f"Ability: {each.get('name', '')}: {' '.join(each.get('effect', '').split())}"
                for each in record.get("abilities", ())
            )
        elif record["category"] == "Energy":
            # `energyType` calls some Special Energy normal.
            kind = basic_energy_type(name) if record.get("energyType") != "Special" else None
            kinds = ["Basic", kind, "Energy"] if kind else [ace, "Special", "Energy"]
            text = "" if kind else text
        else:
            kinds = [ace, record.get("trainerType"), "Trainer"]
        is_basic = {"Basic", "Pokémon"} <= {*kinds} and _NEVER_STARTS not in text
        may_start = not is_basic and _STARTS.search(re.sub("(?m)^Ability: [^:]*: ", "", text))
        facts = self.facts(
            name,
            kinds,
            text,
            tags=["basic" * is_basic, "may start" * bool(may_start)],
            numbers={key: record.get(key) for key in ("hp", "retreat")},
        )
        return Found(replace(facts, evolves_from=tuple(earlier)), name)

    def _with_stage_of_species(self, record: Record, get: Get) -> Record:
        """The record, with its species' stage if it has none, unless it is an EX or the like."""
        species = re.sub("[ -]GX$", "", record["name"])
        if "stage" in record or "evolveFrom" in record or _SUFFIX.search(species):
            return record
        other = get(self.name_key(species)) or {}
        return record | {key: other[key] for key in ("stage", "evolveFrom") if key in other}

    def _stage(self, record: Record, get: Get) -> str:
        """The card's stage, inferred where it is missing, or is Basic on an old ex that evolves."""
        stage = record.get("stage")
        if stage is None and (last := _SUFFIX.search(record["name"])):
            stage = last[1] if last[1] in ("VMAX", "VSTAR", "V-UNION", "BREAK") else None
        is_unsure = stage is None or (stage == "Basic" and record.get("suffix") == "ex")
        if not is_unsure or "evolveFrom" not in record:
            return _STAGES.get(stage or "Basic", stage or "Basic")
        if re.match("M [A-Z]", record["name"]):
            return "Mega"
        before = get(self.name_key(record["evolveFrom"]))
        return "Stage2" if before and before.get("stage") == "Stage1" else "Stage1"

    def _earlier_stages(self, record: Record, get: Get) -> list[str]:
        names: list[str] = []
        card: Record | None = record
        if "evolveFrom" not in record and "stage" in record:
            card = get(self.name_key(record["name"]))  # another printing may tell
        while card and (name := card.get("evolveFrom")) and name not in names:
            names.append(name)
            card = get(self.name_key(name))
            # A Basic's "earlier stage" is a Baby, which it does not need.
            card = card if card and card.get("stage") != "Basic" else None
        return names


def _set_of(card: dict[str, Any]) -> str:
    return str(card["id"]).rpartition("-")[0]


def _number(printed: str) -> tuple[str, str]:
    """A collector number as its leading letters, and the rest with no leading zeros."""
    match = _NUMBER.fullmatch(printed.upper())
    return (match[1], match[2]) if match else ("", printed.upper())


def _is_whole(record: Record) -> bool:
    if record["category"] == "Trainer":
        return "effect" in record and "trainerType" in record
    return record["category"] != "Pokemon" or "stage" in record


SOURCE = Pokemon()
