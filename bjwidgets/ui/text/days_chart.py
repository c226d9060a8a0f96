"""Practice's chart of how much the learner knew at the end of each day, as SVG."""

import math
from collections.abc import Sequence
from html import escape
from typing import Final

from bjwidgets.locale import say, say_in, write_number, write_per_cent
from bjwidgets.locale.dates import write_date
from bjwidgets.training.record import Day

#: There is room for a bar for each of this many days. Earlier days are left out.
_MOST_DAYS: Final = 14
#: The edges of the plot, in a picture that is 400 wide and 112 high.
_LEFT: Final = 50
_RIGHT: Final = 392
_TOP: Final = 10
_BOTTOM: Final = 90
#: The width that each day has, and how much of it is left empty.
_SLOT: Final = (_RIGHT - _LEFT) / _MOST_DAYS
_BAR_GAP: Final = 6
#: A day when nothing was known still has a bar of this height, since it was a day of practice.
_LOWEST_BAR: Final = 2
#: The scale ends at a multiple of this share, so that the first days are not lost at its foot.
_SCALE_STEP: Final = 0.25
#: Text is placed by its baseline, which is this far below its middle.
_BASELINE: Final = 5
_LABEL_GAP: Final = 7
#: The baseline of the numbers under the bars.
_NUMBERS_Y: Final = 108


def days_chart(days: Sequence[Day]) -> str:
    """Return a bar for each of the latest days of practice, or "" if there are none."""
    drawn = days[-_MOST_DAYS:]
    if not drawn:
        return ""
    most_known = max(day.share_known for day in drawn)
    steps = max(math.ceil(most_known / _SCALE_STEP), 1)
    highest = steps * _SCALE_STEP
    bars = "".join(_bar(place, day, highest) for place, day in enumerate(drawn))
    numbers = "".join(_day_number(place, len(days) - len(drawn)) for place in range(len(drawn)))
    spoken = " ".join(_describe(day) for day in drawn)
    title = say("Hands known after each day of practice")
    return (
        f'<p class="bj-legend"><b>{title}</b></p>'
        f'<svg class="bj-chart" viewBox="0 0 400 112" role="img" aria-label="{spoken}">'
        f"{_level(0, _BOTTOM)}{_level(highest, _TOP)}{bars}{_axis_name()}{numbers}</svg>"
    )


def _level(share: float, y: int) -> str:
    return (
        f'<path class="bj-grid" d="M{_LEFT} {y}H{_RIGHT}"/>'
        f'<text x="{_LEFT - _LABEL_GAP}" y="{y + _BASELINE}">{write_per_cent(share)}</text>'
    )


def _bar(place: int, day: Day, highest: float) -> str:
    height = max((_BOTTOM - _TOP) * day.share_known / highest, _LOWEST_BAR)
    x = _LEFT + place * _SLOT + _BAR_GAP / 2
    return (
        f'<rect x="{x:.1f}" y="{_BOTTOM - height:.1f}" width="{_SLOT - _BAR_GAP:.1f}" '
        f'height="{height:.1f}"><title>{_describe(day)}</title></rect>'
    )


def _axis_name() -> str:
    """Return the word at the left of the days' numbers."""
    # Translators: There is room for five letters. The days' numbers follow it.
    name = say_in("an axis", "Day")
    return f'<text x="{_LEFT - _LABEL_GAP}" y="{_NUMBERS_Y}">{name}</text>'


def _day_number(place: int, days_left_out: int) -> str:
    """Return the number under a bar. Only every other bar has one once they grow long."""
    number = days_left_out + place + 1
    if days_left_out and number % 2:
        return ""
    middle = _LEFT + (place + 0.5) * _SLOT
    return f'<text class="bj-day" x="{middle:.1f}" y="{_NUMBERS_Y}">{number}</text>'


def _describe(day: Day) -> str:
    sentence = say(
        "On {date} you got {right} of {asked} right, and knew {share} of the hands.",
        date=write_date(day.date),
        right=write_number(day.right),
        asked=write_number(day.asked),
        share=write_per_cent(day.share_known),
    )
    return escape(sentence)
