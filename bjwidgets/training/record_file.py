"""A learner's record as JSON, in a file and in the journal. docs/storage.md describes it."""

import json
import re
from contextlib import suppress
from datetime import date
from typing import Any, Final

from bjwidgets.charts.column import CODES
from bjwidgets.core.actions import INSURANCE_ACTIONS, Action
from bjwidgets.core.errors import Refusal, quoted
from bjwidgets.locale import say, say_in, write_number
from bjwidgets.training import drill
from bjwidgets.training.memory import RIGHTS_FOR_A_MISS, Memory
from bjwidgets.training.record import MOST_DAYS, TOTALS, Day, Record

FORMAT: Final = "bjwidgets-record"
VERSION: Final = 1
MOST_BYTES: Final = 1_000_000
_MOST_COUNT: Final = 10**12
#: FSRS's own limits are 0.001 days, and a difficulty from 1 to 10.
_STABILITIES: Final = (0.001, 10**9)
_DIFFICULTIES: Final = (1, 10)
_SLIPS: Final = {action.value: action for action in Action if action not in INSURANCE_ACTIONS}
#: How a record's file names its format, which is enough to tell it from a save file.
_ITS_FORMAT: Final = re.compile(rf'"format"\s*:\s*"{FORMAT}"')


class RecordFileError(Refusal):
    """A file that cannot be opened as a record. The message names the cause."""


def to_bytes(record: Record) -> bytes:
    """Return the contents of a record's file."""
    return json.dumps(to_document(record), indent=1).encode() + b"\n"


def is_record(data: bytes) -> bool:
    """Say whether a file claims to be a record, even if it is damaged."""
    start = data[:MOST_BYTES]
    text = start.decode(json.detect_encoding(start), errors="replace")
    return _ITS_FORMAT.search(text) is not None


def from_bytes(data: bytes) -> Record:
    """Return the record in a file's contents, or raise `RecordFileError`."""
    if len(data) > MOST_BYTES:
        raise RecordFileError(say("A record file can be at most 1 MB."))
    if not data.strip():
        raise RecordFileError(say("This file is empty."))
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        if is_record(data):
            raise RecordFileError(say("This record is cut short or damaged.")) from None
        raise RecordFileError(say("This file is not a record from Practice.")) from None
    return from_document(document)


def to_document(record: Record) -> dict[str, Any]:
    """Return a record as values that JSON can hold."""
    cells = {}
    for fact, memory in sorted(record.memories.items()):
        cells[fact] = {**vars(memory), "day": memory.day.isoformat()}
    days = {}
    for day in sorted(record.days.values()):
        days[day.date.isoformat()] = [day.asked, day.right, day.share_known, day.cost]
    carried = dict(sorted(record.carried.items()))
    return {"format": FORMAT, "version": VERSION, "cells": cells, "days": days, "carried": carried}


def from_document(document: object) -> Record:
    """Return the record in some JSON, or raise `RecordFileError`."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise RecordFileError(say("This file is not a record from Practice."))
    try:
        version = _count(
            document.get("version"), say_in("part of a record", "its version"), least=1
        )
        if version <= VERSION:
            return _read_record(document)
    except ValueError as error:
        raise RecordFileError(say("This record is damaged: {cause}.", cause=error)) from None
    raise RecordFileError(
        say("This record is from a newer release of bjwidgets. Update to open it.")
    )


def _read_record(document: dict[str, Any]) -> Record:
    record = Record()
    for fact, fields in _table(
        document.get("cells"), say_in("part of a record", "its cells")
    ).items():
        cell, _, code = fact.rpartition(" ")
        if cell not in drill.CELLS or code not in CODES:
            raise ValueError(say_in("damage", "{name} is no cell of a chart", name=quoted(fact)))
        record.memories[fact] = _read_memory(fact, _table(fields, fact))
    days = _table(document.get("days"), say_in("part of a record", "its days"))
    if len(days) > MOST_DAYS:
        raise ValueError(
            say_in("damage", "it has more than {most} days", most=write_number(MOST_DAYS))
        )
    for name, figures in days.items():
        day = _read_day(name, figures)
        record.days[day.date] = day
    for mark, totals in _table(
        document.get("carried"), say_in("part of a record", "its carried scores")
    ).items():
        record.carried[mark] = _read_totals(
            _table(totals, say_in("part of a record", "its carried scores"))
        )
    return record


def _read_memory(fact: str, fields: dict[str, Any]) -> Memory:
    def named(name: str) -> tuple[object, str]:
        return fields.get(name), say_in(
            "part of a record", "'{name}' in {cell}", name=name, cell=fact
        )

    slip = fields.get("slip")
    if slip is not None and str(slip) not in _SLIPS:
        raise ValueError(say_in("damage", "'slip' in {cell} is not a play", cell=fact))
    asked = _count(*named("asked"))
    return Memory(
        day=_date(*named("day")),
        at=_number(*named("at")),
        asked=asked,
        right=_count(*named("right"), most=asked),
        was_right_at_first=_yes_or_no(*named("was_right_at_first")),
        owed=_count(*named("owed"), most=RIGHTS_FOR_A_MISS),
        slip=_SLIPS.get(str(slip)),
        missed_second_choice=_yes_or_no(*named("missed_second_choice")),
        stability=_number(*named("stability"), *_STABILITIES),
        difficulty=_number(*named("difficulty"), *_DIFFICULTIES),
    )


def _read_day(name: str, figures: object) -> Day:
    day = _date(name, say_in("part of a record", "the day {day}", day=quoted(name)))
    what = say_in("part of a record", "a figure for {day}", day=day)
    match figures:
        case [answers, right, share_known, cost]:
            asked = _count(answers, what)
            return Day(
                day,
                asked,
                _count(right, what, most=asked),
                _number(share_known, what, most=1),
                _number(cost, what),
            )
    raise ValueError(say_in("damage", "{day} does not have four figures", day=day))


def _read_totals(totals: dict[str, Any]) -> dict[str, int]:
    return {name: _count(totals[name], f"'{name}'") for name in TOTALS if name in totals}


def _table(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(say_in("damage", "{part} cannot be read", part=what))
    return value


def _number(value: object, what: str, least: float = 0, most: float = _MOST_COUNT) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise ValueError(
            say_in(
                "damage",
                "{part} is not a number from {least} to {most}",
                part=what,
                least=write_number(least),
                most=write_number(most),
            )
        )
    return value


def _count(value: object, what: str, least: int = 0, most: int = _MOST_COUNT) -> int:
    number = _number(value, what, least, most)
    if number != int(number):
        raise ValueError(say_in("damage", "{part} is not a whole number", part=what))
    return int(number)


def _yes_or_no(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise ValueError(say_in("damage", "{part} is not true or false", part=what))
    return value


def _date(value: object, what: str) -> date:
    if isinstance(value, str):
        with suppress(ValueError):
            return date.fromisoformat(value)
    raise ValueError(say_in("damage", "{part} is not a date such as 2026-12-31", part=what))
