"""What the coach says, as HTML. `training/` decides what is true."""

import re
from html import escape
from typing import Final, NamedTuple

from bjwidgets.core.actions import Action
from bjwidgets.core.history import Decision
from bjwidgets.core.money import format_money
from bjwidgets.core.view import View
from bjwidgets.locale import phrase, phrase_in, say, write_per_cent
from bjwidgets.training import index_reasons, reasons
from bjwidgets.training.figures import Figures
from bjwidgets.training.index_call import IndexCall, index_call
from bjwidgets.training.judge import Authority, Basis, Mistake
from bjwidgets.training.words import dollars, is_even_money, play_heading, play_name, play_sentence

_JUDGED_BY: Final = {
    Authority.CHART: phrase("Judged by the chart."),
    Authority.EXACT_SHOE: phrase("Judged by the exact shoe."),
    Authority.INDEX: phrase("Judged by the index."),
}
_ENDINGS_IN_WORDS: Final = {
    # Translators: There is room for four letters.
    "bust": phrase_in("how the dealer's hand ends", "bust"),
    "blackjack": phrase_in("how the dealer's hand ends", "BJ"),
}
#: About this many letters fill the three lines of a phone's closed card.
_LETTERS_ON_A_CLOSED_CARD: Final = 132


class Remark(NamedTuple):
    """What the coach says of a decision, as a `paragraph` and `in_short` for a phone."""

    paragraph: str
    in_short: str


def verdict(decision: Decision, basis: Basis, *, label: str = "", tells_count: bool = True) -> str:
    """Return a paragraph, after any `label`, that says whether a play was right, and why."""
    return remark_after(decision, basis, label=label, tells_count=tells_count).paragraph


def remark_before(view: View, basis: Basis, *, tells_count: bool) -> Remark:
    """Return the play to make, and the reason for it."""
    figures = Figures.of(view)
    call = index_call(view, basis.plays)
    action = figures.advice.best
    if call and basis.is_by_indices:
        action = call.action
    headline = play_sentence(view, f"<b>{play_heading(view, action)}</b>")
    index = _index_line(call, is_past=False, tells_count=tells_count)
    reason = _reason_against_index(figures, call) or reasons.for_best(figures)
    short_reason = _short_reason(figures, call, action, index, reason)
    return Remark(f"<p>{headline}{index} {reason}</p>", _in_short(headline, short_reason))


def remark_after(decision: Decision, basis: Basis, *, label: str, tells_count: bool) -> Remark:
    """Return whether a play was right, and why, after any `label`."""
    view, chosen = decision
    figures = Figures.of(view)
    call = index_call(view, basis.plays)
    mistake = basis.mistake(decision)
    authority = basis.authority(decision)
    standard = _standard(basis, authority)
    if mistake:
        right = mistake.right
        judgement = _crossed(mistake)
        headline = _crossed_in_short(mistake, authority)
        reason = _reason_against_index(figures, call) or reasons.for_mistake(mistake)
    else:
        right = chosen
        play = play_heading(view, chosen)
        judgement = play_sentence(view, f'<b class="bj-right">✓ {play}</b>')
        headline = judgement + standard
        reason = _reason_for_right_play(decision, basis, figures, call)
    who = f"<bdi>{escape(label)}</bdi>: " if label else ""
    index = _index_line(call, is_past=True, tells_count=tells_count)
    return Remark(
        f"<p>{who}{judgement}{index} {reason}{standard}</p>",
        _in_short(who + headline, _short_reason(figures, call, right, index, reason)),
    )


def slip(decision: Decision, basis: Basis, *, tells_count: bool = True) -> str:
    """Return a paragraph for a mistake, with any index that it was judged by; "" if none."""
    mistake = basis.mistake(decision)
    if not mistake:
        return ""
    call = index_call(decision.view, basis.plays) if basis.is_by_indices else None
    if call:
        standard = _index_line(call, is_past=True, tells_count=tells_count)
    else:
        standard = _standard(basis, basis.authority(decision))
    return f'<p class="bj-slip">{_crossed(mistake)}{standard}</p>'


def slip_in_short(decision: Decision, basis: Basis) -> str:
    """Return a paragraph of one line for a mistake; "" if there was none."""
    mistake = basis.mistake(decision)
    if not mistake:
        return ""
    return f"<p>{_crossed_in_short(mistake, basis.authority(decision))}</p>"


def closed_card(paragraphs: str) -> str:
    """Return what a phone shows, in the place of all the rest, until Details is pressed."""
    return f'<div class="bj-in-short">{paragraphs}</div>'


def _in_short(headline: str, reason: str) -> str:
    """Return a paragraph with the whole reason if there is room, since half of one can mislead."""
    letters = len(re.sub("<[^>]*>", "", headline + reason))
    if letters > _LETTERS_ON_A_CLOSED_CARD:
        return f"<p>{headline}</p>"
    return f'<p>{headline} <span class="bj-if-room">{reason}</span></p>'


def _short_reason(
    figures: Figures, call: IndexCall | None, action: Action, index_line: str, reason: str
) -> str:
    """Return the one reason to give for an action. An index that says otherwise is no reason."""
    if action is Action.HIT and figures.hits_for_charlie:
        return reasons.way_to_charlie(figures)
    if action is Action.STAND and figures.hits_for_charlie:
        # The chart or an index stands here, so a bare tick would praise giving up a likely win.
        return reasons.against_standing_near_charlie(figures)
    if call is None:
        return reason
    if call.action == action:
        return index_line.lstrip()
    return ""


def _standard(basis: Basis, authority: Authority) -> str:
    """Name what a verdict rests on, after a space.

    Return "" for a player who has asked for no other standard, to whom it would mean nothing.
    """
    if basis.is_chart_alone:
        return ""
    return f' <span class="bj-standard">{_JUDGED_BY[authority]}</span>'


def _crossed_in_short(mistake: Mistake, authority: Authority) -> str:
    places = {
        "chosen": play_heading(mistake.view, mistake.chosen),
        "cost": dollars(mistake.cents),
        "right": play_name(mistake.view, mistake.right),
    }
    if authority is Authority.CHART:
        line = say("{chosen} cost {cost}; the chart said {right}.", **places)
    elif authority is Authority.EXACT_SHOE:
        line = say("{chosen} cost {cost}; the exact shoe said {right}.", **places)
    else:
        line = say("{chosen} cost {cost}; the index said {right}.", **places)
    return f'<b class="bj-mistake">✗ {line}</b>'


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
    if call.action is Action.STAND and figures.hits_for_charlie:
        return reasons.for_charlie_over_index(figures)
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
        label = play_heading(view, action)
        css_class = ""
        if action == figures.advice.best:
            label = f"★ {label}"
            css_class = "bj-best"
        amount = dollars(figures.cents(action), signed=True)
        rows += f'<li class="{css_class}"><span>{label}</span> <span>{amount}</span></li>'
    if view.insuring and not is_even_money(view):
        heading = say("Average gain from the side bet")
    else:
        heading = say("Average gain on this {bet} bet", bet=format_money(figures.hand.bet))
    return f'<div class="bj-gains"><p>{heading}</p><ul>{rows}</ul></div>'


def chances(view: View, *, is_past: bool) -> str:
    """Return the chance of a bust, and a bar for each way that the dealer's hand can end."""
    figures = Figures.of(view)
    text = ""
    if is_past:
        when = say("Before that move:")
        text += f"<p><i>{when}</i></p>"
    if Action.HIT in figures.advice.ev:
        risk = write_per_cent(figures.advice.bust)
        bust = say("A hit busts <b>{risk}</b> of the time.", risk=risk)
        text += f"<p>{bust}</p>"
    heading = say("How the dealer's hand ends:")
    return f'{text}<p>{heading}</p> <ol class="bj-bars">{_dealer_bars(figures)}</ol>'


def _dealer_bars(figures: Figures) -> str:
    percents = figures.dealer
    tallest = max(percents.values())
    bars = ""
    for ending, chance in figures.advice.dealer.items():
        if ending == "blackjack" and not chance:
            continue
        label = _ENDINGS_IN_WORDS.get(ending, ending)
        per_cent = write_per_cent(percents[ending] / 100)
        bars += (
            f'<li style="--share:{percents[ending] / tallest:.2f}">'
            f"<span>{label}</span> <b>{per_cent}</b></li> "
        )
    return bars
