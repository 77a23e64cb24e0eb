"""The tables of a report, the most useful first."""

from collections.abc import Iterator, Sequence

from deckodds.model.terms import capitalised, terms_of
from deckodds.model.words import counted, listed, shortened
from deckodds.questions.mulligan.answer import rule_table
from deckodds.questions.played.answer import gaps_table
from deckodds.questions.report.answer import Comparison, ReportAnswer
from deckodds.show.numbers import between, percent, tempo_gain
from deckodds.show.report import Cell, Share, Table

_LONGEST_WAITS = 6
_TELLING_TURNS = (3, 5)
_ALL_BUT_SURE = 0.99


def body_of(answer: ReportAnswer) -> tuple[list[str], list[Table]]:
    low, high = answer.tempo.spread
    lines = [
        f"Estimates from {counted(answer.games, 'game')}, with seed {answer.seed}. Four in five "
        f"score {low} to {high}."
    ]
    if answer.compare:
        lines.append(verdict_of(answer.compare))
    findings: list[list[Cell]] = [[at, each.text] for at, each in enumerate(answer.advice, 1)]
    tables = [
        *([comparison_table(answer, answer.compare)] if answer.compare else []),
        Table("What stands out", ["", ""], findings),
        *(section.table() for section in answer.counts),
        *(commanders_table(answer), turns_table(answer), trouble_table(answer)),
        *(mulligans_table(answer), waits_table(answer), curve_table(answer)),
        *(groups_table(answer), looks_table(answer), experiments_table(answer)),
        gaps_table(answer.not_played_in_full, is_whole=answer.shows_cards),
        *([cards_table(answer)] if answer.shows_cards else []),
        *sample_tables(answer),
    ]
    return lines, [table for table in tables if table.rows]


def verdict_of(other: Comparison) -> str:
    changes = shortened(other.changes, 120)
    if other.no_verdict:
        return f"With {changes}: no verdict."
    low, high = other.difference_interval
    luck = " That cannot be told from luck." * (low <= 0 <= high)
    gain = tempo_gain(other.difference, other.difference_interval)
    return f"With {changes}: a tempo of {other.tempo.mean:.1f}, {gain}.{luck}"


def comparison_table(answer: ReportAnswer, other: Comparison) -> Table:
    def column(version: ReportAnswer | Comparison) -> Iterator[tuple[str, Cell]]:
        yield "Tempo", version.tempo.mean
        for leader in version.commanders:
            row = leader.by_turn[min(max(1, leader.mana_value), answer.turns) - 1]
            yield f"{shortened(leader.name, 30)} by turn {row.turn}", Share(row.probability, False)
        for trouble in version.trouble:
            yield trouble.name.capitalize(), Share(trouble.probability, False)
        yield "Games with a mulligan", Share(version.mulligans.share, False)
        for turn in version.by_turn:
            if turn.turn in (*_TELLING_TURNS, answer.turns):
                yield f"{capitalised(terms_of(answer.game).mana)} on turn {turn.turn}", turn.mana
                yield f"Spent on turn {turn.turn}", turn.spent

    rows: list[list[Cell]] = [
        [label, ours, theirs]
        for (label, ours), (_, theirs) in zip(column(answer), column(other), strict=True)
    ]
    return Table("Side by side, on the same shuffles", ["", "As it is", "Changed"], rows)


def commanders_table(answer: ReportAnswer) -> Table:
    leaders, rows = answer.commanders, list[list[Cell]]()
    for turn in range(1, answer.turns + 1):
        chances = [each.by_turn[turn - 1].probability for each in leaders]
        rows += [[turn, *map(Share, chances)]] * any(chances)
        if all(chance > _ALL_BUT_SURE for chance in chances):
            break
    names = [shortened(each.name.partition(",")[0], 16) for each in leaders]
    return Table("The commander is cast by", ["Turn", *names], rows)


def turns_table(answer: ReportAnswer) -> Table:
    def cell(mean: float, spread: Sequence[int]) -> str:
        low, high = spread
        return f"{mean:4.1f} ({low if low == high else f'{low} to {high}'})"

    rows: list[list[Cell]] = [
        [
            row.turn,
            *(cell(row.lands, row.lands_spread), cell(row.mana, row.mana_spread)),
            *(cell(row.spent, row.spent_spread), cell(row.hand, row.hand_spread)),
        ]
        for row in answer.by_turn
    ]
    terms = terms_of(answer.game)
    mana = capitalised(terms.mana)
    columns = ["Turn", terms.lands, f"{mana} available", f"{mana} spent", "Cards in hand"]
    return Table("By turn: the mean, and the range of four games in five", columns, rows)


def trouble_table(answer: ReportAnswer) -> Table:
    rows: list[list[Cell]] = [
        [
            each.name.capitalize(),
            Share(each.probability, False),
            between(each.interval),
            each.definition,
        ]
        for each in answer.trouble
    ]
    return Table("Trouble", ["", "Games", "95% interval", "Meaning"], rows)


def mulligans_table(answer: ReportAnswer) -> Table:
    title = f"Hands to keep; the player mulligans in {percent(answer.mulligans.share)} of games"
    return rule_table(title, answer.mulligans.rows if len(answer.mulligans.rows) > 1 else [])


def waits_table(answer: ReportAnswer) -> Table:
    terms = terms_of(answer.game)
    reasons: dict[str | None, str] = {
        "too little mana": terms.shortage,
        "other spells first": f"other {terms.spell}s first",
    }
    waiting = sorted(
        (card for card in answer.cards if card.late and card.reason),
        key=lambda card: -(card.late or 0),
    )
    rows: list[list[Cell]] = [
        [
            *(shortened(card.name, 30), card.mana_value, card.wait, card.late),
            reasons.get(card.reason, card.reason),
        ]
        for card in waiting[:_LONGEST_WAITS]
    ]
    title = (
        f"The {terms.spell}s that wait longest, in turns; late is from the turn of their cost on"
    )
    return Table(title, [terms.spell.title(), "Cost", "In hand", "Late", "Mostly for"], rows)


def curve_table(answer: ReportAnswer) -> Table:
    spells = sum(step.copies for step in answer.curve)
    most = max([step.copies for step in answer.curve], default=0)
    rows: list[list[Cell]] = [
        [
            f"{step.mana_value}{'+' * (step is answer.curve[-1] and step.mana_value > 6)}",
            step.copies,
            Share(step.copies / spells, full=most / spells),
        ]
        for step in answer.curve
        if spells
    ]
    terms = terms_of(answer.game)
    return Table("The curve", [capitalised(terms.value), f"{terms.spell.title()}s", "Share"], rows)


def groups_table(answer: ReportAnswer) -> Table:
    rows: list[list[Cell]] = [
        [
            each.name.capitalize(),
            each.copies,
            listed(each.cards, most=len(each.cards) if answer.shows_cards else 3),
        ]
        for each in answer.groups
    ]
    return Table("What the deck has, by what the text does", ["", "Cards", "Such as"], rows)


def looks_table(answer: ReportAnswer) -> Table:
    rows: list[list[Cell]] = [
        [
            *(shortened(each.name, 28), each.cards, each.hits, Share(each.probability, False)),
            None if each.two_or_more is None else Share(each.two_or_more, False),
        ]
        for each in answer.looks
    ]
    columns = ["Card", "Looks at", "Hits in deck", "One or more", "Two or more"]
    return Table("Looking at the top of the library, counted exactly", columns, rows)


def experiments_table(answer: ReportAnswer) -> Table:
    rows: list[list[Cell]] = [
        [
            each.changes,
            f"{each.difference:+.2f}",
            "{:+.2f} to {:+.2f}".format(*each.difference_interval),
        ]
        for each in answer.experiments
    ]
    return Table("Changes tried, on the same shuffles", ["Change", "Tempo", "95% interval"], rows)


def cards_table(answer: ReportAnswer) -> Table:
    rows: list[list[Cell]] = [
        [
            *(card.copies, shortened(card.name, 26), "yes" if card.scores else "no", card.wait),
            "\n".join([*card.effects, *[f"unread: {line}" for line in card.unread]]),
        ]
        for card in answer.cards
    ]
    return Table("The cards", ["", "Card", "Scores", "Waits", "What it does here"], rows)


def sample_tables(answer: ReportAnswer) -> list[Table]:
    return [
        Table(
            f"A sample game, with a tempo of {each.tempo}",
            ["Turn", "What happened"],
            [[str(turn.turn or "Hand"), turn.text] for turn in each.turns],
        )
        for each in answer.traces
    ]
