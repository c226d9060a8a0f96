"""A list of hands to work on, each of which can be practised at once."""

from collections.abc import Callable, Sequence

from bjwidgets.locale import phrase, say_in
from bjwidgets.ui.browser.factory import WidgetFactory
from bjwidgets.ui.panels.paged_list import ItemButton, PagedList
from bjwidgets.ui.text import progress_text

#: Starts the drill on some cells, in their order.
Practise = Callable[[Sequence[str]], None]


class GapList:
    """Lists cells. Practising one goes on to the others in the list."""

    def __init__(
        self,
        make: WidgetFactory,
        practise: Practise,
        page_length: int,
        describe: Callable[[str], str] = progress_text.gap,
    ) -> None:
        self._practise = practise
        self._cells: Sequence[str] = []
        self._list = PagedList[str](
            make,
            page_length=page_length,
            describe=describe,
            key=lambda cell: cell,
            buttons=[
                ItemButton(
                    lambda _cell: say_in("a button beside a hand", "Practise"), self._start_with
                )
            ],
            more_label=phrase("More hands"),
        )
        self.widget = make.column("bj-gaps", self._list.widgets)

    def draw(self, cells: Sequence[str]) -> None:
        """Show these cells."""
        self._cells = cells
        self._list.draw(cells)

    def _start_with(self, first: str) -> None:
        others = [cell for cell in self._cells if cell != first]
        self._practise([first, *others])
