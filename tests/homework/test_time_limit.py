"""A time limit ends any loop, by the timer's signal and by tracing alike."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bjwidgets.homework import time_limit
from bjwidgets.homework.time_limit import Interruption, TimeUp, call_within

ENDLESS = {
    "one line": "while True: pass",
    "in a library": "import random\nwhile True:\n    random.shuffle([1, 2, 3])",
    "comprehension": "import itertools\n[0 for _ in itertools.count() if False]",
    "bare except": """
while True:
    try:
        while True:
            x = 1
    except:
        pass
""",
    "two bare excepts": """
def ask():
    while True:
        try:
            while True:
                x = 1
        except BaseException as error:
            continue
while True:
    try:
        ask()
    except:
        x = 2
""",
    "another error": "try:\n    while True:\n        x = 1\nexcept:\n    raise ValueError",
    "ends quietly": "try:\n    while True:\n        x = 1\nexcept:\n    pass",
}


class NoMoreKeys(Interruption):
    pass


@pytest.fixture(autouse=True, params=["timer", "tracing"])
def _each_way(request, monkeypatch):
    monkeypatch.setattr(time_limit, "HAS_THREADS", request.param == "timer")
    trace = sys.gettrace()
    yield
    assert sys.gettrace() is trace
    if hasattr(signal, "getitimer"):
        assert signal.getitimer(signal.ITIMER_PROF) == (0, 0)


def test_a_result_and_an_error_pass_through():
    assert call_within(1, divmod, 7, 2) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        call_within(1, divmod, 7, 0)


@pytest.mark.parametrize("code", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped(code):
    with pytest.raises(TimeUp):
        call_within(0.005, exec, code, {})


def test_it_works_on_another_thread():
    with ThreadPoolExecutor() as pool, pytest.raises(TimeUp):
        pool.submit(call_within, 0.005, exec, ENDLESS["bare except"], {}).result()


def test_a_bare_except_cannot_swallow_an_interruption():
    asked = []

    def ask():
        asked.append(1)
        raise NoMoreKeys("Your bet?")

    code = "while True:\n    try:\n        ask()\n    except:\n        pass"
    with pytest.raises(NoMoreKeys, match="Your bet"):
        call_within(60, exec, code, {"ask": ask})
    assert asked == [1]


@pytest.mark.parametrize("code", ENDLESS.values(), ids=ENDLESS)
def test_an_inner_limit_leaves_the_outer_call_running(code):
    def outer():
        with pytest.raises(TimeUp):
            call_within(0.002, exec, code, {})
        return "went on"

    assert call_within(60, outer) == "went on"


def test_an_outer_limit_ends_a_call_that_catches_the_inner_ones():
    def outer():
        while True:
            try:
                call_within(60, exec, ENDLESS["one line"], {})
            except TimeUp:
                continue

    with pytest.raises(TimeUp):
        call_within(0.005, outer)
