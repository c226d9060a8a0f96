"""Reads a chart's move, however it is spelt."""

import re
from typing import Final

from bjwidgets.core.errors import quoted
from bjwidgets.core.rules import Rules

#: The move of a pair that is not split, and so plays as its total.
AS_TOTAL: Final = "N"
_SPELLINGS: Final = {
    "H": "h hit draw",
    "S": "s st std stand stay stick",
    "D": "d db dd dbl double",
    "P": "p sp spl split y yes",
    "R": "r u su sr sur surr surrender",
    AS_TOTAL: "n no",
    "DH": "dh",
    "DS": "ds",
    "RH": "rh uh",
    "RS": "rs us",
    "RP": "rp up",
    "PH": "ph",
    "PS": "ps",
    "PD": "pd",
}
_LETTERS: Final = {word: key for key, words in _SPELLINGS.items() for word in words.split()}
_FILLERS: Final = {"or", "else", "otherwise", "if", "allowed", "possible", "down", "then"}
_PLAIN: Final = {"H", "S", "D", "P", "R", AS_TOTAL, "DH", "DS", "RH", "RS", "RP"}
#: Charts write "Ph" or "Y/N" for a split that pays only if it may be doubled.
_SPLITS_TO_DOUBLE: Final = {"PH", "PS", "PD", "P" + AS_TOTAL}


def find_move(typed: object, rules: Rules) -> str | None:
    """Return a chart's code, "D" or "R" if no fallback is named, `AS_TOTAL`, or else None."""
    words = re.findall(r"[^\s/,.()-]+", str(typed).lower())
    letters = "".join(_LETTERS.get(word, "?") for word in words if word not in _FILLERS)
    if letters in _SPLITS_TO_DOUBLE:
        return "P" if rules.double_after_split else letters[1]
    return letters.title() if letters in _PLAIN else None


def read_move(typed: object, rules: Rules) -> str:
    """Return what `find_move` does, or say what a move looks like.

    >>> [read_move(typed, Rules()) for typed in ("SP", "Double or else stand", "uh", "SU")]
    ['P', 'Ds', 'Rh', 'R']
    """
    move = find_move(typed, rules)
    if move is None:
        raise ValueError(
            f"{quoted(typed)} is not a move. Choose from hit, stand, double, split, surrender, "
            "H, S, Dh, Ds, P, Rh, Rs, Rp."
        )
    return move


def check_move(move: str, *, is_pair: bool) -> None:
    """Refuse a move that only a pair can make, unless the row is a pair's."""
    if move in ("P", "Rp", AS_TOTAL) and not is_pair:
        raise ValueError(
            "Only a pair can be split, or marked Y or N for it: name a row such as 'pair 8'."
        )
