"""An entry's result and mistakes, found by playing its decisions again."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Final, NamedTuple

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.core.actions import Action
from bjwidgets.core.dealer import Dealer
from bjwidgets.core.errors import Refusal
from bjwidgets.core.history import Decision
from bjwidgets.core.money import to_dollars
from bjwidgets.core.position import Position
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.state import State
from bjwidgets.training.judge import Mistake, mistake

_MISFIT: Final = "Its decisions do not fit the cards."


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
    """Return an entry's scorecard, or raise `Refusal` if nobody could have played so."""
    actions, choices, net_cents = iter(entry.actions), [], 0
    for number in range(1, entry.rounds + 1):
        made: tuple[Action, ...] = ()
        position, _ = _after(entry.challenge, number, made)
        while position.state.turn:
            action = next(actions, None)
            if action is None or position.state.view().why_not(action):
                raise Refusal(_MISFIT)
            position, found = _after(entry.challenge, number, (*made, action))
            choices.append(Choice(number, made, action, found))
            made += (action,)
        net_cents += position.state.seats[1].net_cents
    if next(actions, None):
        raise Refusal(_MISFIT)
    return Scorecard(entry, net_cents, tuple(choices))


@lru_cache(maxsize=4096)  # a class mostly makes the same choices
def _after(
    challenge: Challenge, number: int, made: tuple[Action, ...]
) -> tuple[Position, Mistake | None]:
    """Return a round after some actions, and what was wrong with the last of them."""
    if made:
        position = _after(challenge, number, made[:-1])[0].copy()
        found = mistake(Decision(position.state.view(), made[-1]), is_exact=False)
        position.act(made[-1])
        return position, found
    shoe = Shoe(challenge.rules.decks, challenge.seed)
    shoe.restock(number)
    position = Position(Dealer(State(challenge.rules), shoe), {})
    position.join("Player")
    position.bet("Player", challenge.rules.min_bet)
    position.deal()
    return position, None
