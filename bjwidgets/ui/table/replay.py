"""Stepping through a finished round on the felt."""

from typing import NamedTuple

from bjwidgets.core import events as ev
from bjwidgets.core.history import Decision, Round, replay
from bjwidgets.core.view import View
from bjwidgets.ui.browser.factory import Handler, WidgetFactory, allow, show_if
from bjwidgets.ui.text.narration import Narrator, as_html


class Step(NamedTuple):
    """A moment worth stopping at, and what had just happened."""

    view: View
    headline: str
    #: The last decision made so far.
    decision: Decision | None = None
    #: Whether this is the first step since that decision.
    follows_decision: bool = False
    #: Whether the coach advises on it, whatever the settings say.
    is_coached: bool = False
    #: Whether the decision that is due here is the one that the replay was opened to show.
    is_asked_for: bool = False


def steps(round_: Round) -> list[Step]:
    """Return a step for each decision, each of the dealer's cards, and the results."""
    narrator = Narrator()
    found = []
    # A moment becomes a step only when the next event shows that it was worth stopping at.
    moment = Step(round_.view, "")
    decision = None
    follows_decision = False
    for event, state in replay(round_):
        if isinstance(event, ev.Acted):
            found.append(moment)
            decision = Decision(moment.view, event.action)
            follows_decision = True
        elif isinstance(event, ev.HoleShown | ev.DealerDrew) and not state.hole_is_down:
            found.append(moment)
            follows_decision = False
        narrator.hear(event, state)
        is_result = isinstance(event, ev.HandSettled | ev.InsuranceSettled)
        if not is_result:  # all the results come together, when the round ends
            moment = Step(state.view(), narrator.headline, decision, follows_decision)
        if isinstance(event, ev.RoundEnded):
            break
    return [*found, moment]


class Replay:
    """The buttons that take the controls' place while a round is replayed."""

    def __init__(self, make: WidgetFactory) -> None:
        self._steps: list[Step] = []
        self._place = 0
        self._on_close: Handler = lambda: None
        self._back = make.button("Back", lambda: self._move(-1), "bj-move bj-key-left")
        self._next = make.button("Next", lambda: self._move(1), "bj-move bj-key-right")
        self._leave = make.button("", self._close, "bj-move bj-return bj-key-escape")
        self.widget = make.row("", [self._back, self._next, self._leave])
        self._show_buttons()

    @property
    def step(self) -> Step | None:
        """The step on show, or None while the felt shows the live game."""
        return self._steps[self._place] if self._steps else None

    def line(self) -> str:
        """Return the status line of the step on show, as HTML."""
        step = self._steps[self._place]
        place = f"Replay of round {step.view.round}, step {self._place + 1} of {len(self._steps)}."
        return f"<b>{place}</b> {as_html(step.headline, step.view)}"

    def start(
        self, round_: Round, back_to: str, on_close: Handler, coached_from: int | None = None
    ) -> None:
        """Show a round from its deal, or with the coach from one of its decisions."""
        is_coached = coached_from is not None
        self._steps = [step._replace(is_coached=is_coached) for step in steps(round_)]
        self._place = coached_from or 0
        if is_coached:
            self._steps[self._place] = self._steps[self._place]._replace(is_asked_for=True)
        self._on_close = on_close
        self._leave.description = f"Return to {back_to}"
        self._show_buttons()
        self._move(0)

    def stop(self) -> None:
        """Go back to the live game."""
        self._steps = []
        self._show_buttons()

    def _show_buttons(self) -> None:
        show_if(self.widget, self._steps, "bj-controls bj-replay")

    def _close(self) -> None:
        self.stop()
        self._on_close()

    def _move(self, by: int) -> None:
        last = len(self._steps) - 1
        self._place = max(0, min(self._place + by, last))
        allow(self._back, "" if self._place else "This is the deal.")
        allow(self._next, "" if self._place < last else "The round is over.")
