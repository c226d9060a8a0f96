"""Reads a chart's move, however it is spelt."""

import re
from typing import Final

from bjwidgets.core.errors import quoted
from bjwidgets.core.rules import Rules

#: The move of a pair that is not split, and so plays as its total.
AS_TOTAL: Final = "N"
#: The words that people write for each move, by the letters that they stand for.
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
#: Words that add nothing, as in "double down if allowed, otherwise hit".
_FILLERS: Final = {"or", "else", "otherwise", "if", "allowed", "possible", "down", "then"}
#: The letters that make a move just as they are.
_MOVES: Final = {"H", "S", "D", "P", "R", AS_TOTAL, "DH", "DS", "RH", "RS", "RP"}
#: Charts write "Ph" or "Y/N" for a split that pays only if it may be doubled.
_SPLITS_TO_DOUBLE: Final = {"PH", "PS", "PD", "P" + AS_TOTAL}


def find_move(typed: object, rules: Rules) -> str | None:
    """Return the move that a text names, or None if it names none.

    A move is a chart's code, or `AS_TOTAL`, or a plain "D" or "R" that names no fallback.
    """
    letters = ""
    for word in re.findall(r"[^\s/,.()-]+", str(typed).lower()):
        if word in _LETTERS:
            letters += _LETTERS[word]
        elif word not in _FILLERS:
            return None
    if letters in _SPLITS_TO_DOUBLE:
        otherwise = letters[1]
        return "P" if rules.double_after_split else otherwise
    if letters in _MOVES:
        return letters.title()
    return None


def read_move(typed: object, rules: Rules) -> str:
    """Return the move that a text names, or raise a `ValueError` that lists the moves.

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
