"""How well a learner remembers the right play in one cell.

The `fsrs` package says how fast a memory fades. It is imported late, since a plain game needs none.
"""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Final, NamedTuple

from bjwidgets.core.actions import Action

if TYPE_CHECKING:
    import fsrs

#: A missed cell must be played right this many times running before it is known again.
RIGHTS_FOR_A_MISS: Final = 2
#: A cell is due once the chance of recalling it has fallen below this.
_DUE_BELOW: Final = 0.9
#: A cell is no longer known once that chance has fallen below this.
_SHAKY_BELOW: Final = 0.8


class Answer(NamedTuple):
    """One answer, with the learner's own date, and the time in seconds since 1970."""

    is_right: bool
    #: What was played, if that is known.
    action: Action | None
    day: date
    at: float
    #: Whether the chart's first choice was not allowed, as a double is not on three cards.
    is_second_choice: bool = False


@dataclass(frozen=True)
class Memory:
    """What is known of one cell, as of its latest answer."""

    day: date
    at: float
    #: These two are FSRS's: the days until recall falls to 90%, and a difficulty from 1 to 10.
    stability: float
    difficulty: float
    was_right_at_first: bool
    asked: int = 0
    right: int = 0
    #: How many right answers the latest miss still calls for.
    owed: int = 0
    #: The wrong play that was last made, if one is known.
    slip: Action | None = None
    #: Whether the latest answer missed the chart's second choice.
    missed_second_choice: bool = False

    def recall(self, today: date) -> float:
        """Return FSRS's estimate of the chance that the cell is still remembered."""
        return _recall(self.stability, max((today - self.day).days, 0))

    def is_due(self, today: date) -> bool:
        """Say whether it is time to ask for the cell again."""
        return self.owed > 0 or self.recall(today) < _DUE_BELOW

    def is_known(self, today: date) -> bool:
        """Say whether every miss has been made good, and the memory has not faded since."""
        return self.owed == 0 and self.recall(today) >= _SHAKY_BELOW


def after(memory: Memory | None, answer: Answer) -> Memory:
    """Return a cell's memory after an answer. A cell that has never been asked has None."""
    stability, difficulty = _reviewed(memory, answer)
    if memory is None:
        memory = Memory(answer.day, answer.at, stability, difficulty, answer.is_right)
    memory = replace(
        memory,
        day=answer.day,
        at=answer.at,
        stability=stability,
        difficulty=difficulty,
        asked=memory.asked + 1,
        missed_second_choice=answer.is_second_choice and not answer.is_right,
    )
    if answer.is_right:
        return replace(memory, right=memory.right + 1, owed=max(memory.owed - 1, 0))
    return replace(memory, owed=RIGHTS_FOR_A_MISS, slip=answer.action)


def _reviewed(memory: Memory | None, answer: Answer) -> tuple[float, float]:
    """Return the stability and the difficulty that FSRS gives a cell after an answer."""
    import fsrs

    rating = fsrs.Rating.Good if answer.is_right else fsrs.Rating.Again
    if memory:
        card = _card(memory.stability, memory.difficulty, memory.day)
    else:
        card = fsrs.Card(card_id=1)  # with no id it would sleep, which a browser must never do
        if answer.is_right:
            rating = fsrs.Rating.Easy  # it was known without being taught
    card, _ = _scheduler().review_card(card, rating, _start_of(answer.day))
    assert card.stability is not None
    assert card.difficulty is not None
    return round(card.stability, 3), round(card.difficulty, 3)


@lru_cache(maxsize=4096)
def _recall(stability: float, days: int) -> float:
    """Return the chance of recall some days after an answer. The dates do not matter."""
    first_day = date.min
    later_day = date.fromordinal(first_day.toordinal() + days)
    card = _card(stability, difficulty=1, day=first_day)  # recall does not depend on difficulty
    return float(_scheduler().get_card_retrievability(card, _start_of(later_day)))


def _card(stability: float, difficulty: float, day: date) -> "fsrs.Card":
    import fsrs

    return fsrs.Card(
        card_id=1,
        state=fsrs.State.Review,
        stability=stability,
        difficulty=difficulty,
        last_review=_start_of(day),
    )


@cache
def _scheduler() -> "fsrs.Scheduler":
    """Return a scheduler that goes by whole days.

    It needs no steps of minutes, since `Standing.next_cell` brings a miss back within a sitting.
    """
    import fsrs

    return fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def _start_of(day: date) -> datetime:
    """FSRS counts days of 24 hours. Giving it only midnights makes them the learner's days."""
    return datetime.combine(day, time(), UTC)
