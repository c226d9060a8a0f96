"""Visits to the page, with no widgets."""

import re
from urllib.parse import urlsplit

import bjwidgets as bj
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


def play(session, choose, name=None, rounds=None):
    """Play a challenge to its end, or for some rounds. With a name, start it first."""
    if name:
        session.seating.join(name, 1)
    last_round = rounds or session.seating.last_round
    while len(session.game.history) < last_round:
        view = session.game.view()
        if view.in_round:
            session.seating.act(bj.Action(choose(view)))
        else:
            session.seating.go()
    return session


def query_of(invitation):
    return urlsplit(invitation.link).query


def standings(teacher):
    poll(teacher)
    return [(s.name, s.attempt, s.rounds) for s in teacher.boards.open.results.standings]
