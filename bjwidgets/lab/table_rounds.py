"""Plays a simulation's rounds at a real table, where a bot's own code can run."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from decimal import Decimal
from typing import Final, NamedTuple

import numpy as np

from bjwidgets.core.errors import refuse
from bjwidgets.core.player import Player, allowed_bet, wished_bet
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.lab.bare_table import BareTable
from bjwidgets.lab.count_range import system_of, tallied_counts
from bjwidgets.lab.faults import BotFailure, Fault
from bjwidgets.lab.shuffling import BLOCK, SimulationShoe, block_key
from bjwidgets.lab.tally import BATCH, CENTS_IN_A_TENTH, Kind, Piece, Pieces

#: A bet of more dollars than this is refused, whatever the table's maximum.
_ABSURD_BET: Final = 10**14
_BET_TOO_LARGE: Final = (
    f"It bet over ${_ABSURD_BET:,}. "
    "A bet cannot be a share of view.balance, which in a simulation is unlimited. "
    "Bet a share of a fixed sum, and ask result.risk_of_ruin(bankroll) whether that would last."
)


class Job(NamedTuple):
    """What every bot in a simulation is to play."""

    rules: Rules
    rounds: int
    seed: int
    #: How many players sit before the bot.
    others: int
    #: Says whether the user has asked to stop early.
    is_stopped: Callable[[], bool]
    #: Entered for each round at a real table. In a contest, it ends a round that takes too long.
    clock: AbstractContextManager[None]


def play_at_table(job: Job, bot: Player) -> Pieces:
    """Yield the bot's rounds, a batch at a time. Raise `BotFailure` if the bot fails."""
    shoe = SimulationShoe(job.rules.decks)
    table = BareTable(job.rules, bot, shoe, job.others)
    counts = tallied_counts(bot, job.rules)
    for start in range(0, job.rounds, BATCH):
        if start % BLOCK == 0:
            shoe.start_block(block_key(job.seed, start // BLOCK))
            table.dealer.shuffle(without=[])
        kinds = []
        shoes_before = shoe.shoes_begun
        for _ in range(min(BATCH, job.rounds - start)):
            kinds.append(_timed_round(job, table, bot, counts))
            if job.is_stopped():
                break
        cents = [CENTS_IN_A_TENTH * tenths * bet for _, bet, tenths in kinds]
        yield Piece.of(np.array(cents, np.int64), Counter(kinds), shoe.shoes_begun - shoes_before)


def _timed_round(job: Job, table: BareTable, bot: Player, counts: range) -> Kind:
    """Play a round on the job's clock, and catch the faults that a table lets through."""
    try:
        with job.clock:
            return _play_round(table, bot, counts)
    except Exception:
        raise  # this is a BotFailure already, or else a bug of our own
    except BaseException as error:  # such as sys.exit(), or a contest's Foul
        if isinstance(error, KeyboardInterrupt) and job.is_stopped():
            # This is the user's second interrupt, and no fault of the bot's.
            error.add_note(f"The bot {bot.name} was playing.")
            raise
        raise BotFailure(Fault(error, table.state.view())) from None


def _play_round(table: BareTable, bot: Player, counts: range) -> Kind:
    view = table.state.view()
    bet = _ask_bet(table, bot, view)
    stake = bet or view.rules.min_bet
    # `start_round` plays the whole round, since every seat is a bot's.
    if bet or not table.others:
        # Alone, a bot that sits out plays a hand for nothing, or the cards would never move.
        table.start_round(stake)
        counted_seat = table.own_seat
    else:
        # It is dealt no hand, and its neighbour's result shows what this count was worth.
        table.start_round(0)
        counted_seat = table.state.seats[table.others]
    tenths = counted_seat.net_cents // (CENTS_IN_A_TENTH * stake)
    count = math.floor(system_of(bot).count(view))
    tallied_count = min(max(count, counts[0]), counts[-1])
    return tallied_count, bet, tenths


def _ask_bet(table: BareTable, bot: Player, view: View) -> int:
    """Return the dollars that the bot bets, or 0 if it sits the round out."""
    try:
        wish = wished_bet(bot, view, table.own_seat)
        if isinstance(wish, int | float | Decimal) and _ABSURD_BET < float(wish) < math.inf:
            refuse(_BET_TOO_LARGE)
        return allowed_bet(wish, table.own_seat, view.rules)
    except Exception as error:
        table.bot_failed(table.own_seat.number, error, view)
