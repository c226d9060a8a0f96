"""What the coach adds when an index, the exact shoe and the player do not all agree."""

from bjwidgets.core.actions import Action
from bjwidgets.locale import say
from bjwidgets.training.figures import Figures
from bjwidgets.training.words import dollars, play_name


def against_index(figures: Figures, called: Action) -> str:
    """Say which play the exact shoe favours, or return "" if it is the one the index `called`."""
    best = figures.advice.best
    if best == called:
        return ""
    name = play_name(figures.view, best)
    lead = figures.lead(best, called)
    if lead:
        return say(
            "But a count only estimates: for the exact shoe, {play} is {lead} better.",
            play=name,
            lead=dollars(lead),
        )
    return say("For the exact shoe, {play} is as good.", play=name)


def for_third_play(figures: Figures, chosen: Action, right: Action) -> str:
    """Say why a play is no mistake, although it is neither the index's nor the best."""
    if chosen == right:
        return say("Your play is the chart's.")
    name = play_name(figures.view, right)
    if figures.lead(chosen, right):
        return say("Your play beats {play} too.", play=name)
    return say("Your play is within {amount} of {play}.", amount=dollars(1), play=name)
