"""The rules editor: presets, a field for each rule, and a new game that asks first."""

from functools import partial
from html import escape
from typing import Any, Final

import ipywidgets as w

from bjwidgets.core.errors import Refusal
from bjwidgets.core.game import Game
from bjwidgets.core.money import format_money
from bjwidgets.core.rules import PRESETS, ImpossibleRule, Rules
from bjwidgets.core.setup import Setup
from bjwidgets.core.view import View
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark, show_if
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.text.rule_text import LABELS, PRESET_LINES

_CUT_CARD: Final = (
    "That is for a fresh shoe. Dealing to a cut card adds about 0.02 points at six decks, "
    "and 0.15 at one."
)
_PENETRATIONS: Final = (0.0, 0.5, 0.65, 0.75, 0.85)


class HouseRules(Panel):
    """Edits a draft of the rules. The game in play keeps its own until a new one starts."""

    def __init__(self, make: WidgetFactory, run: Runner, session: Session) -> None:
        self._make = make
        self._session = session
        self._working_out = BackgroundWork(run, self._show_edge)
        #: The game from which the draft was started.
        self._game: Game | None = None

        self._presets = {
            rules: make.button(name.title(), partial(self._fill, rules))
            for name, rules in PRESETS.items()
        }
        preset_rows = [
            make.row(
                "bj-choice bj-preset", [self._presets[rules], make.html("", PRESET_LINES[name])]
            )
            for name, rules in PRESETS.items()
        ]
        self._fields = {name: self._make_field(name, label) for name, label in LABELS.items()}
        self._same_deals = make.field(
            w.Checkbox, "The same deals for everyone", self._choose_deals, indent=False
        )
        fields = make.column("bj-fields", [self._same_deals, *self._fields.values()])
        self._link = make.html("bj-text")

        self._edge = make.html("bj-edge bj-live")
        self._verdict = make.html("bj-verdict bj-alert")
        self._start = make.button("New game", self._ask, "bj-primary")
        self._copy = make.button("Copy link", lambda: None, "bj-copy")  # copy.js works it
        self._buttons = make.row("bj-buttons", [self._start, self._copy])
        self._question = Question(make, "Keep playing")
        foot = make.column(
            "bj-panel-foot", [self._edge, self._verdict, self._buttons, self._question.widget]
        )
        self.widget = make.column("bj-panel bj-copyable", [*preset_rows, fields, self._link, foot])

    def reset(self) -> None:
        """Take back the question."""
        self._question.drop()

    def draw(self, _view: View) -> None:
        """Bring the panel up to date, and start the draft again if this is another game."""
        session = self._session
        allow(self._start, session.why_not(Request.NEW_GAME))
        is_seeded = session.next_game.seed is not None
        self._same_deals.value = is_seeded
        shuffle = self._fields["penetration"]
        shuffle.disabled = is_seeded
        shuffle.description = "Shuffle (set by the seed)" if is_seeded else LABELS["penetration"]
        if session.game is not self._game:
            self._game = session.game
            self._fill(session.game.rules)
        show_if(self._buttons, not self._question.is_open)
        show_if(self._verdict, not self._question.is_open)

    def _make_field(self, name: str, label: str) -> Any:
        """Make a menu, a tick box or a text field, whichever suits the rule."""
        if name in Rules.CHOICES or name == "penetration":
            options = Rules.CHOICES.get(name, ())
            return self._make.field(w.Dropdown, label, self._review, options=options)
        if isinstance(getattr(Rules(), name), bool):
            return self._make.field(w.Checkbox, label, self._review, indent=False)
        placeholder = "No maximum" if name == "max_bet" else ""
        return self._make.field(w.Text, label, self._review, placeholder=placeholder)

    def _fill(self, rules: Rules) -> None:
        """Put some rules in the fields."""
        rules = self._as_played(rules)
        self._fields["penetration"].options = [
            (f"After {share:.0%}" if share else "Every round", share)
            for share in sorted({*_PENETRATIONS, rules.penetration})
        ]
        for name, field in self._fields.items():
            value = getattr(rules, name)
            if isinstance(field, w.Text):
                value = "" if value is None else format_money(value)
            field.value = value
        self._review()

    def _choose_deals(self) -> None:
        next_game = self._session.next_game
        # Without a seed, the shoe goes back to being dealt as deep as the nearest preset's.
        nearest_preset = PRESETS[Setup(next_game.rules, next_game.seed).spelt().preset]
        next_game.choose_same_deals(self._same_deals.value)
        self._fields["penetration"].value = self._as_played(nearest_preset).penetration
        self._review()

    def _as_played(self, rules: Rules) -> Rules:
        return Setup.asked_for(rules, self._session.next_game.seed).rules

    def _draft(self) -> Rules:
        """Return the rules in the fields, or raise `Refusal` if they are impossible."""
        values = {name: field.value for name, field in self._fields.items()}
        values["max_bet"] = values["max_bet"].strip() or None
        try:
            return Rules(**values)
        except ImpossibleRule as error:
            raise Refusal(error.reason) from None

    def _review(self) -> None:
        """Say what the draft comes to: its house edge and its link, or else what is wrong."""
        self._question.drop()
        draft = None
        try:
            draft = self._draft()
        except Refusal as error:
            self._working_out.cancel()
            self._edge.value = ""
            self._verdict.value = f'<p class="bj-problem">{escape(str(error))}</p>'
        else:
            self._session.next_game.rules = draft
            self._edge.value = "<p>House edge: working it out…</p>"
            self._working_out.start(partial(_house_edge, draft))
            self._verdict.value = self._when_it_applies(draft)
        self._show_link(draft)
        for rules, button in self._presets.items():
            mark(button, "bj-on", self._as_played(rules) == draft)

    def _when_it_applies(self, draft: Rules) -> str:
        session = self._session
        why_not = session.why_not(Request.NEW_GAME)
        if why_not:
            return f"<p>{why_not}</p>"
        has_other_seed = session.next_game.seed not in (None, session.game.seed)
        if draft != session.game.rules or has_other_seed:
            return "<p>These rules apply from a new game.</p>"
        return ""

    def _show_link(self, draft: Rules | None) -> None:
        if draft is None:
            self._link.value = ""
            allow(self._copy, "Correct the rules first.")
            return
        link = escape(self._session.link_for(draft).link)
        self._link.value = (
            f'<p class="bj-aside">Its link: <code class="bj-copied">{link}</code></p>'
        )
        allow(self._copy, "")

    def _show_edge(self, edge: float) -> None:
        side = "House" if edge >= 0 else "Player's"
        self._edge.value = f"<p>{side} edge: <b>{abs(edge):.2%}</b> of each bet, with best play</p>"
        if self._fields["penetration"].value:
            self._edge.value += f'<p class="bj-aside">{_CUT_CARD}</p>'

    def _ask(self) -> None:
        draft = self._draft()
        seating = self._session.seating
        question = f"Leave this game and start again with {format_money(draft.bankroll)} each?"
        if seating.is_shared and self._session.game.view().in_round:
            question += " The round in play will not be finished."
        _seated, unseated = seating.newcomers(draft.seats)
        if unseated:
            question += f" There will be no seat for {', '.join(each.name for each in unseated)}."
        self._question.ask(
            question, "Yes, start a new game", partial(self._session.new_game, draft)
        )


def _house_edge(rules: Rules) -> float:
    from bjwidgets.odds import house_edge  # NumPy loads here, off the thread that answers clicks

    return house_edge(rules)
