"""What a page costs before anyone plays on it."""

import ipywidgets as w

import bjwidgets as bj
from bjwidgets.session.address import read_query
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.launch import TableWidget


def test_a_kernel_looks_for_others_moves_only_once_its_page_has_come(show, monkeypatch):
    repeated = []
    monkeypatch.setattr(Runner, "every", lambda _run, _seconds, handler: repeated.append(handler))
    session = Session.for_page(read_query(""))
    screen = show(TableWidget(session, is_page=True))
    assert repeated == []
    for _ in range(2):
        screen.send("hello", id="ada", url="http://localhost:8866/")
        assert repeated == [session.poll]


def test_a_seat_gets_its_spare_widgets_when_it_is_first_taken(show):
    def count():
        return len(w.widgets.widget._instances)

    table = bj.Table(players=["Ada"])
    show(table)
    alone = count()
    table.join("Ben")
    together = count()
    table.leave("Ben")
    table.join("Cy")
    assert alone < together == count()
