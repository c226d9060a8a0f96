"""A teacher's boards. Only the browser that set a challenge can open its board."""

import time
from collections.abc import Callable
from contextlib import suppress

from bjwidgets.challenge.challenge import USUAL_ROUNDS, Challenge
from bjwidgets.core.errors import Refusal, refuse
from bjwidgets.core.rules import Rules
from bjwidgets.core.setup import Setup
from bjwidgets.locale import say
from bjwidgets.session.address import link_parameters
from bjwidgets.session.board import NO_CODE, Board
from bjwidgets.session.invitation import Invitation, Links, can_invite
from bjwidgets.session.next_game import new_seed
from bjwidgets.session.stage import Stage
from bjwidgets.storage.class_record import ClassRecord
from bjwidgets.storage.journal import Journal, JournalError
from bjwidgets.storage.room_record import new_code
from bjwidgets.storage.visitor import VisitorStore

__all__ = ["Boards", "ClassRecord"]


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
        challenge_link = f"{link}&rounds={USUAL_ROUNDS}"
        return say(
            "A board needs the table as a page that is being saved. Without one, give the class "
            "{link} and pass their codes to bj.class_results.",
            link=challenge_link,
        )

    def set_challenge(self, rules: Rules, rounds: int) -> None:
        """Open a new board, for deals that nobody has seen."""
        refuse(self.why_not_set())
        self.show(self._new_record(Challenge.of(rules, new_seed(), rounds)).code)

    def add_codes(self, text: str) -> None:
        """Add the result codes in a text to the open board.

        With no board open, or an empty one that they do not fit, first open the board of the
        challenge that most of them are for. So a homework link needs no board beforehand.
        """
        from bjwidgets.challenge.pasted_codes import read_codes  # NumPy loads only now

        board = self.open
        if board and board.is_empty:
            _, entries_that_fit, _ = read_codes(text, board.challenge)
            needs_their_board = not entries_that_fit
        else:
            needs_their_board = board is None
        if needs_their_board:
            challenge, entries, rejected = read_codes(text, None)
            if challenge and entries:
                self._show_board_for(challenge)
            elif board is None and rejected:
                reason = rejected[0].reason
                raise Refusal(say("No code in that text counts. {reason}", reason=reason))
        if self.open is None:
            raise Refusal(str(NO_CODE))
        self.open.add_codes(text)
        self.open.has_replaced_another = board not in (None, self.open)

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

    def _show_board_for(self, challenge: Challenge) -> None:
        """Open the visitor's newest board for a challenge, or else a new one."""
        refuse(self.why_not_set())
        for record in self.listed():
            if Challenge.from_setup(record.setup) == challenge:
                self.show(record.code)
                return
        self.show(self._new_record(challenge).code)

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
            raise Refusal(say("That board has been deleted, or is another teacher's."))
        return record
