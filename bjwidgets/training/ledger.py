"""Each player's totals over a game, added up one round at a time."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final, NamedTuple

from bjwidgets.core import events as ev
from bjwidgets.core.history import Decision, History, Round
from bjwidgets.core.money import CENTS
from bjwidgets.core.seat import Seat

#: The most points that a curve of balances keeps, however long the game.
_MOST_POINTS: Final = 400


class Cause(Enum):
    """Why a balance changed between rounds."""

    REBUY = auto()
    RETURN = auto()


class Restart(NamedTuple):
    """A jump in a balance, after round `number`, that was neither won nor lost."""

    cause: Cause
    number: int
    from_cents: int
    to_cents: int


@dataclass
class Account:
    """One player's game, through any change of name or seat."""

    name: str
    rounds: int = 0
    #: How many hands were won (under 1), pushed (0) and lost (-1).
    hands: Counter[int] = field(default_factory=Counter)
    net_cents: int = 0
    rebuys: int = 0
    #: The sum of the opening bets, before any double or split.
    bet_cents: int = 0
    #: What the player's mistakes cost, on average.
    mistake_cents: int = 0
    #: Round numbers and balances in cents, thinned as the game grows. The last is always current.
    curve: list[tuple[int, int]] = field(default_factory=list)
    restarts: list[Restart] = field(default_factory=list)
    #: Why the next round that is added will start from a new balance, if it will.
    restarting: Cause | None = None
    #: The curve keeps one round in this many.
    _stride: int = 1

    def add(self, number: int, seat: Seat) -> None:
        """Count a round that this player took part in."""
        self._note_opening_balance(number, seat.cents - seat.net_cents)
        self._extend_curve(number, seat.cents)
        self.rounds += 1
        self.net_cents += seat.net_cents
        self.bet_cents += _opening_bet_cents(seat)
        self.hands.update(_sign(hand.net_cents) for hand in seat.hands)

    def causes(self, edge: float) -> tuple[int, int, int]:
        """Split the result into the cents due to the game's `edge`, to mistakes and to luck."""
        game = round(-edge * self.bet_cents)
        mistakes = -self.mistake_cents
        luck = self.net_cents - game - mistakes
        return game, mistakes, luck

    def _note_opening_balance(self, number: int, cents: int) -> None:
        """Start the curve, or record a jump in the balance since the player's last round."""
        if not self.curve:
            self.curve.append((number - 1, cents))
        elif self.restarting:
            _, last_cents = self.curve[-1]
            self.restarts.append(Restart(self.restarting, number - 1, last_cents, cents))
        self.restarting = None

    def _extend_curve(self, number: int, cents: int) -> None:
        """Add the balance after a round. When the curve is full, drop every other point."""
        if self.rounds % self._stride != 0:
            self.curve.pop()  # that point was kept only while it was the latest
        latest = (number, cents)
        self.curve.append(latest)
        if len(self.curve) > _MOST_POINTS:
            earlier = self.curve[:-1]
            self.curve = [*earlier[::2], latest]
            self._stride *= 2


def _opening_bet_cents(seat: Seat) -> int:
    first_hand = seat.hands[0]
    cents = first_hand.bet * CENTS
    if first_hand.is_doubled:
        return cents // 2
    return cents


def _sign(cents: int) -> int:
    if cents > 0:
        return 1
    if cents < 0:
        return -1
    return 0


class Ledger:
    """Every player's account, as it stood after the first `rounds` rounds of a history.

    `cost` gives the cents that a decision lost, which is 0 unless it was a mistake.
    """

    def __init__(self, history: History, cost: Callable[[Decision], int]) -> None:
        self._cost = cost
        self._unread: Iterator[Round] = iter(())
        self.history = history
        self.rounds = 0
        self._accounts: list[Account] = []
        self._seated: dict[int, Account] = {}

    @property
    def accounts(self) -> list[Account]:
        """Everyone who has played a round, those still seated first."""
        played = [account for account in self._accounts if account.rounds]
        return sorted(played, key=lambda account: not self._is_seated(account))

    def advance(self) -> None:
        """Add the next round of the history to the accounts."""
        round_ = next(self._unread, None)
        if round_ is None:  # more rounds have been played since the history was last read
            self._unread = self.history.rounds_from(self.rounds)
            round_ = next(self._unread)
        self._follow_players(round_)
        for seat in round_.seats:
            self._seated[seat.number].add(round_.number, seat)
        for decision in round_.decisions:
            decider = decision.view.seat
            if decider:
                self._seated[decider.number].mistake_cents += self._cost(decision)
        self.rounds += 1

    def _is_seated(self, account: Account) -> bool:
        return any(account is each for each in self._seated.values())

    def _follow_players(self, round_: Round) -> None:
        """Note who joined, left, bought chips or changed their name before a round was dealt."""
        for event in round_.events:
            match event:
                case ev.Joined(seat, name):
                    self._seated[seat] = self._account_for(name)
                case ev.Renamed(seat, name):
                    self._seated[seat].name = name
                case ev.Rebought(seat):
                    self._seated[seat].rebuys += 1
                    self._seated[seat].restarting = Cause.REBUY
                case ev.Left(seat):
                    del self._seated[seat]
                case ev.RoundStarted():
                    return

    def _account_for(self, name: str) -> Account:
        """Return the account of someone who sits down: their old one, if they have been here."""
        for account in self._accounts:
            if account.name == name:
                account.restarting = Cause.RETURN
                return account
        account = Account(name)
        self._accounts.append(account)
        return account
