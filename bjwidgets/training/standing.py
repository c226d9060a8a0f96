"""Where a learner stands with one chart, and which cell to ask next. docs/record.md explains."""

import random
from collections import defaultdict
from datetime import date, timedelta
from enum import StrEnum
from typing import Final

from bjwidgets.charts.rows import Row
from bjwidgets.training import drill
from bjwidgets.training.memory import RIGHTS_FOR_A_MISS, Memory
from bjwidgets.training.record import Record
from bjwidgets.training.syllabus import PricedCell

#: A `Standing` gives its cost for this many rounds, and so does the course.
ROUNDS: Final = 100
#: A missed cell comes back after 3 other cells. With one right answer still owed, it waits for 12.
_WAIT_BY_OWED: Final = {2: 3, 1: 12}
#: The next cell is drawn from so many of the costliest, so that no two sittings are the same.
_SHORTLIST: Final = 12
#: A row rests until so many other cells have been answered. By cost alone, most of a newcomer's
#: first hands would be two tens.
_ROW_REST: Final = 4
#: In a row's miss rate, the learner's overall rate counts for as much as this many of its cells.
_ROW_EVIDENCE: Final = 2
#: A newcomer is taken to have missed 2 of 8 cells, so that one answer does not swing the estimate.
_ASSUMED_MISSES: Final = 2
_ASSUMED_CELLS: Final = 8


class CellState(StrEnum):
    """How well the learner knows a cell."""

    KNOWN = "known"
    SHAKY = "shaky"
    UNSEEN = "unseen"


class Standing:
    """A record, held against the priced cells of one chart on one day."""

    def __init__(self, record: Record, priced_cells: dict[str, PricedCell], today: date) -> None:
        self._priced_cells = priced_cells
        self._today = today
        self._memories: dict[str, Memory] = {}
        for cell, priced in priced_cells.items():
            if priced.fact in record.memories:
                self._memories[cell] = record.memories[priced.fact]
        self._first_miss_rates = _first_miss_rates(self._memories)

        self.states = {cell: self._state_of(cell) for cell in priced_cells}
        states = list(self.states.values())
        self.known = states.count(CellState.KNOWN)
        self.shaky = states.count(CellState.SHAKY)
        self.unseen = states.count(CellState.UNSEEN)
        self.share_known = self.known / len(states)
        #: How many of the cells that have been met should be asked again today.
        self.due = sum(memory.is_due(today) for memory in self._memories.values())

        gaps = {
            cell: self._risk(cell) for cell in priced_cells if self.states[cell] != CellState.KNOWN
        }
        #: The cells that are not known, the costliest first.
        self.costliest = sorted(gaps, key=gaps.__getitem__, reverse=True)
        #: About how many bets those cells lose in `ROUNDS` rounds.
        self.cost = ROUNDS * sum(gaps.values())

    def next_cell(self, rng: random.Random, kind: str = "", last: str = "") -> str:
        """Return the cell to ask, of one kind or of any, and never the `last` one again."""
        cells = [cell for cell in self._priced_cells if cell.startswith(kind) and cell != last]
        latest_first = sorted(self._memories, key=lambda cell: -self._memories[cell].at)
        # For each cell that has been met, how many other cells have been answered since.
        cells_since = {cell: place for place, cell in enumerate(latest_first)}

        missed = []
        due_or_new = []
        others = []
        for cell in cells:
            memory = self._memories.get(cell)
            if memory and memory.owed:
                if cells_since[cell] >= _WAIT_BY_OWED[memory.owed]:
                    missed.append(cell)
            elif memory is None or memory.is_due(self._today):
                due_or_new.append(cell)
            else:
                others.append(cell)
        if missed:
            return max(missed, key=self._risk)
        if due_or_new:
            varied = _from_other_rows(due_or_new, latest_first[:_ROW_REST])
            return rng.choice(sorted(varied, key=self._risk)[-_SHORTLIST:])
        # Nothing is due, so practise ahead on what was asked longest ago.
        ahead = others or cells
        return rng.choice(sorted(ahead, key=cells_since.__getitem__)[-_SHORTLIST:])

    def needs_second_choice(self, cell: str) -> bool:
        """Say whether a cell was last missed on a hand that did not allow its first choice."""
        return cell in self._memories and self._memories[cell].missed_second_choice

    def _state_of(self, cell: str) -> CellState:
        if cell not in self._memories:
            return CellState.UNSEEN
        if self._memories[cell].is_known(self._today):
            return CellState.KNOWN
        return CellState.SHAKY

    def _risk(self, cell: str) -> float:
        """Return the bets that a cell may be expected to lose in a round."""
        memory = self._memories.get(cell)
        price = self._priced_cells[cell].price(memory.slip if memory else None)
        return price * self._chance_of_a_miss(cell)

    def _chance_of_a_miss(self, cell: str) -> float:
        memory = self._memories.get(cell)
        if memory is None:
            row, _ = drill.read_cell(cell)
            return self._first_miss_rates[row]
        if memory.owed:
            return memory.owed / RIGHTS_FOR_A_MISS
        return 1 - memory.recall(self._today + timedelta(days=1))


def _from_other_rows(cells: list[str], recent: list[str]) -> list[str]:
    """Return the cells that share no row with the recent ones, or all if there are none such."""
    recent_rows = {drill.read_cell(cell)[0] for cell in recent}
    others = [cell for cell in cells if drill.read_cell(cell)[0] not in recent_rows]
    return others or cells


def _first_miss_rates(memories: dict[str, Memory]) -> dict[Row, float]:
    """Estimate, for each row, the chance of missing a cell that has not been met.

    It moves towards the share that the learner has missed at first sight. A row's own cells count
    for most, so someone who stands on two tens is soon asked something else.
    """
    misses_by_row: dict[Row, list[bool]] = defaultdict(list)
    for cell, memory in memories.items():
        row, _ = drill.read_cell(cell)
        misses_by_row[row].append(not memory.was_right_at_first)
    all_misses = sum(sum(misses) for misses in misses_by_row.values())
    overall = (all_misses + _ASSUMED_MISSES) / (len(memories) + _ASSUMED_CELLS)
    rates: dict[Row, float] = defaultdict(lambda: overall)
    for row, misses in misses_by_row.items():
        rates[row] = (sum(misses) + _ROW_EVIDENCE * overall) / (len(misses) + _ROW_EVIDENCE)
    return rates
