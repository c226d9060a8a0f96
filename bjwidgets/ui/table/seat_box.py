"""One seat on the felt: its hands, its chips and its name plate."""

from collections.abc import Callable
from html import escape
from typing import Final, NamedTuple

from bjwidgets import art
from bjwidgets.core.commands import Command
from bjwidgets.core.hand import Outcome, PlayerHand
from bjwidgets.core.hand_name import hand_heading, players_hand_heading
from bjwidgets.core.money import format_money, to_dollars
from bjwidgets.core.rules import MOST_HANDS, Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.locale import current_voice, phrase, say, say_in
from bjwidgets.session.seating import Request, Seating
from bjwidgets.ui.browser.factory import WidgetFactory, allow, set_classes, show_if
from bjwidgets.ui.table.hand_box import CardPool, HandBox, card_html
from bjwidgets.ui.text.outcome_text import OUTCOME_WORDS, outcome_word

#: The style sheets have one size of card for two split hands, and one for this many or more.
_MOST_SPLIT_STYLES: Final = 3


class SeatCommands(NamedTuple):
    """What the buttons of a seat do; each is given the seat's number."""

    select: Callable[[int], None]
    edit: Callable[[int], None]
    rebuy: Callable[[int], None]


class SeatBox:
    """Draws one seat, whether or not anyone sits in it."""

    def __init__(
        self, make: WidgetFactory, pool: CardPool, number: int, commands: SeatCommands
    ) -> None:
        self._make = make
        self._pool = pool
        self._number = number
        self._boxes = [HandBox(make, pool)]
        self._hands = make.row("bj-hands", [self._boxes[0].widget])
        self._spot = make.html("bj-spot")
        self._occupant = ""
        whose = make.meaning(lambda: self._occupant)
        self._name = make.button(
            "", lambda: commands.select(number), f"bj-name bj-key-{number}", whose
        )
        self._balance = make.html("bj-balance")
        self._edit = make.button("", lambda: commands.edit(number), "bj-edit", whose)
        self._rebuy = make.button(
            phrase("Fresh bankroll"), lambda: commands.rebuy(number), "bj-rebuy bj-key-f", whose
        )
        self._plate = make.row("bj-plate", [self._name, self._balance, self._edit])
        self.widget = make.column("bj-seat", [self._hands, self._spot, self._rebuy, self._plate])
        #: Everything that the hands and chips were last drawn from.
        self._drawn: object = None
        self._is_insurance_lost = False

    def draw(
        self, view: View, seat: Seat | None, seating: Seating, *, focused: bool, wait: str
    ) -> None:
        """Show the seat.

        It is `focused` if it is being played or bet for. `wait` disables its buttons, and says why.
        """
        if seat and len(self._boxes) == 1:  # not before, since each widget slows the page's load
            self._boxes += [HandBox(self._make, self._pool) for _ in range(MOST_HANDS - 1)]
            self._pool.add_seat()
        in_turn = view.hand_index if seat and seat is view.seat else None
        hands = seat.hands if seat else ()
        is_between_turns = view.hole_is_down and view.hand is None
        if not is_between_turns:  # such a view does not say whether the dealer has peeked
            self._is_insurance_lost = _is_insurance_lost(view)
        is_lost = self._is_insurance_lost
        voice = current_voice()
        setting = (view.rules, len(view.seats) == 1, seating.is_shared, voice)
        contents = (seat, in_turn, view.in_round, is_lost, setting)
        if contents != self._drawn:
            self._draw_hands(view, hands, in_turn)
            if seat:
                note = _note_on_stake(
                    view, seat, is_shared=seating.is_shared, is_insurance_lost=is_lost
                )
                self._spot.value = _spot(view, seat, note)
                self._balance.value = format_money(seat.balance)
            else:
                self._spot.value = ""
                self._balance.value = ""
            self._drawn = contents
        self._occupant = seat.name if seat else ""
        reserved_for = "" if seat else seating.reserved().get(self._number, "")
        self._draw_buttons(view, seat, seating, reserved_for, wait)
        # A solo table offers one free seat at a time. The others keep their room on the felt.
        is_offered = seating.is_shared or self._number == _first_free_seat(view)
        show_if(self._plate, seat is not None or is_offered)
        is_out = seat is not None and not seating.why_not(Command.REBUY, view, seat)
        allow(self._rebuy, wait if is_out else "")
        is_mine = seat is not None and seating.is_shared and seating.holds(seat) and not seat.bot
        set_classes(
            self.widget,
            "bj-seat",
            f"bj-place-{_place_in_arc(self._number, view.rules.seats)}",
            seat is None and "bj-empty",
            bool(reserved_for) and "bj-reserved",
            len(hands) > 1 and f"bj-split-{min(len(hands), _MOST_SPLIT_STYLES)}",
            in_turn is not None and "bj-in-turn",
            focused and "bj-focused",
            is_out and "bj-out",
            is_mine and "bj-mine",
        )

    def _draw_buttons(
        self, view: View, seat: Seat | None, seating: Seating, reserved_for: str, wait: str
    ) -> None:
        if seat:
            self._name.description = seat.name
            self._edit.description = say("Edit {name}", name=seat.name)
            not_mine = seating.why_not(Command.RENAME, view, seat)
            allow(self._name, not_mine or wait, say("Bet for {name}", name=seat.name))
            why_not = seating.why_not(Command.LEAVE, view, seat)
            allow(self._edit, why_not or wait, say("Rename, sit out or leave"))
        elif reserved_for:
            self._name.description = reserved_for
            allow(self._name, say("{name} sits here from the next round.", name=reserved_for))
        else:
            # The hidden Edit is left alone, since every change is a message to the browser.
            is_guest = seating.why_not(Request.MANAGE_ROOM, view)
            if is_guest:
                # Translators: It stands in a small ring, which cuts off a long word.
                self._name.description = say_in("a free seat's button", "Sit")
            else:
                # Translators: It stands in a small ring, which cuts off a long word.
                self._name.description = say_in("a free seat's button", "Add player")
            why_not = seating.why_not(Command.JOIN, view)
            if not seating.is_shared:  # at a shared table, a guest may sit while cards are dealt
                why_not = why_not or wait
            allow(self._name, why_not, say("Seat {number} is free", number=self._number))

    def _draw_hands(self, view: View, hands: tuple[PlayerHand, ...], in_turn: int | None) -> None:
        for index, box in enumerate(self._boxes):
            if index >= len(hands):
                box.draw([])
                continue
            hand = hands[index]
            cards = [card_html(card.svg()) for card in hand]
            if cards and index == 0 and view.rules.face_down_card and not hand.is_split:
                note = say_in("on a card that other players cannot see", "Private")
                cards[0] = card_html(hand.cards[0].svg(), "bj-private", note)
            mood = "bj-active" if index == in_turn else _mood(hand, view.rules)
            box.draw(cards, _badge(hand, view), mood)
        self._hands.children = [box.widget for box in self._boxes[: len(hands) or 1]]


def _first_free_seat(view: View) -> int | None:
    """Return the number of the first seat that nobody is in, or None if the table is full."""
    taken = {seat.number for seat in view.seats}
    free = [number for number in range(1, view.rules.seats + 1) if number not in taken]
    return min(free, default=None)


def _place_in_arc(number: int, seats: int) -> int:
    """Return a seat's place along the arc, from 1 to 9, in steps of half a seat.

    The seats are centred on place 5. Five seats take 1, 3, 5, 7 and 9, and two take 4 and 6.
    """
    middle = 5
    first = middle - (seats - 1)
    return first + 2 * (number - 1)


def _is_lost(hand: PlayerHand) -> bool:
    return hand.is_bust or hand.is_surrendered or hand.outcome is Outcome.LOSE


def _mood(hand: PlayerHand, rules: Rules) -> str:
    """Return the CSS class that dims a lost hand, or marks a blackjack or a Charlie."""
    if _is_lost(hand):
        return "bj-dim"
    if hand.is_natural:
        return "bj-natural"
    if hand.is_charlie(rules):
        return "bj-charlie"
    return ""


def _badge(hand: PlayerHand, view: View) -> str:
    """Return the label over a hand: its total, and what has become of it."""
    if not hand:
        return ""
    total = _name_on_badge(hand, view)
    word = _result_word(hand)
    amount = ""
    if hand.outcome and hand.net_cents:
        amount = f"<b>{format_money(hand.net, signed=True)}</b>"
    result = ""
    if word or amount:
        result = f'<span class="bj-result"><i>{word}</i> {amount}</span>'
    return (
        f'<div class="bj-badge bj-{_tone(hand)}">'
        f'<span class="bj-total">{total}</span> {result}</div>'
    )


def _name_on_badge(hand: PlayerHand, view: View) -> str:
    if hand.is_charlie(view.rules):
        has_felt_to_itself = len(view.seats) == 1 and not hand.is_split
        if has_felt_to_itself:
            return players_hand_heading(hand, view.rules)
        # Translators: It is short for "Five-card Charlie", where there is little room.
        return say_in("over a hand", "Charlie")
    if hand.outcome and not hand.is_natural:
        return str(hand.total)  # once the hand is settled, "soft 18" is simply 18
    return hand_heading(hand)


def _tone(hand: PlayerHand) -> str:
    if hand.net_cents > 0:
        return "win"
    if _is_lost(hand) and not hand.is_returned:
        return "lose"
    return "plain"


def _result_word(hand: PlayerHand) -> str:
    if hand.outcome is Outcome.BLACKJACK:
        return ""  # the total already says so
    if hand.outcome:
        return outcome_word(hand)
    if hand.is_bust:
        return str(OUTCOME_WORDS[Outcome.BUST])
    if hand.is_surrendered:
        return str(OUTCOME_WORDS[Outcome.SURRENDER])
    if hand.is_doubled:
        return say_in("over a hand", "Doubled")
    return ""


def _spot(view: View, seat: Seat, note: str) -> str:
    """Return the ring in front of a seat, with its chips, their amount and a note on it."""
    if seat.bot and not view.in_round and seat.last_bet:
        return _ring(
            say_in("in the ring for a seat's chips", "Bot")
        )  # it chooses its bet at the deal
    stake = _stake(view, seat)
    if not stake:
        return _ring(say_in("in the ring for a seat's chips", "Sitting out"))
    # Translators: A screen reader says this, and then the amount.
    spoken = say_in("before an amount", "{name} bets", name=escape(seat.name))
    return (
        f'{_ring(art.stack_svg(stake))}<span class="bj-stake">'
        f'<span class="bj-spoken">{spoken} </span>{format_money(stake)}'
        f"<small>{note}</small></span>"
    )


def _ring(contents: str) -> str:
    return f'<div class="bj-ring">{contents}</div>'


def _stake(view: View, seat: Seat) -> int:
    if view.in_round:
        return sum(hand.bet for hand in seat.hands)
    return seat.offered_bet(view.rules)


def _note_on_stake(view: View, seat: Seat, *, is_shared: bool, is_insurance_lost: bool) -> str:
    if is_shared and seat.bet:
        return say("✓ Ready")
    if not seat.insurance_cents:
        return ""
    if not view.in_round:
        cents = seat.insurance_net_cents
    elif is_insurance_lost:
        cents = -seat.insurance_cents  # the game itself settles it only when the round ends
    else:
        cost = format_money(to_dollars(seat.insurance_cents))
        return say_in("in the little room beside a bet", "Insured {amount}", amount=cost)
    result = format_money(to_dollars(cents), signed=True)
    return say_in("in the little room beside a bet", "Insurance {amount}", amount=result)


def _is_insurance_lost(view: View) -> bool:
    """Say whether the players know by now that the dealer has no blackjack."""
    if view.hole_is_down:
        # A dealer who peeks lets nobody play on against a blackjack.
        return view.rules.dealer_peeks and not view.insuring
    return len(view.dealer) > 1 and not view.dealer.is_natural
