"""Runs a student's bot, and returns what it did. No other part of marking runs its code."""

import random
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Final, TypeVar

import numpy as np

from bjwidgets.core.actions import Action
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.player import Player
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.homework.bots.chart_entries import chart_in, is_chart
from bjwidgets.homework.bots.finding import Disqualified, bot_in
from bjwidgets.homework.bots.rounds import Decisions, play_rounds
from bjwidgets.homework.processes import Failure
from bjwidgets.homework.quiet import quietly
from bjwidgets.homework.student_file import Unreadable, describe, read_work
from bjwidgets.homework.submissions import Submission
from bjwidgets.homework.time_limit import TimeUp, call_within
from bjwidgets.odds.bot_costs import BotCosts, bot_costs
from bjwidgets.odds.witness import NotExact, copy_of, situation

#: The seconds of processor time for a whole bot, and for one decision or one line of its file.
SECONDS_A_BOT: Final = 120
SECONDS_A_STEP: Final = 5
_SEED: Final = 21
_NAME: Final = "Student"

#: A bot's exact costs, or else its decisions in each round, or else why it is disqualified.
Outcome = BotCosts | list[Decisions] | Failure
T = TypeVar("T")


def examine_file(submission: Submission, rules: Rules) -> Outcome:
    """Examine the bot in a student's program or notebook, or the chart in their table."""
    if is_chart(submission):
        return _examine_chart(submission, rules)
    if submission.path.suffix.lower() in (".xlsx", ".ods"):
        return Failure(f"{submission.path.name} is a spreadsheet. Save the chart as a .csv file.")

    def load() -> Player:
        work = read_work(submission.path, SECONDS_A_STEP)
        bot = bot_in(work)
        _seed_generators([*work.names.values(), *vars(bot).values()])
        return bot

    return _examine(load, rules)


def _examine_chart(submission: Submission, rules: Rules) -> Outcome:
    try:
        chart = chart_in(submission, rules)
    except (ValueError, OSError) as error:
        return Failure(str(error))
    return bot_costs(chart.play, rules)


def examine_bot(bot: Player, rules: Rules) -> Outcome:
    """Examine a copy of a bot, so that what it remembers is left as it was."""
    return _examine(partial(copy_of, bot), rules)


def _examine(make_bot: Callable[[], Player], rules: Rules) -> Outcome:
    try:
        with quietly(), _randomness_put_back():
            return call_within(SECONDS_A_BOT, _exact_or_sampled, make_bot, rules)
    except (Disqualified, Unreadable) as error:
        return Failure(str(error))
    except IllegalMove as error:
        return Failure(str(error).replace(f"The bot {_NAME} failed", "It failed", 1))
    except SystemExit:
        return Failure("It called exit().")
    except TimeUp:
        return Failure(f"It is too slow: it took over {SECONDS_A_BOT} seconds in all.")


def _exact_or_sampled(make_bot: Callable[[], Player], rules: Rules) -> BotCosts | list[Decisions]:
    try:
        return bot_costs(_fresh(make_bot), rules)
    except NotExact:
        # The bot is made anew, so that it does not remember the hands that it was just asked.
        return play_rounds(_fresh(make_bot), rules)


def _fresh(make_bot: Callable[[], Player]) -> Player:
    _seed_global_generators()
    bot = make_bot()
    _seed_global_generators()  # the file may have seeded them itself, from the clock
    return _Watched(bot)


class _Watched(Player):
    """Passes each question on to a bot, and disqualifies it if it fails or takes too long."""

    name = _NAME

    def __init__(self, bot: Player) -> None:
        self._bot = bot
        self._seconds_left_to_bet: float = SECONDS_A_STEP

    def bet(self, view: View) -> int:
        """Return the minimum, whatever the bot does, since betting plays no part in a mark.

        The bot is asked all the same, because that may be when it counts the last round's cards.
        """
        if self._seconds_left_to_bet > 0:
            start = time.process_time()
            with suppress(Exception, SystemExit, TimeUp):
                call_within(self._seconds_left_to_bet, self._bot.bet, view)
            self._seconds_left_to_bet -= time.process_time() - start
        return view.rules.min_bet

    def play(self, view: View) -> Action | str:
        """Return the bot's action."""
        action = _answer(self._bot.play, view)
        if action is None:
            why = "It returned nothing. Is a `return` missing?"
            raise Disqualified(f"It failed on {situation(view)}. {why}")
        return action

    def insure(self, view: View) -> bool:
        """Say whether the bot takes insurance."""
        return _answer(self._bot.insure, view)


def _answer(decide: Callable[[View], T], view: View) -> T:
    try:
        return call_within(SECONDS_A_STEP, decide, view)
    except TimeUp:
        why = f"It took over {SECONDS_A_STEP} seconds to decide. Is a loop endless?"
    except SystemExit:
        why = "It called exit()."
    except EOFError:
        why = "It called input(). A bot must decide by itself."
    except Exception as error:
        why = f"It raised {describe(error)}."
    raise Disqualified(f"It failed on {situation(view)}. {why}")


def _seed_global_generators() -> None:
    random.seed(_SEED)
    np.random.seed(_SEED)


def _seed_generators(things: Iterable[Any]) -> None:
    """Seed those of a file's things that are random generators, as `rng = default_rng()` is."""
    for seed, thing in enumerate(things, _SEED + 1):
        if isinstance(thing, random.Random | np.random.RandomState):
            thing.seed(seed)
        elif isinstance(thing, np.random.Generator):
            thing.bit_generator.state = type(thing.bit_generator)(seed).state


@contextmanager
def _randomness_put_back() -> Iterator[None]:
    """Leave the user's own random numbers as they were."""
    pythons = random.getstate()
    numpys = np.random.get_state()
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)
