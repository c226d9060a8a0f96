"""What is said when a bot gives no usable answer."""

from contextlib import suppress
from dataclasses import dataclass

from bjwidgets.core.player import fault_text
from bjwidgets.core.view import View


class Foul(BaseException):
    """Raised inside a bot that breaks a contest's rules.

    It is no `Exception`, so that a bot's own `except Exception` cannot hide it.
    """


@dataclass(frozen=True, repr=False)
class Fault:
    """Why a bot is out of a contest. `view` is what it was shown, if it got as far as the table."""

    error: BaseException
    view: View | None = None

    @property
    def when(self) -> str:
        """The round and the hand, as words to follow "failed"."""
        view = self.view
        if view is None:
            return "to enter"
        if view.in_round:
            return f"in round {view.round:,}, on {view.hand} against {view.up_card}"
        return f"to bet on round {view.round + 1:,}"

    @property
    def reason(self) -> str:
        """What went wrong, in one short line."""
        error = self.error
        if self.view is None or isinstance(error, Foul):
            return str(error)
        if isinstance(error, SystemExit):
            return "It called exit()."
        if isinstance(error, RecursionError):
            return "It called itself without end (RecursionError)."
        if isinstance(error, Exception):
            with suppress(Exception):  # the message of a student's own error can fail too
                return fault_text(error)
        return type(error).__name__

    def __repr__(self) -> str:
        return f"Failed {self.when}. {self.reason}"


class BotFailure(Exception):
    """Carries a bot's fault out of a run, so that it is never confused with a bug in the lab."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault
