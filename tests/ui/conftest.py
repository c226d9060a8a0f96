import pytest

import bjwidgets as bj
from tests.ui.screen import Screen


@pytest.fixture
def show():
    """Give a function that shows a table (or takes a widget), and close it afterwards."""
    widgets = []

    def show_(table=None):
        widgets.append(bj.play(table) if table is None or isinstance(table, bj.Table) else table)
        return Screen(widgets[-1])

    yield show_
    for widget in widgets:
        widget.close()
