"""Rules as names and words, for links and result codes."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Final, NamedTuple

from bjwidgets.core.errors import quoted
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.rules import PRESETS, Rules
from bjwidgets.locale import say

FIELDS: Final = tuple(field.name for field in dataclasses.fields(Rules))
#: Keys of stored notes are spelt from these alone, so that a new preset cannot change one.
KEY_PRESETS: Final = ("casino", "classic", "vegas")
YES: Final = ("yes", "y", "true", "on", "1")
NO: Final = ("no", "n", "false", "off", "0", "none")
_NUMBER: Final = re.compile(
    r"(?P<digits>\d{1,3}(?:\.\d*)?|\.\d+)(?P<exponent>e-\d{1,3})? ?(?P<per_cent>%?)"
)
#: What people write between two numbers, as in "6 to 5", "6/5" and "9–11".
_BETWEEN_NUMBERS: Final = re.compile(r"(?<=\d) ?(to|[-–/:]) ?")
_SYNONYMS: Final[Mapping[str, Mapping[str, str | None]]] = {
    "blackjack_pays": {"1.5": "3:2", "1.2": "6:5", "even": "1:1", "even money": "1:1"},
    "double": {**dict.fromkeys(YES, "any"), **dict.fromkeys(NO, "none")},
    "max_bet": dict.fromkeys(("", "no", "none", "no limit", "unlimited")),
}
#: A penetration from this number up is meant in per cent, even without the sign.
_LEAST_BARE_PER_CENT: Final = 10


class Spelling(NamedTuple):
    """Some rules, as a preset's name and the words for each field that differs from that preset."""

    preset: str
    changes: dict[str, str]


def read_rule(name: str, text: str) -> object:
    """Return the value of a field as people spell it, for `Rules` to check.

    >>> read_rule("blackjack_pays", "6 to 5"), read_rule("penetration", "75%")
    ('6:5', 0.75)
    """
    word = " ".join(text.lower().split())
    if word in _SYNONYMS.get(name, ()):
        return _SYNONYMS[name][word]
    can_be_off = None in Rules.CHOICES.get(name, ())
    if can_be_off and word in ("", *NO):
        return None
    if isinstance(getattr(Rules(), name), bool):
        if word not in YES + NO:
            # Translators: "yes" and "no" are what a link must hold, so they stay English.
            raise ValueError(
                say("{name} must be yes or no, not {value}.", name=name, value=quoted(text))
            )
        return word in YES
    if name == "blackjack_pays":
        return _BETWEEN_NUMBERS.sub(":", word)
    if name == "double":
        return _BETWEEN_NUMBERS.sub("-", word)
    if name == "penetration" or name in Rules.CHOICES:
        return _read_number(name, word)
    return word  # an amount of money, which `Rules` reads for itself


def _read_number(name: str, word: str) -> object:
    number = _NUMBER.fullmatch(word)
    if number is None:
        return word
    value = float(number["digits"] + (number["exponent"] or ""))
    is_bare_per_cent = name == "penetration" and value >= _LEAST_BARE_PER_CENT
    if number["per_cent"] or is_bare_per_cent:
        return value / 100
    return whole_number(value) or value  # so that a message quotes 99, and not 99.0


def spell(
    rules: Rules, as_played: Callable[[Rules], Rules], presets: Iterable[str] = PRESETS
) -> Spelling:
    """Spell some rules from whichever preset needs the fewest changes.

    `as_played` is what happens to any rules on their way to the table, and so needs no words.
    """
    spellings = [Spelling(name, _changes(as_played(PRESETS[name]), rules)) for name in presets]
    return min(spellings, key=lambda spelling: len(spelling.changes))


def _changes(preset: Rules, rules: Rules) -> dict[str, str]:
    changes = {}
    for name in FIELDS:
        value = getattr(rules, name)
        if value != getattr(preset, name):
            changes[name] = _word(value)
    return changes


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return "none"
    return str(value)
