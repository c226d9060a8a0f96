"""Reads and works a table widget as a person would, without a browser."""

import html
import re

import ipywidgets as w


class Screen:
    def __init__(self, widget):
        self.widget = widget

    @property
    def table(self):
        return self.widget.table

    def walk(self, widget=None):
        """Yield every widget that is on show."""
        widget = widget or self.widget
        if "bj-hidden" not in widget._dom_classes:
            yield widget
            for child in getattr(widget, "children", ()):
                yield from self.walk(child)

    def find(self, css_class):
        return [each for each in self.walk() if css_class in each._dom_classes]

    def control(self, label, kind=w.Button):
        """Return the control with a label, or else the first whose label starts with it."""
        found = [each for each in self.walk() if isinstance(each, kind)]
        exact = [each for each in found if each.description == label]
        if exact:
            return exact[0]
        starting = [each for each in found if each.description.startswith(label)]
        return starting[0]

    def click(self, *labels):
        for label in labels:
            button = self.control(label)
            assert not button.disabled, f"{label}: {button.tooltip}"
            button.click()

    def fill(self, label, value):
        """Give a field a value. A menu also takes the words of one of its choices."""
        field = self.control(label, w.ValueWidget)
        if isinstance(field, w.Dropdown) and value in field._options_labels:
            field.label = value
        else:
            field.value = value

    def markup(self, css_class):
        """Return all the HTML on show inside the widgets that have a class."""
        parts = []
        for box in self.find(css_class):
            parts += [each.value for each in self.walk(box) if isinstance(each, w.HTML)]
        return " ".join(parts)

    def text(self, css_class):
        """Return the words of `markup`, parted by single spaces."""
        without_tags = re.sub("<[^>]*>", " ", self.markup(css_class))
        return " ".join(html.unescape(without_tags).split())

    def cards(self, css_class="bj-seats"):
        return re.findall(r'role="img" aria-label="([^"]*)"', self.markup(css_class))

    def enabled_moves(self):
        return {
            each.description.lower()
            for each in self.find("bj-move")
            if not each.disabled and "bj-dimmed" not in each._dom_classes
        }

    def send(self, kind, *buffers, **message):
        """Pass a message to the kernel as bridge.js would."""
        (bridge,) = self.find("bj-bridge")
        bridge._handle_custom_msg({"type": kind, **message}, list(buffers))

    def catch_up(self):
        """Say that the browser shows the latest picture. It then stays at that one."""
        self.send("seen", picture=self.find("bj-bridge")[0].picture)

    def type(self, label, text):
        """Finish an edit as fields.js would."""
        classes = " ".join(self.control(label, w.Text)._dom_classes)
        self.send("typed", field=int(re.search(r"bj-text-(\d+)", classes)[1]), text=text)

    @property
    def notice(self):
        return self.text("bj-notice")
