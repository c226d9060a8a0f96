"""Keeps NumPy's matrix products on one thread.

More threads gain nothing on products this small, and on a busy machine cost several times over.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock, get_ident
from typing import Any, Final

from bjwidgets.core.platform import HAS_THREADS

# The limit is global, so the first thread in sets it and the last one out lifts it. Taking turns
# instead would make a click's advice wait for the work in the background.
_LOCK: Final = Lock()
#: The threads that want the limit now.
_INSIDE: Final[set[int]] = set()
_LIMIT: Final = ExitStack()


@cache
def _controller() -> Any:
    """Return what sets the limit. Making one searches the loaded libraries, which is slow."""
    from threadpoolctl import ThreadpoolController  # loaded late, as a browser has no use for it

    return ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep matrix products on one thread until the `with` block ends."""
    if not HAS_THREADS:
        yield
        return
    try:
        with _LOCK:
            if not _INSIDE:
                _LIMIT.enter_context(_controller().limit(limits=1, user_api="blas"))
            _INSIDE.add(get_ident())
        yield
    finally:
        with _LOCK:
            _INSIDE.discard(get_ident())
            if not _INSIDE:
                _LIMIT.close()
