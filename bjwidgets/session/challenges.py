"""A visitor's challenges: starting them, counting tries, and reporting to a class's board."""

import secrets
import time
import zlib
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Final
from weakref import WeakKeyDictionary

from bjwidgets.challenge.challenge import USUAL_ROUNDS, Challenge, Entry
from bjwidgets.core.errors import refuse
from bjwidgets.core.game import Game
from bjwidgets.core.rules import CASINO, VEGAS
from bjwidgets.core.waiting import NotYet
from bjwidgets.session.boards import MOST_STUDENTS, as_note
from bjwidgets.session.challenge_seating import Attempt, ChallengeSeating
from bjwidgets.session.new_games import empty_game
from bjwidgets.session.seating import Request
from bjwidgets.storage.class_record import ClassRecord
from bjwidgets.storage.journal import JournalError
from bjwidgets.storage.visitor import game_id

if TYPE_CHECKING:
    from bjwidgets.session.session import Session

_BEST_DAYS: Final = 5


class Challenges:
    """One session's challenges."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        #: The name to offer for the next one.
        self.name = ""
        #: The rules to go on with after one, for a visitor who has no ordinary game.
        self.usual_rules = CASINO
        #: The game that was left for the last one, unless a link led straight to it.
        self.came_from: int | None = None
        #: How far the visitor's clock is ahead of UTC, if the browser has said.
        self.utc_offset: timedelta | None = None
        #: Whether the teacher's board has every finished round of the one on show.
        self.is_on_board = False
        self._attempts = WeakKeyDictionary[Game, Attempt]()
        self._reported: Entry | None = None
        self._stand_in = secrets.token_hex(8)

    @property
    def current(self) -> ChallengeSeating | None:
        """The challenge on show, if the game is one."""
        seating = self._session.seating
        return seating if isinstance(seating, ChallengeSeating) else None

    def seating_at(self, game: Game) -> ChallengeSeating | None:
        """Return the seating for a game that is a challenge."""
        note = self._session.store.note(f"challenge {game_id(game)}")
        attempt = Attempt(**note) if note else self._attempts.get(game)
        if attempt is None:
            return None
        return ChallengeSeating(game, attempt, partial(self._count, game, attempt))

    def prepare(self, challenge: Challenge, class_code: str = "", day: str = "") -> Game:
        """Return a challenge's game, which is stored once a name is given."""
        game = self._session.store.begin(empty_game(challenge.rules, challenge.seed))
        self._attempts[game] = Attempt(challenge.rounds, class_code, day)
        return game

    def start_todays(self) -> None:
        """Go to the challenge that everyone has on this date, or back to it if it is unfinished."""
        refuse(self._session.why_not(Request.OPEN_GAME))
        now = datetime.now(UTC) + self.utc_offset if self.utc_offset is not None else None
        today, session = now.date() if now else date.today(), self._session
        day, game = session.store.note("today") or ("", 0)
        if day == str(today) and _listed(session).get(game, USUAL_ROUNDS) < USUAL_ROUNDS:
            session.reopen(game)
        else:
            challenge = Challenge.of(VEGAS, int(f"{today:%Y%m%d}"), USUAL_ROUNDS)
            self._offer(self.prepare(challenge, day=str(today)))

    def try_again(self) -> None:
        """Go to another try at the challenge on show."""
        if current := self.current:
            self.name, attempt = current.game.view().seats[0].name, current.attempt
            self._offer(self.prepare(current.challenge, attempt.class_code, attempt.day))

    def back_out(self) -> None:
        """Go back from a challenge that has not begun, which then counts as no try."""
        session, unbegun = self._session, game_id(self._session.game)
        if self.came_from in _listed(session):
            session.reopen(self.came_from)
        else:
            self.leave()
        if unbegun in _listed(session):  # a notebook lists even a game with no move
            session.delete(unbegun)

    def leave(self) -> None:
        """Go to the last ordinary game, or to a new one."""
        session = self._session
        for listing in session.other_games():
            if not session.store.note(f"challenge {listing.id}"):
                session.reopen(listing.id)
                return
        session.new_game(self.usual_rules)

    def tries(self, challenge: Challenge) -> int:
        """Return how many tries at a challenge the visitor has begun."""
        return self._session.store.note(_tries_key(challenge)) or 0

    def best_days(self) -> list[tuple[str, int]]:
        """Return dates and the cents that their first try's mistakes cost, the least first."""
        days = self._session.store.note("best days") or {}
        return sorted(sorted(days.items(), reverse=True), key=lambda day: day[1])[:_BEST_DAYS]

    def report(self) -> None:
        """Bring the class's board and the best days up to date with the challenge on show."""
        current, store = self.current, self._session.store
        if not current or not (entry := current.entry()) or entry == self._reported:
            return
        attempt, self.is_on_board = current.attempt, False
        try:
            if store.journal and (record := self._class(attempt)):
                key = f"{store.owner} {attempt.number}"
                record.keep_entry(store.journal, key, as_note(entry, attempt.joined))
                self.is_on_board = True
        except JournalError:
            return  # the next poll tries again
        if attempt.day and attempt.number == 1 and entry.is_finished:
            try:
                from bjwidgets.challenge.scorecard import score  # NumPy loads only now
            except NotYet:
                return  # the next poll tries again

            store.keep_note(
                "best days", dict([*self.best_days(), (attempt.day, score(entry).cost_cents)])
            )
        self._reported = entry

    def _offer(self, game: Game) -> None:
        self.came_from = game_id(self._session.game)
        self._session.show(game)

    def _class(self, attempt: Attempt) -> ClassRecord | None:
        journal = self._session.store.journal
        return (
            ClassRecord.find(journal, attempt.class_code)
            if journal and attempt.class_code
            else None
        )

    def _count(self, game: Game, attempt: Attempt) -> None:
        """Number a try as it begins, so that giving up on one does not hide it."""
        store, challenge = (
            self._session.store,
            Challenge(game.rules, game.seed or 0, attempt.rounds),
        )
        attempt.number, attempt.joined = self.tries(challenge) + 1, time.time()
        attempt.tag = zlib.crc32((store.owner or self._stand_in).encode()) & 0xFFFF
        with suppress(JournalError):
            if store.journal and (record := self._class(attempt)):
                others = {note["tag"] for note in record.entries(store.journal)} - {attempt.tag}
                if len(others) >= MOST_STUDENTS:
                    attempt.class_code = ""
                    self._session.tell(
                        f"The board is full, at {MOST_STUDENTS}. Hand in your result code."
                    )
        store.keep_note(_tries_key(challenge), attempt.number)
        store.keep_note(f"challenge {game_id(game)}", asdict(attempt))
        if attempt.day:
            store.keep_note("today", (attempt.day, game_id(game)))


def _listed(session: "Session") -> dict[int, int]:
    """Return the rounds played in each of the other games."""
    return {each.id: each.rounds for each in session.other_games()}


def _tries_key(challenge: Challenge) -> str:
    return f"tries {zlib.crc32(challenge.key.encode()):08x}"
