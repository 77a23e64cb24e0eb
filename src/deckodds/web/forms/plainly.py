"""Answers name cards and rules as a query does. Here they are put as a player would say them."""

import re

from deckodds.web.forms.decks import OpenDeck

_MARKED = re.compile(r'[,"#:+\[\]()0-9]')
_OCCASION = re.compile(r"by turn [0-9]+ (?:on the|going) \w+|in the opening hand|in the prizes")
_HELD = re.compile("\0([0-9]+)\0")
_AFTER_JOINT = r"(^|\b(?:and|or|not) |\(|, | \+ )"


def occasion_in(headline: str) -> str:
    """`by turn 3 on the play`."""
    return "".join(_OCCASION.findall(headline)[-1:])


def plainly(text: str, deck: OpenDeck | None, *, is_rule: bool = False) -> str:
    """In a rule, a plain count means that many or more. A card's name stays as it is."""
    known = [card.name for card in deck.view.deck.cards] if deck else []
    odd = sorted([n for n in known if n in text and _MARKED.search(n)], key=len, reverse=True)
    patterns = [rf'(?<!\w)"?({re.escape(name)})"?(?!\w)' for name in odd] + ['"([^"]+)"']
    names: list[str] = []

    def hold(found: re.Match[str]) -> str:
        names.append(next(filter(None, found.groups())))
        return f"\0{len(names) - 1}\0"

    text = re.sub("|".join(patterns), hold, text.replace("\0", " "))
    text = re.sub(r"\[([^\[\]]*)\]", lambda found: re.sub(r" *, *", " / ", found[1]), text)
    if is_rule:
        hands, joint, rule = text.partition(" with ")
        rule = re.sub(rf"{_AFTER_JOINT}([0-9]+) ", r"\1\2+ ", rule)
        text = hands + joint + re.sub(rf"{_AFTER_JOINT}(?=type:|source:|#)", r"\g<1>1+ ", rule)
    text = re.sub(r"\b([0-9]+)-([0-9]+) ", r"\1 to \2 ", text)
    text = re.sub(r"(?:\b([0-9]+)(\+? ))?(?:type:([\w-]+)|source:(\w+))", _set_named, text)
    text = text.replace(" + ", " and, besides, ").replace("#", "")
    return _HELD.sub(lambda found: names[int(found[1])], text)


def plain_label(text: str, deck: OpenDeck | None) -> str:
    """For words made from the form's rows. With no list, every name is the visitor's own."""
    return plainly(text, deck) if deck else text


def _set_named(found: re.Match[str]) -> str:
    number, gap, name, colour = found.groups("")
    name = name or f"{colour} source"
    if number not in ("", "1"):
        name = re.sub("y$", "ie", name) + "s"
    return f"{number}{gap}{name}"
