"""What Pokémon's Trainers and Abilities do."""

from dataclasses import replace

from deckodds.cards.other_games.clauses import (
    Steps,
    draw_until,
    from_top,
    if_done,
    may,
    one_of,
    rest_to,
    when,
)
from deckodds.cards.other_games.pokemon_cards import POKEMON_WORDS, Picks, moved
from deckodds.model.effects import Deed, Draw, Flip, If, Later, Look, Move, Shuffle, Trigger, Zone
from deckodds.model.filters import (
    Amount,
    Condition,
    Conditions,
    Each,
    Filter,
    Is,
    Measure,
    Named,
    both,
    of_type,
)
from deckodds.model.rulebooks import MOST_POKEMON, POKEMON

_rule, _add, _words = POKEMON_WORDS.rule, POKEMON_WORDS.add, POKEMON_WORDS.words

_IT = "(?:it|them|that card|those cards)"
_REVEAL = f"(?:(?:reveal {_IT}|show {_IT} to your opponent),? (?:and |then )?)?"
_FOUND = " (?:that )?you find there"
_ANY_ORDER = "(?: in any order)?"
_HAND_AWAY = (Move(Zone.HAND, Zone.LIBRARY, None),)
_HAND_UNDER = (Move(Zone.HAND, Zone.BOTTOM, None),)
_HAS_BENCH = (Condition(Measure.CONTROLLED, POKEMON, 2),)
Fate = tuple[Zone, Conditions]
"""Where cards go, and what that needs."""


def _draw(amount: Amount) -> Steps:
    return (Draw(amount),)


def _sent(picks: Picks, origin: Zone, fate: Fate) -> Steps:
    return when(fate[1], moved(picks, origin, fate[0]))


_words(
    "fate",
    {
        f"{_REVEAL}put {_IT} into your hand": (Zone.HAND, ()),
        f"discard {_IT}": (Zone.GRAVEYARD, ()),
        f"{_REVEAL}shuffle your deck, then put {_IT} on top of it{_ANY_ORDER}": (Zone.TOP, ()),
    },
)
_add("fate", f"attach {_IT} to <holder>", lambda needs: (Zone.BATTLEFIELD, needs))
_JOINT = r"(?:,? and,?|,|\.) "


def _benched(picks: Picks, origin: Zone) -> Steps | None:
    """Steps that bench the picks. The rules check room only for a Basic; others get an `If`."""
    steps = moved(picks, origin, Zone.BATTLEFIELD)
    moves = [move for each in picks for move in each]
    if all({Is("basic"), Is("pokemon")} <= {*group} for move in moves for group in move.cards):
        return steps
    are_pokemon = all(Is("pokemon") in group for move in moves for group in move.cards)
    is_named = all(isinstance(group[0], Named) for move in moves for group in move.cards if group)
    if [move.amount for move in moves] != [1] or not (are_pokemon or is_named):
        return None
    return when((Condition(Measure.CONTROLLED, POKEMON, 0, MOST_POKEMON - 1),), steps)


# Drawing

_add("step", "(?:you |(?:have )?each player )?draws? <number>(?: more)? cards?", _draw)
_add("step", "draw cards until you have <number> cards in your hand", draw_until)
_add(
    "step",
    "draw a card for each of your <plain> in play",
    lambda cards: _draw(Each(Measure.CONTROLLED, cards)),
)
_add(
    "step",
    "you draw <number> cards, and your opponent draws <number> cards",
    lambda yours, _theirs: _draw(yours),
)
_words(
    "step",
    {
        "(?:each player )?draws? a card for each of (?:your|their) remaining Prize cards": _draw(
            Each(Measure.PRIZES)
        ),
    },
)


@_rule("step", "draw cards until you have as many cards in your hand as you have <plain> in play")
def _draw_up_to_board(cards: Filter) -> Steps:
    return tuple(
        If((Condition(Measure.CONTROLLED, cards, size, size),), draw_until(size))
        for size in range(1, MOST_POKEMON + 1)
    )


@_rule(
    "step",
    "count the cards in your hand, shuffle those cards into your deck, then draw that many cards "
    "plus <number>",
)
def _new_hand(more: int) -> Steps:
    return *_HAND_AWAY, Draw(Each(Measure.MOVED, plus=more))


@_rule(
    "step",
    "discard <picks> from your hand(?:, and|\\. Then,) draw <number> cards? for each card you "
    "discarded in this way",
)
def _trade(picks: Picks, each: int) -> Steps | None:
    steps = moved(picks, Zone.HAND, Zone.GRAVEYARD)
    return (*steps, Draw(Each(Measure.MOVED, times=each))) if len(steps) == 1 else None


@_rule(
    "step", r"draw cards until you have <number> cards in your hand\. Before drawing cards, <step>"
)
def _draw_after(size: int, first: Steps) -> Steps:
    return first + draw_until(size)


# The hand

_words(
    "step",
    {
        "discard your hand": (Move(Zone.HAND, Zone.GRAVEYARD, None),),
        "(?:each player )?shuffles? (?:your|their) hand into (?:your|their) deck": _HAND_AWAY,
        "(?:each player )?shuffles? (?:your|their) hand and puts? it on the bottom of "
        "(?:your|their) deck": _HAND_UNDER,
        "switch a card from your hand with the top card of your deck": if_done(
            (Move(Zone.HAND, Zone.LOOKED_AT),), (Draw(), *rest_to(Zone.TOP))
        ),
    },
)
_add(
    "step", "discard <picks> from your hand", lambda picks: moved(picks, Zone.HAND, Zone.GRAVEYARD)
)
_add(
    "step",
    f"put <picks> from your hand on the bottom of your deck{_ANY_ORDER}",
    lambda picks: moved(picks, Zone.HAND, Zone.BOTTOM),
)
_add(
    "step",
    "attach <picks> from your hand to <holder>",
    lambda picks, needs: _sent(picks, Zone.HAND, (Zone.BATTLEFIELD, needs)),
)


@_rule(
    "step",
    r"reveal <pick> in your hand and put (?:it|them) into your deck\. If you do, search your deck "
    "for (?:up to that many|an?) <plain>, reveal (?:it|them), and put (?:it|them) into your hand",
)
def _exchange(pick: Move, cards: Filter) -> Steps:
    search = Move(Zone.LIBRARY, Zone.HAND, Each(Measure.MOVED), cards)
    return if_done((replace(pick, to=Zone.LIBRARY),), (search,))


# The deck

_add(
    "step",
    f"search your deck for <picks>{_JOINT}<fate>",
    lambda picks, fate: _sent(picks, Zone.LIBRARY, fate),
)
_add(
    "step",
    f"search your deck for <picks>{_JOINT}put {_IT} onto your Bench",
    lambda picks: _benched(picks, Zone.LIBRARY),
)
_words("step", {"shuffle your deck(?: afterward)?": (Shuffle(),)})
_add("step", "discard the top <number> cards of your deck", lambda n: from_top(n, Zone.GRAVEYARD))


@_rule(
    "step",
    r"search your deck for <typed_pick>, reveal them, and put 1 of them into your hand\. Attach "
    "the other to 1 of your Pokémon",
)
def _one_of_each(pick: Move) -> Steps:
    search = replace(pick, origin=Zone.LIBRARY, to=Zone.LOOKED_AT)
    return search, Move(Zone.LOOKED_AT, Zone.HAND), *rest_to(Zone.BATTLEFIELD)


@_rule(
    "step",
    r"search your deck for an? <plain>, reveal it, and put it into your hand\. For each <cards> in "
    "your discard pile, you may search for an additional Pokémon in this way",
)
def _growing_search(cards: Filter, counted: Filter) -> Steps:
    return (Move(Zone.LIBRARY, Zone.HAND, Each(Measure.IN_GRAVEYARD, counted, plus=1), cards),)


def _one_for_each(most: int, holders: Filter, energy: Filter, origin: Zone) -> Steps:
    steps: Steps = ()
    for number in range(1, most + 1):
        move = Move(origin, Zone.BATTLEFIELD, number, energy, optional=True)
        steps = when((Condition(Measure.CONTROLLED, holders, number),), (move,), steps)
    return steps


_add(
    "step",
    r"choose up to <number> of your <plain>\. For each of those Pokémon, search your deck for an? "
    "<plain> and attach it to that Pokémon",
    lambda most, holders, energy: _one_for_each(most, holders, energy, Zone.LIBRARY),
)
_add(
    "step",
    "choose up to <number> of your <plain> and attach an? <plain> from your discard pile to each "
    "of them",
    lambda most, holders, energy: _one_for_each(most, holders, energy, Zone.GRAVEYARD),
)

_OTHERS = "the (?:other cards?|rest)"
_words(
    "rest",
    {
        f"shuffle {_OTHERS} back into your deck": rest_to(Zone.LIBRARY),
        f"(?:shuffle {_OTHERS} and put them|put {_OTHERS}) on the bottom of your deck": rest_to(
            Zone.BOTTOM
        ),
        f"discard {_OTHERS}": rest_to(Zone.GRAVEYARD),
        f"put {_OTHERS} back in any order": rest_to(Zone.TOP),
    },
)
_words(
    "taking",
    {"discard any number of them": (Move(Zone.LOOKED_AT, Zone.GRAVEYARD, None, optional=True),)},
)


@_rule("taking", "put (up to )?<number> of them into your hand")
def _take(up_to: str | None, number: int) -> Steps:
    return (Move(Zone.LOOKED_AT, Zone.HAND, number, optional=bool(up_to)),)


@_rule("taking", f"(?:you may )?reveal <picks>{_FOUND},? and put {_IT} into your hand")
def _reveal(picks: Picks) -> Steps:
    """Steps that take the picks into the hand. They are optional, as the opponent cannot check."""
    fewer = tuple(tuple(replace(move, optional=True) for move in each) for each in picks)
    return moved(fewer, Zone.LOOKED_AT, Zone.HAND)


_add(
    "taking",
    f"attach <picks>{_FOUND} to <holder>",
    lambda picks, needs: _sent(picks, Zone.LOOKED_AT, (Zone.BATTLEFIELD, needs)),
)
_add(
    "taking", f"put <picks>{_FOUND} onto your Bench", lambda picks: _benched(picks, Zone.LOOKED_AT)
)
_add(
    "step",
    rf"look at the top <number> cards of your deck{_JOINT}<taking>\. <rest>",
    lambda number, taking, rest: (Look(number), *taking, *rest),
)


@_rule(
    "step",
    "look at the top <number> cards of your deck and put them back in any order(, or shuffle them "
    "and put them on the bottom of your deck)?",
)
def _reorder(number: int, or_under: str | None) -> Steps:
    return Look(number), *one_of(map(rest_to, [Zone.TOP, Zone.BOTTOM][: 1 + bool(or_under)]))


# The discard pile

_add(
    "step",
    "put <picks> from your discard pile into your hand",
    lambda picks: moved(picks, Zone.GRAVEYARD, Zone.HAND),
)
_add(
    "step",
    "shuffle <picks> from your discard pile (?:back )?into your deck",
    lambda picks: moved(picks, Zone.GRAVEYARD, Zone.LIBRARY),
)
_add(
    "step",
    "attach <picks> from your discard pile to <holder>",
    lambda picks, needs: _sent(picks, Zone.GRAVEYARD, (Zone.BATTLEFIELD, needs)),
)

# Pokémon in play

_ONTO = " and put it onto that Pokémon to evolve it"
_words(
    "step",
    {
        "switch your Active Pokémon with 1 of your Benched Pokémon": when(
            _HAS_BENCH, (Deed.SWITCH,)
        ),
        "shuffle this Pokémon and all (?:attached cards|cards attached to it) into your deck": (
            Move(Zone.THIS, Zone.LIBRARY),
        ),
        "your turn ends": (Deed.END_TURN,),
        r"choose 1 of your Basic Pokémon in play\. If you have a Stage 2 card in your hand that "
        "evolves from that Pokémon, put that card onto the Basic Pokémon(?: to evolve it)?"
        r"(?:, skipping the Stage 1)?\. You can't use this card during your first turn or on a "
        "Basic Pokémon that was put into play this turn": (
            Move(Zone.HAND, Zone.EVOLVE_SKIPPING, 1, of_type("stage2")),
        ),
        "search your deck for a card that has no Abilities and evolves from 1 of your Pokémon,"
        rf"{_ONTO}\. Then, shuffle your deck\. You can use this card on a Pokémon you put down "
        "when you were setting up to play or on a Pokémon that was put into play this turn": (
            Move(Zone.LIBRARY, Zone.EVOLVE_AT_ONCE, 1, both(POKEMON, ((Is("ability", True),),))),
        ),
    },
)
_add(
    "step",
    f"search your deck for an? <plain> that evolves from 1 of your Basic Pokémon{_ONTO}",
    lambda cards: (Move(Zone.LIBRARY, Zone.EVOLVE, 1, both(cards, of_type("stage1"))),),
)
_add(
    "step",
    f"search your deck for an? <plain> that evolves from that Pokémon{_ONTO}",
    lambda cards: (Move(Zone.LIBRARY, Zone.EVOLVE_THAT, 1, cards),),
)

# What only attacks or the opponent would notice

_words(
    "step",
    dict.fromkeys(
        (
            "switch out your opponent's Active Pokémon to the Bench",
            "during this turn, your Pokémon can't attack",
            "if you attached Energy to your Active Pokémon in this way, it is now Poisoned",
            r"(?:put|place) [12] damage counters? on (?:this|that) Pokémon",
            r"this power can't be used if [\w' -]+ is (?:affected by a Special Condition|Asleep, "
            "Confused, or Paralyzed)",
        ),
        (),
    ),
)

# Steps that hold others

_add("step", "you may <joined>", may)
_add("step", "if <condition>, <joined>", when)
_add(
    "step",
    "at the end of this turn, <joined>",
    lambda steps: (Later(steps, Trigger.END_STEP),),
)
_add("joined", "<step>", lambda steps: steps)
_add("joined", "<step>(?:,? and(?: then)?|, then) <joined>", lambda first, rest: first + rest)
_add(
    "sentence",
    r"<joined>\. If <condition>, <step> instead",
    lambda usual, needs, other: (*usual[:-1], *when(needs, other, usual[-1:])),
)
_add("sentence", "<joined>", lambda steps: steps)
_FLIP = r"(?:each player )?flips? a coin\. If heads, (?:that player )?"
_add(
    "sentence",
    rf"{_FLIP}<joined>\. If tails, (?:they )?<joined>",
    lambda heads, tails: (Flip(heads, tails),),
)
_add("sentence", f"{_FLIP}<joined>", lambda heads: (Flip(heads),))
_add(
    "sentence",
    r"flip 2 coins\. If both of them are heads, <joined>",
    lambda steps: (Flip((Flip(steps),)),),
)

_DONE = (
    r"If (?:you do|(?:you|that Pokémon) (?:attached|drew|put|shuffled|was evolved)[\w ]* "
    "in this way), "
)
_NEXT = r"\. (?:Then, )?"
_add("steps", r"<sentence>\.", lambda steps: steps)
_add("steps", rf"<sentence>\. {_DONE}<steps>", if_done)
_add("steps", f"<sentence>{_NEXT}<steps>", lambda first, rest: first + rest)
_add(
    "steps",
    r"<sentence>\. If either player put any cards on the bottom of their deck in this way, <steps>",
    lambda first, rest: first + rest,  # the opponent has a hand
)
_add("options", "• <steps>", lambda steps: (steps,))
_add("options", "• <steps> <options>", lambda steps, others: (steps, *others))
_add("steps", "Choose 1: <options>", one_of)
