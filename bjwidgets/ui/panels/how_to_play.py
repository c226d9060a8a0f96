"""The How to play panel: the rules in force and the keys, in a minute's reading."""

from html import escape

from bjwidgets.core import rule_sentences
from bjwidgets.core.action_labels import ACTION_LABELS
from bjwidgets.core.view import View
from bjwidgets.locale import Words, phrase, phrase_in, say
from bjwidgets.session.invitation import notebook_beside
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.table.controls import KEYS
from bjwidgets.ui.text import rule_text

_AIM = phrase(
    "Get closer to 21 than the dealer without going over. Cards count their number, court "
    "cards 10, and an ace 11 or 1, whichever is better for you. An ace and a ten-value as your "
    "first two cards are a <b>blackjack</b>."
)
_OTHER_KEYS: dict[Words, Words] = {
    phrase_in("a key", "Enter"): phrase_in("what a key does", "Deal, or Ready at a shared table"),
    "B": phrase_in("what a key does", "Type a bet"),
    "C": phrase_in("what a key does", "Clear the bet and sit out"),
    "F": phrase_in("what a key does", "Take a fresh bankroll, when yours has run out"),
    "A": phrase_in("what a key does", "Coach: before the move, after it, or off"),
    "K": phrase_in("what a key does", "Answer the count quiz"),
    "1–5": phrase_in(
        "what a key does", "Choose a seat, or add a player; seat 1 is on the right and plays first"
    ),
    "← →": phrase_in("what a key does", "Step through a replay"),
    "?": phrase_in("what a key does", "This page"),
    "Esc": phrase_in("what a key does", "Close a panel, or undo an edit"),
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
            f"<dt><kbd>{KEYS[name].upper()}</kbd></dt><dd><b>{ACTION_LABELS[name]}.</b> {text}</dd>"
            for name, text in rule_sentences.choices(view.rules).items()
        )
        terms = "".join(f"<li>{term}</li>" for term in rule_text.table_terms(view.rules))
        keys = "".join(
            f"<dt><kbd>{key}</kbd></dt><dd>{use}</dd>" for key, use in _OTHER_KEYS.items()
        )
        sections = [
            f"<p>{_AIM}</p>",
            _section(say("Your choices"), f"<dl>{choices}</dl>"),
            _section(say("At this table"), f"<ul>{terms}</ul>"),
            _section(say("Other keys"), f"<dl>{keys}</dl>"),
            self._way_to_notebook(),
        ]
        self._text.value = "".join(sections)

    def _way_to_notebook(self) -> str:
        address = notebook_beside(self._session.page_url)
        if not address:
            return ""
        offer = say("<a>Open the notebook</a> to ask for exact odds and write a bot.")
        with_link = offer.replace("<a>", f'<a href="{escape(address)}" target="_blank">')
        return _section(say("Play from Python"), f"<p>{with_link}</p>")


def _section(heading: str, body: str) -> str:
    return f"<h3>{heading}</h3>{body}"
