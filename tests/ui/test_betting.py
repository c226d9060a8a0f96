"""Setting bets, taking seats, and the messages that refuse either."""

import asyncio

import ipywidgets as w
import pytest

import bjwidgets as bj

PUSH = "10 10 9 9 "
LOSS = "10 10 8 9 "


def stake(screen):
    return screen.table.view().seats[0].hands[0].bet


@pytest.mark.parametrize("typed", [" $25 ", "25.00", "25"])
def test_typed_bets_are_tidied_and_remembered(show, typed):
    screen = show(bj.Table(stack=PUSH * 2))
    screen.fill("Bet", typed)
    assert screen.control("Bet", w.Text).value == "$25"
    screen.click("Deal", "Stand", "Deal")
    assert stake(screen) == 25


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("", "empty"), ("abc", "number"), ("4", "minimum"), ("101", "maximum"), ("12.5", "whole")],
)
def test_a_bad_bet_is_explained_and_stops_the_deal(show, typed, reason):
    screen = show()
    before = screen.table.view()
    screen.fill("Bet", typed)
    assert reason in screen.notice
    screen.click("Deal")
    assert reason in screen.notice
    assert screen.table.view() == before


def test_chips_add_up_to_the_limit(show):
    screen = show(bj.Table(stack=PUSH))
    screen.click("Add $25", "Add $1")
    assert screen.table.view().seats[0].bet == 31
    screen.click("Add $100")
    assert screen.control("Add $5").tooltip == "$100 is the most allowed."
    screen.click("Clear")
    assert screen.control("Deal").tooltip == "Nobody has placed a bet."
    screen.click("Add $25", "Deal")
    assert stake(screen) == 25


def test_the_offer_shrinks_with_the_balance_until_a_fresh_bankroll(show):
    screen = show(bj.Table(bj.Rules(bankroll=30), stack=LOSS * 3))
    screen.fill("Bet", "20")
    screen.click("Deal", "Stand", "Deal")
    assert stake(screen) == 10
    screen.click("Stand")
    assert screen.find("bj-out")
    assert screen.enabled_moves() == set()
    screen.click("Fresh bankroll", "Deal")
    assert screen.table.balance("Player 1") == 25


def test_players_come_change_and_go(show):
    screen = show()
    screen.click("Add player")
    screen.fill("Name", " player  1 ")
    screen.click("Sit down")
    assert "already at the table" in screen.notice
    screen.fill("Name", "<img onerror=x>")
    screen.click("Sit down", "Add $5")
    assert screen.table.players == ("<img onerror=x>", "Player 1")
    assert "<img" not in screen.markup("bj-table")
    assert "<img onerror=x> bets $10" in screen.text("bj-status")
    screen.click("Edit Player 1")
    screen.fill("Name", "Ada")
    screen.click("Rename", "Edit Ada", "Sit out", "Edit <img", "Leave", "Yes")
    assert [(seat.name, seat.last_bet) for seat in screen.table.view().seats] == [("Ada", 0)]


def test_a_refusal_outlives_the_click_that_left_the_field(show):
    screen = show(bj.Table(players=["Ada", "Bo"]))
    screen.fill("Bet", "500")
    screen.click("Bo")
    assert "maximum bet" in screen.notice
    screen.click("Ada")
    assert screen.notice == ""


def test_after_a_fresh_bankroll_the_chips_are_that_players(show):
    table = bj.Table(bj.Rules(bankroll=10), ["Ada", "Bo"], stack="10 10 10 10 8 9")
    table.bet("Ada", 5)
    table.bet("Bo", 10)
    screen = show(table)
    screen.click("Deal", "Stand", "Stand")
    [out] = screen.find("bj-out")
    [rebuy] = [each for each in out.children if "bj-rebuy" in each._dom_classes]
    rebuy.click()
    screen.click("Add $1")
    assert [seat.last_bet for seat in table.view().seats] == [5, 6]


def test_a_refusal_is_gone_when_the_next_round_has_been_played(show):
    table = bj.Table(players=["Ada"], stack=PUSH)
    screen = show(table)
    screen.fill("Bet", "500")
    table.bet("Ada", 5)
    table.deal()
    assert "maximum bet" in screen.notice  # there has been no time to read it
    table.act("stand")
    assert screen.notice == ""


def test_a_refusal_goes_once_the_game_has_moved_on_and_it_could_be_read(show, monkeypatch):
    async def story():
        table = bj.Table(players=["Ada"], stack=PUSH)
        screen = show(table)
        screen.fill("Bet", "500")
        await asyncio.sleep(0.01)
        assert "maximum bet" in screen.notice
        table.bet("Ada", 5)
        await asyncio.sleep(0.01)
        assert screen.notice == ""

    monkeypatch.setattr("bjwidgets.ui.table.notice._READING_SECONDS", 0)
    asyncio.run(story())


def free_seats(screen):
    return [each for each in screen.find("bj-name") if each.description == "Add player"]


@pytest.mark.parametrize("seats", [1, 3, 5])
def test_a_solo_table_offers_one_seat_at_a_time_until_it_is_full(show, seats):
    screen = show(bj.Table(bj.VEGAS.replace(seats=seats), ["Ada"]))
    for number in range(seats - 1):
        assert len(free_seats(screen)) == 1
        screen.click("Add player")
        screen.fill("Name", f"Guest {number}")
        screen.click("Sit down")
    assert len(screen.table.players) == seats
    assert free_seats(screen) == []
    screen.click("Edit Ada", "Leave", "Yes")
    assert len(free_seats(screen)) == 1


@pytest.mark.parametrize(("rules", "keeps_place"), [("vegas", True), ("classic", False)])
def test_a_challenge_has_no_chips_but_keeps_a_place_for_insurance(visit, rules, keeps_place):
    screen = visit(query=f"rules={rules}&seed=1&rounds=2")
    screen.fill("Name", "Ada")
    for button in "Start", "Deal":
        screen.click(button)
        assert screen.find("bj-chip") + screen.find("bj-amount") + screen.find("bj-clear") == []
        assert bool(screen.find("bj-betting")) == keeps_place


@pytest.mark.parametrize(
    ("rules", "while_playing"),
    [(bj.VEGAS, "Insurance −$5"), (bj.EUROPEAN.replace(insurance=True), "Insured $5")],
)
def test_insurance_is_shown_as_lost_as_soon_as_that_is_known(show, rules, while_playing):
    screen = show(bj.Table(rules.replace(min_bet=10), ["Ada"], stack="10 7 9 A"))
    screen.click("Deal", "Insure")
    assert screen.text("bj-spot").endswith(while_playing)
    screen.click("Stand")
    assert screen.text("bj-spot").endswith("Insurance −$5")
