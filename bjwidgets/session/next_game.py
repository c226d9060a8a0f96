"""What the visitor has chosen under House rules, for a game that has yet to start."""

import secrets
from typing import Final

from bjwidgets.core.setup import Setup

#: Seeds of up to eight digits keep a link and a result code short.
_SEEDS: Final = 10**8


def new_seed() -> int:
    """Return a seed whose deals nobody has seen."""
    return secrets.randbelow(_SEEDS)


class NextGame:
    """The `rules` and `seed` that New game and Copy link go by. Set a challenge takes the rules.

    They start as those of the game on show.
    """

    def __init__(self, on_show: Setup) -> None:
        self.rules = on_show.rules
        self.seed: int | None = None
        # A challenge's seed is not passed on, or the coach could be asked about its deals.
        if on_show.has_same_deals and not on_show.rounds:
            self.seed = on_show.seed
        self._seed_when_wanted = new_seed() if self.seed is None else self.seed

    def choose_same_deals(self, is_wanted: bool) -> None:
        """Give the next game a seed, or take it away. Choosing again brings back the same one."""
        self.seed = self._seed_when_wanted if is_wanted else None
