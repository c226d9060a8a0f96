"""A finished challenge as one line of text. docs/challenges.md has the format, which is stored."""

import re
import string
import struct
import zlib
from collections.abc import Iterator
from functools import reduce
from typing import Final

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import Refusal
from bjwidgets.core.rule_words import FIELDS, read_rule
from bjwidgets.core.rules import PRESETS
from bjwidgets.core.seat import checked_name
from bjwidgets.core.shoe import checked_seed

PREFIX: Final = "BJ1-"
LONGEST_CODE: Final = 2000
MOST_ATTEMPTS: Final = 255
_DIGITS: Final = string.digits + string.ascii_uppercase + string.ascii_lowercase
_HEAD: Final = struct.Struct(">BBBH")
#: A preset's or an action's place here, from 1, is its number in a code.
_PRESETS: Final = ("casino", "classic", "vegas", "european")
_ACTIONS: Final = (
    Action.HIT,
    Action.STAND,
    Action.DOUBLE,
    Action.SPLIT,
    Action.SURRENDER,
    Action.INSURE,
    Action.DECLINE,
)
_CODE: Final = re.compile(r"(?i:BJ)[0-9]{1,3}-(?:(?!(?i:BJ)1-)[0-9A-Za-z])*")
_DAMAGED: Final = "It has been mistyped or cut short."


def write_code(entry: Entry) -> str:
    """Return the code of a finished entry."""
    challenge, (preset, changes) = entry.challenge, entry.challenge.spelt()
    attempt = min(entry.attempt, MOST_ATTEMPTS)
    head = _HEAD.pack(_PRESETS.index(preset) + 1, challenge.rounds, attempt, entry.tag)
    rules = "&".join(f"{name}={word}" for name, word in changes.items())
    moves = reduce(lambda n, action: 8 * n + _ACTIONS.index(action) + 1, entry.actions, 0)
    body = head + f"{challenge.seed}\0{entry.name}\0{rules}\0".encode() + _as_bytes(moves)
    number, digits = int.from_bytes(body + zlib.crc32(body).to_bytes(4)), []
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits.append(_DIGITS[digit])
    return PREFIX + "".join(reversed(digits))


def find_codes(text: str) -> Iterator[str]:
    """Yield everything in a text that starts as a code does."""
    return (found[0] for found in _CODE.finditer(text))


def read_code(code: str) -> Entry:
    """Return what a code says, or raise `Refusal`. Whether its decisions fit is not yet known."""
    prefix, _, digits = code.partition("-")
    if prefix[2:] != PREFIX[2:-1]:
        raise Refusal("It is mistyped, or from a newer bjwidgets.")
    if len(code) > LONGEST_CODE:
        raise Refusal(f"It is longer than any code: the limit is {LONGEST_CODE:,} characters.")
    try:
        data = _as_bytes(reduce(lambda n, d: len(_DIGITS) * n + _DIGITS.index(d), digits, 0))
        body = data[:-4]
        if zlib.crc32(body).to_bytes(4) != data[-4:]:
            raise ValueError(_DAMAGED)
        return _entry(body)
    except (ValueError, LookupError, struct.error):
        raise Refusal(_DAMAGED) from None


def _entry(body: bytes) -> Entry:
    preset, rounds, attempt, tag = _HEAD.unpack_from(body)
    seed, name, rules, moves = body[_HEAD.size :].split(b"\0", 3)
    words = dict(pair.split("=") for pair in rules.decode().split("&") if pair)
    if not (attempt and words.keys() <= set(FIELDS)):
        raise ValueError(_DAMAGED)
    changes = {field: read_rule(field, word) for field, word in words.items()}
    # With one seat and the most money, no other change can clash with those two.
    played = PRESETS[_PRESETS[preset - 1]].replace(**changes, seats=1, bankroll=10**12)
    challenge = Challenge.of(played, checked_seed(int(seed)) or 0, rounds)
    numbers = f"{int.from_bytes(moves):o}" if moves else ""
    actions = tuple(_ACTIONS["1234567".index(number)] for number in numbers)
    return Entry(challenge, checked_name(name.decode(), ()), tag, attempt, rounds, actions)


def _as_bytes(number: int) -> bytes:
    return number.to_bytes((number.bit_length() + 7) // 8)
