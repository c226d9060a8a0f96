"""The page makes plain why a Charlie won, and says nothing of it in a game without the rule."""

import pytest

import bjwidgets as bj
from bjwidgets.session.sheet import rows
from bjwidgets.training.course.findings import findings_for
from bjwidgets.training.judge import Basis
from bjwidgets.ui.text import coach_text, course_text, history_text
from tests.strategies import dealt

FIFTEEN_AGAINST_20 = "2 10 3 10 4 2 4s"
THREE_HITS = ("Hit", "Hit", "Hit")


@pytest.fixture
def play(show):
    """Give a function that deals a stack with a bet of $10 each, and presses some buttons."""

    def play_(stack, *buttons, players=("Ada",), charlie=5, **rules):
        screen = show(bj.Table(bj.Rules(charlie=charlie, **rules), players, stack=stack))
        for name in players:
            screen.table.bet(name, 10)
        screen.click("Deal", *buttons)
        return screen

    return play_


@pytest.mark.parametrize(("cards", "name"), [(5, "Five"), (6, "Six"), (7, "Seven")])
def test_a_charlie_is_named_on_the_felt_and_in_history(play, cards, name):
    screen = play(f"{FIFTEEN_AGAINST_20} A 2", *["Hit"] * (cards - 2), charlie=cards)
    assert f"{cards}-card Charlie wins" in screen.text("bj-print")
    assert f"{name}-card Charlie Win +$10" in screen.text("bj-seats")
    assert f"{cards} cards and no bust! Ada wins $10." in screen.text("bj-status")
    screen.click("History")
    assert f"{name}-card Charlie" in screen.text("bj-panel")
    screen.click("How to play")
    assert f"reaches {cards} cards without busting" in screen.text("bj-prose")


def test_without_the_rule_five_cards_are_only_a_total(play):
    screen = play(FIFTEEN_AGAINST_20, *THREE_HITS, "Stand", charlie=None)
    screen.click("How to play")
    assert "15 Lose" in screen.text("bj-seats")
    assert "Charlie" not in screen.text("bj-table")


def test_a_bust_on_the_last_card_is_no_charlie(play):
    screen = play("2 10 3 10 4 3 10", *THREE_HITS)
    assert "22 Bust" in screen.text("bj-seats")
    assert "Charlie" not in screen.text("bj-status")


def test_a_charlie_is_announced_before_the_next_player_and_at_the_end(play):
    screen = play("2 10 10 3 9 10 4 2 4s", *THREE_HITS, players=("Ada", "Bo"))
    assert "Ada draws the 4 of spades for a Charlie." in screen.text("bj-status")
    screen.click("Stand")
    assert "Dealer has 20, but a Charlie wins." in screen.text("bj-status")
    assert "Charlie Win +$10" in screen.text("bj-seats")
    assert "Five-card" not in screen.text("bj-seats")


def test_the_page_says_why_a_charlie_lost(play):
    screen = play("2 10 3 A 4 2 4", *THREE_HITS, dealer_peeks=False)
    assert "Dealer has blackjack, which beats a Charlie. Ada loses $10." in screen.text("bj-status")
    screen.click("How to play")
    assert "wins unless the dealer has blackjack" in screen.text("bj-prose")


def test_a_replay_ends_on_the_charlie(play):
    screen = play(FIFTEEN_AGAINST_20, *THREE_HITS)
    screen.click("History", "Replay")
    assert "Charlie" not in screen.text("bj-seats")
    screen.click("Next", "Next", "Next")
    assert "Five-card Charlie" in screen.text("bj-seats")


def test_a_notebook_names_a_charlie_and_a_spreadsheet_has_it_as_a_win():
    (round_,) = dealt(FIFTEEN_AGAINST_20, "hit", "hit", "hit", charlie=5).history
    assert "Five-card Charlie · win +$10" in round_._repr_svg_()
    (row,) = rows(round_)
    assert (row.total, row.dealer_total, row.outcome, row.net) == (15, 20, "win", 10)


def test_the_course_says_where_its_rules_of_thumb_stop():
    ending = course_text.ending(findings_for(bj.Rules(charlie=5)))
    assert "a hit can beat the rules of thumb" in ending[-1]


def test_a_phone_says_what_standing_by_the_chart_gives_up():
    (round_,) = dealt("A 10 2 10 3 3", "hit", "hit", "stand", charlie=5).history
    remark = coach_text.remark_after(round_.decisions[-1], Basis(), label="", tells_count=True)
    assert "✓ Stand" in remark.in_short
    assert "But this near a Charlie, a hit is $" in remark.in_short


@pytest.mark.parametrize(
    ("charlie", "is_exact", "whose"),
    [(5, False, "the chart's play"), (5, True, "correct play"), (None, False, "correct play")],
)
def test_history_says_whose_edge_it_gives(charlie, is_exact, whose):
    causes = history_text.causes([], 0.01, bj.Rules(charlie=charlie), Basis(is_exact))
    assert f"is what {whose} loses" in causes
