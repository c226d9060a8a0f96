"""Asks for NumPy when it is first imported. A game without odds never needs it."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Final

from bjwidgets.core.waiting import NotYet, Overdue

_COMING: Final = "Getting the odds ready…"
#: What to tell the player, for each way in which odds.js says that the download has failed.
_SETBACKS: Final = {
    "late": "The odds did not arrive. They will appear when the connection is back.",
    "outdated": (
        "The odds need this site's new version. This browser is not saving your game, "
        "so use Download under Games, and then reload the page."
    ),
}


class LateNumPy:
    """Turns `import numpy` into a download, and raises `NotYet` until that has arrived.

    Put it last in `sys.meta_path`, where Python asks it about any module that it cannot find.
    `fetch` starts the download, and does not wait for it.
    """

    def __init__(self, fetch: Callable[[], object]) -> None:
        self._fetch = fetch
        #: "unasked", "coming", "arrived", or one of the setbacks.
        self._state = "unasked"
        self._news = Future[None]()

    def find_spec(self, name: str, *_where: object) -> None:
        """Hear of a module that no other finder has."""
        if name == "numpy":
            self.require()

    def require(self) -> None:
        """Raise `NotYet` unless NumPy is in place."""
        if self._state == "arrived":
            return
        if self._state == "unasked":
            self._state = "coming"
            self._fetch()
        if self._state == "coming":
            raise NotYet(_COMING, self._news)
        raise Overdue(_SETBACKS[self._state], self._news)

    def hear(self, state: str, redraw: Callable[[], object]) -> None:
        """Hear that NumPy has "arrived", or of a setback. Redraw, and wake whatever waits."""
        if state == self._state:
            return
        self._state = state
        awaited = self._news
        self._news = Future[None]()
        redraw()
        awaited.set_result(None)
