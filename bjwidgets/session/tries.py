"""A visitor's tries at challenges: numbering them, and reporting each to its class's board."""

import secrets
import time
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any, Final
from weakref import WeakKeyDictionary

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.core.game import Game
from bjwidgets.core.setup import Setup
from bjwidgets.locale import Words, phrase
from bjwidgets.session.board import entry_as_note, live_students
from bjwidgets.session.challenge_seating import Attempt, ChallengeSeating
from bjwidgets.session.new_games import empty_game
from bjwidgets.storage.class_record import ClassRecord
from bjwidgets.storage.journal import JournalError
from bjwidgets.storage.notes import Note
from bjwidgets.storage.visitor import VisitorStore, as_stored, game_id

MOST_STUDENTS: Final = 100
#: A result code has two bytes for the browser's tag.
_TAGS: Final = 2**16


class Tries:
    """Knows which of the visitor's games are challenges. `tell` gives the visitor news."""

    def __init__(self, store: VisitorStore, tell: Callable[[Words], None]) -> None:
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
        return ChallengeSeating(game, attempt, partial(self._begin, game, attempt))

    def count(self, challenge: Challenge, name: str = "") -> int:
        """Return how many tries at a challenge this browser has begun, under a name or under any.

        Classmates who take turns at one computer have different names, so each has a first try.
        """
        in_all = self._count_note(challenge).read() or 0
        if not name:
            return in_all
        by_name = self._names_note(challenge).read() or {}
        nameless = in_all - sum(by_name.values())  # earlier releases did not note the names
        return nameless + by_name.get(_fingerprint(name.casefold()), 0)

    def report(self, attempt: Attempt, entry: Entry) -> None:
        """Put a try on its class's board, if it has one. This may raise `JournalError`."""
        journal = self._store.journal
        record = self._class_of(attempt)
        if journal and record:
            record.keep_entry(journal, self._slot(attempt), entry_as_note(entry, attempt.joined))

    def is_on_board(self, attempt: Attempt, rounds: int) -> bool:
        """Say whether a class's board holds a try, with so many finished rounds."""
        with suppress(JournalError):
            record = self._class_of(attempt)
            if self._store.journal and record:
                note = record.entry(self._store.journal, self._slot(attempt))
                return note is not None and note["rounds"] == rounds
        return False

    def _begin(self, game: Game, attempt: Attempt, name: str, sit_down: Callable[[], None]) -> None:
        """Number a try as its player sits down, so that giving up on one does not hide it."""
        challenge = Challenge.from_setup(Setup(game.rules, game.seed, attempt.rounds))
        attempt.number = self.count(challenge, name) + 1
        in_browser = self.count(challenge) + 1
        attempt.serial = 0 if in_browser == attempt.number else in_browser
        attempt.joined = time.time()
        attempt.tag = zlib.crc32((self._store.owner or self._stand_in_owner).encode()) % _TAGS
        if self._is_board_full(attempt, name):
            attempt.class_code = ""
            self._tell(
                phrase(
                    "The board is full, at {most}. Hand in your result code.", most=MOST_STUDENTS
                )
            )

        notes = self._notes_of_a_try(game, attempt, challenge, name)
        # They go in the same write as the game's first move. A kill then leaves all or nothing,
        # and never a try that is counted but cannot be played.
        stored = as_stored(game)
        if stored:
            stored.first_notes.update({note.key: value for note, value in notes})
        sit_down()
        for note, value in notes:  # they must count even if the game is not being saved
            note.keep(value)

    def _notes_of_a_try(
        self, game: Game, attempt: Attempt, challenge: Challenge, name: str
    ) -> list[tuple[Note[Any], object]]:
        """Return each note that a new try changes, with its new value."""
        by_name = Counter(self._names_note(challenge).read() or {})
        by_name[_fingerprint(name.casefold())] += 1
        fields = asdict(attempt)
        if not attempt.serial:
            del fields["serial"]
        notes: list[tuple[Note[Any], object]] = [
            (self._count_note(challenge), attempt.number_in_browser),
            (self._names_note(challenge), dict(by_name)),
            (self._store.notes.attempt(game_id(game)), fields),
        ]
        if attempt.day:
            notes.append((self._store.notes.todays_challenge, (attempt.day, game_id(game))))
        return notes

    def _is_board_full(self, attempt: Attempt, name: str) -> bool:
        """Say whether other students hold all of the board's live places."""
        with suppress(JournalError):
            record = self._class_of(attempt)
            if self._store.journal and record:
                person = (name.casefold(), attempt.tag)
                others = live_students(self._store.journal, record) - {person}
                return len(others) >= MOST_STUDENTS
        return False

    def _slot(self, attempt: Attempt) -> str:
        return f"{self._store.owner} {attempt.number_in_browser}"

    def _class_of(self, attempt: Attempt) -> ClassRecord | None:
        if self._store.journal is None or not attempt.class_code:
            return None
        return ClassRecord.find(self._store.journal, attempt.class_code)

    def _count_note(self, challenge: Challenge) -> Note[int]:
        return self._store.notes.tries(_fingerprint(challenge.key))

    def _names_note(self, challenge: Challenge) -> Note[dict[str, int]]:
        return self._store.notes.named_tries(_fingerprint(challenge.key))


def _fingerprint(text: str) -> str:
    """Return a short stand-in for a text. These notes outlive a game, so they hold no name."""
    return f"{zlib.crc32(text.encode()):08x}"
