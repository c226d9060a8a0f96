"""The controller: it turns inputs into a session's commands, and draws what comes of them."""

from datetime import timedelta
from functools import partial
from html import escape
from typing import Final

import ipywidgets as w

from bjwidgets.core.errors import refuse
from bjwidgets.core.history import Round
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.session.pace import SLOWNESS
from bjwidgets.session.seating import Seating
from bjwidgets.session.session import Session
from bjwidgets.ui import panels
from bjwidgets.ui.browser import hosts
from bjwidgets.ui.browser.bridge import Bridge, Message
from bjwidgets.ui.browser.factory import Input, WidgetFactory, set_classes
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Drawer
from bjwidgets.ui.panels.overlays import Overlays
from bjwidgets.ui.panels.seat_form import SeatForm
from bjwidgets.ui.table import sound
from bjwidgets.ui.table.coach import Coach
from bjwidgets.ui.table.controls import Controls
from bjwidgets.ui.table.countdown import Countdown
from bjwidgets.ui.table.felt import Felt
from bjwidgets.ui.table.index_source import IndexSource
from bjwidgets.ui.table.notice import Notice
from bjwidgets.ui.table.pacer import Pacer
from bjwidgets.ui.table.replay import Replay, Step
from bjwidgets.ui.table.seat_box import SeatCommands
from bjwidgets.ui.table.standings import Sidelines
from bjwidgets.ui.table.title import Title
from bjwidgets.ui.text.narration import next_step

_TOO_LATE: Final = "The table had changed before that arrived, so it was not played."
_DEALING: Final = "Wait for the dealer."
_REPLAYING: Final = "Close the replay first."
_KEEP_IT: Final = "To keep it, use Download under Games."
_POLL_SECONDS: Final = 0.08


def empty_root() -> w.VBox:
    """Make a box for a `Controller` to fill, hidden until its style sheet arrives."""
    return w.VBox(layout=w.Layout(visibility="hidden"))


class Controller:
    """Composes the felt, the controls and the drawer inside `root`, and binds them to a session."""

    def __init__(self, root: w.VBox, session: Session, *, is_page: bool) -> None:
        self._root, self.session, self._is_page = root, session, is_page
        self._run = run = Runner(self._draw, self._send, self._refuse, self._withdraw)
        self._make = make = WidgetFactory(self._receive, lambda: run.is_running)
        make.batch.include(root)
        self._follow_game()
        self._bridge = make.widget(Bridge, "bj-bridge")
        self._title = Title(make, session, is_page=is_page)
        self._problem = make.html("bj-unsaved bj-alert")
        self._notice = Notice(make, run, session)
        self._status = make.html("bj-status")
        self._form = SeatForm(make, session, self._bet_for)
        indices = IndexSource(run, session)
        self._coach, self._boards = Coach(make, session, indices), Sidelines(make, session)
        self._countdown = Countdown(make, session)
        seat_commands = SeatCommands(self._select, self._form.open, self._rebuy)
        self._felt = Felt(make, seat_commands, [self._boards.widget, self._coach.widget])
        meanings = map(make.meaning, (self._decision_due, self._deal_due, self._bet_due))
        self._controls = Controls(make, session, *meanings)
        self._replay = Replay(make)
        tabs = panels.tabs(make, run, session, self._bridge, indices, self._start_replay)
        self._drawer = Drawer(make, session, tabs, self._coach.button)
        self._overlays = Overlays(make, run, session, self._bridge, self._show_hand)
        self._listen()
        run(run.changed)
        switch = make.button("Sound", lambda: None, "bj-sound")  # sound.js works it
        switch.tooltip = "Sound on or off"
        header = make.row("bj-header", [self._title.widget, switch, self._drawer.tabs])
        stage = make.column(
            "bj-stage",
            [part.widget for part in (self._felt, self._overlays, self._drawer, self._form)],
        )
        under = (self._countdown, self._controls, self._replay)
        footer = [self._notice.widget, self._status, *(part.widget for part in under)]
        parts = [header, self._problem, stage, make.column("bj-footer", footer)]
        root.children = [self._bridge, make.column("bj-room", parts)]

    def close(self) -> None:
        """Let go of the game, the timers and every widget."""
        self._run.is_closed = True
        self.session.close()
        self._make.close()

    def refresh(self) -> None:
        """Take back the message about a delay that has ended, and draw what it held up."""
        self._run(self._run.end_delay)
        self._run(self._run.changed)

    def _listen(self) -> None:
        session, bridge, make = self.session, self._bridge, self._make
        session.changed = self._run.changed
        bridge.on("hello", lambda said: self._run(partial(self._greet, said)))
        bridge.on("seen", lambda said: setattr(make.pictures, "seen", said["picture"]))
        bridge.on("typed", lambda said: make.type_into(said["field"], said["text"]))
        bridge.on("revert", lambda _said: make.hear(self._controls.betting.revert))
        bridge.on("fold", lambda _said: self._run(self._fold_menu))
        bridge.on("file", lambda said: make.hear(partial(self._open_file, said)))
        bridge.on("wait", lambda said: self._run(partial(bridge.send, said | {"buffers": None})))
        if session.hears_others:
            self._run.every(_POLL_SECONDS, session.poll)

    def _greet(self, said: Message) -> None:
        if self.session.is_waiting:  # no sooner, or a crowd's waiting kernels slow its arrival
            self._run.every(_POLL_SECONDS, self.session.poll)
        self.session.arrive(said["id"], said["url"], is_reload=said.get("is_reload", False))
        if "minutes_ahead" in said:
            self.session.challenges.utc_offset = timedelta(minutes=said["minutes_ahead"])
        if said.get("is_new"):
            self._coach.introduce()
        self._run.changed()

    def _receive(self, made: Input) -> None:
        def play() -> None:
            self._run.changed()
            self._notice.on_input(made)
            self._drawer.on_input(made)
            if made.field:
                hosts.resend_value(made.field)
            if made.meaning and not made.meaning.was_on(made.picture):
                refuse(_TOO_LATE)
            made.handler()

        if not self._run.is_running:  # otherwise our own code has changed a field
            self._run(play)

    def _send(self) -> None:
        self._make.batch.send(self._bridge)

    def _refuse(self, message: str) -> None:
        self._notice.show(message)

    def _withdraw(self, message: str) -> None:
        self._notice.withdraw(message)

    def _follow_game(self) -> None:
        session = self.session
        self._selected = self._focus = 0
        self._pacer = Pacer(session.game, self._run, lambda: SLOWNESS[session.settings.pace])
        self._pacer.narrator.headline = session.greeting

    def _decision_due(self) -> object:
        view = self._pacer.state.view()
        return self._deal_due(), view.seat, view.hand_index, view.insuring, self._pacer.is_busy

    def _deal_due(self) -> object:
        """Bets are left out, so that a chip and then Deal both count on a slow link."""
        shown, real = self._pacer.state, self.session.game.position.state
        return self.session.game, shown.round, shown.in_round, real.round, real.in_round

    def _bet_due(self) -> object:
        seat = self._betting_seat(self._pacer.state.view())
        return self._deal_due(), seat and seat.name

    def _draw(self) -> None:
        if self._pacer.game is not self.session.game:
            self._follow_game()
            self._form.close()
            self._drawer.close()
            self._replay.stop()
        if self.session.boards.open:
            self._form.close()
            self._drawer.close()
        shown = self._pacer.advance()
        seating, view, busy = self.session.seating, self._pacer.state.view(), self._pacer.is_busy
        if shown:
            self._notice.on_moves(view)
        self._bridge.play(sound.cues(shown, view, seating))
        seat = self._betting_seat(view)
        if view.seat:
            self._focus = view.seat.number
        elif not view.in_round:
            self._focus = seat.number if seat else 0
        if view.in_round and not seating.is_shared:
            self._form.close()
        wait = _DEALING if busy else ""
        is_quiz = not self.session.settings.tells_count
        if step := self._replay.step:
            played = step.view.seat or next(each for each in step.view.seats if each.hands)
            self._felt.draw(
                step.view, Seating(seating.game), played.number, _REPLAYING, is_quiz=is_quiz
            )
            self._status.value = self._replay.line()
        else:
            self._felt.draw(view, seating, self._focus, wait, is_quiz=is_quiz)
            prompt = "" if busy else next_step(view, seating)
            self._status.value = self._pacer.narrator.line(prompt, view)
        panel = self._drawer.panel
        in_turn = view.seat if view.seat and seating.holds(view.seat) else None
        self._controls.draw(view, in_turn or seat, (panel and panel.pauses_play) or wait)
        self._countdown.draw(view, is_busy=busy)
        self._boards.draw(is_busy=busy)
        self._form.draw()
        self._draw_frame()
        self._bridge.picture = self._make.pictures.take()
        self._send()  # the game comes first: whatever takes thought is drawn after it
        attempt = self._run.attempt  # odds that fail to load must not cost the menus
        attempt(partial(self._draw_coach, view, step))
        attempt(partial(self._overlays.draw, view, is_busy=busy, is_replaying=step is not None))
        self._drawer.draw(step.view if step and panel and panel.follows_replay else view)
        self._bridge.picture = self._make.pictures.take()

    def _draw_coach(self, view: View, step: Step | None) -> None:
        if step:
            self._coach.review(step)
            return
        seating = self.session.seating

        def is_coached(seen: View) -> bool:  # a watcher on everyone's hands, a player on their own
            return seen.seat is None or seating.holds(seen.seat) or seating.is_watching

        last = next((d for d in reversed(self._pacer.decisions) if is_coached(d.view)), None)
        self._coach.draw(view, last, is_due=not self._pacer.is_busy and is_coached(view))

    def _draw_frame(self) -> None:
        session, faults = self.session, self._pacer.narrator.faults
        if faults:
            self._notice.show_fault(" ".join(dict.fromkeys(faults[-2:])))
            faults.clear()
        self._notice.draw()
        self._title.draw()
        self._problem.value = session.problem and f"<p>{escape(session.problem)} {_KEEP_IT}</p>"
        set_classes(
            self._root,
            "bj-table",
            self._is_page and "bj-page",
            session.is_waiting and "bj-waiting",
            self._pacer.is_busy and "bj-busy",
            self._replay.step is not None and "bj-replaying",
            bool(session.boards.open) and not self._replay.step and "bj-boarding",
            f"bj-pace-{session.settings.pace.name.lower()}",
            f"bj-theme-{session.settings.theme.name.lower()}",
        )

    def _betting_seat(self, view: View) -> Seat | None:
        mine = filter(self.session.seating.holds, view.seats)
        return min(mine, key=lambda seat: (seat.number != self._selected, seat.bot), default=None)

    def _select(self, number: int) -> None:
        if number in self._pacer.state.seats:
            self._bet_for(number)
        else:
            self._form.open(number)

    def _bet_for(self, number: int) -> None:
        self._selected = number

    def _rebuy(self, number: int) -> None:
        seat = self._pacer.state.seats[number]
        self.session.seating.rebuy(seat.name)
        if not seat.bot:
            self._bet_for(number)  # whoever took fresh money is about to bet it

    def _fold_menu(self) -> None:
        self._drawer.fold_menu()
        self._run.changed()

    def _start_replay(self, round_: Round) -> None:
        self._form.close()
        self._replay.start(round_, "History", self._drawer.set_aside())

    def _show_hand(self, round_: Round, decision: int, back_to: str) -> None:
        self._replay.start(round_, back_to, self._drawer.set_aside(), coached_from=decision)

    def _open_file(self, message: Message) -> None:
        refuse(message.get("problem", ""))
        self.session.open_file(b"".join(message["buffers"]))
