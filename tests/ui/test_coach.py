"""The coach, the chart, practice and bots at the table."""

import re
import subprocess
import sys

import ipywidgets as w
import pytest

import bjwidgets as bj
from bjwidgets.core.errors import Refusal
from bjwidgets.storage.progress import progress_of
from bjwidgets.training import drill
from bjwidgets.ui.browser.long_work import BackgroundWork
from tests.strategies import dealt

# The chart hits 16 against a 10, but this 16 has used up small cards, so standing is better.
CLOSE_CALL = "4 9 5 10 7 K"


def test_the_page_needs_no_numpy_until_it_is_asked_for_odds():
    code = "import sys, bjwidgets as bj; bj.play(); print({'numpy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_coach_is_off_then_before_then_after(show):
    screen = show(dealt("10 9 6 10 K"))
    assert screen.find("bj-coach") == []
    screen.click("Coach: off")
    said = screen.text("bj-coach")
    assert "Surrender on 16 against a 10" in said
    assert (
        "Average gain on this $10 bet ★ Surrender −$5.00 Hit −$5.35 Stand −$5.41 Double −$10.69"
        in said
    )
    assert "A hit busts 61%" in said
    assert "bust 23%" in said
    screen.click("Coach: before")
    assert "$" not in screen.text("bj-coach")
    screen.click("Double")
    assert "✗ Double on 16 against a 10 cost $5.69" in screen.text("bj-coach")


def test_the_charts_play_is_a_mistake_only_on_request(show):
    screen = show(dealt(CLOSE_CALL, "hit", surrender=False, bets={"Ada": 100}))
    screen.click("Coach")
    assert "The chart says hit, but with the cards seen so far stand is" in screen.text("bj-coach")
    screen.click("Hit", "History")
    assert "✓ Hit" in screen.text("bj-coach")
    assert "✗" not in screen.text("bj-item")
    screen.click("Settings")
    screen.fill("Judge me by", "The exact shoe")
    screen.click("History")
    assert "✗ Hit on 16 against a 10 cost" in screen.text("bj-coach")
    assert "✗ Hit on 16 against a 10 cost" in screen.text("bj-item")


@pytest.mark.parametrize(
    ("stack", "reason"),
    [
        ("10 9 9 2", "Stand on 19 against a 2. Standing wins 63% of the time and loses 24%."),
        ("10 9 4 10", "only if the dealer busts, 23% of the time. A hit busts 46%, but still"),
        ("9 9 9 7", "Two hands that each start with a 9 are worth $0.31 less than standing."),
        ("6 9 4 10", "Doubling gets just one card, and that does not make you the favourite."),
        ("8 9 8 10", "still lose on average, but $0.60 less than hitting does."),
    ],
)
def test_the_reason_is_about_what_a_learner_would_do_instead(show, stack, reason):
    screen = show(dealt(stack))
    screen.click("Coach")
    assert reason in screen.text("bj-coach").replace(" .", ".")


def test_a_replay_is_coached_like_the_game(show):
    screen = show(dealt("10 9 9 2 K", "hit"))
    screen.click("Coach", "History", "Replay")
    assert screen.text("bj-advice").startswith("Stand on 19")
    screen.click("Next")
    assert screen.text("bj-advice").startswith("✗ Hit")


def test_the_second_of_two_mistakes_is_coached_when_it_is_the_one_asked_for(visit):
    screen = visit(query="rules=vegas&rounds=1&seed=153")  # 13 against a 4, and a hit makes 18
    screen.fill("Name", "Ada")
    screen.click("Start", "Deal", "Hit", "Hit")
    assert re.search("Hit on 18 .* Hit on 13 ", screen.text("bj-scorecard"))

    screen.click("Replay 1")  # the first such button is the costlier mistake's
    assert screen.text("bj-advice").startswith("Stand on 18 against a 4")
    asked_for = screen.text("bj-coach")
    screen.click("Next")
    assert screen.text("bj-advice").startswith("✗ Hit on 18 against a 4")
    screen.click("Back")
    assert screen.text("bj-coach") == asked_for

    # From the first mistake, the next step still gives the verdict on it.
    screen.click("Return to scorecard")
    buttons = [each for each in screen.walk() if isinstance(each, w.Button)]
    _costlier, first_mistake = [each for each in buttons if each.description == "Replay 1"]
    first_mistake.click()
    assert screen.text("bj-advice").startswith("Stand on 13 against a 4")
    screen.click("Next")
    assert screen.text("bj-advice").startswith("✗ Hit on 13 against a 4")


def test_a_result_is_split_into_the_game_mistakes_and_luck(show):
    screen = show(dealt("10 9 6 10 5", "double", bets={"Ada": 100}))
    screen.click("History")
    assert "✗ Double on 16 against a 10 cost $56.94" in screen.text("bj-item")
    assert "= Result Ada −$0.09 −$56.94 +$257.03 +$200.00" in screen.text("bj-totals")
    assert "Luck is the rest" in screen.text("bj-totals")


@pytest.mark.parametrize("clicks", [(), ("Coach",)])
def test_a_mistake_that_did_not_end_the_hand_is_named(show, clicks):
    line = r"✗ Hit on 13 against a 6 cost \$0.\d\d on average; the right play was stand\."
    screen = show(dealt("10 10 3 6 4 K"))
    screen.click(*clicks, "Hit")
    assert bool(re.search(line, screen.text("bj-coach"))) == bool(clicks)
    screen.click("Stand", "History")
    assert re.search(line, screen.text("bj-item"))
    screen.click("Replay", "Next")
    assert re.match(line, screen.text("bj-advice"))
    screen.click("Next")
    assert "✗" not in screen.text("bj-coach")


def test_history_says_that_it_is_working_until_mistakes_are_marked(show, monkeypatch):
    waiting = []
    monkeypatch.setattr(BackgroundWork, "start", lambda self, work: waiting.append((self, work)))
    screen = show(dealt("10 9 9 2 K", "hit"))
    screen.click("History")
    assert "Still working" in screen.text("bj-history")
    [(background, work)] = waiting
    background._deliver(work())
    assert "Still working" not in screen.text("bj-history")
    assert "✗ Hit" in screen.text("bj-history")


def test_the_chart_marks_a_fresh_bankroll_and_a_return(show):
    table = dealt("10 10 7 10 " * 3, "stand", bankroll=10)

    def lose_a_round():
        table.bet("Ada", 5)
        table.deal()
        table.act("stand")

    table.rebuy("Ada")
    lose_a_round()
    table.leave("Ada")
    table.join("Ada")
    lose_a_round()
    screen = show(table)
    screen.click("History")
    assert "◆ Fresh bankroll after round 1 ▲ Back at the table after round 2" in screen.text(
        "bj-totals"
    )


def test_insuring_a_natural_is_even_money_only_at_three_to_two(show):
    screen = show(dealt("A 9 K A", base=bj.VEGAS))
    screen.click("Coach")
    assert "★ Decline +$10.39 Even money +$10.00" in screen.text("bj-coach")
    assert "Ada: even money, a sure $10?" in screen.text("bj-status")
    screen.click("Insure: even money")
    assert "✗ Even money on a blackjack against an ace cost $0.39" in screen.text("bj-coach")
    assert screen.table.balance("Ada") == 1010
    screen = show(dealt("A 9 K A", base=bj.VEGAS, blackjack_pays="6:5"))
    screen.click("Coach")
    assert "even money" not in (screen.text("bj-coach") + screen.text("bj-status")).lower()
    assert screen.control("Insure").description == "Insure"


@pytest.mark.parametrize("clicks", [("Coach", "Coach", "Coach"), ("Deal", "Stand")])
def test_a_first_visit_is_told_of_the_coach_until_it_is_tried_or_a_round_ends(visit, clicks):
    screen = visit(query="seed=42")
    assert screen.find("bj-tip") == []
    screen.send("hello", id="ada", url="", is_new=True)
    assert "Press Coach" in screen.text("bj-tip")
    screen.click(*clicks)
    assert screen.find("bj-tip") == []


def test_the_coach_cannot_see_the_hole_card(show):
    def said(hole):
        screen = show(dealt(f"8s {hole} 8h Ad", "decline", base=bj.VEGAS))
        screen.click("Coach", "Settings")
        screen.fill("Count", "Shown")
        return screen.markup("bj-coach")

    assert said("2c") == said("9d")
    assert "Running count <b>−1</b>" in said("2c")


def test_the_rules_editor_shows_the_edge(show):
    screen = show()
    screen.click("House rules")
    assert "House edge: 0.08%" in screen.text("bj-edge")
    screen.fill("Blackjack pays", "2:1")
    assert "Player's edge: 2.18%" in screen.text("bj-edge")


def test_the_chart_marks_the_hand_in_turn(show):
    screen = show(dealt("A 10 7 3 2"))

    def marked():
        return re.findall(r"aria-current=true>(\w+)", screen.markup("bj-strategy"))

    screen.click("Chart")
    assert marked() == ["Ds"]
    screen.click("Hit")
    assert marked() == ["S"]
    screen.click("Stand")
    assert marked() == []


def test_practice_is_marked_and_kept_for_the_browser(visit):
    screen = visit()
    screen.click("Practice", "Soft")
    [answers] = screen.find("bj-answers")
    answers.children[-1].click()  # a soft hand is never surrendered
    assert re.match(
        r"Last hand : ✗ Surrender on soft .* the right play was", screen.text("bj-feedback")
    )
    assert screen.control("Deal").tooltip == "Close Practice to play at the table."
    again = visit()
    again.click("Practice")
    assert again.text("bj-score") == "Right so far: Soft 0 of 1"


def test_the_count_quiz(show):
    screen = show(bj.Table(stack="A 9 K 10 " * 5))
    screen.click("Settings")
    screen.fill("Count", "Quiz me")
    assert "Every third round" in screen.text("bj-count")
    screen.click("Deal", "Deal")
    assert screen.find("bj-key-k") == []
    screen.click("Deal")
    screen.fill("Running count", "lots")
    assert "whole number" in screen.notice
    screen.fill("Running count", " −9 ")
    assert "✓ Right: the count is −9" in screen.text("bj-count")
    again = show(screen.table)
    again.click("Settings")
    again.fill("Count", "Quiz me")
    assert again.find("bj-key-k") == []
    screen.click("Deal")
    assert "✓ Right: the count was −9 when asked" in screen.text("bj-count")
    screen.click("Deal")
    assert "✓" not in screen.text("bj-count")
    assert drill.score(progress_of(screen.table._game), "count") == (1, 1)


def test_a_bot_takes_an_empty_seat_and_stays_through_a_reload_and_a_new_game(visit):
    screen = visit()
    screen.click("Add player")
    screen.fill("Who", "Bot: counts cards")
    screen.click("Sit down")
    again = visit()
    again.click("House rules", "New game", "Yes", "Deal")
    assert [(seat.name, seat.bot, bool(seat.hands)) for seat in again.table.view().seats] == [
        ("Counter", "counting 1 2 4 6 8", True),
        ("Player 1", "", True),
    ]


def test_a_faulty_bot_is_reported_at_the_table(show):
    screen = show(bj.Table(players=[bj.Bot("Mine", lambda view: "<b>")], stack="10 10 2 7"))
    screen.click("Deal")
    assert "The bot Mine failed, so it stands. '<b>' is not an action" in screen.notice


def test_odds_that_fail_to_load_leave_the_menus_working(show, monkeypatch):
    def fail(*_arguments, **_options):
        raise Refusal("The odds did not arrive.")

    monkeypatch.setattr("bjwidgets.ui.text.coach_text.remark_before", fail)
    monkeypatch.setattr("bjwidgets.ui.panels.chart.ChartPanel.draw", fail)
    screen = show(dealt("10 9 6 10 K"))
    screen.click("Coach: off", "Chart", "Close", "Games")
    assert "Games" in screen.text("bj-drawer")
    assert screen.control("Coach: before")
    assert screen.notice == "The odds did not arrive."


def closed_card(screen):
    """Return the words that a phone shows until Details is pressed."""
    _, in_short = screen.markup("bj-advice").split('<div class="bj-in-short">')
    return re.sub("<[^>]*>", "", in_short.replace("</p>", " ")).strip()


def test_a_phones_closed_card_tells_of_a_mistake_that_did_not_end_the_hand(show):
    screen = show(dealt("10 9 3 6 2"))
    screen.click("Coach", "Hit")
    slip = r"✗ Hit cost \$0\.\d\d; the chart said stand\. Stand on 15 against a 6\."
    assert re.match(slip, closed_card(screen))
