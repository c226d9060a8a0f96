"""Numbers are read in the language's way, and never guessed."""

import random
from decimal import Decimal

import pytest

from bjwidgets.locale import speaking, write_number
from bjwidgets.locale.catalogues import languages, voice_of
from bjwidgets.locale.reading import TwoReadings, read_number


def read(language, typed):
    with speaking(voice_of(language)):
        return read_number(typed)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *((typed, "2.5") for typed in ("2,5", "2.5", "+ 2,50", "\ufeff 2.5\r\n")),
        *((typed, "-0.5") for typed in ("-,5", "−0.5", "– 0,500")),
        *((typed, "1000") for typed in ("1000", "1 000", "1\u00a0000", "1\u202f000", "1.000,00")),
        *((typed, "1000000") for typed in ("1.000.000", "1,000,000", "1 000 000.0")),
    ],
)
def test_a_number_with_one_reading_is_taken_in_every_language(language, typed, number):
    assert read(language, typed) == Decimal(number)


@pytest.mark.parametrize(
    ("language", "own", "foreign"),
    [("en", "1,500", "1.500"), ("de", "1.500", "1,500"), ("es", "1.500", "1,500")],
)
def test_only_the_languages_own_mark_parts_the_thousands(language, own, foreign):
    assert read(language, own) == 1500
    with pytest.raises(TwoReadings) as caught:
        read(language, foreign)
    assert (caught.value.smaller, caught.value.larger) == (Decimal("1.5"), 1500)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("typed", ["", "-", ",", "2 5", "1.2.3", "1e3", "nan", "--2", "9" * 41])
def test_what_is_no_number_is_not_read(language, typed):
    assert read(language, typed) is None


@pytest.mark.parametrize("language", languages())
def test_a_written_number_reads_back_the_same(language):
    rng = random.Random(1)
    with speaking(voice_of(language)):
        for _ in range(500):
            size = 10 ** rng.randint(1, 12)
            number = Decimal(rng.randint(-size, size)).scaleb(-rng.randint(0, 2))
            assert read_number(write_number(number)) == number
