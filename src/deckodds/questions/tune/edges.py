"""What is said of a best count that lies at the end of its range."""

from collections.abc import Sequence

from deckodds.model.card_data import Reach
from deckodds.model.goal import Not, counts_of, nodes_of
from deckodds.model.messages import Hint, Message
from deckodds.model.names import key_of
from deckodds.model.notes import Notes
from deckodds.model.words import quoted
from deckodds.optimize.counts.space import Range, Space
from deckodds.questions.scenario.situation import Situation
from deckodds.questions.tune.answer import Candidate, Chart

_FEWEST_COUNTS = 3
"""Of two counts, the best is always at an end."""


def edges_of(best: Candidate, charts: Sequence[Chart]) -> list[str]:
    """A sentence for each best count that is the first or last of its range."""
    sentences = []
    for chart in charts:
        count, tried = best.copies[chart.cards], [point.count for point in chart.points]
        if len(tried) >= _FEWEST_COUNTS and count and count in (tried[0], tried[-1]):
            end, beyond = ("lowest", "fewer") if count == tried[0] else ("highest", "more")
            sentences.append(
                f"The best count of {quoted(chart.cards)} is the {end} that was tried, so {beyond} "
                "may be better still."
            )
    return sentences


def warn_of_free_floods(
    best: Candidate, charts: Sequence[Chart], space: Space, situation: Situation, notes: Notes
) -> None:
    """Warns if the best count of lands is the highest only because the goal ignores floods."""
    for each, chart in zip(space.cards, charts, strict=False):
        is_top = best.copies[each.name] == chart.points[-1].count > chart.points[0].count
        if is_top and _are_lands(each, situation) and not _is_capped(each, situation):
            notes.warn(
                Message(
                    "This goal sets no limit on lands, so a flood costs it nothing, and the best "
                    "is the top of the range. To weigh flooding too, {}: the decks then play "
                    "whole games for tempo.",
                    Hint("tempo"),
                )
            )


def _are_lands(cards: Range, situation: Situation) -> bool:
    if not situation.game.is_magic:
        return False
    if key_of(cards.name.removeprefix("#")) in (("land",), ("lands",)):
        return True
    facts = situation.finder.facts(Reach.STORED)
    return all((known := facts[card]) and "land" in known.types for card in cards.members)


def _is_capped(cards: Range, situation: Situation) -> bool:
    """Whether the goal can fail for too many of these cards."""
    denied = counts_of(*[node for node in nodes_of(situation.goal) if isinstance(node, Not)])
    capped = [count for count in counts_of(situation.goal) if count.most is not None]
    return any(count.cards.members & cards.members for count in denied + capped)
