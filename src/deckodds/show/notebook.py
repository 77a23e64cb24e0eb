"""Reports as HTML, for notebooks."""

from collections.abc import Sequence
from html import escape

from deckodds.show.report import Cell, Report, Share, Table, cell_text


def as_html(report: Report) -> str:
    return "\n".join(
        [
            f"<p><strong>{escape(report.headline)}</strong></p>",
            *(f"<p>{escape(line)}</p>" for line in report.details),
            _notes("Warnings", report.warnings),
            *map(_table, report.tables),
            _notes("Assumed", report.assumptions),
            *([_listing(*report.listing)] if report.listing else []),
        ]
    )


def _listing(title: str, text: str) -> str:
    return f"<p><strong>{escape(title)}</strong></p><pre>{escape(text)}</pre>"


def _notes(title: str, notes: Sequence[str]) -> str:
    items = "".join(f"<li>{escape(note)}</li>" for note in notes)
    return f"<p><strong>{title}</strong></p><ul>{items}</ul>" if notes else ""


def _table(table: Table) -> str:
    head = "".join(f"<th>{escape(title)}</th>" for title in table.columns)
    rows = "".join(
        ('<tr style="font-weight:bold">' if number == table.marked else "<tr>")
        + "".join(map(_cell, row))
        + "</tr>"
        for number, row in enumerate(table.rows)
    )
    return (
        f"<table><caption>{escape(table.title)}</caption>"
        f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
    )


def _cell(cell: Cell) -> str:
    style = "text-align:left" if isinstance(cell, str) else "text-align:right"
    if isinstance(cell, Share) and cell.bar:
        bar = f"linear-gradient(90deg,#39c6 {cell.chance / cell.full:.1%},transparent 0)"
        style += f";min-width:8em;background:{bar}"
    return f'<td style="{style}">{escape(cell_text(cell))}</td>'
