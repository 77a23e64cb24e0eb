"""A Pokémon card's text as effects. A Trainer or an Ability is read whole, or not at all."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deckodds.cards.notation.parts import mapped, parts_of
from deckodds.cards.other_games import pokemon_steps as pokemon_steps  # adds its rules
from deckodds.cards.other_games.clauses import (
    Steps,
    Text,
    Use,
    as_searched,
    if_done,
    may,
    with_costs,
)
from deckodds.cards.other_games.pokemon_cards import FIRST_TURN, POKEMON_WORDS
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Effect, Keyword, Move, Trigger, Zone
from deckodds.model.filters import ANY, Condition, Conditions, Each, Filter, Measure
from deckodds.model.rulebooks import MOST_POKEMON, POKEMON

_rule, _add, _words = POKEMON_WORDS.rule, POKEMON_WORDS.add, POKEMON_WORDS.words

_REMINDERS = re.compile(
    r" ?\((?:Pokémon (?:ex|V), [^()]* have Rule Boxes\.|before your attack|not including this card"
    r"|If you (?:can't|have no other cards)[^()]*, you can't (?:use|play) this card\."
    r"|This includes Pokémon that come into play this turn\.|This counts as evolving that Pokémon\."
    r"|Your opponent chooses the new Active Pokémon\.|Players can't evolve a Basic[^()]*"
    r"|You can't choose a card you discarded with the effect of this card\.)\)"
    r"|You (?:can|may) play only (?:one|1) Supporter card[^.]*\.(?: When you play this card, put it"
    r" next to your Active Pokémon\. When your turn ends, discard this card\.)?"
    r"|This card stays in play when you play it\. Discard this card if another Stadium card comes"
    r" into play\.(?: If another card with the same name is in play, you can't play this card\.)?"
)
"""Matches reminders of the game's rules. Any other text in brackets has to be read."""
_EACH_TURN = "Once during each player's turn"
_AS_YOU = {
    _EACH_TURN: "Once during your turn",
    r"(?:that player|they) (search|shuffle)(?:e?s)": r"\1",
    r"(reveal|put|show)s\b": r"\1",
    r"that player|\bthey\b": "you",
    r"\btheir\b(?! name)": "your",
    r"If a player searches your deck in this way, ": "",
}
_FIRST_TURN = "If you go first, you may use this card during your first turn. "
_NOT_FIRST_TURN = " You can't use this card during your first turn."
_PLACED_OTHERWISE = re.compile(
    r"(?:put|play) (?:this (?:Pokémon|card)|~)[^.]* only|can't (?:put|play) (?:this|~)", re.I
)
_HARDER = re.compile(r"\bonly\b|discard this card")

# Trainers

_ONLY = "You can (?:use|play) this card only "
_add("trainer", f"{_ONLY}(?:if )?<condition>\\. <steps>", lambda needs, steps: Use(steps, needs))
_add("trainer", f"{_ONLY}if you <step>\\. <steps>", lambda cost, steps: _paid(cost, steps))
_add(
    "trainer",
    f"{_ONLY}when it is the last card in your hand\\. <steps>",
    lambda steps: Use(steps, (Condition(Measure.IN_HAND, ANY, 0, 1),)),
)
_add("trainer", "<steps>", Use)


def _paid(cost: Steps, steps: Steps) -> Use | None:
    use, *others = with_costs(Use(if_done(cost, steps)))
    return use if use.costs and not others else None


# Abilities

_PLAYED = (
    "when you play (?:this Pokémon|~) from your hand "
    "(?:onto your Bench|to evolve 1 of your Pokémon)(?: during your turn)?, "
)
_ON_PLAY = Ability(Trigger.ENTERS, (), conditions=(Condition(Measure.WAS_CAST),))
_ONCE = Ability(Trigger.ACTIVATED, (), once_a_turn=True)
_words(
    "moment",
    {
        f"(?:Once during your turn, )?{_PLAYED}": _ON_PLAY,
        "Once during your turn, ": _ONCE,
        "Once during your first turn, ": replace(_ONCE, conditions=(FIRST_TURN,)),
        "As often as you like during your turn, ": Ability(Trigger.ACTIVATED, ()),
    },
)
_add("proviso", "if <condition>, ", lambda needs: needs)
_add("usage", r"you may use this Ability\. <steps>", Use)
_add("usage", r"you may <step> in order to (?:use this Ability\. )?<steps>", _paid)
_add("usage", "you may <steps>", Use)
_add("price", r"You must <step> in order to use this Ability\. ", lambda steps: steps)
_add(
    "limit",
    r""" You can't use more than 1 (?:Ability that has "([^"]+)" in its name|(.+?) Ability) """
    r"(?:each|during your) turn\.",
    lambda part, name: part or name,
)


@_rule("ability", "<price?><moment><proviso?><usage><limit?>")
def _ability(
    price: Steps | None, head: Ability, needs: Conditions | None, use: Use, limit: str | None
) -> Ability | None:
    paid = _paid(price, use.steps) if price else _tidy(use)
    if paid is None or (price and use.costs):
        return None
    use = _if_possible(_tidy(paid), in_hand=0) if head.trigger is Trigger.ACTIVATED else _tidy(paid)
    return replace(
        head,
        steps=use.steps if head.trigger is Trigger.ACTIVATED or use.costs else may(use.steps),
        costs=use.costs,
        conditions=(*head.conditions, *(needs or ()), *use.conditions),
        limits=(limit,) if limit else (),
    )


@_rule("ability", "When you attach this card from your hand to an? <plain>, <steps>")
def _on_attaching(holder: Filter, steps: Steps) -> Ability:
    needs = (Condition(Measure.CONTROLLED, holder),) * (holder != POKEMON)
    return replace(_ON_PLAY, steps=_tidy(Use(steps)).steps, conditions=_ON_PLAY.conditions + needs)


def _tidy(use: Use) -> Use:
    """The use without its shuffles if it searches, since a search shuffles by itself."""
    if any(isinstance(part, Move) and part.origin is Zone.LIBRARY for part in parts_of(use.steps)):
        steps = mapped(use.steps, _without_shuffles)
        return use._replace(steps=steps)
    return use


def _without_shuffles(part: object) -> object:
    if isinstance(part, tuple):
        return tuple(each for each in part if each != fx.Shuffle())
    return part


def _if_possible(use: Use, in_hand: int) -> Use:
    """The use, on condition that it does something. `in_hand` is 1 if the card is still in hand."""
    if len(uses := with_costs(use)) == 1:
        (use,) = uses
    steps, needs = use.steps, list(use.conditions)
    if len(steps) == 1 and isinstance(steps[0], fx.If) and not steps[0].otherwise:
        needs += steps[0].conditions
        steps = steps[0].then
    match steps:
        case (fx.If(_, _, (fx.If(least, _, ()),)),):
            needs += least
        case (Move(Zone.HAND, Zone.EVOLVE_SKIPPING) as move,):
            return Use((), tuple(needs), (*use.costs, move))
        case (Move(Zone.GRAVEYARD, cards=cards), *rest) if all(isinstance(e, fx.If) for e in rest):
            needs.append(Condition(Measure.IN_GRAVEYARD, cards))
        case (Move(Zone.HAND, Zone.BATTLEFIELD, cards=cards), *_):
            needs.append(Condition(Measure.IN_HAND, cards))
        case (Move(_, Zone.BATTLEFIELD, cards=cards),) if _are_pokemon(cards):
            needs.append(Condition(Measure.CONTROLLED, POKEMON, 0, MOST_POKEMON - 1))
        case (fx.Draw(Each(Measure.IN_HAND, plus=size)),):
            paid = [cost.amount for cost in use.costs if isinstance(cost, Move)]
            most = size - 1 + in_hand + sum(each for each in paid if isinstance(each, int))
            needs.append(Condition(Measure.IN_HAND, ANY, 0, most))
    if Zone.THIS in parts_of((steps, use.costs)):  # with no Pokémon left, the game is lost
        needs.append(Condition(Measure.CONTROLLED, POKEMON, 2))
    return Use(steps, tuple(needs), use.costs)


def _are_pokemon(cards: Filter) -> bool:
    return all(POKEMON[0][0] in group for group in cards)


def _plain(text: str, name: str) -> str:
    text = " ".join(_REMINDERS.sub("", text.replace("\u2019", "'")).split())
    text = text.replace("his or her", "their").replace("he or she", "they")
    if text.startswith(_EACH_TURN):
        for theirs, yours in _AS_YOU.items():
            text = re.sub(theirs, yours, text)
    return text.replace(f"play {name} from", "play ~ from")


def _trainer(text: str) -> tuple[Effect, ...] | None:
    is_early, is_late = text.startswith(_FIRST_TURN), text.endswith(_NOT_FIRST_TURN)
    use = POKEMON_WORDS.read(
        "trainer", text.removeprefix(_FIRST_TURN).removesuffix(_NOT_FIRST_TURN)
    )
    if use is None or Zone.THIS in parts_of(use.steps):
        return None
    use = _if_possible(_tidy(use), in_hand=1)
    needs = use.conditions + (Condition(Measure.TURN, least=2),) * is_late
    effects: list[Effect] = [Keyword.FIRST_TURN] * is_early
    effects += [fx.Requires(needs)] * bool(needs) + [fx.ExtraCost(use.costs)] * bool(use.costs)
    return (*effects, *[Ability(Trigger.SPELL, use.steps)] * bool(use.steps)) or None


def _paragraphs(text: str, types: frozenset[str]) -> Iterator[str]:
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    return iter([" ".join(lines)] if "trainer" in types and lines else lines)


def read(name: str, text: str, types: frozenset[str]) -> Text:
    effects: list[Effect] = []
    unread = []
    for line in _paragraphs(text, types):
        plain = _plain(re.sub("^Ability: [^:]*: ", "", line), name)
        if "sorcery" in types:
            found = _trainer(plain)
        else:
            ability = POKEMON_WORDS.read("ability", plain)
            found = (ability,) if ability and _is_sound(ability, types) else None
        effects += mapped(found or (), as_searched)
        unread += [line] * (found is None)
    is_barred = "pokemon" in types and bool(_PLACED_OTHERWISE.search(text.replace(name, "~")))
    doubts = [
        line
        for line in unread
        if types & {"sorcery", "stadium"} or ("pokemon" not in types and _HARDER.search(line))
    ]
    return Text(tuple(effects), tuple(unread), tuple(doubts), can_be_played=not is_barred)


def _is_sound(ability: Ability, types: frozenset[str]) -> bool:
    """Whether the Ability has steps, and says "this Pokémon" only if it is on a Pokémon."""
    parts = list(parts_of(ability))
    is_about_itself = Zone.THIS in parts or Measure.ACTIVE in parts
    return bool(ability.steps) and ("pokemon" in types or not is_about_itself)
