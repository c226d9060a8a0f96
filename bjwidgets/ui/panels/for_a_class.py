"""The teacher's part of Invite: setting a challenge, and the ways to a board."""

from html import escape
from typing import Final

import ipywidgets as w

from bjwidgets.challenge.challenge import USUAL_ROUNDS, Challenge
from bjwidgets.core.errors import Refusal
from bjwidgets.locale import phrase, say
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, show_if
from bjwidgets.ui.text import games_text
from bjwidgets.ui.text.rule_text import rules_name

_LENGTHS: Final = (5, 10, USUAL_ROUNDS, 30, 50, 100)


class ForAClass:
    """Opens a new board, the teacher's latest one, or the one that some result codes are for."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        self._latest_code = ""
        self._is_pasting = False
        self._about = make.html("bj-prose")

        self._latest_text = make.html("bj-text")
        this_board = make.meaning(lambda: self._latest_code)
        back = make.button(phrase("Back to the board"), self._show_latest, meaning=this_board)
        self._latest = make.row("bj-shortcut", [self._latest_text, back])

        lengths = [(str(rounds), rounds) for rounds in _LENGTHS]
        self._rounds = make.field(
            w.Dropdown, phrase("Rounds"), lambda: None, options=lengths, value=USUAL_ROUNDS
        )
        these_rules = make.meaning(lambda: (session.boards.open, session.next_game.rules))
        set_one = make.button(
            phrase("Set a challenge"), self._set_challenge, "bj-primary", these_rules
        )

        paste = make.button(phrase("Paste codes"), self._start_pasting)
        self._paste_text = make.html("bj-text")
        self._paste_offer = make.row("bj-shortcut", [self._paste_text, paste])
        self._codes = make.widget(
            w.Textarea, "bj-paste", description=phrase("Chat log, CSV or codes")
        )
        add = make.button(phrase("Open their board"), self._add_codes, "bj-primary")
        self._paste_box = make.column("bj-pasting", [self._codes, add])

        controls = [self._rounds, set_one, self._latest, self._paste_offer, self._paste_box]
        self._controls = make.column("bj-for-a-class", controls)
        self.widget = make.column("bj-for-a-class", [self._about, self._controls])

    def draw(self) -> None:
        """Name the rules that a challenge would have, and the teacher's latest board."""
        boards = self._session.boards
        why_not = boards.why_not_set()
        about = f"<p>{escape(why_not)}</p>" if why_not else self._offer()
        heading = say("For a class")
        self._about.value = f"<h3>{heading}</h3>{about}"
        paste_offer = say("Already have result codes, from homework for instance?")
        self._paste_text.value = f"<p>{paste_offer}</p>"
        show_if(self._controls, not why_not)
        show_if(self._paste_offer, not self._is_pasting)
        show_if(self._paste_box, self._is_pasting)
        records = boards.listed()
        show_if(self._latest, records)
        if records:
            self._latest_code = records[0].code
            self._latest_text.value = games_text.board(records[0])

    def _offer(self) -> str:
        try:
            # Any seed will do, since it changes no rule.
            challenge = Challenge.of(self._session.next_game.rules, 0, self._rounds.value)
        except Refusal as refusal:
            return f"<p>{refusal}</p>"
        offer = say("Everyone plays the same deals, and your board shows who played best.")
        rules = say(
            "<b>{rules}.</b> To change them, choose others under House rules.",
            rules=rules_name(challenge),
        )
        return f"<p>{offer}</p><p>{rules}</p>"

    def _set_challenge(self) -> None:
        self._session.boards.set_challenge(self._session.next_game.rules, self._rounds.value)

    def _show_latest(self) -> None:
        self._session.boards.show(self._latest_code)

    def _start_pasting(self) -> None:
        self._is_pasting = True

    def _add_codes(self) -> None:
        self._session.boards.add_codes(self._codes.value)
        self._codes.value = ""
        self._is_pasting = False
