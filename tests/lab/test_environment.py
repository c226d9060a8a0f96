"""The Gymnasium environment, and turning policies and bots into charts."""

import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given

import bjwidgets as bj
from bjwidgets.core.player import ask_action
from bjwidgets.core.shoe import Shoe
from bjwidgets.lab import ACTIONS, bot_chart, policy_bot, policy_chart
from bjwidgets.lab.bare_table import BareTable
from tests.strategies import any_rules, seeded


def make(rules, **options):
    return gymnasium.make("bjwidgets/Blackjack-v0", rules=rules, **options)


STAND, HIT, DOUBLE, SPLIT = range(4)


def like_the_dealer(observation, mask):
    if not mask[STAND]:  # insurance is on offer
        return ACTIONS.index("decline")
    total = observation[0]
    return HIT if total < 17 and mask[HIT] else STAND


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [bj.CASINO, bj.CLASSIC, bj.VEGAS])
def test_gymnasiums_own_checker_passes(rules):
    check_env(make(rules, render_mode="ansi").unwrapped)


@seeded(20)
@given(any_rules())
def test_the_mask_is_the_tables_and_rewards_are_its_money(rules):
    env = make(rules)
    env.action_space.seed(0)
    _, info = env.reset(seed=0)
    table = env.unwrapped._table
    # The first deal has either taken the bet, or ended the round and paid it.
    if table.state.turn:
        before = table.own_seat.cents + 100 * rules.min_bet
    else:
        before = table.own_seat.cents - table.own_seat.net_cents
    gained = 0
    for _ in range(60):
        is_over = False
        while not is_over:
            allowed = {ACTIONS[place] for place in np.flatnonzero(info["action_mask"])}
            assert allowed == (table.state.view().legal_actions or {"stand"})
            action = env.action_space.sample(info["action_mask"])
            observation, reward, is_over, _, info = env.step(action)
            assert observation in env.observation_space
            assert not info["illegal"]
            gained += reward
        assert gained * 100 * rules.min_bet == pytest.approx(
            table.own_seat.cents - before, abs=1e-6
        )
        _, info = env.reset()


def test_an_illegal_action_stands_and_a_wrong_number_is_refused():
    env = make(bj.CLASSIC)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="from 0 to 6"):
        env.step(7)
    *_, is_over, _, info = env.step(ACTIONS.index("split"))
    assert (is_over, info["illegal"]) == (True, True)
    with pytest.raises(ValueError, match="reset"):
        env.step(STAND)


def test_a_policy_plays_alike_as_a_bot_and_as_a_chart():
    rules = bj.VEGAS.replace(dealer_hits_soft_17=False)
    as_chart = bj.BasicBot(chart=policy_chart(like_the_dealer, rules))
    found = bj.compare(rules, [bj.DealerBot(), policy_bot("Mine", like_the_dealer), as_chart], 3000)
    assert found[0].ev == found[1].ev == found[2].ev
    assert 0.05 < bj.house_edge(rules, chart=as_chart.chart) < 0.06


def without_the_mask(observation, _):
    """Choose any of the seven actions, but always the same one for an observation."""
    return random.Random(str(observation)).choice([HIT, HIT, SPLIT, *range(len(ACTIONS))])


@pytest.mark.parametrize("rules", [bj.VEGAS, bj.CLASSIC])
def test_a_policy_that_ignores_the_mask_plays_as_in_the_environment(rules):
    env = make(rules)
    bot = policy_bot("Mine", without_the_mask)
    dice = random.Random(0)
    illegal_steps = 0
    for _ in range(150):
        stack = " ".join(dice.sample([*"A23456789TJQK"] * 4, 30))
        observation, _ = env.reset(options={"stack": stack})
        is_over = False
        while not is_over:
            observation, _, is_over, _, info = env.step(without_the_mask(observation, None))
            illegal_steps += info["illegal"]
        table = BareTable(rules, bot.name, Shoe(rules.decks, 0, stack))
        table.start_round(rules.min_bet)
        while table.state.turn:
            table.act(ask_action(bot, table.state.view()))
        played = env.unwrapped._table.own_seat
        assert table.own_seat.net_cents == played.net_cents
        assert [hand.total for hand in table.own_seat.hands] == [h.total for h in played.hands]
    assert illegal_steps > 30


@pytest.mark.parametrize(
    ("action", "codes"), [(DOUBLE, ["Ds", "Ds"]), (SPLIT, ["S", "P"]), (5, ["S", "S"])]
)
@pytest.mark.filterwarnings("ignore:Policy takes insurance")
def test_the_chart_of_a_policy_that_ignores_the_mask_stands_instead(action, codes):
    chart = policy_chart(lambda *_: action, bj.VEGAS)
    assert [chart.code(row, 5) for row in ("hard 11", "pair 8")] == codes


@pytest.mark.parametrize("rules", [bj.VEGAS, bj.CASINO, bj.CLASSIC])
def test_the_basic_bots_chart_is_basic_strategy(rules):
    assert repr(bot_chart(bj.BasicBot(), rules)) == repr(bj.basic_strategy(rules))


def test_a_bot_that_cannot_be_charted_is_told_its_hand():
    with pytest.raises(bj.IllegalMove, match=r"Mine failed on 2. 2. \(4\) against A.*chose split"):
        bot_chart(bj.Bot("Mine", lambda _: "split"))
    with pytest.raises(ZeroDivisionError, match=r"Mine failed on 2. 2. \(4\) against A"):
        bot_chart(bj.Bot("Mine", lambda _: 1 / 0))


def test_a_chart_keeps_a_policys_doubles_and_splits():
    def bold(observation, mask):
        otherwise = HIT if observation[0] < 17 else STAND
        return next(action for action in (SPLIT, DOUBLE, otherwise) if mask[action])

    chart = policy_chart(bold, bj.CASINO)
    assert [chart.code(row, 5) for row in ("pair 8", "hard 11", "soft 19")] == ["P", "Dh", "Ds"]


@pytest.mark.filterwarnings("error")
def test_a_stack_sets_the_first_cards():
    env = make(bj.CLASSIC)
    for _ in range(2):
        observation, _ = env.reset(options={"stack": "10 9 6 7 4 10"})
        assert observation == (16, 7, 0, 0, 1)
        observation, *_ = env.step(HIT)
        assert observation[0] == 20
        _, reward, is_over, *_ = env.step(STAND)  # the dealer's 16 draws the ten
        assert (reward, is_over) == (1, True)


def test_a_bad_stack_leaves_the_round_alone_and_an_unknown_option_warns():
    env = make(bj.CLASSIC).unwrapped
    env.reset(options={"stack": [10, 9, 6, 7, 4]})
    for options, cause in ({"stack": "10 X"}, "not a card"), ("10 9", "must be a dict"):
        with pytest.raises(ValueError, match=cause):
            env.reset(options=options)
    observation, *_ = env.step(HIT)
    assert observation[0] == 20
    with pytest.warns(UserWarning, match="ignores the option 'stak'"):
        env.reset(options={"stak": "10 9 6 7"})


def test_an_assigned_generator_deals_the_cards():
    env = make(bj.CLASSIC).unwrapped

    def rounds_with(seed):
        env.np_random = np.random.default_rng(seed)
        rounds = []
        for _ in range(10):
            observation, _ = env.reset()
            _, reward, *_ = env.step(STAND)
            rounds.append((observation, reward))
        return rounds

    assert rounds_with(1) == rounds_with(1) != rounds_with(2)
