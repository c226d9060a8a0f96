"""Finds the chart that a bot plays by, by dealing it a hand for each cell."""

import warnings
from typing import TYPE_CHECKING, Final

from bjwidgets.bots import BasicBot, CountingBot, DealerBot
from bjwidgets.charts.column import CODES, Column
from bjwidgets.charts.rows import ROWS, Row, value_name
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE
from bjwidgets.core.errors import needs_lab
from bjwidgets.core.hand import BEST_TOTAL, add_value, dealer_hits
from bjwidgets.core.player import Player, ask_action
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.view import View
from bjwidgets.lab.arguments import checked_bot
from bjwidgets.lab.bare_table import BareTable
from bjwidgets.lab.faults import raise_fault
from bjwidgets.odds import basic_strategy
from bjwidgets.odds.chart import Chart

if TYPE_CHECKING:
    from bjwidgets.lab.environment import Policy

_CODE_OF: Final = {actions: code for code, actions in CODES.items()}
#: It makes a natural with no up card.
_HOLE: Final = 7
#: Shoes far from fresh, as the quarters left of each value: rich in tens and aces, then poor.
_SKEWED: Final = (
    (4, 3, 3, 3, 3, 3, 4, 4, 4, 4),
    (4, 1, 1, 1, 1, 1, 1, 4, 4, 4),
    (3, 4, 4, 4, 4, 4, 4, 4, 4, 3),
    (1, 4, 4, 4, 4, 4, 4, 4, 4, 1),
)


def bot_chart(bot: Player, rules: Rules = CASINO) -> Chart:
    """Return a bot's play as a chart, which `house_edge` can score exactly.

    Each cell is its play on two first cards, and then its play on that total after a hit.
    A bot whose play depends on the count gets a warning, and the chart of a fresh shoe.
    """
    probe = _Probe(checked_bot(bot))
    chart = _chart(probe, checked_rules(rules))
    if view := probe.view_where_count_matters():
        warnings.warn(
            f"{bot.name}'s play depends on the count, as with {view.hand} against {view.up_card}. "
            "A chart holds only its play from a fresh shoe, so score it with bj.simulate.",
            stacklevel=2,
        )
    return chart


def policy_chart(policy: "Policy", rules: Rules = CASINO) -> Chart:
    """Return the `bot_chart` of a policy."""
    with needs_lab("policy_chart"):
        from bjwidgets.lab.environment import policy_bot
    return _chart(_Probe(policy_bot("Policy", policy)), checked_rules(rules))


def chart_of(bot: Player, rules: Rules) -> Chart | None:
    """Return the chart that says all there is to a bot's play, or None if its code must be run."""
    is_patched = {"play", "bet", "insure"} & set(vars(bot))
    if is_patched or type(bot) not in (BasicBot, CountingBot, DealerBot):
        return None
    if isinstance(bot, BasicBot):
        return bot.chart or basic_strategy(rules)
    hands = [
        add_value(*add_value(0, False, n), n) if kind == "pair" else (n, kind == "soft")
        for kind, n in ROWS
    ]
    column = Column(tuple("H" if dealer_hits(*hand, rules) else "S" for hand in hands))
    return Chart(rules, (column,) * 10)


class _Probe:
    """Deals hands to a bot, and remembers its answers."""

    def __init__(self, bot: Player) -> None:
        self._bot = bot
        self._answers: list[tuple[View, Action]] = []

    def answer(self, rules: Rules, up: int, first: int, second: int, *drawn: int) -> Action:
        stack = " ".join(map(value_name, (first, _HOLE, second, up, *drawn)))
        table = BareTable(rules, self._bot.name, Shoe(rules.decks, 0, stack))
        table.start_round(rules.min_bet)
        declines = [Action.DECLINE] if table.state.view().insuring else []
        for action in declines + [Action.HIT] * len(drawn):
            table.act(action)
        view = table.state.view()
        try:
            action = ask_action(self._bot, view)
        except Exception as error:
            raise_fault(self._bot.name, f"on {view.hand} against {view.up_card}", error)
        self._answers.append((view, action))
        return action

    def view_where_count_matters(self) -> View | None:
        """Return a hand that the bot plays otherwise once other cards have been seen."""
        for view, action in self._answers:
            for quarters in _SKEWED:
                unseen = tuple(n * left // 4 for n, left in zip(view.unseen, quarters, strict=True))
                if not self._gives(action, view._replace(unseen=unseen)):
                    # A bot that plays at random differs on the very same cards too.
                    is_steady = all(self._gives(old, seen) for seen, old in self._answers)
                    return view if is_steady else None
        return None

    def _gives(self, action: Action, view: View) -> bool:
        try:
            return ask_action(self._bot, view) is action
        except Exception:
            return False


def _chart(probe: _Probe, rules: Rules) -> Chart:
    columns = (Column(tuple(_cell(probe, rules, row, up) for row in ROWS)) for up in range(1, 11))
    return Chart(rules, tuple(columns))


def _cell(probe: _Probe, rules: Rules, row: Row, up: int) -> str:
    kind, number = row
    if number == BEST_TOTAL:
        return "S"
    second = {"pair": number, "soft": number - 11, "hard": min(number - 2, 10)}[kind]
    first = ACE if kind == "soft" else number if kind == "pair" else number - second
    # Hard 4, hard 20 and soft 12 are dealt as pairs, but their rows are for when a split is over.
    wish = probe.answer(rules if kind == "pair" else rules.replace(max_hands=1), up, first, second)
    if (wish,) in _CODE_OF:
        return _CODE_OF[wish,]
    if wish is Action.SURRENDER and kind == "pair":
        otherwise = probe.answer(rules.replace(surrender=False), up, first, second)
        if otherwise is Action.SPLIT:
            return _CODE_OF[wish, otherwise]
    cards = _three_cards(first, second)
    return _CODE_OF[wish, probe.answer(rules, up, *cards) if cards else Action.HIT]


def _three_cards(first: int, second: int) -> tuple[int, ...]:
    """Return three cards with the total of these two, if there are any."""
    total = first + second
    if first == ACE:
        return (ACE, ACE, total - 2) if total > 2 else ()
    return (10, 2, total - 12) if total > 14 else (2, 2, total - 4) if total > 5 else ()
