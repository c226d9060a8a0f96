"""A teacher's boards. Only the browser that set a challenge can open its board."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from bjwidgets.challenge.challenge import USUAL_ROUNDS, Challenge
from bjwidgets.core.errors import Refusal, refuse
from bjwidgets.core.setup import Setup
from bjwidgets.session.address import link_parameters
from bjwidgets.session.board import Board
from bjwidgets.session.invitation import Invitation, Links, can_invite
from bjwidgets.session.stage import Stage
from bjwidgets.storage.class_record import ClassRecord
from bjwidgets.storage.journal import Journal, JournalError
from bjwidgets.storage.room_record import new_code
from bjwidgets.storage.visitor import VisitorStore

__all__ = ["Board", "Boards", "ClassRecord"]
#: Seeds of up to eight digits keep a result code short.
_SEEDS: Final = 10**8


class Boards:
    """One visitor's boards, of which at most one is `open`, in place of the felt.

    `keeps_games` says whether what is stored now will outlive this kernel, as a board must.
    """

    def __init__(
        self, stage: Stage, store: VisitorStore, links: Links, keeps_games: Callable[[], bool]
    ) -> None:
        self._stage = stage
        self._store = store
        self._links = links
        self._keeps_games = keeps_games
        self.open: Board | None = None

    def why_not_set(self) -> str:
        """Return why the visitor cannot set a challenge, or ""."""
        if self._keeps_games():
            return ""
        example = Setup.asked_for(self._stage.game.rules, seed=42)
        link = self._links.to(link_parameters(example)).link
        return (
            "A board needs the table as a page that is being saved. Without one, give the class "
            f"{link}&rounds={USUAL_ROUNDS} and pass their codes to bj.class_results."
        )

    def set_challenge(self, rounds: int) -> None:
        """Open a new board, for the rules in force and deals that nobody has seen."""
        refuse(self.why_not_set())
        try:
            challenge = Challenge.of(self._stage.game.rules, secrets.randbelow(_SEEDS), rounds)
        except ValueError:
            raise Refusal("The minimum bet is too high for a challenge.") from None
        self.show(self._new_record(challenge).code)

    def show(self, code: str) -> None:
        """Open one of the visitor's boards."""
        self.open = Board(self._journal, self._own_record(code))
        self._store.notes.open_board.keep(code)

    def restore(self) -> None:
        """After a reload, open the board that was open."""
        code = self._store.notes.open_board.read()
        if code:
            with suppress(Refusal):  # it has been deleted since
                self.show(code)

    def close(self) -> None:
        """Go back to the felt. The class plays on."""
        self.open = None
        self._store.notes.open_board.keep(None)

    def delete(self, code: str) -> None:
        """Delete one of the visitor's boards, with every name on it."""
        self._own_record(code).delete(self._journal)

    def listed(self) -> list[ClassRecord]:
        """Return the visitor's boards, the newest first."""
        if self._keeps_games():
            with suppress(JournalError):
                return ClassRecord.of_teacher(self._journal, self._store.owner)
        return []

    def invitation(self, board: Board) -> Invitation:
        """Return the students' link. Where each has a server of their own, it names no class."""
        class_code = board.record.code if can_invite() else ""
        return self._links.to(link_parameters(board.challenge, class_code))

    @property
    def _journal(self) -> Journal:
        journal = self._store.journal
        assert journal  # or there would be no board to ask for
        return journal

    def _new_record(self, challenge: Challenge) -> ClassRecord:
        record = ClassRecord(
            code=new_code(),
            teacher=self._store.owner,
            rules=challenge.rules,
            seed=challenge.seed,
            rounds=challenge.rounds,
            created=time.time(),
        )
        record.keep(self._journal)
        return record

    def _own_record(self, code: str) -> ClassRecord:
        record = ClassRecord.find(self._journal, code)
        if record is None or record.teacher != self._store.owner:
            raise Refusal("That board has been deleted, or is another teacher's.")
        return record
