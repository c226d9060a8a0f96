"""The row of buttons under the felt. They keep their places, and a disabled one says why."""

from collections.abc import Callable
from functools import partial
from typing import Final

from bjwidgets.core.action_labels import ACTION_LABELS
from bjwidgets.core.actions import INSURANCE_ACTIONS, Action
from bjwidgets.core.commands import Command
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.locale import phrase, phrase_in, say
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.training.words import is_even_money
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark, show_if
from bjwidgets.ui.browser.picture import Meaning
from bjwidgets.ui.table.betting import Betting

KEYS: Final = {
    Action.HIT: "h",
    Action.STAND: "s",
    Action.DOUBLE: "d",
    Action.SPLIT: "p",
    Action.SURRENDER: "r",
    Action.INSURE: "i",
    Action.DECLINE: "n",
}
#: No card can bust a hard total up to this one.
_HIGHEST_SAFE_TOTAL: Final = 11
_LABELS: Final = {
    Command.DEAL: phrase_in("the main button", "Deal"),
    Request.READY: phrase_in("the main button", "Ready"),
    Request.REJOIN: phrase_in("the main button", "Rejoin"),
    Request.NEXT: phrase_in("the main button", "Next"),
}


class Controls:
    """The bet, the Deal button and a button for each action.

    `act` plays an action.
    `acting`, `dealing` and `betting` follow what each group of buttons would do.
    """

    def __init__(
        self,
        make: WidgetFactory,
        session: Session,
        act: Callable[[Action], None],
        acting: Meaning,
        dealing: Meaning,
        betting: Meaning,
    ) -> None:
        self._session = session
        self.betting = Betting(make, session, betting)
        self._deal = make.button(
            _LABELS[Command.DEAL], self._deal_or_get_ready, "bj-move bj-deal bj-key-enter", dealing
        )
        self._deal_now = make.button(phrase("Deal now"), self._deal_at_once, "bj-move", dealing)
        self._actions = {
            action: make.button(
                ACTION_LABELS[action],
                partial(act, action),
                f"bj-move bj-{action} bj-key-{key}",
                acting,
            )
            for action, key in KEYS.items()
        }
        plays = [self._actions[action] for action in KEYS if action not in INSURANCE_ACTIONS]
        insurance = [self._actions[Action.INSURE], self._actions[Action.DECLINE]]
        moves = make.row("bj-moves", [self._deal, self._deal_now, *plays])
        parts = [self.betting.widget, make.row("bj-insurance", insurance), moves]
        self.widget = make.row("bj-controls", parts)

    def draw(self, view: View, seat: Seat | None, wait: str) -> None:
        """Show what can be done. `seat` is the one being bet for; `wait` disables everything."""
        seating = self._session.seating
        for action, button in self._actions.items():
            allow(button, wait or seating.why_not(action, view))
        # pointer.js lets a quick second press through on a button with this class.
        mark(self._actions[Action.HIT], "bj-again", _may_hit_again_at_once(view))
        insure = self._actions[Action.INSURE]
        if is_even_money(view):
            insure.description = say("Insure: even money")
        else:
            insure.description = str(ACTION_LABELS[Action.INSURE])
        self._draw_deal_buttons(view, seat, wait)
        is_asked_to_insure = view.insuring and not seating.why_not(Action.DECLINE, view)
        mark(self.widget, "bj-insuring", is_asked_to_insure)
        mark(self.widget, "bj-watching", seating.is_watching)
        self.betting.draw(view, seat, wait)

    def _draw_deal_buttons(self, view: View, seat: Seat | None, wait: str) -> None:
        seating = self._session.seating
        request = seating.main_request(view)
        self._deal.description = str(_LABELS[request])
        can_type = not (wait or seating.why_not(Command.BET, view, seat))
        allow(self._deal, wait or seating.why_not(request, view), typing_may_help=can_type)
        is_hosting = seating.is_shared and not seating.why_not(Request.MANAGE_ROOM, view)
        if is_hosting:
            hint = say("Deal without the guests who are not ready")
            why_not = wait or seating.why_not(Command.DEAL, view)
            allow(self._deal_now, why_not, hint, typing_may_help=can_type)
        show_if(self._deal_now, is_hosting, "bj-deal-now")

    def _deal_or_get_ready(self) -> None:
        self.betting.place_typed_bet()
        self._session.seating.go()

    def _deal_at_once(self) -> None:
        self.betting.place_typed_bet()
        self._session.seating.deal()


def _may_hit_again_at_once(view: View) -> bool:
    """Say whether the hand in turn has just been hit, and another card can only help it.

    A hand of two cards is a new one, on which the second half of a double click must not land.
    """
    hand = view.hand
    if hand is None or len(hand) <= 2:
        return False
    return hand.total <= _HIGHEST_SAFE_TOTAL  # a soft total is 12 or more
