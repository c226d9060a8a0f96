"""Shows how far a long run has come: in a notebook or a terminal, and never in a log."""

import sys
import time
from typing import Any, Final, Self

#: A run that is over sooner than this shows nothing.
_QUIET_SECONDS: Final = 1.0


class Progress:
    """A line such as "Marking: 12 of 30", which goes away at the end of a `with` block."""

    def __init__(self, doing: str, total: int) -> None:
        self._doing = doing
        self._total = total
        self._quiet_until = time.monotonic() + _QUIET_SECONDS
        self._words = ""
        self._terminal = sys.stderr
        self._view: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._view is not None:
            self._view.update({"text/html": ""}, raw=True)
        elif self._words:
            self._write(" " * len(self._words) + "\r")

    def show(self, done: int) -> None:
        """Say that so many are done."""
        words = f"{self._doing}: {done} of {self._total}"
        if words == self._words or time.monotonic() < self._quiet_until:
            return
        self._words = words
        if _is_notebook():
            bar = f'<progress value="{done}" max="{self._total}" aria-label="{self._doing}">'
            self._display({"text/html": f"<p>{bar}</progress> {words}</p>"})
        else:
            self._write(words)

    def _display(self, content: dict[str, str]) -> None:
        if self._view is None:
            # Imported here because it is slow to load, and a terminal has no need of it.
            from IPython.display import display

            self._view = display(content, raw=True, display_id=True)  # type: ignore[no-untyped-call]
        else:
            self._view.update(content, raw=True)

    def _write(self, words: str) -> None:
        if self._terminal is not None and self._terminal.isatty():
            print(f"\r{words}", end="", file=self._terminal, flush=True)


def _is_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
