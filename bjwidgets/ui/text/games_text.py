"""What the Games panel says about the games and boards that it lists."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from html import escape
from typing import Final

from bjwidgets.challenge.challenge import Challenge
from bjwidgets.core.money import format_money
from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.core.setup import Setup
from bjwidgets.locale import Phrase, phrase, say, say_count
from bjwidgets.locale.dates import write_time
from bjwidgets.session.boards import ClassRecord
from bjwidgets.session.session import Listing
from bjwidgets.ui.text.challenge_text import describe, try_name
from bjwidgets.ui.text.rule_text import rules_name

DELETE_BOARD_QUESTION: Final = phrase(
    "Delete this board for good, with its students' names and results?"
)
#: One balance in a listing's standing, which is stored as "Ada $1,007.50, Bob $990".
_STORED_BALANCE: Final = re.compile(r"(?<= )\$(\d{1,3}(?:,\d{3})*(?:\.\d\d)?)(?=, |$)")


@dataclass(frozen=True)
class _Standing:
    """A game's players and balances. `str` writes the stored amounts in the voice in force."""

    stored: str

    def __str__(self) -> str:
        return _STORED_BALANCE.sub(_rewritten, self.stored)


def _rewritten(balance: re.Match[str]) -> str:
    return format_money(Decimal(balance[1].replace(",", "")))


def introduction(*, keeps_games: bool, has_others: bool) -> str:
    """Say how long games are kept, and give the list its heading, as HTML."""
    heading = say("Other games")
    text = f"<p>{_how_games_are_kept(keeps_games=keeps_games)}</p><h3>{heading}</h3>"
    if not has_others:
        hint = say("New game, under House rules, leaves the old one here.")
        text += f"<p>{hint}</p>"
    return text


def _how_games_are_kept(*, keeps_games: bool) -> str:
    if not keeps_games:
        return say("Download a game to keep it: this list lasts only while the table is open.")
    if HAS_SERVER:
        where = say("Every move is saved on the server, for this browser.")
    else:
        where = say("Every move is saved in this browser.")
    warning = say(
        "Download a game to take it away: "
        "Safari forgets who you are after seven days without a visit."
    )
    return f"{where} {warning}"


def game(listing: Listing) -> str:
    """Return a game's players, its rules and when it was last played, as HTML."""
    players = escape(str(_Standing(listing.standing))) or say("No players")
    terms = _terms(listing.setup)
    if listing.attempt > 1:
        terms += f" · {try_name(listing.attempt)}"
    shared = ""
    if listing.is_shared:
        label = say("Shared table")
        shared = f"<b>{label}</b> · "
    rounds = say_count("{count} round", "{count} rounds", listing.rounds)
    played = f"{rounds} · {_time(listing.played)}"
    return f"<p><b>{players}</b></p><p>{terms}</p><p>{shared}<i>{played}</i></p>"


def _terms(setup: Setup | None) -> str:
    if setup is None:
        return say("Its rules cannot be read")
    if setup.rounds:
        return say("Challenge: {terms}", terms=describe(Challenge.from_setup(setup)))
    if setup.seed is None:
        return rules_name(setup)
    return f"{rules_name(setup)} · {_seed(setup.seed)}"


def _seed(seed: object) -> str:
    return say("seed {seed}", seed=seed)


def board(record: ClassRecord) -> str:
    """Return a board's challenge and when it was set, as HTML."""
    title = say("Class board")
    challenge = describe(Challenge.from_setup(record.setup))
    return (
        f"<p><b>{title}</b></p><p>{challenge} · {_seed(record.seed)}</p>"
        f"<p><i>{_time(record.created)}</i></p>"
    )


def delete_game_question(listing: Listing) -> Phrase:
    """Return what to ask before a game is deleted, as plain text."""
    players: object = _Standing(listing.standing)
    if not listing.standing:
        players = phrase("no players")
    if listing.is_shared:
        return phrase(
            "Delete this game ({players}) for good, and close its table?", players=players
        )
    return phrase("Delete this game ({players}) for good?", players=players)


def _time(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds, UTC)
    return f'<time datetime="{when:%Y-%m-%dT%H:%M:%SZ}">{write_time(when)}</time>'
