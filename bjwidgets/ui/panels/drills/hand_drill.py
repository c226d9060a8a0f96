"""The drill that deals one hand after another, and asks how to play each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar, NamedTuple

from bjwidgets.core.action_labels import ACTION_LABELS
from bjwidgets.core.actions import INSURANCE_ACTIONS, Action
from bjwidgets.core.errors import refuse
from bjwidgets.core.view import View
from bjwidgets.locale import Words
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark, show_if
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.table.controls import KEYS


class Marking(NamedTuple):
    """Whether an answer was right, and what to tell the player, as HTML."""

    is_right: bool
    feedback: str


class DrillHand(NamedTuple):
    """A hand to decide. Its score is kept under `cell`, and `judge` marks an answer.

    `picture` and `judge` are called again if the language changes, so they must change nothing.
    """

    cell: str
    view: View
    picture: Callable[[], str]
    judge: Callable[[Action], Marking]


class Topic(ABC):
    """What a `HandDrill` asks about: the chart, the index plays or the final test."""

    #: The label of each kind of hand that the player can choose to be dealt. "" is every kind.
    kinds: ClassVar[Mapping[str, Words]] = {}

    @abstractmethod
    def catch_up(self, view: View) -> bool:
        """Follow the rules and settings in force, and say whether they call for other hands."""

    @abstractmethod
    def deal(self, kind: str, last_cell: str) -> DrillHand | None:
        """Return the next hand, or None if there is nothing to ask."""

    @abstractmethod
    def remember(self, hand: DrillHand, answer: Action, *, is_right: bool) -> None:
        """Keep an answer to a hand."""

    @abstractmethod
    def score(self) -> str:
        """Return the player's score so far, as HTML."""

    @abstractmethod
    def instructions(self, *, has_hand: bool) -> str:
        """Return what to do, or why there is no hand, as HTML."""


class HandDrill(Panel):
    """Shows a hand and a button for each play. Once it is answered, the next hand comes."""

    def __init__(self, make: WidgetFactory, topic: Topic) -> None:
        self._topic = topic
        self._kind = ""
        self._hand: DrillHand | None = None
        self._hands_dealt = 0
        #: The hand and the answer whose verdict is on show, in place of the instructions.
        self._answered: tuple[DrillHand, Action] | None = None

        self._kind_buttons = {
            kind: make.button(label, partial(self._choose_kind, kind))
            for kind, label in topic.kinds.items()
        }
        self._picture = make.html("bj-drill")
        this_hand = make.meaning(lambda: self._hands_dealt)
        self._answer_buttons = {
            action: make.button(
                ACTION_LABELS[action], partial(self._answer, action), f"bj-key-{key}", this_hand
            )
            for action, key in KEYS.items()
        }
        self._answers = make.row("bj-buttons bj-answers")
        self._feedback = make.html("bj-feedback bj-live")
        self._score = make.html("bj-score")
        parts = [self._picture, self._answers, self._feedback, self._score]
        if self._kind_buttons:
            parts.insert(0, make.row("bj-buttons bj-choice", self._kind_buttons.values()))
        self.widget = make.column("bj-exercise", parts)
        self._choose_kind("")
        make.in_each_voice(self._rewrite)

    def draw(self, view: View) -> None:
        """Show the score, and deal afresh if the rules or settings call for other hands."""
        has_changed = self._topic.catch_up(view)
        if has_changed:
            self._deal()
        has_hand = self._hand is not None
        if has_changed or not has_hand:
            self._show_instructions()
        show_if(self._picture, has_hand)
        show_if(self._answers, has_hand)
        self._score.value = self._topic.score()

    def start_afresh(self) -> None:
        """Deal another hand, of any kind, and take away the last verdict."""
        self._choose_kind("")
        self._show_instructions()

    def _show_instructions(self) -> None:
        self._answered = None
        self._feedback.value = self._topic.instructions(has_hand=self._hand is not None)

    def _rewrite(self) -> None:
        """Show the same hand and the same verdict, in the voice that is now in force."""
        self._show_hand()
        if self._answered:
            hand, answer = self._answered
            self._feedback.value = hand.judge(answer).feedback
        else:
            self._show_instructions()

    def _choose_kind(self, chosen: str) -> None:
        self._kind = chosen
        for kind, button in self._kind_buttons.items():
            mark(button, "bj-on", kind == chosen)
        self._deal()

    def _deal(self) -> None:
        last_cell = self._hand.cell if self._hand else ""
        self._hand = self._topic.deal(self._kind, last_cell)
        self._hands_dealt += 1
        self._show_hand()

    def _show_hand(self) -> None:
        if self._hand:
            self._picture.value = self._hand.picture()
            self._offer_answers(self._hand.view)

    def _offer_answers(self, view: View) -> None:
        """Offer the plays for a hand, or else those for insurance."""
        offered = []
        for action, button in self._answer_buttons.items():
            is_about_insurance = action in INSURANCE_ACTIONS
            if is_about_insurance == view.insuring:
                allow(button, view.why_not(action))
                offered.append(button)
        self._answers.children = offered

    def _answer(self, action: Action) -> None:
        hand = self._hand
        if hand is None:
            return
        refuse(hand.view.why_not(action))
        marking = hand.judge(action)
        self._feedback.value = marking.feedback
        self._answered = (hand, action)
        self._topic.remember(hand, action, is_right=marking.is_right)
        self._deal()
