"""What the journal keeps about a room, and the code by which guests find it."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Final, NamedTuple, Self

from bjwidgets.storage import notes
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
    if len(code) == _LENGTH and all(letter in _LETTERS for letter in code):
        return code
    return ""


class News(StrEnum):
    """What can happen to a visitor while they are away. The values are stored."""

    SEAT_FREED = "seat_freed"
    NEW_GAME = "new_game"
    NEW_GAME_WITHOUT_SEAT = "new_game_without_seat"


#: Earlier releases stored the news as these sentences.
_NEWS_BY_OLD_SENTENCE: Final = {
    "The host has freed your seat.": News.SEAT_FREED,
    "The host has started a new game.": News.NEW_GAME,
    "The host has started a new game. It has no seat for you.": News.NEW_GAME_WITHOUT_SEAT,
}


def _read_news(stored: Sequence[str]) -> list[News]:
    """Return one visitor's news. A kind that only a later release knows is left out."""
    known = {**_NEWS_BY_OLD_SENTENCE, **{news.value: news for news in News}}
    return [known[word] for word in stored if word in known]


class Reservation(NamedTuple):
    """A seat that was asked for during a round."""

    seat: int
    name: str
    visitor: str
    time: float
    #: How many players had sat in that seat by then. When one more has, the reservation is over.
    sitting: int


@dataclass(frozen=True)
class RoomRecord:
    """Everything about a room that is no event of its game."""

    code: str
    #: The id of the game, which changes when the host starts a new one.
    game: int
    host: str
    #: The seconds for which the room waits for a player.
    countdown: int
    reservations: tuple[Reservation, ...] = ()
    #: How many entries the game had when it was shared. Seats taken in those are the host's.
    shared_after: int = 0
    #: No countdown starts before this time.
    clock_from: float = 0
    #: Visitors who sit out, and have asked to play again when the round ends.
    rejoining: tuple[str, ...] = ()
    #: What each visitor has yet to be told.
    news: Mapping[str, list[News]] = field(default_factory=dict)

    @classmethod
    def find(cls, journal: Journal, code: str) -> Self | None:
        """Return the room with a code, if there is one."""
        room = notes.room(journal, code).read()
        if not room:
            return None
        _code, game, host, countdown = room
        waiting = notes.reservations(journal, game).read() or ()
        reservations = tuple(Reservation(*fields) for fields in waiting)
        sharing = notes.sharing(journal, game).read() or {}
        sharing["rejoining"] = tuple(sharing.get("rejoining", ()))  # JSON made a list of it
        stored_news = sharing.get("news", {})
        sharing["news"] = {visitor: _read_news(each) for visitor, each in stored_news.items()}
        return cls(code, game, host, countdown, reservations, **sharing)

    @classmethod
    def of_game(cls, journal: Journal, game: int) -> Self | None:
        """Return the room in which a game is being played, if there is one."""
        code = notes.room_code(journal, game).read()
        if not code:
            return None
        room = cls.find(journal, code)
        if room is None or room.game != game:
            return None
        return room

    def keep(self, journal: Journal) -> None:
        """Store the room as it is here. Call it within `Journal.together`."""
        sharing = {
            "shared_after": self.shared_after,
            "clock_from": self.clock_from,
            "rejoining": self.rejoining,
            "news": self.news,
        }
        notes.room(journal, self.code).keep((self.code, self.game, self.host, self.countdown))
        notes.room_code(journal, self.game).keep(self.code)
        notes.reservations(journal, self.game).keep(self.reservations or None)
        notes.sharing(journal, self.game).keep(sharing)

    def forget(self, journal: Journal) -> None:
        """Delete the room, so that its code stops working. Call it within `Journal.together`."""
        notes.room(journal, self.code).keep(None)
        notes.room_code(journal, self.game).keep(None)
        notes.reservations(journal, self.game).keep(None)
        notes.sharing(journal, self.game).keep(None)

    def with_news(self, visitor: str, news: News) -> Self:
        """Return the record with some news for a visitor, unless they have it already."""
        untold = self.news.get(visitor, [])
        if news in untold:
            return self
        return replace(self, news={**self.news, visitor: [*untold, news]})

    def without_news(self, visitor: str, seen: Sequence[News]) -> Self:
        """Return the record without the news that a visitor has seen."""
        news = dict(self.news)
        news[visitor] = [each for each in news.get(visitor, ()) if each not in seen]
        if not news[visitor]:
            del news[visitor]
        return replace(self, news=news)
