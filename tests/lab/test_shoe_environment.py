"""Shoe-v0, in which an agent bets, and its policies as bots."""

import itertools
import math
import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given

import bjwidgets as bj
from bjwidgets.lab import ACTIONS, policy_bot
from bjwidgets.lab.shuffling import SimulationShoe, block_key
from tests.strategies import any_rules, seeded

STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE, BET_1, BET_2, BET_4, BET_8 = range(11)
STAGE, COUNT, CARDS, BET, DECKS = range(4, 9)
OVER, BETTING = 4, 5
BETS = (1, 2, 4, 8)


def make(rules=bj.VEGAS, **options):
    return gymnasium.make("bjwidgets/Shoe-v0", rules=rules, **options)


def stacked(stack, rules=bj.VEGAS, seed=1, **options):
    env = make(rules, **options)
    env.reset(seed=seed, options={"stack": stack})
    return env


def erratic(observation, _mask):
    """Choose by every number of the observation, whether the choice is legal or not."""
    dice = random.Random(str(observation.tolist()))
    return dice.choice([HIT, HIT, SPLIT, SPLIT, *range(BET_8 + 1)])


def recording(policy, asked):
    """Return the same policy, which adds each observation and mask that it is given to `asked`."""

    def recorded(observation, mask):
        asked.append((observation.tolist(), mask.tolist()))
        return policy(observation, mask)

    return recorded


def play_shoe(env, policy, observation):
    """Play from a shoe's first observation to its end, and return each round's reward."""
    rewards = []
    is_over = False
    while not is_over:
        action = policy(observation, env.unwrapped.action_masks())
        observation, reward, is_over, _, _ = env.step(action)
        if observation[STAGE] in (BETTING, OVER):
            rewards.append(reward)
    return rewards


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rules": bj.CLASSIC, "bets": [1]},
        {"rules": bj.EUROPEAN.replace(charlie=5, penetration=1), "system": "ko"},
    ],
)
def test_gymnasiums_own_checker_passes(options):
    check_env(make(render_mode="ansi", **options).unwrapped)


@seeded(20)
@given(any_rules())
def test_the_mask_is_the_tables_and_rewards_are_its_money(rules):
    env = make(rules.replace(max_bet=None), bets=(3, 1))
    env.action_space.seed(0)
    observation, info = env.reset(seed=0)
    before = env.unwrapped.view().seats[0].cents
    gained = 0
    is_over = False
    while not is_over:
        view = env.unwrapped.view()
        may_bet = not view.in_round
        expected = [action in view.legal_actions for action in ACTIONS] + [may_bet, may_bet]
        assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist() == expected
        assert observation[COUNT] == math.floor(view.true_count)
        action = env.action_space.sample(info["action_mask"])
        observation, reward, is_over, _, info = env.step(action)
        assert observation in env.observation_space
        assert not info["illegal"]
        gained += reward
    after = env.unwrapped.view().seats[0].cents
    assert gained * 100 * rules.min_bet == pytest.approx(after - before, abs=1e-6)


def test_a_round_from_its_bet_to_the_next():
    env = make(bj.Rules(decks=1))
    observation, _ = env.reset(seed=1, options={"stack": "5 10 4 6 2 10 3"})
    assert observation.tolist() == [0, 0, 0, 0, BETTING, 0, 0, 0, 1]
    # Three small cards are face up, and 49 cards are unseen.
    observation, reward, *_ = env.step(BET_4)
    assert (observation.tolist(), reward) == ([9, 6, 0, 0, 1, 3, 2, 4, 1], 0)
    observation, reward, *_ = env.step(HIT)
    assert (observation.tolist(), reward) == ([11, 6, 0, 0, 0, 4, 3, 4, 1], 0)
    observation, reward, is_over, *_ = env.step(HIT)  # 21 beats the dealer's 19
    assert (observation.tolist(), reward) == ([0, 0, 0, 0, BETTING, 3, 0, 0, 1], 4)
    assert not is_over


def test_the_count_is_that_of_the_system():
    observation, *_ = stacked("7 10 7 7", system="ko").step(BET_1)
    assert observation[COUNT] == -20 + 3
    assert observation[DECKS] == 6


def test_a_bet_is_chosen_blind_and_the_hole_card_stays_hidden():
    def first_steps(stack):
        env = make()
        start = env.reset(seed=1, options={"stack": stack})
        steps = [repr((start, env.unwrapped.view()))]
        for action in BET_8, DECLINE, HIT:
            steps.append(repr((env.step(action), env.unwrapped.view())))
        return steps

    low_hole = first_steps("5s 2d 4s As 3s")
    assert low_hole == first_steps("5s 9d 4s As 3s")
    assert low_hole[0] == first_steps("2 9 3 10 2 2")[0]
    # Even a blackjack does not show until insurance has been decided.
    offers = [repr(stacked(f"5s {hole} 4s As").step(BET_8)) for hole in ("2d", "Kd")]
    assert offers[0] == offers[1]


@pytest.mark.parametrize(("stack", "gain"), [("A 9 K 7", 12), ("9 A 9 K", -8), ("A A K K", 0)])
def test_a_round_that_ends_at_the_deal_is_paid_on_its_bet(stack, gain):
    observation, reward, is_over, *_ = stacked(stack).step(BET_8)
    assert (observation[STAGE], reward, is_over) == (BETTING, gain, False)


def test_under_charlie_the_agent_sees_its_fifth_card_coming():
    env = stacked("2 10 3 10 2 4 5", bj.Rules(charlie=5))
    cards = [env.step(action)[0][CARDS] for action in (BET_2, HIT, HIT)]
    assert cards == [2, 3, 4]
    _, reward, *_ = env.step(HIT)  # 16 beats the dealer's 20
    assert reward == 2


def test_with_no_penetration_a_shoe_is_one_round():
    env = make(bj.VEGAS.replace(penetration=0))
    for seed in range(20):
        observation, _ = env.reset(seed=seed)
        assert len(play_shoe(env, erratic, observation)) == 1
    with pytest.raises(bj.IllegalMove, match="The shoe is over"):
        env.step(BET_1)


def test_a_shoe_ends_with_the_round_that_reaches_the_cut_card():
    env = make(bj.Rules(decks=1, penetration=0.5))
    for seed in range(20):
        env.reset(seed=seed)
        dealt = 0
        is_over = False
        while not is_over:
            assert dealt < 26
            observation, _, is_over, *_ = env.step(STAND)
            view = env.unwrapped.view()
            if not view.in_round:
                dealt += len(view.dealer) + len(view.seats[0].hands[0])
        assert dealt >= 26
        assert observation[STAGE] == OVER


def test_a_shoe_that_runs_out_ends_when_that_round_does():
    env = make(bj.Rules(decks=1, penetration=1))
    steps_after_a_shuffle = 0
    for seed in range(20):
        observation, _ = env.reset(seed=seed)
        state = env.unwrapped._table.state
        assert sum(state.unseen) == 52
        is_over = False
        while not is_over:
            if state.shuffles > 1:
                assert state.in_round
                steps_after_a_shuffle += 1
            observation, _, is_over, *_ = env.step(erratic(observation, None))
            assert observation in env.observation_space
        assert state.shuffles == 2
        assert not state.in_round
    assert steps_after_a_shuffle > 5


def test_a_choice_out_of_turn_makes_the_smallest_bet_or_stands():
    env = stacked("10 10 10 9", bets=(4, 2))
    observation, *_, info = env.step(HIT)
    assert (observation[BET], info["illegal"]) == (2, True)
    with pytest.raises(bj.IllegalMove, match="from 0 to 8, not 9"):
        env.step(9)
    _, reward, *_, info = env.step(BET_1)
    assert (reward, info["illegal"]) == (2, True)


@pytest.mark.parametrize(
    ("bets", "cause"),
    [
        ((), "must list 1 to 100"),
        (4, "must list"),
        ("1248", "must list"),
        ({1, 2}, "must list"),
        ({0: 1, 2: 4}, "must list"),
        (itertools.count(1), "must list"),
        ((0, 1), "cannot be 0"),
        ((1, -2), "whole number .* not -2"),
        ((1, 1.5), "whole number .* not 1.5"),
        ((True, 2), "whole number .* not True"),
        ((1, 2, 2), "2 twice"),
    ],
)
def test_bad_bets_are_refused(bets, cause):
    with pytest.raises(ValueError, match=cause):
        make(bets=bets)
    with pytest.raises(ValueError, match=cause):
        policy_bot("Mine", erratic, bets=bets)


def test_bets_may_reach_the_tables_maximum_and_no_further():
    assert make(bets=np.array([1.0, 20.0])).unwrapped.bets == (1, 20)
    with pytest.raises(ValueError, match=r"21 minimum bets is \$105.*maximum is \$100"):
        make(bets=(1, 21))


def test_a_bot_needs_a_function_and_a_system_needs_bets():
    with pytest.raises(ValueError, match="must be a function"):
        policy_bot("Mine", object(), bets=BETS)
    with pytest.raises(ValueError, match="Give its bets"):
        policy_bot("Mine", erratic, system="zen")


@pytest.mark.parametrize("name", ["Blackjack-v0", "Shoe-v0"])
def test_an_environment_gives_its_view(name):
    env = gymnasium.make(f"bjwidgets/{name}")
    env.reset(options={"stack": "10s 9d 6h 7c"})
    if name == "Shoe-v0":
        env.step(BET_1)
    view = env.unwrapped.view()
    assert isinstance(view, bj.View)
    assert (repr(view.hand), repr(view.dealer)) == ("10♠ 6♥ (16)", "7♣ (7)")
    assert "<svg" in view._repr_svg_()
    assert "Agent (unlimited money): 10♠ 6♥ (16), bet $5" in repr(view)


@pytest.mark.parametrize(
    ("rules", "system"),
    [
        (bj.VEGAS, bj.count_system("hi-lo", decks_to=0.5, rounding="truncate")),
        (bj.EUROPEAN.replace(decks=2, charlie=5, penetration=0.9), "red 7"),
    ],
)
def test_on_the_simulators_shoes_a_bot_sees_and_wins_what_the_agent_does(rules, system):
    env = make(rules, system=system)
    shoe = SimulationShoe(rules.decks)
    shoe.start_block(block_key(1, 0))
    shoe.shuffle(1)
    agent_saw = []
    rewards = []
    while len(rewards) < 400:
        observation, _ = env.reset()
        env.unwrapped._table.dealer.shoe = shoe  # the last episode ended by shuffling it
        rewards += play_shoe(env, recording(erratic, agent_saw), observation)

    bot_saw = []
    bot = policy_bot("Mine", recording(erratic, bot_saw), bets=BETS, system=system)
    result = bj.simulate(rules, bot, rounds=len(rewards), seed=1)
    assert bot_saw == agent_saw
    assert result.ev == pytest.approx(np.mean(rewards), abs=1e-12)
    assert {observation[STAGE] for observation, _ in bot_saw} == {0, 1, 2, 3, BETTING}
    assert {observation[BET] for observation, _ in bot_saw} == {0, *BETS}


def test_among_other_players_a_bot_sees_its_own_hand_and_counts_everyones_cards():
    asked = []
    choices = iter([BET_4, HIT, STAND, BET_1])
    bot = policy_bot("Mine", recording(lambda *_: next(choices), asked), bets=BETS)
    stack = "2 10 6 10  3 4 5 8  2"
    table = bj.Table(bj.Rules(decks=1), ["Ada", bot, "Cy"], seed=1, stack=stack)

    def deal():
        table.bet("Ada", 10)
        table.bet("Cy", 50)
        table.deal()

    deal()
    table.act("stand")
    table.act("stand")
    deal()
    assert [observation for observation, _ in asked] == [
        [0, 0, 0, 0, BETTING, 0, 0, 0, 1],
        [14, 8, 0, 0, 1, 4, 2, 4, 1],  # a running count of 4, with 45 cards unseen
        [16, 8, 0, 0, 0, 5, 3, 4, 1],
        [0, 0, 0, 0, BETTING, 4, 0, 0, 1],  # the hole card was a ten
    ]
    assert table.balance("Mine") == 1000 - 20 - 5


@pytest.mark.parametrize(("rules", "dollars"), [({"max_bet": 30}, 30), ({"bankroll": 22}, 22)])
def test_a_bots_bet_is_cut_to_the_limit_and_its_balance(rules, dollars):
    bot = policy_bot("Mine", lambda *_: BET_8, bets=BETS)
    table = bj.Table(bj.Rules(**rules), [bot], seed=1)
    table.deal()
    assert table.view().seats[0].hands[0].bet == dollars


def test_a_bot_that_bets_can_be_pickled():
    bot = policy_bot("Mine", erratic, bets=BETS, system="zen")
    found = bj.compare(bj.VEGAS, [bot, pickle.loads(pickle.dumps(bot))], 100, seed=1)
    assert found[0].ev == found[1].ev


def test_an_action_may_be_an_array_of_one_number_but_not_of_more():
    env = stacked("10 10 10 9")
    with pytest.raises(bj.IllegalMove, match=r"from 0 to 10, not \[0.2, 0.8\]"):
        env.step(np.array([0.2, 0.8]))
    observation, *_ = env.step(np.array([BET_4]))
    assert observation[BET] == 4
