"""The lab's figures. Each is returned closed, so that a notebook shows it once."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from bjwidgets.core.errors import needs_lab
from bjwidgets.counting.options import Rounding
from bjwidgets.lab.estimates import Estimate

with needs_lab("Plotting"):
    import matplotlib.pyplot as plt
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

_GREEN: Final = "#0d6b4a"
_GOLD: Final = "#b8860b"
_RED: Final = "#a32c33"
_GREY: Final = "#66706b"

#: Matplotlib's codes for where a panel goes in its figure.
_WHOLE: Final = 111
_LEFT_HALF: Final = 121
_RIGHT_HALF: Final = 122

_MOST_SESSIONS: Final = 40
#: A count whose interval is wider than this says nothing, and would squash the rest.
_WIDEST_INTERVAL: Final = 0.02
#: A short run has only wide intervals, so any within this many times the narrowest is drawn too.
_TIMES_THE_NARROWEST: Final = 3
_RAREST_DRAWN: Final = 0.0001
_RAREST_LABELLED: Final = 0.001

_HOW_ROUNDED: Final = {
    Rounding.FLOOR: "rounded down",
    Rounding.TRUNCATE: "rounded towards 0",
    Rounding.NEAREST: "rounded to the nearest",
}


def convergence(name: str, rows: Mapping[int, Estimate], exact: float | None) -> Figure:
    """Draw the running estimate, and beside it the last stretch magnified."""
    figure = _new_figure(width=10)
    title = f"{name}: the average settles"
    whole = _panel(figure, title, "Rounds played", "Gain a round", _LEFT_HALF)
    magnified = _panel(figure, "The last stretch, magnified", "Rounds played", "", _RIGHT_HALF)
    stretch_start = max(rows) / 100
    last_stretch = {rounds: gain for rounds, gain in rows.items() if rounds >= stretch_start}
    _draw_running_estimate(whole, rows, exact)
    _draw_running_estimate(magnified, last_stretch, exact)
    whole.legend(frameon=False, title="Shaded: 95% interval")
    return figure


def _draw_running_estimate(axes: Axes, rows: Mapping[int, Estimate], exact: float | None) -> None:
    rounds, gains, lows, highs = _columns(rows)
    axes.fill_between(rounds, lows, highs, color=_GREEN, alpha=0.15, linewidth=0)
    axes.plot(rounds, gains, color=_GREEN, label=f"Simulated: {gains[-1]:+.3%}")
    if exact is not None:
        axes.axhline(exact, color=_GOLD, linestyle="--", label=f"Exact: {exact:+.3%}")
    axes.set_xscale("log")
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def outcomes(name: str, rows: Mapping[float, Estimate]) -> Figure:
    """Draw how often a round ends in each gain."""
    figure = _new_figure()
    axes = _panel(figure, f"{name}: how rounds end", "Gain, in bets", "Share of rounds")
    common = {gain: share for gain, share in rows.items() if share.value > _RAREST_DRAWN}
    gains, shares, lows, highs = _columns(common)
    names = [f"{gain:+g}" if gain else "0" for gain in gains]
    colours = [_colour_of(gain) for gain in gains]
    errors = np.abs([shares - lows, highs - shares])
    bars = axes.bar(names, shares, yerr=errors, color=colours)
    labels = [f"{share:.1%}" if share >= _RAREST_LABELLED else "" for share in shares]
    axes.bar_label(bars, labels, fontsize=8)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _colour_of(gain: float) -> str:
    if gain > 0:
        return _GREEN
    if gain < 0:
        return _RED
    return _GREY


def counts(name: str, rows: Mapping[int, Estimate], label: str, rounding: Rounding) -> Figure:
    """Draw the player's edge at each count, which `label` names."""
    figure = _new_figure()
    across = f"{label.capitalize()}, {_HOW_ROUNDED[rounding]}"
    if len(rows) == 1:
        across = f"Every round began at a {label} of {min(rows)}. Try a deeper penetration."
    axes = _panel(figure, f"{name}: edge by {label}", across, "Gain a bet")
    drawn_counts, edges, _, highs = _columns(_sure_enough(rows))
    axes.axhline(0, color=_GREY)
    axes.errorbar(drawn_counts, edges, highs - edges, fmt="o", color=_GREEN, capsize=3)
    axes.xaxis.set_major_locator(MaxNLocator(15, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _sure_enough(rows: Mapping[int, Estimate]) -> dict[int, Estimate]:
    """Return the counts worth drawing. An interval of no width is a few rounds that ended alike."""
    widths = {count: edge.high - edge.low for count, edge in rows.items() if edge.high > edge.low}
    narrowest = min(widths.values(), default=0)
    widest = max(_WIDEST_INTERVAL, _TIMES_THE_NARROWEST * narrowest)
    return {count: rows[count] for count, width in widths.items() if width <= widest}


def bankroll(name: str, sessions: NDArray[np.float64], dollars: int, risk: Estimate) -> Figure:
    """Draw some sessions, each stopping where its money runs out."""
    figure = _new_figure()
    title = f"{name}: {risk.value:.1%} are ruined (95%: {risk.low:.1%} to {risk.high:.1%})"
    axes = _panel(figure, title, "Rounds played", "Bankroll")
    for gains in sessions[:_MOST_SESSIONS]:
        money = np.concatenate([[dollars], dollars + gains])
        is_broke = money <= 0
        if is_broke.any():
            last_round = np.argmax(is_broke)
            money = money[: last_round + 1].clip(min=0)
            axes.plot(money, color=_RED, linewidth=0.8, marker="x", markevery=[-1], clip_on=False)
        else:
            axes.plot(money, color=_GREEN, linewidth=0.8, alpha=0.55)
    axes.axhline(dollars, color=_GREY, linestyle="--")
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(StrMethodFormatter("${x:,.0f}"))
    return figure


def bots(rows: Sequence[tuple[str, Estimate]]) -> Figure:
    """Draw a point and its interval for each bot."""
    figure = _new_figure()
    axes = _panel(figure, "The same shoes", "Gain a round, in minimum bets (95% interval)", "")
    names = [name for name, _ in rows]
    by_place = {place: gain for place, (_, gain) in enumerate(rows)}
    places, gains, _, highs = _columns(by_place)
    axes.axvline(0, color=_GREY)
    axes.errorbar(gains, places, xerr=highs - gains, fmt="o", color=_GREEN, capsize=4)
    axes.set_yticks(places, names, parse_math=False)
    axes.set_ylim(len(rows) - 0.5, -0.5)  # upside down, so that the first bot is at the top
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _new_figure(width: int = 8) -> Figure:
    figure = plt.figure(figsize=(width, 4), layout="constrained")
    plt.close(figure)
    return figure


def _panel(figure: Figure, title: str, across: str, up: str, place: int = _WHOLE) -> Axes:
    axes: Axes = figure.add_subplot(place)
    # Matplotlib would read a bot's name between two dollar signs as a formula.
    axes.set_title(title, loc="left", fontweight="bold", parse_math=False)
    axes.set(xlabel=across, ylabel=up, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e6e0")
    return axes


def _columns(rows: Mapping[Any, Estimate]) -> NDArray[np.float64]:
    """Return four arrays: the keys, and their estimates' values, lows and highs."""
    table = np.array([(key, *estimate) for key, estimate in rows.items()])
    return table.reshape(-1, 4).T  # the reshape gives four columns even to no rows
