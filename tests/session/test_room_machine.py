"""Any order of events in a room keeps everyone's seat and money."""

import os
import tempfile
import time
from contextlib import ExitStack, suppress
from itertools import count
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import bjwidgets as bj
from bjwidgets.core.commands import Command
from bjwidgets.storage.save_file import from_bytes
from tests.session.visits import arrive, poll, shared
from tests.strategies import seeded

BROWSERS = ("host", "bo", "cy")
anyone = st.sampled_from(BROWSERS)


class Classroom(RuleBasedStateMachine):
    """Three browsers at one table. Hypothesis picks rules, and checks invariants after each."""

    def __init__(self):
        super().__init__()
        self.now = time.time()
        self.server_started = 0
        self.undo = ExitStack()
        folder = self.undo.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        for change in (
            patch.dict(os.environ, BJWIDGETS_DATA_DIR=folder),
            patch("time.time", lambda: self.now),
            patch("bjwidgets.session.network.server_started", lambda: self.server_started),
            patch(
                "bjwidgets.storage.journal._SETTINGS", ("foreign_keys = ON", "synchronous = OFF")
            ),
        ):
            self.undo.enter_context(change)
        self.query = shared(arrive("host", "seed=1"))
        self.pages = {browser: arrive(browser, self.query) for browser in BROWSERS}
        self.names = (f"Guest {number}" for number in count())
        #: Who holds or has reserved a seat in each name.
        self.holders = {"Player 1": "host"}

    def teardown(self):
        self.undo.close()

    @property
    def view(self):
        return self.pages["host"].game.view()

    def attempt(self, browser, wish, command, seat=None):
        """Give a command, and say whether it went through.

        It must be refused exactly when `why_not` has a reason, and with that reason.
        """
        seating = self.pages[browser].seating
        why_not = seating.why_not(wish, self.view, seat)
        refusal = ""
        try:
            command(seating)
        except bj.IllegalMove as error:
            refusal = str(error)
        assert refusal == why_not
        return not refusal

    @rule(browser=anyone, seat=st.integers(1, 3))
    def sit(self, browser, seat):
        name = next(self.names)
        if self.attempt(browser, Command.JOIN, lambda seating: seating.join(name, seat)):
            self.holders[name] = browser

    @rule(browser=anyone, place=st.integers(0, 4))
    def leave(self, browser, place):
        if place >= len(self.view.seats):
            return
        seat = self.view.seats[place]
        if self.attempt(browser, Command.LEAVE, lambda seating: seating.leave(seat.name), seat):
            holder = self.holders.pop(seat.name)
            assert browser in ("host", holder)

    @rule(browsers=st.lists(anyone, min_size=1, unique=True))
    def press_the_first_button(self, browsers):
        for browser in browsers:
            poll(*self.pages.values())
            request = self.pages[browser].seating.main_request(self.view)
            self.attempt(browser, request, lambda seating: seating.go())

    @rule(action=st.sampled_from(["hit", "stand", "double", "surrender"]).map(bj.Action))
    def everyone_tries_to_act(self, action):
        for browser in BROWSERS:
            poll(*self.pages.values())
            turn = self.view.turn
            if self.attempt(browser, action, lambda seating: seating.act(action)):
                assert self.holders[turn] == browser

    @rule(browser=anyone)
    def reload(self, browser):
        self.pages[browser] = arrive(browser, self.query)

    @rule()
    def time_out(self):
        deadline = self.pages["host"].seating.deadline()
        if deadline:
            before = self.view
            self.now = max(deadline, self.now)
            poll(*self.pages.values())
            assert self.view != before

    @rule(seats=st.integers(1, 5))
    def new_game(self, seats):
        host = self.pages["host"]
        host_had_a_seat = "host" in self.holders.values()
        host.new_game(bj.Rules(seats=seats))
        names = host.table.players
        assert len(names) == min(seats, len(self.holders))
        self.holders = {name: self.holders[name] for name in names}
        if host_had_a_seat:
            assert "host" in self.holders.values()

    @rule(seconds=st.sampled_from([1, 28, 999]))
    def restart(self, seconds):
        before = self.view
        self.now += seconds
        self.server_started = self.now
        self.pages = {browser: arrive(browser, self.query) for browser in BROWSERS}
        poll(*self.pages.values())
        assert self.view == before
        deadline = self.pages["bo"].seating.deadline()
        assert deadline is None or deadline >= self.now + 30

    @invariant()
    def everyone_agrees_on_the_seats(self):
        poll(*self.pages.values())
        for browser, page in self.pages.items():
            assert page.game.view() == self.view
            reserved = page.seating.reserved().values()
            assert sorted([*page.table.players, *reserved]) == sorted(self.holders)
            assert self.view.in_round or not reserved
            for seat in self.view.seats:
                assert page.seating.holds(seat) == (self.holders[seat.name] == browser)

    @invariant()
    def money_follows_the_results(self):
        host = self.pages["host"]
        results = [seat for done in host.game.history for seat in done.seats]
        for seat in self.view.seats:
            won = sum(each.net_cents for each in results if each.name == seat.name)
            staked = 0
            if self.view.in_round:
                staked = 100 * sum(hand.bet for hand in seat.hands)
            assert seat.cents == 100_000 + won - staked
        with suppress(bj.IllegalMove):  # in mid-round
            assert from_bytes(host.save_file()).view() == self.view  # which audits every event


TestClassroom = Classroom.TestCase
TestClassroom.settings = settings(seeded(25), stateful_step_count=30)
