"""A shared table, as its host, a guest and a watcher see it."""

import re

import ipywidgets as w
import pytest

import bjwidgets as bj
from bjwidgets.storage.journal import journal_path
from bjwidgets.storage.visitor import owner_of
from tests.session.rooms import my_seats
from tests.strategies import DATA


def settle(*screens):
    """Let each screen hear what the others have done."""
    for screen in screens:
        controller = screen.widget._controller
        controller._run(controller.session.poll)


def sit(screen, name):
    screen.click("Sit")
    screen.fill("Name", name)
    screen.click("Sit down")


@pytest.fixture
def room(visit):
    """Give the host, a seated guest called Bo, and the room's query."""
    host = visit("host", "seed=42")
    host.click("Invite", "Share")
    query = re.search(r"table=\w+", host.text("bj-invite"))[0]
    assert "only on this computer" in host.text("bj-invite")
    assert host.enabled_moves() == {"deal"}
    host.click("Close")
    guest = visit("bo", query)
    sit(guest, "Bo")
    settle(host)
    return host, guest, query


def test_a_round_on_two_devices(room, visit):
    host, guest, query = room
    guest.click("Add $25", "Ready")
    settle(host)
    assert "Bo bets $30 ✓ Ready" in host.text("bj-seats")
    assert "Waiting for Player 1" in guest.text("bj-status")
    assert "Deal in 30" in host.text("bj-countdown")
    host.click("Ready")
    guest = visit("bo", query)
    assert guest.cards("bj-felt") == host.cards("bj-felt")
    assert host.enabled_moves() == set()
    assert "stand" in guest.enabled_moves()
    host.control("Hit").click()  # as if the page had been tampered with
    assert host.notice == "Waiting for Bo."


def test_a_watcher_sees_the_code_and_the_standings_but_no_secret(room, visit):
    _, _, query = room
    watcher = visit("projector", query)
    assert query in watcher.text("bj-boards").replace(" ", "")
    assert "Standings, by gain Bo $0 Player 1 $0" in watcher.text("bj-boards")
    tabs = [tab.description for tab in watcher.find("bj-opener")]
    assert tabs == ["History", "Invite", "Chart", "How to play", "Settings"]
    for tab in "Invite", "History":
        watcher.click(tab)
        sent = repr([each.get_state() for each in watcher.walk()])
        assert not any(owner_of(browser) in sent for browser in ("host", "bo"))
        assert watcher.find("bj-item") == []


def test_a_full_table_and_a_wrong_code(room, visit):
    _, guest, query = room
    for name in "XYZ":
        sit(guest, name)
    assert "The table is full" in visit("late", query).text("bj-status")
    lost = visit("late", "table=<b>")
    assert "No table has the code '<b>'" in lost.notice
    assert lost.table.players == ("Player 1",)


def test_the_host_sets_the_rules_and_everyone_keeps_a_seat(room):
    host, guest, _ = room
    guest.click("House rules")
    assert guest.control("New game").tooltip == "Only the host can do that."
    guest.control("New game").click()
    guest.click("Yes")
    assert guest.notice == "Only the host can do that."
    host.click("House rules", "Vegas", "New game", "Yes", "Invite")
    host.fill("Countdown", 60)
    settle(guest)
    assert "The host has started a new game." in guest.notice
    assert guest.table.rules == bj.VEGAS.replace(penetration=0)
    guest.click("Ready")
    assert [seat.name for seat in guest.table.view().seats if seat.bet] == ["Bo"]
    assert "Deal in 60" in guest.text("bj-countdown")


def test_the_host_frees_a_seat_adds_a_bot_and_closes_the_room(room, visit):
    host, guest, query = room
    assert guest.control("Edit Player 1").disabled
    host.click("Edit Bo", "Free the seat", "Yes", "Add player")
    host.fill("Who", "Bot: copies the dealer")
    host.click("Sit down")
    settle(guest)
    assert guest.table.players == ("Copycat", "Player 1")
    assert "Take a free seat" in guest.text("bj-status")
    assert guest.notice == "The host has freed your seat."
    host.click("Invite", "Stop sharing", "Keep sharing")
    settle(guest)
    assert guest.table.players == ("Copycat", "Player 1")
    host.click("Stop sharing", "Yes, stop sharing")
    settle(guest)
    assert "has been closed" in guest.notice
    assert "No table has the code" in visit("bo", query).notice
    assert host.table.players == ("Copycat", "Player 1")


def test_a_seat_taken_during_a_round_shows_its_name_and_survives_a_reload(room, visit):
    host, guest, query = room
    guest.click("Ready")
    settle(host)
    host.click("Ready")
    sit(visit("cy", query), "Cy")
    cy = visit("cy", query)
    settle(host, guest)
    assert "You play from the next round." in cy.text("bj-status")
    assert host.control("Cy").tooltip == "Cy sits here from the next round."
    guest.click("Stand")
    settle(host)
    host.click("Stand")
    settle(host, cy)
    assert cy.enabled_moves() == {"ready"}


def test_whoever_sits_out_can_rejoin_during_a_round(room):
    host, guest, _ = room
    guest.click("Clear")
    settle(host)
    host.click("Ready")
    settle(guest)
    assert "You are sitting out." in guest.text("bj-status")
    guest.click("Rejoin")
    assert "You play from the next round." in guest.text("bj-status")
    host.click("Stand")
    settle(guest, host)
    host.click("Ready")
    assert "Waiting for Bo" in host.text("bj-status")


def test_a_host_at_another_game_is_shown_the_way_back(room, visit):
    host, guest, _ = room
    host.click("Invite")
    host.fill("Countdown", 60)
    elsewhere = visit("host", "rules=vegas")
    assert "Your shared table is still open" in elsewhere.text("bj-status")
    elsewhere.click("Games")
    assert "Shared table" in elsewhere.text("bj-item")
    elsewhere.click("Reopen")
    assert elsewhere.table.players == guest.table.players
    elsewhere.click("Invite", "Stop sharing", "Yes, stop sharing", "Share")
    assert elsewhere.control("Countdown", w.Dropdown).value == 60


def test_coach_and_pace_are_each_visitors_own(room, visit):
    host, guest, query = room
    guest.click("Coach")
    settle(host)
    assert host.find("bj-coach") == visit("host", query).find("bj-coach") == []
    assert visit("bo", query).find("bj-coach")


def test_the_sample_of_a_pages_journal_opens(visit):
    journal_path().write_bytes((DATA / "journal-1-room.sqlite3").read_bytes())
    host = visit("host")
    guest = visit("guest", "table=samp-2345-abcd")
    assert host.table.history == guest.table.history == bj.load(DATA / "save-1-room.json").history
    hosts_room = host.widget._controller.session.room
    guests_room = guest.widget._controller.session.room
    assert my_seats(hosts_room) == {1, 2, 3}
    assert my_seats(guests_room) == {4}
    assert guests_room.record.countdown == 60
    bots = host.table._game.position.bots.values()
    assert [repr(bot) for bot in bots] == ["CountingBot('Counter')"]
    assert "bj-theme-dark" in host.widget._dom_classes


def test_no_link_where_it_would_carry_a_token(show, visit):
    for screen in show(), visit(path="/user/ada/voila/render/notebooks/play.ipynb"):
        screen.click("Invite")
        assert "lets its holder run code" in screen.text("bj-invite")
        assert "table=" not in screen.markup("bj-panel")


def test_a_message_gives_way_to_the_status_once_others_move(room, monkeypatch):
    host, guest, _ = room
    due = []
    monkeypatch.setattr(host.widget._controller._run, "later", lambda _, then: due.append(then))
    host.fill("Bet", "abc")
    guest.click("Ready")
    settle(host)
    assert "abc" in host.notice
    for handler in due:
        handler()
    assert host.notice == ""


def test_refused_text_is_not_bet_in_the_next_round(room):
    host, guest, _ = room
    guest.type("Bet", "7.5")
    host.click("Deal now")
    settle(guest)
    assert guest.control("Bet", w.Text).value == "$5"
