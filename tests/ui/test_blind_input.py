"""An input counts only if its control still means what it did on the player's screen."""

import ipywidgets as w

import bjwidgets as bj
from tests.strategies import dealt

LATE = "The table had changed"


def test_of_three_hits_made_on_one_picture_only_the_first_counts(show):
    screen = show(dealt("2 10 3 7 4 5 6"))
    screen.catch_up()
    screen.click("Hit", "Hit", "Hit")
    assert screen.table.view().hand.total == 9
    assert LATE in screen.notice
    screen.catch_up()
    screen.click("Hit")
    assert screen.table.view().hand.total == 14
    assert screen.notice == ""


def test_a_move_from_code_makes_a_click_late(show):
    screen = show(dealt("10 10 9 9 9 8", bets={"Ada": 5, "Bo": 5}))
    screen.catch_up()
    screen.table.act("stand")
    screen.click("Stand")
    assert screen.table.turn == "Bo"


def test_chips_a_typed_bet_and_deal_all_count_on_one_picture(show):
    screen = show(bj.Table(stack="A 9 K 8"))
    screen.catch_up()
    screen.click("Clear")
    screen.type("Bet", "3")
    screen.click("Add $5", "Add $25", "Deal", "Deal")
    assert [done.seats[0].hands[0].bet for done in screen.table.history] == [33]
    assert screen.table.view().round == 1


def test_a_bet_typed_for_one_seat_is_not_placed_for_another(show):
    screen = show(bj.Table(players=["Ada", "Bo"]))
    screen.catch_up()
    screen.click("Bo")
    screen.type("Bet", "20")
    screen.click("Clear")
    assert [(seat.bet, seat.last_bet) for seat in screen.table.view().seats] == [(0, 5)] * 2
    assert screen.control("Bet", w.Text).value == "$5"


def test_no_question_is_answered_before_it_is_seen(visit):
    screen = visit()
    screen.click("Add $5", "House rules")
    screen.catch_up()
    first = screen.table
    screen.click("New game", "Yes")
    assert screen.table is first
    screen.catch_up()
    screen.click("Yes", "Games")
    screen.catch_up()
    screen.click("Delete", "Yes")
    assert len(screen.find("bj-item")) == 1
    screen.click("Edit Player 1")
    screen.catch_up()
    screen.click("Leave", "Yes")
    assert screen.table.players == ("Player 1",)


def test_one_practice_answer_for_each_hand_seen(show):
    screen = show()
    screen.click("Practice")
    screen.catch_up()
    [answers] = screen.find("bj-answers")
    answers.children[0].click()
    answers.children[0].click()
    progress = screen.widget._controller.session.learning.scores()
    asked = [times for name, times in progress.items() if name.startswith("asked")]
    assert sum(asked) == 1


def test_news_outlives_an_input_made_before_it_was_shown(visit):
    screen = visit(query="rules=reno")
    screen.send("seen", picture=-1)
    screen.click("Add $5")
    assert "reno" in screen.notice
    screen.catch_up()
    screen.click("OK")
    assert screen.notice == ""
