"""Who may do what at a shared table, its countdown, and racing processes."""

import random
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import accumulate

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


def get_ready(host, guest):
    """Have a host and a guest press Ready, which deals. The guest may have just sat down."""
    fresh(host).go()
    guest.go()


def test_codes_are_long_random_and_forgiving_to_type():
    code, ada, _ = open_room()
    typed = f" {code[:4]}-{code[4:].lower()} "
    assert RoomRecord.find(Journal(), read_join_code(typed)) == ada.record
    assert len({new_code() for _ in range(50)}) == 50
    for no_code in ("", "%", code[:-1]):
        assert read_join_code(no_code) == ""


def test_only_a_seats_holder_commands_it():
    code, ada, bo = open_room()
    for command in (
        partial(bo.bet, "Ada", "50"),
        partial(bo.sit_out, "Ada"),
        partial(bo.leave, "Ada"),
        partial(bo.rename, "Ada", "X"),
        partial(bo.rebuy, "Ada"),
    ):
        with pytest.raises(bj.IllegalMove, match="Only Ada's own device"):
            command()
    for command in (bo.deal, partial(bo.join, bj.BasicBot(), 1)):
        with pytest.raises(bj.IllegalMove, match="Only the host"):
            command()
    with pytest.raises(bj.IllegalMove, match="Only Bo's own device"):
        ada.bet("Bo", 50)
    get_ready(ada, bo)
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
    get_ready(ada, bo)
    wait(30)
    bo.keep_time()
    assert bo.game.view().turn == "Ada"  # the cards took a moment to show
    wait(6)
    bo.keep_time()
    ada.keep_time()
    assert ada.game.view() == bo.game.view()
    bo.act(bj.Action.DECLINE)
    bo.act(bj.Action.STAND)
    actions = [decision.action for decision in bo.game.history[0].decisions]
    assert actions == ["decline", "decline", "stand", "stand"]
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
    get_ready(ada, bo)
    wait(3600)
    bo = enter(code, "Bo")
    bo.restart_countdown(server_started=0)
    bo.keep_time()
    assert bo.game.view().turn == "Ada"
    assert bo.deadline() == time.time() + 30


def test_the_countdown_waits_while_the_slowest_screen_shows_the_bots(wait):
    code, ada = open_room(stack="9 " * 10, guests=())
    ada.join(bj.DealerBot("A"), 2)
    ada.join(bj.DealerBot("B"), 3)
    bo = enter(code, "Bo")
    bo.join("Bo", 4)
    bo.go()
    fresh(ada).go()
    wait(20)
    ada.act(bj.Action.STAND)
    assert ada.game.view().turn == "Bo"
    bots_thinking = 2 * 0.65 * 1.8  # two bots, for 0.65 seconds each, at the slow pace
    assert ada.deadline() - time.time() == pytest.approx(30 + bots_thinking, abs=1e-3)


def test_a_host_alone_has_no_countdown_until_someone_asks_for_a_seat(wait):
    code, ada = open_room(stack="10 9 9 8", guests=())
    ada.deal()
    assert ada.deadline() is None
    wait(100)
    cy = enter(code, "Cy")
    cy.join("Cy", 4)
    assert fresh(ada).deadline() == cy.deadline() == time.time() + 30
    wait(31)
    cy.keep_time()
    cy.keep_time()
    assert my_seats(cy) == {4}


def test_a_reserved_seat_is_kept_for_one_visitor_whose_kernel_may_be_gone():
    code, ada, bo = open_room(bj.CASINO.replace(seats=4))
    get_ready(ada, bo)
    cy = enter(code, "Cy")
    di = enter(code, "Di")
    ed = enter(code, "Ed")
    cy.join("Cy", 4)
    with pytest.raises(bj.IllegalMove, match="Cy"):
        di.join(" cy ", 1)
    di.join("Di", 4)
    with pytest.raises(bj.IllegalMove, match="table is full"):
        ed.join("Ed", 1)
    fresh(ada).act(bj.Action.STAND)
    fresh(bo).act(bj.Action.STAND)
    fresh(ada).keep_time()
    fresh(bo).keep_time()
    assert [my_seats(enter(code, name)) for name in ("Ada", "Cy", "Di")] == [{1}, {4}, {3}]
    ada.leave("Cy")
    ada.keep_time()
    assert table_for(ada.game).players == ("Ada", "Bo", "Di")


def test_a_move_that_cannot_be_saved_is_not_played():
    _, ada, bo = open_room()
    before = bo.game.view()
    bo.game.journal._db.execute("PRAGMA query_only = ON")
    with pytest.raises(bj.IllegalMove, match="could not be saved"):
        bo.go()
    assert bo.game.view() == fresh(ada).game.view() == before


#: Plays one visitor's seat for ever. It prints "0 0" when it has started, "late 0" when another
#: kernel was quicker, and after each decision the number of entries and events that are saved.
RACER = """
import random, sys
import bjwidgets as bj
from tests.session.rooms import enter
code, name, seed = sys.argv[1:]
room = enter(code, name)
rng = random.Random(seed)
game = room.game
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


def race(code, host, folder):
    """Let four processes play 120 rounds, kill one every 15, and return the lines they printed."""
    rng = random.Random(0)
    outputs = []
    with ExitStack() as stack:

        def start(name):
            output = folder / str(len(outputs))
            outputs.append(output)
            seed = str(len(outputs))
            command = [sys.executable, "-c", RACER, code, name, seed]
            file = stack.enter_context(output.open("wb"))
            racer = stack.enter_context(subprocess.Popen(command, stdout=file, cwd=REPO))
            stack.callback(racer.kill)
            return racer

        def have_all_started():
            return all(output.stat().st_size for output in outputs)

        names = ["ada", "ada", "bo", "bo"]  # two kernels race for each seat
        racers = [start(name) for name in names]
        for goal in range(15, 121, 15):
            while len(fresh(host).game.history) < goal or not have_all_started():
                assert all(racer.poll() is None for racer in racers)  # none has crashed
                time.sleep(0.02)
            victim = rng.randrange(len(racers))
            racers[victim].kill()
            racers[victim] = start(names[victim])
    return [line.split() for output in outputs for line in output.read_text().splitlines()]


def test_racing_and_killed_processes_leave_one_history(tmp_path):
    code, ada, _ = open_room(bj.VEGAS.replace(bankroll=10**6), stack="")
    lines = race(code, ada, tmp_path)
    assert ["late", "0"] in lines
    moves = [(int(position), int(events)) for position, events in lines if events != "0"]
    assert len(dict(moves)) == len(moves) > 100  # no two were told that they had the same move

    # Each decision is in the journal where its player was told that it is.
    entries = list(Journal().entries(ada.game.id, 0))
    events_so_far = list(accumulate(len(entry.events.splitlines()) for entry in entries))
    for position, events in moves:
        assert entries[position - 1].events.startswith("act")
        assert events_so_far[position - 1] == events

    table = table_for(fresh(ada).game)
    assert table.view() == enter(code, "Cy").game.view()
    check_money(table)
    check_cards(table)

    # Finish the round, so that the game can be saved. Opening the file audits every event.
    while table.turn:
        action = bj.Action.DECLINE if table.view().insuring else bj.Action.STAND
        enter(code, table.turn).act(action)
        ada.read()
    assert from_bytes(to_bytes(table)).history == table.history
