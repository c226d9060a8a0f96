"""Calling one of a student's functions, with a keyboard, a screen and a time limit."""

import builtins
import io
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, Final

from bjwidgets.homework.functions.cases import Case, Wrong
from bjwidgets.homework.functions.keyboard import KeptAsking, Keyboard
from bjwidgets.homework.student_file import describe
from bjwidgets.homework.time_limit import TimeUp, call_within

Function = Callable[..., Any]

#: The processor time for one call. A right answer needs less than a hundredth of it.
_SECONDS: Final = 0.5


class Trial:
    """One function on trial. A check may replace any of the `stand_ins` that it calls."""

    def __init__(self, function: Function, stand_ins: dict[str, Function]) -> None:
        self.function = function
        self.stand_ins = stand_ins
        self.seconds = _SECONDS
        self._screen = io.StringIO()

    @property
    def printed(self) -> str:
        """What the latest call has printed so far."""
        return self._screen.getvalue()

    def call(self, case: Case, *arguments: object, keyboard: Keyboard | None = None) -> Any:
        """Return the function's result. Raise `Wrong` if it does not come back with one."""
        keyboard = keyboard or Keyboard()
        self._screen = io.StringIO()
        try:
            with redirect_stdout(self._screen), typing_on(keyboard):
                return call_within(self.seconds, self.function, *arguments)
        except KeptAsking:
            fault = "kept asking; it should have returned"
        except TimeUp:
            fault = "did not finish; look for a loop that never ends"
        except SystemExit:
            fault = "ended the whole program; it should return"
        except NotImplementedError:
            raise  # the function is unfinished, which is not the same as wrong
        except Exception as error:
            fault = f"raised {describe(error)}"
        raise Wrong(case, fault)

    def call_alike(self, case: Case, *arguments: object, keyboard: Keyboard | None = None) -> Any:
        """Do as `call` does, but so that a remark which is picked at random is always the same."""
        random.seed(0)
        return self.call(case, *arguments, keyboard=keyboard)

    def screen_after(self, case: Case, *arguments: object) -> str:
        """Return what a call prints.

        The wording is the student's own, so checks never read it. They change one card and compare
        the two screens: a card is shown if the screen changes with it, and hidden if it does not.
        """
        self.call_alike(case, *arguments)
        return self.printed


@contextmanager
def typing_on(keyboard: Keyboard) -> Iterator[None]:
    """Let `keyboard` answer every question for a while."""
    usual_input = builtins.input
    usual_stdin = sys.stdin
    builtins.input = keyboard.input
    sys.stdin = keyboard
    try:
        yield
    finally:
        builtins.input = usual_input
        sys.stdin = usual_stdin


def gives_away(screen_with: Callable[[int], str], cards: list[int]) -> tuple[int, int] | None:
    """Return two of `cards` that the screen tells apart, or None if it hides them all."""
    first = cards[0]
    before = screen_with(first)
    for card in cards[1:]:
        screen = screen_with(card)
        # A screen can also change by itself, as when it counts the games. That gives nothing away.
        if screen != before and screen_with(first) == before:
            return first, card
    return None
