"""The course's card on the felt: the stage, its rule of thumb, and a word on the hand in play."""

from collections.abc import Callable
from functools import partial

from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.locale import phrase_in
from bjwidgets.session.course_seating import CourseSeating
from bjwidgets.session.session import Session
from bjwidgets.training.course.findings import findings_for
from bjwidgets.training.course.lessons import CourseStage
from bjwidgets.ui.browser.factory import WidgetFactory, mark, show_if
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.text import course_text


class CourseCard:
    """Shows the open course. `practise` opens Practice, once the course has been left for it."""

    def __init__(
        self, make: WidgetFactory, run: Runner, session: Session, practise: Callable[[], None]
    ) -> None:
        self._session = session
        self._course = session.course
        self._practise = practise
        self._working_out = BackgroundWork(run, self._course.receive)
        #: The rules whose odds were last asked for.
        self._asked_about: Rules | None = None
        self._heading = make.html("bj-course-heading")
        self._rule = make.html("bj-course-rule")
        self._words = make.html("bj-course-words bj-live")

        button = partial(make.button, meaning=make.meaning(lambda: self._course.seating))
        begin = self._course.begin
        self._choices = make.row(
            "bj-course-buttons",
            [
                button(
                    phrase_in("a button of the course", "This table’s rules"),
                    partial(begin, ""),
                    "bj-course-main",
                ),
                button(phrase_in("a button of the course", "Las Vegas"), partial(begin, "vegas")),
                button(phrase_in("a button of the course", "European"), partial(begin, "european")),
            ],
        )
        to_practice = button(
            phrase_in("a button of the course", "Go to Practice"),
            self._go_to_practice,
            "bj-course-main",
        )
        self._way_on = make.row("bj-course-buttons", [to_practice])
        # Under other rules Practice would mark a rule of thumb wrong, so those learnt come first.
        self._rules_to_practise = make.row(
            "bj-course-buttons",
            [
                button(
                    phrase_in("a button of the course", "Practise these rules"),
                    self._practise_in_new_game,
                    "bj-course-main",
                ),
                button(phrase_in("a button of the course", "Keep my rules"), self._go_to_practice),
            ],
        )
        leave = button(
            phrase_in("a button of the course", "Leave"), self._course.leave, "bj-course-leave"
        )
        self.widgets = [
            self._heading,
            self._rule,
            self._words,
            self._choices,
            self._way_on,
            self._rules_to_practise,
            leave,
        ]

    def draw(self, seating: CourseSeating, view: View, *, is_busy: bool) -> None:
        """Show a stage as far as `view` has got, so that the card never gives away a result."""
        rules = self._course.rules
        stage = seating.stage
        self._heading.value = f"<h2>{course_text.heading(stage, rules)}</h2>"
        rule = course_text.rule_of_thumb(stage, seating.lesson, rules) if seating.lesson else []
        self._rule.value = _rule_html(rule)
        if stage is CourseStage.END:
            paragraphs = self._ending()
        else:
            paragraphs = [" ".join(self._sentences(seating, view, is_busy=is_busy))]
        self._words.value = "".join(f"<p>{each}</p>" for each in paragraphs)
        mark(self._words, "bj-missed", seating.misses)
        show_if(self._choices, stage is CourseStage.WELCOME)
        is_over = stage is CourseStage.END
        show_if(self._way_on, is_over and not self._offers_new_game)
        show_if(self._rules_to_practise, is_over and self._offers_new_game)

    def ask_for_odds(self) -> None:
        """Have the odds worked out for the rules being taught, while the first stages go on."""
        rules = self._course.rules
        if rules != self._asked_about:
            self._asked_about = rules
            self._working_out.start(partial(findings_for, rules))

    @property
    def _offers_new_game(self) -> bool:
        """Whether a casino's rules were learnt. A new game must not end a table that is shared."""
        return self._course.rules != self._session.table.rules and not self._course.is_over_a_room

    def _sentences(self, seating: CourseSeating, view: View, *, is_busy: bool) -> list[str]:
        if seating.lesson is None:
            return [str(course_text.WORKING)]
        example = seating.example
        if example is None:
            return course_text.opening(seating.stage, self._course.rules)
        if seating.due and seating.misses:
            return course_text.after_miss(seating.due, seating.misses)

        praise = [str(course_text.RIGHT)] if seating.has_just_played else []
        if is_busy:
            return praise
        if view.in_round and praise:
            return [*praise, str(course_text.NEXT_DECISION)]
        if view.in_round:
            return [course_text.hint(seating.stage, view)]
        sentences = [*praise, course_text.after_hand(example, view.seats[0], view.rules)]
        if seating.stage is CourseStage.TABLE:
            findings = self._course.findings
            cost = course_text.cost_of_six_to_five(findings) if findings else course_text.WORKING
            sentences.append(str(cost))
        return sentences

    def _ending(self) -> list[str]:
        findings = self._course.findings
        if findings is None:
            return [str(course_text.WORKING)]
        paragraphs = course_text.ending(findings)
        if self._offers_new_game:
            paragraphs.append(str(course_text.OTHER_RULES))
        return paragraphs

    def _go_to_practice(self) -> None:
        self._course.leave()
        self._practise()

    def _practise_in_new_game(self) -> None:
        self._course.leave()
        self._session.new_game(self._course.rules)
        self._practise()


def _rule_html(sentences: list[str]) -> str:
    if not sentences:
        return ""
    items = "".join(f"<li>{each}</li>" for each in sentences)
    return f"<h3>{course_text.RULE_OF_THUMB}</h3><ul>{items}</ul>"


class CourseSlot:
    """The card's place on the felt. The card is built when the course is first opened."""

    def __init__(
        self, make: WidgetFactory, run: Runner, session: Session, practise: Callable[[], None]
    ) -> None:
        self._course = session.course
        self._build = partial(CourseCard, make, run, session, practise)
        self._card: CourseCard | None = None
        self.widget = make.column("bj-hidden")

    def draw(self, view: View, *, is_busy: bool) -> None:
        """Show the card if the course is open."""
        seating = self._course.seating
        show_if(self.widget, seating, "bj-course")
        if seating is None:
            return
        if self._card is None:
            self._card = self._build()
            self.widget.children = self._card.widgets
        self._card.draw(seating, view, is_busy=is_busy)
        self._card.ask_for_odds()
