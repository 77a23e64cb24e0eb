"""The deck beside its earlier version, which the field `before` holds once a change is made."""

import inspect
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import deckodds
from deckodds import InputError, ReportAnswer
from deckodds.model.deck import Card
from deckodds.model.words import shortened
from deckodds.questions.answer import Answer
from deckodds.questions.report.counted.answer import Section
from deckodds.questions.report.tables import comparison_table
from deckodds.show.numbers import Unit, between, percent, points, signed_between, tempo_gain
from deckodds.show.report import Cell, Share, Table
from deckodds.web.forms.decks import OpenDeck, open_deck
from deckodds.web.forms.form import Form
from deckodds.web.forms.options import TEMPO, Options, given
from deckodds.web.pages.page import Advice, Panel, Result

_LUCK = " That cannot be told from luck."
_LEAST_MOVE, _MOST_MOVES = 0.0005, 8


@dataclass(frozen=True)
class Earlier:
    source: str | None
    changes: list[Card]
    """From that deck to the present one. A card that was not in it has its tags."""

    @property
    def words(self) -> str:
        return shortened(", ".join(f"{card.copies:+} {card.name}" for card in self.changes), 240)

    @property
    def as_option(self) -> str:
        """As `compare` takes them."""
        return ", ".join(
            " ".join([f'{card.copies:+} "{card.name}"', *(f"#{tag}" for tag in card.tags)])
            for card in self.changes
        )


def earlier_deck(form: Form, deck: OpenDeck | None, *, same_size: bool = False) -> Earlier | None:
    """None, and the field is cleared, if the two are the same or are not versions of one deck."""
    packed, old = form.values.pop("before", ""), None
    with suppress(InputError):
        old = open_deck(packed, form.game) if packed and deck else None
    if old is None or deck is None:
        return None
    then, now = old.view.deck, deck.view.deck
    copies = Counter({card.name: card.copies for card in now.cards})
    copies.subtract({card.name: card.copies for card in then.cards})
    leaders = [{card.name for card in each.commanders} for each in (then, now)]
    is_other = leaders[0] != leaders[1] or 2 * (+copies).total() > now.size
    if is_other or not any(copies.values()) or (same_size and copies.total()):
        return None
    form.values["before"] = packed
    known = {card.name for card in then.cards}
    tags = {card.name: card.all_tags for card in now.cards if card.name not in known}
    changes = [Card(name, n, tags.get(name, ())) for name, n in copies.items() if n]
    return Earlier(old.source, sorted(changes, key=lambda card: card.copies < 0))


def tempo_panel(answer: ReportAnswer, earlier: Earlier) -> Panel:
    """`answer` is about the present deck, against the earlier one."""
    old = answer.compare
    assert old is not None
    if old.no_verdict:
        return _panel([Advice(f"With {earlier.words}: no verdict. {old.no_verdict}")])
    verdict = (
        f"With {earlier.words}, the tempo goes from about {old.tempo.mean:.1f} to "
        f"{answer.tempo.mean:.1f}: {_tempo_gain(answer)}"
    )
    rows = [[label, then, now] for label, now, then in comparison_table(answer, old).rows]
    table = Table("Before and after", ["Measure", "Before", "After"], rows)
    note = "These are estimates. Both versions played the same shuffles."
    return Panel("before-and-after", table, note=note, advice=[Advice(verdict)])


def counts_panel(before: Sequence[Section], after: Sequence[Section], earlier: Earlier) -> Panel:
    """The chances of a counted report that have moved, the largest move first."""
    old, new = _chances(before), _chances(after)
    moved = [key for key in new if key in old and abs(new[key] - old[key]) >= _LEAST_MOVE]
    moved.sort(key=lambda key: -abs(new[key] - old[key]))
    rows: list[list[Cell]] = [
        [*key, Share(old[key], bar=False), Share(new[key], bar=False)]
        for key in moved[:_MOST_MOVES]
    ]
    verdict = "these chances move most" if rows else "no chance that both reports have moves"
    table = Table("Before and after", ["Chance", "From the table", "Before", "After"], rows)
    advice = [Advice(f"With {earlier.words}, {verdict}.")]
    return Panel("before-and-after", table, advice=advice, under=(1,))


def _chances(sections: Sequence[Section]) -> dict[tuple[str, str], float]:
    return {
        (f"{row.name}: {column}", section.title): chance
        for section in sections
        for row in section.rows
        for column, chance in zip(section.columns, row.chances, strict=True)
        if chance is not None
    }


def _panel(advice: list[Advice]) -> Panel:
    return Panel("before-and-after", Table("Before and after", [], []), advice=advice)


def _tempo_gain(answer: ReportAnswer) -> str:
    assert answer.compare is not None
    low, high = answer.compare.difference_interval
    # Subtracting from 0 gives no negative zero.
    gain = tempo_gain(0 - answer.compare.difference, [0 - high, 0 - low])
    return f"{gain}.{_LUCK * (low <= 0 <= high)}"


def show_tempo(earlier: Earlier, options: Options, result: Result) -> None:
    """In place of a search for the most tempo, which has these options."""
    own = _taken_by(deckodds.report, options | {"against": earlier.source, "trace": 0})
    answer = deckodds.report(**own)
    assert isinstance(answer, ReportAnswer)  # a search for tempo was possible
    assert answer.compare is not None
    _lead(answer, earlier, result, answer.compare.no_verdict)
    if not answer.compare.no_verdict:
        figures = answer.compare.tempo.mean, answer.tempo.mean
        result.figure = "{} → {}".format(*map(Unit(is_tempo=True).figure, figures))
        result.caption, result.meaning = f"tempo, {_tempo_gain(answer)}", TEMPO
        result.is_estimate = True
        result.panels.append(tempo_panel(answer, earlier))
    result.add_gaps(answer.not_played_in_full)


def show_played_goal(earlier: Earlier, query: str, options: Options, result: Result) -> None:
    own = _taken_by(deckodds.simulate, options | {"deck": earlier.source})
    answer = deckodds.simulate(query, **own, compare=earlier.as_option)
    assert answer.compare is not None
    new = answer.compare
    show_estimates(
        earlier,
        answer,
        answer.probability,
        new.difference,
        new.difference_interval,
        new.no_verdict,
        result,
    )
    if not new.no_verdict:
        result.facts.append(("95% interval before", between(answer.interval)))
    result.add_gaps(answer.not_played_in_full)


def show_estimates(
    earlier: Earlier,
    answer: Answer,
    before: float,
    gain: float,
    interval: list[float],
    no_verdict: str | None,
    result: Result,
) -> None:
    """Two chances from the same shuffles."""
    _lead(answer, earlier, result, no_verdict)
    if not no_verdict:
        after, luck = min(1, max(0, before + gain)), _LUCK * (interval[0] <= 0 <= interval[1])
        result.is_estimate, result.figure = True, f"{percent(before)} → {percent(after)}"
        result.caption = f"{points(gain)} (95% interval {signed_between(interval)}).{luck}"


def show_counted_goal(earlier: Earlier, query: str, options: Options, result: Result) -> None:
    own = _taken_by(deckodds.chance, options)
    old, new = (
        deckodds.chance(query, **given(own | {"deck": earlier.source})),
        deckodds.chance(query, **own),
    )
    _lead(new, earlier, result, None)
    result.figure = f"{percent(old.probability)} → {percent(new.probability)}"
    result.caption = f"{points(float(new.exact - old.exact))}, counted exactly"


def _lead(answer: Answer, earlier: Earlier, result: Result, no_verdict: str | None) -> None:
    result.label, result.chance, result.is_comparison = "Before and after", None, True
    result.facts.append(("Changed", earlier.words))
    result.add_notes(answer)
    if no_verdict:
        result.figure, result.caveat = "No verdict", no_verdict


def _taken_by(question: Callable[..., Answer], options: Options) -> Options:
    """A search has options of its own besides."""
    names = inspect.signature(question).parameters
    return {name: value for name, value in options.items() if name in names}
