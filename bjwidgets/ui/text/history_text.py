"""A game's past as HTML: each player's totals, and each round."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Final

from bjwidgets.art.html_table import Cell, html_table
from bjwidgets.core.cards import Card, spoken_name
from bjwidgets.core.hand import PlayerHand
from bjwidgets.core.hand_name import hand_heading, players_hand_heading
from bjwidgets.core.history import Decision, Round
from bjwidgets.core.money import format_money, to_dollars
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.locale import say, say_in, write_number, write_per_cent
from bjwidgets.training.judge import Basis
from bjwidgets.training.ledger import Account
from bjwidgets.training.words import dollars, play_name
from bjwidgets.ui.text.bankroll_chart import line_sample
from bjwidgets.ui.text.coach_text import slip
from bjwidgets.ui.text.outcome_text import outcome_word

#: An account counts its hands by the sign of their result.
_WON_PUSHED_LOST: Final = (1, 0, -1)


def cards(hand: Iterable[Card]) -> str:
    """Return cards as small tiles."""
    return " ".join(_tile(card) for card in hand)


def _tile(card: Card) -> str:
    name = escape(spoken_name(card))
    return f'<span class="bj-tile bj-{card.suit}" role="img" aria-label="{name}">{card}</span>'


def totals(accounts: Sequence[Account]) -> str:
    """Return a table with a row for each player, which is also the chart's legend."""
    rows = []
    for place, account in enumerate(accounts):
        player = f"{line_sample(place)}<bdi>{escape(account.name)}</bdi>"
        if account.rebuys:
            rebuys = say("Fresh bankrolls: {number}", number=write_number(account.rebuys))
            player += f"<small>{rebuys}</small>"
        hands = [Cell(write_number(account.hands[sign])) for sign in _WON_PUSHED_LOST]
        rows.append([Cell(player), *hands, Cell(_gain(account.net_cents))])
    headings = [
        say_in("a column in History", "Player"),
        say_in("a column in History", "Hands won"),
        say_in("a column in History", "Pushed"),
        say_in("a column in History", "Lost"),
        say_in("a column in History", "Result"),
    ]
    return _table(headings, rows)


def causes(accounts: Sequence[Account], edge: float, rules: Rules, basis: Basis) -> str:
    """Return a table that splits each result into the game's cost, mistakes and luck."""
    rows = []
    for account in accounts:
        player = Cell(f"<bdi>{escape(account.name)}</bdi>")
        amounts = [*account.causes(edge), account.net_cents]
        figures = [Cell(_gain(cents, to_the_cent=True)) for cents in amounts]
        rows.append([player, *figures])
    headings = [
        say_in("a column in History", "Player"),
        say_in("a column in History", "The game"),
        say_in("a column in History", "+ Mistakes"),
        say_in("a column in History", "+ Luck"),
        say_in("a column in History", "= Result"),
    ]
    table = _table(headings, rows)
    return table + _causes_explained(edge, rules, basis)


def summary(round_: Round, basis: Basis | None, *, tells_count: bool) -> str:
    """Return a round's cards, decisions and results, with any mistakes if there is a `basis`."""
    dealer = say_in("beside the dealer's cards", "Dealer")
    lines = [f"<p><b>{dealer}</b> {cards(round_.dealer)} {hand_heading(round_.dealer)}</p>"]
    for seat in round_.seats:
        for index, hand in enumerate(seat.hands):
            decisions = _decisions_on_hand(round_, seat, index)
            lines.append(_hand_line(seat, hand, decisions, round_.view.rules))
            if basis:
                lines += [slip(each, basis, tells_count=tells_count) for each in decisions]
        if seat.insurance_cents:
            insurance = say("Insurance {amount}", amount=_gain(seat.insurance_net_cents))
            lines.append(f"<p><em>{insurance}</em></p>")
    return "".join(lines)


def _table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    return html_table(headings, rows, heading_column=0, attributes='class="bj-figures"')


def _gain(cents: int, *, to_the_cent: bool = False) -> str:
    """Return a signed amount, coloured as a win or a loss."""
    tone = ""
    if cents > 0:
        tone = "bj-up"
    elif cents < 0:
        tone = "bj-down"
    amount = format_money(to_dollars(cents), signed=True)
    if to_the_cent:
        amount = dollars(cents, signed=True)
    return f'<span class="{tone}">{amount}</span>'


def _causes_explained(edge: float, rules: Rules, basis: Basis) -> str:
    is_counting = basis.is_by_indices
    # Under the Charlie rule the chart falls well short of "correct play", and of its edge.
    chart_falls_short = rules.charlie is not None and not basis.is_exact
    game = _edge_explained(edge, names_chart=is_counting or chart_falls_short)
    mistakes = say("<b>Mistakes</b> is what the plays marked ✗ cost on average.")
    if is_counting:
        # The edge is that of a fresh shoe, so what a counter gains is no part of it.
        luck = say("<b>Luck</b> is the rest: how the cards fell, and whatever counting earned.")
    else:
        luck = say("<b>Luck</b> is the rest: how the cards fell.")
    return f'<p class="bj-causes">{game} {mistakes} {luck}</p>'


def _edge_explained(edge: float, *, names_chart: bool) -> str:
    share = write_per_cent(abs(edge), decimals=2)
    if names_chart and edge >= 0:
        return say(
            "<b>The game</b> is what the chart's play loses on average: "
            "the house's edge, {share} of the opening bets.",
            share=share,
        )
    if names_chart:
        return say(
            "<b>The game</b> is what the chart's play gains on average: "
            "the player's edge, {share} of the opening bets.",
            share=share,
        )
    if edge >= 0:
        return say(
            "<b>The game</b> is what correct play loses on average: "
            "the house's edge, {share} of the opening bets.",
            share=share,
        )
    return say(
        "<b>The game</b> is what correct play gains on average: "
        "the player's edge, {share} of the opening bets.",
        share=share,
    )


def _decisions_on_hand(round_: Round, seat: Seat, index: int) -> list[Decision]:
    return [
        decision
        for decision in round_.decisions
        if decision.view.turn == seat.name and decision.view.hand_index == index
    ]


def _hand_line(seat: Seat, hand: PlayerHand, decisions: Sequence[Decision], rules: Rules) -> str:
    name = players_hand_heading(hand, rules)
    plays = ", ".join(play_name(view, action) for view, action in decisions)
    result = outcome_word(hand)
    amount = _gain(hand.net_cents) if hand.net_cents else ""
    return (
        f"<p><b><bdi>{escape(seat.name)}</bdi></b> {cards(hand)} {name} <i>{plays}</i>"
        f"<em>{result} {amount}</em></p>"
    )
