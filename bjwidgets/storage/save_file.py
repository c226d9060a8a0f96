"""Save files: one versioned JSON format, which docs/storage.md describes."""

import hashlib
import json
import os
import secrets
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final

from bjwidgets.bots.built_in import built_in_bot, oldest_version_for_kind
from bjwidgets.core import events as ev
from bjwidgets.core.errors import IllegalMove, Refusal, quoted
from bjwidgets.core.player import LONGEST_FAULT
from bjwidgets.core.rules import ImpossibleRule, Rules
from bjwidgets.core.seat import LONGEST_NAME
from bjwidgets.core.state import State
from bjwidgets.core.table import Table, game_of
from bjwidgets.core.text import composed
from bjwidgets.locale import phrase, say, say_in
from bjwidgets.storage.audit import Audit
from bjwidgets.storage.notation import (
    oldest_version_for_rules,
    read_event,
    read_rules,
    write_event,
    write_rules,
)
from bjwidgets.storage.progress import change_progress, progress_of
from bjwidgets.storage.stored_game import up_to_date

FORMAT: Final = "bjwidgets-save"
#: The newest version. A file is written as the oldest that can hold it.
VERSION: Final = 3
_MOST_MEGABYTES: Final = 50
MOST_BYTES: Final = _MOST_MEGABYTES * 1_000_000
MOST_NESTING: Final = 16
_MOST_PROGRESS: Final = 10**9
#: What a file must hold besides its format and version, and the type of each part.
_PARTS: Final = {"rules": dict, "players": list, "progress": dict, "log": list, "checksum": str}
_TOO_DEEP: Final = phrase(
    "This file is nested deeper than {most} levels, the limit.", most=MOST_NESTING
)
#: The longest event is a bot's fault.
_LONGEST_LINE: Final = len("fault 1 ") + LONGEST_FAULT


class SaveFileError(Refusal):
    """A file that cannot be opened as a game. The message names the cause."""


def save(table: Table, path: str | os.PathLike[str]) -> None:
    """Write the game to a file, between rounds. An earlier file is replaced whole or not at all."""
    data = to_bytes(table)
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        if draft.exists():
            draft.unlink()


def load(path: str | os.PathLike[str]) -> Table:
    """Return the game in a save file, with the cards not yet seen freshly shuffled.

    A file that is not such a game raises `ValueError`, which names the cause.
    """
    with Path(path).expanduser().open("rb") as file:
        data = file.read(MOST_BYTES + 1)  # one byte too many is enough to refuse it
    return from_bytes(data)


def to_bytes(table: Table) -> bytes:
    """Return the contents of the table's save file."""
    game = up_to_date(game_of(table, "save"))
    position = game.position  # another thread may play on meanwhile
    if position.state.in_round:
        raise IllegalMove(say("Finish this round first: a game is saved between rounds."))
    events = game.log.events[: position.logged]
    log = list(_lines_by_round(events))
    rules = write_rules(table.rules)
    head = {
        "format": FORMAT,
        "version": _oldest_version_for(table.rules, events),
        "rules": rules,
        "players": _players(position.state),
        "progress": progress_of(game),
        "checksum": _checksum(rules, log),
    }
    data = _lay_out(head, log).encode()
    _check_size(data)
    return data


def _oldest_version_for(rules: Rules, events: list[ev.Event]) -> int:
    bots = [event.kind for event in events if isinstance(event, ev.BotSeated)]
    return max([oldest_version_for_rules(rules), *map(oldest_version_for_kind, bots)])


def _lay_out(head: Mapping[str, object], log: list[list[str]]) -> str:
    """Return a file's JSON, with a line for each part of the head and for each round.

    That reads well, and is half the size that json's own indentation would give.
    """
    parts = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in head.items()]
    rounds = ",\n  ".join(json.dumps(lines, ensure_ascii=False) for lines in log)
    parts.append(f'"log": [\n  {rounds}\n ]')
    return "{\n " + ",\n ".join(parts) + "\n}\n"


def from_bytes(data: bytes) -> Table:
    """Return the game in a save file's contents."""
    document = _parse(data)
    try:
        rules = read_rules(document["rules"])
        events = _audited(rules, document)
        progress = _checked_progress(document["progress"])
        if document["checksum"] != _checksum(document["rules"], document["log"]):
            raise ValueError(say_in("damage", "its rules or log have changed since it was saved"))
    except ValueError as error:
        raise _inconsistent(error) from None
    table = Table(rules, players=())
    game = game_of(table)
    game.replay(events, hole=None, bot_for=built_in_bot)
    change_progress(game, lambda counts: counts.update(progress))
    return table


def _inconsistent(error: ValueError) -> SaveFileError:
    cause = error.reason if isinstance(error, ImpossibleRule) else str(error)
    return SaveFileError(say("This save file is inconsistent: {cause}.", cause=cause.rstrip(".")))


def _check_size(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise SaveFileError(say("A save file can be at most {most} MB.", most=_MOST_MEGABYTES))


def _parse(data: bytes) -> dict[str, Any]:
    """Return the JSON of a file that has every part of a save file."""
    _check_size(data)
    try:
        document = json.loads(data, parse_float=_number)
    except RecursionError:
        raise SaveFileError(str(_TOO_DEEP)) from None
    except ValueError as error:
        raise SaveFileError(_why_unreadable(error)) from None
    _check_nesting(document)
    _check_outline(document)
    return dict(document)


def _why_unreadable(error: ValueError) -> str:
    if isinstance(error, UnicodeDecodeError):
        return say("This file is not UTF-8 or UTF-16 text. If it is a save file, save it as UTF-8.")
    if isinstance(error, json.JSONDecodeError):
        text = error.doc.lstrip()
        if not text:
            return say("This file is empty.")
        if not text.startswith("{"):
            return say("This file is not JSON, so it is not a save file.")
    return say("This file is cut short or damaged ({cause}).", cause=error)


def _check_nesting(value: object, depth: int = 1) -> None:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return
    if depth > MOST_NESTING:
        raise SaveFileError(str(_TOO_DEEP))
    for part in value:
        if type(part) is not str:  # nearly every part is, and a call for each would be slow
            _check_nesting(part, depth + 1)


def _number(text: str) -> float:
    """Read a number with a decimal point. In JSON 1.0 is the same as 1, so it becomes an int."""
    number = float(text)
    if number.is_integer():
        return int(number)
    return number


def _check_outline(document: object) -> None:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SaveFileError(say("This file is JSON, but not a bjwidgets save file."))
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise SaveFileError(
            say("This save file has no valid version: {version}.", version=quoted(version))
        )
    if version > VERSION:
        raise SaveFileError(
            say(
                "This save file is version {version}, from a newer bjwidgets. "
                "This one reads up to version {newest}: upgrade it.",
                version=quoted(version),
                newest=VERSION,
            )
        )
    for name, kind in _PARTS.items():
        if not isinstance(document.get(name), kind):
            raise SaveFileError(
                say('This save file is damaged: "{part}" is missing or malformed.', part=name)
            )


def _audited(rules: Rules, document: Mapping[str, Any]) -> list[ev.Event]:
    """Return the log's events, or raise `ValueError` if they could not have happened.

    An editor may have stored a name's accents apart from their letters. They are joined again in
    the document itself, since that is how the checksum was taken.
    """
    audit = Audit(rules)
    events = []
    for number, lines in enumerate(document["log"], 1):
        if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
            raise ValueError(
                say_in("damage", "round {number} is not a list of events", number=number)
            )
        for place, line in enumerate(lines):
            lines[place] = composed(line, _LONGEST_LINE)
            event = read_event(lines[place])
            events.append(event)
            try:
                audit.check(event)
            except ValueError as error:
                fault = say_in(
                    "damage",
                    "round {number} has {line}, but {cause}",
                    number=number,
                    line=quoted(line),
                    cause=error,
                )
                raise ValueError(fault) from None
    if audit.state.in_round:
        raise ValueError(say_in("damage", "its last round is unfinished"))
    listed = document["players"][: rules.seats + 1]  # one too many is enough to refuse
    if [_with_composed_name(player) for player in listed] != _players(audit.state):
        raise ValueError(
            say_in("damage", "its players and balances are not those that its rounds lead to")
        )
    return events


def _with_composed_name(player: object) -> object:
    if isinstance(player, dict) and isinstance(player.get("name"), str):
        return player | {"name": composed(player["name"], LONGEST_NAME)}
    return player


def _checked_progress(progress: dict[str, Any]) -> dict[str, int]:
    for name, count in progress.items():
        is_count = type(count) is int and 0 <= count < _MOST_PROGRESS
        if not (name.isascii() and is_count):
            raise ValueError(say_in("damage", "its progress is not a table of counts"))
    return progress


def _lines_by_round(log: list[ev.Event]) -> Iterator[list[str]]:
    lines = []
    for event in log:
        lines.append(write_event(event))
        if isinstance(event, ev.RoundEnded):
            yield lines
            lines = []
    if lines:
        yield lines


def _players(state: State) -> list[dict[str, object]]:
    seats = state.seats.values()
    return [{"seat": seat.number, "name": seat.name, "cents": seat.cents} for seat in seats]


def _checksum(rules: Mapping[str, Any], log: list[list[str]]) -> str:
    """Return the checksum of a file's rules and log. How an editor lays them out plays no part."""
    terms = dict(rules)
    if "penetration" in terms:
        terms["penetration"] = float(terms["penetration"])  # an editor may write 0.0 as 0
    text = json.dumps([terms, log], sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
