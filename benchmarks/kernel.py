"""The simulator's rounds a second beside each release's, with and without its options."""

import json
import sys
from pathlib import Path

from benchmarks.common import Report
from benchmarks.released import COMMIT, SECOND_COMMIT, TODAY, output_of, released_code

TURNS = 3
#: The second release's counter with 22 indices plays this many times as fast as FreeBJ, and the
#: aim is 10 times. FreeBJ is not run here, so the aim is measured as a ratio to that counter.
TIMES_FREEBJ = 6.1

#: Prints each game's best rounds a second of processor time, on one thread. With other players it
#: counts the hands dealt instead, and the bot is dealt none while it watches.
RATES = """
import json, time, bjwidgets as bj
def counter(system):
    plays = bj.indices(bj.VEGAS, system).top(22)
    return bj.CountingBot(indices=plays, ramp={-1: 1, 2: 4, 3: 8})
def rate(rules, bot, options, rounds=4_000_000):
    start = time.process_time()
    result = bj.simulate(rules, bot, rounds, seed=1, threads=1, **options)
    seconds = time.process_time() - start
    if options:
        return (rounds * result.others + result.rounds_bet) / seconds
    return rounds / seconds
games = {GAMES}
runs = [[rate(*game) for game in games.values()] for _ in range(10)]
print(json.dumps(dict(zip(games, map(max, zip(*runs))))))
"""
#: Each game's rules, bot and options for `simulate`, as code.
PLAIN = {name: f"bj.VEGAS, bj.{name}(), {{}}" for name in ("BasicBot", "DealerBot", "CountingBot")}
INDEXED = {name: f"bj.VEGAS, counter({name!r}), {{}}" for name in ("Hi-Lo", "Zen", "KO")}
ROUNDED = "bj.count_system('Hi-Lo', decks_to=0.5, rounding='truncate')"
WITH_OPTIONS = {
    "A rounded count": f"bj.VEGAS, counter({ROUNDED}), {{}}",
    "Charlie": "bj.VEGAS.replace(charlie=5), counter('Hi-Lo'), {}",
}
WITH_OTHERS = {
    f"Hands with others={others}": f"bj.VEGAS, counter('Hi-Lo'), dict(others={others})"
    for others in (1, 4)
}


def rates(games: dict[str, str], folder: Path) -> dict[str, float]:
    """Return each game's thousands of rounds a second, in a fresh process."""
    entries = ", ".join(f"{name!r}: ({code})" for name, code in games.items())
    output = output_of(RATES.replace("GAMES", entries), folder)
    return {name: rate / 1e3 for name, rate in json.loads(output).items()}


def best_of(runs: list[dict[str, float]]) -> dict[str, float]:
    """Return each game's best rate."""
    return {name: max(run[name] for run in runs) for name in runs[0]}


def main() -> int:
    """Let the three versions take turns, and return 1 if a target is missed."""
    first_runs = []
    second_runs = []
    todays_runs = []
    with released_code() as first_code, released_code(SECOND_COMMIT) as second_code:
        for _ in range(TURNS):
            first_runs.append(rates(PLAIN, first_code))
            second_runs.append(rates(PLAIN | INDEXED, second_code))
            todays_runs.append(rates(PLAIN | INDEXED | WITH_OPTIONS | WITH_OTHERS, TODAY))
    first = best_of(first_runs)
    second = best_of(second_runs)
    today = best_of(todays_runs)

    print("Rounds a second, in thousands")
    report = Report("today", "release")
    for name in PLAIN:
        report.compare(f"{name} / the same at {COMMIT}", today[name], first[name], at_least=1)
    for name in INDEXED:
        label = f"{name}, 22 indices / CountingBot at {COMMIT}"
        report.compare(label, today[name], first["CountingBot"], at_least=0.85)
    for name in PLAIN | INDEXED:
        label = f"{name} / the same at {SECOND_COMMIT}"
        report.compare(label, today[name], second[name], at_least=1)

    counter = second["Hi-Lo"]
    for name in WITH_OPTIONS:
        report.compare(f"{name} / Hi-Lo at {SECOND_COMMIT}", today[name], counter, at_least=0.85)
    for name in WITH_OTHERS:
        report.compare(f"{name} / Hi-Lo at {SECOND_COMMIT}", today[name], counter, at_least=1)
    report.compare("Hi-Lo / FreeBJ, inferred", today["Hi-Lo"], counter / TIMES_FREEBJ, at_least=10)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
