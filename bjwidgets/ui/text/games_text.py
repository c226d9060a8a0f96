"""What the Games panel says about the games and boards that it lists."""

from datetime import UTC, datetime
from html import escape
from typing import Final

from bjwidgets.challenge.challenge import Challenge
from bjwidgets.core.errors import counted
from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.core.setup import Setup
from bjwidgets.session.boards import ClassRecord
from bjwidgets.session.session import Listing
from bjwidgets.ui.text.challenge_text import describe, try_name
from bjwidgets.ui.text.rule_text import rules_name

DELETE_BOARD_QUESTION: Final = "Delete this board for good, with its students' names and results?"
_WHERE: Final = "on the server, for this browser" if HAS_SERVER else "in this browser"


def introduction(*, keeps_games: bool, has_others: bool) -> str:
    """Say how long games are kept, and give the list its heading, as HTML."""
    if keeps_games:
        kept = (
            f"Every move is saved {_WHERE}. Download a game to take it "
            "away: Safari forgets who you are after seven days without a visit."
        )
    else:
        kept = "Download a game to keep it: this list lasts only while the table is open."
    text = f"<p>{kept}</p><h3>Other games</h3>"
    if not has_others:
        text += "<p>New game, under House rules, leaves the old one here.</p>"
    return text


def game(listing: Listing) -> str:
    """Return a game's players, its rules and when it was last played, as HTML."""
    players = escape(listing.standing) or "No players"
    terms = _terms(listing.setup)
    if listing.attempt > 1:
        terms += f" · {try_name(listing.attempt)}"
    shared = "<b>Shared table</b> · " if listing.is_shared else ""
    played = f"{counted(listing.rounds, 'round')} · {_time(listing.played)}"
    return f"<p><b>{players}</b></p><p>{terms}</p><p>{shared}<i>{played}</i></p>"


def _terms(setup: Setup | None) -> str:
    if setup is None:
        return "Its rules cannot be read"
    if setup.rounds:
        return f"Challenge: {describe(Challenge.from_setup(setup))}"
    if setup.seed is None:
        return rules_name(setup)
    return f"{rules_name(setup)} · seed {setup.seed}"


def board(record: ClassRecord) -> str:
    """Return a board's challenge and when it was set, as HTML."""
    challenge = describe(Challenge.from_setup(record.setup))
    return (
        f"<p><b>Class board</b></p><p>{challenge} · seed {record.seed}</p>"
        f"<p><i>{_time(record.created)}</i></p>"
    )


def delete_game_question(listing: Listing) -> str:
    """Return what to ask before a game is deleted, as plain text."""
    players = listing.standing or "no players"
    effect = ", and close its table" if listing.is_shared else ""
    return f"Delete this game ({players}) for good{effect}?"


def _time(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds, UTC)
    return f'<time datetime="{when:%Y-%m-%dT%H:%M:%SZ}">{when:%d %b %Y, %H:%M} UTC</time>'
