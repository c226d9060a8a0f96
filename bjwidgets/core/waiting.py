"""Errors for work that must wait, as it does while the static site downloads the odds."""

from concurrent.futures import Future

from bjwidgets.core.errors import Refusal


class NotYet(BaseException):
    """The work needs something that is on its way. Try it again once `news` is done.

    Like `KeyboardInterrupt`, this is not an `Exception`, so a bot that meets it has not failed.
    The whole move is taken back instead, to be made a moment later.
    """

    def __init__(self, message: str, news: Future[None]) -> None:
        super().__init__(message)
        self.news = news


class Overdue(NotYet, Refusal):
    """What the work needs is late. This is an `Exception`, so a bot stands and play goes on."""
