"""What a room learns from who wrote each entry of its game, and when."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest
from typing import Final

from bjwidgets.core import events as ev
from bjwidgets.session.pace import SLOWNESS, pause
from bjwidgets.storage.journal import JournalEntry
from bjwidgets.storage.notation import read_events
from bjwidgets.storage.stored_game import StoredGame

_SLOWEST: Final = max(SLOWNESS.values())


@dataclass(eq=False)
class Sitting:
    """One player's time in a seat."""

    name: str
    #: The visitor who seated them.
    author: str
    #: The number of the journal's entry that seated them.
    entry: int
    #: The last bet that was not 0, which is offered again after sitting out.
    last_bet: int
    is_bot: bool
    gain_cents: int = 0


class RoomLog:
    """Who holds each seat, what they have won, and the times from which the countdown runs.

    It is read from the journal, because no event says who gave its command. That way a visitor's
    id never reaches another's page, or a save file.
    """

    def __init__(self, game: StoredGame) -> None:
        #: Who is in each seat now, by its number.
        self.seated: dict[int, Sitting] = {}
        #: How many have sat in each seat so far.
        self.sittings = Counter[int]()
        #: When each seat that is ready for the next deal became so.
        self.ready_at: dict[int, float] = {}
        #: When someone last sat down, or came back from sitting out.
        self.joined_at = 0.0
        #: When the slowest screen will have shown the last move.
        self.shown_at = 0.0
        self._game = game
        self._entries_read = 0
        #: The players who have left, and whose gain is kept for their return.
        self._leavers: list[Sitting] = []
        self._sitting_out: set[int] = set()

    def follow(self) -> None:
        """Read the entries that the game has taken in since the last call."""
        game = self._game
        unread = game.saved.entries - self._entries_read
        if unread <= 0:
            return
        # The journal may hold still more, which the game itself has yet to take in.
        entries = game.journal.entries(game.id, self._entries_read)
        for entry in islice(entries, unread):
            self._entries_read += 1
            events = read_events(entry.events)
            for event, following in zip_longest(events, events[1:]):
                self._follow_seats(event, following, entry)
                self._follow_bets(event, entry)
            if self._entries_read > 1:  # the first may be a whole game from a file, never shown
                self._follow_screens(events, entry)

    def _follow_seats(
        self, event: ev.Event, following: ev.Event | None, entry: JournalEntry
    ) -> None:
        match event:
            case ev.Joined(seat, name):
                sitting = Sitting(
                    name=name,
                    author=entry.author,
                    entry=self._entries_read,
                    last_bet=self._game.rules.min_bet,
                    is_bot=isinstance(following, ev.BotSeated),
                )
                sitting.gain_cents = self._take_back_gain(sitting)
                self.seated[seat] = sitting
                self.sittings[seat] += 1
                self.joined_at = entry.time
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
            case ev.BetPlaced(seat, 0) | ev.TimedOut(seat):
                self.ready_at.pop(seat, None)
                self._sitting_out.add(seat)
            case ev.RoundStarted():
                self.ready_at.clear()

    def _follow_screens(self, events: list[ev.Event], entry: JournalEntry) -> None:
        """Note when a deal or a decision will have been shown at the slowest pace."""
        seconds = sum(pause(shown, coming) for shown, coming in pairwise(events))
        has_decision = any(isinstance(event, ev.Acted) for event in events)
        if seconds or has_decision:
            self.shown_at = entry.time + _SLOWEST * seconds

    def _keep_gain(self, leaver: Sitting) -> None:
        """Pass a leaver's gain to another seat of the same browser, or keep it for their return."""
        for other in self.seated.values():
            if _are_people_at_one_browser(other, leaver):
                other.gain_cents += leaver.gain_cents
                return
        self._leavers.append(leaver)

    def _take_back_gain(self, newcomer: Sitting) -> int:
        """Return the gain of whoever left with this name, or else of those from this browser."""
        name = newcomer.name.casefold()
        returning = [each for each in self._leavers if each.name.casefold() == name]
        if not returning:
            returning = [
                each for each in self._leavers if _are_people_at_one_browser(each, newcomer)
            ]
        self._leavers = [each for each in self._leavers if each not in returning]
        return sum(each.gain_cents for each in returning)


def _are_people_at_one_browser(one: Sitting, other: Sitting) -> bool:
    return one.author == other.author and not one.is_bot and not other.is_bot
