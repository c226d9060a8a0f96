"""Bots at a table: the built-in ones, a student's own, and ones that go wrong."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bjwidgets as bj
from bjwidgets.storage.save_file import from_bytes, to_bytes
from tests.strategies import any_rules, dealt, seeded

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def stands(_view):
    return "stand"


@seeded(8)
@given(any_rules(), st.integers(0, 10**6))
def test_built_in_bots_are_always_legal_and_survive_a_save(rules, seed):
    bots = [bj.CountingBot(ramp=[1, 9]), bj.PerfectBot(), bj.DealerBot(), bj.BasicBot()]
    table = bj.Table(rules.replace(seats=5, face_down_card=False), ["Ada", *bots], seed=seed)
    for _ in range(15):
        for seat in table.view().seats:
            if seat.is_out(table.rules):
                table.rebuy(seat.name)
        table.deal()
        assert table.turn is None
    loaded_bots = from_bytes(to_bytes(table))._game.position.bots
    assert [type(bot) for bot in loaded_bots.values()] == [type(bot) for bot in bots]
    assert loaded_bots[2].ramp == (1, 9)


def test_bots_play_around_a_person():
    players = [bj.DealerBot(), "Ada", bj.BasicBot()]
    table = bj.Table(bj.CASINO, players, stack="9 10 6 10 4 9 5 6 7 9 K")
    table.bet("Ada", 5)
    table.deal()
    assert table.turn == "Ada"
    table.act("stand")
    choices = [(view.turn, action) for view, action in table.history[0].decisions]
    assert choices == [
        ("Copycat", "hit"),
        ("Copycat", "stand"),
        ("Ada", "stand"),
        ("Basic", "double"),
    ]


def test_the_hole_card_counts_only_once_seen():
    table = dealt("10 5 2 6 K", decks=1)
    assert table.view().running_count == 1
    assert table.view().true_count == 52 / 49
    table.act("stand")
    assert table.view().running_count == 1 + 1 - 1  # the hole card is a 5, and a king is drawn


def test_the_counter_raises_its_bet_and_insures():
    table = bj.Table(bj.VEGAS.replace(decks=1), [bj.CountingBot()], stack="6 6 5 5 4 6 10 K 9 A")
    table.deal()
    assert table.view().true_count == 6 * 52 / 46
    table.deal()
    [seat] = table.view().seats
    assert (seat.hands[0].bet, seat.insurance_cents) == (40, 2000)


@pytest.mark.parametrize(
    ("play", "report"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: None, "None is not an action"),
        (lambda view: "split", "It chose split. Only two cards of equal value"),
    ],
)
def test_a_faulty_bot_is_named_and_its_hand_stands(play, report):
    table = bj.Table(players=[bj.Bot("Mine", play)], stack="10 10 2 7")
    with pytest.warns(RuntimeWarning, match=f"Mine failed, so it stands. {report}"):
        table.deal()
    assert table.balance("Mine") == 995
    assert from_bytes(to_bytes(table)).history == table.history


def test_a_bad_bet_sits_out_and_a_bot_cannot_command_the_table():
    rash = bj.Bot("Rash", stands, bet=lambda view: view.balance)
    shy = bj.Bot("Shy", stands, lambda _view: 0)
    bossy = bj.Bot("Bossy", lambda _view: table.act("hit"))
    table = bj.Table(players=[rash, shy, bossy], stack="10 10 2 7")
    with pytest.warns(RuntimeWarning) as reports:
        table.deal()
    assert "Rash failed, so it sits out" in str(reports[0].message)
    assert "must return its answer" in str(reports[1].message)
    assert [len(seat.hands) for seat in table.view().seats] == [0, 0, 1]


def test_a_students_bot_sits_out_until_it_is_supplied_again():
    mine = bj.Bot("Mine", stands)
    edited = bj.BasicBot("Edited", bj.basic_strategy().replace("hard 16", 10, "S"))
    bj.open_table("friday", players=[bj.BasicBot(), mine, edited]).deal()

    def names_dealt_in(table):
        table.deal()
        return [seat.name for seat in table.history[-1].seats]

    assert names_dealt_in(bj.open_table("friday")) == ["Basic"]
    table = bj.open_table("friday", players=[mine])
    assert names_dealt_in(table) == ["Basic", "Mine"]
    table.join(edited)
    assert names_dealt_in(table) == ["Basic", "Mine", "Edited"]


@pytest.mark.parametrize(
    "make",
    [
        lambda: bj.Bot("Mine", "hit"),
        lambda: bj.Bot("Mine", stands, bet=25),
        lambda: bj.Bot("", stands),
        lambda: bj.BasicBot(chart="basic"),
        lambda: bj.CountingBot(ramp=[]),
        lambda: bj.CountingBot(ramp=[1, 0.5]),
    ],
)
def test_a_badly_made_bot_is_refused(make):
    with pytest.raises(ValueError, match=r"must|cannot"):
        make()
