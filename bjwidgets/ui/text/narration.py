"""The table in words: what just happened, and what to do next.

What has happened is kept as phrases, since the visitor may change their language while it is shown.
"""

import re
from html import escape
from unicodedata import bidirectional

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action, insurance_cents
from bjwidgets.core.card_names import card_name, drawn_card_name
from bjwidgets.core.cards import Card
from bjwidgets.core.commands import Command
from bjwidgets.core.hand import BEST_TOTAL, Outcome, PlayerHand
from bjwidgets.core.hand_name import hand_name
from bjwidgets.core.money import Amount, format_money, to_dollars
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.state import State
from bjwidgets.core.view import View
from bjwidgets.locale import Phrase, Words, joined, phrase, say
from bjwidgets.session.seating import Request, Seating
from bjwidgets.training.words import is_even_money, pays_even_money

_SITTING_OUT = phrase("You are sitting out.")
#: A name with more letters than this may have to be cut short in the status line.
_LONG_NAME = 12
#: Unicode's classes of character that make text run from right to left.
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}


class Narrator:
    """Keeps a headline for the eye, and every card and payment for a screen reader."""

    def __init__(self) -> None:
        self.headline: Words = ""
        #: Sentences that follow the headline, and go when it does.
        self._sequel: list[Words] = []
        self._details: list[Words] = []
        self._timeouts: list[Words] = []
        #: What bots have done wrong. Whoever shows these empties the list.
        self.faults: list[str] = []

    @property
    def news(self) -> list[Words]:
        """The headline, and what follows it."""
        return [self.headline, *self._sequel]

    def hear(self, event: ev.Event, state: State) -> None:
        """Take in an event that has just been applied to `state`."""
        if isinstance(event, ev.RoundStarted):
            self._details.clear()
        elif isinstance(event, ev.BotFailed):
            self.faults.append(event.report(state))

        if isinstance(event, ev.TimedOut):
            name = state.seats[event.seat].name
            self._timeouts.append(phrase("{name} ran out of time, and sits out.", name=name))
        elif isinstance(event, ev.Shuffled):
            if state.rules.penetration:  # a shuffle before every round is no news
                self._sequel.append(phrase("The shoe is shuffled."))
        elif isinstance(event, ev.RoundEnded):
            summary = _round_summary(state)
            self.headline = summary[0]
            self._sequel = summary[1:]
        else:
            headline = _headline_in_round(event, state) or _headline_between_rounds(event, state)
            if headline:
                self.headline = headline
                self._sequel = []

        detail = _detail(event, state)
        if detail:
            self._details.append(detail)

    def line(self, prompt: str, view: View) -> str:
        """Return the status line as HTML. Details wait for a prompt, so they are read out once."""
        news = joined(*self._timeouts, *self.news)
        spoken = ""
        if prompt:
            details = joined(*self._details)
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
            return say("Set your bet, then press Ready.")
        return joined(_SITTING_OUT, say("Press Ready to play."))
    if request is Request.NEXT:
        return say("Press Next to go on.")
    if seating.last_round:
        return say("Deal round {number} of {last}.", number=view.round + 1, last=seating.last_round)
    if all(seat.bot for seat in view.seats):
        return say("Deal, and watch the bots play.")
    if view.round:
        return say("Deal again, or change the bet.")
    return say("Set your bet, then deal.")


def _next_decision(view: View, seat: Seat, hand: PlayerHand, seating: Seating) -> str:
    # The rules always allow this play, so it is refused only if the turn is someone else's.
    safe_play = Action.DECLINE if view.insuring else Action.STAND
    why_not = seating.why_not(safe_play, view)
    if why_not:
        return joined(why_not, _while_waiting(view, seating))
    if is_even_money(view):
        return say(
            "{name}: even money, a sure {amount}?", name=view.turn, amount=format_money(hand.bet)
        )
    if view.insuring:
        cost = format_money(to_dollars(insurance_cents(hand.bet)))
        return say("{name}: insurance for {amount}?", name=view.turn, amount=cost)
    name = hand_name(hand, can_split=Action.SPLIT in view.legal_actions)
    return say("{who}: {hand}. Your move.", who=_whose_hand(seat, view.hand_index), hand=name)


def _while_waiting(view: View, seating: Seating) -> str:
    """Tell a visitor who is not in this round where they stand."""
    if seating.main_request(view) is Request.REJOIN:
        return seating.why_not(Request.REJOIN, view) or str(_SITTING_OUT)
    if seating.is_watching:
        return seating.why_not(Command.JOIN, view)
    return ""


def _whose_hand(seat: Seat, index: int) -> Words:
    if len(seat.hands) > 1:
        return phrase("{name}, hand {number}", name=seat.name, number=index + 1)
    return seat.name


def _headline_between_rounds(event: ev.Event, state: State) -> Words:
    match event:
        case ev.Joined() | ev.Renamed():
            return phrase("{name} is in seat {number}.", name=event.name, number=event.seat)
        case ev.Left(seat):
            return phrase("Seat {number} is free.", number=seat)
        case ev.Rebought(seat):
            player = state.seats[seat]
            amount = Amount(player.balance)
            return phrase("{name} starts again with {amount}.", name=player.name, amount=amount)
        case ev.BetPlaced(seat, dollars) | ev.BetOffered(seat, dollars):
            name = state.seats[seat].name
            if dollars:
                return phrase("{name} bets {amount}.", name=name, amount=Amount(dollars))
            return phrase("{name} sits out.", name=name)
    return ""


def _headline_in_round(event: ev.Event, state: State) -> Words:
    match event:
        case ev.RoundStarted():
            return phrase("Dealing…")
        case ev.DealerDrew(card) if state.hole_is_down:
            return phrase("Dealer shows {card}.", card=_the(card))
        case ev.DealerDrew(card):
            return phrase("Dealer draws {card}.", card=_the(card))
        case ev.Peeked():
            if any(seat.insurance_cents for seat in state.seats.values()):
                return phrase("Dealer has no blackjack, so insurance loses.")
            return phrase("Dealer has no blackjack.")
        case ev.HoleShown(card):
            return phrase("Dealer turns over {card}.", card=_the(card))
        case ev.Acted(seat, _, action):
            return _decision(action, state.seats[seat], state)
        case ev.CardDealt(seat, index, card):
            return _drawn_card(state.seats[seat], index, card, state.rules)
    return ""


def _the(card: Card) -> Phrase:
    """Name a card with its article, as in "the Ace of spades"."""
    return drawn_card_name(card.rank, card.suit)


def _drawn_card(seat: Seat, index: int, card: Card, rules: Rules) -> Words:
    """Say what a player drew. The two cards of the opening deal get no headline."""
    hand = seat.hands[index]
    if len(hand) <= 2 and not hand.is_split:
        return ""
    if hand.is_bust:
        return phrase("{name} draws {card} and busts.", name=seat.name, card=_the(card))
    if hand.is_charlie(rules):
        return phrase("{name} draws {card} for a Charlie.", name=seat.name, card=_the(card))
    if hand.total == BEST_TOTAL:
        return phrase("{name} draws {card} for 21.", name=seat.name, card=_the(card))
    return phrase("{name} draws {card}.", name=seat.name, card=_the(card))


def _decision(action: Action, seat: Seat, state: State) -> Phrase:
    name = seat.name
    if action == Action.INSURE and pays_even_money(seat, state.rules):
        return phrase("{name} takes even money.", name=name)
    sentences = {
        Action.HIT: phrase("{name} hits.", name=name),
        Action.STAND: phrase("{name} stands.", name=name),
        Action.DOUBLE: phrase("{name} doubles.", name=name),
        Action.SPLIT: phrase("{name} splits.", name=name),
        Action.SURRENDER: phrase("{name} surrenders.", name=name),
        Action.INSURE: phrase("{name} takes insurance.", name=name),
        Action.DECLINE: phrase("{name} declines insurance.", name=name),
    }
    return sentences[action]


def _detail(event: ev.Event, state: State) -> Words:
    """Return what a screen reader should say of a card or a payment; "" for any other event."""
    match event:
        case ev.CardDealt(seat, index, card):
            who = _whose_hand(state.seats[seat], index)
            return phrase("{who}: {card}.", who=who, card=card_name(card.rank, card.suit))
        case ev.DealerDrew(card) | ev.HoleShown(card):
            return phrase("Dealer: {card}.", card=card_name(card.rank, card.suit))
        case ev.InsuranceSettled(seat, cents):
            return _insurance_gain(state.seats[seat].name, cents)
        case ev.HandSettled(seat, index, _, cents) if len(state.seats) > 1:
            return _gain(_whose_hand(state.seats[seat], index), cents)
    return ""


def _gain(who: Words, cents: int) -> Phrase:
    amount = Amount(to_dollars(abs(cents)))
    if cents > 0:
        return phrase("{who} wins {amount}.", who=who, amount=amount)
    if cents < 0:
        return phrase("{who} loses {amount}.", who=who, amount=amount)
    return phrase("{who} breaks even.", who=who)


def _insurance_gain(name: str, cents: int) -> Phrase:
    amount = Amount(to_dollars(abs(cents)))
    if cents > 0:
        return phrase("{name}'s insurance wins {amount}.", name=name, amount=amount)
    if cents < 0:
        return phrase("{name}'s insurance loses {amount}.", name=name, amount=amount)
    return phrase("{name}'s insurance breaks even.", name=name)


def _round_summary(state: State) -> list[Words]:
    """Say how a round ended. A player who is alone is also told what they won or lost."""
    playing = [seat for seat in state.seats.values() if seat.hands]
    first_seat = playing[0]
    if first_seat.hands[0].outcome is Outcome.VOID:
        return [phrase("No card is left, so the round is void and all stakes go back.")]

    is_alone = len(playing) == 1
    ending: Words
    if any(_gets_a_stake_back(seat, state) for seat in playing):
        ending = phrase("Dealer has blackjack, which takes original bets only.")
    elif is_alone and len(first_seat.hands) == 1:
        ending = _lone_hands_ending(first_seat.hands[0], state.rules) or _dealers_ending(state)
    else:
        ending = _dealers_ending(state)

    if is_alone:
        return [ending, _gain(first_seat.name, first_seat.net_cents)]
    return [ending]


def _gets_a_stake_back(seat: Seat, state: State) -> bool:
    """Say whether a dealer's blackjack has spared what a player added to double or split."""
    return any(
        hand.at_stake(index, state.dealer, state.rules) < hand.bet
        for index, hand in enumerate(seat.hands)
    )


def _lone_hands_ending(hand: PlayerHand, rules: Rules) -> Words:
    """Say how a hand ended; "" for a plain win or loss, which the dealer's total explains."""
    match hand.outcome:
        case Outcome.BLACKJACK:
            return phrase("Blackjack!")
        case Outcome.WIN if hand.is_charlie(rules):
            return phrase("{cards} cards and no bust!", cards=len(hand))
        case Outcome.BUST:
            return phrase("Bust with {total}.", total=hand.total)
        case Outcome.SURRENDER:
            return phrase("Surrendered.")
        case Outcome.PUSH:
            return phrase("Push at {total}.", total=hand.total)
    return ""


def _dealers_ending(state: State) -> Phrase:
    dealer = state.dealer
    if dealer.is_bust:
        return phrase("Dealer busts with {total}.", total=dealer.total)
    hands = [hand for seat in state.seats.values() for hand in seat.hands]
    is_any_charlie = any(hand.is_charlie(state.rules) for hand in hands)
    if dealer.is_natural and is_any_charlie:
        return phrase("Dealer has blackjack, which beats a Charlie.")
    if dealer.is_natural:
        return phrase("Dealer has blackjack.")
    if is_any_charlie:
        return phrase("Dealer has {total}, but a Charlie wins.", total=dealer.total)
    return phrase("Dealer has {total}.", total=dealer.total)
