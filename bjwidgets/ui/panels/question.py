"""Asking before something that cannot be undone."""

from html import escape

from bjwidgets.locale import Words
from bjwidgets.ui.browser.factory import Handler, WidgetFactory, show_if


class Question:
    """A question with a yes and a no, which is hidden until it is asked.

    A yes counts only for the very question that was on the screen.
    """

    def __init__(self, make: WidgetFactory, no: Words) -> None:
        self._action: Handler | None = None
        self._question: Words = ""
        self._yes_label: Words = ""
        self._text = make.html("bj-verdict bj-alert")
        this_question = make.meaning(lambda: self._action)
        self._yes = make.button("", self._agree, "bj-primary", this_question)
        no_button = make.button(no, self.drop, "bj-key-escape")
        answers = make.row("bj-buttons", [self._yes, no_button])
        self.widget = make.column("", [self._text, answers])
        make.in_each_voice(self._write)
        self._draw()

    @property
    def is_open(self) -> bool:
        """Whether an answer is awaited."""
        return self._action is not None

    def ask(self, question: Words, yes: Words, action: Handler) -> None:
        """Show a question, whose button `yes` does `action`."""
        self._question = question
        self._yes_label = yes
        self._write()
        self._action = action
        self._draw()

    def drop(self) -> None:
        """Take the question back."""
        self._action = None
        self._draw()

    def _write(self) -> None:
        if self._question:
            self._text.value = f"<p>{escape(str(self._question))}</p>"
            self._yes.description = str(self._yes_label)

    def _draw(self) -> None:
        show_if(self.widget, self.is_open, "bj-question")

    def _agree(self) -> None:
        action = self._action
        self.drop()
        if action:
            action()
