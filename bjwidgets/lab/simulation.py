"""`simulate` and `compare`."""

import os
import secrets
import signal
import threading
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from typing import Final

from bjwidgets.bots import CountingBot
from bjwidgets.core.errors import quoted
from bjwidgets.core.player import Player
from bjwidgets.core.rules import Rules, checked_rules
from bjwidgets.core.shoe import checked_seed
from bjwidgets.lab import planning, runs
from bjwidgets.lab.comparison import Comparison
from bjwidgets.lab.inputs import checked_bot, whole_count
from bjwidgets.lab.progress import Progress
from bjwidgets.lab.result import Result
from bjwidgets.lab.tally import Tally

_MOST_THREADS: Final = 256


def simulate(
    rules: Rules,
    bot: Player,
    rounds: int = 10**6,
    *,
    seed: int | None = None,
    threads: int | None = None,
) -> Result:
    """Play many rounds with one bot and an unlimited bankroll.

    A bot that goes by a chart runs compiled, on `threads` cores (all by default); any other plays
    at a real table. An interrupt returns what has been played.
    """
    return _run(rules, [bot], rounds, seed, threads)[0]


def compare(
    rules: Rules,
    bots: Iterable[Player],
    rounds: int = 10**6,
    *,
    seed: int | None = None,
    threads: int | None = None,
) -> Comparison:
    """Simulate each bot on the same shoes, and say how it differs from the first."""
    listed = list(bots) if isinstance(bots, Iterable) else []
    if len(listed) < 2:
        raise ValueError(f"compare() takes a list of two bots or more, not {quoted(bots)}.")
    return Comparison(_run(rules, listed, rounds, seed, threads))


def _run(
    rules: Rules, bots: list[Player], rounds: int, seed: int | None, threads: int | None
) -> list[Result]:
    checked_rules(rules)
    bots, rounds = [checked_bot(bot) for bot in bots], whole_count(rounds, "rounds")
    threads = _cores() if threads is None else whole_count(threads, "threads", _MOST_THREADS)
    seed = checked_seed(seed)
    with _interrupt() as interrupt, ThreadPoolExecutor(threads) as pool, ExitStack() as stack:
        job = runs.Job(
            rules, rounds, secrets.randbits(48) if seed is None else seed, interrupt.is_set
        )
        entrants = [stack.enter_context(closing(_Entrant(job, bot, pool, threads))) for bot in bots]
        _play_in_step(job, entrants)
    results = [each.result() for each in entrants]
    if (played := min(result.rounds for result in results)) < rounds:
        # A loop of simulations goes on to the next, so a short one must not pass unnoticed.
        warnings.warn(f"Interrupted after {played:,} of {rounds:,} rounds.", stacklevel=3)
    return results


class _Entrant:
    """One bot's run."""

    def __init__(self, job: runs.Job, bot: Player, pool: Executor, threads: int) -> None:
        self._job, self._bot, self.tally = job, bot, Tally()
        self.chart = planning.chart_of(bot, job.rules)
        self._pieces = (
            runs.by_kernel(job, planning.plan_for(job.rules, bot, self.chart), pool, threads)
            if self.chart
            else runs.by_table(job, bot)
        )

    def play_on(self) -> None:
        self.tally.add(next(self._pieces))

    def close(self) -> None:
        self._pieces.close()

    def result(self) -> Result:
        return Result(
            self._bot.name,
            self._job.rules,
            self._job.seed,
            self.tally,
            path="kernel" if self.chart else "table",
            interrupted=self.tally.rounds < self._job.rounds,
            flat_chart=None if isinstance(self._bot, CountingBot) else self.chart,
        )


def _play_in_step(job: runs.Job, entrants: list[_Entrant]) -> None:
    """Play on with whoever is behind, so that an interrupt leaves a result for every bot."""
    with closing(Progress(job.rounds, lambda: [each.result() for each in entrants])) as progress:
        while (last := min(entrants, key=lambda each: each.tally.rounds)).tally.rounds < job.rounds:
            if last.tally.rounds:
                # Compiled bots are a moment from drawing level, which keeps their pairing.
                can_level = last.chart and any(e.tally.rounds > last.tally.rounds for e in entrants)
                if job.is_stopped() and not can_level:
                    return
                progress.update()
            last.play_on()


def _cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(usable) or os.cpu_count() or 1


@contextmanager
def _interrupt() -> Iterator[threading.Event]:
    """Turn the first interrupt into a request to stop between rounds. A second is as usual."""
    asked = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield asked
        return

    def on_interrupt(*_signal: object) -> None:
        asked.set()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield asked
    finally:
        signal.signal(signal.SIGINT, usual)
