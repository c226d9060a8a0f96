"""A value from NumPy or pandas works wherever the plain value does, and is kept as that."""

import dataclasses
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

import bjwidgets as bj
from bjwidgets import classic
from bjwidgets.lab.environment import BlackjackEnv
from bjwidgets.storage.save_file import to_bytes

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

# Each of these marks runs a test with several ways to make a number, some text or a list.
any_number = pytest.mark.parametrize(
    "number", [np.int8, np.uint64, np.int64, np.float32, np.float64, float, np.array]
)
any_text = pytest.mark.parametrize("text", [np.str_, np.array])
LISTS = {
    "array": np.array,
    "Series": lambda values: pd.Series(values, index=range(len(values), 0, -1)),
    "nullable Series": lambda values: pd.Series(values).convert_dtypes(),
    "objects": lambda values: np.array(values, object),
}
any_list = pytest.mark.parametrize("listed", LISTS.values(), ids=LISTS)
UNSEEN = [4, 4, 4, 4, 4, 3, 4, 4, 4, 14]


def typed(rules):
    """Return each rule with its type, since a NumPy value equals the plain one."""
    return [(type(value), value) for value in dataclasses.astuple(rules)]


@any_number
def test_numbers_in_rules(number):
    fields = {"seats": 3, "bankroll": 100, "min_bet": 2, "max_bet": 50, "decks": 2}
    fields |= {"max_hands": 2, "penetration": 1}
    made = bj.Rules(**{name: number(value) for name, value in fields.items()})
    assert typed(made) == typed(bj.Rules(**fields))


@any_text
def test_words_flags_and_shares_in_rules(text):
    made = bj.CASINO.replace(double=text("9-11"), insurance=np.True_, penetration=np.float32(0.8))
    assert typed(made) == typed(bj.Rules(double="9-11", insurance=True, penetration=0.8))


@pytest.mark.parametrize("convert", [pd.DataFrame.copy, pd.DataFrame.convert_dtypes])
def test_rules_from_a_dataframes_rows(convert):
    presets = [bj.CASINO, bj.CLASSIC, bj.VEGAS]
    frame = convert(pd.DataFrame(presets))
    for place, preset in enumerate(presets):
        assert typed(bj.Rules(**frame.iloc[place])) == typed(preset)
    floats = frame[["decks", "penetration"]].iloc[0]
    assert typed(bj.Rules(**floats)) == typed(bj.CASINO)


def played(number, text):
    """Return a table after a hit, with every argument made by `number` or `text`."""
    table = bj.Table(players=[text("Ada")], seed=number(7), stack=text("10 9 6 8"))
    table.rename(text("Ada"), text("Bo"))
    table.bet(text("Bo"), number(100))
    table.deal()
    table.act(text("hit"))
    return table


@any_number
@any_text
def test_a_round_at_a_table(number, text):
    table = played(number, text)
    assert table.view() == played(int, str).view()
    assert (type(table.seed), type(table.players[0])) == (int, str)
    assert type(table.view().seats[0].cents) is int


@any_number
def test_a_bots_answers(number):
    def game(bot):
        table = bj.Table(bj.VEGAS, [bot], stack="10 9 2 A 5")
        table.deal()
        return to_bytes(table)

    by_numpy = bj.Bot(
        np.str_("Mine"),
        lambda view: np.where(view.hand.total < 17, "hit", "stand"),
        bet=lambda _: number(20),
        insure=lambda _: np.True_,
    )
    by_hand = bj.Bot(
        "Mine",
        lambda view: "hit" if view.hand.total < 17 else "stand",
        bet=lambda _: 20,
        insure=lambda _: True,
    )
    assert game(by_numpy) == game(by_hand)


def test_a_bet_of_false_is_a_fault_whatever_its_type():
    with pytest.raises(bj.IllegalMove, match="It bet False"):
        bj.simulate(bj.CASINO, bj.Bot("Mine", lambda _: "stand", bet=lambda _: np.False_), 1)


@any_number
def test_numbers_as_cards_and_counts(number):
    unseen = [number(count) for count in UNSEEN]
    assert bj.evaluate([number(1), number(6)], number(10), unseen=unseen) == bj.evaluate(
        "A 6", "10", unseen=UNSEEN
    )
    assert bj.dealer_odds(number(1)) == bj.dealer_odds("A")
    assert bj.CountingBot(ramp=[number(1), number(8)]).stored_kind == "counting 1 8"


@any_list
@pytest.mark.parametrize("kind", [int, float])
def test_lists_of_cards_and_counts(listed, kind):
    hand = listed([kind(10), kind(6)])
    unseen = listed([kind(count) for count in UNSEEN])
    assert bj.evaluate(hand, 10, unseen=unseen) == bj.evaluate("10 6", 10, unseen=UNSEEN)
    assert bj.dealer_odds(6, unseen=unseen) == bj.dealer_odds(6, unseen=UNSEEN)
    assert bj.CountingBot(ramp=hand).stored_kind == "counting 10 6"


@any_list
def test_a_charts_rows_and_moves(listed):
    chart = bj.basic_strategy(bj.CLASSIC).replace(listed([10, 9]), np.float64(6), np.str_("hit"))
    assert chart.code(np.str_("hard 19"), np.int64(6)) == "H"
    assert chart.action(listed(["K", "9"]), np.str_("6")) == "hit"


@any_number
def test_the_lab(number):
    def figures(number):
        bots = np.array([bj.Bot("Stands", lambda _: "stand"), bj.Bot("Hits", lambda _: "hit")])
        both = bj.compare(bj.CLASSIC, bots, number(60), seed=number(3), threads=number(1))
        first = both[number(0)]
        ruin = first.risk_of_ruin(number(3), number(10))
        return repr((both, first.seed, first.rounds, both.difference(number(1)), ruin))

    assert figures(number) == figures(int)


@any_number
def test_a_seat_and_a_place_in_the_history(number):
    table = bj.Table(players=[], seed=1)
    table.join(bj.DealerBot(), seat=number(3))
    table.deal()
    table.deal()
    assert repr(table.view().seats[0].number) == "3"
    assert [table.history[number(place)].number for place in (0, 1)] == [1, 2]
    with pytest.raises(bj.IllegalMove, match=r"Seat 3(\.0)? is not free"):
        table.join("Bo", seat=number(3))


@any_list
@pytest.mark.parametrize("stack", [["K", "9h", "6"], [10, 1, 6]])
def test_players_and_a_stack_as_lists(listed, stack):
    def view(table):
        table.bet("Ada", 5)
        table.deal()
        return table.view()

    expected = view(bj.Table(players=["Ada", "Bo"], seed=1, stack=stack))
    given = {"players": listed(["Ada", "Bo"]), "seed": np.int64(1), "stack": listed(stack)}
    assert view(bj.Table(**given)) == view(bj.open_table(np.str_("friday"), **given)) == expected
    assert bj.open_table("friday", seed=np.float64(1)).view() == expected


@any_number
def test_the_environment(number):
    def episode(number):
        env = BlackjackEnv()
        return repr([env.reset(seed=number(3)), env.step(number(1))])

    assert episode(number) == episode(int)


def test_the_classic_game(capsys):
    with patch("builtins.input", side_effect=["20", "stand"]):
        assert classic.playGame(np.int64(500), seed=np.int64(7)) == 480
    classic.showHand(np.array([0, 22]), hideFirst=np.True_)
    assert capsys.readouterr().out.endswith("[hidden], 10 of Hearts (showing 10)\n")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: bj.Rules(decks=np.float32(2.5)), r"decks must be .* not 2\.5\."),
        (lambda: bj.Rules(decks=np.True_), "decks must be .* not True"),
        (lambda: bj.Rules(decks=np.array([1, 2])), "decks must be"),
        (lambda: bj.Rules(penetration=np.True_), "must be a share"),
        (lambda: bj.Rules(insurance=pd.NA), "True or False"),
        (lambda: bj.Rules(min_bet=np.nan), "number of dollars"),
        (lambda: bj.Table(seed=np.float64(2**53 + 1)), "A seed must be"),
        (lambda: bj.Table(seed=np.inf), "A seed must be"),
        (lambda: bj.evaluate(pd.Series([10, 6, None], dtype="Int64"), 5), "'<NA>' is not a card"),
        (lambda: bj.dealer_odds(5, unseen=np.array(UNSEEN) / 2), "ten whole counts"),
        (lambda: bj.dealer_odds(5, unseen=[*UNSEEN, np.nan]), "ten whole counts"),
        (lambda: bj.CountingBot(ramp=np.array([1, np.nan])), "ramp must be"),
    ],
)
def test_what_is_wrong_as_a_plain_value_is_still_refused(make, reason):
    with pytest.raises(ValueError, match=reason):
        make()
