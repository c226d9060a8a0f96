"""A simulation: what a model learner's mistakes cost after two weeks of each drill.

The learner has a *hunch* for each cell, and plays it unless they recall a correction. Recall halves
every *half-life*. This is on purpose not the model by which FSRS schedules.
"""

import random
import statistics
import subprocess
import sys
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any, NamedTuple

import bjwidgets as bj
from benchmarks.common import Report
from benchmarks.released import TODAY
from bjwidgets.charts.column import CODES
from bjwidgets.charts.rows import row_name, unsplit_row
from bjwidgets.odds.slips import MOVES
from bjwidgets.training import drill
from bjwidgets.training.memory import Answer
from bjwidgets.training.record import Record
from bjwidgets.training.standing import Standing
from bjwidgets.training.syllabus import PricedCell, syllabus

OLD_COMMIT = "758e110"
RULES = bj.CASINO
DAYS = 14
ANSWERS_A_DAY = 60
#: An answer takes ten seconds.
DAYS_AN_ANSWER = 10 / 86_400
SEEDS = 20
FIRST_DAY = date(2026, 1, 1)


class Wits(NamedTuple):
    """How quickly someone learns."""

    #: The chance that a correction is taken in at all.
    uptake: float
    #: The half-life, in days, of a correction that has just been taken in.
    first_half_life: float
    #: Recalling multiplies a half-life by 1.2, plus this times the chance of having forgotten.
    growth: float


WITS = {"quick": Wits(0.9, 3, 6), "slow": Wits(0.6, 1, 4)}


def right_play(priced: PricedCell) -> bj.Action:
    """Return the chart's play on two cards."""
    return CODES[priced.code][0]


def common_sense(priced: PricedCell, rng: random.Random) -> bj.Action:
    """Hit up to 11 or soft 17, stand from 17 or soft 18, and toss a coin for the rest."""
    row, _ = drill.read_cell(priced.cell)
    kind, total = unsplit_row(row[1]) if row[0] == "pair" else row
    if total <= (17 if kind == "soft" else 11):
        return bj.Action.HIT
    if total >= 17:
        return bj.Action.STAND
    return rng.choice([bj.Action.HIT, bj.Action.STAND])


def guesswork(priced: PricedCell, rng: random.Random) -> bj.Action:
    """Be right in six cells of ten, and otherwise make one of the two next best plays."""
    if rng.random() < 0.6:
        return right_play(priced)
    return rng.choice(sorted(priced.prices, key=priced.prices.__getitem__)[:2])


Hunch = Callable[[PricedCell, random.Random], bj.Action]
HUNCHES: dict[str, Hunch] = {"common sense": common_sense, "guesswork": guesswork}


class Learner:
    """Someone who learns from corrections, and forgets. A seed fixes their hunches."""

    def __init__(self, wits: Wits, hunch: Hunch, seed: int) -> None:
        self._wits = wits
        self._rng = random.Random(seed)
        self._priced_cells = syllabus(RULES)
        self._hunches = {cell: hunch(each, self._rng) for cell, each in self._priced_cells.items()}
        #: When each correction was last in mind, and its half-life.
        self._traces: dict[str, tuple[float, float]] = {}

    def play(self, cell: str, now: float) -> bj.Action:
        """Return the play that comes to mind."""
        if self._rng.random() < self._recall(cell, now):
            return right_play(self._priced_cells[cell])
        return self._hunches[cell]

    def answer(self, cell: str, now: float) -> bj.Action:
        """Play a hand in a drill, and learn from being told the right play."""
        action = self.play(cell, now)
        _, half_life = self._traces.get(cell, (now, 0))
        if action is not right_play(self._priced_cells[cell]):
            if self._rng.random() < self._wits.uptake:
                self._traces[cell] = now, max(self._wits.first_half_life, half_life / 2)
        elif cell in self._traces:
            effort = 1 - self._recall(cell, now)
            self._traces[cell] = now, half_life * (1.2 + self._wits.growth * effort)
        return action

    def cost(self) -> float:
        """Return the dollars lost in 100 rounds at $10, by the chart of the day after the last."""
        best = bj.basic_strategy(RULES)
        chart = best
        for cell, priced in self._priced_cells.items():
            action = self.play(cell, now=DAYS)
            if action is not right_play(priced):
                row, up = drill.read_cell(cell)
                chart = chart.replace(row_name(row), up, MOVES[action])
        return 1000 * (bj.house_edge(RULES, chart=chart) - bj.house_edge(RULES, chart=best))

    def _recall(self, cell: str, now: float) -> float:
        if cell not in self._traces:
            return 0
        then, half_life = self._traces[cell]
        return 0.5 ** ((now - then) / half_life)


def sittings() -> list[float]:
    """Return the time of every answer, in days."""
    return [day + each * DAYS_AN_ANSWER for day in range(DAYS) for each in range(ANSWERS_A_DAY)]


def practise(learner: Learner, rng: random.Random) -> Learner:
    """Put a learner through today's drill."""
    priced_cells = syllabus(RULES)
    record = Record()
    cell = ""
    for now in sittings():
        today = FIRST_DAY + timedelta(days=int(now))
        cell = Standing(record, priced_cells, today).next_cell(rng, last=cell)
        action = learner.answer(cell, now)
        is_right = action is right_play(priced_cells[cell])
        record.add(priced_cells[cell].fact, Answer(is_right, action, today, at=now))
    return learner


def old_drill() -> dict[str, Any]:
    """Return the functions of the old drill, from its own source."""
    path = f"{OLD_COMMIT}:bjwidgets/training/drill.py"
    names: dict[str, Any] = {}
    exec(subprocess.check_output(["git", "show", path], cwd=TODAY), names)
    return names


def practise_as_before(learner: Learner, rng: random.Random, old: dict[str, Any]) -> Learner:
    """Put a learner through the old drill, at its best: no new game ever wipes its scores."""
    priced_cells = syllabus(RULES)
    progress: dict[str, int] = {}
    cell = ""
    for now in sittings():
        cell = old["pick"](progress, "", rng, cell)
        is_right = learner.answer(cell, now) is right_play(priced_cells[cell])
        old["remember"](progress, cell, is_right=is_right)
    return learner


def main() -> int:
    """Print the mean costs, and return 1 if one is more than half of the old drill's."""
    old = old_drill()
    report = Report("today", OLD_COMMIT)
    for hunch_name, hunch in HUNCHES.items():
        for wits_name, wits in WITS.items():
            today = []
            before = []
            for seed in range(SEEDS):
                rng = random.Random(f"drill {seed}")
                today.append(practise(Learner(wits, hunch, seed), rng).cost())
                before.append(practise_as_before(Learner(wits, hunch, seed), rng, old).cost())
            label = f"{wits_name}, by {hunch_name} ($ in 100 rounds)"
            report.compare(label, statistics.mean(today), statistics.mean(before), at_most=0.5)
            errors = [statistics.stdev(costs) / SEEDS**0.5 for costs in (today, before)]
            print(f"{'  standard error':54}{errors[0]:12.1f}{errors[1]:12.1f}")
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
