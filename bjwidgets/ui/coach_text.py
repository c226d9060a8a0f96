"""What the coach says, as HTML."""

from html import escape

from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.hand import PlayerHand
from bjwidgets.core.history import Decision
from bjwidgets.core.money import CENTS, format_money, to_dollars
from bjwidgets.core.view import View
from bjwidgets.odds import Advice, advise, chart_action
from bjwidgets.ui import judge


def dollars(cents: float, *, signed: bool = False) -> str:
    """Write an expected amount, always to the cent so that a column lines up."""
    text = format_money(to_dollars(round(cents)), signed=signed)
    return text if "." in text else f"{text}.00"


def situation(view: View) -> str:
    """Name a decision, as in "soft 18 against a 9"."""
    hand, up = view.hand, view.up_card
    if view.insuring or hand is None or up is None:
        return "insurance"
    first = hand.cards[0].value
    held = f"soft {hand.total}" if hand.is_soft else str(hand.total)
    if Action.SPLIT in view.legal_actions:
        held = "a pair of " + {ACE: "aces", TEN: "tens"}.get(first, f"{first}s")
    shown = {ACE: "an ace", 8: "an 8"}.get(up.value, f"a {up.value}")
    return f"{held} against {shown}"


def why(view: View, advice: Advice, action: Action) -> str:
    """Return one plain sentence for why `action` is the play."""
    hand = view.hand or PlayerHand()
    if view.insuring:
        tens = view.unseen[TEN - 1] / sum(view.unseen)
        return f"It pays only if over 33.3% of the unseen cards are ten-values, and {tens:.1%} are."
    other = max((each for each in advice.ev if each != action), key=advice.ev.__getitem__)
    margin = dollars(abs(advice.ev[action] - advice.ev[other]) * hand.bet * CENTS)
    beaten = sum(advice.dealer[str(total)] for total in range(17, hand.total))
    wins = f"{advice.dealer['bust'] + beaten:.0%}"
    risk = f"{advice.bust:.0%}"
    match action:
        case Action.HIT if not advice.bust:
            return f"No card can bust you, and standing wins only {wins} of the time."
        case Action.HIT:
            return (
                f"Standing wins only {wins} of the time, so the {risk} risk of a bust is worth it."
            )
        case Action.STAND if not advice.bust:
            return f"Standing wins {wins} of the time, and the other choices earn less."
        case Action.STAND:
            return f"Standing wins {wins} of the time, and a hit would bust you {risk} of the time."
        case Action.DOUBLE:
            return "One more card leaves you the favourite, so it pays to have twice the bet out."
        case Action.SPLIT if advice.ev[action] < 0:
            return f"Two fresh hands lose {margin} less than your next best choice."
        case Action.SPLIT:
            return f"Two fresh hands earn {margin} more than your next best choice."
    return "Playing on loses more than half the bet, on average."


def card(view: View, chosen: Action | None, *, is_exact: bool) -> str:
    """Return the advice for a decision, or the verdict on it once it is `chosen`."""
    advice, by_chart = advise(view), chart_action(view)
    bet = (view.hand.bet if view.hand else 0) * CENTS
    lead = advice.ev[advice.best] - advice.ev[by_chart]
    reason = why(view, advice, advice.best)
    if advice.best != by_chart:
        reason = (
            f"The chart says {by_chart}, but with the cards seen so far "
            f"{advice.best} is {dollars(lead * bet)} better."
        )
        if lead * bet <= 0.5:
            reason = f"The chart says {by_chart}; for these cards the two are within a cent."
    if chosen is None:
        head = f"<b>{advice.best.title()}</b> on {situation(view)}."
    elif cost := judge.cost_cents(Decision(view, chosen), is_exact=is_exact):
        head = (
            f'<b class="bj-miss">✗ {chosen.title()} cost {dollars(cost)}</b> on {situation(view)}.'
        )
    else:
        head = f"<b>✓ {chosen.title()}</b> on {situation(view)}."
    values = "".join(
        f'<li class="{"bj-best" * (action == advice.best)}">'
        f"<span>{'★ ' * (action == advice.best)}{action.title()}</span> "
        f"<span>{dollars(value * bet, signed=True)}</span></li>"
        for action, value in sorted(advice.ev.items(), key=lambda entry: -entry[1])
    )
    who = f"{escape(view.turn or '')}: " if chosen and len(view.seats) > 1 else ""
    return f'<p>{who}{head} {reason}</p><ul aria-label="Average gain">{values}</ul>'


def chances(view: View) -> str:
    """Return the chance of a bust, and a bar for each way that the dealer's hand can end."""
    advice = advise(view)
    ends = {name: share for name, share in advice.dealer.items() if share or name != "blackjack"}
    tallest = max(ends.values())
    bars = "".join(
        f'<li style="--share:{share / tallest:.2f}"><span>{"BJ" if name == "blackjack" else name}'
        f"</span> <b>{share:.0%}</b></li> "
        for name, share in ends.items()
    )
    risk = f"<p>A hit busts <b>{advice.bust:.0%}</b>.</p>" * (Action.HIT in advice.ev)
    return f'{risk}<p>The dealer ends on:</p> <ol class="bj-bars">{bars}</ol>'
