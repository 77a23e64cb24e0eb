"""Invented lands and spells with legalities and prices, in Scryfall's shape."""

from made_up_cards import card, two_faced

EVERYWHERE = ("standard", "pioneer", "modern", "legacy", "vintage", "commander", "brawl")
OLD = ("legacy", "vintage", "commander")
DUAL = "{T}: Add {W} or {U}."


def legal(*formats, **others):
    return {"pauper": "not_legal"} | dict.fromkeys(formats, "legal") | others


def land(name, text, colours="", formats=EVERYWHERE, usd="1.00", type_line="Land", **more):
    market = {"legalities": legal(*formats), "prices": {"usd": usd, "usd_foil": None}}
    return card(name, type_line, 0, text, color_identity=list(colours), **market | more)


def creature(name, cost, formats=EVERYWHERE, type_line="Creature — Bear", text=""):
    facts = {"color_identity": sorted({*cost} & {*"WUBRG"}), "legalities": legal(*formats)}
    size = {"power": "2", "toughness": "2", "mana_cost": cost}
    return card(name, type_line, cost.count("{"), text, **facts | size)


LANDS = [
    land("Old Shore", DUAL, "WU", OLD, usd="400.00"),
    land("Salt Shore", "{T}, Pay 1 life: Add {W} or {U}.", "WU", usd="0.50"),
    land("Dear Shore", DUAL, "WU", usd="20.00"),
    land("Fair Shore", DUAL, "WU", usd="2.00"),
    land("Lost Shore", DUAL, "WU", usd=None),
    land("Slow Shore", f"This land enters tapped.\n{DUAL}", "WU"),
    land("Rare Shore", DUAL, "WU", (), legalities=legal(vintage="restricted", legacy="banned")),
    land("Cursed Shore", f"{DUAL}\nWhenever you tap this land, a rival frolics.", "WU", usd="0.01"),
    land("Ash Field", "{T}: Add {B} or {R}.", "BR"),
    land("Wide Shore", "{T}: Add {W}, {U}, or {B}.", "WUB", usd="9.00"),
    land("Brief Spring", "{T}: Add {C}.\n{T}, Sacrifice this land: Add {C}{C}."),
    land("Watch Post", "{T}: Add {C}.\n{4}, {T}: Target creature can't be blocked this turn."),
    land("Old Gate", "This land enters tapped.\n{T}: Add {W}.", "W", type_line="Land — Gate"),
    two_faced("modal_dfc", 3, ("Dawn Call", "Sorcery", ""), ("Dawn Field", "Land", DUAL)),
    creature("Sprite", "{U}"),
    creature("Twin Sprite", "{U}{U}"),
    creature("Squire", "{W}"),
    creature("Twin Squire", "{W}{W}"),
    creature("Old Squire", "{W}", OLD),
    creature("Imp", "{B}"),
    creature("Gate Warden", "{W}", text="This creature gets +1/+1 for each Gate you control."),
    creature("Ila, Tide Judge", "{W}{U}", type_line="Legendary Creature — Bird"),
]
