"""Plays a simulation's rounds in the compiled kernel, sharing the blocks among threads."""

from collections import deque
from concurrent.futures import Executor, Future
from typing import Final

import numpy as np

from bjwidgets.lab import kernel
from bjwidgets.lab.kernel import MOST_TENTHS, Array, Plan
from bjwidgets.lab.shuffling import BLOCK, block_key
from bjwidgets.lab.tally import Kind, Piece, Pieces

#: Each thread may get this many blocks ahead of the tally, and no more, so memory does not grow.
_BLOCKS_AHEAD: Final = 2


def play_compiled(plan: Plan, rounds: int, seed: int, pool: Executor, threads: int) -> Pieces:
    """Yield the rounds in order, a block at a time, as the pool's threads play them."""

    def play_block(start: int) -> Piece:
        key = block_key(seed, start // BLOCK)
        return _play(plan, key, min(BLOCK, rounds - start))

    yield play_block(0)  # on this thread, so that only one thread compiles the kernel
    waiting = deque[Future[Piece]]()
    for start in range(BLOCK, rounds, BLOCK):
        waiting.append(pool.submit(play_block, start))
        if len(waiting) > _BLOCKS_AHEAD * threads:
            yield waiting.popleft().result()
    for future in waiting:
        yield future.result()


def _play(plan: Plan, key: int, rounds: int) -> Piece:
    """Play the block that has this key. The kernel makes no arrays, so it is handed empty ones."""
    shoe = kernel.ShoeArrays.empty(plan, key)
    cents = np.empty(rounds, np.int64)
    tally = np.zeros((len(plan.bets), 2 * MOST_TENTHS + 1), np.int64)
    play = kernel.play_with_others if plan.others else kernel.play_alone
    play(plan, shoe, cents, tally)
    return Piece.of(cents, _kinds(tally, plan), shoes=int(shoe.marks[kernel.SHOE_NUMBER]))


def _kinds(tally: Array, plan: Plan) -> dict[Kind, int]:
    """Read the kernel's tally, which has a row for each count and a column for each result."""
    rows, columns = np.nonzero(tally)
    counts = rows + plan.lowest_count
    bets = plan.bets[rows]
    tenths = columns - MOST_TENTHS
    kinds = zip(counts.tolist(), bets.tolist(), tenths.tolist(), strict=True)
    return dict(zip(kinds, tally[rows, columns].tolist(), strict=True))
