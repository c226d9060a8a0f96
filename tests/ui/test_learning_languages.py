"""The course, Practice and the chart in the visitor's language and currency."""

import re

import pytest

import bjwidgets as bj
from bjwidgets.charts.chart_svg import chart_svg
from bjwidgets.locale import Currency, speaking
from bjwidgets.locale.catalogues import languages, voice_of
from tests.ui.test_progress import answer, session_of, view_on_show

TRANSLATED = languages()[1:]
#: The rules that take the most words to state.
WORDIEST = bj.Rules(
    double="9-11",
    double_after_split=False,
    hit_split_aces=True,
    surrender=True,
    surrender_against_ace=False,
    dealer_peeks=False,
    original_bets_only=True,
    charlie=7,
)


def change_to(screen, language, currency=Currency.USD):
    """Change the voice without leaving the panel that is open."""
    controller = screen.widget._controller
    controller._make.hear(lambda: session_of(screen).choose(language=language, currency=currency))


def test_the_hand_in_practice_and_the_last_verdict_follow_the_language(show):
    screen = show()
    screen.click("Practice")
    answer(screen, is_right=False)
    hand = view_on_show(screen)
    verdict = screen.text("bj-feedback")

    change_to(screen, "de", Currency.EUR)
    assert view_on_show(screen) is hand
    assert "Du (Einsatz 10 €)" in " ".join(screen.text("bj-drill").split())
    assert screen.text("bj-feedback").startswith("Letzte Hand")
    assert "$" not in screen.text("bj-practice")

    change_to(screen, "en")
    assert screen.text("bj-feedback") == verdict


def test_a_final_test_goes_on_in_another_language(show):
    screen = show()
    screen.click("Practice", "Final test")
    answer(screen, is_right=True)
    hand = view_on_show(screen)
    change_to(screen, "es")
    assert view_on_show(screen) is hand
    assert screen.text("bj-score") == "Mano 2 de 40."
    assert screen.text("bj-feedback").startswith("Acierta 38 de 40")


def test_the_course_names_the_button_that_is_on_show_after_a_change_of_language(visit):
    screen = visit(query="learn=yes")
    screen.click("Las Vegas", "Deal", "Hit", "Hit")
    change_to(screen, "de")
    assert screen.text("bj-course-heading") == "1 von 8: Das Ziel"
    [label] = re.findall("Drücke <b>(.*?)</b>", screen.markup("bj-course-words"))
    screen.click(label)
    assert screen.text("bj-course-words").startswith("✓ Richtig.")


def test_the_pages_to_print_follow_the_voice_but_a_programs_chart_does_not(show, tmp_path):
    screen = show()
    screen.click("Chart")
    change_to(screen, "de", Currency.POINTS)
    [printing] = screen.find("bj-printing")
    _buttons, pages = printing.children
    titles = re.findall("<title>(.*?)</title>", pages.value)
    assert titles == ["Strategietabelle für Einundzwanzig", "Arbeitsblatt Einundzwanzig"]
    assert "doppeln, sonst ziehen" in screen.text("bj-strategy")

    chart = bj.basic_strategy(bj.Rules())
    chart.to_svg(tmp_path / "chart.svg")
    assert "Blackjack strategy chart" in (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert "double or else hit" in chart._repr_html_()


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("blank", [False, True])
def test_the_smallest_print_is_eight_points_or_more_in_each_language(language, blank):
    with speaking(voice_of(language, Currency.POINTS)):
        page = chart_svg(bj.basic_strategy(WORDIEST), WORDIEST, blank=blank)
    printed_height, drawn_height = re.search(
        r'height="(\d+)pt" viewBox="0 0 \d+ (\d+)', page
    ).groups()
    smallest = min(map(float, re.findall(r'font-size="([\d.]+)"', page)))
    assert smallest * int(printed_height) / int(drawn_height) >= 8
