"""A command happens or it does not, whatever interrupts it and whichever thread gives it."""

import copy
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count

import pytest

import bjwidgets as bj
from tests.core.test_properties import check_cards
from tests.interrupts import interrupted
from tests.strategies import check_money, play_random_rounds


def refused(table):
    with pytest.raises(bj.IllegalMove):
        table.act("hit")


RULES = bj.Rules(decks=1, penetration=0)
#: The steps of one short game, in order.
STORY = {
    "join": lambda table: table.join(bj.DealerBot()),
    "bet": lambda table: table.bet("Ada", 25),
    "refused": refused,
    "deal": lambda table: table.deal(),
    "split": lambda table: table.act("split"),
    "stand": lambda table: table.act("stand"),
    "last": lambda table: table.act("stand"),
    "leave": lambda table: table.leave("Copycat"),
}
OPTIONS = {"players": ["Ada"], "seed": 1, "stack": "8 10 10 8 7 7 9 10"}


def facts(table):
    """Return everything about a table that a command may change."""
    game = table._game
    return table.view(), len(table.history), game.log.events[: game.position.logged]


def facts_through_the_story():
    """Return the facts before the story's first step, and after each step."""
    table = bj.Table(RULES, **OPTIONS)
    found = [facts(table)]
    for step in STORY.values():
        step(table)
        found.append(facts(table))
    return found


def table_after(steps, stored_as):
    """Return a table at which some steps have been taken. With a name, it is a stored one."""
    new_table = partial(bj.open_table, stored_as) if stored_as else bj.Table
    table = new_table(RULES, **OPTIONS)
    for step in steps:
        step(table)
    return table


@pytest.mark.parametrize("is_stored", [False, True], ids=["plain", "stored"])
@pytest.mark.parametrize("name", STORY)
def test_an_interrupt_at_every_line(name, is_stored, monkeypatch):
    # Waiting for the disk would only slow the test.
    monkeypatch.setattr(
        "bjwidgets.storage.journal._SETTINGS", ("foreign_keys = ON", "synchronous = OFF")
    )
    steps = list(STORY.values())
    place = list(STORY).index(name)
    expected = facts_through_the_story()
    outcomes = set()
    table = None
    with ThreadPoolExecutor(1) as other_thread:
        for line in count():
            if table is None:  # one that nothing happened to is used again
                stored_as = f"game {line}" if is_stored else None
                table = table_after(steps[:place], stored_as)
            if not interrupted(partial(steps[place], table), line):
                break  # the step has fewer lines than that

            has_happened = facts(table) == expected[place + 1]
            outcomes.add(has_happened)
            assert has_happened or facts(table) == expected[place]
            check_cards(table)
            if is_stored:
                assert facts(bj.open_table(stored_as)) == facts(table)

            if has_happened:
                # Another thread finishes the story, which shows that no lock is left held.
                for step in steps[place + 1 :]:
                    other_thread.submit(step, table).result(timeout=20)
                assert facts(table) == expected[-1]
                if is_stored:
                    assert facts(bj.open_table(stored_as)) == expected[-1]
                table = None
    assert facts(table) == expected[place + 1]
    if name == "refused":  # it changes nothing, so it always looks as if it has happened
        assert outcomes == {True}
    else:
        assert outcomes == {False, True}


@pytest.fixture
def _eager_threads():
    """Switch between threads very often, so that a race has every chance to show."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.usefixtures("_eager_threads")
@pytest.mark.parametrize("is_stored", [False, True], ids=["plain", "stored"])
def test_threads_play_and_save_at_once(is_stored, tmp_path):
    rules = bj.Rules(bankroll=10**6)
    table = bj.open_table("friday", rules, ["Ada"]) if is_stored else bj.Table(rules, ["Ada"])

    commands = [partial(table.bet, "Ada", 5), table.deal, partial(table.act, "stand")]

    def play():
        while len(table.history) < 40:
            for command in commands:
                with suppress(bj.IllegalMove):
                    command()

    def save():
        while len(table.history) < 40:
            with suppress(bj.IllegalMove):
                bj.save(table, tmp_path / "game.json")
                bj.load(tmp_path / "game.json")  # which audits it

    with ThreadPoolExecutor(3) as pool:
        for job in [pool.submit(work) for work in (play, play, save)]:
            job.result()
    check_money(table)
    check_cards(table)
    if is_stored:
        assert facts(bj.open_table("friday")) == facts(table)


@pytest.mark.parametrize(
    "twin_of", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))]
)
def test_a_copy_of_a_table_plays_on_alone(twin_of):
    table = bj.Table(players=["Ada"], seed=1)
    play_random_rounds(table, random.Random(0), 2)
    twin = twin_of(table)
    play_random_rounds(twin, random.Random(1))
    assert (len(table.history), len(twin.history)) == (2, 3)
    play_random_rounds(table, random.Random(1))
    assert twin.history == table.history


def test_a_bot_that_looks_at_its_table_sees_its_own_turn():
    seen = []

    def look_and_stand(_view):
        seen.append(table.turn)
        return "stand"

    table = bj.Table(players=[bj.Bot("B", look_and_stand)], stack="9 9 9 9")
    table.deal()
    assert seen == ["B"]
