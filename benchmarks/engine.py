"""`Table`'s rounds and Shoe-v0's steps a second, beside Blackjack-v1's. All hit below 17."""

import argparse
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import gymnasium

import bjwidgets as bj
from benchmarks.common import Report
from bjwidgets.lab.agents import BETTING, FIRST_BET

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
            observation, _, is_over, _, _ = env.step(hit_below_17(observation))


def step_through(name: str, policy: Callable[[Any], int], steps: int, seed: int) -> None:
    """Take steps in an environment as `gymnasium.make` gives it. A reset is not a step."""
    env = gymnasium.make(name)
    observation, _ = env.reset(seed=seed)
    for _ in range(steps):
        observation, _, is_over, _, _ = env.step(policy(observation))
        if is_over:
            observation, _ = env.reset()


def hit_below_17(observation: Any) -> int:
    """Choose an action, whose number is the same in both environments."""
    total = observation[0]
    return GYMNASIUM_HIT if total < STAND_ON else GYMNASIUM_STAND


def bet_and_hit_below_17(observation: Any) -> int:
    """Make the first of the bets when it is time to bet, and otherwise play the hand."""
    stage = observation[4]
    if stage == BETTING:
        return FIRST_BET
    return hit_below_17(observation)


step_shoe = partial(step_through, "bjwidgets/Shoe-v0", bet_and_hit_below_17)
step_gymnasium = partial(step_through, "Blackjack-v1", hit_below_17)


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
    """Measure rounds or steps a second of processor time, which other programs disturb least."""
    start = time.process_time()
    play(rounds, seed)
    return rounds / (time.process_time() - start)


def main() -> int:
    """Print the median rates, and return 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000, help="rounds or steps in a run")
    parser.add_argument("--runs", type=int, default=5, help="runs of each, taken in turn")
    args = parser.parse_args()

    plays = [play_table, play_gymnasium, play_plain_loop, step_shoe, step_gymnasium]
    rates = {play: [] for play in plays}
    for seed in range(args.runs):
        for play, measured in rates.items():
            measured.append(rate(play, args.rounds, seed))
    ours = median(rates[play_table])
    theirs = median(rates[play_gymnasium])
    plain = median(rates[play_plain_loop])
    our_steps = median(rates[step_shoe])
    their_steps = median(rates[step_gymnasium])
    print(f"Medians of {args.runs} runs of {args.rounds:,} rounds or steps")
    report = Report("bjwidgets", "baseline")
    report.compare("Table's rounds a second, beside Gymnasium", ours, theirs, at_least=0.7)
    report.compare("Table's rounds a second, beside a plain loop", ours, plain)
    label = "Shoe-v0's steps a second, beside Gymnasium"
    report.compare(label, our_steps, their_steps, at_least=0.7)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
