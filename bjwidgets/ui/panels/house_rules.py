"""The rules editor: presets, a field for each rule, and a new game that asks first."""

from functools import partial
from html import escape
from typing import Any, Final

import ipywidgets as w

from bjwidgets.core.errors import Refusal
from bjwidgets.core.money import format_money
from bjwidgets.core.rules import PRESETS, ImpossibleRule, Rules
from bjwidgets.core.setup import Setup
from bjwidgets.core.view import View
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark, set_classes
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.text.rule_text import PRESET_LINES

LABELS: Final = {
    "seats": "Seats",
    "bankroll": "Bankroll",
    "min_bet": "Minimum bet",
    "max_bet": "Maximum bet",
    "decks": "Decks",
    "penetration": "Shuffle",
    "blackjack_pays": "Blackjack pays",
    "double": "Double on",
    "max_hands": "Hands after splits",
    "dealer_hits_soft_17": "Dealer hits soft 17",
    "dealer_peeks": "Dealer peeks for blackjack",
    "original_bets_only": "With no peek, lose original bet only",
    "double_after_split": "Double after a split",
    "resplit_aces": "Split aces again",
    "hit_split_aces": "Hit split aces",
    "surrender": "Surrender",
    "surrender_against_ace": "Surrender against an ace too",
    "insurance": "Insurance",
    "face_down_card": "First card face down (one seat)",
}
_CUT_CARD: Final = (
    "That is for a fresh shoe. Dealing to a cut card adds about 0.02 points at six decks, "
    "and 0.15 at one."
)
_PENETRATIONS: Final = (0.0, 0.5, 0.65, 0.75, 0.85)


class HouseRules(Panel):
    """Edits a draft. The game in play keeps its rules until a new one starts."""

    def __init__(self, make: WidgetFactory, run: Runner, session: Session) -> None:
        self._make, self._session = make, session
        self._edge = make.html("bj-edge bj-live")
        self._working_out = BackgroundWork(run, self._show_edge)
        self._in_force: Rules | None = None
        self._game: object = None
        self._presets = {
            rules: make.button(name.title(), partial(self._fill, rules))
            for name, rules in PRESETS.items()
        }
        self._fields = {name: self._field(name, label) for name, label in LABELS.items()}
        self._verdict = make.html("bj-verdict bj-alert")
        self._start = make.button("New game", self._ask, "bj-primary")
        self._question = Question(make, "Keep playing")
        self._link = make.html("bj-text")
        self._copy = make.button("Copy link", lambda: None, "bj-copy")  # copy.js works it
        self._buttons = make.row("bj-buttons", [self._start, self._copy])
        foot = [self._edge, self._verdict, self._buttons, self._question.widget]
        self.widget = make.column(
            "bj-panel bj-copyable",
            [
                *(
                    make.row(
                        "bj-choice bj-preset",
                        [self._presets[rules], make.html("", PRESET_LINES[name])],
                    )
                    for name, rules in PRESETS.items()
                ),
                make.column("bj-fields", self._fields.values()),
                self._link,
                make.column("bj-panel-foot", foot),
            ],
        )

    def reset(self) -> None:
        """Take back the question."""
        self._question.drop()

    def draw(self, view: View) -> None:
        """Start the draft again if this is another game."""
        allow(self._start, self._session.why_not(Request.NEW_GAME))
        shuffle, is_seeded = self._fields["penetration"], self._session.seed is not None
        shuffle.disabled = is_seeded
        shuffle.description = "Shuffle (set by the seed)" if is_seeded else LABELS["penetration"]
        if self._session.game is not self._game:
            self._game, self._in_force = self._session.game, view.rules
            self._fill(view.rules)
        for widget in self._buttons, self._verdict:
            mark(widget, "bj-hidden", self._question.is_open)

    def _field(self, name: str, label: str) -> Any:
        make = partial(self._make.field, label=label, handler=self._review)
        if name in Rules.CHOICES or name == "penetration":
            return make(w.Dropdown, options=Rules.CHOICES.get(name, ()))
        if isinstance(getattr(Rules(), name), bool):
            return make(w.Checkbox, indent=False)
        return make(w.Text, placeholder="No maximum" if name == "max_bet" else "")

    def _fill(self, rules: Rules) -> None:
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

    def _as_played(self, rules: Rules) -> Rules:
        return Setup.asked_for(rules, self._session.seed).rules

    def _draft(self) -> Rules:
        values = {name: field.value for name, field in self._fields.items()}
        values["max_bet"] = values["max_bet"].strip() or None
        try:
            return Rules(**values)
        except ImpossibleRule as error:
            raise Refusal(error.reason) from None

    def _review(self) -> None:
        self._question.drop()
        draft = None
        try:
            draft = self._draft()
        except Refusal as error:
            self._working_out.cancel()
            self._edge.value = ""
            self._verdict.value = f'<p class="bj-problem">{escape(str(error))}</p>'
        else:
            self._edge.value = "<p>House edge: working it out…</p>"
            self._working_out.start(partial(_house_edge, draft))
            verdict = "" if draft == self._in_force else "These rules apply from a new game."
            verdict = self._session.why_not(Request.NEW_GAME) or verdict
            self._verdict.value = verdict and f"<p>{verdict}</p>"
        self._show_link(draft)
        for rules, button in self._presets.items():
            set_classes(button, self._as_played(rules) == draft and "bj-on")

    def _show_link(self, draft: Rules | None) -> None:
        link = escape(self._session.link_for(draft).link) if draft else ""
        self._link.value = (
            link and f'<p class="bj-aside">Its link: <code class="bj-copied">{link}</code></p>'
        )
        allow(self._copy, "" if draft else "Correct the rules first.")

    def _show_edge(self, edge: float) -> None:
        side = "House" if edge >= 0 else "Player's"
        self._edge.value = f"<p>{side} edge: <b>{abs(edge):.2%}</b> of each bet, with best play</p>"
        if self._fields["penetration"].value:
            self._edge.value += f'<p class="bj-aside">{_CUT_CARD}</p>'

    def _ask(self) -> None:
        draft = self._draft()
        question = f"Leave this game and start again with {format_money(draft.bankroll)} each?"
        if self._session.seating.is_shared and self._session.game.view().in_round:
            question += " The round in play will not be finished."
        if unseated := self._session.seating.newcomers(draft.seats)[1]:
            question += f" There will be no seat for {', '.join(each.name for each in unseated)}."
        start = partial(self._session.new_game, draft)
        self._question.ask(question, "Yes, start a new game", start)


def _house_edge(rules: Rules) -> float:
    from bjwidgets.odds import house_edge  # NumPy loads here, off the thread that answers clicks

    return house_edge(rules)
