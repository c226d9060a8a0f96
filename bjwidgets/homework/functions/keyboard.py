"""A keyboard that answers a function's questions without reading them."""

import io
from collections.abc import Callable
from typing import Final

from bjwidgets.homework.time_limit import Interruption

#: No case needs ten answers, so this leaves room for many a "Press Enter to go on".
_MOST_QUESTIONS: Final = 50


class KeptAsking(Interruption):
    """A function will not stop asking."""


class Keyboard(io.StringIO):
    """Stands for `input` and `sys.stdin`. It types the `first` answers, and then `then()`."""

    def __init__(self, *first: str, then: Callable[[], str] = lambda: "") -> None:
        super().__init__()
        self._first = first
        self._then = then
        self.typed: list[str] = []

    def answer(self) -> str:
        """Type the next answer."""
        asked = len(self.typed)
        if asked >= _MOST_QUESTIONS:
            raise KeptAsking
        if asked < len(self._first):
            self.typed.append(self._first[asked])
        else:
            self.typed.append(self._then())
        return self.typed[-1]

    def input(self, prompt: object = "") -> str:
        """Do as `input` does."""
        print(prompt)
        return self.answer()

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        """Do as `sys.stdin.readline` does."""
        return self.answer() + "\n"
