"""What a challenge says to its player, as HTML."""

from collections.abc import Sequence
from datetime import date
from html import escape
from typing import TYPE_CHECKING

from bjwidgets.challenge.challenge import Challenge
from bjwidgets.core.money import format_money
from bjwidgets.locale import say, say_count
from bjwidgets.locale.dates import write_date
from bjwidgets.session.challenge_seating import ChallengeSeating
from bjwidgets.training.words import dollars
from bjwidgets.ui.text.rule_text import rules_name

if TYPE_CHECKING:  # a challenge is played before NumPy has loaded
    from bjwidgets.challenge.scorecard import Scorecard


def try_name(attempt: int) -> str:
    """Name a try after the first, as a label that stands by itself."""
    if attempt == 2:
        return say("second try")
    return say("try {number}", number=attempt)


def describe(challenge: Challenge) -> str:
    """Name a challenge by its rounds and rules."""
    rules = rules_name(challenge)
    return say_count(
        "{count} round, {rules}", "{count} rounds, {rules}", challenge.rounds, rules=rules
    )


def introduction(seating: ChallengeSeating, name: str, tries: int) -> str:
    """Say what is coming, and how it is ranked.

    `tries` were begun in this browser under the `name` on offer, or under any if that is empty.
    """
    challenge = seating.challenge
    attempt = seating.attempt
    title = say("A challenge")
    if attempt.day:
        title = say("The challenge of {date}", date=_day(attempt.day))
    terms = [
        say_count(
            "{count} round at {bet}, with the same deal for everyone.",
            "{count} rounds at {bet} each, with the same deals for everyone.",
            challenge.rounds,
            bet=format_money(challenge.rules.min_bet),
        ),
        say("What counts is how well you play, not what you win. The coach speaks at the end."),
    ]
    if attempt.class_code:
        terms.append(say("Your name and score go on your teacher's board."))
    text = f"<h2>{title}</h2><p>{' '.join(terms)}</p>"
    if tries:
        text += f"<p>{_warning_of_a_later_try(name, tries + 1)}</p>"
    return text


def _warning_of_a_later_try(name: str, attempt: int) -> str:
    if not name:
        return say("<b>If you have begun this here before, a new try will not be ranked.</b>")
    if attempt == 2:
        warning = say("As {name}, this will be marked as your second try.", name=_shown(name))
    else:
        warning = say(
            "As {name}, this will be marked as your try {number}.",
            name=_shown(name),
            number=attempt,
        )
    advice = say("If you are someone else, type your own name.")
    return f"<b>{warning}</b> {advice}"


def summary(card: "Scorecard") -> str:
    """Return a scorecard's heading, its three figures, and what they mean."""
    title = say("Scorecard: {name}", name=_shown(card.entry.name))
    if card.entry.attempt > 1:
        title += f", {try_name(card.entry.attempt)}"
    mistakes = say_count(
        "{mistakes} <small>in {count} decision</small>",
        "{mistakes} <small>in {count} decisions</small>",
        len(card.choices),
        mistakes=len(card.errors),
    )
    figures = {
        say("Cost of mistakes"): dollars(card.cost_cents),
        say("Mistakes"): mistakes,
        say("Result"): format_money(card.net, signed=True),
    }
    boxes = ""
    for label, figure in figures.items():
        boxes += f"<p><span>{label}</span> <b>{figure}</b></p>"
    return f'<h2>{title}</h2><div class="bj-scores">{boxes}</div><p>{_how_ranked(card)}</p>'


def _how_ranked(card: "Scorecard") -> str:
    if card.entry.attempt > 1:
        ranking = say("Only a first try is ranked.")
    elif card.errors:
        # Translators: "It" is the cost of the mistakes.
        ranking = say("You are ranked by it, so luck is left out.")
    else:
        return say("No mistakes: nobody can rank higher, whatever they won.")
    cost = say("The cost is what your mistakes lose on average.")
    return f"{cost} {ranking}"


def hand_in(code: str, *, is_on_board: bool) -> str:
    """Return the result code, and whether it needs handing in."""
    lead = say("Your result code, to hand in:")
    if is_on_board:
        lead = say("This is on your teacher's board. Its code:")
    return f'<p>{lead}</p><p><code class="bj-copied">{code}</code></p>'


def best_days(days: Sequence[tuple[str, int]]) -> str:
    """Say what the day's challenge is, or how the best days went."""
    if days:
        listed = " · ".join(f"{_day(day)} <b>{dollars(cents)}</b>" for day, cents in days)
        text = say("Your best days, by the cost of mistakes: {days}", days=listed)
    else:
        text = say("Twenty rounds with no coach, the same for everyone today.")
    return f"<p>{text}</p>"


def _shown(name: str) -> str:
    """Return a name as HTML. One in a right-to-left script must not turn its neighbours round."""
    return f"<bdi>{escape(name)}</bdi>"


def _day(text: str) -> str:
    return write_date(date.fromisoformat(text))
