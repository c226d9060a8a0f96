import math
import random
from collections import Counter
from itertools import permutations

import pytest

from bjwidgets.homework.checking import check
from bjwidgets.homework.functions import shuffle_check
from bjwidgets.homework.functions.shuffle_check import MOST_SURPRISE, Count, counts


def swap(deck, places, partner):
    for i in places:
        j = partner(i)
        deck[i], deck[j] = deck[j], deck[i]


def any_place(_):
    return random.randrange(52)


def cut(deck):
    place = random.randrange(52)
    deck[:] = deck[place:] + deck[:place]


FAIR = {
    "fisher-yates": lambda deck: swap(deck, range(52), lambda i: random.randint(0, i)),
    "random keys": lambda deck: deck.sort(key=lambda _: random.random()),
}
BIASED = {
    "swap with any": lambda deck: swap(deck, range(52), any_place),
    "swap with any, backwards": lambda deck: swap(deck, range(51, -1, -1), any_place),
    "sattolo": lambda deck: swap(deck, range(51, 0, -1), random.randrange),
    "one swap short": lambda deck: swap(deck, range(51, 1, -1), lambda i: random.randint(0, i)),
    "half": lambda deck: swap(deck, range(26), lambda i: random.randint(i, 51)),
    "keys that tie": lambda deck: deck.sort(key=any_place),
    "cut": cut,
    "seeded": lambda deck: random.Random(1).shuffle(deck),
    "loses cards": lambda deck: deck.__setitem__(slice(None), random.choices(deck, k=52)),
}


@pytest.mark.parametrize("name", [*FAIR, *BIASED])
def test_only_a_fair_shuffle_passes(name, monkeypatch):
    monkeypatch.setattr(shuffle_check, "_SECONDS", math.inf)  # however slow this computer is
    verdict = check({"shuffleDeck": (FAIR | BIASED)[name]})["shuffleDeck"]
    assert verdict.status == ("passed" if name in FAIR else "wrong")
    assert "raised" not in verdict.reason


def test_a_fair_shuffle_fails_less_than_once_in_a_million():
    number = len(list(counts([range(52)])))
    assert 2 * number * math.exp(-MOST_SURPRISE) < 1e-6


@pytest.mark.parametrize("shuffles", [40, 500, 2000])
def test_the_surprise_bounds_the_exact_binomial_chance(shuffles):
    ways_to_fail = 0
    for seen in range(shuffles + 1):
        if Count("", seen, shuffles, 1 / 52).surprise > MOST_SURPRISE:
            ways_to_fail += math.comb(shuffles, seen) * 51 ** (shuffles - seen)
    assert 0 < ways_to_fail / 52**shuffles < 2 * math.exp(-MOST_SURPRISE)


def test_every_count_keeps_to_its_bound_over_all_orders_of_a_small_deck():
    orders = list(permutations(range(5)))
    for same_count in zip(*(counts([order]) for order in orders), strict=True):
        first = same_count[0]
        once = Counter(count.seen for count in same_count)
        assert sum(once.elements()) / len(orders) == pytest.approx(first.tries * first.chance)

        # The exact distribution of the count over twelve shuffles.
        chances = {0: 1.0}
        for _ in range(12):
            after = Counter()
            for total, chance in chances.items():
                for seen, ways in once.items():
                    after[total + seen] += chance * ways / len(orders)
            chances = after
        for total in chances:
            above = sum(chance for seen, chance in chances.items() if seen >= total)
            below = sum(chance for seen, chance in chances.items() if seen <= total)
            surprise = first._replace(seen=total, tries=12 * first.tries).surprise
            assert min(above, below) <= math.exp(-surprise) * (1 + 1e-9)
