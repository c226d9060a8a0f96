"""The rows of a chart, such as "hard 16": how each is named, found and read."""

import re
from typing import Final

from bjwidgets.charts.typed_hands import read_hand, read_up_card
from bjwidgets.core.cards import ACE, TypedCards, read_cards
from bjwidgets.core.errors import quoted
from bjwidgets.core.hand import BEST_TOTAL, Hand

UP_CARDS: Final = (*range(2, 11), ACE)
#: A row's kind, and its total or the value of its pair.
Row = tuple[str, int]
ROWS: Final[tuple[Row, ...]] = (
    *(("hard", total) for total in range(4, BEST_TOTAL + 1)),
    *(("soft", total) for total in range(12, BEST_TOTAL + 1)),
    *(("pair", value) for value in UP_CARDS),
)
_KINDS: Final = {"h": "hard", "s": "soft", "p": "pair"}
_NAMED_ROW: Final = re.compile(r"(hard|soft|pair|[hsp])(?:(?<=[dtr])s)?(?: of)?[ _:-]?(.+)")
_PLURAL: Final = re.compile(r"(10|[2-9at]|ace|ten)['’]?s")
_LONGEST_ROW: Final = 200


def value_name(value: int) -> str:
    """Return how a chart writes a card's value."""
    return "A" if value == ACE else str(value)


def row_name(row: Row) -> str:
    """Return a row as people name it: "hard 16", "pair A"."""
    return f"{row[0]} {value_name(row[1])}"


def unsplit_row(value: int) -> Row:
    """Return the row of a pair's total."""
    return ("soft", 12) if value == ACE else ("hard", 2 * value)


def total_row(hand: Hand) -> Row:
    """Return the row of a hand's total."""
    return "soft" if hand.is_soft else "hard", hand.total


def read_row(typed: str) -> Row:
    """Read one row: "hard 16", "soft 18", "pair 8", or a hand that is in it.

    >>> [read_row(typed) for typed in ("10-6", "s18", "A7", "88", "pair of aces")]
    [('hard', 16), ('soft', 18), ('soft', 18), ('pair', 8), ('pair', 1)]
    """
    text = " ".join(str(typed).lower().split())
    if len(text) > _LONGEST_ROW:
        raise ValueError(f"{quoted(typed)} is too long to be a row, such as 'hard 16'.")
    named = _NAMED_ROW.fullmatch(text)
    kind, which = (_KINDS[named[1][0]], named[2].strip()) if named else ("", text)
    if kind in ("", "pair") and (plural := _PLURAL.fullmatch(which)):
        return "pair", read_up_card(plural[1].replace("ace", "a").replace("ten", "t"))
    if kind == "pair" and re.fullmatch(r"(10|\w)\D?", which) and which[0] != which[1:]:
        return kind, read_up_card(which)
    _refuse_several(typed, kind, which)
    if which.isdecimal() and (int(which) <= BEST_TOTAL or kind in ("hard", "soft")):
        return _numbered_row(typed, kind, int(which))
    hand = _hand_in_row(typed, which if named else typed)
    row = (
        ("pair", hand.cards[0].value) if hand.is_pair and kind in ("", "pair") else total_row(hand)
    )
    if kind and row[0] != kind:
        raise ValueError(f"{quoted(typed)} names the cards of {row_name(row)}.")
    return row


def _hand_in_row(typed: str, cards: TypedCards) -> Hand:
    try:
        read_cards(cards)
    except ValueError:
        raise ValueError(
            f"{quoted(typed)} is not a row. "
            "Write 'hard 16', 'soft 18', 'pair 8' or cards, as in 'A 7'."
        ) from None
    return read_hand(cards)


def _refuse_several(typed: str, kind: str, which: str) -> None:
    span = re.fullmatch(r"(\d\d?) ?[-–+] ?(\d\d?)?", which)
    if span is None or span[1] == span[2]:
        return
    first, last = int(span[1]), int(span[2] or BEST_TOTAL)
    if kind or max(first, last) > 10:
        raise ValueError(f"{quoted(typed)} is several rows. Name one at a time, as in 'hard 13'.")
    if 4 <= first < last:  # a chart's own first row reads "4–8"
        raise ValueError(
            f"{quoted(typed)} could be several rows or two cards. Write one row, as in "
            f"'hard {first}', or the cards as '{first} {last}'."
        )


def _numbered_row(typed: str, kind: str, number: int) -> Row:
    if (kind, number) in ROWS:
        return kind, number
    if kind == "pair":
        raise ValueError(
            f"A pair is named by one of its cards, as in 'pair 8', not {quoted(typed)}."
        )
    if not kind and ("soft", number) in ROWS:
        raise ValueError(
            f"{quoted(typed)} could be a hard or a soft total: "
            f"write 'hard {number}' or 'soft {number}'."
        )
    if not kind and ("hard", number) in ROWS:
        raise ValueError(f"{quoted(typed)} does not say what kind of row: write 'hard {number}'.")
    raise ValueError(f"A chart has hard 4 to 21 and soft 12 to 21, not {quoted(typed)}.")
