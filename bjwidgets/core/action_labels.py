"""What the page calls each action, on its button and wherever else that button is named."""

from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.locale import phrase_in

ACTION_LABELS: Final = {
    Action.HIT: phrase_in("an action's button", "Hit"),
    Action.STAND: phrase_in("an action's button", "Stand"),
    Action.DOUBLE: phrase_in("an action's button", "Double"),
    Action.SPLIT: phrase_in("an action's button", "Split"),
    Action.SURRENDER: phrase_in("an action's button", "Surrender"),
    Action.INSURE: phrase_in("an action's button", "Insure"),
    Action.DECLINE: phrase_in("an action's button", "Decline"),
}
