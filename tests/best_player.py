"""The exact chance under the best play, by trying every move and every draw of a tiny deck.

It shares nothing with the simulator. A position holds only what a real player knows: the library
is the cards seen on top, the cards sent to the bottom, and an unordered rest. Every play is made
in the main phase, but for a search to the top, which may also come in the upkeep, before the draw.
"""

from collections import Counter
from functools import cache
from itertools import chain, combinations, permutations
from typing import NamedTuple


class Card(NamedTuple):
    types: str
    cost: str | None = None
    """A letter for each coloured mana, and a 1 for each generic one."""
    makes: tuple[str, ...] = ()
    """For each mana that tapping it makes, the colours that it may be."""
    steps: tuple = ()
    """On resolving or entering."""
    use: tuple | None = None
    """The cost and the steps of an ability that taps and sacrifices it."""
    tapped: bool = False


DRAW, SHUFFLE = ("draw",), ("shuffle",)
URZA = {"Urza's Mine": 2, "Urza's Power Plant": 2, "Urza's Tower": 3}
SIGNET, TOP_TUTOR = "Simic Signet", "Worldly Tutor"


def search(words, to):
    return (("search", words, to), SHUFFLE)


def look(cards, *then):
    return (("see", cards), (then[0], cards, *then[1:]))


CARDS = {
    "Forest": Card("basic land forest", makes=("G",)),
    "Island": Card("basic land island", makes=("U",)),
    "Swamp": Card("basic land swamp", makes=("B",)),
    "Mountain": Card("basic land mountain", makes=("R",)),
    "Breeding Pool": Card("land forest island", makes=("GU",)),
    "Thornwood Falls": Card("land", makes=("GU",), tapped=True),
    "Temple of Mystery": Card("land", makes=("GU",), tapped=True, steps=look(1, "scry")),
    "Evolving Wilds": Card("land", use=("", search("basic", "tapped"))),
    "Misty Rainforest": Card("land", use=("", search("forest island", "board"))),
    **{name: Card("land", makes=("C",)) for name in URZA},
    "Llanowar Elves": Card("creature", "G", ("G",)),
    "Birds of Paradise": Card("creature", "G", ("WUBRG",)),
    "Sol Ring": Card("artifact", "1", ("C", "C")),
    "Mind Stone": Card("artifact", "11", ("C",), use=("1", (DRAW,))),
    SIGNET: Card("artifact", "11"),
    "Expedition Map": Card("artifact", "1", use=("11", search("land", "hand"))),
    "Chromatic Star": Card("artifact", "1", use=("1", (("add", "WUBRG"), DRAW))),
    "Rampant Growth": Card("sorcery", "G1", steps=search("basic", "tapped")),
    "Nature's Lore": Card("sorcery", "G1", steps=search("forest", "board")),
    "Explore": Card("sorcery", "G1", steps=(("extra land",), DRAW)),
    "Sylvan Scrying": Card("sorcery", "G1", steps=search("land", "hand")),
    "Opt": Card("instant", "U", steps=(*look(1, "scry"), DRAW)),
    "Preordain": Card("sorcery", "U", steps=(*look(2, "scry"), DRAW)),
    "Serum Visions": Card("sorcery", "U", steps=(DRAW, *look(2, "scry"))),
    "Ponder": Card("sorcery", "U", steps=(*look(3, "reorder or shuffle"), DRAW)),
    "Brainstorm": Card("instant", "U", steps=(DRAW, DRAW, DRAW, ("put back",), ("put back",))),
    "Divination": Card("sorcery", "U11", steps=(DRAW, DRAW)),
    "Ancient Stirrings": Card("sorcery", "G", steps=look(5, "take", "land artifact colourless")),
    TOP_TUTOR: Card("instant", "G", steps=(("search", "creature", "top"),)),
    "Counterspell": Card("instant", "UU"),
    "Karn Liberated": Card("colourless planeswalker", "1111111"),
    "Ritual": Card("sorcery", "B", steps=(("add", "B"),) * 3),
    "Tutor": Card("sorcery", "B1", steps=search("", "hand")),
    "Dig": Card("sorcery", "U1", steps=look(3, "take", "")),
    "Bear": Card("creature", "G1"),
    "Mage": Card("creature", "GU"),
    "Champion": Card("creature", "GGG"),
    "Drake": Card("creature", "UU1"),
    "Beast": Card("creature", "GU11"),
    "Demon": Card("creature", "BB11"),
    "Key": Card("sorcery"),
    "Lock": Card("sorcery"),
    "Blank": Card("sorcery"),
}


class Goal(NamedTuple):
    verb: str
    """`have`, `cast`, `in play` or `mana`."""
    what: str
    """A name or a type."""
    turn: int
    least: int = 1


class Position(NamedTuple):
    unseen: tuple
    goals: tuple
    """Those still open."""
    turn: int = 0
    is_upkeep: bool = False
    hand: tuple = ()
    board: tuple = ()
    untapped: tuple = ()
    """The permanents that can be tapped now."""
    pool: tuple = ()
    drops: int = 0
    top: tuple = ()
    bottom: tuple = ()
    cast: tuple = ()


def plus(cards, *more):
    return tuple(sorted((*cards, *more)))


def minus(cards, *fewer):
    left = list(cards)
    for card in fewer:
        left.remove(card)
    return tuple(left)


@cache
def fits(name, words):
    return not words or name == words or bool({*words.split()} & {*CARDS[name].types.split()})


@cache
def payments(cost, untapped, pool, has_tron):
    """Each (untapped, pool) that paying can leave."""
    if not cost:
        return {(untapped, pool)}
    left = set()
    starts = [(untapped, pool, pool)]
    for name in set(untapped):
        made = ("C",) * URZA[name] if has_tron and name in URZA else CARDS[name].makes
        starts.append((minus(untapped, name), plus(pool, *made), made))
    for rest, floating, choices in starts:
        for mana in set(choices):
            if cost[0] == "1" or cost[0] in mana:
                left |= payments(cost[1:], rest, minus(floating, mana), has_tron)
    return left


def paying(at, cost):
    has_tron = all(name in at.board for name in URZA)
    for untapped, pool in payments(cost, at.untapped, at.pool, has_tron):
        yield at._replace(untapped=untapped, pool=pool)


def entering(at, name, tapped=False):
    card = CARDS[name]
    waits = tapped or card.tapped or "creature" in card.types
    untapped = at.untapped if waits else plus(at.untapped, name)
    return at._replace(board=plus(at.board, name), untapped=untapped)


def shuffled(at):
    return at._replace(unseen=plus(at.unseen, *at.top, *at.bottom), top=(), bottom=())


def moves(at):
    """Each legal play, as the position once it is paid for and the steps to come."""
    for name in sorted(set(at.hand)):
        card = CARDS[name]
        if at.is_upkeep and name != TOP_TUTOR:
            continue
        played = at._replace(hand=minus(at.hand, name))
        if "land" in card.types and at.drops:
            yield entering(played._replace(drops=at.drops - 1), name), card.steps
        elif card.cost is not None:
            if any(goal.verb != "mana" and fits(name, goal.what) for goal in at.goals):
                played = played._replace(cast=plus(at.cast, name))
            for paid in paying(played, card.cost):
                yield paid if is_spell(name) else entering(paid, name), card.steps
    for name in () if at.is_upkeep else sorted(set(at.untapped)):
        tapped = at._replace(untapped=minus(at.untapped, name))
        if name == SIGNET:
            for paid in paying(tapped, "1"):
                yield paid, (("add", "G"), ("add", "U"))
        elif use := CARDS[name].use:
            for paid in paying(tapped, use[0]):
                yield paid._replace(board=minus(at.board, name)), use[1]


def is_spell(name):
    return fits(name, "instant sorcery")


def choices(at, step):
    """The positions that the player may choose from, for a step with no luck in it."""
    match step:
        case ("draw",):
            yield at._replace(hand=plus(at.hand, at.top[0]), top=at.top[1:])
        case ("shuffle",):
            yield shuffled(at)
        case ("add", colours):
            yield from (at._replace(pool=plus(at.pool, colour)) for colour in colours)
        case ("extra land",):
            yield at._replace(drops=at.drops + 1)
        case ("main phase",):
            yield at._replace(is_upkeep=False, pool=(), drops=1)
        case ("put back",):
            for name in set(at.hand):
                yield at._replace(hand=minus(at.hand, name), top=(name, *at.top))
        case ("scry", number):
            seen, below = at.top[:number], at.top[number:]
            for kept in {each for n in range(number + 1) for each in permutations(seen, n)}:
                yield at._replace(top=kept + below, bottom=plus(at.bottom, *minus(seen, *kept)))
        case ("reorder or shuffle", number):
            for order in set(permutations(at.top[:number])):
                yield at._replace(top=order + at.top[number:])
            yield shuffled(at)
        case ("take", number, words):
            seen = at.top[:number]
            for taken in {(), *combinations([name for name in seen if fits(name, words)], 1)}:
                bottom = plus(at.bottom, *minus(seen, *taken))
                yield at._replace(hand=plus(at.hand, *taken), top=at.top[number:], bottom=bottom)
        case ("search", words, to):
            yield (at := shuffled(at))
            for name in {name for name in at.unseen if fits(name, words)}:
                found = at._replace(unseen=minus(at.unseen, name))
                if to == "hand":
                    yield found._replace(hand=plus(at.hand, name))
                elif to == "top":
                    yield found._replace(top=(name,))
                else:
                    yield entering(found, name, to == "tapped")


def holds(goal, at):
    if goal.verb == "mana":
        return any(paying(at, "1" * goal.least))
    cards = {
        "cast": at.cast,
        "in play": at.board,
        "have": (*at.hand, *at.board, *filter(is_spell, at.cast)),
    }[goal.verb]
    return sum(fits(name, goal.what) for name in cards) >= goal.least


def best(chances):
    most = 0.0
    for chance in chances:
        if (most := max(most, chance)) > 1 - 1e-12:
            break
    return most


def best_chance(deck, hand, goals, on_the_draw=False, holding=(), mulligans=0):
    """`deck` is a mapping from the names in CARDS to their copies. All the goals must be met.

    Up to so many London mulligans may be taken.
    """
    costs = "".join(CARDS[name].cost or "" for name in deck)
    shuffles = any(word in repr(CARDS[name]) for name in deck for word in ("search", "shuffle"))

    @cache
    def resolving(at, steps):
        if not steps:
            return playing(at)
        step = steps[0]
        needed = step[1] if step[0] == "see" else step == DRAW
        if len(at.top) < needed:
            assert at.unseen, "The deck is so small that the cards on the bottom come back."
            return sum(
                copies
                * resolving(at._replace(top=(*at.top, name), unseen=minus(at.unseen, name)), steps)
                for name, copies in Counter(at.unseen).items()
            ) / len(at.unseen)
        if step[0] == "see":
            return resolving(at, steps[1:])
        return best(resolving(plain(each), steps[1:]) for each in choices(at, step))

    def plain(at):
        """Without what can never matter, so that more positions are the same."""
        if at.bottom and not shuffles:
            at = at._replace(bottom=())
        if at.pool:
            at = at._replace(pool=plus(m if {*m} & {*costs} else "C" for m in at.pool))
        return at

    def playing(at):
        # Mana and casting stay met. Counts of cards are judged at the end of their turn.
        unmet = [goal for goal in at.goals if not holds(goal, at)]
        if not unmet:
            return 1.0
        goals = (goal for goal in at.goals if goal in unmet or goal.verb in ("have", "in play"))
        at = at._replace(goals=tuple(goals))
        options = chain(moves(at), passing(at, unmet))
        return best(resolving(*move) for move in options)

    def passing(at, unmet):
        if at.is_upkeep:
            yield at, (DRAW,) * (at.turn > 1 or on_the_draw) + (("main phase",),)
        elif all(goal.turn > at.turn for goal in unmet):
            goals = tuple(goal for goal in at.goals if goal.turn > at.turn)
            untapped = at._replace(untapped=at.board, pool=(), drops=0, is_upkeep=True)
            yield untapped._replace(turn=at.turn + 1, goals=goals), ()

    unseen = minus(plus(Counter(deck).elements()), *holding)
    start = Position(unseen, tuple(goals), turn=1, is_upkeep=True, hand=plus(holding))
    if not mulligans:
        return resolving(start, (DRAW,) * (hand - len(holding)))

    def keeping(dealt, taken):
        rest = start._replace(unseen=minus(unseen, *dealt))
        return max(
            resolving(plain(rest._replace(hand=minus(dealt, *back), bottom=back)), ())
            for back in set(combinations(dealt, taken))
        )

    hands, chance = Counter(combinations(unseen, hand)), 0
    for taken in range(mulligans, -1, -1):
        kept = sum(ways * max(chance, keeping(dealt, taken)) for dealt, ways in hands.items())
        chance = kept / hands.total()
    return chance
