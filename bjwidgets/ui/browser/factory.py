"""Makes the widgets of one table, so that all of them can be closed together."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import ipywidgets as w

from bjwidgets.locale import Phrase, Words, current_voice
from bjwidgets.ui.browser import hosts
from bjwidgets.ui.browser.batch import Batch
from bjwidgets.ui.browser.picture import Meaning, Pictures

Handler = Callable[[], object]


class Input(NamedTuple):
    """A click or an edit that has come from the browser."""

    handler: Handler
    #: What its control would do, if that depends on what is on show.
    meaning: Meaning | None
    #: The number of the screen that the player saw, or None for the latest.
    picture: int | None
    is_edit: bool
    #: The field whose text the browser has changed, and must be told again.
    field: w.Text | None = None


class _TextField(NamedTuple):
    widget: w.Text
    handler: Handler
    meaning: Meaning | None


class WidgetFactory:
    """Makes a table's widgets, and passes every click and edit on them to `receive`.

    Give a control a `meaning` if its effect depends on what is on show, so that a late click on it
    can be dropped.

    A label that is a `Phrase` is said again when the visitor's language or currency changes.

    CSS does all the styling, so the widgets share one `Layout` and one style of each kind. That
    leaves a third as many models to send to the browser.
    """

    def __init__(self, receive: Callable[[Input], None], is_drawing: Callable[[], bool]) -> None:
        self.pictures = Pictures()
        self.meaning = self.pictures.meaning
        # Until the browser has echoed a picture, batch.js may not be listening.
        self.batch = Batch(lambda: self.pictures.seen is not None and is_drawing())
        self._receive = receive
        self._layout = w.Layout()
        self._styles: dict[type, w.Widget] = {}
        self._made: list[w.Widget] = [self._layout]
        self._text_fields: list[_TextField] = []
        #: The voice that the labels are in, and the functions that write them.
        self._voice = current_voice()
        self._label_writers: list[Handler] = []

    def widget(self, kind: type[w.Widget], classes: str = "", **traits: Any) -> Any:
        """Make any widget, with CSS classes parted by spaces."""
        if hasattr(kind, "style"):
            traits["style"] = self._shared_style(kind.style.klass)
        phrases = {name: value for name, value in traits.items() if isinstance(value, Phrase)}
        for name, words in phrases.items():
            traits[name] = str(words)
        widget = hosts.make_with_classes(kind, classes.split(), layout=self._layout, **traits)
        for name, words in phrases.items():
            self._label_writers.append(partial(_write_label, widget, name, words))
        self._made.append(widget)
        self.batch.include(widget)
        return widget

    def label(self, widget: w.Widget, trait: str, words: Phrase) -> None:
        """Give a widget a label that never changes except with the voice, such as a tooltip."""
        self.in_each_voice(partial(_write_label, widget, trait, words))

    def in_each_voice(self, write: Handler) -> None:
        """Call a function that writes some text now, and again whenever the voice has changed."""
        write()
        self._label_writers.append(write)

    def follow_voice(self) -> None:
        """Write every label again, if another voice is in force than they were written in."""
        if self._voice != current_voice():
            self._voice = current_voice()
            for write in self._label_writers:
                write()

    def _shared_style(self, kind: type[w.Widget]) -> w.Widget:
        if kind not in self._styles:
            self._styles[kind] = kind()
            self._made.append(self._styles[kind])
        return self._styles[kind]

    def html(self, classes: str = "", value: Words = "") -> w.HTML:
        """Make an `HTML` widget. It runs whatever it is given, so escape users' text."""
        return self.widget(w.HTML, classes, value=value)

    def row(self, classes: str, children: Iterable[w.Widget] = ()) -> w.HBox:
        """Make an `HBox`."""
        return self.widget(w.HBox, classes, children=tuple(children))

    def column(self, classes: str, children: Iterable[w.Widget] = ()) -> w.VBox:
        """Make a `VBox`."""
        return self.widget(w.VBox, classes, children=tuple(children))

    def button(
        self, label: Words, handler: Handler, classes: str = "", meaning: Meaning | None = None
    ) -> w.Button:
        """Make a button. The class `bj-key-h` gives it the key H."""
        button = self.widget(w.Button, classes, description=label)
        button.on_click(lambda _button: self.hear(handler, meaning, is_edit=False))
        return button

    def field(
        self,
        kind: type[w.Widget],
        label: Words,
        handler: Handler,
        classes: str = "",
        meaning: Meaning | None = None,
        **traits: Any,
    ) -> Any:
        """Make an input whose changes call `handler`."""
        if kind is w.Text:
            traits["continuous_update"] = False
            # fields.js reads this number, and sends it back with each edit.
            classes += f" bj-text-{len(self._text_fields)}"

        field = self.widget(kind, f"bj-field {classes}", description=label, **traits)
        if kind is w.Text:
            self._text_fields.append(_TextField(field, handler, meaning))
        field.observe(lambda _change: self.hear(handler, meaning), "value")
        return field

    def menu(
        self,
        label: Words,
        choices: Mapping[Any, Words],
        handler: Handler,
        classes: str = "",
        meaning: Meaning | None = None,
        **traits: Any,
    ) -> w.Dropdown:
        """Make a menu of some values, given with what the page calls each."""

        def options() -> list[tuple[str, Any]]:
            return [(str(words), value) for value, words in choices.items()]

        def write_options() -> None:
            chosen = menu.index
            menu.options = options()  # this goes back to the first choice
            menu.index = chosen

        menu = self.field(w.Dropdown, label, handler, classes, meaning, options=options(), **traits)
        self._label_writers.append(write_options)
        return menu

    def type_into(self, number: int, text: str) -> None:
        """Take a finished edit of a text field from the browser.

        Edits come this way because ipywidgets may hold one back until after a later click.
        """
        field, handler, meaning = self._text_fields[number]

        def enter() -> None:
            field.value = text
            handler()

        self._receive(Input(enter, meaning, self.pictures.seen, is_edit=True, field=field))

    def hear(
        self, handler: Handler, meaning: Meaning | None = None, *, is_edit: bool = True
    ) -> None:
        """Pass on an input, with the picture that the browser was showing when it was sent."""
        self._receive(Input(handler, meaning, self.pictures.seen, is_edit))

    def close(self) -> None:
        """Close every widget made here."""
        while self._made:
            self._made.pop().close()


def _write_label(widget: w.Widget, trait: str, words: Phrase) -> None:
    setattr(widget, trait, str(words))


def set_classes(widget: w.DOMWidget, *classes: str | bool) -> None:
    """Set a widget's CSS classes in one message; false ones are left out."""
    hosts.replace_classes(widget, tuple(name for name in classes if isinstance(name, str) and name))


def mark(widget: w.DOMWidget, name: str, is_on: object) -> None:
    """Add or remove one CSS class."""
    (widget.add_class if is_on else widget.remove_class)(name)


def show_if(widget: w.DOMWidget, is_shown: object, classes_while_shown: str = "") -> None:
    """Show a widget or hide it.

    Some style rules ask whether a part such as the drawer is on the page. Such a part's classes go
    in `classes_while_shown`, parted by spaces, and it has them only while it is shown.
    """
    mark(widget, "bj-hidden", not is_shown)
    for name in classes_while_shown.split():
        mark(widget, name, is_shown)


def allow(
    button: w.Button, why_not: str, hint: Words = "", *, typing_may_help: bool = False
) -> None:
    """Enable a button, or disable it with the reason as its tooltip.

    If `typing_may_help` it is only dimmed, for text that the kernel has yet to hear of.
    """
    disabled = bool(why_not) and not typing_may_help
    tooltip = why_not or str(hint)
    if button.disabled != disabled or button.tooltip != tooltip:
        button.disabled = disabled
        button.tooltip = tooltip
        mark(button, "bj-dimmed", why_not and typing_may_help)
