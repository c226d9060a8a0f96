"""The rows of a chart, such as "hard 16": how each is named, found and read."""

import re
from typing import Final

from bjwidgets.charts.typed_hands import read_hand, read_up_card
from bjwidgets.core.cards import ACE, TEN, TypedCards, read_cards
from bjwidgets.core.errors import quoted
from bjwidgets.core.hand import BEST_TOTAL, Hand

#: The up cards' values in the order that charts print them, with the ace last.
UP_CARDS: Final = (*range(2, TEN + 1), ACE)
KINDS: Final = ("hard", "soft", "pair")
KIND_BY_INITIAL: Final = {kind[0]: kind for kind in KINDS}
#: The totals of two twos and of two aces.
LOWEST_HARD: Final = 4
LOWEST_SOFT: Final = 12

#: A row's kind, and its total or the value of its pair.
Row = tuple[str, int]
ROWS: Final[tuple[Row, ...]] = (
    *(("hard", total) for total in range(LOWEST_HARD, BEST_TOTAL + 1)),
    *(("soft", total) for total in range(LOWEST_SOFT, BEST_TOTAL + 1)),
    *(("pair", value) for value in UP_CARDS),
)

#: A kind and what follows it: "hard 16", "h16", "pairs 8", "pair of 8s". Only a whole word takes
#: a plural "s".
_NAMED_ROW: Final = re.compile(
    r"(?P<kind>hard|soft|pair|[hsp])(?:(?<=[dtr])s)?(?: of)?[ _:-]?(?P<rest>.+)"
)
#: "8s", "10's", "aces".
_PLURAL: Final = re.compile(r"(?P<card>10|[2-9at]|ace|ten)['’]?s")
#: One card, perhaps with its suit.
_ONE_CARD: Final = re.compile(r"(10|\w)\D?")
#: "13-16" and "17+", but also the cards "10-6".
_SPAN: Final = re.compile(r"(?P<first>\d\d?) ?[-–+] ?(?P<last>\d\d?)?")
_LONGEST_ROW: Final = 200


def value_name(value: int) -> str:
    """Return how a chart writes a card's value."""
    return "A" if value == ACE else str(value)


def row_name(row: Row) -> str:
    """Return a row as people name it: "hard 16", "pair A"."""
    kind, number = row
    return f"{kind} {value_name(number)}"


def rows_of(kind: str) -> list[Row]:
    """Return all the hard rows, the soft rows or the pairs, in a chart's order."""
    return [row for row in ROWS if row[0] == kind]


def unsplit_row(value: int) -> Row:
    """Return the row of a pair's total."""
    if value == ACE:
        return "soft", LOWEST_SOFT
    return "hard", 2 * value


def total_row(hand: Hand) -> Row:
    """Return the row of a hand's total."""
    kind = "soft" if hand.is_soft else "hard"
    return kind, hand.total


def pair_row(hand: Hand) -> Row:
    """Return the row of a hand that is a pair."""
    return "pair", hand.cards[0].value


def read_row(typed: str) -> Row:
    """Read one row: "hard 16", "soft 18", "pair 8", or a hand that is in it.

    >>> [read_row(typed) for typed in ("10-6", "s18", "A7", "88", "pair of aces")]
    [('hard', 16), ('soft', 18), ('soft', 18), ('pair', 8), ('pair', 1)]
    """
    text = " ".join(str(typed).lower().split())
    if len(text) > _LONGEST_ROW:
        raise ValueError(f"{quoted(typed)} is too long to be a row, such as 'hard 16'.")
    kind, rest = _split_off_kind(text)

    card = _card_naming_a_pair(kind, rest)
    if card is not None:
        return "pair", read_up_card(card)

    _refuse_several(typed, kind, rest)
    # Digits past 21, such as "88", are two cards, unless they are said to be a total.
    if rest.isdecimal() and (int(rest) <= BEST_TOTAL or kind in ("hard", "soft")):
        return _numbered_row(typed, kind, int(rest))

    cards = rest if kind else typed
    return _row_of_cards(typed, kind, cards)


def _split_off_kind(text: str) -> tuple[str, str]:
    """Return the kind that a text starts with, or "" if it names none, and the rest of it."""
    named = _NAMED_ROW.fullmatch(text)
    if named is None:
        return "", text
    initial = named["kind"][0]
    return KIND_BY_INITIAL[initial], named["rest"].strip()


def _card_naming_a_pair(kind: str, rest: str) -> str | None:
    """Return the card, if a pair is named by just one: "8s", "aces" or "pair 8"."""
    plural = _PLURAL.fullmatch(rest)
    if plural and kind in ("", "pair"):
        return plural["card"].replace("ace", "a").replace("ten", "t")
    if kind == "pair" and _ONE_CARD.fullmatch(rest):
        is_two_cards = rest[0] == rest[1:]  # the second letter of "aa" is no suit
        if not is_two_cards:
            return rest
    return None


def _refuse_several(typed: str, kind: str, rest: str) -> None:
    """Refuse a range of rows. Two cards, such as "8-8" or "10-6", are let through."""
    span = _SPAN.fullmatch(rest)
    if span is None or span["first"] == span["last"]:
        return
    first = int(span["first"])
    last = int(span["last"] or BEST_TOTAL)
    if kind or max(first, last) > TEN:
        raise ValueError(f"{quoted(typed)} is several rows. Name one at a time, as in 'hard 13'.")
    if LOWEST_HARD <= first < last:  # a chart's own first row reads "4–8"
        raise ValueError(
            f"{quoted(typed)} could be several rows or two cards. Write one row, as in "
            f"'hard {first}', or the cards as '{first} {last}'."
        )


def _numbered_row(typed: str, kind: str, number: int) -> Row:
    """Return the row of this kind and number, or say what to write instead."""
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


def _row_of_cards(typed: str, kind: str, cards: TypedCards) -> Row:
    """Return the row that some cards are in. It must be of this `kind`, if one was named."""
    try:
        read_cards(cards)
    except ValueError:
        raise ValueError(
            f"{quoted(typed)} is not a row. "
            "Write 'hard 16', 'soft 18', 'pair 8' or cards, as in 'A 7'."
        ) from None
    hand = read_hand(cards)
    if hand.is_pair and kind in ("", "pair"):
        return pair_row(hand)
    row = total_row(hand)
    if kind and row[0] != kind:
        raise ValueError(f"{quoted(typed)} names the cards of {row_name(row)}.")
    return row
