"""`simulate` and `compare`, which have bots play many rounds.

A bot that only follows a chart is turned into tables (planning.py) and played by the kernel
(compiled_rounds.py). Any other plays at a real table (table_rounds.py). Both ways deal the same
shoes (shuffling.py) and fill a tally (tally.py), from which a `Result` works out its figures.
"""

import os
import secrets
import signal
import threading
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, nullcontext
from typing import Final, Literal

from bjwidgets.bots import CountingBot
from bjwidgets.core.errors import quoted
from bjwidgets.core.money import format_money
from bjwidgets.core.platform import HAS_LAB_EXTRA
from bjwidgets.core.player import Player, raise_fault
from bjwidgets.core.rules import Rules, checked_rules
from bjwidgets.core.shoe import checked_seed
from bjwidgets.lab.arguments import checked_bot, checked_others, named_entries, whole_count
from bjwidgets.lab.charting import chart_of
from bjwidgets.lab.comparison import Comparison
from bjwidgets.lab.count_range import ramp_steps, system_of
from bjwidgets.lab.faults import BotFailure, Fault
from bjwidgets.lab.progress import ProgressDisplay
from bjwidgets.lab.referee import refereed
from bjwidgets.lab.result import Result
from bjwidgets.lab.table_rounds import Job, play_at_table
from bjwidgets.lab.tally import Tally

if HAS_LAB_EXTRA:
    from bjwidgets.lab.compiled_rounds import play_compiled
    from bjwidgets.lab.planning import plan_for

#: This is a few seconds' play at most, compiled or in a browser.
_USUAL_ROUNDS: Final = 10**6 if HAS_LAB_EXTRA else 10**4
_MOST_THREADS: Final = 256
_RANDOM_SEED_BITS: Final = 48


def simulate(
    rules: Rules,
    bot: Player,
    rounds: int = _USUAL_ROUNDS,
    *,
    seed: int | None = None,
    threads: int | None = None,
    others: int = 0,
) -> Result:
    """Play many rounds with one bot and an unlimited bankroll.

    The bot sits after `others` players, who bet the minimum and play basic strategy.

    A bot that goes by a chart runs compiled, on `threads` cores (all by default); any other plays
    at a real table. An interrupt returns what has been played. In a browser every bot plays at a
    real table, and `rounds` is 10,000 by default instead of a million.
    """
    [result] = _run(rules, [bot], rounds, seed, threads, others, is_contest=False)
    return result


def compare(
    rules: Rules,
    bots: Iterable[Player],
    rounds: int = _USUAL_ROUNDS,
    *,
    seed: int | None = None,
    threads: int | None = None,
    others: int = 0,
    on_fault: Literal["raise", "disqualify"] = "raise",
) -> Comparison:
    """Simulate each bot on the same shoes, and say how it differs from the first.

    Each bot has a table of its own, where it sits after `others` players, as in `simulate`.

    With `on_fault="disqualify"` it is a contest: a faulty bot is left out and named in
    `.disqualified`, and the rest play on. `.ranking` has the results, best first.
    """
    if on_fault not in ("raise", "disqualify"):
        raise ValueError(f'on_fault must be "raise" or "disqualify", not {quoted(on_fault)}.')
    listed = []
    if isinstance(bots, Iterable) and not isinstance(bots, str):
        listed = list(bots)
    if len(listed) < 2:
        raise ValueError(f"compare() takes a list of two bots or more, not {quoted(bots)}.")
    return _run(rules, listed, rounds, seed, threads, others, is_contest=on_fault == "disqualify")


def _run(
    rules: Rules,
    bots: list[Player],
    rounds: int,
    seed: int | None,
    threads: int | None,
    others: int,
    *,
    is_contest: bool,
) -> Comparison:
    """Check what was asked for, play it, and gather the results."""
    checked_rules(rules)
    entries = named_entries(bots)
    admitted, faults = _admit(entries, is_contest=is_contest)
    rounds = whole_count(rounds, "rounds")
    threads = _cores() if threads is None else whole_count(threads, "threads", _MOST_THREADS)
    others = checked_others(others, rules)
    seed = checked_seed(seed)
    if seed is None:
        seed = secrets.randbits(_RANDOM_SEED_BITS)
    for name, bot in admitted.items():
        _warn_of_cut_ramp(name, bot, rules)

    with ExitStack() as stack:
        stop_request = stack.enter_context(_interrupt_as_request())
        pool = stack.enter_context(ThreadPoolExecutor(threads))
        clock = stack.enter_context(refereed()) if is_contest else nullcontext()
        job = Job(rules, rounds, seed, others, stop_request.is_set, clock)
        entrants = []
        for name, bot in admitted.items():
            entrant = _Entrant(job, name, bot, pool, threads)
            stack.callback(entrant.close)
            entrants.append(entrant)
        faults |= _play_in_step(job, entrants, is_contest=is_contest)

    results = [entrant.result() for entrant in entrants if entrant.name not in faults]
    played = min((result.rounds for result in results), default=rounds)
    if played < rounds:
        # A loop of simulations goes on to the next, so a short one must not pass unnoticed.
        warnings.warn(f"Interrupted after {played:,} of {rounds:,} rounds.", stacklevel=3)
    faults_in_order = {name: faults[name] for name in entries if name in faults}
    return Comparison(results, faults_in_order, is_contest=is_contest)


def _warn_of_cut_ramp(name: str, bot: Player, rules: Rules) -> None:
    if not isinstance(bot, CountingBot) or rules.max_bet is None:
        return
    if type(bot).bet is not CountingBot.bet:  # a subclass may make other use of its ramp
        return
    top = max(ramp_steps(bot).values(), default=0) * rules.min_bet
    if top > rules.max_bet:
        warnings.warn(
            f"{name}'s ramp goes up to {format_money(top)}, but the table's maximum bet cuts it to "
            f"{format_money(rules.max_bet)}. To play it uncut, use rules.replace(max_bet={top}).",
            stacklevel=4,
        )


def _admit(
    entries: dict[str, object], *, is_contest: bool
) -> tuple[dict[str, Player], dict[str, Fault]]:
    """Return the entries that are bots, and a fault for each other. Outside a contest, raise it."""
    bots = {}
    faults = {}
    for name, entry in entries.items():
        try:
            bots[name] = checked_bot(entry)
        except ValueError as error:
            if not is_contest:
                raise
            faults[name] = Fault(error)
    return bots, faults


class _Entrant:
    """One bot in a simulation, with its tally so far and the rounds that it has yet to play."""

    def __init__(self, job: Job, name: str, bot: Player, pool: Executor, threads: int) -> None:
        self.name = name
        self.tally = Tally()
        self._job = job
        self._bot = bot
        self._chart = chart_of(bot, job.rules)
        if HAS_LAB_EXTRA and self._chart is not None:
            self.is_compiled = True
            plan = plan_for(job.rules, bot, self._chart, job.others)
            self._pieces = play_compiled(plan, job.rounds, job.seed, pool, threads)
        else:
            self.is_compiled = False
            self._pieces = play_at_table(job, bot)

    def play_on(self) -> Fault | None:
        """Play some more rounds, and return the bot's fault if it fails in them."""
        try:
            self.tally.add(next(self._pieces))
        except BotFailure as failure:
            return failure.fault
        return None

    def close(self) -> None:
        self._pieces.close()

    def result(self) -> Result:
        return Result(
            self.name,
            self._job.rules,
            self._job.seed,
            self.tally,
            others=self._job.others,
            path="kernel" if self.is_compiled else "table",
            interrupted=self.tally.rounds < self._job.rounds,
            flat_chart=None if isinstance(self._bot, CountingBot) else self._chart,
            system=system_of(self._bot),
        )


def _play_in_step(job: Job, entrants: list[_Entrant], *, is_contest: bool) -> dict[str, Fault]:
    """Always play on with whoever is behind, so that an interrupt leaves a result for every bot.

    Return the fault of each bot that dropped out. Outside a contest, raise the first.
    """
    playing = list(entrants)
    faults = {}

    def results_so_far() -> list[Result]:
        return [entrant.result() for entrant in playing]

    with closing(ProgressDisplay(job.rounds, results_so_far)) as progress:
        while playing:
            last = min(playing, key=lambda entrant: entrant.tally.rounds)
            if last.tally.rounds >= job.rounds:
                break
            all_have_played = last.tally.rounds > 0
            if all_have_played:
                if job.is_stopped() and not _is_about_to_draw_level(last, playing):
                    break
                progress.update()
            fault = last.play_on()
            if fault is None:
                continue
            if not is_contest:
                raise_fault(last.name, fault.when, fault.error)
            playing.remove(last)
            faults[last.name] = fault
    return faults


def _is_about_to_draw_level(last: _Entrant, playing: list[_Entrant]) -> bool:
    """Say whether a bot needs only a moment to catch up, as equal rounds compare more closely."""
    is_behind = any(other.tally.rounds > last.tally.rounds for other in playing)
    return is_behind and last.is_compiled


def _cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _interrupt_as_request() -> Iterator[threading.Event]:
    """Turn the first interrupt into a request to stop between rounds. A second is as usual."""
    request = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield request  # only the main thread can handle a signal
        return

    def on_interrupt(*_signal: object) -> None:
        request.set()
        signal.signal(signal.SIGINT, usual_handler)

    usual_handler = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield request
    finally:
        signal.signal(signal.SIGINT, usual_handler)
