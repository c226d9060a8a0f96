"""A copied or pickled bot plays like the original, and is not tied to it."""

import copy
import pickle

import pytest

import bjwidgets as bj
from bjwidgets.lab import policy_bot
from bjwidgets.storage.save_file import to_bytes
from tests.strategies import dealt

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

RULES = bj.Rules(decks=1, insurance=True)


def through_a_pickle(bot):
    return pickle.loads(pickle.dumps(bot))


every_way_to_copy = pytest.mark.parametrize("copy_of", [copy.copy, copy.deepcopy, through_a_pickle])


def timid_chart():
    return bj.basic_strategy(RULES).replace("hard 12", "A", "stand")


def first_legal(_observation, mask):
    return mask.argmax()


BOTS = {
    "basic": bj.BasicBot,
    "basic with a chart": lambda: bj.BasicBot("Timid", timid_chart()),
    "counting": lambda: bj.CountingBot(ramp=[2, 9]),
    "counting with a chart": lambda: bj.CountingBot("Timid", timid_chart()),
    "counting by indices": lambda: bj.CountingBot(
        indices=bj.indices(RULES, "zen"), ramp={-99: 1, 2: 4}
    ),
    "perfect": bj.PerfectBot,
    "dealer": bj.DealerBot,
    "policy": lambda: policy_bot("Learner", first_legal),
}


def saved_game_of(bot):
    table = bj.Table(RULES, [bot], seed=1, stack="10 9 2 A")
    for _ in range(5):
        table.deal()
    return to_bytes(table)


@every_way_to_copy
@pytest.mark.parametrize("make", BOTS.values(), ids=BOTS)
def test_a_copy_of_a_used_bot_plays_the_same_game(make, copy_of):
    bot = make()
    first = saved_game_of(bot)
    assert saved_game_of(copy_of(bot)) == first


@every_way_to_copy
@pytest.mark.parametrize("kind", [bj.BasicBot, bj.CountingBot])
def test_a_copy_plays_by_its_own_chart(kind, copy_of):
    view = dealt("10 9 2 A", decks=1).view()
    bot = kind()
    twin = copy_of(bot)
    twin.chart = timid_chart()
    assert (bot.play(view), twin.play(view)) == ("hit", "stand")
    bot.chart = twin.chart
    twin.chart = None
    assert (bot.play(view), twin.play(view)) == ("stand", "hit")
