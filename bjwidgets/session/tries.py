"""A visitor's tries at challenges: numbering them, and reporting each to its class's board."""

import secrets
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Final
from weakref import WeakKeyDictionary

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.core.game import Game
from bjwidgets.session.board import entry_as_note
from bjwidgets.session.challenge_seating import Attempt, ChallengeSeating
from bjwidgets.session.new_games import empty_game
from bjwidgets.storage.class_record import ClassRecord
from bjwidgets.storage.journal import JournalError
from bjwidgets.storage.notes import Note
from bjwidgets.storage.visitor import VisitorStore, game_id

MOST_STUDENTS: Final = 100
#: A result code has two bytes for the browser's tag.
_TAGS: Final = 2**16


class Tries:
    """Knows which of the visitor's games are challenges. `tell` gives the visitor news."""

    def __init__(self, store: VisitorStore, tell: Callable[[str], None]) -> None:
        self._store = store
        self._tell = tell
        #: The challenges that have been offered. One gets a note only when a name is given.
        self._offered = WeakKeyDictionary[Game, Attempt]()
        #: What the tag is made from where there is no browser's id, as in a notebook.
        self._stand_in_owner = secrets.token_hex(8)

    def prepare(self, challenge: Challenge, class_code: str = "", day: str = "") -> Game:
        """Return a challenge's game, which is stored once a name is given."""
        game = self._store.begin(empty_game(challenge))
        self._offered[game] = Attempt(challenge.rounds, class_code, day)
        return game

    def seating_at(self, game: Game) -> ChallengeSeating | None:
        """Return the seating for a game that is a challenge, and None for any other."""
        fields = self._store.notes.attempt(game_id(game)).read()
        attempt = Attempt(**fields) if fields else self._offered.get(game)
        if attempt is None:
            return None
        return ChallengeSeating(game, attempt, partial(self._number, game, attempt))

    def count(self, challenge: Challenge) -> int:
        """Return how many tries at a challenge the visitor has begun."""
        return self._count_note(challenge).read() or 0

    def report(self, attempt: Attempt, entry: Entry) -> bool:
        """Put a try on its class's board, and say whether it has one. May raise `JournalError`."""
        journal = self._store.journal
        record = self._class_of(attempt)
        if journal is None or record is None:
            return False
        slot = f"{self._store.owner} {attempt.number}"
        record.keep_entry(journal, slot, entry_as_note(entry, attempt.joined))
        return True

    def _number(self, game: Game, attempt: Attempt) -> None:
        """Number a try as it begins, so that giving up on one does not hide it."""
        challenge = Challenge(game.rules, game.seed or 0, attempt.rounds)
        attempt.number = self.count(challenge) + 1
        attempt.joined = time.time()
        attempt.tag = zlib.crc32((self._store.owner or self._stand_in_owner).encode()) % _TAGS
        if self._is_board_full(attempt):
            attempt.class_code = ""
            self._tell(f"The board is full, at {MOST_STUDENTS}. Hand in your result code.")
        notes = self._store.notes
        self._count_note(challenge).keep(attempt.number)
        notes.attempt(game_id(game)).keep(asdict(attempt))
        if attempt.day:
            notes.todays_challenge.keep((attempt.day, game_id(game)))

    def _is_board_full(self, attempt: Attempt) -> bool:
        with suppress(JournalError):
            record = self._class_of(attempt)
            if self._store.journal and record:
                tags = {note["tag"] for note in record.entries(self._store.journal).values()}
                return len(tags - {attempt.tag}) >= MOST_STUDENTS
        return False

    def _class_of(self, attempt: Attempt) -> ClassRecord | None:
        if self._store.journal is None or not attempt.class_code:
            return None
        return ClassRecord.find(self._store.journal, attempt.class_code)

    def _count_note(self, challenge: Challenge) -> Note[int]:
        return self._store.notes.tries(_fingerprint(challenge.key))


def _fingerprint(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
