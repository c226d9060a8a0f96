"""The learner's record as Practice and Chart show it."""

import re
from collections import Counter
from datetime import date, timedelta

import ipywidgets as w
import pytest

import bjwidgets as bj
from bjwidgets.training.final_test import HANDS, PASS_MARK
from bjwidgets.training.record import Day
from bjwidgets.training.standing import Standing
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.text.days_chart import days_chart

CHART = bj.basic_strategy(bj.Rules())


def session_of(screen):
    return screen.widget._controller.session


def view_on_show(screen):
    panel = screen.widget._controller._drawer.panel._panel
    drill = panel._test._drill if screen.find("bj-final-test") else panel._basic
    return drill._hand.view


def answer(screen, *, is_right):
    """Play the hand on show, by the chart or against it."""
    best = CHART.play(view_on_show(screen))
    wrong = "stand" if best == "hit" else "hit"
    label = best if is_right else wrong
    [answers] = screen.find("bj-answers")
    [button] = [each for each in answers.children if each.description == label.title()]
    button.click()


def cells_by_mark(screen):
    return Counter(re.findall(r'class="bj-spoken"> (\w+)', screen.markup("bj-strategy")))


def question_on_show(screen):
    """Name the drill's question as a list of hands to work on does."""
    hand, dealer = re.findall("<b>(.*?)</b></figcaption>", screen.markup("bj-drill"))
    card = {"Ace": "an ace", "8": "an 8"}.get(dealer, f"a {dealer}")
    return f"{hand} against {card}"


def test_a_beginner_has_no_menu_and_no_figures_before_the_first_answer(show):
    screen = show()
    screen.click("Practice")
    [panel] = screen.find("bj-practice")
    assert not [each for each in screen.walk(panel) if isinstance(each, w.Dropdown)]
    assert not screen.find("bj-standing")
    screen.click("Progress")
    assert screen.text("bj-standing").startswith("Play a few hands")
    assert screen.control("Download").disabled
    assert screen.control("Reset").disabled


def test_practice_and_chart_give_the_same_two_lines_and_mark_the_hand_that_was_missed(show):
    screen = show()
    screen.click("Practice")
    answer(screen, is_right=False)
    lines = screen.text("bj-standing")
    standing = session_of(screen).learning.standing(screen.table.rules)
    assert lines.startswith("You know 0 of the 280 hands")
    assert f"about ${standing.cost * 10:.0f} in 100 rounds of $10." in lines

    screen.click("Chart")
    assert cells_by_mark(screen) == {}
    screen.fill("Show what I know", True)
    assert screen.text("bj-standing") == f"{lines} Known Shaky Unseen"
    assert cells_by_mark(screen) == {"Shaky": 1, "Unseen": 279}


def test_a_newcomer_is_offered_the_course_above_the_figures(show):
    screen = show()
    screen.click("Practice")

    def is_course_first():
        [panel] = screen.find("bj-practice")
        [offer] = screen.find("bj-course-offer")
        [figures] = screen.find("bj-standing")
        return panel.children.index(offer) < panel.children.index(figures)

    for _ in range(19):
        answer(screen, is_right=True)
    assert is_course_first()
    answer(screen, is_right=True)
    assert not is_course_first()


def test_practice_waits_for_the_odds_without_working_them_out_itself(show, monkeypatch):
    started = []
    monkeypatch.setattr(BackgroundWork, "start", lambda self, work: started.append((self, work)))
    screen = show(bj.Table(bj.Rules(decks=5)))
    screen.click("Practice")
    assert screen.text("bj-feedback").startswith("Working out")
    assert not screen.find("bj-answers")
    screen.click("Soft")
    [(background, work)] = started
    background._submit(work)
    screen.click("Progress", "Back to the hands")
    assert question_on_show(screen).startswith("Soft")


@pytest.mark.parametrize(
    ("misses", "verdict"),
    [(HANDS - PASS_MARK, "✓ You are ready."), (HANDS - PASS_MARK + 1, "You are not ready yet.")],
)
def test_the_final_test_keeps_its_verdicts_until_the_end(show, misses, verdict):
    screen = show()
    screen.click("Practice", "Final test")
    instructions = screen.text("bj-feedback")
    missed = []
    right_plays = {}
    for number in range(HANDS):
        assert screen.text("bj-score") == f"This is hand {number + 1} of {HANDS}."
        assert screen.text("bj-feedback") == instructions
        assert not screen.find("bj-standing")
        if number < misses:
            missed.append(question_on_show(screen))
            right_plays[missed[-1]] = CHART.play(view_on_show(screen))
        answer(screen, is_right=number >= misses)
    result = screen.text("bj-readiness")
    assert result.startswith(f"{verdict} You played {HANDS - misses} of {HANDS} hands right")

    listed = re.findall("<p>(.*?)</p>", screen.markup("bj-gaps"))
    assert sorted(listed) == sorted(missed)
    told = re.findall("The right play is to <b>(.*?)</b>", screen.markup("bj-gaps"))
    assert told == [right_plays[hand] for hand in listed]
    screen.find("bj-item")[1].children[-1].click()
    assert question_on_show(screen) == listed[1]
    answer(screen, is_right=True)
    assert question_on_show(screen) == listed[0]

    screen.click("Final test")
    assert screen.text("bj-readiness") == result
    screen.click("Take it again")
    assert screen.text("bj-score").startswith("This is hand 1 of")


def test_the_final_test_deals_two_cards_whatever_the_record_says(show, monkeypatch):
    monkeypatch.setattr(Standing, "needs_second_choice", lambda _standing, _cell: True)
    screen = show()
    screen.click("Practice", "Final test")
    for _ in range(HANDS):
        assert len(view_on_show(screen).hand) == 2
        answer(screen, is_right=True)


def test_a_final_test_waits_while_practice_is_closed_and_can_be_left(show):
    screen = show()
    screen.click("Practice", "Final test")
    answer(screen, is_right=True)
    screen.click("Close", "Practice")
    assert screen.text("bj-score").startswith("This is hand 2 of")
    screen.click("Leave the test")
    assert "1 of 1" in screen.text("bj-score")
    screen.click("Final test")
    assert screen.text("bj-score").startswith("This is hand 1 of")


def test_a_record_is_downloaded_reset_after_a_question_and_opened_elsewhere(visit, monkeypatch):
    ada = visit("ada")
    ada.click("Practice", "Soft")
    answer(ada, is_right=False)
    ada.click("Progress")
    assert "you got 0 of 1 right" in ada.markup("bj-days")
    downloads = []
    [bridge] = ada.find("bj-bridge")
    monkeypatch.setattr(bridge, "download", lambda _name, data: downloads.append(data))
    ada.click("Download", "Reset", "Keep it")
    lines = ada.text("bj-standing")
    assert lines.startswith("You know")
    ada.click("Reset", "Yes, reset")
    assert ada.text("bj-standing").startswith("Play a few hands")

    bo = visit("bo")
    bo.click("Practice", "Progress")
    bo.send("record file", *downloads)
    assert "has been added" in bo.text("bj-record")
    assert bo.text("bj-standing") == lines


@pytest.mark.parametrize("data", [b"", b"\xff\x00", b'{"a": 1}'])
def test_a_bad_file_is_refused_and_loses_nothing(visit, data):
    screen = visit()
    screen.click("Practice")
    answer(screen, is_right=True)
    screen.click("Progress")
    before = session_of(screen).learning.to_file()
    screen.send("record file", data)
    assert "file" in screen.notice
    assert "has been added" not in screen.text("bj-record")
    assert "Something went wrong" not in screen.notice
    assert session_of(screen).learning.to_file() == before


def test_the_plot_has_a_bar_to_scale_for_each_of_the_last_fourteen_days():
    first = date(2025, 3, 1)
    days = [
        Day(date=first + timedelta(n), asked=60, right=50, share_known=n / 40, cost=1.0)
        for n in range(21)
    ]
    plot = days_chart(days)
    heights = [float(each) for each in re.findall(r'height="([\d.]+)"', plot)]
    assert heights == [4.0 * n for n in range(7, 21)]
    assert ">50%</text>" in plot
    assert ">Day</text>" in plot
    assert "On 21 Mar 2025 you got 50 of 60 right, and knew 50% of the hands." in plot
