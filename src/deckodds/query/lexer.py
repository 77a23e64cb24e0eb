"""Cuts a query into keywords and cards. The longest name in the deck wins."""

from deckodds.model.card_data import Reach
from deckodds.model.deck import COLOURS
from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.names import WORD, did_you_mean, key_of
from deckodds.model.words import quoted
from deckodds.query.finder import Finder
from deckodds.query.keywords import (
    ENDS_A_TERM,
    FIGURES,
    LONGEST,
    MARKS,
    SPELL_WORDS,
    Lexeme,
    keyword_at,
    may_start_keyword,
    misuse_at,
    number_in,
    play_word_at,
)
from deckodds.query.properties import COMPARISONS
from deckodds.query.selection import Selection
from deckodds.query.spot import Source, Tokens

_FOLLOWS_A_TERM = frozenset({"and", "or", "+", ",", ")", "]", "by", "in"})
_JOINTS = {word: MARKS[word] for word in _FOLLOWS_A_TERM & MARKS.keys()}
_FOLLOWS_MANA = _FOLLOWS_A_TERM | {"on", "before"}
"""Words that may follow "4 mana". "on" and "before" start a mistyped deadline, which has its own
message."""
_ARTICLES = frozenset({"a", "an", "the", "my", "your"})
_A_SPELL = (("a", "spell"), ("any", "spell"))
_COLOUR_NAMES = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"} | {
    "colourless": "C",
    "colorless": "C",
}


class Lexer:
    def __init__(self, source: Source, finder: Finder) -> None:
        self._source = source
        self._finder = finder
        self._spans = [match.span() for match in WORD.finditer(source.text)]
        self._words = key_of(source.text)
        self._bare: dict[tuple[str, ...], Selection | None] = {}
        self._end = 0
        """Where the words being looked up end, for an error to point at."""

    def tokens(self) -> Tokens:
        tokens = Tokens(self._source, [], [], [], [])
        _, kinds, meanings, starts, ends = tokens
        words, spans = self._words, self._spans
        names: dict[str, Lexeme] = {}  # one-word names, which mean the same wherever they stand
        at, last = 0, Lexeme("", 0)
        while at < len(words):
            word = words[at]
            lexeme = names.get(word) or (_JOINTS.get(word) if last.kind in ENDS_A_TERM else None)
            if lexeme is None:
                self._end = at + 1
                is_cast = last.kind == "CAST" or kinds[-2:] == ["CAST", "AMOUNT"]
                try:
                    lexeme = self._spells(at) if is_cast else None
                    lexeme = lexeme or self._plain_name(word, names) or self._next(at, last)
                except InputError as error:
                    raise self._error(at, self._end, error.message) from None
            if lexeme is None:
                mistake, reach = self._not_understood(at, last)
                if not self._finder.learn(reach):
                    raise mistake
                # It may be a subtype, or a face that the list does not name.
                self._bare.clear()
                return self.tokens()
            kind, length, meaning = last = lexeme
            kinds.append(kind)
            meanings.append(meaning)
            starts.append(spans[at][0])
            at += length
            ends.append(spans[at - 1][1])
        kinds.append("END")
        meanings.append(None)
        return tokens

    def _plain_name(self, word: str, names: dict[str, Lexeme]) -> Lexeme | None:
        """A short cut for a word that can start neither a keyword nor a longer name."""
        if may_start_keyword(word) or self._finder.names.longest_from(word) > 1:
            return None
        if found := self._finder.bare((word,)):
            names[word] = Lexeme("CARDS", 1, found)
        return names.get(word)

    def _spells(self, at: int) -> Lexeme | None:
        """The token for "spells" in `cast 4 spells`; None in a name such as Spell Pierce."""
        word = self._words[at]
        if word not in SPELL_WORDS or self._longest_name(at, shortest=2):
            return None
        return Lexeme("CARDS", 1, self._finder.spells(word))

    def _next(self, at: int, last: Lexeme) -> Lexeme | None:
        """The token at `at`. Between a keyword and a card, the last token decides, else length."""
        words = self._words[at : at + LONGEST]
        follows = last.kind in ENDS_A_TERM and words[0] in _FOLLOWS_A_TERM
        if follows and (keyword := keyword_at(words, poker=False)):
            return keyword
        played = play_word_at(words) if self._finder.is_played else None
        if played and played.kind in ("IN_ZONE", "ONE_TURN") and last.kind in ENDS_A_TERM:
            return played
        cards = self._cards(at)
        # "7 mana" is mana even in a list with that heading, but "2 Mana Crypt" is a card.
        if played and last.kind != "CAST" and not (cards and cards.length > played.length):
            if played.kind != "MANA":
                return self._with_article(at, played)
            if last.kind == "AMOUNT":
                return played if set(words[1:2]) <= _FOLLOWS_MANA else None
        if cards and (last.kind == "AMOUNT" or cards.length >= LONGEST):
            return cards
        keyword = keyword_at(words, poker=self._finder.is_poker)
        if not cards or not keyword:
            return cards or keyword
        if cards.length != keyword.length:
            return max(cards, keyword, key=lambda lexeme: lexeme.length)
        # A card called "No" or "2": it is the keyword only if a card comes next.
        after = at + keyword.length
        is_prefix = self._words[after : after + 1] in [("[",), ("(",)] or self._cards(after)
        return keyword if is_prefix else cards

    def _with_article(self, at: int, played: Lexeme) -> Lexeme:
        """The keyword, with the article in `cast my commander` but not in `cast The One Ring`."""
        if played.kind == "CAST" and self._words[at + 1 : at + 3] in _A_SPELL:
            return played if self._longest_name(at + 1, shortest=2) else played._replace(length=2)
        has_article = played.kind == "CAST" and not _ARTICLES.isdisjoint(
            self._words[at + 1 : at + 2]
        )
        return played._replace(length=2) if has_article and not self._cards(at + 1) else played

    def _cards(self, at: int) -> Lexeme | None:
        words, finder = self._words, self._finder
        if at >= len(words):
            return None
        if words[at] == '"' and not self._longest_name(at, shortest=3):
            return self._in_quotes(at, tag=False)
        if words[at] == "#" and words[at + 1 : at + 2] == ('"',):
            return self._in_quotes(at + 1, tag=True)
        if words[at] == "#":
            for length in range(self._furthest_end(at + 1) - at - 1, 0, -1):
                if found := finder.tagged(words[at + 1 : at + 1 + length]):
                    return Lexeme("CARDS", 1 + length, found)
        return self._property(at) or self._longest_name(at)

    def _furthest_end(self, at: int) -> int:
        """The furthest place at which a name or tag that starts at `at` could end."""
        if at >= len(self._words):
            return at
        return min(at + self._finder.names.longest_from(self._words[at]), len(self._words))

    def _longest_name(self, at: int, shortest: int = 1) -> Lexeme | None:
        for end in range(self._furthest_end(at), at + shortest - 1, -1):
            key = self._words[at:end]
            if key not in self._bare:
                self._end = end
                self._bare[key] = self._finder.bare(key)
            if found := self._bare[key]:
                return Lexeme("CARDS", end - at, found)
        self._end = at + 1
        return None

    def _in_quotes(self, at: int, *, tag: bool) -> Lexeme | None:
        """The token for a quoted name or tag. A name may hold quotes, so each end is tried."""
        words = self._words
        if '"' not in words[at + 1 :]:
            raise InputError("This quote is never closed.")
        first = words.index('"', at + 1)
        for end in range(min(max(first, self._furthest_end(at + 1)), len(words) - 1), at, -1):
            if words[end] == '"':
                self._end = end + 1
                key = words[at + 1 : end]
                if found := self._finder.tagged(key) if tag else self._finder.bare(key):
                    return Lexeme("CARDS", end + 1 - at + tag, found)
        return None

    def _property(self, at: int) -> Lexeme | None:
        properties = self._finder.properties
        match self._words[at : at + 4]:
            case ["type", ":", _, *_]:
                self._end = self._end_of_hyphenated(at + 2)
                word = "".join(self._words[at + 2 : self._end])
                if found := properties.of_type(word):
                    return Lexeme("CARDS", self._end - at, found)
                raise InputError(
                    f"No card in the deck is known to have the type {quoted(word)}."
                    + (did_you_mean(word, sorted(properties.type_words)) or properties.advice())
                )
            case ["produces" | "source" as key, ":", word, *_]:
                self._end = at + 3
                colours = _COLOUR_NAMES.get(word, word.upper())
                if not set(colours) <= set(COLOURS):
                    raise InputError(f"The colours are W, U, B, R, G and C, as in {key}:G.")
                if len(set(colours)) < len(colours):
                    raise InputError(
                        f"{key}: tells colours, not amounts, so name each once. For two sources "
                        f'write "2 {key}:G".'
                    )
                pick = properties.sources_of if key == "source" else properties.producing
                return Lexeme("CARDS", 3, pick(colours))
            case [figure, first, *rest] if self._is_figure(at, figure) and first[0] in "<>=!:":
                marks = 2 if rest[:1] == ["="] else 1
                sign = first + "=" * (marks - 1)
                value = number_in("".join(rest[marks - 1 : marks]))
                if sign not in COMPARISONS or value is None:
                    what = "mana value" if figure == "mv" else figure
                    raise InputError(
                        f"Compare {what} with a number, as in {figure}<=2 or {figure}=3."
                    )
                return Lexeme("CARDS", 2 + marks, properties.of_figure(figure, sign, value))
        return None

    def _is_figure(self, at: int, word: str) -> bool:
        """Whether the word is a figure to compare, and not the start of "Power: Overwhelming"."""
        return word == "mv" or (word in FIGURES and not self._longest_name(at, shortest=2))

    def _end_of_hyphenated(self, at: int) -> int:
        """The place after the word at `at` and any words that hyphens join to it with no space."""
        words, spans = self._words, self._spans
        while (
            at + 2 < len(words)
            and words[at + 1] == "-"
            and words[at + 2][0].isalnum()
            and spans[at + 2][0] - spans[at][1] == 1
        ):
            at += 2
        return at + 1

    def _not_understood(self, at: int, last: Lexeme) -> tuple[InputError, Reach]:
        """The error, and how far it is worth going for card data before giving it."""
        words, finder = self._words, self._finder
        end = at + 1
        while end < len(words) and words[end] not in MARKS and words[end] not in _FOLLOWS_A_TERM:
            end += 1
        if misuse := misuse_at(words[at : at + LONGEST], is_played=finder.is_played):
            # It may as well be a misspelt "Mana Crypt" or "Cast Down".
            return self._error(
                at, end, finder.names.nearly(self._text(at, end)) or misuse
            ), Reach.STORED
        named = [word for word in words[at:end] if word not in {*_ARTICLES, "#"}]
        if named[:1] in (["commander"], ["commanders"]) and named[1:2] in ([], ["on"]):
            return self._error(at, end, self._about_the_commander()), Reach.BUILT_IN
        if words[at] == "#":
            message = finder.names.no_such(self._text(at, end), tag=True)
            if not finder.game.has_own_cards:
                return self._error(at, end, message), Reach.BUILT_IN
            if not any(finder.facts(Reach.STORED)):
                message += Message(
                    " For the tags of the card data, {}.", finder.game.how_to_get_cards
                )
            return self._error(at, end, message), Reach.NETWORK
        if not words[at][0].isalnum() and words[at] not in ('"', "/"):
            message = f'{self._text(at, at + 1)!r} means nothing here. Use "and", "or" or "not".'
            return self._error(at, at + 1, message), Reach.BUILT_IN
        if words[at] == '"':
            end = words.index('"', at + 1) + 1
        elif last.kind == "CARDS" and words[at - 1][0].isalnum():
            at -= last.length  # "Island Sanctury" is one misspelt name, not Island and another
        typed = self._text(at, end).strip('"\u201c\u201d')
        reach = Reach.STORED if finder.names.nearly(typed) else Reach.NETWORK
        message = finder.names.no_such(typed)
        if finder.game.has_own_cards and not any(finder.facts(Reach.STORED)):
            message += Message(" For the cards' names and types, {}.", finder.game.how_to_get_cards)
        return self._error(at, end, message), reach

    def _about_the_commander(self) -> str:
        if not self._finder.deck.commanders:
            return Message("No card is marked as your commander. Name it with {commander}.")
        if self._finder.is_played:
            return 'Write "cast my commander" or "commander in play".'
        return Message(
            'Your commander starts in the command zone, so it is never drawn. Leave it out; "cast '
            'my commander" is a goal for {deckodds simulate}.'
        )

    def _text(self, at: int, end: int) -> str:
        return self._source.text[self._spans[at][0] : self._spans[end - 1][1]]

    def _error(self, at: int, end: int, message: str) -> InputError:
        return self._source.error(self._spans[at][0], self._spans[end - 1][1], message)
