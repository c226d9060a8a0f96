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
from bjwidgets.locale import phrase, speaking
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
from bjwidgets.ui.table.course_card import CourseSlot
from bjwidgets.ui.table.felt import Felt
from bjwidgets.ui.table.index_source import IndexSource
from bjwidgets.ui.table.notice import Notice
from bjwidgets.ui.table.own_moves import OwnMoves
from bjwidgets.ui.table.pacer import Pacer
from bjwidgets.ui.table.replay import Replay, Step
from bjwidgets.ui.table.seat_box import SeatCommands
from bjwidgets.ui.table.sidelines import Sidelines
from bjwidgets.ui.table.title import Title
from bjwidgets.ui.text.narration import next_step

_TOO_LATE: Final = phrase("The table had changed before that arrived, so it was not played.")
_DEALING: Final = phrase("Wait for the dealer.")
_REPLAYING: Final = phrase("Close the replay first.")
_KEEP_IT: Final = phrase("To keep it, use Download under Games.")
_POLL_SECONDS: Final = 0.08
_FAULTS_SHOWN: Final = 2


def empty_root() -> w.VBox:
    """Make a box for a `Controller` to fill, hidden until its style sheet arrives."""
    return w.VBox(layout=w.Layout(visibility="hidden"))


class Controller:
    """Composes the felt, the controls and the drawer inside `root`, and binds them to a session."""

    def __init__(self, root: w.VBox, session: Session, *, is_page: bool) -> None:
        self._root = root
        self.session = session
        self._is_page = is_page
        self._is_polling = False
        run = Runner(self._draw, self._send, self._refuse, self._withdraw, lambda: session.voice)
        self._run = run
        with speaking(session.voice):  # so that no label has to be written twice
            self._make = WidgetFactory(self._receive, lambda: run.is_running)
            self._make.batch.include(root)
            self._follow_game()
            self._make_parts()
            self._listen()
            run(run.changed)  # the first draw
            root.children = [self._bridge, self._lay_out()]

    def _make_parts(self) -> None:
        make = self._make
        run = self._run
        session = self.session
        self._bridge = make.widget(Bridge, "bj-bridge")
        make.in_each_voice(self._bridge.follow_voice)
        self._title = Title(make, session, is_page=self._is_page)
        self._problem = make.html("bj-unsaved bj-alert")
        self._notice = Notice(make, run, session)
        self._status = make.html("bj-status")
        self._form = SeatForm(make, session, self._bet_for)
        indices = IndexSource(run, session)
        self._coach = Coach(make, session, indices)
        self._sidelines = Sidelines(make, session)
        self._countdown = Countdown(make, session)
        seat_commands = SeatCommands(self._select, self._form.open, self._rebuy)
        self._course = CourseSlot(make, run, session, self._open_practice)
        on_felt = [self._sidelines.widget, self._coach.widget, self._course.widget]
        self._felt = Felt(make, seat_commands, on_felt)
        self._own_moves = OwnMoves(session)
        self._controls = Controls(
            make,
            session,
            self._own_moves.act,
            acting=make.meaning(self._decision_due),
            dealing=make.meaning(self._deal_due),
            betting=make.meaning(self._bet_due),
        )
        self._replay = Replay(make)
        tabs = panels.tabs(make, run, session, self._bridge, indices, self._start_replay)
        self._drawer = Drawer(make, session, tabs, self._coach.button)
        self._overlays = Overlays(make, run, session, self._bridge, self._show_hand)

    def _lay_out(self) -> w.VBox:
        """Put the parts in their places, from the top of the page to the bottom."""
        make = self._make
        sound_switch = make.button(phrase("Sound"), lambda: None, "bj-sound")  # sound.js works it
        make.label(sound_switch, "tooltip", phrase("Sound on or off"))
        header = make.row("bj-header", [self._title.widget, sound_switch, self._drawer.tabs])
        stage = make.column(
            "bj-stage",
            [self._felt.widget, self._overlays.widget, self._drawer.widget, self._form.widget],
        )
        footer = make.column(
            "bj-footer",
            [
                self._notice.widget,
                self._status,
                self._countdown.widget,
                self._controls.widget,
                self._replay.widget,
            ],
        )
        return make.column("bj-room", [header, self._problem, stage, footer])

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
        """Connect the session's changes and our scripts' messages to their handlers."""
        session = self.session
        bridge = self._bridge
        make = self._make
        session.changed = self._run.changed
        bridge.on("hello", lambda said: self._run(partial(self._greet, said)))
        bridge.on("seen", self._note_picture_seen)
        bridge.on("typed", lambda said: make.type_into(said["field"], said["text"]))
        bridge.on("revert", lambda _said: make.hear(self._controls.betting.revert))
        bridge.on("fold", lambda _said: self._run(self._fold_menu))
        bridge.on("file", lambda said: make.hear(partial(self._open_file, said)))
        bridge.on("wait", lambda said: self._run(partial(self._echo, said)))
        if session.hears_others:
            self._start_polling()

    def _start_polling(self) -> None:
        if not self._is_polling:
            self._is_polling = True
            self._run.every(_POLL_SECONDS, self.session.poll)

    def _note_picture_seen(self, said: Message) -> None:
        self._make.pictures.seen = said["picture"]

    def _echo(self, said: Message) -> None:
        """Send a message back, which tells the browser that all before it have been answered."""
        self._bridge.send({**said, "buffers": None})

    def _greet(self, said: Message) -> None:
        """Let the visitor in, now that their browser has said who it is."""
        if self.session.is_waiting:  # no sooner, or a crowd's waiting kernels slow its arrival
            self._start_polling()
        self.session.hear_languages(said.get("languages") or ())
        self.session.arrive(said["id"], said["url"], is_reload=said.get("is_reload", False))
        self._run.end_delay()  # the arrival may have had to wait for the language
        if "minutes_ahead" in said:
            self.session.challenges.utc_offset = timedelta(minutes=said["minutes_ahead"])
        if said.get("is_new"):
            self._coach.introduce()
        self._run.changed()

    def _receive(self, made: Input) -> None:
        """Play a click or an edit, unless it was made on a screen that is out of date."""

        def play() -> None:
            self._run.changed()
            self._notice.on_input(made)
            self._drawer.on_input(made)
            if made.field:
                hosts.resend_value(made.field)
            if made.meaning and not made.meaning.was_on(made.picture):
                refuse(str(_TOO_LATE))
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
        """Start showing the session's game, from where it stands now."""
        session = self.session
        #: The number of the seat that the player has chosen to bet for, or 0.
        self._selected = 0
        #: The number of the seat that stands out on the felt, or 0.
        self._focus = 0
        self._pacer = Pacer(session.game, self._run, lambda: SLOWNESS[session.settings.pace])
        self._pacer.narrator.headline = session.greeting

    def _decision_due(self) -> object:
        """Describe what an action button would act on."""
        view = self._pacer.state.view()
        return self._deal_due(), view.seat, view.hand_index, view.insuring, self._pacer.is_busy

    def _deal_due(self) -> object:
        """Describe which round Deal would start.

        Bets are left out, so that a chip and then Deal both count on a slow link.
        """
        shown = self._pacer.state
        real = self.session.game.position.state
        return self.session.game, shown.round, shown.in_round, real.round, real.in_round

    def _bet_due(self) -> object:
        """Describe whose bet the chips would change, and for which round."""
        seat = self._betting_seat(self._pacer.state.view())
        return self._deal_due(), seat and seat.name

    def _draw(self) -> None:
        """Draw everything. The game is sent first, so that the coach's sums never hold it up."""
        self._make.follow_voice()
        self._close_outdated_parts()
        view = self._advance()
        step = self._replay.step
        self._draw_game(view, step)
        self._bridge.picture = self._make.pictures.take()
        self._send()
        self._draw_coach_and_panels(view, step)
        self._bridge.picture = self._make.pictures.take()

    def _close_outdated_parts(self) -> None:
        """Close whatever belongs to an earlier game, or would cover a teacher's board."""
        if self._pacer.game is not self.session.game:
            self._follow_game()
            self._form.close()
            self._drawer.close()
            self._replay.stop()
        if self.session.boards.open:
            self._form.close()
            self._drawer.close()

    def _advance(self) -> View:
        """Take in the events that are due, with their sounds, and return the view to show."""
        shown = self._pacer.advance()
        view = self._pacer.state.view()
        if shown:
            self._notice.on_moves(view)
        self._bridge.play(sound.cues(shown, view, self.session.seating))
        return view

    def _draw_game(self, view: View, step: Step | None) -> None:
        seating = self.session.seating
        is_busy = self._pacer.is_busy
        wait = str(_DEALING) if is_busy else ""
        bettor = self._betting_seat(view)
        self._move_focus(view, bettor)
        if view.in_round and not seating.is_shared:
            self._form.close()
        if step:
            self._draw_replayed_felt(step)
        else:
            self._draw_live_felt(view, wait)
        self._draw_controls(view, bettor, wait)
        self._countdown.draw(view, is_busy=is_busy)
        self._sidelines.draw(is_busy=is_busy)
        self._course.draw(view, is_busy=is_busy)
        self._form.draw()
        self._draw_messages()
        self._title.draw()
        self._style_root()

    def _move_focus(self, view: View, bettor: Seat | None) -> None:
        """Focus on the seat in turn or being bet for. While the dealer plays, nothing moves."""
        if view.seat:
            self._focus = view.seat.number
        elif not view.in_round:
            self._focus = bettor.number if bettor else 0

    def _draw_live_felt(self, view: View, wait: str) -> None:
        seating = self.session.seating
        is_quiz = not self.session.settings.tells_count
        self._felt.draw(view, seating, self._focus, wait, is_quiz=is_quiz)
        prompt = "" if wait else next_step(view, seating)
        self._status.value = self._pacer.narrator.line(prompt, view)

    def _draw_replayed_felt(self, step: Step) -> None:
        played = step.view.seat or next(seat for seat in step.view.seats if seat.hands)
        # A past round is shown without the room's marks, such as who is ready.
        seating = Seating(self.session.seating.game)
        is_quiz = not self.session.settings.tells_count
        self._felt.draw(step.view, seating, played.number, str(_REPLAYING), is_quiz=is_quiz)
        self._status.value = self._replay.line()

    def _draw_controls(self, view: View, bettor: Seat | None, wait: str) -> None:
        seat = bettor
        if view.seat and self.session.seating.holds(view.seat):
            seat = view.seat
        panel = self._drawer.panel
        if panel and panel.pauses_play:
            wait = str(panel.pauses_play)
        self._controls.draw(view, seat, wait)

    def _draw_messages(self) -> None:
        faults = self._pacer.narrator.faults
        if faults:
            latest_without_repeats = dict.fromkeys(faults[-_FAULTS_SHOWN:])
            self._notice.show_fault(" ".join(latest_without_repeats))
            faults.clear()
        self._notice.draw()
        problem = self.session.problem
        self._problem.value = f"<p>{escape(problem)} {_KEEP_IT}</p>" if problem else ""

    def _style_root(self) -> None:
        session = self.session
        is_replaying = self._replay.step is not None
        set_classes(
            self._root,
            "bj-table",
            self._is_page and "bj-page",
            session.is_waiting and "bj-waiting",
            session.is_guessing_language and "bj-guessing",
            self._pacer.is_busy and "bj-busy",
            is_replaying and "bj-replaying",
            bool(session.boards.open) and not is_replaying and "bj-boarding",
            f"bj-pace-{session.settings.pace.name.lower()}",
            f"bj-theme-{session.settings.theme.name.lower()}",
        )

    def _draw_coach_and_panels(self, view: View, step: Step | None) -> None:
        self._own_moves.note_advice(is_chart_open=self._drawer.names_the_play)
        # Each is attempted alone, since odds that fail to load must not cost the player the menus.
        self._run.attempt(lambda: self._draw_coach(view, step))
        self._run.attempt(
            lambda: self._overlays.draw(
                view, is_busy=self._pacer.is_busy, is_replaying=step is not None
            )
        )
        panel = self._drawer.panel
        if step and panel and panel.follows_replay:
            self._drawer.draw(step.view)
        else:
            self._drawer.draw(view)

    def _draw_coach(self, view: View, step: Step | None) -> None:
        if step:
            self._coach.review(step)
            return
        decisions = [each for each in self._pacer.decisions if self._is_coached(each.view)]
        last = decisions[-1] if decisions else None
        is_due = not self._pacer.is_busy and self._is_coached(view)
        self._coach.draw(view, last, is_due=is_due)

    def _is_coached(self, view: View) -> bool:
        """Say whether the hand in turn is this visitor's to be coached on. A watcher gets all."""
        seating = self.session.seating
        return view.seat is None or seating.holds(view.seat) or seating.is_watching

    def _betting_seat(self, view: View) -> Seat | None:
        """Return the visitor's chosen seat, or else their first. A bot's is the last resort."""
        mine = [seat for seat in view.seats if self.session.seating.holds(seat)]
        chosen = [seat for seat in mine if seat.number == self._selected]
        if chosen:
            return chosen[0]
        # A person's `bot` is "", which comes before any bot's name.
        return min(mine, key=lambda seat: seat.bot, default=None)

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

    def _open_practice(self) -> None:
        self._close_outdated_parts()  # now, or the change of game would shut Practice again
        self._drawer.open("practice")

    def _start_replay(self, round_: Round) -> None:
        self._form.close()
        self._replay.start(round_, "History", self._drawer.set_aside())

    def _show_hand(self, round_: Round, decision: int, back_to: str) -> None:
        self._replay.start(round_, back_to, self._drawer.set_aside(), coached_from=decision)

    def _open_file(self, message: Message) -> None:
        refuse(message.get("problem", ""))
        self.session.open_file(b"".join(message["buffers"]))
