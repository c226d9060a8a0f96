import time

import pytest

from tests.session.visits import arrive, query_of


@pytest.fixture
def wait(monkeypatch):
    """Give a function that moves the clock on."""
    now = [time.time()]
    monkeypatch.setattr("time.time", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


@pytest.fixture(autouse=True)
def _standalone_voila(monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/")
    monkeypatch.setenv("VOILA_BASE_URL", "/")


@pytest.fixture
def lesson():
    """Give a teacher with an open board, and the query of its link."""
    teacher = arrive("teacher", "rules=vegas&decks=2")
    teacher.boards.set_challenge(teacher.game.rules, 5)
    return teacher, query_of(teacher.boards.invitation(teacher.boards.open))
