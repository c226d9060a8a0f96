"""The counting drill, which shows a run of cards and asks for the running and true counts."""

import random
from dataclasses import dataclass
from typing import Final, Self

from bjwidgets.core.cards import DECK, Card
from bjwidgets.counting.options import Rounding
from bjwidgets.counting.systems import CountSystem
from bjwidgets.locale import say, write_number
from bjwidgets.training.counts import TRUSTED_PLACES, cut_to_a_tenth, signed, to_a_tenth

#: The cards in a run.
CARDS: Final = 20
#: The two kinds of question, by the names under which their scores are stored.
RUNNING: Final = "running"
TRUE: Final = "true"
#: A run leaves at least this share of the shoe undealt.
_UNDEALT_SHARE: Final = 0.25
#: By how many decks an eye may misjudge the discard tray. A small shoe is read more finely.
_USUAL_LEEWAY: Final = 0.5
_LEEWAY_BY_DECKS: Final = {1: 0.125, 2: 0.25}


@dataclass(frozen=True)
class Run:
    """Some `cards` to count from part way through a shoe, after those that are `gone`."""

    system: CountSystem
    decks: int
    gone: tuple[Card, ...]
    cards: tuple[Card, ...]

    @classmethod
    def deal(cls, system: CountSystem, decks: int, rng: random.Random) -> Self:
        """Shuffle, and join the shoe at any depth, so that the tray differs from run to run."""
        shoe = rng.sample(list(DECK) * decks, len(DECK) * decks)
        deepest_start = int(len(shoe) * (1 - _UNDEALT_SHARE)) - CARDS
        start = rng.randint(0, deepest_start)
        return cls(
            system, decks, gone=tuple(shoe[:start]), cards=tuple(shoe[start : start + CARDS])
        )

    def tag(self, card: Card) -> float:
        """Return what a card adds to the count."""
        return self.system.tags[card.value - 1]

    @property
    def opening_count(self) -> float:
        """The running count before the first card of the run."""
        return self.system.start(self.decks) + sum(map(self.tag, self.gone))

    @property
    def running_count(self) -> float:
        """The running count after the last card of the run."""
        return self.opening_count + sum(map(self.tag, self.cards))

    @property
    def decks_gone(self) -> float:
        """The decks in the tray after the run."""
        return (len(self.gone) + len(self.cards)) / len(DECK)

    @property
    def decks_left(self) -> float:
        """The decks still to be dealt."""
        return (self.decks * len(DECK) - len(self.gone) - len(self.cards)) / len(DECK)

    @property
    def true_count(self) -> float:
        """The running count for each deck left, as the system estimates them."""
        return self._true_count_with(self.decks_left)

    @property
    def leeway(self) -> float:
        """The decks by which an eye may misjudge the tray."""
        return _LEEWAY_BY_DECKS.get(self.decks, _USUAL_LEEWAY)

    def accepts(self, true_count: float) -> bool:
        """Say whether a fair reading of the tray gives this true count, rounded or not."""
        rounding = self.system.rounding
        fair_answers: list[float] = []
        for reading in (self.decks_left - self.leeway, self.decks_left + self.leeway):
            count = self._true_count_with(reading)
            in_tenths = [round(count, 1), cut_to_a_tenth(count, rounding)]
            fair_answers += [count, rounding.whole(count), *in_tenths]
        return min(fair_answers) <= true_count <= max(fair_answers)

    def running_verdict(self, answer: float) -> str:
        """Say what the running count is, and the answer too if that was wrong."""
        count = signed(self.running_count)
        if answer == self.running_count:
            return say("The running count is {count}.", count=count)
        return say(
            "The running count is {count}, not {answer}.", count=count, answer=signed(answer)
        )

    def true_verdict(self, answer: float) -> str:
        """Say what the true count is, and how an answer that differs was taken."""
        whole = signed(self.system.rounding.whole(self.true_count))
        tenths = to_a_tenth(self.true_count, self.system.rounding)
        said = self._working(whole, tenths)
        if signed(answer) in (whole, tenths) and self.accepts(answer):
            return said
        if self.accepts(answer):
            how_taken = say("Your {answer} is near enough, by eye.", answer=signed(answer))
        else:
            how_taken = say("You said {answer}.", answer=signed(answer))
        return f"{said} {how_taken}"

    def _working(self, whole: str, tenths: str) -> str:
        """Say how the decks left lead to the true count."""
        decks = write_number(self._estimate(self.decks_left), ".2f")
        places = {"decks": decks, "count": tenths}
        if whole == tenths:
            said = say("With {decks} decks left, the true count is {count}.", **places)
        elif self.system.rounding is Rounding.FLOOR:
            said = say(
                "With {decks} decks left, the true count is {count}, or {whole} rounded down.",
                whole=whole,
                **places,
            )
        elif self.system.rounding is Rounding.TRUNCATE:
            said = say(
                "With {decks} decks left, the true count is {count}, or {whole} rounded towards 0.",
                whole=whole,
                **places,
            )
        else:
            said = say(
                "With {decks} decks left, the true count is {count}, which rounds to {whole}.",
                whole=whole,
                **places,
            )
        exact = write_number(self.decks_left, ".2f")
        if exact == decks:
            return said
        estimated = say("{exact} decks are estimated as {decks}.", exact=exact, decks=decks)
        return f"{estimated} {said}"

    def _estimate(self, decks: float) -> float:
        """Return what the system takes a number of decks to be."""
        if self.system.decks_to is None:
            return decks
        return float(self.system.decks_unseen(round(decks * len(DECK))))

    def _true_count_with(self, decks: float) -> float:
        return round(self.running_count / self._estimate(decks), TRUSTED_PLACES)
