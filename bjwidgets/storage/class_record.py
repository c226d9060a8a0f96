"""What the journal keeps about a class: its teacher's settings, and its students' entries."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Final, Self

from bjwidgets.core.rules import Rules
from bjwidgets.core.setup import Setup
from bjwidgets.storage import notes
from bjwidgets.storage.journal import Journal
from bjwidgets.storage.notation import read_rules, write_rules

#: One try on a board, as its note holds it.
EntryNote = dict[str, Any]
#: What takes the place of a try that the teacher has removed, so that its page cannot put it back.
_REMOVED: Final[EntryNote] = {"removed": True}


@dataclass(frozen=True)
class ClassRecord:
    """A challenge that a teacher has set. The names of these fields are stored."""

    code: str
    teacher: str
    rules: Rules
    seed: int
    rounds: int
    created: float
    hides_names: bool = False
    shows_hands: bool = False

    @classmethod
    def find(cls, journal: Journal, code: str) -> Self | None:
        """Return the class with a code, if there is one."""
        fields = notes.board(journal, code).read()
        return cls._from_note(fields) if fields else None

    @classmethod
    def of_teacher(cls, journal: Journal, teacher: str) -> list[Self]:
        """Return a teacher's classes, the newest first."""
        own = [fields for fields in notes.all_boards(journal) if fields["teacher"] == teacher]
        return sorted(map(cls._from_note, own), key=lambda record: record.created, reverse=True)

    @classmethod
    def _from_note(cls, fields: dict[str, Any]) -> Self:
        return cls(**{**fields, "rules": read_rules(fields["rules"])})

    @property
    def setup(self) -> Setup:
        """The game that the class plays."""
        return Setup(self.rules, self.seed, self.rounds)

    def keep(self, journal: Journal) -> None:
        """Store the class as it is here."""
        notes.board(journal, self.code).keep({**asdict(self), "rules": write_rules(self.rules)})

    def keep_unless_deleted(self, journal: Journal) -> None:
        """Store a change to the class, unless another tab has deleted it meanwhile."""

        def write() -> None:
            if self._exists(journal):
                self.keep(journal)

        journal.together(write)

    def entries(self, journal: Journal) -> dict[str, EntryNote]:
        """Return each try, played here or pasted, by its slot and the earliest first."""
        found = notes.board_entries(journal, self.code)
        slots = [slot for slot in found if found[slot] != _REMOVED]
        slots.sort(key=lambda slot: found[slot]["joined"])
        return {slot: found[slot] for slot in slots}

    def keep_entry(self, journal: Journal, slot: str, entry: EntryNote) -> None:
        """Store a try, in place of any in its slot, unless it or the class has been removed."""
        note = notes.board_entry(journal, self.code, slot)

        def write() -> None:
            if self._exists(journal) and note.read() != _REMOVED:
                note.keep(entry)

        journal.together(write)

    def entry(self, journal: Journal, slot: str) -> EntryNote | None:
        """Return the try in a slot, if there is one."""
        entry = notes.board_entry(journal, self.code, slot).read()
        return None if entry == _REMOVED else entry

    def remove_entries(self, journal: Journal, slots: Iterable[str]) -> None:
        """Take some tries off the board for good, and erase their names."""

        def erase() -> None:
            for slot in slots:
                self.keep_entry(journal, slot, _REMOVED)

        journal.together(erase)
        journal.wipe_log()

    def delete(self, journal: Journal) -> None:
        """Erase the class, with every name in it."""

        def erase() -> None:
            notes.board(journal, self.code).keep(None)
            for slot in notes.board_entries(journal, self.code):
                notes.board_entry(journal, self.code, slot).keep(None)

        journal.together(erase)
        journal.wipe_log()

    def _exists(self, journal: Journal) -> bool:
        return notes.board(journal, self.code).read() is not None
