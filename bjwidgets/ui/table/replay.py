"""Stepping through a finished round on the felt."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from bjwidgets.core import events as ev
from bjwidgets.core.history import Decision, Round, replay
from bjwidgets.core.view import View
from bjwidgets.locale import Words, joined, phrase, phrase_in, say, write_number
from bjwidgets.ui.browser.factory import Handler, WidgetFactory, allow, show_if
from bjwidgets.ui.text.narration import Narrator, as_html

#: Each place from which a replay can be opened, with the label of the button that leads back.
_WAYS_BACK: Final = {
    "History": phrase("Return to History"),
    "scorecard": phrase("Return to scorecard"),
    "board": phrase("Return to board"),
}


class Step(NamedTuple):
    """A moment worth stopping at, and what had just happened."""

    view: View
    news: Sequence[Words]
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
    moment = Step(round_.view, ())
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
            moment = Step(state.view(), narrator.news, decision, follows_decision)
        if isinstance(event, ev.RoundEnded):
            break
    return [*found, moment]


class Replay:
    """The buttons that take the controls' place while a round is replayed."""

    def __init__(self, make: WidgetFactory) -> None:
        self._steps: list[Step] = []
        self._place = 0
        self._on_close: Handler = lambda: None
        self._back_to = "History"
        back = phrase_in("a step of a replay", "Back")
        forward = phrase_in("a step of a replay", "Next")
        self._back = make.button(back, lambda: self._move(-1), "bj-move bj-key-left")
        self._next = make.button(forward, lambda: self._move(1), "bj-move bj-key-right")
        self._leave = make.button("", self._close, "bj-move bj-return bj-key-escape")
        self.widget = make.row("", [self._back, self._next, self._leave])
        make.in_each_voice(self._write_buttons)
        self._show_buttons()

    @property
    def step(self) -> Step | None:
        """The step on show, or None while the felt shows the live game."""
        return self._steps[self._place] if self._steps else None

    def line(self) -> str:
        """Return the status line of the step on show, as HTML."""
        step = self._steps[self._place]
        place = say(
            "Replay of round {round}, step {step} of {steps}.",
            round=write_number(step.view.round),
            step=self._place + 1,
            steps=len(self._steps),
        )
        return f"<b>{place}</b> {as_html(joined(*step.news), step.view)}"

    def start(
        self, round_: Round, back_to: str, on_close: Handler, coached_from: int | None = None
    ) -> None:
        """Show a round from its deal, or with the coach from one of its decisions.

        `back_to` is one of the `_WAYS_BACK`.
        """
        is_coached = coached_from is not None
        self._steps = [step._replace(is_coached=is_coached) for step in steps(round_)]
        self._place = coached_from or 0
        if is_coached:
            self._steps[self._place] = self._steps[self._place]._replace(is_asked_for=True)
        self._on_close = on_close
        self._back_to = back_to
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
        self._write_buttons()

    def _write_buttons(self) -> None:
        if not self._steps:
            return
        self._leave.description = str(_WAYS_BACK[self._back_to])
        is_last = self._place == len(self._steps) - 1
        allow(self._back, "" if self._place else say("This is the deal."))
        allow(self._next, say("The round is over.") if is_last else "")
