"""A decision's odds, in the whole cents and per cents that the coach quotes.

They are rounded once, here, so that the figures in different sentences always add up.
"""

from dataclasses import dataclass
from typing import Final, Self

from bjwidgets.core.actions import Action
from bjwidgets.core.hand import BEST_TOTAL, DEALER_STANDS, PlayerHand, wins_outright
from bjwidgets.core.money import CENTS
from bjwidgets.core.view import View
from bjwidgets.odds import Advice, advise
from bjwidgets.training.words import is_even_money

#: Two plays that are no more than this many cents apart are equally good.
_TOO_CLOSE_TO_TELL: Final = 0.5


@dataclass(frozen=True)
class Figures:
    """What the coach may quote about the hand in turn."""

    view: View
    hand: PlayerHand
    advice: Advice

    @classmethod
    def of(cls, view: View) -> Self:
        """Work out the figures for the decision that is due."""
        return cls(view, view.hand or PlayerHand(), advise(view))

    def cents(self, action: Action) -> int:
        """Return what a play gains on average, in cents."""
        ev = self.advice.ev[action]
        if is_even_money(self.view):
            # The odds value the side bet alone, but a player thinks of it and the blackjack as
            # one. Together they win exactly one bet if insured, which gives the blackjack's part.
            ev += 1 - self.advice.ev[Action.INSURE]
        return round(ev * self.hand.bet * CENTS)

    def lead(self, action: Action, rival: Action) -> int:
        """Return the cents by which a play beats another, or 0 unless that is over half a cent."""
        unrounded = (self.advice.ev[action] - self.advice.ev[rival]) * self.hand.bet * CENTS
        if unrounded > _TOO_CLOSE_TO_TELL:
            return self.cents(action) - self.cents(rival)
        return 0

    @property
    def is_one_card_from_charlie(self) -> bool:
        """Whether any next card that does not bust the hand makes it a Charlie."""
        return wins_outright(len(self.hand) + 1, BEST_TOTAL, self.view.rules)

    @property
    def hits_for_charlie(self) -> bool:
        """Whether a hand of three cards or more should hit, and a Charlie is the reason."""
        rules = self.view.rules
        if rules.charlie is None or len(self.hand) == 2 or not self.lead(Action.HIT, Action.STAND):
            return False
        if self.is_one_card_from_charlie:
            return True
        without_the_rule = self.view._replace(rules=rules.replace(charlie=None))
        return advise(without_the_rule).best is Action.STAND

    @property
    def dealer(self) -> dict[str, int]:
        """The per cent of each way that the dealer can end, from worst to best for the dealer.

        The running total is what is rounded, so that these add up to 100 and agree with `standing`.
        """
        chances = self.advice.dealer
        endings = ["bust", *(ending for ending in chances if ending != "bust")]
        per_cents: dict[str, int] = {}
        chance_so_far = 0.0
        for ending in endings:
            chance_so_far += chances[ending]
            per_cents[ending] = round(100 * chance_so_far) - sum(per_cents.values())
        return per_cents

    @property
    def standing(self) -> tuple[int, int]:
        """The per cent of the time that standing wins, and that it loses."""
        dealer = self.dealer
        lower_totals = range(DEALER_STANDS, self.hand.total)
        wins = dealer["bust"] + sum(dealer[str(total)] for total in lower_totals)
        pushes = dealer.get(str(self.hand.total), 0)
        return wins, 100 - wins - pushes
