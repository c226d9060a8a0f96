"""Blackjack as a Gymnasium environment, and learned policies as bots."""

import warnings
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, Final

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from bjwidgets.bots import Bot
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import TypedCards
from bjwidgets.core.errors import IllegalMove, quoted
from bjwidgets.core.hand import PlayerHand
from bjwidgets.core.money import CENTS
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.view import View
from bjwidgets.lab.bare_table import BareTable

#: The action that each number stands for. The first two are those of Blackjack-v1.
ACTIONS: Final = (
    Action.STAND,
    Action.HIT,
    Action.DOUBLE,
    Action.SPLIT,
    Action.SURRENDER,
    Action.INSURE,
    Action.DECLINE,
)
#: The stages of a round: after a hit, on the first two cards, on a split hand's two cards, when
#: insurance is offered, and once the round is over.
DRAWN, FIRST, SPLIT, INSURANCE, OVER = range(5)
#: How many values each number of an observation can take. A hard 21 can bust to 31.
_OBSERVATION_SIZES: Final = (32, 11, 2, 2, OVER + 1)
_AGENT: Final = "Agent"

#: The total, the up card's value (1 for an ace), 1 if soft, 1 if a pair, and the stage above.
Observation = tuple[int, int, int, int, int]
#: For each of `ACTIONS`, 1 if it is legal and 0 if not.
Mask = NDArray[np.int8]
Policy = Callable[[Observation, Mask], int]


def _observe(view: View) -> Observation:
    hand = view.hand or view.seats[0].hands[-1]  # once the round is over, no hand is in turn
    up = view.up_card.value if view.up_card else 0
    return hand.total, up, int(hand.is_soft), int(hand.is_pair), _stage(view, hand)


def _stage(view: View, hand: PlayerHand) -> int:
    if view.seat is None:
        return OVER
    if view.insuring:
        return INSURANCE
    if len(hand) > 2:
        return DRAWN
    if hand.is_split:
        return SPLIT
    return FIRST


def _mask(legal: Collection[Action]) -> Mask:
    if not legal:
        legal = [Action.STAND]  # a learner needs something to choose, even when the round is over
    return np.array([action in legal for action in ACTIONS], np.int8)


class BlackjackEnv(gymnasium.Env[Observation, int]):
    """An episode is one round at a real table, and its reward is the gain in bets.

    `info["action_mask"]` marks the legal actions. Any other stands, or declines insurance. A round
    that a natural ends at the deal still takes one step, so that mean rewards are true.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, rules: Rules = CASINO, render_mode: str | None = None) -> None:
        self.rules = checked_rules(rules)
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(ACTIONS))  # type: ignore[assignment]
        parts = [spaces.Discrete(size) for size in _OBSERVATION_SIZES]
        self.observation_space = spaces.Tuple(parts)  # type: ignore[assignment]
        self._table = BareTable(rules, _AGENT, Shoe(rules.decks))
        self._legal: frozenset[Action] = frozenset()
        #: Whether the round's reward has been given, which ends the episode.
        self._is_paid = True
        #: The generator that seeded the shoe.
        self._shuffler: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal the next round. `options={"stack": "10 9 6 10"}` sets its first cards.

        A seed, a stack, a new `np_random` or leaving a round unfinished brings a fresh shoe.
        """
        stack = _read_stack(options, self.rules)
        plain_seed = whole_number(seed)
        if plain_seed is not None:
            seed = plain_seed  # Gymnasium takes only Python's own integers
        super().reset(seed=seed, options=options)
        has_new_generator = self.np_random is not self._shuffler  # a seed, too, makes a new one
        is_unfinished = self._table.state.turn is not None
        if stack or has_new_generator or is_unfinished:
            self._shuffler = self.np_random
            shoe_seed = int(self.np_random.integers(2**63))
            self._table = BareTable(self.rules, _AGENT, Shoe(self.rules.decks, shoe_seed, stack))
        self._table.start_round(self.rules.min_bet)
        self._is_paid = False
        return self._look()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action, by its place in `ACTIONS`."""
        if self._is_paid:
            raise IllegalMove("The round is over: call reset().")
        chosen = _action(action)
        is_illegal = False
        if self._legal:  # nothing is, if a natural ended the round at the deal
            is_illegal = chosen not in self._legal
            self._table.act(_played(chosen, self._legal))
        self._is_paid = self._table.state.turn is None
        reward = 0.0
        if self._is_paid:
            reward = self._table.only_seat.net_cents / (self.rules.min_bet * CENTS)
        observation, info = self._look()
        info["illegal"] = is_illegal
        is_truncated = False  # no round is ever cut short
        return observation, reward, self._is_paid, is_truncated, info

    def action_masks(self) -> Mask:
        """Return the mask, under the name that maskable learners look for."""
        return _mask(self._legal)

    def render(self) -> Any:
        """Return the dealer's and the agent's hands as text, in the mode "ansi"."""
        if self.render_mode != "ansi":
            return None
        dealers_line = repr(self._table.state.view()).splitlines()[0]
        hands = [repr(hand) for hand in self._table.only_seat.hands]
        return "\n".join([dealers_line, *hands])

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        """Note which actions are legal now, and return the observation and its info."""
        view = self._table.state.view()
        self._legal = view.legal_actions
        return _observe(view), {"action_mask": self.action_masks()}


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


def _action(number: Any) -> Action:
    if number not in range(len(ACTIONS)):
        raise IllegalMove(f"An action is a number from 0 to 6, not {quoted(number)}.")
    return ACTIONS[int(number)]


def _played(chosen: Action, legal: Collection[Action]) -> Action:
    """Return what an agent's choice comes to: one that is not legal stands, or declines."""
    if chosen in legal:
        return chosen
    if Action.DECLINE in legal:
        return Action.DECLINE
    return Action.STAND


def policy_bot(name: str, policy: Policy) -> Bot:
    """Return a bot that plays `policy(observation, mask)`, which returns an action's number.

    As in the environment, an action that the mask rules out stands, or declines insurance.
    """
    # Unlike a lambda, a partial can be pickled, and so the bot can too.
    return Bot(name, partial(_play, policy), insure=partial(_insure, policy))


def _play(policy: Policy, view: View) -> Action:
    number = policy(_observe(view), _mask(view.legal_actions))
    return _played(_action(number), view.legal_actions)


def _insure(policy: Policy, view: View) -> bool:
    return _play(policy, view) is Action.INSURE
