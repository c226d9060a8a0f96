"""Runs a table's handlers in one thread, and lets no error pass unseen."""

import asyncio
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial
from typing import Final

from bjwidgets.core.errors import Refusal
from bjwidgets.core.waiting import NotYet
from bjwidgets.locale import Voice, say, speaking
from bjwidgets.ui.browser.factory import Handler

#: Jupyter drops output past 1,000 messages a second. So moves made by code get a burst of
#: `_MOST_DRAWS` draws, and after that one draw every `_DRAW_SECONDS`.
_DRAW_SECONDS: Final = 0.125
_MOST_DRAWS: Final = 10.0


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class _DrawAllowance:
    """How many draws code may still have at once. Used ones are earned back as time passes."""

    def __init__(self) -> None:
        self._left = _MOST_DRAWS
        self._counted_at = time.monotonic()

    def take_one(self) -> bool:
        """Use up a draw, or return False if none is left."""
        now = time.monotonic()
        earned = (now - self._counted_at) / _DRAW_SECONDS
        self._left = min(self._left + earned, _MOST_DRAWS)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Runner:
    """Runs each handler on the loop that made the table, and then draws and sends once.

    It is needed because some JupyterLab versions deliver clicks on another thread, and because
    ipywidgets shows an error in a callback to nobody. `report` puts a message on the page, and
    `withdraw` takes back one that no longer holds. Handlers and draws speak in the visitor's
    `voice`.
    """

    def __init__(
        self,
        draw: Handler,
        send: Handler,
        report: Callable[[str], None],
        withdraw: Callable[[str], None],
        voice: Callable[[], Voice],
    ) -> None:
        self.loop = _running_loop()
        self.is_closed = False
        #: When the table was last drawn, by `time.monotonic`.
        self.drawn_at = 0.0
        self._draw = draw
        self._send = send
        self.report = report
        self._withdraw = withdraw
        self._voice = voice
        #: The last message about a delay, kept so that it can be taken back.
        self._delay = ""
        self._busy_thread: int | None = None
        self._needs_drawing = False
        self._is_draw_planned = False
        self._allowance = _DrawAllowance()

    @property
    def is_running(self) -> bool:
        """Whether this thread is inside a handler or a draw."""
        return self._busy_thread == threading.get_ident()

    def __call__(self, handler: Handler) -> None:
        """Run a handler now, or as soon as the loop can if this is another thread."""
        if self.is_closed:
            return
        if self.is_running:
            handler()
        elif self.loop and self._is_on_another_thread():
            self.loop.call_soon_threadsafe(self, handler)
        else:
            try:
                self._busy_thread = threading.get_ident()
                self.attempt(partial(self._now_or_when_it_can, handler))
                self._draw_and_send()
            finally:
                self._busy_thread = None

    def _now_or_when_it_can(self, handler: Handler) -> None:
        """Call a handler. If it needs something that is on its way, call it again later."""
        try:
            handler()
        except NotYet as wait:
            self.after(wait, handler)
            raise

    def _draw_and_send(self) -> None:
        """Go on until the page has everything, since the table may change during a draw or send."""
        while True:
            if self._needs_drawing:
                self._draw_once()
            self._send()
            if not self._needs_drawing:
                return

    def _draw_once(self) -> None:
        try:
            self._needs_drawing = False
            self.attempt(self._draw)
        except BaseException:  # an interrupt has left it half drawn
            self._needs_drawing = True
            raise
        self.drawn_at = time.monotonic()

    def changed(self) -> None:
        """Have the table drawn: when the handler ends, or for a move made by code, soon."""
        self._needs_drawing = True
        if self.is_running:
            return
        if self.loop and not self._is_draw_planned and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self.later, _DRAW_SECONDS, self._planned_draw)
            self._is_draw_planned = True
        # A running cell blocks that timer, and its moves should still be seen.
        if self._may_draw_at_once():
            self(lambda: None)  # every handler is followed by a draw

    def _planned_draw(self) -> None:
        """Note that the timer has run out. The draw follows, as it does after every handler."""
        self._is_draw_planned = False

    def _may_draw_at_once(self) -> bool:
        if self.loop is None:
            return True
        if self._is_on_another_thread():
            return False
        return self._allowance.take_one()

    def _is_on_another_thread(self) -> bool:
        if self.loop is None or not self.loop.is_running():
            return False
        return self.loop is not _running_loop()

    def attempt(self, handler: Handler) -> None:
        """Call a handler here and now, and report its error so that the caller can go on."""
        with speaking(self._voice()):
            self._call_and_report(handler)

    def _call_and_report(self, handler: Handler) -> None:
        try:
            handler()
        except NotYet as wait:
            self.report_delay(str(wait))
        except Refusal as refusal:
            self.report(str(refusal))
        except Exception as error:
            traceback.print_exc(file=sys.__stderr__)  # the kernel swallows sys.stderr here
            cause = f"{type(error).__name__}: {error}"
            self.report(say("Something went wrong: {cause}", cause=cause))

    def report_delay(self, message: str) -> None:
        """Tell the player why something is taking longer."""
        self._delay = message
        self.report(message)

    def end_delay(self) -> None:
        """Take back what `report_delay` said, and leave any other message on show."""
        self._withdraw(self._delay)

    def later(self, seconds: float, handler: Handler) -> None:
        """Run a handler after a pause. With no loop to wait on, it is not run."""
        if self.loop:
            self.loop.call_later(seconds, self, handler)

    def after(self, wait: NotYet, handler: Handler) -> None:
        """Run a handler when there is news of what is being waited for."""
        wait.news.add_done_callback(lambda _news: self(handler))

    def every(self, seconds: float, handler: Handler) -> None:
        """Run a handler again and again, until the table is closed."""

        def tick() -> None:
            self.later(seconds, tick)
            self.attempt(handler)  # if it must wait, the next tick tries again

        self.later(seconds, tick)
