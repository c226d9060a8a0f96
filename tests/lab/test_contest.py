"""A contest leaves out a faulty bot, says why, and ranks the rest."""

import builtins
import html
import signal
import sys
from types import SimpleNamespace

import pytest

import bjwidgets as bj
from bjwidgets.lab import referee


def stands(_view):
    return "stand"


def recurses(view):
    return recurses(view)


def loops(_view):
    while True:
        try:  # noqa: SIM105
            sum(range(100))
        except Exception:
            pass


def raising(error):
    def play(_view):
        raise error

    return play


class Unprintable(Exception):
    def __str__(self):
        return self.missing


class Nameless(bj.Bot):
    def __init__(self):
        pass


def contest(*bots, rounds=200):
    return bj.compare(bj.VEGAS, bots, rounds, seed=1, on_fault="disqualify")


def names(results):
    return [result.name for result in results]


@pytest.mark.parametrize(
    ("play", "reason"),
    [
        (lambda _: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda _: "split", "It chose split"),
        (lambda _: None, "None is not an action"),
        (lambda _: sys.exit(), "It called exit()"),
        (lambda _: input("Hit? "), "It called input()"),
        (lambda _: next(iter(())), "StopIteration"),
        (recurses, "It called itself without end"),
        (raising(KeyboardInterrupt), "KeyboardInterrupt"),
        (raising(Unprintable), "Unprintable"),
        (raising(ValueError("<i>\n" * 10**4)), "ValueError: <i> <i>"),
    ],
)
def test_a_faulty_bot_is_shown_with_its_hand_and_the_rest_are_ranked(play, reason):
    usual_input = builtins.input
    found = contest(bj.Bot("Bad", play), bj.Bot("Stands", stands), bj.BasicBot())
    assert names(found) == ["Stands", "Basic"]
    assert names(found.ranking) == ["Basic", "Stands"]
    assert found[0].ev == bj.simulate(bj.VEGAS, bj.Bot("Stands", stands), 200, seed=1).ev
    assert list(found.disqualified) == ["Bad"]
    view = found.disqualified["Bad"].view
    for shown in repr(found), html.unescape(found._repr_html_()):
        assert f"on {view.hand} against {view.up_card}. {reason}" in shown
        assert len(shown) < 2000
    assert "<i>" not in found._repr_html_()
    assert builtins.input is usual_input


def test_a_late_fault_leaves_no_result():
    late = bj.Bot("Late", stands, bet=lambda view: 5 if view.round < 1100 else -5)
    found = contest(late, bj.BasicBot(), rounds=1200)
    assert [(each.name, each.rounds) for each in found.ranking] == [("Basic", 1200)]
    assert "Failed to bet on round 1,101. It bet -5." in repr(found)


def test_an_endless_loop_is_disqualified(monkeypatch):
    monkeypatch.setattr(referee, "_SECONDS_A_ROUND", 0.3)
    found = contest(bj.Bot("Loops", loops), bj.BasicBot())
    assert names(found) == ["Basic"]
    assert "took over 0.3 seconds for one round" in found.disqualified["Loops"].reason


def test_a_second_interrupt_ends_a_contest_and_names_the_bot():
    def waits(_view):
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt, match="The bot Stuck was playing"):
        contest(bj.Bot("Stuck", waits), bj.BasicBot())


def test_exit_does_not_end_a_notebook(monkeypatch):
    exits = []
    shell = SimpleNamespace(ask_exit=lambda: exits.append("asked"))
    monkeypatch.setattr(referee, "get_ipython", lambda: shell)
    found = contest(bj.Bot("Quits", lambda _: shell.ask_exit()), bj.BasicBot())
    assert found.disqualified["Quits"].reason == "It called exit()."
    assert exits == []
    shell.ask_exit()
    assert exits == ["asked"]


def test_entries_that_are_no_bots_are_disqualified_and_repeated_names_are_numbered():
    bad = bj.Bot("Ada", lambda _: None)
    adas = [bj.BasicBot(name) for name in ("Ada (2)", "Ada")]
    found = contest(bad, None, stands, bj.BasicBot, Nameless(), *adas, bad)
    assert names(found) == ["Ada (2)", "Ada (3)"]
    assert list(found.disqualified) == ["Ada", *(f"Entry {n}" for n in range(2, 6)), "Ada (4)"]
    assert "not a bot: the function stands" in found.disqualified["Entry 3"].reason
    assert "Nameless has no name" in found.disqualified["Entry 5"].reason
    _headings, *rows = repr(found.ranking).splitlines()
    places = [row[0] for row in rows]
    assert places == ["1", "1"]


def test_a_half_made_subclass_is_disqualified():
    class Half(bj.CountingBot):
        def __init__(self):
            self.name = "Half"

    assert list(contest(Half(), bj.BasicBot()).disqualified) == ["Half"]


def test_a_contest_with_no_bot_left_says_so():
    found = contest(None, bj.Bot("Bad", lambda _: None))
    assert found.ranking == []
    assert len(found.to_dataframe()) == 0
    assert repr(found).startswith("Every bot was disqualified.")
    assert "Bad" in found._repr_html_()
    for use in found.plot, found.difference, lambda: found[0]:
        with pytest.raises((ValueError, IndexError), match="Every bot was disqualified"):
            use()


def test_a_bot_that_never_bets_does_not_win_and_is_never_ruined():
    sitter = bj.Bot("Sits", stands, bet=lambda _: 0)
    hitter = bj.Bot("Hits", lambda _: "hit")
    found = contest(sitter, hitter)
    assert found[0].ev == 0 > found[1].ev
    assert names(found.ranking) == ["Hits", "Sits"]
    assert repr(found).splitlines()[2].split() == ["–", "Sits", "never", "bet", "200"]
    assert found[0].risk_of_ruin(100) == found[0].risk_of_ruin(100, 1) == (0, 0, 0)
    assert "never bet" in repr(found[0])
    assert bj.simulate(bj.VEGAS, sitter, 1).risk_of_ruin(100) == (0, 0, 0)


def test_a_bot_that_seldom_bets_is_shown_with_how_often():
    once = bj.Bot("Once", stands, lambda view: 0 if view.round else 5)
    assert "200 (bet on 1)" in repr(contest(once, bj.BasicBot()))


def test_the_default_is_to_raise():
    with pytest.raises(SystemExit, match="The bot Quits failed in round"):
        bj.compare(bj.VEGAS, [bj.BasicBot(), bj.Bot("Quits", lambda _: sys.exit())], 50, seed=1)
    with pytest.raises(ValueError, match="not a bot"):
        bj.compare(bj.VEGAS, [bj.BasicBot(), None])
    with pytest.raises(ValueError, match="\"disqualify\", not 'skip'"):
        bj.compare(bj.VEGAS, [bj.BasicBot(), bj.BasicBot()], on_fault="skip")


def test_results_use_no_jargon():
    found = bj.compare(bj.VEGAS, [bj.BasicBot(), bj.Bot("Mine", stands)], 50, seed=1)
    assert [each.path for each in found] == ["kernel", "table"]
    for each in found, found.ranking, *found:
        assert "kernel" not in repr(each) + each._repr_html_()
