"""The page reads amounts in its language's way. Code and links read them in one way only."""

import random

import pytest

import bjwidgets as bj
from bjwidgets.core.errors import Refusal
from bjwidgets.core.money import MOST_DOLLARS, format_money
from bjwidgets.core.rule_words import read_rule
from bjwidgets.core.rules import ImpossibleRule
from bjwidgets.core.typed_amount import read_typed_amount
from bjwidgets.locale import Currency, speaking
from bjwidgets.locale.catalogues import languages, voice_of


def read(language, typed):
    with speaking(voice_of(language, Currency.EUR)):
        return read_typed_amount(typed)


@pytest.mark.parametrize("currency", Currency)
@pytest.mark.parametrize("language", languages())
def test_whatever_the_page_writes_reads_back_the_same(language, currency):
    rng = random.Random(2)
    amounts = [rng.randint(0, 10 ** rng.randint(1, 12)) for _ in range(200)]
    with speaking(voice_of(language, currency)):
        for amount in 1, 999, 1000, -1000, MOST_DOLLARS, *amounts:
            written = format_money(amount)
            assert read_typed_amount(written) == amount
            assert read_typed_amount(" ".join(written.split())) == amount
            assert read_typed_amount(format_money(amount, with_cents=True)) == amount


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    "typed", ["25 €", "€25", "£ 25", "25$", "+$25", "25 pts", "25 eur", "25,- €", "\ufeff25\r\n"]
)
def test_any_currency_may_be_named(language, typed):
    assert read(language, typed) == 25


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        *(("de", typed) for typed in ("1.000", "1 000 Pkt", "1000 pkt.", "1.000,00", "1000 Euro")),
        *(("es", typed) for typed in ("1.000 €", "1 000", "1000 puntos")),
        *(("en", typed) for typed in ("1,000", "1 000", "1000.00", "1000 points", "1000 dollars")),
    ],
)
def test_a_thousand_is_read_in_the_languages_way(language, typed):
    assert read(language, typed) == 1000


@pytest.mark.parametrize(
    ("language", "typed", "readings"),
    [
        ("de", "1,000 €", "1 € oder 1.000 €"),
        ("de", "25.00", "25 € oder 2.500 €"),
        ("es", "1,500", "1,50 € o 1.500 €"),
        ("en", "1.000", "€1 or €1,000"),
        ("en", "25,00", "€25 or €2,500"),
    ],
)
def test_an_amount_with_two_readings_is_asked_about(language, typed, readings):
    with pytest.raises(Refusal) as caught:
        read(language, typed)
    assert readings in " ".join(str(caught.value).split())


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (" ", "fehlt"),
        ("2,5", "ganze Zahl"),
        ("9" * 13, "zwischen"),
        *((bad, "kein Betrag") for bad in ("€", "2€5", "2 5", "25 Äpfel", "9" * 100_000)),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_whole_amount_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read("de", typed)


@pytest.mark.parametrize("language", languages())
def test_links_and_code_are_read_alike_in_every_language(language):
    with speaking(voice_of(language, Currency.EUR)):
        assert bj.Rules(bankroll=read_rule("bankroll", "$5,000")).bankroll == 5000
        for refused in "5.000", "500 €":
            with pytest.raises(ImpossibleRule):
                bj.Rules(bankroll=read_rule("bankroll", refused))


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("word", ["", "abc", "5.000", "2.5", "9" * 13, "0", "2000"])
def test_a_rules_reason_in_points_names_no_money_and_no_field(language, word):
    with speaking(voice_of(language, Currency.POINTS)):
        with pytest.raises(ImpossibleRule) as caught:
            bj.Rules(min_bet=word)
        reason = caught.value.reason.lower()
    assert not any(each in reason for each in ("$", "dollar", "dólar", "_"))
