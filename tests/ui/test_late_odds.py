"""Odds that come late, as on the static site, hold up nothing that can do without them."""

import builtins

import pytest

import bjwidgets as bj
from bjwidgets.site.late_files import NUMPY, LateFiles

#: The first imports, on each way to the odds, that would load NumPy.
NEED_NUMPY = ("bjwidgets.odds", "bjwidgets.challenge.scorecard")


@pytest.fixture
def report_numpy(monkeypatch):
    """Keep the odds away, and give the function that brings news of them."""
    numpy = LateFiles({}, lambda name: None)
    usual_import = builtins.__import__

    def late_import(name, *arguments, **options):
        if name in NEED_NUMPY:
            numpy.require(NUMPY)
        return usual_import(name, *arguments, **options)

    monkeypatch.setattr(builtins, "__import__", late_import)
    return lambda state: numpy.hear(NUMPY, state, lambda: None)


@pytest.mark.parametrize(("news", "cards"), [("arrived", 3), ("late", 2)])
def test_a_bot_waits_for_odds_that_are_coming_and_stands_if_they_are_late(
    show, report_numpy, news, cards
):
    table = bj.Table(players=[bj.BasicBot()], stack="10 10 2 7 8")
    screen = show(table)
    screen.click("Deal")
    assert screen.notice == "Getting the odds ready…"
    assert len(table.history) == 0
    report_numpy(news)
    [played] = table.history
    assert len(played.seats[0].hands[0]) == cards


def test_a_days_score_is_kept_when_the_odds_come_after_its_last_round(visit, report_numpy):
    screen = visit()
    session = screen.widget._controller.session
    session.challenges.start_todays()
    screen.fill("Name", "Ada")
    screen.click("Start")
    while not screen.find("bj-scorecard"):
        if not session.game.view().in_round:
            screen.click("Deal")
        elif "stand" in screen.enabled_moves():
            screen.click("Stand")
        else:
            screen.click("Decline")
    assert "Getting the odds ready" in screen.text("bj-scorecard")
    assert "BJ1-" in screen.text("bj-scorecard")
    assert session.challenges.best_days() == []
    report_numpy("arrived")
    session.poll()
    assert len(session.challenges.best_days()) == 1


def test_a_stored_move_that_waits_for_a_bot_is_made_once(visit, report_numpy):
    screen = visit(query="stack=10,10,10,2,9,7,8")
    screen.table.join(bj.BasicBot(), seat=1)
    screen.click("Deal")
    assert screen.notice == "Getting the odds ready…"
    report_numpy("arrived")
    screen.click("Stand")
    [played] = screen.table.history
    assert [len(seat.hands[0]) for seat in played.seats] == [3, 2]


def test_the_end_of_a_delay_takes_back_its_own_message_and_no_other(show, report_numpy):
    screen = show(bj.Table(players=["Ada", bj.BasicBot()], stack="A 10 10 K 2 7 8"))
    controller = screen.widget._controller
    screen.click("Deal")
    assert screen.notice == "Getting the odds ready…"
    controller.refresh()
    assert screen.notice == ""
    screen.fill("Bet", "500")
    controller.refresh()
    assert "maximum bet" in screen.notice
