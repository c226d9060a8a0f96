"""The bots that come with the table, and how a stored game makes them again.

A stored game holds no code, only each bot's *kind*: "basic", "perfect", "dealer", or "counting"
followed by its ramp, system and index plays. These words never change. Any other bot is stored as
`CUSTOM`, and so is a subclass or a bot with a chart of its own, since no words could rebuild it.
"""

import math
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Final, NamedTuple

from bjwidgets.bots.bot import Bot
from bjwidgets.bots.ramps import RAMP, checked_ramp, read_ramp, units_at, write_ramp
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import IllegalMove, quoted
from bjwidgets.core.hand import dealer_hits
from bjwidgets.core.money import MOST_DOLLARS
from bjwidgets.core.numbers import plain
from bjwidgets.core.player import CUSTOM, Player
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.counting.index_play import INSURANCE_CELL, IndexPlay
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import HI_LO, RED_7, CountSystem, count_system

if TYPE_CHECKING:
    from bjwidgets.odds import Chart

#: When a counter who has no indices insures.
_USUAL_INSURANCE: Final = IndexPlay(*INSURANCE_CELL, at=3)
#: The words that may follow a stored counter's ramp, as in "rounding=nearest", and the version of
#: the save file that brought each.
_VERSION_OF_WORD: Final = {
    "tags": 2,
    "plays": 2,
    "system": 3,
    "decks_to": 3,
    "rounding": 3,
    "start": 3,
}
_VERSION_OF_MAPPED_RAMPS: Final = 2


class Counting(NamedTuple):
    """A counter's system, its indices if it has any, and when it insures."""

    system: CountSystem
    indices: Indices | None
    insurance: IndexPlay


class BasicBot(Bot):
    """Bets the minimum and plays by `chart`, or else by basic strategy for the table's rules."""

    def __init__(self, name: str = "Basic", chart: "Chart | None" = None) -> None:
        if not isinstance(plain(name), str):
            raise IllegalMove("A bot's name comes first, as text. Give a chart as chart=my_chart.")
        if chart is not None:
            from bjwidgets.odds.edge import checked_chart  # loads NumPy

            checked_chart(chart)
        super().__init__(name, self._by_chart)
        self.chart = chart

    @property
    def stored_kind(self) -> str:
        """The words from which a stored game can make this bot again."""
        if type(self) is not BasicBot or self.chart:
            return CUSTOM
        return "basic"

    def play(self, view: View) -> Action | str:
        """Return the chart's action for `view.hand`."""
        if self.chart:
            return self.chart.play(view)
        return super().play(view)

    @staticmethod  # a bound method would tie a copy of the bot to the original
    def _by_chart(view: View) -> Action:
        from bjwidgets.odds import chart_action  # loads NumPy

        return chart_action(view)


class CountingBot(BasicBot):
    """Bets by the count of a `system`, and plays by the chart except where its `indices` differ.

    `ramp` says how many minimum bets to stake. A mapping such as {0: 1, 2: 4} gives the bet from
    each count up, and the bot sits out below the lowest count or where the bet is 0. A sequence
    gives the bet below a count of 2, then at 2, at 3, and so on.

    If no `system` is given, it is that of the indices, or else Hi-Lo. A system may estimate the
    decks and round in another way than its indices were made for, and then plays by their numbers
    as they stand. With no indices the bot insures from a count of 3.
    """

    system: CountSystem = HI_LO
    indices: Indices | None = None

    def __init__(
        self,
        name: str = "Counter",
        chart: "Chart | None" = None,
        ramp: Iterable[int] | Mapping[int, int] | Mapping[str, int] = RAMP,
        *,
        system: str | Iterable[float] | CountSystem | None = None,
        indices: Indices | None = None,
    ) -> None:
        super().__init__(name, chart)
        self.ramp = checked_ramp(ramp)
        if system is None and indices is None:
            return  # the class's own stay, which a subclass may have replaced
        self.system = _agreed_system(system, indices)
        self.indices = indices
        if indices is not None and indices.system != self.system:
            self.indices = replace(indices, system=self.system)
        is_hi_lo = self.system.tags == HI_LO.tags and not self.system.chosen_start
        bets_by_default_ramp = ramp is RAMP and type(self).bet is CountingBot.bet
        if bets_by_default_ramp and not is_hi_lo:
            warnings.warn(
                f"{self.name} counts by {self.system!r} but has the default ramp, which is "
                "made for Hi-Lo's true count. Give it a ramp of its own: "
                "bj.simulate(rules, bot).best_ramp() finds one.",
                stacklevel=2,
            )

    @property
    def how_it_counts(self) -> Counting:
        """The system, the indices and the insurance play that the bot goes by.

        A subclass may use the names `system` and `indices` for things of its own, which are
        ignored here.
        """
        system = self.system if isinstance(self.system, CountSystem) else HI_LO
        if isinstance(self.indices, Indices):
            return Counting(system, self.indices, self.indices.insurance)
        return Counting(system, None, _USUAL_INSURANCE)

    @property
    def stored_kind(self) -> str:
        """The words from which a stored game can make this bot again."""
        if type(self) is not CountingBot or self.chart:
            return CUSTOM
        system, indices, _ = self.how_it_counts
        words = ["counting", *write_ramp(self.ramp), *_write_system(system)]
        if indices is not None:
            words.append(f"plays={indices.as_text()}")
        return " ".join(words)

    def bet(self, view: View) -> int:
        """Return the ramp's bet, cut to the limit and the balance."""
        count = math.floor(self.how_it_counts.system.count(view))
        wanted = self.bet_at(count, view.rules)
        if view.seat is None:
            return wanted
        return min(wanted, view.seat.top_bet(view.rules))

    def bet_at(self, count: int, rules: Rules) -> int:
        """Return the ramp's bet at a count, cut to the limit."""
        wanted = units_at(self.ramp, count) * rules.min_bet
        return min(wanted, rules.max_bet or MOST_DOLLARS)

    def play(self, view: View) -> Action | str:
        """Return the action for `view.hand` that the indices call for, or else the chart's."""
        system, indices, _ = self.how_it_counts
        if not indices or view.hand is None or view.up_card is None:
            return super().play(view)
        from bjwidgets.odds.edge import best_column  # loads NumPy

        up = view.up_card.value
        column = self.chart.column(up) if self.chart else best_column(view.rules, up)
        action, _ = indices.decide(column, up, view.hand, view.legal_actions, system.count(view))
        return action

    def insure(self, view: View) -> bool:
        """Say whether the count calls for insurance."""
        system, _, insurance = self.how_it_counts
        return insurance.applies(system.count(view))


class PerfectBot(Bot):
    """Bets the minimum, and makes the best play for the exact cards and shoe."""

    def __init__(self, name: str = "Perfect") -> None:
        super().__init__(name, _best, insure=_is_insuring_best)

    @property
    def stored_kind(self) -> str:
        """The words from which a stored game can make this bot again."""
        if type(self) is not PerfectBot:
            return CUSTOM
        return "perfect"


class DealerBot(Bot):
    """Bets the minimum, and hits or stands as the dealer would."""

    def __init__(self, name: str = "Copycat") -> None:
        super().__init__(name, _like_the_dealer)

    @property
    def stored_kind(self) -> str:
        """The words from which a stored game can make this bot again."""
        if type(self) is not DealerBot:
            return CUSTOM
        return "dealer"


_BY_KIND: Final[Mapping[str, Callable[[str], Bot]]] = {
    "basic": BasicBot,
    "perfect": PerfectBot,
    "dealer": DealerBot,
}


def built_in_bot(seat: Seat, rules: Rules) -> Player | None:
    """Make a seat's bot again from its stored kind. Return None if only its own code can."""
    if seat.bot in _BY_KIND:
        return _BY_KIND[seat.bot](seat.name)
    first, *words = seat.bot.split(" ")
    if first != "counting":
        return None
    try:
        return _stored_counter(seat.name, words, rules)
    except ValueError:
        return None  # the game still opens, with this seat waiting for its bot


def oldest_version_for_kind(kind: str) -> int:
    """Return the oldest version of the save file that can hold a bot's stored kind."""
    first, *words = kind.split(" ")
    if first != "counting":
        return 1
    versions = [_VERSION_OF_WORD[name] for name in _named_words(words)]
    if ":" in kind:
        versions.append(_VERSION_OF_MAPPED_RAMPS)
    return max(versions, default=1)


def _write_system(system: CountSystem) -> list[str]:
    """Return a system as it is stored. Whatever is as in plain Hi-Lo is left out."""
    words = []
    if system.name == RED_7.name:
        words.append("system=red7")  # its tags would not say where it starts
    elif system.tags != HI_LO.tags:
        words.append("tags=" + ",".join(map(str, system.tags)))
    return words + [f"{name}={value}" for name, value in system.written_options.items()]


def _named_words(words: list[str]) -> dict[str, str]:
    """Return the value of each word such as "start=-12", by its name."""
    parts = [word.partition("=") for word in words]
    return {name: value for name, _, value in parts if name in _VERSION_OF_WORD}


def _stored_counter(name: str, words: list[str], rules: Rules) -> CountingBot:
    """Make a counter from its ramp's words, which named words such as "tags=…" may follow."""
    options = _named_words(words)
    ramp_words = words[: len(words) - len(options)]
    system = count_system(
        options.get("system", options.get("tags", HI_LO)),
        decks_to=options.get("decks_to"),
        rounding=options.get("rounding"),
        start=options.get("start"),
    )
    indices = None
    if "plays" in options:
        indices = Indices.from_text(options["plays"], rules, system)
    return CountingBot(name, ramp=read_ramp(ramp_words), system=system, indices=indices)


def _agreed_system(
    system: str | Iterable[float] | CountSystem | None, indices: object
) -> CountSystem:
    """Return the system that a counter was given, or raise `ValueError` if it was given two."""
    if indices is None:
        return HI_LO if system is None else count_system(system)
    if not isinstance(indices, Indices):
        raise ValueError(
            f"indices must be such as bj.indices(rules).top(18), not {quoted(indices)}."
        )
    if system is None:
        return indices.system
    chosen = count_system(system)
    decks = indices.rules.decks
    # People round the same published indices in their own ways. With other tags or another start,
    # though, the numbers would mean something else.
    if chosen.tags != indices.system.tags or chosen.start(decks) != indices.system.start(decks):
        raise ValueError(
            f"These indices are for {indices.system!r}, and cannot be played by {chosen!r}. "
            "Make them with bj.indices(rules, system)."
        )
    return chosen


def _best(view: View) -> Action:
    from bjwidgets.odds import advise  # loads NumPy

    return advise(view).best


def _is_insuring_best(view: View) -> bool:
    return _best(view) is Action.INSURE


def _like_the_dealer(view: View) -> Action:
    hand = view.hand
    can_hit = Action.HIT in view.legal_actions
    if hand and can_hit and dealer_hits(hand.total, hand.is_soft, view.rules):
        return Action.HIT
    return Action.STAND
