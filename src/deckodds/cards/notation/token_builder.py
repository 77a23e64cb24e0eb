"""Turns the description of a token into its face."""

from dataclasses import replace

from lark import Token, v_args

from deckodds.cards.notation.phrase_builder import PhraseBuilder, types_in, unquoted
from deckodds.cards.notation.phrases import NO_TYPES, NOUNS, usual_name
from deckodds.cards.printed import BASIC_TYPES, PERMANENT_TYPES
from deckodds.model.effects import Ability, Add, Effect, Form, Tap, TokenSet, Trigger
from deckodds.model.errors import InputError
from deckodds.model.faces import Face
from deckodds.model.filters import COLOUR_WORDS
from deckodds.model.mana import ManaCost
from deckodds.model.names import forms_of, key_of
from deckodds.model.tokens import TOKENS
from deckodds.model.words import listed

Size = tuple[int | None, int | None]


def printed_size(size: Size | None) -> tuple[int, int] | None:
    match size:
        case None:
            return None
        case (int(power), int(toughness)):
            return power, toughness
    raise InputError("A size here takes two numbers, as in `4/4`.")


@v_args(inline=True)
class TokenBuilder(PhraseBuilder):
    token_words = PhraseBuilder.all_of
    shape = PhraseBuilder.only

    def star(self) -> None:
        return None

    def size(self, power: Token | None, toughness: Token | None) -> Size:
        return int(power) if power else None, int(toughness) if toughness else None

    def form(self, shape: str, size: Size | None, words: tuple[Token, ...] | None) -> Form:
        return Form(types_in(words or ()), printed_size(size), is_added=shape == "as also a")

    def token_set(self, words: tuple[Token, ...]) -> Effect:
        return TokenSet(tuple(self.token(None, None, None, (word,), None) for word in words))

    def token(
        self,
        name: Token | None,
        cost: Token | None,
        size: Size | None,
        words: tuple[Token, ...],
        effects: tuple[Effect, ...] | None,
    ) -> Face:
        typed = forms_of(key_of(" ".join(word for word in words if word.lower() not in NOUNS)))
        known = [token for token in TOKENS.values() if key_of(token.name) in typed]
        if known and not (name or cost or size or effects):
            return known[0]
        plain = [word.lower().replace("colour", "color") for word in words]
        types = types_in(w for w, word in zip(words, plain, strict=True) if word not in NO_TYPES)
        if PERMANENT_TYPES.isdisjoint(types):
            raise InputError(
                f"The tokens that go by a name alone are {listed(list(TOKENS), most=20)}. Give "
                "any other its card type, as in `create 1 1/1 red Goblin creature`."
            )
        token = Face(
            unquoted(name) if name else usual_name(types),
            ManaCost.read(str(cost)) if cost else None,
            frozenset({"token", *types}),
            frozenset(COLOUR_WORDS[word] for word in plain if word in COLOUR_WORDS),
            *(size or (None, None)),
        )
        effects = effects or ()
        unwritten = [each for each in _unwritten(token, bool(name)) if each not in effects]
        return replace(token, effects=(*unwritten, *effects))


def _unwritten(token: Face, is_named: bool) -> list[Effect]:
    """The abilities that a token has for its types, such as a Treasure's or a Forest's."""
    effects = list(TOKENS[token.name].effects) if token.name in TOKENS and not is_named else []
    colours = "".join(colour for word, colour in BASIC_TYPES.items() if word in token.types)
    if colours and "land" in token.types:
        effects.append(Ability(Trigger.ACTIVATED, (Add((colours,)),), (Tap(),)))
    return effects
