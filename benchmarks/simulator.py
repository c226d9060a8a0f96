"""The simulator's rounds a second beside Gymnasium's, and its time to compile."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import bjwidgets as bj
from benchmarks.common import Report
from benchmarks.engine import play_gymnasium, play_plain_loop, rate

ROUNDS = 100_000_000
RUNS = 7
#: Prints the seconds that a process's first simulation takes.
FIRST_CALL = """
import time, bjwidgets as bj
simulate, bot = bj.simulate, bj.DealerBot()
start = time.perf_counter()
simulate(bj.VEGAS, bot, 1)
print(time.perf_counter() - start)
"""


def rounds_a_second(bot: bj.Bot, threads: int) -> float:
    """Time a whole call of `simulate` by the clock, with six decks."""
    start = time.perf_counter()
    bj.simulate(bj.VEGAS, bot, ROUNDS, seed=1, threads=threads)
    return ROUNDS / (time.perf_counter() - start)


def in_two_processes(pool: ProcessPoolExecutor) -> float:
    """Add up the rates of two runs that share nothing, which is all that the machine can give."""
    return sum(pool.map(rounds_a_second, [bj.BasicBot()] * 2, [1, 1]))


def compile_seconds() -> list[float]:
    """Time the first call in a fresh process, with an empty cache and then with a full one."""
    with tempfile.TemporaryDirectory() as cache:
        env = {**os.environ, "NUMBA_CACHE_DIR": cache}
        command = [sys.executable, "-c", FIRST_CALL]
        return [float(subprocess.check_output(command, env=env)) for _ in range(2)]


def main() -> int:
    """Print the medians, and return 1 if a target is missed."""
    bj.simulate(bj.VEGAS, bj.BasicBot(), 1)  # compiles, and works out the chart
    with ProcessPoolExecutor(2) as pool:
        runs = [
            (
                rate(play_gymnasium, 10_000, seed),
                rate(play_plain_loop, 100_000, seed),
                rounds_a_second(bj.BasicBot(), 1),
                rounds_a_second(bj.CountingBot(), 1),
                rounds_a_second(bj.BasicBot(), 2),
                in_two_processes(pool),
            )
            for seed in range(RUNS)
        ]
    gymnasium, plain, flat, counting, two_threads, apart = map(median, zip(*runs, strict=True))
    print(f"Rounds a second, in thousands: medians of {RUNS} runs of {ROUNDS:,}")
    report = Report("measured", "baseline")
    report.compare("flat bets / Gymnasium", flat / 1e3, gymnasium / 1e3, at_least=1000)
    report.compare("counting / Gymnasium", counting / 1e3, gymnasium / 1e3, at_least=600)
    report.compare("flat bets / a plain Python loop", flat / 1e3, plain / 1e3)
    report.compare("two threads / one", two_threads / 1e3, flat / 1e3, at_least=1.7)
    report.compare("two processes / one", apart / 1e3, flat / 1e3)
    compiling, from_cache = compile_seconds()
    print(f"First call: {compiling:.1f} s to compile, {from_cache:.2f} s from the cache")
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
