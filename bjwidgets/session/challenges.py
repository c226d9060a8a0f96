"""Going into a challenge and out of it again, and keeping the best of the daily ones."""

from datetime import UTC, date, datetime, timedelta
from typing import Final

from bjwidgets.challenge.challenge import USUAL_ROUNDS, Challenge, Entry
from bjwidgets.core.errors import refuse
from bjwidgets.core.game import Game
from bjwidgets.core.rules import CASINO, VEGAS
from bjwidgets.core.setup import Setup
from bjwidgets.core.waiting import NotYet
from bjwidgets.session.challenge_seating import ChallengeSeating
from bjwidgets.session.seating import Request
from bjwidgets.session.stage import Stage
from bjwidgets.session.tries import Tries
from bjwidgets.storage.journal import JournalError
from bjwidgets.storage.visitor import Listing, VisitorStore, game_id

_BEST_DAYS: Final = 5


class Challenges:
    """What a visitor can do about challenges."""

    def __init__(self, stage: Stage, store: VisitorStore, tries: Tries) -> None:
        self._stage = stage
        self._store = store
        self._tries = tries
        #: The name to offer for the next one.
        self.name = ""
        #: The game to start after one, for a visitor who has no stored game to go back to.
        self.usual_game = Setup(CASINO)
        #: Where Cancel leads: the game, or earlier try, that was on show when this one was offered.
        #: It is None if a link led straight here.
        self.came_from: int | None = None
        #: How far the visitor's clock is ahead of UTC, if the browser has said.
        self.utc_offset: timedelta | None = None
        self._reported: Entry | None = None

    @property
    def current(self) -> ChallengeSeating | None:
        """The challenge on show, if the game is one."""
        return self._stage.challenge

    @property
    def is_on_board(self) -> bool:
        """Whether a teacher's board has every finished round of the challenge on show."""
        current = self.current
        if current is None:
            return False
        return self._tries.is_on_board(current.attempt, len(current.game.history))

    def note_leaving(self, next_game: Game) -> None:
        """Hear that the game on show is leaving. Remember it if a challenge is taking its place."""
        if self.current is None and self._stage.setup_of(next_game).rounds:
            self._store.notes.left_game(self._store.address).keep(game_id(self._stage.game))
            self.usual_game = self._stage.setup

    def start_todays(self) -> None:
        """Go to the challenge that everyone has on this date, or back to it if it is unfinished."""
        refuse(self._stage.why_not(Request.OPEN_GAME))
        today = self.local_date()
        last_day, last_game = self._store.notes.todays_challenge.read() or ("", None)
        begun = self._listed(last_game)
        if last_day == str(today) and begun and begun.rounds < USUAL_ROUNDS:
            self._stage.reopen(begun.id)
            return
        challenge = Challenge.of(VEGAS, seed=int(f"{today:%Y%m%d}"), rounds=USUAL_ROUNDS)
        self._offer(self._tries.prepare(challenge, day=str(today)))

    def try_again(self) -> None:
        """Go to another try at the challenge on show."""
        current = self.current
        if current is None:
            return
        self.name = current.game.view().seats[0].name
        attempt = current.attempt
        self._offer(self._tries.prepare(current.challenge, attempt.class_code, attempt.day))

    def back_out(self) -> None:
        """Go back from a challenge that has not begun, which then counts as no try."""
        unbegun = game_id(self._stage.game)
        earlier = self._listed(self.came_from)
        if earlier:
            self._stage.reopen(earlier.id)
        else:
            self.leave()
        if self._listed(unbegun):  # a notebook lists even a game with no move
            self._store.delete(unbegun)

    def leave(self) -> None:
        """Go back to the game that was left. If a link led here, go to the last ordinary one."""
        left = self._store.notes.left_game(self._store.address).read()
        for listing in self._stage.other_games():
            is_ordinary = listing.setup is not None and not listing.setup.rounds
            if listing.id == left or (left is None and is_ordinary):
                self._stage.reopen(listing.id)
                return
        self._stage.start(self.usual_game)  # a game with no move is not stored

    def tries(self, challenge: Challenge, name: str = "") -> int:
        """Return how many tries at a challenge this browser has begun, under a name or any."""
        return self._tries.count(challenge, name)

    def best_days(self) -> list[tuple[str, int]]:
        """Return dates and the cents that their first try's mistakes cost, the least first."""
        cents_by_day = self._store.notes.best_days.read() or {}
        latest_first = sorted(cents_by_day, reverse=True)  # which settles a tie
        cheapest_first = sorted(latest_first, key=lambda day: cents_by_day[day])
        return [(day, cents_by_day[day]) for day in cheapest_first[:_BEST_DAYS]]

    def report(self) -> None:
        """Bring the class's board and the best days up to date with the challenge on show."""
        current = self.current
        entry = current.entry() if current else None
        if current is None or entry is None or entry == self._reported:
            return
        attempt = current.attempt
        try:
            self._tries.report(attempt, entry)
            if attempt.day and attempt.number_in_browser == 1 and entry.is_finished:
                self._keep_days_score(attempt.day, entry)
        except (JournalError, NotYet):
            return  # the journal or the odds cannot be had just now, so the next poll tries again
        self._reported = entry

    def _keep_days_score(self, day: str, entry: Entry) -> None:
        from bjwidgets.challenge.scorecard import score  # NumPy loads only now

        cents_by_day = dict(self.best_days())
        cents_by_day[day] = score(entry).cost_cents
        self._store.notes.best_days.keep(cents_by_day)

    def local_date(self) -> date:
        """Return the date where the visitor is."""
        if self.utc_offset is None:
            return date.today()
        return (datetime.now(UTC) + self.utc_offset).date()

    def _offer(self, game: Game) -> None:
        self.came_from = game_id(self._stage.game)
        self._stage.show(game)

    def _listed(self, game: int | None) -> Listing | None:
        return next((each for each in self._stage.other_games() if each.id == game), None)
