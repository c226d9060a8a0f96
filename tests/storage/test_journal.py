"""`open_table`: resuming, two kernels, a failing disk, a damaged file, and being killed."""

import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bjwidgets as bj
from bjwidgets.storage.journal import journal_path, sqlite_address
from tests.core.test_properties import check_cards
from tests.strategies import (
    DATA,
    any_rules,
    check_money,
    place_random_bets,
    play_random_rounds,
    random_action,
    seeded,
)


def sql(statement):
    """Run a statement on the journal's file, as another program would."""
    with closing(sqlite3.connect(journal_path())) as db, db:
        return db.execute(statement).fetchall()


@seeded(25)
@given(any_rules(), st.integers(0, 10**6))
def test_resuming_before_every_move_plays_the_same_game(rules, seed):
    options = {"players": list("ABCDE")[: rules.seats], "seed": seed, "stack": "8 A 8"}
    rng = random.Random(seed)
    name = f"game {time.perf_counter_ns()}"  # all the examples share one journal
    plain = bj.Table(rules, **options)
    for _ in range(25):
        stored = bj.open_table(name, rules, **options)
        assert stored.view() == plain.view()
        check_cards(stored)
        if plain.turn:
            action = random_action(plain, rng)
            plain.act(action)
            stored.act(action)
        else:
            for table in plain, stored:
                place_random_bets(table, random.Random(seed))
                table.deal()
    assert bj.open_table(name).history == plain.history


def test_an_unseeded_game_keeps_its_hole_card_and_no_order_of_cards():
    table = bj.open_table("friday", players=["Ada"], stack="10 9c 8 7")
    table.bet("Ada", 25)
    table.deal()
    again = bj.open_table(" friday ", players=["Bo"])
    assert again.view() == table.view()
    assert again._game.position.dealer.shoe._order != table._game.position.dealer.shoe._order
    again.act("stand")
    assert again.view().dealer.cards[0].name == "9 of clubs"


def test_other_rules_are_refused_and_nothing_is_overwritten():
    bj.open_table("friday", bj.VEGAS, ["Ada"], seed=1).bet("Ada", 25)
    with pytest.raises(ValueError, match="has the rules"):
        bj.open_table("friday", bj.CASINO)
    with pytest.raises(ValueError, match="has the seed 1, not 2"):
        bj.open_table("friday", seed=2)
    assert bj.open_table("friday").view().seats[0].bet == 25


@pytest.mark.parametrize("name", ["", "  ", "x" * 201, "a\0", "\ud800", None, 7])
def test_a_bad_name_for_a_game_is_refused(name):
    with pytest.raises(ValueError, match="name must be text"):
        bj.open_table(name)


def test_a_name_is_only_text(data_dir):
    for name in "../x", "'; DROP TABLE games; --":
        bj.open_table(name, players=["Ada"]).bet("Ada", 9)
        assert bj.open_table(name).view().seats[0].bet == 9
    assert all(path.name.startswith("games.sqlite3") for path in data_dir.iterdir())


def test_a_move_is_committed_before_it_is_told():
    table = bj.open_table("friday", players=["Ada"])
    stored = []
    table._game.watchers.append(lambda: stored.append(bj.open_table("friday").view()))
    table.bet("Ada", 25)
    assert stored == [table.view()]


@pytest.mark.parametrize("in_the_same_moment", [False, True])
def test_two_kernels_cannot_fork_a_game(monkeypatch, in_the_same_moment):
    first = bj.open_table("friday", players=["Ada"], stack="2 10 3 7 4 5")
    second = bj.open_table("friday")
    first.bet("Ada", 10)
    second.bet("Ada", 20)
    second.deal()
    first._game.refresh()
    told = []
    second._game.watchers.append(lambda: told.append(second.view()))
    if in_the_same_moment:
        store = second._game._store

        def store_just_too_late(*arguments):
            first.act("hit")
            return store(*arguments)

        monkeypatch.setattr(second._game, "_store", store_just_too_late)
    else:
        first.act("hit")
    with pytest.raises(bj.IllegalMove, match="came first"):
        second.act("stand")
    assert first.view() == second.view() == bj.open_table("friday").view()
    assert second.view().hand.total == 9
    assert told == [second.view()]
    check_cards(second)


def test_a_full_disk_is_reported_and_made_up_for():
    table = bj.open_table("friday", players=["Ada"])
    rng = random.Random(0)
    table._game.journal._db.execute("PRAGMA max_page_count = 1")
    with pytest.warns(RuntimeWarning, match="not being saved.*full"):
        play_random_rounds(table, rng, 40)
    assert len(bj.open_table("friday").history) < 40
    table._game.journal._db.execute("PRAGMA max_page_count = 100000")
    play_random_rounds(table, rng)
    assert table._game.problem == ""
    assert bj.open_table("friday").history == table.history


def test_a_read_only_folder_still_opens_its_games(monkeypatch):
    table = bj.open_table("friday", players=["Ada"])
    table.bet("Ada", 25)
    table._game.journal._db.close()
    connect = sqlite3.connect

    def read_only(address, **options):  # chmod does not stop root
        if "mode=ro" not in address:
            address = "file:/no/such/folder/"
        return connect(address, **options)

    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", read_only)
        table = bj.open_table("friday")
        assert table.view().seats[0].bet == 25
        with pytest.warns(RuntimeWarning, match="not being saved.*readonly"):
            table.rename("Ada", "Bo")
    table.deal()
    assert bj.open_table("friday").view() == table.view()


def test_a_save_has_another_kernels_rounds(tmp_path):
    behind = bj.open_table("friday")
    play_random_rounds(bj.open_table("friday"), random.Random(0), 2)
    bj.save(behind, tmp_path / "game.json")
    assert len(bj.load(tmp_path / "game.json").history) == 2


def test_play_goes_on_if_the_folder_cannot_be_made(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BJWIDGETS_DATA_DIR", str(tmp_path / "file" / "games"))
    with pytest.warns(RuntimeWarning, match="not being saved"):
        table = bj.open_table("friday")
    play_random_rounds(table, random.Random(0), 2)
    assert len(table.history) == 2


#: Ways to damage the file, each with words that its message must have.
DAMAGE = {
    "garbage": (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
    "cut": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    "table": (lambda _: sql("DROP TABLE entries"), "damaged"),
    "foreign": (lambda _: sql("PRAGMA application_id = 1"), "another program"),
    "newer": (lambda _: sql("PRAGMA user_version = 2"), "newer bjwidgets"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_journal_is_reported_and_left_untouched(kind):
    table = bj.open_table("friday", players=["Ada"])
    play_random_rounds(table, random.Random(0), 5)
    table._game.journal._db.close()
    damage, message = DAMAGE[kind]
    damage(journal_path())
    before = journal_path().read_bytes()
    with pytest.raises(ValueError, match=message):
        bj.open_table("friday")
    assert journal_path().read_bytes() == before


FRIDAY = "(SELECT id FROM games WHERE name = 'friday')"
LAST = f"(SELECT max(position) FROM entries WHERE game = {FRIDAY})"
SIX_TO_FIVE = f"UPDATE games SET setup = replace(setup, '3:2', '6:5') WHERE id = {FRIDAY}"
#: By the cause that the message must name: a statement that damages the game called friday.
DAMAGE_TO_A_GAME = {
    "move 1 is missing or changed": "UPDATE entries SET events = replace(events, 'Ada', 'Adb')",
    "move 3 is missing": f"DELETE FROM entries WHERE game = {FRIDAY} AND position = 3",
    "last moves are missing": f"DELETE FROM entries WHERE game = {FRIDAY} AND position = {LAST}",
    "moves are missing": f"DELETE FROM entries WHERE game = {FRIDAY}",
    "rules cannot be read": f"UPDATE games SET setup = '[]' WHERE id = {FRIDAY}",
    "rules have been changed": SIX_TO_FIVE,
}


@pytest.mark.parametrize("cause", DAMAGE_TO_A_GAME)
def test_a_damaged_game_is_refused_and_the_others_are_still_saved(cause):
    play_random_rounds(bj.open_table("friday", players=["Ada"], stack="2 3 4 5"), random.Random(0))
    other = bj.open_table("monday", players=["Bo"])
    sql(DAMAGE_TO_A_GAME[cause])
    with pytest.raises(ValueError, match=f"game is damaged .*{cause}"):
        bj.open_table("friday")
    play_random_rounds(other, random.Random(0))
    assert len(bj.open_table("monday").history) == 1


def test_a_game_with_no_checksum_is_held_to_its_payouts():
    table = bj.open_table("friday", players=["Ada"], stack="A 9 K 8")
    table.bet("Ada", 10)
    table.deal()
    sql("DELETE FROM notes")
    assert bj.open_table("friday").view() == table.view()
    sql(SIX_TO_FIVE)
    with pytest.raises(ValueError, match="rules have been changed"):
        bj.open_table("friday")


def test_moves_deleted_under_an_open_table_are_reported():
    table = bj.open_table("friday", players=["Ada"])
    table.bet("Ada", 10)
    sql(DAMAGE_TO_A_GAME["last moves are missing"])
    with pytest.warns(RuntimeWarning, match="not being saved.*move 2 is missing"):
        table.bet("Ada", 20)


def test_a_game_whose_folder_is_deleted_is_stored_again_whole(data_dir):
    first = bj.open_table("friday", players=["Ada"])
    rng = random.Random(0)
    play_random_rounds(first, rng, 2)
    second = bj.open_table("friday")
    shutil.rmtree(data_dir)
    play_random_rounds(first, rng)
    play_random_rounds(second, rng)
    assert len(second.history) == 4
    assert bj.open_table("friday").history == second.history


def test_a_windows_network_folder_has_an_address_that_sqlite_takes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where, off Windows, this is one odd file name
    path = PureWindowsPath(r"\\school\home\Zoë #1 50%\games.sqlite3")
    assert unquote(sqlite_address(path)) == f"file:{path}"
    if sys.platform != "win32":
        with closing(sqlite3.connect(sqlite_address(path), uri=True)) as db:
            db.execute("CREATE TABLE t (c)")
        assert [each.name for each in tmp_path.iterdir()] == [str(path)]


def test_the_sample_of_version_1_opens():
    journal_path().write_bytes((DATA / "journal-1.sqlite3").read_bytes())
    table = bj.open_table("sample")
    assert table.history == bj.load(DATA / "save-1.json").history
    assert (table.turn, table.view().hand.total) == ("Zoë", 16)
    table.act("stand")
    check_money(table)


def test_a_game_without_later_rules_is_set_up_as_in_version_1():
    def setup_before_seed(path):
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
            [setup] = db.execute("SELECT setup FROM games WHERE name = 'sample'").fetchone()
        return setup.partition('"seed"')[0]

    old = journal_path().with_name("old.sqlite3")
    bj.open_table("sample", bj.VEGAS, ["Ada"])
    old.write_bytes((DATA / "journal-1.sqlite3").read_bytes())
    assert setup_before_seed(journal_path()) == setup_before_seed(old)


def test_later_rules_come_back_in_the_middle_of_a_round():
    rules = bj.Rules(dealer_peeks=False, original_bets_only=True, surrender_against_ace=False)
    table = bj.open_table("friday", rules, ["Ada"], stack="6 K 5 A 9")
    table.bet("Ada", 10)
    table.deal()
    table = bj.open_table("friday")
    assert (table.rules, table.legal_actions) == (rules, {"hit", "stand", "double"})
    table.act("double")
    assert bj.open_table("friday").balance("Ada") == 990


def test_a_resumed_hand_becomes_a_charlie():
    table = bj.open_table("friday", bj.Rules(charlie=5), ["Ada"], stack="2 10 3 10 4 2 4")
    table.bet("Ada", 10)
    table.deal()
    for _ in range(3):
        bj.open_table("friday").act("hit")
    assert bj.open_table("friday").balance("Ada") == 1010


#: Plays for ever. After each move it prints the number of events so far, and the table.
WRITER = """
import random, sys
import bjwidgets as bj
from tests.strategies import random_action
table = bj.open_table("friday", bj.VEGAS.replace(bankroll=10**6), ["Ada"])
rng = random.Random(sys.argv[1])
while True:
    if table.turn:
        table.act(random_action(table, rng))
    elif table.view().seats[0].bet:
        table.deal()
    else:
        table.bet("Ada", rng.randint(5, 100))
    sys.stdout.write(f"{len(table._game.log.events)} {ascii(repr(table))}\\n")
    sys.stdout.flush()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_every_acknowledged_move_survives_sigkill(pytestconfig):
    rng = random.Random(0)
    for run in range(20):
        command = [sys.executable, "-c", WRITER, str(run)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            writer.send_signal(signal.SIGKILL)
            output = first + writer.stdout.read()
        last_line = output.decode().splitlines()[-1]
        events, shown = last_line.split(" ", 1)

        table = bj.open_table("friday")
        log = table._game.log.events
        assert len(log) >= int(events)
        acknowledged = bj.Table(table.rules, ())
        acknowledged._game.replay(log[: int(events)], None, lambda _seat, _rules: None)
        assert ascii(repr(acknowledged)) == shown
        check_money(table)
        check_cards(table)
    assert sql("PRAGMA integrity_check") == [("ok",)]


def test_each_move_is_flushed_to_the_disk_before_it_is_shown():
    full = 2  # SQLite's number for `synchronous = FULL`
    journal = bj.open_table("friday")._game.journal
    assert journal._sql("PRAGMA synchronous") == [(full,)]
