"""Work in the background leaves Python's settings alone, and is tried again if it fails."""

import asyncio
import sys

import pytest

from bjwidgets.locale import current_voice
from bjwidgets.ui.browser import long_work
from bjwidgets.ui.browser.runner import Runner


def test_background_work_leaves_the_switch_interval_alone():
    async def interval_during_work():
        run = Runner(lambda: None, lambda: None, pytest.fail, pytest.fail, current_voice)
        result = run.loop.create_future()
        long_work.BackgroundWork(run, result.set_result).start(sys.getswitchinterval)
        return await asyncio.wait_for(result, timeout=60)

    assert asyncio.run(interval_during_work()) == sys.getswitchinterval()


@pytest.mark.parametrize("is_replaced", [False, True])
def test_work_that_fails_is_tried_again_unless_other_work_has_replaced_it(is_replaced):
    said = []
    withdrawn = []
    timers = []
    delivered = []
    outcomes = iter([OSError("no worker"), MemoryError(), "edge"])

    def work():
        outcome = next(outcomes)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    run = Runner(lambda: None, lambda: None, said.append, withdrawn.append, current_voice)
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
