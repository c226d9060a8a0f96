"""What a teacher's board shows, as HTML."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from math import ceil
from typing import TYPE_CHECKING, Final

from bjwidgets.challenge.challenge import Challenge
from bjwidgets.core.errors import counted, quoted
from bjwidgets.core.money import CENTS, format_money
from bjwidgets.session.invitation import Invitation
from bjwidgets.training.words import dollars, play_name, situation
from bjwidgets.ui.text.challenge_text import describe, try_name
from bjwidgets.ui.text.qr_code import qr_html

if TYPE_CHECKING:  # a board shows its link before NumPy has loaded
    from bjwidgets.challenge.class_results import CostlyHand, Standing
    from bjwidgets.challenge.pasted_codes import Rejected

#: Up to so many students are shown in one, two and three columns; more take four.
_COLUMNS: Final = (12, 32, 60)
_MOST_REJECTED: Final = 30


def invitation(invite: Invitation) -> str:
    """Return the QR code and the link."""
    how = "Scan to play" if invite.reaches_others else "This link works only on this computer"
    return (
        f"{qr_html(invite.link)}<h3>{how}</h3>"
        f'<p><code class="bj-copied">{escape(invite.link)}</code></p>'
    )


def heading(challenge: Challenge, standings: Sequence["Standing"], *, is_live: bool) -> str:
    """Say what the challenge is, and how far the class has got."""
    firsts = [each for each in standings if each.attempt == 1]
    done = sum(each.rounds == challenge.rounds for each in firsts)
    progress = f"{len(firsts)} joined · {done} finished" if is_live else counted(done, "result")
    return f"<h2>{progress}</h2><p>{describe(challenge)}. The least cost of mistakes wins.</p>"


def standings(rows: Sequence["Standing"], rounds: int, *, hides_names: bool, is_live: bool) -> str:
    """Return the standings in as many columns as the class needs."""
    if not rows:
        waiting = (
            "Names appear here as students join."
            if is_live
            else "A live board needs one server for the whole class. Here, paste result codes."
        )
        return f'<p class="bj-nobody">{waiting}</p>'
    columns = 1 + sum(len(rows) > most for most in _COLUMNS)
    length = ceil(len(rows) / columns)
    head = "".join(
        f'<th scope="col">{label}</th>' for label in ("Rank", "Name", "Mistakes", "Cost", "Result")
    )
    tables = "".join(
        f"<table><thead><tr>{head}</tr></thead><tbody>"
        + "".join(_row(each, rounds, hides_names) for each in rows[first : first + length])
        + "</tbody></table>"
        for first in range(0, len(rows), length)
    )
    return f'<div class="bj-ranks bj-columns-{columns}" style="--rows:{length + 1}">{tables}</div>'


def _row(each: "Standing", rounds: int, hides_names: bool) -> str:
    name = "Student" if hides_names else f"<bdi>{escape(each.name)}</bdi>"
    again = f"<small>{try_name(each.attempt)}</small> " if each.attempt > 1 else ""
    cost, net = dollars(int(each.mistake_cost * CENTS)), format_money(each.net, signed=True)
    figures = f"<td>{each.mistakes}</td><td><b>{cost}</b></td><td>{net}</td>"
    if each.rounds < rounds:  # a cost that moved would tell a student that they had just erred
        bar = f'<progress value="{each.rounds}" max="{rounds}" aria-hidden="true"></progress>'
        figures = f'<td colspan="3">{bar} {each.rounds} of {rounds}</td>'
    first = ' class="bj-first"' if each.rank == 1 else ""
    return f'<tr{first}><td>{each.rank or ""}</td><th scope="row">{again}{name}</th>{figures}</tr>'


def luck(rows: Sequence["Standing"]) -> str:
    """Return a dot for each ranked result, and how many beat the winner by luck."""
    ranked = [each for each in rows if each.rank]
    if len(ranked) < 2:
        return ""
    low, high = min(each.net for each in ranked), max(each.net for each in ranked)
    places = [round(30 * (each.net - low) / (high - low)) if high > low else 15 for each in ranked]
    step, stacked, dots = min(9, 44 / max(Counter(places).values())), Counter[int](), ""
    for place, each in zip(places, ranked, strict=True):
        best = ' class="bj-first"' if each.rank == 1 else ""
        dots += (
            f'<circle{best} cx="{8 + 9.5 * place}" cy="{48 - step * stacked[place]:.1f}" r="4.5"/>'
        )
        stacked[place] += 1
    best_net = max(each.net for each in ranked if each.rank == 1)
    luckier = sum(each.net > best_net for each in ranked)
    moral = f" {luckier} played worse and won more: that is luck." if luckier else ""
    return (
        '<h3>What luck did</h3><svg viewBox="0 0 301 74" role="img" aria-label="A dot for each '
        f'result"><path d="M0 56H301"/>{dots}<text y="72">{format_money(low, signed=True)}</text>'
        f'<text x="301" y="72" text-anchor="end">{format_money(high, signed=True)}</text></svg>'
        f"<p>Each dot is a result, and the best play is gold.{moral}</p>"
    )


def costly_hand(hand: "CostlyHand") -> str:
    """Return a decision, what it cost the class, and the share that chose each action."""
    view, met = hand.mistake.view, hand.chosen.total()
    actions = dict.fromkeys([hand.mistake.right, *(each for each, _ in hand.chosen.most_common())])
    shares = "".join(
        f'<li style="--share:{hand.chosen[action] / met:.2f}"'
        f"""{' class="bj-first"' if action == hand.mistake.right else ""}>"""
        f"{'★ ' if action == hand.mistake.right else ''}{play_name(view, action).capitalize()} "
        f"<b>{hand.chosen[action] / met:.0%}</b></li>"
        for action in actions
    )
    where = (
        situation(view).removeprefix("on ") if not view.insuring else f"insurance {situation(view)}"
    )
    return (
        f"<p><b>{where[0].upper()}{where[1:]}</b>, round {hand.choice.round}: cost the class "
        f"{dollars(hand.cents)}. Of the {met} who had it:</p><ul>{shares}</ul>"
    )


def pasted(added: int, rejected: Sequence["Rejected"]) -> str:
    """Say what came of a paste."""
    items = "".join(
        f"<li><code>{escape(quoted(code))}</code> {escape(reason)}</li>"
        for code, reason in rejected[:_MOST_REJECTED]
    )
    if len(rejected) > _MOST_REJECTED:
        items += f"<li>And {len(rejected) - _MOST_REJECTED:,} more.</li>"
    left_out = f" {counted(len(rejected), 'code')} did not count:" if rejected else ""
    return f"<p><b>{counted(added, 'new result')}.</b>{left_out}</p><ul>{items}</ul>"
