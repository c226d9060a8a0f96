"""What names a game. Links, result codes, listings and boards are all made from this one value."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from bjwidgets.core.rule_words import Spelling, spell
from bjwidgets.core.rules import PRESETS, Rules


@dataclass(frozen=True)
class Setup:
    """A game's rules, the seed of its shuffles, its number of rounds and its first cards.

    `rounds` is None for a game that goes on for as long as its players like.
    """

    rules: Rules
    seed: int | None = None
    rounds: int | None = None
    stack: str = ""

    #: The rules that this kind of game sets for itself, and so are never spelt out in a link. An
    #: ordinary game has none; a challenge sets its own seats and bankroll, for instance.
    OWN_RULES: ClassVar[tuple[str, ...]] = ()

    @staticmethod
    def asked_for(rules: Rules, seed: int | None, stack: str = "") -> "Setup":
        """Return the game that a link, or the page's New game, gives for these choices.

        With a seed, the shoe is shuffled every round. One round's play then cannot change the
        next deal, so everyone who has that seed gets the same deals.

        >>> Setup.asked_for(Rules(), seed=42).rules
        Rules(penetration=0.0)
        """
        if seed is not None:
            rules = rules.replace(penetration=0)
        return Setup(rules, seed, stack=stack)

    @property
    def has_same_deals(self) -> bool:
        """Whether everyone who plays this game alone starts every round with the same cards."""
        return self.seed is not None and self.rules.penetration == 0

    def as_played(self, rules: Rules) -> Rules:
        """Return what a preset would become in a game like this one, such as by its seed."""
        return Setup.asked_for(rules, self.seed).rules

    def spelt(self, presets: Iterable[str] = PRESETS) -> Spelling:
        """Return the nearest preset's name, and the words for each rule that differs from it."""
        preset, changes = spell(self.rules, self.as_played, presets)
        chosen = {name: word for name, word in changes.items() if name not in self.OWN_RULES}
        return Spelling(preset, chosen)
