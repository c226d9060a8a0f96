"""Nothing that changes during a draw or a send is lost."""

import time
from types import SimpleNamespace

import ipywidgets as w
import pytest

from bjwidgets.locale import current_voice
from bjwidgets.ui.browser.batch import Batch
from bjwidgets.ui.browser.runner import Runner


@pytest.fixture
def batched():
    """Give a batch, and a widget in it whose change is being held back."""
    batch = Batch(lambda: True)
    text = w.HTML()
    batch.include(text)
    text.value = "first"
    yield batch, text
    text.close()


def values(messages, text):
    return [message["states"][text.model_id]["value"] for message in messages]


def test_a_change_during_a_send_is_sent_too_and_nothing_sleeps(batched, monkeypatch):
    batch, text = batched
    sent = []
    slept = []

    def send(message):
        sent.append(message)
        text.value = "second"

    monkeypatch.setattr(time, "sleep", slept.append)
    batch.send(SimpleNamespace(send=send))
    assert values(sent, text) == ["first", "second"]
    assert slept == []


def test_an_interrupted_send_goes_with_the_next(batched):
    batch, text = batched
    sent = []

    def interrupt(_message):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        batch.send(SimpleNamespace(send=interrupt))
    batch.send(SimpleNamespace(send=sent.append))
    assert values(sent, text) == ["first"]


@pytest.mark.parametrize("moment", ["draw", "send"])
def test_a_result_that_arrives_during_a_draw_or_a_send_is_drawn(moment):
    steps = []

    def step(name):
        steps.append(name)
        if name == moment and steps.count(name) == 1:
            run(run.changed)

    run = Runner(
        lambda: step("draw"), lambda: step("send"), pytest.fail, pytest.fail, current_voice
    )
    run(run.changed)
    assert steps == ["draw", "send", "draw", "send"]
