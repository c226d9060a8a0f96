"""A seat at one stage of the course."""

from collections.abc import Callable
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.commands import Command
from bjwidgets.core.errors import refuse
from bjwidgets.core.position import Position
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.setup import Setup
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.view import View
from bjwidgets.locale import phrase, say
from bjwidgets.session.new_games import new_game
from bjwidgets.session.seating import Request, Seating, Wish
from bjwidgets.training.course.examples import Example, Play
from bjwidgets.training.course.lessons import CourseStage, Lesson, felt_rules, is_taught_by

_FIXED: Final = phrase("The course has one player, and the same bet every round.")
_LEAVE_FIRST: Final = phrase("Leave the course first. It will keep your place.")
_LATER: Final = phrase("That play comes later in the course.")
_NOTHING_TO_DEAL: Final = {
    CourseStage.WELCOME: phrase("Choose the rules to learn."),
    CourseStage.END: phrase("The course is over."),
}


class CourseSeating(Seating):
    """One learner, who is dealt a lesson's hands. A wrong play is not made, so they try again.

    The game is never stored. `lesson` is None while it waits for the chart. `moved` is called after
    each deal and right play, and `go_on` when the learner asks for the next stage.
    """

    def __init__(
        self,
        stage: CourseStage,
        rules: Rules,
        lesson: Lesson | None,
        moved: Callable[[], None],
        go_on: Callable[[], None],
    ) -> None:
        super().__init__(new_game(Setup(felt_rules(stage, rules))))
        self.stage = stage
        self.lesson = lesson
        self._moved = moved
        self._go_on = go_on
        #: Every deal and decision of the lesson, in order.
        self._script: list[Example | Play] = []
        for example in self._examples:
            self._script += [example, *example.plays]
        #: How many steps of the script have been taken.
        self.steps = 0
        #: The wrong plays that have been tried at the decision that is due.
        self.misses: list[Action] = []

    @property
    def last_round(self) -> int:
        """How many hands the lesson has."""
        return len(self._examples)

    @property
    def example(self) -> Example | None:
        """The hand that was last dealt."""
        dealt = self.game.view().round
        return self._examples[dealt - 1] if dealt else None

    @property
    def due(self) -> Play | None:
        """The right answer, if a decision is due."""
        coming = self._coming
        return coming if isinstance(coming, Play) else None

    @property
    def has_just_played(self) -> bool:
        """Whether the last step was a right play, and not a deal."""
        return self.steps > 0 and isinstance(self._script[self.steps - 1], Play)

    def skip(self, steps: int) -> None:
        """Take the first steps of the lesson at once, to come back to where the learner was."""
        for step in self._script[:steps]:
            self._take(step)

    def main_request(self, view: View) -> Command | Request:
        """Return DEAL, or NEXT once the last hand has been played."""
        if self._examples and view.round == self.last_round and not view.in_round:
            return Request.NEXT
        return Command.DEAL

    def why_not(self, wish: Wish, view: View, seat: Seat | None = None) -> str:
        """Return why the learner cannot do something, or ""."""
        if isinstance(wish, Action):
            is_taught = is_taught_by(self.stage, wish)
            return view.why_not(wish) or ("" if is_taught else str(_LATER))
        if wish is Request.NEXT:
            return ""
        if isinstance(wish, Request):
            return str(_LEAVE_FIRST)
        if wish is not Command.DEAL:
            return str(_FIXED)
        if self.lesson is None:
            return say("The next stage is on its way.")
        if not self._examples:
            return str(_NOTHING_TO_DEAL[self.stage])
        if self.main_request(view) is Request.NEXT:
            return say("This stage has no more hands.")
        return super().why_not(wish, view, seat)

    def act(self, action: Action) -> None:
        """Make a play if it is the right one, and otherwise note the miss."""
        refuse(self.why_not(action, self.game.view()))
        due = self.due
        if due and action is due.action:
            self._take(due)
            self._moved()
        else:
            self.misses.append(action)

    def deal(self) -> None:
        """Deal the lesson's next hand."""
        refuse(self.why_not(Command.DEAL, self.game.view()))
        self._take(self._script[self.steps])
        self._moved()

    def go(self) -> None:
        """Deal, or go on to the next stage."""
        if self.main_request(self.game.view()) is Request.NEXT:
            self._go_on()
        else:
            self.deal()

    @property
    def _examples(self) -> tuple[Example, ...]:
        return self.lesson.examples if self.lesson else ()

    @property
    def _coming(self) -> Example | Play | None:
        if self.steps == len(self._script):
            return None
        return self._script[self.steps]

    def _take(self, step: Example | Play) -> None:
        if isinstance(step, Play):
            super().act(step.action)
        else:
            self._deal_from(step.stack)
        self.steps += 1
        self.misses = []

    def _deal_from(self, stack: str) -> None:
        def stack_and_deal(position: Position) -> None:
            dealer = position.dealer
            if position.state.round:
                dealer.shuffle(without=[])  # so that the last hand's cards can come again
            dealer.shoe = Shoe(self.game.rules.decks, stack=stack)
            self._place_offers(position)
            position.deal()

        self._run(Command.DEAL, stack_and_deal)
