"""Someone who takes the tour, in any language, with or without a browser."""

import re
import time
from abc import ABC, abstractmethod

from tests.harness import TIMEOUT

_PLACE = re.compile(r"\{[^}]*\}")


class Visitor(ABC):
    """Finds a control by its CSS class, or by what the `catalogue` makes of its English label.

    A label's places are written as "{}". `look` is called with the visitor and a screen's name.
    """

    def __init__(self, catalogue, look):
        self._catalogue = catalogue
        self._look = look

    @abstractmethod
    def controls(self, within):
        """Return the label and a handle of each enabled control in the parts with a CSS class."""

    @abstractmethod
    def work(self, handle, value=None):
        """Press a button, type text in a field, choose a menu's n-th option, or tick a box."""

    @abstractmethod
    def options(self, handle):
        """Return the labels of a menu's options."""

    @abstractmethod
    def texts(self, css_class):
        """Return the text of each part on show that has a CSS class."""

    @abstractmethod
    def catch_up(self):
        """Wait until the screen shows all that has happened."""

    def look(self, screen):
        self.catch_up()
        self._look(self, screen)

    def press(self, *labels, within="bj-room"):
        for label in labels:
            self.work(self._control(label, within))

    def press_in(self, css_class, place=0):
        """Press the n-th enabled button of the parts that have a CSS class."""
        self.wait_until(lambda: self.controls(css_class), css_class)
        _label, handle = self.controls(css_class)[place]
        self.work(handle)

    def fill(self, label, value):
        self.work(self._control(label, "bj-field"), value)

    def fill_in(self, css_class, value):
        [(_label, handle)] = self.controls(css_class)
        self.work(handle, value)

    def choose(self, label, option):
        menu = self._control(label, "bj-field")
        places = [place for place, said in enumerate(self.options(menu)) if self.is_(said, option)]
        self.work(menu, places[0])

    def can_press(self, label, within="bj-room"):
        return any(self.is_(said, label) for said, _handle in self.controls(within))

    def wait_until(self, condition, what):
        deadline = time.monotonic() + TIMEOUT / 4
        while not condition():
            assert time.monotonic() < deadline, f"no {what}: {self.texts('bj-footer')}"
            self.catch_up()

    def is_(self, said, english):
        """Say whether a label is the translation of some English, in any of its contexts."""
        wordings = [english]
        for message in self._catalogue:
            if not message.pluralizable and _PLACE.sub("{}", message.id) == english:
                wordings.append(message.string)
        for wording in wordings:
            pattern = ".+".join(map(re.escape, _PLACE.split(wording)))
            if re.fullmatch(pattern, said.strip()):
                return True
        return False

    def _control(self, label, within):
        self.wait_until(lambda: self.can_press(label, within), label)
        return next(handle for said, handle in self.controls(within) if self.is_(said, label))
