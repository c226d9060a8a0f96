"""What a teacher's board shows, as HTML."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from math import ceil
from typing import TYPE_CHECKING, Final

from bjwidgets.art.html_table import Cell, TableRow, html_table
from bjwidgets.challenge.challenge import Challenge
from bjwidgets.core.errors import counted, quoted
from bjwidgets.core.money import CENTS, format_money
from bjwidgets.session.board import Board
from bjwidgets.session.invitation import Invitation
from bjwidgets.training.words import dollars, play_name, situation
from bjwidgets.ui.text.challenge_text import describe, try_name
from bjwidgets.ui.text.qr_code import qr_html

if TYPE_CHECKING:  # a board shows its link before NumPy has loaded
    from bjwidgets.challenge.class_results import CostlyHand, Standing
    from bjwidgets.challenge.pasted_codes import Rejected

_HEADINGS: Final = ("Rank", "Name", "Mistakes", "Cost", "Result")
#: The most students that are shown in one, two and three columns. More take four.
_MOST_IN_COLUMNS: Final = (20, 60, 105)
#: The text shrinks to fit a name of up to so many letters. A longer one is cut short instead, so
#: that one student cannot make the whole board hard to read.
_LONGEST_FITTED_NAME: Final = 24
#: The small label of a later try is about as wide as so many letters of a name.
_TRY_LABEL_LETTERS: Final = 7
#: Room is kept for an amount such as "$12.50", which is also enough for "12 of 20".
_USUAL_FIGURE_LETTERS: Final = 6
_HIDDEN_NAME: Final = "Student"
_MOST_REJECTED: Final = 30
#: The attribute that turns the winner, or the right play, gold.
_GOLD: Final = 'class="bj-first"'

# The dots that show luck are stacked in piles along a line, from the worst result to the best.
_LAST_PILE: Final = 30
_FIRST_PILE_X: Final = 8
_PILE_WIDTH: Final = 9.5
_BOTTOM_DOT_Y: Final = 48
_TALLEST_PILE: Final = 44
_DOT_SIZE: Final = 9


def invitation(invite: Invitation) -> str:
    """Return the QR code and the link."""
    how = "Scan to play" if invite.reaches_others else "This link works only on this computer"
    return (
        f"{qr_html(invite.link)}<h3>{how}</h3>"
        f'<p><code class="bj-copied">{escape(invite.link)}</code></p>'
    )


def heading(challenge: Challenge, rows: Sequence["Standing"], *, is_live: bool) -> str:
    """Say what the challenge is, and how far the class has got."""
    first_tries = [row for row in rows if row.attempt == 1]
    finished = [row for row in first_tries if row.rounds == challenge.rounds]
    if is_live:
        progress = f"{len(first_tries)} joined · {len(finished)} finished"
    else:
        progress = counted(len(finished), "result")
    return f"<h2>{progress}</h2><p>{describe(challenge)}. The least cost of mistakes wins.</p>"


def standings(rows: Sequence["Standing"], rounds: int, *, hides_names: bool, is_live: bool) -> str:
    """Return the standings in as many columns as the class needs, each a table of its own."""
    if not rows:
        return _nobody_yet(is_live=is_live)
    columns = _columns_for(len(rows))
    column_length = ceil(len(rows) / columns)
    table_rows = [_table_row(row, rounds, hides_names=hides_names) for row in rows]
    tables = ""
    for first in range(0, len(rows), column_length):
        tables += html_table(_HEADINGS, table_rows[first : first + column_length], heading_column=1)
    # The style sheet makes the text as large as these allow. The headings are one of the rows.
    letters = _letters_to_fit(rows, hides_names=hides_names)
    # Only finished tries count, or text that shrank would tell a student that they had erred.
    finished = [row for row in rows if row.rounds == rounds]
    cost_letters = max([_USUAL_FIGURE_LETTERS, *(len(_cost(row)) for row in finished)])
    result_letters = max([_USUAL_FIGURE_LETTERS, *(len(_result(row)) for row in finished)])
    sizes = (
        f"--columns:{columns};--rows:{column_length + 1};--letters:{letters};"
        f"--cost-letters:{cost_letters};--result-letters:{result_letters}"
    )
    return f'<div class="bj-ranks bj-columns-{columns}" style="{sizes}">{tables}</div>'


def _letters_to_fit(rows: Sequence["Standing"], *, hides_names: bool) -> int:
    """Return how many letters wide the column of names should be."""
    longest = 0
    for row in rows:
        letters = len(_HIDDEN_NAME if hides_names else row.name)
        if row.attempt > 1:
            letters += _TRY_LABEL_LETTERS
        longest = max(longest, letters)
    return min(longest, _LONGEST_FITTED_NAME)


def _nobody_yet(*, is_live: bool) -> str:
    if is_live:
        text = "Names appear here as students join."
    else:
        text = "A live board needs one server for the whole class. Here, paste result codes."
    return f'<p class="bj-nobody">{text}</p>'


def _columns_for(students: int) -> int:
    for columns, most in enumerate(_MOST_IN_COLUMNS, start=1):
        if students <= most:
            return columns
    return len(_MOST_IN_COLUMNS) + 1


def _table_row(row: "Standing", rounds: int, *, hides_names: bool) -> TableRow:
    name = _HIDDEN_NAME if hides_names else f"<bdi>{escape(row.name)}</bdi>"
    if row.attempt > 1:
        name = f"<small>{try_name(row.attempt)}</small> {name}"
    cells: list[str | Cell] = [str(row.rank or ""), Cell(name)]
    if row.rounds < rounds:
        # Only progress is shown: a cost that moved would tell a student that they had just erred.
        bar = f'<progress value="{row.rounds}" max="{rounds}" aria-hidden="true"></progress>'
        cells.append(Cell(f"{bar} {row.rounds} of {rounds}", 'colspan="3"'))
    else:
        cells += [str(row.mistakes), Cell(f"<b>{_cost(row)}</b>"), _result(row)]
    return TableRow(cells, _GOLD if row.rank == 1 else "")


def _cost(row: "Standing") -> str:
    return dollars(int(row.mistake_cost * CENTS))


def _result(row: "Standing") -> str:
    return format_money(row.net, signed=True)


def luck(rows: Sequence["Standing"]) -> str:
    """Return a dot for each ranked result, and how many won more than the best player."""
    ranked = [row for row in rows if row.rank]
    if len(ranked) < 2:
        return ""
    worst = format_money(min(row.net for row in ranked), signed=True)
    best = format_money(max(row.net for row in ranked), signed=True)
    winners_net = max(row.net for row in ranked if row.rank == 1)
    luckier = [row for row in ranked if row.net > winners_net]
    caption = "Each dot is a result, and the best player's is gold."
    if luckier:
        caption += f" {len(luckier)} played worse and won more: that is luck."
    return (
        "<h3>What luck did</h3>"
        '<svg viewBox="0 0 301 74" role="img" aria-label="A dot for each result">'
        f'<path d="M0 56H301"/>{_dots(ranked)}<text y="72">{worst}</text>'
        f'<text x="301" y="72" text-anchor="end">{best}</text></svg><p>{caption}</p>'
    )


def _piles(ranked: Sequence["Standing"]) -> list[int]:
    """Return the pile that each result belongs in, from 0 for the worst."""
    worst = min(row.net for row in ranked)
    spread = max(row.net for row in ranked) - worst
    if spread == 0:
        return [_LAST_PILE // 2] * len(ranked)
    return [round(_LAST_PILE * (row.net - worst) / spread) for row in ranked]


def _dots(ranked: Sequence["Standing"]) -> str:
    piles = _piles(ranked)
    most_in_a_pile = max(Counter(piles).values())
    step = min(_DOT_SIZE, _TALLEST_PILE / most_in_a_pile)  # dots overlap if a pile is too tall
    stacked = Counter[int]()
    dots = ""
    for pile, row in zip(piles, ranked, strict=True):
        gold = f" {_GOLD}" if row.rank == 1 else ""
        x = _FIRST_PILE_X + _PILE_WIDTH * pile
        y = _BOTTOM_DOT_Y - step * stacked[pile]
        dots += f'<circle{gold} cx="{x}" cy="{y:.1f}" r="{_DOT_SIZE / 2}"/>'
        stacked[pile] += 1
    return dots


def costly_hand(hand: "CostlyHand") -> str:
    """Return a decision, what it cost the class, and the share that chose each play."""
    view = hand.mistake.view
    if view.insuring:
        title = f"Insurance {situation(view)}"
    else:
        title = situation(view).removeprefix("on ")
        title = title[0].upper() + title[1:]  # `capitalize` would also lower the other letters
    return (
        f"<p><b>{title}</b>, round {hand.choice.round}: cost the class {dollars(hand.cents)}. "
        f"What {counted(hand.chosen.total(), 'student')} did with it:</p><ul>{_shares(hand)}</ul>"
    )


def _shares(hand: "CostlyHand") -> str:
    """Return a bar for the right play, and then one for each other play, the commonest first."""
    right = hand.mistake.right
    others = [action for action, _ in hand.chosen.most_common() if action != right]
    bars = ""
    for action in [right, *others]:
        share = hand.chosen[action] / hand.chosen.total()
        attributes = f'style="--share:{share:.2f}"'
        label = play_name(hand.mistake.view, action).capitalize()
        if action == right:
            attributes += f" {_GOLD}"
            label = f"★ {label}"
        bars += f"<li {attributes}>{label} <b>{share:.0%}</b></li>"
    return bars


def entry_label(standing: "Standing", row: int, *, hides_names: bool) -> str:
    """Name an entry in plain text. With the names hidden, it goes by its row on the board."""
    if hides_names:
        return f"the student in row {row}"
    if standing.attempt > 1:
        return f"{standing.name}, {try_name(standing.attempt)}"
    return standing.name


def pasted(board: Board) -> str:
    """Say what came of the last paste on a board, if there was one."""
    if board.added is None:
        return ""
    text = f"<b>{counted(board.added, 'new result')}.</b>"
    if board.has_replaced_another:
        text += " The codes are for another challenge, so this is their board."
        text += " The one that was open is under Games."
    if not board.rejected:
        return f"<p>{text}</p>"
    text += f" {counted(len(board.rejected), 'code')} did not count"
    if board.record.hides_names:  # a reason can have a student's name in it
        return f"<p>{text}. Show names to see why.</p>"
    return f"<p>{text}:</p><ul>{_reasons(board.rejected)}</ul>"


def _reasons(rejected: Sequence["Rejected"]) -> str:
    items = ""
    for code, reason in rejected[:_MOST_REJECTED]:
        items += f"<li><code>{escape(quoted(code))}</code> {escape(reason)}</li>"
    if len(rejected) > _MOST_REJECTED:
        items += f"<li>And {len(rejected) - _MOST_REJECTED:,} more.</li>"
    return items
