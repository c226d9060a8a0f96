"""Resuming the page, the list of games, files, history and replay."""

import random

import bjwidgets as bj
from bjwidgets.storage.journal import journal_path
from tests.strategies import DATA, dealt, play_random_rounds

SAMPLE = (DATA / "save-1.json").read_bytes()


def test_a_game_belongs_to_a_browser_and_an_address(visit, data_dir):
    first = visit("secret-id", "seed=42")
    first.click("Settings")
    first.fill("Pace", "Fast")
    first.click("Deal")
    again = visit("secret-id", "theme=dark&rules=casino&seed=042")
    assert again.table.view() == first.table.view()
    assert "bj-pace-fast" in again.widget._dom_classes
    assert visit("secret-id", "seed=43").table.view().round == 0
    other = visit("other", "seed=42")
    other.click("Games")
    assert other.table.view().round == 0
    assert other.find("bj-item") == []
    assert all(b"secret-id" not in path.read_bytes() for path in data_dir.iterdir())


def test_a_second_tab_follows_the_first(visit):
    first = visit(query="seed=42")
    second = visit(query="seed=42")
    first.click("Deal")
    second.widget._controller.session.poll()
    assert second.cards() == first.cards() != []


def test_a_bare_table_stores_nothing(show, data_dir):
    show().click("Deal", "History", "Games", "Settings")
    assert list(data_dir.iterdir()) == []


def test_a_named_table_remembers_settings(show):
    screen = show(bj.open_table("friday"))
    screen.click("Settings")
    screen.fill("Theme", "Dark")
    assert "bj-theme-dark" in show(bj.open_table("friday")).widget._dom_classes


def test_old_games_can_be_reopened_and_deleted(visit, show):
    for screen in show(bj.Table(seed=42)), visit(query="seed=42"):
        screen.click("Deal")
        old = screen.table.view()
        screen.click("House rules", "Classic", "New game", "Yes", "Games")
        assert "Player 1 $995" in screen.text("bj-item")
        screen.click("Reopen")
        assert screen.table.view() == old
        screen.click("Games", "Delete", "Keep")
        assert "$500" in screen.text("bj-item")
        screen.click("Delete", "Yes, delete")
        assert screen.find("bj-item") == []
    assert visit(query="seed=42").table.view() == old


def test_play_goes_on_over_a_damaged_journal(visit):
    journal_path().write_bytes(b"not a database" * 99)
    screen = visit()
    screen.click("Deal", "Games")
    assert len(screen.cards()) == 2
    assert "not being saved" in screen.text("bj-unsaved")
    assert "is damaged" in screen.text("bj-unsaved")
    assert journal_path().read_bytes() == b"not a database" * 99
    assert "no site data" in visit(None).text("bj-unsaved")


def test_a_game_begun_on_a_failing_disk_is_resumed_once_it_mends(visit):
    journal_path().mkdir()
    screen = visit(query="seed=42")
    assert "not being saved" in screen.text("bj-unsaved")
    journal_path().rmdir()
    screen.click("Deal")
    screen.widget._controller.session.poll()
    assert screen.text("bj-unsaved") == ""
    assert visit(query="seed=42").table.view() == screen.table.view()


def test_opening_a_file_keeps_the_game_it_replaces(visit):
    screen = visit()
    screen.click("Add $5")
    before = screen.table
    screen.send("file", SAMPLE[:-9])
    assert "cut short" in screen.notice
    assert screen.table is before
    screen.send("file", SAMPLE)
    again = visit()
    assert again.table.history == bj.load(DATA / "save-1.json").history
    again.click("Games")
    assert "Player 1 $1,000" in again.text("bj-item")


def test_history_lists_rounds_and_totals(show):
    screen = show(bj.load(DATA / "save-1.json"))
    screen.click("History")
    assert "Zoë 3 1 0 +$62.50" in screen.text("bj-totals")
    assert "Zoë 8♠ 3♥ 10♦ 21 insure, split" in screen.text("bj-item")
    assert "✗ Insure against an ace cost $0.33" in screen.text("bj-item")


def test_a_replay_leaves_the_live_game_alone(show):
    table = dealt("10s 10h 2s 6d 7c 9h 5s 5h 5d 5c", "hit", "stand", bets={"<b>": 10})
    table.bet("<b>", 5)
    table.deal()
    screen = show(table)
    live = table.view()
    screen.click("History")
    assert "<b><b>" not in screen.markup("bj-panel")
    screen.click("Replay 1")
    cards_at_each_step = [len(screen.cards("bj-felt"))]
    while not screen.control("Next").disabled:
        screen.click("Next")
        cards_at_each_step.append(len(screen.cards("bj-felt")))
    assert cards_at_each_step == [4, 5, 5, 5, 6]
    assert "wins $10" in screen.text("bj-status")
    screen.click("Return to History")
    assert screen.find("bj-history")
    assert table.view() == live
    assert screen.cards() == ["5 of spades", "5 of diamonds"]


def test_any_round_of_a_long_game_can_be_reached(show):
    table = bj.Table(players=["Ada"], seed=1)
    play_random_rounds(table, random.Random(1), 1500)
    screen = show(table)
    screen.click("History", "Older")
    assert screen.control("Replay").description == "Replay 1,492"
    screen.fill("Go to round", " 1,003 ")
    assert screen.control("Replay").description == "Replay 1,003"
    screen.fill("Go to round", "0")
    assert "from 1 to 1,500" in screen.notice
