"""How one visitor likes the table.

Each choice's value is the key under which it is stored, so it is never reworded. What the page
calls a choice is in the Settings panel.
"""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Final, Self

from bjwidgets.counting.options import Rounding
from bjwidgets.counting.systems import SYSTEMS, CountSystem, count_system
from bjwidgets.locale import Currency
from bjwidgets.locale.catalogues import languages

#: The choice of language that leaves it to the browser. Any other choice is a language's code.
BROWSERS_LANGUAGE: Final = ""


class Pace(StrEnum):
    """How fast the cards are shown."""

    NORMAL = "Normal"
    SLOW = "Slow"
    FAST = "Fast"
    INSTANT = "Instant"


class Theme(StrEnum):
    """The colours around the felt."""

    AUTOMATIC = "Automatic"
    LIGHT = "Light"
    DARK = "Dark"


class Coaching(StrEnum):
    """When the coach speaks."""

    OFF = "Off"
    BEFORE = "Before the move"
    AFTER = "After the move"


class Standard(StrEnum):
    """What a decision is judged against."""

    CHART = "The chart"
    EXACT = "The exact shoe"
    INDICES = "The indices"


class Count(StrEnum):
    """What is said about the card count."""

    HIDDEN = "Hidden"
    SHOWN = "Shown"
    QUIZ = "Quiz me"


class SystemName(StrEnum):
    """The count systems on offer."""

    HI_LO = "Hi-Lo"
    KO = "KO"
    HI_OPT_1 = "Hi-Opt I"
    HI_OPT_2 = "Hi-Opt II"
    OMEGA_2 = "Omega II"
    ZEN = "Zen"
    HALVES = "Halves"
    RED_7 = "Red 7"


class DeckEstimate(StrEnum):
    """How finely the decks left are estimated. Any but `EXACT` is stored as a part of a deck."""

    EXACT = "exact"
    QUARTER = "1/4"
    HALF = "1/2"
    WHOLE = "1"


class IndexSet(StrEnum):
    """Which index plays are shown, coached and drilled."""

    OFF = "Off"
    TOP_18 = "The best 18"
    TOP_50 = "The best 50"
    ALL = "All"

    @property
    def size(self) -> int | None:
        """How many plays a shortlist has."""
        return {IndexSet.TOP_18: 18, IndexSet.TOP_50: 50}.get(self)


_STORED_AS: Final = {
    "pace": "Pace",
    "theme": "Theme",
    "coach": "Coach",
    "standard": "Judge me by",
    "count": "Count",
    "system": "Count system",
    "decks_to": "Decks left",
    "rounding": "Rounding",
    "indices": "Index plays",
    "language": "Language",
    "currency": "Currency",
}
#: At their defaults, these are left out of what is stored.
_STORED_IF_CHOSEN: Final = ("decks_to", "rounding")


@dataclass(frozen=True)
class Settings:
    """A visitor's choices about how the table looks and coaches. None of them changes the game."""

    pace: Pace = Pace.NORMAL
    theme: Theme = Theme.AUTOMATIC
    coach: Coaching = Coaching.OFF
    standard: Standard = Standard.CHART
    count: Count = Count.HIDDEN
    system: SystemName = SystemName.HI_LO
    indices: IndexSet = IndexSet.OFF
    language: str = BROWSERS_LANGUAGE
    currency: Currency = Currency.USD
    decks_to: DeckEstimate = DeckEstimate.EXACT
    rounding: Rounding = Rounding.FLOOR

    @classmethod
    def from_note(cls, note: dict[str, Any] | None) -> Self:
        """Return stored settings, with the default for any that is missing or unknown."""
        stored = note or {}
        known = {}
        for name, key in _STORED_AS.items():
            choices = type(getattr(cls, name))
            with suppress(ValueError):  # it is missing, or from a later release
                known[name] = choices(stored.get(key))
        if known["language"] not in languages():
            del known["language"]
        return cls(**known)

    def as_note(self) -> dict[str, str]:
        """Return the settings as they are stored."""
        note = {key: getattr(self, name) for name, key in _STORED_AS.items()}
        for name in _STORED_IF_CHOSEN:
            if getattr(self, name) == getattr(Settings, name):
                del note[_STORED_AS[name]]
        return note

    def implied_by(self, choice: str) -> dict[str, StrEnum]:
        """Return what must change with a choice.

        Whoever turns index plays on is judged by them, until they choose another standard or turn
        the plays off. To be judged by them, a player needs some.
        """
        turns_indices_on = isinstance(choice, IndexSet) and choice is not IndexSet.OFF
        if turns_indices_on and not self.has_indices:
            return {"standard": Standard.INDICES}
        if choice is Standard.INDICES and not self.has_indices:
            return {"indices": IndexSet.TOP_18}
        if choice is IndexSet.OFF and self.standard is Standard.INDICES:
            return {"standard": Standard.CHART}
        return {}

    @cached_property
    def count_system(self) -> CountSystem:
        """The system that counts are in, kept in the way that was chosen."""
        system = SYSTEMS[self.system]
        if self.matters("decks_to") and self.decks_to is not DeckEstimate.EXACT:
            system = count_system(system, decks_to=self.decks_to)
        if self.matters("rounding"):
            system = count_system(system, rounding=self.rounding)
        return system

    def matters(self, name: str) -> bool:
        """Say whether a setting has any effect, given the others."""
        system = SYSTEMS[self.system]
        if name == "system":
            return self.is_counting
        if name == "decks_to":
            return self.is_counting and system.is_balanced
        if name == "rounding":
            # A running count is shown and asked for with its half. Only an index rounds it.
            rounds_halves = self.has_indices and system.has_halves
            return self.matters("decks_to") or rounds_halves
        return True

    @property
    def has_indices(self) -> bool:
        """Whether index plays have been asked for."""
        return self.indices is not IndexSet.OFF

    @property
    def is_counting(self) -> bool:
        """Whether anything about counting has been asked for."""
        return self.count is not Count.HIDDEN or self.has_indices

    @property
    def tells_count(self) -> bool:
        """Whether the page may state the count, or the cards left. A quiz asks for it."""
        return self.count is not Count.QUIZ
