"""Cards invented for the tests, in Scryfall's shape."""

import json


def card(name, type_line, cmc=0, text="", layout="normal", **more):
    keys = {"name": name, "type_line": type_line, "oracle_text": text, "mana_cost": ""}
    return {"object": "card", "layout": layout, "cmc": cmc, **keys, **more}


def two_faced(layout, cmc, *faces):
    faces = [{"name": n, "type_line": t, "oracle_text": text} for n, t, text in faces]
    joined = {key: " // ".join(face[key] for face in faces) for key in ("name", "type_line")}
    return {"object": "card", "layout": layout, "cmc": cmc, "card_faces": faces, **joined}


CARDS = [
    card("Moss Tender", "Token Creature — Elf", layout="token"),
    card("Moss Tender", "Creature — Elf Druid", 1, "{T}: Add {G}."),
    card("Moss Tender", "Sorcery", 9, legalities={"vintage": "not_legal"}),
    two_faced("art_series", 0, ("Moss Tender", "Card", ""), ("Moss Tender", "Card", "")),
    card("Tin Bear", "Artifact Creature — Bear", 2),
    card("Séance of Æons", "Sorcery", 3, "Add {B}{B}{B}{B}."),
    card("Warden's Rest", "Land — Forest Plains", 0, "({T}: Add {G} or {W}.)"),
    card("Old Trailhead", "Land", 0, "{T}, Sacrifice this land: Search for a Forest card."),
    card(
        "Banner Hill",
        "Land",
        0,
        "{T}: Add one mana of any color in your commander's color identity.",
    ),
    card(
        "Mimic Pond", "Land", 0, "{T}: Add one mana of any color that a rival's land could produce."
    ),
    card("Gust", "Instant", 1),
    two_faced("split", 4, ("Ebb", "Instant", ""), ("Flow", "Sorcery", "")),
    two_faced(
        "modal_dfc", 3, ("Dawn Call", "Sorcery", ""), ("Dawn Field", "Land", "{T}: Add {W}.")
    ),
    two_faced(
        "transform", 2, ("Buried Map", "Artifact", ""), ("Lost Cove", "Land", "{T}: Add {U}.")
    ),
    two_faced("prepare", 5, ("Sky Scholar", "Creature — Bird", ""), ("Gust", "Instant", "")),
    {
        "object": "card",
        "name": "Tin Gate // Tin Gate",
        "layout": "reversible_card",
        "card_faces": [{"name": "Tin Gate", "type_line": "Land", "cmc": 0}] * 2,
    },
    card("Zora, First Light", "Legendary Creature — Elf", 4, color_identity=["G", "W"]),
    card("Yorn the Second", "Legendary Creature — Ox", 3, "Partner", color_identity=["R"]),
    card("Pip, Loyal Pet", "Legendary Creature — Cat", 3, "Companion — Only small cards."),
]


def json_lines(cards=CARDS):
    return "".join(json.dumps(each) + "\n" for each in cards).encode()
