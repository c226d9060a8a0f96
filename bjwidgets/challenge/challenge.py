"""A challenge: so many rounds at one seat and the minimum bet, with the same deals for all."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Self

from bjwidgets.core.actions import Action
from bjwidgets.core.errors import quoted
from bjwidgets.core.rule_words import KEY_PRESETS, spell
from bjwidgets.core.rules import PRESETS, Rules
from bjwidgets.core.table import Table

USUAL_ROUNDS: Final = 20
MOST_ROUNDS: Final = 200
#: The rules that a challenge sets for itself.
OWN_RULES: Final = ("seats", "penetration", "bankroll")
_LEAST_BANKROLL: Final = 1000


@dataclass(frozen=True)
class Challenge:
    """Make one with `of`. Each round has its own shuffle, so no choice changes a later deal."""

    rules: Rules
    seed: int
    rounds: int

    @classmethod
    def of(cls, rules: Rules, seed: int, rounds: int) -> Self:
        """Return the challenge for these rules, with money enough for any play in every round."""
        if not 1 <= rounds <= MOST_ROUNDS:
            raise ValueError(f"rounds must be from 1 to {MOST_ROUNDS}, not {quoted(rounds)}.")
        bankroll = max(rounds * rules.min_bet * (2 * rules.max_hands + 1), _LEAST_BANKROLL)
        return cls(rules.replace(seats=1, penetration=0, bankroll=bankroll), seed, rounds)

    def spelt(self, presets: Iterable[str] = PRESETS) -> tuple[str, dict[str, str]]:
        """Return the nearest preset's name, and the words for each rule that differs from it."""
        preset, changes = spell(
            self.rules, lambda r: self.of(r, self.seed, self.rounds).rules, presets
        )
        # A change of limit or of hands changes the bankroll by itself.
        return preset, {name: word for name, word in changes.items() if name not in OWN_RULES}

    @property
    def key(self) -> str:
        """Names the challenge in stored notes, in the same words in every release."""
        return self._described(KEY_PRESETS)

    def __str__(self) -> str:
        return self._described(PRESETS)

    def _described(self, presets: Iterable[str]) -> str:
        preset, changes = self.spelt(presets)
        terms = "".join(f", {name}={word}" for name, word in changes.items())
        return f"{self.rounds} rounds of {preset}{terms}, seed {self.seed}"


@dataclass(frozen=True)
class Entry:
    """One try at a challenge: every decision of its first `rounds` rounds.

    `tag` is a small number that stays with a browser, and tells apart two people of one name.
    """

    challenge: Challenge
    name: str
    tag: int
    attempt: int
    rounds: int
    actions: tuple[Action, ...]

    @property
    def is_finished(self) -> bool:
        """Whether every round has been played."""
        return self.rounds == self.challenge.rounds

    def replayed(self, name: str, rounds: int) -> Table:
        """Return a table at which a player called `name` has played the first rounds likewise."""
        table = Table(self.challenge.rules, [name], seed=self.challenge.seed)
        actions = iter(self.actions)
        for _ in range(rounds):
            table.bet(name, table.rules.min_bet)
            table.deal()
            while table.turn:
                table.act(next(actions))
        return table
