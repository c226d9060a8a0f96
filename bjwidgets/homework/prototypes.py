"""The homework as a student reads it: the fourteen prototypes, and what each must do."""

from dataclasses import dataclass
from textwrap import dedent, indent
from typing import Final

INTRODUCTION: Final = """\
Write a game of Blackjack as fourteen functions. One player plays against the dealer with one
deck, and may only hit or stand.

A card is a number from 0 to 51. The spades are 0 to 12, the hearts 13 to 25, the diamonds 26 to 38
and the clubs 39 to 51. Each suit runs ace, 2 to 10, jack, queen, king. A deck and a hand are lists
of those numbers.

Write the functions in order, because each needs only those above it. Keep their names and
parameters, and put your code in place of `raise NotImplementedError`. Use `input` to ask and
`print` to show, in your own words. You may add functions of your own."""

#: The code that comes before the first function.
PREAMBLE: Final = """\
import random

# Who has won.
DEALER = 0
PLAYER = 1
PUSH = 2
NO_WINNER = 3"""


@dataclass(frozen=True)
class Prototype:
    """One function to write. `returns` is the type of its result, if it has one."""

    name: str
    parameters: str
    returns: type | None
    task: str

    @property
    def stub(self) -> str:
        """The function as it stands before a student has written it."""
        body = f'"""{dedent(self.task).strip()}\n"""\nraise NotImplementedError'
        return f"def {self.name}({self.parameters}):\n{indent(body, '    ')}"


#: In the order in which to write them.
PROTOTYPES: Final = (
    Prototype(
        "getCardName",
        "card",
        str,
        """
        Return the name of a card, as text: "Ace", "2" to "10", "Jack", "Queen" or "King".

        Card 0 is "Ace", card 22 is "10" and card 51 is "King".
        """,
    ),
    Prototype(
        "getCardSuit",
        "card",
        str,
        """
        Return the suit of a card: "Spades", "Hearts", "Diamonds" or "Clubs".

        Card 0 is "Spades", card 22 is "Hearts" and card 51 is "Clubs".
        """,
    ),
    Prototype(
        "getCardValue",
        "card",
        int,
        """
        Return what a card counts: 1 for an ace, 10 for a jack, queen or king, else its number.

        Card 0 counts 1, card 6 counts 7 and card 51 counts 10.
        """,
    ),
    Prototype(
        "initializeDeck",
        "",
        list,
        """
        Return a deck: a list of the 52 cards, in order.

        Each call returns a new list.
        """,
    ),
    Prototype(
        "shuffleDeck",
        "deck",
        None,
        """
        Shuffle the deck, so that every order of its cards is equally likely.

        Change the list that you are given, and return nothing. The `random` module will help.
        """,
    ),
    Prototype(
        "deal",
        "deck, hand",
        None,
        """
        Move the top card of the deck, which is its first, to the end of the hand.

        Change both lists, and return nothing. The deck [12, 30, 4] and the hand [0] become
        [30, 4] and [0, 12].
        """,
    ),
    Prototype(
        "totalHand",
        "hand",
        int,
        """
        Return the best total of a hand, and leave the hand as it is.

        Each ace counts 1 or 11. The best total is the highest that is not over 21 or, if all are
        over 21, the lowest. An ace and a 6 make 17, and with a king as well they still make 17.
        """,
    ),
    Prototype(
        "showHand",
        'hand, hideFirst=False, owner=""',
        None,
        """
        Print the name and the suit of each card in a hand, and leave the hand as it is.

        If hideFirst is True, the first card is face down. Print nothing that gives it away, not
        even a total that includes it. If there is an owner, such as "Dealer", print that first.
        """,
    ),
    Prototype(
        "checkHands",
        "playerHand, dealerHand",
        int,
        """
        Return who wins with these finished hands: DEALER, PLAYER or PUSH.

        A hand over 21 has bust, and loses. If both have bust, the dealer wins. If neither has,
        the higher total wins, and equal totals are a push. Leave the hands as they are.
        You need not think about a 21 in two cards here, because initialDeal ends that game.
        """,
    ),
    Prototype(
        "getBet",
        "pot",
        int,
        """
        Ask for a bet, and return it as an int. The pot is the money that the player has.

        A bet is a whole number from 1 up to the whole pot. Ask again for as long as the player
        types anything else, such as 0, -5, 2.5, a word or nothing.
        """,
    ),
    Prototype(
        "initialDeal",
        "deck, playerHand, dealerHand",
        int,
        """
        Deal two cards into each of the empty hands, show them, and return who has won.

        Deal to the player, the dealer, the player and the dealer. Return PLAYER or DEALER if only
        that hand makes 21, and PUSH if both do. If neither does, return NO_WINNER, and keep the
        dealer's first card hidden when you show the hands.
        """,
    ),
    Prototype(
        "playerTurn",
        "deck, hand",
        bool,
        """
        Let the player take cards. Return False if the hand has bust, and True if it has not.

        Ask whether to hit or stand. The player types h to hit, which deals one card and shows the
        hand, or s to stand. Ask again after any other answer. The turn ends when the player
        stands or goes over 21. At exactly 21 you may end it without asking.
        """,
    ),
    Prototype(
        "dealerTurn",
        "deck, hand",
        bool,
        """
        Play the dealer's hand. Return False if it has bust, and True if it has not.

        The dealer takes cards until the total is 17 or more, and stands on every 17, even one
        with an ace that counts 11. Show the whole hand, and ask nothing.
        """,
    ),
    Prototype(
        "playGame",
        "pot",
        int,
        """
        Play one game with the functions above, and return the player's new pot.

        Make a deck, shuffle it with shuffleDeck, take a bet and then deal. If nobody has won yet,
        the player has a turn. Then the dealer has one, unless the player has bust. Say who has
        won. A win adds the bet to the pot, and 21 in two cards pays no more than that. A loss
        takes the bet away, and a push changes nothing. Do not offer another game here.
        """,
    ),
)
