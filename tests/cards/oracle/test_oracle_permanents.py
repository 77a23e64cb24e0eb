"""What lands and other permanents are read to do."""

import pytest
from test_oracle_cards import (
    BASIC,
    CREATURE,
    DISCARD,
    LAND,
    SACRIFICE,
    activated,
    control,
    enters,
    mana,
    read,
    taps_for,
)

from deckodds.model.effects import (
    Ability,
    Add,
    Bonus,
    ChooseColour,
    Counters,
    Discount,
    Draw,
    Either,
    Enchant,
    EntersTapped,
    ExtraLands,
    Grant,
    If,
    Keyword,
    Life,
    LifeChange,
    Move,
    Palette,
    Pay,
    Scry,
    Tap,
    Trigger,
    Untap,
    Zone,
)
from deckodds.model.filters import ANY, Condition, Each, Measure, of_type

ELF = of_type("elf")


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("({T}: Add {G}.)", []),
        ("{T}: Add {W}, {B}, or {G}.", [taps_for("WBG")]),
        (
            "{T}: Add {C}{C}. This land deals 3 damage to you.",
            [activated([Tap()], Add(("C", "C")), LifeChange(3))],
        ),
        ("{T}: Add {R} to your mana pool", [taps_for("R")]),
        ("Murky Omen enters the battlefield tapped.", [EntersTapped()]),
        (
            "As this land enters, you may pay 4 life. If you don’t, it enters tapped.",
            [EntersTapped(life=4)],
        ),
        (
            "~ enters tapped unless you control three or more Elves.",
            [EntersTapped(control(ELF, 3))],
        ),
        (
            "If you control three or more other lands, CARDNAME enters tapped.",
            [EntersTapped((Condition(Measure.OTHERS, LAND, 0, 2),))],
        ),
        (
            "As this land enters, you may reveal an Elf card from your hand. If you don't, this "
            "land enters tapped.",
            [EntersTapped((Condition(Measure.IN_HAND, ELF),))],
        ),
        (
            "{W/B}, {T}: Add {W}{W}, {W}{B}, or {B}{B}.",
            [activated([mana("{W/B}"), Tap()], Add(("WB", "WB")))],
        ),
        (
            "{T}, Pay 2 life, Sacrifice this land: Search your library for a basic land card, put "
            "it onto the battlefield tapped, then shuffle. Then if you control six or more lands, "
            "untap that land.",
            [
                activated(
                    [Tap(), Life(2), SACRIFICE],
                    Move(Zone.LIBRARY, Zone.TAPPED, 1, BASIC),
                    If(control(LAND, 6), (Untap(that=True),)),
                )
            ],
        ),
        (
            "When this land enters, return a land you control to its owner's hand.",
            [enters(Move(Zone.BATTLEFIELD, Zone.HAND, 1, LAND))],
        ),
        (
            "When this land enters, sacrifice it unless you pay {2}.",
            [enters(Either(((Pay((mana("2"),)),), (SACRIFICE,))))],
        ),
        (
            "{T}: Add {C}. If you control a Cave and an Elf, add {C}{C} instead.",
            [
                activated(
                    [Tap()],
                    If(control(of_type("cave")) + control(ELF), (Add(("C", "C")),), (Add(("C",)),)),
                )
            ],
        ),
        (
            "{T}: Add {U}. Activate only if you control an Elf.",
            [taps_for("U", conditions=control(ELF))],
        ),
        (
            "{T}: Add {G}. Spend this mana only to cast Elf spells.",
            [activated([Tap()], Add(("G",), only_for=ELF))],
        ),
        (
            "This land enters tapped. As it enters, choose a color other than red.\n"
            "{T}: Add {R} or one mana of the chosen color.",
            [EntersTapped(), ChooseColour("WUBG"), taps_for("R"), taps_for(Palette.CHOSEN)],
        ),
        (
            "This land enters with four ore counters on it.\n"
            "{T}, Remove an ore counter from this land: Add {B}.",
            [Counters(4), activated([Tap(), Counters(-1)], Add(("B",)))],
        ),
    ],
)
def test_a_land(text, effects):
    assert read(text, "Land", cost="") == (tuple(effects), (), (), ())


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("When Orla enters the battlefield, scry 2.", [enters(Scry(2))]),
        (
            "At the beginning of your upkeep, you may discard a card. If you do, draw two cards.",
            [Ability(Trigger.UPKEEP, (Draw(2),), (DISCARD,))],
        ),
        (
            "Whenever an Elf you control enters, draw a card.",
            [enters(Draw()), Ability(Trigger.ANOTHER_ENTERS, (Draw(),), watch=ELF)],
        ),
        (
            "Kinship — Whenever you cast a creature spell, you may draw a card.",
            [Ability(Trigger.YOU_CAST, (Draw(),), watch=CREATURE)],
        ),
        (
            "Haste\n{T}: Add {G} for each Elf you control.",
            [Keyword.HASTE, activated([Tap()], Add(("G",), Each(Measure.CONTROLLED, ELF)))],
        ),
        (
            "{T}: Add three mana of any one color.",
            [activated([Tap()], Add(("WUBRG",), 3, one_colour=True))],
        ),
        (
            "Exile this card from your hand: Add {U}.",
            [Ability(Trigger.FROM_HAND, (Add(("U",)),), (Move(Zone.THIS, Zone.EXILE),))],
        ),
        ("−2: Draw a card.", [activated([Counters(-2)], Draw(), once_a_turn=True)]),
        (
            "Enchant land\nWhenever enchanted land is tapped for mana, its controller adds an "
            "additional {B}.",
            [Enchant(LAND), Bonus(Add(("B",)))],
        ),
        ('Elves you control have "{T}: Add {R}."', [Grant(ELF, Add(("R",)))]),
        ("You may play an additional land on each of your turns.", [ExtraLands()]),
        ("Elf spells you cast cost {2} less to cast.", [Discount(2, ELF)]),
        ("Affinity for Elves", [Discount(Each(Measure.CONTROLLED, ELF))]),
    ],
)
def test_another_permanent(text, effects):
    reading = read(text, "Legendary Creature — Elf", name="Orla, the Ashen")
    assert reading == (tuple(effects), (), (), ())


def test_a_saga_waits_for_its_chapters():
    reading = read("I — Scry 1.\nII — Draw two cards.", "Enchantment — Saga")
    second = If((Condition(Measure.COUNTERS, ANY, 2, 2),), (Draw(2), SACRIFICE))
    advance = Ability(Trigger.DRAW_STEP, (Counters(1), second))
    assert reading.effects == (Counters(1), enters(Scry()), advance)


def test_a_modal_trigger_is_a_choice():
    text = "When ~ enters, choose one —\n• Destroy target Orc.\n• Draw a card.\n• Scry 2."
    assert read(text, "Creature").effects == (enters(Either(((Draw(),), (Scry(2),)))),)
