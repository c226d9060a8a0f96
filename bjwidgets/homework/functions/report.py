"""What a check found, as data, as text and for a notebook."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from html import escape
from typing import Final

from bjwidgets.art.html_table import Cell, html_table
from bjwidgets.core.cards import DECK


class Status(StrEnum):
    """How one function stands."""

    PASSED = "passed"
    WRONG = "wrong"
    NOT_WRITTEN = "not yet written"
    NOT_CHECKED = "not checked"  # the file could not be run


#: Each status has a sign as well as a colour. The colours are the notebook theme's own.
_SIGNS: Final = {
    Status.PASSED: ("✓", "var(--jp-success-color1, #388e3c)"),
    Status.WRONG: ("✗", "var(--jp-error-color1, #d32f2f)"),
    Status.NOT_WRITTEN: ("○", "inherit"),
}
_CELL_STYLE: Final = 'style="text-align:left;vertical-align:top;padding:4px 10px"'
#: For a student who has written a function, and cannot see why the check does not find it.
_IF_WRITTEN: Final = (
    "Written, but not found? Check the spelling of its name, "
    "and take out the line raise NotImplementedError."
)


@dataclass(frozen=True)
class Verdict:
    """How one function did. Unless it passed, `reason` says why, and `cards` are those involved."""

    name: str
    status: Status
    reason: str = ""
    cards: Mapping[str, list[int]] = field(default_factory=dict, repr=False)

    @property
    def passed(self) -> bool:
        """Whether the function is right."""
        return self.status is Status.PASSED


@dataclass(frozen=True, repr=False)
class Report:
    """The verdicts on one student's functions: `report["totalHand"]` is one of them.

    `name` is the student's or the file's, and `problems` are any faults outside the functions.
    """

    name: str
    verdicts: tuple[Verdict, ...]
    problems: tuple[str, ...] = ()

    @property
    def score(self) -> int:
        """How many functions passed."""
        return sum(verdict.passed for verdict in self.verdicts)

    @property
    def passed(self) -> bool:
        """Whether all passed."""
        return self.score == len(self.verdicts)

    def __getitem__(self, name: str) -> Verdict:
        for verdict in self.verdicts:
            if verdict.name == name:
                return verdict
        checked = ", ".join(verdict.name for verdict in self.verdicts)
        raise KeyError(f"{name!r} is not in this report, which has {checked}.")

    def __iter__(self) -> Iterator[Verdict]:
        return iter(self.verdicts)

    def __repr__(self) -> str:
        lines = [self._headline(), *self.problems]
        width = max(len(verdict.name) for verdict in self.verdicts)
        for verdict in self._checked():
            line = f"  {verdict.name:<{width}}  {verdict.status}"
            if verdict.status is Status.WRONG:
                line += f": {verdict.reason}"
            lines.append(line)
        return "\n".join([*lines, *self._hints()])

    def _repr_html_(self) -> str:
        rows = []
        for verdict in self._checked():
            sign, colour = _SIGNS[verdict.status]
            status = f'<b aria-hidden="true" style="color:{colour}">{sign}</b> {verdict.status}'
            if verdict.status is Status.WRONG:
                status += f": {escape(verdict.reason)}{_drawn(verdict.cards)}"
            rows.append([Cell(f"<code>{verdict.name}</code>"), Cell(status)])
        table = html_table(
            ["Function", "Result"],
            rows,
            heading_column=0,
            attributes='style="margin-left:0;table-layout:auto"',
            cell_attributes=_CELL_STYLE,
        )
        if not rows:
            table = ""
        hints = "".join(f"<p>{escape(hint)}</p>" for hint in self._hints())
        problems = "".join(f"<p>{escape(problem)}</p>" for problem in self.problems)
        # The two classes stop a notebook from reading a student's "$20 … $5" as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p><b>{escape(self._headline())}</b></p>{problems}{table}{hints}</div>"
        )

    def _checked(self) -> list[Verdict]:
        """Return the verdicts that are worth a line. A file that could not be run has none."""
        return [verdict for verdict in self.verdicts if verdict.status is not Status.NOT_CHECKED]

    def _hints(self) -> list[str]:
        if any(verdict.status is Status.NOT_WRITTEN for verdict in self.verdicts):
            return [_IF_WRITTEN]
        return []

    def _headline(self) -> str:
        if len(self.verdicts) > 1:
            headline = f"{self.score} of {len(self.verdicts)} functions passed."
        elif self.passed:
            headline = f"{self.verdicts[0].name} passed."
        else:
            headline = f"{self.verdicts[0].name} has not passed yet."
        if self.name:
            return f"{self.name}: {headline}"
        return headline


def _drawn(hands: Mapping[str, list[int]]) -> str:
    """Draw each hand under its label."""
    drawings = []
    for label, hand in hands.items():
        if hand:
            cards = "".join(f'<div style="width:48px">{DECK[card].svg()}</div>' for card in hand)
            row = f'<div style="display:flex;flex-wrap:wrap;gap:3px">{cards}</div>'
            drawings.append(f"<div>{label}{row}</div>")
    if not drawings:
        return ""
    style = "display:flex;flex-wrap:wrap;gap:6px 20px;margin-top:6px"
    return f'<div style="{style}">{"".join(drawings)}</div>'
