"""One-seat rounds a second: `Table` beside Gymnasium's Blackjack-v1, both hitting below 17."""

import argparse
import random
import sys
import time
from collections.abc import Callable
from statistics import median

import gymnasium

import bjwidgets as bj
from benchmarks.common import Report

STAND_ON = 17
BET = 5


def play_table(rounds: int, seed: int) -> None:
    """Play through the public API, reading each hand from a view."""
    table = bj.Table(bj.CASINO, players=["Ada"], seed=seed)
    for _ in range(rounds):
        if table.balance("Ada") < BET:
            table.rebuy("Ada")
        table.bet("Ada", BET)
        table.deal()
        while table.turn is not None:
            table.act("hit" if table.view().hand.total < STAND_ON else "stand")


def play_gymnasium(rounds: int, seed: int) -> None:
    """Play the environment as `gymnasium.make` gives it."""
    env = gymnasium.make("Blackjack-v1")
    env.reset(seed=seed)
    for _ in range(rounds):
        (total, *_), _ = env.reset()
        over = False
        while not over:
            (total, *_), _, over, *_ = env.step(int(total < STAND_ON))


def play_plain_loop(rounds: int, seed: int) -> None:
    """Play the same hands as briefly as Python can: no money, checks, events or history."""
    rng, shoe = random.Random(seed), list[int]()

    def draw_to_17() -> int:
        total = aces = 0
        while total + 10 * (aces > 0 and total < 12) < STAND_ON:
            card = shoe.pop()
            total, aces = total + card, aces + (card == 1)
        return total + 10 * (aces > 0 and total < 12)

    won = 0
    for _ in range(rounds):
        if len(shoe) < 78:
            shoe[:] = rng.sample([min(rank, 10) for rank in range(1, 14)] * 24, 312)
        player = draw_to_17()
        won += player <= 21 and not player <= draw_to_17() <= 21


def rate(play: Callable[[int, int], None], rounds: int, seed: int) -> float:
    """Measure rounds a second of processor time, which other programs disturb least."""
    start = time.process_time()
    play(rounds, seed)
    return rounds / (time.process_time() - start)


def main() -> int:
    """Print the median rates, and return 1 if `Table` misses its target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000, help="rounds in a run")
    parser.add_argument("--runs", type=int, default=5, help="runs of each, taken in turn")
    args = parser.parse_args()

    players = play_table, play_gymnasium, play_plain_loop
    runs = [[rate(play, args.rounds, seed) for play in players] for seed in range(args.runs)]
    ours, theirs, plain = map(median, zip(*runs, strict=True))
    print(f"Medians of {args.runs} runs of {args.rounds:,} rounds")
    report = Report("Table", "baseline")
    report.compare("rounds a second, beside Gymnasium", ours, theirs, at_least=0.7)
    report.compare("rounds a second, beside a plain loop", ours, plain)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
