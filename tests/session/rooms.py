"""Rooms, as each of several visitors holds them."""

import bjwidgets as bj
from bjwidgets.session.room import Room
from bjwidgets.storage.journal import Journal
from bjwidgets.storage.room_record import RoomRecord, new_code
from bjwidgets.storage.stored_game import StoredGame
from bjwidgets.storage.visitor import VisitorStore

CALM = "10 10 9 9 9 8 " * 2  # Ada and Bo each get 19, against 17


def open_room(rules=bj.CASINO, stack=CALM, guests=("Bo",)):
    """Return the room's code, and the room as Ada the host and each guest hold it."""
    store = VisitorStore(Journal(), "ada-secret")
    game = store.add(bj.Table(rules, ["Ada"], stack=stack)._game)
    record = RoomRecord(new_code(), game.id, store.owner, 30)
    record.keep(store.journal)
    rooms = [enter(record.code, name) for name in ("Ada", *guests)]
    for room, name in zip(rooms[1:], guests, strict=True):
        room.join(name, 1)
    return record.code, *rooms


def enter(code, name):
    journal = Journal()
    record = RoomRecord.find(journal, code)
    game = StoredGame.resume(journal, journal.game(record.game), f"{name.lower()}-secret")
    return Room(game, record)


def fresh(room):
    room.read()
    return room


def my_seats(room):
    return {seat.number for seat in room.game.view().seats if room.holds(seat)}
