"""Slips in the grammar file that would otherwise only leave cards unread, or fail far away."""

from deckodds.cards.oracle import parser
from deckodds.cards.oracle.builder import Builder


def test_every_alias_has_its_method():
    aliases = {rule.alias for rule in parser._parser().rules if rule.alias}
    assert "draw" in aliases
    assert [alias for alias in sorted(aliases) if not hasattr(Builder, alias)] == []


def test_every_word_of_the_grammar_can_reach_the_parser():
    """Not so "an", "cards" or "land": they arrive as "a", "card" and KINDS."""
    arrives_as = {
        word: [token.type for token in parser._tokens(word, parser.Setting())]
        for word in parser._terminals()
    }
    assert arrives_as == {word: [name] for word, name in parser._terminals().items()}
