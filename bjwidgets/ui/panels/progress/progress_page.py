"""Practice's "Progress": the days, the costliest gaps, and the record as a file."""

from functools import partial
from typing import Final

from bjwidgets.core.errors import refuse
from bjwidgets.core.view import View
from bjwidgets.locale import phrase, phrase_in, say
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.bridge import Bridge, Message
from bjwidgets.ui.browser.factory import Handler, WidgetFactory, allow
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.games import file_name
from bjwidgets.ui.panels.progress.gap_list import GapList, Practise
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.panels.standing_source import StandingSource
from bjwidgets.ui.text import progress_text
from bjwidgets.ui.text.days_chart import days_chart

_GAPS_LISTED: Final = 3


class ProgressPage(Panel):
    """Shows how far the learner has come, and downloads, opens or resets their record."""

    def __init__(
        self,
        make: WidgetFactory,
        session: Session,
        bridge: Bridge,
        source: StandingSource,
        *,
        practise: Practise,
        leave: Handler,
    ) -> None:
        self._session = session
        self._bridge = bridge
        self._source = source
        back = make.button(phrase("Back to the hands"), leave)
        self._lines = make.html("bj-standing")
        self._days = make.html("bj-days")
        self._gaps_title = make.html("bj-prose")
        self._gaps = GapList(make, practise, _GAPS_LISTED)

        self._about = make.html("bj-prose bj-record bj-live")
        self._has_opened_file = False
        self._download = make.button(phrase("Download"), self._download_record)
        # pointer.js opens the file chooser, and files.js sends what was chosen.
        open_file = make.button(phrase("Open a file"), lambda: None, "bj-upload-record")
        bridge.on("record file", lambda said: make.hear(partial(self._open_record, said)))
        self._reset = make.button(
            phrase_in("the learner's record", "Reset"), self._ask_before_resetting
        )
        files = make.row("bj-buttons", [self._download, open_file, self._reset])
        self._question = Question(make, phrase_in("the learner's record", "Keep it"))

        standing = [self._lines, self._days, self._gaps_title, self._gaps.widget]
        record = [self._about, files, self._question.widget]
        self.widget = make.column("bj-exercise bj-progress", [back, *standing, *record])

    def reset(self) -> None:
        """Take back the question, and any news of a file."""
        self._question.drop()
        self._has_opened_file = False

    def draw(self, _view: View) -> None:
        """Show the record as it now stands."""
        learning = self._session.learning
        standing = self._source.standing()
        self._lines.value = progress_text.lines(standing)

        gaps = []
        self._days.value = ""
        if standing and progress_text.has_begun(standing):
            gaps = standing.costliest[:_GAPS_LISTED]
            self._days.value = days_chart(learning.days())
        self._gaps.draw(gaps)
        self._gaps_title.value = progress_text.above_the_gaps() if gaps else ""

        self._about.value = progress_text.about_the_record(has_opened_file=self._has_opened_file)
        why_not = say("There is nothing in your record yet.") if learning.is_empty else ""
        allow(self._download, why_not)
        allow(self._reset, why_not)

    def _download_record(self) -> None:
        name = file_name("json", "blackjack-record")
        self._bridge.download(name, self._session.learning.to_file())

    def _open_record(self, message: Message) -> None:
        self.reset()
        refuse(message.get("problem", ""))
        self._session.learning.open_file(b"".join(message["buffers"]))
        self._has_opened_file = True

    def _ask_before_resetting(self) -> None:
        self.reset()
        question = phrase(
            "Forget everything in your record? This cannot be undone. Your games will stay."
        )
        self._question.ask(
            question, phrase_in("the learner's record", "Yes, reset"), self._session.learning.reset
        )
