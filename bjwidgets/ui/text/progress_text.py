"""What Practice and Chart say about the learner's record, as HTML."""

from typing import Final

from bjwidgets.charts.chart_html import Mark, Marks
from bjwidgets.core.actions import Action
from bjwidgets.core.hand_name import pair_name, total_name
from bjwidgets.core.money import CENTS, format_money
from bjwidgets.training import drill
from bjwidgets.training.final_test import HANDS, PASS_MARK, FinalTest
from bjwidgets.training.standing import ROUNDS, CellState, Standing
from bjwidgets.training.words import a_card, dollars

#: The cost of mistakes is given at the bet that Practice's hands have.
_BET: Final = 10

WORKING: Final = '<p class="bj-pending">Working out the odds for these rules…</p>'
_NOTHING_YET: Final = (
    "<p>Play a few hands in Practice, and you will see here how much you know.</p>"
)
COSTLIEST_GAPS: Final = "<h3>Most worth learning next</h3>"
ABOUT_THE_RECORD: Final = (
    "<h3>Your record</h3>"
    "<p>To carry it to another browser, download it and open the file there.</p>"
)
RECORD_OPENED: Final = (
    "<h3>Your record</h3><p>✓ The record in that file has been added to yours.</p>"
)
ABOUT_THE_TEST: Final = (
    f"<p>Get {PASS_MARK} of {HANDS} hands right to be ready. You will see how you did at the end. "
    "You can leave at any time.</p>"
)

_RIGHT_PLAYS: Final = {
    Action.HIT: "The right play is to <b>hit</b>.",
    Action.STAND: "The right play is to <b>stand</b>.",
    Action.DOUBLE: "The right play is to <b>double</b>.",
    Action.SPLIT: "The right play is to <b>split</b>.",
    Action.SURRENDER: "The right play is to <b>surrender</b>.",
}
_MARKS: Final = {
    CellState.KNOWN: Mark("bj-known", "Known"),
    CellState.SHAKY: Mark("bj-shaky", "Shaky"),
    CellState.UNSEEN: Mark("bj-unseen", "Unseen"),
}


def lines(standing: Standing | None) -> str:
    """Return one line on what is known and due, and another on what the gaps cost."""
    if standing is None:
        return WORKING
    if not has_begun(standing):
        return _NOTHING_YET
    return f"<p>{_known_and_due(standing)}</p><p>{_cost(standing)}</p>"


def has_begun(standing: Standing) -> bool:
    """Say whether any hand has been met. Until then, the cost of the gaps is only a guess."""
    return standing.unseen < len(standing.states)


def _known_and_due(standing: Standing) -> str:
    known = standing.known
    hands = len(standing.states)
    if standing.due == 0:
        return f"You know <b>{known}</b> of the {hands} hands, and none is due for review today."
    if standing.due == 1:
        return (
            f"You know <b>{known}</b> of the {hands} hands, and <b>1</b> is due for review today."
        )
    return (
        f"You know <b>{known}</b> of the {hands} hands, and <b>{standing.due}</b> are due for "
        "review today."
    )


def _cost(standing: Standing) -> str:
    amount = standing.cost * _BET
    cost = dollars(round(amount * CENTS))
    if amount >= _BET:
        cost = format_money(round(amount))  # it is an estimate, so its cents would mean nothing
    return f"Your remaining mistakes cost about <b>{cost}</b> in {ROUNDS} rounds of ${_BET}."


def gap(cell: str) -> str:
    """Name a hand to work on, as in "Soft 18 against a 9"."""
    (kind, number), up = drill.read_cell(cell)
    name = pair_name(number) if kind == "pair" else total_name(number, is_soft=kind == "soft")
    return f"<p>{name.capitalize()} against {a_card(up)}</p>"


# The final test.


def place_in_test(test: FinalTest) -> str:
    """Say which of the test's hands is on show."""
    return f"<p>This is hand {test.answered + 1} of {HANDS}.</p>"


def missed_hand(cell: str, right_play: Action) -> str:
    """Name a hand that was missed in the test, and say how to play it."""
    return f'{gap(cell)}<p class="bj-right-play">{_RIGHT_PLAYS[right_play]}</p>'


def readiness(test: FinalTest) -> str:
    """Return the result of a finished test, and lead in to any hands that were missed."""
    if test.is_ready:
        text = (
            '<h4 class="bj-right">✓ You are ready.</h4>'
            f"<p>You played {test.right} of {HANDS} hands right.</p>"
        )
    else:
        text = (
            "<h4>You are not ready yet.</h4>"
            f"<p>You played {test.right} of {HANDS} hands right, and you need {PASS_MARK}.</p>"
        )
    if test.to_work_on:
        text += "<h3>What to work on</h3>"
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
    return f'<ul class="bj-marks-key" aria-label="Key">{entries}</ul>'
