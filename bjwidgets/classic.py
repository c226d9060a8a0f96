"""Blackjack in the terminal, as the fourteen functions of the classic brief.

A card is a number from 0 to 51: the thirteen spades from ace to king, then the hearts, the
diamonds and the clubs. A deck and a hand are plain lists of those numbers.

Read from the top: each function uses only those above it. This is the homework's model answer,
so it works out the game for itself, and tests hold it to the same results as the widget table. It
borrows only the reading and writing of what people type, and the order of a seed's cards.
"""

import secrets
from typing import Final

from bjwidgets.core.errors import quoted
from bjwidgets.core.money import format_money, whole_dollars
from bjwidgets.core.shoe import shuffled

__all__ = [
    "DEALER",
    "NO_WINNER",
    "PLAYER",
    "PUSH",
    "checkHands",
    "deal",
    "dealerTurn",
    "getBet",
    "getCardName",
    "getCardSuit",
    "getCardValue",
    "initialDeal",
    "initializeDeck",
    "main",
    "playGame",
    "playerTurn",
    "showHand",
    "shuffleDeck",
    "totalHand",
]

# Who has won.
DEALER: Final = 0
PLAYER: Final = 1
PUSH: Final = 2
NO_WINNER: Final = 3

NAMES: Final = ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"]
SUITS: Final = ["Spades", "Hearts", "Diamonds", "Clubs"]
BEST_TOTAL: Final = 21
DEALER_STANDS: Final = 17
STARTING_POT: Final = 500


def _checked(card: int) -> int:
    """Return a card's number, or raise `ValueError` if no card has that number."""
    if card not in range(52):
        raise ValueError(f"A card is a number from 0 to 51, not {quoted(card)}.")
    return int(card)


def _ask(question: str) -> str:
    """Return the player's answer, tidied. "q" ends the input, just as Ctrl-D does."""
    answer = input(question).replace("\N{BYTE ORDER MARK}", "").strip()
    if answer.lower() in ("q", "quit"):
        raise EOFError
    return answer


def getCardName(card: int) -> str:
    """Return the name of a card number: "Ace", "2" to "10", "Jack", "Queen" or "King".

    >>> getCardName(0), getCardName(22), getCardName(51)
    ('Ace', '10', 'King')
    """
    place = _checked(card) % 13  # the names start again with each suit
    return NAMES[place]


def getCardSuit(card: int) -> str:
    """Return the suit of a card number: "Spades", "Hearts", "Diamonds" or "Clubs".

    >>> getCardSuit(0), getCardSuit(22), getCardSuit(51)
    ('Spades', 'Hearts', 'Clubs')
    """
    place = _checked(card) // 13  # how many whole suits come before this card
    return SUITS[place]


def getCardValue(card: int) -> int:
    """Return what a card number counts: 1 for an ace, 10 for a face card, else its number.

    >>> getCardValue(0), getCardValue(6), getCardValue(51)
    (1, 7, 10)
    """
    rank = _checked(card) % 13 + 1  # from 1 for an ace to 13 for a king
    if rank > 10:
        return 10
    return rank


def initializeDeck() -> list[int]:
    """Return a new deck: the 52 card numbers, in order.

    >>> initializeDeck()
    [0, 1, 2, ..., 51]
    """
    return list(range(52))


def shuffleDeck(deck: list[int], seed: int | None = None, game: int = 1) -> None:
    """Shuffle `deck` in place, with every order equally likely.

    With a `seed`, the same seed and `game` number always give the same order.

    >>> deck = initializeDeck()
    >>> shuffleDeck(deck, seed=7)
    >>> deck[:4]
    [35, 29, 45, 1]
    """
    if seed is not None:
        # A seed must deal the same cards here as at the widget table.
        deck[:] = shuffled(deck, seed, game)
        return
    # Fill each place, from the last, with one of the cards that are not yet placed. Choosing from
    # the whole deck each time would make some orders likelier than others.
    for place in range(len(deck) - 1, 0, -1):
        chosen = secrets.randbelow(place + 1)
        card = deck[chosen]
        deck[chosen] = deck[place]
        deck[place] = card


def deal(deck: list[int], hand: list[int]) -> None:
    """Move the top card of `deck`, which is its first, to the end of `hand`.

    >>> deck, hand = [12, 30, 4], [0]
    >>> deal(deck, hand)
    >>> deck, hand
    ([30, 4], [0, 12])
    """
    if not deck:
        raise ValueError("The deck is empty.")
    card = deck.pop(0)
    hand.append(card)


def totalHand(hand: list[int]) -> int:
    """Return the best total of `hand`. An ace counts 11 unless that would bust the hand.

    >>> totalHand([0, 5])  # ace, 6
    17
    >>> totalHand([0, 5, 12])  # ace, 6, king
    17
    """
    total = 0
    hasAce = False
    for card in hand:
        value = getCardValue(card)
        total += value
        if value == 1:
            hasAce = True
    # Every ace has counted 1 so far. Only one can count 11, because two would make 22.
    if hasAce and total + 10 <= BEST_TOTAL:
        total += 10
    return total


def showHand(hand: list[int], hideFirst: bool = False, owner: str = "") -> None:
    """Print the cards of `hand` and their total on one line, after the `owner` if one is given.

    With `hideFirst`, the first card is face down, and the total leaves it out.

    >>> showHand([0, 22])
    Ace of Spades, 10 of Hearts (21)
    >>> showHand([0, 22], hideFirst=True, owner="Dealer")
    Dealer:  [hidden], 10 of Hearts (showing 10)
    """
    names = []
    lowest = 0  # the total with every ace counted as 1
    for card in hand:
        names.append(f"{getCardName(card)} of {getCardSuit(card)}")
        lowest += getCardValue(card)

    best = totalHand(hand)
    if hideFirst and len(hand) > 0:
        names[0] = "[hidden]"
        total = f"showing {totalHand(hand[1:])}"
    elif lowest < best < BEST_TOTAL:
        total = f"{lowest} or {best}"
    else:
        total = str(best)

    label = ""
    if owner:
        label = f"  {owner}:".ljust(11)  # so that both hands start in the same column
    cards = ", ".join(names)
    print(f"{label}{cards} ({total})")


def checkHands(playerHand: list[int], dealerHand: list[int]) -> int:
    """Return who wins with these finished hands: 0 the dealer, 1 the player, 2 a push.

    A player who has bust loses, even if the dealer has bust too.

    >>> checkHands([9, 8], [9, 7])  # 19 against 18
    1
    >>> checkHands([9, 8], [22, 21])  # 19 against 19
    2
    """
    playerTotal = totalHand(playerHand)
    dealerTotal = totalHand(dealerHand)
    if playerTotal > BEST_TOTAL:
        return DEALER
    if dealerTotal > BEST_TOTAL:
        return PLAYER
    if playerTotal > dealerTotal:
        return PLAYER
    if dealerTotal > playerTotal:
        return DEALER

    # The totals are equal, but a blackjack, which is 21 in two cards, beats any other 21.
    playerHasBlackjack = playerTotal == BEST_TOTAL and len(playerHand) == 2
    dealerHasBlackjack = dealerTotal == BEST_TOTAL and len(dealerHand) == 2
    if playerHasBlackjack and not dealerHasBlackjack:
        return PLAYER
    if dealerHasBlackjack and not playerHasBlackjack:
        return DEALER
    return PUSH


def getBet(pot: int) -> int:
    """Ask until the player types a bet of whole dollars that `pot` covers, and return it.

    Like every question of the game, it raises `EOFError` if the player types "q".

    >>> from unittest.mock import patch  # stands in for the keyboard
    >>> with patch("builtins.input", side_effect=["600", "$20"]):
    ...     getBet(500)
    You cannot bet $600 with a balance of $500.
    20
    """
    while True:
        answer = _ask(f"Your bet ($1 to {format_money(pot)}), or q to leave: ")
        try:
            bet = whole_dollars(answer, "A bet")  # like int(answer), but it also reads "$1,000"
        except ValueError as reason:
            print(reason)
            continue
        if bet < 1:
            print(f"The minimum bet is {format_money(1)}.")
        elif bet > pot:
            print(f"You cannot bet {format_money(bet)} with a balance of {format_money(pot)}.")
        else:
            return bet


def initialDeal(deck: list[int], playerHand: list[int], dealerHand: list[int]) -> int:
    """Deal two cards each from `deck` into the empty hands, player first, and show them.

    Each first card is face down, though players may look at their own. A 21 ends the game at
    once. Return 0 if the dealer has won, 1 the player, 2 for a push, or 3 for no winner yet.

    >>> initialDeal([0, 8, 12, 7], [], [])
    Dealer:  9 of Spades, 8 of Spades (17)
    You:     Ace of Spades, King of Spades (21)
    1
    """
    for _ in range(2):
        deal(deck, playerHand)
        deal(deck, dealerHand)
    gameOver = totalHand(playerHand) == BEST_TOTAL or totalHand(dealerHand) == BEST_TOTAL
    showHand(dealerHand, hideFirst=not gameOver, owner="Dealer")
    showHand(playerHand, owner="You")
    if gameOver:
        return checkHands(playerHand, dealerHand)
    return NO_WINNER


def playerTurn(deck: list[int], hand: list[int]) -> bool:
    """Offer cards from `deck` until the player stands, reaches 21 or busts.

    Return True if the player is still in the game, or False if `hand` has bust.

    >>> from unittest.mock import patch  # stands in for the keyboard
    >>> with patch("builtins.input", side_effect=["hit", "stand"]):
    ...     playerTurn([3], [9, 4])
    You:     10 of Spades, 5 of Spades, 4 of Spades (19)
    True
    """
    while totalHand(hand) < BEST_TOTAL:
        answer = _ask("Hit or stand? (h/s) ")
        if answer.lower() in ("s", "stand"):
            break
        if answer.lower() in ("h", "hit"):
            deal(deck, hand)
            showHand(hand, owner="You")
        else:
            print(f"{quoted(answer)} is not a choice. Type h to hit, s to stand or q to leave.")
    return totalHand(hand) <= BEST_TOTAL


def dealerTurn(deck: list[int], hand: list[int]) -> bool:
    """Turn over the dealer's `hand`, and draw from `deck` until it makes 17 or more.

    Return True if the dealer is still in the game, or False if `hand` has bust.

    >>> dealerTurn([12], [9, 5])
    Dealer:  10 of Spades, 6 of Spades (16)
    Dealer:  10 of Spades, 6 of Spades, King of Spades (26)
    False
    """
    showHand(hand, owner="Dealer")
    while totalHand(hand) < DEALER_STANDS:
        deal(deck, hand)
        showHand(hand, owner="Dealer")
    return totalHand(hand) <= BEST_TOTAL


def playGame(pot: int = STARTING_POT, seed: int | None = None, game: int = 1) -> int:
    """Play one complete game, from the bet to the payment, and return the player's new `pot`.

    `seed` and `game` are passed to `shuffleDeck`.

    >>> from unittest.mock import patch  # stands in for the keyboard
    >>> with patch("builtins.input", side_effect=["$20", "stand"]):
    ...     playGame(500, seed=7)
    Dealer:  [hidden], 2 of Spades (showing 2)
    You:     10 of Diamonds, 7 of Clubs (17)
    Dealer:  4 of Diamonds, 2 of Spades (6)
    Dealer:  4 of Diamonds, 2 of Spades, King of Clubs (16)
    Dealer:  4 of Diamonds, 2 of Spades, King of Clubs, 5 of Spades (21)
    You have 17 and the dealer has 21. You lose $20.
    480
    """
    deck = initializeDeck()
    shuffleDeck(deck, seed, game)
    playerHand: list[int] = []
    dealerHand: list[int] = []
    bet = getBet(pot)

    winner = initialDeal(deck, playerHand, dealerHand)
    if winner == PLAYER:
        reason = "Blackjack!"
    elif winner == DEALER:
        reason = "The dealer has blackjack."
    elif winner == PUSH:
        reason = "You both have blackjack."
    elif not playerTurn(deck, playerHand):
        winner = DEALER
        reason = "You bust."
    elif not dealerTurn(deck, dealerHand):
        winner = PLAYER
        reason = "The dealer busts."
    else:
        winner = checkHands(playerHand, dealerHand)
        reason = f"You have {totalHand(playerHand)} and the dealer has {totalHand(dealerHand)}."

    if winner == PLAYER:
        print(f"{reason} You win {format_money(bet)}.")
        return pot + bet
    if winner == DEALER:
        print(f"{reason} You lose {format_money(bet)}.")
        return pot - bet
    print(f"{reason} A push: your bet is returned.")
    return pot


def main(seed: int | None = None) -> None:
    """Offer game after game until the money runs out or the player leaves.

    A game that is left unfinished is called off, and its bet stays in the pot.
    """
    pot = STARTING_POT
    game = 1
    print("BLACKJACK")
    print("Get closer to 21 than the dealer without going over. The dealer stands on 17.")
    try:
        while pot > 0:
            print(f"\nGame {game}. You have {format_money(pot)}.")
            pot = playGame(pot, seed, game)
            game += 1
        print("\nYou are out of money.")
    except (EOFError, KeyboardInterrupt):
        print(f"\nGame {game} is called off, and any bet on it is returned.")
    print(f"You leave with {format_money(pot)}. Thanks for playing.")
