"""The sentences that tell a player how a count is kept."""

from bjwidgets.counting.options import Rounding
from bjwidgets.counting.systems import RED_7, CountSystem
from bjwidgets.locale import say, write_number


def about_colours(system: CountSystem) -> list[str]:
    """Return the sentence that Red 7's players need, and none for any other system."""
    if system.name != RED_7.name:
        return []
    return [say("Red and black 7s are not told apart here: each counts ½.")]


def about_options(system: CountSystem) -> list[str]:
    """Return a sentence for each of `decks_to` and `rounding` that is chosen and has an effect."""
    sentences = []
    if system.decks_to is not None and system.is_balanced:
        step = write_number(float(system.decks_to), ".3g")
        sentences.append(say("Estimate the decks left to the nearest {step}.", step=step))
    if system.needs_rounding and system.rounding is Rounding.TRUNCATE:
        sentences.append(say("Round the count towards 0."))
    if system.needs_rounding and system.rounding is Rounding.NEAREST:
        sentences.append(
            say("Round the count to the nearest whole number, and a half away from 0.")
        )
    return sentences
