"""The table in words: what just happened, and what to do next."""

import re
from html import escape
from unicodedata import bidirectional

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action, insurance_cents
from bjwidgets.core.cards import Card
from bjwidgets.core.commands import Command
from bjwidgets.core.hand import BEST_TOTAL, Outcome, PlayerHand
from bjwidgets.core.hand_name import hand_name
from bjwidgets.core.money import format_money, to_dollars
from bjwidgets.core.seat import Seat
from bjwidgets.core.state import State
from bjwidgets.core.view import View
from bjwidgets.session.seating import Request, Seating
from bjwidgets.training.words import is_even_money, pays_even_money

_SITTING_OUT = "You are sitting out."
#: A name with more letters than this may have to be cut short in the status line.
_LONG_NAME = 12
#: Unicode's classes of character that make text run from right to left.
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
_DID = {
    "hit": "hits",
    "stand": "stands",
    "double": "doubles",
    "split": "splits",
    "surrender": "surrenders",
    "insure": "takes insurance",
    "decline": "declines insurance",
}


class Narrator:
    """Keeps a headline for the eye, and every card and payment for a screen reader."""

    def __init__(self) -> None:
        self.headline = ""
        self._details: list[str] = []
        self._timeouts: list[str] = []
        #: What bots have done wrong. Whoever shows these empties the list.
        self.faults: list[str] = []

    def hear(self, event: ev.Event, state: State) -> None:
        """Take in an event that has just been applied to `state`."""
        if isinstance(event, ev.RoundStarted):
            self._details.clear()
        elif isinstance(event, ev.BotFailed):
            self.faults.append(event.report(state))

        if isinstance(event, ev.TimedOut):
            name = state.seats[event.seat].name
            self._timeouts.append(f"{name} ran out of time, and sits out. ")
        elif isinstance(event, ev.Shuffled):
            if state.rules.penetration:  # a shuffle before every round is no news
                self.headline += " The shoe is shuffled."
        else:
            headline = _headline_in_round(event, state) or _headline_between_rounds(event, state)
            if headline:
                self.headline = headline

        detail = _detail(event, state)
        if detail:
            self._details.append(detail)

    def line(self, prompt: str, view: View) -> str:
        """Return the status line as HTML. Details wait for a prompt, so they are read out once."""
        news = "".join(self._timeouts) + self.headline
        spoken = ""
        if prompt:
            details = " ".join(self._details)
            spoken = f'<span class="bj-spoken">{escape(details)} </span>'
            self._details.clear()
            self._timeouts.clear()
        return f"{spoken}{as_html(news, view)} <b>{as_html(prompt, view)}</b>"


def as_html(text: str, view: View) -> str:
    """Escape a sentence, and wrap any name that would stretch it or change its direction."""
    names = [seat.name for seat in view.seats if _needs_wrapping(seat.name)]
    if not names:
        return escape(text)
    names.sort(key=len, reverse=True)  # one name may be the start of another
    any_name = "|".join(re.escape(escape(name)) for name in names)
    # The punctuation after a name is wrapped too, so that it stays on the name's line.
    pattern = f"({any_name})([.,:]?)"
    return re.sub(pattern, r'<span class="bj-named"><bdi>\1</bdi>\2</span>', escape(text))


def _needs_wrapping(name: str) -> bool:
    if len(name) > _LONG_NAME:
        return True
    return any(bidirectional(letter) in _RIGHT_TO_LEFT for letter in name)


def next_step(view: View, seating: Seating) -> str:
    """Return what the table is waiting for: why the visitor cannot go on, or else how to."""
    if view.seat and view.hand:
        return _next_decision(view, view.seat, view.hand, seating)
    request = seating.main_request(view)
    why_not = seating.why_not(request, view)
    if why_not:
        return why_not
    if request is Request.READY:
        own_seats = [seat for seat in view.seats if seating.holds(seat) and not seat.bot]
        if any(seat.last_bet for seat in own_seats):
            return "Set your bet, then press Ready."
        return f"{_SITTING_OUT} Press Ready to play."
    if request is Request.NEXT:
        return "Press Next to go on."
    if seating.last_round:
        return f"Deal round {view.round + 1} of {seating.last_round}."
    if all(seat.bot for seat in view.seats):
        return "Deal, and watch the bots play."
    if view.round:
        return "Deal again, or change the bet."
    return "Set your bet, then deal."


def _next_decision(view: View, seat: Seat, hand: PlayerHand, seating: Seating) -> str:
    # The rules always allow this play, so it is refused only if the turn is someone else's.
    safe_play = Action.DECLINE if view.insuring else Action.STAND
    why_not = seating.why_not(safe_play, view)
    if why_not:
        return f"{why_not} {_while_waiting(view, seating)}".strip()
    if is_even_money(view):
        return f"{view.turn}: even money, a sure {format_money(hand.bet)}?"
    if view.insuring:
        cost = format_money(to_dollars(insurance_cents(hand.bet)))
        return f"{view.turn}: insurance for {cost}?"
    name = hand_name(hand, can_split=Action.SPLIT in view.legal_actions)
    return f"{_whose_hand(seat, view.hand_index)}: {name}. Your move."


def _while_waiting(view: View, seating: Seating) -> str:
    """Tell a visitor who is not in this round where they stand."""
    if seating.main_request(view) is Request.REJOIN:
        return seating.why_not(Request.REJOIN, view) or _SITTING_OUT
    if seating.is_watching:
        return seating.why_not(Command.JOIN, view)
    return ""


def _whose_hand(seat: Seat, index: int) -> str:
    if len(seat.hands) > 1:
        return f"{seat.name}, hand {index + 1}"
    return seat.name


def _headline_between_rounds(event: ev.Event, state: State) -> str:
    match event:
        case ev.Joined() | ev.Renamed():
            return f"{event.name} is in seat {event.seat}."
        case ev.Left(seat):
            return f"Seat {seat} is free."
        case ev.Rebought(seat):
            player = state.seats[seat]
            return f"{player.name} starts again with {format_money(player.balance)}."
        case ev.BetPlaced(seat, dollars) | ev.BetOffered(seat, dollars):
            did = f"bets {format_money(dollars)}" if dollars else "sits out"
            return f"{state.seats[seat].name} {did}."
    return ""


def _headline_in_round(event: ev.Event, state: State) -> str:
    match event:
        case ev.RoundStarted():
            return "Dealing…"
        case ev.DealerDrew(card) if state.hole_is_down:
            return f"Dealer shows the {card.name}."
        case ev.DealerDrew(card):
            return f"Dealer draws the {card.name}."
        case ev.Peeked():
            if any(seat.insurance_cents for seat in state.seats.values()):
                return "Dealer has no blackjack, so insurance loses."
            return "Dealer has no blackjack."
        case ev.HoleShown(card):
            return f"Dealer turns over the {card.name}."
        case ev.Acted(seat, _, action):
            return f"{state.seats[seat].name} {_did(action, state.seats[seat], state)}."
        case ev.CardDealt(seat, index, card):
            return _drawn_card(state.seats[seat], index, card)
        case ev.RoundEnded():
            return _round_summary(state)
    return ""


def _drawn_card(seat: Seat, index: int, card: Card) -> str:
    """Say what a player drew. The two cards of the opening deal get no headline."""
    hand = seat.hands[index]
    if len(hand) <= 2 and not hand.is_split:
        return ""
    drew = f"{seat.name} draws the {card.name}"
    if hand.is_bust:
        return f"{drew} and busts."
    if hand.total == BEST_TOTAL:
        return f"{drew} for 21."
    return f"{drew}."


def _did(action: str, seat: Seat, state: State) -> str:
    if action == Action.INSURE and pays_even_money(seat, state.rules):
        return "takes even money"
    return _DID[action]


def _detail(event: ev.Event, state: State) -> str:
    """Return what a screen reader should say of a card or a payment; "" for any other event."""
    match event:
        case ev.CardDealt(seat, index, card):
            return f"{_whose_hand(state.seats[seat], index)}: {card.name}."
        case ev.DealerDrew(card) | ev.HoleShown(card):
            return f"Dealer: {card.name}."
        case ev.InsuranceSettled(seat, cents):
            return f"{state.seats[seat].name}'s insurance {_gain(cents)}."
        case ev.HandSettled(seat, index, _, cents) if len(state.seats) > 1:
            return f"{_whose_hand(state.seats[seat], index)} {_gain(cents)}."
    return ""


def _gain(cents: int) -> str:
    amount = format_money(to_dollars(abs(cents)))
    if cents > 0:
        return f"wins {amount}"
    if cents < 0:
        return f"loses {amount}"
    return "breaks even"


def _round_summary(state: State) -> str:
    """Say how a round ended. A player who is alone is also told what they won or lost."""
    playing = [seat for seat in state.seats.values() if seat.hands]
    first_seat = playing[0]
    if first_seat.hands[0].outcome is Outcome.VOID:
        return "No card is left, so the round is void and all stakes go back."

    is_alone = len(playing) == 1
    if any(_gets_a_stake_back(seat, state) for seat in playing):
        ending = "Dealer has blackjack, which takes original bets only."
    elif is_alone and len(first_seat.hands) == 1:
        ending = _lone_hands_ending(first_seat.hands[0]) or _dealers_ending(state)
    else:
        ending = _dealers_ending(state)

    if is_alone:
        return f"{ending} {first_seat.name} {_gain(first_seat.net_cents)}."
    return ending


def _gets_a_stake_back(seat: Seat, state: State) -> bool:
    """Say whether a dealer's blackjack has spared what a player added to double or split."""
    return any(
        hand.at_stake(index, state.dealer, state.rules) < hand.bet
        for index, hand in enumerate(seat.hands)
    )


def _lone_hands_ending(hand: PlayerHand) -> str:
    """Say how a hand ended; "" for a plain win or loss, which the dealer's total explains."""
    match hand.outcome:
        case Outcome.BLACKJACK:
            return "Blackjack!"
        case Outcome.BUST:
            return f"Bust with {hand.total}."
        case Outcome.SURRENDER:
            return "Surrendered."
        case Outcome.PUSH:
            return f"Push at {hand.total}."
    return ""


def _dealers_ending(state: State) -> str:
    dealer = state.dealer
    if dealer.is_bust:
        return f"Dealer busts with {dealer.total}."
    if dealer.is_natural:
        return "Dealer has blackjack."
    return f"Dealer has {dealer.total}."
