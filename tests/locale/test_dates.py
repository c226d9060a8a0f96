"""Dates are written from the catalogue."""

from datetime import date, datetime, timedelta, timezone

import pytest

from bjwidgets.locale import speaking
from bjwidgets.locale.catalogues import languages, voice_of
from bjwidgets.locale.dates import write_date, write_time


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "31 Dec 2025, 23:05 UTC"),
        ("es", "31 dic 2025, 23:05 UTC"),
        ("de", "31. Dez. 2025, 23:05 UTC"),
    ],
)
def test_a_moment_is_written_in_utc_in_the_languages_way(language, expected):
    in_berlin = datetime(2026, 1, 1, 0, 5, tzinfo=timezone(timedelta(hours=1)))
    with speaking(voice_of(language)):
        assert write_time(in_berlin) == expected


@pytest.mark.parametrize("language", languages())
def test_no_two_months_are_written_alike(language):
    with speaking(voice_of(language)):
        assert len({write_date(date(2026, month, 1)) for month in range(1, 13)}) == 12
