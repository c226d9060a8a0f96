"""Who may do what at a shared table, its countdown, and racing processes."""

import random
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import bjwidgets as bj
from bjwidgets.storage.journal import Journal
from bjwidgets.storage.room import Room
from bjwidgets.storage.save_file import from_bytes, to_bytes
from bjwidgets.storage.shared_table import SharedTable
from bjwidgets.storage.shelf import Shelf, game_id
from tests.core.test_properties import check_cards
from tests.strategies import check_money

CALM = "10 10 9 9 9 8 " * 2  # Ada and Bo each get 19, against 17


def open_room(rules=bj.CASINO, stack=CALM, guests=("Bo",)):
    """Return the room, and the table as Ada the host and each guest hold it."""
    shelf = Shelf(Journal(), "ada-secret")
    game = game_id(shelf.add(bj.Table(rules, ["Ada"], stack=stack)))
    room = Room.create(shelf.journal, game, shelf.owner)
    tables = [enter(room, name) for name in ("Ada", *guests)]
    for table, name in zip(tables[1:], guests, strict=True):
        table.join(name)
    return room, *tables


def enter(room, name):
    return SharedTable.enter(Journal(), room, f"{name.lower()}-secret")


def fresh(table):
    table.follow(table.room)
    return table


@pytest.fixture
def wait(monkeypatch):
    """Give a function that moves the clock on."""
    now = [time.time()]
    monkeypatch.setattr("time.time", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def test_codes_are_long_random_and_forgiving_to_type():
    room, *_ = open_room()
    typed = f" {room.code[:4]}-{room.code[4:].lower()} "
    assert Room.find(Journal(), typed) == room
    assert len({Room.create(Journal(), 1, "").code for _ in range(50)}) == 50
    assert [Room.find(Journal(), code) for code in ("", "%", room.code[:-1])] == [None] * 3


def test_only_a_seats_holder_commands_it():
    room, ada, bo = open_room()
    for command in "bet Ada 50", "sit_out Ada", "leave Ada", "rename Ada X", "rebuy Ada":
        name, *arguments = command.split()
        with pytest.raises(bj.IllegalMove, match="Only Ada's own device"):
            getattr(bo, name)(*arguments)
    for command in bo.deal, lambda: bo.join(bj.BasicBot()):
        with pytest.raises(bj.IllegalMove, match="Only the host"):
            command()
    with pytest.raises(bj.IllegalMove, match="Only Bo's own device"):
        ada.bet("Bo", 50)
    ada.ready(), bo.ready()
    with pytest.raises(bj.IllegalMove, match="Only Ada's own device"):
        bo.act("hit")
    fresh(ada).act("stand")
    with pytest.raises(bj.IllegalMove, match="Only Bo's own device"):
        ada.act("hit")
    enter(room, "Bo").act("stand")
    data = to_bytes(ada)
    assert b"secret" not in data
    assert room.code.encode() not in data
    assert from_bytes(data).history == ada.history


def test_a_freed_seat_is_no_longer_its_old_holders():
    room, ada, bo = open_room()
    ada.leave("Bo")
    enter(room, "Cy").join("Bo")
    with pytest.raises(bj.IllegalMove, match="own device"):
        bo.bet("Bo", 50)


def test_the_deal_waits_for_everyone_or_for_the_host():
    _, ada, bo = open_room(stack="")
    bo.join("Bea")
    bo.bet("Bo", 20)
    bo.ready()
    assert [seat.bet for seat in bo.view().seats] == [0, 20, 5]
    bo.bet("Bea", 10)
    ada.ready()
    assert ada.view().round == 0
    ada.deal()
    assert [bool(seat.hands) for seat in ada.view().seats] == [True, True, False]


def test_the_last_to_sit_out_starts_the_deal_and_the_late_are_told():
    _, ada, bo = open_room(stack="10 9 9 8")
    ada.ready()
    bo.sit_out("Bo")
    assert bo.turn == "Ada"
    with pytest.raises(bj.IllegalMove, match="dealt first"):
        ada.bet("Ada", 50)


def test_an_absent_player_stands_and_sits_out_without_the_host(wait):
    _, ada, bo = open_room(bj.VEGAS, "8 10 7 8 9 A")
    ada.ready(), bo.ready()
    wait(30)
    bo.keep_time()
    assert bo.turn == "Ada"  # the cards took a moment to show
    wait(5)
    bo.keep_time(), ada.keep_time()
    assert ada.view() == bo.view()
    bo.act("decline"), bo.act("stand")
    assert [action for _, action in bo.history[0].decisions] == ["decline"] * 2 + ["stand"] * 2
    bo.ready()
    assert [bool(seat.hands) for seat in bo.view().seats] == [False, True]


def test_the_deal_does_not_wait_for_ever(wait):
    _, ada, bo = open_room(stack="10 9 9 8")
    wait(999)
    assert bo.deadline() is None
    bo.ready()
    wait(31)
    bo.keep_time()
    assert bo.turn == "Bo"
    bo.act("stand")
    ada.ready()
    assert ada.view().seats[0].bet == 5
    assert from_bytes(to_bytes(ada)).view() == ada.view()


def test_a_restart_gives_the_time_back(wait):
    room, ada, bo = open_room()
    ada.ready(), bo.ready()
    wait(3600)
    bo = enter(room, "Bo")
    bo.keep_time()
    assert (bo.turn, bo.deadline()) == ("Ada", time.time() + 30)


def test_a_host_alone_has_no_countdown_until_someone_asks_for_a_seat(wait):
    room, ada = open_room(stack="10 9 9 8", guests=())
    ada.deal()
    assert ada.deadline() is None
    wait(100)
    cy = enter(room, "Cy")
    cy.join("Cy", seat=4)
    assert fresh(ada).deadline() == cy.deadline() == time.time() + 30
    wait(31)
    cy.keep_time(), cy.keep_time()
    assert cy.mine == {4}


def test_a_reserved_seat_is_kept_for_one_visitor_whose_kernel_may_be_gone():
    room, ada, bo = open_room(bj.CASINO.replace(seats=4))
    ada.ready(), bo.ready()
    cy, di, ed = (enter(room, name) for name in ("Cy", "Di", "Ed"))
    cy.join("Cy", seat=4)
    with pytest.raises(bj.IllegalMove, match="Cy"):
        di.join(" cy ")
    di.join("Di", seat=4)
    with pytest.raises(bj.IllegalMove, match="last seat has just been reserved"):
        ed.join("Ed")
    fresh(ada).act("stand"), fresh(bo).act("stand")
    fresh(ada).keep_time(), fresh(bo).keep_time()
    assert [enter(room, name).mine for name in ("Ada", "Cy", "Di")] == [{1}, {4}, {3}]
    ada.leave("Cy"), ada.keep_time()
    assert ada.players == ("Ada", "Bo", "Di")


def test_a_move_that_cannot_be_saved_is_not_played():
    _, ada, bo = open_room()
    before = bo.view()
    bo._journal._db.execute("PRAGMA query_only = ON")
    with pytest.raises(bj.IllegalMove, match="could not be saved"):
        bo.ready()
    assert bo.view() == fresh(ada).view() == before


RACER = """
import random, sys
import bjwidgets as bj
from bjwidgets.storage.journal import Journal
from bjwidgets.storage.room import Room
from bjwidgets.storage.shared_table import SharedTable
code, name, seed = sys.argv[1:]
table = SharedTable.enter(Journal(), Room.find(Journal(), code), name + "-secret")
rng = random.Random(seed)
print(0, 0, flush=True)
while True:
    table._refresh()
    try:
        if table.turn:
            table.act(rng.choice(sorted(table.legal_actions)))
            sys.stdout.write(f"{table._position} {len(table.history._log)}\\n")
        else:
            table.ready()
    except bj.IllegalMove as refusal:
        if "came first" in str(refusal):
            sys.stdout.write("late 0\\n")
    sys.stdout.flush()
"""


def test_racing_and_killed_processes_leave_one_history(tmp_path):
    room, ada, _ = open_room(bj.VEGAS.replace(bankroll=10**6), stack="")
    rng, outputs = random.Random(0), []
    with ExitStack() as stack:

        def start(name):
            outputs.append(tmp_path / str(len(outputs)))
            command = [sys.executable, "-c", RACER, room.code, name, str(len(outputs))]
            log = stack.enter_context(outputs[-1].open("wb"))
            racer = stack.enter_context(subprocess.Popen(command, stdout=log))
            stack.callback(racer.kill)
            return racer

        names = ["ada", "ada", "bo", "bo"]  # two kernels race for each seat
        racers = [start(name) for name in names]
        for goal in range(15, 121, 15):
            while len(fresh(ada).history) < goal or not all(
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
    entries = list(Journal().entries(room.game, 0))
    lengths = [0]
    for entry in entries:
        lengths.append(lengths[-1] + len(entry.events.splitlines()))
    for position, events in moves:
        assert entries[position - 1].events.startswith("act")
        assert lengths[position] == events
    assert fresh(ada).view() == enter(room, "Cy").view()
    check_money(ada), check_cards(ada)
    while ada.turn:
        enter(room, ada.turn).act(min(ada.legal_actions & {"stand", "decline"}))
        fresh(ada)
    assert from_bytes(to_bytes(ada)).history == ada.history  # which audits every event
