"""What a room learns from who wrote each entry of its game, and when."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Final

from bjwidgets.core import events as ev
from bjwidgets.session.pace import SLOWNESS, pause
from bjwidgets.storage.journal import JournalEntry
from bjwidgets.storage.notation import read_events
from bjwidgets.storage.stored_game import StoredGame

_SLOWEST: Final = max(SLOWNESS.values())


@dataclass(eq=False)
class Sitting:
    """One player's time in a seat. `author` wrote entry number `entry`, which seated them."""

    name: str
    author: str
    entry: int
    last_bet: int
    is_bot: bool
    gain_cents: int = 0


class RoomLog:
    """An author is a column of the journal and no part of any event, so it reaches no page."""

    def __init__(self, game: StoredGame) -> None:
        self._game = game
        self._read = 0
        self.seated: dict[int, Sitting] = {}
        #: How many have sat in each seat so far.
        self.sittings = Counter[int]()
        #: When each seat that is ready for the next deal became so.
        self.ready_at: dict[int, float] = {}
        #: When someone last came into play, and the slowest screen will have shown every card.
        self.joined_at = self.shown_at = 0.0
        self._left: list[Sitting] = []
        self._sitting_out: set[int] = set()

    def follow(self) -> None:
        """Read the entries that the game has taken in since the last call."""
        game = self._game
        if self._read < game.saved.entries:
            entries = game.journal.entries(game.id, self._read)
            for _, entry in zip(range(self._read, game.saved.entries), entries, strict=False):
                self._read += 1
                events = read_events(entry.events)
                for event, following in zip_longest(events, events[1:]):
                    self._follow_seats(event, following, entry)
                    self._follow_bets(event, entry)
                if self._read > 1:  # the first may be a whole game from a file
                    seconds = _SLOWEST * sum(pause(*pair) for pair in pairwise(events))
                    if seconds or ev.Acted in map(type, events):
                        self.shown_at = entry.time + seconds

    def _follow_seats(
        self, event: ev.Event, following: ev.Event | None, entry: JournalEntry
    ) -> None:
        match event:
            case ev.Joined(seat, name):
                is_bot, bet = isinstance(following, ev.BotSeated), self._game.rules.min_bet
                sitting = Sitting(name, entry.author, self._read, bet, is_bot)
                sitting.gain_cents = self._gain_left_behind(sitting)
                self.seated[seat], self.joined_at = sitting, entry.time
                self.sittings[seat] += 1
            case ev.Renamed(seat, name):
                self.seated[seat].name = name
            case ev.Left(seat):
                self._keep_gain(self.seated.pop(seat))
                self.ready_at.pop(seat, None)
                self._sitting_out.discard(seat)
            case ev.HandSettled() | ev.InsuranceSettled():
                self.seated[event.seat].gain_cents += event.cents

    def _follow_bets(self, event: ev.Event, entry: JournalEntry) -> None:
        match event:
            case ev.BetPlaced(seat, dollars) | ev.BetOffered(seat, dollars) if dollars:
                self.seated[seat].last_bet = dollars
                if isinstance(event, ev.BetPlaced):
                    self.ready_at.setdefault(seat, entry.time)
                else:
                    self.ready_at.pop(seat, None)
                if seat in self._sitting_out:
                    self._sitting_out.remove(seat)
                    self.joined_at = entry.time
            case ev.BetPlaced(seat) | ev.TimedOut(seat):
                self.ready_at.pop(seat, None)
                self._sitting_out.add(seat)
            case ev.RoundStarted():
                self.ready_at.clear()

    def _keep_gain(self, leaver: Sitting) -> None:
        """Pass a result to another seat of the same browser, or else keep it for a return."""
        for other in self.seated.values():
            if other.author == leaver.author and not (other.is_bot or leaver.is_bot):
                other.gain_cents += leaver.gain_cents
                return
        self._left.append(leaver)

    def _gain_left_behind(self, newcomer: Sitting) -> int:
        """Hand back the result of whoever left with this name, or else from this browser."""
        found = [each for each in self._left if each.name.casefold() == newcomer.name.casefold()]
        if not (found or newcomer.is_bot):
            found = [e for e in self._left if e.author == newcomer.author and not e.is_bot]
        self._left = [each for each in self._left if each not in found]
        return sum(each.gain_cents for each in found)
