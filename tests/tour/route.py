"""The tour of every screen. Each leg is given `visit`, which opens a link as a named visitor."""

import re

from bjwidgets.challenge.result_code import write_code
from bjwidgets.session.address import read_query
from bjwidgets.session.room import COUNTDOWNS
from bjwidgets.training.course.lessons import CourseStage
from bjwidgets.training.final_test import HANDS
from tests.challenge.students import played, timid

TABS = [
    "Chart",
    "Practice",
    "History",
    "Invite",
    "How to play",
    "House rules",
    "Games",
    "Settings",
]
# A mistake and a bust, even money, a surrender, and a soft hand that pushes.
ONE_PLAYER = "10s,9c,3d,6h,2s,Kd, As,7c,Kh,Ah, 10d,9s,6d,Ks, Ad,8c,7d,10h"
# The dealer shows an ace. Seat 1 splits to four hands, and the others get a natural, a pair, 11
# and 16.
FIVE_SEATS = "8s,As,9s,5s,10s,7c, 8h,Ks,9h,6s,6h,Ah, 8d,8c,3s,10h,Jh,Ad,4s"
MOST_STEPS = 300


def link(stack, **rules):
    cards = stack.replace(" ", "")
    return "&".join([f"stack={cards}", *(f"{name}={value}" for name, value in rules.items())])


def listed(faults):
    """Write out some faults, which are given with the first screen that had each."""
    return "\n".join(f"[{screen}] {fault}" for fault, screen in faults.items())


def hurry(visitor):
    visitor.press("Settings")
    visitor.choose("Pace", "Instant")
    visitor.press("Close")


def finish_round(visitor):
    while visitor.controls("bj-stand") or visitor.controls("bj-decline"):
        visitor.press_in("bj-stand" if visitor.controls("bj-stand") else "bj-decline")


def one_player(visit):
    ada = visit("ada", link(ONE_PLAYER, seed=1, insurance="yes", decks=6))
    ada.look("a first visit")
    hurry(ada)
    assert len(ada.texts("bj-opener")) == len(TABS), "the tour must visit every tab"
    ada.press("More")
    ada.look("the menu")
    for tab in TABS:
        ada.press(tab, within="bj-tabs")
        ada.look(f"{tab}, before any play")
    ada.press("Close")
    _hands_with_a_coach(ada)
    _history(ada)
    _practice(ada)
    _counting(ada)
    _rules_and_games(ada)


def _hands_with_a_coach(ada):
    for typed in "?", "1", "5000":
        ada.fill_in("bj-amount", typed)
        ada.look(f"a bet of {typed} is refused")
    ada.fill_in("bj-amount", "25")
    ada.press_in("bj-deal")
    ada.look("a hand")
    ada.press("Chart")
    ada.look("Chart in mid-hand")
    ada.press("Close")
    ada.press_in("bj-coach-button")
    ada.look("the coach before a move")
    ada.press_in("bj-hit")
    ada.look("the coach after a slip")
    ada.press_in("bj-why")
    ada.look("the coach's details")
    ada.press_in("bj-why")
    ada.press_in("bj-hit")
    ada.look("a bust")
    ada.press_in("bj-deal")
    ada.look("even money")
    ada.press_in("bj-insure")
    ada.look("a blackjack")
    ada.press_in("bj-coach-button")
    ada.press_in("bj-deal")
    ada.look("the coach waits for the move")
    ada.press_in("bj-surrender")
    ada.look("a surrender")
    ada.press_in("bj-deal")
    ada.press_in("bj-stand")
    ada.look("a push")
    for _ in range(5):  # enough rounds for History to have two pages
        ada.press_in("bj-deal")
        finish_round(ada)


def _history(ada):
    ada.press("History")
    ada.look("History")
    ada.fill("Go to round", "99")
    ada.look("no such round")
    ada.press("Older")
    ada.look("History's oldest round")
    ada.press_in("bj-round")
    ada.look("a replay")
    while ada.controls("bj-key-right"):
        ada.press_in("bj-key-right")
        ada.look("a step of a replay")
    ada.press_in("bj-return")


def _practice(ada):
    ada.press("Practice")
    for place in range(2):
        ada.press_in("bj-answers", place)
        ada.look("a verdict in Practice")
    ada.press("Final test")
    ada.look("the final test")
    for _ in range(HANDS):
        ada.press_in("bj-answers")
    ada.look("the final test's result")
    ada.press("Back to the hands", "Progress")
    ada.look("Progress")
    ada.press("Reset")
    ada.look("the question before a reset")
    ada.press("Chart")
    ada.fill("Show what I know", True)
    ada.look("Chart with what is known")


def _counting(ada):
    ada.press("Settings")
    ada.choose("Coach", "Before the move")
    ada.choose("Count", "Shown")
    ada.choose("Index plays", "The best 18")
    ada.choose("Judge me by", "The indices")
    ada.look("a counter's Settings")
    ada.press("Close")
    ada.press_in("bj-deal")
    ada.look("the count")
    finish_round(ada)
    ada.look("the count after a move")
    ada.press("Chart", "Indices")
    ada.look("the indices")
    ada.press("History")
    ada.look("a counter's History")
    ada.press("Practice")
    ada.press_in("bj-switch", 1)
    ada.look("the drill of index plays")
    ada.press_in("bj-answers")
    ada.look("a verdict on an index play")
    ada.press_in("bj-switch", 2)
    ada.look("the counting drill")
    ada.press_in("bj-exercise")
    ada.look("a run of cards")
    ada.wait_until(lambda: ada.controls("bj-ask"), "question")
    for screen in "the running count is asked", "the true count is asked":
        ada.look(screen)
        ada.fill_in("bj-ask", "3")
    ada.look("a run is marked")
    ada.choose("Count", "Quiz me")
    ada.look("Practice explains the quiz")
    ada.press("Close")
    while not ada.controls("bj-key-k"):  # it is asked during a hand, and a blackjack has none
        ada.press_in("bj-deal")
    ada.look("the quiz")
    ada.fill_in("bj-key-k", "3")
    ada.look("the quiz's verdict")
    finish_round(ada)
    ada.press("Settings")
    ada.choose("Count", "Hidden")
    ada.choose("Index plays", "Off")
    ada.choose("Judge me by", "The exact shoe")
    ada.press("Close")
    ada.look("the coach goes by the exact shoe")


def _rules_and_games(ada):
    ada.press("House rules")
    ada.press_in("bj-preset", 1)
    ada.look("other rules")
    ada.press("New game")
    ada.look("the question before a new game")
    if ada.can_press("New game"):  # a change of language takes this question back
        ada.press("New game")
    ada.press_in("bj-question")
    ada.look("a new game")
    ada.press("Games")
    ada.look("Games")
    ada.press("Delete")
    ada.look("the question before deleting")


def five_seats(visit):
    ada = visit("bo", link(FIVE_SEATS, seed=1, insurance="yes", bankroll=500))
    hurry(ada)
    ada.press("Add player")
    ada.look("the form of a free seat")
    ada.fill("Name", "")
    ada.press("Sit down")
    ada.look("a name is refused")
    ada.fill("Name", "Bo")
    ada.press("Sit down")
    ada.press_in("bj-edit")
    ada.look("the form of a taken seat")
    ada.press("Leave the table")
    ada.look("the question before leaving")
    ada.press("Keep the seat", "Cancel")
    for bot in "Bot: basic strategy", "Bot: counts cards", "Bot: copies the dealer":
        ada.press("Add player")
        ada.choose("Who", bot)
        ada.press("Sit down")
    ada.look("five seats")
    ada.press_in("bj-deal")
    ada.look("insurance")
    ada.press_in("bj-insure")
    ada.press_in("bj-decline")
    for hands in 2, 3, 4:
        ada.press_in("bj-split")
        ada.look(f"{hands} hands")
    ada.press_in("bj-coach-button")
    ada.press_in("bj-double")
    ada.look("the coach at a full table")
    finish_round(ada)
    ada.look("five results")
    ada.press("History")
    ada.look("five players' History")


def course(visit):
    ada = visit("cy", "learn=yes&rules=classic")
    hurry(ada)
    ada.look("the course's welcome")
    ada.press("Las Vegas")
    headings = set()
    for _ in range(MOST_STEPS):
        [heading] = ada.texts("bj-course-heading")
        headings.add(heading)
        ada.look(f"the course, stage {len(headings)}")
        if ada.controls("bj-course-main"):
            break
        _take_a_step(ada)
    assert len(headings) == len(CourseStage) - 1  # the welcome came before
    ada.press_in("bj-course-main")
    ada.look("Practice after the course")


def _take_a_step(ada):
    """Deal, or else try each play in turn until the card stops saying that it was a miss."""
    if ada.controls("bj-deal"):
        ada.press_in("bj-deal")
        return
    for place in range(len(ada.controls("bj-move"))):
        ada.press_in("bj-move", place)
        if not ada.texts("bj-missed"):
            return
        ada.look("a miss in the course")


def _query_in(visitor, css_class):
    [text] = visitor.texts(css_class)
    return re.search(r"http://\S+?\?([!-~]+)", text)[1]


def hit_until_the_scorecard(student):
    """Finish a challenge. Hitting until each hand is over makes mistakes, whatever the seed."""
    while not student.texts("bj-scorecard"):
        moves = ("bj-decline", "bj-hit", "bj-deal")
        student.press_in(next(move for move in moves if student.controls(move)))


def challenge(visit):
    teacher = visit("teacher", "rules=vegas")
    teacher.press("Invite", "Paste codes")
    teacher.look("the box for codes")
    teacher.choose("Rounds", "5")
    teacher.press("Set a challenge")
    teacher.look("an empty board")
    query = _query_in(teacher, "bj-board-link")

    ada = visit("student", query)
    ada.look("a challenge's name card")
    ada.fill("Name", "Ada")
    ada.press("Start")
    hurry(ada)
    ada.look("a challenge")
    teacher.wait_until(lambda: "Ada" in teacher.texts("bj-board-ranks")[0], "student")
    teacher.look("a board with a student at play")
    hit_until_the_scorecard(ada)
    ada.look("a scorecard")
    ada.press_in("bj-item")
    ada.look("a replay from a scorecard")

    entry, _table = played(timid, read_query(query).challenge, "Bo")
    code = write_code(entry)
    teacher.press("Paste codes")
    teacher.fill_in("bj-paste", f"{code}\n{code[:-3]}")
    teacher.press("Add codes")
    teacher.look("pasted codes")
    teacher.press("Done pasting", "Show luck and the costliest hands", "Hide names")
    teacher.look("luck and the costliest hands")
    teacher.press("Show on the felt")
    teacher.look("a replay from a board")
    teacher.press_in("bj-return")
    teacher.press("Remove an entry")
    teacher.fill("Entry", 0)
    teacher.press("Remove")
    teacher.look("the question before removing an entry")
    teacher.press("Back to the table", "Invite")
    teacher.look("Invite leads back to the board")
    teacher.press("Games")
    teacher.look("a board under Games")


def shared_table(visit):
    game = link("10s,5h,Ad,6c,10h,9s", seed=1, bankroll=10, min_bet=10)
    host = visit("host", f"{game}&42=1")
    host.look("a link with a fault")
    hurry(host)
    host.press("Invite", "Share")
    host.fill("Countdown", len(COUNTDOWNS) - 1)
    host.look("a shared table's link")
    query = _query_in(host, "bj-invite")
    host.press("Stop sharing")
    host.look("the question before sharing stops")
    host.press("Keep sharing", "Close")

    guest = visit("guest", query)
    hurry(guest)
    guest.look("a watcher")
    guest.press("Sit")
    guest.fill("Name", "Di")
    guest.press("Sit down")
    guest.look("a guest has sat down")
    guest.press("Ready")
    guest.look("a guest is ready")
    host.wait_until(lambda: host.texts("bj-countdown")[0], "countdown")
    host.look("the countdown")
    host.press_in("bj-edit", 1)
    host.look("the host's form for a guest's seat")
    host.press("Cancel", "Deal now")
    host.look("another player's turn")
    late = visit("late", query)
    late.press("Sit")
    late.fill("Name", "Eli")
    late.press("Sit down")
    late.look("a seat is kept for the next round")
    guest.press_in("bj-stand")
    host.press_in("bj-stand")
    guest.wait_until(lambda: guest.controls("bj-out"), "result")
    guest.look("a guest has lost everything")


LEGS = [one_player, five_seats, course, challenge, shared_table]
