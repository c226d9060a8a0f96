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
GYMNASIUM_STAND = 0
GYMNASIUM_HIT = 1
SIX_DECKS = [min(rank, 10) for rank in range(1, 14)] * 4 * 6
#: The plain loop shuffles when a quarter of the shoe is left.
CUT = len(SIX_DECKS) // 4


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
        observation, _ = env.reset()
        is_over = False
        while not is_over:
            total = observation[0]
            action = GYMNASIUM_HIT if total < STAND_ON else GYMNASIUM_STAND
            observation, _, is_over, _, _ = env.step(action)


def play_plain_loop(rounds: int, seed: int) -> None:
    """Play the same hands as briefly as Python can: no money, checks, events or history."""
    rng = random.Random(seed)
    shoe: list[int] = []
    won = 0
    for _ in range(rounds):
        if len(shoe) < CUT:
            shoe = rng.sample(SIX_DECKS, len(SIX_DECKS))
        player = draw_to_17(shoe)
        if player <= 21:
            dealer = draw_to_17(shoe)
            if dealer > 21 or player > dealer:
                won += 1


def draw_to_17(shoe: list[int]) -> int:
    """Take cards from the shoe until they make 17 or more, and return their best total."""
    hard_total = 0
    has_ace = False
    while True:
        card = shoe.pop()
        hard_total += card
        has_ace = has_ace or card == 1
        total = hard_total + 10 if has_ace and hard_total <= 11 else hard_total
        if total >= STAND_ON:
            return total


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

    rates = {play_table: [], play_gymnasium: [], play_plain_loop: []}
    for seed in range(args.runs):
        for play, measured in rates.items():
            measured.append(rate(play, args.rounds, seed))
    ours = median(rates[play_table])
    theirs = median(rates[play_gymnasium])
    plain = median(rates[play_plain_loop])
    print(f"Medians of {args.runs} runs of {args.rounds:,} rounds")
    report = Report("Table", "baseline")
    report.compare("rounds a second, beside Gymnasium", ours, theirs, at_least=0.7)
    report.compare("rounds a second, beside a plain loop", ours, plain)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
