"""Judging by indices, what is said of them, and their drill."""

import html
import random
import re
from collections import Counter

import pytest

import bjwidgets as bj
from bjwidgets.core.history import Decision
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import HI_LO, SYSTEMS
from bjwidgets.odds import advise, chart_action
from bjwidgets.training import drill, index_drill
from bjwidgets.training.index_call import index_call
from bjwidgets.training.judge import Basis
from bjwidgets.ui.text import coach_text
from tests.strategies import dealt

TEXT = "iIA>3,h16S10>0,h15R10>0,h15S10>4,h12S3>2,h13S2>-1,h10D10>4,p10P6>4,p8R10>1,h17S10<9"
PLAYS = Indices.from_text(TEXT, bj.CASINO.replace(insurance=True), HI_LO)


def text_of(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def decision_in_worn_shoe(stack, removed):
    """Return a decision on $100, with some cards of each value gone from the shoe."""
    view = dealt(stack, surrender=False, bets={"Ada": 100}).view()
    unseen = tuple(left - removed.get(value, 0) for value, left in enumerate(view.unseen, 1))
    return view._replace(unseen=unseen)


def test_the_charts_play_is_a_mistake_by_the_indices_alone():
    hit = Decision(decision_in_worn_shoe("10 9 2 3", {4: 10, 5: 10, 6: 10}), bj.Action.HIT)
    assert Basis(plays=PLAYS).mistake(hit) is None
    said = text_of(coach_text.slip(hit, Basis(plays=PLAYS, is_by_indices=True)))
    assert said.endswith(
        "the right play was stand. Hi-Lo index: stand at +2 or more. "
        "The true count rounded down to +5, so it said stand."
    )


def test_a_quizzed_count_is_not_given_away():
    call = index_call(decision_in_worn_shoe("10 9 2 3", {5: 6}), PLAYS)
    assert call.line(is_past=False, tells_count=False) == (
        "Hi-Lo index: stand at +2 or more. The true count is outside that range, so it says hit."
    )


def best_play(view):
    ev = advise(view).ev
    return max(ev, key=ev.get)


def right_play(view, basis):
    if basis.is_by_indices:
        return index_call(view, PLAYS).action
    if basis.is_exact:
        return best_play(view)
    return chart_action(view)


def check_advice(view, basis):
    advised = index_call(view, PLAYS).action if basis.is_by_indices else best_play(view)
    assert text_of(coach_text.advice(view, basis)).startswith(advised.title())


def checked_verdict(view, chosen, basis):
    """Return the coach's verdict on a choice, having held it against the odds."""
    ev = advise(view).ev
    best = best_play(view)
    called = index_call(view, PLAYS).action
    said = text_of(coach_text.verdict(Decision(view, chosen), basis))

    dollars_lost = 100 * (ev[right_play(view, basis)] - ev[chosen])
    assert said.startswith("✗") == (dollars_lost > 0.005)
    assert f"so it said {called}." in said
    assert ("exact shoe" in said) == (best != called)
    claim = re.search(r"exact shoe, (\w+) is \$([\d.]+) better", said)
    if claim:
        assert claim[1] == best
        assert float(claim[2]) == pytest.approx(100 * (ev[best] - ev[called]), abs=0.01)
    return said


def test_every_sentence_is_true_when_the_index_and_the_shoe_disagree():
    rng = random.Random(1)
    bases = [
        Basis(plays=PLAYS),
        Basis(plays=PLAYS, is_exact=True),
        Basis(plays=PLAYS, is_by_indices=True),
    ]
    cases_met = set()
    for stack in ["10 9 6 10", "10 9 2 3", "10 9 3 2", "6 9 4 10"] * 8:
        removed = {value: rng.randrange(20) for value in range(1, 10)}
        removed[10] = 38
        view = decision_in_worn_shoe(stack, removed)
        shoe_agrees = best_play(view) == index_call(view, PLAYS).action
        for basis in bases:
            check_advice(view, basis)
            for chosen in advise(view).ev:
                tick_or_cross = checked_verdict(view, chosen, basis)[0]
                cases_met.add((tick_or_cross, shoe_agrees))
    assert len(cases_met) == 4


@pytest.mark.parametrize("play", PLAYS, ids=repr)
def test_an_index_is_asked_from_both_sides(play):
    rng = random.Random(0)
    questions = [index_drill.ask(PLAYS, play, rng) for _ in range(12)]
    for question in questions:
        assert question.action in question.view.legal_actions
        assert (question.action is play.action) == play.applies(question.count)
    assert {play.applies(question.count) for question in questions} == {True, False}


def test_a_hand_that_would_be_surrendered_is_asked_with_three_cards():
    question = index_drill.ask(PLAYS, PLAYS.index("hard 16", "10", "stand"), random.Random(0))
    assert (len(question.view.hand), question.view.hand.total) == (3, 16)


def test_a_missed_index_comes_back():
    rng = random.Random(0)
    progress = {}
    drill.remember(progress, "index hard 12 3 stand", is_right=False)
    picks = Counter(index_drill.pick(progress, PLAYS, rng)[0] for _ in range(100))
    assert 35 < picks["index hard 12 3 stand"] < 60
    assert drill.owed_cells(progress) == 0
    assert drill.owed_cells(progress, index_drill.cells(PLAYS)) == 1


def test_an_index_that_cannot_arise_is_not_asked():
    no_surrender = Indices.from_text("h15R10>0", bj.VEGAS.replace(surrender=False), SYSTEMS["KO"])
    assert index_drill.pick({}, no_surrender, random.Random(0)) is None
