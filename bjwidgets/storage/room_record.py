"""What the journal keeps about a room. The rules of one are in `session.room`."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple, Self

from bjwidgets.storage.journal import Journal

#: No 0, 1, I, L or O, which are mistaken for each other. Twelve of these are 59 bits.
_LETTERS: Final = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH: Final = 12


def new_code() -> str:
    """Return a code that nobody can guess."""
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def read_join_code(typed: str) -> str:
    """Return a code typed in any case and with any spaces or dashes, or "" if it cannot be one."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if re.fullmatch(f"[{_LETTERS}]{{{_LENGTH}}}", code) else ""


class Reservation(NamedTuple):
    """A seat asked for during a round. `sitting` is how many had sat in that seat before."""

    seat: int
    name: str
    visitor: str
    time: float
    sitting: int


@dataclass(frozen=True)
class RoomRecord:
    """`game` changes when the host starts a new one. `countdown` is in seconds."""

    code: str
    game: int
    host: str
    countdown: int
    reservations: tuple[Reservation, ...] = ()
    #: Seats taken in the game's first so many entries are the host's, whoever took them.
    shared_after: int = 0
    #: No countdown starts before this time.
    clock_from: float = 0
    #: Visitors who sit out, and have asked to play again when the round ends.
    rejoining: tuple[str, ...] = ()
    #: What each visitor has yet to be told.
    news: Mapping[str, list[str]] = field(default_factory=dict)

    @classmethod
    def find(cls, journal: Journal, code: str) -> Self | None:
        """Return the room with a code."""
        if not (stored := journal.note(f"room {code}")):
            return None
        _, game, host, countdown = stored
        waiting = tuple(map(Reservation._make, journal.note(f"waiting {game}") or ()))
        rest = journal.note(f"sharing {game}") or {}
        rest["rejoining"] = tuple(rest.get("rejoining", ()))
        return cls(code, game, host, countdown, waiting, **rest)

    @classmethod
    def of_game(cls, journal: Journal, game: int) -> Self | None:
        """Return the room in which a game is being played."""
        code = journal.note(f"code {game}")
        room = cls.find(journal, code) if code else None
        return room if room and room.game == game else None

    def keep(self, journal: Journal) -> None:
        """Within `Journal.together`, store the room as it is here."""
        for key, value in self._notes().items():
            journal.keep_note(key, value or None)

    def forget(self, journal: Journal) -> None:
        """Within `Journal.together`, make the code stop working."""
        for key in self._notes():
            journal.keep_note(key, None)

    def _notes(self) -> dict[str, object]:
        rest = ("shared_after", "clock_from", "rejoining", "news")
        return {
            f"room {self.code}": [self.code, self.game, self.host, self.countdown],
            f"code {self.game}": self.code,
            f"waiting {self.game}": self.reservations,
            f"sharing {self.game}": {name: getattr(self, name) for name in rest},
        }
