"""The line in Practice that starts the course, or goes back to it."""

from typing import Final

from bjwidgets.locale import phrase, phrase_in
from bjwidgets.session.session import Session
from bjwidgets.training.course.lessons import CourseStage
from bjwidgets.training.standing import Standing
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark, show_if
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.text import course_text

#: Someone who knows so many hands without the course is no longer urged to take it.
_KNOWN_TO_SKIP_THE_COURSE: Final = 20


class CourseOffer:
    """Says where the learner is in the course, beside a button that opens it there."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._course = session.course
        self._text = make.html("bj-text")
        self._open = make.button("", self._resume)
        self._again = make.button(
            phrase_in("the course", "Start again"), self._ask_before_starting_again
        )
        self._question = Question(make, phrase("Keep my place"))
        line = make.row("bj-item", [self._text, self._open, self._again])
        self.widget = make.column("bj-course-offer", [line, self._question.widget])

    def draw(self, *, is_urged: bool) -> None:
        """Bring the line up to date. If the course `is_urged`, its button stands out."""
        bookmark = self._course.bookmark
        line, label = course_text.offer(bookmark.stage, self._course.rules_at(bookmark))
        self._text.value = f"<p>{line}</p>"
        self._open.description = label
        allow(self._open, self._course.why_not_open())
        mark(self._open, "bj-primary", is_urged)
        is_midway = bookmark.stage not in (CourseStage.WELCOME, CourseStage.END)
        show_if(self._again, is_midway)

    def is_the_next_step(self, standing: Standing | None) -> bool:
        """Say whether the learner is midway through the course, or new and yet to start it."""
        stage = self._course.bookmark.stage
        if stage is CourseStage.WELCOME:
            return standing is None or standing.known < _KNOWN_TO_SKIP_THE_COURSE
        return stage is not CourseStage.END

    def _resume(self) -> None:
        self._question.drop()
        self._course.open()

    def _ask_before_starting_again(self) -> None:
        self._question.ask(
            course_text.START_AGAIN,
            phrase_in("the course", "Yes, start again"),
            self._course.start_again,
        )
