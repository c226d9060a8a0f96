"""Going into the course and out of it again, and keeping the learner's place in it.

The course lies over the game on show and never takes its place. So that game stays as it is, stored
and shared as before, and is there again when the course is left.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Final, Self

from bjwidgets.core.errors import refuse
from bjwidgets.core.rules import EUROPEAN, VEGAS, Rules
from bjwidgets.locale import say
from bjwidgets.session.course_seating import CourseSeating
from bjwidgets.session.stage import Stage
from bjwidgets.storage.visitor import VisitorStore
from bjwidgets.training.course.findings import Findings
from bjwidgets.training.course.lessons import CourseStage, lesson_for, stage_after, stages_for

#: The casinos' rules that a learner can choose, by the names under which the choice is stored.
CASINOS: Final = {"vegas": VEGAS, "european": EUROPEAN}


@dataclass(frozen=True)
class Bookmark:
    """Where the learner is in the course. The names of these fields are stored."""

    stage: CourseStage = CourseStage.WELCOME
    #: How many of the stage's deals and decisions are done.
    steps: int = 0
    #: A key of `CASINOS`, or "" for the rules of the learner's own game.
    casino: str = ""
    #: The address at which the course is open, so that a reload there comes back to it.
    open_at: str | None = None

    @classmethod
    def from_note(cls, note: object) -> Self:
        """Read a stored bookmark. One that cannot be read opens the course at its beginning."""
        match note:
            case {
                "stage": str(stage),
                "steps": int(steps),
                "casino": str(casino),
                "open_at": str() | None as open_at,
            } if stage in list(CourseStage) and steps >= 0 and casino in ("", *CASINOS):
                return cls(CourseStage(stage), steps, casino, open_at)
        return cls()


class Course:
    """What a visitor can do about the course. `changed` is called when the felt has changed."""

    def __init__(self, own: Stage, store: VisitorStore, changed: Callable[[], object]) -> None:
        #: What holds the learner's own game. Anywhere else in this file, a stage is the course's.
        self._own = own
        self._store = store
        self._changed = changed
        #: The learner's seat, while the course is open.
        self.seating: CourseSeating | None = None
        #: The rules that are being taught, while the course is open.
        self.rules = own.game.rules
        self._findings: Findings | None = None
        #: This page's own place. Another tab may have stored another since.
        self._here = Bookmark()

    @property
    def is_open(self) -> bool:
        """Whether the course is on the felt."""
        return self.seating is not None

    @property
    def is_over_a_room(self) -> bool:
        """Whether the learner's own game is a shared one."""
        return self._own.room is not None

    @property
    def findings(self) -> Findings | None:
        """The odds for the rules that are being taught, once they have been received."""
        if self._findings and self._findings.chart.rules == self.rules:
            return self._findings
        return None

    @property
    def bookmark(self) -> Bookmark:
        """Where the course would open. A stage that today's rules leave out is passed over."""
        stored = Bookmark.from_note(self._store.notes.course.read())
        rules = self.rules_at(stored)
        if stored.stage in (CourseStage.WELCOME, *stages_for(rules)):
            return stored
        return replace(stored, stage=stage_after(stored.stage, rules), steps=0)

    def rules_at(self, bookmark: Bookmark) -> Rules:
        """Return the rules that the course teaches from a bookmark."""
        return CASINOS.get(bookmark.casino, self._own.game.rules)

    def why_not_open(self) -> str:
        """Return why the course cannot be opened now, or ""."""
        seating = self._own.seating
        view = seating.game.view()
        has_cards = view.in_round and any(seat.hands and seating.holds(seat) for seat in view.seats)
        if seating.is_shared and has_cards:
            return say(
                "The course can wait until this round is over, as others are playing it too."
            )
        return ""

    def open(self) -> None:
        """Put the course on the felt where it was left, or at its beginning if it was finished."""
        refuse(self.why_not_open())
        bookmark = self.bookmark
        if bookmark.stage is CourseStage.END:
            bookmark = Bookmark()
        self._turn_to(bookmark)

    def arrive(self, *, is_asked_for: bool, is_reload: bool) -> None:
        """Open the course if the address asks for it. A reload goes back to what was on show."""
        bookmark = self.bookmark
        if self.why_not_open():
            return
        if is_reload and self._store.notes.course.read():
            if bookmark.open_at == self._store.address:
                self._turn_to(bookmark)
        elif is_asked_for:
            self.open()

    def begin(self, casino: str) -> None:
        """Go to the first stage, with the rules of a casino, or of one's own game for ""."""
        self._turn_to(Bookmark(CourseStage.AIM, casino=casino))

    def start_again(self) -> None:
        """Go back to the welcome, where the rules are chosen."""
        refuse(self.why_not_open())
        self._turn_to(Bookmark())

    def leave(self) -> None:
        """Go back to one's own game."""
        if self.seating:
            self.seating = None
            self._keep(replace(self._here, open_at=None))
            self._changed()

    def receive(self, findings: Findings) -> None:
        """Take the odds, and set up the stage that has been waiting for them."""
        self._findings = findings
        if self.seating and self.seating.lesson is None:
            self._seat()
        self._changed()

    def _turn_to(self, bookmark: Bookmark) -> None:
        self.rules = self.rules_at(bookmark)
        self._keep(replace(bookmark, open_at=self._store.address))
        self._seat()
        self._changed()

    def _seat(self) -> None:
        stage = self._here.stage
        findings = self.findings
        lesson = lesson_for(stage, findings.chart if findings else None)
        seating = CourseSeating(stage, self.rules, lesson, self._on_move, self._go_on)
        seating.skip(self._here.steps)
        self.seating = seating

    def _on_move(self) -> None:
        assert self.seating  # only the seating that is on show is played
        self._keep(replace(self._here, steps=self.seating.steps))
        self._changed()

    def _go_on(self) -> None:
        following = stage_after(self._here.stage, self.rules)
        self._turn_to(replace(self._here, stage=following, steps=0))

    def _keep(self, bookmark: Bookmark) -> None:
        self._here = bookmark
        self._store.notes.course.keep(asdict(bookmark))
