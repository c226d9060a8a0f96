"""Which count a bot's rounds are sorted by, and from how low to how high."""

import math
from contextlib import suppress
from typing import Final

import numpy as np

from bjwidgets.bots import CountingBot
from bjwidgets.bots.ramps import steps_of
from bjwidgets.core.cards import DECK, full_shoe
from bjwidgets.core.player import Player
from bjwidgets.core.rules import Rules
from bjwidgets.counting.systems import HI_LO, CountSystem

#: Hi-Lo's true count is seldom outside these.
_HI_LO_ENDS: Final = (-10, 20)
#: A running count is seldom more standard deviations than this from its average.
_MOST_DEVIATIONS: Final = 4


def system_of(bot: Player) -> CountSystem:
    """Return a counter's system, and Hi-Lo for any other bot."""
    if isinstance(bot, CountingBot):
        return bot.how_it_counts.system
    return HI_LO


def ramp_steps(bot: Player) -> dict[int, int]:
    """Return a counter's bet from each count up, and nothing for any other bot."""
    # A subclass may have no ramp, or its own kind. If that is a fault, it shows when the bot bets.
    with suppress(Exception):
        if isinstance(bot, CountingBot):
            return {int(count): int(units) for count, units in steps_of(bot.ramp).items()}
    return {}


def possible_counts(system: CountSystem, decks: int) -> range:
    """Return whole counts beyond which no shoe can go."""
    start = system.start(decks)
    if system.is_balanced:
        # A true count is at its furthest when every unseen card has the same tag. The real decks
        # can be 1½ times an estimate of them, and a start weighs most when one card is left.
        cards_a_deck = len(DECK) if system.decks_to is None else 1.5 * len(DECK)
        from_start = system.unrounded(start, cards_unseen=1)
        lowest = -cards_a_deck * max(system.tags) + min(from_start, 0)
        highest = -cards_a_deck * min(system.tags) + max(from_start, 0)
    else:
        # A running count is at its furthest when all the cards of one sign have come first.
        tag_sums = np.multiply(system.tags, full_shoe(decks))
        lowest = start + tag_sums[tag_sums < 0].sum()
        highest = start + tag_sums[tag_sums > 0].sum()
    return range(math.floor(lowest), math.ceil(highest) + 1)


def tallied_counts(bot: Player, rules: Rules) -> range:
    """Return the counts that a result tells apart. A round at a rarer count joins the nearer end.

    The range takes in both sides of each step of the bot's ramp, so rounds that are put together
    always had the same bet.
    """
    system = system_of(bot)
    possible = possible_counts(system, rules.decks)
    wanted = _usual_ends(system, rules.decks)
    for step in ramp_steps(bot):
        if step in possible:
            wanted += [step - 1, step]
    return range(min(wanted), max(wanted) + 1)


def _usual_ends(system: CountSystem, decks: int) -> list[int]:
    """Return a low and a high count that this system seldom goes past."""
    deviation = _tag_deviation(system)
    if system.is_balanced:
        low, high = (end * deviation / _tag_deviation(HI_LO) for end in _HI_LO_ENDS)
        # A start of its own moves the true count, and more as the shoe runs down to its last deck.
        moves = (system.start(decks) / decks, system.start(decks))
        return [round(low + min(moves)), round(high + max(moves))]
    # An unbalanced count drifts from its start to its end, and strays most half way there.
    drift = (system.start(decks), system.end(decks))
    stray = _MOST_DEVIATIONS * deviation * math.sqrt(len(DECK) * decks) / 2
    return [round(min(drift) - stray), round(max(drift) + stray)]


def _tag_deviation(system: CountSystem) -> float:
    """Return the standard deviation of one card's tag."""
    deck_of_tags = np.repeat(system.tags, full_shoe(1))
    return float(deck_of_tags.std())
