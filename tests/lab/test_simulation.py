"""`simulate` and `compare`: seeds, intervals, plots, interrupts and bad input."""

import signal
import subprocess
import sys
import threading
import tracemalloc
from decimal import Decimal
from statistics import stdev

import pytest

import bjwidgets as bj
from bjwidgets.lab import progress

FRESH = bj.VEGAS.replace(penetration=0)


def stands(_view):
    return "stand"


def test_a_seed_gives_one_result_for_any_threads():
    one, *more = (
        bj.simulate(bj.VEGAS, bj.CountingBot(), 1_500_001, seed=5, threads=threads)
        for threads in (1, 2, 7)
    )
    for other in more:
        assert (other.ev, other.variance, other.rounds) == (one.ev, one.variance, 1_500_001)
        assert other.to_dataframe("convergence").equals(one.to_dataframe("convergence"))
    unseeded = bj.simulate(bj.VEGAS, bj.BasicBot(), 10**5)
    assert bj.simulate(bj.VEGAS, bj.BasicBot(), 10**5, seed=unseeded.seed).ev == unseeded.ev


def test_memory_does_not_grow():
    def peak(rounds):
        tracemalloc.start()
        bj.simulate(bj.VEGAS, bj.BasicBot(), rounds, threads=1)
        _, most_bytes = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most_bytes

    peak(1)  # loads the kernel and works out the chart
    assert peak(30_000_000) < peak(3_000_000) + 3e6


def test_the_intervals_match_the_spread_between_seeds():
    timid = bj.BasicBot("Timid", bj.basic_strategy(bj.VEGAS).replace("hard 16", 7, "S"))
    runs = [bj.compare(FRESH, [bj.BasicBot(), timid], 10**5, seed=seed) for seed in range(40)]
    spread_of_gains = stdev(run[0].ev for run in runs)
    assert 0.7 < spread_of_gains / runs[0][0].stderr < 1.3

    gap = runs[0].difference()
    stderr_of_gap = (gap.high - gap.low) / (2 * 1.96)
    spread_of_gaps = stdev(run.difference().value for run in runs)
    assert 0.7 < spread_of_gaps / stderr_of_gap < 1.3
    assert gap.high - gap.low < runs[0][0].stderr


def test_compare_says_when_a_difference_is_noise():
    found = bj.compare(
        bj.VEGAS, [bj.BasicBot(), bj.CountingBot(), bj.DealerBot("<i>")], 2e4, seed=1
    )
    counter, copycat = repr(found).splitlines()[2:]
    assert "within the noise" in counter
    assert "worse" in copycat
    assert list(found.to_dataframe().within_noise) == [True, True, False]
    assert "<i>" not in found._repr_html_()
    assert len(found.plot().axes[0].get_yticklabels()) == 3


def test_a_results_figures_agree_and_each_plot_draws(tmp_path):
    result = bj.simulate(FRESH, bj.BasicBot("$^$"), 2 * 10**6, seed=1)
    assert result.exact == -bj.house_edge(FRESH, chart=bj.basic_strategy(FRESH))
    assert result.interval[0] < result.exact < result.interval[1]
    assert result.to_dataframe("convergence").value.iloc[-1] == pytest.approx(result.ev)
    outcomes = result.to_dataframe("outcomes")
    assert (outcomes.index * outcomes.value).sum() == pytest.approx(result.ev)
    for kind in "summary", "convergence", "outcomes", "counts":
        rows = result.to_dataframe(kind)
        assert ((rows.low <= rows.value) & (rows.value <= rows.high)).all()
    for kind in "convergence", "outcomes", "counts", "bankroll":
        result.plot(kind).savefig(tmp_path / "plot.png", dpi=30)
    legend = result.plot().axes[0].get_legend()
    assert "Exact: -0.530%" in [text.get_text() for text in legend.texts]
    assert bj.simulate(bj.VEGAS, bj.BasicBot(), 1).exact is None


def test_the_edge_rises_with_the_count_and_ruin_falls_with_the_bankroll():
    rules = bj.CASINO.replace(decks=1, blackjack_pays="2:1")
    result = bj.simulate(rules, bj.BasicBot(), 10**7, seed=1)
    by_count = result.to_dataframe("counts")
    assert by_count.high[-4] < by_count.low[0] < by_count.high[0] < by_count.low[4]
    for_ever = result.risk_of_ruin(100)
    played = result.risk_of_ruin("$100", rounds=5000)
    assert played.low < for_ever.value < played.high
    assert result.risk_of_ruin(500).high < for_ever.low
    assert bj.simulate(bj.CLASSIC, bj.BasicBot(), 10**5, seed=1).risk_of_ruin(500).low == 1


def test_a_subclass_runs_its_own_code_with_an_unlimited_bankroll():
    class Reckless(bj.BasicBot):
        def play(self, view):
            return "hit"

    result = bj.simulate(bj.Rules(bankroll=5), Reckless(), 500, seed=1)
    assert (result.path, result.rounds) == ("table", 500)
    assert result.ev < -0.5


def test_a_bot_that_sits_out_watches_the_cards():
    bot = bj.Bot("Watcher", stands, bet=lambda view: 5 if view.true_count >= 2 else 0)
    result = bj.simulate(bj.VEGAS, bot, 1000, seed=1)
    assert {(count >= 2, bet) for count, bet, _ in result._tally.kinds} == {(True, 5), (False, 0)}
    shares = result.to_dataframe().value
    assert shares[["won", "even", "lost"]].sum() == pytest.approx(shares["bet"])
    assert shares["sat out"] == pytest.approx(1 - shares["bet"])


@pytest.mark.parametrize(
    ("bot", "error", "message"),
    [
        (
            bj.Bot("Mine", lambda _: 1 / 0),
            ZeroDivisionError,
            r"Mine failed in round \d, on .* against",
        ),
        (bj.Bot("Mine", lambda _: "split"), bj.IllegalMove, r"\(\d+\) against .* It chose split"),
        (bj.Bot("Mine", stands, lambda _: 1), bj.IllegalMove, "to bet on round 1. It bet 1"),
    ],
)
def test_a_bots_fault_is_raised_with_its_hand(bot, error, message):
    with pytest.raises(error, match=message):
        bj.simulate(bj.CASINO, bot, 100, seed=1)


@pytest.mark.parametrize("bot", [bj.BasicBot(), bj.Bot("Mine", stands)], ids=repr)
def test_an_interrupt_returns_what_was_played(bot, monkeypatch, capsys):
    bj.simulate(bj.VEGAS, bot, 1)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    handler = signal.getsignal(signal.SIGINT)
    threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.warns(UserWarning, match="Interrupted after"):
        result = bj.simulate(bj.VEGAS, bot, 10**13, seed=1)
    assert "interrupted" in repr(result)
    assert result.ev == bj.simulate(bj.VEGAS, bot, result.rounds, seed=1).ev
    assert "so far" in capsys.readouterr().err
    assert signal.getsignal(signal.SIGINT) is handler


def test_no_progress_bar_goes_into_a_log(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    bj.simulate(bj.VEGAS, bj.BasicBot(), 10**6, seed=1)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("third", [bj.DealerBot(), bj.Bot("Mine", stands)], ids=repr)
def test_an_interrupted_comparison_keeps_every_bot(third):
    bj.simulate(bj.VEGAS, bj.BasicBot(), 1)
    threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.warns(UserWarning, match="Interrupted after"):
        found = bj.compare(bj.VEGAS, [bj.BasicBot(), bj.BasicBot(), third], 10**13, seed=1)
    assert [result.name for result in found] == ["Basic", "Basic (2)", third.name]
    assert (found[0].rounds, found[0].ev) == (found[1].rounds, found[1].ev)
    assert found[2].ev == bj.simulate(bj.VEGAS, third, found[2].rounds, seed=1).ev
    with pytest.raises(IndexError, match="from 0 to 2, not 3"):
        found.difference(3)


@pytest.mark.parametrize("rounds", [1, 2, 29])
def test_a_tiny_run_claims_no_interval(rounds, tmp_path):
    found = bj.compare(FRESH, [bj.BasicBot(), bj.Bot("Hits", lambda _: "hit")], rounds, seed=1)
    assert "too few rounds for an interval" in repr(found[0])
    assert "±" not in repr(found) + repr(found[0])
    assert found.to_dataframe().within_noise.all()
    assert (len(found[0].to_dataframe("convergence")) > 1) == (rounds > 1)
    for kind in "convergence", "outcomes", "counts", "bankroll":
        found[0].plot(kind).savefig(tmp_path / "plot.png", dpi=20)


@pytest.mark.parametrize("rounds", [0, -5, 2.5, True, "many", float("nan"), 10**16])
def test_a_bad_number_of_rounds_is_refused(rounds):
    with pytest.raises(ValueError, match="rounds must be a whole number"):
        bj.simulate(bj.VEGAS, bj.BasicBot(), rounds)


@pytest.mark.parametrize("bot", [None, "Ada", bj.BasicBot, stands])
def test_what_is_not_a_bot_is_refused(bot):
    with pytest.raises(ValueError, match="not a bot"):
        bj.simulate(bj.VEGAS, bot)


def test_the_page_never_imports_numba():
    code = (
        "import sys, bjwidgets as bj\nfrom tests.ui.screen import Screen\n"
        "Screen(bj.play()).click('Coach', 'Deal', 'History', 'Practice', 'Games')\n"
        "print({'numba', 'matplotlib', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    "bet",
    [
        lambda view: view.balance * 0.01,
        lambda view: int(0.5 * view.balance),
        lambda _: Decimal(5) * 1.0,
        lambda view: Decimal(5) * 1.0 if view.balance else 0,
    ],
)
def test_mixing_decimal_and_float_gives_pythons_own_error_and_no_guess(bet):
    with pytest.raises(TypeError, match="unsupported operand") as caught:
        bj.simulate(bj.VEGAS, bj.Bot("Kelly", stands, bet), 5)
    assert caught.value.__notes__ == ["The bot Kelly failed to bet on round 1."]


def test_a_report_gives_no_interval_from_never_to_never():
    losing = bj.simulate(bj.VEGAS, bj.DealerBot(), 10**5, seed=1).report()
    assert repr(losing).splitlines()[3:] == [
        "N0, the rounds to outgrow one deviation: never",
        "SCORE: 0.0",
        "Risk of ever losing $10,000: 100.00%",
    ]
    assert losing._repr_html_().count("never") == 1
    unsure = bj.simulate(bj.VEGAS, bj.BasicBot(), 1000, seed=1).report()
    assert f"(95%: {float(f'{unsure.n0.low:.3g}'):,.0f} or more)" in repr(unsure)
