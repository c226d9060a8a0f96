"""A hand on the felt: an `HBox` of card images, drawn from a pool."""

from collections import deque
from collections.abc import Sequence
from typing import Final

import ipywidgets as w

from bjwidgets.ui.browser.factory import WidgetFactory, set_classes

#: The pool starts with enough for the dealer, and grows with each seat that is taken.
_FIRST_CARDS: Final = 10
_CARDS_A_SEAT: Final = 6


class CardPool:
    """Lends out the widgets that show cards. New ones each round would be slow, and would leak."""

    def __init__(self, make: WidgetFactory) -> None:
        self._make = make
        self._free = deque(make.html("bj-slot") for _ in range(_FIRST_CARDS))

    def add_seat(self) -> None:
        """Make enough widgets for one more seat."""
        self._free.extend(self._make.html("bj-slot") for _ in range(_CARDS_A_SEAT))

    def take(self) -> w.HTML:
        """Return a widget that no hand is using."""
        if self._free:
            return self._free.popleft()
        return self._make.html("bj-slot")

    def give_back(self, slots: Sequence[w.HTML]) -> None:
        """Take back widgets that a hand no longer needs."""
        self._free.extend(slots)


class HandBox:
    """One hand's badge and cards. A card has a widget to itself, so only a new card animates."""

    def __init__(self, make: WidgetFactory, pool: CardPool) -> None:
        self._pool = pool
        self._badge = make.html("bj-badge-slot")
        self._slots: list[w.HTML] = []
        self.widget = make.row("bj-hand", [self._badge])

    def draw(self, cards: Sequence[str], badge: str = "", mood: str = "") -> None:
        """Show these cards, given as HTML. `mood` is a CSS class for the whole hand."""
        self._pool.give_back(self._slots[len(cards) :])
        del self._slots[len(cards) :]
        while len(self._slots) < len(cards):
            self._slots.append(self._pool.take())
        for slot, card in zip(self._slots, cards, strict=True):
            slot.value = card
        self.widget.children = (self._badge, *self._slots)
        set_classes(self.widget, "bj-hand", mood)
        self._badge.value = badge


def card_html(svg: str, classes: str = "", note: str = "") -> str:
    """Wrap a card's picture for a `HandBox`."""
    label = f'<span class="bj-card-note">{note}</span>' if note else ""
    return f'<div class="bj-card {classes}">{svg}{label}</div>'
