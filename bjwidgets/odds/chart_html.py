"""A strategy chart as HTML. Its styles are inline, so that it needs no style sheet."""

from collections.abc import Collection, Iterable
from typing import Final

from bjwidgets.charts.column import CODES
from bjwidgets.charts.rows import ROWS, UP_CARDS, Row, value_name
from bjwidgets.core.view import View
from bjwidgets.odds.chart import Chart

_COLOURS: Final = {"H": "#fdfaf1", "S": "#f3d77f", "D": "#9fdcb4", "P": "#a9cdf5", "R": "#f2b0ab"}
_RING: Final = "box-shadow:inset 0 0 0 2px #17211c;font-weight:700;"


def _merged(
    chart: Chart, kind: str, apart: Collection[Row]
) -> Iterable[tuple[list[Row], list[str]]]:
    """Return runs of rows that have the same codes. Pairs and those `apart` keep their own."""
    runs: list[tuple[list[Row], list[str]]] = []
    for row in (row for row in ROWS if row[0] == kind):
        codes = [chart.column(up)[row] for up in UP_CARDS]
        is_like_last = runs and runs[-1][1] == codes and kind != "pair"
        if is_like_last and row not in apart and runs[-1][0][-1] not in apart:
            runs[-1][0].append(row)
        else:
            runs.append(([row], codes))
    return runs


def chart_html(
    chart: Chart, view: View | None = None, ringed: Collection[tuple[Row, int]] = ()
) -> str:
    """Return the chart as three tables and a key, with the cell of the hand in turn marked.

    The cells `ringed`, each a row and an up card, stand out.
    """
    marked = None
    if view and view.hand and view.up_card and not view.insuring:
        up = view.up_card.value
        marked = chart.column(up).row_for(view.hand, view.legal_actions), up
    plain = "padding:.1em .35em;text-align:center;"
    head = "".join(f'<th scope="col" style="{plain}">{value_name(up)}</th>' for up in UP_CARDS)
    tables = []
    for kind in "hard", "soft", "pair":
        body = ""
        for rows, codes in _merged(chart, kind, {row for row, _ in ringed}):
            label = "–".join(dict.fromkeys(value_name(row[1]) for row in (rows[0], rows[-1])))
            body += f'<tr><th scope="row" style="{plain}white-space:nowrap">{label}</th>'
            for up, code in zip(UP_CARDS, codes, strict=True):
                mark = " aria-current=true" if marked in [(row, up) for row in rows] else ""
                ring = _RING if (rows[0], up) in ringed else ""
                body += (
                    f'<td style="{plain}{ring}background:{_COLOURS[code[0]]};color:#17211c;'
                    f'border:1px solid #0002"{mark}>{code}</td>'
                )
            body += "</tr>"
        tables.append(
            '<table style="border-collapse:collapse;table-layout:auto;margin:0"><thead><tr>'
            f'<th scope="col" style="{plain}">{kind.title()}</th>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table>"
        )
    used = {code for up in UP_CARDS for code in chart.column(up).codes}
    key = " · ".join(
        f"<b>{code}</b>&nbsp;{' or else '.join(wishes)}"
        for code, wishes in CODES.items()
        if code in used
    )
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:.5em 1em;align-items:flex-start">'
        f"{''.join(tables)}</div><p>Columns are the dealer's up card. {key}</p>"
    )
