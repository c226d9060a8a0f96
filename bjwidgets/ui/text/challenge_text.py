"""What a challenge says to its player, as HTML."""

from collections.abc import Sequence
from datetime import date
from html import escape
from typing import TYPE_CHECKING

from bjwidgets.challenge.challenge import Challenge
from bjwidgets.core.errors import counted
from bjwidgets.core.money import format_money
from bjwidgets.session.challenge_seating import ChallengeSeating
from bjwidgets.training.words import dollars
from bjwidgets.ui.text.rule_text import rules_name

if TYPE_CHECKING:  # a challenge is played before NumPy has loaded
    from bjwidgets.challenge.scorecard import Scorecard


def try_name(attempt: int) -> str:
    """Name a try after the first."""
    return "second try" if attempt == 2 else f"try {attempt}"


def describe(challenge: Challenge) -> str:
    """Name a challenge by its rounds and rules."""
    return f"{counted(challenge.rounds, 'round')}, {rules_name(challenge)}"


def introduction(seating: ChallengeSeating, name: str, tries: int) -> str:
    """Say what is coming, and how it is ranked.

    `tries` were begun in this browser under the `name` on offer, or under any if that is empty.
    """
    challenge = seating.challenge
    attempt = seating.attempt
    title = f"The challenge of {_day(attempt.day)}" if attempt.day else "A challenge"
    terms = (
        f"{counted(challenge.rounds, 'round')} at {format_money(challenge.rules.min_bet)} each, "
        "with the same deals for everyone. What counts is how well you play, not what you win. "
        "The coach speaks at the end."
    )
    if attempt.class_code:
        terms += " Your name and score go on your teacher's board."
    text = f"<h2>{title}</h2><p>{terms}</p>"
    if tries and name:
        text += (
            f"<p><b>As <bdi>{escape(name)}</bdi>, this will be marked as your "
            f"{try_name(tries + 1)}.</b> If you are someone else, type your own name.</p>"
        )
    elif tries:
        text += "<p><b>If you have begun this here before, a new try will not be ranked.</b></p>"
    return text


def summary(card: "Scorecard") -> str:
    """Return a scorecard's heading, its three figures, and what they mean."""
    title = f"Scorecard: <bdi>{escape(card.entry.name)}</bdi>"
    if card.entry.attempt > 1:
        title += f", {try_name(card.entry.attempt)}"
    decisions = counted(len(card.choices), "decision")
    figures = {
        "Cost of mistakes": dollars(card.cost_cents),
        "Mistakes": f"{len(card.errors)} <small>in {decisions}</small>",
        "Result": format_money(card.net, signed=True),
    }
    boxes = ""
    for label, figure in figures.items():
        boxes += f"<p><span>{label}</span> <b>{figure}</b></p>"
    return f'<h2>{title}</h2><div class="bj-scores">{boxes}</div><p>{_how_ranked(card)}</p>'


def _how_ranked(card: "Scorecard") -> str:
    cost = "The cost is what your mistakes lose on average."
    if card.entry.attempt > 1:
        return f"{cost} Only a first try is ranked."
    if card.errors:
        return f"{cost} You are ranked by it, so luck is left out."
    return "No mistakes: nobody can rank higher, whatever they won."


def hand_in(code: str, *, is_on_board: bool) -> str:
    """Return the result code, and whether it needs handing in."""
    lead = "Your result code, to hand in:"
    if is_on_board:
        lead = "This is on your teacher's board. Its code:"
    return f'<p>{lead}</p><p><code class="bj-copied">{code}</code></p>'


def best_days(days: Sequence[tuple[str, int]]) -> str:
    """Say what the day's challenge is, or how the best days went."""
    if not days:
        return "<p>Twenty rounds with no coach, the same for everyone today.</p>"
    listed = " · ".join(f"{_day(day)} <b>{dollars(cents)}</b>" for day, cents in days)
    return f"<p>Your best days, by the cost of mistakes: {listed}</p>"


def _day(text: str) -> str:
    day = date.fromisoformat(text)
    return f"{day.day} {day:%b %Y}"
