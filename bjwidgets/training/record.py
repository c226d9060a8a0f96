"""One learner's record: a memory of each cell that they have met, and how each day went.

A memory is kept under a *fact*, which is a cell and its right play: "soft 18 9 H". So a cell whose
play changes with the rules is new again, and its old memory is still there if they change back.
"""

import json
import zlib
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Final, NamedTuple

from bjwidgets.training import drill, memory
from bjwidgets.training.memory import RIGHTS_FOR_A_MISS, Answer, Memory

MOST_DAYS: Final = 1000
#: The names of the scores that earlier releases kept with each game, for the chart's hands.
TOTALS: Final = tuple(f"{count} {kind}" for kind in drill.KINDS for count in ("asked", "right"))


class Day(NamedTuple):
    """A day's answers, with the share known and the cost in the `Standing` after the last one."""

    date: date
    asked: int
    right: int
    share_known: float
    cost: float


@dataclass
class Record:
    """All that is known of a learner."""

    memories: dict[str, Memory] = field(default_factory=dict)
    days: dict[date, Day] = field(default_factory=dict)
    #: The `TOTALS` of each game whose scores were carried over, by their `fingerprint`.
    carried: dict[str, dict[str, int]] = field(default_factory=dict)

    def add(self, fact: str, answer: Answer) -> None:
        """Take in an answer."""
        self.memories[fact] = memory.after(self.memories.get(fact), answer)
        day = self.days.get(
            answer.day, Day(answer.day, asked=0, right=0, share_known=0.0, cost=0.0)
        )
        self._keep_day(day._replace(asked=day.asked + 1, right=day.right + answer.is_right))

    def note_standing(self, day: date, share_known: float, cost: float) -> None:
        """Note where the learner stands after a day's latest answer."""
        if day in self.days:
            self.days[day] = self.days[day]._replace(
                share_known=round(share_known, 4), cost=round(cost, 4)
            )

    def scores(self) -> dict[str, int]:
        """Return how many hands of each kind were asked and answered right, for `drill.score`."""
        scores = dict.fromkeys(TOTALS, 0)
        for totals in self.carried.values():
            for name, count in totals.items():
                scores[name] += count
        for fact, remembered in self.memories.items():
            kind = fact.split()[0]
            scores[f"asked {kind}"] += remembered.asked
            scores[f"right {kind}"] += remembered.right
        return scores

    def lacks(self, progress: dict[str, int]) -> bool:
        """Say whether a game has scores for the chart's hands that are yet to be carried over."""
        has_scores = any(name in progress for name in TOTALS)
        return has_scores and fingerprint(progress) not in self.carried

    def carry_over(self, progress: dict[str, int], facts: dict[str, str], today: date) -> None:
        """Take in a game's scores, unless that has been done. `facts` has each cell's fact."""
        if not self.lacks(progress):
            return
        totals = {name: progress[name] for name in TOTALS if name in progress}
        self.carried[fingerprint(progress)] = totals
        # The time of an old miss is not known. With 0, any real answer counts as later.
        missed = memory.after(None, Answer(is_right=False, action=None, day=today, at=0))
        for cell, fact in facts.items():
            owed = min(drill.owed(progress, cell), RIGHTS_FOR_A_MISS)
            if owed and fact not in self.memories:
                self.memories[fact] = replace(missed, asked=0, owed=owed)  # the totals count it

    def merge(self, other: "Record") -> None:
        """Take in another browser's record. Doing so twice changes nothing more."""
        for fact, theirs in other.memories.items():
            ours = self.memories.get(fact)
            if ours is None or theirs.at > ours.at:
                self.memories[fact] = theirs
        for day in other.days.values():
            if day.date not in self.days or day.asked > self.days[day.date].asked:
                self._keep_day(day)
        for checksum, totals in other.carried.items():
            if not self.carried.get(checksum):  # we never had them, or a reset emptied them
                self.carried[checksum] = totals

    def clear(self) -> None:
        """Forget everything, except which scores must not be carried over a second time."""
        self.memories = {}
        self.days = {}
        self.carried = {checksum: {} for checksum in self.carried}

    def _keep_day(self, day: Day) -> None:
        self.days[day.date] = day
        if len(self.days) > MOST_DAYS:
            del self.days[min(self.days)]


def fingerprint(progress: dict[str, int]) -> str:
    """Return a checksum of a game's chart scores, so that they are carried over only once.

    It depends on the scores alone, so a game and its save file have the same one.
    """
    totals = [progress.get(name, 0) for name in TOTALS]
    owed = [drill.owed(progress, cell) for cell in drill.CELLS]
    return f"{zlib.crc32(json.dumps([totals, owed]).encode()):08x}"
