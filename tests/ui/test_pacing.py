"""The screen follows the game at its own pace, whichever thread or loop plays it."""

import asyncio
import threading
import time
from functools import partial

import ipywidgets as w

import bjwidgets as bj
from tests.interrupts import interrupted
from tests.strategies import dealt


async def frames(screen):
    """Collect what the felt shows until the dealer has finished."""
    seen = [screen.cards("bj-felt")]
    while "bj-busy" in screen.widget._dom_classes:
        assert screen.enabled_moves() == set()
        await asyncio.sleep(0)
        if screen.cards("bj-felt") != seen[-1]:
            seen.append(screen.cards("bj-felt"))
    return seen


def test_cards_come_one_by_one_and_the_money_last(show):
    async def story():
        screen = show(bj.Table(stack="10 6 9 10 K"))
        screen.click("Settings")
        screen.fill("Pace", "Fast")
        screen.click("Deal")
        assert [len(frame) for frame in await frames(screen)] == [1, 2, 3, 4]
        screen.click("Stand")
        assert screen.table.balance("Player 1") == 1005
        assert screen.text("bj-balance") == "$995"
        assert [len(frame) for frame in await frames(screen)] == [4, 4, 5]
        assert screen.text("bj-balance") == "$1,005"

    asyncio.run(story())


def test_the_screen_skips_ahead_of_a_long_loop(show):
    async def story():
        table = bj.Table(players=["Ada"], seed=1)
        screen = show(table)
        for _ in range(100):
            table.bet("Ada", 5)
            table.deal()
            while table.turn:
                table.act("stand")
        await asyncio.sleep(0.2)
        assert screen.widget._controller._pacer.state.round > 80

    asyncio.run(story())


def test_a_click_from_another_thread_runs_on_the_loop(show):
    async def story():
        screen = show()
        clicker = threading.Thread(target=screen.click, args=["Deal"])
        clicker.start()
        clicker.join()
        assert screen.table.view().round == 0
        await asyncio.sleep(0)
        assert screen.table.view().round == 1

    asyncio.run(story())


def test_a_loop_in_a_cell_is_drawn_a_few_times_a_second(show, monkeypatch):
    async def story():
        table = bj.Table(players=["Ada"])
        draws = []
        bets = []
        screen = show(table)
        now = time.monotonic()
        # Each bet takes a millisecond.
        monkeypatch.setattr("time.monotonic", lambda: now + len(bets) / 1000)
        screen.control("Bet", w.Text).observe(draws.append, "value")
        for bet in range(1000):  # a second's worth
            table.bet("Ada", 5 + bet % 89)
            bets.append(bet)
        monkeypatch.undo()
        assert 10 < len(draws) < 20
        await asyncio.sleep(0.2)
        assert screen.control("Bet", w.Text).value == "$25"

    asyncio.run(story())


def test_an_interrupted_draw_is_made_good(show):
    for line in range(0, 2000, 149):
        table = dealt("8 10 8 7 3 10")
        screen = show(table)
        interrupted(partial(table.act, "split"), line)
        while table.turn:
            table.act("stand")
        assert screen.cards() == show(table).cards()
