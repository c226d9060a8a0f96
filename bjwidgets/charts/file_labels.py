"""Reads what a chart file writes along its edges: up cards, kinds of hand, and runs of rows."""

import re
from contextlib import suppress
from typing import Final

from bjwidgets.charts.rows import KIND_BY_INITIAL, LOWEST_HARD, ROWS, Row, read_row, rows_of
from bjwidgets.core.cards import ACE, TEN

#: The kind of a table that says only which hands to surrender.
SURRENDER: Final = "surrender"
#: Programs print rows for these totals, which no two cards make.
NEVER_DEALT: Final = {("hard", total) for total in range(LOWEST_HARD)} | {("soft", 11)}
_LONGEST_LABEL: Final = 60

_WORDS: Final = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
#: Each card's value, by every way to write it.
_VALUES: Final = {
    **{word: value for value, word in enumerate(_WORDS, 1)},
    **{str(value): value for value in range(ACE, TEN + 1)},
    **dict.fromkeys(("a", "11"), ACE),
    **dict.fromkeys(("t", "x", "j", "q", "k", "jack", "queen", "king", "face"), TEN),
}
_PLURALS: Final = {f"{word}s": _VALUES[word] for word in _WORDS} | {"sixes": 6}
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
    r"(?:>=?|≥) ?(?P<after>.+)|(?P<before>.+?) ?(?:\+|(?:or|and|&) (?:more|up|higher|over|above))"
)
#: A row and all below it: "≤8", "8 or less".
_DOWNWARD: Final = re.compile(
    r"(?:<=?|≤|up to) ?(?P<after>.+)"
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
    if len(values) != 1 or words == [words[0], words[0]]:  # "2-2" is a pair
        return None
    return values.pop()


def find_kind(text: str) -> str | None:
    """Return "hard", "soft", "pair" or `SURRENDER`, if the text is the heading of such a table."""
    heading = _HEADING.fullmatch(text[:_LONGEST_LABEL].lower())
    if heading is None or len(text) > _LONGEST_LABEL:
        return None
    return heading["kind"].replace("split", "pair")


def kind_in_name(name: str) -> str:
    """Return the last kind that a file's name has, as in "vegas_soft" or "PairSplitting"."""
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+", re.sub(r"(?i)soft.?17", "", name))
    kinds = [find_kind(word.lower().removesuffix("totals")) for word in words]
    return next(filter(None, reversed(kinds)), "hard")


def find_rows(label: str, kind: str) -> list[Row]:
    """Return the rows that a label names, if any. A bare number is a row of this `kind`.

    >>> find_rows("A,9+", "hard"), find_rows("2-3", "pair")
    ([('soft', 20), ('soft', 21)], [('pair', 2), ('pair', 3)])
    """
    text = _tidied(label)
    if len(text) > _LONGEST_LABEL:
        return []
    parts = _SAID_TWICE.fullmatch(text)
    if parts:
        for guess in kind, "soft":  # beside "A7", 18 is soft in any table
            rows = find_rows(parts["outside"], guess)
            if rows and rows == find_rows(parts["inside"], guess):
                return rows
    named = _NAMED.fullmatch(text)
    if named:
        kind = KIND_BY_INITIAL[named["kind"][0]]
        text = named["rest"]
    if text.isdecimal() and (kind, int(text)) in NEVER_DEALT:
        return [(kind, int(text))]
    for read in _read_open_range, _read_range, _read_list:
        with suppress(ValueError):  # the label is not of this form
            rows = read(text, kind)
            if rows and (rows[0][0] == kind or not named):  # "hard A7" contradicts itself
                return rows
    return []


def _tidied(label: str) -> str:
    """Return a label in lower case, with plain dashes, no stray spaces, and its kind first."""
    text = re.sub("[–—−]", "-", label.lower())
    text = re.sub(r" ?([-,/]) ?", r"\1", text)
    text = text.removesuffix(".0").strip("*")  # a spreadsheet's decimals, and Markdown's bold
    return re.sub(r"^(.+) (hard|soft|pair)$", r"\2 \1", text)


def _read_open_range(text: str, kind: str) -> list[Row]:
    """Read "17+", "8 or less" or "<9"."""
    upward = _UPWARD.fullmatch(text)
    found = upward or _DOWNWARD.fullmatch(text)
    if found is None:
        return []
    end = _one_row(found["after"] or found["before"], kind)
    rows = rows_of(end[0])
    if not upward:
        rows.reverse()
    start = rows.index(end)
    if re.match("[<>][^=]", text):  # "<9" leaves out the 9
        start += 1
    return rows[start:]


def _read_range(text: str, kind: str) -> list[Row]:
    """Read "5-8", "A2 to A5" or "A,8-10". Anything else gives no rows or a `ValueError`."""
    first, last = re.split(r"-| to | thru | through |\.\.", text)
    if first.isdecimal() and last.isdecimal() and int(last) <= int(first) <= TEN:
        return []  # "8-8" and "10-6" are two cards
    if kind == "pair" and first == "a":
        return []  # and so is "A-A"
    if kind == "hard" and first in ("0", "1", "2", "3") and last in ("7", "8"):
        first = str(LOWEST_HARD)  # "2-8" is every low total, though none is below 4
    if last in _VALUES and re.match("a.", first):
        last = f"a {last}"  # "A,8-10" ends at "A,10"
    first_row = _one_row(first, kind)
    last_row = _one_row(last, kind)
    rows = rows_of(first_row[0])
    low, high = sorted([rows.index(first_row), rows.index(last_row)])
    return rows[low : high + 1]


def _read_list(text: str, kind: str) -> list[Row]:
    """Read one row, such as "A7" or "Sixes", or several: "13,14", "A2/A3" or "2,2 3,3"."""
    with suppress(ValueError):
        return [_one_row(text, kind)]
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
