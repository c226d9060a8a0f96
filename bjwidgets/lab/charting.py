"""Finds the chart that a bot plays by, by dealing it a hand for each cell."""

import warnings
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, Final

from bjwidgets.bots import BasicBot, CountingBot, DealerBot
from bjwidgets.charts.column import CODES, Column
from bjwidgets.charts.rows import ROWS, Row, unsplit_row, value_name
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE
from bjwidgets.core.errors import needs_lab
from bjwidgets.core.hand import BEST_TOTAL, dealer_hits
from bjwidgets.core.player import Player, ask_action, fault_text, raise_fault
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.core.shoe import Shoe
from bjwidgets.lab.arguments import checked_bot
from bjwidgets.lab.bare_table import BareTable
from bjwidgets.odds import basic_strategy
from bjwidgets.odds.chart import Chart
from bjwidgets.odds.quiz import NotExact, Quiz
from bjwidgets.odds.witness import copy_of, situation

if TYPE_CHECKING:
    from bjwidgets.lab.environment import Policy

_CODE_OF: Final = {actions: code for code, actions in CODES.items()}
_UP_CARDS: Final = range(1, 11)
#: The dealer's hole card. A 7 makes a natural with no up card, so the bot always gets its turn.
_HOLE: Final = 7


def bot_chart(bot: Player, rules: Rules = CASINO) -> Chart:
    """Return a bot's play as a chart.

    Each cell is its play on two first cards from a fresh shoe, and then its play on that total
    after a hit. A bot that does not always play as that chart does gets a warning.
    """
    return _chart_with_warning(checked_bot(bot), checked_rules(rules))


def policy_chart(policy: "Policy", rules: Rules = CASINO) -> Chart:
    """Return the `bot_chart` of a policy."""
    with needs_lab("policy_chart"):
        from bjwidgets.lab.environment import policy_bot  # loaded late, as it needs Gymnasium
    return _chart_with_warning(policy_bot("Policy", policy), checked_rules(rules))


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


def _chart_with_warning(bot: Player, rules: Rules) -> Chart:
    chart = _chart(copy_of(bot), rules)
    warning = _what_is_left_out(chart, bot, rules)
    if warning:
        warnings.warn(warning, stacklevel=3)
    return chart


def _what_is_left_out(chart: Chart, bot: Player, rules: Rules) -> str:
    """Return how a bot's play differs from its chart, or "" if the chart holds all of it."""
    try:
        # Insuring by the count is a side bet, and changes no cell of a chart.
        quiz = Quiz(bot, rules.replace(insurance=False))
        insures = rules.insurance and _insures_from_a_fresh_shoe(copy_of(bot), rules)
    except NotExact as error:
        return (
            f"{bot.name}'s play {error.why}, as with {error.example}. "
            "A chart cannot hold that, so score it with bj.simulate."
        )
    except Exception as error:  # its cells are known, so there is still a chart to give
        return f"{bot.name} fails on a hand that its chart does not show. {fault_text(error)}"

    advice = "A chart cannot hold that, so score it with bj.house_edge(rules, bot=…)."
    fewest_cards_first = sorted(quiz.decisions(), key=lambda decision: len(decision[1].hand or ()))
    for action, view in fewest_cards_first:
        charted = chart.play(view)
        if action != charted:
            return (
                f"{bot.name}'s play goes by more than totals and pairs: with {situation(view)} "
                f"it chooses {action}, where its chart says {charted}. {advice}"
            )
    if insures:
        return f"{bot.name} takes insurance. {advice}"
    return ""


def _insures_from_a_fresh_shoe(bot: Player, rules: Rules) -> bool:
    for first, second in combinations_with_replacement(_UP_CARDS, 2):
        view = _dealt(bot, rules, ACE, (first, second)).state.view()
        if ask_action(bot, view) is Action.INSURE:
            return True
    return False


def _dealt(bot: Player, rules: Rules, up: int, cards: tuple[int, ...]) -> BareTable:
    """Return a table that has dealt the first two of these values, and has the rest to come."""
    first, second, *drawn = cards
    stack = " ".join(value_name(value) for value in (first, _HOLE, second, up, *drawn))
    # The seat has only the bot's name, so that the table waits and does not play the hand.
    table = BareTable(rules, bot.name, Shoe(rules.decks, 0, stack))
    table.start_round(rules.min_bet)
    return table


def _ask(bot: Player, rules: Rules, up: int, cards: tuple[int, ...]) -> Action:
    """Return the bot's move on a hand of these values, which is dealt at a real table."""
    table = _dealt(bot, rules, up, cards)
    if table.state.view().insuring:
        table.act(Action.DECLINE)
    for _ in cards[2:]:
        table.act(Action.HIT)
    view = table.state.view()
    try:
        return ask_action(bot, view)
    except Exception as error:
        raise_fault(bot.name, f"on {situation(view)}", error)


def _chart(bot: Player, rules: Rules) -> Chart:
    columns = []
    for up in _UP_CARDS:
        codes = tuple(_code(bot, rules, row, up) for row in ROWS)
        columns.append(Column(codes))
    return Chart(rules, tuple(columns))


def _code(bot: Player, rules: Rules, row: Row, up: int) -> str:
    """Return the bot's code for one cell, such as "Dh" if it doubles, or else hits."""
    kind, number = row
    if number == BEST_TOTAL:
        return "S"  # nobody is asked on 21
    two_cards = _two_cards(row)
    if kind == "pair":
        wish = _ask(bot, rules, up, two_cards)
    else:
        # Hard 4, hard 20 and soft 12 are dealt as pairs, but are rows for when a split is barred.
        wish = _ask(bot, rules.replace(max_hands=1), up, two_cards)
    if (wish,) in _CODE_OF:
        return _CODE_OF[(wish,)]

    # A double or a surrender is not always allowed, so its code also says what to do instead.
    if wish is Action.SURRENDER and kind == "pair":
        instead = _ask(bot, rules.replace(surrender=False), up, two_cards)
        if instead is Action.SPLIT:
            return _CODE_OF[wish, instead]
    three_cards = _three_cards(*two_cards)
    if three_cards is None:
        return _CODE_OF[wish, Action.HIT]
    instead = _ask(bot, rules, up, three_cards)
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
