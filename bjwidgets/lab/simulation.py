"""`simulate` and `compare`."""

import os
import secrets
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Final

from bjwidgets.bots import CountingBot
from bjwidgets.core.errors import needs_lab, quoted
from bjwidgets.core.money import CENTS
from bjwidgets.core.player import Player
from bjwidgets.core.rules import Rules, checked_rules
from bjwidgets.core.shoe import checked_seed
from bjwidgets.lab import planning, runs
from bjwidgets.lab.comparison import Comparison
from bjwidgets.lab.inputs import checked_bot, whole_count
from bjwidgets.lab.result import Result
from bjwidgets.lab.tally import Tally

with needs_lab("The simulator"):
    from tqdm.auto import tqdm

_MOST_THREADS: Final = 256
#: A run that is over sooner than this shows no progress bar.
_QUIET_SECONDS: Final = 1.0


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
    results: list[Result] = []
    with _interrupt() as interrupt:
        job = runs.Job(
            rules, rounds, secrets.randbits(48) if seed is None else seed, interrupt.is_set
        )
        for bot in bots:
            if result := _simulate(job, bot, threads):
                results.append(result)
            if not result or result.interrupted or interrupt.is_set():
                break
    if not results:
        raise KeyboardInterrupt  # nothing was played, so there is nothing to return
    return results


def _simulate(job: runs.Job, bot: Player, threads: int) -> Result | None:
    rules, tally = job.rules, Tally()
    chart = planning.chart_of(bot, rules)
    pieces = (
        runs.by_kernel(job, planning.plan_for(rules, bot, chart), threads)
        if chart
        else runs.by_table(job, bot)
    )
    bar = tqdm(
        desc=bot.name,
        total=job.rounds,
        unit=" rounds",
        unit_scale=True,
        delay=_QUIET_SECONDS,
        leave=False,
    )
    # The bar goes when the run ends, since the result then says it all.
    with closing(pieces), bar:
        for piece in pieces:
            tally.add(piece)
            if job.is_stopped():
                break
            so_far = tally.cents / (tally.rounds * rules.min_bet * CENTS)
            bar.set_postfix_str(f"{so_far:+.3%} so far", refresh=False)
            bar.update(len(piece.cents))
    if not tally.rounds:
        return None
    return Result(
        bot.name,
        rules,
        job.seed,
        tally,
        path="kernel" if chart else "table",
        interrupted=tally.rounds < job.rounds,
        flat_chart=None if isinstance(bot, CountingBot) else chart,
    )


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
