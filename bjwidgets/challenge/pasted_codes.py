"""Finds the result codes in a chat log, a mail or a form's CSV."""

import re
from collections import Counter
from itertools import islice
from typing import Final, NamedTuple

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.challenge.result_code import PREFIX, find_codes, read_code
from bjwidgets.challenge.scorecard import score
from bjwidgets.core.errors import Refusal

LONGEST_TEXT: Final = 2_000_000
MOST_CODES: Final = 1000
#: What mail and chat programs put into a long word, so that it can wrap.
_UNSEEN: Final = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]|<wbr ?/?>")
#: The prefix as it is retyped, autocorrected or escaped. The checksum vouches for the rest.
_LOOSE_PREFIX: Final = re.compile(
    r"(?<![0-9a-z])BJ ?[1Il] ?\\?[-\u2010-\u2015\u2212_]?\s{0,2}(?=[0-9a-z]{16})", re.IGNORECASE
)


class Rejected(NamedTuple):
    """A code that does not count, and why."""

    code: str
    reason: str


def read_codes(
    text: str, challenge: Challenge | None
) -> tuple[Challenge | None, list[Entry], list[Rejected]]:
    """Return the challenge, or else the commonest, with a text's entries to it and other codes."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"The text can be at most {LONGEST_TEXT:,} characters, not {len(text):,}.")
    text = _LOOSE_PREFIX.sub(PREFIX, _UNSEEN.sub("", text))
    codes = list(islice(dict.fromkeys(find_codes(text)), MOST_CODES + 1))
    if len(codes) > MOST_CODES:
        raise Refusal(f"The text can hold at most {MOST_CODES:,} different codes.")
    read, reasons = {}, {}
    for code in codes:
        try:
            read[code] = read_code(code)
        except Refusal as refusal:
            reasons[code] = str(refusal)
    votes = Counter(entry.challenge for entry in read.values())
    challenge = challenge or max(votes, key=votes.__getitem__, default=None)
    for code, entry in read.items():
        if reason := _why_not_count(entry, challenge):
            reasons[code] = reason
    rejected = [Rejected(code, reasons[code]) for code in codes if code in reasons]
    return challenge, [entry for code, entry in read.items() if code not in reasons], rejected


def _why_not_count(entry: Entry, challenge: Challenge | None) -> str:
    if entry.challenge != challenge:
        return f"It is {entry.name}'s, from another challenge: {entry.challenge}."
    try:
        score(entry)
    except Refusal as refusal:
        return str(refusal)
    return ""
