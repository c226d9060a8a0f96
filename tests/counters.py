"""Random counting bots, for property tests."""

import random

import bjwidgets as bj
from bjwidgets.charts.rows import ROWS, row_name, value_name
from bjwidgets.counting.index_play import INSURANCE_CELL, QUESTIONS, IndexPlay
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import SYSTEMS

EVERY_CELL = [INSURANCE_CELL] + [
    (row_name(row), value_name(up), action)
    for row in ROWS
    for up in range(1, 11)
    for action in QUESTIONS
]


def any_counter(rules, seed, chart=None):
    """Return a bot with any system and options, many indices, and a ramp that may sit out."""
    rng = random.Random(seed)
    own_tags = [rng.randint(-4, 4) / 2 for _ in range(10)]
    system = bj.count_system(rng.choice([*SYSTEMS, own_tags, own_tags]), **any_options(rng))
    usual_count = round(system.start(rules.decks) / 2)
    indices = Indices(rules, system, any_plays(rng, usual_count))
    ramp = {usual_count + step: rng.randint(0, 9) for step in rng.sample(range(-8, 9), 5)}
    return bj.CountingBot(chart=chart, ramp=ramp, indices=indices)


def any_options(rng):
    """Return a way to keep a count. Each option is often left out."""
    return {
        "decks_to": rng.choice([None, None, 0.25, 0.5, 1, 1 / 3, 2]),
        "rounding": rng.choice([None, "floor", "truncate", "nearest"]),
        "start": rng.choice([None, None, rng.randint(-16, 16) / 2]),
    }


def any_plays(rng, usual_count):
    plays = []
    for row, up, action in EVERY_CELL:
        # Surrender is asked first, so too much of it would hide the other questions.
        share = 0.15 if action == "surrender" else 0.5
        if rng.random() < share:
            index = usual_count + rng.randint(-6, 6)
            plays.append(IndexPlay(row, up, action, index, is_upward=rng.random() < 0.7))
    return tuple(plays)
