"""Rounds played by clicking, and what the felt shows of them."""

import random
from decimal import Decimal

import ipywidgets as w
import pytest
from ipywidgets.widgets.widget import _instances

import bjwidgets as bj
from tests.strategies import reference

ROUNDS = reference("rounds")["cases"]


def test_the_first_click_can_be_deal(show):
    screen = show()
    assert screen.enabled_moves() == {"deal"}
    screen.click("Deal")
    assert screen.table.view().seats[0].hands[0].bet == 5
    assert len(screen.cards()) == 2


@pytest.mark.parametrize("case", ROUNDS, ids=lambda case: case["name"])
def test_reference_rounds_by_clicking(show, case):
    rules = bj.Rules(**case["rules"])
    screen = show(bj.Table(rules, list(case["bets"]), stack=case["stack"]))
    for name, bet in case["bets"].items():
        screen.click(name)
        screen.fill("Bet", str(bet))
    screen.click("Deal")
    for step in case["steps"]:
        assert screen.enabled_moves() == set(step["legal"])
        assert all(button.tooltip for button in screen.find("bj-move") if button.disabled)
        screen.click(step["action"].title())
    for name, net in case["net"].items():
        assert screen.table.balance(name) == rules.bankroll + Decimal(net)
    assert len(screen.cards("bj-felt")) == len(case["stack"].split())
    assert screen.notice == ""


def test_a_disabled_button_gives_the_models_reason(show):
    table = bj.Table(bj.Rules(bankroll=15), ["Ada"], stack="6 10 5 7")
    screen = show(table)
    table.bet("Ada", 10)
    table.deal()
    assert screen.control("Double").tooltip == "Doubling needs $10 more; Ada has $5."


def test_totals_results_and_words(show):
    screen = show(bj.Table(players=["Ada"], stack="As 10c 6h 7d 3s"))
    screen.click("Deal")
    assert "Soft 17" in screen.text("bj-hand")
    assert screen.cards("bj-dealer") == ["Face-down card", "7 of diamonds"]
    assert "Ada: Ace of spades." in screen.text("bj-status")
    screen.click("Hit", "Stand")
    assert "20 Win +$5" in screen.text("bj-hand")
    assert "Dealer has 17. Ada wins $5. Deal again" in screen.text("bj-status")


def test_the_classic_first_card_is_marked_private(show):
    screen = show(bj.Table(bj.CLASSIC, stack="9h 10 7s 8"))
    screen.click("Deal")
    assert screen.cards() == ["9 of hearts", "7 of spades"]
    assert screen.markup("bj-seats").count("Private") == 1


@pytest.mark.parametrize(("seats", "places"), [(1, [5]), (2, [4, 6]), (5, [1, 3, 5, 7, 9])])
def test_the_seats_are_centred_on_the_arc(show, seats, places):
    screen = show(bj.Table(bj.Rules(seats=seats)))
    assert [place for place in range(11) if screen.find(f"bj-place-{place}")] == places


def test_showing_a_table_places_no_bets_for_code(show):
    table = bj.Table(players=["Ada", "Bo"], stack="10 9 10 8")
    screen = show(table)
    table.bet("Ada", 10)
    table.deal()
    assert [len(seat.hands) for seat in table.view().seats] == [1, 0]
    assert "Sitting out" in screen.text("bj-seats")


def test_an_unexpected_value_error_is_a_logged_bug(show, monkeypatch, capfd):
    screen = show()
    monkeypatch.setattr(screen.table._game, "run", lambda *_: int("x"))
    screen.click("Deal")
    assert "Something went wrong: ValueError" in screen.notice
    assert "Traceback" in capfd.readouterr().err


def test_widget_messages_do_not_depend_on_the_hole_card(show, monkeypatch):
    def messages(hole):
        sent = []
        table = bj.Table(bj.VEGAS, ["Ada"], stack=f"8s {hole} 8h Ad 3c 2d")
        screen = show(table)
        with monkeypatch.context() as patch:
            patch.setattr(w.Widget, "_send", lambda _, msg, buffers=None: sent.append(msg["state"]))
            screen.click("Deal", "Insure", "Split", "Hit")
        # Model ids are random; how many children a box has is not.
        for state in sent:
            if "children" in state:
                state["children"] = len(state["children"])
        return sent

    assert len(messages("5c")) > 20
    assert messages("5c") == messages("9d")


def test_widgets_are_reused_and_all_closed():
    before = set(_instances)
    table = bj.Table(players=list("ABCDE"), seed=1)
    widget = bj.play(table)
    count = len(_instances)
    choose = random.Random(1).choice
    for _ in range(25):
        for name in table.players:
            table.bet(name, 5)
        table.deal()
        while table.turn:
            table.act(choose(sorted(table.legal_actions)))
    assert len(_instances) == count
    widget.close()
    assert set(_instances) == before
    table.bet("A", 5)
    assert set(_instances) == before


def test_play_refuses_what_is_not_a_table():
    with pytest.raises(ValueError, match="takes a Table"):
        bj.play(bj.VEGAS)
