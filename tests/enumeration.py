"""Odds by dealing every order of a tiny deck. It imports nothing from deckodds.

A card is a letter, and "." is an unnamed one. A query is a nest of tuples:
("count", letters, least, most), ("plus", counts), ("not", q), ("and", qs), ("or", qs),
("any", n, qs) and ("by", deadline, q), where a deadline is a turn, "hand" or "prizes".
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations


def text(query):
    match query:
        case ("count", letters, least, most):
            cards = letters if len(letters) == 1 else f"[{', '.join(letters)}]"
            return f"{least} {cards}" if most is None else f"{least}-{most} {cards}"
        case ("plus", parts):
            return "(" + " + ".join(map(text, parts)) + ")"
        case ("not", part):
            return f"(not {text(part)})"
        case ("any", need, parts):
            return f"any {need} of ({', '.join(map(text, parts))})"
        case ("by", when, part):
            words = {"hand": "in opening hand", "prizes": "in prizes"}.get(when, f"by turn {when}")
            return f"({text(part)} {words})"
        case (joint, parts):
            return "(" + f" {joint} ".join(map(text, parts)) + ")"


def holds(query, seen, when=None):
    """`seen(deadline)` gives the (position, letter) pairs that count by then."""
    match query:
        case ("count", letters, least, most):
            number = sum(card in letters for _, card in seen(when))
            return least <= number and (most is None or number <= most)
        case ("plus", parts):
            slots = []
            for part in parts:
                own, (_, letters, least, _) = part[1:] if part[0] == "by" else (when, part)
                slots += [[place for place, card in seen(own) if card in letters]] * least
            return _can_fill(slots, set())
        case ("not", part):
            return not holds(part, seen, when)
        case ("by", own, part):
            return holds(part, seen, own)
        case ("and", parts):
            return all(holds(part, seen, when) for part in parts)
        case ("or", parts):
            return any(holds(part, seen, when) for part in parts)
        case ("any", need, parts):
            return sum(holds(part, seen, when) for part in parts) >= need


def _can_fill(slots, used):
    return not slots or any(_can_fill(slots[1:], used | {p}) for p in slots[0] if p not in used)


def without(cards, taken):
    return "".join(sorted((Counter(cards) - Counter(taken)).elements()))


@cache
def _hands(cards, size):
    return Counter(combinations(sorted(cards), size))


@cache
def _futures(library, draws, prizes):
    """How often each run of draws comes with each set of prizes."""
    return {
        (drawn, aside): times * more
        for drawn, times in Counter(permutations(library, draws)).items()
        for aside, more in _hands(without(library, drawn), prizes).items()
    }


def chance(query, deck, hand, drawn_by, bottoms=(0,), keep=None, given=None, held=None, prizes=0):
    """`drawn_by` maps each deadline to the cards drawn after the hand. None if `given` fails."""

    def view(kept, drawn, aside):
        def seen(when):
            if when == "prizes":
                return [(-1 - place, card) for place, card in enumerate(aside)]
            return list(enumerate(kept + drawn[: 0 if when == "hand" else drawn_by[when]]))

        return seen

    hands = _hands(deck, hand) if held is None else {tuple(held): 1}
    good = possible = Fraction(0)
    reached = Fraction(1)
    for level, bottom in enumerate(bottoms, start=1):
        mulligans = 0
        for dealt, times in hands.items():
            share = Fraction(times, sum(hands.values()))
            if level < len(bottoms) and not holds(keep, view(dealt, (), ()), "hand"):
                mulligans += share
                continue
            futures = _futures(without(deck, dealt), max(drawn_by.values()), prizes)
            allowed = {f for f in futures if not given or holds(given, view(dealt, *f))}
            scores = []
            for kept in set(combinations(dealt, len(dealt) - bottom)):
                wins = {future for future in futures if holds(query, view(kept, *future))}
                scores.append([sum(map(futures.get, won)) for won in (wins, wins & allowed)])
            share *= reached / sum(futures.values())
            good += share * max(scores)[1]
            possible += share * sum(map(futures.get, allowed))
        reached *= mulligans
    return good / possible if possible else None
