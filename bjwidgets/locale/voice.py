"""The language and the currency that text is being written in."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from gettext import NullTranslations
from typing import Final, NamedTuple


class Currency(StrEnum):
    """How amounts are written. It never changes an amount. The values are stored, and in links."""

    USD = "USD"
    EUR = "EUR"
    GBP = "GBP"
    POINTS = "points"


class Voice(NamedTuple):
    """How one visitor is spoken to. `language` is a code, such as "de"."""

    language: str
    catalogue: NullTranslations
    currency: Currency


ENGLISH: Final = Voice("en", NullTranslations(), Currency.USD)

# This is no plain global, because two tables in one notebook can each have their own voice, and a
# cell may be running on another thread while they draw.
_in_force: Final = ContextVar("voice", default=ENGLISH)


def current_voice() -> Voice:
    """Return the voice in force. Anything that keeps text for later must keep this with it."""
    return _in_force.get()


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    """Put a voice in force for the length of a `with` block."""
    earlier = _in_force.set(voice)
    try:
        yield
    finally:
        _in_force.reset(earlier)
