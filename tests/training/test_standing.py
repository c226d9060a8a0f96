"""What a learner knows, what they are asked next, and the final test."""

import random
from collections import Counter
from datetime import date, timedelta
from itertools import count, pairwise

import pytest

import bjwidgets as bj
from bjwidgets.charts.column import CODES
from bjwidgets.training import drill
from bjwidgets.training.final_test import FinalTest
from bjwidgets.training.memory import Answer
from bjwidgets.training.record import Record
from bjwidgets.training.standing import Standing
from bjwidgets.training.syllabus import syllabus

DAY = date(2026, 3, 1)
CLOCK = count()


def priced_cells():
    return syllabus(bj.CASINO)


def tell(record, cell, *, is_right=True, action=None):
    record.add(priced_cells()[cell].fact, Answer(is_right, action, DAY, next(CLOCK)))


def standing(record, days_later=0):
    return Standing(record, priced_cells(), DAY + timedelta(days=days_later))


def knowing_all():
    record = Record()
    for cell in drill.CELLS:
        tell(record, cell)
    return record


def sitting(record, answers, kind="", *, is_right=True):
    rng = random.Random(0)
    asked = [""]
    for _ in range(answers):
        asked.append(standing(record).next_cell(rng, kind, asked[-1]))
        tell(record, asked[-1], is_right=is_right)
    return asked[1:]


def test_a_miss_comes_back_twice_in_the_sitting_and_is_then_known():
    record = Record()
    tell(record, "soft 18 9", is_right=False)
    assert (standing(record).states["soft 18 9"], standing(record).due) == ("shaky", 1)
    asked = sitting(record, 40)
    assert [place for place, cell in enumerate(asked) if cell == "soft 18 9"] == [3, 16]
    assert (standing(record).states["soft 18 9"], standing(record).due) == ("known", 0)
    assert standing(record, days_later=1).due == 1


def test_a_memory_falls_due_and_then_fades():
    record = knowing_all()
    today = standing(record)
    assert (today.share_known, today.due, today.cost, today.costliest) == (1, 0, 0, [])
    assert (standing(record, 10).known, standing(record, 10).due) == (280, 280)
    assert standing(record, 60).shaky == 280
    assert standing(record, -3).known == 280  # a clock that was put back


@pytest.mark.parametrize("kind", ["", *drill.KINDS])
@pytest.mark.parametrize("is_right", [True, False])
def test_there_is_always_another_cell_to_ask(kind, is_right):
    asked = sitting(knowing_all(), 40, kind, is_right=is_right)
    assert all(cell.startswith(kind) for cell in asked)
    assert all(first != second for first, second in pairwise(asked))


def test_someone_who_never_misses_meets_every_cell_once():
    assert len(set(sitting(Record(), 80, "soft"))) == 80


def test_the_first_question_is_any_of_the_twelve_costliest():
    rng = random.Random(0)
    fresh = standing(Record())
    picks = Counter(fresh.next_cell(rng) for _ in range(1200))
    by_price = sorted(priced_cells(), key=lambda cell: priced_cells()[cell].price(None))
    assert picks.keys() == set(by_price[-12:])
    assert all(65 < times < 135 for times in picks.values())  # 3.6 standard deviations


def test_the_cost_is_that_of_the_learners_own_mistakes():
    record = knowing_all()
    tell(record, "pair 8 6", is_right=False, action=bj.Action.HIT)
    tell(record, "pair 10 6", is_right=False, action=bj.Action.SPLIT)
    best = bj.basic_strategy()
    theirs = best.replace("pair 8", 6, "hit").replace("pair 10", 6, "split")
    assert standing(record).cost == pytest.approx(100 * theirs.diff(best).cost)
    assert standing(record).costliest == ["pair 10 6", "pair 8 6"]


@pytest.mark.parametrize("rules", [bj.CLASSIC, bj.EUROPEAN])
def test_every_cell_has_a_wrong_play_to_price(rules):
    for priced in syllabus(rules).values():
        assert priced.prices
        assert CODES[priced.code][0] not in priced.prices


def test_a_long_hand_is_of_its_cell():
    rng = random.Random(0)
    for cell in drill.CELLS:
        assert drill.cell_of(drill.deal(cell, bj.CASINO, rng, is_long=True)) == cell


@pytest.mark.parametrize(("misses", "is_ready"), [(0, True), (2, True), (3, False)])
def test_the_final_test_allows_two_misses(misses, is_ready):
    test = FinalTest(priced_cells(), random.Random(misses))
    asked = []
    while test.cell:
        assert not test.is_ready
        asked.append(test.cell)
        test.mark(is_right=len(asked) > misses)
    assert Counter(cell.split()[0] for cell in set(asked)) == {"hard": 20, "soft": 10, "pair": 10}
    assert (test.is_ready, test.right) == (is_ready, 40 - misses)
    assert sorted(test.to_work_on) == sorted(asked[:misses])


def test_the_final_test_draws_by_the_root_of_the_price():
    """With one soft cell 100 times the price of 79 others, each draw favours it ten to one."""
    priced = {
        cell: priced._replace(prices={bj.Action.HIT: 1.0 if cell == "soft 18 9" else 0.01})
        for cell, priced in priced_cells().items()
    }
    never = 1.0
    for others_left in range(79, 69, -1):
        never *= others_left / (others_left + 10)
    rng = random.Random(0)
    tests = [FinalTest(priced, rng) for _ in range(500)]
    share = sum("soft 18 9" in test._cells for test in tests) / len(tests)
    assert share == pytest.approx(1 - never, abs=0.06)  # 3 standard deviations


@pytest.mark.parametrize("kind", ["", *drill.KINDS])
def test_a_newcomer_is_not_asked_the_same_hand_over_and_over(kind):
    rows = [drill.read_cell(cell)[0] for cell in sitting(Record(), 30, kind)]
    for first in range(len(rows) - 4):
        assert len(set(rows[first : first + 5])) == 5
