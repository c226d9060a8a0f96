"""A bot's exact edge, what its hands cost, and the bots that have no such figure."""

import json
import random
import warnings
from pathlib import Path

import pytest

import bjwidgets as bj
from bjwidgets.core.errors import IllegalMove
from bjwidgets.lab import bot_chart
from bjwidgets.odds.bot_costs import bot_costs
from bjwidgets.odds.quiz import NotExact

REFERENCE = json.loads((Path(__file__).parents[1] / "data" / "bot-edges.json").read_text())
ONE_DECK = bj.Rules(decks=1, insurance=True)


def hits_if(condition):
    return "hit" if condition else "stand"


def by_length(view):
    hand = view.hand
    if hand.is_soft:
        return hits_if(hand.total < 18)
    is_strong = view.up_card.value in (7, 8, 9, 10, 1)
    return hits_if(hand.total < 12 or (hand.total < 17 and is_strong and len(hand) < 4))


def below_17(view):
    return hits_if(view.hand.total < 17)


def on_16(condition):
    """Return a play that stands, except on a 16 against a 10 when `condition(view)` holds."""
    return lambda view: hits_if(
        view.hand.total == 16 and view.up_card.value == 10 and condition(view)
    )


def coin_tosser():
    coin = random.Random(1)
    return bj.Bot("Mine", on_16(lambda _view: coin.random() < 0.2))


class Sulker(bj.Bot):
    """Hits less after it has lost a round, which it learns when it bets."""

    def __init__(self):
        super().__init__("Sulker", below_17)
        self.results = [0]

    def bet(self, view):
        self.results.append(view.seats[0].net)
        return 5

    def play(self, view):
        return hits_if(view.hand.total < 13 and self.results[-1] >= 0)


@pytest.mark.parametrize("case", REFERENCE["bot_edges"], ids=lambda case: str(case["bot"]))
def test_the_edge_agrees_with_a_separate_recursion(case):
    play = {1: by_length, 3: below_17}[case["bot"]]
    edge = bj.house_edge(bj.Rules(**case["rules"]), bot=play)
    assert edge == pytest.approx(case["house_edge"], abs=1e-9)


@pytest.mark.parametrize(
    "changes", [{"hit_split_aces": False}, {"max_hands": 2, "dealer_peeks": False}], ids=str
)
def test_a_charts_bot_has_the_charts_edge(changes):
    rules = ONE_DECK.replace(**changes)
    chart = bj.basic_strategy(rules)
    edge = bj.house_edge(rules, bot=bj.BasicBot(chart=chart))
    assert edge == pytest.approx(bj.house_edge(rules, chart=chart), abs=1e-12)


def test_the_costs_of_the_hands_add_up_to_the_gap_from_the_best_play():
    def play(view):
        if view.hand.total == 16 and "split" in view.legal_actions:
            return "split"
        return hits_if(view.hand.total < 13 and len(view.hand) < 4)

    bot = bj.Bot("Mine", play, insure=lambda view: view.hand.total == 20)
    costs = bot_costs(bot, ONE_DECK)
    gap = bj.house_edge(ONE_DECK, bot=bot) - bj.house_edge(ONE_DECK)
    assert costs.total == pytest.approx(gap, abs=1e-12)
    each = [hand.cost for hand in costs.hands]
    assert sum(each) == pytest.approx(gap, abs=1e-12)
    assert each == sorted(each, reverse=True)
    assert {"insurance", "the hands split from pair 8"} < {hand.hand for hand in costs.hands}

    # A 9 and a 7 come in either order, and so do a 10 and a 6. Only they can surrender a hard 16.
    expected = 0
    for cards, ways in {"9 7": 2 * 4 * 4, "10 6": 2 * 15 * 4}.items():
        ev = bj.evaluate(cards, "10", ONE_DECK).ev
        past_the_peek = 45 / 49
        expected += 16 / 52 * ways / (51 * 50) * past_the_peek * (ev["surrender"] - ev["stand"])
    by_kind = {hand[:4]: hand.cost for hand in costs.hands}
    assert by_kind["hard 16", "10", "stand", "surrender"] == pytest.approx(expected, abs=1e-12)


def splits_only_to_three_hands(view):
    if "split" in view.legal_actions and len(view.seat.hands) < 3:
        return "split"
    return "stand"


@pytest.mark.parametrize(
    ("bot", "why"),
    [
        (coin_tosser(), "is random"),
        (Sulker(), "remembers"),
        (on_16(lambda view: view.true_count > 12), "the count"),
        (bj.PerfectBot(), "the count"),
        (bj.CountingBot(), "the count, as with insurance"),
        (on_16(lambda view: view.up_card.suit == "clubs"), "suits"),
        (on_16(lambda view: view.up_card.rank == "K"), "court cards"),
        (on_16(lambda view: view.hand.cards[0].value == 9), "order"),
        (on_16(lambda view: view.balance < 100), "money"),
        (on_16(lambda view: view.hand.bet > 50), "money"),
        (on_16(lambda view: len(view.seats) > 1), "other hands"),
        (splits_only_to_three_hands, "other hands"),
    ],
)
def test_a_bot_that_goes_by_anything_else_is_told_why(bot, why):
    with pytest.raises(NotExact, match=why):
        bj.house_edge(ONE_DECK, bot=bot)


def test_the_users_bot_is_left_unchanged():
    bot = Sulker()
    with pytest.raises(ValueError, match="Sulker's play"):
        bj.house_edge(bot=bot)
    assert bot.results == [0]


def test_a_faulty_bot_is_named_with_its_hand():
    with pytest.raises(IllegalMove, match=r"Mine failed on .* against .* It chose double"):
        bj.house_edge(bot=bj.Bot("Mine", lambda view: "hit" if len(view.hand) < 3 else "double"))
    with pytest.raises(ZeroDivisionError) as caught:
        bj.house_edge(bot=bj.Bot("Mine", lambda _view: 1 / 0))
    assert caught.value.__notes__[0].startswith("The bot Mine failed on ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bot": bj.BasicBot}, "the class BasicBot"),
        ({"bot": "hit"}, "a bot or a function"),
    ],
)
def test_what_is_no_bot_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        bj.house_edge(**arguments)


def test_a_chart_and_a_bot_together_are_refused():
    with pytest.raises(ValueError, match="not both"):
        bj.house_edge(ONE_DECK, chart=bj.basic_strategy(ONE_DECK), bot=below_17)


@pytest.mark.parametrize(
    ("bot", "why"),
    [
        (bj.Bot("Mine", by_length), "chooses stand, where its chart says hit"),
        (coin_tosser(), "is random"),
        (Sulker(), "remembers"),
        (bj.Bot("Mine", lambda _view: "stand", insure=lambda _view: True), "takes insurance"),
        (bj.Bot("Mine", lambda view: "hit" if len(view.hand) < 4 else None), "fails"),
    ],
)
def test_charting_a_bot_that_no_chart_holds_gets_one_warning(bot, why):
    with pytest.warns(UserWarning, match=why) as caught:
        bot_chart(bot, ONE_DECK)
    assert [warning.filename for warning in caught] == [__file__]


def test_a_bot_that_goes_by_totals_is_charted_in_silence():
    with warnings.catch_warnings(action="error"):
        chart = bot_chart(bj.Bot("Mine", lambda view: hits_if(view.hand.total < 12)), ONE_DECK)
    assert [chart.code(row, 5) for row in ("hard 11", "hard 12")] == ["H", "S"]
