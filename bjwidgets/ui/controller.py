"""The controller: it draws a table's views and turns clicks into commands."""

from collections.abc import Callable
from functools import partial
from typing import Final

import ipywidgets as w

from bjwidgets.core.actions import Action
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.table import DEFAULT_PLAYERS, ROUND_IN_PLAY, Table
from bjwidgets.core.view import View
from bjwidgets.ui.bridge import Bridge
from bjwidgets.ui.controls import ControlCommands, Controls
from bjwidgets.ui.drawer import Drawer, Panel
from bjwidgets.ui.felt import Felt
from bjwidgets.ui.kit import Handler, Kit, set_classes
from bjwidgets.ui.narration import next_step
from bjwidgets.ui.notice import Notice
from bjwidgets.ui.pacer import PACES, Pacer
from bjwidgets.ui.panels.house_rules import HouseRules
from bjwidgets.ui.panels.how_to_play import HowToPlay
from bjwidgets.ui.panels.settings import DEFAULTS, SettingsPanel
from bjwidgets.ui.runner import Runner
from bjwidgets.ui.seat_box import SeatCommands
from bjwidgets.ui.seat_form import SeatForm

_DEALING: Final = "Wait for the dealer."
_TOO_LATE: Final = "That was meant for an earlier turn, so it was not played."


def new_table(rules: Rules, seed: int | None, players: tuple[str, ...] = DEFAULT_PLAYERS) -> Table:
    """Seat the players who fit in the middle of the felt.

    A seeded table shuffles every round, so that one round's play cannot change the next deal.
    """
    table = Table(rules if seed is None else rules.replace(penetration=0), (), seed=seed)
    seated = players[: rules.seats]
    for number, name in enumerate(seated, (rules.seats - len(seated)) // 2 + 1):
        table.join(name, seat=number)
    return table


class Controller:
    """Composes the felt, the controls and the drawer inside `root`, and binds them to a table."""

    def __init__(self, root: w.VBox, table: Table, *, is_page: bool, seed: int | None) -> None:
        self._root, self._is_page, self._seed = root, is_page, seed
        self._run = Runner(self.notify)
        self._kit = kit = Kit(self._on_input)
        self._settings = dict(DEFAULTS)
        self._games_shown = 0
        self._bridge = kit.make(Bridge, "bj-bridge")
        self._note = kit.html("bj-title")
        self._notice = Notice(kit)
        self._status = kit.html("bj-status")
        self._form = SeatForm(kit, lambda: self.table, self._select)
        self._felt = Felt(kit, SeatCommands(self._select, self._form.open, self._rebuy))
        self._controls = Controls(
            kit,
            ControlCommands(self._deal, self._act, self._bet, self._sit_out),
        )
        self._bridge.on("revert", lambda _message: self._on_input(self._controls.revert, True))
        self._drawer = Drawer(kit, self._panels(), self._view)
        self._follow(table)
        header = kit.row("bj-header", [self._note, self._drawer.tabs])
        stage = kit.column("bj-stage", [self._felt.widget, self._drawer.widget, self._form.widget])
        footer = kit.column("bj-footer", [self._notice.widget, self._status, self._controls.widget])
        root.children = [self._bridge, kit.column("bj-room", [header, stage, footer])]

    def notify(self, message: str) -> None:
        """Show a message until the next click."""
        self._notice.show(message)

    def close(self) -> None:
        """Let go of the table, the timers and every widget."""
        self._run.is_closed = True
        self._pacer.close()
        self._kit.close()

    def _panels(self) -> dict[str, Callable[[], Panel]]:
        return {
            "How to play": partial(HowToPlay, self._kit),
            "House rules": partial(HouseRules, self._kit, self._new_game, self._seed),
            "Settings": partial(SettingsPanel, self._kit, self._settings, self._change_setting),
        }

    def _on_input(self, handler: Handler, is_edit: bool) -> None:
        if not self._run.depth:  # otherwise drawing has changed a field, and the player has not
            self._run(partial(self._notice.on_input, is_edit=is_edit))
        self._run(handler)

    def _follow(self, table: Table) -> None:
        self.table = table
        self._games_shown += 1
        self._selected = self._focus = 0
        self._muted = False
        self._pacer = Pacer(table, self._run.loop, self._run, self._draw)
        self._pacer.slowness = PACES[self._settings["Pace"]]
        self._note.value = "<h1>Blackjack</h1>" + _seed_note(self._seed)
        self._draw()

    def _view(self) -> View:
        return self._pacer.state.view()

    def _draw(self) -> None:
        if self._muted:
            return
        view, busy = self._view(), self._pacer.is_busy
        seat = self._betting_seat(view)
        if view.seat:
            self._focus = view.seat.number
        elif not view.in_round:
            self._focus = seat.number if seat else 0
        if view.in_round:
            self._form.close()
        wait = _DEALING if busy else ""
        self._felt.draw(view, self._focus, ROUND_IN_PLAY if view.in_round else wait)
        self._status.value = self._pacer.narrator.line("" if busy else next_step(view))
        self._bridge.moment = "" if busy else f"{self._games_shown} {_moment(view)}"
        self._controls.draw(view, view.seat or seat, wait)
        self._drawer.draw(view)
        set_classes(
            self._root,
            "bj-table",
            self._is_page and "bj-page",
            busy and "bj-busy",
            *(f"bj-{name}-{value}".lower() for name, value in self._settings.items()),
        )

    def _betting_seat(self, view: View) -> Seat | None:
        chosen = (seat for seat in view.seats if seat.number == self._selected)
        return next(chosen, view.seats[0] if view.seats else None)

    def _check_in_time(self) -> None:
        if self._pacer.is_busy or self._bridge.is_behind():
            raise IllegalMove(_TOO_LATE)

    def _deal(self) -> None:
        self._check_in_time()
        self._controls.place_typed_bet()
        # Remembered bets are only an offer until now, so a table played from code is unaffected.
        self._muted = True
        try:
            for seat in self.table.view().seats:
                if not seat.bet and (offer := seat.offered_bet(self.table.rules)):
                    self.table.bet(seat.name, offer)
        finally:
            self._muted = False
        self.table.deal()

    def _act(self, action: Action) -> None:
        self._check_in_time()
        self.table.act(action)

    def _bet(self, name: str, amount: int | str) -> None:
        self.table.bet(name, amount)

    def _sit_out(self, name: str) -> None:
        self.table.sit_out(name)

    def _select(self, number: int) -> None:
        if number in self._pacer.state.seats:
            self._selected = number
            self._draw()
        else:
            self._form.open(number)

    def _rebuy(self, number: int) -> None:
        self.table.rebuy(self._pacer.state.seats[number].name)

    def _new_game(self, rules: Rules) -> None:
        table = new_table(rules, self._seed, self.table.players or DEFAULT_PLAYERS)
        self._pacer.close()
        self._form.close()
        self._drawer.close()
        self._follow(table)

    def _change_setting(self, name: str, value: str) -> None:
        self._settings[name] = value
        self._pacer.slowness = PACES[self._settings["Pace"]]
        self._draw()


def _moment(view: View) -> str:
    """Name the decision on screen. A hit leaves it alone, so that quick hits all count."""
    if view.seat is None:
        return str(view.round)
    return (
        f"{view.round} {view.seat.number} {view.hand_index}/{len(view.seat.hands)} {view.insuring}"
    )


def _seed_note(seed: int | None) -> str:
    if seed is None:
        return ""
    return f"<p>Seed {seed}: shuffled every round, so everyone gets the same deals.</p>"
