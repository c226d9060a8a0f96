"""Random counting bots, for property tests."""

import random

import bjwidgets as bj
from bjwidgets.charts.rows import ROWS
from bjwidgets.counting.plays import INSURANCE, QUESTIONS, IndexPlay, Indices, card_name
from bjwidgets.counting.systems import SYSTEMS


def any_counter(rules, seed, chart=None):
    """Return a bot with any system, an index in half the cells, and a ramp that may sit out."""
    rng = random.Random(seed)
    own = [rng.randint(-4, 4) / 2 for _ in range(10)]
    system = bj.count_system(rng.choice([*SYSTEMS, own, own]))
    middle = round(system.start(rules.decks) / 2)
    cells = [(INSURANCE, "A", bj.Action.INSURE)] + [
        (f"{kind} {card_name(number)}", card_name(up), action)
        for kind, number in ROWS
        for up in range(1, 11)
        for action in QUESTIONS
    ]
    plays = tuple(
        IndexPlay(*cell, middle + rng.randint(-6, 6), rng.random() < 0.7)
        for cell in cells
        if rng.random() < (0.15 if cell[2] == "surrender" else 0.5)
    )
    ramp = {middle + count: rng.randint(0, 9) for count in rng.sample(range(-8, 9), 5)}
    return bj.CountingBot(chart=chart, ramp=ramp, indices=Indices(rules, system, plays))
