"""Long work without threads: a second Python does it, in a web worker of its own."""

import asyncio
import pickle
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, TypeVar

from bjwidgets.core.waiting import NotYet

#: Takes a job to the other Python's `answer`, and brings back what that returns.
Ask = Callable[[str], Awaitable[str]]
_Result = TypeVar("_Result")


class SecondPython(Executor):
    """Sends one job at a time, so that one which is cancelled while it waits is never begun."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        """Start a call, which like its result must be picklable."""
        job = _to_text(partial(fn, *args, **kwargs))
        future = Future[_Result]()
        task = asyncio.ensure_future(self._send_in_turn(job, future))
        self._tasks.add(task)  # the loop holds it only weakly
        task.add_done_callback(self._tasks.discard)
        return future

    async def _send_in_turn(self, job: str, future: Future[Any]) -> None:
        async with self._turn:
            if not future.set_running_or_notify_cancel():
                return
            try:
                result = _from_text(await self._ask(job))
            except (Exception, NotYet) as error:
                result = error
            if isinstance(result, BaseException):
                future.set_exception(result)
            else:
                future.set_result(result)


def answer(job: str) -> str:
    """Do a job, and return its result or its error. This runs in the second Python."""
    try:
        work = _from_text(job)
        result = work()
    except Exception as error:
        result = error
    return _to_text(result)


def _to_text(value: object) -> str:
    """Pickle a value as text, which passes between Python and JavaScript with no help."""
    return pickle.dumps(value).hex()


def _from_text(text: str) -> Any:
    return pickle.loads(bytes.fromhex(text))
