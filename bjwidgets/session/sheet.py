"""A game as a row for each hand: a DataFrame, or CSV for a spreadsheet."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Final, NamedTuple

from bjwidgets.core.errors import needs_lab
from bjwidgets.core.history import Decision, History, Round
from bjwidgets.core.money import to_dollars
from bjwidgets.core.seat import Seat
from bjwidgets.core.table import Table, game_of
from bjwidgets.storage.csv_text import CsvText, as_text
from bjwidgets.storage.stored_game import up_to_date

if TYPE_CHECKING:
    import pandas as pd

_MONEY_COLUMNS: Final = ("net", "insurance_net", "balance", "mistake_cost")


class SheetRow(NamedTuple):
    """One hand. A seat's insurance is on its first hand, and `balance` is after the round.

    `mistakes` are judged by the chart, and `mistake_cost` is the dollars that they lose on average.
    """

    round: int
    seat: int
    player: str
    hand: int
    cards: str
    total: int
    decisions: str
    dealer_cards: str
    dealer_total: int
    bet: int
    outcome: str
    net: Decimal
    insurance_net: Decimal
    balance: Decimal
    mistakes: int
    mistake_cost: Decimal


def rows(round_: Round) -> Iterator[SheetRow]:
    """Yield the hands of a round, from first base."""
    for seat in round_.seats:
        for index in range(len(seat.hands)):
            yield _row(round_, seat, index)


def _row(round_: Round, seat: Seat, index: int) -> SheetRow:
    hand = seat.hands[index]
    decisions = [
        decision
        for decision in round_.decisions
        if decision.view.turn == seat.name and decision.view.hand_index == index
    ]
    costs = _costs_of_mistakes(decisions)
    insurance_cents = seat.insurance_net_cents if index == 0 else 0
    return SheetRow(
        round=round_.number,
        seat=seat.number,
        player=seat.name,
        hand=index + 1,
        cards=" ".join(map(str, hand)),
        total=hand.total,
        decisions=" ".join(decision.action for decision in decisions),
        dealer_cards=" ".join(map(str, round_.dealer)),
        dealer_total=round_.dealer.total,
        bet=hand.bet,
        outcome=str(hand.outcome),
        net=hand.net,
        insurance_net=to_dollars(insurance_cents),
        balance=seat.balance,
        mistakes=len(costs),
        mistake_cost=to_dollars(sum(costs)),
    )


def _costs_of_mistakes(decisions: list[Decision]) -> list[int]:
    """Return the cents that each mistake among some decisions loses on average."""
    from bjwidgets.training import judge  # it loads NumPy, which the page starts without

    costs = [judge.cost_cents(decision, is_exact=False) for decision in decisions]
    return [cents for cents in costs if cents]


def to_dataframe(table: Table) -> "pd.DataFrame":
    """Return a row for each finished hand. Dollars are floats here, so that they can be plotted."""
    history = up_to_date(game_of(table, "to_dataframe")).history
    with needs_lab("to_dataframe"):
        import pandas as pd  # loaded late, since it is heavy and may not be installed
    hands = [row for round_ in history for row in rows(round_)]
    frame = pd.DataFrame(hands, columns=list(SheetRow._fields))
    return frame.astype(dict.fromkeys(_MONEY_COLUMNS, float))


class CsvFile:
    """The same rows as CSV, written a round at a time, as judging a long game takes a while.

    It holds the rounds that had finished when it was made.
    """

    def __init__(self, history: History) -> None:
        self.rounds = len(history)
        #: How many of those rounds have been written so far.
        self.written = 0
        self._unread = islice(history, self.rounds)
        self._text = CsvText(SheetRow._fields)

    def advance(self) -> bool:
        """Write the next round, and say whether that was all."""
        round_ = next(self._unread, None)
        if round_ is not None:
            hands = (row._replace(player=as_text(row.player)) for row in rows(round_))
            self._text.add(hands)
            self.written += 1
        return self.written == self.rounds

    def to_bytes(self) -> bytes:
        """Return the whole file, with the byte-order mark that tells Excel it is UTF-8."""
        while not self.advance():
            pass
        return self._text.to_bytes()
