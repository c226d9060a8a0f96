"""Judging by indices, what is said of them, and their drill."""

import html
import itertools
import random
import re
from collections import Counter
from functools import partial

import pytest

import bjwidgets as bj
from bjwidgets.core.history import Decision
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import HI_LO, SYSTEMS
from bjwidgets.odds import advise, chart_action
from bjwidgets.training import drill, index_drill
from bjwidgets.training.index_call import IndexCall, index_call
from bjwidgets.training.judge import Basis
from bjwidgets.ui.text import coach_text
from tests.strategies import dealt
from tests.training.translated import said_alike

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
    remark = coach_text.remark_before(view, basis, tells_count=True)
    assert text_of(remark.paragraph).startswith(advised.title())
    said_alike(lambda: coach_text.remark_before(view, basis, tells_count=True).paragraph)
    said_alike(lambda: coach_text.remark_before(view, basis, tells_count=False).paragraph)
    in_short = text_of(remark.in_short)
    assert text_of(remark.paragraph).startswith(in_short.strip())
    assert in_short.strip().endswith(".")
    assert set(re.findall(r"so it says (\w+)", in_short)) <= {advised}


def checked_verdict(view, chosen, basis):
    """Return the coach's verdict on a choice, having held it against the odds."""
    ev = advise(view).ev
    best = best_play(view)
    called = index_call(view, PLAYS).action
    said = text_of(said_alike(coach_text.verdict, Decision(view, chosen), basis))
    said_alike(coach_text.slip_in_short, Decision(view, chosen), basis)

    dollars_lost = 100 * (ev[right_play(view, basis)] - ev[chosen])
    assert said.startswith("✗") == (dollars_lost > 0.005)
    assert f"so it said {called}." in said
    assert ("or the exact shoe" in said) == (best != called)
    is_excused = said.startswith("✓") and chosen != right_play(view, basis)
    if basis.is_exact or is_excused:
        assert said.endswith("Judged by the exact shoe.")
    elif basis.is_by_indices:
        assert said.endswith("Judged by the index.")
    else:
        assert said.endswith("Judged by the chart.")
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


@pytest.mark.parametrize("rules", [bj.VEGAS, bj.VEGAS.replace(surrender=False)])
def test_the_index_that_is_named_decides_the_play_that_is_named(rules):
    plays = bj.indices(rules)
    chart = bj.basic_strategy(rules)
    rng = random.Random(0)
    hands = itertools.combinations_with_replacement(range(1, 11), 2)
    for values, up in itertools.product(hands, range(1, 11)):
        view = drill.deal_cards(values, up, rules, rng, insuring=False)
        if not view.hand:
            continue
        column = chart.column(up)
        by_chart = column.choose(view.hand, view.legal_actions)
        decide = partial(plays.decide, column, up, view.hand, view.legal_actions)
        for count in range(-12, 13):
            action, play = decide(count)
            if play is None:
                assert action == by_chart
                continue
            line = IndexCall(view, HI_LO, count, action, play).line(is_past=False)
            assert line.endswith(f" {action}.")
            assert play.applies(count) == (action == play.action)
            if action != play.action:
                assert decide(play.at)[0] != action  # at its index, the play changes
            if play.action == "surrender" and action != "surrender":
                assert "so it says not to surrender." in line
                assert action != "stand" or by_chart == "surrender"


@pytest.mark.parametrize("system", ["Hi-Lo", "KO"])
@pytest.mark.parametrize("stored", ["h16S10>1", "h16S10<1", "h16R10>1"])
def test_every_wording_of_an_index_is_the_same_in_each_language(system, stored):
    view = dealt("10 9 6 10").view()
    [play] = Indices.from_text(stored, bj.VEGAS, SYSTEMS[system])
    for count, is_past, tells_count in itertools.product([-2, -2.5, 3, 3.5], *[[True, False]] * 2):
        action = play.action if play.applies(count) else bj.Action.HIT
        call = IndexCall(view, SYSTEMS[system], count, action, play)
        said_alike(call.line, is_past=is_past, tells_count=tells_count)


def test_the_standard_is_named_only_to_a_player_who_has_asked_for_another():
    hit = Decision(dealt("10 9 9 6").view(), bj.Action.HIT)
    for speak in coach_text.verdict, coach_text.slip:
        assert "Judged" not in speak(hit, Basis())
        assert "Judged by the chart." in speak(hit, Basis(plays=PLAYS))
        assert "Judged by the exact shoe." in speak(hit, Basis(is_exact=True))


def test_the_indices_name_a_hand_as_the_coach_does():
    plays = Indices.from_text("h16S10>0,p10P6>4,s19D6>1", bj.VEGAS, HI_LO)
    names = re.findall('<th[^>]*white-space:normal">([^<]*)<', plays._repr_html_())
    assert names == ["Pair of tens", "Soft 19", "16"]


def test_a_hand_that_stands_by_the_chart_hears_of_no_surrender_index():
    plays = Indices.from_text("h17R10>11", bj.VEGAS, HI_LO)
    assert index_call(dealt("10 9 7 10", base=bj.VEGAS).view(), plays) is None


@pytest.mark.parametrize("surrender", [True, False])
def test_the_indices_are_drawn_in_the_order_in_which_they_apply(surrender):
    plays = bj.indices(bj.VEGAS.replace(surrender=surrender))
    drawn = plays._repr_html_()
    tables = re.findall(">(Surrender|Split|Double|Stand)<", drawn)
    assert tables == ["Surrender"] * surrender + ["Split", "Double", "Stand"]
    assert ("Surrender comes first" in drawn) == surrender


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
    assert drill.owed_cells(progress, drill.CELLS) == 0
    assert drill.owed_cells(progress, index_drill.cells(PLAYS)) == 1


def test_an_index_that_cannot_arise_is_not_asked():
    no_surrender = Indices.from_text("h15R10>0", bj.VEGAS.replace(surrender=False), SYSTEMS["KO"])
    assert index_drill.pick({}, no_surrender, random.Random(0)) is None
