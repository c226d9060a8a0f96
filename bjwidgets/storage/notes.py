"""Every note that is kept beside the games: its key, and the kind of value that it holds.

The keys are stored, so they never change. A note whose key names a game's id, as "setup 123" does,
is deleted with that game.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from bjwidgets.storage.journal import Journal, JournalError

_Value = TypeVar("_Value")


class Shelf(Protocol):
    """Where notes are kept: the journal itself, or a visitor's `VisitorNotes`."""

    def note(self, key: str) -> Any:
        """Return the value under a key, or None."""

    def keep_note(self, key: str, value: object) -> None:
        """Keep a value under a key. None deletes it."""


@dataclass(frozen=True)
class Note(Generic[_Value]):
    """One note, which may or may not have been written yet."""

    shelf: Shelf
    key: str

    def read(self) -> _Value | None:
        """Return the note's value, or None if it has none."""
        value: _Value | None = self.shelf.note(self.key)
        return value

    def keep(self, value: _Value | None) -> None:
        """Give the note a value. None deletes it."""
        self.shelf.keep_note(self.key, value)


# A game's notes.


def setup_checksum(journal: Journal, game: int) -> Note[int]:
    """The CRC-32 of a game's rules, seed and stack, as they were first stored."""
    return Note(journal, f"setup {game}")


def practice_scores(journal: Journal, game: int, visitor: str) -> Note[dict[str, int]]:
    """The scores that a visitor has made in Practice during a game."""
    return Note(journal, f"progress {game} {visitor}")


def all_practice_scores(journal: Journal, visitor: str) -> dict[int, dict[str, int]]:
    """Return the value of each of a visitor's `practice_scores` notes, by game."""
    found = journal.notes(f"progress * {visitor}")
    return {int(key.split()[1]): scores for key, scores in found.items()}


# A room's notes.


def room(journal: Journal, code: str) -> Note[tuple[str, int, str, int]]:
    """A room's code, game, host and countdown."""
    return Note(journal, f"room {code}")


def room_code(journal: Journal, game: int) -> Note[str]:
    """The code of the room in which a game is played."""
    return Note(journal, f"code {game}")


def reservations(journal: Journal, game: int) -> Note[Sequence[Sequence[Any]]]:
    """The seats that were asked for during a shared game's round."""
    return Note(journal, f"waiting {game}")


def sharing(journal: Journal, game: int) -> Note[dict[str, Any]]:
    """The rest of a room's record, by the names of its fields."""
    return Note(journal, f"sharing {game}")


# A teacher's board's notes.


def board(journal: Journal, code: str) -> Note[dict[str, Any]]:
    """A board's teacher, challenge and settings."""
    return Note(journal, f"class {code}")


def all_boards(journal: Journal) -> list[dict[str, Any]]:
    """Return the value of every `board` note."""
    return list(journal.notes("class *").values())


def board_entry(journal: Journal, code: str, slot: str) -> Note[dict[str, Any]]:
    """One try on a board. Its `slot` tells it from the board's other tries."""
    return Note(journal, f"entry {code} {slot}")


def board_entries(journal: Journal, code: str) -> Mapping[str, dict[str, Any]]:
    """Return the value of each of a board's `board_entry` notes, by slot."""
    prefix = board_entry(journal, code, "").key
    found = journal.notes(f"{prefix}*")
    return {key.removeprefix(prefix): value for key, value in found.items()}


class VisitorNotes:
    """What is remembered for one visitor. Each of their keys ends in `owner`.

    None of these is worth stopping a game for, so reading or keeping one raises no `JournalError`.
    One that cannot be written is held in memory until `retry` succeeds.
    """

    def __init__(self, journal: Journal | None, owner: str) -> None:
        self._journal = journal
        self._owner = owner
        self._unsaved: dict[str, object] = {}

    @property
    def settings(self) -> Note[dict[str, str]]:
        """How the visitor likes the table."""
        return self._own("settings")

    @property
    def countdown(self) -> Note[int]:
        """The seconds for which the visitor's rooms wait for a player."""
        return self._own("countdown")

    @property
    def open_board(self) -> Note[str]:
        """The code of the board to open again after a reload."""
        return self._own("open board")

    @property
    def todays_challenge(self) -> Note[tuple[str, int]]:
        """The date of the last daily challenge that was begun, and its game."""
        return self._own("today")

    @property
    def best_days(self) -> Note[dict[str, int]]:
        """The cents that mistakes cost in the best daily challenges, by date."""
        return self._own("best days")

    @property
    def learning(self) -> Note[dict[str, Any]]:
        """The learner's record, and their decisions at the table that are yet to be judged."""
        return self._own("learning")

    @property
    def course(self) -> Note[dict[str, Any]]:
        """Where the visitor is in the course."""
        return self._own("course")

    def current_game(self, address: str) -> Note[int]:
        """The game that was last played at one of the page's addresses."""
        return self._own(f"current {address}")

    def links_game(self, address: str) -> Note[int]:
        """The game that an address asks for, once the visitor has left it for another."""
        return self._own(f"link {address}")

    def attempt(self, game: int) -> Note[dict[str, Any]]:
        """What makes a game a challenge: its rounds, its class and the number of the try."""
        return self._own(f"challenge {game}")

    def tries(self, challenge: str) -> Note[int]:
        """How many tries at a challenge have been begun in this browser."""
        return self._own(f"tries {challenge}")

    def named_tries(self, challenge: str) -> Note[dict[str, int]]:
        """How many of those tries were begun under each name, by a check sum of the name."""
        return self._own(f"named tries {challenge}")

    def left_game(self, address: str) -> Note[int]:
        """The ordinary game that was last left for a challenge, at one of the page's addresses."""
        return self._own(f"left {address}")

    def redirect_addresses(self, old_game: int, new_game: int) -> None:
        """Make every address that led to one game lead to another, or raise `JournalError`."""
        if self._journal:
            self._journal.replace_in_notes(self.current_game("*").key, old_game, new_game)

    def retry(self) -> None:
        """Write whatever could not be written before."""
        if self._journal is None:
            return
        with suppress(JournalError):
            for key, value in list(self._unsaved.items()):
                self._journal.keep_note(key, value)
                del self._unsaved[key]

    def note(self, key: str) -> Any:
        """Return the value under a key, or None if it has none or cannot be read."""
        if key in self._unsaved:
            return self._unsaved[key]
        if self._journal:
            with suppress(JournalError):
                return self._journal.note(key)
        return None

    def keep_note(self, key: str, value: object) -> None:
        """Keep a value under a key, and write it as soon as the journal allows."""
        self._unsaved[key] = value
        self.retry()

    def change_note(self, key: str, change: Callable[[Any], object]) -> None:
        """Keep what `change` makes of a value, with no other tab's change lost in between."""
        journal = self._journal
        if journal:
            with suppress(JournalError):
                journal.together(lambda: journal.keep_note(key, change(self.note(key))))
                self._unsaved.pop(key, None)
                return
        self._unsaved[key] = change(self.note(key))

    def _own(self, name: str) -> Note[Any]:
        return Note(self, f"{name} {self._owner}")
