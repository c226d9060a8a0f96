"""A class's entries to one challenge: the standings, and the hands that cost it most."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from html import escape
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.challenge.pasted_codes import Rejected, read_codes
from bjwidgets.challenge.scorecard import Choice, Scorecard, score
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import needs_lab, quoted
from bjwidgets.core.money import CENTS, to_dollars
from bjwidgets.training.judge import Mistake
from bjwidgets.training.words import dollars

if TYPE_CHECKING:
    import pandas as pd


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


class CostlyHand(NamedTuple):
    """A decision that the class got wrong, and an entry with its commonest mistake."""

    cents: int
    chosen: Counter[Action]
    choice: Choice
    mistake: Mistake
    entry: Entry


class ClassResults:
    """`standings` go by the cost of mistakes, the least first. `rejected` codes do not count."""

    def __init__(
        self,
        challenge: Challenge | None,
        entries: Iterable[Entry],
        rejected: Sequence[Rejected] = (),
    ) -> None:
        self.challenge, self.rejected = challenge, list(rejected)
        # Someone who is playing here, and also hands in a code, counts once.
        distinct = list(dict.fromkeys(entries))
        done = {(each.name, each.tag, each.attempt) for each in distinct if each.is_finished}
        counted = (e for e in distinct if e.is_finished or (e.name, e.tag, e.attempt) not in done)
        self._cards = [*map(score, _renumbered(counted))]
        self.standings = _ranked(self._cards)

    def costliest_hands(self, most: int) -> list[CostlyHand]:
        """Return the decisions on which first tries lost most, the costliest first."""
        met = defaultdict[object, list[tuple[Choice, Entry]]](list)
        for card in self._cards:
            for choice in card.choices if card.entry.attempt == 1 else ():
                met[choice.round, choice.before].append((choice, card.entry))
        hands = []
        for made in met.values():
            chosen = Counter(choice.action for choice, _ in made)
            wrong = [(choice, choice.mistake, entry) for choice, entry in made if choice.mistake]
            if wrong:
                commonest = max(wrong, key=lambda each: chosen[each[0].action])
                hands.append(
                    CostlyHand(sum(found.cents for _, found, _ in wrong), chosen, *commonest)
                )
        return sorted(hands, key=lambda hand: -hand.cents)[:most]

    def to_dataframe(self) -> "pd.DataFrame":
        """Return a row for each standing. Dollars are floats here, so that they can be plotted."""
        with needs_lab("to_dataframe"):
            import pandas as pd
        frame = pd.DataFrame(map(vars, self.standings), columns=list(Standing.__annotations__))
        return frame.astype({"rank": "Int64", "mistake_cost": float, "net": float})

    def _rows(self) -> list[list[str]]:
        rows = [["Rank", "Name", "Mistakes", "Cost of mistakes", "Result"]]
        for each in self.standings:
            name = f"{each.name}, try {each.attempt}" if each.attempt > 1 else each.name
            cost, net = int(each.mistake_cost * CENTS), int(each.net * CENTS)
            figures = [str(each.mistakes), dollars(cost), dollars(net, signed=True)]
            rows.append([str(each.rank or "–"), name, *figures])
        return rows

    def _title(self) -> str:
        return f"Challenge: {self.challenge}" if self.challenge else "No result code was found."

    def _left_out(self) -> list[str]:
        return [f"Not counted: {quoted(code)}. {reason}" for code, reason in self.rejected]

    def __repr__(self) -> str:
        rows = self._rows() if self.standings else []
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        return "\n".join([self._title(), *lines, *self._left_out()])

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr>{''.join(f'<{tag}><bdi>{escape(cell)}</bdi></{tag}>' for cell in row)}</tr>"
            for place, row in enumerate(self._rows() if self.standings else ())
            for tag in ["td" if place else "th"]
        )
        notes = "".join(f"<p>{escape(line)}</p>" for line in self._left_out())
        # Without these classes Jupyter reads what lies between two dollar signs as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self._title())}</p>'
            f"<table>{rows}</table>{notes}</div>"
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


def _renumbered(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Make a person's other try of one number a later one: each Binder launch counts from 1."""
    taken = set[object]()
    for entry in entries:
        number = next(n for n in count(entry.attempt) if (entry.name, entry.tag, n) not in taken)
        taken.add((entry.name, entry.tag, number))
        yield replace(entry, attempt=number)


def _ranked(cards: list[Scorecard]) -> list[Standing]:
    names, costs = _distinct_names(cards), [card.cost_cents for card in cards]
    is_ranked = [card.entry.is_finished and card.entry.attempt == 1 for card in cards]
    ranked_costs = sorted(cost for cost, counts in zip(costs, is_ranked, strict=True) if counts)
    standings = [
        Standing(
            rank=ranked_costs.index(cost) + 1 if counts else None,
            name=name,
            attempt=card.entry.attempt,
            rounds=card.entry.rounds,
            mistakes=len(card.errors),
            mistake_cost=to_dollars(cost),
            net=card.net,
        )
        for card, name, cost, counts in zip(cards, names, costs, is_ranked, strict=True)
    ]
    last_round = cards[0].entry.challenge.rounds if cards else 0

    def place(each: Standing) -> tuple[bool, int, Decimal, str]:
        # Moving down a live board would tell a student that they had just erred.
        cost = each.mistake_cost if each.rounds == last_round else Decimal()
        return each.attempt > 1, -each.rounds, cost, each.name.casefold()

    return sorted(standings, key=place)


def _distinct_names(cards: list[Scorecard]) -> list[str]:
    """Number the people who share a name. One person's tries keep one name."""
    names, taken = dict[object, str](), set[str]()
    found = []
    for card in cards:
        entry = card.entry
        person, number, name = (entry.name, entry.tag), 1, entry.name
        while person not in names and name.casefold() in taken:
            number += 1
            name = f"{entry.name} ({number})"
        found.append(names.setdefault(person, name))
        taken.add(found[-1].casefold())
    return found
