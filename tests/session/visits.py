"""Visits to the page, with no widgets."""

import re

from bjwidgets.session.address import read_query
from bjwidgets.session.session import Session


def arrive(browser, query="", *, is_reload=False):
    session = Session.for_page(read_query(query))
    session.arrive(browser, "http://localhost:8866/", is_reload=is_reload)
    return session


def shared(host):
    """Share a game, and return the query of its link."""
    host.share()
    return re.search(r"table=\w+", host.sharing().invitation.link)[0]


def poll(*sessions):
    for session in sessions * 2:
        session.poll()


def seats_of(session):
    return [seat.name for seat in session.game.view().seats if session.seating.holds(seat)]
