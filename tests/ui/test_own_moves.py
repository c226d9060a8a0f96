"""Which decisions at the table the learner's record hears of."""

import subprocess
import sys

import pytest

import bjwidgets as bj
from bjwidgets.session.settings import Coaching
from tests.strategies import dealt

#: Hard 16 against a 7, which the chart hits.
SIXTEEN = "10 10 6 7 K"


def learning_of(screen):
    return screen.widget._controller.session.learning


def state_of(screen, cell="hard 16 7"):
    return learning_of(screen).standing(screen.table.rules).states[cell]


@pytest.mark.parametrize(
    ("clicks", "state"),
    [
        (["Hit"], "known"),
        (["Stand"], "shaky"),
        (["Coach: off", "Hit"], "unseen"),
        (["Chart", "Hit"], "unseen"),
        (["Chart", "Chart", "Hit"], "unseen"),  # a look at the answer cannot be taken back
        (["Coach: off", "Coach: before", "Hit"], "unseen"),
    ],
)
def test_a_decision_counts_only_if_no_advice_was_shown_for_it(show, clicks, state):
    screen = show(dealt(SIXTEEN))
    screen.click(*clicks)
    assert state_of(screen) == state


def test_a_verdict_after_the_move_is_no_advice(show):
    screen = show(dealt("10 10 3 7 3 K"))
    screen.click("Coach: off", "Coach: before", "Hit", "Stand")
    assert state_of(screen, "hard 13 7") == "unseen"
    assert state_of(screen, "hard 16 7") == "shaky"


def test_a_move_from_code_is_not_the_learners(show):
    screen = show(dealt(SIXTEEN))
    screen.table.act(bj.Action.STAND)
    assert learning_of(screen).is_empty


def test_a_challenge_counts_even_with_the_coach_set_to_speak_first(visit):
    screen = visit(query="seed=1&rounds=5&coach=before")
    session = screen.widget._controller.session
    assert session.settings.coach is Coaching.BEFORE
    session.seating.join("Ada", 1)
    while learning_of(screen).is_empty and len(screen.table.history) < session.seating.last_round:
        view = session.game.view()
        if not view.in_round:
            session.seating.go()
        else:
            screen.click("Decline" if view.insuring else "Stand")
    assert not learning_of(screen).is_empty


def test_a_plain_game_is_heard_without_numpy_or_the_scheduler():
    code = (
        "import sys, bjwidgets as bj\n"
        "from tests.ui.screen import Screen\n"
        f"table = bj.Table(stack={SIXTEEN.split()})\n"
        "table.bet(table.players[0], 10); table.deal()\n"
        "screen = Screen(bj.play(table)); screen.click('Stand')\n"
        "learning = screen.widget._controller.session.learning\n"
        "print(learning.is_empty, {'numpy', 'fsrs'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False set()\n"
