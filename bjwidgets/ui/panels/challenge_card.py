"""The card over the felt that begins a challenge, and the scorecard that ends it."""

from collections.abc import Callable
from functools import partial
from typing import Final

import ipywidgets as w

from bjwidgets.challenge.challenge import Entry
from bjwidgets.challenge.result_code import write_code
from bjwidgets.core.history import Round
from bjwidgets.session.challenge_seating import ChallengeSeating
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, mark, set_classes
from bjwidgets.ui.browser.long_work import wait_shown_in
from bjwidgets.ui.text import challenge_text

#: Shows a round with the coach, from its n-th decision, under a label for the way back.
ShowHand = Callable[[Round, int, str], None]
_MISTAKES_A_PAGE: Final = 5


class NameCard:
    """Asks who is playing."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        self._asked: ChallengeSeating | None = None
        which = make.meaning(lambda: session.game)
        self._text = make.html("bj-prose")
        self._name = make.field(w.Text, "Name", lambda: None, meaning=which)
        start = make.button("Start", self._start, "bj-primary", which)
        self._cancel = make.button("Cancel", session.challenges.back_out, meaning=which)
        buttons = make.row("bj-buttons", [start, self._cancel])
        self.widget = make.column("bj-hidden", [self._text, self._name, buttons])

    def draw(self, current: ChallengeSeating | None) -> None:
        """Show the question for a challenge that has no player yet, or else nothing."""
        if current and current is not self._asked:
            challenges = self._session.challenges
            self._text.value = challenge_text.introduction(
                current, challenges.tries(current.challenge)
            )
            self._name.value = challenges.name
            mark(self._cancel, "bj-hidden", challenges.came_from is None)
        self._asked = current
        set_classes(self.widget, *(("bj-seat-form", "bj-form") if current else ["bj-hidden"]))

    def _start(self) -> None:
        self._session.seating.join(self._name.value, 1)


class ScoreCard:
    """The result, the mistakes to replay, and the code to hand in."""

    def __init__(self, make: WidgetFactory, session: Session, show_hand: ShowHand) -> None:
        self._session, self._show_hand = session, show_hand
        self._first = 0
        self._listed: list[tuple[int, int]] = []
        which = make.meaning(lambda: (session.game, self._listed))
        self._summary, self._code = make.html("bj-prose bj-live"), make.html("bj-text")
        self._rows = [
            make.row(
                "bj-hidden",
                [
                    make.html("bj-text"),
                    make.button("Replay", partial(self._replay, place), meaning=which),
                ],
            )
            for place in range(_MISTAKES_A_PAGE)
        ]
        self._more = make.button("More mistakes", self._turn_page, "bj-pager bj-hidden")
        copy = make.button("Copy code", lambda: None, "bj-copy bj-primary")  # copy.js works it
        again = make.button("Try again", session.challenges.try_again, meaning=which)
        leave = make.button("Back to the table", session.challenges.leave, meaning=which)
        parts = [
            self._summary,
            make.row("bj-copyable", [self._code, copy]),
            *self._rows,
            self._more,
        ]
        self.widget = make.column("bj-hidden", [*parts, make.row("bj-buttons", [again, leave])])

    def draw(self, current: ChallengeSeating | None) -> None:
        """Show the scorecard of a challenge that is over, or else nothing."""
        entry = current and current.entry()
        set_classes(self.widget, "bj-scorecard" if entry else "bj-hidden")
        if not entry:
            return
        is_on_board = self._session.challenges.is_on_board
        self._code.value = challenge_text.hand_in(write_code(entry), is_on_board=is_on_board)
        with wait_shown_in(self._summary):
            self._draw_score(entry)

    def _draw_score(self, entry: Entry) -> None:
        from bjwidgets.challenge.scorecard import score  # NumPy loads only now; the code needs none

        card = score(entry)
        errors = sorted(card.errors, key=lambda error: -error[1].cents)
        self._first = self._first if self._first < len(errors) else 0
        page = errors[self._first : self._first + _MISTAKES_A_PAGE]
        self._listed = [(choice.round, len(choice.before)) for choice, _ in page]
        self._summary.value = challenge_text.summary(card)
        for place, row in enumerate(self._rows):
            if place < len(page):
                choice, mistake = page[place]
                row.children[0].value = f"<p><b>Round {choice.round}.</b> {mistake.line}</p>"
                row.children[1].description = f"Replay {choice.round}"
            set_classes(row, "bj-item" if place < len(page) else "bj-hidden")
        mark(self._more, "bj-hidden", len(errors) <= _MISTAKES_A_PAGE)

    def _replay(self, place: int) -> None:
        number, decision = self._listed[place]
        self._show_hand(self._session.game.history[number - 1], decision, "scorecard")

    def _turn_page(self) -> None:
        self._first += _MISTAKES_A_PAGE
