"""What is kept of a simulation's rounds. It hardly grows, however many are played."""

from collections import Counter
from collections.abc import Generator, Mapping
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bjwidgets.core.money import CENTS

#: The number of rounds in a batch.
BATCH: Final = 1024
#: Batches are added into this many sums in turn, like cards dealt round a table.
_SUMS: Final = 256
#: So many of the first rounds are kept one by one.
_TRACED_ROUNDS: Final = 2**20
#: A milestone comes when there are this many times the rounds of the last.
_MILESTONE_GROWTH: Final = 1.02

#: Every payout is a whole number of tenths of the bet, so results are counted in those.
TENTHS: Final = 10
#: A result of one tenth is worth this many cents for each dollar bet.
CENTS_IN_A_TENTH: Final = CENTS // TENTHS

#: A kind of round: its count, its bet in dollars, and its result in tenths of the bet.
#: So (2, 10, 15) is a $10 bet at a count of +2, which won $15 with a blackjack.
Kind = tuple[int, int, int]


class Piece(NamedTuple):
    """Some rounds that were played one after another."""

    #: The cents won in each round, and in each batch of rounds.
    cents: NDArray[np.int64]
    batches: NDArray[np.float64]
    #: How many of the rounds were of each kind.
    kinds: Mapping[Kind, int]
    #: How many shoes were begun in these rounds.
    shoes: int

    @classmethod
    def of(cls, cents: NDArray[np.int64], kinds: Mapping[Kind, int], shoes: int) -> "Piece":
        """Return the piece with these rounds, adding up its batches."""
        starts = np.arange(0, len(cents), BATCH)
        batches = np.add.reduceat(cents, starts).astype(float)
        return cls(cents, batches, kinds, shoes)


Pieces = Generator[Piece, None, None]


class Tally:
    """Adds up one bot's pieces, in the order that they were played."""

    def __init__(self) -> None:
        self.rounds = 0
        self.shoes = 0
        self.cents = 0.0
        #: How many rounds were of each kind. Most of a result's figures come from this.
        self.kinds = Counter[Kind]()
        #: The cents won in each share of the batches, for comparing two bots on the same shoes.
        self.sums = np.zeros(_SUMS)
        #: The rounds played and the cents won so far, at ever wider steps.
        self._milestones: list[tuple[int, float]] = []
        self._trace: list[NDArray[np.int64]] = []

    def add(self, piece: Piece) -> None:
        """Take in the next rounds."""
        if self.rounds < _TRACED_ROUNDS:
            self._trace.append(piece.cents)
        batch_numbers = self.rounds // BATCH + np.arange(len(piece.batches))
        self.sums[batch_numbers % _SUMS] += piece.batches
        self.kinds.update(piece.kinds)
        self.rounds += len(piece.cents)
        self.shoes += piece.shoes
        self.cents += float(piece.batches.sum())
        if self._is_at_milestone():
            self._milestones.append((self.rounds, self.cents))

    def averages(self, min_bet: int) -> list[tuple[int, float]]:
        """Return the rounds and the mean gain, in minimum bets, at each milestone and now."""
        cents_after = dict(self._milestones)
        cents_after[self.rounds] = self.cents
        return [
            (rounds, cents / (rounds * min_bet * CENTS)) for rounds, cents in cents_after.items()
        ]

    @property
    def trace(self) -> NDArray[np.int64]:
        """The cents won in each of the first rounds."""
        return np.concatenate(self._trace)

    @property
    def sizes(self) -> NDArray[Any]:
        """How many rounds went into each of `sums`."""
        full_laps, rounds_left = divmod(self.rounds, BATCH * _SUMS)
        in_last_lap = np.clip(rounds_left - BATCH * np.arange(_SUMS), 0, BATCH)
        return full_laps * BATCH + in_last_lap

    def _is_at_milestone(self) -> bool:
        if not self._milestones:
            return True
        rounds_at_last, _ = self._milestones[-1]
        return self.rounds >= _MILESTONE_GROWTH * rounds_at_last
