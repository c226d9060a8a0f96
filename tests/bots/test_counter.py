"""`CountingBot`'s ramps, systems and indices, at a table and in storage."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bjwidgets as bj
from bjwidgets.storage.save_file import from_bytes, to_bytes
from tests.counters import any_counter
from tests.strategies import DATA, any_rules, dealt, seeded

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def units_bet(bot, counts):
    return [bot.bet_at(count, bj.VEGAS) // bj.VEGAS.min_bet for count in counts]


def counter_at(table):
    return table._game.position.bots[1]


def test_a_listed_ramp_never_sits_out_and_is_stored_as_in_version_1():
    bot = bj.CountingBot("Old", None, iter([2, 3, 9]))
    assert (bot.ramp, bot.stored_kind) == ((2, 3, 9), "counting 2 3 9")
    assert units_bet(bot, [-52, 0, 1, 2, 3, 52]) == [2, 2, 2, 3, 9, 9]
    assert json.loads(to_bytes(bj.Table(players=[bot])))["version"] == 1


def test_a_mapped_ramp_watches_below_its_lowest_count_and_at_0():
    bot = bj.CountingBot(ramp={3: 8, -1: 1, 1: 0, 2: 4})
    assert units_bet(bot, range(-2, 5)) == [0, 1, 1, 0, 4, 8, 8]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ramp": [0, 1, 2]}, "To sit out, give the bet from each count up"),
        ({"ramp": {}}, "1 to 200 counts"),
        ({"ramp": {1.5: 2}}, "counts must be whole"),
        ({"ramp": {"+1.5": 2}}, "counts must be whole"),
        ({"ramp": {"+1": 2, 1: 3}}, "count 1 twice"),
        ({"ramp": {1: -2}}, "not -2 at a count of 1"),
        ({"system": "red eight"}, "one of Hi-Lo"),
        ({"indices": 18}, "such as bj.indices"),
    ],
)
def test_a_badly_made_counter_is_told_why(options, cause):
    with pytest.raises(ValueError, match=cause):
        bj.CountingBot(**options)


def test_indices_bring_their_system_and_refuse_another():
    plays = bj.indices(bj.VEGAS, "zen")
    assert bj.CountingBot(ramp=[1], indices=plays).system.name == "Zen"
    with pytest.raises(ValueError, match=r"are for .*Zen.*cannot be played by .*KO"):
        bj.CountingBot(system="ko", indices=plays)


def test_counts_may_be_written_as_a_chart_prints_them():
    assert bj.CountingBot(ramp={"+1": 2, " −2 ": 1, "3": 4}).ramp == {-2: 1, 1: 2, 3: 4}
    plays = bj.indices(bj.VEGAS)
    cell = ("hard 16", "10", "stand")
    assert plays.replace(*cell, "+1").index(*cell).at == 1
    assert plays.replace(*cell, "-3").index(*cell).at == -3


@pytest.mark.filterwarnings("error")
def test_the_default_ramp_warns_of_another_system():
    for options in {"system": "ko"}, {"indices": bj.indices(bj.VEGAS, "zen")}:
        with pytest.warns(UserWarning, match="made for Hi-Lo"):
            bj.CountingBot(**options)
    # None of these may warn: Hi-Lo itself, the same ramp on purpose, and a bot from a save file.
    bj.CountingBot(system="hi-lo")
    chosen = bj.CountingBot(system="ko", ramp=(1, 2, 4, 6, 8))
    assert counter_at(from_bytes(to_bytes(bj.Table(players=[chosen])))).ramp == chosen.ramp


def test_it_leaves_the_chart_from_the_index_up():
    view = dealt("10 9 2 3", decks=1).view()
    assert 1 < view.true_count < 2
    no_plays = bj.indices(bj.VEGAS).top(0)
    stands_from_1 = bj.CountingBot(indices=no_plays.replace("hard 12", "3", "stand", 1))
    stands_from_2 = bj.CountingBot(indices=no_plays.replace("hard 12", "3", "stand", 2))
    assert stands_from_1.play(view) == "stand"
    assert stands_from_2.play(view) == "hit"


def test_a_counter_that_watches_needs_someone_else_to_play():
    table = bj.Table(players=[bj.CountingBot(ramp={1: 1}), "Ada"], stack="10 9 10 9")
    with pytest.raises(bj.IllegalMove, match="Counter only watches this round, so someone else"):
        table.deal()
    table.bet("Ada", 5)
    table.deal()
    assert [len(seat.hands) for seat in table.view().seats] == [0, 1]


def test_a_subclass_may_have_a_system_and_indices_of_its_own():
    class Mine(bj.CountingBot):
        system = "my own"

        def __init__(self):
            super().__init__()
            self.indices = {(16, 10): 0}
            self.insurance = False

    mine = bj.simulate(bj.VEGAS, Mine(), 300, seed=1)
    plain = bj.simulate(bj.VEGAS, bj.CountingBot(), 300, seed=1)
    assert mine.ev == plain.ev
    assert Mine().system == "my own"


@seeded(5)
@given(any_rules(), st.integers(0, 10**6))
def test_any_counter_plays_and_comes_back_from_storage(rules, seed):
    rules = rules.replace(seats=2, face_down_card=False, bankroll=10_000)
    bot = any_counter(rules, seed)
    name = f"{seed} {hash(rules)}"
    table = bj.open_table(name, rules, [bot, bj.DealerBot()], seed=seed)
    for _ in range(8):
        table.deal()
    for again in bj.open_table(name), from_bytes(to_bytes(table)):
        twin = counter_at(again)
        assert twin is not bot
        assert (twin.ramp, twin.system, twin.indices) == (bot.ramp, bot.system, bot.indices)
        assert again.history == table.history


def test_the_stored_sample_opens():
    sample = (DATA / "save-2-counter.json").read_bytes().replace(b"\r\n", b"\n")
    table = from_bytes(sample)
    bot = counter_at(table)
    assert (bot.system.name, bot.ramp) == ("Halves", {-1: 1, 2: 4, 3: 8})
    assert list(map(repr, bot.indices)) == [
        "insure at +3 or more",
        "stand hard 16 against 10 at 0 or more",
        "split pair 10 against 6 at +4 or more",
    ]
    assert json.loads(sample)["version"] == 2
    assert to_bytes(table) == sample


def test_hi_lo_keeps_its_default_ramp_unless_it_starts_elsewhere(recwarn):
    bj.CountingBot(system=bj.count_system("hi-lo", decks_to=0.5, rounding="nearest"))
    assert not recwarn.list
    with pytest.warns(UserWarning, match="default ramp"):
        bj.CountingBot(system=bj.count_system("hi-lo", start=10))


def test_indices_may_be_played_with_another_rounding_but_not_from_another_start():
    plays = bj.indices().top(18)
    mine = bj.count_system("hi-lo", decks_to=0.5, rounding="truncate")
    bot = bj.CountingBot(system=mine, indices=plays)
    assert bot.system == bot.indices.system == mine
    assert list(bot.indices) == list(plays)
    with pytest.raises(ValueError, match=r"cannot be played by .*start=4"):
        bj.CountingBot(system=bj.count_system("hi-lo", start=4), indices=plays)
