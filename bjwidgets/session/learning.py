"""The visitor's record as a learner, which outlasts their games. docs/record.md explains it.

Only `hear`, `keep_heard` and `is_empty` are used in a plain game, and they need no NumPy.
"""

import random
import time
from collections.abc import Callable
from datetime import date
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.game import Game
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.counting.systems import CountSystem
from bjwidgets.session.record_note import Heard, RecordNote
from bjwidgets.storage.progress import PracticeScores, progress_of, stored_progress
from bjwidgets.storage.visitor import VisitorStore
from bjwidgets.training import drill, record_file
from bjwidgets.training.final_test import FinalTest
from bjwidgets.training.memory import Answer
from bjwidgets.training.played_hand import PlayedHand
from bjwidgets.training.record import Day, Record
from bjwidgets.training.standing import Standing
from bjwidgets.training.syllabus import PricedCell, syllabus

#: A decision at the table is written this long after it is made, so that no click waits for it.
_SECONDS_BEFORE_KEEPING: Final = 1.0


class Learning:
    """Hears the visitor's answers, and says what they know and what to ask them next."""

    def __init__(
        self, store: VisitorStore, game: Callable[[], Game], today: Callable[[], date]
    ) -> None:
        self._store = store
        self._game = game
        self._today = today
        self._note = RecordNote(store)
        self._rng = random.Random()
        self._latest_time = 0.0
        #: Decisions at the table that are yet to be written.
        self._heard: list[Heard] = []
        #: The browser and the game for which old scores were last looked for.
        self._searched: tuple[str, Game] | None = None
        #: The `syllabus` of each set of rules that has been needed.
        self._syllabuses: dict[Rules, dict[str, PricedCell]] = {}
        #: The last standing, and what it was worked out from.
        self._standing: tuple[object, Standing] | None = None

    # Hearing answers.

    def answer(self, view: View, action: Action, *, is_right: bool) -> None:
        """Take in a marked answer from the drill or the final test."""
        played = PlayedHand.of(view, action, self._today(), self._now())
        if played is None:
            return
        self._catch_up()
        answer = played.marked(view.rules, is_right=is_right)
        heard = Heard(view.rules, played)
        self._priced_cells(
            view.rules
        )  # worked out now, so that other tabs are not kept waiting for it
        self._note.change(lambda record: self._add(record, [(heard, answer)]))

    def hear(self, view: View, action: Action, system: CountSystem | None = None) -> None:
        """Note a decision that the visitor made at the table with no advice on show.

        `system` is the one that they were counting by, if any.
        """
        played = PlayedHand.of(view, action, self._today(), self._now(), system)
        if played:
            self._heard.append(Heard(view.rules, played))
        if self._store.journal is None:  # nothing polls, and there is no disk to wait for
            self.keep_heard()

    def keep_heard(self, *, can_wait: bool = False) -> None:
        """Write the decisions that have been noted. If that `can_wait`, do so only in a lull."""
        if not self._heard:
            return
        # A decision's time is rounded, and a clock can be put back, so it may lie in the future.
        seconds_since = abs(time.time() - self._heard[-1].played.at)
        if can_wait and seconds_since < _SECONDS_BEFORE_KEEPING:
            return
        self._note.add_unjudged(self._heard)
        self._heard = []

    # The odds, which are slow enough to be worth working out in the background.

    def has_odds(self, rules: Rules) -> bool:
        """Say whether the `syllabus` of some rules is at hand."""
        return rules in self._syllabuses

    def take_odds(self, rules: Rules, priced_cells: dict[str, PricedCell]) -> None:
        """Keep the `syllabus` of some rules. Without it, the first method to need it waits."""
        self._syllabuses[rules] = priced_cells

    def _priced_cells(self, rules: Rules) -> dict[str, PricedCell]:
        if not self.has_odds(rules):
            self.take_odds(rules, syllabus(rules))
        return self._syllabuses[rules]

    # What the record says.

    @property
    def is_empty(self) -> bool:
        """Whether nothing at all is known of the learner."""
        record = self._note.record()
        has_old_scores = any(record.lacks(scores) for _, scores in self._old_scores())
        is_waiting = bool(self._heard or self._note.unjudged())
        has_answers = bool(record.memories) or any(record.scores().values())
        return not (has_old_scores or is_waiting or has_answers)

    @property
    def revision(self) -> object:
        """A value that changes whenever the record does, in this tab or in another."""
        self._note.record()
        return self._note.revision, self._latest_time, self._today()

    def standing(self, rules: Rules) -> Standing:
        """Return where the learner stands today with the chart for some rules."""
        record = self._record()
        source = (self._note.revision, rules, self._today())
        if self._standing is None or self._standing[0] != source:
            self._standing = source, Standing(record, self._priced_cells(rules), self._today())
        return self._standing[1]

    def days(self) -> list[Day]:
        """Return the days on which there were answers, the oldest first."""
        return sorted(self._record().days.values())

    def scores(self) -> PracticeScores:
        """Return how many hands of each kind were asked and answered right, for `drill.score`."""
        return self._record().scores()

    # Asking.

    def next_cell(self, rules: Rules, kind: str = "", last: str = "") -> str:
        """Return the cell to ask next, of one kind or of any, other than the `last`."""
        return self.standing(rules).next_cell(self._rng, kind, last)

    def deal(self, cell: str, rules: Rules) -> View:
        """Deal a cell's hand for the drill.

        If the cell's second choice was last missed, the hand has three cards. It then cannot
        double or surrender, so the second choice is asked for again.
        """
        is_long = self.standing(rules).needs_second_choice(cell)
        return drill.deal(cell, rules, self._rng, is_long=is_long)

    def final_test(self, rules: Rules) -> FinalTest:
        """Return a fresh final test."""
        return FinalTest(self._priced_cells(rules), self._rng)

    # Files.

    def to_file(self) -> bytes:
        """Return the record as a file."""
        return record_file.to_bytes(self._record())

    def open_file(self, data: bytes) -> None:
        """Add what a file knows to the record, or raise a `Refusal` and change nothing."""
        opened = record_file.from_bytes(data)
        self._note.change(lambda record: record.merge(opened))

    def reset(self) -> None:
        """Forget the learner."""
        self._searched = None
        self._catch_up()  # or what was waiting would come in afterwards
        self._note.change(Record.clear)

    def _record(self) -> Record:
        self._catch_up()
        return self._note.record()

    def _catch_up(self) -> None:
        """Carry over old scores, and judge the decisions from the table."""
        browser_and_game = (self._store.owner, self._game())
        if self._searched != browser_and_game:
            for rules, scores in self._old_scores():
                self._carry_over(rules, scores)
            self._searched = browser_and_game
        self.keep_heard()
        self._judge_heard()

    def _judge_heard(self) -> None:
        """Judge the decisions that are waiting, and move them into the record."""
        # Other tabs cannot write while the note is being changed, so the slow work comes first.
        answers: dict[Heard, Answer | None] = {}
        for heard in self._note.unjudged():
            answers[heard] = heard.played.judged(heard.rules)
            self._priced_cells(heard.rules)  # `_add` will need them

        def add_judged(record: Record, judged: list[Heard]) -> None:
            telling = []
            for heard in judged:
                answer = answers[heard]
                if answer is not None:  # some decisions say nothing about their cell
                    telling.append((heard, answer))
            self._add(record, telling)

        if answers:
            self._note.take_unjudged(answers, add_judged)

    def _old_scores(self) -> list[tuple[Rules, PracticeScores]]:
        """Return the rules and the scores of each game, as earlier releases kept them."""
        game = self._game()
        found = [(game.rules, progress_of(game))]
        if self._store.journal:
            found += stored_progress(self._store.journal, self._store.owner)
        return found

    def _carry_over(self, rules: Rules, scores: PracticeScores) -> None:
        if self._note.record().lacks(scores):
            facts = {cell: priced.fact for cell, priced in self._priced_cells(rules).items()}
            self._note.change(lambda record: record.carry_over(scores, facts, self._today()))

    def _now(self) -> float:
        """Return the time, always later than before, since a browser's clock is coarse."""
        self._latest_time = round(max(time.time(), self._latest_time + 0.001), 3)
        return self._latest_time

    def _add(self, record: Record, answers: list[tuple[Heard, Answer]]) -> None:
        """Add some answers, oldest first, and note the standing after each day's last."""
        last_of_day = {answer.day: answer for _, answer in answers}
        for (rules, played), answer in answers:
            priced_cells = self._priced_cells(rules)
            record.add(priced_cells[played.cell].fact, answer)
            if answer is last_of_day[answer.day]:
                standing = Standing(record, priced_cells, answer.day)
                record.note_standing(answer.day, standing.share_known, standing.cost)
