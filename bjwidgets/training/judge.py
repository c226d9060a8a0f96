"""Whether a decision was a mistake, and what it cost."""

from enum import Enum, auto
from typing import NamedTuple

from bjwidgets.core.actions import Action
from bjwidgets.core.history import Decision
from bjwidgets.core.view import View
from bjwidgets.counting.plays import Indices
from bjwidgets.locale import say
from bjwidgets.odds import advise, chart_action
from bjwidgets.training.figures import Figures
from bjwidgets.training.index_call import index_call
from bjwidgets.training.words import dollars, hand_played, play_heading, play_name, up_card_name


class Authority(Enum):
    """What has the last word on one decision."""

    CHART = auto()
    EXACT_SHOE = auto()
    INDEX = auto()


class Mistake(NamedTuple):
    """A choice that was worth `cents` less, on average, than the `right` one."""

    view: View
    chosen: Action
    right: Action
    cents: int

    @property
    def line(self) -> str:
        """The mistake in one sentence, with the hand, the cost and the right play."""
        hand = hand_played(self.view)
        places = {
            "chosen": play_heading(self.view, self.chosen),
            "up_card": up_card_name(self.view),
            "cost": dollars(self.cents),
            "right": play_name(self.view, self.right),
        }
        if not hand:
            return say(
                "{chosen} against {up_card} cost {cost} on average; the right play was {right}.",
                **places,
            )
        return say(
            "{chosen} on {hand} against {up_card} cost {cost} on average; "
            "the right play was {right}.",
            hand=hand,
            **places,
        )


class Basis(NamedTuple):
    """What a player is judged against.

    That is the chart, or if `is_exact`, the best play for the cards that are left. If
    `is_by_indices`, an index among `plays` comes first. The coach mentions the `plays` either way.
    """

    is_exact: bool = False
    plays: Indices | None = None
    is_by_indices: bool = False

    @property
    def is_chart_alone(self) -> bool:
        """Whether the player has asked for neither index plays nor the exact shoe."""
        return self.plays is None and not self.is_exact

    def recommended(self, view: View) -> Action:
        """Return the right play."""
        if self.is_by_indices:
            call = index_call(view, self.plays)
            if call:
                return call.action
        if self.is_exact:
            return advise(view).best
        return chart_action(view)

    def authority(self, decision: Decision) -> Authority:
        """Return what the verdict on a choice rests on.

        A hand with no index goes by the chart. If a choice is not the recommended one and yet is
        no mistake, it is the exact shoe that excuses it.
        """
        view, action = decision
        if action != self.recommended(view) and not self.mistake(decision):
            return Authority.EXACT_SHOE
        if self.is_by_indices and index_call(view, self.plays):
            return Authority.INDEX
        if self.is_exact:
            return Authority.EXACT_SHOE
        return Authority.CHART

    def mistake(self, decision: Decision) -> Mistake | None:
        """Return what was wrong with a choice, if anything was.

        A choice is no mistake if, for this shoe, it beats the right play or is within half a cent.
        """
        view, action = decision
        right = self.recommended(view)
        if action == right:
            return None
        figures = Figures.of(view)
        if action not in figures.advice.ev:
            return None  # played under a rule that has since been corrected
        cents = figures.lead(right, action)
        if cents == 0:
            return None
        return Mistake(view, action, right, cents)

    def cost_cents(self, decision: Decision) -> int:
        """Return how much less a choice is worth than the right one; 0 if it is no mistake."""
        found = self.mistake(decision)
        if found is None:
            return 0
        return found.cents


def mistake(decision: Decision, *, is_exact: bool) -> Mistake | None:
    """Return what was wrong with a choice, by the best play for this shoe or by the chart."""
    return Basis(is_exact).mistake(decision)


def cost_cents(decision: Decision, *, is_exact: bool) -> int:
    """Return what a choice cost on average, judged as `mistake` judges it, or 0."""
    return Basis(is_exact).cost_cents(decision)
