"""History's chart of each player's money, round by round, as SVG."""

from collections.abc import Sequence
from html import escape
from typing import Final, NamedTuple

from bjwidgets.core.money import CENTS, format_money, to_dollars
from bjwidgets.locale import phrase, say, say_count, say_in, write_number
from bjwidgets.training.ledger import Account, Cause

#: The style sheet has this many colours, each with its own dashes.
_MOST_LINES: Final = 5
#: The edges of the plot, in a picture that is 400 wide and 132 high.
_RIGHT: Final = 392
_TOP: Final = 10
_BOTTOM: Final = 110
#: The size of a character of the labels.
_LETTER_WIDTH: Final = 9
_LETTER_HEIGHT: Final = 16
#: Text is placed by its baseline, which is this far below its middle.
_BASELINE: Final = 5
_LABEL_GAP: Final = 7
#: The symbol and the name for each way that a player's money starts again.
_MARKS: Final = {
    Cause.REBUY: ("◆", phrase("Fresh bankroll")),
    Cause.RETURN: ("▲", phrase("Back at the table")),
}
#: More marks than this on one line would hide it, so only the latest are drawn.
_MOST_MARKS: Final = 40

#: A player's money as points, each a round's number and the balance in cents.
_Curve = list[tuple[int, int]]


class _Scale(NamedTuple):
    """Turns rounds and cents into places in the picture."""

    left: int
    last_round: int
    lowest: int
    highest: int

    def x(self, round_number: int) -> float:
        return self.left + (_RIGHT - self.left) * round_number / self.last_round

    def y(self, cents: int) -> float:
        share = 0.5
        if self.highest > self.lowest:
            share = (cents - self.lowest) / (self.highest - self.lowest)
        return _BOTTOM - (_BOTTOM - _TOP) * share


def bankroll_chart(accounts: Sequence[Account], bankroll: int) -> str:
    """Return a chart of the first players' balances, with each restart marked."""
    drawn = accounts[:_MOST_LINES]
    curves = [_curve(account) for account in drawn]
    start = bankroll * CENTS
    scale = _scale_to_fit(curves, start)
    lines = "".join(_line(place, curve, scale) for place, curve in enumerate(curves))
    marks = "".join(_restart_marks(account, scale) for account in drawn)
    title = say_in("the title of a plot", "Bankroll")
    spoken = say_count(
        "Bankrolls over {count} round", "Bankrolls over {count} rounds", scale.last_round
    )
    last = say_in(
        "the end of a plot's axis", "round {number}", number=write_number(scale.last_round)
    )
    return (
        f'<p class="bj-legend"><b>{title}</b>{_legend(drawn)}</p>'
        f'<svg class="bj-chart" viewBox="0 0 400 132" role="img" aria-label="{escape(spoken)}">'
        f"{_grid(scale, start)}{lines}{marks}"
        f'<text x="{_RIGHT}" y="128">{last}</text></svg>'
    )


def line_sample(place: int) -> str:
    """Return a short piece of a player's line, to put by their name. It is blank if undrawn."""
    line = ""
    if place < _MOST_LINES:
        line = f'<polyline class="bj-line-{place}" points="0,4 18,4"/>'
    return f'<svg class="bj-key" viewBox="0 0 18 8" aria-hidden="true">{line}</svg>'


def _curve(account: Account) -> _Curve:
    """Return an account's balances, with an upright step at each restart that is marked."""
    points = list(account.curve)
    for restart in account.restarts[-_MOST_MARKS:]:
        points.append((restart.number, restart.from_cents))
        points.append((restart.number, restart.to_cents))
    # Sorting by the round alone keeps the points of one round in the order that they happened.
    return sorted(points, key=lambda point: point[0])


def _scale_to_fit(curves: Sequence[_Curve], start: int) -> _Scale:
    rounds = []
    balances = [start]
    for curve in curves:
        for round_number, cents in curve:
            rounds.append(round_number)
            balances.append(cents)
    lowest = min(balances)
    highest = max(balances)
    longest_label = max(len(_label(cents)) for cents in (start, lowest, highest))
    return _Scale(_LETTER_WIDTH * (longest_label + 1), max(rounds), lowest, highest)


def _label(cents: int) -> str:
    return format_money(to_dollars(cents))


def _grid(scale: _Scale, start: int) -> str:
    """Return a level line for the first balance, and for the lowest and highest if they fit."""
    extremes = (scale.lowest, scale.highest)
    with_room = [each for each in extremes if abs(scale.y(each) - scale.y(start)) > _LETTER_HEIGHT]
    grid = ""
    for cents in [start, *with_room]:
        y = scale.y(cents)
        grid += (
            f'<path class="bj-grid" d="M{scale.left} {y:.1f}H{_RIGHT}"/>'
            f'<text x="{scale.left - _LABEL_GAP}" y="{y + _BASELINE:.1f}">{_label(cents)}</text>'
        )
    return grid


def _line(place: int, curve: _Curve, scale: _Scale) -> str:
    points = " ".join(f"{scale.x(number):.1f},{scale.y(cents):.1f}" for number, cents in curve)
    return f'<polyline class="bj-line-{place}" points="{points}"/>'


def _restart_marks(account: Account, scale: _Scale) -> str:
    marks = ""
    for restart in account.restarts[-_MOST_MARKS:]:
        symbol, _name = _MARKS[restart.cause]
        x = scale.x(restart.number)
        y = scale.y(restart.to_cents) + _BASELINE
        marks += (
            f'<text class="bj-restart" x="{x:.1f}" y="{y:.1f}">{symbol}'
            f"<title>{_restart_title(restart.cause, restart.number)}</title></text>"
        )
    return marks


def _restart_title(cause: Cause, round_number: int) -> str:
    number = write_number(round_number)
    if cause is Cause.REBUY:
        return say("Fresh bankroll after round {number}", number=number)
    return say("Back at the table after round {number}", number=number)


def _legend(accounts: Sequence[Account]) -> str:
    """Explain each kind of mark that is on the chart."""
    used: set[Cause] = set()
    for account in accounts:
        used.update(restart.cause for restart in account.restarts[-_MOST_MARKS:])
    legend = ""
    for cause in Cause:
        if cause in used:
            symbol, name = _MARKS[cause]
            legend += f" <span>{symbol} {name}</span>"
    return legend
