"""The page's languages. Each `.po` file here is one language, and docs/languages.md adds another.

Code writes English, and passes each whole sentence to `say`. What comes back depends on the `Voice`
in force. A table puts its visitor's voice in force only while it answers a click or draws, so a
program that calls the same code gets English and dollars.
"""

from bjwidgets.locale.numbers import write_number, write_per_cent
from bjwidgets.locale.sentences import (
    Phrase,
    Words,
    joined,
    phrase,
    phrase_in,
    say,
    say_count,
    say_in,
)
from bjwidgets.locale.voice import ENGLISH, Currency, Voice, current_voice, speaking

__all__ = [
    "ENGLISH",
    "Currency",
    "Phrase",
    "Voice",
    "Words",
    "current_voice",
    "joined",
    "phrase",
    "phrase_in",
    "say",
    "say_count",
    "say_in",
    "speaking",
    "write_number",
    "write_per_cent",
]
