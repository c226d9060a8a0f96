"""What the coach says, as HTML. `training/` decides what is true."""

from html import escape

from bjwidgets.core.actions import Action
from bjwidgets.core.history import Decision
from bjwidgets.core.money import format_money
from bjwidgets.core.view import View
from bjwidgets.training import index_reasons, reasons
from bjwidgets.training.figures import Figures
from bjwidgets.training.index_call import IndexCall, index_call
from bjwidgets.training.judge import Basis, Mistake
from bjwidgets.training.words import dollars, is_even_money, play_name, situation


def advice(view: View, basis: Basis, *, tells_count: bool = True) -> str:
    """Return a paragraph with the play to make and the reason for it."""
    figures = Figures.of(view)
    call = index_call(view, basis.plays)
    action = figures.advice.best
    if call and basis.is_by_indices:
        action = call.action
    play = play_name(view, action).capitalize()
    index = _index_line(call, is_past=False, tells_count=tells_count)
    reason = _reason_against_index(figures, call) or reasons.for_best(figures)
    return f"<p><b>{play}</b> {situation(view)}.{index} {reason}</p>"


def verdict(decision: Decision, basis: Basis, *, label: str = "", tells_count: bool = True) -> str:
    """Return a paragraph, after any `label`, that says whether a play was right, and why."""
    view, chosen = decision
    figures = Figures.of(view)
    call = index_call(view, basis.plays)
    mistake = basis.mistake(decision)
    if mistake:
        judgement = _crossed(mistake)
        reason = _reason_against_index(figures, call) or reasons.for_mistake(mistake)
    else:
        play = play_name(view, chosen).capitalize()
        judgement = f'<b class="bj-right">✓ {play}</b> {situation(view)}.'
        reason = _reason_for_right_play(decision, basis, figures, call)
    who = f"<bdi>{escape(label)}</bdi>: " if label else ""
    index = _index_line(call, is_past=True, tells_count=tells_count)
    return f"<p>{who}{judgement}{index} {reason}</p>"


def slip(decision: Decision, basis: Basis, *, tells_count: bool = True) -> str:
    """Return a paragraph for a mistake, with any index that it was judged by; "" if none."""
    mistake = basis.mistake(decision)
    if not mistake:
        return ""
    call = index_call(decision.view, basis.plays) if basis.is_by_indices else None
    index = _index_line(call, is_past=True, tells_count=tells_count)
    return f'<p class="bj-slip">{_crossed(mistake)}{index}</p>'


def _crossed(mistake: Mistake) -> str:
    return f'<b class="bj-mistake">✗ {mistake.line}</b>'


def _index_line(call: IndexCall | None, *, is_past: bool, tells_count: bool) -> str:
    """Return what the index says for this hand, after a space; "" if the hand has no index."""
    if call is None:
        return ""
    return f' <span class="bj-index">{call.line(is_past=is_past, tells_count=tells_count)}</span>'


def _reason_against_index(figures: Figures, call: IndexCall | None) -> str:
    """Say how the exact odds disagree with the index; "" if they agree, or there is no index."""
    if call is None:
        return ""
    return index_reasons.against_index(figures, call.action)


def _reason_for_right_play(
    decision: Decision, basis: Basis, figures: Figures, call: IndexCall | None
) -> str:
    view, chosen = decision
    disagreement = _reason_against_index(figures, call)
    if call is None or not disagreement:
        return reasons.for_sound_play(figures, chosen)
    # The disagreement speaks of two plays. If the player made neither, theirs needs a word too.
    is_third_play = chosen not in (call.action, figures.advice.best)
    if is_third_play and chosen in figures.advice.ev:
        third_play = index_reasons.for_third_play(figures, chosen, basis.recommended(view))
        return f"{disagreement} {third_play}"
    return disagreement


def gains(view: View) -> str:
    """Return each play's average gain, the best first."""
    figures = Figures.of(view)
    ev = figures.advice.ev
    rows = ""
    for action in sorted(ev, key=lambda each: ev[each], reverse=True):
        label = play_name(view, action).capitalize()
        css_class = ""
        if action == figures.advice.best:
            label = f"★ {label}"
            css_class = "bj-best"
        amount = dollars(figures.cents(action), signed=True)
        rows += f'<li class="{css_class}"><span>{label}</span> <span>{amount}</span></li>'
    if view.insuring and not is_even_money(view):
        source = "from the side bet"
    else:
        source = f"on this {format_money(figures.hand.bet)} bet"
    return f'<div class="bj-gains"><p>Average gain {source}</p><ul>{rows}</ul></div>'


def chances(view: View, *, is_past: bool) -> str:
    """Return the chance of a bust, and a bar for each way that the dealer's hand can end."""
    figures = Figures.of(view)
    text = ""
    if is_past:
        text += "<p><i>Before that move:</i></p>"
    if Action.HIT in figures.advice.ev:
        text += f"<p>A hit busts <b>{figures.advice.bust:.0%}</b> of the time.</p>"
    bars = _dealer_bars(figures)
    return f'{text}<p>How the dealer\'s hand ends:</p> <ol class="bj-bars">{bars}</ol>'


def _dealer_bars(figures: Figures) -> str:
    percents = figures.dealer
    tallest = max(percents.values())
    bars = ""
    for ending, chance in figures.advice.dealer.items():
        if ending == "blackjack" and not chance:
            continue
        label = "BJ" if ending == "blackjack" else ending
        bars += (
            f'<li style="--share:{percents[ending] / tallest:.2f}">'
            f"<span>{label}</span> <b>{percents[ending]}%</b></li> "
        )
    return bars
