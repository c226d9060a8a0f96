"""Finds the result codes in a chat log, a mail or a form's CSV.

Programs wrap long words, so a code may arrive in pieces. If the first piece is no code by itself,
the pieces after it are added one at a time until the checksum is right. What follows is left alone.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.challenge.result_code import LONGEST_CODE, PREFIX, BadCode, read_code
from bjwidgets.challenge.scorecard import score
from bjwidgets.core.errors import Refusal
from bjwidgets.locale import Phrase, phrase, say, write_number

LONGEST_TEXT: Final = 2_000_000
MOST_CODES: Final = 1000
_MOST_PIECES: Final = 100
#: Joining stops after this many characters have been checked, so no text can keep it busy.
#: A thousand codes of twenty rounds, in ten pieces each, take less than a fifth of it.
_MOST_TRIED: Final = 3_000_000
#: Zoom quotes this many characters of a message that is answered. Every code is longer.
_QUOTED_LENGTH: Final = 20

#: What mail and chat programs put into a long word, so that it can wrap.
_UNSEEN: Final = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]|<wbr ?/?>")
#: The prefix as it is retyped, autocorrected or escaped. The checksum vouches for the rest.
_LOOSE_PREFIX: Final = re.compile(
    r"(?<![0-9a-z])BJ ?[1Il] ?\\?[-\u2010-\u2015\u2212_]?\s{0,2}(?=[0-9a-z]{16})", re.IGNORECASE
)
#: What lies between two pieces: line ends, spaces, a reply's ">" and a mail's soft break, "=".
_GAP: Final = r"[\s>=]"
#: A letter or digit of a code, unless the next code starts with it.
_DIGIT: Final = r"(?:(?![Bb][Jj]1-)[0-9A-Za-z])"
#: A code's first piece. Its prefix may be of any version, or else be ours with gaps in it.
_FIRST_PIECE: Final = re.compile(
    rf"(?:[Bb][Jj][0-9]{{1,3}}-|(?P<broken_prefix>B{_GAP}*+J{_GAP}*+1{_GAP}*+-))"
    rf"(?P<digits>{_DIGIT}*+)"
)
_NEXT_PIECE: Final = re.compile(rf"{_GAP}++(?P<digits>{_DIGIT}++)")
#: How Zoom ends a quotation, in `Replying to "BJ1-…"` and in `Reacted to BJ1-… with "👍"`.
_END_OF_QUOTATION: Final = re.compile(r'(?:…|\.\.\.)(?:\s?["“”»]| with )')


class LeftOut(NamedTuple):
    """A code that does not count, and why. A board says the reason in its teacher's language."""

    code: str
    reason: Phrase


def read_codes(
    text: str, challenge: Challenge | None
) -> tuple[Challenge | None, list[Entry], list[LeftOut]]:
    """Return a challenge, a text's entries to it, and the text's other codes.

    If no challenge is given, it is the one that most of the codes are for.
    """
    if len(text) > LONGEST_TEXT:
        raise Refusal(
            say(
                "The text can be at most {most} characters, not {length}.",
                most=write_number(LONGEST_TEXT),
                length=write_number(len(text)),
            )
        )
    text = _UNSEEN.sub("", text)
    text = _LOOSE_PREFIX.sub(PREFIX, text)
    readings = {code: _read(code) for code in _different_codes(text)}
    if challenge is None:
        challenge = _commonest_challenge(readings.values())

    entries = []
    rejected = []
    for code, reading in readings.items():
        if isinstance(reading, BadCode):
            rejected.append(LeftOut(code, reading.reason))
            continue
        reason = _why_not_count(reading, challenge)
        if reason:
            rejected.append(LeftOut(code, reason))
        else:
            entries.append(reading)
    return challenge, entries, rejected


def _read(code: str) -> Entry | BadCode:
    """Return what a code says, or why it says nothing."""
    try:
        return read_code(code)
    except BadCode as refusal:
        return refusal


def _commonest_challenge(readings: Iterable[Entry | BadCode]) -> Challenge | None:
    votes = Counter(each.challenge for each in readings if isinstance(each, Entry))
    if not votes:
        return None
    [(challenge, _count)] = votes.most_common(1)
    return challenge


def _why_not_count(entry: Entry, challenge: Challenge | None) -> Phrase | None:
    if entry.challenge != challenge:
        return phrase(
            "It is {name}'s, from another challenge: {challenge}.",
            name=entry.name,
            challenge=entry.challenge,
        )
    try:
        score(entry)
    except BadCode as refusal:
        return refusal.reason
    return None


def _different_codes(text: str) -> list[str]:
    """Return each code of a text once, whole or damaged, without Zoom's quotations of them."""
    codes: dict[str, None] = {}  # a set that keeps its order
    unquoted = set()
    for code, is_quotation in _Finder(text).find():
        codes[code] = None
        if len(codes) > MOST_CODES:
            most = write_number(MOST_CODES)
            raise Refusal(say("The text can hold at most {most} different codes.", most=most))
        if not is_quotation:
            unquoted.add(code)
    # A quotation whose code is missing stays, so that the teacher hears of the loss.
    return [code for code in codes if code in unquoted or not _is_start_of_any(code, unquoted)]


def _is_start_of_any(quotation: str, codes: set[str]) -> bool:
    start = quotation[len(PREFIX) :]  # the prefix itself may be in either case
    return any(code.startswith(start, len(PREFIX)) for code in codes)


class _Found(NamedTuple):
    """Something that starts as a code does."""

    code: str
    is_quotation: bool = False


class _Finder:
    """Goes through a text once, and puts together the codes that are in pieces."""

    def __init__(self, text: str) -> None:
        self._text = text
        #: The codes that are known to be right. A thread of mails repeats each many times.
        self._whole: set[str] = set()
        self._characters_tried = 0

    def find(self) -> Iterator[_Found]:
        """Yield each code. One that cannot be put together is given by its first piece."""
        for first in _FIRST_PIECE.finditer(self._text):
            whole = self._put_together(first)
            if whole:
                yield _Found(whole)
            elif not first["broken_prefix"]:  # without a checksum, "BJ 1-0" is just words
                yield _Found(first[0], self._is_quotation(first))

    def _is_quotation(self, piece: re.Match[str]) -> bool:
        is_short = len(piece[0]) <= _QUOTED_LENGTH
        return is_short and bool(_END_OF_QUOTATION.match(self._text, piece.end()))

    def _put_together(self, first: re.Match[str]) -> str | None:
        """Return the code that starts with a piece, if the checksum vouches for one."""
        for code in self._longer_and_longer(first):
            if code in self._whole:
                return code
            if self._characters_tried > _MOST_TRIED:
                return None
            self._characters_tried += len(code)
            if isinstance(_read(code), Entry):
                self._whole.add(code)
                return code
        return None

    def _longer_and_longer(self, first: re.Match[str]) -> Iterator[str]:
        """Yield the first piece, then the first two joined, and so on, while it could be a code."""
        code = first[0]
        if first["broken_prefix"]:
            code = PREFIX + first["digits"]
        end = first.end()
        for _ in range(_MOST_PIECES):
            if len(code) > LONGEST_CODE:
                return
            if len(code) > _QUOTED_LENGTH:
                yield code
            piece = _NEXT_PIECE.match(self._text, end)
            if piece is None:
                return
            code += piece["digits"]
            end = piece.end()
