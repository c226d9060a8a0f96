"""The note that holds a learner's record, and the decisions that are yet to be judged for it.

Each change reads and writes the note in one step, so two tabs never lose each other's answers.
"""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, Final, NamedTuple

from bjwidgets.core.rules import Rules
from bjwidgets.storage.notation import read_rules, write_rules
from bjwidgets.storage.visitor import VisitorStore
from bjwidgets.training import record_file
from bjwidgets.training.played_hand import PlayedHand
from bjwidgets.training.record import Record

#: Only the latest decisions are held for someone who never looks at their record.
MOST_UNJUDGED: Final = 300


class Heard(NamedTuple):
    """A decision, and the rules under which it was made."""

    rules: Rules
    played: PlayedHand


class RecordNote:
    """Reads and changes the note of whichever browser the store belongs to."""

    def __init__(self, store: VisitorStore) -> None:
        self._store = store
        self._document: object = None
        self._record = Record()
        #: How many times the record has been found changed.
        self.revision = 0

    def record(self) -> Record:
        """Return the record as it is now. To alter it, use `change`."""
        document = self._read().get("record")
        if document != self._document:
            self._document = document
            self._record = _record_in({"record": document})
            self.revision += 1
        return self._record

    def unjudged(self) -> list[Heard]:
        """Return the decisions that are waiting, the oldest first."""
        return _unjudged_in(self._read())

    def change(self, edit: Callable[[Record], object]) -> None:
        """Let `edit` alter the record in place, and keep the result."""
        self.take_unjudged((), lambda record, _: edit(record))

    def take_unjudged(
        self, judged: Collection[Heard], edit: Callable[[Record, list[Heard]], object]
    ) -> None:
        """Take some `judged` decisions off the waiting list, and let `edit` add them to the record.

        Another tab may have taken some of them already, so `edit` is given only the rest.
        """

        def edit_note(note: dict[str, Any]) -> None:
            waiting = _unjudged_in(note)
            record = _record_in(note)
            edit(record, [heard for heard in waiting if heard in judged])
            note["record"] = record_file.to_document(record)
            note["unjudged"] = _as_stored([heard for heard in waiting if heard not in judged])

        self._change_note(edit_note)

    def add_unjudged(self, decisions: list[Heard]) -> None:
        """Keep some decisions until the record is next looked at."""

        def edit_note(note: dict[str, Any]) -> None:
            waiting = _unjudged_in(note) + decisions
            note["unjudged"] = _as_stored(waiting[-MOST_UNJUDGED:])

        self._change_note(edit_note)

    def _read(self) -> dict[str, Any]:
        return _as_dict(self._store.notes.learning.read())

    def _change_note(self, edit: Callable[[dict[str, Any]], None]) -> None:
        def changed(value: object) -> dict[str, Any]:
            note = _as_dict(value)
            edit(note)
            return note

        notes = self._store.notes
        notes.change_note(notes.learning.key, changed)


def _as_dict(value: object) -> dict[str, Any]:
    return dict(value) if isinstance(value, dict) else {}


def _record_in(note: dict[str, Any]) -> Record:
    """Return a note's record. One that cannot be read is set aside in the note, and not lost."""
    document = note.get("record")
    if document is None:
        return Record()
    try:
        return record_file.from_document(document)
    except record_file.RecordFileError:
        note["unreadable"] = document
        return Record()


def _unjudged_in(note: dict[str, Any]) -> list[Heard]:
    found = []
    for rules_text, hands in _as_dict(note.get("unjudged")).items():
        with suppress(ValueError, TypeError):  # they are damaged, or from a later release
            rules = read_rules(json.loads(rules_text))
            found += [Heard(rules, PlayedHand.from_note(hand)) for hand in hands]
    return sorted(found, key=lambda heard: heard.played.at)


def _as_stored(decisions: list[Heard]) -> dict[str, list[list[Any]]]:
    """Group decisions by their rules, which would take far more room than the rest of each."""
    by_rules: dict[Rules, list[list[Any]]] = {}
    for rules, played in decisions:
        by_rules.setdefault(rules, []).append(played.as_note())
    return {json.dumps(write_rules(rules)): hands for rules, hands in by_rules.items()}
