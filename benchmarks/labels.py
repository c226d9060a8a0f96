"""What the buttons and settings that the benchmarks use are called in each language."""

from bjwidgets.locale import phrase, phrase_in, speaking
from bjwidgets.locale.catalogues import voice_of

LABELS = (
    phrase_in("the main button", "Deal"),
    phrase_in("an action's button", "Hit"),
    phrase_in("an action's button", "Stand"),
    phrase("Fresh bankroll"),
    phrase_in("tab", "More"),
    phrase_in("tab", "Settings"),
    phrase_in("setting", "Pace"),
    phrase_in("pace", "Slow"),
    phrase_in("pace", "Normal"),
    phrase_in("pace", "Fast"),
    phrase_in("pace", "Instant"),
    phrase_in("setting", "Coach"),
    phrase_in("when the coach speaks", "Off"),
    phrase_in("when the coach speaks", "Before the move"),
)


def label_in(language: str, english: str) -> str:
    """Give one of the `LABELS` in a language. In English, any label will do."""
    if language == "en":
        return english
    [label] = [each for each in LABELS if each.english == english]
    with speaking(voice_of(language)):
        return str(label)
