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
from bjwidgets.ui.text.rule_text import game_line

if TYPE_CHECKING:
    from bjwidgets.challenge.scorecard import Scorecard


def try_name(attempt: int) -> str:
    """Name a try after the first."""
    return "second try" if attempt == 2 else f"try {attempt}"


def describe(challenge: Challenge) -> str:
    """Name a challenge by its rounds and rules."""
    preset, changes = challenge.spelt()
    rules = game_line(challenge.rules, None) if changes else f"{preset.title()} rules"
    return f"{counted(challenge.rounds, 'round')}, {rules}"


def introduction(seating: ChallengeSeating, tries: int) -> str:
    """Say what is coming, and how it is ranked."""
    challenge, attempt = seating.challenge, seating.attempt
    title = f"The challenge of {_day(attempt.day)}" if attempt.day else "A challenge"
    board = " Your name and score go on your teacher's board." if attempt.class_code else ""
    again = f"<p><b>This will be marked as your {try_name(tries + 1)}.</b></p>" if tries else ""
    return (
        f"<h2>{title}</h2><p>{counted(challenge.rounds, 'round')} at "
        f"{format_money(challenge.rules.min_bet)} each, with the same deals for everyone. What "
        "counts is how well you play, not what you win. The coach speaks at the end."
        f"{board}</p>{again}"
    )


def summary(card: "Scorecard") -> str:
    """Return a scorecard's heading and three figures."""
    entry = card.entry
    again = f", {try_name(entry.attempt)}" if entry.attempt > 1 else ""
    figures = (
        ("Cost of mistakes", dollars(card.cost_cents)),
        (
            "Mistakes",
            f"{len(card.errors)} <small>in {counted(len(card.choices), 'decision')}</small>",
        ),
        ("Result", format_money(card.net, signed=True)),
    )
    boxes = "".join(f"<p><span>{label}</span> <b>{figure}</b></p>" for label, figure in figures)
    verdict = (
        "The cost is what your mistakes lose on average. You are ranked by it, so luck is left out."
        if card.errors
        else "No mistakes: nobody can rank higher, whatever they won."
    )
    if entry.attempt > 1:
        verdict = "The cost is what your mistakes lose on average. Only a first try is ranked."
    return (
        f"<h2>Scorecard: <bdi>{escape(entry.name)}</bdi>{again}</h2>"
        f'<div class="bj-scores">{boxes}</div><p>{verdict}</p>'
    )


def hand_in(code: str, *, is_on_board: bool) -> str:
    """Return the result code, and whether it needs handing in."""
    lead = (
        "This is on your teacher's board. Its code:"
        if is_on_board
        else "Your result code, to hand in:"
    )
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
