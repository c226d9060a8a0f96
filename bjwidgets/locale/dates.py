"""Dates and times as the language in force writes them.

The names of the months come from the catalogue. `strftime` would take them from the system, which
may be set to a language that the visitor does not read.
"""

from datetime import UTC, date, datetime
from typing import Final

from bjwidgets.locale.sentences import phrase_in, say_in

_MONTHS: Final = (
    phrase_in("a month in a date", "Jan"),
    phrase_in("a month in a date", "Feb"),
    phrase_in("a month in a date", "Mar"),
    phrase_in("a month in a date", "Apr"),
    phrase_in("a month in a date", "May"),
    phrase_in("a month in a date", "Jun"),
    phrase_in("a month in a date", "Jul"),
    phrase_in("a month in a date", "Aug"),
    phrase_in("a month in a date", "Sep"),
    phrase_in("a month in a date", "Oct"),
    phrase_in("a month in a date", "Nov"),
    phrase_in("a month in a date", "Dec"),
)


def write_date(day: date) -> str:
    """Write a day, with its month as a word so that it can be read in only one way.

    >>> write_date(date(2026, 3, 7))
    '7 Mar 2026'
    """
    month = _MONTHS[day.month - 1]
    return say_in("a date", "{day} {month} {year}", day=day.day, month=month, year=day.year)


def write_time(moment: datetime) -> str:
    """Write a moment in UTC, since only the browser knows the visitor's time zone.

    >>> write_time(datetime(2026, 3, 7, 9, 5, tzinfo=UTC))
    '7 Mar 2026, 09:05 UTC'
    """
    in_utc = moment.astimezone(UTC)
    clock = f"{in_utc:%H:%M}"
    return say_in("a date and a time", "{date}, {time} UTC", date=write_date(in_utc), time=clock)
