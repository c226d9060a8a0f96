"""Reads what a chart file writes along its edges: up cards, kinds of hand, and runs of rows."""

import re
from contextlib import suppress
from typing import Final

from bjwidgets.charts.rows import ROWS, Row, read_row
from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.errors import quoted

#: The kind of a table that says only which hands to surrender.
SURRENDER: Final = "surrender"
_LONGEST: Final = 60
_WORDS: Final = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_VALUES: Final = {
    **{word: value for value, name in enumerate(_WORDS, 1) for word in (name, str(value))},
    **dict.fromkeys(("a", "11"), ACE),
    **dict.fromkeys(("t", "x", "j", "q", "k", "jack", "queen", "king", "face"), TEN),
}
_PLURALS: Final = {
    word + ("es" if word == "six" else "s"): value for value, word in enumerate(_WORDS, 1)
}
_HEADING: Final = re.compile(
    r"\W*(?:(?:your|player'?s?|late) )?(hard|soft|pair|split|surrender)(?:s|ting)?"
    r"(?: (?:totals?|hands?|splitting|pairs))?(?: ?[/\\(].*| vs.*)?\W*"
)
_KIND: Final = re.compile(r"(hard|soft|pair|[hsp](?= ?[\dat]))s?(?: of)?[ _:]?(.+)")
_UPWARD: Final = re.compile(
    r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|up|higher|over|above))"
)
_DOWNWARD: Final = re.compile(
    r"(?:<=|≤|up to) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|fewer|lower|under|below))"
)


def find_up_card(text: str) -> int | None:
    """Return the value of the up card that a column's heading names, if it names one.

    >>> [find_up_card(text) for text in ("T", "10/J/Q/K", "Ace", "11", "vs 7", "Hard")]
    [10, 10, 1, 1, 7, None]
    """
    words = re.findall(r"[^\s/,*()_-]+", text.lower().removesuffix(".0"))
    values = {_VALUES.get(word) for word in words if word not in ("dealer", "up", "vs", "vs.")}
    return values.pop() if len(values) == 1 else None


def find_kind(text: str) -> str | None:
    """Return "hard", "soft", "pair" or `SURRENDER`, if the text is the heading of such a table."""
    found = _HEADING.fullmatch(text.lower()) if len(text) <= _LONGEST else None
    return found[1].replace("split", "pair") if found else None


def read_rows(label: str, kind: str) -> list[Row]:
    """Return the rows that a label names. A bare number is a row of this `kind`.

    >>> read_rows("A,9+", "hard"), read_rows("2-3", "pair")
    ([('soft', 20), ('soft', 21)], [('pair', 2), ('pair', 3)])
    """
    text = re.sub(r" ?([-,/]) ?", r"\1", re.sub("[–—−]", "-", label.lower()))
    text = re.sub(r"^(.+) (hard|soft)$", r"\2 \1", text.removesuffix(".0").strip("*"))
    if len(text) <= _LONGEST and (glossed := re.fullmatch(r"([^()]+?) ?\(([^()]+)\)", text)):
        for guess in kind, "soft":  # "A7 (18)" names one row twice
            with suppress(ValueError):
                if (rows := read_rows(glossed[1], guess)) == read_rows(glossed[2], guess):
                    return rows
    if named := _KIND.fullmatch(text):
        kind, text = {"h": "hard", "s": "soft", "p": "pair"}[named[1][0]], named[2]
    if len(text) <= _LONGEST:
        for reader in _open_run, _run, _single, _listed:
            with suppress(ValueError):
                rows = reader(text, kind)
                if rows and not (named and rows[0][0] != kind):
                    return rows
    raise ValueError(
        f"{quoted(label)} is not a row of a chart. Write a total, a range or two cards, as in "
        "'hard 16', 'soft 18', 'pair 8', '17+', '5 to 8' or 'A7'."
    )


def _one(text: str, kind: str) -> Row:
    if kind == "pair" and text in _VALUES:
        return kind, _VALUES[text]
    if text in _PLURALS:
        return "pair", _PLURALS[text]
    if text.isdecimal() and (kind, int(text)) in ROWS:
        return kind, int(text)
    if len(re.findall(r"10|\d|\b[atjqk]", text)) > 2:  # "A2,A3" is no hand of four cards
        raise ValueError(text)
    return read_row(re.sub(r"\bace\b", "a", text))


def _single(text: str, kind: str) -> list[Row]:
    return [_one(text, kind)]


def _like(row: Row) -> list[Row]:
    return [each for each in ROWS if each[0] == row[0]]


def _open_run(text: str, kind: str) -> list[Row]:
    """Read "17+", "8 or less" or "<9"."""
    is_strict = bool(re.match("[<>][^=]", text))
    text = f"{text[0]}={text[1:]}" if is_strict else text
    for pattern, step in (_UPWARD, 1), (_DOWNWARD, -1):
        if found := pattern.fullmatch(text):
            end = _one(found[1] or found[2], kind)
            rows = _like(end)[::step]
            return rows[rows.index(end) + is_strict :]
    return []


def _run(text: str, kind: str) -> list[Row]:
    """Read "5-8", "A2 to A5" or "A,8-10", but not the cards "8-8" or "10-6"."""
    first, last = re.split(r"-| to | thru | through |\.\.", text)
    if first.isdecimal() and last.isdecimal() and int(last) <= int(first) <= TEN:
        return []
    if kind == "pair" and first == "a":
        return []
    if kind == "hard" and first in ("0", "1", "2", "3") and last in ("7", "8"):
        first = "4"  # "2-8" is every low total, though none is below 4
    if last in _VALUES and re.match("a.", first):
        last = f"a {last}"
    ends = _one(first, kind), _one(last, kind)
    rows = _like(ends[0])
    low, high = sorted(map(rows.index, ends))
    return rows[low : high + 1]


def _listed(text: str, kind: str) -> list[Row]:
    """Read "13,14", "A2/A3" or "2,2 3,3"."""
    for separator in " or | and | & |/", " ", ",":
        with suppress(ValueError):
            return [_one(part.strip(), kind) for part in re.split(separator, text)]
    return []
