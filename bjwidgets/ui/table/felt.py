"""The felt: the dealer, the shoe, the printed rules and the seats."""

from typing import Final

import ipywidgets as w

from bjwidgets import art
from bjwidgets.core.cards import DECK
from bjwidgets.core.hand import Outcome
from bjwidgets.core.hand_name import hand_heading
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.locale import Voice, current_voice, say, say_count, say_in, write_number
from bjwidgets.session.seating import Seating
from bjwidgets.ui.browser.factory import WidgetFactory, set_classes
from bjwidgets.ui.table.hand_box import CardPool, HandBox, card_html
from bjwidgets.ui.table.seat_box import SeatBox, SeatCommands
from bjwidgets.ui.text import rule_text
from bjwidgets.ui.text.outcome_text import OUTCOME_WORDS

_SEAT_NUMBERS: Final = (1, 2, 3, 4, 5)
#: How far down the picture each arc of printed rules begins.
_ARC_TOPS: Final = (-38, -10, 12)
#: A line with more letters than this is made smaller, since an arc would cut off its ends.
_LETTERS_ON_AN_ARC: Final = 90


class Felt:
    """Draws any `View`, of the live game or of a replay. `overlays` lie above the seats."""

    def __init__(
        self, make: WidgetFactory, commands: SeatCommands, overlays: list[w.Widget]
    ) -> None:
        pool = CardPool(make)
        self._dealer = HandBox(make, pool)
        self._print = make.html("bj-print")
        self._furniture = make.html("bj-furniture")
        self._seats = [SeatBox(make, pool, number, commands) for number in _SEAT_NUMBERS]
        self._arc = make.row("bj-seats")
        dealer = make.row("bj-dealer", [self._dealer.widget])
        self.widget = make.column(
            "bj-felt", [self._furniture, dealer, self._print, *overlays, self._arc]
        )
        #: What the rules on the felt were last printed from.
        self._printed_from: tuple[Rules, Voice] | None = None

    def draw(self, view: View, seating: Seating, focus: int, wait: str, *, is_quiz: bool) -> None:
        """Show a view. `focus` is the seat being played or bet for.

        If the count `is_quiz`, the shoe and the tray have to be judged by eye.
        """
        to_print = (view.rules, current_voice())
        if to_print != self._printed_from:
            self._printed_from = to_print
            self._print.value = _printed(view.rules)
            self._arc.children = [box.widget for box in self._seats[: view.rules.seats]]
        seats = {seat.number: seat for seat in view.seats}
        for number, box in enumerate(self._seats, 1):
            box.draw(view, seats.get(number), seating, focused=number == focus, wait=wait)
        self._draw_dealer(view)
        furniture = _tray_and_shoe(view, has_figures=not is_quiz)
        self._furniture.value = furniture + _round_number(view, seating.last_round)
        set_classes(self.widget, "bj-felt", f"bj-players-{max(len(seats), 1)}")

    def _draw_dealer(self, view: View) -> None:
        dealer = view.dealer
        cards = [card_html(card.svg()) for card in dealer]
        if view.hole_is_down:
            cards.insert(0, card_html(art.back_svg()))
        elif dealer:
            cards[0] = card_html(dealer.cards[0].svg(), "bj-flip")
        self._dealer.draw(cards, _dealer_badge(view))


def _dealer_badge(view: View) -> str:
    dealer = view.dealer
    if not dealer:
        return ""
    total = hand_heading(dealer)
    if not view.in_round and not dealer.is_natural:
        total = str(dealer.total)  # once the round is over, "soft 17" is simply 17
    tone = "plain"
    result = ""
    if dealer.is_bust:
        tone = "lose"
        result = f' <span class="bj-result"><i>{OUTCOME_WORDS[Outcome.BUST]}</i></span>'
    dealer_label = say_in("beside the dealer's cards", "Dealer")
    return (
        f'<div class="bj-badge bj-{tone}"><span class="bj-total">'
        f"<small>{dealer_label}</small> {total}</span>{result}</div>"
    )


def _printed(rules: Rules) -> str:
    """Return the rules as printed on the felt: on arcs, and again as plain text."""
    lines = rule_text.felt_lines(rules)
    arcs = "".join(_arc(row, line) for row, line in enumerate(lines))
    plain = "".join(f"<span>{line}</span> " for line in lines)
    return f'<svg viewBox="0 -12 800 112" aria-hidden="true">{arcs}</svg><p>{plain}</p>'


def _arc(row: int, line: str) -> str:
    size = min(1, _LETTERS_ON_AN_ARC / len(line))
    return (
        f'<path id="bj-arc-{row}" d="M0 {_ARC_TOPS[row]} q400 150 800 0" fill="none"/>'
        f'<text class="bj-arc-{row}"><textPath href="#bj-arc-{row}" startOffset="50%"'
        f' font-size="{size:.0%}">{line}</textPath></text>'
    )


def _round_number(view: View, last: int | None) -> str:
    if not view.round:
        return ""
    number = write_number(view.round)
    if last:
        words = say("Round {number} of {last}", number=number, last=write_number(last))
    else:
        words = say("Round {number}", number=number)
    return f'<p class="bj-round-number">{words}</p>'


def _tray_and_shoe(view: View, *, has_figures: bool) -> str:
    """Return the discard tray and the shoe, each filled as high as its cards would fill it."""
    all_cards = len(DECK) * view.rules.decks
    in_shoe = sum(view.unseen)
    on_felt = len(view.dealer) + sum(len(hand) for seat in view.seats for hand in seat.hands)
    if view.hole_is_down:  # that card is unseen, but has left the shoe
        in_shoe -= 1
        on_felt += 1
    discards = max(all_cards - in_shoe - on_felt, 0)
    is_shuffled = view.round > 0 and in_shoe == all_cards
    tray_label = _tray_label(discards, has_figures=has_figures)
    shoe_label = _shoe_label(in_shoe, has_figures=has_figures, is_shuffled=is_shuffled)
    tray = _card_holder("bj-tray", discards / all_cards, tray_label)
    shoe = _card_holder("bj-shoe", in_shoe / all_cards, shoe_label)
    return tray + shoe


def _tray_label(cards: int, *, has_figures: bool) -> str:
    if has_figures:
        # Translators: It counts cards, and stands under the small discard tray.
        return say_count("{count} discarded", "{count} discarded", cards)
    return say("Discards")


def _shoe_label(cards: int, *, has_figures: bool, is_shuffled: bool) -> str:
    if has_figures and is_shuffled:
        # Translators: It counts cards, and stands under the small shoe.
        return say_count("{count} shuffled", "{count} shuffled", cards)
    if has_figures:
        return say_count("{count} in the shoe", "{count} in the shoe", cards)
    if is_shuffled:
        return say_in("under the shoe", "Shuffled")
    return say_in("under the shoe", "Shoe")


def _card_holder(css_class: str, fullness: float, label: str) -> str:
    return (
        f'<div class="{css_class}" style="--full:{fullness:.2f}">'
        f'<div class="bj-holder"><div class="bj-pile"></div></div>{label}</div>'
    )
