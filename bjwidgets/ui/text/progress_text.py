"""What Practice and Chart say about the learner's record, as HTML."""

from html import escape
from typing import Final

from bjwidgets.charts.chart_html import Mark, Marks
from bjwidgets.core.actions import Action
from bjwidgets.core.hand_name import pair_heading, total_heading
from bjwidgets.core.money import CENTS, format_money
from bjwidgets.locale import phrase, phrase_in, say, say_count, say_in
from bjwidgets.training import drill
from bjwidgets.training.final_test import HANDS, PASS_MARK, FinalTest
from bjwidgets.training.standing import ROUNDS, CellState, Standing
from bjwidgets.training.words import dollars, matchup

_RIGHT_PLAYS: Final = {
    Action.HIT: phrase("The right play is to <b>hit</b>."),
    Action.STAND: phrase("The right play is to <b>stand</b>."),
    Action.DOUBLE: phrase("The right play is to <b>double</b>."),
    Action.SPLIT: phrase("The right play is to <b>split</b>."),
    Action.SURRENDER: phrase("The right play is to <b>surrender</b>."),
}
_MARKS: Final = {
    CellState.KNOWN: Mark("bj-known", phrase_in("how well a hand is known", "Known")),
    CellState.SHAKY: Mark("bj-shaky", phrase_in("how well a hand is known", "Shaky")),
    CellState.UNSEEN: Mark("bj-unseen", phrase_in("how well a hand is known", "Unseen")),
}


def working() -> str:
    """Return what stands in for anything that needs the odds, until they have come."""
    words = say("Working out the odds for these rules…")
    return f'<p class="bj-pending">{words}</p>'


def lines(standing: Standing | None) -> str:
    """Return one line on what is known and due, and another on what the gaps cost."""
    if standing is None:
        return working()
    if not has_begun(standing):
        advice = say("Play a few hands in Practice, and you will see here how much you know.")
        return f"<p>{advice}</p>"
    return f"<p>{_known_and_due(standing)}</p><p>{_cost(standing)}</p>"


def has_begun(standing: Standing) -> bool:
    """Say whether any hand has been met. Until then, the cost of the gaps is only a guess."""
    return standing.unseen < len(standing.states)


def _known_and_due(standing: Standing) -> str:
    known = standing.known
    hands = len(standing.states)
    if standing.due == 0:
        return say(
            "You know <b>{known}</b> of the {hands} hands, and none is due for review today.",
            known=known,
            hands=hands,
        )
    return say_count(
        "You know <b>{known}</b> of the {hands} hands, and <b>{count}</b> is due for review today.",
        "You know <b>{known}</b> of the {hands} hands, and <b>{count}</b> are due for review "
        "today.",
        standing.due,
        known=known,
        hands=hands,
    )


def _cost(standing: Standing) -> str:
    amount = standing.cost * drill.BET
    cost = dollars(round(amount * CENTS))
    if amount >= drill.BET:
        cost = format_money(round(amount))  # it is an estimate, so its cents would mean nothing
    return say(
        "Your remaining mistakes cost about <b>{cost}</b> in {rounds} rounds of {bet}.",
        cost=cost,
        rounds=ROUNDS,
        bet=format_money(drill.BET),
    )


def above_the_gaps() -> str:
    """Return the heading of the costliest gaps."""
    heading = say("Most worth learning next")
    return f"<h3>{heading}</h3>"


def gap(cell: str) -> str:
    """Name a hand to work on, as in "Soft 18 against a 9"."""
    (kind, number), up = drill.read_cell(cell)
    hand = pair_heading(number) if kind == "pair" else total_heading(number, is_soft=kind == "soft")
    return f"<p>{matchup(hand, up)}</p>"


def about_the_record(*, has_opened_file: bool) -> str:
    """Say how to move the record, or that one has just been opened."""
    heading = say("Your record")
    if has_opened_file:
        words = say("✓ The record in that file has been added to yours.")
    else:
        words = say("To carry it to another browser, download it and open the file there.")
    return f"<h3>{heading}</h3><p>{words}</p>"


# The final test.


def about_the_test() -> str:
    """Say how the test works."""
    words = say(
        "Get {needed} of {hands} hands right to be ready. You will see how you did at the end. "
        "You can leave at any time.",
        needed=PASS_MARK,
        hands=HANDS,
    )
    return f"<p>{words}</p>"


def place_in_test(test: FinalTest) -> str:
    """Say which of the test's hands is on show."""
    place = say("This is hand {number} of {hands}.", number=test.answered + 1, hands=HANDS)
    return f"<p>{place}</p>"


def missed_hand(cell: str, right_play: Action) -> str:
    """Name a hand that was missed in the test, and say how to play it."""
    return f'{gap(cell)}<p class="bj-right-play">{_RIGHT_PLAYS[right_play]}</p>'


def readiness(test: FinalTest) -> str:
    """Return the result of a finished test, and lead in to any hands that were missed."""
    if test.is_ready:
        verdict = say("✓ You are ready.")
        score = say("You played {right} of {hands} hands right.", right=test.right, hands=HANDS)
        text = f'<h4 class="bj-right">{verdict}</h4><p>{score}</p>'
    else:
        verdict = say("You are not ready yet.")
        score = say(
            "You played {right} of {hands} hands right, and you need {needed}.",
            right=test.right,
            hands=HANDS,
            needed=PASS_MARK,
        )
        text = f"<h4>{verdict}</h4><p>{score}</p>"
    if test.to_work_on:
        heading = say("What to work on")
        text += f"<h3>{heading}</h3>"
    return text


# The chart.


def marks(standing: Standing) -> Marks:
    """Return a mark for each cell that Practice asks about."""
    return {drill.read_cell(cell): _MARKS[state] for cell, state in standing.states.items()}


def key_to_marks() -> str:
    """Return a sample of each mark, with its meaning."""
    entries = "".join(
        f'<li><span class="{mark.css_class}"></span>{mark.words}</li>' for mark in _MARKS.values()
    )
    name = say_in("what explains a chart", "Key")
    return f'<ul class="bj-marks-key" aria-label="{escape(name)}">{entries}</ul>'
