"""Does long work without holding up a click: in short slices, or in a worker."""

import sys
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import ClassVar, Final, Generic, TypeVar

import ipywidgets as w

from bjwidgets.core.errors import Refusal
from bjwidgets.core.platform import HAS_THREADS
from bjwidgets.core.waiting import NotYet, Overdue
from bjwidgets.locale import phrase
from bjwidgets.ui.browser.factory import Handler
from bjwidgets.ui.browser.runner import Runner

#: A click waits for the slice under way, so a slice is a small part of a click's time.
_SLICE_SECONDS: Final = 0.002
_REST_SECONDS: Final = 0.003
#: For this long after a draw the player is taken to be playing, so another click is likely.
_PLAYING_SECONDS: Final = 3.0
#: A click crosses several threads and queues, and can meet a slice at each. So during play, a
#: rest is this many times as long as the slice before it.
_RESTS_A_SLICE: Final = 14
#: Work that fails is tried again after this long, and after twice as long each further time.
_FIRST_RETRY_SECONDS: Final = 2.0
_FAILED: Final = phrase(
    "The odds could not be worked out just now. Play on: the table will try again."
)
_Result = TypeVar("_Result")


@contextmanager
def wait_shown_in(text: w.HTML) -> Iterator[None]:
    """Put a message in `text` if the block needs odds that have yet to arrive.

    The table is drawn again when they do.
    """
    try:
        yield
    except NotYet as wait:
        text.value = f'<p class="bj-pending">{escape(str(wait))}</p>'


class SlicedWork:
    """Long work done in slices, between which clicks are answered. It slows down during play.

    `step` does a little and says whether that was all; `show` is called after each slice.
    """

    def __init__(self, run: Runner, step: Callable[[], bool], show: Handler) -> None:
        self._run = run
        self._step = step
        self._show = show
        self._is_resting = False

    def start(self) -> None:
        """Begin, unless the work is under way."""
        if not self._is_resting:
            self._slice()

    def _slice(self) -> None:
        self._is_resting = False
        start = time.monotonic()
        while not self._step():
            spent = time.monotonic() - start
            if self._run.loop and spent > _SLICE_SECONDS:
                self._is_resting = True
                self._run.later(self._rest_after(start, spent), self._slice)
                break
        self._show()

    def _rest_after(self, start: float, spent: float) -> float:
        """Return the seconds to wait after a slice that began at `start` and took `spent`."""
        is_playing = start - self._run.drawn_at < _PLAYING_SECONDS
        if is_playing:
            return spent * _RESTS_A_SLICE
        return _REST_SECONDS


class BackgroundWork(Generic[_Result]):
    """Work done by the `worker`. `deliver` gets the result of the latest that was started.

    Work that fails is tried again, until it succeeds or other work takes its place.
    The static site's worker is another Python, so the work and its result must be picklable.
    """

    worker: ClassVar[Executor | None] = ThreadPoolExecutor(1) if HAS_THREADS else None

    def __init__(self, run: Runner, deliver: Callable[[_Result], None]) -> None:
        self._run = run
        self._deliver = deliver
        self._latest: Future[_Result] | None = None
        self._retry_seconds = _FIRST_RETRY_SECONDS

    def start(self, work: Callable[[], _Result]) -> None:
        """Start some work in place of any earlier. With no worker or no loop, do it now."""
        self.cancel()
        self._retry_seconds = _FIRST_RETRY_SECONDS
        self._submit(work)

    def cancel(self) -> None:
        """Deliver nothing for the work that was started."""
        earlier = self._latest
        self._latest = None
        if earlier:
            earlier.cancel()

    def _submit(self, work: Callable[[], _Result]) -> None:
        if self._run.loop is None or self.worker is None:
            self._latest = _done_now(work)
            self._finish(work, self._latest)
            return
        self._latest = self.worker.submit(work)
        self._latest.add_done_callback(lambda done: self._run(partial(self._finish, work, done)))

    def _finish(self, work: Callable[[], _Result], done: Future[_Result]) -> None:
        """Deliver the result, or deal with the error, unless other work has been started."""
        if done is not self._latest:
            return

        def try_again() -> None:
            if done is self._latest:
                self._submit(work)

        error = done.exception()
        if error is None:
            has_failed_before = self._retry_seconds > _FIRST_RETRY_SECONDS
            if has_failed_before:
                self._run.end_delay()
            self._deliver(done.result())
        elif isinstance(error, NotYet):
            if isinstance(error, Overdue):  # a download that is going well needs no message
                self._run.report_delay(str(error))
            self._run.after(error, try_again)
        elif isinstance(error, Refusal):
            self._run.report(str(error))
        else:
            traceback.print_exception(error, file=sys.__stderr__)
            self._run.report_delay(str(_FAILED))
            self._run.later(self._retry_seconds, try_again)
            self._retry_seconds *= 2


def _done_now(work: Callable[[], _Result]) -> Future[_Result]:
    """Do the work at once, and return its outcome as a worker would."""
    done = Future[_Result]()
    try:
        done.set_result(work())
    except (Exception, NotYet) as error:
        done.set_exception(error)
    return done
