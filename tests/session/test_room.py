"""Who may do what at a shared table, its countdown, and racing processes."""

import random
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import bjwidgets as bj
from bjwidgets.core.table import table_for
from bjwidgets.storage.journal import Journal
from bjwidgets.storage.room_record import RoomRecord, new_code, read_join_code
from bjwidgets.storage.save_file import from_bytes, to_bytes
from tests.core.test_properties import check_cards
from tests.harness import REPO
from tests.session.rooms import enter, fresh, my_seats, open_room
from tests.strategies import check_money


def test_codes_are_long_random_and_forgiving_to_type():
    code, ada, _ = open_room()
    assert (
        RoomRecord.find(Journal(), read_join_code(f" {code[:4]}-{code[4:].lower()} ")) == ada.record
    )
    assert len({new_code() for _ in range(50)}) == 50
    assert [read_join_code(typed) for typed in ("", "%", code[:-1])] == [""] * 3


def test_only_a_seats_holder_commands_it():
    code, ada, bo = open_room()
    for command in "bet Ada 50", "sit_out Ada", "leave Ada", "rename Ada X", "rebuy Ada":
        name, *arguments = command.split()
        with pytest.raises(bj.IllegalMove, match="Only Ada's own device"):
            getattr(bo, name)(*arguments)
    for command in bo.deal, lambda: bo.join(bj.BasicBot(), 1):
        with pytest.raises(bj.IllegalMove, match="Only the host"):
            command()
    with pytest.raises(bj.IllegalMove, match="Only Bo's own device"):
        ada.bet("Bo", 50)
    fresh(ada).go(), bo.go()
    with pytest.raises(bj.IllegalMove, match="Waiting for Ada"):
        fresh(bo).act(bj.Action.HIT)
    fresh(ada).act(bj.Action.STAND)
    with pytest.raises(bj.IllegalMove, match="Waiting for Bo"):
        ada.act(bj.Action.HIT)
    enter(code, "Bo").act(bj.Action.STAND)
    data = to_bytes(table_for(ada.game))
    assert b"secret" not in data
    assert code.encode() not in data
    assert from_bytes(data).history == ada.game.history


def test_a_freed_seat_is_no_longer_its_old_holders():
    code, ada, bo = open_room()
    ada.leave("Bo")
    enter(code, "Cy").join("Bo", 1)
    with pytest.raises(bj.IllegalMove, match="own device"):
        bo.bet("Bo", 50)


def test_the_deal_waits_for_everyone_or_for_the_host():
    _, ada, bo = open_room(stack="")
    bo.join("Bea", 1)
    bo.bet("Bo", 20)
    bo.go()
    assert [seat.bet for seat in bo.game.view().seats] == [0, 20, 5]
    bo.bet("Bea", 10)
    fresh(ada).go()
    assert ada.game.view().round == 0
    ada.deal()
    assert [bool(seat.hands) for seat in ada.game.view().seats] == [True, True, False]


def test_the_last_to_sit_out_starts_the_deal_and_the_late_are_told():
    _, ada, bo = open_room(stack="10 9 9 8")
    fresh(ada).go()
    bo.sit_out("Bo")
    assert bo.game.view().turn == "Ada"
    with pytest.raises(bj.IllegalMove, match="cards are dealt"):
        ada.bet("Ada", 50)


def test_an_absent_player_stands_and_sits_out_without_the_host(wait):
    _, ada, bo = open_room(bj.VEGAS, "8 10 7 8 9 A")
    fresh(ada).go(), bo.go()
    wait(30)
    bo.keep_time()
    assert bo.game.view().turn == "Ada"  # the cards took a moment to show
    wait(6)
    bo.keep_time(), ada.keep_time()
    assert ada.game.view() == bo.game.view()
    bo.act(bj.Action.DECLINE), bo.act(bj.Action.STAND)
    assert [action for _, action in bo.game.history[0].decisions] == ["decline"] * 2 + ["stand"] * 2
    bo.go()
    assert [bool(seat.hands) for seat in bo.game.view().seats] == [False, True]


def test_the_deal_does_not_wait_for_ever(wait):
    _, ada, bo = open_room(stack="10 9 9 8")
    wait(999)
    assert bo.deadline() is None
    bo.go()
    wait(31)
    bo.keep_time()
    assert bo.game.view().turn == "Bo"
    bo.act(bj.Action.STAND)
    fresh(ada).go()
    assert ada.game.view().seats[0].bet == 5
    assert from_bytes(to_bytes(table_for(ada.game))).view() == ada.game.view()


def test_a_restart_gives_the_time_back(wait):
    code, ada, bo = open_room()
    fresh(ada).go(), bo.go()
    wait(3600)
    bo = enter(code, "Bo")
    bo.restart_countdown(server_started=0)
    bo.keep_time()
    assert (bo.game.view().turn, bo.deadline()) == ("Ada", time.time() + 30)


def test_the_countdown_waits_while_the_slowest_screen_shows_the_bots(wait):
    code, ada = open_room(stack="9 " * 10, guests=())
    ada.join(bj.DealerBot("A"), 2), ada.join(bj.DealerBot("B"), 3)
    bo = enter(code, "Bo")
    bo.join("Bo", 4)
    bo.go(), fresh(ada).go(), wait(20), ada.act(bj.Action.STAND)
    assert ada.game.view().turn == "Bo"
    assert ada.deadline() - time.time() == pytest.approx(30 + 2 * 0.65 * 1.8, abs=1e-3)


def test_a_host_alone_has_no_countdown_until_someone_asks_for_a_seat(wait):
    code, ada = open_room(stack="10 9 9 8", guests=())
    ada.deal()
    assert ada.deadline() is None
    wait(100)
    cy = enter(code, "Cy")
    cy.join("Cy", 4)
    assert fresh(ada).deadline() == cy.deadline() == time.time() + 30
    wait(31)
    cy.keep_time(), cy.keep_time()
    assert my_seats(cy) == {4}


def test_a_reserved_seat_is_kept_for_one_visitor_whose_kernel_may_be_gone():
    code, ada, bo = open_room(bj.CASINO.replace(seats=4))
    fresh(ada).go(), bo.go()
    cy, di, ed = (enter(code, name) for name in ("Cy", "Di", "Ed"))
    cy.join("Cy", 4)
    with pytest.raises(bj.IllegalMove, match="Cy"):
        di.join(" cy ", 1)
    di.join("Di", 4)
    with pytest.raises(bj.IllegalMove, match="table is full"):
        ed.join("Ed", 1)
    fresh(ada).act(bj.Action.STAND), fresh(bo).act(bj.Action.STAND)
    fresh(ada).keep_time(), fresh(bo).keep_time()
    assert [my_seats(enter(code, name)) for name in ("Ada", "Cy", "Di")] == [{1}, {4}, {3}]
    ada.leave("Cy"), ada.keep_time()
    assert table_for(ada.game).players == ("Ada", "Bo", "Di")


def test_a_move_that_cannot_be_saved_is_not_played():
    _, ada, bo = open_room()
    before = bo.game.view()
    bo.game.journal._db.execute("PRAGMA query_only = ON")
    with pytest.raises(bj.IllegalMove, match="could not be saved"):
        bo.go()
    assert bo.game.view() == fresh(ada).game.view() == before


RACER = """
import random, sys
import bjwidgets as bj
from tests.session.rooms import enter
code, name, seed = sys.argv[1:]
room = enter(code, name)
rng, game = random.Random(seed), room.game
print(0, 0, flush=True)
while True:
    room.read()
    try:
        if game.view().turn:
            room.act(rng.choice(sorted(game.view().legal_actions)))
            sys.stdout.write(f"{game.saved.entries} {game.saved.events}\\n")
        else:
            room.go()
    except bj.IllegalMove as refusal:
        if "came first" in str(refusal):
            sys.stdout.write("late 0\\n")
    sys.stdout.flush()
"""


def test_racing_and_killed_processes_leave_one_history(tmp_path):
    code, ada, _ = open_room(bj.VEGAS.replace(bankroll=10**6), stack="")
    rng, outputs = random.Random(0), []
    with ExitStack() as stack:

        def start(name):
            outputs.append(tmp_path / str(len(outputs)))
            command = [sys.executable, "-c", RACER, code, name, str(len(outputs))]
            log = stack.enter_context(outputs[-1].open("wb"))
            racer = stack.enter_context(subprocess.Popen(command, stdout=log, cwd=REPO))
            stack.callback(racer.kill)
            return racer

        names = ["ada", "ada", "bo", "bo"]  # two kernels race for each seat
        racers = [start(name) for name in names]
        for goal in range(15, 121, 15):
            while len(fresh(ada).game.history) < goal or not all(
                path.stat().st_size for path in outputs
            ):
                assert [racer.poll() for racer in racers] == [None] * 4
                time.sleep(0.02)
            victim = rng.randrange(4)
            racers[victim].kill()
            racers[victim] = start(names[victim])

    lines = [line.split() for path in outputs for line in path.read_text().splitlines()]
    moves = [(int(position), int(events)) for position, events in lines if events != "0"]
    assert ["late", "0"] in lines
    assert len(dict(moves)) == len(moves) > 100  # no two were told that they had the same move
    entries = list(Journal().entries(ada.game.id, 0))
    lengths = [0]
    for entry in entries:
        lengths.append(lengths[-1] + len(entry.events.splitlines()))
    for position, events in moves:
        assert entries[position - 1].events.startswith("act")
        assert lengths[position] == events
    assert fresh(ada).game.view() == enter(code, "Cy").game.view()
    check_money(table_for(ada.game)), check_cards(table_for(ada.game))
    while ada.game.view().turn:
        enter(code, ada.game.view().turn).act(
            min(ada.game.view().legal_actions & {bj.Action.STAND, bj.Action.DECLINE})
        )
        fresh(ada)
    assert (
        from_bytes(to_bytes(table_for(ada.game))).history == ada.game.history
    )  # which audits every event
