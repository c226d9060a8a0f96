"""Work in the background keeps out of a click's way."""

from types import SimpleNamespace

import pytest

from bjwidgets.ui.browser import long_work
from bjwidgets.ui.browser.runner import Runner
from tests.strategies import dealt


def test_the_worker_stands_still_after_a_click_and_then_goes_on(show, monkeypatch):
    now = [100.0]

    def sleep(seconds):
        now[0] += seconds

    def when_worked():
        return long_work.BackgroundWork.worker.submit(lambda: now[0]).result(timeout=60)

    screen = show(dealt("10 9 6 10 K"))
    monkeypatch.setattr(long_work, "time", SimpleNamespace(monotonic=lambda: now[0], sleep=sleep))
    monkeypatch.setattr(long_work.BackgroundWork, "still_until", 0.0)
    assert when_worked() == 100
    screen.click("Stand")
    assert now == [100]  # the click itself never waits
    assert 100 < when_worked() == when_worked() < 100.1


@pytest.mark.parametrize("is_replaced", [False, True])
def test_work_that_fails_is_tried_again_unless_other_work_has_replaced_it(is_replaced):
    said, withdrawn, timers, delivered = [], [], [], []
    outcomes = iter([OSError("no worker"), MemoryError(), "edge"])

    def work():
        outcome = next(outcomes)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    run = Runner(lambda: None, lambda: None, said.append, withdrawn.append)
    run.later = lambda seconds, handler: timers.append((seconds, handler))
    background = long_work.BackgroundWork(run, delivered.append)
    background.start(work)
    assert said == ["The odds could not be worked out just now. Play on: the table will try again."]
    if is_replaced:
        background.start(lambda: "other edge")
    for _, handler in timers:
        handler()
    if is_replaced:
        assert delivered == ["other edge"]
    else:
        assert delivered == ["edge"]
        assert [seconds for seconds, _ in timers] == [2, 4]
        assert withdrawn == said[-1:]
