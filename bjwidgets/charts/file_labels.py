"""Reads what a chart file writes along its edges: up cards, kinds of hand, and runs of rows."""

import re
from contextlib import suppress
from typing import Final

from bjwidgets.charts.rows import KIND_BY_INITIAL, LOWEST_HARD, ROWS, Row, read_row, rows_of
from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.errors import quoted

#: The kind of a table that says only which hands to surrender.
SURRENDER: Final = "surrender"
_LONGEST_LABEL: Final = 60

_WORDS: Final = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
#: Each card's value, by every way to write it.
_VALUES: Final = {
    **{word: value for value, word in enumerate(_WORDS, 1)},
    **{str(value): value for value in range(ACE, TEN + 1)},
    **dict.fromkeys(("a", "11"), ACE),
    **dict.fromkeys(("t", "x", "j", "q", "k", "jack", "queen", "king", "face"), TEN),
}
_PLURAL_WORDS: Final = (
    *("aces", "twos", "threes", "fours", "fives"),
    *("sixes", "sevens", "eights", "nines", "tens"),
)
_PLURALS: Final = {word: value for value, word in enumerate(_PLURAL_WORDS, 1)}
#: Words that may stand beside an up card, as in "Dealer 7".
_FILLERS: Final = ("dealer", "up", "vs", "vs.")

#: The heading of a table: "Hard totals", "Pair splitting", "Late surrender", "Soft / Dealer".
_HEADING: Final = re.compile(
    r"\W*(?:(?:your|player'?s?|late) )?"
    r"(?P<kind>hard|soft|pair|split|surrender)(?:s|ting)?"
    r"(?: (?:totals?|hands?|splitting|pairs))?"
    r"(?: ?[/\\(].*| vs.*)?\W*"
)
#: A label that starts with its kind: "hard 13-16", "s18", "pair of 8s".
_NAMED: Final = re.compile(
    r"(?P<kind>hard|soft|pair|[hsp](?= ?[\dat]))s?(?: of)?[ _:]?(?P<rest>.+)"
)
#: A label with another in brackets: "A7 (18)".
_SAID_TWICE: Final = re.compile(r"(?P<outside>[^()]+?) ?\((?P<inside>[^()]+)\)")
#: A row and all above it, which is written after a sign, as in "≥17", or before one, as in "17+".
_UPWARD: Final = re.compile(
    r"(?:>=|≥) ?(?P<after>.+)|(?P<before>.+?) ?(?:\+|(?:or|and|&) (?:more|up|higher|over|above))"
)
#: A row and all below it: "≤8", "8 or less".
_DOWNWARD: Final = re.compile(
    r"(?:<=|≤|up to) ?(?P<after>.+)"
    r"|(?P<before>.+?) ?(?:-|(?:or|and|&) (?:less|fewer|lower|under|below))"
)


def find_up_card(text: str) -> int | None:
    """Return the value of the up card that a column's heading names, if it names one.

    >>> [find_up_card(text) for text in ("T", "10/J/Q/K", "Ace", "11", "vs 7", "Hard")]
    [10, 10, 1, 1, 7, None]
    """
    text = text.lower().removesuffix(".0")  # a spreadsheet may write 7 as "7.0"
    words = re.findall(r"[^\s/,*()_-]+", text)
    values = {_VALUES.get(word) for word in words if word not in _FILLERS}
    if len(values) != 1:
        return None
    return values.pop()


def find_kind(text: str) -> str | None:
    """Return "hard", "soft", "pair" or `SURRENDER`, if the text is the heading of such a table."""
    if len(text) > _LONGEST_LABEL:
        return None
    heading = _HEADING.fullmatch(text.lower())
    if heading is None:
        return None
    return heading["kind"].replace("split", "pair")


def read_rows(label: str, kind: str) -> list[Row]:
    """Return the rows that a label names. A bare number is a row of this `kind`.

    >>> read_rows("A,9+", "hard"), read_rows("2-3", "pair")
    ([('soft', 20), ('soft', 21)], [('pair', 2), ('pair', 3)])
    """
    text = _tidied(label)
    rows = _read_said_twice(text, kind) or _read_any_form(text, kind)
    if not rows:
        raise ValueError(
            f"{quoted(label)} is not a row of a chart. Write a total, a range or two cards, as in "
            "'hard 16', 'soft 18', 'pair 8', '17+', '5 to 8' or 'A7'."
        )
    return rows


def _tidied(label: str) -> str:
    """Return a label in lower case, with plain dashes, no stray spaces, and its kind first."""
    text = re.sub("[–—−]", "-", label.lower())
    text = re.sub(r" ?([-,/]) ?", r"\1", text)
    text = text.removesuffix(".0").strip("*")  # a spreadsheet's decimals, and Markdown's bold
    return re.sub(r"^(.+) (hard|soft)$", r"\2 \1", text)


def _read_said_twice(text: str, kind: str) -> list[Row]:
    """Read "A7 (18)", whose two parts must name the same rows."""
    if len(text) > _LONGEST_LABEL:
        return []
    parts = _SAID_TWICE.fullmatch(text)
    if parts is None:
        return []
    for guess in kind, "soft":  # beside "A7", 18 is soft in any table
        with suppress(ValueError):
            rows = read_rows(parts["outside"], guess)
            if rows == read_rows(parts["inside"], guess):
                return rows
    return []


def _read_any_form(text: str, kind: str) -> list[Row]:
    """Try each form of label in turn. One that does not fit gives no rows or a `ValueError`."""
    named = _NAMED.fullmatch(text)
    if named:
        kind = KIND_BY_INITIAL[named["kind"][0]]
        text = named["rest"]
    if len(text) > _LONGEST_LABEL:
        return []
    for read in _read_open_range, _read_range, _read_single, _read_list:
        try:
            rows = read(text, kind)
        except ValueError:
            continue
        if not rows:
            continue
        found_kind, _ = rows[0]
        if found_kind == kind or not named:  # "hard A7" contradicts itself
            return rows
    return []


def _read_open_range(text: str, kind: str) -> list[Row]:
    """Read "17+", "8 or less" or "<9"."""
    leaves_out_end = re.match("[<>][^=]", text) is not None
    if leaves_out_end:
        text = f"{text[0]}={text[1:]}"  # "<9" is read as "<=9", and then loses the 9
    upward = _UPWARD.fullmatch(text)
    found = upward or _DOWNWARD.fullmatch(text)
    if found is None:
        return []
    end = _one_row(found["after"] or found["before"], kind)
    rows = rows_of(end[0])
    if not upward:
        rows.reverse()
    start = rows.index(end)
    if leaves_out_end:
        start += 1
    return rows[start:]


def _read_range(text: str, kind: str) -> list[Row]:
    """Read "5-8", "A2 to A5" or "A,8-10", but not the cards "8-8" or "10-6"."""
    ends = re.split(r"-| to | thru | through |\.\.", text)
    if len(ends) != 2:
        return []
    first, last = ends
    if first.isdecimal() and last.isdecimal() and int(last) <= int(first) <= TEN:
        return []  # these are two cards
    if kind == "pair" and first == "a":
        return []  # and so is "A-A"
    if kind == "hard" and first in ("0", "1", "2", "3") and last in ("7", "8"):
        first = str(LOWEST_HARD)  # "2-8" is every low total, though none is below 4
    if last in _VALUES and re.match("a.", first):
        last = f"a {last}"  # "A,8-10" ends at "A,10"
    first_row = _one_row(first, kind)
    last_row = _one_row(last, kind)
    rows = rows_of(first_row[0])
    if last_row not in rows:
        return []
    low, high = sorted([rows.index(first_row), rows.index(last_row)])
    return rows[low : high + 1]


def _read_single(text: str, kind: str) -> list[Row]:
    """Read "16", "A7" or "Sixes"."""
    return [_one_row(text, kind)]


def _read_list(text: str, kind: str) -> list[Row]:
    """Read "13,14", "A2/A3" or "2,2 3,3"."""
    for separator in " or | and | & |/", " ", ",":
        with suppress(ValueError):
            return [_one_row(part.strip(), kind) for part in re.split(separator, text)]
    return []


def _one_row(text: str, kind: str) -> Row:
    """Return the one row that a text names, or raise `ValueError`."""
    if kind == "pair" and text in _VALUES:
        return "pair", _VALUES[text]
    if text in _PLURALS:
        return "pair", _PLURALS[text]
    if text.isdecimal() and (kind, int(text)) in ROWS:
        return kind, int(text)
    cards = re.findall(r"10|\d|\b[atjqk]", text)
    if len(cards) > 2:  # "A2,A3" is two rows, and not a hand of four cards
        raise ValueError(text)
    return read_row(re.sub(r"\bace\b", "a", text))
