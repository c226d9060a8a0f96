"""A list of things, each with its buttons, that is shown a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import ipywidgets as w

from bjwidgets.locale import Words
from bjwidgets.ui.browser.factory import WidgetFactory, show_if

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class ItemButton(Generic[_Item]):
    """A button that every row has. Both functions are given the row's item."""

    label: Callable[[_Item], Words]
    press: Callable[[_Item], object]


class _Row(NamedTuple):
    widget: w.HBox
    text: w.HTML
    buttons: list[w.Button]


class PagedList(Generic[_Item]):
    """Makes one page of rows and fills them afresh, so a long list costs no more than a short one.

    `describe` writes an item as HTML. `key` tells one item from another, so that a click is dropped
    if the list has changed since the player saw it. With a `more_label`, a last button turns the
    page. The owner puts `widgets` in a box of its own.
    """

    def __init__(
        self,
        make: WidgetFactory,
        *,
        page_length: int,
        describe: Callable[[_Item], str],
        key: Callable[[_Item], object],
        buttons: Sequence[ItemButton[_Item]],
        buttons_come_first: bool = False,
        row_classes: str = "bj-item",
        more_label: Words = "",
    ) -> None:
        self._describe = describe
        self._key = key
        self._buttons = buttons
        self._row_classes = row_classes
        self._page: Sequence[_Item] = []
        self._first_on_page = 0
        self._meaning = make.meaning(self.keys_on_page)
        self._rows = [
            self._make_row(make, place, buttons_come_first=buttons_come_first)
            for place in range(page_length)
        ]
        self.widgets: list[w.Widget] = [row.widget for row in self._rows]
        self._more: w.Button | None = None
        if more_label:
            self._more = make.button(more_label, self._turn_page, "bj-pager")
            self.widgets.append(self._more)
        self.draw([])

    def keys_on_page(self) -> list[object]:
        """Return the key of each item that is on show."""
        return [self._key(item) for item in self._page]

    def draw(self, items: Sequence[_Item]) -> None:
        """Show the current page of these items. After the last page comes the first again."""
        page_length = len(self._rows)
        if self._first_on_page >= len(items):
            self._first_on_page = 0
        self._page = items[self._first_on_page : self._first_on_page + page_length]
        for place, row in enumerate(self._rows):
            has_item = place < len(self._page)
            if has_item:
                self._fill(row, self._page[place])
            show_if(row.widget, has_item, self._row_classes)
        if self._more:
            show_if(self._more, len(items) > page_length)

    def _make_row(self, make: WidgetFactory, place: int, *, buttons_come_first: bool) -> _Row:
        text = make.html("bj-text")
        buttons = [
            make.button("", partial(self._press, button, place), meaning=self._meaning)
            for button in self._buttons
        ]
        children = [*buttons, text] if buttons_come_first else [text, *buttons]
        return _Row(make.row("", children), text, buttons)

    def _fill(self, row: _Row, item: _Item) -> None:
        row.text.value = self._describe(item)
        for widget, button in zip(row.buttons, self._buttons, strict=True):
            widget.description = str(button.label(item))

    def _press(self, button: ItemButton[_Item], place: int) -> None:
        button.press(self._page[place])

    def _turn_page(self) -> None:
        self._first_on_page += len(self._rows)
