"""Finds the chart that a bot plays by, by dealing it a hand for each cell."""

import warnings
from typing import TYPE_CHECKING, Final

from bjwidgets.bots import BasicBot, CountingBot, DealerBot
from bjwidgets.charts.column import CODES, Column
from bjwidgets.charts.rows import ROWS, Row, unsplit_row, value_name
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE
from bjwidgets.core.errors import needs_lab
from bjwidgets.core.hand import BEST_TOTAL, dealer_hits
from bjwidgets.core.player import Player, ask_action, raise_fault
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.view import View
from bjwidgets.lab.arguments import checked_bot
from bjwidgets.lab.bare_table import BareTable
from bjwidgets.odds import basic_strategy
from bjwidgets.odds.chart import Chart

if TYPE_CHECKING:
    from bjwidgets.lab.environment import Policy

_CODE_OF: Final = {actions: code for code, actions in CODES.items()}
_UP_CARDS: Final = range(1, 11)
#: The dealer's hole card. A 7 makes a natural with no up card, so the bot always gets its turn.
_HOLE: Final = 7
#: Shoes that are far from fresh, as the quarters that are left of each value from ace to ten.
#: The first two are rich in tens and aces, and the last two are poor in them.
_SKEWED_SHOES: Final = (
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
    quiz = _Quiz(checked_bot(bot))
    chart = _chart(quiz, checked_rules(rules))
    view = quiz.view_where_count_matters()
    if view is not None:
        warnings.warn(
            f"{bot.name}'s play depends on the count, as with {view.hand} against {view.up_card}. "
            "A chart holds only its play from a fresh shoe, so score it with bj.simulate.",
            stacklevel=2,
        )
    return chart


def policy_chart(policy: "Policy", rules: Rules = CASINO) -> Chart:
    """Return the `bot_chart` of a policy."""
    with needs_lab("policy_chart"):
        from bjwidgets.lab.environment import policy_bot  # loaded late, as it needs Gymnasium
    quiz = _Quiz(policy_bot("Policy", policy))
    return _chart(quiz, checked_rules(rules))


def chart_of(bot: Player, rules: Rules) -> Chart | None:
    """Return the chart that a built-in bot plays by, or None if the bot's own code must be run."""
    is_built_in = type(bot) in (BasicBot, CountingBot, DealerBot)  # a subclass is not
    has_own_methods = any(method in vars(bot) for method in ("play", "bet", "insure"))
    if has_own_methods or not is_built_in:
        return None
    if isinstance(bot, BasicBot):
        return bot.chart or basic_strategy(rules)
    return _dealers_chart(rules)


def _dealers_chart(rules: Rules) -> Chart:
    """Return the chart of a player who copies the dealer, whatever the up card."""
    codes = []
    for kind, number in ROWS:
        total_kind, total = unsplit_row(number) if kind == "pair" else (kind, number)
        hits = dealer_hits(total, total_kind == "soft", rules)
        codes.append("H" if hits else "S")
    return Chart(rules, (Column(tuple(codes)),) * len(_UP_CARDS))


class _Quiz:
    """Deals hands to a bot, and remembers its answers."""

    def __init__(self, bot: Player) -> None:
        self._bot = bot
        self._answers: list[tuple[View, Action]] = []

    def ask(self, rules: Rules, up: int, cards: tuple[int, ...]) -> Action:
        """Return the bot's move on a hand of these values, which is dealt at a real table."""
        first, second, *drawn = cards
        stack = " ".join(value_name(value) for value in (first, _HOLE, second, up, *drawn))
        # The seat has only the bot's name, so that the table waits and does not play the hand.
        table = BareTable(rules, self._bot.name, Shoe(rules.decks, 0, stack))
        table.start_round(rules.min_bet)
        if table.state.view().insuring:
            table.act(Action.DECLINE)
        for _ in drawn:
            table.act(Action.HIT)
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
            for quarters in _SKEWED_SHOES:
                if not self._still_gives(action, _with_skewed_shoe(view, quarters)):
                    # A bot that plays at random differs too, but not because of the count.
                    return view if self._repeats_its_answers() else None
        return None

    def _repeats_its_answers(self) -> bool:
        return all(self._still_gives(action, view) for view, action in self._answers)

    def _still_gives(self, action: Action, view: View) -> bool:
        try:
            return ask_action(self._bot, view) is action
        except Exception:
            return False


def _with_skewed_shoe(view: View, quarters_left: tuple[int, ...]) -> View:
    pairs = zip(view.unseen, quarters_left, strict=True)
    return view._replace(unseen=tuple(copies * quarters // 4 for copies, quarters in pairs))


def _chart(quiz: _Quiz, rules: Rules) -> Chart:
    columns = []
    for up in _UP_CARDS:
        codes = tuple(_code(quiz, rules, row, up) for row in ROWS)
        columns.append(Column(codes))
    return Chart(rules, tuple(columns))


def _code(quiz: _Quiz, rules: Rules, row: Row, up: int) -> str:
    """Return the bot's code for one cell, such as "Dh" if it doubles, or else hits."""
    kind, number = row
    if number == BEST_TOTAL:
        return "S"  # nobody is asked on 21
    two_cards = _two_cards(row)
    if kind == "pair":
        wish = quiz.ask(rules, up, two_cards)
    else:
        # Hard 4, hard 20 and soft 12 are dealt as pairs, but are rows for when a split is barred.
        wish = quiz.ask(rules.replace(max_hands=1), up, two_cards)
    if (wish,) in _CODE_OF:
        return _CODE_OF[(wish,)]

    # A double or a surrender is not always allowed, so its code also says what to do instead.
    if wish is Action.SURRENDER and kind == "pair":
        instead = quiz.ask(rules.replace(surrender=False), up, two_cards)
        if instead is Action.SPLIT:
            return _CODE_OF[wish, instead]
    three_cards = _three_cards(*two_cards)
    if three_cards is None:
        return _CODE_OF[wish, Action.HIT]
    instead = quiz.ask(rules, up, three_cards)
    return _CODE_OF[wish, instead]


def _two_cards(row: Row) -> tuple[int, int]:
    """Return the values of two cards that are in this row."""
    kind, number = row
    if kind == "pair":
        return number, number
    if kind == "soft":
        return ACE, number - 11
    higher = min(number - 2, 10)
    return number - higher, higher


def _three_cards(first: int, second: int) -> tuple[int, int, int] | None:
    """Return three cards with the total of these two, or None if it is too low for three."""
    total = first + second  # an ace counts as 1 here
    if first == ACE:
        return (ACE, ACE, total - 2) if total > 2 else None
    if total > 14:
        return 10, 2, total - 12
    if total > 5:
        return 2, 2, total - 4
    return None
