"""`mark`, which ranks a class's bots and charts by what their play costs."""

from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from typing import Final

from bjwidgets.bots import Bot
from bjwidgets.charts.chart import PlainChart
from bjwidgets.core.errors import quoted
from bjwidgets.core.player import Player
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.homework.bots.chart_entries import CHARTS, with_parts_joined
from bjwidgets.homework.bots.examining import (
    SECONDS_A_BOT,
    Outcome,
    examine_bot,
    examine_file,
)
from bjwidgets.homework.bots.finding import TELLTALE
from bjwidgets.homework.bots.prices import Prices
from bjwidgets.homework.bots.scores import exact_score, sampled_score
from bjwidgets.homework.marks import Marks
from bjwidgets.homework.processes import Failure, run_each
from bjwidgets.homework.progress import Progress
from bjwidgets.homework.submissions import PROGRAMS, distinct, find_submissions
from bjwidgets.odds.bot_costs import BotCosts

#: A process gets longer by the clock than its bot gets of the processor, which may be shared.
_SECONDS_A_PROCESS: Final = 2 * SECONDS_A_BOT


def mark(entries: object, rules: Rules = CASINO) -> Marks:
    """Rank a folder, or a list of paths, bots, play functions and charts, by their cost.

    An entry's cost is the share of a bet that its play loses in a round from a fresh shoe, against
    the best play. It is exact for a bot that goes by its hand and the up card. Any other is scored
    on the same rounds as the rest, with an interval. An entry that fails is disqualified.

    The students' code is run, and this is no sandbox.
    """
    rules = checked_rules(rules)
    paths = []
    others = {}
    for place, entry in enumerate(_listed(entries), 1):
        if isinstance(entry, str | PathLike):
            paths.append(entry)
        else:
            others[place] = entry
    submissions = []
    if paths:
        submissions = find_submissions(paths, (*PROGRAMS, *CHARTS), TELLTALE)
        submissions = with_parts_joined(submissions, rules)

    names = [submission.name for submission in submissions]
    names += [_name_of(entry, place) for place, entry in others.items()]
    job = partial(examine_file, rules=rules)
    outcomes = run_each(job, submissions, _SECONDS_A_PROCESS, doing="Marking")
    outcomes += _examine_here(list(others.values()), rules)
    return _marks(distinct(names), outcomes, rules)


def _listed(entries: object) -> list[object]:
    """Return the entries as a list. One entry may come without a list."""
    if isinstance(entries, str | PathLike | Player | PlainChart) or callable(entries):
        return [entries]
    listed = []
    if isinstance(entries, Iterable) and not isinstance(entries, dict | bytes):
        listed = list(entries)
    if not listed:
        raise ValueError(
            "mark() takes a folder, or a list of paths, bots, play functions and charts, "
            f"not {quoted(entries)}."
        )
    return listed


def _name_of(entry: object, place: int) -> str:
    """Return a bot's or a function's name. Anything else is named by its place in the list."""
    if isinstance(entry, PlainChart):
        return f"Chart {place}"
    name = getattr(entry, "name", None) or getattr(entry, "__name__", None)
    if isinstance(name, str) and name != "<lambda>":
        return name
    return f"Entry {place}"


def _examine_here(entries: Sequence[object], rules: Rules) -> list[Outcome]:
    """Examine entries that are not files, and so cannot be sent to another process."""
    outcomes: list[Outcome] = []
    with Progress("Marking", len(entries)) as progress:
        for entry in entries:
            outcomes.append(_examine_entry(entry, rules))
            progress.show(len(outcomes))
    return outcomes


def _examine_entry(entry: object, rules: Rules) -> Outcome:
    if isinstance(entry, Player):
        return examine_bot(entry, rules)
    if isinstance(entry, PlainChart):
        return examine_bot(Bot("Chart", entry.play), rules)
    if isinstance(entry, type):
        return Failure(f"It is a class. Enter a bot that is made from it: {entry.__name__}().")
    if callable(entry):
        return examine_bot(Bot("Function", entry), rules)
    return Failure(f"{quoted(entry)} is not a file, a bot, a play function or a chart.")


def _marks(names: Sequence[str], outcomes: Sequence[Outcome], rules: Rules) -> Marks:
    prices = Prices(rules)
    scores = {}
    disqualified = {}
    for name, outcome in zip(names, outcomes, strict=True):
        if isinstance(outcome, Failure):
            disqualified[name] = outcome.reason
        elif isinstance(outcome, BotCosts):
            scores[name] = exact_score(outcome)
        else:
            scores[name] = sampled_score(outcome, prices)
    return Marks(scores, disqualified, rules)
