"""The line in Practice that starts the course, or goes back to it."""

from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, allow
from bjwidgets.ui.text import course_text


class CourseOffer:
    """Says where the learner is in the course, beside a button that opens it there."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._course = session.course
        self._text = make.html("bj-text")
        self._open = make.button("", self._course.open)
        self.widget = make.row("bj-item bj-course-offer", [self._text, self._open])

    def draw(self) -> None:
        """Bring the line up to date."""
        bookmark = self._course.bookmark
        line, label = course_text.offer(bookmark.stage, self._course.rules_at(bookmark))
        self._text.value = f"<p>{line}</p>"
        self._open.description = label
        allow(self._open, self._course.why_not_open())
