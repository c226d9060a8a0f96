"""Draws index plays as a chart, with a table for each action."""

from collections import defaultdict
from typing import Final, Protocol

from bjwidgets.art.html_table import Cell, html_table
from bjwidgets.charts.rows import ROWS, UP_CARDS, Row, row_name, value_name
from bjwidgets.core.action_labels import ACTION_LABELS
from bjwidgets.core.actions import Action
from bjwidgets.core.hand_name import pair_heading, total_heading
from bjwidgets.core.rules import Rules
from bjwidgets.counting.index_play import QUESTIONS, IndexPlay
from bjwidgets.counting.options import Rounding
from bjwidgets.counting.systems import CountSystem
from bjwidgets.counting.wording import about_colours, about_options
from bjwidgets.locale import say

_UP_NAMES: Final = [value_name(up) for up in UP_CARDS]
#: Hard totals, then pairs, then soft totals, each in the chart's own order.
_ROWS: Final = sorted(ROWS, key=lambda row: row[0])
_COLOURS: Final = {
    Action.STAND: "#f3d77f",
    Action.DOUBLE: "#9fdcb4",
    Action.SPLIT: "#a9cdf5",
    Action.SURRENDER: "#f2b0ab",
}
_CELL_STYLE: Final = "padding:.15em .3em;text-align:center;white-space:nowrap"


class DrawnPlays(Protocol):
    """What the drawing needs of `Indices`, which itself imports this file."""

    @property
    def rules(self) -> Rules:
        """The rules that the plays are for."""

    @property
    def system(self) -> CountSystem:
        """The system whose count the plays go by."""

    @property
    def plays(self) -> tuple[IndexPlay, ...]:
        """The plays."""

    @property
    def insurance(self) -> IndexPlay:
        """The play that says when to insure."""


def plays_html(plays: DrawnPlays, marked: IndexPlay | None = None) -> str:
    """Return a key, and the tables in the order in which they apply. `marked` stands out."""
    tables = "".join(_table(plays, action, marked) for action in QUESTIONS)
    return f"<p>{_key(plays)}</p>{tables}"


def _key(plays: DrawnPlays) -> str:
    """Say how to read the tables."""
    title = say("{system} indices.", system=plays.system.name)
    sentences = [f"<b>{title}</b>", *about_colours(plays.system), *about_options(plays.system)]
    if plays.rules.surrender:
        order = say(
            "<b>Surrender comes first,</b> by its index or by the chart. "
            "Then ask whether to split, double and stand."
        )
    else:
        order = say("Ask in turn whether to split, double and stand.")
    sentences += [_when_to_play(plays.system), say("A blank follows the chart."), order]
    if plays.insurance:
        sentences.append(say("Insure at {index}.", index=_index_text(plays.insurance)))
    return " ".join(sentences)


def _when_to_play(system: CountSystem) -> str:
    if not system.is_balanced:
        if system.has_halves and system.rounding is Rounding.FLOOR:
            return say(
                "Make a play when the running count, rounded down, is at its number or above "
                "(≤: or below), and otherwise do not."
            )
        return say(
            "Make a play when the running count is at its number or above "
            "(≤: or below), and otherwise do not."
        )
    if system.rounding is Rounding.FLOOR:
        return say(
            "Make a play when the true count, rounded down, is at its number or above "
            "(≤: or below), and otherwise do not."
        )
    return say(
        "Make a play when the true count is at its number or above "
        "(≤: or below), and otherwise do not."
    )


def _table(plays: DrawnPlays, action: Action, marked: IndexPlay | None) -> str:
    """Return the table of one action's indices, or "" if it has none."""
    by_row = defaultdict[str, dict[str, IndexPlay]](dict)
    for play in plays.plays:
        if play.action is action:
            by_row[play.row][play.up] = play
    if not by_row:
        return ""
    rows = []
    for row in _ROWS:
        by_up_card = by_row.get(row_name(row))
        if by_up_card:
            cells = [_cell(by_up_card.get(up), marked) for up in _UP_NAMES]
            rows.append([_row_heading(row), *cells])
    headings = [_heading(text) for text in (str(ACTION_LABELS[action]), *_UP_NAMES)]
    return html_table(headings, rows, heading_column=0)


def _row_heading(row: Row) -> Cell:
    """Name a row as the felt and the coach name its hands. On a phone a long name may wrap."""
    kind, number = row
    if kind == "pair":
        name = pair_heading(number)
    else:
        name = total_heading(number, is_soft=kind == "soft")
    return Cell(name, f'style="{_CELL_STYLE};white-space:normal"')


def _heading(text: str) -> Cell:
    return Cell(text, f'style="{_CELL_STYLE}"')


def _cell(play: IndexPlay | None, marked: IndexPlay | None) -> Cell:
    if not play:
        return Cell("")
    attributes = f'style="{_CELL_STYLE};background:{_COLOURS[play.action]};color:#17211c"'
    if play == marked:
        attributes += " aria-current=true"
    return Cell(_index_text(play), attributes)


def _index_text(play: IndexPlay) -> str:
    """Write a play's index as a chart prints it: "+2", "0" or "≤−1"."""
    number = f"{play.at:+}".replace("-", "−") if play.at else "0"
    if play.is_upward:
        return number
    return f"≤{number}"
