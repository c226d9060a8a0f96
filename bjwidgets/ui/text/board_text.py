"""What a teacher's board shows, as HTML."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from math import ceil
from typing import TYPE_CHECKING, Final

from bjwidgets.art.html_table import Cell, TableRow, html_table
from bjwidgets.challenge.challenge import Challenge
from bjwidgets.core.errors import quoted
from bjwidgets.core.money import CENTS, format_money
from bjwidgets.locale import (
    Phrase,
    Words,
    phrase,
    phrase_in,
    say,
    say_count,
    say_in,
    write_per_cent,
)
from bjwidgets.session.board import Board
from bjwidgets.session.invitation import Invitation
from bjwidgets.training.words import decision_heading, dollars, play_heading
from bjwidgets.ui.text.challenge_text import describe, try_name
from bjwidgets.ui.text.qr_code import qr_html

if TYPE_CHECKING:  # a board shows its link before NumPy has loaded
    from bjwidgets.challenge.class_results import CostlyHand, Standing
    from bjwidgets.challenge.pasted_codes import LeftOut

_HEADINGS: Final = (
    phrase_in("a narrow column of a board", "Rank"),
    phrase_in("a narrow column of a board", "Name"),
    phrase_in("a narrow column of a board", "Mistakes"),
    phrase_in("a narrow column of a board", "Cost"),
    phrase_in("a narrow column of a board", "Result"),
)
#: The most students that are shown in one, two and three columns. More take four.
_MOST_IN_COLUMNS: Final = (20, 60, 105)
#: The text shrinks to fit a name of up to so many letters. A longer one is cut short instead, so
#: that one student cannot make the whole board hard to read.
_LONGEST_FITTED_NAME: Final = 24
#: A letter in the small label of a later try is about so wide, beside one in a name.
_SMALL_LETTER: Final = 0.7
#: Room is kept for an amount such as "$12.50", which is also enough for "12 of 20".
_USUAL_FIGURE_LETTERS: Final = 6
_HIDDEN_NAME: Final = phrase_in("in place of a hidden name", "Student")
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
    how = (
        say("Scan to play")
        if invite.reaches_others
        else say("This link works only on this computer")
    )
    return (
        f"{qr_html(invite.link)}<h3>{how}</h3>"
        f'<p><code class="bj-copied">{escape(invite.link)}</code></p>'
    )


def heading(challenge: Challenge, rows: Sequence["Standing"], *, is_live: bool) -> str:
    """Say what the challenge is, and how far the class has got."""
    first_tries = [row for row in rows if row.attempt == 1]
    finished = [row for row in first_tries if row.rounds == challenge.rounds]
    if is_live:
        joined = say_count("{count} joined", "{count} joined", len(first_tries))
        done = say_count("{count} finished", "{count} finished", len(finished))
        progress = f"{joined} · {done}"
    else:
        progress = say_count("{count} result", "{count} results", len(finished))
    terms = say("{challenge}. The least cost of mistakes wins.", challenge=describe(challenge))
    return f"<h2>{progress}</h2><p>{terms}</p>"


def standings(rows: Sequence["Standing"], rounds: int, *, hides_names: bool, is_live: bool) -> str:
    """Return the standings in as many columns as the class needs, each a table of its own."""
    if not rows:
        return _nobody_yet(is_live=is_live)
    columns = _columns_for(len(rows))
    column_length = ceil(len(rows) / columns)
    table_rows = [_table_row(row, rounds, hides_names=hides_names) for row in rows]
    headings = [str(heading) for heading in _HEADINGS]
    tables = ""
    for first in range(0, len(rows), column_length):
        tables += html_table(headings, table_rows[first : first + column_length], heading_column=1)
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
        letters = len(str(_HIDDEN_NAME) if hides_names else row.name)
        if row.attempt > 1:
            letters += round(_SMALL_LETTER * len(try_name(2)))
        longest = max(longest, letters)
    return min(longest, _LONGEST_FITTED_NAME)


def _nobody_yet(*, is_live: bool) -> str:
    if is_live:
        text = say("Names appear here as students join.")
    else:
        text = say("A live board needs one server for the whole class. Here, paste result codes.")
    return f'<p class="bj-nobody">{text}</p>'


def _columns_for(students: int) -> int:
    for columns, most in enumerate(_MOST_IN_COLUMNS, start=1):
        if students <= most:
            return columns
    return len(_MOST_IN_COLUMNS) + 1


def _table_row(row: "Standing", rounds: int, *, hides_names: bool) -> TableRow:
    name = str(_HIDDEN_NAME) if hides_names else f"<bdi>{escape(row.name)}</bdi>"
    if row.attempt > 1:
        name = f"<small>{try_name(row.attempt)}</small> {name}"
    cells: list[str | Cell] = [str(row.rank or ""), Cell(name)]
    if row.rounds < rounds:
        # Only progress is shown: a cost that moved would tell a student that they had just erred.
        bar = f'<progress value="{row.rounds}" max="{rounds}" aria-hidden="true"></progress>'
        progress = say_in("rounds played", "{played} of {rounds}", played=row.rounds, rounds=rounds)
        cells.append(Cell(f"{bar} {progress}", 'colspan="3"'))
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
    caption = say("Each dot is a result, and the best player's is gold.")
    if luckier:
        lesson = say_count(
            "{count} played worse and won more: that is luck.",
            "{count} played worse and won more: that is luck.",
            len(luckier),
        )
        caption += f" {lesson}"
    title = say("What luck did")
    label = escape(say("A dot for each result"))
    return (
        f"<h3>{title}</h3>"
        f'<svg viewBox="0 0 301 74" role="img" aria-label="{label}">'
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


def costly_hands_title(*, has_any: bool) -> str:
    """Return what stands over the costliest hands, or in their place."""
    title = say("The costliest hands")
    if has_any:
        return f"<h3>{title}</h3>"
    praise = say("Nobody has made a mistake.")
    return f"<h3>{title}</h3><p>{praise}</p>"


def costly_hand(hand: "CostlyHand") -> str:
    """Return a decision, what it cost the class, and the share that chose each play."""
    cost = say(
        "<b>{decision}</b>, round {number}: cost the class {cost}.",
        decision=decision_heading(hand.mistake.view),
        number=hand.choice.round,
        cost=dollars(hand.cents),
    )
    lead = say_count(
        "What {count} student did with it:",
        "What {count} students did with it:",
        hand.chosen.total(),
    )
    return f"<p>{cost} {lead}</p><ul>{_shares(hand)}</ul>"


def _shares(hand: "CostlyHand") -> str:
    """Return a bar for the right play, and then one for each other play, the commonest first."""
    right = hand.mistake.right
    others = [action for action, _ in hand.chosen.most_common() if action != right]
    bars = ""
    for action in [right, *others]:
        share = hand.chosen[action] / hand.chosen.total()
        attributes = f'style="--share:{share:.2f}"'
        label = play_heading(hand.mistake.view, action)
        if action == right:
            attributes += f" {_GOLD}"
            label = f"★ {label}"
        bars += f"<li {attributes}>{label} <b>{write_per_cent(share)}</b></li>"
    return bars


def entry_label(standing: "Standing", row: int, *, hides_names: bool) -> Words:
    """Name an entry in plain text. With the names hidden, it goes by its row on the board."""
    if hides_names:
        return phrase("the student in row {row}", row=row)
    if standing.attempt == 1:
        return standing.name
    if standing.attempt == 2:
        return phrase("{name}, second try", name=standing.name)
    return phrase("{name}, try {number}", name=standing.name, number=standing.attempt)


def removal_question(standing: "Standing", row: int, *, hides_names: bool) -> Phrase:
    """Ask, in plain text, whether to take an entry off the board."""
    if hides_names:
        return phrase("Remove the student in row {row} from the board?", row=row)
    name = entry_label(standing, row, hides_names=False)
    return phrase("Remove {name} from the board?", name=name)


def pasted(board: Board) -> str:
    """Say what came of the last paste on a board, if there was one."""
    if board.added is None:
        return ""
    added = say_count("{count} new result.", "{count} new results.", board.added)
    text = f"<b>{added}</b>"
    if board.has_replaced_another:
        move = say(
            "The codes are for another challenge, so this is their board. "
            "The one that was open is under Games."
        )
        text += f" {move}"
    if not board.rejected:
        return f"<p>{text}</p>"
    if board.record.hides_names:  # a reason can have a student's name in it
        hint = say_count(
            "{count} code did not count. Show names to see why.",
            "{count} codes did not count. Show names to see why.",
            len(board.rejected),
        )
        return f"<p>{text} {hint}</p>"
    lead = say_count(
        "{count} code did not count:", "{count} codes did not count:", len(board.rejected)
    )
    return f"<p>{text} {lead}</p><ul>{_reasons(board.rejected)}</ul>"


def _reasons(rejected: Sequence["LeftOut"]) -> str:
    items = ""
    for code, reason in rejected[:_MOST_REJECTED]:
        items += f"<li><code>{escape(quoted(code))}</code> {escape(str(reason))}</li>"
    unlisted = len(rejected) - _MOST_REJECTED
    if unlisted > 0:
        more = say_count("And {count} more.", "And {count} more.", unlisted)
        items += f"<li>{more}</li>"
    return items
