"""A room: the code by which other browsers find a game, and what its host has set."""

import re
import secrets
from typing import Final, NamedTuple, Self

from bjwidgets.storage.journal import Journal

COUNTDOWNS: Final = (5, 15, 30, 60, 120)
USUAL_COUNTDOWN: Final = 30
#: No 0, 1, I, L or O, which are mistaken for each other. Twelve of these are 59 bits.
_LETTERS: Final = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH: Final = 12


class Room(NamedTuple):
    """`game` changes when the host starts a new one. `countdown` is in seconds."""

    code: str
    game: int
    host: str
    countdown: int = USUAL_COUNTDOWN

    @classmethod
    def create(
        cls, journal: Journal, game: int, host: str, countdown: int = USUAL_COUNTDOWN
    ) -> Self:
        """Give a game a new code."""
        code = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
        return cls(code, game, host, countdown).keep(journal)

    @classmethod
    def find(cls, journal: Journal, typed: str) -> Self | None:
        """Return the room with a code, typed in any case and with any spaces or dashes."""
        code = re.sub(r"[\s-]", "", typed).upper()
        fields = (
            journal.note(f"room {code}")
            if re.fullmatch(f"[{_LETTERS}]{{{_LENGTH}}}", code)
            else None
        )
        return cls(*fields) if fields else None

    @classmethod
    def of_game(cls, journal: Journal, game: int) -> Self | None:
        """Return the room in which a game is being played."""
        room = cls.find(journal, journal.note(f"code {game}") or "")
        return room if room and room.game == game else None

    def keep(self, journal: Journal) -> Self:
        """Store the room as it is here."""
        journal.keep_note(f"code {self.game}", self.code)
        journal.keep_note(f"room {self.code}", self)
        return self

    def close(self, journal: Journal) -> None:
        """Make the code stop working."""
        journal.keep_note(f"room {self.code}", None)
