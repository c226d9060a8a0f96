"""The How to play panel: the rules in force and the keys, in a minute's reading."""

from html import escape

from bjwidgets.core import rule_sentences
from bjwidgets.core.view import View
from bjwidgets.session.invitation import notebook_beside
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.table.controls import KEYS
from bjwidgets.ui.text import rule_text

_AIM = (
    "<p>Get closer to 21 than the dealer without going over. Cards count their number, court "
    "cards 10, and an ace 11 or 1, whichever is better for you. An ace and a ten-value as your "
    "first two cards are a <b>blackjack</b>.</p>"
)
_OTHER_KEYS = {
    "Enter": "Deal, or Ready at a shared table",
    "B": "Type a bet",
    "C": "Clear the bet and sit out",
    "F": "Take a fresh bankroll, when out of money",
    "A": "Coach: before the move, after it, or off",
    "K": "Answer the count quiz",
    "1–5": "Choose a seat, or add a player; seat 1 is on the right and plays first",
    "← →": "Step through a replay",
    "?": "This page",
    "Esc": "Close a panel, or undo an edit",
}


class HowToPlay(Panel):
    """Explains the game. It is written from the table's `Rules`, so it suits any house rules."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        self._text = make.html("bj-prose")
        self.widget = make.column("bj-panel", [self._text])

    def draw(self, view: View) -> None:
        """Write the page for the rules in force."""
        choices = "".join(
            f"<dt><kbd>{KEYS[name].upper()}</kbd></dt><dd><b>{name.title()}.</b> {text}</dd>"
            for name, text in rule_sentences.choices(view.rules).items()
        )
        terms = "".join(f"<li>{term}</li>" for term in rule_text.table_terms(view.rules))
        keys = "".join(
            f"<dt><kbd>{key}</kbd></dt><dd>{use}</dd>" for key, use in _OTHER_KEYS.items()
        )
        self._text.value = (
            f"{_AIM}<h3>Your choices</h3><dl>{choices}</dl><h3>At this table</h3><ul>{terms}</ul>"
            f"<h3>Other keys</h3><dl>{keys}</dl>{self._way_to_notebook()}"
        )

    def _way_to_notebook(self) -> str:
        address = notebook_beside(self._session.page_url)
        if not address:
            return ""
        link = f'<a href="{escape(address)}" target="_blank">Open the notebook</a>'
        return f"<h3>Play from Python</h3><p>{link} to ask for exact odds and write a bot.</p>"
