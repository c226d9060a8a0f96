"""Checks that a file's events could have happened.

It checks order, cards and money, but not the rules of play, so that a later fix to a rule cannot
refuse an old game.
"""

from collections import Counter

from bjwidgets.core import events as ev
from bjwidgets.core.actions import INSURANCE_ACTIONS, Action, insurance_cents
from bjwidgets.core.cards import Card
from bjwidgets.core.hand import BEST_TOTAL, PlayerHand, winnings
from bjwidgets.core.money import CENTS
from bjwidgets.core.player import LONGEST_FAULT, LONGEST_KIND
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat, checked_name
from bjwidgets.core.state import State
from bjwidgets.core.view import Turn
from bjwidgets.locale import Words, phrase_in

# These are needed for most events, so they are made once.
_OUT_OF_ORDER = phrase_in("damage", "it cannot come at this point")
_EMPTY_SEAT = phrase_in("damage", "nobody is in that seat")
_NO_SUCH_HAND = phrase_in("damage", "no such hand is in play")
_WRONG_AMOUNT = phrase_in("damage", "wrong amount")


def _need(condition: object, otherwise: Words = _OUT_OF_ORDER) -> None:
    """Raise `ValueError` with the reason in `otherwise`, unless a condition holds."""
    if not condition:
        raise ValueError(otherwise)


def _need_short_line(text: str, longest: int) -> None:
    _need(
        0 < len(text) <= longest and text.isprintable(),
        phrase_in("damage", "its text is not a short line"),
    )


class Audit:
    """Follows a game from its first event, and checks each one against the state so far."""

    def __init__(self, rules: Rules) -> None:
        self.state = State(rules)
        #: How many of each card have left the shoe since it was shuffled.
        self._cards_out = Counter[Card]()
        #: The seats whose insurance has yet to be settled.
        self._insured: set[int] = set()
        self._previous: ev.Event | None = None

    def check(self, event: ev.Event) -> None:
        """Take in the next event, or raise `ValueError` with why it cannot be."""
        if isinstance(event, ev.BotSeated | ev.BotFailed):
            self._check_bot(event)
        elif isinstance(event, ev.TimedOut):
            self._seat(event.seat)
        elif not self.state.in_round:
            self._check_between_rounds(event)
        elif self.state.turn:
            self._check_decision(event, self.state.turn)
        else:
            self._check_cards(event)
        event.apply(self.state)
        self._previous = event

    def _seat(self, number: int) -> Seat:
        """Return a seat, which must be taken."""
        _need(number in self.state.seats, _EMPTY_SEAT)
        return self.state.seats[number]

    def _hand(self, number: int, index: int) -> PlayerHand:
        """Return a hand, which must be in play."""
        hands = self._seat(number).hands
        _need(0 <= index < len(hands) and not hands[index].outcome, _NO_SUCH_HAND)
        return hands[index]

    def _check_name(self, name: str, number: int) -> None:
        others = (seat for seat in self.state.seats.values() if seat.number != number)
        _need(checked_name(name, others) == name, phrase_in("damage", "the name has stray spaces"))

    def _check_bot(self, event: ev.BotSeated | ev.BotFailed) -> None:
        if isinstance(event, ev.BotSeated):
            _need(isinstance(self._previous, ev.Joined) and self._previous.seat == event.seat)
            _need_short_line(event.kind, LONGEST_KIND)
        else:
            _need(self._seat(event.seat).bot, phrase_in("damage", "that player is no bot"))
            _need_short_line(event.reason, LONGEST_FAULT)

    def _check_between_rounds(self, event: ev.Event) -> None:
        rules = self.state.rules
        seats = self.state.seats
        match event:
            case ev.Joined(number, name, cents):
                _need(
                    1 <= number <= rules.seats and number not in seats,
                    phrase_in("damage", "that seat is not free"),
                )
                _need(
                    cents == rules.bankroll * CENTS, phrase_in("damage", "that is not the bankroll")
                )
                self._check_name(name, number)
            case ev.Renamed(number, name):
                self._seat(number)
                self._check_name(name, number)
            case ev.Rebought(number, cents):
                _need(
                    self._seat(number).is_out(rules),
                    phrase_in("damage", "the player still has money"),
                )
                _need(
                    cents == rules.bankroll * CENTS, phrase_in("damage", "that is not the bankroll")
                )
            case ev.Left(number):
                self._seat(number)
            case ev.BetPlaced(number, dollars) | ev.BetOffered(number, dollars):
                top = self._seat(number).top_bet(rules)
                is_sitting_out = dollars == 0
                _need(
                    is_sitting_out or rules.min_bet <= dollars <= top,
                    phrase_in("damage", "that bet is not possible"),
                )
            case ev.RoundStarted():
                _need(
                    any(seat.bet for seat in seats.values()), phrase_in("damage", "nobody has bet")
                )
            case _:
                _need(isinstance(event, ev.Shuffled) and isinstance(self._previous, ev.RoundEnded))
                self._cards_out.clear()

    def _check_decision(self, event: ev.Event, turn: Turn) -> None:
        if not isinstance(event, ev.Acted) or event.seat != turn.seat or event.hand != turn.hand:
            raise ValueError(phrase_in("damage", "another hand is waiting for its decision"))
        seat = self._seat(turn.seat)
        hand = self._hand(turn.seat, turn.hand)
        answers_insurance = event.action in INSURANCE_ACTIONS
        _need(answers_insurance == turn.insuring)
        cost = 0
        if event.action is Action.INSURE:
            _need(seat.number not in self._insured)
            self._insured.add(seat.number)
            cost = insurance_cents(hand.bet)
        elif event.action is Action.SPLIT:
            _need(hand.is_pair and len(seat.hands) < self.state.rules.max_hands)
            cost = hand.bet * CENTS
        elif event.action is Action.DOUBLE:
            cost = hand.bet * CENTS
        _need(cost <= seat.cents, phrase_in("damage", "the player cannot pay for it"))

    def _check_cards(self, event: ev.Event) -> None:
        """Check an event of a round while no decision is awaited."""
        state = self.state
        match event:
            case ev.CardDealt(number, index, card):
                _need(
                    self._hand(number, index).total < BEST_TOTAL,
                    phrase_in("damage", "that hand is finished"),
                )
                self._take_from_shoe(card)
            case ev.HoleDealt():
                _need(not state.hole_is_down and not state.dealer)
            case ev.DealerDrew(card):
                if state.hole_is_down:
                    _need(not state.dealer)  # so this is the up card
                else:
                    _need(0 < state.dealer.total < BEST_TOTAL)
                self._take_from_shoe(card)
            case ev.HoleShown(card):
                _need(state.hole_is_down and state.dealer)
                self._take_from_shoe(card)
            case ev.Peeked():
                _need(state.hole_is_down and state.dealer)
            case ev.TurnBegan(number, index):
                hand = self._hand(number, index)
                _need(state.hole_is_down and state.dealer)
                _need(len(hand) > 1 and not hand.is_bust)
            case ev.Shuffled():
                self._cards_out = Counter(state.cards_on_felt())
            case _:
                _need(not state.hole_is_down and state.dealer)
                self._check_payment(event)

    def _check_payment(self, event: ev.Event) -> None:
        match event:
            case ev.InsuranceSettled(number, cents):
                stake = self._seat(number).insurance_cents
                possible = (-stake, 0, 2 * stake)  # lost, returned, or paid 2 to 1
                _need(number in self._insured and cents in possible, _WRONG_AMOUNT)
                self._insured.remove(number)
            case ev.HandSettled(number, index, outcome, cents):
                hand = self._hand(number, index)
                _need(hand.cards)
                rules = self.state.rules
                stake = hand.at_stake(index, self.state.dealer, rules)
                _need(cents == winnings(outcome, stake, rules), _WRONG_AMOUNT)
            case _:
                _need(isinstance(event, ev.RoundEnded))
                hands = (hand for seat in self.state.seats.values() for hand in seat.hands)
                _need(
                    all(hand.outcome for hand in hands) and not self._insured,
                    phrase_in("damage", "a bet is unpaid"),
                )

    def _take_from_shoe(self, card: Card) -> None:
        self._cards_out[card] += 1
        if self._cards_out[card] > self.state.rules.decks:
            raise ValueError(
                phrase_in("damage", "the shoe has no more of the {card}", card=card.name)
            )
