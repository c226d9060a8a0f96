"""The card over the felt that begins a challenge, and the scorecard that ends it."""

from collections.abc import Callable
from typing import Final, NamedTuple

import ipywidgets as w

from bjwidgets.challenge.challenge import Entry
from bjwidgets.challenge.result_code import write_code
from bjwidgets.core.history import Round
from bjwidgets.locale import phrase, phrase_in, say, say_in
from bjwidgets.session.challenge_seating import ChallengeSeating
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, show_if
from bjwidgets.ui.browser.long_work import wait_shown_in
from bjwidgets.ui.panels.paged_list import ItemButton, PagedList
from bjwidgets.ui.text import challenge_text

#: Replays a round with the coach. It is given the round, how many of its decisions to skip, and
#: the name of the place to return to.
ShowHand = Callable[[Round, int, str], None]
_MISTAKES_A_PAGE: Final = 5


class NameCard:
    """Says what a challenge is, and asks for the name of its player."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        self._asked: ChallengeSeating | None = None
        self._earlier_name = ""
        self._earlier_tries = 0
        this_game = make.meaning(lambda: session.game)
        self._text = make.html("bj-prose")
        self._name = make.field(w.Text, phrase("Name"), lambda: None, meaning=this_game)
        start = make.button(
            phrase_in("begin a challenge", "Start"), self._start, "bj-primary", this_game
        )
        self._cancel = make.button(phrase("Cancel"), session.challenges.back_out, meaning=this_game)
        buttons = make.row("bj-buttons", [start, self._cancel])
        self.widget = make.column("", [self._text, self._name, buttons])
        self.draw(None)

    def draw(self, current: ChallengeSeating | None) -> None:
        """Show the question for a challenge that has no player yet, or else nothing."""
        # The name is filled in only once, or a later draw would wipe out what is being typed.
        if current and current is not self._asked:
            challenges = self._session.challenges
            self._earlier_name = challenges.name
            self._earlier_tries = challenges.tries(current.challenge, challenges.name)
            self._name.value = challenges.name
            show_if(self._cancel, challenges.came_from is not None)
        if current:
            self._text.value = challenge_text.introduction(
                current, self._earlier_name, self._earlier_tries
            )
        self._asked = current
        show_if(self.widget, current, "bj-seat-form bj-form")

    def _start(self) -> None:
        self._session.seating.join(self._name.value, 1)


class _ListedMistake(NamedTuple):
    """A mistake on the scorecard, and where in the game it was made."""

    round: int
    decisions_before: int
    line: str


def _describe_mistake(mistake: _ListedMistake) -> str:
    heading = say("Round {number}.", number=mistake.round)
    return f"<p><b>{heading}</b> {mistake.line}</p>"


def _replay_label(mistake: _ListedMistake) -> str:
    return say_in("replay the round of this number", "Replay {number}", number=mistake.round)


class ScoreCard:
    """Shows a challenge's result, the code to hand in, and the mistakes to replay."""

    def __init__(self, make: WidgetFactory, session: Session, show_hand: ShowHand) -> None:
        self._session = session
        self._show_hand = show_hand
        self._summary = make.html("bj-prose bj-live")
        self._code = make.html("bj-text")
        copy = make.button(
            phrase("Copy code"), lambda: None, "bj-copy bj-primary"
        )  # copy.js works it
        code_row = make.row("bj-copyable", [self._code, copy])
        self._mistakes = PagedList[_ListedMistake](
            make,
            page_length=_MISTAKES_A_PAGE,
            describe=_describe_mistake,
            key=lambda mistake: (session.game, mistake.round, mistake.decisions_before),
            buttons=[ItemButton(_replay_label, self._replay)],
            more_label=phrase("More mistakes"),
        )
        this_card = make.meaning(lambda: (session.game, self._mistakes.keys_on_page()))
        again = make.button(phrase("Try again"), session.challenges.try_again, meaning=this_card)
        leave = make.button(
            phrase("Back to the table"), session.challenges.leave, meaning=this_card
        )
        buttons = make.row("bj-buttons", [again, leave])
        self.widget = make.column("", [self._summary, code_row, *self._mistakes.widgets, buttons])
        self.draw(None)

    def draw(self, current: ChallengeSeating | None) -> None:
        """Show the scorecard of a challenge that is over, or else nothing."""
        entry = current.entry() if current else None
        show_if(self.widget, entry, "bj-scorecard")
        if not entry:
            return
        is_on_board = self._session.challenges.is_on_board
        self._code.value = challenge_text.hand_in(write_code(entry), is_on_board=is_on_board)
        with wait_shown_in(self._summary):
            self._draw_score(entry)

    def _draw_score(self, entry: Entry) -> None:
        # Scoring loads NumPy. The result code needs none, so it can be handed in meanwhile.
        from bjwidgets.challenge.scorecard import score

        card = score(entry)
        self._summary.value = challenge_text.summary(card)
        costliest_first = sorted(card.errors, key=lambda error: error[1].cents, reverse=True)
        mistakes = [
            _ListedMistake(choice.round, len(choice.before), mistake.line)
            for choice, mistake in costliest_first
        ]
        self._mistakes.draw(mistakes)

    def _replay(self, mistake: _ListedMistake) -> None:
        played = self._session.game.history[mistake.round - 1]
        self._show_hand(played, mistake.decisions_before, "scorecard")
