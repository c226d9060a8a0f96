"""Sharing the game on show, entering someone else's, and following a room wherever it goes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bjwidgets.core.errors import IllegalMove, refuse
from bjwidgets.core.setup import Setup
from bjwidgets.locale import Words, phrase
from bjwidgets.session import network
from bjwidgets.session.new_games import empty_game
from bjwidgets.session.room import USUAL_COUNTDOWN, Room, prepare_for_sharing
from bjwidgets.session.seating import Request
from bjwidgets.session.stage import Stage
from bjwidgets.storage.journal import JournalError
from bjwidgets.storage.room_record import RoomRecord, new_code
from bjwidgets.storage.stored_game import StoredGame
from bjwidgets.storage.visitor import VisitorStore


class Rooms:
    """A page's way into and out of shared tables. `Room` has the rules of play inside one.

    `go_home` shows the visitor's own game, and `tell` gives them news.
    """

    def __init__(
        self,
        stage: Stage,
        store: VisitorStore,
        go_home: Callable[[], None],
        tell: Callable[[Words], None],
    ) -> None:
        self._stage = stage
        self._store = store
        self._go_home = go_home
        self._tell = tell

    def share(self, game: StoredGame) -> None:
        """Give a game a room, in which every seat taken so far is the host's."""
        notes = self._store.notes
        countdown = notes.countdown.read() or USUAL_COUNTDOWN
        record = RoomRecord(new_code(), game.id, self._store.owner, countdown)

        def create() -> None:
            if RoomRecord.of_game(game.journal, game.id) is None:  # or another tab was quicker
                replace(record, shared_after=game.saved.entries).keep(game.journal)
                notes.current_game(_address_of(record.code)).keep(game.id)

        prepare_for_sharing(game)
        game.journal.together(create)
        self._stage.show(game)

    def stop_sharing(self) -> None:
        """Close the room. Every seat is then the host's."""
        room = self._stage.room
        if room:
            refuse(self._stage.why_not(Request.MANAGE_ROOM))
            room.close()
            self._stage.show(room.game)

    def set_countdown(self, seconds: int) -> None:
        """Set how long the room waits for a player, and the visitor's later rooms too."""
        room = self._stage.room
        if room and seconds != room.record.countdown:
            room.set_countdown(seconds)
            self._store.notes.countdown.keep(seconds)

    def start_new_game(self, room: Room, setup: Setup) -> None:
        """Take a room, with everyone in it, along to a new game."""
        refuse(self._stage.why_not(Request.NEW_GAME))
        game = StoredGame.copy_of(room.game.journal, empty_game(setup), room.visitor)

        def move() -> None:
            room.move_to(game)
            self._store.notes.redirect_addresses(room.game.id, game.id)

        game.journal.together(move)
        self._stage.show(game)

    def open_link(self, code: str) -> bool:
        """Show the game that a shared table's link leads to, and say whether there is one."""
        return self._enter(code) or self._reclaim(code)

    def restart_countdown(self) -> None:
        """On arriving, give the room's players their time again if nobody could use it."""
        if self._stage.room:
            with suppress(JournalError, IllegalMove):  # the next poll finds out why
                self._stage.room.restart_countdown(network.server_started())

    def keep_time(self) -> None:
        """Move the room on without whoever has run out of time."""
        if self._stage.room:
            with suppress(JournalError, IllegalMove):  # nobody asked, and the next poll tries again
                self._stage.room.keep_time()

    def catch_up(self) -> None:
        """Take in what has happened to the room, or that another tab has opened one."""
        room = self._stage.room
        if room is None:
            if self._stage.room_at(self._stage.game):
                self._stage.show(self._stage.game)
            return
        try:
            room.read()
        except IllegalMove:  # the room is no longer at this game
            self._follow(room)

    def _enter(self, code: str, greeting: Words = "") -> bool:
        """Show the game of the room with this code, and say whether there is one."""
        journal = self._store.own_journal
        assert journal  # only a browser that keeps site data comes here
        try:
            record = RoomRecord.find(journal, code)
            row = journal.game(record.game) if record else None
            if row:
                self._stage.show(StoredGame.resume(journal, row, self._store.owner), greeting)
                return True
        except JournalError as error:
            self._tell(str(error))
        return False

    def _reclaim(self, code: str) -> bool:
        """Show a host the game that their link led to while it was shared, if there is one."""
        own_address = self._store.address
        self._store.address = _address_of(code)
        with suppress(JournalError):
            game = self._store.current()
            if game:
                self._stage.show(game)
                return True
        self._store.address = own_address
        return False

    def _follow(self, room: Room) -> None:
        """Go where the room has gone: to a new game, or else back to one's own."""
        if self._enter(room.record.code, phrase("A new game has begun.")):
            return
        game = room.game
        is_file_lost = game.saved.replacements != game.journal.replacements
        if is_file_lost:
            news = phrase(
                "The server's stored games were deleted, so the table is no longer shared."
            )
        else:
            news = phrase("The table has been closed.")
        was_deleted_on_purpose = not is_file_lost and game.journal.game(game.id) is None
        if room.is_host and not was_deleted_on_purpose:
            self._stage.show(game)
            self._tell(news)
        else:
            self._go_home()
            # Translators: The news is a whole sentence, which says that a shared table has gone.
            self._tell(phrase("{news} This one is your own.", news=news))


def _address_of(code: str) -> str:
    """Return the name under which a host's game is stored for the room's own link."""
    return f"table {code}"
