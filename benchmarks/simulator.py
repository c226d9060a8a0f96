"""The simulator's rounds a second beside Gymnasium's and the released code's; compile time."""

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
from benchmarks.released import COMMIT, TODAY, output_of, released_code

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
#: Prints each bot's best rounds a second of processor time, on one thread.
RATES = """
import time, bjwidgets as bj
def rate(bot, rounds=20_000_000):
    start = time.process_time()
    bj.simulate(bj.VEGAS, bot, rounds, seed=1, threads=1)
    return rounds / (time.process_time() - start)
bots = [bj.BasicBot(), bj.DealerBot(), bj.CountingBot()]
for system in {systems}:
    plays = bj.indices(bj.VEGAS, system).top(22)
    bots.append(bj.CountingBot(indices=plays, ramp={{-1: 1, 2: 4, 3: 8}}))
runs = [[rate(bot) for bot in bots] for _ in range(4)]
print(*[max(rates) for rates in zip(*runs)])
"""
SYSTEMS = ("Hi-Lo", "Zen", "KO")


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


def best_rates(outputs: list[str]) -> list[float]:
    """Return each bot's best rate, in thousands, from what several runs of `RATES` printed."""
    runs = [map(float, output.split()) for output in outputs]
    return [max(rates) / 1e3 for rates in zip(*runs, strict=True)]


def beside_the_release(report: Report) -> None:
    """Compare with the released kernel, in fresh processes that take turns."""
    old_outputs = []
    new_outputs = []
    with released_code() as released:
        for _ in range(3):
            old_outputs.append(output_of(RATES.format(systems=()), released))
            new_outputs.append(output_of(RATES.format(systems=SYSTEMS), TODAY))
    old = best_rates(old_outputs)
    new = best_rates(new_outputs)  # the same three bots, and then one for each of SYSTEMS
    for name, now, then in zip(("BasicBot", "DealerBot", "CountingBot"), new, old, strict=False):
        report.compare(f"{name} / the same at {COMMIT}", now, then, at_least=1)
    for system, now in zip(SYSTEMS, new[len(old) :], strict=True):
        label = f"{system}, 22 indices, sits out / counting at {COMMIT}"
        report.compare(label, now, old[-1], at_least=0.85)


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
    beside_the_release(report)
    compiling, from_cache = compile_seconds()
    print(f"First call: {compiling:.1f} s to compile, {from_cache:.2f} s from the cache")
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
