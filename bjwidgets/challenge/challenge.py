"""A challenge: so many rounds at one seat and the minimum bet, with the same deals for all."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Final, Self

from bjwidgets.core.actions import Action
from bjwidgets.core.errors import Refusal, quoted
from bjwidgets.core.money import MOST_DOLLARS
from bjwidgets.core.rule_words import KEY_PRESETS
from bjwidgets.core.rules import PRESETS, Rules
from bjwidgets.core.setup import Setup
from bjwidgets.core.table import Table
from bjwidgets.locale import say, say_count

USUAL_ROUNDS: Final = 20
MOST_ROUNDS: Final = 200
_LEAST_BANKROLL: Final = 1000


@dataclass(frozen=True)
class Challenge(Setup):
    """The setup of a game that has a seed and a last round. Make one with `of`."""

    seed: int
    rounds: int

    OWN_RULES: ClassVar[tuple[str, ...]] = ("seats", "penetration", "bankroll")

    @classmethod
    def of(cls, rules: Rules, seed: int, rounds: int) -> Self:
        """Return the challenge for these rules, with money enough for any play in every round."""
        if not 1 <= rounds <= MOST_ROUNDS:
            raise ValueError(f"rounds must be from 1 to {MOST_ROUNDS}, not {quoted(rounds)}.")
        # The dearest round splits into the most hands, doubles each of them, and takes insurance.
        most_bets_a_round = 2 * rules.max_hands + 1
        bankroll = max(rounds * most_bets_a_round * rules.min_bet, _LEAST_BANKROLL)
        if bankroll > MOST_DOLLARS:
            raise Refusal(say("The minimum bet is too high for a challenge."))
        seeded_rules = Setup.asked_for(rules, seed).rules
        return cls(seeded_rules.replace(seats=1, bankroll=bankroll), seed, rounds)

    @classmethod
    def from_setup(cls, setup: Setup) -> Self:
        """Return a stored setup as the challenge that it is."""
        if setup.seed is None or setup.rounds is None:
            raise ValueError("A challenge needs a seed and a number of rounds.")
        return cls(setup.rules, setup.seed, setup.rounds)

    def as_played(self, rules: Rules) -> Rules:
        """Return what some rules would become in a challenge of this length."""
        return self.of(rules, self.seed, self.rounds).rules

    @property
    def key(self) -> str:
        """The challenge's name in stored notes, which is the same in every release."""
        return f"{self.rounds} rounds of {self._rules_as_in_a_link(KEY_PRESETS)}, seed {self.seed}"

    def __str__(self) -> str:
        # Translators: The rules are written as in a link, such as "casino, decks=2".
        return say_count(
            "{count} round of {rules}, seed {seed}",
            "{count} rounds of {rules}, seed {seed}",
            self.rounds,
            rules=self._rules_as_in_a_link(PRESETS),
            seed=self.seed,
        )

    def _rules_as_in_a_link(self, presets: Iterable[str]) -> str:
        preset, changes = self.spelt(presets)
        terms = [f"{name}={word}" for name, word in changes.items()]
        return ", ".join([preset, *terms])


def ready_for_changes(preset: Rules) -> Rules:
    """Return a preset as the starting point for reading a challenge's other rules.

    A challenge sets its own seats and bankroll, so its link and its codes leave them out. With one
    seat and the most money, no rule that they do spell out can clash with those two.
    """
    return preset.replace(seats=1, bankroll=MOST_DOLLARS)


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

    @property
    def person(self) -> tuple[str, int]:
        """What tells this entry's player from everyone else. "Bo" and "bo" are one name."""
        return self.name.casefold(), self.tag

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
