"""A finished challenge as one line of text. docs/challenges.md has the format, which is stored."""

import math
import string
import struct
import zlib
from typing import Final

from bjwidgets.challenge.challenge import Challenge, Entry, ready_for_changes
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import Refusal
from bjwidgets.core.rule_words import FIELDS, read_rule
from bjwidgets.core.rules import PRESETS, Rules
from bjwidgets.core.seat import checked_name
from bjwidgets.core.shoe import checked_seed
from bjwidgets.locale import ENGLISH, Phrase, phrase, speaking, write_number

PREFIX: Final = "BJ1-"
LONGEST_CODE: Final = 2000
MOST_ATTEMPTS: Final = 255
_DIGITS: Final = string.digits + string.ascii_uppercase + string.ascii_lowercase
#: The preset's number, the rounds and the try take a byte each, and the browser's tag takes two.
_HEAD: Final = struct.Struct(">BBBH")
_CHECKSUM_BYTES: Final = 4
#: The seven actions are the digits 1 to 7 of one number in this base.
_ACTION_BASE: Final = 8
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
# Translators: "It" is a result code, here and in the other reasons why one does not count.
_DAMAGED: Final = phrase("It has been mistyped or cut short.")


class BadCode(Refusal):
    """A code that cannot count. Its `reason` can be said later, in any language."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


def write_code(entry: Entry) -> str:
    """Return the code of a finished entry."""
    challenge = entry.challenge
    preset, changes = challenge.spelt()
    attempt = min(entry.attempt, MOST_ATTEMPTS)
    head = _HEAD.pack(_PRESETS.index(preset) + 1, challenge.rounds, attempt, entry.tag)
    rules = "&".join(f"{name}={word}" for name, word in changes.items())
    texts = f"{challenge.seed}\0{entry.name}\0{rules}\0".encode()
    body = head + texts + _pack_actions(entry.actions)
    return PREFIX + _as_digits(body + _checksum(body))


def read_code(code: str) -> Entry:
    """Return what a code says, or raise `BadCode`. Whether its decisions fit is not yet known."""
    prefix, _, digits = code.partition("-")
    if f"{prefix.upper()}-" != PREFIX:
        raise BadCode(phrase("It is mistyped, or from a newer bjwidgets."))
    if len(code) > LONGEST_CODE:
        limit = write_number(LONGEST_CODE)
        raise BadCode(
            phrase("It is longer than any code: the limit is {limit} characters.", limit=limit)
        )
    try:
        data = _from_digits(digits)
        body = data[:-_CHECKSUM_BYTES]
        if _checksum(body) != data[-_CHECKSUM_BYTES:]:
            raise ValueError(_DAMAGED)
        with speaking(ENGLISH):  # a code's numbers are English, whoever reads it
            return _read_entry(body)
    except (ValueError, LookupError, struct.error):
        raise BadCode(_DAMAGED) from None


def _read_entry(body: bytes) -> Entry:
    preset_number, rounds, attempt, tag = _HEAD.unpack_from(body)
    seed, name, changes, actions = body[_HEAD.size :].split(b"\0", 3)
    if attempt == 0:
        raise ValueError(_DAMAGED)
    rules = _read_rules(_PRESETS[preset_number - 1], changes.decode())
    checked_seed(int(seed))
    challenge = Challenge.of(rules, int(seed), rounds)
    player = checked_name(name.decode(), ())
    return Entry(challenge, player, tag, attempt, rounds, _unpack_actions(actions))


def _read_rules(preset: str, changes: str) -> Rules:
    """Return a preset with some changes, such as "decks=2&surrender=no"."""
    values = {}
    for change in filter(None, changes.split("&")):
        field, word = change.split("=")
        if field not in FIELDS or field in Challenge.OWN_RULES:
            raise ValueError(_DAMAGED)
        values[field] = read_rule(field, word)
    return ready_for_changes(PRESETS[preset]).replace(**values)


def _pack_actions(actions: tuple[Action, ...]) -> bytes:
    number = 0
    for action in actions:
        number = number * _ACTION_BASE + _ACTIONS.index(action) + 1
    return _as_bytes(number)


def _unpack_actions(data: bytes) -> tuple[Action, ...]:
    number = int.from_bytes(data)
    last_first = []
    while number:
        number, digit = divmod(number, _ACTION_BASE)
        if digit == 0:
            raise ValueError(_DAMAGED)
        last_first.append(_ACTIONS[digit - 1])
    return tuple(reversed(last_first))


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)


def _as_digits(data: bytes) -> str:
    """Write bytes as one long number, whose digits are the 62 letters and figures."""
    number = int.from_bytes(data)
    last_first = []
    while number:
        number, digit = divmod(number, len(_DIGITS))
        last_first.append(_DIGITS[digit])
    return "".join(reversed(last_first))


def _from_digits(digits: str) -> bytes:
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return _as_bytes(number)


def _as_bytes(number: int) -> bytes:
    """Return a number in the fewest bytes that hold it."""
    return number.to_bytes(math.ceil(number.bit_length() / 8))
