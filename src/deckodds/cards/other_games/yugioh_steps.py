"""What a Yu-Gi-Oh effect does, what it costs, and what it forbids."""

from dataclasses import replace
from itertools import combinations

from deckodds.cards.other_games.clauses import (
    Steps,
    Use,
    draw_until,
    from_top,
    if_done,
    may,
    one_of,
    rest_to,
    when,
)
from deckodds.cards.other_games.yugioh_cards import (
    COUNTED,
    GY,
    MONSTER,
    SELF,
    YUGIOH_WORDS,
    Choices,
    Places,
    moved,
    without,
)
from deckodds.model import effects as fx
from deckodds.model.effects import Deed, Draw, Kinship, Look, Move, Trigger, Zone
from deckodds.model.filters import (
    ANY,
    Amount,
    Condition,
    Each,
    Filter,
    Measure,
    Named,
    Within,
    both,
    of_type,
)

Picks = tuple[Move, ...]
_rule, _add, _words = YUGIOH_WORDS.rule, YUGIOH_WORDS.add, YUGIOH_WORDS.words

_DECK = "(?:the|your) (?:Main )?Deck"
_ORDER = "(?: in any order)?"
_FACE = "(?:,? face-(?:up|down))?"
_WHOLE_HAND = "(?:your entire hand|all cards in your hand)"
_THAT_MANY = Each(Measure.MOVED)
_MONSTER_ZONES = 5


def _draw(amount: Amount) -> Steps:
    return (Draw(amount),)


def _if_any(choices: Choices, steps: Steps, otherwise: Steps = ()) -> Steps:
    for conditions in reversed(choices):
        otherwise = when(conditions, steps, otherwise)
    return otherwise


# Drawing

_add(
    "step",
    "(?:you |each player |both players )?draws? <number>(?: more)? cards?(?: from your Deck)?",
    _draw,
)
_add("step", "draw until you have <number> cards in your hand", draw_until)
_add("count", "the number of <cards> you control", lambda cards: Each(Measure.CONTROLLED, cards))
_add(
    "count", f"the number of <cards> in your {GY}", lambda cards: Each(Measure.IN_GRAVEYARD, cards)
)
_words("count", {f"the number of cards you (?:shuffled into {_DECK}|discarded)": _THAT_MANY})
_add(
    "count",
    "the number of <cards> with different names you control",
    lambda cards: Each(Measure.NAMES_CONTROLLED, cards),
)
_add(
    "step",
    "draw 1 card for each different <series> name on the monsters you control",
    lambda series: _draw(Each(Measure.NAMES_CONTROLLED, both(series, MONSTER))),
)
_add("amount", "<count>", lambda count: count)
_add("amount", r"<count> \+ ?<number>", lambda count, more: replace(count, plus=more))
_add("amount", "<number>", int)
_add("step", "draw cards equal to <amount>", _draw)
_words(
    "step",
    {
        "(?:each player )?draws? (?:the|that) same number of cards(?: (?:you|they) discarded| that "
        "you added to your Deck)?": _draw(_THAT_MANY)
    },
)

# Moving cards

_words(
    "goal",
    {
        " to (?:your|the) hand": Zone.HAND,
        f" to (?:the|your) {GY}": Zone.GRAVEYARD,
        f" (?:in)?to {_DECK}": Zone.LIBRARY,
        f" on the bottom of {_DECK}{_ORDER}": Zone.BOTTOM,
        f" on (?:the )?top of {_DECK}{_ORDER}": Zone.TOP,
    },
)
_MOVE = "(?:add|send|shuffle|return|place) "


@_rule("step", f"{_MOVE}<picks><places><goal><detail?><exception?>")
def _move(
    picks: Picks, places: Places, to: Zone, detail: Filter | None, excepted: Filter | None
) -> Steps | None:
    return moved(picks, places, to, detail, excepted)


_add(
    "step",
    f"{_MOVE}<picks><places><exception>,<goal>",
    lambda picks, places, excepted, to: moved(picks, places, to, None, excepted),
)
_add(
    "step",
    f"{_MOVE}<picks><goal><places>",
    lambda picks, to, places: moved(picks, places, to),
)
_add(
    "step",
    "add from your Deck to your hand,? <picks>",
    lambda picks: moved(picks, (Zone.LIBRARY,), Zone.HAND),
)
_words(
    "kinship",
    {
        " with the same name": Kinship.SAME_NAME,
        f" with a different name from the (?:monster|card) sent to the {GY}": Kinship.OTHER_NAME,
        " with the same Level": Kinship.SAME_LEVEL,
    },
)


@_rule(
    "step",
    "add <pick><kinship> from your Deck to your hand",
    "add from your Deck to your hand <pick><kinship>",
)
def _search_kin(pick: Move, kinship: Kinship) -> Steps:
    return (replace(pick, origin=Zone.LIBRARY, kinship=kinship),)


@_rule(
    "step",
    "add <pick> from your Deck to your hand, and add <pick><places> to your hand whose name is "
    r"(?:mentioned|listed) on that [\w ]+",
)
def _search_pair(first: Move, second: Move, places: Places) -> Steps | None:
    """Steps that search for a card and one that it names, and take both or neither."""
    quoted = moved((replace(second, kinship=Kinship.QUOTED),), places, Zone.HAND)
    keep = when((Condition(Measure.MOVED),), rest_to(Zone.HAND), rest_to(Zone.LIBRARY))
    return quoted and (replace(first, origin=Zone.LIBRARY, to=Zone.LOOKED_AT), *quoted, *keep)


@_rule(
    "step",
    r"add 1 to <number> <cards> from your Deck to your hand\. If you add 2 or more monsters, they "
    "must have the same name",
)
def _search_alike(most: int, cards: Filter) -> Steps:
    return (Move(Zone.LIBRARY, Zone.HAND, most, cards, optional=True, names="same"),)


def _all_of(cards: Filter, places: Places, to: Zone, least: str) -> Steps | None:
    if len(places) > 1 or places[0] not in COUNTED:
        return None
    has_enough = Condition(COUNTED[places[0]], cards, int(least))
    return when((has_enough,), (Move(places[0], to, None, cards),))


_LEAST = r" \(min\. ?([1-9])\)"
_add("step", f"{_MOVE}all <cards><places><goal>{_LEAST}", _all_of)
_add(
    "step",
    f"banish all <cards><places>{_LEAST}",
    lambda cards, places, least: _all_of(cards, places, Zone.EXILE, least),
)
_add(
    "step",
    f"send {_WHOLE_HAND} to the {GY}{_LEAST}",
    lambda least: _all_of(ANY, (Zone.HAND,), Zone.GRAVEYARD, least),
)


@_rule("step", r"banish all other cards you control and in your hand \(min\. ?([1-9]) from each\)")
def _banish_both(least: str) -> Steps:
    places = Zone.BATTLEFIELD, Zone.HAND
    has_enough = tuple(Condition(COUNTED[each], ANY, int(least)) for each in places)
    return when(has_enough, tuple(Move(each, Zone.EXILE, None) for each in places))


@_rule(
    "step",
    f"return <pick> from your {GY} to the Extra Deck that lists? (?:an? )?"
    '"([^"]+)"(?: monster)? as Material',
)
def _to_extra_deck(pick: Move, series: str) -> Steps:
    cards = both(pick.cards, ((Named(series, "text"),),))
    return (replace(pick, origin=Zone.GRAVEYARD, to=Zone.EXILE, cards=cards),)


@_rule(
    "step",
    f"target <pick> in your {GY}; <step>, and if you do, (?:return|shuffle) (?:that|those) "
    "targets?<goal>",
)
def _then_targets(pick: Move, steps: Steps, to: Zone) -> Steps | None:
    if not isinstance(pick.amount, int):
        return None
    has_them = (Condition(Measure.IN_GRAVEYARD, pick.cards, pick.amount),)
    return when(has_them, if_done(steps, (replace(pick, origin=Zone.GRAVEYARD, to=to),)))


@_rule(
    "step",
    "reveal <number> cards from your hand including at least 1 <cards>, then place them<goal>",
)
def _including(number: int, cards: Filter, to: Zone) -> Steps:
    aside = Move(Zone.HAND, Zone.LOOKED_AT, 1, cards), Move(Zone.HAND, Zone.LOOKED_AT, number - 1)
    return *aside, *rest_to(to)


_add(
    "step",
    f"reveal {_WHOLE_HAND}, then place it<goal>",
    lambda to: (Move(Zone.HAND, to, None),),
)
_add(
    "step",
    f"banish <picks><places>{_FACE}<exception?>",
    lambda picks, places, excepted: moved(picks, places, Zone.EXILE, None, excepted),
)
_add(
    "step",
    "banish, face-down<places>, <picks>",
    lambda places, picks: moved(picks, places, Zone.EXILE),
)
_add(
    "step",
    "(?:each player )?discards? <picks>(?: from your hand)?",
    lambda picks: moved(picks, (Zone.HAND,), Zone.GRAVEYARD),
)
_add(
    "step",
    "destroy <picks><places><exception?>",
    lambda picks, places, excepted: moved(picks, places, Zone.GRAVEYARD, None, excepted),
)
_add(
    "step",
    "Tribute <picks><places?>",
    lambda picks, places: moved(picks, places or (Zone.BATTLEFIELD,), Zone.GRAVEYARD, MONSTER),
)
_add(
    "step",
    "reveal <picks><places>(?:,| and|;) (?:shuffle|place) (?:it|them)<goal>",
    lambda picks, places, to: moved(picks, places, to) if places == (Zone.HAND,) else None,
)
_add(
    "step",
    r"target <picks><places><exception?>; (?:add|shuffle|return|place) "
    r"(?:it|them|all \d(?: targets)?|(?:that|those) targets?)<goal>",
    lambda picks, places, excepted, to: moved(picks, places, to, None, excepted),
)
_add(
    "step",
    f"place <picks> from your hand on either the top or bottom of {_DECK}",
    lambda picks: one_of(moved(picks, (Zone.HAND,), to) or () for to in (Zone.TOP, Zone.BOTTOM)),
)
_add(
    "step",
    "add <picks> from your hand to your opponent's hand",
    lambda picks: moved(picks, (Zone.HAND,), Zone.EXILE),
)
_add(
    "step",
    f"send to the {GY} either <picks><places>, or <picks><places><exception?>",
    lambda one, here, other, there, excepted: one_of(
        filter(
            None,
            [moved(one, here, Zone.GRAVEYARD), moved(other, there, Zone.GRAVEYARD, None, excepted)],
        )
    ),
)


@_rule("step", rf"send 2 <cards> \(1 from your hand and 1 from your Deck\) to the {GY}")
def _one_from_each(cards: Filter) -> Steps:
    from_hand, from_deck = (
        Move(each, Zone.GRAVEYARD, 1, cards) for each in (Zone.HAND, Zone.LIBRARY)
    )
    return if_done((from_hand,), (from_deck,))


@_rule("step", "add 1 each of <names> from your Deck to your hand")
def _one_of_each(names: tuple[Filter, ...]) -> Steps:
    return tuple(Move(Zone.LIBRARY, Zone.HAND, 1, name) for name in names)


_add("names", "<one_kind>", lambda cards: (cards,))
_add("names", "<one_kind>(?:,? and|,) <names>", lambda cards, rest: (cards, *rest))
_add("bullets", r" ● (?:1 )?<cards>", lambda cards: (cards,))
_add("bullets", r" ● (?:1 )?<cards><bullets>", lambda cards, rest: (cards, *rest))


@_rule(
    "step",
    f"banish <pick> from your hand, or, if you do not have any in your hand, send {_WHOLE_HAND} to "
    f"the {GY}",
)
def _or_the_hand(pick: Move) -> Steps:
    has_one = (Condition(Measure.IN_HAND, pick.cards),)
    return when(has_one, (replace(pick, to=Zone.EXILE),), (Move(Zone.HAND, Zone.GRAVEYARD, None),))


_words(
    "step",
    {
        f"discard {_WHOLE_HAND}|send {_WHOLE_HAND} to the {GY}"
        "|both players discard as many cards as possible from their hands": (
            Move(Zone.HAND, Zone.GRAVEYARD, None),
        ),
        f"banish {_WHOLE_HAND}{_FACE}": (Move(Zone.HAND, Zone.EXILE, None),),
        f"add {_WHOLE_HAND} to your Deck and shuffle it": (Move(Zone.HAND, Zone.LIBRARY, None),),
        "your Deck is then shuffled|shuffle your Deck": (fx.Shuffle(),),
        "it becomes the End Phase(?: of this turn)?": (Deed.END_TURN,),
    },
)

# The top of the Deck

_words("top", {f"the top card of {_DECK}": 1})
_add("top", f"the top <number> cards of {_DECK}", int)
_add("top", f"<number> cards from the top of {_DECK}", int)
_add(
    "top", f"(?:the top )?cards (?:of|from|from the top of) {_DECK} equal to <amount>", lambda n: n
)
_add("step", f"send <top> to the {GY}", lambda number: from_top(number, Zone.GRAVEYARD))
_add("step", f"banish <top>{_FACE}", lambda number: from_top(number, Zone.EXILE))
_AND = "(?:, and if you do,|, also, after that,|, also,?|, then|,? and|,) "
_REST = "the (?:rest|remaining cards|remainder|other cards)"
_add("rest", f"(?:you )?{_MOVE}{_REST}(?: back)?<goal>", rest_to)


@_rule("taking", "(you can )?add <number> (?:of them|excavated card)<goal>")
def _take(can: str | None, number: int, to: Zone) -> Steps:
    return (Move(Zone.LOOKED_AT, to, number, optional=bool(can)),)


@_rule("taking", "(you can )?(?:add|send) (1|any) excavated <cards><goal>")
def _take_some(can: str | None, number: str, cards: Filter, to: Zone) -> Steps:
    return (Move(Zone.LOOKED_AT, to, 1 if number == "1" else None, cards, bool(can)),)


@_rule(
    "step",
    f"excavate <top>{_AND}you can add to your hand 1 excavated <cards> with a Level equal to or "
    f"lower than the number of the excavated cards{_AND}<rest>",
)
def _take_by_level(number: Amount, cards: Filter, rest: Steps) -> Steps | None:
    if not isinstance(number, Each) or number.measure is not Measure.CONTROLLED:
        return None
    takes = [
        fx.If(
            (Condition(number.measure, number.cards, count, count),),
            _take_some(
                "can", "1", both(cards, ((Within("level", 0, count + number.plus),),)), Zone.HAND
            ),
        )
        for count in range(_MONSTER_ZONES + 1)
    ]
    return Look(number), *takes, *rest


_add(
    "step",
    f"excavate <top>{_AND}<taking>{_AND}<rest>",
    lambda number, taking, rest: (Look(number), *taking, *rest),
)


@_rule(
    "step",
    rf"excavate <top>{_AND}<taking>{_AND}<rest>\. "
    f"Otherwise, shuffle all excavated cards into {_DECK}",
)
def _take_or_shuffle(number: Amount, taking: Steps, rest: Steps) -> Steps:
    return Look(number), *taking, fx.If((Condition(Measure.MOVED),), rest, rest_to(Zone.LIBRARY))


# Locks

_SPAN = (
    "(?:(?:for the rest of|during) )?(?:this turn|the turn you activate (?:this card|this effect|"
    "either of this card's effects|any of this card's effects))(?: after this card resolves)?"
)
_BARRED = (
    "(?:Special Summon|Pendulum Summon|conduct your Battle Phase|declare an attack"
    "|Set (?:cards|Spells/Traps))(?: any)?(?: monsters)?(?: from the Extra Deck)?"
)
_BUT = r'(?:, except (?:"[^"]*"|[^.;,"])+)?'
_words(
    "idle_lock",
    {
        f"(?:{_SPAN}, )?you cannot {_BARRED}(?: or {_BARRED})?(?: {_SPAN})?{_BUT}": (),
        f"{_SPAN}, (?:any damage your opponent takes is halved|your opponent takes no damage)": (),
        "until the end of your opponent's next turn after this card resolves, "
        '"[^"]+" cards in your Pendulum Zones cannot be destroyed by card effects': (),
        'you cannot activate this card if you activated an? "[^"]+" monster\'s Pendulum Effect '
        "this turn": (),
        "neither player takes damage until the end of the opponent's next turn": (),
        r"your opponent (?:gains \d+ LP|draws \d cards?)": (),
    },
)
"""Locks that bear only on what is not played: Special Summons, battles, Set cards, opponents."""
_add("step", "<idle_lock>", lambda steps: steps)
_words(
    "barred",
    {
        "Normal (?:or Special Summon|Summon(?:/Set)?(?: or Special Summon)?)(?: any)?"
        "(?: monsters)?": MONSTER,
        "activate (?:any |other )?Spell Cards": of_type("spell"),
        "activate (?:any |other )?Spell/Trap Cards(?: or effects)?": of_type("spell")
        + of_type("trap"),
    },
)
_add("barred", f'activate "{SELF}"', lambda: ((Named(SELF),),))
_NO_DRAWS = "draw (?:any )?cards by card effects"
_AFTER = "for the rest of this turn(?: after this card resolves)?"
_ALL_TURN = "(?:during )?the turn you activate this (?:card|effect)"


def _ban(cards: Filter, excepted: Filter | None, until: str | None = "turn") -> Steps | None:
    banned = without(cards, excepted)
    return (fx.Lasting((fx.Ban(banned),), "end of turn" if until else None),) if banned else None


_add("step", f"{_AFTER}, you cannot <barred><exception?>", _ban)
_add("step", f"you cannot <barred> {_AFTER}<exception?>", _ban)
_add(
    "step",
    "for the rest of this Duel after you activate this card, you cannot <barred><exception?>",
    lambda cards, excepted: _ban(cards, excepted, None),
)
_DRAW_LOCK = (fx.Lasting((fx.Keyword.NO_DRAWS,)),)
_words("step", {f"{_AFTER}, you cannot {_NO_DRAWS}": _DRAW_LOCK})
_words(
    "turn_lock",
    {
        f"you cannot {_NO_DRAWS} {_ALL_TURN}": Use(
            _DRAW_LOCK, (Condition(Measure.DRAWN_BY_EFFECTS, ANY, 0, 0),)
        )
    },
)


_AND_THEIRS = "(?:, and until the end of your opponent's turn after this card is activated)?"


@_rule("turn_lock", f"you cannot <barred> {_ALL_TURN}{_AND_THEIRS}<exception?>")
def _turn_ban(cards: Filter, excepted: Filter | None) -> Use | None:
    """A ban for the whole turn, so no banned card may have been played earlier in it either."""
    banned, steps = without(cards, excepted), _ban(cards, excepted)
    return (
        Use(steps, (Condition(Measure.CAST_THIS_TURN, banned, 0, 0),)) if banned and steps else None
    )


# Steps that hold others

_add("step", "you can <step>", may)
_add("step", r"if <condition>, <step>\. Otherwise, <step>", _if_any)
_add("step", "if <condition>, <step>", _if_any)
_THEN = " when you activated this (?:card|effect)"
_add(
    "clauses",
    rf"<step>\. If <condition>{_THEN}, <step> instead",
    lambda usual, choices, other: _if_any(choices, other, usual),
)
_add(
    "clauses",
    f"<step>, or <step> instead, if <condition>{_THEN}",
    lambda usual, other, choices: _if_any(choices, other, usual),
)
_add(
    "step",
    "during the End Phase of this turn, <step>",
    lambda steps: (fx.Later(steps, Trigger.END_STEP),),
)
_add(
    "step",
    r"toss a coin and apply this effect\. ● Heads: <step>\. ● Tails: <step>",
    lambda heads, tails: (fx.Flip(heads, tails),),
)


def followed(steps: Steps, then: Steps) -> Steps:
    """The steps, then `then` if they were done. A required search counts as done."""
    last = steps[-1] if steps else None
    is_search = isinstance(last, Move) and (last.origin, last.to) == (Zone.LIBRARY, Zone.HAND)
    is_whole = isinstance(last, Move) and last.amount is None and last.origin is Zone.LOOKED_AT
    return steps + then if is_search or is_whole else if_done(steps, then)


def _instead(usual: Steps, choices: Choices, other: Steps) -> Steps:
    return _if_any(choices, one_of([other, usual]), usual)


_add("clauses", "<step>", lambda steps: steps)
_add("clauses", r"<step>(?:, and if you do,|, then,?|\. Then,?|\. If you do,) <clauses>", followed)
_add("clauses", r"<step>(?:, also, after that,|, also,?|,? and|\.) <clauses>", lambda a, b: a + b)
_add("clauses", r"<step>(?:, or,? if|\. If) <condition>, you can <step> instead", _instead)


@_rule("clauses", "<step>, or,? if <condition>, you can add <pick> instead")
def _other_search(usual: Steps, choices: Choices, pick: Move) -> Steps | None:
    match usual:
        case (Move(origin, Zone.HAND),):
            return _instead(usual, choices, (replace(pick, origin=origin),))
    return None


_add(
    "clauses",
    r"<step>\. If <condition>, you can apply this effect instead\. ● <clauses>",
    _instead,
)


@_rule(
    "clauses",
    r"reveal <pick> in your hand(?:, and if you do,|,) <step>(?:, then|\. Then) (?:shuffle|place) "
    "the revealed (?:card|monster)<goal>",
)
def _reveal_then_return(pick: Move, steps: Steps, to: Zone) -> Steps:
    return if_done((replace(pick, to=Zone.LOOKED_AT),), (*steps, *rest_to(to)))


@_rule(
    "clauses",
    r"add up to <number> of these monsters from your Deck to your hand \(you cannot add 2 from the "
    r"same category\)\.<bullets>",
)
def _from_categories(most: int, categories: tuple[Filter, ...]) -> Steps | None:
    searches = [Move(Zone.LIBRARY, Zone.HAND, 1, both(each), True) for each in categories]
    return one_of(combinations(searches, most)) if most < len(searches) <= 5 else None


@_rule(
    "clauses",
    r"reveal <pick> in your hand, and if you do, add 1 of the following cards from your Deck to "
    r"your hand, then shuffle the revealed card<goal>\.<bullets>",
)
def _reveal_for_any(pick: Move, to: Zone, categories: tuple[Filter, ...]) -> Steps:
    return _reveal_then_return(pick, (Move(Zone.LIBRARY, Zone.HAND, 1, sum(categories, ())),), to)
