"""An entry's result and mistakes, found by playing its decisions again."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Final, NamedTuple

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.challenge.result_code import BadCode
from bjwidgets.core.actions import Action
from bjwidgets.core.dealer import Dealer
from bjwidgets.core.history import Decision
from bjwidgets.core.money import to_dollars
from bjwidgets.core.position import Position
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.state import State
from bjwidgets.locale import phrase
from bjwidgets.training.judge import Mistake, mistake

_MISFIT: Final = phrase("Its decisions do not fit the cards.")


class Choice(NamedTuple):
    """A decision in a round, the actions `before` it there, and what was wrong with it."""

    round: int
    before: tuple[Action, ...]
    action: Action
    mistake: Mistake | None


@dataclass(frozen=True)
class Scorecard:
    """Mistakes are judged by the chart, so that neither luck nor knowing the cards lessens them."""

    entry: Entry
    net_cents: int
    choices: tuple[Choice, ...]

    @property
    def errors(self) -> list[tuple[Choice, Mistake]]:
        """The choices that were mistakes."""
        return [(choice, choice.mistake) for choice in self.choices if choice.mistake]

    @property
    def cost_cents(self) -> int:
        """What the mistakes cost on average."""
        return sum(found.cents for _, found in self.errors)

    @property
    def net(self) -> Decimal:
        """Dollars won, or lost if negative."""
        return to_dollars(self.net_cents)


@lru_cache(maxsize=512)
def score(entry: Entry) -> Scorecard:
    """Return an entry's scorecard, or raise `BadCode` if nobody could have played so."""
    actions = iter(entry.actions)
    choices = []
    net_cents = 0
    for number in range(1, entry.rounds + 1):
        made: tuple[Action, ...] = ()
        position = _dealt(entry.challenge, number)
        while position.state.turn:
            action = next(actions, None)
            if action is None or position.state.view().why_not(action):
                raise BadCode(_MISFIT)
            position, fault = _played(entry.challenge, number, (*made, action))
            choices.append(Choice(number, made, action, fault))
            made += (action,)
        net_cents += position.state.seats[1].net_cents
    has_actions_left_over = next(actions, None) is not None
    if has_actions_left_over:
        raise BadCode(_MISFIT)
    return Scorecard(entry, net_cents, tuple(choices))


# A class mostly makes the same choices, so each round and each choice is worked out only once.
@lru_cache(maxsize=1024)
def _dealt(challenge: Challenge, number: int) -> Position:
    """Return a round just after its deal. The n-th round is dealt from the n-th shuffle."""
    shoe = Shoe(challenge.rules.decks, challenge.seed)
    shoe.restock(number)
    position = Position(Dealer(State(challenge.rules), shoe), {})
    position.join("Player")
    position.bet("Player", challenge.rules.min_bet)
    position.deal()
    return position


@lru_cache(maxsize=4096)
def _played(
    challenge: Challenge, number: int, made: tuple[Action, ...]
) -> tuple[Position, Mistake | None]:
    """Return a round after some actions, and what was wrong with the last of them."""
    *earlier, last = made
    if earlier:
        before, _ = _played(challenge, number, tuple(earlier))
    else:
        before = _dealt(challenge, number)
    fault = mistake(Decision(before.state.view(), last), is_exact=False)
    after = before.copy()
    after.act(last)
    return after, fault
