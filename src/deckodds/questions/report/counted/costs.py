"""The counted reports of the games whose cards have costs."""

from collections.abc import Iterator

from deckodds.exact.hypergeometric import every_land_drop
from deckodds.model.words import counted
from deckodds.questions.report.counted import sections
from deckodds.questions.report.counted.answer import Finding, Row, Section
from deckodds.questions.report.counted.dealer import Dealer, Group, Members, having
from deckodds.show.numbers import as_float, percent

_INK_TURNS = range(3, 8)
_FEW_INKS = 2
_LARGE_COUNTER = 2000


def lorcana(dealer: Dealer) -> sections.Counted:
    groups = _kinds(dealer, "character", "song", "action", "item", "location")
    rest = [sections.costs_section(dealer, lambda cost, _: max(1, cost)), *_usual(dealer, groups)]
    tagged = dealer.finder.names.tagged(("inkable",))
    if not tagged:
        return sections.Counted(_title(dealer), [], rest)
    inkable, size = tagged.members, dealer.deck.size
    few = dealer.chance(having(inkable, 0, _FEW_INKS)) or 0
    dry = dealer.chance(having(dealer.where(lambda facts: "uninkable" in facts.tags), 3)) or 0
    return sections.Counted(
        f"{dealer.copies(inkable)} of {size} cards are inkable",
        [
            Finding(
                "ink",
                f"{dealer.copies(inkable)} of {size} cards are inkable. Before the mulligan, "
                f"{percent(few)} of hands have {_FEW_INKS} or fewer of them, and {percent(dry)} "
                "have 3 or more that are not.",
            )
        ],
        [_inks_in_hand(dealer, inkable), _ink_drops(dealer, inkable), *rest],
    )


def _inks_in_hand(dealer: Dealer, inkable: Members) -> Section:
    rows = [
        Row(
            str(number),
            None,
            [dealer.chance(having(inkable, number, most)) for most in (number, None)],
            [],
        )
        for number in range(min(dealer.game.hand, dealer.copies(inkable)) + 1)
    ]
    title = "Inkable cards in the opening hand, before the mulligan"
    return Section("ink", title, ["Exactly", "At least"], rows)


def _ink_drops(dealer: Dealer, inkable: Members) -> Section:
    game, size = dealer.game, dealer.deck.size
    turns = [turn for turn in range(1, _INK_TURNS.stop) if game.seen_by(turn, True) <= size]
    seats = [
        every_land_drop(dealer.copies(inkable), size, [game.seen_by(t, second) for t in turns])
        for second in (False, True)
    ]
    rows = [
        Row(f"Turn {turn}", None, [as_float(seat[turn - 1]) for seat in seats], [])
        for turn in turns
        if turn in _INK_TURNS
    ]
    title = "Ink on every turn up to this one, if you ink any card that can be"
    return Section("ink by turn", title, ["First", "Second"], rows)


def hearthstone(dealer: Dealer) -> sections.Counted:
    dealer.notes.assume("The table by cost leaves out the Coin.")
    early = dealer.costing(0, 2) - dealer.sure
    return sections.Counted(
        _title(dealer),
        list(_early_play(dealer, early, "a card that costs 2 or less by turn 2", 2)),
        [
            sections.costs_section(dealer, lambda cost, _: max(1, cost)),
            *_usual(dealer, _kinds(dealer, "minion", "spell", "weapon", "location")),
        ],
    )


def starwars(dealer: Dealer) -> sections.Counted:
    dealer.notes.assume("The counts use printed costs, with no penalty for a missing aspect.")
    early = dealer.of_type("unit") & dealer.costing(0, 2)
    groups = [
        Group(f"{arena.title()} units", dealer.of_type(arena)) for arena in ("ground", "space")
    ]
    return sections.Counted(
        _title(dealer),
        list(_early_play(dealer, early, "a unit that costs 2 or less on turn 1", 1)),
        [
            sections.costs_section(dealer, lambda cost, _: max(1, cost - 1)),
            *_usual(dealer, [*groups, *_kinds(dealer, "event", "upgrade")]),
        ],
    )


def onepiece(dealer: Dealer) -> sections.Counted:
    def countering(least: int) -> Members:
        return dealer.where(lambda facts: dict(facts.numbers).get("counter", 0) >= least)

    characters, life = dealer.of_type("character"), dealer.game.life
    early = characters & dealer.costing(0, 3)
    groups = [
        *_kinds(dealer, "character", "event", "stage"),
        Group("With a printed counter", countering(1)),
        Group(f"With a {_LARGE_COUNTER} counter", countering(_LARGE_COUNTER)),
    ]
    advice = list(_early_play(dealer, early, "a Character that costs 3 or less by turn 2", 2))
    if bare := characters - countering(1):
        two = percent(dealer.chance(having(bare, 2)) or 0)
        advice.append(
            Finding(
                "counters",
                f"{counted(dealer.copies(bare), 'Character')} in the deck cannot counter; {two} of "
                "first hands hold two or more such.",
            )
        )
    dealer.notes.assume(
        "You have 1 DON!! on turn 1 going first or 2 going second, then 2 more a turn."
    )
    in_life = [sections.set_aside_section(dealer, f"One given card in the {life} Life cards")]
    return sections.Counted(
        _title(dealer),
        advice,
        [
            sections.costs_section(dealer, lambda cost, second: max(1, (cost + 2 - second) // 2)),
            *_usual(dealer, groups),
            *in_life * bool(life),
        ],
    )


def _title(dealer: Dealer) -> str:
    leader = "".join(f", led by {card.name}" for card in dealer.deck.outside[:1])
    return f"A {dealer.game.title} deck of {dealer.deck.size}{leader}"


def _kinds(dealer: Dealer, *types: str) -> list[Group]:
    return [Group(f"{word.title()}s", dealer.of_type(word)) for word in types]


def _usual(dealer: Dealer, groups: list[Group]) -> list[Section]:
    return [
        sections.groups_section(dealer, groups, turn=0),
        sections.pairs_section(dealer, turn=0),
        sections.cards_section(dealer, turn=0),
    ]


def _early_play(dealer: Dealer, cards: Members, what: str, turn: int) -> Iterator[Finding]:
    if not cards:
        return
    chance = dealer.chance(having(cards), turn) or 0
    seat = "You" if dealer.game.name == "starwars" else "Going first, you"
    text = f"{seat} hold {what} in {percent(chance)} of games"
    if dealer.game.most_mulligans:
        chance = dealer.with_mulligan(cards, turn, second=False) or 0
        text += f", or in {percent(chance)} if you mulligan for one"
    yield Finding("curve", f"{text}. The deck has {dealer.copies(cards)} such cards.")
