"""`bj.indices`: all of a count system's index plays, for some rules."""

from functools import lru_cache

from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import CountSystem, count_system
from bjwidgets.counting.turning_points import computed_plays


def indices(rules: Rules = CASINO, system: str | CountSystem = "hi-lo") -> Indices:
    """Return the counts at which a system should leave the chart, ranked by what each earns.

    >>> indices().index("hard 12", "3", "stand")
    stand hard 12 against 3 at +2 or more
    """
    return _indices(checked_rules(rules), count_system(system))


@lru_cache(maxsize=16)
def _indices(rules: Rules, system: CountSystem) -> Indices:
    return Indices(rules, system, computed_plays(rules, system))
