"""What a player at the table can know. Everyone but the table itself sees only this."""

from decimal import Decimal
from typing import NamedTuple

from bjwidgets import art
from bjwidgets.core import actions
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import DECK, HI_LO, Card
from bjwidgets.core.errors import hide_tuple_methods
from bjwidgets.core.hand import Hand, PlayerHand, wins_outright
from bjwidgets.core.hand_name import hand_name, players_hand_heading
from bjwidgets.core.money import UNLIMITED_CENTS, format_money
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat


class Turn(NamedTuple):
    """The decision that the table is waiting for."""

    seat: int
    hand: int
    insuring: bool = False


class View(NamedTuple):
    """A frozen picture of the table, without the hole card or the order of the shoe."""

    rules: Rules
    #: The occupied seats, from first base.
    seats: tuple[Seat, ...]
    #: The dealer's face-up cards.
    dealer: Hand
    up_card: Card | None
    hole_is_down: bool
    #: Counts of the aces, twos to nines and ten-values not yet seen, the hole card among them.
    unseen: tuple[int, ...]
    #: The number of the round on the felt; 0 before the first deal.
    round: int
    in_round: bool
    #: The seat in turn, and which of its hands.
    seat: Seat | None
    hand_index: int
    insuring: bool

    @property
    def turn(self) -> str | None:
        """The name of the player in turn."""
        return self.seat.name if self.seat else None

    @property
    def hand(self) -> PlayerHand | None:
        """The hand in turn."""
        if self.seat is None or not self.seat.hands:
            return None
        return self.seat.hands[self.hand_index]

    @property
    def balance(self) -> Decimal | None:
        """The dollars that the player in turn has, apart from those on the felt."""
        return self.seat.balance if self.seat else None

    @property
    def legal_actions(self) -> frozenset[Action]:
        """What the player in turn may do."""
        hand = self.hand
        if self.seat is None or hand is None or self.up_card is None:
            return frozenset()
        return actions.legal_actions(self.rules, self.seat, hand, self.insuring, self.up_card.value)

    @property
    def running_count(self) -> int:
        """The Hi-Lo count of the cards seen since the shuffle."""
        # A full shoe counts 0, so the seen cards count the opposite of the unseen.
        return -sum(tag * copies for tag, copies in zip(HI_LO, self.unseen, strict=True))

    @property
    def true_count(self) -> float:
        """The running count for each deck of unseen cards."""
        cards_unseen = max(sum(self.unseen), 1)  # an empty shoe must not divide by zero
        return self.running_count * len(DECK) / cards_unseen

    def why_not(self, action: Action | str) -> str:
        """Return why an action is not allowed now, or "" if it is."""
        chosen = actions.read_action(action)
        hand = self.hand
        if self.seat is None or hand is None or self.up_card is None:
            return str(actions.NO_TURN)
        return actions.why_not(
            chosen, self.rules, self.seat, hand, self.insuring, self.up_card.value
        )

    def is_turn_of(self, seat: Seat, hand_index: int) -> bool:
        """Say whether that hand of that seat is the one in turn."""
        return seat is self.seat and hand_index == self.hand_index

    def __repr__(self) -> str:
        lines = [self._dealers_line()]
        for seat in self.seats:
            lines += self._lines_of(seat)
        return "\n".join(lines)

    def _dealers_line(self) -> str:
        if not self.dealer:
            return "Dealer: no cards"
        if self.hole_is_down:
            return f"Dealer: ?? {self.dealer}"
        return f"Dealer: {self.dealer}"

    def _lines_of(self, seat: Seat) -> list[str]:
        """Return a line of text for each of a seat's hands, or one for its bet if it has none."""
        who = f"{seat.name} ({_balance_text(seat)})"
        if not seat.hands:
            bet = f"bets {format_money(seat.bet)}" if seat.bet else "no bet"
            return [f"{who}: {bet}"]
        lines = []
        for index, hand in enumerate(seat.hands):
            mark = " <- to play" if self.is_turn_of(seat, index) else ""
            charlie = ", a Charlie" if wins_outright(len(hand), hand.total, self.rules) else ""
            lines.append(f"{who}: {hand}{charlie}, {_stake_or_result(hand)}{mark}")
        return lines

    def _repr_svg_(self) -> str:
        rows = []
        for seat in self.seats:
            rows += self._rows_of(seat)
        return art.felt_svg(self._dealers_row(), rows, repr(self))

    def _dealers_row(self) -> art.FeltHand:
        cards = [card.svg() for card in self.dealer]
        if self.hole_is_down:
            cards.insert(0, art.back_svg())
        note = hand_name(self.dealer).capitalize() if self.dealer else ""
        return art.FeltHand("Dealer", cards, note, active=False)

    def _rows_of(self, seat: Seat) -> list[art.FeltHand]:
        """Return what to draw for each of a seat's hands, or its balance if it has none."""
        if not seat.hands:
            return [art.FeltHand(seat.name, [], _balance_text(seat), active=False)]
        rows = []
        for index, hand in enumerate(seat.hands):
            cards = [card.svg() for card in hand]
            note = f"{players_hand_heading(hand, self.rules)} · {_stake_or_result(hand)}"
            rows.append(art.FeltHand(seat.name, cards, note, active=self.is_turn_of(seat, index)))
        return rows


hide_tuple_methods(View, ". Use running_count or true_count.")


def _balance_text(seat: Seat) -> str:
    if seat.cents > UNLIMITED_CENTS // 2:
        return "unlimited money"
    return format_money(seat.balance)


def _stake_or_result(hand: PlayerHand) -> str:
    if hand.outcome is None:
        return f"bet {format_money(hand.bet)}"
    return f"{hand.outcome} {format_money(hand.net, signed=True)}"
