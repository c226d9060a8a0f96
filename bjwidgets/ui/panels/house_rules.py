"""The rules editor: presets, a field for each rule, and a new game that asks first."""

from contextlib import suppress
from functools import partial
from html import escape
from typing import Any, Final

import ipywidgets as w

from bjwidgets.core.errors import Refusal
from bjwidgets.core.game import Game
from bjwidgets.core.money import format_money
from bjwidgets.core.rules import PRESETS, ImpossibleRule, Rules
from bjwidgets.core.setup import Setup
from bjwidgets.core.typed_amount import read_typed_amount
from bjwidgets.core.view import View
from bjwidgets.locale import Words, current_voice, phrase, say, say_in, speaking, write_per_cent
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark, show_if
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.text.rule_text import AMOUNTS, CHOICE_WORDS, LABELS, PRESET_LINES, PRESET_NAMES

_CUT_CARD: Final = phrase(
    "That is for a fresh shoe. Dealing to a cut card gives the house about 0.02 percentage "
    "points at six decks, and 0.15 at one."
)
_PENETRATIONS: Final = (0.0, 0.5, 0.65, 0.75, 0.85)
#: What a field holds for a rule that is None. A menu that held None would show no choice at all.
_NONE: Final = ""


class HouseRules(Panel):
    """Edits a draft of the rules. The game in play keeps its own until a new one starts."""

    def __init__(self, make: WidgetFactory, run: Runner, session: Session) -> None:
        self._make = make
        self._session = session
        self._working_out = BackgroundWork(run, self._show_edge)
        #: The game from which the draft was started.
        self._game: Game | None = None
        #: The voice in which the fields and the verdict are written.
        self._voice = current_voice()

        self._presets = {
            rules: make.button(PRESET_NAMES[name], partial(self._fill, rules))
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
            w.Checkbox, phrase("The same deals for everyone"), self._choose_deals, indent=False
        )
        fields = make.column("bj-fields", [self._same_deals, *self._fields.values()])
        self._link = make.html("bj-text")

        self._edge = make.html("bj-edge bj-live")
        self._verdict = make.html("bj-verdict bj-alert")
        self._start = make.button(phrase("New game"), self._ask, "bj-primary")
        self._copy = make.button(phrase("Copy link"), lambda: None, "bj-copy")  # copy.js works it
        self._buttons = make.row("bj-buttons", [self._start, self._copy])
        self._question = Question(make, phrase("Keep playing"))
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
        if is_seeded:
            shuffle.description = say("Shuffle (set by the seed)")
        else:
            shuffle.description = str(LABELS["penetration"])
        if self._voice != current_voice():
            self._follow_voice()
        if session.game is not self._game:
            self._game = session.game
            self._fill(session.game.rules)
        show_if(self._buttons, not self._question.is_open)
        show_if(self._verdict, not self._question.is_open)

    def _follow_voice(self) -> None:
        """Write the draft in another language or currency. Text that is no amount is kept."""
        for name in AMOUNTS:
            field = self._fields[name]
            with suppress(Refusal):
                with speaking(self._voice):
                    amount = read_typed_amount(field.value)
                field.value = format_money(amount)
        self._voice = current_voice()
        self._offer_shuffles(self._fields["penetration"].value or 0.0)
        self._review()

    def _make_field(self, name: str, label: Words) -> Any:
        """Make a menu, a tick box or a text field, whichever suits the rule."""
        if name in CHOICE_WORDS:
            choices = {_as_held(name, value): words for value, words in CHOICE_WORDS[name].items()}
            return self._make.menu(label, choices, self._review)
        if name in Rules.CHOICES or name == "penetration":
            options = Rules.CHOICES.get(name, ())
            return self._make.field(w.Dropdown, label, self._review, options=options)
        if name in AMOUNTS:
            placeholder = phrase("No maximum") if name == "max_bet" else ""
            return self._make.field(w.Text, label, self._review, placeholder=placeholder)
        return self._make.field(w.Checkbox, label, self._review, indent=False)

    def _fill(self, rules: Rules) -> None:
        """Put some rules in the fields."""
        rules = self._as_played(rules)
        self._offer_shuffles(rules.penetration)
        for name, field in self._fields.items():
            field.value = _as_held(name, getattr(rules, name))
        self._review()

    def _offer_shuffles(self, chosen: float) -> None:
        """Fill the Shuffle menu with the usual choices and the chosen one."""
        menu = self._fields["penetration"]
        shares = sorted({*_PENETRATIONS, chosen})
        menu.options = [(_shuffle_label(share), share) for share in shares]
        menu.value = chosen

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
        values = {name: _as_rule(name, field.value) for name, field in self._fields.items()}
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
            self._edge.value = _paragraph(say("House edge: working it out…"))
            self._working_out.start(partial(_house_edge, draft))
            self._verdict.value = self._when_it_applies(draft)
        self._show_link(draft)
        for rules, button in self._presets.items():
            mark(button, "bj-on", self._as_played(rules) == draft)

    def _when_it_applies(self, draft: Rules) -> str:
        session = self._session
        why_not = session.why_not(Request.NEW_GAME)
        if why_not:
            return _paragraph(why_not)
        has_other_seed = session.next_game.seed not in (None, session.game.seed)
        if draft != session.game.rules or has_other_seed:
            return _paragraph(say("These rules apply from a new game."))
        return ""

    def _show_link(self, draft: Rules | None) -> None:
        if draft is None:
            self._link.value = ""
            allow(self._copy, say("Correct the rules first."))
            return
        link = escape(self._session.link_for(draft).link)
        code = f'<code class="bj-copied">{link}</code>'
        line = say("Its link: {link}", link=code)
        self._link.value = f'<p class="bj-aside">{line}</p>'
        allow(self._copy, "")

    def _show_edge(self, edge: float) -> None:
        share = write_per_cent(abs(edge), decimals=2)
        if edge >= 0:
            line = say("House edge: <b>{share}</b> of each bet, with best play", share=share)
        else:
            line = say("Player's edge: <b>{share}</b> of each bet, with best play", share=share)
        self._edge.value = _paragraph(line)
        if self._fields["penetration"].value:
            self._edge.value += f'<p class="bj-aside">{_CUT_CARD}</p>'

    def _ask(self) -> None:
        draft = self._draft()
        seating = self._session.seating
        bankroll = format_money(draft.bankroll)
        sentences = [say("Leave this game and start again with {amount} each?", amount=bankroll)]
        if seating.is_shared and self._session.game.view().in_round:
            sentences.append(say("The round in play will not be finished."))
        _seated, unseated = seating.newcomers(draft.seats)
        if unseated:
            names = ", ".join(each.name for each in unseated)
            sentences.append(say("There will be no seat for {names}.", names=names))
        self._question.ask(
            " ".join(sentences),
            say("Yes, start a new game"),
            partial(self._session.new_game, draft),
        )


def _as_held(name: str, value: Any) -> Any:
    """Return a rule's value as its field holds it."""
    if value is None:
        return _NONE
    if name in AMOUNTS:
        return format_money(value)
    return value


def _as_rule(name: str, held: Any) -> Any:
    """Return what a field holds as its rule's value."""
    if name in AMOUNTS:
        return _read_amount(name, held)
    if held == _NONE:
        return None
    return held


def _read_amount(name: str, typed: str) -> int | None:
    """Return the amount in a rule's field, or raise a `Refusal` that names the rule."""
    if name == "max_bet" and not typed.strip():
        return None
    try:
        return read_typed_amount(typed)
    except Refusal as problem:
        raise Refusal(f"{LABELS[name]}: {problem}") from None


def _shuffle_label(share: float) -> str:
    if share:
        return say_in("when to shuffle", "After {share}", share=write_per_cent(share))
    return say_in("when to shuffle", "Every round")


def _paragraph(text: str) -> str:
    return f"<p>{text}</p>"


def _house_edge(rules: Rules) -> float:
    from bjwidgets.odds import house_edge  # NumPy loads here, off the thread that answers clicks

    return house_edge(rules)
