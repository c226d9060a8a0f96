"""Blackjack as Gymnasium environments: an episode is a round in one, and a shoe in the other."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Final, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces

from bjwidgets.core.actions import Action
from bjwidgets.core.cards import TypedCards
from bjwidgets.core.errors import IllegalMove, quoted
from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.core.money import CENTS, format_money
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.view import View
from bjwidgets.counting.systems import HI_LO, CountSystem, count_system
from bjwidgets.lab.agents import (
    ACTIONS,
    BETTING,
    OVER,
    Betting,
    Mask,
    Observation,
    ShoeObservation,
    action_of,
    checked_bets,
    checked_choice,
    mask_of,
    observe_hand,
)
from bjwidgets.lab.bare_table import BareTable
from bjwidgets.lab.count_range import possible_counts
from bjwidgets.lab.policies import Policy, policy_bot

# Programs import `Policy` and `policy_bot` from here too.
__all__ = ["ACTIONS", "BlackjackEnv", "Policy", "ShoeEnv", "policy_bot"]

#: The highest total, up card, softness and pair that an observation has room for.
_HIGHEST_OF_A_HAND: Final = (31, 10, 1, 1)
#: Where an observation has its stage.
_STAGE: Final = 4
_AGENT: Final = "Agent"

Seen = TypeVar("Seen")
Info = dict[str, Any]


class _TableEnv(gymnasium.Env[Seen, int]):
    """What the environments share: a real table, its seeding, and ways to look at it."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, rules: Rules, render_mode: str | None, bet_count: int = 0) -> None:
        self.rules = checked_rules(rules)
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(ACTIONS) + bet_count)  # type: ignore[assignment]
        self._table = BareTable(rules, _AGENT, Shoe(rules.decks))
        self._mask = mask_of([], bet_count)
        self._is_episode_over = True

    def view(self) -> View:
        """Return the table as the agent can see it. In a notebook, a view draws itself."""
        return self._table.state.view()

    def action_masks(self) -> Mask:
        """Return the mask, under the name that maskable learners look for."""
        return self._mask.copy()

    def render(self) -> Any:
        """Return the dealer's and the agent's hands as text, in the mode "ansi"."""
        if self.render_mode != "ansi":
            return None
        dealers_line = repr(self.view()).splitlines()[0]
        hands = [repr(hand) for hand in self._table.own_seat.hands]
        return "\n".join([dealers_line, *hands])

    def _seed(self, seed: int | None) -> None:
        """Give the environment a new `np_random`, if there is a seed."""
        plain_seed = whole_number(seed)
        if plain_seed is not None:
            seed = plain_seed  # Gymnasium takes only Python's own integers
        super().reset(seed=seed)

    def _bring_fresh_shoe(self, stack: TypedCards) -> None:
        shoe_seed = int(self.np_random.integers(2**63))
        self._table = BareTable(self.rules, _AGENT, Shoe(self.rules.decks, shoe_seed, stack))

    def _reward(self) -> float:
        """Return the round's gain in minimum bets, or 0 if the round is still being played."""
        if self._table.state.in_round:
            return 0.0
        return self._table.own_seat.net_cents / (self.rules.min_bet * CENTS)


class BlackjackEnv(_TableEnv[Observation]):
    """An episode is one round at a real table, and its reward is the gain in bets.

    `info["action_mask"]` marks the legal actions. Any other stands, or declines insurance. A round
    that a natural ends at the deal still takes one step, so that mean rewards are true.
    """

    def __init__(self, rules: Rules = CASINO, render_mode: str | None = None) -> None:
        super().__init__(rules, render_mode)
        parts = [spaces.Discrete(highest + 1) for highest in (*_HIGHEST_OF_A_HAND, OVER)]
        self.observation_space = spaces.Tuple(parts)  # type: ignore[assignment]
        self._legal: frozenset[Action] = frozenset()
        #: The generator that seeded the shoe.
        self._shuffler: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deal the next round. `options={"stack": "10 9 6 10"}` sets its first cards.

        A seed, a stack, a new `np_random` or leaving a round unfinished brings a fresh shoe.
        """
        stack = _read_stack(options, self.rules)
        self._seed(seed)
        has_new_generator = self.np_random is not self._shuffler  # a seed, too, makes a new one
        is_unfinished = self._table.state.in_round
        if stack or has_new_generator or is_unfinished:
            self._shuffler = self.np_random
            self._bring_fresh_shoe(stack)
        self._table.start_round(self.rules.min_bet)
        self._is_episode_over = False
        return self._look()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        """Take an action, by its place in `ACTIONS`."""
        if self._is_episode_over:
            raise IllegalMove("The round is over: call reset().")
        choice = checked_choice(action)
        is_illegal = False
        if self._legal:  # nothing is, if a natural ended the round at the deal
            is_illegal = not self._mask[choice]
            self._table.act(action_of(choice, self._legal))
        self._is_episode_over = not self._table.state.in_round
        observation, info = self._look()
        info["illegal"] = is_illegal
        is_truncated = False  # no round is ever cut short
        return observation, self._reward(), self._is_episode_over, is_truncated, info

    def _look(self) -> tuple[Observation, Info]:
        """Note which actions are legal now, and return the observation and its info."""
        view = self.view()
        self._legal = view.legal_actions
        self._mask = mask_of(self._legal)
        return observe_hand(view), {"action_mask": self.action_masks()}


class ShoeEnv(_TableEnv[ShoeObservation]):
    """An episode is one shoe at a real table. The agent sees the count, and chooses each bet.

    `bets` are in minimum bets, and their numbers follow those of `ACTIONS`. The step that ends a
    round is rewarded with the round's gain in minimum bets.
    """

    def __init__(
        self,
        rules: Rules = CASINO,
        render_mode: str | None = None,
        *,
        bets: Iterable[int] = (1, 2, 4, 8),
        system: str | Iterable[float] | CountSystem = HI_LO,
    ) -> None:
        self.bets = checked_bets(bets)
        super().__init__(rules, render_mode, len(self.bets))
        _check_limit(max(self.bets), rules)
        self._betting = Betting(self.bets, count_system(system))
        # Stable-Baselines3 takes no Tuple, and no MultiDiscrete that goes below 0 as a count does.
        counts = possible_counts(self._betting.system, rules.decks)
        most_cards = BEST_TOTAL  # each card adds at least 1, and nobody is asked to play 21
        top_bet = max(self.bets)
        lowest = [0, 0, 0, 0, 0, counts[0], 0, 0, 0]
        highest = [*_HIGHEST_OF_A_HAND, BETTING, counts[-1], most_cards, top_bet, rules.decks]
        self.observation_space = spaces.Box(np.array(lowest), np.array(highest), dtype=np.int64)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ShoeObservation, Info]:
        """Bring a fresh shoe. `options={"stack": "10 9 6 10"}` sets its first cards."""
        stack = _read_stack(options, self.rules)
        self._seed(seed)
        self._bring_fresh_shoe(stack)
        self._is_episode_over = False
        return self._look()

    def step(self, action: int) -> tuple[ShoeObservation, float, bool, bool, Info]:
        """Play the hand in turn, or else bet and deal."""
        if self._is_episode_over:
            raise IllegalMove("The shoe is over: call reset().")
        choice = checked_choice(action, len(self.bets))
        is_illegal = not self._mask[choice]
        state = self._table.state
        if state.in_round:
            self._table.act(action_of(choice, self.view().legal_actions))
        else:
            self._table.start_round(self._betting.bet_of(choice) * self.rules.min_bet)
        # A shoe that runs out is shuffled in mid-round, and that round is still played to its end.
        has_been_shuffled = state.shuffles > 1
        self._is_episode_over = has_been_shuffled and not state.in_round
        observation, info = self._look()
        info["illegal"] = is_illegal
        is_truncated = False  # no shoe is ever cut short
        return observation, self._reward(), self._is_episode_over, is_truncated, info

    def _look(self) -> tuple[ShoeObservation, Info]:
        """Note which choices are legal now, and return the observation and its info."""
        view = self.view()
        self._mask = self._betting.mask(view)
        observation = self._betting.observe(view)
        if self._is_episode_over:
            observation[_STAGE] = OVER
        return observation, {"action_mask": self.action_masks()}


def _check_limit(bet: int, rules: Rules) -> None:
    """Raise `ValueError` if this many minimum bets are more than the table takes."""
    dollars = bet * rules.min_bet
    if rules.max_bet is not None and dollars > rules.max_bet:
        raise ValueError(
            f"A bet of {bet} minimum bets is {format_money(dollars)}, "
            f"and the table's maximum is {format_money(rules.max_bet)}."
        )


def _read_stack(options: object, rules: Rules) -> TypedCards:
    """Return the cards that `reset`'s options put on top of the shoe, if any."""
    if options is None:
        return ""
    if not isinstance(options, Mapping):
        raise ValueError(
            f"options must be a dict, such as {{'stack': '10 9 6 10'}}, not {quoted(options)}."
        )
    for name in options:
        if name != "stack":
            message = f"reset() ignores the option {quoted(name)}: its only option is 'stack'."
            warnings.warn(message, stacklevel=3)
    stack = options.get("stack")
    if stack is None:
        return ""
    # A trial shoe refuses a bad stack before anything has changed.
    return Shoe(rules.decks, 0, stack).stack
