"""The three to five things that a deck's owner should hear first. Each is a measurement."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deckodds.model.deck import COLOURS
from deckodds.model.messages import CommandOnly
from deckodds.model.terms import terms_of
from deckodds.model.words import counted, listed
from deckodds.questions.report import answer
from deckodds.questions.report.diary import EARLY, Diary

_FEWEST, _MOST = 3, 5
_NOTABLE = 1.0
_STUCK = 0.5
"""A spell that is late by fewer turns is no finding."""
_COLOURS = dict(zip(COLOURS, ("white", "blue", "black", "red", "green", "colourless"), strict=True))
_ORDINALS = {1: "first", 2: "second", 3: "third"}
_CHANGES = {
    "more lands": "two more lands",
    "fewer lands": "two fewer lands",
    "more ramp": "two more two-mana rocks",
}
_REASONS = {
    "too little mana": "for lack of {}",
    "wrong colours": "for lack of its colours",
}


class _Candidate(NamedTuple):
    weight: float
    """How much it matters. A finding of weight 1 or more is worth telling."""
    topic: answer.Topic
    text: str


def _share(chance: float) -> str:
    """A percent with no more digits than some thousands of games can tell."""
    if 0.01 <= chance <= 0.99 or chance in (0, 1):
        return f"{chance:.0%}"
    return "under 1%" if chance < 0.5 else "over 99%"


def _of_counts(
    diary: Diary, figures: answer.Figures, experiments: Sequence[answer.Experiment]
) -> Iterator[_Candidate]:
    turn, missed = min(EARLY, diary.turns), float(diary.misses_land().mean())
    short, flood = (each.probability for each in figures.trouble[:2])
    harm = f" (which holds a spell back in {_share(short)})" * (short < missed / 2)
    text = (
        f"You miss your {_ORDINALS[turn]} land in {_share(missed)} of games{harm}, and flood in "
        f"{_share(flood)}."
    )
    gains = [each for each in experiments if each.difference_interval[0] > 0]
    losses = [each for each in experiments if each.difference_interval[1] < 0]
    best = max(gains, key=lambda each: each.difference, default=None)
    if best:
        is_cut, (low, high) = best.topic == "fewer lands", best.difference_interval
        room = "with typical spells in their place" if is_cut else "in place of typical spells"
        text += (
            f" Of the changes tried, {_CHANGES[best.topic]}, {room}, gain the most: "
            f"{best.difference:.1f} tempo, give or take {(high - low) / 2:.1f}."
        )
    elif experiments:
        lands = [each for each in experiments if each.topic != "more ramp"]
        sizes = [
            f"{round(each.difference, 1) + 0:+.1f} with {_CHANGES[each.topic]}" for each in lands
        ]
        luck = max(each.difference_interval[1] - each.difference for each in lands)
        verdict = "is right" if all(each in losses for each in lands) else "shows no clear fault"
        text += (
            f" The land count {verdict}: tempo changes by {listed(sizes)}, give or take {luck:.1f}."
        )
    topic: answer.Topic = "ramp" if best and best.topic == "more ramp" else "lands"
    yield _Candidate(4 if best else 1.9, topic, text)


def _of_colours(
    diary: Diary, unmade: Mapping[str, list[str]], *, advises: bool
) -> Iterator[_Candidate]:
    """`unmade` has the spells of each colour that nothing in the deck makes."""
    if unmade:
        colours = listed([_COLOURS[colour] for colour in unmade], "or")
        names = listed(sorted({name for spells in unmade.values() for name in spells}), most=3)
        text = f"Nothing in the deck makes {colours}, so it cannot pay the mana cost of {names}."
        yield _Candidate(1.5, "colours", text)
    chance, lacking = diary.colours_lacking(but=unmade)
    if not lacking:
        return
    shares = listed([f"{_COLOURS[colour]} in {_share(share)}" for colour, share in lacking[:2]])
    text = f"In {_share(chance)} of games you have the mana for a spell but not its colours"
    text += f": {shares}." if len(lacking) > 1 else f", for lack of {_COLOURS[lacking[0][0]]}."
    advice = CommandOnly(" {deckodds manabase} looks for better lands.") * (
        advises and chance >= 0.1
    )
    yield _Candidate(chance * (12 if advises else 3), "colours", text + advice)


def _of_commanders(figures: answer.Figures, turns: int) -> Iterator[_Candidate]:
    sentences = []
    for leader in figures.commanders:
        usual = next((row for row in leader.by_turn if row.probability >= 0.5), None)
        last = leader.by_turn[min(turns, (usual.turn if usual else turns) + 2) - 1]
        if usual is None:
            sentences.append(
                f"{leader.name} is cast by turn {turns} in only {_share(last.probability)} of "
                "games."
            )
            continue
        later = f", and by turn {last.turn} in {_share(last.probability)}" * (last is not usual)
        sentences.append(
            f"{leader.name} is cast by turn {usual.turn} in {_share(usual.probability)} of "
            f"games{later}."
        )
    if sentences:
        yield _Candidate(2.5, "commander", " ".join(sentences))


def _of_mana(diary: Diary, figures: answer.Figures) -> Iterator[_Candidate]:
    made, spent = (sum(getattr(row, key) for row in figures.by_turn) for key in ("mana", "spent"))
    terms = terms_of(diary.game)
    if not made:
        text = f"The deck made no {terms.mana} in any game. Check what was read."
        yield _Candidate(9, "mana", text)
        return
    text = f"You spend {_share(spent / made)} of your {terms.mana}."
    empty = diary.is_spent_out().mean(axis=0)
    turn = next((at for at, share in enumerate(empty, 1) if share >= 0.5), None)
    if turn:
        last = figures.by_turn[-1]
        text += (
            f" Turn {turn} ends with no {terms.spell} in hand in "
            f"{_share(float(empty[turn - 1]))} of games, and turn {last.turn} leaves "
            f"{last.mana - last.spent:.1f} of its {last.mana:.1f} {terms.mana} unspent."
        )
    else:
        row = max(figures.by_turn, key=lambda row: row.mana - row.spent)
        unspent = f"{row.mana - row.spent:.1f} of {row.mana:.1f}"
        text += f" Turn {row.turn} leaves the most unspent: {unspent}."
    yield _Candidate(2 if turn else 0.5 + 2 * (1 - spent / made), "mana", text)


def _of_waits(diary: Diary, cards: Sequence[answer.CardRow]) -> Iterator[_Candidate]:
    stuck = [card for card in cards if (card.late or 0) >= _STUCK and card.reason in _REASONS]
    if card := max(stuck, key=lambda each: each.late or 0, default=None):
        assert card.late
        assert card.reason
        terms = terms_of(diary.game)
        text = (
            f"{card.name} is the hardest {terms.spell} to pay for: once drawn, it is stuck for "
            f"{card.late:.1f} turns from turn {diary.turn_for(card.mana_value)} on, mostly "
            f"{_REASONS[card.reason].format(terms.mana)}."
        )
        yield _Candidate(min(1.8, card.late * 0.7), "spell", text)


def _of_mulligans(mulligans: answer.Mulligans) -> Iterator[_Candidate]:
    size = mulligans.kept[0].cards
    small = sum(each.share for each in mulligans.kept if each.cards < size)
    text = f"The player mulligans in {_share(mulligans.share)} of games"
    if small and round(small, 9) != round(mulligans.share, 9):
        text += f", and starts with under {counted(size, 'card')} in {_share(small)}"
    yield _Candidate(min(1.85, 0.6 + 3 * small), "mulligans", f"{text}. {mulligans.rows[0].words}")


def _of_looks(looks: Sequence[answer.Look]) -> Iterator[_Candidate]:
    names = [each.name for each in looks]  # a card with several looks has a choice among them
    for look in [each for each in looks if each.cards > 1 and names.count(each.name) == 1][:1]:
        text = (
            f"{look.name} finds nothing {_share(1 - look.probability)} of the time: it looks at "
            f"{look.cards} cards, and the deck has {counted(look.hits, 'hit')}."
        )
        yield _Candidate(min(1.7, 8 * (1 - look.probability)), "look", text)


def findings_of(
    diary: Diary,
    figures: answer.Figures,
    experiments: Sequence[answer.Experiment],
    cards: Sequence[answer.CardRow],
    looks: Sequence[answer.Look],
    unmade: Mapping[str, list[str]],
) -> list[answer.Finding]:
    found = [
        *(_of_counts(diary, figures, experiments) if diary.game == "magic" else ()),
        *(_of_colours(diary, unmade, advises=bool(experiments)) if diary.game == "magic" else ()),
        *_of_commanders(figures, diary.turns),
        *_of_mana(diary, figures),
        *_of_waits(diary, cards),
        *_of_mulligans(figures.mulligans),
        *_of_looks(looks),
    ]
    found.sort(key=lambda each: -each.weight)
    number = max(_FEWEST, sum(each.weight >= _NOTABLE for each in found))
    return [answer.Finding(topic, text) for _, topic, text in found[: min(_MOST, number)]]
