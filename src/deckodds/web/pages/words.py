"""The library's sentences speak of the command's flags. Here they speak of the page's fields."""

import re

from deckodds.exact.budget import ASK_SIMULATE

_LABELS = {
    "allow-unknown": "Count unknown cards as blanks",
    "careful": "Practise longer",
    "commander": "Make commander",
    "compare": "Compare with",
    "copies": "Copies",
    "deck": "Your deck",
    "destroy-land-on": "Destroys a land on turn",
    "discard-on": "Makes you discard on turn",
    "draws": "Extra cards drawn",
    "extra-draws": "Extra cards drawn",
    "format": "Legal in",
    "game": "Game",
    "games": "Games to play",
    "group": "Add to group",
    "hand-size": "Hand size",
    "keep": "Keep a hand with",
    "lands": "Lands",
    "looks": "Cards looked at",
    "max-mulligans": "Most mulligans",
    "max-price": "Most for a land, $",
    "may-cut": "Lands that may go too",
    "mulligans": "Mulligans taken",
    "opponents-pay": "Opponents pay taxes, %",
    "players": "Players",
    "pool": "Lands to choose from",
    "protect": "Lands that must stay",
    "seed": "Seed",
    "simulate": "Play games",
    "size": "Cards in deck",
    "slots": "Slots",
    "swaps": "Most swaps",
    "target": "Target chance",
    "turn": "By turn",
    "turns": "Turns",
}
_GROUP = "by ticking them under Your deck"
_OR_ESTIMATE = (
    "For an estimate, let the player choose its mulligans on the Simulation page. Or try a rule "
    "on Draw odds."
)
_PHRASES = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"For an estimate, ask `deckodds simulate` with --keep best.*", _OR_ESTIMATE),
        (r'Ask about a goal instead, as in "A and B by turn 3"', "Try Draw odds or Simulation"),
        (r"one set, as in \[A, B\]", "one condition, or one group"),
        (r"`deckodds chance` counts", "Draw odds counts"),
        (r"(?<=[Aa]sk )`(?:deckodds )?chance`", "on the Draw odds page"),
        (r"^The cards you hold, .*, are", "The cards shown are"),
        (r"^In the rule, a plain count means that many or more in", "The rule is about"),
        (r"^The query (can never|never) hold", r"The goal \1 hold"),
        (r'has "([0-9]+)-([0-9]+) (?:type:)?land"', r"has \1 to \2 lands"),
        (r'has "([0-9]+) (?:type:)?land"', r"has \1 or more lands"),
        (r" To bring in a new card, name it in the query, or tag it: .*", ""),
        (r'"type:([\w-]+)"', r'"\1"'),
        (r"(?<=unlike any card's), or add --allow-unknown", ""),
        (r"give it a tag and vary that", "put it in a group and vary that"),
        (r"give it a range in --vary", "give it counts to try"),
        (r"--vary changes the library", "only the library's counts can change"),
        (r"Only a new card takes tags in --vary.*", "Leave the tag out."),
        (r"--vary\b", "“Counts to try”"),
        (r"leave out the query: the decks then.*", "aim for “The most tempo”."),
        (r"give --slots", "set --slots"),
        (r"`tune --simulate`", "this page, with --simulate"),
        (r"Add --simulate", "Choose --simulate"),
        (r"add --simulate", "choose --simulate"),
        (r"More --games", "More games"),
        (r", or use the command `deckodds tune`", ""),
        (r"Leave out --model", "Choose “Draws alone”"),
        (r"Give a whole Magic list with --deck.*", "Paste a whole Magic list under Your deck."),
        (r' Name some, as in "24 Forest"\.', ""),
        (r'Add --group "basic=.*?Basics\.', "Mark your Basics to have it counted."),
        (r'Add it with --group "[^"]*"', f"Group some cards {_GROUP}"),
        (r'give them words with --group "[^"]*"', f"group them {_GROUP}"),
        (r', as in --group "[^"]*", or name them so, as in --copies "[^"]*"', " by name"),
        (r', as in --copies "24 land" or --group "[^"]*"', ""),
        (r"get [\w -]+'s cards with `[^`]*` or `[^`]*`; ", ""),
        (r"get ([\w -]+'s cards) with `[^`]*` or `[^`]*`", r"ask whoever runs this site for \1"),
        (r", get Magic's cards with `[^`]*`, or describe the card with --custom", ""),
        (r"say which you mean with --group", f"group the cards you mean {_GROUP}"),
        (r"describe them with --custom; ", ""),
        (r"; --custom can correct a card", ""),
        (r"; to play it, describe it with --custom", ""),
        (r" Leave `cost` out of the custom file\.", ""),
        (r"Give a list with --deck FILE, or the cards.*", "Add a list, or name some cards."),
        (r'Ask for "([^"]*) in play"', r"Choose “Have in play” for \1"),
        (r", or describe them with --custom", ""),
        (r"To ask for one turn, write .*", "For one turn, choose “All in one turn”."),
        (r"put brackets around them all", "choose “All in one turn”"),
        (r"Only cards described with --custom have", "Only Magic's cards have"),
        (r"add --allow-unknown to \w+ them as blanks", "tick --allow-unknown under Your deck"),
        (r"([Nn]ame (?:it|one)) with --commander", r"\1 under Your deck, with --commander"),
        (r"if it is wrong, give --commander", "if it is wrong, change it under Your deck"),
        (r"Check what was read with `deckodds deck`", "Check what was read under Your deck"),
        (r"give --game or --size", "change --game or --size"),
        (r"give another --game", "choose another --game"),
        (r"say which, as in --game limited", "choose it, such as Limited"),
        (r"Add --game pokemon", "Choose Pokémon as the game"),
        (r"(?:give|add) --(size|turn) ([0-9]+)", r"set --\1 to \2"),
        (r"Add --turn 1", "Set --turn to 1"),
        (r"counts by --turn ([0-9]+)", r"counts by turn \1"),
        (r", or give --turn", ""),
        (r"; 90% is --target 90", "; for 90%, type 90"),
        (r"--on-the-draw", "Going second"),
        (r"Try `deckodds outs`", "Try the Outs page"),
        (r"the query of `chance` or `simulate`", "a condition"),
        (re.escape(ASK_SIMULATE), "ask the same on the Simulation page"),
        (r"`deckodds manabase` looks", "The Land swaps page looks"),
        (r"`tune` finds", "the Tune page finds"),
        (r"ask `tune`", "use the Tune page"),
        (r"`deckodds simulate`", "the Simulation page"),
        (r"`(deckodds[^`]*)`", r"“\1”"),
        (r"DECKODDS_OFFLINE is set", "This calculator is offline"),
    )
]
_FLAG = re.compile(r"(?<![\w-])--([a-z]+(?:-[a-z]+)*)")


def in_page_words(sentence: str) -> str:
    """The lines after the first quote what was typed, and stay as they are."""
    first, newline, rest = sentence.partition("\n")
    for pattern, words in _PHRASES:
        first = pattern.sub(words, first)
    first = _FLAG.sub(
        lambda flag: f"“{_LABELS[flag[1]]}”" if flag[1] in _LABELS else flag[0], first
    )
    return first + newline + rest
