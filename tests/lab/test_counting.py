"""What the simulator tells a counter: the report, the best ramp, and three warnings."""

import itertools
import math
import random
import warnings

import numpy as np
import pytest

import bjwidgets as bj
from bjwidgets.lab import bot_chart
from bjwidgets.lab.best_ramp import best_bets
from bjwidgets.lab.estimates import Sample

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

RULES = bj.VEGAS.replace(penetration=0.85)
RAMP = {0: 1, 2: 4, 3: 8}
FIGURES = ("hourly", "hourly_sd", "n0", "score", "risk_of_ruin")


@pytest.fixture(scope="module")
def counter():
    return bj.CountingBot(indices=bj.indices(RULES).top(22), ramp=RAMP)


@pytest.fixture(scope="module")
def run(counter):
    return bj.simulate(RULES, counter, 5e7, seed=1)


def test_the_report_follows_the_definitions(run):
    report = run.report(bankroll=2000, rounds_per_hour=80)
    bankroll_in_bets = 400  # the minimum bet is $5
    n0 = run.variance / run.ev**2
    expected = {
        "hourly": 80 * 5 * run.ev,
        "hourly_sd": 5 * math.sqrt(80 * run.variance),
        "n0": n0,
        "score": 10**6 / n0,
        "risk_of_ruin": math.exp(-2 * run.ev * bankroll_in_bets / run.variance),
    }
    assert {name: getattr(report, name).value for name in FIGURES} == pytest.approx(expected)
    assert "Risk of ever losing $2,000" in repr(report)


def test_the_reports_intervals_hold_the_truth_19_times_in_20(counter, run):
    truth = run.report(bankroll=1000)
    reports = [bj.simulate(RULES, counter, 60_000, seed=n).report(1000) for n in range(2, 202)]
    for name in FIGURES:
        true_value = getattr(truth, name).value
        estimates = [getattr(report, name) for report in reports]
        times_held = sum(estimate.low <= true_value <= estimate.high for estimate in estimates)
        assert 180 <= times_held <= 198, name


def test_a_losing_game_has_no_long_run():
    report = bj.simulate(RULES, bj.DealerBot(), 10**5, seed=1).report()
    assert (report.n0.value, report.score.value, report.risk_of_ruin.value) == (math.inf, 0, 1)
    assert report.hourly.high < 0


def test_the_counts_add_up_to_the_whole(counter, run):
    counts = run.to_dataframe("counts")
    units = np.array([counter.bet_at(count, RULES) / RULES.min_bet for count in counts.index])
    squares = counts["variance"] + counts["value"] ** 2
    assert counts["frequency"].sum() == pytest.approx(1)
    assert (counts["frequency"] * units * counts["value"]).sum() == pytest.approx(run.ev)
    assert (counts["frequency"] * units**2 * squares).sum() == pytest.approx(run.variance, rel=1e-3)


def test_indices_earn_what_they_are_said_to():
    plays = bj.indices(bj.VEGAS)
    bots = [bj.CountingBot(indices=each) for each in (plays.top(0), plays.top(22))]
    gain = bj.compare(bj.VEGAS, bots, 2e7, seed=1).difference()
    assert 0 < gain.low < sum(play.worth for play in plays.top(22)) < gain.high


@pytest.mark.parametrize("least", [0, 1])
@pytest.mark.parametrize("seed", range(10))
def test_no_rising_ramp_beats_the_best(seed, least):
    rng = random.Random(seed)
    samples = {}
    for count in range(6):
        size = rng.randint(500, 5000)
        edge = 0.03 * (count - 1.5) + rng.gauss(0, 0.03)
        samples[count] = Sample({1: round(size * (1 + edge)), -1: round(size * (1 - edge))})

    def merit(bets):
        pairs = list(zip(bets, samples.values(), strict=True))
        squares = sum(bet**2 * each.squares for bet, each in pairs)
        gains = sum(bet * each.size * each.mean for bet, each in pairs)
        return gains / math.sqrt(squares or 1)

    rising_ramps = itertools.combinations_with_replacement(range(least, 7), len(samples))
    best = best_bets(samples, least, most=6)
    assert merit(best.values()) == pytest.approx(max(map(merit, rising_ramps)))


@pytest.mark.parametrize("sit_out", [True, False])
def test_the_best_ramp_scores_better_on_other_shoes(counter, run, sit_out):
    ramp = run.best_ramp(spread=8, sit_out=sit_out)
    best_bot = bj.CountingBot(indices=counter.indices, ramp=ramp)
    timid_bot = bj.CountingBot(indices=counter.indices, ramp=(1, 2, 3, 4, 5, 6, 8))
    best, timid = bj.compare(RULES, [best_bot, timid_bot], 1e7, seed=2)
    assert max(ramp.values()) == 8
    assert (best.rounds_bet < best.rounds) == sit_out
    assert best.report().score.value > timid.report().score.value


def test_the_best_ramp_says_what_stands_in_its_way(run):
    with pytest.warns(UserWarning, match=r"maximum bet of \$\d+ cuts the spread"):
        assert max(run.best_ramp(spread=1000).values()) * RULES.min_bet <= RULES.max_bet
    with pytest.raises(ValueError, match="No ramp with a spread of 1 wins"):
        run.best_ramp(spread=1, sit_out=False)


def test_a_ramp_that_the_maximum_cuts_gets_a_warning():
    rules = bj.VEGAS.replace(min_bet=25, max_bet=100)
    with pytest.warns(UserWarning, match=r"up to \$200.*cuts it to \$100.*max_bet=200") as caught:
        bj.simulate(rules, bj.CountingBot(), 100)
    assert caught[0].filename == __file__
    bj.simulate(rules.replace(max_bet=200), bj.CountingBot(), 100)


def plays_by_the_count(view):
    stands_from = 16 if view.true_count >= 4 else 17
    return "stand" if view.hand.total >= stands_from else "hit"


def test_charting_a_bot_that_plays_by_the_count_gets_a_warning(counter):
    for bot in counter, bj.Bot("Mine", plays_by_the_count):
        with pytest.warns(UserWarning, match=f"{bot.name}'s play depends on the count"):
            bot_chart(bot, RULES)


def test_a_bot_that_only_bets_by_the_count_is_charted_in_silence():
    with warnings.catch_warnings(record=True) as caught:
        bot_chart(bj.CountingBot(), RULES)
    assert caught == []


@pytest.mark.parametrize(
    "bet",
    [
        lambda view: view.balance // 100,
        lambda view: int(view.balance / 50),
        lambda view: float(view.balance) / 1e3,
    ],
)
@pytest.mark.parametrize("max_bet", [100, None])
def test_betting_a_share_of_the_balance_is_explained(bet, max_bet):
    with pytest.raises(bj.IllegalMove, match=r"view\.balance, which in a simulation is unlimited"):
        bj.simulate(RULES.replace(max_bet=max_bet), bj.Bot("Kelly", plays_by_the_count, bet), 10)


@pytest.mark.parametrize(
    ("system", "always"),
    [("Hi-Lo", -99), (bj.count_system("Hi-Lo", decks_to=0.5), -99), ("Hi-Opt II", -9999)],
    ids=str,
)
def test_a_ramp_that_always_bets_starts_below_any_count(system, always):
    bot = bj.CountingBot(system=system, ramp=[1])
    ramp = bj.simulate(bj.VEGAS, bot, 3 * 10**6, seed=1).best_ramp(spread=20)
    assert min(ramp) == always


@pytest.mark.parametrize(
    ("rounding", "words"),
    [("floor", "down"), ("truncate", "towards 0"), ("nearest", "to the nearest")],
)
def test_the_plot_of_counts_says_how_they_were_rounded(rounding, words):
    bot = bj.CountingBot(system=bj.count_system("hi-lo", rounding=rounding))
    figure = bj.simulate(RULES, bot, 10**4, seed=1).plot("counts")
    assert figure.axes[0].get_xlabel() == f"True count, rounded {words}"
