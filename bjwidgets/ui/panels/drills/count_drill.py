"""A timed run of cards, and then the running count and the true count."""

import random
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Final

import ipywidgets as w

from bjwidgets.core.view import View
from bjwidgets.counting.options import Rounding
from bjwidgets.locale import Phrase, phrase, phrase_in, say_in
from bjwidgets.session.session import Session
from bjwidgets.training import counts, drill
from bjwidgets.training.count_drill import CARDS, RUNNING, TRUE, Run
from bjwidgets.ui.browser.factory import WidgetFactory, show_if
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.text import drill_text, run_text

#: The seconds for which each card may be shown.
_SPEEDS: Final = {
    2.0: phrase("2 seconds"),
    1.0: phrase("1 second"),
    0.5: phrase("½ second"),
    1 / 3: phrase("⅓ second"),
}
_TRUE_COUNT_LABELS: Final = {
    Rounding.FLOOR: phrase("True count, rounded down?"),
    Rounding.TRUNCATE: phrase("True count, rounded towards 0?"),
    Rounding.NEAREST: phrase("True count, to the nearest?"),
}
_SCORE_LABELS: Final = {RUNNING: phrase("Running counts"), TRUE: phrase("True counts")}


class _Stage(Enum):
    READY = auto()
    DEALING = auto()
    ASKING_RUNNING = auto()
    ASKING_TRUE = auto()
    MARKED = auto()


_BUTTON_LABELS: Final = {
    _Stage.READY: phrase_in("a run of cards to count", "Start"),
    _Stage.DEALING: phrase_in("a run of cards to count", "Stop"),
    _Stage.MARKED: phrase_in("a run of cards to count", "Next run"),
}


class CountDrill(Panel):
    """Shows cards one at a time, then asks for the running count and the true count.

    An unbalanced system has no true count, so its run ends with the first question.
    """

    def __init__(self, make: WidgetFactory, run: Runner, session: Session) -> None:
        self._runner = run
        self._session = session
        self._rng = random.Random()
        self._deal_new_run()
        stage = make.meaning(lambda: (self._run, self._stage))
        self._picture = make.html("bj-drill bj-run bj-live")
        self._button = make.button("", self._press, "bj-primary bj-key-enter", stage)

        def answer_field(label: Phrase, answer: Callable[[], None]) -> w.Text:
            classes = "bj-ask bj-key-k"
            hint = phrase("then Enter")
            return make.field(w.Text, label, answer, classes, stage, placeholder=hint)

        self._running = answer_field(phrase("Running count?"), self._answer_running)
        self._true = answer_field(_TRUE_COUNT_LABELS[Rounding.FLOOR], self._answer_true)
        self._feedback = make.html("bj-feedback bj-live")
        self._score = make.html("bj-score")
        self._seconds = 1.0
        is_offered = make.meaning(lambda: session.settings.is_counting)
        self._speed = make.menu(
            phrase("Time for each card"), _SPEEDS, self._set_speed, "", is_offered
        )
        asking = [self._button, self._running, self._true]
        parts = [self._picture, *asking, self._feedback, self._score, self._speed]
        self.widget = make.column("bj-exercise", parts)

    def reset(self) -> None:
        """Give up a run that went on out of sight."""
        self._deal_new_run()

    def draw(self, view: View) -> None:
        """Show the stage that the run is at, or a new run if the system or shoe has changed."""
        system = self._session.settings.count_system
        if (self._run.system, self._run.decks) != (system, view.rules.decks):
            self._deal_new_run()
        stage = self._stage
        self._draw_picture()
        self._speed.value = self._seconds
        self._button.description = str(_BUTTON_LABELS.get(stage, ""))
        self._true.description = str(_TRUE_COUNT_LABELS[system.rounding])
        show_if(self._button, stage in _BUTTON_LABELS)
        show_if(self._running, stage is _Stage.ASKING_RUNNING)
        show_if(self._true, stage is _Stage.ASKING_TRUE)
        self._feedback.value = self._verdicts() or run_text.instructions(self._run)
        self._score.value = drill_text.score(self._session.progress, _SCORE_LABELS)

    def _draw_picture(self) -> None:
        pictures: dict[_Stage, Callable[[Run], str]] = {
            _Stage.READY: run_text.opening,
            _Stage.DEALING: partial(run_text.card, place=self._place),
            _Stage.ASKING_RUNNING: run_text.closing,
            _Stage.ASKING_TRUE: run_text.tray,
            _Stage.MARKED: run_text.review,
        }
        self._picture.value = pictures[self._stage](self._run)

    def _deal_new_run(self) -> None:
        system = self._session.settings.count_system
        decks = self._session.table.rules.decks
        self._run = Run.deal(system, decks, self._rng)
        self._stage = _Stage.READY
        self._place = 0
        #: What the player has answered, by the kind of question.
        self._answers: dict[str, float] = {}

    def _set_speed(self) -> None:
        self._seconds = self._speed.value

    def _press(self) -> None:
        if self._stage is _Stage.READY:
            self._stage = _Stage.DEALING
            self._wait_for_next_card()
        else:
            self._deal_new_run()

    def _wait_for_next_card(self) -> None:
        self._runner.later(self._seconds, partial(self._turn_card, self._run))

    def _turn_card(self, run: Run) -> None:
        if run is not self._run:  # the run that set this timer has been stopped
            return
        if self._place + 1 < CARDS:
            self._place += 1
            self._draw_picture()  # the rest of the table is as it was
            self._wait_for_next_card()
        else:
            self._stage = _Stage.ASKING_RUNNING
            self._runner.changed()

    def _answer_running(self) -> None:
        typed = _take_text(self._running)
        if not typed:
            return
        system = self._run.system
        self._keep_answer(RUNNING, counts.read_running_count(typed, system))
        self._stage = _Stage.ASKING_TRUE if system.is_balanced else _Stage.MARKED

    def _answer_true(self) -> None:
        typed = _take_text(self._true)
        if not typed:
            return
        self._keep_answer(TRUE, counts.read_true_count(typed))
        self._stage = _Stage.MARKED

    def _keep_answer(self, kind: str, answer: float) -> None:
        self._answers[kind] = answer
        self._session.record(partial(drill.count_answer, kind=kind, is_right=self._is_right(kind)))

    def _is_right(self, kind: str) -> bool:
        if kind == RUNNING:
            return self._answers[kind] == self._run.running_count
        return self._run.accepts(self._answers[kind])

    def _verdicts(self) -> str:
        """Return a paragraph for each answer that has been given on this run."""
        verdict_on = {RUNNING: self._run.running_verdict, TRUE: self._run.true_verdict}
        paragraphs = ""
        for kind, answer in self._answers.items():
            is_right = self._is_right(kind)
            word = (
                say_in("marks an answer", "Right.")
                if is_right
                else say_in("marks an answer", "No.")
            )
            mark = drill_text.marked(word, is_right=is_right)
            paragraphs += f"<p>{mark} {verdict_on[kind](answer)}</p>"
        return paragraphs


def _take_text(field: w.Text) -> str:
    """Empty a field, and return what was typed in it."""
    typed: str = field.value.strip()
    field.value = ""
    return typed
