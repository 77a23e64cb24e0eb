"""Rules and hands in words."""

from collections import Counter
from collections.abc import Sequence

from deckodds.model.deck import Deck
from deckodds.model.games import Game
from deckodds.model.goal import Cards, Count, Goal, Not, Separate, Several, counts_of
from deckodds.model.words import counted, listed
from deckodds.questions.mulligan.hand import Ties
from deckodds.show.card_sets import set_in_words


def cards_named(names: Sequence[str]) -> str:
    """`2 Forest and 1 Opt`."""
    return listed([f"{number} {name}" for name, number in Counter(names).items()], most=60)


def as_good(ties: Ties, number: int, *, swaps: bool) -> str:
    """A sentence on the other cards that could go, where the advice puts back `number`."""
    verb = "swap" if swaps else "bottom"
    if ties.any_of and number == 1:
        cards = f"any one of {listed(ties.any_of, most=60)}"
    elif ties.any_of:
        cards = f"any {number} cards out of {cards_named(ties.any_of)}"
    else:
        cards = cards_named(ties.example)
        cards += f", one of {ties.others + 1:,} equal choices" if ties.others > 1 else ""
    return f"For this goal it is just as good to {verb} {cards}."


def hand_named(game: Game, mulligans: int, cards: int, *, has_more: bool) -> str:
    """A hand by its size, as in `6`; or `first 7` and `second 7` if a mulligan is free."""
    is_one_of_two = mulligans == 1 or (mulligans == 0 and has_more)
    if is_one_of_two and not game.bottomed_after(1):
        return f"{('first', 'second')[mulligans]} {cards}"
    return str(cards)


def deed_of(keep: str | None, keeps_any: bool) -> str:
    if keep is None:
        return "keep any hand" if keeps_any else "always mulligan"
    return f"keep hands with {keep}"


def on_hands(hands: Sequence[str], deed: str) -> str:
    names = [hand if hand.isdigit() else f"the {hand}" for hand in hands]
    return f"On {listed(names, most=len(names))}, {deed}."


def query_of(rule: Goal, deck: Deck, within: str = "") -> str:
    """The rule as one would type it. `within` is the joint around it."""
    match rule:
        case Count():
            return _count_of(rule, _set_named(rule.cards, deck))
        case Separate():
            text = " + ".join([query_of(part, deck) for part in rule.parts])
            return f"({text})" if within == "not" else text
        case Not():
            return f"not {query_of(rule.part, deck, 'not')}"
        case Several(need, parts, "and" | "or" as joint):
            text = f" {joint} ".join([query_of(part, deck, joint) for part in parts])
            return text if within in ("", joint) else f"({text})"
        case Several(need, parts):
            return f"any {need} of ({', '.join([query_of(part, deck) for part in parts])})"
    raise AssertionError(rule)


def words_of(rule: Goal, deck: Deck, within: str = "") -> str:
    """The rule as a player would say it, as in `2+ lands and 1 to 2 Opt`."""
    match rule:
        case Count():
            is_plural = (rule.least if rule.most is None else rule.most) > 1
            cards = _set_in_words(rule.cards, deck, is_plural=is_plural)
            if rule.most is None:
                is_kind = rule.cards.text.startswith(("type:", "source:", "#"))
                return f"{rule.least}+ {cards}" if rule.least > 1 or is_kind else cards
            is_range = 0 < rule.least < rule.most
            return f"{rule.least} to {rule.most} {cards}" if is_range else _count_of(rule, cards)
        case Separate():
            text = " and, besides, ".join([words_of(part, deck) for part in rule.parts])
            return f"({text})" if within == "not" else text
        case Not():
            return f"not {words_of(rule.part, deck, 'not')}"
        case Several(need, parts, "and" | "or" as joint):
            text = f" {joint} ".join([words_of(part, deck, joint) for part in parts])
            return text if within in ("", joint) else f"({text})"
        case Several(need, parts):
            return f"any {need} of ({', '.join([words_of(part, deck) for part in parts])})"
    raise AssertionError(rule)


def _set_in_words(cards: Cards, deck: Deck, *, is_plural: bool = False) -> str:
    names = [deck.cards[card].name for card in sorted(cards.members)]
    return set_in_words(_set_named(cards, deck), names, is_plural=is_plural)


def _count_of(count: Count, cards: str) -> str:
    if count.most is None:
        return cards if count.least == 1 else f"{count.least} {cards}"
    if not count.least:
        return f"at most {count.most} {cards}" if count.most else f"no {cards}"
    number = f"exactly {count.most}" if count.least == count.most else f"{count.least}-{count.most}"
    return f"{number} {cards}"


def _set_named(cards: Cards, deck: Deck) -> str:
    """The set as it was typed; or its names, if it was a bracket, which takes no amount."""
    if not cards.text.lower().startswith(("(", "any ")):
        return cards.text
    return "[" + ", ".join([f'"{deck.cards[card].name}"' for card in sorted(cards.members)]) + "]"


def swap_rule(
    kinds: Sequence[Sequence[int]],
    most_kept: Sequence[int],
    hand: int,
    goal: Goal,
    deck: Deck,
    *,
    is_plain: bool,
) -> str:
    """What to keep and swap, in words. The last of `most_kept` is for cards outside the goal."""
    kept, swapped = [], []
    for cards, number in zip(kinds, most_kept, strict=False):
        name = _kind_named(cards, goal, deck)
        if is_plain:
            name = set_in_words(name, [deck.cards[card].name for card in cards])
        every = min(hand, sum([deck.cards[card].copies for card in cards]))
        if number:
            kept.append(
                f"up to {number} {name}"
                if 1 < number < every
                else f"{'one' if number == 1 else 'every'} {name}"
            )
        if number < every:
            swapped.append(f"all but {number} {name}" if number else f"every {name}")
    if most_kept[-1]:
        return f"swap {listed(swapped, most=60)}, and keep the rest" if swapped else "keep any hand"
    return f"keep {listed(kept, most=60)}, and swap the rest" if kept else "swap every card"


def _kind_named(cards: Sequence[int], goal: Goal, deck: Deck) -> str:
    def there(members: Sequence[int]) -> list[int]:
        return [card for card in sorted(members) if deck.cards[card].copies]

    for count in counts_of(goal):
        if there(list(count.cards.members)) == there(cards):
            return _set_named(count.cards, deck)
    names = [deck.cards[card].name for card in there(cards)]
    return names[0] if len(names) == 1 else f"[{', '.join(names)}]"


def times_more(more: int, taken: int) -> str:
    return counted(more, "more mulligan" if taken else "mulligan")
