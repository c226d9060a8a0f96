"""What a long run shows: a live estimate in a notebook, a bar in a terminal, nothing in a log."""

import math
import sys
import time
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, Final

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from bjwidgets.core.errors import counted, needs_lab
from bjwidgets.core.platform import HAS_LAB_EXTRA
from bjwidgets.lab.estimates import Z_95
from bjwidgets.lab.result import Result, gain_text

if HAS_LAB_EXTRA:
    with needs_lab("The simulator"):
        from tqdm import tqdm

#: A run that is over sooner than this shows nothing.
_QUIET_SECONDS: Final = 0.3
_FRAME_SECONDS: Final = 0.1
_SECONDS_IN: Final = {"day": 86_400, "hour": 3600, "minute": 60}

_CURVE_WIDTH: Final = 600
_CURVE_HEIGHT: Final = 180
#: The curve's height is this many times the reach of its first and widest interval.
_REACHES_HIGH: Final = 3
_GREEN: Final = "#1f9d6d"
_GOLD: Final = "#c8930c"


class ProgressDisplay:
    """Shows the results so far now and then, and goes away when it is closed.

    The notebook's view is no widget, as a saved notebook would show an error in a widget's place.
    """

    def __init__(self, rounds: int, results_so_far: Callable[[], Sequence[Result]]) -> None:
        self._rounds = rounds
        self._results_so_far = results_so_far
        self._next_frame = time.monotonic() + _QUIET_SECONDS
        self._bar: Any = None
        self._view: Any = None
        self._exact: float | None = None
        self._forecast = None if HAS_LAB_EXTRA else Forecast(rounds)

    def update(self) -> None:
        """Show how things stand, if it is time to."""
        if time.monotonic() < self._next_frame:
            return
        is_notebook = hasattr(get_ipython(), "kernel")
        if is_notebook:
            self._show_view(self._results_so_far())
        elif HAS_LAB_EXTRA and sys.stderr and sys.stderr.isatty():
            self._show_bar(self._results_so_far())
        self._next_frame = time.monotonic() + _FRAME_SECONDS

    def close(self) -> None:
        """Take away what was shown."""
        if self._bar is not None:
            self._bar.close()
        if self._view is not None:
            self._view.update({"text/html": ""}, raw=True)

    def _show_bar(self, results: Sequence[Result]) -> None:
        played = min(result.rounds for result in results)
        if self._bar is None:
            self._bar = tqdm(
                total=self._rounds, initial=played, unit=" rounds", unit_scale=True, leave=False
            )
        self._bar.n = played
        gains = ", ".join(f"{result.ev:+.3%}" for result in results)
        self._bar.set_postfix_str(f"{gains} so far")

    def _show_view(self, results: Sequence[Result]) -> None:
        is_alone = len(results) == 1
        if self._view is None:
            if is_alone:
                self._exact = results[0].exact  # too slow to work out for every frame
            self._view = DisplayHandle()  # type: ignore[no-untyped-call]
            self._view.display({"text/html": ""}, raw=True)
        played = min(result.rounds for result in results)
        parts = [
            f'<p><progress value="{played / self._rounds:.3f}" aria-label="Rounds"></progress> '
            f"{played:,} of {self._rounds:,} rounds</p>"
        ]
        if self._forecast:
            parts.append(f"<p>{self._forecast.after(played)}</p>")
        for result in results:
            gain = f"{escape(result.name)}: <b>{gain_text(result)}</b>"
            parts.append(f'<div style="font-size:1.7em">{gain}</div>')
        if is_alone:
            parts.append(_curve(results[0], self._rounds, self._exact))
        html = f'<div style="font-variant-numeric:tabular-nums">{"".join(parts)}</div>'
        self._view.update({"text/html": html}, raw=True)


class Forecast:
    """Says how long a run has to go, where there is no numba and every run is slow."""

    def __init__(self, rounds: int) -> None:
        self._rounds = rounds
        #: The rounds played and the time, when the forecast was first asked for. The rounds before
        #: that also worked out charts, so they are no guide to the pace.
        self._start: tuple[int, float] | None = None

    def after(self, played: int) -> str:
        """Return the words for a run that has got this far."""
        now = time.monotonic()
        if self._start is None:
            self._start = (played, now)
        played_at_start, started = self._start
        words = "This is the slow way, through Table."
        if played == played_at_start:
            return words
        seconds_left = (now - started) * (self._rounds - played) / (played - played_at_start)
        words += f" About {_time_span(seconds_left)} to go."
        if seconds_left > _SECONDS_IN["minute"]:
            words += " To give up, restart the kernel."
        return words


def _time_span(seconds: float) -> str:
    """Write a time in the largest unit of which it has two or more."""
    for unit, length in _SECONDS_IN.items():
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(round(seconds), 1), "second")


def _curve(result: Result, planned: int, exact: float | None) -> str:
    """Draw the running estimate within its interval, on a logarithmic scale of rounds."""
    averages = result.tally.averages(result.rules.min_bet)
    first_rounds, _ = averages[0]
    first_reach = Z_95 * math.sqrt(result.variance / first_rounds)
    if planned <= first_rounds or not 0 < first_reach < math.inf:
        return ""
    middle = result.ev if exact is None else exact

    def points(side: int) -> list[str]:
        """Return the points of the estimate (side 0), or its interval's top (1) or bottom (-1)."""
        found = []
        for rounds, gain in averages:
            x = _CURVE_WIDTH * math.log(rounds / first_rounds, planned / first_rounds)
            # Heights are counted in first reaches, and downwards, as SVG has it.
            reach = (first_rounds / rounds) ** 0.5
            below_middle = (middle - gain) / first_reach - side * reach
            y = _CURVE_HEIGHT * below_middle / _REACHES_HIGH
            found.append(f"{x:.1f},{y:.1f}")
        return found

    outline = " ".join([*points(1), *reversed(points(-1))])
    band = f'<polygon points="{outline}" fill="{_GREEN}" opacity="0.2"/>'
    path = " ".join(points(0))
    line = f'<polyline points="{path}" fill="none" stroke="{_GREEN}" stroke-width="2"/>'
    target = "" if exact is None else _exact_line(exact)
    return (
        f'<svg viewBox="0 {-_CURVE_HEIGHT / 2} {_CURVE_WIDTH} {_CURVE_HEIGHT}" '
        'style="width:100%;max-width:50em" '
        'role="img" aria-label="The average settles as rounds are played">'
        f"{band}{target}{line}</svg>"
    )


def _exact_line(exact: float) -> str:
    return (
        f'<path d="M0 0H{_CURVE_WIDTH}" stroke="{_GOLD}" stroke-dasharray="6 4" stroke-width="2"/>'
        f'<text x="{_CURVE_WIDTH}" y="-20" text-anchor="end" fill="currentColor" font-size="18">'
        f"Exact: {exact:+.3%}</text>"
    )
