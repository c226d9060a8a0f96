"""What the coach adds when an index, the exact shoe and the player do not all agree."""

from bjwidgets.core.actions import Action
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
        return f"But a count only estimates: for the exact shoe, {name} is {dollars(lead)} better."
    return f"For the exact shoe, {name} is as good."


def for_third_play(figures: Figures, chosen: Action, right: Action) -> str:
    """Say why a play is no mistake, although it is neither the index's nor the best."""
    if chosen == right:
        return "Your play is the chart's."
    name = play_name(figures.view, right)
    if figures.lead(chosen, right):
        return f"Your play beats {name} too."
    return f"Your play is within a cent of {name}."
