"""A class's entries to one challenge: the standings, and the hands that cost it most."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from html import escape
from typing import TYPE_CHECKING, Final, NamedTuple

from bjwidgets.art.html_table import Cell, html_table
from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.challenge.pasted_codes import LeftOut, read_codes
from bjwidgets.challenge.scorecard import Choice, Scorecard, score
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import needs_lab, quoted
from bjwidgets.core.money import CENTS, to_dollars
from bjwidgets.training.judge import Mistake
from bjwidgets.training.words import dollars

if TYPE_CHECKING:
    import pandas as pd

_HEADINGS: Final = ("Rank", "Name", "Mistakes", "Cost of mistakes", "Result")


@dataclass(frozen=True)
class Standing:
    """One try, in dollars. Only a finished first try has a `rank`; equal costs share one."""

    rank: int | None
    name: str
    attempt: int
    rounds: int
    mistakes: int
    mistake_cost: Decimal
    net: Decimal


class Rejected(NamedTuple):
    """A code that does not count, and why."""

    code: str
    reason: str


class CostlyHand(NamedTuple):
    """A decision that cost the class `cents` in all, and how many chose each action there.

    `choice` and `mistake` are the commonest wrong answer, and `entry` is a try that gave it.
    """

    cents: int
    chosen: Counter[Action]
    choice: Choice
    mistake: Mistake
    entry: Entry


class _Answer(NamedTuple):
    """What one entry did at a decision."""

    choice: Choice
    entry: Entry


class ClassResults:
    """`standings` go by the cost of mistakes, the least first. `rejected` codes do not count."""

    def __init__(
        self,
        challenge: Challenge | None,
        entries: Iterable[Entry],
        rejected: Sequence[LeftOut] = (),
        earlier: "ClassResults | None" = None,
    ) -> None:
        """Entries that the `earlier` results of this class have scored are not scored again."""
        self.challenge = challenge
        self.rejected = [Rejected(code, str(reason)) for code, reason in rejected]
        tries = _each_try_once(entries)
        #: Each entry as it is numbered here, and as it was given.
        self._as_given = dict(zip(_renumbered(tries), tries, strict=True))
        scored = {card.entry: card for card in earlier._cards} if earlier else {}  # noqa: SLF001
        self._cards: list[Scorecard] = [
            scored.get(entry) or score(entry) for entry in self._as_given
        ]
        self._entry_by_standing = _ranked(self._cards)
        self.standings = list(self._entry_by_standing)

    def entry_behind(self, standing: Standing) -> Entry:
        """Return the entry that one of the standings was made from."""
        return self._as_given[self._entry_by_standing[standing]]

    def costliest_hands(self, most: int) -> list[CostlyHand]:
        """Return the decisions on which first tries lost most, the costliest first."""
        # Two students met the same decision if they had played that round alike until then.
        answers_by_decision = defaultdict[object, list[_Answer]](list)
        first_tries = [card for card in self._cards if card.entry.attempt == 1]
        for card in first_tries:
            for choice in card.choices:
                answers_by_decision[choice.round, choice.before].append(_Answer(choice, card.entry))
        hands = filter(None, map(_costly_hand, answers_by_decision.values()))
        return sorted(hands, key=lambda hand: hand.cents, reverse=True)[:most]

    def to_dataframe(self) -> "pd.DataFrame":
        """Return a row for each standing. Dollars are floats here, so that they can be plotted."""
        with needs_lab("to_dataframe"):
            import pandas as pd  # it is heavy, and only the lab has it
        frame = pd.DataFrame(map(vars, self.standings), columns=list(Standing.__annotations__))
        return frame.astype({"rank": "Int64", "mistake_cost": float, "net": float})

    def _title(self) -> str:
        if self.challenge is None:
            return "No result code was found."
        return f"Challenge: {self.challenge}"

    def _left_out(self) -> list[str]:
        return [f"Not counted: {quoted(code)}. {reason}" for code, reason in self.rejected]

    def __repr__(self) -> str:
        lines = []
        if self.standings:
            rows = [_HEADINGS, *map(_as_text, self.standings)]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([self._title(), *lines, *self._left_out()])

    def _repr_html_(self) -> str:
        # A name in a right-to-left script must not turn its neighbours round.
        rows = [
            [Cell(f"<bdi>{escape(text)}</bdi>") for text in _as_text(standing)]
            for standing in self.standings
        ]
        table = html_table(_HEADINGS, rows) if rows else ""
        notes = "".join(f"<p>{escape(line)}</p>" for line in self._left_out())
        # Without these classes Jupyter reads what lies between two dollar signs as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self._title())}</p>'
            f"{table}{notes}</div>"
        )


def class_results(text: str) -> ClassResults:
    """Rank every result code in any text, such as a chat log or a form's CSV.

    Scores come from replaying each code's decisions. The challenge is the one that most codes are
    for; any other code is listed in `rejected` with the reason.
    """
    if not isinstance(text, str):
        raise ValueError(
            f"class_results() takes text, not {quoted(text)}. For a file, give it "
            "Path(name).read_text(encoding='utf-8')."
        )
    return ClassResults(*read_codes(text, None))


def _as_text(standing: Standing) -> tuple[str, ...]:
    """Return what stands under each of the headings."""
    name = standing.name
    if standing.attempt > 1:
        name += f", try {standing.attempt}"
    cost = dollars(int(standing.mistake_cost * CENTS))
    net = dollars(int(standing.net * CENTS), signed=True)
    return str(standing.rank or "–"), name, str(standing.mistakes), cost, net


def _costly_hand(answers: list[_Answer]) -> CostlyHand | None:
    """Add up the answers to one decision. Return None if all of them were right."""
    chosen = Counter(answer.choice.action for answer in answers)
    wrong = [
        CostlyHand(choice.mistake.cents, chosen, choice, choice.mistake, entry)
        for choice, entry in answers
        if choice.mistake
    ]
    if not wrong:
        return None
    commonest = max(wrong, key=lambda hand: chosen[hand.choice.action])
    return commonest._replace(cents=sum(hand.cents for hand in wrong))


def _each_try_once(entries: Iterable[Entry]) -> list[Entry]:
    """Count once someone who plays on the board and also hands in a code.

    The board may have heard only part of that try, so a finished entry replaces an unfinished one.
    """
    distinct = list(dict.fromkeys(entries))
    finished = {(entry.person, entry.attempt) for entry in distinct if entry.is_finished}
    return [
        entry
        for entry in distinct
        if entry.is_finished or (entry.person, entry.attempt) not in finished
    ]


def _renumbered(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Give each of a person's tries a number of its own.

    Each launch of Binder counts from 1 again, so one person can hand in two first tries.
    """
    taken = set[object]()
    for entry in entries:
        number = entry.attempt
        while (entry.person, number) in taken:
            number += 1
        taken.add((entry.person, number))
        yield replace(entry, attempt=number)


def _is_ranked(card: Scorecard) -> bool:
    return card.entry.is_finished and card.entry.attempt == 1


def _ranked(cards: list[Scorecard]) -> dict[Standing, Entry]:
    """Return the standings in order, each with its entry."""
    names = _distinct_names(cards)
    ranked_costs = sorted(card.cost_cents for card in cards if _is_ranked(card))

    def place(card: Scorecard) -> tuple[bool, int, int, str]:
        """First tries come first, then those that have got furthest, then the cheapest."""
        entry = card.entry
        # Moving down a live board would tell a student that they had just erred.
        cost = card.cost_cents if entry.is_finished else 0
        return entry.attempt > 1, -entry.rounds, cost, names[entry.person].casefold()

    standings = {}
    for card in sorted(cards, key=place):
        rank = None
        if _is_ranked(card):
            cheaper_tries = bisect_left(ranked_costs, card.cost_cents)
            rank = cheaper_tries + 1
        standing = Standing(
            rank=rank,
            name=names[card.entry.person],
            attempt=card.entry.attempt,
            rounds=card.entry.rounds,
            mistakes=len(card.errors),
            mistake_cost=to_dollars(card.cost_cents),
            net=card.net,
        )
        standings[standing] = card.entry
    return standings


def _distinct_names(cards: list[Scorecard]) -> dict[tuple[str, int], str]:
    """Return a name for each person. Those who share one are numbered: Ada, Ada (2)."""
    names = {}
    taken = set[str]()
    for card in cards:
        entry = card.entry
        if entry.person in names:
            continue
        name = entry.name
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{entry.name} ({number})"
        names[entry.person] = name
        taken.add(name.casefold())
    return names
