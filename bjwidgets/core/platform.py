"""What this Python can do. No other file asks whether it runs in a browser, under Pyodide."""

import sys
from typing import Final

_IS_BROWSER: Final = sys.platform == "emscripten"

#: Whether threads can be started, and signals sent to them.
HAS_THREADS: Final = not _IS_BROWSER
#: Whether other processes can be started.
HAS_PROCESSES: Final = not _IS_BROWSER
#: Whether a server stands behind the page, which other devices could reach.
HAS_SERVER: Final = not _IS_BROWSER
#: Whether the journal's folder outlives this Python by itself, and other processes can open it.
HAS_DISK: Final = not _IS_BROWSER
#: Whether the `lab` extra can be installed.
HAS_LAB_EXTRA: Final = not _IS_BROWSER
