"""Makes a bot of a policy that was learned in one of the Gymnasium environments."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from bjwidgets.bots import Bot
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import quoted
from bjwidgets.core.view import View
from bjwidgets.counting.systems import HI_LO, CountSystem, count_system
from bjwidgets.lab.agents import (
    Betting,
    Mask,
    action_of,
    checked_bets,
    checked_choice,
    mask_of,
    observe_hand,
)

#: A function of either environment's observation and its mask, which returns an action's number.
Policy = Callable[[Any, Mask], int]


def policy_bot(
    name: str,
    policy: Policy,
    *,
    bets: Iterable[int] | None = None,
    system: str | Iterable[float] | CountSystem = HI_LO,
) -> Bot:
    """Return a bot that plays `policy(observation, mask)`, which returns an action's number.

    For a policy of Shoe-v0, give that environment's `bets` and `system`, and the policy bets too.
    A choice that the mask rules out comes to the same as it does in the environment.
    """
    if not callable(policy):
        raise ValueError(
            f"policy must be a function of an observation and a mask, not {quoted(policy)}."
        )
    chosen_system = count_system(system)
    if bets is not None:
        bettor = _ShoeAgent(policy, Betting(checked_bets(bets), chosen_system))
        return Bot(name, bettor.play, bettor.bet, bettor.insure)
    if chosen_system != HI_LO:
        raise ValueError("Only a policy of Shoe-v0 sees a count. Give its bets with its system.")
    agent = _RoundAgent(policy)
    return Bot(name, agent.play, insure=agent.insure)


@dataclass(frozen=True)
class _RoundAgent:
    """Puts a table's questions to a policy, as Blackjack-v0 would."""

    policy: Policy

    def play(self, view: View) -> Action:
        return action_of(self._choice(view), view.legal_actions)

    def insure(self, view: View) -> bool:
        return self.play(view) is Action.INSURE

    def _choice(self, view: View) -> int:
        number = self.policy(observe_hand(view), mask_of(view.legal_actions))
        return checked_choice(number)


@dataclass(frozen=True)
class _ShoeAgent(_RoundAgent):
    """Puts a table's questions to a policy, as Shoe-v0 would."""

    betting: Betting

    def bet(self, view: View) -> int:
        """Return the policy's bet in dollars, cut to the limit and the balance."""
        wanted = self.betting.bet_of(self._choice(view)) * view.rules.min_bet
        if view.seat is None:
            return wanted
        return min(wanted, view.seat.top_bet(view.rules))

    def _choice(self, view: View) -> int:
        number = self.policy(self.betting.observe(view), self.betting.mask(view))
        return checked_choice(number, len(self.betting.bets))
