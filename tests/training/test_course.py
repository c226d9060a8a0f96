"""The course's rules of thumb and its hands, held against the chart for many sets of rules."""

import random
from itertools import combinations_with_replacement

import pytest

import bjwidgets as bj
from bjwidgets.charts.rows import UP_CARDS, value_name
from bjwidgets.core.hand import Outcome
from bjwidgets.session.course_seating import CourseSeating
from bjwidgets.training.course.examples import BUST
from bjwidgets.training.course.findings import findings_for
from bjwidgets.training.course.lessons import CourseStage, lesson_for, stages_for
from bjwidgets.ui.text import course_text


def random_rules(seed):
    pick = random.Random(seed).choice
    flags = [name for name in bj.Rules.__slots__ if isinstance(getattr(bj.CASINO, name), bool)]
    choices = {name: pick(values) for name, values in bj.Rules.CHOICES.items()}
    choices.update(seats=1, decks=pick([1, 2, 4, 8]))
    return bj.Rules(**choices, **{name: pick([True, False]) for name in flags})


RULE_SETS = [bj.CASINO, bj.VEGAS, bj.EUROPEAN, bj.CLASSIC, *map(random_rules, range(12))]


def hands_in(row):
    """Yield every hand of two cards in a row, worked out without the chart's own code."""
    for low, high in combinations_with_replacement(range(1, 11), 2):
        if low == high:
            own_row = ("pair", low)
        elif low == 1:
            own_row = ("soft", 11 + high)
        else:
            own_row = ("hard", low + high)
        if own_row == row:
            yield f"{value_name(low)} {value_name(high)}"


def check_clause(clause, chart):
    assert clause.ups
    for row in clause.rows:
        for hand in hands_in(row):
            for up in clause.ups:
                is_made = chart.action(hand, value_name(up)) == clause.action
                assert is_made != clause.is_never, (clause.saying, hand, up)


def check_hands(stage, lesson, chart):
    """Play a lesson. Every answer is the chart's, and every hand ends as it was meant to."""
    seating = CourseSeating(stage, chart.rules, lesson, lambda: None, lambda: None)
    for example in lesson.examples:
        seating.deal()
        for play in example.plays:
            view = seating.game.view()
            assert play.action == chart.play(view), (stage, view)
            seating.act(play.action)
        view = seating.game.view()
        assert not view.in_round, (stage, view)
        unplayed = (Outcome.BUST, Outcome.SURRENDER, Outcome.BLACKJACK)
        if view.seats[0].hands[0].outcome not in unplayed:
            assert min(view.dealer.total, BUST) == example.dealer_total


@pytest.mark.parametrize("rules", RULE_SETS, ids=range(len(RULE_SETS)))
def test_every_rule_of_thumb_and_every_answer_agrees_with_the_chart(rules):
    chart = bj.basic_strategy(rules)
    for stage in stages_for(rules):
        lesson = lesson_for(stage, chart)
        assert lesson.examples
        sentences = course_text.rule_of_thumb(stage, lesson, rules)
        assert 1 <= len(sentences) <= 3
        assert len(" ".join(sentences).split()) <= 30
        for clause in lesson.clauses:
            check_clause(clause, chart)
            first = UP_CARDS.index(clause.ups[0])  # the words name only the two ends
            assert clause.ups == UP_CARDS[first : first + len(clause.ups)]
        check_hands(stage, lesson, chart)


@pytest.mark.parametrize(
    ("rules", "stage", "expected"),
    [
        (
            bj.VEGAS,
            "double",
            "Always double 11. Double 10 against 2 to 9. Double 9 against 3 to 6.",
        ),
        (bj.VEGAS, "pairs", "Always split aces. Split 8s against 2 to 10. Never split 5s or tens."),
        (bj.EUROPEAN, "pairs", "Split aces against 2 to 10. Split 8s against 2 to 9."),
        (bj.CASINO, "soft", "Never stand on soft 17 or less. Hit soft 18 against 9 to ace."),
        (bj.CLASSIC, "soft", "Hit soft 18 against 9 or 10."),
    ],
)
def test_the_words_follow_the_rules(rules, stage, expected):
    lesson = lesson_for(CourseStage(stage), bj.basic_strategy(rules))
    assert expected in " ".join(course_text.rule_of_thumb(CourseStage(stage), lesson, rules))


def test_needless_stages_are_left_out():
    assert len(stages_for(bj.VEGAS)) == 8
    assert stages_for(bj.CLASSIC) == ["aim", "dealer", "hard", "soft", "table"]


@pytest.mark.parametrize("rules", [bj.VEGAS, bj.EUROPEAN, bj.CLASSIC])
def test_six_to_five_costs_three_tenths_of_every_blackjack_that_wins(rules):
    cards, aces, tens = 52 * rules.decks, 4 * rules.decks, 16 * rules.decks
    player_has_one = 2 * aces * tens / (cards * (cards - 1))
    dealer_too = 2 * (aces - 1) * (tens - 1) / ((cards - 2) * (cards - 3))
    expected = 0.3 * player_has_one * (1 - dealer_too)
    assert findings_for(rules).cost_of_six_to_five == pytest.approx(expected, abs=1e-12)


def test_rules_that_favour_the_player_are_not_said_to_lose():
    words = " ".join(course_text.ending(findings_for(bj.Rules(blackjack_pays="2:1"))))
    assert "favour the player" in words
    assert "loses about" not in words
