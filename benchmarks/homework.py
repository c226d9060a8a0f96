"""Times `check` and `mark` on thirty varied submissions of each kind, which it writes itself."""

import inspect
import sys
import tempfile
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

import nbformat

from benchmarks.common import Report
from benchmarks.released import TODAY, output_of
from bjwidgets import VEGAS, basic_strategy, classic

CLASS_SIZE = 30
RUNS = 3
COMPARED_ROUNDS = 100_000
#: NumPy and whatever `before` loads are ready before the clocks start.
PROGRAM = """
import os, time, runpy, warnings, numpy, bjwidgets as bj
from pathlib import Path
warnings.simplefilter("ignore")
{before}
start = time.perf_counter()
start_of_work = sum(os.times()[:4])
{call}
print(time.perf_counter() - start, sum(os.times()[:4]) - start_of_work)
"""
#: `compare` takes no files, so it is given the bots ready made, and its kernel ready compiled.
BOTS_FOR_COMPARE = """
bots = []
for path in sorted(Path({folder!r}).iterdir()):
    if path.suffix == ".csv":
        bots.append(bj.BasicBot(path.stem, chart=bj.read_chart(path, bj.VEGAS)))
    else:
        names = runpy.run_path(str(path))
        bots.append(names.get("bot") or bj.Bot(path.stem, names["play"]))
bj.simulate(bj.VEGAS, bj.BasicBot(), 100)
"""

BY_TOTALS = """
def play(view):
    total, up = view.hand.total, view.up_card.value
    if {doubles} and "double" in view.legal_actions and total in (10, 11) and 1 < up < total:
        return "double"
    if {splits} and "split" in view.legal_actions and view.hand.cards[0].value in (1, 8):
        return "split"
    if "hit" not in view.legal_actions:
        return "stand"
    target = 18 if view.hand.is_soft else {weak} if 2 <= up <= 6 else {strong}
    return "hit" if total < target else "stand"
"""
OTHER_BOTS = {
    "basic": "import bjwidgets as bj\nbot = bj.BasicBot()",
    "copycat": "import bjwidgets as bj\nbot = bj.DealerBot()",
    "counter": "import bjwidgets as bj\nbot = bj.CountingBot()",
    "many_cards": """
def play(view):
    return "hit" if view.hand.total < (17 if len(view.hand) < 4 else 15) else "stand"
""",
    "chart_but_16": """
import bjwidgets as bj
chart = bj.basic_strategy(bj.VEGAS)
def play(view):
    if view.hand.total == 16 and len(view.hand) > 2 and view.up_card.value == 10:
        return "stand"
    return chart.play(view)
""",
    "coin": """
import random
def play(view):
    return random.choice(["hit", "stand"])
""",
    "anything": """
import random
def play(view):
    return random.choice(sorted(view.legal_actions))
""",
    "moody": """
import numpy as np
def play(view):
    return "hit" if view.hand.total < np.random.randint(14, 18) else "stand"
""",
    "counts": """
def play(view):
    return "hit" if view.hand.total < (13 if view.running_count > 0 else 17) else "stand"
""",
    "remembers": """
seen = []
def play(view):
    seen.append(view.up_card.value)
    return "hit" if view.hand.total < (17 if sum(seen[-3:]) > 18 else 13) else "stand"
""",
    "stays": "def play(view):\n    return 'hit' if view.hand.total < 17 else 'stay'",
    "misspelt": "def play(view):\n    return 'hit' if view.hand.totl < 17 else 'stand'",
}
#: What students add to the end of the fourteen functions: first mistakes, and then habits.
MISTAKES = (
    "",
    "def totalHand(hand):\n    return 99",
    "def totalHand(hand):\n    while True:\n        pass",
    "def totalHand(hand):\n    pass",
    "def totalHand(hand)\n    return 0",
    "def totalHand(hand):\n    exit()",
)
HABITS = (
    "",
    "print('Welcome!')\nname = input('Your name? ')",
    "import time\ntime.sleep(30)",
    "main()",
    "while True:\n    pass",
)


class Seconds(NamedTuple):
    """How long a call took by the clock, and of the processor in all its processes."""

    clock: float
    processor: float


def write_bots(folder: Path) -> None:
    """Write 16 bots that go by totals, 12 of other kinds, and 2 charts."""
    programs = dict(OTHER_BOTS)
    styles = product((False, True), (False, True), (12, 13), (16, 17))
    for number, (doubles, splits, weak, strong) in enumerate(styles):
        program = BY_TOTALS.format(doubles=doubles, splits=splits, weak=weak, strong=strong)
        programs[f"totals_{number}"] = program
    for name, program in programs.items():
        (folder / f"{name}.py").write_text(program, encoding="utf-8")
    chart = basic_strategy(VEGAS)
    chart.to_csv(folder / "chart.csv")
    chart.replace("pair 8", "10", "stand").to_csv(folder / "nervous.csv")


def write_functions(folder: Path) -> None:
    """Write the model answer with each mistake and each habit. Every fourth is a notebook."""
    for number, (mistake, habit) in enumerate(product(MISTAKES, HABITS)):
        parts = [inspect.getsource(classic), mistake, habit]
        if number % 4 == 0:
            cells = [nbformat.v4.new_code_cell(part) for part in ["%matplotlib inline", *parts]]
            nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{number}.ipynb")
        else:
            (folder / f"{number}.py").write_text("\n\n".join(parts), encoding="utf-8")


def timed(call: str, before: str = "") -> Seconds:
    """Make one call in a fresh process."""
    output = output_of(PROGRAM.format(before=before, call=call), TODAY)
    return Seconds(*map(float, output.splitlines()[-1].split()))


def first_call_ms(call: str, before: str = "") -> float:
    """Return the median processor time of a first call."""
    return 1000 * median(timed(call, before).processor for _ in range(RUNS))


def time_check(report: Report, folder: Path) -> None:
    """Check each file by itself, as a student would."""
    write_functions(folder)
    times = [1000 * timed(f"bj.check({str(path)!r})").clock for path in folder.iterdir()]
    assert len(times) == CLASS_SIZE
    report.compare("check, median file (ms)", median(times), 2000)
    report.compare("check, slowest file (ms)", max(times), 2000, at_most=1)


def time_one_bot(report: Report) -> None:
    """Score a bot that splits and doubles and counts its cards, as it has many hands to ask."""
    edge = first_call_ms("bj.house_edge(bj.VEGAS)")
    bot = OTHER_BOTS["chart_but_16"].replace("bj.basic_strategy(bj.VEGAS)", "bj.BasicBot()")
    exact = first_call_ms("bj.house_edge(bj.VEGAS, bot=bj.Bot('Mine', play))", bot)
    marked = first_call_ms("assert bj.mark([play], bj.VEGAS).standings[0].is_exact", bot)
    report.compare("one exact bot / first house_edge (ms)", exact, edge, at_most=15)
    report.compare("the same through mark (ms)", marked, edge, at_most=15)


def time_mark(report: Report, folder: Path) -> None:
    """Mark the class, and then let it play a contest."""
    write_bots(folder)
    assert len(list(folder.iterdir())) == CLASS_SIZE
    marked = timed(f"assert len(bj.mark({str(folder)!r}, bj.VEGAS).disqualified) == 2")
    compared = timed(
        f"bj.compare(bj.VEGAS, bots, {COMPARED_ROUNDS}, seed=1, on_fault='disqualify')",
        BOTS_FOR_COMPARE.format(folder=str(folder)),
    )
    report.compare("compare / mark, by the clock (s)", compared.clock, marked.clock, at_least=5)
    report.compare("the same in processor time (s)", compared.processor, marked.processor)


def main() -> int:
    """Print the figures, and return 1 if a target is missed."""
    report = Report("measured", "baseline")
    with tempfile.TemporaryDirectory() as folder:
        time_check(report, Path(folder))
    time_one_bot(report)
    with tempfile.TemporaryDirectory() as folder:
        time_mark(report, Path(folder))
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
