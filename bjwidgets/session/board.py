"""One class's board: the entries that its students have played or handed in."""

import secrets
import time
from dataclasses import astuple, replace
from typing import TYPE_CHECKING, Final

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import Refusal
from bjwidgets.locale import phrase, say, write_number
from bjwidgets.storage.class_record import ClassRecord, EntryNote
from bjwidgets.storage.csv_text import CsvText, as_text
from bjwidgets.storage.journal import Journal

if TYPE_CHECKING:
    from bjwidgets.challenge.class_results import ClassResults
    from bjwidgets.challenge.pasted_codes import LeftOut

#: The slot of a pasted result starts with this word, and that of a live one with its browser.
_PASTED: Final = "pasted"
NO_CODE: Final = phrase("No result code was found in that text. Each starts with BJ1-.")


def entry_as_note(entry: Entry, joined: float) -> EntryNote:
    """Return an entry as the journal keeps it, with the time at which it came to the board."""
    return {
        "name": entry.name,
        "tag": entry.tag,
        "attempt": entry.attempt,
        "rounds": entry.rounds,
        "actions": " ".join(entry.actions),
        "joined": joined,
    }


def live_students(journal: Journal, record: ClassRecord) -> set[tuple[str, int]]:
    """Return everyone whose page reports to a board, as `Entry.person` names them."""
    challenge = Challenge.from_setup(record.setup)
    return {
        _entry_from_note(note, challenge).person
        for slot, note in record.entries(journal).items()
        if not slot.startswith(_PASTED)
    }


def _entry_from_note(note: EntryNote, challenge: Challenge) -> Entry:
    actions = tuple(map(Action, note["actions"].split()))
    return Entry(challenge, note["name"], note["tag"], note["attempt"], note["rounds"], actions)


class Board:
    """One class's results. Scoring them needs NumPy, so what scores them is imported late."""

    def __init__(self, journal: Journal, record: ClassRecord) -> None:
        self._journal = journal
        self.record = record
        self.challenge = Challenge.from_setup(record.setup)
        #: How many results the last paste added, if any was made, and the codes that it left out.
        self.added: int | None = None
        self.rejected: list[LeftOut] = []
        #: Whether that paste was made on another board, and opened this one in its place.
        self.has_replaced_another = False
        #: The entries by their slots in the journal, the earliest first.
        self._entries: dict[str, Entry] = {}
        self._results: ClassResults | None = None
        self._are_results_stale = False
        self.read()

    @property
    def results(self) -> "ClassResults":
        """The standings as they were last read."""
        from bjwidgets.challenge.class_results import ClassResults  # NumPy loads only now

        if self._results is None or self._are_results_stale:
            entries = self._entries.values()
            self._results = ClassResults(self.challenge, entries, earlier=self._results)
            self._are_results_stale = False
        return self._results

    @property
    def is_empty(self) -> bool:
        """Whether nobody is on the board."""
        return not self._entries

    def read(self) -> bool:
        """Take in the students' progress, and say whether there is any."""
        notes = self.record.entries(self._journal)
        entries = {slot: _entry_from_note(note, self.challenge) for slot, note in notes.items()}
        if entries == self._entries:
            return False
        self._entries = entries
        self._are_results_stale = True
        return True

    def change(self, **settings: bool) -> None:
        """Hide or show the names, or the costliest hands."""
        record = replace(self.record, **settings)  # type: ignore[arg-type]
        record.keep_unless_deleted(self._journal)
        self.record = record

    def add_codes(self, text: str) -> int:
        """Add the result codes in a text, and return how many were new."""
        from bjwidgets.challenge.pasted_codes import MOST_CODES, read_codes  # NumPy loads only now

        _, entries, self.rejected = read_codes(text, self.challenge)
        if not entries and not self.rejected:
            raise Refusal(str(NO_CODE))
        self.read()
        known = set(self._entries.values())
        new = [entry for entry in dict.fromkeys(entries) if entry not in known]
        if len(self._entries) + len(new) > MOST_CODES:
            raise Refusal(
                say("A board holds at most {most} results.", most=write_number(MOST_CODES))
            )

        def keep() -> None:
            for place, entry in enumerate(new):
                joined = time.time() + place / 10**6  # so that they keep their order in the text
                slot = f"{_PASTED} {secrets.token_hex(8)}"
                self.record.keep_entry(self._journal, slot, entry_as_note(entry, joined))

        self._journal.together(keep)
        self.read()
        self.added = len(new)
        return self.added

    def remove(self, entry: Entry) -> None:
        """Take a try off the board, whether it was played here, handed in, or both."""

        def is_same_try(other: Entry) -> bool:
            if (other.person, other.attempt) != (entry.person, entry.attempt):
                return False
            if other.is_finished and entry.is_finished:
                return other == entry  # two launches of Binder give two tries of one number
            return True  # it has gone on since the teacher chose it, or was heard only in part

        self.read()
        slots = [slot for slot, other in self._entries.items() if is_same_try(other)]
        self.record.remove_entries(self._journal, slots)
        self.read()

    def spreadsheet(self) -> bytes:
        """Return the standings as CSV."""
        from bjwidgets.challenge.class_results import Standing  # NumPy loads only now

        rows = [replace(each, name=as_text(each.name)) for each in self.results.standings]
        text = CsvText(Standing.__annotations__)
        text.add(map(astuple, rows))
        return text.to_bytes()
