import pytest

import bjwidgets as bj
from bjwidgets.ui import page
from tests.ui.screen import Screen


@pytest.fixture
def show():
    """Give a function that shows a table (or takes a widget), and close it afterwards."""
    widgets = []

    def show_(table=None):
        is_widget = table is not None and not isinstance(table, bj.Table)
        widget = table if is_widget else bj.play(table)
        widgets.append(widget)
        return Screen(widget)

    yield show_
    for widget in widgets:
        widget.close()


@pytest.fixture
def visit(show, monkeypatch):
    """Give a function that opens the page as a browser with that id would."""

    def visit_(browser="ada", query="", url="http://localhost:8866/", path="/"):
        monkeypatch.setenv("SERVER_SOFTWARE", "voila/0")
        monkeypatch.setenv("QUERY_STRING", query)
        monkeypatch.setenv("SCRIPT_NAME", path)
        monkeypatch.setenv("VOILA_BASE_URL", "/")
        screen = show(page())
        screen.send("hello", id=browser, url=url)
        return screen

    return visit_
