"""A teacher's boards. Only the browser that set a challenge can open its board."""

import secrets
import time
from contextlib import suppress
from dataclasses import astuple, replace
from typing import TYPE_CHECKING, Any, Final

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import Refusal, refuse
from bjwidgets.session.address import Query
from bjwidgets.session.invitation import Invitation, can_invite
from bjwidgets.storage.class_record import ClassRecord
from bjwidgets.storage.csv_text import CsvText, as_text
from bjwidgets.storage.journal import Journal, JournalError
from bjwidgets.storage.room_record import new_code

if TYPE_CHECKING:
    from bjwidgets.challenge.class_results import ClassResults
    from bjwidgets.challenge.pasted_codes import Rejected
    from bjwidgets.session.session import Session

__all__ = ["Board", "Boards", "ClassRecord"]
MOST_STUDENTS: Final = 100
_SEEDS: Final = 10**8


def as_note(entry: Entry, joined: float) -> dict[str, Any]:
    """Return an entry as the journal keeps it."""
    fields = {name: getattr(entry, name) for name in ("name", "tag", "attempt", "rounds")}
    return {**fields, "actions": " ".join(entry.actions), "joined": joined}


class Board:
    """One class's results. Scoring them needs NumPy, which loads with the first."""

    def __init__(self, journal: Journal, record: ClassRecord) -> None:
        self._journal, self.record = journal, record
        self.challenge = Challenge(record.rules, record.seed, record.rounds)
        #: The codes of the last paste that did not count.
        self.rejected: list[Rejected] = []
        self._entries: list[Entry] = []
        self._results: ClassResults | None = None
        self.read()

    @property
    def results(self) -> "ClassResults":
        """The standings as they were last read."""
        from bjwidgets.challenge.class_results import ClassResults

        self._results = self._results or ClassResults(self.challenge, self._entries)
        return self._results

    def read(self) -> bool:
        """Take in the students' progress, and say whether there is any."""
        entries = [self._entry(note) for note in self.record.entries(self._journal)]
        if entries == self._entries:
            return False
        self._entries, self._results = entries, None
        return True

    def change(self, **settings: bool) -> None:
        """Hide or show the names, or the costliest hands."""
        record = replace(self.record, **settings)  # type: ignore[arg-type]

        def keep() -> None:
            if ClassRecord.find(self._journal, record.code):  # and not deleted in another tab
                record.keep(self._journal)

        self._journal.together(keep)
        self.record = record

    def add_codes(self, text: str) -> int:
        """Add the result codes in a text, and return how many were new."""
        from bjwidgets.challenge.pasted_codes import MOST_CODES, read_codes

        _, entries, self.rejected = read_codes(text, self.challenge)
        if not (entries or self.rejected):
            raise Refusal("No result code was found in that text. Each starts with BJ1-.")
        self.read()
        new = [entry for entry in dict.fromkeys(entries) if entry not in self._entries]
        if len(self._entries) + len(new) > MOST_CODES:
            raise Refusal(f"A board holds at most {MOST_CODES:,} results.")

        def keep() -> None:
            for place, entry in enumerate(new):
                note = as_note(entry, time.time() + place / 10**6)
                self.record.keep_entry(self._journal, f"pasted {secrets.token_hex(8)}", note)

        self._journal.together(keep)
        self.read()
        return len(new)

    def spreadsheet(self) -> bytes:
        """Return the standings as CSV."""
        from bjwidgets.challenge.class_results import Standing

        rows = (replace(each, name=as_text(each.name)) for each in self.results.standings)
        text = CsvText(Standing.__annotations__)
        text.add(map(astuple, rows))
        return text.to_bytes()

    def _entry(self, note: dict[str, Any]) -> Entry:
        actions = tuple(map(Action, note["actions"].split()))
        return Entry(
            self.challenge, note["name"], note["tag"], note["attempt"], note["rounds"], actions
        )


class Boards:
    """One session's boards, of which at most one is `open`, in place of the felt."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self.open: Board | None = None

    def why_not_set(self) -> str:
        """Return why the visitor cannot set a challenge, or ""."""
        if self._session.keeps_games:
            return ""
        link = self._session.link(Query(self._session.game.rules, seed=42)).link
        return (
            "A board needs the table as a page that is being saved. Without one, give the class "
            f"{link}&rounds=20 and pass their codes to bj.class_results."
        )

    def set_challenge(self, rounds: int) -> None:
        """Open a new board, for the rules in force and deals that nobody has seen."""
        refuse(self.why_not_set())
        try:
            challenge = Challenge.of(self._session.game.rules, secrets.randbelow(_SEEDS), rounds)
        except ValueError:
            raise Refusal("The minimum bet is too high for a challenge.") from None
        owner, now = self._session.store.owner, time.time()
        record = ClassRecord(new_code(), owner, challenge.rules, challenge.seed, rounds, now)
        record.keep(self._journal)
        self.show(record.code)

    def show(self, code: str) -> None:
        """Open one of the visitor's boards."""
        self.open = Board(self._journal, self._own(code))
        self._session.store.keep_note("open board", code)

    def restore(self) -> None:
        """After a reload, open the board that was open."""
        with suppress(Refusal):
            if code := self._session.store.note("open board"):
                self.show(code)

    def close(self) -> None:
        """Go back to the felt. The class plays on."""
        self.open = None
        self._session.store.keep_note("open board", None)

    def delete(self, code: str) -> None:
        """Delete one of the visitor's boards, with every name on it."""
        self._own(code).delete(self._journal)

    def listed(self) -> list[ClassRecord]:
        """Return the visitor's boards, the newest first."""
        with suppress(JournalError):
            if self._session.keeps_games:
                return ClassRecord.of_teacher(self._journal, self._session.store.owner)
        return []

    def invitation(self, board: Board) -> Invitation:
        """Return the students' link. Where each has a server of their own, it names no class."""
        code = board.record.code if can_invite() else None
        return self._session.link(Query(challenge=board.challenge, class_code=code))

    @property
    def _journal(self) -> Journal:
        journal = self._session.store.journal
        assert journal  # or there would be no board to ask for
        return journal

    def _own(self, code: str) -> ClassRecord:
        record = ClassRecord.find(self._journal, code)
        if record is None or record.teacher != self._session.store.owner:
            raise Refusal("That board has been deleted, or is another teacher's.")
        return record
